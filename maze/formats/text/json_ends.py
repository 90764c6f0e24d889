"""The keys round an array in JSON that give its ends."""

import re
from collections.abc import Iterator
from typing import Any

from maze.base.errors import quoted
from maze.formats.common.ends import Clues
from maze.formats.common.stated_ends import Pair, StatedEnds
from maze.formats.text.json_items import END_KEYS, END_WORDS, place

Owners = list[dict[str, Any]]  # the objects that the array is inside, the nearest first

_PAIR = re.compile(r"""[(\["' ]*(-?\d{1,9})[,;"' ]+(-?\d{1,9})[)\]"' ]*""")
_SIZE_KEY = re.compile("size|dim|shape|scale|offset")


def stated_ends(owners: Owners) -> StatedEnds:
    pairs: dict[str, list[Pair]] = {"start": [], "exit": []}
    named_axes = True
    for end in pairs:
        for _, value in _given(owners, end):
            several = isinstance(value, list) and all(isinstance(v, list | dict) for v in value)
            for pair, named in filter(None, map(_position, value if several else [value])):
                pairs[end].append(pair)
                named_axes &= named
            if pairs[end]:
                break
    return StatedEnds(pairs["start"], pairs["exit"], named_axes or None)


def with_unread_keys(clues: Clues, owners: Owners) -> Clues:
    """Doubt an end that was not found, if a key that was passed over may have given it."""
    unknown = [
        key
        for key, value in _entries(owners)
        if _position(value) and not any(k.search(key) for k in (_SIZE_KEY, *END_KEYS.values()))
    ]
    for end, found in (("start", clues.starts), ("exit", clues.exits)):
        unread = [key for key, value in _given(owners, end) if re.search(r"\d", str(value))]
        if unread and not found:
            why = f"{quoted(unread[0])} holds no column and row, and is ignored"
            clues = clues.doubting([end], why)
        elif unknown and not found and not clues.gaps:
            clues = clues.doubting([end], f"{quoted(unknown[0])} may be an end, but is ignored")
    return clues


def _entries(owners: Owners) -> list[tuple[str, Any]]:
    nested = [value for owner in owners for value in owner.values() if isinstance(value, dict)]
    return [entry for owner in [*owners, *nested] for entry in owner.items()]


def _given(owners: Owners, end: str) -> Iterator[tuple[str, Any]]:
    """The keys that name this end, the plainest first, with their values."""
    entries, words = _entries(owners), END_WORDS[end].split("|")
    named = [(found, value) for key, value in entries if (found := END_KEYS[end].fullmatch(key))]
    for found, value in sorted(named, key=lambda each: words.index(each[0][1])):
        yield found[0], value
    # Keys such as startX and startY make one position.
    axis = re.compile(f"(?:{END_WORDS[end]})(x|y|row|col)(?:umn)?")
    if joined := {part[1]: value for key, value in entries[::-1] if (part := axis.fullmatch(key))}:
        yield end, joined


def _position(value: Any) -> tuple[Pair, bool] | None:
    """Two numbers, and whether they are known to be the column and then the row."""
    if isinstance(value, dict):
        inner = place(value) or place(value.get("position") or value.get("pos"))
        return (inner, True) if inner else None
    is_short = isinstance(value, str) or (isinstance(value, list) and len(value) == 2)
    found = _PAIR.fullmatch(str(value)) if is_short else None
    return ((int(found[1]), int(found[2])), False) if found else None
