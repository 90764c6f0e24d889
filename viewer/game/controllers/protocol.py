"""What a Game asks of whatever is moving its walker."""

from collections.abc import Set
from typing import Protocol

MOVES = ("forward", "back", "left", "right", "turn_left", "turn_right")


class Controller(Protocol):
    """A controller inherits from this, and overrides `update` and whatever else differs."""

    @property
    def steers(self) -> bool:
        """Whether it chooses the walker's yaw, which the mouse must then leave alone."""
        return True

    @property
    def busy(self) -> bool:
        """Whether the picture will change with no more input."""
        return False

    @property
    def done(self) -> bool:
        """Once it is, the game gives the walker back to the keys."""
        return False

    @property
    def failure(self) -> str | None:
        """What there is to say once it is done: why it did not reach the exit, above all."""
        return None

    @property
    def rate(self) -> float:
        """The seconds of the score's clock that pass in one real second."""
        return 1.0

    @property
    def status(self) -> str:
        """A few words for the corner of the screen."""
        return ""

    def press(self, move: str) -> None:
        """The key of one of MOVES has just gone down."""
        return

    def close(self) -> None:
        """Another has taken its place."""
        return

    def update(self, held: Set[str], seconds: float) -> None:
        """Move the walker. `held` has the actions whose keys are down."""
