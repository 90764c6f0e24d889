"""JSON: find the rectangular array, however it is wrapped, and read it as squares or cells."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from maze.base.errors import MazeError, quoted
from maze.base.limits import MAX_JSON_DEPTH, MAX_TABLE_VALUES
from maze.formats.common.parsed import Parsed, Square
from maze.formats.common.source import NoMaze
from maze.formats.common.stated_ends import StatedEnds
from maze.formats.text import blocks
from maze.formats.text.cell_walls import disputed, from_bits, in_fitting_order, parsed_cells
from maze.formats.text.heading import Heading
from maze.formats.text.json_ends import Owners, stated_ends, with_unread_keys
from maze.formats.text.json_items import is_marked, place, side_flags, token
from maze.formats.text.lines import Lines

NARROWEST = 3  # squares: a list of pairs holds positions, and is no grid
RIVAL_SIZE = 0.5  # of the largest array: another as large as this could be the maze instead
MOST_SYMBOLS = 6  # different numbers in a grid of blocks: more may be the wall bits of cells
HEAD = 2000  # characters, in which the first key must come

_OBJECT = re.compile(r'(?:\s*(?:```|//).*\n)*[\[\s]*\{\s*["}]')
_GRID_KEY = re.compile("maze|grid|map|layout|board|cells|tiles|walls")


class _Found(NamedTuple):
    key: str
    rows: list[Any]
    owners: Owners

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])


def is_json(text: str) -> bool:
    """With no object in it, a list of lists is read like any other that is pasted."""
    return bool(_OBJECT.match(text[:HEAD])) and bool(re.search(r'"\s*:', text[:HEAD]))


def read(text: str, wall: str | None) -> Parsed:
    found = _the_maze(list(_grids(_parsed(text), "", [], 0)))
    parsed = _maze_of(found.rows, stated_ends(found.owners), wall)
    clues = with_unread_keys(parsed.clues, found.owners)
    where = f"the array {quoted(found.key)}" if found.key else "the outermost array"
    return replace(
        parsed, clues=clues, format="json", notes=[f"the maze is {where}", *parsed.notes]
    )


def _parsed(text: str) -> Any:
    """With each key in lower case and without underscores, hyphens or blanks."""
    if sum(map(text.count, ",[{")) > MAX_TABLE_VALUES:
        raise MazeError(f"it holds more values than the limit of {MAX_TABLE_VALUES:,}")

    plain = cache(lambda key: re.sub("[-_ ]", "", key.lower()))

    def plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {plain(key): value for key, value in pairs}

    try:
        text = re.sub(r"(?m)^[ \t]*(```|//).*", "", text)  # a code fence, or a comment
        return json.loads(text, object_pairs_hook=plain_keys)
    except json.JSONDecodeError as error:
        cause = "it is cut short" if error.pos >= len(text.rstrip()) else error.msg.lower()
        raise MazeError(f"this is not valid JSON: {cause}", line=error.lineno) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise MazeError("it holds a number that is too long") from None


def _too_deep() -> MazeError:
    return MazeError(f"it nests deeper than the limit of {MAX_JSON_DEPTH}")


def _grids(value: Any, key: str, owners: Owners, depth: int) -> Iterator[_Found]:
    if depth > MAX_JSON_DEPTH:
        raise _too_deep()
    if isinstance(value, dict) and (rows := _rows(_numbered(value), {})):
        yield _Found(key, rows, owners)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _grids(item, name, [value, *owners], depth + 1)
    elif isinstance(value, str) and value.count("\n") >= 2:
        yield _Found(key, value.strip("\n").split("\n"), owners)
    elif isinstance(value, list) and (rows := _rows(value, owners[0] if owners else {})):
        yield _Found(key, rows, owners)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, list | dict):
                yield from _grids(item, key, owners, depth + 1)


def _rows(items: list[Any], owner: dict[str, Any]) -> list[Any] | None:
    """The rows of a list that is a grid: nested, of placed cells, or flat with a stated size."""
    if len(items) < 2:
        return None
    if rows := _nested(items):
        squares = [item for row in rows for item in row] if place(rows[0][0]) else []
        return _placed(squares) or rows  # the outer list may be of columns
    return _placed(items) or _folded(items, owner)


def _nested(items: list[Any]) -> list[Any] | None:
    rows = [_unwrapped(item) for item in items]
    if not all(isinstance(row, list | str) and len(row) > 1 for row in rows):
        return None
    first = rows[0]
    if isinstance(first, str):  # a list of names has no symbol that is repeated down it
        is_drawn = len({*"".join(rows)}) < len(rows) * len(first) / 2
        return (
            rows if len({*map(len, rows)}) == 1 and len(first) >= NARROWEST and is_drawn else None
        )
    if any(isinstance(item, list) for item in first):
        return rows if all(map(side_flags, first)) else None
    return rows if len(first) >= NARROWEST or isinstance(first[0], dict) else None


def _placed(items: list[Any]) -> list[Any] | None:
    """Objects that each give their place and something more, and together fill a rectangle."""
    if not items or not all(map(place, items)) or len(items[0]) <= 2:
        return None
    by_place = {place(item) or (0, 0): item for item in items}
    xs, ys = (sorted({each[axis] for each in by_place}) for axis in (0, 1))
    if not len(xs) * len(ys) == len(by_place) == len(items):
        return None
    return [[by_place[x, y] for x in xs] for y in ys]


def _folded(items: list[Any], owner: dict[str, Any]) -> list[Any] | None:
    for size in (owner, *(value for value in owner.values() if isinstance(value, dict))):
        width = next((size[key] for key in ("width", "cols", "columns") if key in size), None)
        height = size.get("height", size.get("rows"))
        is_size = isinstance(width, int) and isinstance(height, int) and width >= NARROWEST
        if width and is_size and width * height == len(items):
            return [items[first : first + width] for first in range(0, len(items), width)]
    return None


def _numbered(items: dict[str, Any]) -> list[Any]:
    """The values of an object that stands for a list, with keys such as row0, row1 and row2."""
    if not (first := re.fullmatch(r"([a-z]*)([01])", next(iter(items), ""))):
        return []
    keys = [f"{first[1]}{int(first[2]) + index}" for index in range(len(items))]
    is_row_name = first[1] in ("", "r", "row", "line", "c", "col")  # level1 is a whole maze
    return [items[key] for key in keys] if is_row_name and {*keys} == {*items} else []


def _unwrapped(row: Any) -> Any:
    """A row may be the one list or string in an object, as in {"squares": [...]}."""
    if not isinstance(row, dict) or side_flags(row):
        return row
    lists = [value for value in row.values() if isinstance(value, list)]
    lists = lists or [row[key] for key in ("row", "line") if isinstance(row.get(key), str)]
    return lists[0] if len(lists) == 1 else _numbered(row)


def _the_maze(found: list[_Found]) -> _Found:
    if not found:
        raise MazeError("there is no rectangular array of squares or cells in this JSON")
    found = [each for each in found if _GRID_KEY.search(each.key)] or found
    best, *others = sorted(found, key=lambda each: -each.size)
    same_name = [each for each in others if each.key == best.key]
    if rivals := same_name or [each for each in others if each.size >= RIVAL_SIZE * best.size]:
        names = f"{quoted(best.key)} and {quoted(rivals[0].key)}"
        raise MazeError(f"it holds more than one grid ({names}); keep one maze to a file")
    for index, row in enumerate(best.rows):
        if isinstance(row, list) and len(row) != len(best.rows[0]):
            raise MazeError(f"row {index} has {len(row)} items, but row 0 has {len(best.rows[0])}")
    return best


def _maze_of(rows: list[Any], stated: StatedEnds, wall: str | None) -> Parsed:
    if rows[0] and side_flags(rows[0][0]):
        return _cells(rows, stated)
    if all(type(item) is int and 0 <= item < 16 for row in rows for item in row) and not wall:
        values = np.array(rows)
        if len(np.unique(values)) > MOST_SYMBOLS:
            try:
                cells = from_bits(values)
                return parsed_cells(
                    cells, "JSON with a number for each cell's walls", Heading(stated)
                )
            except NoMaze:
                pass  # they may be costs
    texts = [row if isinstance(row, str) else "\t".join(map(token, row)) for row in rows]
    try:
        parsed = blocks.read(Lines(texts, list(range(len(texts)))), wall, stated)
    except MazeError as error:  # its lines are rows of the array, and not of the file
        raise MazeError(
            error.cause if error.line is None else f"row {error.line}: {error.cause}"
        ) from None
    warnings = [MazeError(each.cause) for each in parsed.warnings]
    return replace(parsed, about=re.sub(r"\(.*\)", "in JSON", parsed.about), warnings=warnings)


def _cells(rows: list[Any], stated: StatedEnds) -> Parsed:
    flags = [[side_flags(cell) for cell in row] for row in rows]
    if not all(map(all, flags)):
        raise MazeError("some of its cells do not give all four walls")
    cells = np.array(flags, bool)
    turned = cells.transpose(1, 0, 2)
    is_by_column = disputed(cells) and disputed(turned) <= disputed(in_fitting_order(cells))
    if is_by_column and not place(rows[0][0]):
        cells, rows = turned, [*map(list, zip(*rows))]

    def marked(end: str) -> list[Square]:
        return [(r, c) for r, c in np.ndindex(cells.shape[:2]) if is_marked(rows[r][c], end)]

    ends = marked("start"), marked("exit")
    return parsed_cells(
        in_fitting_order(cells), "JSON with the walls of each cell", Heading(stated), ends
    )
