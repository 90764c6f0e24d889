"""Keep a software renderer smooth, by giving up filtering and then resolution while things move.

The lighting is the same on every step, since shadows that come and go catch the eye.
"""

from dataclasses import replace
from statistics import median

from maze.base.arrays import clamp
from viewer.render.quality import QUALITIES, Quality

LONGEST_FRAME = 1 / 32  # seconds: a little under a thirtieth, so that the odd slow frame fits
STEP_COST = 1.6  # how much longer a frame may take one step up the ladder
FRAMES_DOWN, FRAMES_UP = 5, 45  # of evidence: quick to relieve, and slow to flicker back
LONGEST_WAIT = 16 * FRAMES_UP

SOFTWARE_LADDER = (
    QUALITIES["high"],
    *(replace(QUALITIES["medium"], resolution=share) for share in (1.0, 0.8, 0.65, 0.55, 0.45)),
    *(Quality("nearest", resolution=share) for share in (0.45, 0.36, 0.28, 0.2)),
)


class AdaptiveQuality:
    def __init__(self, ladder: tuple[Quality, ...]) -> None:
        self._ladder, self._step = ladder, 0
        self._times: list[float] = []
        self._wait, self._on_trial = FRAMES_UP, False

    @property
    def best(self) -> Quality:
        return self._ladder[0]

    @property
    def quality(self) -> Quality:
        return self._ladder[self._step]

    def record(self, seconds: float) -> None:
        """The time that one frame took at the present quality."""
        times = self._times = [*self._times[1 - self._wait :], seconds]
        slow = len(times) >= FRAMES_DOWN and median(times[-FRAMES_DOWN:]) > LONGEST_FRAME
        quick = len(times) >= self._wait and STEP_COST * median(times) < LONGEST_FRAME
        step = clamp(self._step + (1 if slow else -1 if quick else 0), 0, len(self._ladder) - 1)
        if self._on_trial and (slow or len(times) == self._wait):
            # A step up that did not hold is tried ever less often, so that nothing see-saws.
            self._wait = min(2 * self._wait, LONGEST_WAIT) if slow else FRAMES_UP
            self._on_trial = False
        if step != self._step:
            self._on_trial = step < self._step
            self._step, self._times = step, []
