"""The walk itself, under every other screen. Here an action becomes a move."""

from dataclasses import replace

from viewer.app.screens.base import Screen
from viewer.game.lens import Lens
from viewer.ui.controls import CONTROLS


class WalkScreen(Screen):
    def press(self, action: str) -> bool:
        game, view = self.state.game, self.state.view
        match action:
            case _ if CONTROLS[action].held:
                game.hold(action)
            case "home":
                game.go_home()
            case "step_mode":
                game.toggle_step_mode()
            case "hint":
                game.toggle_hint()
            case "runner" if game.runner_drives:
                game.take_over()
            case "runner":
                game.start_runner()
            case "next_runner":
                game.next_runner()
            case "slower" | "faster":
                game.change_pace(1 if action == "faster" else -1)
            case "textures":
                view.look = replace(view.look, textures=not view.look.textures)
            case "glass":
                view.look = replace(view.look, glass=not view.look.glass)
            case "birds_eye":
                view.flying = not view.flying
            case "map":
                view.next_map_mode()
            case "lens":
                view.lens = None if view.lens else Lens()
            case "help":
                view.help_shown = True
            case _:
                return False
        return True
