"""The shortest line along a route, as if a string were pulled tight. In the file's units.

The floor along the route, less a margin by the walls, is cut into convex pieces. The edges between
them are the portals, and the funnel algorithm finds the shortest line through those.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from maze.base.arrays import Array, Point, left_of
from maze.model.grid import grid_of
from maze.model.maze import OPEN, Maze
from maze.model.navmesh import NavMesh
from maze.model.paths import route_line, way_across
from maze.model.rooms import centre, centres, floor_polygon

Portal = tuple[Point, Point]  # an edge to go through: its end on the left, then on the right

HAIR = 1e-3  # of the clearance: too little to see, and far more than rounding errors
BINARY_STEP = 2.0**-10  # of a cell: sums of these are exact, so portals that meet share an end


def taut_line(
    maze: Maze, route: Sequence[int], start: Point, goal: Point, clearance: float
) -> Array:
    """(n, 2) from `start` to `goal`, which are in or beside the route's first and last rooms.

    It keeps `clearance` (under half a room) from the walls, and takes a narrower door midway.
    """
    if grid := grid_of(maze):
        way = _through_squares(centres(maze)[list(route)], grid.pitch, start, goal, clearance)
    else:
        way = _through_polygons(maze, route, start, goal, clearance)
    line = np.array([start, *way, goal])
    is_new = ~np.isclose(line[1:-1], line[:-2], rtol=0, atol=HAIR * clearance / 10).all(axis=1)
    is_new &= ~np.isclose(line[1:-1], goal, rtol=0, atol=HAIR * clearance / 10).all(axis=1)
    return np.array([start, *line[1:-1][is_new], goal])


def funnel(start: Point, portals: Iterable[Portal], goal: Point) -> list[Point]:
    """The shortest line through the portals, in linear time (Lee and Preparata).

    The way is settled up to its last point, the apex. From there two chains hold the shortest
    ways to the two ends of the latest portal.
    """
    way = [start]
    lefts: deque[Point] = deque()
    rights: deque[Point] = deque()

    def extend(chain: deque[Point], other: deque[Point], side: int, point: Point) -> None:
        while chain:
            before = chain[-2] if len(chain) > 1 else way[-1]
            if side * _turn(before, chain[-1], point) > 0:
                break
            chain.pop()  # the string no longer bends round this corner
        while not chain and other and side * _turn(way[-1], other[0], point) < 0:
            way.append(other.popleft())  # it has swung past the other side, and is caught there
        chain.append(point)

    for left, right in portals:
        extend(lefts, rights, 1, left)
        extend(rights, lefts, -1, right)
    extend(lefts, rights, 1, goal)
    return [*way, *lefts]


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive if c is to the left of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _through_squares(
    middles: Array, pitch: float, start: Point, goal: Point, clearance: float
) -> Array:
    """Each cell has a clear square in its middle. The portals are the sides of those squares."""
    cells = np.rint((middles - middles[0]) / pitch)
    reach = max((0.5 - clearance / pitch) // BINARY_STEP, 1) * BINARY_STEP
    ahead = reach * np.diff(cells, axis=0)
    gates = np.stack([cells[:-1] + ahead, cells[1:] - ahead], axis=1).reshape(-1, 2)
    aside = left_of(ahead).repeat(2, axis=0)
    ends = (np.array([start, goal]) - middles[0]) / pitch
    inner = reach - BINARY_STEP / 2  # an end must not lie on a portal
    first, last = map(tuple, np.clip(ends, cells[[0, -1]] - inner, cells[[0, -1]] + inner).tolist())
    portals = zip(map(tuple, (gates + aside).tolist()), map(tuple, (gates - aside).tolist()))
    return np.asarray(middles[0] + pitch * np.array(funnel(first, portals, last)))


def _through_polygons(
    maze: Maze, route: Sequence[int], start: Point, goal: Point, clearance: float
) -> Array:
    import shapely

    hair = HAIR * clearance
    rooms = [shapely.make_valid(floor_polygon(maze, room)) for room in route]
    first, last = _within(rooms[0], start, 4 * hair), _within(rooms[-1], goal, 4 * hair)
    thread = [
        first,
        *way_across(maze, route[0], first, centre(maze, route[0])),
        *route_line(maze, route).tolist(),
        *way_across(maze, route[-1], centre(maze, route[-1]), last),
    ]
    # The margins would close a narrow door, so a thread from door to door is added back.
    kept_open = shapely.LineString(thread).buffer(hair, quad_segs=1)
    floor = _clear_floor(maze, shapely.union_all(rooms), clearance).union(kept_open)
    portals = NavMesh(floor).portals(first, last)
    return np.array(thread if portals is None else funnel(first, _pairs(portals), last))


def _pairs(portals: Array) -> list[Portal]:
    return [((ax, ay), (bx, by)) for (ax, ay), (bx, by) in portals.tolist()]


def _clear_floor(maze: Maze, floor: Any, clearance: float) -> Any:
    import shapely

    walls = shapely.linestrings(maze.points[maze.lines[maze.kinds != OPEN]])
    shapely.prepare(floor)
    near = shapely.multilinestrings(walls[shapely.dwithin(floor, walls, clearance)])
    margins = shapely.buffer(shapely.get_parts(shapely.line_merge(near)), clearance, quad_segs=3)
    return floor.difference(shapely.union_all(margins))


def _within(room: Any, point: Point, depth: float) -> Point:
    """The nearest point that is at least so deep in the room."""
    import shapely

    inside = room.buffer(-depth)
    if inside.is_empty:
        return point
    x, y = shapely.shortest_line(inside, shapely.Point(point)).coords[0]
    return x, y
