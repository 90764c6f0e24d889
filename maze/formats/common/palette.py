"""The colours of our plans. The readers know them, so half-walls and wildcards read back."""

import numpy as np

from maze.base.arrays import Array
from maze.model.grid import grid_of
from maze.model.maze import HALF_WALL, WALL, WILDCARD, Maze
from maze.model.rooms import measures, typical_width

Rgb = tuple[int, int, int]

PAPER: Rgb = (255, 255, 255)
OUTSIDE: Rgb = (253, 254, 255)  # round a grid that is no rectangle: like paper, but no floor
LINE_COLOURS: dict[int, Rgb] = {
    HALF_WALL: (74, 144, 217),
    WILDCARD: (122, 44, 160),
    WALL: (24, 24, 28),
}
START_COLOUR: Rgb = (22, 163, 74)  # a disc, and the exit a square, for those who see no difference
EXIT_COLOUR: Rgb = (220, 38, 38)
ROUTE_COLOUR: Rgb = (255, 184, 48)

# In typical room widths.
LINE_WIDTHS = {WALL: 0.125, WILDCARD: 0.125, HALF_WALL: 0.07}
ROUTE_WIDTH = 0.2
MARGIN = 0.75
MARK_RADIUS = 0.28  # leaves paper between a mark and the walls
SMALLEST_MARKED = 0.3  # a narrower room gets the mark of one this wide, or it could not be seen

# Differences between channels, of 255.
GREEN_OVER_RED, GREEN_OVER_BLUE = 40, 30  # takes in dark and sea greens, but not olive or cyan
RED_OVER_REST = 70  # more than brown ink or pink paper has
RED_TINGE = 70  # between green and blue: with more it is orange or magenta

MOST_MARKS = 16  # of one colour in someone else's drawing; more are the dots of a route
# Open ground shows no lattice, so our PNG of a grid states it in a text chunk of this name:
# the picture's width and height, then a room, a wall and the margin, all in pixels.
LATTICE_KEY = "Lattice"


def as_hex(ink: Rgb) -> str:
    return "#" + bytes(ink).hex()


def mark_radius(maze: Maze, room: int) -> float:
    width = typical_width(maze)
    own = width if grid_of(maze) else measures(maze).width[room]
    return MARK_RADIUS * float(np.clip(own, SMALLEST_MARKED * width, width))


def is_green(colours: Array) -> Array:
    """For (..., 3) colours out of 255: whether each would be taken for a start mark."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    return np.asarray((green - red > GREEN_OVER_RED) & (green - blue > GREEN_OVER_BLUE))


def is_red(colours: Array) -> Array:
    red, green, blue = np.moveaxis(colours, -1, 0)
    lead, tinge = red - np.maximum(green, blue), np.abs(green - blue)
    return np.asarray((lead > RED_OVER_REST) & (tinge < RED_TINGE))
