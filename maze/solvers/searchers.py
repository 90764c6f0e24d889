"""Runners that see the map and spread a frontier over it. They differ in which room is next."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from math import hypot, inf

from maze.base.arrays import scalars
from maze.base.randomness import Randomness
from maze.model.graph import door_graph
from maze.model.maze import NO_ROOM, Maze
from maze.model.rooms import centres
from maze.solvers.steps import Failure, Step, Steps


def bfs(maze: Maze, start: int, rng: Randomness) -> Steps:
    """The room that was found first. Its route has the fewest moves."""
    graph, exits = door_graph(maze), set(maze.exits)
    came_from, frontier = [NO_ROOM] * graph.size, deque([start])
    came_from[start] = start
    while frontier:
        room = frontier.popleft()
        found = [other for other in graph.neighbours(room) if came_from[other] == NO_ROOM]
        yield Step(room, found)
        if room in exits:
            return _route(came_from, room)
        for other in found:
            came_from[other] = room
        frontier += found
    return Failure.NO_ROUTE


def best_first(maze: Maze, start: int, rng: Randomness) -> Steps:
    """The room nearest an exit as the crow flies. Quick, but its route may be long."""
    return _by_priority(maze, start, lambda travelled, remaining: remaining)


def astar(maze: Maze, start: int, rng: Randomness) -> Steps:
    """The room with the least way behind plus crow's flight ahead. Its route is the shortest."""
    return _by_priority(maze, start, lambda travelled, remaining: travelled + remaining)


def _by_priority(maze: Maze, start: int, priority: Callable[[float, float], float]) -> Steps:
    """Distances run from the centre of one room to the centre of the next."""
    graph, exits, xy = door_graph(maze), set(maze.exits), scalars(centres(maze))

    def apart(a: int, b: int) -> float:
        return hypot(xy[2 * a] - xy[2 * b], xy[2 * a + 1] - xy[2 * b + 1])

    came_from, travelled, done = [NO_ROOM] * graph.size, [inf] * graph.size, bytearray(graph.size)
    came_from[start], travelled[start], frontier = start, 0.0, [(0.0, start)]
    while frontier:
        room = heappop(frontier)[1]
        if done[room]:
            continue
        done[room], found = True, []
        for other in graph.neighbours(room):
            way = travelled[room] + apart(room, other)
            if not done[other] and way < travelled[other]:
                came_from[other], travelled[other] = room, way
                remaining = min(apart(other, exit) for exit in exits)
                heappush(frontier, (priority(way, remaining), other))
                found.append(other)
        yield Step(room, found)
        if room in exits:
            return _route(came_from, room)
    return Failure.NO_ROUTE


def _route(came_from: list[int], room: int) -> list[int]:
    route = [room]
    while came_from[room] != room:
        room = came_from[room]
        route.append(room)
    return route[::-1]
