"""Host a runner's file: tell it what it sees, and check each move that it makes."""

import json
from functools import lru_cache

from maze.base.arrays import Point
from maze.model.graph import door_graph
from maze.model.maze import Maze
from maze.model.rooms import centre
from maze.solvers.hosts.child import Child
from maze.solvers.steps import Steps
from maze.solvers.walkers import Trail, anticlockwise

LAST_WORDS_SECONDS = 2.0  # at the exit, for whatever it has still to print


def runner_steps(maze: Maze, start: int, child: Child) -> Steps:
    graph, exits = door_graph(maze), set(maze.exits)

    @lru_cache(maxsize=1 << 16)
    def surroundings(room: int) -> tuple[list[int], Point]:
        return anticlockwise(maze, graph, room), centre(maze, room)

    trail, room, came_from, goal = Trail(graph, start), start, None, centre(maze, maze.exit)
    while True:
        doors, here = surroundings(room)
        turn = 0 if came_from is None else doors.index(came_from) + 1
        child.write(json.dumps([room, doors[turn:] + doors[:turn], here, goal, room in exits]))
        if room in exits:
            child.limit(LAST_WORDS_SECONDS)
            child.read()
            return trail.route
        if (line := child.read()) is None:
            return child.ending() or f"it ended in room {room}, short of the exit"
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        if isinstance(answer, str):
            return answer
        if type(answer) is not int or answer not in doors:
            return f"it tried to leave room {room} through a wall"
        came_from, room = room, answer
        yield trail.enter(room)
