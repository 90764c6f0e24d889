"""Move a point among the walls, keeping its distance and sliding along them. In wall heights.

One rule makes it safe: no step ends further from where it began than the nearest wall's line is.
So nothing can be stepped over, whatever the speed, the corner or the rounding.
"""

from math import floor, hypot, sqrt

import numpy as np

from maze.base.arrays import Point, norm
from maze.base.spatial_index import box_of, box_round
from maze.geometry.walls import CLEARANCE, Walls

CELL = 1.0  # the walls near each square of this size are looked up once, and remembered
REMEMBERED_CELLS = 4096
LONGEST_STEP = CLEARANCE / 2
PUSHES = 6  # out of one wall and perhaps into another, before a step is given up
TOUCHING = 1e-3  # of the clearance: an overlap that is only rounding
STUCK = 1e-8  # of a step: less headway than this ends the move

# ax, ay, then the way to b, 1 / length squared, the clearance at a, and its growth to b
_Wall = tuple[float, float, float, float, float, float, float]


class Obstacles:
    def __init__(self, walls: Walls) -> None:
        self._walls, self._index = walls, walls.index
        self._cells: dict[tuple[int, int], list[_Wall]] = {}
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
            ax, ay, ex, ey, inverse, _, _ = wall
            share = ((x - ax) * ex + (y - ay) * ey) * inverse
            share = 0.0 if share < 0 else 1.0 if share > 1 else share
            squared = (x - ax - share * ex) ** 2 + (y - ay - share * ey) ** 2
            if squared < (CLEARANCE + 2 * LONGEST_STEP) ** 2:
                close.append(wall)
                nearest = min(nearest, squared)
        return close, sqrt(nearest)

    def _near(self, x: float, y: float) -> list[_Wall]:
        cell = floor(x / CELL), floor(y / CELL)
        if cell not in self._cells:
            if len(self._cells) >= REMEMBERED_CELLS:
                self._cells.clear()
            reach = CELL / 2 + CLEARANCE + 2 * LONGEST_STEP
            box = box_round((cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL, reach)
            p, q = self._walls.ends[self._index.touching(box)].T
            posts, clearance = self._walls.posts, self._walls.clearance
            edge = posts[q] - posts[p]
            inverse = 1 / np.maximum(norm(edge) ** 2, 1e-300)
            table = np.column_stack(
                [posts[p], edge, inverse, clearance[p], clearance[q] - clearance[p]]
            )
            self._cells[cell] = [tuple(row) for row in table.tolist()]
        return self._cells[cell]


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
    for ax, ay, ex, ey, inverse, clearance, growth in walls:
        share = ((x - ax) * ex + (y - ay) * ey) * inverse
        share = 0.0 if share < 0 else 1.0 if share > 1 else share
        away_x, away_y = x - ax - share * ex, y - ay - share * ey
        distance, wanted = hypot(away_x, away_y), clearance + share * growth
        if (overlap := 1 - distance / wanted) > worst[0]:
            push = wanted / distance - 1 if distance else 0.0
            worst = overlap, away_x * push, away_y * push
    return worst
