"""Write a maze in the format that a file's suffix names, and say what that format leaves out."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from maze.base.errors import MazeError
from maze.base.files import PathLike, check_output, whole_file
from maze.formats.table import WRITERS
from maze.model.grid import grid_of
from maze.model.maze import HALF_WALL, WILDCARD, Maze, require_maze

PICTURE_SUFFIXES = (".png", ".svg")
SUFFIXES = tuple(WRITERS)


def write(maze: Maze, path: PathLike, route: Sequence[int] = ()) -> list[MazeError]:
    """Gives a warning for each thing lost. The route is drawn on pictures only."""
    require_maze(maze)
    check_output(path, SUFFIXES)
    suffix, name = Path(path).suffix.lower(), os.fspath(path)
    if suffix == ".txt" and not grid_of(maze):
        raise MazeError("text can hold only a square grid; write .maze, .png or .svg instead", name)
    with whole_file(path) as draft:
        WRITERS[suffix](maze, draft, route)
    return [MazeError(loss, name) for loss in losses(maze, suffix)]


def losses(maze: Maze, suffix: str) -> list[str]:
    lost = []
    if suffix == ".maze" and len(maze.exits) > 1:
        lost.append(f".maze holds one exit, so only the nearest of {len(maze.exits)} is kept")
    if suffix != ".maze" and maze.start in maze.exits:
        lost.append("the start is also the exit, and only the start can be marked")
    if suffix == ".txt":
        for kind, name in ((HALF_WALL, "half-walls"), (WILDCARD, "wildcards")):
            if count := np.count_nonzero(maze.kinds == kind):
                lost.append(f"text has no {name}, so {count:,} of them became plain walls")
    return lost
