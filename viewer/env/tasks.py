"""The rules of the games, for one agent. They know nothing of Gymnasium or OpenGL.

A task's state is a layout, a few numbers and a random generator, so it can be copied and pickled.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import dist
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator

from maze.base.errors import MazeError, require_choice
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM
from maze.model.rooms import centre, room_at
from viewer.base.camera import heading
from viewer.base.thing import Thing
from viewer.env.layout import Layouts, ball_width
from viewer.env.rules import FORWARD, STRIDE, TURN, TURN_LEFT
from viewer.game.walker import move_among, obstacles_of

REACH = 0.6  # A ball is reached from within its room, at this many wall heights from its centre.
# Ball i has colour i: magenta, yellow, blue, green, white and red.
COLOURS = ("#f020e0", "#ffe100", "#1f5fff", "#10d030", "#ffffff", "#f01010")
INFO = ("x", "y", "yaw", "room", "hit", "goal")  # These attributes of a task make up its info.


class Task(ABC):
    """An agent in a maze with some balls, one of which is wanted.

    `x` and `y` are in the maze's units. `hit` says whether the last action ran into a wall.
    """

    OPTIONS: ClassVar[tuple[str, ...]] = ("maze", "start")  # A reset takes these.
    SHOWS_WANTED: ClassVar[bool] = False  # If true, the frame's rim has the wanted ball's colour.
    USUAL_BALLS: ClassVar[int]

    def __init__(self, layouts: Layouts, balls: int) -> None:
        self._layouts = layouts
        self.balls = balls
        self.has_begun = False

    def reset(self, rng: Generator, options: Mapping[str, Any]) -> None:
        """Begin an episode. If the options are refused, the last episode is left as it was."""
        for name in options:
            require_choice("reset option", name, self.OPTIONS)
        self.layout = self._layouts.draw(rng, self.balls, **options)
        self._rng = rng
        start = self.layout.start
        self.x, self.y, self.yaw = start.x, start.y, start.yaw
        self.room = room_at(self.layout.maze, self.x, self.y)
        self.hit = False
        self._want(int(rng.integers(self.balls)))
        self.has_begun = True

    def step(self, action: int) -> tuple[float, bool]:
        """Take an action. Return its reward, and whether it ends the episode."""
        if action != FORWARD:
            self.yaw = (self.yaw + (TURN if action == TURN_LEFT else -TURN)) % 360
            self.hit = False
            return 0.0, False
        self._go_forward()
        if self.room == self.goal and self._is_near_goal():
            return 1.0, self._arrive()
        return 0.0, False

    def things(self) -> list[Thing]:
        """Return the balls of this episode."""
        maze = self.layout.maze
        scale = walls_of(maze).scale
        return [
            Thing(*centre(maze, room), "ball", colour, ball_width(maze, room) * scale)
            for room, colour in zip(self.layout.ball_rooms, COLOURS)
        ]

    @abstractmethod
    def _arrive(self) -> bool:
        """Do what follows reaching the wanted ball, and return whether the episode is over."""

    def _want(self, ball: int) -> None:
        """Make a ball the wanted one, and its room the goal."""
        self.wanted = ball
        self.goal = self.layout.ball_rooms[ball]

    def _go_forward(self) -> None:
        """Move as a Walker does. A Walker makes a Pose at each move, which would slow a batch."""
        maze = self.layout.maze
        walls = walls_of(maze)
        start = walls.point_from_file(self.x, self.y)
        east, north = heading(self.yaw)
        end, self.hit = move_among(obstacles_of(maze), start, STRIDE * east, STRIDE * north)
        self.x, self.y = walls.point_to_file(*end)
        room = room_at(maze, self.x, self.y)
        if room != NO_ROOM:  # An agent that is in no room counts as still in its last one.
            self.room = room

    def _is_near_goal(self) -> bool:
        maze = self.layout.maze
        return dist((self.x, self.y), centre(maze, self.goal)) <= REACH * walls_of(maze).scale


class FindTask(Task):
    """There is one ball, and reaching it ends the episode."""

    OPTIONS = (*Task.OPTIONS, "goal")
    USUAL_BALLS = 1

    def __init__(self, layouts: Layouts, balls: int) -> None:
        if balls != 1:
            raise MazeError("Mazewalk-v1 has one ball; MazewalkMemory-v0 has several")
        super().__init__(layouts, balls)

    def _arrive(self) -> bool:
        return True


class MemoryTask(Task):
    """Several balls stay put. When the wanted one is reached, another is wanted."""

    SHOWS_WANTED = True
    USUAL_BALLS = 3

    def __init__(self, layouts: Layouts, balls: int) -> None:
        if not isinstance(balls, int | np.integer) or not 2 <= balls <= len(COLOURS):
            raise MazeError(f"balls must be from 2 to {len(COLOURS)}, not {balls!r}")
        super().__init__(layouts, balls)

    def _arrive(self) -> bool:
        others = [ball for ball in range(self.balls) if ball != self.wanted]
        self._want(int(self._rng.choice(others)))
        return False
