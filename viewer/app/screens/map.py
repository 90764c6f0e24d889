"""Zooming the view from above: the full map, or else the bird's eye, or else the corner map."""

from maze.base.arrays import clamp
from viewer.app.screens.base import Screen
from viewer.ui.overlays.map import most_zoom

ZOOM_STEP = 1.4
LEAST_CORNER_ZOOM = ZOOM_STEP**-4


class MapScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.view.map_mode != "off" or self.state.view.bird.flying

    def press(self, action: str) -> bool:
        if action not in ("zoom_in", "zoom_out"):
            return False
        game, view, full = self.state.game, self.state.view, self.state.view.map_mode == "full"
        factor, before = (
            ZOOM_STEP ** (1 if action == "zoom_in" else -1),
            (view.zoom, view.bird.zoom),
        )
        if view.bird.flying and not full:
            view.bird.zoom_by(factor, game.maze)
        else:
            most = most_zoom(game.maze, self.state.size, full)
            view.zoom = clamp(view.zoom * factor, 1.0 if full else LEAST_CORNER_ZOOM, most)
        if (view.zoom, view.bird.zoom) == before:
            game.say(f"That is as {'near' if factor > 1 else 'far out'} as it goes")
        return True
