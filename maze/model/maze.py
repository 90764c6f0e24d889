"""The one model of a maze. Every reader and generator makes it; nothing changes it afterwards."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError

OPEN, WALL, HALF_WALL, WILDCARD = range(4)  # the kinds of line
NO_ROOM = -1

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Maze:
    """Points, the lines between them, and the rooms that those enclose, in the file's units."""

    size: tuple[float, float]  # as the file states it; the points give the real bounds
    points: Array  # (P, 2) float64
    lines: Array  # (L, 2) indices of points
    kinds: Array  # (L,) OPEN, WALL, HALF_WALL or WILDCARD
    sides: Array  # (L, 2) the room to the left and to the right; neither for a dangling line
    room_lines: Array  # every room's list of lines, one list after another
    room_offsets: Array  # (R + 1,) where each room's list begins
    start: int
    exits: tuple[int, ...]  # any of them will do
    _derived: dict[object, Any] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @property
    def exit(self) -> int:
        """The only exit, or the first of several."""
        return self.exits[0]

    @property
    def room_count(self) -> int:
        return len(self.room_offsets) - 1

    def __getstate__(self) -> dict[str, Any]:
        """What was worked out is left behind when a maze is copied or pickled."""
        return {**vars(self), "_derived": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __repr__(self) -> str:
        return f"<Maze of {self.room_count} rooms, from {self.start} to {self.exit}>"


def require_maze(given: object) -> None:
    if not isinstance(given, Maze):
        raise MazeError(
            f"a Maze is needed, not a {type(given).__name__}; "
            "get one from maze.load or maze.generate"
        )


def lines_of(maze: Maze, room: int) -> Array:
    """The room's lines, as it lists them."""
    return maze.room_lines[maze.room_offsets[room] : maze.room_offsets[room + 1]]


def line_middles(maze: Maze, lines: Array | int | slice = slice(None)) -> Array:
    ends = maze.lines[lines]
    return np.asarray((maze.points[ends[..., 0]] + maze.points[ends[..., 1]]) / 2)


def derived(compute: Callable[[Maze], T]) -> Callable[[Maze], T]:
    """Remember a function's result on the maze itself, which is safe because mazes never change."""

    @wraps(compute)
    def remembered(maze: Maze) -> T:
        if remembered not in maze._derived:
            maze._derived[remembered] = compute(maze)
        result: T = maze._derived[remembered]
        return result

    return remembered


def doors(maze: Maze) -> Array:
    """(L,) bool: the open lines with a room on either side."""
    return np.asarray((maze.kinds == OPEN) & inner_lines(maze))


def inner_lines(maze: Maze) -> Array:
    """(L,) bool: the lines with a room on either side."""
    return np.asarray((maze.sides[:, 0] != NO_ROOM) & (maze.sides[:, 1] != NO_ROOM))


def border_lines(maze: Maze) -> Array:
    """(L,) bool: the lines with a room on one side only."""
    return np.asarray((maze.sides[:, 0] == NO_ROOM) != (maze.sides[:, 1] == NO_ROOM))
