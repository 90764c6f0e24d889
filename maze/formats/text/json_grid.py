"""JSON: find the rectangular array, however it is wrapped, and the keys that give its ends."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from maze.base.errors import MazeError, quoted
from maze.base.limits import MAX_JSON_DEPTH, MAX_TABLE_VALUES
from maze.formats.common.parsed import Parsed, Square
from maze.formats.common.source import NoMaze
from maze.formats.common.stated_ends import EXIT_WORDS, START_WORDS, Pair, StatedEnds
from maze.formats.text import blocks
from maze.formats.text.cell_walls import SIDES, disputed, from_bits, parsed_cells, walls_true
from maze.formats.text.heading import Heading
from maze.formats.text.lines import Lines
from maze.formats.text.squares import WHOLE

NARROWEST = 3  # squares: a list of pairs holds positions, and is no grid
RIVAL_SIZE = 0.5  # of the largest array: another as large as this could be the maze instead

_OBJECT = re.compile(r'(?:\s*(?:```|//).*\n)*[\[\s]*\{\s*"')
_GRID_KEY = re.compile("maze|grid|map|layout|board|cells|tiles|walls")
_ENDS = {"start": START_WORDS, "exit": EXIT_WORDS}
_END_KEYS = {
    end: re.compile(f"(?:is)?(?:{words})s?(?:pos|position|point|cell|node|coords?|location)?s?")
    for end, words in _ENDS.items()
}
_WALL_KEYS = ("wall", "iswall", "solid", "issolid", "blocked", "isblocked", "obstacle")
_FLOOR_KEYS = ("walkable", "iswalkable", "passable", "open", "isopen", "path", "ispath")
_VALUE_KEYS = ("type", "value", "kind", "state", "symbol", "tile")
_AXES = (("x", "y"), ("col", "row"), ("column", "row"), ("c", "r"), ("x", "z"))


class _Found(NamedTuple):
    key: str
    rows: list[Any]
    owners: list[dict[str, Any]]  # the objects that it is inside, the nearest first

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.rows[0])


def is_json(text: str) -> bool:
    """With no object in it, a list of lists is read like any other that is pasted."""
    return bool(_OBJECT.match(text[:2000])) and bool(re.search(r'"\s*:', text[:2000]))


def read(text: str, wall: str | None) -> Parsed:
    found = _the_maze(list(_grids(_parsed(text), "", [], 0)))
    stated, unclear = _stated_ends(found.owners)
    parsed = _maze_of(found.rows, stated, wall)
    clues = parsed.clues
    for end, key in unclear.items():
        clues = clues.doubting([end], f"{quoted(key)} holds no column and row, and is ignored")
    where = f"the array {quoted(found.key)}" if found.key else "the outermost array"
    return replace(
        parsed, clues=clues, format="json", notes=[f"the maze is {where}", *parsed.notes]
    )


def _parsed(text: str) -> Any:
    """With each key in lower case and without underscores."""
    if sum(map(text.count, ",[{")) > MAX_TABLE_VALUES:
        raise MazeError(f"it holds more values than the limit of {MAX_TABLE_VALUES:,}")

    def plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key.lower().replace("_", ""): value for key, value in pairs}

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


def _grids(value: Any, key: str, owners: list[dict[str, Any]], depth: int) -> Iterator[_Found]:
    if depth > MAX_JSON_DEPTH:
        raise _too_deep()
    if isinstance(value, dict):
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
    """The rows of a list that is a grid: nested, flat with a stated width, or of placed cells."""
    if len(items) < 2:
        return None
    rows = [_unwrapped(item) for item in items]
    if all(isinstance(row, list | str) and len(row) > 1 for row in rows):
        cells = any(isinstance(item, dict) for item in rows[0])
        if (len(rows[0]) < NARROWEST and not cells) or any(
            isinstance(item, list) for item in rows[0]
        ):
            return None
        return rows if len({*map(len, rows)}) == 1 or isinstance(rows[0], list) else None
    if all(isinstance(item, dict) for item in items) and all(places := [*map(_place, items)]):
        by_place = dict(zip(places, items))
        xs, ys = (sorted({place[axis] for place in by_place if place}) for axis in (0, 1))
        if len(xs) * len(ys) == len(by_place) == len(items) and len(items[0]) > 2:
            return [[by_place[x, y] for x in xs] for y in ys]
    width = next((owner[key] for key in ("width", "cols", "columns") if key in owner), None)
    height = owner.get("height", owner.get("rows"))
    if (
        isinstance(width, int)
        and isinstance(height, int)
        and width >= NARROWEST
        and width * height == len(items)
    ):
        return [items[first : first + width] for first in range(0, len(items), width)]
    return None


def _unwrapped(row: Any) -> Any:
    """A row may be the one list in an object, as in {"squares": [...]}."""
    if isinstance(row, dict) and not _side_flags(row):
        lists = [value for value in row.values() if isinstance(value, list)]
        return lists[0] if len(lists) == 1 else None
    return row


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
    if isinstance(rows[0][:1] and rows[0][0], dict) and _side_flags(rows[0][0]):
        return _cells(rows, stated)
    if all(type(item) is int and 0 <= item < 16 for row in rows for item in row) and not wall:
        values = np.array(rows)
        if len(np.unique(values)) > 6:
            try:
                cells = from_bits(values)
                return parsed_cells(
                    cells, "JSON with a number for each cell's walls", Heading(stated)
                )
            except NoMaze:
                pass  # they may be costs
    texts = [row if isinstance(row, str) else "\t".join(map(_token, row)) for row in rows]
    try:
        parsed = blocks.read(Lines(texts, list(range(len(texts)))), wall, stated)
    except MazeError as error:  # its lines are rows of the array, and not of the file
        raise MazeError(
            error.cause if error.line is None else f"row {error.line}: {error.cause}"
        ) from None
    warnings = [MazeError(each.cause) for each in parsed.warnings]
    return replace(parsed, about=re.sub(r"\(.*\)", "in JSON", parsed.about), warnings=warnings)


def _token(item: Any) -> str:
    if not isinstance(item, dict):
        return "" if item is None else re.sub(r"\s", " ", str(item))
    for end, mark in (("start", "S"), ("exit", "E")):
        if _is_marked(item, end):
            return mark
    for keys, when_true, when_false in ((_WALL_KEYS, "#", "."), (_FLOOR_KEYS, ".", "#")):
        for flag in (item[key] for key in keys if key in item):
            return when_true if flag else when_false
    for value in (item[key] for key in _VALUE_KEYS if not isinstance(item.get(key, {}), dict)):
        return _token(value)
    raise MazeError(f"a square has no wall flag or type, only {quoted(', '.join(item))}")


def _is_marked(item: dict[str, Any], end: str) -> bool:
    return any(value is True and _END_KEYS[end].fullmatch(key) for key, value in item.items())


def _side_flags(cell: Any) -> list[bool] | None:
    """North, east, south and west: as flags of its own, or in an object or a list within it."""
    if not isinstance(cell, dict):
        return None
    flags = {re.sub("has|walls?", "", key): value for key, value in cell.items()}
    found = [[flags[name] for name in side if name in flags] for side in SIDES]
    if all(found):
        return [bool(each[0]) for each in found]
    for key in ("walls", "wall", "borders", "sides", "open", "paths", "doors", "exits"):
        if isinstance(inner := cell.get(key), dict):
            return _side_flags(inner)
        if isinstance(inner, list) and len(inner) == 4 and all(each in (0, 1) for each in inner):
            return [bool(each) for each in inner]
        if isinstance(inner, list) and all(isinstance(each, str) for each in inner):
            return [any(each.lower() in side for each in inner) for side in SIDES]
    return None


def _cells(rows: list[Any], stated: StatedEnds) -> Parsed:
    flags = [[_side_flags(cell) for cell in row] for row in rows]
    if not all(map(all, flags)):
        raise MazeError("some of its cells do not give all four walls")
    cells = np.array(flags, bool)
    if disputed(cells.transpose(1, 0, 2)) < disputed(cells):  # it is indexed [x][y]
        cells, rows = cells.transpose(1, 0, 2), [*map(list, zip(*rows))]

    def marked(end: str) -> list[Square]:
        return [(r, c) for r, c in np.ndindex(cells.shape[:2]) if _is_marked(rows[r][c], end)]

    ends = marked("start"), marked("exit")
    return parsed_cells(
        walls_true(cells), "JSON with the walls of each cell", Heading(stated), ends
    )


def _place(value: Any) -> Pair | None:
    """The column and row of an object that names its axes."""
    for x, y in _AXES if isinstance(value, dict) else ():
        if (a := WHOLE.fullmatch(str(value.get(x)))) and (b := WHOLE.fullmatch(str(value.get(y)))):
            return int(a[1]), int(b[1])
    return None


def _stated_ends(owners: list[dict[str, Any]]) -> tuple[StatedEnds, dict[str, str]]:
    """The ends; and by end, a key that seems to give one but cannot be read."""
    pairs: dict[str, list[Pair]] = {"start": [], "exit": []}
    named_axes, unclear = True, {}
    nested = [value for owner in owners for value in owner.values() if isinstance(value, dict)]
    for end, owner in ((end, owner) for end in pairs for owner in [*owners, *nested]):
        # Keys such as startX and startY make one position.
        parts = (re.fullmatch(f"(?:{_ENDS[end]})(x|y|row|col)", key) for key in owner)
        joined = {part[1]: owner[part[0]] for part in parts if part}
        given = [(key, owner[key]) for key in owner if _END_KEYS[end].fullmatch(key)]
        for key, value in [*given, *([(end, joined)] if joined else [])]:
            several = isinstance(value, list) and all(isinstance(v, list | dict) for v in value)
            for each in () if pairs[end] else value if several else [value]:
                numbers = re.findall(r"-?\d{1,9}(?:\.\d+)?", str(each)[:100])
                if place := _place(each):
                    pairs[end].append(place)
                elif isinstance(each, list | str) and len(numbers) == 2 and "." not in str(each):
                    pairs[end].append((int(numbers[0]), int(numbers[1])))
                    named_axes = False
                elif numbers or isinstance(each, dict):
                    unclear[end] = key
    unclear = {end: key for end, key in unclear.items() if not pairs[end]}
    return StatedEnds(pairs["start"], pairs["exit"], named_axes or None), unclear
