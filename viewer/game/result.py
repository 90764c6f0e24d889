"""The result of an attempt that reached an exit, as it stood at that moment."""

from dataclasses import dataclass

import numpy as np

from maze.base.arrays import Array
from maze.geometry.walls import room_places, walls_of
from maze.model.graph import rooms_to_exit
from maze.model.maze import Maze
from maze.model.paths import route_line
from viewer.game.score import Score

MOST_POINTS = 12_000  # A longer line is thinned to about this many points, to be quick to draw.
MOST_EXACT_ROOMS = 3000  # A longer route joins its rooms' centres, and not their doors too.


@dataclass(frozen=True, eq=False)
class Result:
    """All that the ending shows. Its two lines are (n, 2) points in wall heights."""

    seconds: float
    moves: int
    fewest: int | None  # This is None if no route exists, and a replay went through the walls.
    from_start: bool
    coins_taken: int
    coins: int
    hinted: bool
    runner: str | None  # This names the last runner that drove, if any did.
    runner_alone: bool  # This is true if the player made none of the moves.
    replayed: bool  # This is true for a log, which does not say who walked or with what help.
    trail: Array
    best_route: Array


def result_of(maze: Maze, score: Score, replayed: bool) -> Result:
    """Return the result of a finished attempt."""
    return Result(
        seconds=score.seconds,
        moves=score.moves,
        fewest=score.fewest,
        from_start=score.from_start,
        coins_taken=score.contents.coins_taken,
        coins=score.contents.coins,
        hinted=score.hinted,
        runner=score.runner,
        runner_alone=bool(score.runner) and not score.player_moved,
        replayed=replayed,
        trail=_thinned(score.whole_trail),
        best_route=_best_route(maze, score.first_room),
    )


def _best_route(maze: Maze, first_room: int) -> Array:
    """Return the line of a shortest route from a room to an exit."""
    rooms = rooms_to_exit(maze, first_room)
    if len(rooms) > MOST_EXACT_ROOMS:
        return room_places(maze, _thinned(np.array(rooms)))
    return walls_of(maze).from_file(route_line(maze, rooms))


def _thinned(line: Array) -> Array:
    """Return evenly spaced points of a line, with both its ends. A short line is kept whole."""
    stride = len(line) // MOST_POINTS + 1
    return np.concatenate([line[:-1:stride], line[-1:]])
