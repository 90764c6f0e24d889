"""What the characters of line art mean."""

import unicodedata

import numpy as np

from maze.base.arrays import Array
from maze.formats.text.lines import among, either_case

BOX = "".join(map(chr, range(0x2500, 0x2580)))


def _with_arm(*words: str) -> str:
    """The box-drawing characters with an arm in some direction, which their names tell."""
    return "".join(
        glyph
        for glyph in BOX
        if {*words} & {*unicodedata.name(glyph).split()}
        and "DIAGONAL" not in unicodedata.name(glyph)
    )


UP, DOWN = _with_arm("UP", "VERTICAL"), _with_arm("DOWN", "VERTICAL")
LEFT, RIGHT = _with_arm("LEFT", "HORIZONTAL"), _with_arm("RIGHT", "HORIZONTAL")
DASHES = "-_=—–" + "".join(glyph for glyph in LEFT if glyph in RIGHT and glyph not in UP + DOWN)
BARS = "|¦" + "".join(glyph for glyph in UP if glyph in DOWN and glyph not in LEFT + RIGHT)
POSTS = "+oO" + "".join(glyph for glyph in BOX if glyph not in DASHES)
FILLS = "#█▓"
STUBS = "╴╶╸╺"  # the loose end of a wall across
# By the way that they point, in rows and columns.
ARROWS = {(0, 1): ">→⇨⇒▶►", (0, -1): "<←⇦⇐◀◄", (1, 0): "vV↓⇩⇓▼", (-1, 0): "^↑⇧⇑▲"}
STARTS, EXITS = "SPA*", "EGFBXO"  # most trusted first
MARKS = either_case(STARTS + EXITS) + "".join(ARROWS.values())
WIDEST_CELL, USUAL_CELL = 8, 4  # columns
NO_WALLS = "no walls of line art were found in it; try another --format"


def marked(codes: Array) -> tuple[Array, Array]:
    """Where the start and the exit are marked, as (n, 2) rows and columns of the text."""

    def first_present(letters: str) -> Array:
        for letter in letters:
            found = np.argwhere(among(codes, either_case(letter)))
            if len(found) and (letter not in "*XO" or len(found) <= 2):  # more would be a route
                return found
        return np.zeros((0, 2), int)

    return first_present(STARTS), first_present(EXITS)


def cell_widths(offsets: Array) -> list[int]:
    """The widths, largest first, that suit posts at these offsets from the left border."""
    inner = offsets[(offsets != 0) & (offsets != offsets.max())]
    telling = inner if len(inner) else offsets
    return [wide for wide in range(WIDEST_CELL, 0, -1) if (telling % wide == 0).mean() >= 0.9]
