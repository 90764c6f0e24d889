"""The BSP lens: how the painting is slowed, stopped, reversed or left unculled.

`faces` is always the number of faces in view, which the caller works out.
"""

from dataclasses import dataclass

from viewer.render.frame import PaintMode

PLAY_SECONDS, SLOWEST_PLAY = 7.0, 2.0  # for a whole painting; faces a second
PAUSE_WHEN_WHOLE = 3  # faces' worth of time


@dataclass
class Lens:
    limit: int | None = None  # the faces painted so far; None for all
    playing: bool = False
    wrong_order: bool = False
    cull_hidden: bool = True
    _played: float = 0.0

    @property
    def mode(self) -> PaintMode:
        return PaintMode(self.limit, self.wrong_order, self.cull_hidden, tinted=True)

    def painted(self, faces: int) -> int:
        return faces if self.limit is None else min(self.limit, faces)

    def step_back(self, faces: int) -> None:
        self._go_to(max(self.painted(faces) - 1, 0), faces, playing=False)

    def step_on(self, faces: int) -> None:
        """From the whole painting, round to its first face."""
        self._go_to(self.painted(faces) % max(faces, 1) + 1, faces, playing=False)

    def play_or_pause(self, faces: int) -> None:
        self._played = 0.0 if self.limit is None else self.painted(faces)
        self.playing = not self.playing

    def play(self, seconds: float, faces: int) -> None:
        rate = max(faces / PLAY_SECONDS, SLOWEST_PLAY)
        lap = faces + PAUSE_WHEN_WHOLE * rate / SLOWEST_PLAY
        self._played = (self._played + seconds * rate) % lap
        self._go_to(int(self._played), faces, playing=True)

    def _go_to(self, count: int, faces: int, playing: bool) -> None:
        self.limit, self.playing = count if count < faces else None, playing
