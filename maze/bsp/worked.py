"""Work an example with textbook.py as a student would: letter the walls, build, and count.

Whatever reads the tree here goes by a list of its nodes, since a tree may be thousands deep.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from string import ascii_uppercase, digits
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array, Point, bounds, dot, left_of, unit
from maze.base.errors import MazeError
from maze.base.progress import task
from maze.bsp import textbook
from maze.bsp.textbook import ON_LINE, Node, Rule, Wall

RULES = ("first", "fewest-cuts", "balanced", "random")
MOST_WALLS = 50_000
FEW_WALLS = 12  # the plain rules are quicker than numpy for so few
MOST_PAIRS = 250_000  # of a candidate and a wall, at one node: every candidate up to 500 walls


class Entry(NamedTuple):
    """A node, and its place in the tree."""

    node: Node
    depth: int  # 1 at the root
    side: str  # of its parent: "front", "back", or "" at the root


@dataclass(frozen=True)
class Example:
    """Its walls are moved and scaled to suit `textbook.ON_LINE`; `place` turns a point back."""

    walls: list[Wall]
    lines: dict[str, int]  # each wall's number in the file
    rule: str
    root: Node | None
    entries: list[Entry]  # in the order of building: a node, its front subtree, its back subtree
    eye: Point
    order: list[Wall]  # every piece, from back to front
    place: Callable[[Point], Point]

    @property
    def depth(self) -> int:
        return max((entry.depth for entry in self.entries), default=0)

    @property
    def cuts(self) -> int:
        return len(self.order) - len(self.walls)

    def line_of(self, piece: Wall) -> int:
        return self.lines[piece.name.rstrip(digits)]


def work(ends: Array, lines: Array, eye: Point, rule: str, seed: int, slack: float) -> Example:
    """Takes walls as (n, 2, 2) ends and (n,) numbers. An end within `slack` of a line is on it."""
    if len(ends) > MOST_WALLS:
        cause = f"it has {len(ends):,} walls, and the textbook's tree is limited to {MOST_WALLS:,}"
        raise MazeError(f"{cause}; choose a smaller maze")
    origin = bounds(ends)[0] if len(ends) else np.zeros(2)
    scale = 2.0 ** round(np.log2(ON_LINE / slack))  # a power of two, which rounds nothing
    moved = ((ends - origin) * scale).tolist()
    walls = [Wall(tuple(a), tuple(b), letters(index)) for index, (a, b) in enumerate(moved)]
    exact = dict(zip((end for wall in walls for end in wall[:2]), ends.reshape(-1, 2).tolist()))

    def place(point: Point) -> Point:
        x, y = exact.get(point) or (np.divide(point, scale) + origin).tolist()
        return x, y

    x, y = ((eye - origin) * scale).tolist()
    with task("Building the tree"), _room_to_recurse(len(walls)):
        root = textbook.build(walls, rule_named(rule, seed))
        order = textbook.back_to_front(root, (x, y))
    numbers = {wall.name: line for wall, line in zip(walls, lines.tolist())}
    return Example(walls, numbers, rule, root, list(entries_of(root)), (x, y), order, place)


def letters(index: int) -> str:
    """A to Z, then AA, AB and so on, like the columns of a spreadsheet."""
    more, last = divmod(index, len(ascii_uppercase))
    return (letters(more - 1) if more else "") + ascii_uppercase[last]


def names(walls: Sequence[Wall]) -> str:
    return ", ".join(wall.name for wall in walls)


def entries_of(root: Node | None) -> Iterator[Entry]:
    stack = [(root, 1, "")]
    while stack:
        node, depth, side = stack.pop()
        if node:
            yield Entry(node, depth, side)
            stack += [(node.back, depth + 1, "back"), (node.front, depth + 1, "front")]


def rule_named(name: str, seed: int) -> Rule:
    return {
        "first": textbook.first,
        "fewest-cuts": _quick(textbook.fewest_cuts, lambda front, back: (front & back).sum(1)),
        "balanced": _quick(
            textbook.balanced, lambda front, back: np.maximum(front.sum(1), back.sum(1))
        ),
        "random": textbook.at_random(seed),
    }[name]


def _quick(plain: Rule, cost: Callable[[Array, Array], Array]) -> Rule:
    """The same choice as `plain`, with numpy. Among very many walls, it tries only a spread.

    `cost` takes two (candidates, walls) tables: which walls reach in front, and which behind.
    """

    def choose(walls: list[Wall]) -> Wall:
        if len(walls) <= FEW_WALLS:
            return plain(walls)
        a, b = np.array([(*wall.a, *wall.b) for wall in walls]).reshape(-1, 2, 2).swapaxes(0, 1)
        tried = np.arange(0, len(walls), -(-(len(walls) ** 2) // MOST_PAIRS))
        normal = left_of(unit(b[tried] - a[tried]))
        a_off, b_off = (normal @ end.T - dot(normal, a[tried])[:, None] for end in (a, b))
        front, back = np.maximum(a_off, b_off) > ON_LINE, np.minimum(a_off, b_off) < -ON_LINE
        return walls[int(tried[np.argmin(cost(front, back))])]

    return choose


@contextmanager
def _room_to_recurse(levels: int) -> Iterator[None]:
    """A call from Python to Python takes no room on the machine's stack, so this is safe."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + levels)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
