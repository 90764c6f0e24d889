"""A body in the maze that walls stop. It needs no OpenGL."""

from dataclasses import replace
from math import dist, hypot

import numpy as np

from maze.base.arrays import Point, clamp, cross, unit
from maze.base.errors import MazeError, as_number
from maze.base.spatial_index import box_round
from maze.geometry.collision import Obstacles
from maze.geometry.walls import Walls, walls_of
from maze.model.maze import HALF_WALL, NO_ROOM, Maze, derived, require_maze
from maze.model.paths import way_across
from maze.model.rooms import centre, door_middles, room_at
from viewer.base.camera import Pose, place_of, require_pose, yaw_toward

STEEPEST_PITCH = 89.0
ROUNDING = 1e-10  # of the distance from the middle: what the steps of a free move may lose
MOST_DOORS, LONGEST_VIEW = 256, 64.0  # the widest doors, and wall heights: bounds on the work


class Walker:
    """Stands at the centre of the start room, facing the door with the longest view."""

    def __init__(self, maze: Maze) -> None:
        require_maze(maze)
        self._maze, self._walls, self._obstacles = maze, walls_of(maze), obstacles_of(maze)
        exact = centre(maze, maze.start)
        self._x, self._y = self._obstacles.settle(*self._walls.point_from_file(*exact))
        settled = self._walls.point_to_file(self._x, self._y)
        unmoved = dist(settled, exact) < 1e-9 * self._walls.scale
        self._pose = Pose(*(exact if unmoved else settled))  # no start at 0.4999999999999998
        self._room: int | None = maze.start
        self._last_room = maze.start
        self.turn(first_yaw(maze, maze.start))

    @property
    def pose(self) -> Pose:
        return self._pose

    @property
    def room(self) -> int:
        """The index of the room that the walker is in."""
        if self._room is None:
            found = room_at(self._maze, self._pose.x, self._pose.y)
            self._room = self._last_room = self._last_room if found == NO_ROOM else found
        return self._room

    def move(self, dx: float, dy: float) -> bool:
        """Move any distance, in the maze's units. Gives whether a wall stopped or turned it."""
        dx, dy, scale = as_number("dx", dx), as_number("dy", dy), self._walls.scale
        shrink = max(scale, abs(dx) / 1e100, abs(dy) / 1e100)  # so that nothing overflows
        dx, dy = dx / shrink, dy / shrink
        to = self._obstacles.slide(self._x, self._y, dx, dy)
        hit = dist(to, (self._x + dx, self._y + dy)) > ROUNDING * (1 + hypot(*to))
        if to != (self._x, self._y):
            self._x, self._y = to
            x, y = self._walls.point_to_file(*to)
            self._pose, self._room = replace(self._pose, x=x, y=y), None
        return hit

    def place(self, pose: Pose) -> None:
        """Stand there, eased clear of the walls. Raises MazeError if that is in no room."""
        require_pose(pose)
        if (room := room_at(self._maze, pose.x, pose.y)) == NO_ROOM:
            raise MazeError(f"({pose.x:g}, {pose.y:g}) is in no room of the maze")
        exact = place_of(pose, self._walls)
        self._x, self._y = settled = self._obstacles.settle(*exact)
        x, y = (pose.x, pose.y) if settled == exact else self._walls.point_to_file(*settled)
        self._pose, self._room, self._last_room = Pose(x, y), None, room
        self.turn(pose.yaw, pose.pitch)

    def turn(self, yaw: float, pitch: float = 0.0) -> None:
        """Turn left and look up by so many degrees."""
        yaw, pitch = as_number("yaw", yaw), as_number("pitch", pitch)
        pitch = clamp(self._pose.pitch + pitch, -STEEPEST_PITCH, STEEPEST_PITCH)
        self._pose = replace(self._pose, yaw=(self._pose.yaw + yaw) % 360, pitch=pitch)


def teleport(walker: Walker, pose: Pose) -> None:
    """Put the walker exactly there, whatever the walls. It is no method, so as not to be public."""
    walker._x, walker._y = place_of(pose, walker._walls)
    walker._pose, walker._room = pose, None


@derived
def obstacles_of(maze: Maze) -> Obstacles:
    return Obstacles(walls_of(maze))


def first_yaw(maze: Maze, room: int) -> float:
    """Toward the door with the longest view, or along the way to it if a wall hides it."""
    here, doors = centre(maze, room), door_middles(maze, room)[:MOST_DOORS]
    if not doors:
        return 0.0
    views = _views(walls_of(maze), here, doors)
    door = doors[int(np.argmax(np.round(views, 6)))]  # of equal views, the widest door
    return yaw_toward(here, way_across(maze, room, here, door)[0])


def _views(walls: Walls, here: Point, doors: list[Point]) -> list[float]:
    """How far one sees toward each door, in wall heights. The eye is above the half-walls."""
    x, y = walls.point_from_file(*here)
    near = walls.index.touching(box_round(x, y, LONGEST_VIEW))
    a, b = walls.posts[walls.ends[near[walls.kinds[near] != HALF_WALL]].T] - (x, y)
    views = []
    for way in unit(np.subtract(doors, here)):
        a_side, b_side = cross(way, a), cross(way, b)
        met = (a_side * b_side <= 0) & (a_side != b_side)
        reach = cross(a[met], b[met]) / (b_side - a_side)[met]
        views.append(float(reach[reach > 0].min(initial=LONGEST_VIEW)))
    return views
