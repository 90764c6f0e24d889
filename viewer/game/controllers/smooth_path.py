"""From a list of rooms to a smooth line that a walker can follow. In wall heights.

Every step is lazy, so a route of a million rooms costs only the next few. A None in a stream
means that the runner is still thinking, and is passed along.
"""

from collections.abc import Iterable, Iterator
from math import dist

import numpy as np

from maze.base.arrays import Point, nearest_share, norm
from maze.base.spatial_index import box_of
from maze.geometry.gaps import CLEARANCE
from maze.geometry.walls import Walls, walls_of
from maze.model.graph import door_graph
from maze.model.grid import grid_of
from maze.model.maze import Maze, line_middles
from maze.model.paths import way_across
from maze.model.rooms import centre, is_plain
from viewer.game.walker import obstacles_of

DEEPEST_SWING = 0.6  # toward the centre of a room that is only passed through
BERTH = 1.15  # of a post's clearance: how widely to go round it
MOST_DETOURS = 24  # on one straight stretch
CURVE_POINTS = 6

Points = Iterator[Point | None]


def smooth_path(
    maze: Maze, start: Point, room: int, rooms: Iterable[int | None], door: int | None = None
) -> Points:
    """From `start`, in the file's units and in `room`, through `rooms` to the last one's centre.

    `door` is the line to leave the first room by, where there is a choice.
    """
    walls, obstacles = walls_of(maze), obstacles_of(maze)
    stops = (
        stop and obstacles.settle(*walls.point_from_file(*stop))
        for stop in _stops(maze, start, room, rooms, door)
    )
    here = walls.point_from_file(*start)
    return _rounded(maze, here, _round_posts(maze, here, stops))


def _stops(
    maze: Maze, here: Point, room: int, rooms: Iterable[int | None], door: int | None
) -> Points:
    graph, from_door = door_graph(maze), False
    for onward in rooms:
        if onward is None:
            yield None
            continue
        line = graph.line_between(room, onward) if from_door or door is None else door
        x, y = line_middles(maze, line).tolist()
        yield from (_between_doors if from_door else way_across)(maze, room, here, (x, y))
        here, room, from_door = (x, y), onward, True
    yield from way_across(maze, room, here, centre(maze, room))


def _between_doors(maze: Maze, room: int, entry: Point, exit: Point) -> list[Point]:
    """Swing toward the centre, so that each door is met squarely."""
    middle = centre(maze, room)
    if grid_of(maze):
        return [middle, exit]
    if is_plain(maze, room):
        x, y = (entry[0] + exit[0]) / 2, (entry[1] + exit[1]) / 2
        share = min(1.0, DEEPEST_SWING * walls_of(maze).scale / (dist((x, y), middle) or 1))
        return [(x + share * (middle[0] - x), y + share * (middle[1] - y)), exit]
    direct = way_across(maze, room, entry, exit) if entry != exit else []
    if len(direct) > 1:
        return direct
    return way_across(maze, room, entry, middle) + way_across(maze, room, middle, exit)


def _round_posts(maze: Maze, here: Point, stops: Points) -> Points:
    """Add a stop beside each post that a stretch would graze."""
    walls, obstacles, roomy = walls_of(maze), obstacles_of(maze), grid_of(maze) is not None
    for stop in stops:
        if stop is None:
            yield None
            continue
        ahead, detours = [stop], 0
        while ahead:
            detour = None if roomy or detours >= MOST_DETOURS else _detour(walls, here, ahead[-1])
            if detour:
                ahead.append(obstacles.settle(*detour))
                detours += 1
            elif dist(here, following := ahead.pop()) > 1e-12:
                here = following
                yield here


def _detour(walls: Walls, start: Point, end: Point) -> Point | None:
    a, b = ends = np.array([start, end])
    posts = walls.ends[walls.index.touching(box_of(ends, CLEARANCE))].ravel()
    share = nearest_share(walls.posts[posts], a, b)
    away = a + share[:, None] * (b - a) - walls.posts[posts]
    room = np.where((share > 0) & (share < 1), norm(away) / walls.clearance[posts], np.inf)
    if not 0 < room.min(initial=np.inf) < 0.97:
        return None
    worst = np.argmin(room)
    x, y = (walls.posts[posts[worst]] + away[worst] * BERTH / room[worst]).tolist()
    return x, y


def _rounded(maze: Maze, before: Point, stops: Points) -> Points:
    """Turn each corner into a curve, within a disc that holds no wall."""
    obstacles, corner = obstacles_of(maze), None
    for after in stops:
        if after is None:
            yield None
            continue
        if corner:
            back, on = dist(before, corner), dist(corner, after)
            radius = min(obstacles.free_radius(*corner), back, on / 2)
            (x, y), length = corner, back * on
            ux, uy, vx, vy = before[0] - x, before[1] - y, after[0] - x, after[1] - y
            if abs(ux * vx + uy * vy) >= 0.995 * length:  # straight on, or straight back
                yield (before := corner)
            else:
                for step in range(CURVE_POINTS + 1):
                    t = step / CURVE_POINTS
                    u, v = (1 - t) ** 2 * radius / back, t * t * radius / on
                    yield (before := (x + u * ux + v * vx, y + u * uy + v * vy))
        corner = after
    if corner:
        yield corner
