"""The public questions about a maze. Each answer is the caller's own, to change at will."""

from numbers import Integral

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.model import rooms
from maze.model.graph import door_graph
from maze.model.grid import grid_of
from maze.model.maze import OPEN, Maze, require_maze


def centres(maze: Maze) -> Array:
    """(rooms, 2): the x and y of a point well inside each room."""
    require_maze(maze)
    return rooms.centres(maze).copy()


def neighbours(maze: Maze, room: int) -> list[int]:
    """The rooms that this one's doors lead to."""
    room = _checked(maze, room)
    return door_graph(maze).neighbours(room)


def distances(maze: Maze, room: int) -> Array:
    """(rooms,): the fewest moves from this room to each, or -1 where there is no way."""
    room = _checked(maze, room)
    return door_graph(maze).moves_to((room,))


def to_grid(maze: Maze) -> Array:
    """Booleans for `from_grid`, true for a solid square, with a solid border.

    A maze with thin walls gives (2h + 1, 2w + 1) squares, since each wall needs some of its own.
    """
    require_maze(maze)
    if not (grid := grid_of(maze)):
        raise MazeError("only a maze of equal, upright squares can be made into a grid")
    floor = grid.floor
    across, down = floor[:-1] & floor[1:], floor[:, :-1] & floor[:, 1:]
    open_across = across & (grid.across[1:-1] == OPEN)
    open_down = down & (grid.down[:, 1:-1] == OPEN)
    if not floor.all() and (open_across == across).all() and (open_down == down).all():
        edges = (floor[0], floor[-1]), (floor[:, 0], floor[:, -1])
        missing = [(int(first.any()), int(last.any())) for first, last in edges]
        return np.pad(~floor, missing, constant_values=True)
    solid = np.ones(2 * np.array(floor.shape) + 1, bool)
    solid[1::2, 1::2], solid[2:-1:2, 1::2], solid[1::2, 2:-1:2] = ~floor, ~open_across, ~open_down
    return solid


def _checked(maze: Maze, room: int) -> int:
    require_maze(maze)
    if not isinstance(room, Integral) or not 0 <= int(room) < maze.room_count:
        raise MazeError(f"there is no room {room!r}; they run from 0 to {maze.room_count - 1}")
    return int(room)
