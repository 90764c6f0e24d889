"""Lay out an episode: choose its maze, the rooms of its balls, and where the agent starts.

The start and all the balls are in one connected part of the maze, so there is always a route.
"""

from collections import defaultdict
from collections.abc import Mapping
from inspect import signature
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

import maze as mazes
from maze.base.arrays import Array
from maze.base.errors import MazeError, require_choice
from maze.base.files import PathLike
from maze.geometry.walls import walls_of
from maze.model.graph import graph_over
from maze.model.maze import Maze, derived, doors, require_maze
from maze.model.rooms import centre, cut_rooms, floor_polygon, measures
from viewer.base.camera import Pose, require_pose
from viewer.game.walker import Walker, obstacles_of

BALL_WIDTH = 0.4  # This is in wall heights.
BALL_FRACTION = 0.6  # A ball's radius is at most this much of its distance from a wall's line.
MOST_TRIES = 100  # After so many generated mazes with no space for an episode, we give up.


class Layout(NamedTuple):
    """What stays the same throughout an episode."""

    maze: Maze
    start: Pose
    ball_rooms: list[int]


class NoSpaceError(MazeError):
    """The maze has too few connected rooms for an episode."""


class Layouts:
    """A supply of layouts: in one fixed maze, or each in a newly generated one."""

    def __init__(
        self, generate: Mapping[str, Any] | None, maze_file: PathLike | None, maze: Maze | None
    ) -> None:
        if sum(given is not None for given in (generate, maze_file, maze)) > 1:
            raise MazeError("give only one of generate, maze_file and maze")
        self._recipe = dict(generate or {})
        for name in self._recipe:
            require_choice("option of generate", name, signature(mazes.generate).parameters)
        if self._recipe.get("level") is None:  # A level chooses a size of its own.
            self._recipe.setdefault("cells", (5, 5))
        self._fixed = maze
        if maze is not None:
            require_maze(maze)
        elif maze_file is not None:
            self._fixed = mazes.load(maze_file)
        elif self._recipe.get("seed") is not None:
            self._fixed = mazes.generate(**self._recipe)

    def draw(
        self,
        rng: Generator,
        balls: int,
        maze: Maze | None = None,
        start: Pose | None = None,
        goal: int | None = None,
    ) -> Layout:
        """Return a layout with so many balls. Whatever is not given is chosen at random."""
        if maze is None:
            maze = self._fixed
        if maze is not None:
            require_maze(maze)
            return _lay_out(maze, rng, balls, start, goal)

        for _ in range(MOST_TRIES):
            recipe: dict[str, Any] = {**self._recipe, "seed": int(rng.integers(2**31))}
            try:
                return _lay_out(mazes.generate(**recipe), rng, balls, start, goal)
            except NoSpaceError as error:
                cause = error
        raise MazeError(f"{cause} (in {MOST_TRIES} generated mazes)")


def ball_width(maze: Maze, room: int) -> float:
    """Return the width, in wall heights, of a ball at a room's centre. It shrinks to fit."""
    walls = walls_of(maze)
    to_wall = obstacles_of(maze).free_radius(*walls.point_from_file(*centre(maze, room)))
    room_width = float(measures(maze).width[room]) / walls.scale
    return min(BALL_WIDTH, 2 * BALL_FRACTION * to_wall, room_width)


def _lay_out(
    maze: Maze, rng: Generator, balls: int, start: Pose | None, goal: int | None
) -> Layout:
    """Return a layout in this maze, or raise a MazeError that says why there is none."""
    parts = _parts(maze)
    if start is None:
        start_room = None
    else:
        start, start_room = _stand(maze, start)

    if goal is None:
        ball_rooms = _choose_ball_rooms(maze, rng, balls, start_room)
    else:
        _check_goal(maze, goal, start_room)
        ball_rooms = [int(goal)]

    if start is None:
        is_free = parts == parts[ball_rooms[0]]
        is_free[ball_rooms] = False
        room = int(rng.choice(np.flatnonzero(is_free)))
        start = Pose(*centre(maze, room), yaw=rng.uniform(0, 360))
    return Layout(maze, start, ball_rooms)


def _stand(maze: Maze, pose: Pose) -> tuple[Pose, int]:
    """Return a user's starting pose, shifted clear of any wall, and the room that it is in."""
    require_pose(pose)
    if pose.pitch or pose.height is not None:
        raise MazeError("the agent looks level from eye height, so start takes only x, y and yaw")
    walker = Walker(maze)
    walker.place(Pose(pose.x, pose.y, pose.yaw))
    if not _leads_to_centre(maze, walker.room, walker.pose):
        raise MazeError(f"free-standing walls shut in the start, at ({pose.x:g}, {pose.y:g})")
    return walker.pose, walker.room


def _leads_to_centre(maze: Maze, room: int, pose: Pose) -> bool:
    """Return whether a pose is on the same piece of a room's floor as the room's centre."""
    import shapely  # It is slow to load.

    pieces = shapely.get_parts(floor_polygon(maze, room))
    if len(pieces) < 2:
        return True
    places = shapely.points([(pose.x, pose.y), centre(maze, room)])
    at_pose, at_centre = shapely.STRtree(pieces).nearest(places)
    return bool(at_pose == at_centre)


def _check_goal(maze: Maze, goal: int, start_room: int | None) -> None:
    """Raise MazeError unless a user's goal is a room that can be walked to from the start."""
    if not isinstance(goal, int | np.integer) or not 0 <= goal < maze.room_count:
        raise MazeError(f"the goal must be a room from 0 to {maze.room_count - 1}, not {goal!r}")
    is_joined = _parts(maze) == _parts(maze)[goal]
    if start_room == goal:
        raise MazeError(f"the start is already in the goal's room, {goal}")
    if start_room is not None and not is_joined[start_room]:
        raise NoSpaceError(
            f"there is no route from the start, in room {start_room}, to room {goal}"
        )
    if is_joined.sum() == 1:
        raise NoSpaceError(f"there is no route to room {goal} from any other room")


def _choose_ball_rooms(maze: Maze, rng: Generator, balls: int, start_room: int | None) -> list[int]:
    """Choose connected rooms that each have space for a whole ball, leaving one for the start."""
    parts = _parts(maze)
    is_allowed = np.bincount(parts)[parts] > balls
    if start_room is not None:
        is_allowed &= parts == parts[start_room]
        is_allowed[start_room] = False

    # Measuring a room is slow, so they are tried in random order until some part has enough.
    chosen: dict[int, list[int]] = defaultdict(list)
    for room in map(int, rng.permutation(np.flatnonzero(is_allowed))):
        if ball_width(maze, room) == BALL_WIDTH:
            in_part = chosen[parts[room]]
            in_part.append(room)
            if len(in_part) == balls:
                return in_part
    where = "this maze" if start_room is None else "the start's part of the maze"
    raise NoSpaceError(
        f"an episode needs {balls + 1} rooms with routes between them, one for the start and "
        f"{balls} wide enough for a ball, but {where} has too few"
    )


@derived
def _parts(maze: Maze) -> Array:
    """Return a label for each room, which is the same for rooms with a route between them.

    A room that free-standing walls cut in two may not be passable, so it counts as shut.
    """
    touches_cut_room = np.isin(maze.sides, cut_rooms(maze, maze.room_count)).any(axis=1)
    return graph_over(maze, np.flatnonzero(doors(maze) & ~touches_cut_room)).parts()
