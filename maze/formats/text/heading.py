"""Account for the lines round a drawing: its size, its ends, and titles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from maze.base.errors import MazeError, quoted
from maze.formats.common.stated_ends import EXIT_WORDS, START_WORDS, Pair, StatedEnds
from maze.formats.text.lines import NUMBER_LINE, Lines

MOST_NOTES = 3  # about titles
_NAMED_END = re.compile(
    rf"(?i)\b(?:({START_WORDS})|{EXIT_WORDS})[a-z_ ]{{0,12}}?\W{{0,6}}"
    r"(x|y|row|col[a-z]*)?\W{0,4}(\d{1,9})\W{1,4}(?:x|y|row|col[a-z]*)?\W{0,4}(\d{1,9})\b"
)


@dataclass
class Heading:
    ends: StatedEnds = field(default_factory=StatedEnds)
    notes: list[str] = field(default_factory=list)
    warnings: list[MazeError] = field(default_factory=list)
    unexplained: int = 0  # numbers


def read_heading(lines: Lines, sizes: Sequence[Pair]) -> Heading:
    """`sizes` are the columns and rows that a size line might give. The first is the grid's own."""
    heading, titles = Heading(), []
    numbers: list[int] = []
    first_line = 0
    for line, text in lines.skipped:
        if NUMBER_LINE.fullmatch(text.strip("()").lower()) and len(text) < 60:
            numbers += map(int, re.findall(r"\d+", text))
            first_line = first_line or line
        elif not _take_named_ends(heading, text[:200]):
            titles.append(f"line {line} is not part of the maze: {quoted(text)}")
    heading.notes = titles[:MOST_NOTES]
    if len(titles) > MOST_NOTES:
        heading.notes.append(f"nor are {len(titles) - MOST_NOTES} more lines")
    if numbers:
        _take_numbers(heading, numbers, first_line, first_line < lines.numbers[0], sizes)
    return heading


def _take_named_ends(heading: Heading, text: str) -> bool:
    """Such as `start: 1 1` or `goal = {x: 8, y: 3}`."""
    found = list(_NAMED_END.finditer(text))
    for is_start, axis, a, b in (each.groups() for each in found):
        ends, pair = heading.ends, (int(a), int(b))
        if axis:
            ends = replace(ends, column_first=True)
            pair = pair if axis[0] in "xXcC" else (pair[1], pair[0])
        if is_start:
            heading.ends = replace(ends, starts=[*ends.starts, pair])
        else:
            heading.ends = replace(ends, exits=[*ends.exits, pair])
    return bool(found)


def _take_numbers(
    heading: Heading, numbers: list[int], line: int, above: bool, sizes: Sequence[Pair]
) -> None:
    """First perhaps a size, of one number or two; then perhaps a start and an exit."""
    columns, rows = sizes[0]
    size, rest = (numbers[:1] * 2, numbers[1:]) if len(numbers) % 2 else (numbers[:2], numbers[2:])
    a, b = size
    fits = (a, b) in sizes or (b, a) in sizes or (len(numbers) % 2 and a in (columns, rows))
    if fits:
        heading.notes.append(f"line {line} gives the size")
        if a != b and heading.ends.column_first is None:
            heading.ends = replace(heading.ends, column_first=(a, b) in sizes)
    elif len(numbers) == 4:  # there is no size
        rest = numbers
    elif len(numbers) == 1 and above:
        heading.notes.append(f"line {line} is not part of the maze: '{a}'")
    elif above and (min(a, b) > min(columns, rows) or max(a, b) > max(columns, rows)):
        cause = f"the size is given as {a} by {b}, but the maze is {columns} wide and {rows} high"
        raise MazeError(f"{cause}; is the file cut short?", line=line)
    else:
        _warn(heading, size[: len(numbers)], line)

    pairs = list(zip(rest[::2], rest[1::2]))
    if 0 < len(pairs) <= 2 and not (heading.ends.starts or heading.ends.exits):
        heading.ends = replace(heading.ends, starts=pairs[:1], exits=pairs[1:])
    elif pairs:
        _warn(heading, rest, line)


def _warn(heading: Heading, numbers: list[int], line: int) -> None:
    shown = quoted(" ".join(map(str, numbers[:20])))
    cause = f"{shown} is neither the size of the maze nor its ends, and is ignored"
    heading.warnings.append(MazeError(cause, line=line))
    heading.unexplained += len(numbers)
