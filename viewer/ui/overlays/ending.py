"""Draw the trail against the best route, over the maze that the ending shows from above.

The lines lie on the canvas, level with the tops of the walls, so that no wall hides them. A maze
that is too large for the camera is first drawn as a flat plan.
"""

from collections.abc import Callable
from math import ceil

import numpy as np

from maze.base.arrays import Array, clamp, norm, segments
from viewer.base.camera import Camera, Size
from viewer.game.ending import can_be_framed, stage_fraction
from viewer.game.game import Game
from viewer.game.result import Result
from viewer.render import shapes
from viewer.ui.overlays.canvas import SOLID_PANEL, Canvas, faded
from viewer.ui.overlays.map import exit_sign, start_sign
from viewer.ui.overlays.viewport import Viewport, draw_walls, extent, is_crowded
from viewer.ui.overlays.widgets import dim

BEST_ROUTE = (0.16, 0.62, 1.0, 1.0)
TRAIL = (1.0, 0.62, 0.16, 1.0)
EDGE = (0.04, 0.06, 0.09, 1.0)  # A dark edge makes a line show on snow as well as on stone.
TRAIL_FRACTION = 0.45  # The trail is narrower than the best route, so both show where they meet.

Placer = Callable[[Array], Array]  # It converts (n, 2) points of the maze to pixels.


def draw_routes(canvas: Canvas, game: Game, camera: Camera) -> None:
    """Draw as much of the best route and of the trail as the ending has reached."""
    ending = game.ending
    assert ending.result
    if can_be_framed(game.maze):
        dim(canvas, 0.22 * ending.risen**4)
        place = _seen_by(camera, canvas.size)
    else:
        dim(canvas, 0.5 * ending.risen**4)
        place = _draw_plan(canvas, game, ending.risen**4).place
    if ending.drawn > 0:
        _draw_lines(canvas, ending.result, place, ending.drawn)


def _seen_by(camera: Camera, size: Size) -> Placer:
    """Return a function that finds the pixels of points that are level with the walls' tops."""

    def place(points: Array) -> Array:
        offsets = np.column_stack([points, np.ones(len(points))]) - (camera.x, camera.y, camera.z)
        right, up, ahead = np.array(camera.axes()) @ offsets.T
        across = right / ahead / camera.half_width
        down = -up / ahead / camera.half_height
        return np.asarray((1 + np.column_stack([across, down])) * size / 2)

    return place


def _draw_plan(canvas: Canvas, game: Game, opacity: float) -> Viewport:
    """Draw the whole maze on a panel in the middle of the stage, and return its viewport."""
    stage = np.array([stage_fraction(canvas.size) * canvas.size[0], canvas.size[1]])
    low, high = np.reshape(extent(game.maze), (2, 2))
    scale = float((0.88 * stage / (high - low)).min())
    middle_x, middle_y = ((low + high) / 2).tolist()
    viewport = Viewport((0, 0, stage[0], stage[1]), (middle_x, middle_y), scale)

    half = (high - low) * scale / 2 + 0.02 * stage.min()
    canvas.add(shapes.boxes(stage / 2, half, 7 * canvas.scale, faded(SOLID_PANEL, opacity)))
    # Walls that are too dense to tell apart are kept faint, so that the lines stand out.
    brightness = 0.25 if is_crowded(viewport, game.maze) else 0.4
    draw_walls(canvas, viewport, game.maze, brightness * opacity)
    return viewport


def _draw_lines(canvas: Canvas, result: Result, place: Placer, fraction: float) -> None:
    """Draw the first part of each line, and the signs of the start and the exit."""
    unit = canvas.scale
    first, one_along = place(result.trail[0] + np.array([(0, 0), (1, 0)]))
    wall_height = float(norm(one_along - first))  # This is in pixels.
    width = clamp(0.3 * wall_height, 4 + 1.5 * unit, 12 * unit)
    best_route = _first_part(place(result.best_route), fraction)
    trail = _first_part(place(result.trail), fraction)
    if wall_height > 2 * width:  # In narrower passages, the edges would muddy the lines.
        canvas.add(shapes.strokes(best_route, 1.3 * width, EDGE))
        canvas.add(shapes.strokes(trail, (TRAIL_FRACTION + 0.3) * width, EDGE))
    canvas.add(shapes.strokes(best_route, width, BEST_ROUTE))
    canvas.add(shapes.strokes(trail, TRAIL_FRACTION * width, TRAIL))

    size = max(0.9 * width, 7 * unit)
    canvas.add(shapes.discs(first, 1.25 * size, EDGE))
    canvas.add(start_sign(first, size))
    if fraction == 1:
        last = place(result.best_route[-1:] if result.fewest else result.trail[-1:])
        canvas.add(shapes.discs(last, 1.4 * size, EDGE))
        canvas.add(exit_sign(last, size))


def _first_part(line: Array, fraction: float) -> Array:
    """Return the (n, 2, 2) segments that make up a fraction of a line. The last may be cut."""
    whole = segments(line)
    reached = fraction * len(whole)
    part = whole[: ceil(reached)]
    if len(part):
        start, end = part[-1]
        part[-1, 1] = end - (len(part) - reached) * (end - start)
    return part
