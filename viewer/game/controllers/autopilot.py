"""Let a runner drive. A searcher spreads its frontier before it walks; a walker just walks."""

from collections.abc import Iterable, Set
from itertools import islice
from math import exp

from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from maze.solvers import Run
from viewer.game.controllers.path_follower import PathFollower, ticks_in
from viewer.game.controllers.protocol import Controller
from viewer.game.controllers.smooth_path import smooth_path
from viewer.game.runner_choice import RunnerChoice
from viewer.game.score import Score
from viewer.game.walker import Walker

FIRST_RATE = 14.0  # rooms searched a second
ACCELERATION = 0.8  # a second: so a search takes time in proportion to the log of its size
MOST_A_FRAME = 1500  # rooms: a few milliseconds of work
LEVELLING = 0.4  # seconds in which the gaze comes back toward the horizon


class Autopilot(Controller):
    def __init__(self, maze: Maze, walker: Walker, score: Score, choice: RunnerChoice) -> None:
        self._maze, self._walker, self._score, self._choice = maze, walker, score, choice
        self._steps = choice.steps(maze, walker.room)
        self.run = Run(maze, choice.name, walker.room, choice.seed, self._steps)
        self._searched, self._due = 0, 0.0
        self._interrupted = False
        self._follower: PathFollower | None = None  # until there is somewhere to go
        if not self.run.searches:
            self._follow(step and step.room for step in self.run)

    @property
    def busy(self) -> bool:
        return True

    @property
    def done(self) -> bool:
        arrived = self._follower.done if self._follower else bool(self.run.failure)
        return arrived or self._interrupted

    @property
    def failure(self) -> str | None:
        if self._follower and self._follower.lost:
            return f"{self.run.runner} gave up: a wall that no room lists is in the way"
        return self.run.failure_message() if self.run.failure else None

    @property
    def status(self) -> str:
        doing, pace = "walking" if self._follower else "searching", self._choice.pace
        doing = "thinking" if self._follower and self._follower.waiting else doing
        return f"{self._choice.name} {doing}" + (f" at {pace:g}x" if pace != 1 else "")

    def press(self, move: str) -> None:
        self._interrupted = True

    def close(self) -> None:
        if self._steps:
            self._steps.close()

    def update(self, held: Set[str], seconds: float) -> None:
        paced = seconds * self._choice.pace
        if self._follower:
            ticks = ticks_in(paced)
            for tick in range(ticks):
                if tick:  # or the score and its trail would miss a fast runner's detours
                    self._score.update(0)
                self._follower.update(paced / ticks)
        else:
            self._search(paced)
        self._walker.turn(0, self._walker.pose.pitch * (exp(-seconds / LEVELLING) - 1))

    def _search(self, seconds: float) -> None:
        rate = FIRST_RATE + ACCELERATION * self._searched
        self._due = min(self._due + seconds * rate, MOST_A_FRAME)
        count, self._due = int(self._due), self._due % 1
        self._searched += sum(1 for _ in islice(self.run, count))
        if self.run.route:
            self._follow(islice(self.run.route, 1, None))

    def _follow(self, rooms: Iterable[int | None]) -> None:
        walker = self._walker
        path = smooth_path(self._maze, (walker.pose.x, walker.pose.y), walker.room, rooms)
        self._follower = PathFollower(walker, walls_of(self._maze), path)
