"""Mazes of solid blocks. Each gives an (H, W) boolean array, true for a block, with a border."""

from collections.abc import Callable

import numpy as np

from maze.base.arrays import Array
from maze.base.randomness import Randomness


def random_fill(columns: int, rows: int, rng: Randomness) -> Array:
    """A quarter of the inside is blocks. There may be no route."""
    inside = np.zeros((rows - 2) * (columns - 2), bool)
    inside[rng.order(inside.size)[: inside.size // 4]] = True
    return np.pad(inside.reshape(rows - 2, columns - 2), 1, constant_values=True)


def division(columns: int, rows: int, rng: Randomness) -> Array:
    """Divide the floor by a wall with a gap, and each side likewise.

    All the floor stays connected.
    """
    solid = np.pad(np.zeros((rows - 2, columns - 2), bool), 1, constant_values=True)
    areas = [solid]  # views, each with the ring of squares round its floor
    while areas:
        area = areas.pop()
        height, width = area.shape[0] - 2, area.shape[1] - 2
        if min(height, width) <= 2:
            continue
        upright = height >= width
        turned = area if upright else area.T  # so that the new wall is always a row
        row = 2 + rng.below(len(turned) - 4)
        wall = turned[row]
        wall[1:-1] = True
        wall[1], wall[-2] = wall[0], wall[-1]  # leave no older gap blocked
        built = 1 + np.flatnonzero(wall[1:-1])
        wall[built[rng.below(len(built))]] = False
        areas += [side if upright else side.T for side in (turned[: row + 1], turned[row:])]
    return solid


# Each with the width and height that it has unless another is asked for.
BLOCK_MAKERS: dict[str, tuple[Callable[[int, int, Randomness], Array], int]] = {
    "random-fill": (random_fill, 20),
    "division": (division, 40),
}
