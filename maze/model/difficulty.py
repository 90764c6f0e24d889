"""Measure how hard a maze is for a person, and name that with a level.

A person loses time at each wrong turn that leaves the route, and the more so the longer it takes to
see that it leads nowhere. So each wrong turn scores by its length and its winding, and the scores
are added up. Lengths are in passage widths, not in rooms, so it hardly matters how finely the floor
is cut into rooms.
"""

from bisect import bisect_right

import numpy as np

from maze.base.arrays import Array, norm
from maze.model.graph import (
    UNREACHED,
    Graph,
    door_graph,
    line_lengths,
    moves_to_exit,
    rooms_to_exit,
)
from maze.model.grid import grid_of
from maze.model.maze import NO_ROOM, OPEN, Maze, border_lines, derived, has_thick_walls
from maze.model.rooms import centres, measures

LEVELS = range(1, 6)
LEVEL_STARTS = (10, 25, 55, 120)  # Levels 2, 3, 4 and 5 begin at these difficulties.
MOUTH_DEPTH = 2.5  # Openings that meet within so many passage widths of the route are one choice.


@derived
def difficulty(maze: Maze) -> float | None:
    """Return the sum of the wrong turns' scores, or None if there is no route.

    A wrong turn's effort is the distance walked to a room in it, plus the amount by which that
    exceeds the straight line, for the room where this is greatest. It scores the logarithm of that
    to base 2. So a dead end one width deep scores nothing, and each doubling adds 1.
    """
    if moves_to_exit(maze)[maze.start] == UNREACHED:
        return None
    graph = door_graph(maze)
    places = centres(maze) / _passage_width(maze)
    route = rooms_to_exit(maze, maze.start)
    walked, previous, junction = graph.walks_from(route, places)

    # No one strays beyond the exit, or into a room that cannot be reached.
    is_astray = (previous >= 0) & (junction != route[-1])
    rooms = np.flatnonzero(is_astray)
    straight = norm(places[rooms] - places[junction[rooms]])
    wrong_turn = _wrong_turns(graph, is_astray, walked, previous)[rooms]
    efforts = np.ones(graph.size)
    np.maximum.at(efforts, wrong_turn, 2 * walked[rooms] - straight)
    return round(float(np.log2(efforts).sum()), 2)


def level_of(maze: Maze) -> int:
    """Return the maze's level, from 1 to 5. A maze with no route has level 1."""
    return LEVELS[bisect_right(LEVEL_STARTS, difficulty(maze) or 0)]


def _passage_width(maze: Maze) -> float:
    """Return the usual distance between the middles of two passages that lie side by side.

    A passage has a wall on each side, so this is twice the area over the length of the walls'
    faces. It does not depend on the rooms.
    """
    walls = np.flatnonzero((maze.kinds != OPEN) | border_lines(maze))
    faces = (maze.sides[walls] != NO_ROOM).sum(axis=1) @ line_lengths(maze, walls)
    if has_thick_walls(maze):  # They take up area too, so measure round the whole maze.
        from scipy.spatial import ConvexHull  # It is slow to load.

        area = ConvexHull(maze.points[np.unique(maze.lines[walls])]).volume
    elif grid := grid_of(maze):
        area = maze.room_count * grid.pitch**2
    else:
        area = measures(maze).area.sum()
    return float(2 * area / faces)


def _wrong_turns(graph: Graph, is_astray: Array, walked: Array, previous: Array) -> Array:
    """Label the rooms so that those of one wrong turn are alike.

    A room belongs with the room before it on the walk from the route. Neighbours close to the route
    belong together too, so that a wide opening or a hall is one choice, however many rooms it has.
    """
    a, b = graph.pairs.T
    is_walked = (previous[a] == b) | (previous[b] == a)
    is_in_mouth = np.maximum(walked[a], walked[b]) <= MOUTH_DEPTH
    links = is_astray[a] & is_astray[b] & (is_walked | is_in_mouth)
    return Graph(graph.size, graph.pairs[links], graph.lines[links]).parts()
