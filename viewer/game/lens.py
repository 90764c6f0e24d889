"""The BSP lens: how the painting is slowed, stopped, reversed or left unskipped."""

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
    in_view: int = 0  # faces, in the last frame
    _played: float = 0.0

    @property
    def mode(self) -> PaintMode:
        return PaintMode(self.limit, self.wrong_order, self.cull_hidden, tinted=True)

    @property
    def painted(self) -> int:
        return self.in_view if self.limit is None else min(self.limit, self.in_view)

    def press(self, action: str) -> None:
        match action:
            case "slower":
                self._go_to(max(self.painted - 1, 0), playing=False)
            case "faster":  # from the whole painting, round to its first face
                self._go_to(self.painted % max(self.in_view, 1) + 1, playing=False)
            case "lens_play":
                self._played = 0.0 if self.limit is None else self.painted
                self.playing = not self.playing
            case "lens_order":
                self.wrong_order = not self.wrong_order
            case "lens_skip":
                self.cull_hidden = not self.cull_hidden

    def update(self, seconds: float) -> None:
        if self.playing:
            rate = max(self.in_view / PLAY_SECONDS, SLOWEST_PLAY)
            self._played = (self._played + seconds * rate) % (
                self.in_view + PAUSE_WHEN_WHOLE * rate / SLOWEST_PLAY
            )
            self._go_to(int(self._played), playing=True)

    def _go_to(self, count: int, playing: bool) -> None:
        self.limit, self.playing = count if count < self.in_view else None, playing
