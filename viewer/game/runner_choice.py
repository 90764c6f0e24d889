"""Which runner drives next, and where its steps come from."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

from maze.model.maze import Maze
from maze.solvers import RUNNERS
from maze.solvers.hosts.child import Child, Program
from maze.solvers.hosts.mms import Events, mouse_events
from maze.solvers.hosts.mouse import Mouse
from maze.solvers.hosts.runner_file import runner_steps
from maze.solvers.race import Entrant, Result, name_of
from maze.solvers.steps import Step, Steps
from viewer.base.terminal import tell
from viewer.game.live_program import without_waiting

PACES = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


@dataclass
class RunnerChoice:
    """A change of pace reaches one that is driving."""

    name: str = "bfs"
    seed: int | None = None
    pace: float = 1.0
    program: Program | None = None  # the user's own, which is among the choices
    recorded: Result | None = None  # of that program: a film shows this, and does not run it again

    @classmethod
    def of(cls, entrant: Entrant, seed: int | None) -> "RunnerChoice":
        return cls(name_of(entrant), seed, program=None if isinstance(entrant, str) else entrant)

    @property
    def is_mouse(self) -> bool:
        return bool(self.program and self.program.name == self.name and self.program.is_mouse)

    def choose_next(self) -> None:
        names = [*RUNNERS, *([self.program.name] if self.program else [])]
        self.name = names[(names.index(self.name) + 1) % len(names)]

    def steps(self, maze: Maze, room: int) -> Steps | None:
        """Of a runner's file; None if one of our own is chosen."""
        if self.recorded:
            return _steps_again(self.recorded)
        if self.name in RUNNERS:
            return None
        return self._live(lambda child: runner_steps(maze, room, child))

    def events(self, mouse: Mouse) -> Events:
        if self.recorded:
            return _events_again(self.recorded)
        return self._live(lambda child: mouse_events(mouse, child))

    def _live(
        self, host: Callable[[Child], Generator[Any, None, Any]]
    ) -> Generator[Any, None, Any]:
        """With no time limit, since whoever is watching can stop it."""
        assert self.program
        child = Child(self.program, tell, None)
        next(steps := without_waiting(host(child), child))
        return steps


def _steps_again(result: Result) -> Steps:
    yield from map(Step, result.walk[1:])
    return list(result.walk)


def _events_again(result: Result) -> Events:
    yield from result.events
    return None
