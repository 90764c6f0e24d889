"""Perfect mazes that are made a row at a time, and so only on squares.

Each gives two boolean arrays: `north` (H - 1, W), the open lines between each row and the next,
and `east` (H, W - 1), those between each column and the next.
"""

from collections.abc import Callable

import numpy as np

from maze.base.arrays import Array
from maze.base.disjoint_sets import DisjointSets
from maze.base.progress import task
from maze.base.randomness import Randomness


def binary_tree(columns: int, rows: int, rng: Randomness) -> tuple[Array, Array]:
    """Every room opens either north or east."""
    goes_east = rng.array(rows, columns) < 0.5
    goes_east[0], goes_east[:, -1] = True, False
    return ~goes_east[1:], goes_east[:, :-1]


def sidewinder(columns: int, rows: int, rng: Randomness) -> tuple[Array, Array]:
    """Each row is cut into runs, and every run opens north from one of its rooms."""
    goes_east = rng.array(rows, columns) < 0.5
    goes_east[0], goes_east[:, -1] = True, False
    last = np.flatnonzero(~goes_east[1:])
    lengths = np.diff(last, prepend=-1)
    north = np.zeros((rows - 1) * columns, bool)
    north[last - (rng.array(len(last)) * lengths).astype(int)] = True
    return north.reshape(rows - 1, columns), goes_east[:, :-1]


def eller(columns: int, rows: int, rng: Randomness) -> tuple[Array, Array]:
    """Join some neighbours not yet connected; then every set drops to the next row somewhere."""
    north, east = np.zeros((rows - 1, columns), bool), np.zeros((rows, columns - 1), bool)
    sets = DisjointSets(rows * columns)
    with task("Carving", rows) as advance:
        for row in range(rows):
            first, last_row = row * columns, row == rows - 1
            for column in range(columns - 1):
                if last_row or rng.uniform() < 0.5:
                    east[row, column] = sets.join(first + column, first + column + 1)
            members: dict[int, list[int]] = {}
            for column in range(0 if last_row else columns):
                members.setdefault(sets.find(first + column), []).append(column)
            for group in members.values():
                drops = [column for column in group if rng.uniform() < 0.4]
                for column in drops or [group[rng.below(len(group))]]:
                    north[row, column] = sets.join(first + column, first + columns + column)
            advance(1)
    return north, east


ROW_CARVERS: dict[str, Callable[[int, int, Randomness], tuple[Array, Array]]] = {
    "eller": eller,
    "sidewinder": sidewinder,
    "binary-tree": binary_tree,
}
