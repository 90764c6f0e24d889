"""Text that gives each cell's walls: a line a cell, a number a cell, or a matrix for two sides."""

import re
from dataclasses import replace

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.limits import check_rooms, check_squares
from maze.formats.common.parsed import Parsed
from maze.formats.common.source import NoMaze
from maze.formats.text.cell_walls import SIDES, best_of, from_bits, parsed_cells
from maze.formats.text.heading import read_heading
from maze.formats.text.lines import CELL_FIELDS, DECIMAL, Lines, characters

REGULAR = 0.9  # of the rows must be of the kind, so that a damaged one can be named
FEWEST_VALUES = 4  # different wall numbers: a grid of blocks with marks has as many as 0 to 3
LONGEST_LINE = 200  # characters, for one cell

_NUM_COLUMNS = ["x", "y", "n", "e", "s", "w"]
_AXES = {"x": "x", "col": "x", "column": "x", "y": "y", "row": "y"}
_VALUE = re.compile(rf"(?i)({DECIMAL})|\b(true|false)\b")
_HEXADECIMAL = re.compile(r"[0-9A-Fa-f]+")
_NUMBERS = re.compile(r"[\d\s,;\[\]{}]+", re.ASCII)


def is_list(lines: Lines) -> bool:
    """A line a cell: its place, and four walls."""
    rows = [_values(row) for row in lines.sample if row]
    if _column_names(lines):
        return bool(rows)
    places = {(*row[:2],) for row in rows if len(row) == CELL_FIELDS and max(row[2:]) <= 1}
    return len(places) >= max(REGULAR * len(rows), 4)


def read_list(lines: Lines) -> Parsed:
    lines = lines.without_empty_rows()
    check_rooms(len(lines.rows))
    names = _column_names(lines) or _NUM_COLUMNS
    pyamaze = "cell" in names
    if pyamaze:  # "(row, column)"
        names[names.index("cell") : names.index("cell") + 1] = "y", "x"
    # An index column has no name, and a column of remarks has no number.
    width = len(_values(lines.rows[0]))
    if width < len(names):
        names = [name for name in names if name in _NUM_COLUMNS]
    width = max(width, len(names))
    table = np.empty((len(lines.rows), width), np.int64)
    sides = [width - len(names) + names.index(side[1]) for side in SIDES]
    for index, (row, number) in enumerate(zip(lines.rows, lines.numbers)):
        if len(values := _values(row)) != width or max(values[side] for side in sides) > 1:
            cause = "this line is not a cell's place and four walls, each 0 or 1"
            raise MazeError(cause, line=number)
        table[index] = values
    rows, columns = (table[:, width - len(names) + names.index(axis)] for axis in "yx")
    first = int(min(rows.min(), columns.min()) == 1)
    cells = _placed(lines, rows - first, columns - first, table[:, sides] == 1)
    cells = best_of([cells, cells[::-1]] if pyamaze else [cells[::-1], cells])  # y may run up
    heading = read_heading(lines, [cells.shape[1::-1]])
    if not pyamaze:
        return parsed_cells(cells, "a micromouse list of cells", heading)
    corners = [(cells.shape[0] - 1, cells.shape[1] - 1)], [(0, 0)]
    parsed = parsed_cells(cells, "a pyamaze table", heading, (list(corners[0]), list(corners[1])))
    return replace(parsed, clues=replace(parsed.clues, why="by pyamaze's custom"))


def _values(row: str) -> list[int]:
    found = _VALUE.findall(row[:LONGEST_LINE])
    return [
        int(min(float(number), 1e7)) if number else int(word.lower() == "true")
        for number, word in found
    ]


def _column_names(lines: Lines) -> list[str] | None:
    """From a heading that names a place and the four sides, with each spelt in one way."""
    spellings = _AXES | {word: side[1] for side in SIDES for word in side}
    for _, text in lines.skipped[:10]:
        names = [spellings.get(word, word) for word in re.findall(r"[a-z]+", text[:200].lower())]
        if {*"nesw"} <= {*names} and ("cell" in names or {*"xy"} <= {*names}):
            return names
    return None


def _placed(lines: Lines, rows: Array, columns: Array, walls: Array) -> Array:
    """(H, W, 4) walls, from a list that must name each cell once."""
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    distinct = len(np.unique(rows * width + columns))
    if not len(walls) == distinct == height * width:
        cause = f"its {len(walls)} lines do not list each cell of a {width}x{height} maze once"
        raise MazeError(f"{cause}; is it cut short?", line=lines.numbers[-1])
    cells = np.zeros((height, width, 4), bool)
    cells[rows, columns] = walls
    return cells


def is_bits(lines: Lines) -> bool:
    """A number from 0 to 15 a cell, as a hexadecimal digit or in a table."""
    rows = [row for row in lines.sample if row]
    if len(rows) < 2:
        return False
    if sum(bool(_HEXADECIMAL.fullmatch(row)) for row in rows) >= REGULAR * len(rows):
        return len({*"".join(rows)}) > FEWEST_VALUES
    values = {*re.findall(r"\d+", " ".join(rows))}
    are_bits = all(len(value) < 3 and int(value) < 16 for value in values)
    return all(map(_NUMBERS.fullmatch, rows)) and len(values) > FEWEST_VALUES and are_bits


def read_bits(lines: Lines) -> Parsed:
    lines = lines.without_empty_rows()
    rows = lines.rows
    if not _HEXADECIMAL.fullmatch(rows[0]):
        rows = ["".join(f"{int(n):x}" for n in re.findall(r"\d{1,9}", row)) for row in rows]
    odd = [
        i
        for i, row in enumerate(rows)
        if len(row) != len(rows[0]) or not _HEXADECIMAL.fullmatch(row)
    ]
    if odd and odd[0] < 2:
        raise NoMaze
    codes = characters(rows[: odd[0]] if odd else rows)
    cells = from_bits((codes & 0xF) + 9 * (codes > ord("9")))
    if odd:
        cause = f"this row is not {len(rows[0])} cells like the first; is the file cut short?"
        raise MazeError(cause, line=lines.numbers[odd[0]])
    heading = read_heading(lines, [cells.shape[1::-1]])
    if heading.ends.column_first is None and _HEXADECIMAL.fullmatch(lines.rows[0]):
        heading.ends = replace(heading.ends, column_first=True)  # as this dialect has it
    return parsed_cells(cells, "a number for the walls of each cell", heading)


def is_two_matrices(lines: Lines) -> bool:
    """Of 0 and 1: the walls to the right of each cell, an empty line, and those below."""
    half = len(lines.rows) // 2
    if len(lines.rows) % 2 == 0 or half < 2 or lines.rows[half]:
        return False
    return all(row.endswith("1") for row in lines.rows[:half]) and {*lines.rows[-1]} <= {*"1 "}


def read_two_matrices(lines: Lines) -> Parsed:
    rows = [row.replace(" ", "") for row in lines.rows if row]
    check_squares(max(map(len, rows)), len(rows))
    if (
        len(rows) != len(lines.rows) - 1
        or len({*map(len, rows)}) > 1
        or {*"".join(rows)} != {*"01"}
    ):
        raise NoMaze
    east, south = np.split(characters(rows) == ord("1"), 2)
    north, west = np.roll(south, 1, axis=0), np.roll(east, 1, axis=1)
    heading = read_heading(lines, [east.shape[::-1]])
    cells = np.stack([north, east, south, west], axis=-1)
    return parsed_cells(cells, "matrices of the walls right of and below each cell", heading)
