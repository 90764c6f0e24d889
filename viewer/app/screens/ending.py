"""At the exit."""

from viewer.app.screens.base import Screen


class EndingScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.game.score.at_exit

    def press(self, action: str) -> bool:
        if action == "again":
            self.state.game.go_home()
        return action == "again"
