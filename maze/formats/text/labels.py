"""Words and arrows outside a drawing, such as `Start -->`, which name the gap beside them."""

import re
from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import NamedTuple

import numpy as np

from maze.formats.common.stated_ends import EXIT_WORDS, START_WORDS, Pair
from maze.model.grid import Grid
from maze.model.maze import OPEN

# By the way that they point, in rows and columns.
ARROWS = {(0, 1): ">→⇨⇒▶►", (0, -1): "<←⇦⇐◀◄", (1, 0): "vV↓⇩⇓▼", (-1, 0): "^↑⇧⇑▲"}
INWARD = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}
LONGEST = 40  # characters of a label
MOST_WORDS = 6  # on a line of labels: for each end, a word and an arrow on either side

_START = re.compile(rf"\b(?i:{START_WORDS}|in)\b")
_WORD = rf"\(?\b(?i:(?:{START_WORDS}|in|{EXIT_WORDS}|out)(?: here)?)\b[:!)]?"
_SIDEWAYS = rf"(?:[-=]{{0,8}}[{ARROWS[0, 1]}]|[{ARROWS[0, -1]}][-=]{{0,8}})"
_UPRIGHT = rf"(?<!\w)[{ARROWS[1, 0]}{ARROWS[-1, 0]}](?!\w)"
_BESIDE = rf"(?:{_WORD} {{0,3}}{_SIDEWAYS}|{_SIDEWAYS} {{0,3}}{_WORD}|{_WORD}|{_SIDEWAYS})"
_AT_LEFT, _AT_RIGHT = re.compile(rf" *({_BESIDE})"), re.compile(rf"({_BESIDE})$")
_ANY = re.compile(f"{_BESIDE}|{_UPRIGHT}")


class Label(NamedTuple):
    end: str  # start or exit
    side: str
    along: float  # from 0 at the top or the left of that side, to 1


def is_label_line(row: str) -> bool:
    words = row.split(maxsplit=MOST_WORDS)
    return 0 < len(words) <= MOST_WORDS and all(
        len(w) < LONGEST and not _ANY.sub("", w) for w in words
    )


def lift_labels(
    rows: list[str], above: Iterable[str], below: Iterable[str]
) -> tuple[list[str], list[Label]]:
    """The rows without the labels at their ends; and those labels, with any above and below."""
    if not (filled := [row for row in rows if row]):
        return rows, []
    # Gaps and labels make some rows begin late or end early, but the border does not.
    left = min(len(row) - len(row.lstrip()) for row in (filled[0], filled[-1]))
    right = max(median_low(map(len, filled)), len(filled[0]), len(filled[-1]))
    labels, bare = [], []
    for index, row in enumerate(rows):
        along = (index + 0.5) / len(rows)
        # An arrow's head may stand in the gap itself.
        if (found := _AT_LEFT.match(row)) and found.end() <= left + 1:
            labels += _label(found[1], "left", along)
            row = " " * found.end() + row[found.end() :]
        if found := _AT_RIGHT.search(row, max(right - 3, len(row) - LONGEST, 0)):
            labels += _label(found[1], "right", along)
            row = row[: found.start()]
        bare.append(row.rstrip(" "))
    for side, lines in (("top", above), ("bottom", below)):
        for found in (each for row in lines if is_label_line(row) for each in _ANY.finditer(row)):
            middle = (found.start() + found.end()) / 2
            labels += _label(found[0], side, (middle - left) / max(right - left, 1))
    return bare, labels


def _label(text: str, side: str, along: float) -> list[Label]:
    """A word says which end it is. A bare arrow does so by pointing in or out."""
    if re.search(_WORD, text):
        return [Label("start" if _START.search(text) else "exit", side, along)]
    down, across = INWARD[side]
    ways = {"start": ARROWS[down, across], "exit": ARROWS[-down, -across]}
    return [Label(end, side, along) for end, heads in ways.items() if {*heads} & {*text}]


def labelled(grid: Grid, labels: Sequence[Label], end: str, blocks: bool) -> list[Pair]:
    """The row and column of the gap nearest to each label; with no gap, of the nearest room."""
    rows, columns = grid.rooms.shape
    squares = []
    for _, side, along in (label for label in labels if label.end == end):
        at, upright = 0 if side in ("top", "left") else -1, side in ("left", "right")
        floor = grid.floor[:, at] if upright else grid.floor[at]
        gaps = (grid.down[:, at] if upright else grid.across[at]) == OPEN
        places = np.flatnonzero(gaps if gaps.any() and not blocks else floor)
        if len(places):
            place = int(places[np.argmin(np.abs(places + 0.5 - along * len(floor)))])
            squares.append((place, at % columns) if upright else (at % rows, place))
    return squares
