"""Ride on a micromouse. It drives and turns by jerks, and the walker follows a moment behind."""

import time
from collections.abc import Set
from math import exp, inf

import numpy as np

from maze.base.arrays import Array, norm
from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from maze.solvers.hosts.mms import Mark, Move
from maze.solvers.hosts.mouse import Mouse
from viewer.base.camera import Pose, turn_between
from viewer.game.controllers.free import WALK_SPEED
from viewer.game.controllers.path_follower import ticks_in
from viewer.game.controllers.protocol import Controller
from viewer.game.markings import Markings
from viewer.game.runner_choice import RunnerChoice
from viewer.game.score import Score
from viewer.game.walker import Walker, teleport

TURN_SPEED = 220.0  # degrees a second
LAG = 0.12  # seconds
PITCH = -20.0  # degrees: enough to read the floor
LISTEN_SECONDS = 0.008  # of each frame, for a mouse that draws without end
AT_REST = 0.01  # wall heights, and degrees


class MouseFollower(Controller):
    # Each is x, y and yaw.
    _goal: Array  # where its move ends
    _exact: Array  # where it is
    _shown: Array  # and where the walker is

    def __init__(self, maze: Maze, walker: Walker, score: Score, choice: RunnerChoice) -> None:
        self._walker, self._score, self._choice, self._walls = walker, score, choice, walls_of(maze)
        self.mouse, self.markings = Mouse(maze), Markings(maze)
        self._events = choice.events(self.mouse)
        self._ended = self._interrupted = self._thinking = False
        self._problem: str | None = None
        self._jump_to(Move(self.mouse.spot, self.mouse.heading, self.mouse.score.score))
        teleport(walker, self._pose(PITCH))

    @property
    def busy(self) -> bool:
        return True

    @property
    def done(self) -> bool:
        return self._interrupted or (self._ended and self._at_rest)

    @property
    def failure(self) -> str | None:
        why = f"stopped: {self._problem}" if self._problem else f"ended with score {self._points:g}"
        return f"the mouse {why}" if self._ended else None

    @property
    def status(self) -> str:
        pace = f" at {self._choice.pace:g}x" * (self._choice.pace != 1)
        return f"mouse{pace}, score {self._points:g}" + ", thinking" * self._thinking

    def press(self, move: str) -> None:
        self._interrupted = True

    def close(self) -> None:
        self._events.close()

    def update(self, held: Set[str], seconds: float) -> None:
        self._until = inf if self._choice.recorded else time.perf_counter() + LISTEN_SECONDS
        paced, self._waits = seconds * self._choice.pace, False
        for _ in range(ticks := ticks_in(paced)):
            self._drive(paced / ticks)
            self._shown = self._exact + (self._shown - self._exact) * exp(-paced / ticks / LAG)
            teleport(self._walker, self._pose(self._walker.pose.pitch))
            self._score.update(0)
        self._thinking = self._waits and self._at_rest

    @property
    def _at_rest(self) -> bool:
        return bool(abs(self._shown - self._goal).max() < AT_REST)

    def _drive(self, seconds: float) -> None:
        while True:
            way = self._goal - self._exact
            needed = max(float(norm(way[:2])) / WALK_SPEED, abs(way[2]) / TURN_SPEED)
            if needed > seconds:
                self._exact = self._exact + way * (seconds / needed)
                return
            self._exact, seconds = self._goal, seconds - needed
            if self._ended or self._waits or not (move := self._next_move()):
                self._waits = True
                return
            if move.jump:
                self._jump_to(move)
            else:
                turn = turn_between(self._goal[2], 45 * move.heading)
                self._goal, self._points = self._at(move, self._goal[2] + turn), move.score

    def _next_move(self) -> Move | None:
        try:
            while time.perf_counter() < self._until:
                if not isinstance(event := next(self._events), Mark):
                    return event
                self.markings.apply(event)
        except StopIteration as end:
            self._ended, self._problem = True, end.value
        return None

    def _jump_to(self, move: Move) -> None:
        self._goal = self._exact = self._shown = self._at(move, 45 * move.heading)
        self._points = move.score
        self._score.trail.clear()
        self._score.trail.append((self._goal[0], self._goal[1]))

    def _at(self, move: Move, yaw: float) -> Array:
        return np.append(self.markings.places(np.array(move.spot)), yaw)

    def _pose(self, pitch: float) -> Pose:
        x, y, yaw = self._shown.tolist()
        return Pose(*self._walls.point_to_file(x, y), yaw % 360, pitch)
