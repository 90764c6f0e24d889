"""The beams of light that stand over the exits, measured from the eye."""

from math import atan2, hypot, pi
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array
from maze.bsp.frustum import Frustum
from maze.geometry.outline import BEAM_SIDES

THINNEST = 0.011  # radians from the axis, however far away the exit is


class Beam(NamedTuple):
    x: float
    y: float
    radius: float
    height: float

    @property
    def distance(self) -> float:
        return hypot(self.x, self.y)

    def is_in(self, view: Frustum) -> bool:
        off_heading = abs((atan2(self.y, self.x) - view.heading + pi) % (2 * pi) - pi)
        return min(off_heading - view.spread, 1) * self.distance < 3 * self.radius

    def sides(self) -> Array:
        """(n, 2, 2): the sides of its column that face the eye."""
        ends = np.add(self[:2], self.radius * BEAM_SIDES)
        return np.asarray(ends[ends[:, 0, 0] * ends[:, 1, 1] < ends[:, 0, 1] * ends[:, 1, 0]])


def beams_from(view: Frustum, columns: Array) -> list[Beam]:
    """From the scene's x, y and radius of each. A far one is enlarged, to stay in sight."""
    beams = []
    for x, y, radius in columns.tolist():
        x, y = x - view.x, y - view.y
        distance = hypot(x, y)
        beams.append(Beam(x, y, max(radius, THINNEST * distance), max(9.0, 1.6 * distance)))
    return beams
