"""Compose a game's frame with no OpenGL: the scene, the marks on its floor, and the overlays."""

from dataclasses import dataclass, replace

from maze.base.arrays import Array
from maze.base.progress import task
from maze.model.graph import floor_plan
from maze.model.rooms import room_index
from viewer.base.camera import Camera, Size
from viewer.game.game import Game
from viewer.game.hint import next_rooms
from viewer.render.frame import Frame, plan_frame
from viewer.render.quality import Look
from viewer.render.scene import scene_of
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import Canvas
from viewer.ui.overlays.floor import floor_marks
from viewer.ui.overlays.hud import draw_hud
from viewer.ui.overlays.lens import draw_lens_key, draw_lens_map, draw_lens_panel
from viewer.ui.overlays.map import corner_viewport, draw_legend, draw_map, full_viewport
from viewer.ui.overlays.viewport import prepare_map


@dataclass(frozen=True)
class Composition:
    frame: Frame
    look: Look
    marks: Array


def prepare(game: Game) -> None:
    """Work out now all that any key could ask for, so that none stalls a frame."""
    scene_of(game.maze)
    prepare_map(game.maze)
    with task("Finding the ways", 3) as advance:
        next_rooms(game.maze)
        advance(1)
        room_index(game.maze)
        advance(1)
        floor_plan(game.maze)
        advance(1)


def compose(game: Game, fov: float, size: Size) -> Composition:
    look = replace(game.look, mode=game.lens.mode) if game.lens else game.look
    frame = plan_frame(scene_of(game.maze), Camera.at(game.pose, game.walls, fov, size), look.mode)
    if game.lens:
        game.lens.in_view = len(frame.order)
    return Composition(frame, look, floor_marks(game, frame))


def overlays(game: Game, composition: Composition, size: Size, keys: Bindings) -> Canvas:
    canvas, full = Canvas(size), game.map_mode == "full"
    if game.lens:
        if game.map_mode != "off":
            viewport = (
                full_viewport(canvas, game)
                if full
                else corner_viewport(canvas, game, side=310, span=9, lead=0.3)
            )
            draw_lens_map(canvas, viewport, game, composition.frame)
            if not full:
                draw_lens_key(canvas, viewport)
        draw_lens_panel(canvas, game.lens, composition.frame, keys)
    elif full:
        draw_map(canvas, full_viewport(canvas, game), game)
        draw_legend(canvas)
    elif game.map_mode == "corner":
        draw_map(canvas, corner_viewport(canvas, game), game)
    draw_hud(canvas, game, keys)
    return canvas
