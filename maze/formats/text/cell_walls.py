"""Mazes that list the walls of each cell. Each inner wall is there twice, which checks the reading.

Such files differ in the order of the sides and in whether 1 is a wall, and seldom say. Only the
right choice makes neighbouring cells agree and closes the border.
"""

from collections.abc import Iterable
from itertools import permutations
from math import isqrt

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.formats.common.parsed import CONTEST_SIDES, Parsed, Square
from maze.formats.common.source import NoMaze
from maze.formats.text.heading import Heading
from maze.formats.text.symbols import MOST_GAPS
from maze.formats.text.text_grid import parsed_text_grid
from maze.model.grid import cell_grid

SIDES = (
    ("north", "n", "top", "up", "t", "u"),
    ("east", "e", "right", "r"),
    ("south", "s", "bottom", "down", "b", "d"),
    ("west", "w", "left", "l"),
)
BITS = np.array([1, 2, 4, 8])  # of those sides, as micromouse files have them
MOST_DISPUTED = 0.02  # of the walls: a few slips in a file that was typed
NOISE_DISPUTED = 0.2  # with more than this it is no list of walls at all
CORNER = 40  # cells a side that are enough to find the order of the bits
LOW_BYTES, ZERO_BYTES = 1 / 5, 1 / 3  # of a binary maze: at least 1 to 8, and at most 0


def is_binary(data: bytes) -> bool:
    """Text has hardly any of the bytes that most cells are."""
    if len(data) not in [side * side for side in CONTEST_SIDES]:
        return False
    low = sum(0 < byte <= 8 for byte in data)
    return low > LOW_BYTES * len(data) and data.count(0) < ZERO_BYTES * len(data)


def read_binary(data: bytes) -> Parsed:
    side = isqrt(len(data))
    cells = np.frombuffer(data, np.uint8).reshape(side, side).T[::-1]
    return parsed_cells(cells[..., None] & BITS > 0, "a binary micromouse maze", Heading())


def from_bits(values: Array) -> Array:
    """(H, W, 4) flags from numbers of 0 to 15, with the bits in whichever order fits."""
    cells = in_fitting_order(values[..., None] & BITS > 0)
    if disputed(cells) > NOISE_DISPUTED * 2 * values.size:
        raise NoMaze
    return cells


def in_fitting_order(cells: Array) -> Array:
    """The flags in the order of sides that neighbours most agree on; in a tie, as they are."""
    corner = cells[:CORNER, :CORNER]

    def misfit(order: tuple[int, ...]) -> tuple[int, int]:
        """A small maze may agree in several orders, but only one closes its border."""
        ordered = walls_true(corner[..., order])
        return disputed(ordered), int((~np.concatenate(_border(ordered))).sum())

    return walls_true(cells[..., min(permutations(range(4)), key=misfit)])


def best_of(layouts: Iterable[Array]) -> Array:
    return walls_true(min(layouts, key=disputed))


def walls_true(cells: Array) -> Array:
    """The flags mean open, if they are false round the border."""
    return cells if np.concatenate(_border(cells)).mean() >= 0.5 else ~cells


def disputed(cells: Array) -> int:
    north, east, south, west = cells.transpose(2, 0, 1)
    return int((north[1:] != south[:-1]).sum() + (west[:, 1:] != east[:, :-1]).sum())


def _border(cells: Array) -> list[Array]:
    return [cells[0, :, 0], cells[:, -1, 1], cells[-1, :, 2], cells[:, 0, 3]]


def parsed_cells(
    cells: Array,
    about: str,
    heading: Heading,
    marked: tuple[list[Square], list[Square]] = ([], []),
) -> Parsed:
    """From (H, W, 4) walls to the north, east, south and west."""
    north, east, south, west = cells.transpose(2, 0, 1)
    if (count := disputed(cells)) > MOST_DISPUTED * 2 * north.size:
        cause = f"it looks like {about}, but neighbouring cells disagree about {count} walls"
        raise MazeError(f"{cause}; is it damaged?")
    # A list that ends with a whole column or row is still a rectangle, but has lost a border.
    if max(np.count_nonzero(~side) for side in _border(cells)) > MOST_GAPS:
        raise MazeError(f"it looks like {about}, but one border is missing; is it cut short?")
    if count:
        cause = f"{count} walls are listed from one side only, and are taken as walls"
        heading.warnings.append(MazeError(cause))
    across = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    down = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    grid = cell_grid(np.ones(north.shape, bool), across, down)
    return parsed_text_grid(grid, marked, (), heading, "micromouse", about, contest=True)
