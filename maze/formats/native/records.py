"""Take the records of a `.maze` file from its stream of numbers, and name the line of any fault."""

import io
import re
from functools import cached_property
from itertools import groupby
from math import isinf
from typing import NamedTuple, NoReturn

import numpy as np

from maze.base.arrays import Array, bounds, offsets, scalars
from maze.base.errors import Flaw, MazeError, Report, quoted, refuse
from maze.base.limits import MAX_COORDINATE, check_rooms
from maze.base.progress import task
from maze.model.maze import OPEN, WILDCARD

NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
CHUNK = 1 << 20  # characters parsed at a time
HEADER = 5  # numbers: width, height, and the three counts
UNKNOWN = -1
OUT_OF_STEP = 0.5  # of the lines: so many bad ones are likelier to come of one wrong count
LONGEST_TITLE = 200  # characters
_TYPES = "0 open, 1 wall, 2 half-wall and 3 wildcard"
_TITLE_START = re.compile(r"\s*(?!(begin|nan|inf|infinity)\b)[^\W\d]{2}", re.IGNORECASE)
_BLANK = re.compile(r"\s")


class Records(NamedTuple):
    """What the file lists. An index that was reported as out of range is UNKNOWN."""

    size: tuple[float, float]
    points: Array
    lines: Array
    kinds: Array  # one that was reported counts as open
    room_lines: Array
    room_offsets: Array
    ends: list[int]


def bare_numbers(text: str) -> str:
    """The text without comments, title, BEGIN and END, but with every line still in its place."""
    if "#" in text:
        text = re.sub(r"#.*", "", text)
    title, numbered = 0, False
    for row in re.finditer(r".*\n?", text):
        if count := sum(bool(NUMBER.fullmatch(word)) for word in row[0][:LONGEST_TITLE].split()):
            # One line may have one, as "Assignment 2" does. More would be labelled data.
            if numbered or count > 1 or not _TITLE_START.match(row[0]):
                break
            numbered = True
        title = row.end() if len(row[0]) <= LONGEST_TITLE else title
        if len(row[0]) > LONGEST_TITLE and not row[0].isspace():
            break
    body = re.sub(r"\A(\s*)(?i:begin)\b", r"\1", text[title:], count=1).rstrip()
    if body[-3:].lower() == "end" and body[-4:-3].isspace():
        body = body[:-3]
    return "\n" * text.count("\n", 0, title) + body


