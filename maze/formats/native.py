"""`.maze`: a stream of numbers that lists points, lines and rooms. See docs/formats.md."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from typing import NoReturn, TextIO

import numpy as np

from maze.base.arrays import Array, bounds, offsets, scalars
from maze.base.errors import Flaw, MazeError, quoted
from maze.base.limits import MAX_COORDINATE, check_rooms
from maze.base.progress import batches, task
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed
from maze.formats.common.source import NoMaze, Source
from maze.model.assemble import assemble
from maze.model.crossings import check_lines
from maze.model.maze import WILDCARD, Maze
from maze.model.rooms import cut_rooms

NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
CHUNK = 1 << 20  # characters parsed at a time
HEADER = 5  # numbers: width, height, and the three counts
SAMPLE, SAMPLE_WORDS, SAMPLE_ROWS = 200_000, 2000, 300  # of a large file, to tell what it is
MOSTLY_NUMBERS = 0.7  # of the words: a few slips leave it a .maze file, whose reader names them
REGULAR_ROWS = 0.6  # of the lines have one length in a grid; the rest are its size and ends
LONGEST_RECORD = 3  # numbers: points and lines may be most of a .maze file, but rooms never are
GRID_SYMBOLS = 3  # so few digits cannot count points and lines
LONGEST_TITLE = 200  # characters
_TYPES = "0 open, 1 wall, 2 half-wall and 3 wildcard"
_BLANK = re.compile(r"\s")


def read(source: Source) -> Parsed:
    try:
        maze, warnings = _read(source.text)
    except MazeError:
        # Of a drawing or a grid of digits, a complaint about the counts would only mislead.
        if source.format or (is_numbers(source.text) and not might_be_grid(source.text)):
            raise
        if source.suffix == ".maze" and not might_be_grid(source.text):
            raise
        raise NoMaze from None
    clues = Clues([maze.start], maze.exits, why="as the file says")
    return Parsed(maze, clues, "maze", "a .maze file of points, lines and rooms", warnings=warnings)


def _read(text: str) -> tuple[Maze, list[MazeError]]:
    """The maze, and warnings about it."""
    stream = _Stream(bare_numbers(text))
    width, height = stream.take(2, "the size").tolist()
    point_count, line_count, room_count = stream.counts()
    points = stream.points(point_count)
    first_line = stream.at
    lines, kinds = stream.lines(line_count, point_count)
    room_places, room_lines, room_offsets = stream.rooms(room_count, line_count)
    start, exit = stream.ends(room_count)

    def placed(flaw: Flaw) -> MazeError:
        at = room_places[flaw.index] if flaw.record == "room" else first_line + 3 * flaw.index
        return MazeError(flaw.cause, line=stream.line_of(at))

    try:
        warnings = check_lines(points, lines, kinds)
        maze = assemble(
            points, lines, kinds, room_lines, room_offsets, (width, height), start, exit
        )
    except Flaw as flaw:
        raise placed(flaw) from None
    for room in cut_rooms(maze, 1):
        cause = (
            f"walls cut room {room} in two between its doors, so a route through it may be blocked"
        )
        warnings.append(Flaw(cause, "room", room))
    return maze, [placed(flaw) for flaw in warnings]


def bare_numbers(text: str) -> str:
    """The text without comments, title, BEGIN and END, but with every line still in its place."""
    if "#" in text:
        text = re.sub(r"#.*", "", text)
    title = 0
    for row in re.finditer(r".*\n?", text):
        if any(NUMBER.fullmatch(word) for word in row[0][:LONGEST_TITLE].split()):
            break
        title = row.end() if len(row[0]) <= LONGEST_TITLE else title
        if len(row[0]) > LONGEST_TITLE and not row[0].isspace():
            break
    body = re.sub(r"\A(\s*)(?i:begin)\b", r"\1", text[title:], count=1).rstrip()
    if body[-3:].lower() == "end" and body[-4:-3].isspace():
        body = body[:-3]
    return "\n" * text.count("\n", 0, title) + body


class _Stream:
    """The file's numbers, taken record by record. It can name the line that any one came from."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.numbers = self._parse()
        if not len(self.numbers):
            raise MazeError("there are no numbers in it", line=1)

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
        raise self._complaint(words, sum(map(len, before)))

    def _complaint(self, words: list[str], first: int) -> MazeError:
        """About the first of these words that is no finite number."""
        is_number = [bool(NUMBER.fullmatch(word)) and isfinite(float(word)) for word in words]
        index = is_number.index(False)
        word = words[index]
        if "," in word:
            cause = "is not a number; separate numbers with blanks, and write decimals with a point"
        elif NUMBER.fullmatch(word) or word.lower().lstrip("+-") in ("nan", "inf", "infinity"):
            cause = "is not a finite number"
        else:
            cause = "is not a number; if it is a comment, put # before it"
        return MazeError(f"{quoted(word)} {cause}", line=self.line_of(first + index))

    def line_of(self, at: int) -> int:
        number = 1
        for number, row in enumerate(io.StringIO(self.text), 1):  # noqa: B007
            at -= len(row.split())
            if at < 0:
                break
        return number

    def fail(self, at: int, cause: str) -> NoReturn:
        raise MazeError(cause, line=self.line_of(at))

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
        for at in _out_of_range(table, np.array([point_count, point_count, WILDCARD + 1])):
            line, field = divmod(at, 3)
            value = table[line, field]
            if field < 2:
                cause = f"line {line} uses " + _bad_index("point", value, point_count, table[:, :2])
            else:
                cause = f"line {line} has type {value:g}; the types are {_TYPES}"
            if line == 0 or value % 1:
                cause += ". Is the count of points right?"
            self.fail(first + at, cause)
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
        for bad in _out_of_range(listed, line_count):
            place = first + np.flatnonzero(is_line)[bad]
            room = int(np.searchsorted(starts, place)) - 1
            self.fail(
                place, f"room {room} uses " + _bad_index("line", listed[bad], line_count, listed)
            )
        return starts, listed.astype(np.int32), offsets(self.numbers[starts].astype(np.int64))

    def ends(self, room_count: int) -> list[int]:
        ends = self.take(2, "the start and exit rooms")
        if extra := len(self.numbers) - self.at:
            follow = "number follows" if extra == 1 else "numbers follow"
            self.fail(self.at, f"{extra} more {follow} the exit room; is a count too low?")
        for at in _out_of_range(ends, room_count):
            cause = f"the {('start', 'exit')[at]} is " + _bad_index("room", ends[at], room_count)
            self.fail(self.at - 2 + at, cause)
        return [int(end) for end in ends]


