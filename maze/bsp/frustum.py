"""The view frustum as seen from above, and frustum culling: which boxes may be in it."""

from dataclasses import dataclass
from math import atan2, cos, hypot, pi, sin

import numpy as np

from maze.base.arrays import Array


@dataclass(frozen=True)
class Frustum:
    """A sector round the eye. Angles are radians; a spread of pi is the full circle."""

    x: float
    y: float
    heading: float
    spread: float  # to either side of the heading
    reach: float
    # Further bounds (a, b, c): a point at (dx, dy) from the eye is in view if a dx + b dy >= c.
    half_planes: tuple[tuple[float, float, float], ...] = ()

    @property
    def bearings(self) -> tuple[float, float]:
        """Of its right and its left edge."""
        return self.heading - self.spread, self.heading + self.spread

    def faces(self, dx: float, dy: float, radius: float) -> bool:
        """Whether a disc at this offset from the eye may lie in its directions, however far."""
        off_heading = abs((atan2(dy, dx) - self.heading + pi) % (2 * pi) - pi)
        return min(off_heading - self.spread, 1) * hypot(dx, dy) < radius


def in_frustum(view: Frustum, left: Array, bottom: Array, right: Array, top: Array) -> Array:
    """Which of these boxes may reach into the view."""
    left, bottom, right, top = left - view.x, bottom - view.y, right - view.x, top - view.y
    dx, dy = np.maximum(np.maximum(left, -right), 0), np.maximum(np.maximum(bottom, -top), 0)
    inside = dx * dx + dy * dy <= view.reach * view.reach
    half_planes = list(view.half_planes)
    if view.spread <= pi / 2:
        for turn in (view.spread - pi / 2, pi / 2 - view.spread):  # the inward normal of each edge
            half_planes.append((cos(view.heading + turn), sin(view.heading + turn), 0.0))
    for nx, ny, least in half_planes:
        inside &= nx * (right if nx > 0 else left) + ny * (top if ny > 0 else bottom) >= least
    return np.asarray(inside)
