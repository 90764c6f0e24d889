"""A mouse's statistics and score, as mms keeps them. Distances are in half-steps."""

from dataclasses import asdict, dataclass, replace

import numpy as np

UNSOLVED_SCORE, RESET_PENALTY, TOTAL_WEIGHT = 2000, 15, 0.1


@dataclass
class RunStats:
    distance: int = 0
    turns: int = 0
    effective_distance: float = 0  # less than the distance for a long straight, which is fast

    @property
    def cost(self) -> float:
        return self.turns + self.effective_distance


class MouseScore:
    def __init__(self) -> None:
        self.total, self.current = RunStats(), RunStats()
        self.best: RunStats | None = None
        self._running, self._penalty = False, 0

    @property
    def score(self) -> float:
        """To the six digits that mms shows."""
        exact = self.best.cost + TOTAL_WEIGHT * self.total.cost if self.best else UNSOLVED_SCORE
        return float(f"{np.float32(exact):g}")

    def statistics(self) -> dict[str, float]:
        """By their names in `getStat`."""
        best = self.best or RunStats(-1, -1, -1)
        runs = {"total": self.total, "current-run": self.current, "best-run": best}
        return {"score": self.score} | {
            f"{prefix}-{name.replace('_', '-')}": value
            for prefix, stats in runs.items()
            for name, value in asdict(stats).items()
        }

    def start_run(self) -> None:
        self.current, self._running = RunStats(effective_distance=self._penalty), True
        self.total.effective_distance += self._penalty
        self._penalty = 0

    def finish_run(self) -> None:
        self._running = False
        if not self.best or self.current.cost < self.best.cost:
            self.best = replace(self.current)

    def abandon_run(self, reset: bool = False) -> None:
        self._running, self._penalty = False, RESET_PENALTY if reset else self._penalty

    def add(self, half_steps: int = 0, turns: int = 0) -> None:
        for stats in (self.total, self.current) if self._running else (self.total,):
            stats.distance += half_steps
            stats.effective_distance += half_steps if half_steps <= 2 else half_steps / 2 + 1
            stats.turns += turns
