"""A body in the maze that walls stop. It needs no OpenGL."""

from dataclasses import replace
from math import dist

from maze.base.arrays import clamp
from maze.base.errors import MazeError, as_number
from maze.geometry.collision import Obstacles
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM, Maze, derived, require_maze
from maze.model.paths import way_across
from maze.model.rooms import centre, door_middles, room_at
from viewer.base.camera import Pose, place_of, require_pose, yaw_toward

STEEPEST_PITCH = 89.0


class Walker:
    """Stands at the centre of the start room, facing a door."""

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
        self.turn(_first_yaw(maze))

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

    def move(self, dx: float, dy: float) -> None:
        """Move any distance, in the maze's units. Walls stop the walker, who slides along them."""
        dx, dy, scale = as_number("dx", dx), as_number("dy", dy), self._walls.scale
        shrink = max(scale, abs(dx) / 1e100, abs(dy) / 1e100)  # so that nothing overflows
        to = self._obstacles.slide(self._x, self._y, dx / shrink, dy / shrink)
        if to != (self._x, self._y):
            self._x, self._y = to
            x, y = self._walls.point_to_file(*to)
            self._pose, self._room = replace(self._pose, x=x, y=y), None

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


def _first_yaw(maze: Maze) -> float:
    """Toward the start room's widest door, or along the way to it if a wall hides it."""
    here, doors = centre(maze, maze.start), door_middles(maze, maze.start)
    return yaw_toward(here, way_across(maze, maze.start, here, doors[0])[0]) if doors else 0.0
