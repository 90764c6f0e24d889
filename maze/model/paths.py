"""Ways through rooms, round their corners and dangling walls. In the file's units."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import dist
from typing import Any

import numpy as np

from maze.base.arrays import Array, Point
from maze.model.graph import door_graph
from maze.model.grid import grid_of
from maze.model.maze import Maze, line_middles
from maze.model.polygons import triangles_of
from maze.model.rooms import centre, centres, floor_polygon, is_plain, measures

Portal = tuple[Point, Point]  # an edge to go through: its end on the left, then on the right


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
    """The points to go through after `start`, ending with `goal`.

    Both are in the room or its doors.

    The room is cut into triangles. The way runs through the middles of the edges between them,
    less any that it can skip while keeping well clear of the walls.
    """
    if grid_of(maze) or is_plain(maze, room):
        return [goal]
    import shapely

    floor = floor_polygon(maze, room)
    if floor.is_empty:
        return [goal]
    boundary, slack = floor.boundary, 1e-5 * measures(maze).width[room]
    roomy = floor.buffer(slack, join_style="mitre")
    shapely.prepare(roomy)

    def open_between(a: Point, b: Point) -> bool:
        line = shapely.LineString([a, b])
        # The slack lets a line begin in a door, but must not close the cut of a dangling wall.
        inner = shapely.LineString(np.array([a, b]) + np.outer([1e-3, -1e-3], np.subtract(b, a)))
        return bool(roomy.covers(line) and not inner.intersects(boundary))

    if open_between(start, goal):
        return [goal]
    way = [start, *map(_middle, portals_between(floor, start, goal) or []), goal]
    kept = [start]
    for index in range(1, len(way) - 1):
        shortcut = shapely.LineString([kept[-1], way[index + 1]])
        needed = 0.5 * boundary.distance(shapely.Point(way[index]))
        if not open_between(kept[-1], way[index + 1]) or boundary.distance(shortcut) < needed:
            kept.append(way[index])
    return [*kept[1:], goal]


def portals_between(floor: Any, start: Point, goal: Point) -> list[Portal] | None:
    """The edges to cross among the floor's triangles, by Dijkstra's search over their middles.

    None if there is no way.
    """
    import shapely

    triangles = triangles_of(floor)
    if not len(triangles):
        return None
    corners = shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)
    # The corners run anticlockwise, so on the way out the later one is on the left.
    exits = [list(zip(map(tuple, each[1:]), map(tuple, each))) for each in corners.tolist()]
    beyond = {edge[::-1]: triangle for triangle, edges in enumerate(exits) for edge in edges}
    first, last = (
        int(np.argmin(shapely.distance(triangles, shapely.Point(end)))) for end in (start, goal)
    )

    entered: dict[int, tuple[int, Portal]] = {}  # from which triangle, and where
    frontier = [(0.0, first, first, (start, start))]
    while frontier and last not in entered:
        length, triangle, previous, portal = heappop(frontier)
        if triangle not in entered:
            entered[triangle] = previous, portal
            for edge in filter(beyond.__contains__, exits[triangle]):
                step = dist(_middle(portal), _middle(edge))
                heappush(frontier, (length + step, beyond[edge], triangle, edge))
    if last not in entered:
        return None
    portals = []
    while last != first:
        last, portal = entered[last]
        portals.append(portal)
    return portals[::-1]


def _middle(portal: Portal) -> Point:
    (ax, ay), (bx, by) = portal
    return (ax + bx) / 2, (ay + by) / 2
