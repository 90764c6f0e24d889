"""Formats that list the four walls of each cell: micromouse binary and `.num`, and two cousins."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import isqrt

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.limits import check_rooms
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import (
    CONTEST_SIDES,
    Parsed,
    grid_clues,
    parsed_grid,
    with_contest_ends,
)
from maze.formats.text.lines import Lines, characters
from maze.model.grid import cell_grid

BITS = np.array([1, 2, 4, 8])  # north, east, south, west
MOST_DISAGREEMENT = 0.02  # of the inner walls, between the two cells that each one divides
_ROW = re.compile(r"\W*(\d{1,7})\W+(\d{1,7})\W+([01])\W+([01])\W+([01])\W+([01])\W*", re.ASCII)
_HEXADECIMAL = re.compile(r"[0-9A-Fa-f]+")


def is_binary(data: bytes) -> bool:
    """Text has hardly any of the bytes that most cells are."""
    if len(data) not in [side * side for side in CONTEST_SIDES]:
        return False
    control_codes = sum(0 < byte < 9 for byte in data)
    return control_codes > len(data) / 5 and data.count(0) < len(data) / 3


def read_binary(data: bytes) -> Parsed:
    side = isqrt(len(data))
    cells = np.frombuffer(data, np.uint8).reshape(side, side).T[::-1]
    return _parsed(cells[..., None] & BITS > 0, "a binary micromouse maze")


def read_text(source: Lines) -> Parsed | None:
    """None if the text is in none of these formats."""
    source = source.without_empty_rows()
    if len(source.rows) < 2:
        return None
    places = {found.group(1, 2) for row in source.sample if (found := _ROW.fullmatch(row[:100]))}
    # Six columns of 0 and 1 are blocks, and those can spell only four places.
    if len(places) >= max(0.9 * len(source.sample), 4) and (len(places) > 4 or source.skipped):
        return _listed(source)
    if all(map(_HEXADECIMAL.fullmatch, source.sample)) and len({*"".join(source.sample)}) > 6:
        return _hexadecimal(source)
    return None


def _hexadecimal(source: Lines) -> Parsed:
    width = len(source.rows[0])
    for row, number in zip(source.rows, source.numbers):
        if len(row) != width or not _HEXADECIMAL.fullmatch(row):
            cause = f"this row is not {width} hexadecimal digits like the first"
            raise MazeError(cause, line=number)
    codes = characters(source.rows)
    digits = (codes & 0xF) + 9 * (codes > ord("9"))
    return _parsed(
        digits[..., None] & BITS > 0, "a hexadecimal digit of walls a cell", source.notes
    )


def _listed(source: Lines) -> Parsed:
    check_rooms(len(source.rows))
    table = np.empty((len(source.rows), 6), np.int64)
    for index, (row, number) in enumerate(zip(source.rows, source.numbers)):
        if not (found := _ROW.fullmatch(row[:100])):
            cause = "this line is not a cell's place and four walls, each 0 or 1"
            raise MazeError(cause, line=number)
        table[index] = [int(value) for value in found.groups()]

    if not any(re.sub(r"\W", "", row).lower() == "cellewns" for _, row in source.skipped):
        cells = _placed(source, table[:, 1], table[:, 0], table[:, 2:] == 1)[::-1]  # y runs up
        return _parsed(cells, "a micromouse list of cells", source.notes)
    # pyamaze gives row and column from 1, then east, west, north and south, with 1 for open.
    cells = _placed(source, table[:, 0] - 1, table[:, 1] - 1, table[:, [4, 2, 5, 3]] == 0)
    clues = Clues([len(table) - 1], [0], why="by pyamaze's custom")
    return replace(_parsed(cells, "a pyamaze table"), clues=clues)


def _placed(source: Lines, rows: Array, columns: Array, walls: Array) -> Array:
    """(H, W, 4) walls, from a list that must name each cell once."""
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    distinct = len(np.unique(rows * width + columns))
    if min(rows.min(), columns.min()) < 0 or not len(walls) == distinct == height * width:
        cause = f"its {len(walls)} lines do not list each cell of a {width}x{height} maze once"
        raise MazeError(f"{cause}; is it cut short?", line=source.numbers[-1])
    cells = np.zeros((height, width, 4), bool)
    cells[rows, columns] = walls
    return cells


def _parsed(cells: Array, about: str, notes: Sequence[str] = ()) -> Parsed:
    """From (H, W, 4) walls. Each inner wall is listed twice, which tells a maze from noise."""
    north, east, south, west = cells.transpose(2, 0, 1)
    disputed = (north[1:] != south[:-1]).sum() + (west[:, 1:] != east[:, :-1]).sum()
    if disputed > MOST_DISAGREEMENT * 2 * north.size:
        cause = f"it looks like {about}, but neighbouring cells disagree about {disputed} walls"
        raise MazeError(f"{cause}; is it damaged?")
    # A list that ends with a whole column or row is still a rectangle, but has lost a border.
    if max(np.count_nonzero(~side) for side in (north[0], east[:, -1], south[-1], west[:, 0])) > 2:
        raise MazeError(f"it looks like {about}, but one border is missing; is it cut short?")
    warnings = []
    if disputed:
        cause = f"{disputed} walls are listed from one side only, and are taken as walls"
        warnings.append(MazeError(cause))
    across = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    down = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    grid = cell_grid(np.ones(north.shape, bool), across, down)
    clues = with_contest_ends(grid, grid_clues(grid, [], [], blocks=False))
    return replace(parsed_grid(grid, clues, "micromouse", about, notes), warnings=warnings)
