"""Reasons to distrust a traced maze."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from maze.base.arrays import Array
from maze.formats.raster.tracing.ink import grown
from maze.formats.raster.tracing.network import Network
from maze.model.graph import door_graph
from maze.model.maze import Maze
from maze.model.rooms import measures

MOST_OPEN = 0.5  # of the maze's width: the gaps together
IN_ONE_PIECE = 0.7  # of the floor can be reached
NARROWEST_WAY = 0.28  # corridors: a route through less has found a break in a wall
MOST_GAPS = 4


def doubt_of_walls(maze: Maze, network: Network, gaps: list[float]) -> str:
    """Takes the widths of the gaps in the border."""
    parts = np.bincount(door_graph(maze).parts(), measures(maze).area)
    open_share = sum(gaps) / max(np.count_nonzero(network.region) ** 0.5, 8 * network.corridor)
    if open_share > MOST_OPEN or len(gaps) > MOST_GAPS:
        return "much of the outer wall is open, so some walls may have been missed"
    if parts.max() < IN_ONE_PIECE * parts.sum():
        return "the floor falls into separate parts, so something may have been taken for a wall"
    return ""


def doubt_of_route(rooms: list[Array], network: Network, faint_ink: Array) -> str:
    """Takes the (n, 2) corners of each room of the route.

    The route must hold if fainter ink is wall too, and if a wall's small breaks are mended.
    """
    pen = ImageDraw.Draw(page := Image.new("L", network.walls.shape[::-1]))
    for number, corners in enumerate(rooms):
        # The first and the last few are left out, since a mark or a sprite may stand in them.
        colour = 2 if number < min(3, len(rooms) / 2) else 3 if number >= len(rooms) - 3 else 1
        pen.polygon(corners.ravel().tolist(), colour)
    route = np.asarray(page)
    on_route = grown(route > 0, 1.5)
    for blocked, doubt in (
        (faint_ink | network.walls, "the route crosses a faint line, which may be a wall"),
        (
            grown(network.walls, NARROWEST_WAY * network.corridor / 2),
            "the route squeezes through what may be a break in a wall",
        ),
    ):
        parts = ndimage.label(on_route & (~blocked | (route > 1)))[0]
        if (route == 3).any() and not np.intersect1d(parts[route == 2], parts[route == 3]).any():
            return doubt
    return ""
