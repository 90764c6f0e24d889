"""The room graph, which is all that generators and solvers know of a maze.

Its nodes are the rooms. A link joins two rooms across a line that they share, and a move is a step
along one link. The searches over the whole graph are SciPy's. It is imported only when one is
needed, because the import takes a third of a second.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from maze.base.arrays import Array, norm, offsets, pick, scalars
from maze.model.maze import NO_ROOM, Maze, derived, doors, inner_lines

UNREACHED = -1


@dataclass(frozen=True)
class Graph:
    """Rooms 0 to size - 1, and the links between them, at most one a pair."""

    size: int
    pairs: Array  # Each link joins two rooms, so the shape is (links, 2).
    lines: Array  # Each link crosses this line of the maze.

    @cached_property
    def adjacency(self) -> tuple[Array, Array, Array]:
        """The adjacency lists of all the rooms, packed into the arrays first, neighbour and link.

        Room r has the slots from first[r] up to first[r + 1]. Slot s says that link[s] leads from
        the room to neighbour[s].
        """
        ends = self.pairs.ravel()  # Link i has its two rooms at 2i and 2i + 1.
        order = np.argsort(ends, kind="stable").astype(np.int32)
        first = offsets(np.bincount(ends, minlength=self.size)).astype(np.int32)
        other_end = order ^ 1  # This swaps 2i and 2i + 1.
        return first, ends[other_end], order // 2

    @cached_property
    def slots(self) -> tuple[Any, ...]:
        """The three arrays of `adjacency`, as views that are quick to index in a Python loop."""
        return tuple(map(scalars, self.adjacency))

    def neighbours(self, room: int) -> list[int]:
        """Return the rooms that are one move from a room."""
        first, neighbour, _ = self.slots
        found: list[int] = neighbour[first[room] : first[room + 1]].tolist()
        return found

    def line_between(self, room: int, other: int) -> int:
        """Return the line that is crossed in moving between two neighbouring rooms."""
        first, _, link = self.slots
        slot = first[room] + self.neighbours(room).index(other)
        return int(self.lines[link[slot]])

    @property
    def degrees(self) -> Array:
        """The number of links that each room has."""
        return np.bincount(self.pairs.ravel(), minlength=self.size)

    @cached_property
    def _matrix(self) -> Any:
        """The graph as a sparse adjacency matrix, for SciPy."""
        from scipy.sparse import csr_array

        first, neighbour, _ = self.adjacency
        return csr_array((np.ones(len(neighbour)), neighbour, first), (self.size, self.size))

    def parts(self) -> Array:
        """Return a label for each room, which is the same for rooms that can reach each other."""
        from scipy.sparse.csgraph import connected_components

        return np.asarray(connected_components(self._matrix, connection="strong")[1])

    def outward_from(self, room: int) -> Array:
        """Return the rooms that can be reached from a room, those with the fewest moves first."""
        from scipy.sparse.csgraph import breadth_first_order

        return np.asarray(breadth_first_order(self._matrix, room, return_predecessors=False))

    def farthest_from(self, room: int) -> int:
        """Return a room that takes the most moves to reach from a room."""
        return int(self.outward_from(room)[-1])

    def far_apart(self) -> tuple[int, int]:
        """Return two rooms far apart in the largest connected part.

        One is farthest from an arbitrary room, and the other is farthest from that. If the part
        has no loops, then no two rooms are further apart.
        """
        parts = self.parts()
        largest = np.argmax(np.bincount(parts))
        any_room = int(np.argmax(parts == largest))
        one = self.farthest_from(any_room)
        other = self.farthest_from(one)
        return min(one, other), max(one, other)

    def moves_to(self, goals: tuple[int, ...]) -> Array:
        """Return the fewest moves from each room to the nearest goal, or UNREACHED."""
        from scipy.sparse.csgraph import dijkstra

        moves = dijkstra(self._matrix, indices=goals, min_only=True)
        return np.where(np.isfinite(moves), moves, UNREACHED).astype(np.int32)

    def walks_from(self, rooms: Sequence[int], places: Array) -> tuple[Array, Array, Array]:
        """Find the shortest walk to every room from the nearest of some rooms, given their places.

        Return for each room the walk's length, the room before it, and the room where it began.
        The length is infinite if there is no walk, and a room that does not exist is negative.
        """
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        first, neighbour, link = self.adjacency
        lengths = norm(pick(places, self.pairs[:, 0]) - pick(places, self.pairs[:, 1]))
        matrix = csr_array((lengths[link], neighbour, first), (self.size, self.size))
        walked, previous, origin = dijkstra(
            matrix, indices=rooms, min_only=True, return_predecessors=True
        )
        return walked, previous, origin


def graph_over(maze: Maze, lines: Array) -> Graph:
    """Return the graph whose links cross these inner lines.

    Where two rooms share several of the lines, only the longest becomes a link.
    """
    pairs = maze.sides[lines]
    a, b = pairs[:, 0].astype(np.int64), pairs[:, 1].astype(np.int64)
    key = np.minimum(a, b) * maze.room_count + np.maximum(a, b)
    if (np.diff(np.sort(key)) == 0).any():  # Some pair of rooms comes twice.
        order = np.lexsort((-line_lengths(maze, lines), key))
        keep = np.sort(order[np.diff(key[order], prepend=-1) != 0])
        lines = lines[keep]
        pairs = pairs[keep]
    return Graph(maze.room_count, pairs, lines)


def line_lengths(maze: Maze, lines: Array) -> Array:
    """Return the length of each of some lines, in the file's units."""
    return norm(maze.points[maze.lines[lines, 1]] - maze.points[maze.lines[lines, 0]])


