"""Keep a software renderer smooth, by giving up filtering and then resolution while things move."""

from dataclasses import replace
from statistics import median

from maze.base.arrays import clamp
from viewer.render.quality import QUALITIES, Quality

LONGEST_FRAME = 1 / 32  # seconds: a little under a thirtieth, so that the odd slow frame fits
STEP_COST = 1.6  # how much longer a frame may take one step up the ladder
FRAMES_DOWN, FRAMES_UP = 5, 45  # of evidence: quick to relieve, and slow to flicker back

SOFTWARE_LADDER = (
    QUALITIES["high"],
    *(replace(QUALITIES["medium"], resolution=share) for share in (1.0, 0.75, 0.6, 0.5)),
    *(replace(QUALITIES["fast"], resolution=share) for share in (0.5, 0.38, 0.28)),
)


class AdaptiveQuality:
    def __init__(self, ladder: tuple[Quality, ...]) -> None:
        self._ladder, self._step = ladder, 0
        self._times: list[float] = []

    @property
    def best(self) -> Quality:
        return self._ladder[0]

    @property
    def quality(self) -> Quality:
        return self._ladder[self._step]

    def record(self, seconds: float) -> None:
        """The time that one frame took at the present quality."""
        times = self._times = [*self._times[1 - FRAMES_UP :], seconds]
        slow = len(times) >= FRAMES_DOWN and median(times[-FRAMES_DOWN:]) > LONGEST_FRAME
        quick = len(times) == FRAMES_UP and STEP_COST * median(times) < LONGEST_FRAME
        step = clamp(self._step + (1 if slow else -1 if quick else 0), 0, len(self._ladder) - 1)
        if step != self._step:
            self._step, self._times = step, []
