"""The left of a figure: the walls with their letters, the splitting lines, and the eye."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from maze.base import arrays
from maze.base.arrays import Array, Point, bounds, clamp, gap_to, left_of, norm, unit
from maze.bsp.textbook import Node, Wall, offset, split
from maze.bsp.worked import Example
from viewer.diagrams.drawing import Drawing, Line, Polygon, RoundBox, Text, width_of
from viewer.diagrams.palette import CURRENT, FAINT, GRID, INK, LINE_OF, NOTE, PAPER, TINT_OF
from viewer.diagrams.slides import Slide

MARGIN = 0.09  # of the walls' span, on each side
MOST_TICKS = 14
LARGEST_LETTER, SMALLEST_LETTER = 38, 17


class Cut(NamedTuple):
    """A convex region, divided by a splitter."""

    line: list[Point]  # its two ends
    sides: dict[str, list[Point]]


class PlanPanel:
    def __init__(self, example: Example, box: arrays.Box) -> None:
        self._example = example
        points = np.array([example.eye, *(end for wall in example.walls for end in wall[:2])])
        low, high = bounds(points)
        margin = MARGIN * (high - low).max()
        self._low, self._high = low, high = low - margin, high + margin
        self._scale = (np.subtract(box[2:], box[:2]) / (high - low)).min()
        self._middle = np.add(box[:2], box[2:]) / 2
        self._frame = [(low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])]
        self._cuts = dict(_cuts(example.root, self._frame))
        usual = np.median([norm(np.subtract(*wall[:2])) for wall in example.order]) * self._scale
        self._size = clamp(0.3 * float(usual), SMALLEST_LETTER, LARGEST_LETTER)

    def draw(self, page: Drawing, slide: Slide) -> None:
        current = slide.node.on[0].name if slide.node else ""
        for side in slide.sides:
            if len(region := self._cuts[current].sides[side]) > 2:
                page.add(Polygon([*map(self._place, region)], TINT_OF[side]))
        self._draw_axes(page)
        for name in sorted(slide.built, key=lambda name: (name == current, name)):
            colour, width = (CURRENT, 4) if name == current else (NOTE, 2)
            a, b = map(self._place, self._cuts[name].line)
            page.add(Line(a, b, colour, width, dashed=True))
        ends = np.array([[self._place(wall.a), self._place(wall.b)] for wall in slide.pieces])
        colours = [_colour(wall, slide) for wall in slide.pieces]
        for (a, b), colour in zip(ends, colours):
            page.add(*_wall(a, b, colour, self._size))
        uncut = {end for wall in self._example.walls for end in wall[:2]}
        for end in sorted({end for wall in slide.pieces for end in wall[:2]} - uncut):
            page.add(_disc(self._place(end), 0.19 * self._size, PAPER, 2.5))
        taken = self._draw_eye(page) if slide.order is not None else []
        for wall, (a, b), colour in zip(slide.pieces, ends, colours):
            taken.append(at := self._letter_place(wall.name, a, b, ends, taken))
            page.add(Text(wall.name, at, self._size, colour, bold=True, halo=PAPER))
        for side in slide.sides:
            self._name_side(page, side, self._cuts[current].sides[side], ends, taken)

    def _place(self, point: Point | Array) -> Point:
        x, y = (point - (self._low + self._high) / 2) * (self._scale, -self._scale) + self._middle
        return float(x), float(y)

    def _draw_axes(self, page: Drawing) -> None:
        """In the file's units, so that the example can be worked by hand."""
        (left, bottom), _, (right, top), _ = corners = [*map(self._place, self._frame)]
        low, high = (np.array(self._example.place(self._frame[index])) for index in (0, 2))
        least = (high - low).max() / MOST_TICKS
        pitch = next(p for m in (1, 2, 5, 10) if (p := m * 10.0 ** floor(log10(least))) >= least)
        for axis in (0, 1):
            for tick in range(ceil(low[axis] / pitch), floor(high[axis] / pitch) + 1):
                share, words = (
                    (tick * pitch - low[axis]) / (high - low)[axis],
                    f"{tick * pitch:.9g}",
                )
                x, y = left + share * (right - left), bottom + share * (top - bottom)
                a, b = ((x, bottom), (x, top)) if axis == 0 else ((left, y), (right, y))
                size = min(20, 20 * 40 / width_of(words, 20))
                at = (x, bottom + 18) if axis == 0 else (left - 8 - width_of(words, size) / 2, y)
                page.add(Line(a, b, GRID, 1.2), Text(words, at, size, NOTE))
        page.add(*(Line(a, b, FAINT, 2) for a, b in zip(corners, corners[1:] + corners[:1])))

    def _draw_eye(self, page: Drawing) -> list[Point]:
        """Gives the places that it takes up."""
        (x, y), size = self._place(self._example.eye), self._size
        across = np.linspace(-1, 1, 17)
        lid = np.column_stack([0.72 * across, 0.42 * (1 - across**2)]) * size
        outline = [(x + dx, y + dy) for dx, dy in np.concatenate([lid, -lid])]
        page.add(Polygon(outline, PAPER), _disc((x, y), 0.22 * size, INK, 1))
        page.add(*(Line(a, b, INK, 0.08 * size) for a, b in zip(outline, outline[1:])))
        return [(x, y)]

    def _letter_place(
        self, name: str, a: Array, b: Array, ends: Array, taken: list[Point]
    ) -> Point:
        """Beside the wall, and behind its middle unless it is more crowded there."""
        normal, half = left_of(unit(b - a)), np.array([width_of(name, self._size), self._size]) / 2
        reach = np.abs(normal) @ half + 0.22 * self._size
        choices = [(0.5, 1), *product((0.22, 0.78), (1, -1))]
        spots = [a + share * (b - a) + side * reach * normal for share, side in choices]
        x, y = max(spots, key=lambda spot: min(self._room_at(spot, ends, taken), 0.99 * reach))
        return x, y

    def _name_side(
        self, page: Drawing, side: str, region: list[Point], ends: Array, taken: list[Point]
    ) -> None:
        """At the emptiest of some places in the region, if the word fits there."""
        if len(region) < 3:
            return
        corners = np.array([*map(self._place, region)])
        spots = np.random.default_rng(0).dirichlet([0.7] * len(corners), 120) @ corners
        edges = np.concatenate([ends, np.stack([corners, np.roll(corners, 1, axis=0)], axis=1)])
        room, x, y = max((self._room_at(spot, edges, taken), *spot) for spot in spots)
        if (size := min(32, room / 1.3)) >= SMALLEST_LETTER:
            page.add(Text(side, (x, y), size, LINE_OF[side], bold=True, halo=TINT_OF[side]))

    def _room_at(self, spot: Array, ends: Array, taken: list[Point]) -> float:
        to_letters = norm(np.reshape(taken, (-1, 2)) - spot).min(initial=np.inf) - 0.6 * self._size
        return float(min(gap_to(spot, ends[:, 0], ends[:, 1]).min(), to_letters))


