"""Run any runner or mouse to its end, against the clock, and sum up how it did."""

import time
from array import array
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from maze.model.maze import Maze
from maze.solvers import Run
from maze.solvers.hosts.child import Child, Log, Program, out_of_time
from maze.solvers.hosts.mms import Event, mouse_events
from maze.solvers.hosts.mouse import Mouse
from maze.solvers.hosts.runner_file import runner_steps

Entrant = str | Program  # the name of one of our runners, or someone's program

MOST_EVENTS = 2_000_000  # of a mouse that is to be filmed


@dataclass
class Result:
    runner: str
    finished: bool = False
    walk: Sequence[int] = ()  # each room in turn; for a searcher, the route that it found
    visited: int = 0
    seconds: float = 0.0
    problem: str | None = None
    run: Run | None = None  # of all but a mouse
    mouse: Mouse | None = None
    events: list[Event] = field(default_factory=list)  # of a mouse, if they were asked for

    @property
    def moves(self) -> int:
        return max(len(self.walk) - 1, 0)


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else entrant.name


def is_mouse(entrant: Entrant | None) -> bool:
    return isinstance(entrant, Program) and entrant.is_mouse


def attempt(
    maze: Maze, entrant: Entrant, seconds: float, seed: int | None, log: Log, filmed: bool = False
) -> Result:
    result = Result(name_of(entrant))
    with ExitStack() as stack:
        began = time.perf_counter()
        if isinstance(entrant, str):
            _follow(result, maze, Run(maze, entrant, seed=seed), seconds)
        elif entrant.is_mouse:
            _drive(result, Mouse(maze), stack.enter_context(Child(entrant, log, seconds)), filmed)
        else:
            steps = runner_steps(
                maze, maze.start, stack.enter_context(Child(entrant, log, seconds))
            )
            _follow(result, maze, Run(maze, entrant.name, steps=steps), float("inf"))
        result.seconds = time.perf_counter() - began
    return result


def _follow(result: Result, maze: Maze, run: Run, seconds: float) -> None:
    walk, deadline = array("i", [maze.start]), time.perf_counter() + seconds
    for step in run:
        if step and not run.searches:
            walk.append(step.room)
        if time.perf_counter() > deadline:
            result.problem = out_of_time(seconds)
            break
    if run.failure:
        result.problem = run.failure if isinstance(run.failure, str) else run.failure_message()
    result.run, result.finished, result.visited = run, bool(run.route), run.visited
    result.walk = run.route if run.searches and run.route else walk


def _drive(result: Result, mouse: Mouse, child: Child, filmed: bool) -> None:
    events, best, until_best = mouse_events(mouse, child), None, 0
    try:
        while True:
            if (event := next(events)) and filmed:
                result.events.append(event)
                if mouse.score.best is not best:
                    best, until_best = mouse.score.best, len(result.events)
            if len(result.events) == MOST_EVENTS:
                child.stop(f"it passed the limit of {MOST_EVENTS:,} moves and marks for a film")
    except StopIteration as end:
        result.problem = end.value
    if child.stopped:  # it may be one that drives round for ever
        del result.events[until_best:]
    result.mouse, result.finished = mouse, bool(mouse.score.best)
    result.walk, result.visited = mouse.walk, len(set(mouse.walk))


def ranked(results: Sequence[Result]) -> list[tuple[int | None, Result]]:
    """Runners by their moves, then mice by their scores, then the unplaced. Equals tie."""

    def merit(result: Result) -> tuple[bool, float]:
        return bool(result.mouse), result.mouse.score.score if result.mouse else result.moves

    placed = sorted((result for result in results if result.finished), key=merit)
    places: list[tuple[int | None, Result]] = [
        (
            1
            + sum(
                merit(each) < merit(one) for each in placed if bool(each.mouse) == bool(one.mouse)
            ),
            one,
        )
        for one in placed
    ]
    return places + [(None, result) for result in results if not result.finished]
