"""The log of a walk: a CSV heading, then a row a frame."""

import csv
import os
from collections.abc import Iterator
from itertools import islice, product
from math import isfinite
from pathlib import Path
from typing import Self

import numpy as np

from maze.base.arrays import Array, bounds
from maze.base.errors import MazeError, quoted
from maze.base.files import PathLike, check_output, decode, read_bytes, reason, source_name
from maze.formats.native.records import NUMBER
from maze.model.maze import Maze
from viewer.base.camera import Pose
from viewer.game.log_check import rows_through_walls

COLUMNS = ("time", "x", "y", "yaw", "pitch", "room")
HEADING = ",".join(COLUMNS) + "\n"
FLUSH_SECONDS = 0.5
MOST_WARNINGS = 20


def log_row(time: float, pose: Pose, room: int) -> str:
    """Positions keep every digit, since a maze may be tiny or far from the origin."""
    return f"{time:.4f},{pose.x!r},{pose.y!r},{pose.yaw:.3f},{pose.pitch:.3f},{room}\n"


class LiveLog:
    """Written in place as the walk goes on, so that a crash loses under a second of it."""

    def __init__(self, path: PathLike) -> None:
        check_output(path)
        self._name, self._flushed, self._rows = os.fspath(path), 0.0, [HEADING]
        try:
            self._file = Path(path).open("wb", buffering=0)  # noqa: SIM115 (closed by __exit__)
        except OSError as error:
            raise MazeError(f"cannot write it: {reason(error)}", self._name) from None

    def add(self, time: float, pose: Pose, room: int) -> None:
        self._rows.append(log_row(time, pose, room))
        if time - self._flushed >= FLUSH_SECONDS:
            self._flushed = time
            self._flush()

    def _flush(self) -> None:
        data, self._rows = "".join(self._rows).encode(), []
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise MazeError(f"the log has stopped: {reason(error)}", self._name) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        with self._file:
            if self._rows:
                self._flush()


def read_log(path: PathLike, maze: Maze) -> tuple[Array, list[MazeError]]:
    """(n, 5) time, x, y, yaw and pitch, and any warning. A spreadsheet may have saved it."""
    name, text = source_name(path), decode(read_bytes(path))
    low, high = bounds(maze.points)
    margin = 0.01 * (high - low)
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    rows: list[list[float]] = []
    lines: list[int] = []  # of the file, for each row
    warnings = []
    for line, cells in _records(text, name):
        try:
            if not cells:
                raise ValueError("this row has too few cells; mend it or remove it")
            time, x, y, yaw, pitch = row = list(map(_number, COLUMNS, cells))
        except ValueError as error:
            if rows and line > text.count("\n"):  # no line ending: a crash cut it off
                warnings.append(MazeError("the last row is cut short, and is left out", name, line))
                break
            raise MazeError(str(error), name, line) from None
        if rows and time < rows[-1][0]:
            raise MazeError(f"the time goes back to {time:g}; sort the rows by time", name, line)
        if not (left <= x <= right and bottom <= y <= top):
            raise MazeError(
                f"({x:g}, {y:g}) is outside the maze; is this the log of another?", name, line
            )
        if abs(pitch) > 90 or max(abs(time), abs(yaw)) > 1e12:
            raise MazeError(
                "the pitch is beyond 90 degrees, or the time or the yaw is absurd", name, line
            )
        rows.append(row)
        lines.append(line)
    if not rows:
        raise MazeError("the log has no rows", name)
    log = np.array(rows)
    for count, index in enumerate(islice(rows_through_walls(maze, log), MOST_WARNINGS), 1):
        cause = "the walk goes through a wall, to ({:g}, {:g})".format(*log[index, 1:3])
        more = "; the rows after it are not checked" * (count == MOST_WARNINGS)
        warnings.append(MazeError(cause + more, name, lines[index]))
    return log, warnings


def _records(text: str, name: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line, and its cells in the order of COLUMNS, without the room.

    A row that has lost a cell gives None, since the others may have slipped into its place.
    """
    lines = text.split("\n")
    skipped, separator, heading = _heading(lines, name)
    places = [heading.index(column) for column in COLUMNS if column in heading]
    reader = csv.reader(lines[skipped:], delimiter=separator, skipinitialspace=True)
    line, fewest = skipped + 1, 0
    try:
        for cells in reader:
            if "".join(cells[len(heading) :]).strip():
                raise csv.Error("it has more cells than the heading")
            if "".join(cells).strip():
                fewest = fewest or min(len(cells), max(places) + 1)
                padded = cells + [""] * len(heading)
                yield line, [padded[p] for p in places[:5]] if len(cells) >= fewest else None
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise MazeError(f"this row is damaged: {error}", name, line) from None


def _heading(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """Its line, its separator and its cells. The room may be left out."""
    for (number, line), separator in product(enumerate(lines[:50], 1), ",;\t"):
        cells = [cell.strip(" \"'").lower() for cell in line.split(separator)]
        if set(COLUMNS[:-1]) <= set(cells):
            return number, separator, cells
    raise MazeError(f"this is no walk log: it lacks the heading {HEADING.strip()}", name, 1)


def _number(column: str, cell: str) -> float:
    plain = cell.strip().lstrip("'").replace("\N{MINUS SIGN}", "-").replace(",", ".")
    if not NUMBER.fullmatch(plain) or not isfinite(float(plain)):
        raise ValueError(
            f"{column} is {quoted(cell) if cell.strip() else 'missing'}, and should be a number"
        )
    return float(plain)
