"""Bake what the page needs for walking: the walls' clearances, the rooms, the routes and the coins.

`js/course.js` reads it. Lengths are in wall heights from the middle of the maze. Positions keep all
64 bits, since a door may be a millionth as wide as the maze.
"""

from collections.abc import Sequence

import numpy as np

from maze.base.arrays import Array
from maze.base.progress import task
from maze.base.spatial_index import box_of
from maze.geometry.funnels import profile_of
from maze.geometry.walls import Walls, walls_of
from maze.model.graph import next_rooms
from maze.model.maze import NO_ROOM, Maze
from maze.model.paths import route_line
from maze.model.rooms import centres, measures
from viewer.base.camera import place_of
from viewer.base.thing import Thing
from viewer.game.walker import opening_pose
from viewer.web.packing import pack, pack_lists

STRAIGHT = 1e-9  # A knot is left out if the clearance's slope changes there by less than this.


def bake_course(maze: Maze, things: Sequence[Thing]) -> dict[str, object]:
    """Return everything about a maze that decides where the walker can go, ready for JSON."""
    walls = walls_of(maze)
    pose = opening_pose(maze)
    x, y = place_of(pose, walls)
    return {
        "origin": walls.origin,
        "scale": walls.scale,
        "box": box_of(walls.vertices),
        "start": {"x": x, "y": y, "yaw": pose.yaw, "pitch": pose.pitch},
        "exitRooms": [int(room) for room in maze.exits],
        "coins": _coins(walls, things),
        "obstacles": _obstacles(walls),
        "rooms": _rooms(maze, walls),
    }


def _coins(walls: Walls, things: Sequence[Thing]) -> list[dict[str, float]]:
    """Return each coin's place, and its index among the things."""
    coins = []
    for number, thing in enumerate(things):
        if thing.shape == "coin":
            x, y = walls.point_from_file(thing.x, thing.y)
            coins.append({"x": x, "y": y, "number": number})
    return coins


def _obstacles(walls: Walls) -> dict[str, object]:
    """Return the walls, and the clearance along each, for `js/collision.js`."""
    profiles = []
    with task("Measuring the doors", len(walls.ends)) as advance:
        for wall in range(len(walls.ends)):
            profiles.append(_knots(walls, wall))
            advance(1)
    return {
        "vertices": pack(walls.vertices.astype(np.float64)),
        "ends": pack(walls.ends),
        "kinds": pack(walls.kinds),
        "knots": pack_lists(profiles),
    }


def _knots(walls: Walls, wall: int) -> Array:
    """Return a row with the fraction and the clearance at each place where a profile bends."""
    knots = np.transpose(profile_of(walls, wall))
    if len(knots) == 2:
        return knots
    run, rise = np.diff(knots, axis=0).T
    bends = np.abs(np.diff(rise / run)) > STRAIGHT
    return knots.compress([True, *bends, True], axis=0)


def _rooms(maze: Maze, walls: Walls) -> dict[str, object]:
    """Return the lines round each room, and the leg of the route that leads on from it.

    A leg runs from a room's centre to just before the centre of the next room toward an exit.
    """
    onward, _ = next_rooms(maze)
    legs = []
    with task("Finding the routes", maze.room_count) as advance:
        for room, following in enumerate(onward.tolist()):
            if following == NO_ROOM:
                legs.append(walls.from_file(centres(maze)[[room]]))
            else:
                legs.append(walls.from_file(route_line(maze, [room, following])[:-1]))
            advance(1)
    return {
        "points": pack(walls.from_file(maze.points).astype(np.float64)),
        "lines": pack(maze.lines),
        "sides": pack(maze.sides),
        "areas": pack(measures(maze).area.astype(np.float32)),
        "onward": pack(onward),
        "legs": pack_lists(legs),
    }
