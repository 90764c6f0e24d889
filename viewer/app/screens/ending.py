"""At the exit."""

from viewer.app.screens.base import Screen


class EndingScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.game.has_arrived

    def press(self, action: str) -> bool:
        if action == "again":
            self.state.game.go_home()
        return action == "again"
