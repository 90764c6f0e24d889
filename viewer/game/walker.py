"""The walker: a body that moves through the maze and is stopped by walls. It needs no OpenGL.

Its methods take and give the maze file's units. Collisions are worked out in wall heights from the
middle of the maze, so the walker keeps its position in both.
"""

from dataclasses import replace
from math import dist, hypot

import numpy as np

from maze.base.arrays import Point, clamp, cross, unit
from maze.base.errors import MazeError, as_number
from maze.base.spatial_index import box_around
from maze.geometry.collision import Obstacles
from maze.geometry.walls import Walls, walls_of
from maze.model.maze import HALF_WALL, NO_ROOM, OPEN, Maze, derived, require_maze
from maze.model.paths import path_across
from maze.model.rooms import centre, door_middles, room_at
from viewer.base.camera import Pose, heading, place_of, require_pose, yaw_toward

STEEPEST_PITCH = 89.0  # This is in degrees, up or down.
ROUNDING = 1e-10  # Rounding may shift a position by this fraction of its distance from the middle.
ON_WALL = 1e-6  # A point within this many wall heights of a wall's line is on neither side of it.
NUDGE = 1e-3  # Such a point is moved this far into its room.
# These limit the work of choosing which direction to face at the start.
MOST_DOORS = 256  # Only this many of the room's doors are tried, the widest first.
LONGEST_VIEW = 64.0  # A view is followed for at most this many wall heights.
# The opening view is judged by rays from the eye.
GLANCE = 5  # The rays are this many degrees apart.
HALF_PICTURE = 45  # A ray is in the picture if it is within this many degrees of straight ahead.
DEEP_VIEW = 4.0  # A ray that is longer than this many wall heights is worth no more.


class Walker:
    """A body in a maze.

    It begins at the centre of the start room, facing the door with the longest view.
    """

    def __init__(self, maze: Maze) -> None:
        require_maze(maze)
        self._maze = maze
        self._walls = walls_of(maze)
        self._obstacles = obstacles_of(maze)
        exact = centre(maze, maze.start)
        self._x, self._y = self._obstacles.settle(*self._walls.point_from_file(*exact))
        settled = self._walls.point_to_file(self._x, self._y)
        # Converting units adds rounding errors, so a start at 0.5 would become 0.4999999999999998.
        unmoved = dist(settled, exact) < 1e-9 * self._walls.scale
        self._pose = Pose(*(exact if unmoved else settled))
        self._room: int | None = maze.start  # After a move this is None until it is asked for.
        self._last_room = maze.start
        self.turn(first_yaw(maze, maze.start))

    @property
    def pose(self) -> Pose:
        """Where the walker stands and which direction it faces."""
        return self._pose

    @property
    def room(self) -> int:
        """The index of the room that the walker is in."""
        if self._room is None:
            found = room_at(self._maze, self._pose.x, self._pose.y)
            if found != NO_ROOM:  # A walker that is in no room counts as still in its last one.
                self._last_room = found
            self._room = self._last_room
        return self._room

    def move(self, dx: float, dy: float) -> bool:
        """Move any distance in the maze's units, sliding along any wall that is met.

        Return whether a wall stopped or turned the walker.
        """
        dx, dy = as_number("dx", dx), as_number("dy", dy)
        # Convert to wall heights, and shorten a move so huge that the arithmetic would overflow.
        divisor = max(self._walls.scale, abs(dx) / 1e100, abs(dy) / 1e100)
        end, hit = move_among(self._obstacles, (self._x, self._y), dx / divisor, dy / divisor)
        if end != (self._x, self._y):
            self._x, self._y = end
            x, y = self._walls.point_to_file(*end)
            self._pose = replace(self._pose, x=x, y=y)
            self._room = None
        return hit

    def place(self, pose: Pose) -> None:
        """Stand at a pose, shifted clear of any wall. Raise MazeError if it is in no room."""
        require_pose(pose)
        room = room_at(self._maze, pose.x, pose.y)
        if room == NO_ROOM:
            raise MazeError(f"({pose.x:g}, {pose.y:g}) is in no room of the maze")
        exact = place_of(pose, self._walls)
        settled = self._obstacles.settle(*self._off_the_wall(exact, room))
        self._x, self._y = settled
        x, y = (pose.x, pose.y) if settled == exact else self._walls.point_to_file(*settled)
        self._pose = Pose(x, y)
        self._room = None
        self._last_room = room
        self.turn(pose.yaw, pose.pitch)

    def turn(self, yaw: float, pitch: float = 0.0) -> None:
        """Turn left and look up by so many degrees."""
        yaw, pitch = as_number("yaw", yaw), as_number("pitch", pitch)
        pitch = clamp(self._pose.pitch + pitch, -STEEPEST_PITCH, STEEPEST_PITCH)
        self._pose = replace(self._pose, yaw=(self._pose.yaw + yaw) % 360, pitch=pitch)

    def _off_the_wall(self, place: Point, room: int) -> Point:
        """Return the place or, if it is on a wall's line, a point of the room just beside it."""
        x, y = place
        if self._obstacles.free_radius(x, y) >= ON_WALL:
            return place
        around = [(x + NUDGE * dx, y + NUDGE * dy) for dx, dy in map(heading, range(0, 360, 15))]
        inside = [p for p in around if room_at(self._maze, *self._walls.point_to_file(*p)) == room]
        return max(inside, key=lambda point: self._obstacles.free_radius(*point), default=place)


