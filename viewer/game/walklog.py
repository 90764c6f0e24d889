"""Write and read the log of a walk: a CSV file with a heading and then one row for each frame.

A log may have been opened and saved by a spreadsheet. So the reader accepts other separators,
decimal commas, columns in any order, and lines above the heading.
"""

import os
from collections.abc import Iterator
from itertools import count, islice
from math import inf
from pathlib import Path
from typing import Self

import numpy as np

from maze.base.arrays import Array, Box, bounds
from maze.base.errors import MazeError
from maze.base.files import PathLike, check_output, decode, read_bytes, reason, source_name
from maze.model.maze import Maze
from viewer.base.camera import Pose
from viewer.base.spreadsheet import find_heading, number_in, rows_below
from viewer.game.log_check import rows_through_walls

COLUMNS = ("time", "x", "y", "yaw", "pitch", "room")
HEADING = ",".join(COLUMNS) + "\n"
FLUSH_SECONDS = 0.5  # A live log is written out this often.
MOST_WARNINGS = 20  # The check for moves through walls stops after finding this many.
LARGEST_VALUE = 1e12  # A time or a yaw beyond this is taken for damage.
OTHER_MAZE = "was this log recorded in another maze?"


def log_row(time: float, pose: Pose, room: int) -> str:
    """Return one line of a log.

    The position keeps every digit, since a maze may be tiny or far from the origin.
    """
    return f"{time:.4f},{pose.x!r},{pose.y!r},{pose.yaw:.3f},{pose.pitch:.3f},{room}\n"


def rename_earlier_log(path: Path) -> Path | None:
    """Move any file at this path to a name that is free, and return that name."""
    if not os.path.isfile(path):
        return None
    names = (path.with_stem(f"{path.stem}.earlier{number}") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    try:
        return path.rename(free)
    except OSError as error:
        raise MazeError(f"cannot rename the earlier log: {reason(error)}", str(path)) from None


class LiveLog:
    """A log that is written as the walk goes on, so that a crash loses under a second of it."""

    def __init__(self, path: PathLike) -> None:
        check_output(path)
        self._name = os.fspath(path)
        self._flushed = 0.0  # Rows were last written out at this time of the walk.
        self._rows = [HEADING]  # These lines are waiting to be written.
        self.is_cut_short = False
        try:
            self._file = Path(path).open("wb", buffering=0)  # noqa: SIM115 (closed by __exit__)
        except OSError as error:
            raise MazeError(f"cannot write it: {reason(error)}", self._name) from None

    def add(self, time: float, pose: Pose, room: int) -> None:
        """Add the row for one frame."""
        self._rows.append(log_row(time, pose, room))
        if time - self._flushed >= FLUSH_SECONDS:
            self._flushed = time
            self._flush()

    def _flush(self) -> None:
        """Write out the waiting rows."""
        data = "".join(self._rows).encode()
        self._rows = []
        try:
            while data:  # An unbuffered write may take only part of the data.
                written = self._file.write(data)
                data = data[written:]
        except OSError as error:
            self.is_cut_short = True
            raise MazeError(f"the log has stopped: {reason(error)}", self._name) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        with self._file:
            if self._rows:
                self._flush()


def read_log(path: PathLike, maze: Maze, strict: bool = False) -> tuple[Array, list[MazeError]]:
    """Read a log of a walk in this maze, and return its rows and any warnings.

    Each row has a time, x, y, yaw and pitch. A log that cannot be played raises MazeError.
    A walk through a wall is a warning, or an error if `strict` is true.
    """
    name = source_name(path)
    text = decode(read_bytes(path))
    box = _box_around(maze)
    rows: list[list[float]] = []
    lines: list[int] = []  # Each row came from this line of the file.
    warnings = []
    for line, cells in _records(text, name):
        try:
            row = _numbers(cells)
        except ValueError as error:
            # A last line with no line ending is what a crash leaves behind.
            if rows and line > text.count("\n"):
                warnings.append(MazeError("the last row is cut short, and is left out", name, line))
                break
            raise MazeError(str(error), name, line) from None
        problem = _problem_with(row, rows[-1][0] if rows else -inf, box)
        if problem:
            raise MazeError(problem, name, line)
        rows.append(row)
        lines.append(line)
    if not rows:
        raise MazeError("the log has no rows", name)

    log = np.array(rows)
    for number, index in enumerate(islice(rows_through_walls(maze, log), MOST_WARNINGS), 1):
        x, y = log[index, 1:3]
        cause = f"the walk goes through a wall, to ({x:g}, {y:g})"
        if strict:
            raise MazeError(f"{cause}; {OTHER_MAZE}", name, lines[index])
        if number == MOST_WARNINGS:
            cause += "; the rows after it are not checked"
        warnings.append(MazeError(cause, name, lines[index]))
    return log, warnings


def _box_around(maze: Maze) -> Box:
    """Return the left, bottom, right and top of the maze, with a small margin."""
    low, high = bounds(maze.points)
    margin = 0.01 * (high - low)
    left, bottom = (low - margin).tolist()
    right, top = (high + margin).tolist()
    return left, bottom, right, top


def _problem_with(row: list[float], time_before: float, box: Box) -> str | None:
    """Say why a row cannot be part of a walk within this box, or return None if it can."""
    time, x, y, yaw, pitch = row
    left, bottom, right, top = box
    if time < time_before:
        return f"the time goes back to {time:g}; sort the rows by time"
    if not (left <= x <= right and bottom <= y <= top):
        return f"({x:g}, {y:g}) is outside the maze; {OTHER_MAZE}"
    if abs(pitch) > 90:
        return f"the pitch must be from -90 to 90 degrees, not {pitch:g}"
    if max(abs(time), abs(yaw)) > LARGEST_VALUE:
        return f"the time or the yaw is too large; the limit is {LARGEST_VALUE:g}"
    return None


def _records(text: str, name: str) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row's line number, and its cells in the order of COLUMNS, without the room.

    A row with fewer cells than the first row gives None in place of its cells, since the others may
    have slipped into the wrong columns.
    """
    lines = text.split("\n")
    heading = find_heading(lines, COLUMNS[:-1])
    if not heading:
        raise MazeError(f"this is not a walk log: it lacks the heading {HEADING.strip()}", name, 1)
    places = [heading.columns.index(column) for column in COLUMNS if column in heading.columns]
    fewest = 0  # The first row sets how many cells a row must have.
    for line, cells in rows_below(heading, lines, name):
        fewest = fewest or min(len(cells), max(places) + 1)
        if len(cells) < fewest:
            yield line, None
        else:
            padded = cells + [""] * len(heading.columns)
            yield line, [padded[place] for place in places[:5]]


def _numbers(cells: list[str] | None) -> list[float]:
    """Return the numbers in one row, or raise ValueError with a message for the user."""
    if not cells:
        raise ValueError("this row has too few cells; fix it or remove it")
    return [number_in(column, cell) for column, cell in zip(COLUMNS, cells)]
