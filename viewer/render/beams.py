"""The beams of light that stand over the exits, measured from the eye."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array, Point
from maze.bsp.frustum import Frustum
from maze.geometry.outline import BEAM_SIDES
from viewer.render.frame import Frame
from viewer.render.vertices import NO_FACES, upright_corners

THINNEST = 0.011  # radians from the axis, however far away the exit is
_CORNERS = BEAM_SIDES[:, 0].tolist()


class Beam(NamedTuple):
    x: float
    y: float
    radius: float
    height: float

    @property
    def distance(self) -> float:
        return hypot(self.x, self.y)

    def sides(self) -> list[tuple[Point, Point]]:
        """Those of its column that face the eye."""
        corners = [(self.x + x * self.radius, self.y + y * self.radius) for x, y in _CORNERS]
        pairs = zip(corners, corners[1:] + corners[:1])
        return [(a, b) for a, b in pairs if a[0] * b[1] < a[1] * b[0]]


def beam_over(view: Frustum, x: float, y: float, radius: float) -> Beam:
    """From the scene's column. A far one is enlarged, to stay in sight."""
    x, y = x - view.x, y - view.y
    distance = hypot(x, y)
    return Beam(x, y, max(radius, THINNEST * distance), max(9.0, 1.6 * distance))


def beams_over_the_walls(frames: Sequence[Frame], from_above: bool) -> Array:
    """FACE vertices of the sides that face the eye, for the frames that are or are not aloft."""
    found, columns = [], frames[0].scene.beams.tolist()
    for view, frame in enumerate(frames):
        if frame.camera.above_walls == from_above:
            beams = [beam_over(frame.frustum, *column) for column in columns]
            for beam in sorted(beams, key=lambda beam: -beam.distance):
                if frame.frustum.faces(beam.x, beam.y, 3 * beam.radius):
                    found += [(side, beam, view) for side in beam.sides()]
    if not found:
        return NO_FACES
    sides, of_beams, views = map(np.array, zip(*found))
    corners = upright_corners(sides, views)
    corners["beam"] = of_beams[:, None]
    return corners
