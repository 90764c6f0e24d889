"""Move a point among the walls, keeping its distance and sliding along them. In wall heights.

One rule makes it safe: no step ends further from where it began than the nearest wall's line is.
So nothing can be stepped over, whatever the speed, the corner or the rounding.
"""

from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import floor, hypot, sqrt, tau

import numpy as np

from maze.base.arrays import Array, Point
from maze.base.spatial_index import box_of, box_round
from maze.geometry.funnels import Profile, profile_of
from maze.geometry.gaps import CLEARANCE
from maze.geometry.walls import Walls

CELL = 1.0  # the walls near each square of this size are looked up once, and remembered
REMEMBERED_CELLS = 256
REMEMBERED_WALLS = 4096
CROWD = 64  # walls near a square: of more, only the most pressing in each direction are felt
DIRECTIONS = 24
LONGEST_STEP = CLEARANCE / 2
PUSHES = 6  # out of one wall and perhaps into another, before a step is given up
TOUCHING = 1e-3  # of the clearance: an overlap that is only rounding
STUCK = 1e-8  # of a step: less headway than this ends the move

# ax, ay, then the way to b, 1 / length squared, and a way to get the clearance along it
_Wall = tuple[float, float, float, float, float, Callable[[], Profile]]


class Obstacles:
    def __init__(self, walls: Walls) -> None:
        self._walls, self._index = walls, walls.index
        self._cell = lru_cache(REMEMBERED_CELLS)(self._find_cell)
        self._wall = lru_cache(REMEMBERED_WALLS)(self._find_wall)
        left, bottom, right, top = box_of(walls.posts)
        self._longest_way = 16 * hypot(right - left, top - bottom)

    def slide(self, x: float, y: float, dx: float, dy: float) -> Point:
        """Where a move by (dx, dy) ends."""
        if not (largest := max(abs(dx), abs(dy))):
            return x, y
        length = hypot(dx / largest, dy / largest)  # scaled first, since any float is allowed
        dx, dy = dx / largest / length, dy / largest / length
        remaining, allowance = largest * length, self._longest_way
        while remaining > 0 and allowance > 0:
            close, free = self._close_walls(x, y)
            step = min(remaining, free / 2)
            to = _step(close, x, y, dx * step, dy * step, free)
            if to is None:  # a sharp corner: a shorter step may still fit
                step /= 4
                to = _step(close, x, y, dx * step, dy * step, free)
            if to is None or (to[0] - x) * dx + (to[1] - y) * dy <= STUCK * step:
                return to or (x, y)
            # Pressed against a wall and barely sliding: take many such steps at once.
            slid_x, slid_y = to[0] - x, to[1] - y
            repeats = min(step / hypot(slid_x, slid_y), remaining / step)
            if repeats > 8 and (
                far := _step(close, x, y, slid_x * repeats, slid_y * repeats, free)
            ):
                to, step = far, step * repeats
            remaining, allowance = remaining - step, allowance - min(step, free / 2)
            x, y = to
        return x, y

    def settle(self, x: float, y: float) -> Point:
        """The point, eased away from any walls that it is too near, without crossing one."""
        for _ in range(64):
            close, free = self._close_walls(x, y)
            overlap, px, py = _worst_overlap(close, x, y)
            if overlap <= TOUCHING or not (push := hypot(px, py)):
                break
            share = min(1.0, 0.9 * free / push)
            x, y = x + px * share, y + py * share
        return x, y

    def free_radius(self, x: float, y: float) -> float:
        """A distance within which there is no wall's line."""
        return self._close_walls(x, y, CLEARANCE + 2 * LONGEST_STEP)[1]

    def _close_walls(
        self, x: float, y: float, most: float = 2 * LONGEST_STEP
    ) -> tuple[list[_Wall], float]:
        """The walls that one step could meet, and the radius in which there is no wall's line."""
        close, nearest = [], most * most
        for wall in self._near(x, y):
            ax, ay, ex, ey, inverse, _ = wall
            share = ((x - ax) * ex + (y - ay) * ey) * inverse
            share = 0.0 if share < 0 else 1.0 if share > 1 else share
            squared = (x - ax - share * ex) ** 2 + (y - ay - share * ey) ** 2
            if squared < (CLEARANCE + 2 * LONGEST_STEP) ** 2:
                close.append(wall)
                nearest = min(nearest, squared)
        return close, sqrt(nearest)

    def _near(self, x: float, y: float) -> list[_Wall]:
        near, table = self._cell(floor(x / CELL), floor(y / CELL))
        if len(near) > CROWD:
            near = near[_most_pressing(table, x, y)]
        return [self._wall(wall) for wall in near.tolist()]

    def _find_cell(self, column: int, row: int) -> tuple[Array, Array]:
        """The walls near a square, and rows of their ax, ay, way to b, and two clearances."""
        reach = CELL / 2 + CLEARANCE + 2 * LONGEST_STEP
        near = self._index.touching(box_round((column + 0.5) * CELL, (row + 0.5) * CELL, reach))
        ends = self._walls.ends[near].T
        a, b = self._walls.posts[ends]
        return near, np.array([*a.T, *(b - a).T, *self._walls.clearance[ends]])

    def _find_wall(self, wall: int) -> _Wall:
        (ax, ay), (bx, by) = self._walls.posts[self._walls.ends[wall]].tolist()
        ex, ey = bx - ax, by - ay
        profile = cache(partial(profile_of, self._walls, wall))  # slow, and most are never touched
        return ax, ay, ex, ey, 1 / max(ex * ex + ey * ey, 1e-300), profile


