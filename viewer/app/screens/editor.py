"""The editor, which has the mouse and keeps the keys of the walk from the screens below."""

import numpy as np

from maze.base.arrays import Point, clamp
from maze.geometry.walls import walls_of
from viewer.app.screens.base import Screen
from viewer.app.screens.map import ZOOM_STEP
from viewer.game.editor import TOOLS, Editor
from viewer.ui.overlays.editor import editor_viewport, tool_boxes
from viewer.ui.overlays.map import most_zoom

PASSED_ON = ("escape", "help", "save", "open", "new_maze", "quit", "fullscreen", "screenshot")
PANS = {
    "forward": (0, 1), "back": (0, -1),
    "left": (1, 0), "turn_left": (1, 0), "right": (-1, 0), "turn_right": (-1, 0),
}  # fmt: skip
PAN_SHARE = 0.25  # of the window's height, for each press


class EditorScreen(Screen):
    pauses = True
    _pointer: Point | None = None

    @property
    def showing(self) -> bool:
        return self.state.view.editor is not None

    def press(self, action: str) -> bool:
        self._editor.let_go()
        if action == "edit":
            self.files.walk_edits()
        elif action in ("undo", "redo"):
            if not (self._editor.edits.undo if action == "undo" else self._editor.edits.redo)():
                self.state.game.say(f"There is nothing to {action}")
        elif action in ("zoom_in", "zoom_out"):
            self._zoom(ZOOM_STEP ** (1 if action == "zoom_in" else -1))
        elif action in PANS:
            self.pan(*np.multiply(PANS[action], PAN_SHARE * self.state.size[1]))
        return action not in PASSED_ON

    def key(self, name: str) -> bool:
        tools = {str(number): tool for number, tool in enumerate(TOOLS, 1)}
        self._editor.tool = tools.get(name, self._editor.tool)
        return name in tools

    def point(self, x: float, y: float, dragging: bool) -> bool:
        self._pointer = x, y
        (self._editor.drag if dragging else self._editor.point)(self._place(x, y))
        return True

    def click(self, x: float, y: float) -> bool:
        self._editor.let_go()
        self.state.game.notice_ends = self.state.game.clock  # it would lie over the map
        for tool, (left, top, right, bottom) in tool_boxes(self.state.size).items():
            if left <= x < right and top <= y < bottom:
                self._editor.tool = tool
        if y < editor_viewport(self.state.size, self._editor).box[3]:
            self._editor.click(self._place(x, y))
        return True

    def release(self) -> bool:
        self._editor.let_go()
        return True

    def pan(self, dx: float, dy: float) -> bool:
        viewport = editor_viewport(self.state.size, self._editor)
        x, y = viewport.middle
        self._editor.middle = x - dx / viewport.scale, y + dy / viewport.scale
        return True

    @property
    def _editor(self) -> Editor:
        assert self.state.view.editor
        return self.state.view.editor

    def _place(self, x: float, y: float) -> Point:
        """Under a pixel, or under the nearest that is on the map."""
        viewport = editor_viewport(self.state.size, self._editor)
        pixel = np.clip((x, y), viewport.box[:2], viewport.box[2:])
        return walls_of(self._editor.edits.original).point_to_file(*viewport.at(*pixel).tolist())

    def _zoom(self, factor: float) -> None:
        """What is under the pointer stays there."""
        editor, before = self._editor, editor_viewport(self.state.size, self._editor)
        most = most_zoom(editor.edits.original, self.state.size, full=True)
        zoom = clamp(editor.zoom * factor, 1.0, most)
        fixed = before.at(*self._pointer) if self._pointer else np.array(before.middle)
        x, y = (fixed + (before.middle - fixed) * editor.zoom / zoom).tolist()
        editor.middle, editor.zoom = (x, y), zoom
