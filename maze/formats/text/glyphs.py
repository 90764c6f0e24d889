"""What the characters of line art mean."""

import re
import unicodedata

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.formats.text.heading import Heading
from maze.formats.text.labels import ARROWS
from maze.formats.text.lines import Lines, among, counts_of, either_case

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
STARTS, EXITS = "SPA*", "EGFBXO"  # most trusted first
MARKS = either_case(STARTS + EXITS) + "".join(ARROWS.values())
WIDEST_CELL, USUAL_CELL = 8, 4  # columns
IN_LINE = 0.9  # of the posts must keep to a width of cell, so that a stray one can be named
MOST_LONE_MARKS = 2  # of * X or O: more are a route
ROUTES = "*.·•ox"  # and the arrows: what a route may be drawn with, through the doors too
WORDY = 0.3  # of the rows: with words in more of them it is a table
NO_WALLS = "no walls of line art were found in it; try another --format"


def marked(codes: Array) -> tuple[Array, Array]:
    """Where the start and the exit are marked, as (n, 2) rows and columns of the text."""

    def first_present(letters: str) -> Array:
        for letter in letters:
            found = np.argwhere(among(codes, either_case(letter)))
            if len(found) and (letter not in "*XO" or len(found) <= MOST_LONE_MARKS):
                return found
        return np.zeros((0, 2), int)

    return first_present(STARTS), first_present(EXITS)


def cell_widths(offsets: Array) -> list[int]:
    """The widths, largest first, that suit posts at these offsets from the left border."""
    inner = offsets[(offsets != 0) & (offsets != offsets.max())]
    telling = inner if len(inner) else offsets
    return [wide for wide in range(WIDEST_CELL, 0, -1) if (telling % wide == 0).mean() >= IN_LINE]


def refuse_table(lines: Lines) -> None:
    """A table of words is ruled with the same characters."""
    wordy = [i for i, row in enumerate(lines.sample) if re.search(r"[^\W\d_ovxX]{2}[^\W_]", row)]
    if len(wordy) > max(WORDY * len(lines.sample), 1):
        raise MazeError("this is a table of words, and no maze", line=lines.numbers[wordy[0]])


def account_for(heading: Heading, lines: Lines, codes: Array, on_walls: Array) -> None:
    """Note what else lies in the cells, and warn of what stands where a wall could be."""
    strange = ~among(codes, " " + BOX + DASHES + BARS + POSTS + FILLS + MARKS + either_case(ROUTES))
    if (strange & on_walls).any():
        row, column = np.argwhere(strange & on_walls)[0]
        cause = (
            f"{quoted(chr(codes[row, column]))} stands where a wall could be, and is taken as open"
        )
        heading.warnings.append(MazeError(cause, line=lines.numbers[row]))
    if others := "".join(counts_of(codes[strange & ~on_walls])):
        heading.notes.append(f"taken for things that lie on the floor: {quoted(others)}")
