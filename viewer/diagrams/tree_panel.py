"""The right of a figure: the tree, with front subtrees on the left and back ones on the right."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from maze.base import arrays
from maze.base.arrays import Point
from maze.bsp.textbook import Node
from maze.bsp.worked import Example, names
from viewer.diagrams.drawing import Drawing, Line, RoundBox, Text, width_of
from viewer.diagrams.palette import CURRENT, FAINT, INK, LINE_OF, NOTE, PAPER, TINT_OF
from viewer.diagrams.slides import Slide

# Lengths are in units of the letters' size.
HEIGHT, PADDING, GAP, LEAST_FORK = 1.6, 0.7, 0.35, 2.6
CLOSEST_LEVELS, WIDEST_LEVELS = 2.3, 3.8
LARGEST_LETTER, SMALLEST_WORD = 40, 16
FEW_NODES = 14  # among more, the words front and back would collide, and a key must do
WAITING_COLUMNS, WAITING_ROWS = 7, 4  # characters and lines, for the walls that have no node yet

Contour = list[tuple[float, float]]  # a subtree's left and right edge at each level


class TreePanel:
    def __init__(self, example: Example, box: arrays.Box) -> None:
        assert example.root
        self._entries, (left, top, right, bottom) = example.entries, box
        self._forks: dict[str, float] = {}  # how far to either side each node's children are
        lefts, rights = zip(*self._contour(example.root))
        span, levels = max(rights) - min(lefts), example.depth - 1
        tall = (bottom - top) / (CLOSEST_LEVELS * levels + HEIGHT)
        self.size = size = min((right - left) / span, tall, LARGEST_LETTER)
        self._drop = min((bottom - top - HEIGHT * size) / max(levels, 1), WIDEST_LEVELS * size)
        self._stretch = min((right - left) / span, 1.7 * size)
        self._word_size = min(0.68 * size, self._drop - HEIGHT * size - 4)
        self.names_sides = self._word_size >= SMALLEST_WORD and len(self._entries) <= FEW_NODES
        x = (left + right - (max(rights) + min(lefts)) * self._stretch) / 2
        self._places = dict(self._placed(example.root, x, (top + bottom - levels * self._drop) / 2))

    def draw(self, page: Drawing, slide: Slide) -> None:
        built = [entry.node for entry in self._entries if entry.node.on[0].name in slide.built]
        for node in built:
            for side, child in (("front", node.front), ("back", node.back)):
                if child and (child.on[0].name in slide.built or child.on[0].name in slide.waiting):
                    self._draw_branch(page, node, child, side)
        for node in built:
            self._draw_node(page, node, slide)
        for node, _, side in self._entries:
            if walls := slide.waiting.get(node.on[0].name):
                self._draw_waiting(page, node, names(walls), side)

    def _contour(self, node: Node | None) -> Contour:
        """Push two subtrees together until they nearly touch, after Reingold and Tilford."""
        if node is None:
            return []
        front, back = self._contour(node.front), self._contour(node.back)
        apart = max([LEAST_FORK, *(one[1] - other[0] + GAP for one, other in zip(front, back))])
        fork = self._forks[node.on[0].name] = apart / 2
        levels = zip_longest(
            [(a - fork, b - fork) for a, b in front], [(a + fork, b + fork) for a, b in back]
        )
        below = [((one or other)[0], (other or one)[1]) for one, other in levels]
        return [(-_width(node) / 2, _width(node) / 2), *below]

    def _placed(self, node: Node | None, x: float, y: float) -> Iterator[tuple[str, Point]]:
        if node:
            yield node.on[0].name, (x, y)
            fork = self._forks[node.on[0].name] * self._stretch
            yield from self._placed(node.front, x - fork, y + self._drop)
            yield from self._placed(node.back, x + fork, y + self._drop)

    def _draw_branch(self, page: Drawing, node: Node, child: Node, side: str) -> None:
        (ax, ay), (bx, by) = a, b = self._places[node.on[0].name], self._places[child.on[0].name]
        page.add(Line(a, b, LINE_OF[side], max(0.1 * self.size, 2), dashed=side == "back"))
        if self.names_sides:
            size = self._word_size
            aside = (0.5 * width_of(side, size) + 0.5 * size) * (1 if side == "back" else -1)
            at = (ax + bx) / 2 + aside, (ay + by) / 2 - 0.15 * size
            page.add(Text(side, at, size, LINE_OF[side], halo=PAPER))

    def _draw_node(self, page: Drawing, node: Node, slide: Slide) -> None:
        fill, edge, ink = PAPER, INK, INK
        if node is slide.node:
            fill, edge, ink = CURRENT, CURRENT, PAPER
        elif slide.order is not None and node.on[0] not in slide.order:
            edge, ink = FAINT, NOTE
        at, size = self._places[node.on[0].name], self.size
        shape = _width(node) * size, HEIGHT * size
        page.add(RoundBox(at, shape, shape[1] / 2, fill, edge, max(0.08 * size, 1.5)))
        page.add(Text(names(node.on), at, size, ink, bold=True))

    def _draw_waiting(self, page: Drawing, node: Node, words: str, side: str) -> None:
        rows = wrap(words, WAITING_COLUMNS, max_lines=WAITING_ROWS, placeholder=" ...")
        (x, y), size = self._places[node.on[0].name], 0.72 * self.size
        wide = max(width_of(row, size) for row in rows) + 0.7 * size
        high = (1.2 * len(rows) + 0.5) * size
        top = y - HEIGHT / 2 * self.size
        page.add(RoundBox((x, top + high / 2), (wide, high), 5, TINT_OF[side], LINE_OF[side], 2))
        for index, row in enumerate(rows):
            page.add(Text(row, (x, top + (0.85 + 1.2 * index) * size), size, INK, bold=True))


def _width(node: Node) -> float:
    return max(width_of(names(node.on), 1) + PADDING, HEIGHT)