def _out_of_range(values: Array, count: Array | int) -> list[int]:
    """The flat position of the first value that is no index below `count`, if there is one."""
    bad = (values < 0) | (values >= count) | (values != np.floor(values))
    return [int(at) for at in np.flatnonzero(bad)[:1]]


def _bad_index(what: str, value: float, count: int, among: Array | None = None) -> str:
    cause = f"{what} {value:.15g}, but the {what}s are 0 to {count - 1}"
    if among is not None and among.min() >= 1 and among.max() == count:
        cause += "; the indices look 1-based, and must count from 0"
    return cause


def write_file(maze: Maze, path: Path, route: Sequence[int]) -> None:
    with path.open("w", encoding="ascii", newline="\n") as file:
        write(maze, file)


def write(maze: Maze, file: TextIO) -> None:
    """Nothing but numbers, one record a line, so that other programs can read it."""
    file.write(_decimals(np.array([maze.size], float)))
    file.write(f"{len(maze.points)} {len(maze.lines)} {maze.room_count}\n")
    for part in batches("Writing points", len(maze.points)):
        file.write(_decimals(maze.points[part]))
    for part in batches("Writing lines", len(maze.lines)):
        table = np.column_stack([maze.lines[part], maze.kinds[part]])
        file.write("%d %d %d\n" * len(table) % tuple(table.ravel().tolist()))
    for part in batches("Writing rooms", maze.room_count):
        edges = maze.room_offsets[part.start : part.stop + 1]
        layout = "".join([f"{size}{' %d' * size}\n" for size in np.diff(edges).tolist()])
        file.write(layout % tuple(maze.room_lines[edges[0] : edges[-1]].tolist()))
    file.write(f"{maze.start} {maze.exit}\n")


def _decimals(pairs: Array) -> str:
    """The shortest digits that read back as the same floats."""
    text = "%r %r\n" * len(pairs) % tuple(pairs.ravel().tolist())
    return text.replace(".0 ", " ").replace(".0\n", "\n")


def is_numbers(text: str) -> bool:
    """Whether the file begins as a stream of numbers, give or take a slip."""
    words = bare_numbers(text[:SAMPLE]).split()[:SAMPLE_WORDS]
    numbers = sum(bool(NUMBER.fullmatch(word)) for word in words)
    return len(words) >= HEADER and numbers > MOSTLY_NUMBERS * len(words)


def might_be_grid(text: str) -> bool:
    """Rows of one length are a grid or a table; a .maze file has records of several lengths."""
    rows = [row.split() for row in text[:SAMPLE].split("\n") if row.strip()][:SAMPLE_ROWS]
    packed = sum(len(row) == 1 for row in rows) > len(rows) / 2
    lengths = Counter(len(row[0]) if packed else len(row) for row in rows)
    length, count = lengths.most_common(1)[0] if lengths else (0, 0)
    all_but_two = count >= max(len(rows) - 2, 2)  # a size line, and one more
    if _is_drawn_in_digits(text[:SAMPLE].split("\n")[1:SAMPLE_ROWS]):
        return True
    if sum("".join(row).count("#") > 1 for row in rows) > REGULAR_ROWS * len(rows):
        return True  # numbered rows of walls, which only look like comments
    if length < LONGEST_RECORD:
        return False
    if length == LONGEST_RECORD or packed:
        return all_but_two or (packed and count > REGULAR_ROWS * len(rows))
    symbols = {word.strip("[]") for row in rows if len(row) == length for word in row}
    return count > REGULAR_ROWS * len(rows) or all(len(symbol) <= 1 for symbol in symbols)


def _is_drawn_in_digits(rows: list[str]) -> bool:
    """With blanks for floor, its rows split into numbers of any length."""
    widths = Counter(len(row.rstrip()) for row in rows if row.strip())
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    even = width > HEADER and count > max(REGULAR_ROWS * widths.total(), 1)
    drawn = "".join(row for row in rows if len(row.rstrip()) == width)
    return even and len({*filter(str.isdigit, drawn)}) <= GRID_SYMBOLS
