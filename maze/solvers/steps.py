"""The words that the runners share."""

from collections.abc import Callable, Generator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from maze.base.randomness import Randomness
from maze.model.maze import Maze


class Step(NamedTuple):
    """A searcher looks into a room and finds others; a walker moves into a room."""

    room: int
    found: Sequence[int] = ()


class Failure(Enum):
    NO_ROUTE = auto()  # for certain
    GAVE_UP = auto()  # there may still be one


# A runner yields its steps, or None while it thinks, and returns the route or why it has none.
# Someone's program may fail in any way, which is put into words.
Steps = Generator[Step | None, None, list[int] | Failure | str]
Runner = Callable[[Maze, int, Randomness], Steps]
