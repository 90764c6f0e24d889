"""What a game paints on the ground: the search, a mouse's markings and the hint."""

from math import degrees

import numpy as np

from maze.base.arrays import Array, norm, unit
from maze.geometry.walls import room_places, rooms_in
from maze.model.maze import Maze
from maze.solvers import FOUND, UNSEEN, VISITED
from viewer.base.camera import heading
from viewer.game.game import Game
from viewer.render import shapes
from viewer.render.frame import Frame
from viewer.render.marks import MARGIN
from viewer.render.mesh import Mesh
from viewer.render.vertices import joined
from viewer.ui.overlays.canvas import GOLD, SKY_BLUE, WHITE, faded
from viewer.ui.overlays.markings import MOST_SPOTS, marking_shapes

MOST_ROOMS, NEAR_TEXTS = 1200, 40  # the nearest
OUTLINE = (0.1, 0.08, 0.05, 0.75)  # so that a mark shows on snow as well as on stone


def floor_marks(game: Game, frame: Frame) -> Array:
    eye, marks = (frame.camera.x, frame.camera.y), [shapes.NO_SHAPES]
    if game.last_run:
        marks += _search(game.maze, game.last_run.rooms, frame)
    if game.markings:
        up = heading(90 * round(degrees(frame.camera.yaw) / 90))
        texts = MOST_SPOTS if frame.camera.above_walls else NEAR_TEXTS
        marks.append(marking_shapes(game.markings, eye, lambda at: at - eye, up, MARGIN, texts))
    if game.hint:
        places, ahead = game.hint.arrows.transpose(1, 0, 2)
        places, ways = places - eye, unit(ahead - places)
        for width, colour in ((0.075, OUTLINE), (0.05, GOLD)):
            marks.append(shapes.arrows(places, ways, 0.13, width, colour, MARGIN))
    return joined(marks)


def _search(maze: Maze, states: Array, frame: Frame) -> list[Array]:
    """A disc in each room that has been searched, and a ring in each on the frontier."""
    rooms = rooms_in(maze, Mesh([frame]).regions[0])
    rooms = rooms[states[rooms] != UNSEEN]
    places = room_places(maze, rooms) - (frame.camera.x, frame.camera.y)
    nearest = np.argsort(norm(places))[:MOST_ROOMS]
    visited, found = (places[nearest][states[rooms[nearest]] == each] for each in (VISITED, FOUND))
    return [
        shapes.discs(visited, 0.2, faded(SKY_BLUE, 0.6), margin=MARGIN),
        shapes.discs(found, 0.3, OUTLINE, 0.12, MARGIN),
        shapes.discs(found, 0.28, WHITE, 0.08, MARGIN),
    ]
