"""The BSP lens, whose keys step through the painting or the build."""

from viewer.app.screens.base import Screen
from viewer.ui.compose import frame_of


class LensScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.view.lens is not None

    def press(self, action: str) -> bool:
        lens = self.state.view.lens
        assert lens
        match action:
            case "slower":
                lens.step_back(self._steps())
            case "faster":
                lens.step_on(self._steps())
            case "lens_play":
                lens.play_or_pause(self._steps())
            case "lens_build":
                lens.switch()
            case "lens_order":
                lens.wrong_order = not lens.wrong_order
            case "lens_skip":
                lens.cull_hidden = not lens.cull_hidden
            case _:
                return False
        return True

    def update(self, seconds: float) -> None:
        if (lens := self.state.view.lens) and lens.playing:
            lens.play(seconds, self._steps())

    def _steps(self) -> int:
        return frame_of(self.state.game, self.state.view, self.state.size).steps
