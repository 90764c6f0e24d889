"""Handle the input of the walk, which lies under every other screen.

Any action that no other screen takes arrives here. It moves the walker, switches something in the
view, or opens another screen. This screen also notes which walls the walker has seen, for the map.
"""

from dataclasses import replace

from maze.geometry.outline import HALF
from maze.geometry.walls import walls_of
from viewer.app.file_menus import open_page, save_page
from viewer.app.menus import keys_page, main_page
from viewer.app.screens.base import Screen
from viewer.base.camera import Camera, place_of
from viewer.game.controllers.mouse_follower import MouseFollower
from viewer.game.editor import Editor
from viewer.game.lens import Lens
from viewer.game.seen import mark_seen
from viewer.game.walker import Walker
from viewer.render.scene import scene_of
from viewer.ui.compose import frame_of
from viewer.ui.controls import CONTROLS
from viewer.ui.overlays.editor import editor_hint, underlay_of
from viewer.ui.overlays.help import help_fits
from viewer.ui.overlays.hud import HINT_SECONDS

GLANCE_SECONDS = 0.2  # Newly seen walls are looked for this often.


class WalkScreen(Screen):
    """The walk screen turns actions into moves, and opens the other screens."""

    _since_glance = GLANCE_SECONDS
    _glanced_from: Camera | None = None
    _walker: Walker | None = None  # Each attempt has a new walker, and this is the last one seen.

    def press(self, action: str) -> bool:
        """Carry out an action, and return False if it is one for the window instead."""
        return (
            self._move(action)
            or self._switch(action)
            or self._command(action)
            or self._explain(action)
        )

    def update(self, seconds: float) -> None:
        """Turn a new walker to face into the maze, and note which walls it sees."""
        game = self.state.game
        # A walk that is logged or unattended begins exactly as `Walker` does, for comparison.
        if game.walker is not self._walker and self.state.asks:
            game.face_into_maze()
        self._walker = game.walker
        self._glance(seconds)

    def _glance(self, seconds: float) -> None:
        """Mark the walls in sight as seen, a few times a second while the camera moves."""
        self._since_glance += seconds
        game = self.state.game
        view = self.state.view
        camera = Camera.at(game.walker.pose, game.walls, view.fov, self.state.size)
        is_new = camera != self._glanced_from or not game.seen.any()
        if self._since_glance >= GLANCE_SECONDS and is_new:
            self._since_glance = 0.0
            self._glanced_from = camera
            mark_seen(game.seen, scene_of(game.maze), camera.frustum())

    def _move(self, action: str) -> bool:
        """Carry out an action that steers the walker or a runner. Return False for any other."""
        game = self.state.game
        match action:
            case _ if CONTROLS[action].held:
                game.hold(action)
            case "home":
                game.go_home()
                game.say("At the start")
            case "step_mode":
                game.toggle_step_mode()
            case "hint":
                game.toggle_hint()
            case "runner" if game.runner_drives:
                game.take_over()
            case "runner" if self.state.view.trial and game.score.at_exit:
                game.say("You are at the exit")  # The runner would begin a second attempt.
            case "runner":
                game.start_runner()
            case "again" if isinstance(game.controller, MouseFollower):
                game.controller.mouse.reset_pressed = True
                game.say("Reset is pressed; the mouse's program must check for it")
            case "next_runner":
                game.next_runner()
            case "slower" | "faster":
                game.change_pace(1 if action == "faster" else -1)
            case _:
                return False
        return True

    def _switch(self, action: str) -> bool:
        """Carry out an action that changes the view. Return False for any other."""
        game = self.state.game
        view = self.state.view
        match action:
            case "textures":
                view.look = replace(view.look, textures=not view.look.textures)
            case "glass":
                self._toggle_glass()
            case "birds_eye":
                view.bird.flying = not view.bird.flying
            case "map":
                view.next_map_mode()
            case "map_seen":
                view.only_seen = not view.only_seen
                shown = "only what you have seen" if view.only_seen else "everything"
                game.say(f"The map shows {shown}")
            case "lens":
                view.lens = None if view.lens else Lens()
            case "help" if help_fits(self.state.size):
                view.help_shown = True
            case _:
                return False
        return True

    def _toggle_glass(self) -> None:
        """Switch half-walls between glass and solid, and say so if none is in sight to show it."""
        game = self.state.game
        view = self.state.view
        view.look = replace(view.look, glass=not view.look.glass)
        frame = frame_of(game, view, self.state.size)
        faces_in_sight = frame.scene.tree.faces[frame.order]
        notice = f"Half-walls are {'glass' if view.look.glass else 'solid'}"
        if HALF not in frame.scene.faces.kinds[faces_in_sight]:
            notice += ", but there are no half-walls in sight"
        game.say(notice)

    def _command(self, action: str) -> bool:
        """Carry out an action that saves, edits, quits or opens a menu.

        Return False for any other.
        """
        pages = {"escape": main_page, "open": open_page, "save": save_page, "help": keys_page}
        if action == "save" and (path := self.state.document.own_file):
            self.files.save(path)
        elif action == "edit":
            self._edit()
        elif action in pages:
            self.state.view.menus.append(pages[action](self.state, self.files))
        elif action == "new_maze":
            self.files.recipe.reseed()
            self.files.make()
        elif action == "quit":
            self.files.quit()
        else:
            return False
        return True

    def _edit(self) -> None:
        """Open the editor, centred on the walker."""
        game = self.state.game
        document = self.state.document
        edits = self.state.edits
        underlay = underlay_of(document.picture, edits.original) if document.picture else None
        place = place_of(game.walker.pose, walls_of(edits.original))
        zoom = self.state.view.zoom if self.state.view.map_mode == "full" else 1.0
        self.state.view.editor = Editor(edits, place, zoom, underlay)
        game.say(editor_hint(self.state.bindings), HINT_SECONDS)

    def _explain(self, action: str) -> bool:
        """Say why a key of another screen does nothing here. Return False for any other action."""
        if action.startswith("lens_"):
            self._advise("That key is for the lens", "lens", "opens it")
        elif action.startswith("zoom_"):
            self._advise("There is nothing to zoom", "map", "shows the map")
        elif action in ("undo", "redo"):
            self._advise("That key is for the editor", "edit", "opens it")
        elif action == "again":
            self._advise("That key is for the exit", "home", "goes back to the start")
        else:
            return False
        return True

    def _advise(self, notice: str, action: str, effect: str) -> None:
        """Show a notice, followed by the key of an action and its effect, if it has a key."""
        key = self.state.bindings.key(action)
        self.state.game.say(f"{notice}; {key} {effect}" if key else notice)