class Stream:
    """The file's numbers, taken record by record. It can name the line that any one came from.

    A fault that leaves the rest in step goes to `report`. Any other is raised.
    """

    def __init__(self, text: str, report: Report = refuse) -> None:
        self.text, self.at, self._report = bare_numbers(text), 0, report
        self.numbers = self._parse()
        if not len(self.numbers):
            raise MazeError("there are no numbers in it", line=1)

    def records(self) -> Records:
        width, height = self.take(2, "the size").tolist()
        point_count, line_count, room_count = self.counts()
        points = self.points(point_count)
        self._first_line = self.at
        lines, kinds = self.lines(line_count, point_count)
        self._room_places, *rooms = self.rooms(room_count, line_count)
        return Records(
            (width, height), points, lines, kinds, rooms[0], rooms[1], self.ends(room_count)
        )

    def placed(self, flaw: MazeError) -> MazeError:
        """A Flaw in one of the records, with the line of the file that the record begins on."""
        if not isinstance(flaw, Flaw):
            return flaw
        is_room = flaw.record == "room"
        at = self._room_places[flaw.index] if is_room else self._first_line + 3 * flaw.index
        return MazeError(flaw.cause, line=self.line_of(at))

    def _parse(self) -> Array:
        parts, first = [np.zeros(0)], 0
        with task("Reading", len(self.text)) as advance:
            while first < len(self.text):
                blank = _BLANK.search(self.text, first + CHUNK)
                chunk = self.text[first : blank.end() if blank else None]
                parts.append(self._parse_chunk(chunk, parts))
                first += len(chunk)
                advance(len(chunk))
        return np.concatenate(parts)

    def _parse_chunk(self, chunk: str, before: list[Array]) -> Array:
        words = chunk.split()
        try:
            numbers = np.fromiter(map(float, words), float, len(words))
            if np.isfinite(numbers).all() and "_" not in chunk:  # float() takes nan and 1_0
                return numbers
        except ValueError:
            pass
        first = sum(map(len, before))
        bad = [
            i for i, word in enumerate(words) if not NUMBER.fullmatch(word) or isinf(float(word))
        ]
        by_line = groupby(bad, lambda index: self.line_of(first + index))  # a sentence counts once
        *others, last = (next(indices) for _, indices in by_line)
        for index in others:
            self._report(self._complaint(words[index], first + index))
        raise self._complaint(words[last], first + last)

    def _complaint(self, word: str, at: int) -> MazeError:
        if "," in word:
            cause = "is not a number; separate numbers with blanks, and write decimals with a point"
        elif NUMBER.fullmatch(word) or word.lower().lstrip("+-") in ("nan", "inf", "infinity"):
            cause = "is not a finite number"
        else:
            cause = "is not a number; if it is a comment, put # before it"
        return MazeError(f"{quoted(word)} {cause}", line=self.line_of(at))

    def line_of(self, at: int) -> int:
        return min(int(np.searchsorted(self._line_ends, at, "right")) + 1, len(self._line_ends))

    @cached_property
    def _line_ends(self) -> Array:
        """How many numbers there are up to the end of each line."""
        return np.cumsum([len(row.split()) for row in io.StringIO(self.text)] or [0])

    def fail(self, at: int, cause: str) -> NoReturn:
        raise MazeError(cause, line=self.line_of(at))

    def note(self, at: int, cause: str) -> None:
        self._report(MazeError(cause, line=self.line_of(at)))

    def take(self, count: int, what: str) -> Array:
        if self.at + count > len(self.numbers):
            self.fail(len(self.numbers), f"the file ends before {what}; is it cut short?")
        self.at += count
        return self.numbers[self.at - count : self.at]

    def counts(self) -> list[int]:
        counts = self.take(3, "the counts of points, lines and rooms").tolist()
        records = ("points", 2), ("lines", 3), ("rooms", 2)  # and the fewest numbers in each
        for at, (count, (what, each)) in enumerate(zip(counts, records), 2):
            if count < 1 or count % 1:
                self.fail(at, f"the count of {what} is {count:g}, not a whole number above 0")
            held = len(self.numbers)
            if each * count > 2 * held:  # a smaller excess is better reported where the file ends
                cause = f"it declares {count:.15g} {what}, but holds only {held} numbers"
                self.fail(at, f"{cause}; is the count wrong, or the file cut short?")
        check_rooms(int(counts[2]))
        return [int(count) for count in counts]

    def points(self, count: int) -> Array:
        numbers = self.take(2 * count, f"all {count} points are listed")
        for at in np.flatnonzero(np.abs(numbers) > MAX_COORDINATE)[:1]:
            self.fail(HEADER + at, f"point {at // 2} is beyond the limit of {MAX_COORDINATE:g}")
        points = numbers.reshape(-1, 2).copy()
        low, high = bounds(points)
        if (high - low).max() < 1 / MAX_COORDINATE:
            self.fail(HEADER, f"all the points lie within {1 / MAX_COORDINATE:g} of each other")
        return points

    def lines(self, count: int, point_count: int) -> tuple[Array, Array]:
        first = self.at
        table = self.take(3 * count, f"all {count} lines are listed").reshape(-1, 3)
        bad = _out_of_range(table, np.array([point_count, point_count, WILDCARD + 1]))
        listed = table[:, :2].copy() if len(bad) else table
        for at in bad:
            line, field = divmod(at, 3)
            value = table[line, field]
            if field < 2:
                cause = f"line {line} uses " + _bad_index("point", value, point_count, listed)
            else:
                cause = f"line {line} has type {value:g}; the types are {_TYPES}"
            if line == 0 or value % 1 or len(bad) > OUT_OF_STEP * count > 2:
                cause += ". Is the count of points right?"
            all_wrong = len(bad) > OUT_OF_STEP * count > 2 or _is_one_based(listed, point_count)
            (self.fail if all_wrong else self.note)(first + at, cause)
            table[line, field] = UNKNOWN if field < 2 else OPEN
        return table[:, :2].astype(np.int32), table[:, 2].astype(np.uint8)

    def rooms(self, count: int, line_count: int) -> tuple[Array, Array, Array]:
        """Where each room stands in the stream; then the Maze's room_lines and room_offsets."""
        numbers, first, at, end = scalars(self.numbers), self.at, self.at, len(self.numbers)
        places = []
        for room in range(count):
            if at >= end or at + numbers[at] >= end:
                cause = f"the file ends in room {room} of {count}"
                self.fail(at, f"{cause}; is it cut short, or a count before here wrong?")
            size = numbers[at]
            if size < 3 or size % 1:
                cause = f"room {room} gives {size:g} as its count of lines, and needs 3 or more"
                self.fail(at, f"{cause}; is a count before here wrong?")
            places.append(at)
            at += 1 + int(size)
        self.at, starts = at, np.array(places)
        is_line = np.ones(at - first, bool)
        is_line[starts - first] = False
        listed = self.numbers[first:at][is_line]
        for bad in (unknown := _out_of_range(listed, line_count)):
            place = first + np.flatnonzero(is_line)[bad]
            room = int(np.searchsorted(starts, place)) - 1
            (self.fail if _is_one_based(listed, line_count) else self.note)(
                place, f"room {room} uses " + _bad_index("line", listed[bad], line_count, listed)
            )
        listed[unknown] = UNKNOWN
        return starts, listed.astype(np.int32), offsets(self.numbers[starts].astype(np.int64))

    def ends(self, room_count: int) -> list[int]:
        ends = self.take(2, "the start and exit rooms")
        if extra := len(self.numbers) - self.at:
            follow = "number follows" if extra == 1 else "numbers follow"
            self.note(self.at, f"{extra} more {follow} the exit room; is a count too low?")
        for at in _out_of_range(ends, room_count):
            cause = f"the {('start', 'exit')[at]} is " + _bad_index("room", ends[at], room_count)
            self.note(self.at - 2 + at, cause)
            ends[at] = UNKNOWN
        return [int(end) for end in ends]


def _out_of_range(values: Array, count: Array | int) -> Array:
    """The flat positions of the values that are no index below `count`."""
    bad = (values < 0) | (values >= count) | (values != np.floor(values))
    return np.flatnonzero(bad)


def _is_one_based(indices: Array, count: int) -> bool:
    return bool(indices.min() >= 1 and indices.max() == count)


def _bad_index(what: str, value: float, count: int, among: Array | None = None) -> str:
    cause = f"{what} {value:.15g}, but the {what}s are 0 to {count - 1}"
    if among is not None and _is_one_based(among, count):
        cause += "; the indices look 1-based, and must count from 0"
    return cause
