"""Ways through rooms, round their corners and dangling walls. In the file's units."""

from collections.abc import Sequence

import numpy as np

from maze.base.arrays import Array, Point
from maze.model.graph import door_graph
from maze.model.grid import grid_of
from maze.model.maze import Maze, line_middles
from maze.model.navmesh import NavMesh
from maze.model.rooms import centre, centres, floor_polygon, is_plain, measures, per_room

DOOR_SLACK = 1e-3  # of a room's width: a way that begins in a door is in the room after so far


def route_line(maze: Maze, route: Sequence[int]) -> Array:
    """(n, 2): from centre to centre, through the middle of each door and round any corner."""
    if grid_of(maze):
        return np.asarray(centres(maze)[list(route)])
    points = [centre(maze, route[0])]
    for room, other in zip(route, route[1:]):
        x, y = line_middles(maze, door_graph(maze).line_between(room, other)).tolist()
        points += way_across(maze, room, points[-1], (x, y))
        points += way_across(maze, other, (x, y), centre(maze, other))
    return np.array(points)


def way_across(maze: Maze, room: int, start: Point, goal: Point) -> list[Point]:
    """The points after `start`, ending with `goal`. Both are in the room or its doors."""
    if grid_of(maze) or is_plain(maze, room):
        return [goal]
    way = navmesh_of(maze, room).way(start, goal, DOOR_SLACK * measures(maze).width[room])
    return [(x, y) for x, y in way.tolist()]


@per_room
def navmesh_of(maze: Maze, room: int) -> NavMesh:
    return NavMesh(floor_polygon(maze, room))
