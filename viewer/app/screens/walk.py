"""The walk itself, under every other screen. Here an action becomes a move."""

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
from viewer.render.scene import scene_of
from viewer.ui.compose import frame_of
from viewer.ui.controls import CONTROLS
from viewer.ui.overlays.editor import editor_hint, underlay_of
from viewer.ui.overlays.hud import HINT_SECONDS, help_fits

GLANCE_SECONDS = 0.2  # between looks for newly seen walls


class WalkScreen(Screen):
    _since_glance = GLANCE_SECONDS
    _glanced_from: Camera | None = None

    def press(self, action: str) -> bool:
        return (
            self._move(action)
            or self._switch(action)
            or self._file(action)
            or self._explain(action)
        )

    def update(self, seconds: float) -> None:
        self._since_glance += seconds
        game, view = self.state.game, self.state.view
        camera = Camera.at(game.walker.pose, game.walls, view.fov, self.state.size)
        is_new = camera != self._glanced_from or not game.seen.any()
        if self._since_glance >= GLANCE_SECONDS and is_new:
            self._since_glance, self._glanced_from = 0.0, camera
            mark_seen(game.seen, scene_of(game.maze), camera.frustum())

    def _move(self, action: str) -> bool:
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
            case "runner":
                game.start_runner()
            case "again" if isinstance(game.controller, MouseFollower):
                game.controller.mouse.reset_pressed = True
                game.say("Reset is pressed; it is for the mouse to notice")
            case "next_runner":
                game.next_runner()
            case "slower" | "faster":
                game.change_pace(1 if action == "faster" else -1)
            case _:
                return False
        return True

    def _switch(self, action: str) -> bool:
        game, view = self.state.game, self.state.view
        match action:
            case "textures":
                view.look = replace(view.look, textures=not view.look.textures)
            case "glass":
                view.look = replace(view.look, glass=not view.look.glass)
                frame = frame_of(game, view, self.state.size)
                in_sight = (
                    frame.scene.faces.kinds[frame.scene.tree.faces[frame.order]] == HALF
                ).any()
                said = f"Half-walls are {'glass' if view.look.glass else 'solid'}"
                game.say(said if in_sight else f"{said}, but there are no half-walls in sight")
            case "birds_eye":
                view.bird.flying = not view.bird.flying
            case "map":
                view.next_map_mode()
            case "map_seen":
                view.only_seen = not view.only_seen
                game.say(
                    f"The map shows {'only what you have seen' if view.only_seen else 'everything'}"
                )
            case "lens":
                view.lens = None if view.lens else Lens()
            case "help" if help_fits(self.state.size):
                view.help_shown = True
            case _:
                return False
        return True

    def _file(self, action: str) -> bool:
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
        game, document = self.state.game, self.state.document
        edits = self.state.edits
        underlay = underlay_of(document.picture, edits.original) if document.picture else None
        place = place_of(game.walker.pose, walls_of(edits.original))
        zoom = self.state.view.zoom if self.state.view.map_mode == "full" else 1.0
        self.state.view.editor = Editor(edits, place, zoom, underlay)
        game.say(editor_hint(self.state.settings.bindings), HINT_SECONDS)

    def _explain(self, action: str) -> bool:
        """Why a key that belongs to another screen does nothing here."""
        keys = self.state.settings.bindings
        if action.startswith("lens_"):
            self.state.game.say(f"That key is for the lens, which {keys.key('lens')} opens")
        elif action.startswith("zoom_"):
            self.state.game.say(f"There is nothing to zoom; {keys.key('map')} shows the map")
        elif action in ("undo", "redo"):
            self.state.game.say(f"That key is for the editor, which {keys.key('edit')} opens")
        elif action == "again":
            self.state.game.say(
                f"That key is for the exit; {keys.key('home')} goes back to the start"
            )
        else:
            return False
        return True
