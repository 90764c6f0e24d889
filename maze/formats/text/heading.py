"""Account for the lines round a drawing: its size, its ends, and titles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from maze.base.errors import MazeError, quoted
from maze.formats.common.stated_ends import EXIT_WORDS, START_WORDS, Pair, StatedEnds
from maze.formats.text.lines import NUMBER_LINE, Lines

MOST_NOTES = 3  # about titles
LONGEST_LINE = 200  # characters of a heading that are looked at
_NAMED_END = re.compile(
    rf"(?i)\b(?:({START_WORDS}|s\b)|{EXIT_WORDS}|[eg]\b)[a-z_ ]{{0,12}}?\W{{0,6}}"
    r"(x|y|row|col[a-z]*)?\W{0,4}(\d{1,9})\W{1,4}(?:x|y|row|col[a-z]*)?\W{0,4}(\d{1,9})\b"
)
_END_AXIS = re.compile(
    rf"(?i)(?:({START_WORDS})|{EXIT_WORDS})[ _.]?(x|y|row|col)\w*\W+(\d{{1,9}})\b"
)
_SIDE = r"(?:width|height|rows|col(?:umn)?s|size|dimensions?)\W{1,4}"
_NAMED_SIZE = re.compile(
    rf"(?i)\W*(?:(?:maze |grid )?{_SIDE}\d{{1,9}}(?:[ x,]{{1,3}}\d{{1,9}})?\W*)+"
)
_REMARK = re.compile(r"(?<=[\d)])\s+(?:#|//).*")  # 5 7  # rows and columns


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
    axes: dict[bool, dict[str, int]] = {}  # start_x and the like, by whether it is the start's
    for line, whole in lines.skipped:
        text = whole[:LONGEST_LINE]
        bare = _REMARK.sub("", text)
        if NUMBER_LINE.fullmatch(bare.strip("()").lower()) or _NAMED_SIZE.fullmatch(bare):
            numbers += map(int, re.findall(r"\d{1,9}", bare))
            first_line = first_line or line
        elif _take_named_ends(heading, text):
            continue
        elif parts := _END_AXIS.findall(text):
            for is_start, axis, number in parts:
                axes.setdefault(bool(is_start), {})["xy"[axis[0] in "yYrR"]] = int(number)
        else:
            titles.append(f"line {line} is not part of the maze: {quoted(text)}")
    for is_start, place in axes.items():
        if len(place) == 2:
            _take_end(heading, is_start, (place["x"], place["y"]), True)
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
        pair = (int(b), int(a)) if axis and axis[0] in "yYrR" else (int(a), int(b))
        _take_end(heading, bool(is_start), pair, bool(axis))
    return bool(found)


def _take_end(heading: Heading, is_start: bool, pair: Pair, named_axes: bool) -> None:
    ends = replace(heading.ends, column_first=True) if named_axes else heading.ends
    if is_start:
        heading.ends = replace(ends, starts=[*ends.starts, pair])
    else:
        heading.ends = replace(ends, exits=[*ends.exits, pair])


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
