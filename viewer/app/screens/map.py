"""The map, in the corner or over the whole window."""

from maze.base.arrays import clamp
from viewer.app.screens.base import Screen
from viewer.ui.overlays.map import most_zoom

ZOOM_STEP = 1.4
LEAST_CORNER_ZOOM = ZOOM_STEP**-4


class MapScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.view.map_mode != "off"

    def press(self, action: str) -> bool:
        if action not in ("zoom_in", "zoom_out"):
            return False
        view, full = self.state.view, self.state.view.map_mode == "full"
        zoom = view.zoom * ZOOM_STEP ** (1 if action == "zoom_in" else -1)
        most = most_zoom(self.state.game.maze, self.state.size, full)
        view.zoom = clamp(zoom, 1.0 if full else LEAST_CORNER_ZOOM, most)
        return True
