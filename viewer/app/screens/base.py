"""What a screen is, and the state that all screens act on."""

from dataclasses import dataclass

from viewer.base.camera import Size
from viewer.game.game import Game
from viewer.game.view import View


@dataclass
class State:
    game: Game
    view: View
    size: Size  # of the window, in pixels


class Screen:
    """Takes input while it is showing. What it looks like is drawn by viewer.ui."""

    def __init__(self, state: State) -> None:
        self.state = state

    @property
    def showing(self) -> bool:
        return True

    def press(self, action: str) -> bool:
        """Act on one of viewer.ui.controls. False leaves it to the screen below."""
        return False

    def update(self, seconds: float) -> None:
        """Time passes."""
