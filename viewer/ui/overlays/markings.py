"""A mouse's markings as flat shapes, the same for the floor and for the map."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from maze.base.arrays import Array, Point, norm, true_runs
from maze.solvers.hosts.mms import COLOURS
from viewer.game.markings import Markings
from viewer.render import shapes
from viewer.render.vertices import joined

MOST_SPOTS = 1100  # of each layer, the nearest
BELIEVED_WALL, LETTERS, PLATE = (1.0, 0.25, 0.2, 0.95), (1.0, 0.97, 0.75, 1.0), (0, 0, 0, 0.6)
WALL_WIDTH, TEXT_WIDTH = 0.22, 0.74  # cells
ROW, FEWEST_COLUMNS = 5, 3  # letters, as mms wraps them; a shorter text is no larger than this
LETTER_WIDTH, LETTER_HEIGHT = 6, 10  # dots


def marking_shapes(
    markings: Markings,
    eye: Point,
    place: Callable[[Array], Array],
    up: Point,
    margin: float,
    texts: int,
) -> Array:
    """`place` takes wall heights to the shapes' units. The nearest `texts` stand with `up` up."""

    def nearest(layer: str, most: int) -> tuple[Array, Array, list[str]]:
        spots = np.array([*markings.layers[layer]]).reshape(-1, 2)
        near = np.argsort(norm(markings.places(spots) - eye), kind="stable")[:most]
        values = [*markings.layers[layer].values()]
        return spots[near], place(markings.places(spots[near])), [values[i] for i in near]

    origin, *ends = place(np.array([(0, 0), (up[1], -up[0]), up]) * markings.cell)
    axes = np.array(ends) - origin  # a cell to the right, and a cell up
    cell = float(norm(axes[0]))

    _, middles, names = nearest("Color", MOST_SPOTS)
    # Lightened, since mms's dark colours are meant for a black floor.
    colours = np.array([(*COLOURS[name], 160) for name in names]).reshape(-1, 4) / 255
    found = [shapes.boxes(middles, (0.47 * cell,) * 2, 0.04 * cell, colours**0.6, margin=margin)]

    spots, middles, _ = nearest("Wall", MOST_SPOTS)
    halves = np.where(spots % 2, 0.5, WALL_WIDTH / 2) * cell
    found.append(shapes.boxes(middles, halves, 0.05 * cell, BELIEVED_WALL, margin=margin))

    _, middles, words = nearest("Text", texts)
    if words:
        bars = [*map(_bars, words)]
        plates = np.array([each[0] for each in bars])
        strokes = np.concatenate([each[1:] for each in bars])
        at = middles.repeat([len(each) - 1 for each in bars], axis=0) + strokes[:, :2] @ axes
        for places, parts, colour in ((middles, plates, PLATE), (at, strokes, LETTERS)):
            found.append(
                shapes.boxes(
                    places, parts[:, 2:] * cell, 0, colour, axis=axes[0] / cell, margin=margin
                )
            )
    return joined(found)


@lru_cache(maxsize=4096)
def _bars(text: str) -> Array:
    """(n, 4) middles and half sizes, in cells: a plate, and on it the text as runs of dots."""
    rows = [text[first : first + ROW] for first in range(0, len(text), ROW)]
    page = Image.new("1", (LETTER_WIDTH * len(rows[0]), LETTER_HEIGHT * len(rows) + 1))
    for index, row in enumerate(rows):
        ImageDraw.Draw(page).text(
            (0, LETTER_HEIGHT * index), row, 1, ImageFont.load_default_imagefont()
        )
    width, height = page.size
    bars = [(0.0, 0.0, width / 2 + 1, height / 2)]
    for y, dots in enumerate(np.asarray(page)):
        for first, last in true_runs(dots).tolist():
            bars.append(
                ((first + last - width + 1) / 2, (height - 1) / 2 - y, (last - first) / 2, 0.55)
            )
    return np.multiply(bars, TEXT_WIDTH / max(width, LETTER_WIDTH * FEWEST_COLUMNS))
