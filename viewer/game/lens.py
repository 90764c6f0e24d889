"""The BSP lens: how the painting or the build is slowed, stopped, reversed or left unculled.

`steps` is always `Frame.steps`, which the caller works out: the faces in view, or the splitters.
"""

from dataclasses import dataclass

from viewer.render.frame import PaintMode

PLAY_SECONDS, SLOWEST_PLAY = 7.0, 2.0  # for them all; steps a second
PAUSE_WHEN_WHOLE = 3  # steps' worth of time


@dataclass
class Lens:
    limit: int | None = None  # the steps taken so far; None for all
    building: bool = False
    playing: bool = False
    wrong_order: bool = False
    cull_hidden: bool = True
    _played: float = 0.0

    @property
    def mode(self) -> PaintMode:
        return PaintMode(self.limit, self.building, self.wrong_order, self.cull_hidden, tinted=True)

    def taken(self, steps: int) -> int:
        return steps if self.limit is None else min(self.limit, steps)

    def switch(self) -> None:
        """A build begins at its root, and a painting is first shown whole."""
        self.building, self.playing = not self.building, False
        self.limit = 1 if self.building else None

    def step_back(self, steps: int) -> None:
        self._go_to(max(self.taken(steps) - 1, 0), steps, playing=False)

    def step_on(self, steps: int) -> None:
        """From the last step, round to the first."""
        self._go_to(self.taken(steps) % max(steps, 1) + 1, steps, playing=False)

    def play_or_pause(self, steps: int) -> None:
        self._played = 0.0 if self.limit is None else self.taken(steps)
        self.playing = not self.playing

    def play(self, seconds: float, steps: int) -> None:
        rate = max(steps / PLAY_SECONDS, SLOWEST_PLAY)
        lap = steps + PAUSE_WHEN_WHOLE * rate / SLOWEST_PLAY
        self._played = (self._played + seconds * rate) % lap
        self._go_to(int(self._played), steps, playing=True)

    def _go_to(self, count: int, steps: int, playing: bool) -> None:
        self.limit, self.playing = count if count < steps else None, playing
