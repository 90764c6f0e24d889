"""What one item of an array in JSON says: its symbol or its four walls, its place, its mark."""

import re
from typing import Any

from maze.base.errors import MazeError, quoted
from maze.formats.common.stated_ends import EXIT_WORDS, START_WORDS, Pair
from maze.formats.text.cell_walls import SIDES
from maze.formats.text.squares import WHOLE, plain_symbol

# Keys are in lower case and unbroken by now. The words are in order of trust.
END_WORDS = {"start": f"{START_WORDS}|initial|src|from", "exit": f"{EXIT_WORDS}|dest|dst|to"}
_PLACE_WORDS = "pos|position|point|cell|node|coord|coordinate|location|state|square|tile"
END_KEYS = {
    end: re.compile(f"(?:is|maze|player)?({words})(?:ing)?s?(?:{_PLACE_WORDS})?s?")
    for end, words in END_WORDS.items()
}
_MARKS = {"start": "S", "exit": "E"}
_WALL_KEY = re.compile("(?:is|has)?(?:wall|solid|block|blocked|obstacle)")
_FLOOR_KEY = re.compile("(?:is)?(?:walkable|passable|open|path|floor)")
_VALUE_KEYS = ("type", "celltype", "tiletype", "value", "kind", "state", "symbol", "char", "tile")
_SIDE_KEYS = ("walls", "wall", "borders", "sides", "open", "paths", "doors", "exits")
_AXES = (("x", "y"), ("col", "row"), ("column", "row"), ("c", "r"), ("x", "z"))


def token(item: Any) -> str:
    """A square, as a table would have it."""
    if not isinstance(item, dict):
        return "" if item is None else re.sub(r"\s", " ", str(item))
    for end, mark in _MARKS.items():
        if is_marked(item, end):
            return mark
    for flag, when_true, when_false in ((_WALL_KEY, "#", "."), (_FLOOR_KEY, ".", "#")):
        for key in filter(flag.fullmatch, item):
            return when_true if _is_set(item[key]) else when_false
    for value in (item[key] for key in _VALUE_KEYS if not isinstance(item.get(key, {}), dict)):
        return token(value)
    if not item:
        return "."
    raise MazeError(f"a square has no wall flag or type, only {quoted(', '.join(item))}")


def _is_set(flag: Any) -> bool:
    """A flag may be a word, and "false" or "open" would be true to Python."""
    return plain_symbol(flag) not in (" ", "0") if isinstance(flag, str) else bool(flag)


def is_marked(item: Any, end: str) -> bool:
    return isinstance(item, dict) and any(
        (value == 1 and END_KEYS[end].fullmatch(key))
        or (
            key in _VALUE_KEYS and isinstance(value, str) and END_KEYS[end].fullmatch(value.lower())
        )
        for key, value in item.items()
    )


def side_flags(cell: Any) -> list[bool] | None:
    """North, east, south and west: as flags of its own, or in an object or a list within it."""
    if isinstance(cell, list):
        return [*map(bool, cell)] if len(cell) == 4 and all(v in (0, 1) for v in cell) else None
    if not isinstance(cell, dict):
        return None
    flags = {re.sub("has|walls?|open", "", key): value for key, value in cell.items()}
    found = [[flags[name] for name in side if name in flags] for side in SIDES]
    if all(found):
        return [_is_set(each[0]) for each in found]
    for inner in (cell[key] for key in _SIDE_KEYS if key in cell):
        if isinstance(inner, str) and re.fullmatch("[NESW]{0,4}", inner):
            inner = list(inner)
        if isinstance(inner, list) and all(isinstance(each, str) for each in inner):
            return [any(each.lower() in side for each in inner) for side in SIDES]
        if isinstance(inner, list | dict):
            return side_flags(inner)
    return None


def place(value: Any) -> Pair | None:
    """The column and row of an object that names its axes."""
    for x, y in _AXES if isinstance(value, dict) else ():
        if (a := WHOLE.fullmatch(str(value.get(x)))) and (b := WHOLE.fullmatch(str(value.get(y)))):
            return int(a[1]), int(b[1])
    return None
