"""Compose a game's frame with no OpenGL: the scene, the marks on its floor, and the overlays."""

from dataclasses import dataclass, replace

from maze.base.arrays import Array
from maze.base.progress import stage
from maze.model.graph import floor_plan
from maze.model.rooms import room_index
from viewer.base.camera import Camera, Size
from viewer.game.game import Game
from viewer.game.hint import signposts
from viewer.render.frame import Painting, plan_painting
from viewer.render.quality import Look
from viewer.render.scene import scene_of
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import Canvas
from viewer.ui.overlays.floor import floor_marks
from viewer.ui.overlays.hud import draw_hud
from viewer.ui.overlays.lens import draw_lens_key, draw_lens_map, draw_lens_panel
from viewer.ui.overlays.map import corner_chart, draw_legend, draw_map, full_chart
from viewer.ui.overlays.viewport import prepare_chart


@dataclass(frozen=True)
class Frame:
    painting: Painting
    look: Look
    marks: Array


def prepare(game: Game) -> None:
    """Work out now all that any key could ask for, so that none stalls a frame."""
    scene_of(game.maze)
    prepare_chart(game.maze)
    with stage("Finding the ways", 3) as advance:
        signposts(game.maze)
        advance(1)
        room_index(game.maze)
        advance(1)
        floor_plan(game.maze)
        advance(1)


def compose(game: Game, fov: float, size: Size) -> Frame:
    look = replace(game.look, method=game.lens.method) if game.lens else game.look
    painting = plan_painting(
        scene_of(game.maze), Camera.at(game.pose, game.walls, fov, size), look.method
    )
    if game.lens:
        game.lens.in_view = len(painting.order)
    return Frame(painting, look, floor_marks(game, painting))


def overlays(game: Game, frame: Frame, size: Size, keys: Bindings) -> Canvas:
    canvas, full = Canvas(size), game.map_mode == "full"
    if game.lens:
        if game.map_mode != "off":
            chart = (
                full_chart(canvas, game)
                if full
                else corner_chart(canvas, game, side=310, span=9, lead=0.3)
            )
            draw_lens_map(canvas, chart, game, frame.painting)
            if not full:
                draw_lens_key(canvas, chart)
        draw_lens_panel(canvas, game.lens, frame.painting, keys)
    elif full:
        draw_map(canvas, full_chart(canvas, game), game)
        draw_legend(canvas)
    elif game.map_mode == "corner":
        draw_map(canvas, corner_chart(canvas, game), game)
    draw_hud(canvas, game, keys)
    return canvas
