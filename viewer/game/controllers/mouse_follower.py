"""Ride on a micromouse: a user's program that drives a robot from cell to cell.

The program sends moves and marks. The mouse makes each move at a constant speed, so it starts and
stops abruptly. The walker follows a moment behind it, which smooths the ride.

A state here is an array of x and y, in wall heights, and a yaw in degrees.
"""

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

TURN_SPEED = 220.0  # This is in degrees a second.
LAG = 0.12  # The walker follows about this many seconds behind the mouse.
PITCH = -20.0  # The walker looks down by this many degrees, to see the marks on the floor.
LISTEN_SECONDS = 0.008  # A frame reads events for at most this long, as a mouse may never pause.
AT_REST = 0.01  # The walker has caught up once it is within this many wall heights and degrees.
DEGREES_PER_HEADING = 45  # A mouse counts its heading in eighths of a turn.


class MouseFollower(Controller):
    """Runs a micromouse program and follows its moves, until the player presses a move."""

    _goal: Array  # The mouse's present move ends in this state.
    _exact: Array  # The mouse is in this state now.
    _shown: Array  # The walker, which lags behind, is in this state.
    _points: float  # This is the mouse's score after its present move.
    _listen_until: float  # This frame stops reading events at this time of `perf_counter`.

    def __init__(self, maze: Maze, walker: Walker, score: Score, choice: RunnerChoice) -> None:
        self._walker = walker
        self._score = score
        self._choice = choice
        self._walls = walls_of(maze)
        self.mouse = Mouse(maze)
        self.markings = Markings(maze)
        self._events = choice.events(self.mouse)
        self._ended = False  # This becomes true when the program ends.
        self._interrupted = False
        self._out_of_moves = False  # This is true once the program has no move for this frame.
        self._thinking = False  # This is true if the walker has also come to rest.
        self._problem: str | None = None
        self._jump_to(Move(self.mouse.spot, self.mouse.heading, self.mouse.score.score))
        teleport(walker, self._pose(PITCH))

    @property
    def busy(self) -> bool:
        """Always true, since it moves without any input."""
        return True

    @property
    def done(self) -> bool:
        """Whether the player has taken over, or the program has ended and the walker is at rest."""
        return self._interrupted or (self._ended and self._at_rest)

    @property
    def failure(self) -> str | None:
        """How the program ended: with a problem, or with its score. None if it has not ended."""
        if not self._ended:
            return None
        if self._problem:
            return f"the mouse stopped: {self._problem}"
        return f"the mouse ended with score {self._points:g}"

    @property
    def status(self) -> str:
        """The mouse's pace and score, and whether the walker is waiting for it."""
        pace = f" at {self._choice.pace:g}x" if self._choice.pace != 1 else ""
        thinking = ", thinking" if self._thinking else ""
        return f"mouse{pace}, score {self._points:g}{thinking}"

    def press(self, move: str) -> None:
        """Stop, since the player wants to take over."""
        self._interrupted = True

    def close(self) -> None:
        """End the mouse's program."""
        self._events.close()

    def update(self, held: Set[str], seconds: float) -> None:
        """Drive the mouse for this long at the chosen pace, and bring the walker after it."""
        # A film must not depend on the machine's speed, so a recorded mouse has no deadline.
        self._listen_until = inf if self._choice.recorded else time.perf_counter() + LISTEN_SECONDS
        self._out_of_moves = False
        paced = seconds * self._choice.pace
        ticks = ticks_in(paced)
        for _ in range(ticks):
            self._drive(paced / ticks)
            self._shown = self._exact + (self._shown - self._exact) * exp(-paced / ticks / LAG)
            teleport(self._walker, self._pose(self._walker.pose.pitch))
            self._score.update(0)
        self._thinking = self._out_of_moves and self._at_rest

    @property
    def _at_rest(self) -> bool:
        """Whether the walker has caught up with the end of the mouse's move."""
        return bool(abs(self._shown - self._goal).max() < AT_REST)

    def _drive(self, seconds: float) -> None:
        """Move the mouse for this long, beginning its next move whenever it completes one."""
        while True:
            remaining = self._goal - self._exact
            driving_seconds = float(norm(remaining[:2])) / WALK_SPEED
            turning_seconds = abs(remaining[2]) / TURN_SPEED
            needed = max(driving_seconds, turning_seconds)
            if needed > seconds:
                self._exact = self._exact + remaining * (seconds / needed)
                return
            self._exact = self._goal
            seconds -= needed

            move = None if self._ended or self._out_of_moves else self._next_move()
            if not move:
                self._out_of_moves = True
                return
            if move.jump:
                self._jump_to(move)
            else:
                turn = turn_between(self._goal[2], DEGREES_PER_HEADING * move.heading)
                self._goal = self._state_after(move, self._goal[2] + turn)
                self._points = move.score

    def _next_move(self) -> Move | None:
        """Draw the program's marks until it sends a move. Return None if no move is ready."""
        try:
            while time.perf_counter() < self._listen_until:
                event = next(self._events)
                if not isinstance(event, Mark):
                    return event
                self.markings.apply(event)
        except StopIteration as end:
            self._ended = True
            self._problem = end.value
        return None

    def _jump_to(self, move: Move) -> None:
        """Put the mouse and the walker at the end of a move at once, and begin a new trail."""
        self._goal = self._exact = self._shown = self._state_after(
            move, DEGREES_PER_HEADING * move.heading
        )
        self._points = move.score
        self._score.begin_trail((self._goal[0], self._goal[1]))

    def _state_after(self, move: Move, yaw: float) -> Array:
        """Return the state at the spot where a move ends, with this yaw."""
        return np.append(self.markings.places(np.array(move.spot)), yaw)

    def _pose(self, pitch: float) -> Pose:
        """Return the walker's state as a pose in the file's units."""
        x, y, yaw = self._shown.tolist()
        return Pose(*self._walls.point_to_file(x, y), yaw % 360, pitch)
