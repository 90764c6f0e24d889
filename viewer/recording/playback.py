"""A walk cut into frames at a fixed rate, from a runner or from a log. It needs no OpenGL."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from maze.base.arrays import Array, norm
from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from maze.solvers import Run
from viewer.base.camera import Pose
from viewer.game.controllers.free import WALK_SPEED
from viewer.game.controllers.path_follower import ticks_in
from viewer.game.game import PACES, Game
from viewer.game.score import Score
from viewer.game.walker import Walker

DRY_RUN_TICKS = 20_000  # ticks; the length of a longer walk is estimated from so many
JUMP_SPEED = 1.1 * PACES[-1] * WALK_SPEED  # faster than any runner: it was a jump home


class NoRoute(Exception):
    """The runner did not reach the exit. The message says why."""


@dataclass(frozen=True)
class Playback:
    frames: int
    exact: bool  # or else the count is an estimate
    play: Callable[[], Iterator[Game]]  # yields the same game, a frame later each time


def runner_playback(maze: Maze, runner: str, seed: int, frame_seconds: float) -> Playback:
    """Raises NoRoute before any frame is made."""
    run = Run(maze, runner, seed=seed)
    steps = sum(1 for step in run if step)
    if not run.route:
        raise NoRoute(run.failure_message())
    moves = len(run.route) - 1 if run.searches else steps
    ticks = ticks_in(frame_seconds)

    def play() -> Iterator[Game]:
        game = Game(maze, runner=runner, seed=seed)
        yield game
        while game.autopilot:
            for _ in range(ticks):
                game.update(frame_seconds / ticks)
            yield game
        if not game.score.finished:
            raise NoRoute(game.notice)

    most, dry_run = max(DRY_RUN_TICKS // ticks, 2), play()
    game = next(dry_run)
    frames = 1 + sum(1 for _ in islice(dry_run, most - 1))
    if frames < most:
        return Playback(frames, True, play)
    return Playback(max(frames, round(frames * moves / max(game.score.moves, 1))), False, play)


def replay_playback(maze: Maze, log: Array, frame_seconds: float) -> Playback:
    """From the (n, 5) time, x, y, yaw and pitch of a log, eased between its rows."""
    times, poses = log[:, 0] - log[0, 0], log[:, 1:].copy()
    poses[:, 2] = np.unwrap(poses[:, 2], period=360)
    frames = int(times[-1] / frame_seconds + 0.999) + 1
    changes, intervals = np.diff(poses, axis=0), np.diff(times)
    jumps = norm(changes[:, :2]) >= np.maximum(JUMP_SPEED * intervals, 0.5) * walls_of(maze).scale

    def play() -> Iterator[Game]:
        game, ghost = Game(maze), _Ghost(maze)
        ghost.appear(Pose(*poses[0].tolist()))
        game.walker, game.score = ghost, Score(maze, ghost)
        row = 0
        for frame in range(frames):
            now = frame * frame_seconds
            last_row, row = row, int(np.searchsorted(times, now, side="right")) - 1
            pose = poses[row]
            if row < len(jumps) and not jumps[row]:
                pose = pose + changes[row] * (now - times[row]) / intervals[row]
            ghost.appear(Pose(*pose.tolist()))
            if jumps[last_row:row].any():  # the trail begins again, as it did in the window
                game.score = Score(maze, ghost)
            game.score.update(frame_seconds)
            yield game

    return Playback(frames, True, play)


class _Ghost(Walker):
    """Goes wherever the log says. The walls stopped it once already."""

    def appear(self, pose: Pose) -> None:
        self._pose, self._room = pose, None
