"""Find where a logged walk goes through a wall.

A log holds only a row a frame, so the straight line between two rows of a true walk may cut a
corner. That is no fault if there was time to go round, at the speed of the rows nearby.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from maze.base.arrays import Array, Point, norm, segments
from maze.geometry.walls import through_walls, walls_of
from maze.model.graph import door_graph
from maze.model.maze import NO_ROOM, Maze
from maze.model.rooms import room_at, typical_width
from maze.model.taut import taut_line
from viewer.game.walker import Walker

BATCH = 64  # moves that share one search for walls
NEARBY = 15  # rows on either side, whose fastest sets the speed
LONGEST_FRAME = 0.5  # seconds, unless other rows nearby are further apart
SLACK = 1.25  # how much longer than a straight stride the way round a corner may be
WINDING = 0.5  # added to that for each room that a stride spans beyond the first
AT_HOME = 0.05  # room widths from the start: Home jumps there from anywhere
CLEARANCE = 1e-3  # room widths
MOST_ROOMS = 5000  # searched for a way round


def rows_through_walls(maze: Maze, log: Array) -> Iterator[int]:
    """Of a log's (n, 5) time, x, y, yaw and pitch: each row that is reached through a wall."""
    walls, width, home = walls_of(maze), typical_width(maze), Walker(maze).pose
    moves, seconds = segments(log[:, 1:3]), np.diff(log[:, 0])
    strides = norm(moves[:, 1] - moves[:, 0])
    homes = np.array([(home.x, home.y), log[0, 1:3]])  # the walk may have had another --start
    goes_home = norm(moves[:, 1:] - homes).min(axis=1) < AT_HOME * width
    speeds = np.where(goes_home | (seconds == 0), 0, strides / np.maximum(seconds, 1e-9))
    for first in range(0, len(moves), BATCH):
        crossing = through_walls(walls, walls.from_file(moves[first : first + BATCH]))
        for move in (first + np.flatnonzero(crossing & ~goes_home[first : first + BATCH])).tolist():
            nearby = range(len(moves))[max(move - NEARBY, 0) : move + NEARBY + 1]
            others = [each for each in nearby if each != move]
            longest = max(LONGEST_FRAME, seconds[others].max(initial=0))  # or rows are missing
            stride = min(seconds[move], longest) * speeds[others].max(initial=0)
            reach = stride * (SLACK + WINDING * max(stride / width - 1, 0))
            start, goal = map(tuple, moves[move].tolist())
            if reach < strides[move] or reach < _way_round(maze, start, goal):
                yield move + 1


def _way_round(maze: Maze, start: Point, goal: Point) -> float:
    """Its length, by the fewest rooms."""
    here, there, graph = room_at(maze, *start), room_at(maze, *goal), door_graph(maze)
    onward, frontier = {there: there}, deque([there] if NO_ROOM not in (here, there) else [])
    while frontier and here not in onward and len(onward) < MOST_ROOMS:
        for other in graph.neighbours(room := frontier.popleft()):
            if other not in onward:
                onward[other] = room
                frontier.append(other)
    if here == NO_ROOM or here not in onward:
        return np.inf
    route = [here]
    while route[-1] != there:
        route.append(onward[route[-1]])
    line = taut_line(maze, route, start, goal, CLEARANCE * typical_width(maze))
    return float(norm(np.diff(line, axis=0)).sum())
