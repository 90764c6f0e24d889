"""Drive a walker along a path, looking where it is going. Walls stop it as they would anyone."""

from collections import deque
from math import ceil, dist, exp

import numpy as np

from maze.base.arrays import Point, clamp
from maze.geometry.walls import Walls, through_walls
from viewer.base.camera import place_of, turn_between, yaw_toward
from viewer.game.controllers.free import WALK_SPEED
from viewer.game.controllers.smooth_path import Points
from viewer.game.walker import Walker

TICK = 1 / 30  # seconds: the longest stretch of time that is steered in one go
LOOK_AHEAD = 1.0  # wall heights
KNOWN_AHEAD = 20  # points of the path
FASTEST_TURN = 230.0  # degrees a second
AIM_LAG, TURN_LAG, SPEED_LAG = 0.16, 0.06, 0.12  # seconds
STANDING_TURN = 85.0  # degrees: with this far to turn, it stops walking
LOST = 0.6  # wall heights between the walker and its path
THOUGHTS = 3  # pauses of the runner that one tick waits through


class PathFollower:
    def __init__(self, walker: Walker, walls: Walls, path: Points, steer: bool = True) -> None:
        self._walker, self._walls, self._path, self._steer = walker, walls, path, steer
        self._on_path = self._position()
        self._ahead: deque[Point] = deque()
        self._speed = self._turning = 0.0
        self._more = True
        self.lost = self.waiting = False

    @property
    def done(self) -> bool:
        return self.lost or not (self._more or self._ahead)

    def update(self, seconds: float) -> None:
        while seconds > 1e-9 and not self.done:
            tick = min(seconds, TICK)
            seconds -= tick
            self._read_ahead()
            self.waiting = self._more and not self._ahead
            if self.waiting:
                return
            error = self._aim(tick) if self._steer else 0.0
            wanted = WALK_SPEED * clamp(1.25 * (1 - abs(error) / STANDING_TURN), 0, 1)
            self._speed += (wanted - self._speed) * (1 - exp(-tick / SPEED_LAG))
            self._advance(self._speed * tick)

    def _read_ahead(self) -> None:
        thoughts = 0
        while self._more and len(self._ahead) < KNOWN_AHEAD and thoughts < THOUGHTS:
            try:
                point = next(self._path)
            except StopIteration:
                self._more = False
            else:
                thoughts += point is None
                self._ahead.extend([point] if point else [])

    def _target(self) -> Point:
        """The place on the path a little way ahead."""
        x, y = self._on_path
        for point in self._ahead:
            reach = dist(self._on_path, (x, y))
            if dist(self._on_path, point) < reach:  # it doubles back: go this far, then turn
                break
            share = min(1.0, (LOOK_AHEAD - reach) / (dist((x, y), point) or 1))
            x, y = x + share * (point[0] - x), y + share * (point[1] - y)
            if share < 1:
                break
        return x, y

    def _aim(self, tick: float) -> float:
        """Turn toward the target. Gives the degrees still to turn."""
        target, error = self._target(), 0.0
        if dist(self._on_path, target) > 1e-3:
            error = turn_between(self._walker.pose.yaw, yaw_toward(self._on_path, target))
        wanted = clamp(error / AIM_LAG, -FASTEST_TURN, FASTEST_TURN)
        self._turning += (wanted - self._turning) * (1 - exp(-tick / TURN_LAG))
        self._walker.turn(self._turning * tick)
        return error

    def _advance(self, length: float) -> None:
        """Never go round a post in one tick, or the log would seem to cut through it."""
        origin, travelled = self._position(), 0.0
        while self._ahead and travelled < length:
            (x, y), goal = self._on_path, self._ahead[0]
            if (stretch := dist((x, y), goal)) > length - travelled:
                share, stretch = (length - travelled) / stretch, length - travelled
                goal = x + share * (goal[0] - x), y + share * (goal[1] - y)
            if travelled and through_walls(self._walls, np.array([[origin, goal]]))[0]:
                break
            if goal is self._ahead[0]:
                self._ahead.popleft()
            self._on_path, travelled = goal, travelled + stretch
            walk_to(self._walker, self._walls, goal)
        self.lost = dist(self._position(), self._on_path) > LOST

    def _position(self) -> Point:
        return place_of(self._walker.pose, self._walls)


def ticks_in(seconds: float) -> int:
    return ceil(seconds / TICK - 1e-9)


def walk_to(walker: Walker, walls: Walls, goal: Point) -> None:
    x, y = walls.point_to_file(*goal)
    walker.move(x - walker.pose.x, y - walker.pose.y)
