"""Divide a wall drawing of any shape into rooms: triangulate it, and merge triangles into rooms."""

from collections import defaultdict
from math import atan2, dist

import numpy as np
import shapely

from maze.base.arrays import Array, bounds, cross, norm
from maze.base.disjoint_sets import DisjointSets
from maze.base.errors import MazeError
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed
from maze.formats.vector.wall_drawing import (
    OPEN_OUTLINE,
    Drawing,
    Drawn,
    Edge,
    corridor_width,
    edge_of,
    triangulate,
)
from maze.model.maze import NO_ROOM, OPEN, Maze, border_lines, line_middles
from maze.model.polygons import from_polygons
from maze.model.rooms import centres, room_at

LARGEST_ROOM = 1.5  # squares of the corridors' width
DEEPEST_DENT = 0.2  # radians: a room may be this far from convex, as along the inside of a curve
SANE_WIDTHS = (0.01, 1e4)  # drawing units: corridors outside this range are scaled to 1
WELD = 0.6  # stroke widths: ends so near overlap on the page
WELD_RANGE = (0.03, 0.08)  # corridor widths: enough for rounding, too little to shut a door
NOTCH_AREA = 1.5  # squares of its mouth: a notch in the border is no deeper than it is wide
MOST_OPEN = 1 / 3  # of the outline: entrances take far less
LEAST_INDOORS = 0.4  # of the hull's floor: less, and the lines enclose no maze
MARK_REACH = 2  # corridor widths from a room's centre to a mark just outside it


def rooms_from_walls(drawing: Drawing) -> Parsed:
    low, high = bounds(drawing.ends)
    width = corridor_width(drawing.ends)
    scale = 1.0 if SANE_WIDTHS[0] < width < SANE_WIDTHS[1] or not width else 1 / width

    def upright(points: Array) -> Array:
        return np.asarray((points - (low[0], high[1])) * (scale, -scale))

    tolerance = scale * float(np.clip(WELD * drawing.stroke, *np.multiply(WELD_RANGE, width)))
    points, triangles, drawn = triangulate(upright(drawing.ends), drawing.kinds, tolerance)
    middles = points[triangles].mean(axis=1) / (scale, -scale) + (low[0], high[1])
    solid = np.zeros(len(triangles), bool)
    solid[shapely.STRtree(drawing.blocks).query(shapely.points(middles), "within")[0]] = True
    indoors = _indoors(points, triangles, drawn, solid)
    rooms = merged_rooms(points, indoors, drawn, LARGEST_ROOM * (width * scale) ** 2)

    kinds = [_kind(drawn, edge) for room in rooms for edge in room_edges(room)]
    maze = from_polygons(
        points[np.concatenate(rooms)], np.array([len(room) for room in rooms]), np.array(kinds)
    )

    def marked(marks: Array) -> list[int]:
        nearest = (_room_near(maze, mark, width * scale) for mark in upright(marks))
        return [room for room in nearest if room != NO_ROOM]

    starts, exits = marked(drawing.starts), marked(drawing.exits)
    about = f"an SVG drawing, divided into {maze.room_count:,} rooms by its geometry"
    gaps = [int(maze.sides[lines[0]].max()) for lines in gap_lines(maze)]
    return Parsed(maze, Clues(starts, exits, gaps), "svg", about)


def room_edges(room: list[int]) -> list[Edge]:
    return list(zip(room, [*room[1:], room[0]]))


def _kind(drawn: Drawn, edge: Edge) -> int:
    return drawn.get(edge_of(*edge), OPEN)


def _areas(points: Array, triangles: Array) -> Array:
    a, b, c = points[triangles].transpose(1, 0, 2)
    return cross(b - a, c - a) / 2


def _indoors(points: Array, triangles: Array, drawn: Drawn, solid: Array) -> Array:
    """The triangles of the maze, without those outside it or in the notches of a jagged border."""
    owner = {
        edge: index
        for index, corners in enumerate(triangles.tolist())
        for edge in room_edges(corners)
    }
    outside, parts = len(triangles), DisjointSets(len(triangles) + 1)
    for (p, q), triangle in owner.items():
        if edge_of(p, q) not in drawn:
            parts.join(triangle, owner.get((q, p), outside))
    part = np.array([parts.find(index) for index in range(outside + 1)])

    mouths, perimeter = np.zeros(outside + 1), 0.0  # how much of the hull each part is open along
    for (p, q), triangle in owner.items():
        if part[triangle] != part[outside] and part[owner.get((q, p), outside)] == part[outside]:
            perimeter += (length := dist(points[p], points[q]))
            mouths[part[triangle]] += length * (_kind(drawn, (p, q)) == OPEN)
    area = np.bincount(part[:-1], _areas(points, triangles) * ~solid, outside + 1)
    area[part[outside]] = 0
    kept = area > NOTCH_AREA * mouths**2
    kept[np.argmax(area)] = True
    if mouths[kept].sum() > MOST_OPEN * perimeter or area[kept].sum() <= LEAST_INDOORS * area.sum():
        raise MazeError(OPEN_OUTLINE)
    return np.asarray(triangles[kept[part[:-1]] & ~solid])


def merged_rooms(points: Array, triangles: Array, drawn: Drawn, largest: float) -> list[list[int]]:
    """Rub out the longest undrawn edges first, while the rooms stay small and nearly convex."""
    xy = points.tolist()
    rooms, areas = dict(enumerate(triangles.tolist())), _areas(points, triangles).tolist()
    owner = {edge: index for index, room in rooms.items() for edge in room_edges(room)}

    def turn(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = xy[a], xy[b], xy[c]
        return atan2(
            (bx - ax) * (cy - by) - (by - ay) * (cx - bx),
            (bx - ax) * (cx - bx) + (by - ay) * (cy - by),
        )

    inner = [(p, q) for p, q in owner if p < q and (q, p) in owner and (p, q) not in drawn]
    for p, q in sorted(inner, key=lambda edge: -dist(xy[edge[0]], xy[edge[1]])):
        one, other = owner[p, q], owner[q, p]
        left, right = rooms[one], rooms[other]
        left = left[left.index(q) :] + left[: left.index(q)]  # from q round to p
        right = right[right.index(p) :] + right[: right.index(p)]
        joined = left[:-1] + right[:-1]
        convex = min(turn(left[-2], p, right[1]), turn(right[-2], q, left[1])) > -DEEPEST_DENT
        if convex and areas[one] + areas[other] <= largest and len(set(joined)) == len(joined):
            rooms[one], areas[one] = joined, areas[one] + areas[other]
            owner.update(dict.fromkeys(room_edges(rooms.pop(other)), one))
    return list(rooms.values())


def gap_lines(maze: Maze) -> list[Array]:
    """The lines of each run of open border, in reading order."""
    lines = np.flatnonzero(border_lines(maze) & (maze.kinds == OPEN))
    runs, members = DisjointSets(len(maze.points)), defaultdict(list)
    for p, q in maze.lines[lines].tolist():
        runs.join(p, q)
    for line in lines.tolist():
        x, y = line_middles(maze, line)
        members[runs.find(int(maze.lines[line, 0]))].append((-y, x, line))
    return [np.array([line for *_, line in run]) for run in sorted(map(sorted, members.values()))]


def _room_near(maze: Maze, mark: Array, width: float) -> int:
    """A mark may stand just outside a gap."""
    if (room := room_at(maze, mark[0], mark[1])) != NO_ROOM:
        return room
    apart = norm(centres(maze) - mark)
    return int(apart.argmin()) if apart.min() < MARK_REACH * width else NO_ROOM
