"""The program without its window: it hands each action to a screen, and lets time pass."""

from viewer.app.screens.base import State
from viewer.app.screens.ending import EndingScreen
from viewer.app.screens.help import HelpScreen
from viewer.app.screens.lens import LensScreen
from viewer.app.screens.map import MapScreen
from viewer.app.screens.walk import WalkScreen

SCREENS = (HelpScreen, EndingScreen, LensScreen, MapScreen, WalkScreen)  # from the top down
LONGEST_FRAME = 0.25  # seconds: after a stall the walk goes on from where it was


class App:
    def __init__(self, state: State) -> None:
        self.state = state
        self._screens = [kind(state) for kind in SCREENS]

    @property
    def busy(self) -> bool:
        """Whether the picture will change with no more input."""
        lens = self.state.view.lens
        return self.state.game.busy or bool(lens and lens.playing)

    def press(self, action: str) -> bool:
        """The topmost screen that has a use for the action takes it. False if none has."""
        return any(screen.press(action) for screen in self._screens if screen.showing)

    def update(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME)
        self.state.game.update(seconds)
        self.state.view.update(seconds)
        for screen in self._screens:
            if screen.showing:
                screen.update(seconds)
