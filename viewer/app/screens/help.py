"""The list of keys. They all go on working under it, so that they can be tried."""

from viewer.app.screens.base import Screen


class HelpScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.view.help_shown

    def press(self, action: str) -> bool:
        closes = action in ("help", "escape")
        self.state.view.help_shown = not closes
        return closes
