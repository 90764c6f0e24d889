"""Gather everything that one picture of a game shows, without using OpenGL.

A picture has three layers: the walls of the 3D scene, the marks on its floor, and a flat canvas on
top. An overlay is a function that draws on that canvas. The window, `render` and `record` all
compose their pictures here, and then hand them to a renderer.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from maze.base.arrays import Array
from maze.base.progress import task
from maze.model.graph import floor_plan, next_rooms
from maze.model.maze import Maze
from maze.model.paths import navmesh_of
from maze.model.rooms import intricate_rooms, is_plain, room_index
from viewer.base.camera import Camera, Size, heading, yaw_toward
from viewer.game.controllers.room_by_room import facings
from viewer.game.game import Game
from viewer.game.view import View
from viewer.render.frame import Frame, plan_frame
from viewer.render.quality import Look
from viewer.render.scene import scene_of
from viewer.render.shapes import NO_SHAPES
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import Canvas
from viewer.ui.overlays.editor import draw_editor
from viewer.ui.overlays.ending import draw_routes
from viewer.ui.overlays.floor import floor_marks
from viewer.ui.overlays.help import draw_help
from viewer.ui.overlays.hud import draw_hud, draw_message_beside_menu, draw_stage_message
from viewer.ui.overlays.lens import draw_lens
from viewer.ui.overlays.map import (
    BACKDROP,
    corner_viewport,
    draw_legend,
    draw_map,
    full_viewport,
    walker_sign,
)
from viewer.ui.overlays.menu import draw_menu
from viewer.ui.overlays.question import draw_question
from viewer.ui.overlays.result_card import draw_result_card
from viewer.ui.overlays.viewport import prepare_map

Overlay = Callable[[Canvas, Game, View, Frame], None]

LEGIBLE_WALL = 36  # Where a wall height takes fewer pixels at the design size, the figure is tiny.
FILM_MAP_FRACTION = 0.36  # A film's map takes this fraction of the picture's height.
FILM_MAP_SPAN = 9  # It shows a region this many wall heights across.


@dataclass(frozen=True)
class Composition:
    """A composition holds all that a renderer needs to draw one picture."""

    frame: Frame
    look: Look
    marks: Array = field(default_factory=lambda: NO_SHAPES)  # These shapes lie on the floor.
    canvas: Canvas | None = None


def compose(game: Game, view: View, size: Size, overlay: Overlay | None = None) -> Composition:
    """Compose a picture of the game, with whatever `overlay` draws on top.

    With no overlay, the picture has only the scene and any ending.
    """
    frame = frame_of(game, view, size)
    canvas = Canvas(size)
    scene_is_hidden = overlay and (view.map_mode == "full" or view.editor or view.question)
    is_ending = view.shows_ending(game)
    if frame.figure and not (scene_is_hidden or is_ending):
        _mark_walker(canvas, game, frame.camera)
    if overlay:
        overlay(canvas, game, view, frame)
    elif is_ending:
        _draw_ending(None, canvas, game, view, frame)
    # The hint and the marks of a search would compete with the ending's lines.
    marks = NO_SHAPES if is_ending else floor_marks(game, frame)
    return Composition(frame, _look(game, view), marks, canvas)


def _mark_walker(canvas: Canvas, game: Game, camera: Camera) -> None:
    """Draw the walker's arrow on top of a bird's-eye view, if its figure is too small to find."""
    x, y = game.place
    dx, dy = heading(game.walker.pose.yaw)
    here = camera.pixel_of(x, y, 0.5, canvas.size)
    ahead = camera.pixel_of(x + 0.1 * dx, y + 0.1 * dy, 0.5, canvas.size)
    depth = float(np.dot(camera.axes()[2], (x - camera.x, y - camera.y, -camera.z)))
    if not (here and ahead and depth > 0):
        return
    wall_height = canvas.size[0] / (2 * camera.half_width * depth)  # This is in pixels.
    if wall_height < LEGIBLE_WALL * canvas.scale:
        canvas.add(walker_sign(np.array(here), -yaw_toward(here, ahead), 11 * canvas.scale))


def frame_of(game: Game, view: View, size: Size) -> Frame:
    """Work out which walls and things the camera sees, and the order in which to paint them."""
    camera = view.camera(game, size)
    # In the ending, the figure would stand inside the trophy.
    has_figure = camera.above_walls and not (view.fixed_pose or game.ending.holds_camera)
    return plan_frame(
        scene_of(game.maze),
        camera,
        _look(game, view).mode,
        things=game.contents.remaining(),
        figure=game.walker.pose if has_figure else None,
        time=game.clock,
    )


def _look(game: Game, view: View) -> Look:
    """Return the view's drawing options. An open BSP lens decides how walls are painted."""
    if view.lens and not view.shows_ending(game):
        return replace(view.look, mode=view.lens.mode)
    return view.look


