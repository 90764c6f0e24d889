"""Get the plain geometry out of an SVG, after making sure that it is safe to parse."""

import io
import re
from collections import Counter
from dataclasses import dataclass
from math import ceil, sqrt, tau
from typing import Any
from xml.parsers import expat

import numpy as np
import svgelements as svg

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.limits import MAX_COORDINATE, MAX_SVG_DEPTH
from maze.base.progress import task
from maze.formats.common.palette import Rgb

MOST_COPIES = 100_000  # the elements, or kilobytes, that <use> may add to a drawing
LONGEST_ENTITY = 200
FARTHEST = MAX_COORDINATE**0.25  # triangulating takes fourth powers
HAIRLINE = 1e-9
ARC_STEP = 0.1  # radians
CURVE_STEPS = 8


@dataclass(frozen=True)
class Figure:
    runs: list[Array]  # each (n, 2), with y down
    stroke: Rgb | None
    width: float
    fill: Rgb | None


def figures_of(text: str) -> list[Figure]:
    # The text is decoded already, so the encoding that it declares would only mislead.
    text = re.sub(r"\A\s*<\?xml[^>]*>", lambda found: "\n" * found[0].count("\n"), text)
    _Inspector().inspect(text)
    text = re.sub(r"<(marker|mask)(?=[\s>])", r'<\1 display="none"', text)  # or they get drawn
    try:
        with task("Reading the drawing"), np.errstate(all="ignore"):
            document = svg.SVG.parse(io.StringIO(text), reify=False, on_error="raise")
            shapes = [each for each in document.elements() if isinstance(each, svg.Shape)]
            figures = [figure for figure in map(_figure, shapes) if figure.runs]
    except Exception as error:  # svgelements raises whatever its arithmetic does
        cause = str(error)[:80] or "a path or a number cannot be read"
        raise MazeError(f"the drawing is damaged ({cause})") from None
    if not all((np.abs(run) < FARTHEST).all() for figure in figures for run in figure.runs):
        raise MazeError("the drawing has a coordinate that is too large, or not a number")
    return figures


class _Inspector:
    """Refuses what would blow up: entities within entities, deep nesting, and <use> of <use>."""

    def __init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._open: list[str | None] = []  # the ids of the elements that we are inside
        self._weights: Counter[str | None] = Counter()  # by id; None is the whole drawing
        self._uses: dict[str | None, Counter[str]] = {}

    def inspect(self, text: str) -> None:
        parser = self._parser
        parser.StartElementHandler, parser.EntityDeclHandler = self._start, self._entity
        parser.EndElementHandler = lambda name: self._open.pop()
        try:
            parser.Parse(text.encode(errors="replace"), True)
        except expat.ExpatError as error:
            raise MazeError(
                f"this is not well-formed XML: {expat.ErrorString(error.code)}", line=error.lineno
            ) from None
        weights = dict(self._weights)
        for _ in range(20):  # each round follows the references one deeper
            grown = {
                name: self._weights[name] + sum(n * weights.get(to, 0) for to, n in uses.items())
                for name, uses in self._uses.items()
            }
            if grown.get(None, 0) > self._weights[None] + MOST_COPIES:
                break
            if grown.items() <= weights.items():
                return
            weights |= grown
        raise MazeError(
            f"its <use> elements go round in a circle, or pass the limit of {MOST_COPIES:,} copies"
        )

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._open and name.rpartition(":")[2] != "svg":
            raise MazeError("this is XML, but no SVG drawing", line=self._parser.CurrentLineNumber)
        self._open.append(attributes.get("id"))
        if len(self._open) > MAX_SVG_DEPTH:
            raise MazeError(
                f"its elements nest deeper than the limit of {MAX_SVG_DEPTH}",
                line=self._parser.CurrentLineNumber,
            )
        targets = [value[1:] for key, value in attributes.items() if key.endswith("href")]
        for owner in {None, *self._open}:
            self._weights[owner] += 1 + sum(map(len, attributes.values())) // 100
            if targets and name.rpartition(":")[2] == "use":
                self._uses.setdefault(owner, Counter()).update(targets)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *rest: object) -> None:
        if is_parameter or value is None or "&" in value or len(value) > LONGEST_ENTITY:
            cause = "it declares an XML entity that is more than a short text; save it as plain SVG"
            raise MazeError(cause, line=self._parser.CurrentLineNumber)


def _figure(shape: Any) -> Figure:
    m = shape.transform
    matrix, shift = np.array([[m.a, m.b], [m.c, m.d]], float), np.array([m.e, m.f], float)
    hidden = shape.values.get("visibility") in ("hidden", "collapse")
    clear = re.fullmatch(r"[0.]+%?", str(shape.values.get("opacity")))
    runs = [] if hidden or clear else _runs(shape)
    placed = [np.array(run, float) @ matrix + shift for run in runs if len(run) > 1]
    width = float(shape.stroke_width or 0) * sqrt(abs(m.a * m.d - m.b * m.c))
    if shape.values.get("vector-effect") == "non-scaling-stroke":  # its width is the screen's
        width = HAIRLINE
    stroke = _ink(shape.stroke) if 0 < width < FARTHEST else None
    return Figure(placed, stroke, width, _ink(shape.fill))


def _runs(shape: Any) -> list[list[tuple[float, float]]]:
    """The points of each unbroken stroke, with curves made of short straight pieces."""
    runs: list[list[tuple[float, float]]] = []
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svg.Move) or not runs:
            runs.append([])
        elif not isinstance(segment, svg.Linear):
            is_arc = isinstance(segment, svg.Arc)
            steps = ceil(min(abs(segment.sweep), tau) / ARC_STEP) if is_arc else CURVE_STEPS
            points = (segment.point(step / steps) for step in range(1, steps))
            runs[-1] += [(point.x, point.y) for point in points]
        runs[-1].append((segment.end.x, segment.end.y))
    return runs


def _ink(colour: Any) -> Rgb | None:
    if colour is None or colour.value is None or not colour.alpha:
        return None
    return colour.red, colour.green, colour.blue