def move_among(obstacles: Obstacles, start: Point, dx: float, dy: float) -> tuple[Point, bool]:
    """Return where a move ends, in wall heights, and whether a wall stopped or turned it."""
    x, y = start
    end = obstacles.slide(x, y, dx, dy)
    return end, dist(end, (x + dx, y + dy)) > ROUNDING * (1 + hypot(*end))


def teleport(walker: Walker, pose: Pose) -> None:
    """Put the walker exactly at a pose, even inside a wall.

    This is not a method of Walker, so that it stays out of the public interface.
    """
    walker._x, walker._y = place_of(pose, walker._walls)
    walker._pose = pose
    walker._room = None


@derived
def obstacles_of(maze: Maze) -> Obstacles:
    """Return the maze's walls, prepared for collision tests."""
    return Obstacles(walls_of(maze))


def opening_pose(maze: Maze) -> Pose:
    """Return the walker's first pose, turned into the maze if it would look out of it.

    A maze that was traced from a picture often starts at a gap in its outer wall. The walker then
    faces where the picture is deepest, and where the least of it shows the world outside.
    """
    pose = Walker(maze).pose
    walls = walls_of(maze)
    here = pose.x, pose.y
    yaws = pose.yaw + np.arange(0, 360, GLANCE)
    targets = [
        (pose.x + walls.scale * dx, pose.y + walls.scale * dy) for dx, dy in map(heading, yaws)
    ]
    views = np.array(_view_lengths(walls, here, targets, (HALF_WALL, OPEN)))

    # Row i of `in_picture` says which of the rays are in the picture when the walker faces yaw i.
    in_picture = np.abs((yaws[:, None] - yaws + 180) % 360 - 180) <= HALF_PICTURE
    leads_out = views >= LONGEST_VIEW
    if not leads_out[in_picture[0]].any():
        return pose
    worth = np.where(leads_out, -DEEP_VIEW, np.minimum(views, DEEP_VIEW))
    return replace(pose, yaw=yaws[np.argmax(in_picture @ worth)] % 360)


def first_yaw(maze: Maze, room: int) -> float:
    """Return the yaw from a room's centre toward the door with the longest view.

    If a wall of the room hides that door, face along the first leg of the route to it.
    """
    here = centre(maze, room)
    doors = door_middles(maze, room)[:MOST_DOORS]
    if not doors:
        return 0.0
    views = _view_lengths(walls_of(maze), here, doors, (HALF_WALL,))
    # Rounding makes equal views tie, and the tie goes to the first door, which is the widest.
    door = doors[int(np.argmax(np.round(views, 6)))]
    return yaw_toward(here, path_across(maze, room, here, door)[0])


def _view_lengths(
    walls: Walls, here: Point, targets: list[Point], seen_past: tuple[int, ...]
) -> list[float]:
    """Return how many wall heights a ray toward each target travels before it meets a wall.

    The rays pass over the kinds of line in `seen_past`.
    """
    x, y = walls.point_from_file(*here)
    near = walls.index.touching(box_around(x, y, LONGEST_VIEW))
    near = near[~np.isin(walls.kinds[near], seen_past)]
    a, b = walls.vertices[walls.ends[near].T] - (x, y)  # These are the walls' ends, from the eye.
    views = []
    for direction in unit(np.subtract(targets, here)):
        # The ray's line meets a wall if the wall's ends are on opposite sides of it.
        a_side, b_side = cross(direction, a), cross(direction, b)
        met = (a_side * b_side <= 0) & (a_side != b_side)
        distances = cross(a[met], b[met]) / (b_side - a_side)[met]
        views.append(float(distances[distances > 0].min(initial=LONGEST_VIEW)))
    return views
