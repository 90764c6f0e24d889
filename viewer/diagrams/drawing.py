"""A page of lines, polygons and words, which can be written as SVG or painted as pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from math import dist
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from maze.base.arrays import Array, Point

PAGE = 1600, 900  # units, from the top left
SMOOTHING = 2  # Pillow's lines have hard edges, so the page is painted larger and reduced
DASH, GAP = 9.0, 8.0
BOLD = 0.025  # of the size: the outline that makes Pillow's one font bold
_ANGLES = (np.arange(4)[:, None] + np.linspace(0, 1, 13)) * np.pi / 2
_ARCS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=2)  # the four corners of a round box


class Line(NamedTuple):
    a: Point
    b: Point
    colour: str
    width: float
    dashed: bool = False


class Polygon(NamedTuple):
    corners: Sequence[Point]
    fill: str


class RoundBox(NamedTuple):
    """A disc, if its corners are round enough."""

    middle: Point
    size: Point
    radius: float
    fill: str
    edge: str
    width: float


class Text(NamedTuple):
    words: str
    at: Point  # the middle of the line's height
    size: float
    colour: str
    centred: bool = True
    bold: bool = False
    halo: str | None = None  # a colour round the letters, which keeps other lines off them


@dataclass
class Drawing:
    marks: list[Line | Polygon | RoundBox | Text] = field(default_factory=list)

    def add(self, *marks: Line | Polygon | RoundBox | Text) -> None:
        self.marks += marks

    def svg(self) -> str:
        size = 'width="{0}" height="{1}" viewBox="0 0 {0} {1}"'.format(*PAGE)
        style = 'font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
        paper = '<rect width="100%" height="100%" fill="white"/>'
        elements = (element for mark in self.marks for element in _elements(mark))
        return "\n".join([opening, paper, *elements, "</svg>\n"])

    def pixels(self, width: int) -> Array:
        size = SMOOTHING * width, SMOOTHING * (width * PAGE[1] // PAGE[0])
        pen = ImageDraw.Draw(page := Image.new("RGB", size, "white"))
        for mark in self.marks:
            _paint(pen, mark, size[0] / PAGE[0])
        return np.asarray(page.reduce(SMOOTHING))


def width_of(words: str, size: float) -> float:
    """With a little to spare, for bold letters and for an SVG viewer's own font."""
    return 1.08 * size * float(_font(100).getlength(words)) / 100


@cache
def _font(pixels: int) -> Any:
    return ImageFont.load_default(pixels)


def _elements(mark: Line | Polygon | RoundBox | Text) -> Iterator[str]:
    match mark:
        case Line((ax, ay), (bx, by), colour, width, dashed):
            ends = f'stroke-dasharray="{DASH} {GAP}"' if dashed else 'stroke-linecap="round"'
            pen = f'stroke="{colour}" stroke-width="{width:.2f}" {ends}'
            yield f'<path d="M{ax:.1f} {ay:.1f}L{bx:.1f} {by:.1f}" {pen}/>'
        case Polygon(corners, fill):
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
            yield f'<polygon points="{points}" fill="{fill}"/>'
        case RoundBox((x, y), (wide, high), radius, fill, edge, width):
            corner = f'x="{x - wide / 2:.1f}" y="{y - high / 2:.1f}"'
            shape = f'width="{wide:.1f}" height="{high:.1f}" rx="{radius:.1f}"'
            pen = f'stroke="{edge}" stroke-width="{width:.2f}"'
            yield f'<rect {corner} {shape} fill="{fill}" {pen}/>'
        case Text(words, (x, y), size, colour, centred, bold, halo):
            place = f'x="{x:.1f}" y="{y + 0.36 * size:.1f}" font-size="{size:.1f}"'
            style = ' text-anchor="middle"' * centred + ' font-weight="bold"' * bold
            outline = [f'fill="{halo}" stroke="{halo}" stroke-width="{size / 4:.1f}"'] * bool(halo)
            for ink in (*outline, f'fill="{colour}"'):
                yield f"<text {place}{style} {ink}>{escape(words)}</text>"


def _paint(pen: ImageDraw.ImageDraw, mark: Line | Polygon | RoundBox | Text, scale: float) -> None:
    def pixel(point: Point | Array) -> Point:
        return point[0] * scale, point[1] * scale

    match mark:
        case Line(a, b, colour, width, dashed=True):
            length = dist(a, b)
            for start in np.arange(0, length, DASH + GAP):
                shares = np.minimum([[start], [start + DASH]], length) / length
                pen.line(
                    [*map(pixel, a + shares * np.subtract(b, a))], colour, round(width * scale)
                )
        case Line(a, b, colour, width):
            pen.line([pixel(a), pixel(b)], colour, round(width * scale))
            for end in (a, b):
                pen.circle(pixel(end), max(width * scale - 1, 0) / 2, colour)
        case Polygon(corners, fill):
            pen.polygon([*map(pixel, corners)], fill)
        case RoundBox(middle, size, radius, fill, edge, width):
            # Pillow's rounded_rectangle fails on some boxes that are nearly discs.
            straight = np.sign(_ARCS.mean(axis=1, keepdims=True)) * (np.divide(size, 2) - radius)
            for ink, reach in ((edge, radius + width / 2), (fill, radius - width / 2)):
                pen.polygon([*map(pixel, (middle + straight + reach * _ARCS).reshape(-1, 2))], ink)
        case Text(words, (x, y), size, colour, centred, bold, halo):
            at, font = pixel((x, y + 0.36 * size)), _font(round(size * scale))
            anchor = "ms" if centred else "ls"
            for paint, outline in [(halo, 1 / 8)] * bool(halo) + [(colour, BOLD * bold)]:
                pen.text(at, words, paint, font, anchor, stroke_width=outline * size * scale)
