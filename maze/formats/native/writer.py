"""Write a `.maze` file."""

from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import numpy as np

from maze.base.arrays import Array
from maze.base.progress import batches
from maze.model.maze import Maze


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
