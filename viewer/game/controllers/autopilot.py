"""Let a runner drive. A searcher spreads its frontier before it walks; a walker just walks."""

from collections.abc import Iterable
from itertools import islice

from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from maze.solvers import Run
from viewer.game.controllers.path_follower import PathFollower
from viewer.game.controllers.smooth_path import smooth_path
from viewer.game.walker import Walker

FIRST_RATE = 14.0  # rooms searched a second
ACCELERATION = 0.8  # a second: so a search takes time in proportion to the log of its size
MOST_A_FRAME = 1500  # rooms: a few milliseconds of work


class Autopilot:
    def __init__(self, maze: Maze, walker: Walker, runner: str, seed: int | None) -> None:
        self._maze, self._walker = maze, walker
        self.run = Run(maze, runner, walker.room, seed)
        self._searched, self._due = 0, 0.0
        self._follower = (
            None if self.run.searches else self._follow(step and step.room for step in self.run)
        )

    @property
    def searching(self) -> bool:
        return self._follower is None and not self.run.failure

    @property
    def done(self) -> bool:
        return self._follower.done if self._follower else bool(self.run.failure)

    @property
    def failure_message(self) -> str | None:
        """Why it is done without reaching the exit."""
        if self._follower and self._follower.lost:
            return f"{self.run.runner} gave up: a wall that no room lists is in the way"
        return self.run.failure_message() if self.run.failure else None

    def update(self, seconds: float) -> None:
        if self._follower:
            self._follower.update(seconds)
            return
        self._due = min(
            self._due + seconds * (FIRST_RATE + ACCELERATION * self._searched), MOST_A_FRAME
        )
        count, self._due = int(self._due), self._due % 1
        self._searched += sum(1 for _ in islice(self.run, count))
        if self.run.route:
            self._follower = self._follow(islice(self.run.route, 1, None))

    def _follow(self, rooms: Iterable[int | None]) -> PathFollower:
        walker = self._walker
        line = smooth_path(self._maze, (walker.pose.x, walker.pose.y), walker.room, rooms)
        return PathFollower(walker, walls_of(self._maze), line)
