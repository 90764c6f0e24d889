"""The room graph: all that generators and solvers know of a maze, and measurements of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from maze.base.arrays import Array, norm, offsets, scalars
from maze.model.maze import Maze, derived, doors, inner_lines

UNREACHED = -1


@dataclass(frozen=True)
class Graph:
    """Rooms 0 to size - 1, and the links between them, at most one a pair."""

    size: int
    pairs: Array  # (E, 2) the rooms that each link joins
    lines: Array  # (E,) the line that each link crosses

    @cached_property
    def adjacency(self) -> tuple[Array, Array, Array]:
        """first, neighbour, link: room r's are at first[r] : first[r + 1] of the last two."""
        ends = self.pairs.ravel()
        order = np.argsort(ends, kind="stable").astype(np.int32)
        first = offsets(np.bincount(ends, minlength=self.size)).astype(np.int32)
        return first, ends[order ^ 1], order >> 1

    @cached_property
    def slots(self) -> tuple[Any, ...]:
        """`adjacency`, for loops in plain Python."""
        return tuple(map(scalars, self.adjacency))

    def neighbours(self, room: int) -> list[int]:
        first, neighbour, _ = self.slots
        found: list[int] = neighbour[first[room] : first[room + 1]].tolist()
        return found

    def line_between(self, room: int, other: int) -> int:
        first, _, link = self.slots
        return int(self.lines[link[first[room] + self.neighbours(room).index(other)]])

    @property
    def degrees(self) -> Array:
        return np.bincount(self.pairs.ravel(), minlength=self.size)

    @cached_property
    def _matrix(self) -> Any:
        from scipy.sparse import csr_array

        first, neighbour, _ = self.adjacency
        return csr_array((np.ones(len(neighbour)), neighbour, first), (self.size, self.size))

    def parts(self) -> Array:
        """(R,): a number for each room, the same for rooms that can reach each other."""
        from scipy.sparse.csgraph import connected_components

        return np.asarray(connected_components(self._matrix, connection="strong")[1])

    def outward_from(self, room: int) -> Array:
        """The rooms that can be reached, those with the fewest moves first."""
        from scipy.sparse.csgraph import breadth_first_order

        return np.asarray(breadth_first_order(self._matrix, room, return_predecessors=False))

    def farthest_from(self, room: int) -> int:
        return int(self.outward_from(room)[-1])

    def far_apart(self) -> tuple[int, int]:
        """Two rooms far apart in the largest connected part: the farthest of all, in a tree."""
        parts = self.parts()
        one = self.farthest_from(int(np.argmax(parts == np.argmax(np.bincount(parts)))))
        other = self.farthest_from(one)
        return min(one, other), max(one, other)

    def moves_to(self, goals: tuple[int, ...]) -> Array:
        """(R,): the fewest moves from each room to the nearest goal, or UNREACHED."""
        from scipy.sparse.csgraph import dijkstra

        moves = dijkstra(self._matrix, indices=goals, min_only=True)
        return np.where(np.isfinite(moves), moves, UNREACHED).astype(np.int32)


def graph_over(maze: Maze, lines: Array) -> Graph:
    """The graph whose links cross these inner lines: the longest, where two rooms share several."""
    pairs = maze.sides[lines]
    a, b = pairs[:, 0].astype(np.int64), pairs[:, 1].astype(np.int64)
    key = np.minimum(a, b) * maze.room_count + np.maximum(a, b)
    if (np.diff(np.sort(key)) == 0).any():
        order = np.lexsort((-line_lengths(maze, lines), key))
        keep = np.sort(order[np.diff(key[order], prepend=-1) != 0])
        lines, pairs = lines[keep], pairs[keep]
    return Graph(maze.room_count, pairs, lines)


def line_lengths(maze: Maze, lines: Array) -> Array:
    return norm(maze.points[maze.lines[lines, 1]] - maze.points[maze.lines[lines, 0]])


@derived
def door_graph(maze: Maze) -> Graph:
    return graph_over(maze, np.flatnonzero(doors(maze)))


@derived
def moves_to_exit(maze: Maze) -> Array:
    return door_graph(maze).moves_to(maze.exits)


@derived
def floor_plan(maze: Maze) -> tuple[Graph, Array]:
    """The graph if every inner line were open, and the moves to an exit in that."""
    graph = graph_over(maze, np.flatnonzero(inner_lines(maze)))
    return graph, graph.moves_to(maze.exits)


def facts(maze: Maze) -> dict[str, int | None]:
    """What `mazewalk check` reports."""
    graph, steps = door_graph(maze), int(moves_to_exit(maze)[maze.start])
    return {
        "points": len(maze.points),
        "lines": len(maze.lines),
        "rooms": maze.room_count,
        "steps": None if steps == UNREACHED else steps,
        "dead_ends": int(np.count_nonzero(graph.degrees == 1)),
        "loops": len(graph.pairs) - maze.room_count + int(graph.parts().max()) + 1,
    }
