"""The hint: a shortest route to the exit from wherever the walker is.

Each room knows the next room toward the exit, so a route is found by following those links. A route
may have a million rooms, so it is extended a little on each frame, and is reused as long as the
walker stays on it.
"""

from collections import deque
from itertools import islice

import numpy as np

from maze.base.arrays import Array, norm, ranks, scalars
from maze.geometry.walls import walls_of
from maze.model.graph import next_rooms, rooms_to_exit
from maze.model.maze import NO_ROOM, Maze, derived
from maze.model.paths import route_line

MOST_A_FRAME = 4000  # The route grows by at most this many rooms on each frame.
ROOMS_ON_THE_FLOOR = 40  # Arrows are drawn in this many rooms ahead of the walker.
ARROW_SPACING = 0.42  # This is in wall heights.
MOST_ARROWS = 300


class Hint:
    """The route from the walker to the exit, as rooms for the map and arrows for the floor."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._next_room = scalars(next_rooms(maze)[0])
        self._route: deque[int] = deque()
        self.on_route = np.zeros(maze.room_count, bool)
        # Each arrow is two points: where it lies, and a point that it aims at.
        self.arrows: Array = np.zeros((0, 2, 2))

    @property
    def complete(self) -> bool:
        """Whether the route has been followed to its end."""
        return bool(self._route) and self._next_room[self._route[-1]] == NO_ROOM

    def update(self, room: int) -> None:
        """Make the route begin in the walker's room, and extend it toward the exit."""
        if self._route and self._route[0] == room:
            self._extend()
            return
        self._begin_at(room)
        self._extend()
        self.arrows = self._arrows(list(islice(self._route, ROOMS_ON_THE_FLOOR)))

    def _begin_at(self, room: int) -> None:
        """Make this the route's first room, keeping as much of the old route as still applies."""
        route = self._route
        if self.on_route[room]:  # The walker has gone forward.
            while route[0] != room:
                self.on_route[route.popleft()] = False
        elif route and self._next_room[room] == route[0]:  # The walker is one room off the route.
            route.appendleft(room)
        else:
            self.on_route[:] = False
            self._route = deque([room])
        self.on_route[room] = True

    def _extend(self) -> None:
        """Add one frame's worth of rooms to the far end of the route."""
        for _ in range(MOST_A_FRAME):
            room = self._next_room[self._route[-1]]
            if room == NO_ROOM:
                break
            self._route.append(room)
            self.on_route[room] = True

    def _arrows(self, rooms: list[int]) -> Array:
        """Place arrows along the line through these rooms.

        Each straight segment is spaced by itself, so that its arrows stay where they are when
        the walker moves on and earlier segments are dropped.
        """
        line = walls_of(self._maze).from_file(route_line(self._maze, rooms))
        a, b = line[:-1], line[1:]
        counts = np.minimum(np.rint(norm(b - a) / ARROW_SPACING), MOST_ARROWS).astype(int)
        # For each arrow, find its segment and how far along that segment it lies.
        segment = np.repeat(np.arange(len(a)), counts)[:MOST_ARROWS]
        fraction = (ranks(counts)[:MOST_ARROWS] + 0.5) / counts[segment]
        places = a[segment] + fraction[:, None] * (b - a)[segment]
        return np.stack([places, b[segment]], axis=1)


@derived
def route_of(maze: Maze) -> tuple[Array, Array]:
    """Return the rooms of a shortest route from the start, and the doors between them.

    If there is no route, the only room is the start.
    """
    rooms = rooms_to_exit(maze, maze.start)
    _, door = next_rooms(maze)
    return np.array(rooms), door[rooms[:-1]]
