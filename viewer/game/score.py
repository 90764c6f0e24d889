"""The score of one attempt at a maze: the time, the moves and the trail."""

from collections import deque
from math import dist

from maze.base.arrays import Point
from maze.geometry.walls import walls_of
from maze.model.graph import UNREACHED, moves_to_exit
from maze.model.maze import Maze
from viewer.base.camera import place_of
from viewer.game.walker import Walker

TRAIL_SPACING = 0.3  # wall heights
LONGEST_TRAIL = 6000  # points


class Score:
    def __init__(self, maze: Maze, walker: Walker) -> None:
        self._maze, self._walker, self._walls = maze, walker, walls_of(maze)
        self.restart()

    def restart(self) -> None:
        """Count from where the walker now stands."""
        self._first_room = self._room = self._walker.room
        self.seconds, self.moves = 0.0, 0
        self.finished = False  # once it is, the time and the moves stand
        self.runner: str | None = None  # the last that drove
        self.by_runner = False  # whether it is driving, or was at the finish
        self.trail: deque[Point] = deque([place_of(self._walker.pose, self._walls)], LONGEST_TRAIL)

    @property
    def fewest(self) -> int | None:
        """The moves that it could have taken; None if there is no route."""
        fewest = self._to_exit(self._first_room)
        return None if fewest == UNREACHED else fewest

    @property
    def from_start(self) -> bool:
        return self._first_room == self._maze.start

    @property
    def at_exit(self) -> bool:
        return self.finished and self._to_exit(self._room) == 0

    def note_driver(self, runner: str | None) -> None:
        self.runner, self.by_runner = runner or self.runner, bool(runner)

    def _to_exit(self, room: int) -> int:
        return int(moves_to_exit(self._maze)[room])

    def update(self, seconds: float) -> None:
        here = place_of(self._walker.pose, self._walls)
        if dist(self.trail[-1], here) > TRAIL_SPACING:
            self.trail.append(here)
        before, self._room = self._room, self._walker.room
        if self.finished:
            return
        if len(self.trail) > 1:  # the clock starts with the first steps
            self.seconds += seconds
        if self._room != before:  # one stride can cross several thin rooms
            self.moves += max(1, abs(self._to_exit(before) - self._to_exit(self._room)))
        self.finished = self._to_exit(self._room) == 0
