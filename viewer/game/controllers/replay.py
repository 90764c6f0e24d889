"""Move the walker as a log says, eased between its rows."""

from collections.abc import Set

import numpy as np

from maze.base.arrays import Array, norm
from viewer.base.camera import Pose
from viewer.game.controllers.free import WALK_SPEED
from viewer.game.controllers.protocol import Controller
from viewer.game.runner_choice import PACES, RunnerChoice
from viewer.game.score import Score
from viewer.game.walker import Walker, teleport

JUMP_SPEED = 1.1 * PACES[-1] * WALK_SPEED  # faster than any runner: it was a jump home
SHORTEST_JUMP = 0.5  # wall heights
ROUNDING = 1e-9  # seconds that a sum of many frames may fall short by


class Replay(Controller):
    def __init__(
        self, log: Array, walker: Walker, score: Score, wall_height: float, choice: RunnerChoice
    ) -> None:
        """Takes the (n, 5) time, x, y, yaw and pitch of a log. The choice gives the pace."""
        self._walker, self._score, self._choice = walker, score, choice
        self.paused = self._interrupted = False
        self._times, self._poses = log[:, 0] - log[0, 0], log[:, 1:].copy()
        self._poses[:, 2] = np.unwrap(self._poses[:, 2], period=360)
        strides = norm(np.diff(self._poses[:, :2], axis=0)) / wall_height
        self._jumps = strides >= np.maximum(JUMP_SPEED * np.diff(self._times), SHORTEST_JUMP)
        self._now, self._row = 0.0, 0
        teleport(walker, Pose(*self._poses[0].tolist()))
        score.restart()

    @property
    def busy(self) -> bool:
        return not (self.paused or self.ended)

    @property
    def ended(self) -> bool:
        return bool(self._now >= self._times[-1])

    @property
    def done(self) -> bool:
        return self._interrupted

    @property
    def rate(self) -> float:
        return self._choice.pace * self.busy

    @property
    def status(self) -> str:
        doing = "ended" if self.ended else "paused" if self.paused else f"at {self._choice.pace:g}x"
        return f"replay {doing}"

    def press(self, move: str) -> None:
        self._interrupted = True

    def update(self, held: Set[str], seconds: float) -> None:
        self._now += seconds * self.rate
        row = int(np.searchsorted(self._times, self._now + ROUNDING, side="right")) - 1
        pose = self._poses[row]
        if row < len(self._jumps) and not self._jumps[row]:
            share = max(self._now - self._times[row], 0) / (self._times[row + 1] - self._times[row])
            pose = pose + share * (self._poses[row + 1] - pose)
        teleport(self._walker, Pose(*pose.tolist()))
        if self._jumps[self._row : row].any():  # the trail begins again, as it did in the window
            self._score.restart()
        self._row = row
