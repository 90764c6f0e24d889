"""The small filled shapes that mark the ends: green for the start and red for the exit."""

import numpy as np

from maze.base.arrays import Array, bounds
from maze.formats.common import palette
from maze.formats.vector.figures import Figure

LARGEST_MARK = 0.4  # of the drawing's size: most of a cell in a maze of two by two
INSIDE_CELL = 0.95  # of a shaded cell: a mark is smaller, by more than rounding
LONGEST_MARK = 2  # times its own width: longer shapes are walls or routes


def split_marks(figures: list[Figure], ours: bool) -> tuple[list[Figure], Array, Array]:
    """The figures that are no marks, and the middles (n, 2) of the green marks and of the red."""
    low, high = bounds(np.concatenate([run for figure in figures for run in figure.runs]))
    fills = {figure.fill for figure in figures if figure.fill}
    middles = []
    for has_colour in (palette.is_green, palette.is_red):
        wanted = {fill for fill in fills if has_colour(np.array(fill))}
        marks = [f for f in figures if f.fill in wanted and _is_small(f, (high - low).max())]
        if (
            marks and len(fills) > palette.MOST_MARKS
        ):  # shaded cells, some of which happen to be this colour
            cell = np.median([np.ptp(f.runs[0], axis=0).max() for f in figures if f.fill])
            marks = [f for f in marks if np.ptp(f.runs[0], axis=0).max() < INSIDE_CELL * cell]
        if len(marks) > palette.MOST_MARKS and not ours:
            marks = []
        middles.append(np.reshape([np.mean(bounds(f.runs[0]), axis=0) for f in marks], (-1, 2)))
        taken = set(map(id, marks))
        figures = [figure for figure in figures if id(figure) not in taken]
    return figures, middles[0], middles[1]


def _is_small(figure: Figure, extent: float) -> bool:
    size = np.ptp(figure.runs[0], axis=0)
    largest = min(LARGEST_MARK * extent, LONGEST_MARK * size.min())
    return len(figure.runs) == 1 and bool(size.max() < largest)
