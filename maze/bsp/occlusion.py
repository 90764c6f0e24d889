"""Occlusion culling: remember which directions the nearer walls have closed.

Every full wall runs from the ground to above the eye, so one list of angles tells what is hidden.
"""

from bisect import bisect_left, bisect_right
from math import atan2, cos, pi, sin

from maze.bsp.frustum import Frustum

OVERLAP = 0.004  # radians by which a trimmed face runs on behind what hides it


class OcclusionBuffer:
    """The directions in which the view is still open, as angles anticlockwise from the heading."""

    def __init__(self, view: Frustum) -> None:
        self.x, self.y, self.heading, self.reach = view.x, view.y, view.heading, view.reach
        self.cos, self.sin = cos(view.heading), sin(view.heading)
        self.edges = [-view.spread, view.spread]  # open from the first to the second, and so on

    def gaps(self) -> list[tuple[float, float]]:
        bearings = [self.heading + edge for edge in self.edges]
        return list(zip(bearings[::2], bearings[1::2]))

    def shows_box(self, left: float, bottom: float, right: float, top: float) -> bool:
        left, bottom, right, top = left - self.x, bottom - self.y, right - self.x, top - self.y
        dx = left if left > 0 else right if right < 0 else 0.0
        dy = bottom if bottom > 0 else top if top < 0 else 0.0
        distance_squared = dx * dx + dy * dy
        if distance_squared > self.reach * self.reach:
            return False
        if distance_squared < 1e-12:
            return True
        # The corners that bound the box on the right and on the left, as the eye sees it.
        ax, bx = (right, left) if dy > 0 else (left, right) if dy < 0 else (dx, dx)
        ay, by = (bottom, top) if dx > 0 else (top, bottom) if dx < 0 else (dy, dy)
        low, high = self._angles(ax, ay, bx, by)
        if low <= high:
            return self._is_open(low, high)
        return self._is_open(low, pi) or self._is_open(-pi, high)

    def clip(
        self, ax: float, ay: float, bx: float, by: float, solid: bool
    ) -> tuple[float, float] | None:
        """The part of a fragment that shows, if any. A solid one then closes the view behind it."""
        ax, ay, bx, by = ax - self.x, ay - self.y, bx - self.x, by - self.y
        if ax * by >= ay * bx:  # its back is to the eye
            return None
        low, high = self._angles(bx, by, ax, ay)
        if low - high > pi / 2:  # it passes behind the eye, where the angles wrap round
            shown = [self._pass(low, pi, solid), self._pass(-pi, high, solid)]
            if all(shown):
                return 0.0, 1.0
            span = shown[0] or shown[1]
            low, high = (low, high + 2 * pi) if shown[0] else (low - 2 * pi, high)
        else:
            span = self._pass(low, high, solid)
        if not span:
            return None
        right, left = span[0] - OVERLAP, span[1] + OVERLAP
        return (
            self._share_at(left, ax, ay, bx, by) if left < high else 0.0,
            self._share_at(right, ax, ay, bx, by) if right > low else 1.0,
        )

    def _angles(self, ax: float, ay: float, bx: float, by: float) -> tuple[float, float]:
        c, s = self.cos, self.sin
        return atan2(c * ay - s * ax, c * ax + s * ay), atan2(c * by - s * bx, c * bx + s * by)

    def _share_at(self, angle: float, ax: float, ay: float, bx: float, by: float) -> float:
        dx, dy = cos(self.heading + angle), sin(self.heading + angle)
        a_off, b_off = abs(dx * ay - dy * ax), abs(dx * by - dy * bx)
        return a_off / (a_off + b_off or 1.0)

    def _is_open(self, low: float, high: float) -> bool:
        index = bisect_right(self.edges, low)
        return index % 2 == 1 or (index < len(self.edges) and self.edges[index] < high)

    def _pass(self, low: float, high: float, close: bool) -> tuple[float, float] | None:
        """The first and last open angle from low to high, if there are any."""
        if high <= low or not self._is_open(low, high):
            return None
        edges = self.edges
        i, j = bisect_right(edges, low), bisect_left(edges, high)
        span = low if i % 2 else edges[i], high if j % 2 else edges[j - 1]
        if close:
            i, j = bisect_left(edges, low), bisect_right(edges, high)
            edges[i:j] = [low] * (i % 2) + [high] * (j % 2)
        return span
