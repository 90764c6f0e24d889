"""The geometry of rooms: their size, centre and outline, and which one holds a point."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from math import dist
from typing import Any, NamedTuple, TypeVar

import numpy as np

from maze.base.arrays import Array, Point, cross, gap_to, norm, pick
from maze.base.spatial_index import BoxIndex, box_of, box_round
from maze.model.grid import grid_of
from maze.model.maze import NO_ROOM, OPEN, Maze, derived, lines_of
from maze.model.polygons import area_within

CLEAR = 0.1  # of a room's width: a centroid nearer than this to a wall will not do as the centre
HAIR = 1e-6  # of a room's width: the thickness given to a dangling wall when cutting it out
INTRICATE = 100  # lines in one room

T = TypeVar("T")


class Side(NamedTuple):
    """One line of a room's outline, directed so that the room is on its left."""

    line: int
    a: Point
    b: Point
    beyond: int  # the room on its right, or NO_ROOM


@dataclass(frozen=True)
class Measures:
    area: Array  # (R,)
    width: Array  # (R,) 4 area / perimeter: the side of a square, the diameter of a circle
    centroid: Array  # (R, 2)


def per_room(compute: Callable[[Maze, int], T]) -> Callable[[Maze, int], T]:
    """Like `derived`, but only for the intricate rooms: the rest are quick, and may be millions."""
    results_for = derived(lambda maze: dict[int, T]())

    @wraps(compute)
    def remembered(maze: Maze, room: int) -> T:
        if room not in intricate_rooms(maze):
            return compute(maze, room)
        if room not in (results := results_for(maze)):
            results[room] = compute(maze, room)
        return results[room]

    return remembered


@derived
def intricate_rooms(maze: Maze) -> frozenset[int]:
    """Those with so many sides and dangling walls that working on one would stall a frame."""
    counts = np.diff(maze.room_offsets)
    if len(dangling := _dangling(maze)[0]):
        for _, holding in room_index(maze).pairs(dangling.mean(axis=1), 0):
            np.add.at(counts, holding, 1)
    return frozenset(np.flatnonzero(counts > INTRICATE).tolist())


@derived
def measures(maze: Maze) -> Measures:
    room, a, b = _outlines(maze)
    anchor = corner_of_each_room(maze)  # measuring from it keeps precision far from the origin
    a, b = a - anchor[room], b - anchor[room]

    def total(values: Array) -> Array:
        return np.bincount(room, values, maze.room_count)

    turn = cross(a, b)
    area = np.maximum(total(turn) / 2, 1e-300)
    moment = np.stack([total((a[:, axis] + b[:, axis]) * turn) for axis in (0, 1)], axis=1)
    return Measures(area, 4 * area / total(norm(b - a)), anchor + moment / (6 * area[:, None]))


@derived
def typical_width(maze: Maze) -> float:
    """The width of an ordinary room, which sets the height of walls and the pace of walking."""
    if grid := grid_of(maze):
        return grid.pitch
    rooms = measures(maze)
    ends = maze.points[maze.lines]
    # The second figure counts dangling walls too, for a maze drawn inside one great room.
    by_lines = 4 * rooms.area.sum() / norm(ends[:, 1] - ends[:, 0]).sum()
    width = min(np.median(rooms.width), by_lines)
    return float(max(width, 0.05 * np.sqrt(rooms.area.mean())))  # slivers do not shrink the world


@derived
def centres(maze: Maze) -> Array:
    """(R, 2): each room's centroid where that is inside and clear of walls, else a roomy point."""
    if grid := grid_of(maze):
        from_bottom = grid.squares() * (1, -1) + (0.5, len(grid.rooms) - 0.5)
        return np.asarray(grid.origin + grid.pitch * from_bottom)
    rooms = measures(maze)
    room, a, b = _outlines(maze)
    inward = cross(b - a, rooms.centroid[room] - a) / norm(b - a)
    doubtful = {*room[inward < CLEAR * rooms.width[room]].tolist()}
    if len(dangling := _dangling(maze)[0]):
        for _, holding in room_index(maze).pairs(dangling.mean(axis=1), 0):
            doubtful.update(holding.tolist())
    found = rooms.centroid.copy()
    for index in doubtful:
        found[index] = _roomy_point(maze, index)
    return found


