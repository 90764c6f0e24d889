"""A walk cut into frames at a fixed rate, from a runner or from a log. It needs no OpenGL."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf

from maze.base.arrays import Array
from maze.model.maze import Maze
from maze.solvers.race import attempt
from viewer.base.terminal import tell
from viewer.game.controllers.path_follower import ticks_in
from viewer.game.game import Game
from viewer.game.runner_choice import RunnerChoice

DRY_RUN_TICKS = 20_000  # the length of a longer walk is estimated from so many


class NoRoute(Exception):
    """The runner did not reach the exit. The message says why."""


@dataclass(frozen=True)
class Playback:
    frames: int
    exact: bool  # or else the count is an estimate
    play: Callable[[], Iterator[Game]]  # yields the same game, a frame later each time


def runner_playback(maze: Maze, choice: RunnerChoice, frame_seconds: float) -> Playback:
    """Raises NoRoute before any frame is made."""
    result = choice.recorded or attempt(maze, choice.name, inf, choice.seed, tell)
    if not result.finished:
        raise NoRoute(result.problem)
    ticks = ticks_in(frame_seconds)

    def play() -> Iterator[Game]:
        game = Game(maze, runner=choice)
        game.start_runner()
        yield game
        while game.runner_drives:
            for _ in range(ticks):
                game.update(frame_seconds / ticks)
            yield game
        if not (game.score.finished or choice.is_mouse):
            raise NoRoute(game.notice)

    most, dry_run = max(DRY_RUN_TICKS // ticks, 2), play()
    game = next(dry_run)
    frames = 1 + sum(1 for _ in islice(dry_run, most - 1))
    if frames < most:
        return Playback(frames, True, play)
    return Playback(
        max(frames, round(frames * result.moves / max(game.score.moves, 1))), False, play
    )


def log_playback(maze: Maze, log: Array, frame_seconds: float) -> Playback:
    """From the (n, 5) time, x, y, yaw and pitch of a log."""
    frames = int((log[-1, 0] - log[0, 0]) / frame_seconds + 0.999) + 1

    def play() -> Iterator[Game]:
        game = Game(maze)
        game.start_replay(log)
        for frame in range(frames):
            game.update(frame_seconds if frame else 0)
            yield game

    return Playback(frames, True, play)
