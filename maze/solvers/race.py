"""Run the entrants of a race under a time limit, and rank their results.

An entrant is a built-in runner (a solving algorithm), a user's runner in a Python file, or a mouse,
which is a program written for the mms micromouse simulator.
"""

import time
from array import array
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from maze.model.maze import Maze
from maze.solvers import Run
from maze.solvers.hosts.child import Child, Log, Program, out_of_time
from maze.solvers.hosts.mms import Event, mouse_events
from maze.solvers.hosts.mouse import Mouse
from maze.solvers.hosts.mouse_score import MouseScore
from maze.solvers.hosts.runner_file import runner_steps
from maze.solvers.steps import Step

Entrant = str | Program  # It is the name of a built-in runner, or a user's program.

MOST_EVENTS = 2_000_000  # A mouse that is being filmed is stopped after this many events.


@dataclass
class Result:
    """How one entrant did. `problem` tells the user what went wrong, if anything did."""

    runner: str
    finished: bool = False
    walk: Sequence[int] = ()  # It lists each room entered, or for a searcher the route found.
    visited: int = 0
    seconds: float = 0.0
    problem: str | None = None
    stopped: bool = False  # It is a program that did not end by itself, so we stopped it.
    run: Run | None = None  # Every entrant but a mouse has one.
    mouse: Mouse | None = None
    events: list[Event] = field(default_factory=list)  # Only a filmed mouse has any.
    search: list[Step] = field(default_factory=list)  # Only a filmed searcher has any.

    @property
    def moves(self) -> int:
        """The number of moves from one room to another."""
        return max(len(self.walk) - 1, 0)


def name_of(entrant: Entrant) -> str:
    """Return the name under which an entrant is listed."""
    return entrant if isinstance(entrant, str) else entrant.name


def is_mouse(entrant: Entrant | None) -> bool:
    """Return whether the entrant is a program that speaks the mms protocol."""
    return isinstance(entrant, Program) and entrant.is_mouse


def attempt(
    maze: Maze,
    entrant: Entrant,
    seconds: float,
    seed: int | None,
    log: Log,
    filmed: bool = False,
    resets: int = 0,
) -> Result:
    """Run one entrant until it ends, or for `seconds` at most.

    `log` receives what a user's program prints. If `filmed` is true, a mouse's events or a
    searcher's steps are kept. Reset is pressed up to `resets` times for a mouse that waits for it.
    """
    result = Result(name_of(entrant))
    began = time.perf_counter()
    if isinstance(entrant, str):
        _follow(result, maze, Run(maze, entrant, seed=seed), seconds, filmed)
        result.seconds = time.perf_counter() - began
        return result
    mouse = Mouse(maze, resets) if entrant.is_mouse else None
    with Child(entrant, log, seconds) as child:
        if mouse:
            _drive(result, mouse, child, filmed)
        else:
            run = Run(maze, entrant.name, steps=runner_steps(maze, maze.start, child))
            # The child has a time limit of its own.
            _follow(result, maze, run, float("inf"), filmed)
        result.seconds = time.perf_counter() - began
        result.stopped = bool(child.stopped)
    return result


def _follow(result: Result, maze: Maze, run: Run, seconds: float, filmed: bool) -> None:
    """Take a runner's steps until it ends or runs out of time, and fill in the result."""
    walk = array("i", [maze.start])
    deadline = time.perf_counter() + seconds
    for step in run:
        # A step is None while the runner is only thinking, so that the deadline is still checked.
        if step and not run.searches:
            walk.append(step.room)
        elif step and filmed:
            result.search.append(step)
        if time.perf_counter() > deadline:
            result.problem = out_of_time(seconds)
            break
    if run.failure:  # It is a message from a user's runner, or else one of our own reasons.
        result.problem = run.failure if isinstance(run.failure, str) else run.failure_message()
    result.run = run
    result.finished = bool(run.route)
    result.visited = run.visited
    result.walk = run.route if run.searches and run.route else walk


class _Moment(NamedTuple):
    """A mouse's figures at the end of a run, and the lengths of its walk and its events then."""

    score: MouseScore
    crashes: int
    rooms: int
    events: int


def _drive(result: Result, mouse: Mouse, child: Child, filmed: bool) -> None:
    """Answer a mouse's commands until its program ends, and fill in the result.

    Some mice drive round for ever, and how far they get in the time depends on the machine. So a
    mouse that has to be stopped is judged as if it had ended when its score was lowest.
    """
    events = mouse_events(mouse, child)
    best_run = None
    lowest: _Moment | None = None
    try:
        while True:
            event = next(events)
            if event and filmed:
                result.events.append(event)
            if mouse.score.best is not best_run:  # Only a better run can lower the score.
                best_run = mouse.score.best
                if not lowest or mouse.score.score < lowest.score.score:
                    score = deepcopy(mouse.score)
                    lowest = _Moment(score, mouse.crashes, len(mouse.walk), len(result.events))
            if len(result.events) == MOST_EVENTS:
                child.stop(f"it passed the limit of {MOST_EVENTS:,} moves and marks for a film")
    except StopIteration as end:
        result.problem = end.value
    if child.stopped and lowest:
        mouse.score = lowest.score
        mouse.crashes = lowest.crashes
        del mouse.walk[lowest.rooms :]
        del result.events[lowest.events :]
    result.mouse = mouse
    result.finished = bool(mouse.score.best)
    result.walk = mouse.walk
    result.visited = len(set(mouse.walk))


def ranked(results: Sequence[Result]) -> list[tuple[int | None, Result]]:
    """Return the results in order, each with its place. Equal results share a place.

    Runners come first, by their moves. Mice follow, and are placed among themselves by their
    scores. Those that did not finish come last, with None for a place.
    """
    runners = [result for result in results if result.finished and not result.mouse]
    mice = [result for result in results if result.finished and result.mouse]
    places: list[tuple[int | None, Result]] = []
    for rivals in (runners, mice):
        for result in sorted(rivals, key=_cost):
            better = sum(_cost(rival) < _cost(result) for rival in rivals)
            places.append((better + 1, result))
    return places + [(None, result) for result in results if not result.finished]


def _cost(result: Result) -> float:
    """Return the figure by which an entrant is ranked. Lower is better."""
    return result.mouse.score.score if result.mouse else result.moves