def centre(maze: Maze, room: int) -> Point:
    x, y = centres(maze)[room].tolist()
    return x, y


@per_room
def outline(maze: Maze, room: int) -> list[Side]:
    """The room's sides in order, anticlockwise; then those round each island in it."""
    listed = lines_of(maze, room)
    facts = zip(maze.points[maze.lines[listed]].tolist(), maze.sides[listed].tolist())
    leaving: dict[Point, list[Side]] = {}
    for line, ((p, q), (left, right)) in dict(zip(listed.tolist(), facts)).items():
        if room in (left, right):
            a, b, beyond = (p, q, right) if left == room else (q, p, left)
            leaving.setdefault(tuple(a), []).append(Side(line, tuple(a), tuple(b), beyond))
    sides: list[Side] = []
    for corner in list(leaving):
        while leaving[corner]:
            sides.append(leaving[corner].pop())
            corner = sides[-1].b
    return sides


def door_middles(maze: Maze, room: int) -> list[Point]:
    """Widest door first."""
    doors = [
        side
        for side in outline(maze, room)
        if side.beyond != NO_ROOM and maze.kinds[side.line] == OPEN
    ]
    doors.sort(key=lambda side: -dist(side.a, side.b))
    return [((side.a[0] + side.b[0]) / 2, (side.a[1] + side.b[1]) / 2) for side in doors]


@per_room
def is_plain(maze: Maze, room: int) -> bool:
    """Whether the room is convex and holds no dangling wall, so that any line across it is free."""
    sides = outline(maze, room)
    for side, after in zip(sides, [*sides[1:], sides[0]]):
        (ax, ay), (bx, by), (cx, cy) = side.a, side.b, after.b
        if after.a != side.b or (bx - ax) * (cy - by) < (by - ay) * (cx - bx):
            return False
    return not len(_dangling(maze)[1].touching(box_of(np.array([side.a for side in sides]))))


@per_room
def floor_polygon(maze: Maze, room: int) -> Any:
    """The room as a shapely polygon, with a hair-thin cut for each wall that dangles in it."""
    import shapely

    edges = shapely.linestrings([(side.a, side.b) for side in outline(maze, room)])
    polygon = area_within(edges)
    walls, index = _dangling(maze)
    inside = walls[index.touching(polygon.bounds)]
    if len(inside):
        hair = HAIR * measures(maze).width[room]
        cuts = shapely.buffer(shapely.linestrings(inside), hair, cap_style="square")
        polygon = polygon.difference(shapely.union_all(cuts))
    return polygon


def cut_rooms(maze: Maze, most: int) -> list[int]:
    """Up to so many rooms in which dangling walls meet, and keep one door from another."""
    if not len(dangling := _dangling(maze)[0]):
        return []
    import shapely

    holding = {r for _, rooms in room_index(maze).pairs(dangling.mean(axis=1), 0) for r in rooms}
    found = []
    for room in sorted(map(int, holding)):
        if len(doors := door_middles(maze, room)) < 2:
            continue
        parts = shapely.get_parts(floor_polygon(maze, room))
        if len(parts) > 1 and len({*shapely.STRtree(parts).nearest(shapely.points(doors))}) > 1:
            found.append(room)
        if len(found) == most:
            break
    return found