def window_overlay(keys: Bindings, canvas: Canvas, game: Game, view: View, frame: Frame) -> None:
    """Draw the window's overlay: whichever screen is showing, and any menu on top of it."""
    if view.question:
        notice = game.notice if game.notice_ends > game.clock else ""
        draw_question(canvas, view.question, view.progress or notice)
    elif view.shows_ending(game):
        _draw_ending(keys, canvas, game, view, frame)
        if not view.menus:
            draw_stage_message(canvas, game, view)
    else:
        _draw_over_walk(keys, canvas, game, view, frame)
    if view.help_shown and not view.question:
        draw_help(keys, canvas, game, view)
    if view.menus:
        draw_menu(canvas, view.menus[-1])
        if not view.question:
            draw_message_beside_menu(canvas, game, view)


def _draw_over_walk(keys: Bindings, canvas: Canvas, game: Game, view: View, frame: Frame) -> None:
    """Draw the editor, the lens or the map, and then the status and notices."""
    if view.map_mode == "full":
        canvas.backdrop = BACKDROP
    if view.editor:
        draw_editor(canvas, view.editor)
    elif view.lens:
        draw_lens(keys, canvas, game, view, frame)
    elif view.map_mode == "full":
        viewport = full_viewport(canvas, game.maze, game.place, view.zoom)
        draw_map(canvas, viewport, game, view.only_seen)
        draw_legend(canvas)
    elif view.map_mode == "corner":
        draw_map(canvas, corner_viewport(canvas, game, view.zoom), game, view.only_seen)
    draw_hud(canvas, game, view, keys)


def _draw_ending(
    keys: Bindings | None, canvas: Canvas, game: Game, view: View, frame: Frame
) -> None:
    """Draw the trail against the best route, and the card. With no `keys`, it makes no offers."""
    ending = game.ending
    assert ending.result
    if view.ending_from_above:
        draw_routes(canvas, game, frame.camera)
    if not (view.menus or view.help_shown):
        legend = view.ending_from_above
        clock = not view.hides("clock")
        draw_result_card(canvas, ending.result, ending.card_opacity, legend, keys, clock)


def film_overlay(canvas: Canvas, game: Game, view: View, frame: Frame) -> None:
    """Draw a film's map, large enough to read in a small film. The ending takes its place."""
    if view.shows_ending(game):
        _draw_ending(None, canvas, game, view, frame)
        return
    side = FILM_MAP_FRACTION * canvas.size[1] / canvas.scale
    draw_map(canvas, corner_viewport(canvas, game, view.zoom, side, FILM_MAP_SPAN), game)


def prepare(maze: Maze) -> None:
    """Work out and cache all that any key could ask for, so that no key stalls a frame."""
    scene_of(maze)
    prepare_map(maze)
    with task("Finding the routes", 3) as advance:
        for work in (next_rooms, room_index, floor_plan):
            work(maze)
            advance(1)
    with task("Mapping large rooms", len(intricate_rooms(maze))) as advance:
        for room in intricate_rooms(maze):
            facings(maze, room)
            if not is_plain(maze, room):
                navmesh_of(maze, room)
            advance(1)