def _colour(wall: Wall, slide: Slide) -> str:
    if slide.node and wall.name in (each.name for each in slide.node.on):
        return CURRENT
    if slide.order is not None:
        return INK if wall in slide.order else FAINT
    return INK if slide.at_hand is None or wall.name in slide.at_hand else FAINT


def _wall(a: Array, b: Array, colour: str, size: float) -> tuple[Line, Polygon]:
    """With an arrowhead on its front, which is on the right once y runs down the page."""
    along, middle = unit(b - a) * min(0.24 * size, norm(b - a) / 2), (a + b) / 2
    arrow = [middle - along, middle + along, middle - 1.9 * left_of(along)]
    return Line(tuple(a), tuple(b), colour, 0.19 * size), Polygon([*map(tuple, arrow)], colour)


def _disc(middle: Point, radius: float, fill: str, width: float) -> RoundBox:
    return RoundBox(middle, (2 * radius, 2 * radius), radius, fill, INK, width)


def _cuts(node: Node | None, region: list[Point]) -> Iterator[tuple[str, Cut]]:
    """Each node divides the convex region that those above it have left."""
    if node is None:
        return
    splitter, corners = node.on[0], []
    for a, b in zip(region, region[1:] + region[:1]):
        crossed = offset(splitter, a) * offset(splitter, b) < 0
        corners += [a, split(splitter, Wall(a, b))[0].b] if crossed else [a]
    front = [corner for corner in corners if offset(splitter, corner) >= 0]
    back = [corner for corner in corners if offset(splitter, corner) <= 0]
    way = np.subtract(splitter.b, splitter.a)
    line = sorted({*front} & {*back} | {splitter.a, splitter.b}, key=lambda point: way @ point)
    yield splitter.name, Cut([line[0], line[-1]], {"front": front, "back": back})
    yield from _cuts(node.front, front)
    yield from _cuts(node.back, back)