def room_at(maze: Maze, x: float, y: float) -> int:
    """The room that holds the point, or NO_ROOM."""
    if grid := grid_of(maze):
        column, up = ((v - low) // grid.pitch for v, low in zip((x, y), grid.origin))
        return grid.room(int(column), len(grid.rooms) - 1 - int(up))
    holding = []
    for room in room_index(maze).touching(box_round(x, y, 0)).tolist():
        low, high, a, b = _edges(maze, room)
        level = np.flatnonzero((low <= y) & (high > y))
        a, b = a[level] - (x, y), b[level] - (x, y)
        if np.count_nonzero((cross(a, b) > 0) == (b[:, 1] > a[:, 1])) % 2:
            holding.append(room)
    # Two rooms hold a point only where the outer one does not list its island.
    return min(holding, key=lambda room: measures(maze).area[room], default=NO_ROOM)


@per_room
def _edges(maze: Maze, room: int) -> tuple[Array, Array, Array, Array]:
    """Of each line that bounds the room: its least and greatest y, and its two ends."""
    listed = np.unique(lines_of(maze, room))
    a, b = maze.points[maze.lines[listed[(maze.sides[listed] == room).any(axis=1)]].T]
    return np.minimum(a[:, 1], b[:, 1]), np.maximum(a[:, 1], b[:, 1]), a, b


def nearest_room(maze: Maze, x: float, y: float) -> int:
    """The room that holds the point, or else the one that comes nearest to it."""
    if (room := room_at(maze, x, y)) != NO_ROOM:
        return room
    point = np.array([x, y])
    if grid := grid_of(maze):
        return int(np.argmin(norm(np.maximum(np.abs(centres(maze) - point) - grid.pitch / 2, 0))))
    rooms, a, b = _outlines(maze)
    return int(rooms[np.argmin(gap_to(point, a, b))])


@derived
def room_index(maze: Maze) -> BoxIndex:
    if grid := grid_of(maze):
        return BoxIndex(centres(maze) - grid.pitch / 2, centres(maze) + grid.pitch / 2)
    a, b = (maze.points[maze.lines[maze.room_lines, end]] for end in (0, 1))
    first = maze.room_offsets[:-1]
    low = np.minimum.reduceat(np.minimum(a, b), first)
    return BoxIndex(low, np.maximum.reduceat(np.maximum(a, b), first))


def _outlines(maze: Maze) -> tuple[Array, Array, Array]:
    """Every side of every room: the room, and the two ends with that room on the left."""
    line, right = np.nonzero(maze.sides != NO_ROOM)
    a, b = maze.lines[line, right], maze.lines[line, 1 - right]
    return maze.sides[line, right], maze.points[a], maze.points[b]


def corner_of_each_room(maze: Maze) -> Array:
    first_lines = maze.room_lines.take(maze.room_offsets[:-1])
    return pick(maze.points, maze.lines[:, 0].take(first_lines))


@derived
def _dangling(maze: Maze) -> tuple[Array, BoxIndex]:
    """The ends (n, 2, 2) of the walls that bound no room."""
    loose = (maze.sides[:, 0] == NO_ROOM) & (maze.sides[:, 1] == NO_ROOM) & (maze.kinds != OPEN)
    ends = maze.points[maze.lines[loose]]
    ends = ends[norm(ends[:, 1] - ends[:, 0]) > 0]
    return ends, BoxIndex.of(ends)


def _roomy_point(maze: Maze, room: int) -> Array:
    import shapely

    polygon, rooms = floor_polygon(maze, room), measures(maze)
    if polygon.geom_type == "MultiPolygon" and (ways_out := door_middles(maze, room)):
        way_out = shapely.Point(ways_out[0])  # dangling walls divide it: take the part with a door
        polygon = min(polygon.geoms, key=way_out.distance)
    centroid, width = shapely.Point(rooms.centroid[room]), rooms.width[room]
    if polygon.is_empty or (
        polygon.contains(centroid) and polygon.boundary.distance(centroid) >= CLEAR * width
    ):
        return np.asarray(rooms.centroid[room])
    tolerance = max(0.01 * width, 1e-4 * polygon.length)  # or a sliver would take for ever
    roomiest = shapely.get_point(shapely.maximum_inscribed_circle(polygon, tolerance), 0)
    point = roomiest if polygon.contains(roomiest) else polygon.representative_point()
    return np.array(point.coords[0])
