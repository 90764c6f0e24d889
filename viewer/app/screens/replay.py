"""A log being watched. Its pace has the same keys as a runner's."""

from viewer.app.screens.base import Screen
from viewer.game.controllers.replay import Replay


class ReplayScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.game.log is not None

    def press(self, action: str) -> bool:
        game, replay = self.state.game, self.state.game.controller
        assert game.log is not None
        if action == "lens_play" and isinstance(replay, Replay) and not replay.ended:
            replay.paused = not replay.paused
        elif action == "lens_play" or (action in ("home", "again") and isinstance(replay, Replay)):
            game.start_replay(game.log)
        else:
            return False
        return True