@derived
def door_graph(maze: Maze) -> Graph:
    """Return the graph of the moves that a walker can make, through the doors."""
    return graph_over(maze, np.flatnonzero(doors(maze)))


@derived
def moves_to_exit(maze: Maze) -> Array:
    """Return the fewest moves from each room to an exit, or UNREACHED."""
    return door_graph(maze).moves_to(maze.exits)


@derived
def next_rooms(maze: Maze) -> tuple[Array, Array]:
    """Return each room's next room toward an exit, and the line between the two.

    The next room is NO_ROOM at an exit, and wherever no exit can be reached.
    """
    graph = door_graph(maze)
    moves = moves_to_exit(maze)
    onward = np.full(maze.room_count, NO_ROOM, np.int32)
    door = np.zeros(maze.room_count, np.int32)
    # Try every door in both directions, and keep those that lead nearer to an exit.
    for here, there in (graph.pairs.T, graph.pairs.T[::-1]):
        nearer = moves[there] < moves[here]
        onward[here[nearer]] = there[nearer]
        door[here[nearer]] = graph.lines[nearer]
    return onward, door


def rooms_to_exit(maze: Maze, first_room: int) -> list[int]:
    """Return the rooms of a shortest route from a room to an exit, or just that room if none."""
    onward, _ = next_rooms(maze)
    rooms = [first_room]
    while (room := onward.item(rooms[-1])) != NO_ROOM:
        rooms.append(room)
    return rooms


@derived
def floor_plan(maze: Maze) -> tuple[Graph, Array]:
    """Return the graph as if every inner line were open, and each room's moves to an exit in it."""
    graph = graph_over(maze, np.flatnonzero(inner_lines(maze)))
    return graph, graph.moves_to(maze.exits)


def facts(maze: Maze) -> dict[str, int | None]:
    """Return the counts that `mazewalk check` reports. `steps` is None if there is no route."""
    graph = door_graph(maze)
    steps = int(moves_to_exit(maze)[maze.start])
    part_count = int(graph.parts().max()) + 1
    tree_links = maze.room_count - part_count  # Each link beyond so many closes one loop.
    return {
        "points": len(maze.points),
        "lines": len(maze.lines),
        "rooms": maze.room_count,
        "steps": None if steps == UNREACHED else steps,
        "dead_ends": int(np.count_nonzero(graph.degrees == 1)),
        "loops": len(graph.pairs) - tree_links,
    }
