"""The seven runners, to watch step by step or to run to the end."""

from collections.abc import Iterator

import numpy as np

from maze.base.arrays import Array, scalars
from maze.base.errors import require_choice
from maze.base.progress import task
from maze.base.randomness import Randomness
from maze.model.maze import Maze, require_maze
from maze.solvers import micromouse, searchers, walkers
from maze.solvers.steps import Failure, Runner, Step, Steps

SEARCHERS: dict[str, Runner] = {
    "bfs": searchers.bfs,
    "best-first": searchers.best_first,
    "astar": searchers.astar,
}
WALKERS: dict[str, Runner] = {
    "dfs": walkers.dfs,
    "wall-follower": walkers.wall_follower,
    "random": walkers.random_walk,
    "flood-fill": micromouse.flood_fill,
}
RUNNERS = SEARCHERS | WALKERS
UNSEEN, FOUND, VISITED = range(3)


class Run:
    """One attempt at a maze. Iterate over it for the steps; then it has a route or a failure."""

    def __init__(
        self,
        maze: Maze,
        runner: str,
        start: int | None = None,
        seed: int | None = None,
        steps: Steps | None = None,
    ) -> None:
        """With `steps`, those are taken, and `runner` is only their name."""
        require_maze(maze)
        if not steps:
            require_choice("runner", runner, RUNNERS)
        start = maze.start if start is None else start
        self.runner, self.searches = runner, runner in SEARCHERS
        self.route: list[int] | None = None
        self.failure: Failure | str | None = None
        self.rooms: Array = np.zeros(maze.room_count, np.uint8)  # each UNSEEN, FOUND or VISITED
        self.rooms[start] = VISITED
        self._states = scalars(self.rooms)
        self._steps = steps or RUNNERS[runner](maze, start, Randomness(seed))

    def __iter__(self) -> Iterator[Step | None]:
        return self

    def __next__(self) -> Step | None:
        """None means that the runner is still thinking."""
        try:
            step = next(self._steps)
        except StopIteration as end:
            if isinstance(end.value, Failure | str):
                self.failure = end.value
            elif end.value:
                self.route = end.value
            raise
        if step:
            self._states[step.room] = VISITED
            for room in step.found:
                self._states[room] = FOUND
        return step

    def finish(self) -> "Run":
        with task("Solving", len(self.rooms)) as advance:
            reported = 0
            for count, _ in enumerate(self, 1):
                if not count & 0xFFFF:
                    advance((visited := self.visited) - reported)
                    reported = visited
        return self

    @property
    def visited(self) -> int:
        return int(np.count_nonzero(self.rooms == VISITED))

    def failure_message(self) -> str:
        if isinstance(self.failure, str):
            return f"the runner stopped: {self.failure}"
        if self.failure is Failure.GAVE_UP:
            why = (
                "after a lap round an island"
                if self.runner == "wall-follower"
                else "after too many steps"
            )
            return f"{self.runner} gave up {why}; bfs finds a route if there is one"
        return "there is no route to the exit"


def solve(maze: Maze, runner: str = "bfs", *, seed: int | None = None) -> list[int] | None:
    """The rooms from the start to an exit, or None if there is no route or the runner gave up."""
    return Run(maze, runner, seed=seed).finish().route