def _most_pressing(table: Array, x: float, y: float) -> Array:
    """The nearest wall of a crowd, and in each direction the one whose clearance is nearest."""
    ax, ay, ex, ey, at_a, at_b = table
    dx, dy = x - ax, y - ay
    share = np.clip((dx * ex + dy * ey) / np.maximum(ex * ex + ey * ey, 1e-300), 0, 1)
    dx, dy = dx - share * ex, dy - share * ey
    distance = np.sqrt(dx * dx + dy * dy)
    close = np.flatnonzero(distance < CLEARANCE + 2 * LONGEST_STEP)
    spare = (distance - at_a - share * (at_b - at_a))[close]
    direction = ((np.arctan2(dy[close], dx[close]) / tau + 0.5) * DIRECTIONS).astype(np.intp)
    least, chosen = np.full(DIRECTIONS + 1, np.inf), np.full(DIRECTIONS + 2, distance.argmin())
    np.minimum.at(least, direction, spare)
    best = spare == least[direction]
    chosen[direction[best]] = close[best]
    return np.unique(chosen)


def _step(
    walls: list[_Wall], x: float, y: float, dx: float, dy: float, free: float
) -> Point | None:
    """One short step, pushed back out of the walls. None if there is no room for it."""
    to_x, to_y = x + dx, y + dy
    for _ in range(PUSHES):
        overlap, px, py = _worst_overlap(walls, to_x, to_y)
        if overlap <= TOUCHING:
            break
        to_x, to_y = to_x + px, to_y + py
    else:  # still too near, which is allowed only on the way out of a worse place
        if _worst_overlap(walls, to_x, to_y)[0] > max(TOUCHING, _worst_overlap(walls, x, y)[0]):
            return None
    return (to_x, to_y) if hypot(to_x - x, to_y - y) < 0.99 * free else None


def _worst_overlap(walls: list[_Wall], x: float, y: float) -> tuple[float, float, float]:
    """The largest share of any wall's clearance that the point intrudes on, and the push out."""
    worst = 0.0, 0.0, 0.0
    for ax, ay, ex, ey, inverse, profile in walls:
        share = ((x - ax) * ex + (y - ay) * ey) * inverse
        share = 0.0 if share < 0 else 1.0 if share > 1 else share
        away_x, away_y = x - ax - share * ex, y - ay - share * ey
        if (distance := hypot(away_x, away_y)) >= CLEARANCE:
            continue
        wanted, growth = _clearance_at(profile(), share)
        if (overlap := 1 - distance / wanted) > worst[0]:
            # The push is square to the edge of the clearance, so a slope leads toward its door.
            back, out = growth * inverse, 1 / (distance or 1)
            push = (wanted - distance) / (1 + growth * back)
            worst = overlap, (away_x * out - ex * back) * push, (away_y * out - ey * back) * push
    return worst


def _clearance_at(profile: Profile, share: float) -> tuple[float, float]:
    """The clearance so far along a wall, and its growth per whole wall: none round an end."""
    shares, clearances = profile
    if not 0 < share < 1:
        return clearances[-1 if share else 0], 0.0
    i = bisect(shares, share)
    growth = (clearances[i] - clearances[i - 1]) / (shares[i] - shares[i - 1])
    return clearances[i] - growth * (shares[i] - share), growth
