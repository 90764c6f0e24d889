"""Runners that are in the maze: each step is into a neighbouring room.

A walker's route is its walk with the loops and dead ends left out.
"""

from maze.base.randomness import Randomness
from maze.model.graph import Graph, door_graph
from maze.model.maze import Maze
from maze.model.rooms import outline
from maze.solvers.steps import Failure, Step, Steps

RANDOM_PATIENCE = 20_000_000  # steps


class Trail:
    """What a walker has been through: its route so far, and whether any door is still untried."""

    def __init__(self, graph: Graph, start: int) -> None:
        self._graph = graph
        self.route: list[int] = []
        self._on_route, self._entered = bytearray(graph.size), bytearray(graph.size)
        self._glimpsed: set[int] = set()
        self.enter(start)

    def enter(self, room: int) -> Step:
        if self._on_route[room]:
            while self.route[-1] != room:
                self._on_route[self.route.pop()] = False
        else:
            self._on_route[room] = True
            self.route.append(room)
        if not self._entered[room]:
            self._entered[room] = True
            self._glimpsed.discard(room)
            self._glimpsed.update(self.untried(room))
        return Step(room)

    def untried(self, room: int) -> list[int]:
        return [other for other in self._graph.neighbours(room) if not self._entered[other]]

    @property
    def exhausted(self) -> bool:
        return not self._glimpsed


def dfs(maze: Maze, start: int, rng: Randomness) -> Steps:
    """Take any door not yet tried; if there is none, go back one room."""
    trail, exits = Trail(door_graph(maze), start), set(maze.exits)
    while (room := trail.route[-1]) not in exits:
        if trail.exhausted:
            return Failure.NO_ROUTE
        untried = trail.untried(room)
        yield trail.enter(untried[0] if untried else trail.route[-2])
    return trail.route


def wall_follower(maze: Maze, start: int, rng: Randomness) -> Steps:
    """Keep the right hand on the wall.

    That may lead round an island for ever, so it stops after one lap.
    """
    graph, exits = door_graph(maze), set(maze.exits)
    trail, came_from, first_move = Trail(graph, start), None, None
    while (room := trail.route[-1]) not in exits:
        if trail.exhausted:
            return Failure.NO_ROUTE
        doors = anticlockwise(maze, graph, room)
        onward = doors[0 if came_from is None else (doors.index(came_from) + 1) % len(doors)]
        if (room, onward) == first_move:
            return Failure.GAVE_UP
        came_from, first_move = room, first_move or (room, onward)
        yield trail.enter(onward)
    return trail.route


def anticlockwise(maze: Maze, graph: Graph, room: int) -> list[int]:
    others = graph.neighbours(room)
    if len(others) > 2:
        place = {side.line: index for index, side in enumerate(outline(maze, room))}
        others.sort(key=lambda other: place[graph.line_between(room, other)])
    return others


def random_walk(maze: Maze, start: int, rng: Randomness) -> Steps:
    """Take any door at random, but turn back only at a dead end."""
    graph, exits = door_graph(maze), set(maze.exits)
    trail, came_from = Trail(graph, start), start
    for _ in range(RANDOM_PATIENCE):
        if (room := trail.route[-1]) in exits:
            return trail.route
        if trail.exhausted:
            return Failure.NO_ROUTE
        doors = [other for other in graph.neighbours(room) if other != came_from] or [came_from]
        came_from = room
        yield trail.enter(doors[rng.below(len(doors))])
    return Failure.GAVE_UP
