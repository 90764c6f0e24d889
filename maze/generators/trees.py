"""Perfect mazes of any shape. Each algorithm picks a spanning tree of a connected graph.

They know only rooms and links, and yield the links to open, one by one. In the inner loops a
"slot" is a place in the graph's adjacency arrays: it names a neighbour, and the link to it.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from maze.base.disjoint_sets import DisjointSets
from maze.base.randomness import Randomness
from maze.model.graph import Graph

Carver = Callable[[Graph, Randomness], Iterator[int]]
NEWEST_SHARE = 0.6  # how often the growing tree grows from its newest room rather than from any


def backtracker(graph: Graph, rng: Randomness) -> Iterator[int]:
    """Wander into new rooms, and back up when there are none: long, winding passages."""
    first, neighbour, link = graph.slots
    uniform, path = rng.uniform, [rng.below(graph.size)]
    outside = _all_but(path[0], graph.size)
    while path:
        room, ways = path.pop(), []
        for slot in range(first[room], first[room + 1]):
            if outside[neighbour[slot]]:
                ways.append(slot)
        if ways:
            slot = ways[int(uniform() * len(ways))]
            if len(ways) > 1:  # otherwise there is nothing to come back for
                path.append(room)
            path.append(room := neighbour[slot])
            outside[room] = False
            yield link[slot]


def growing_tree(graph: Graph, rng: Randomness) -> Iterator[int]:
    """The backtracker, but now and then it carries on from an older room instead."""
    first, neighbour, link = graph.slots
    uniform, active = rng.uniform, [rng.below(graph.size)]
    outside = _all_but(active[0], graph.size)
    while active:
        place = -1 if uniform() < NEWEST_SHARE else rng.below(len(active))
        room = active[place]
        ways = [slot for slot in range(first[room], first[room + 1]) if outside[neighbour[slot]]]
        if ways:
            slot = ways[int(uniform() * len(ways))]
            outside[neighbour[slot]] = False
            active.append(neighbour[slot])
            yield link[slot]
        else:
            active[place] = active[-1]
            active.pop()


def kruskal(graph: Graph, rng: Randomness) -> Iterator[int]:
    """Take the links in random order, and open each that joins two separate parts."""
    order, parts = rng.order(len(graph.pairs)), DisjointSets(graph.size)
    for link, a, b in zip(order.tolist(), *graph.pairs[order].T.tolist()):
        if parts.join(a, b):
            yield link


def prim(graph: Graph, rng: Randomness) -> Iterator[int]:
    """Add a random room from the rim of the maze so far: many short dead ends."""
    first, neighbour, link = graph.slots
    uniform, rim = rng.uniform, [rng.below(graph.size)]
    unseen, inside = _all_but(rim[0], graph.size), bytearray(graph.size)
    while rim:
        place = int(uniform() * len(rim))
        room, rim[place] = rim[place], rim[-1]
        rim.pop()
        inside[room], ways = True, []
        for slot in range(first[room], first[room + 1]):
            other = neighbour[slot]
            if inside[other]:
                ways.append(slot)
            elif unseen[other]:
                unseen[other] = False
                rim.append(other)
        if ways:
            yield link[ways[int(uniform() * len(ways))]]


def wilson(graph: Graph, rng: Randomness) -> Iterator[int]:
    """Walk at random until the maze is met, and keep that less its loops. No tree is favoured."""
    first, neighbour, link = graph.slots
    uniform, outside = rng.uniform, _all_but(rng.below(graph.size), graph.size)
    left_by = [0] * graph.size  # only the last way out is kept, which is what erases the loops
    for start in range(graph.size):
        room = start
        while outside[room]:
            left_by[room] = slot = first[room] + int(uniform() * (first[room + 1] - first[room]))
            room = neighbour[slot]
        room = start
        while outside[room]:
            outside[room] = False
            yield link[left_by[room]]
            room = neighbour[left_by[room]]


def aldous_broder(graph: Graph, rng: Randomness) -> Iterator[int]:
    """Walk at random, opening the way into each room the first time. Every tree is as likely."""
    first, neighbour, link = graph.slots
    uniform, room = rng.uniform, rng.below(graph.size)
    outside = _all_but(room, graph.size)
    for _ in range(graph.size - 1):
        while not outside[room]:
            slot = first[room] + int(uniform() * (first[room + 1] - first[room]))
            room = neighbour[slot]
        outside[room] = False
        yield link[slot]


def hunt_and_kill(graph: Graph, rng: Randomness) -> Iterator[int]:
    """Wander into new rooms; when stuck, begin again at the first new room beside the maze."""
    first, neighbour, link = graph.slots
    outside = bytearray(b"\1") * graph.size
    prey = [rng.below(graph.size)]  # a heap of the rooms beside the maze, to save a scan
    while prey:
        room = heappop(prey)
        if not outside[room]:
            continue
        if ways := [s for s in range(first[room], first[room + 1]) if not outside[neighbour[s]]]:
            yield link[ways[rng.below(len(ways))]]
        outside[room] = False
        while ways := [s for s in range(first[room], first[room + 1]) if outside[neighbour[s]]]:
            slot = ways.pop(rng.below(len(ways)))
            for passed in ways:
                heappush(prey, neighbour[passed])
            room = neighbour[slot]
            outside[room] = False
            yield link[slot]


def _all_but(room: int, size: int) -> bytearray:
    flags = bytearray(b"\1") * size
    flags[room] = False
    return flags


CARVERS: dict[str, Carver] = {
    "backtracker": backtracker,
    "kruskal": kruskal,
    "prim": prim,
    "wilson": wilson,
    "aldous-broder": aldous_broder,
    "hunt-and-kill": hunt_and_kill,
    "growing-tree": growing_tree,
}
