"""The score of one attempt at a maze: the time, the moves, the coins and the trail."""

from array import array
from collections import deque
from math import dist

import numpy as np

from maze.base.arrays import Array, Point
from maze.geometry.walls import walls_of
from maze.model.graph import UNREACHED, moves_to_exit
from maze.model.maze import Maze
from viewer.base.camera import place_of
from viewer.game.contents import Contents
from viewer.game.walker import Walker

TRAIL_SPACING = 0.3  # The trail gains a point each time the walker goes this many wall heights.
LONGEST_TRAIL = 6000  # The map shows only this many of the latest points.


class Score:
    """Watches a walker, and counts its time and its moves between rooms until it finds an exit."""

    def __init__(self, maze: Maze, walker: Walker, contents: Contents) -> None:
        self.contents = contents
        self._maze = maze
        self._walker = walker
        self._walls = walls_of(maze)
        self._start = walker.room
        self.restart()

    def restart(self) -> None:
        """Count from where the walker now stands, with every coin back in its place."""
        self.first_room = self._room = self._walker.room
        self.arrival = self._walker.pose  # The walker last came into an exit at this pose.
        self.seconds = 0.0
        self.moves = 0
        self.finished = False  # Once this is true, the time and the moves stop counting.
        self.runner: str | None = None  # This names the last runner that drove.
        self.by_runner = False  # This is true if that runner is driving, or drove at the finish.
        self.player_moved = False  # This is true if any move was made with no runner driving.
        self.hinted = False  # This is true if the hint was shown before the finish.
        self.contents.put_back()
        self.begin_trail(place_of(self._walker.pose, self._walls))

    def begin_trail(self, place: Point) -> None:
        """Forget the trail, and begin a new one at a place to which the walker has jumped."""
        self._place = place
        self.trail: deque[Point] = deque([place], LONGEST_TRAIL)
        self._coordinates = array("d", place)  # This holds x and y for every point, compactly.

    @property
    def whole_trail(self) -> Array:
        """Every point of the trail as an (n, 2) array, up to where the walker stands."""
        return np.append(self._coordinates, self._place).reshape(-1, 2)

    @property
    def fewest(self) -> int | None:
        """The fewest moves in which this attempt could reach an exit, or None if it cannot."""
        fewest = self._to_exit(self.first_room)
        return None if fewest == UNREACHED else fewest

    @property
    def from_start(self) -> bool:
        """Whether this attempt began in the room where the walker was first put."""
        return self.first_room == self._start

    @property
    def at_exit(self) -> bool:
        """Whether the walker has finished and is still standing in an exit."""
        return self.finished and self._to_exit(self._room) == 0

    def note_driver(self, runner: str | None) -> None:
        """Record which runner is driving. None means that the player is."""
        self.by_runner = bool(runner)
        if runner:
            self.runner = runner

    def _to_exit(self, room: int) -> int:
        """Return the fewest moves from a room to an exit."""
        return int(moves_to_exit(self._maze)[room])

    def update(self, seconds: float) -> None:
        """Extend the trail to the walker, take the coins on the way, and count time and moves."""
        here = place_of(self._walker.pose, self._walls)
        if dist(self.trail[-1], here) > TRAIL_SPACING:
            self.trail.append(here)
            self._coordinates.extend(here)
        self.contents.take_along(self._place, here)
        self._place = here
        before = self._room
        self._room = self._walker.room
        if self._to_exit(self._room) == 0 and self._to_exit(before) != 0:
            self.arrival = self._walker.pose
        if self.finished:
            return
        if len(self.trail) > 1:  # The clock starts only when the walker first moves.
            self.seconds += seconds
        if self._room != before:  # One stride can cross several thin rooms.
            self.moves += max(1, abs(self._to_exit(before) - self._to_exit(self._room)))
            self.player_moved |= not self.by_runner
        self.finished = self._to_exit(self._room) == 0
