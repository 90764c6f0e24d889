"""A micromouse in a grid, by the rules of mms.

Cells count from (0, 0) at the south-west. The mouse stands on points half a cell apart: cell (x, y)
has its centre at (2x + 1, 2y + 1), so a point with one even coordinate is on a side, and one with
two is a post.
"""

from array import array
from dataclasses import replace
from itertools import product

import numpy as np

from maze.base.errors import MazeError
from maze.model.grid import Grid, grid_of
from maze.model.maze import NO_ROOM, OPEN, Maze
from maze.solvers.hosts.mouse_score import MouseScore

Spot = tuple[int, int]

HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # anticlockwise
NORTH = 2


def mouse_grid(maze: Maze) -> Grid:
    if not (grid := grid_of(maze)):
        raise MazeError("a mouse needs a grid of square cells, and this maze is none")
    return grid


def with_mouse_ends(maze: Maze, given_start: object = None, given_exit: object = None) -> Maze:
    """Starting at the bottom left, and ending in any of the one to four middle cells.

    An end that the user has given is left where it is.
    """
    rooms = mouse_grid(maze).rooms
    middle = product(*(sorted({(count - 1) // 2, count // 2}) for count in rooms.shape))
    start = maze.start if given_start is not None else int(rooms[-1, 0])
    exits = (
        maze.exits
        if given_exit is not None
        else [int(rooms[at]) for at in middle if rooms[at] != NO_ROOM]
    )
    if start == NO_ROOM:
        raise MazeError("a mouse starts at the bottom left, which is solid here; give --start")
    if not exits:
        raise MazeError("a mouse aims for the centre, which is solid here; give --exit")
    return replace(maze, start=start, exits=tuple(exits))


class Mouse:
    def __init__(self, maze: Maze) -> None:
        grid = mouse_grid(maze)
        self._rooms, (self.height, self.width) = grid.rooms[::-1].T, grid.rooms.shape
        blocked = np.ones((2 * self.height + 1, 2 * self.width + 1), bool)
        blocked[1::2, 1::2] = False
        floor = grid.floor  # an open line may have no room behind it
        blocked[2:-1:2, 1::2] = (grid.across[1:-1] != OPEN) | ~(floor[:-1] & floor[1:])
        blocked[1::2, 2:-1:2] = (grid.down[:, 1:-1] != OPEN) | ~(floor[:, :-1] & floor[:, 1:])
        self._blocked = blocked[::-1].T
        column, row = grid.squares()[maze.start].tolist()
        self._home: Spot = 2 * column + 1, 2 * (self.height - row) - 1
        self._start, self.goal = maze.start, set(maze.exits)
        self.spot, self.heading = self._home, NORTH
        self.score, self.crashes, self.reset_pressed = MouseScore(), 0, False
        self.walk = array("i", [maze.start])  # every room that it has gone into

    def free_steps(self, turn: int, most: int) -> int:
        """The half-steps that are clear, up to `most`, at so many eighths of a turn to the left."""
        (x, y), (dx, dy), count = self.spot, HEADINGS[(self.heading + turn) % 8], 0
        while count < most and not self._blocked[x + (count + 1) * dx, y + (count + 1) * dy]:
            count += 1
        return count

    def move(self, half_steps: int) -> bool:
        """False for a crash. It goes as far as it can, and is charged for all that it asked."""
        free, (dx, dy) = self.free_steps(0, half_steps), HEADINGS[self.heading]
        if free:
            if self._room() == self._start:
                self.score.start_run()
            self.score.add(half_steps)
            for _ in range(free):
                x, y = self.spot
                self._enter(self._rooms[(2 * x + dx) // 4, (2 * y + dy) // 4])
                self.spot = x + dx, y + dy
            self._settle()
        crashed = not free or free < half_steps
        self.crashes += crashed
        return not crashed

    def turn(self, eighths: int) -> None:
        self.heading = (self.heading + eighths) % 8
        self.score.add(turns=1)
        self._settle()

    def reset(self) -> None:
        self.spot, self.heading, self.reset_pressed = self._home, NORTH, False
        self.score.abandon_run(reset=True)
        self._enter(self._start)

    def _room(self) -> int:
        """For the rules, a side belongs to the cell north or east of it."""
        return int(self._rooms[self.spot[0] // 2, self.spot[1] // 2])

    def _enter(self, room: int) -> None:
        if room != self.walk[-1]:
            self.walk.append(room)

    def _settle(self) -> None:
        if self._room() in self.goal:
            self.score.finish_run()
        elif self._room() == self._start:
            self.score.abandon_run()
