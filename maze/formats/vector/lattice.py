"""Read wall lines that lie on a square lattice as line art."""

from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from maze.base.arrays import Array, ranges
from maze.base.errors import MazeError
from maze.base.limits import check_squares
from maze.formats.common.parsed import Parsed, grid_clues, parsed_grid
from maze.formats.vector.wall_drawing import OPEN_OUTLINE, Drawing
from maze.model.grid import cell_grid
from maze.model.maze import OPEN

OFF_LATTICE = 0.06  # of a cell: coordinates rounded to whole pixels stray this far
SLANT = 0.01  # rise over run: less is rounding
SAME_LINE = 0.1  # of a stroke's width: lines nearer than this look like one
PRECISION = 1e-7  # of the drawing's size: single floats are no more exact
NARROWEST_CELL = 1.1  # stroke widths: a narrower cell shows no floor
ONE_CELL = 1.2  # smallest spacings: up to this, a spacing is one cell and not two
MOST_OPEN = 0.5  # of the outline: a chart's two axes leave half of it open


def is_slanting(ends: Array) -> Array:
    run = np.abs(ends[:, 1] - ends[:, 0])
    return np.asarray(run.min(axis=1) > SLANT * run.max(axis=1))


def on_lattice(drawing: Drawing, solid_area: Any = None) -> Parsed | None:
    """`solid_area` may fill cells, but unlike the drawing's blocks need not fit the lattice."""
    ends = drawing.ends
    run = np.abs(ends[:, 1] - ends[:, 0])
    upright = run[:, 1] > run[:, 0]
    if is_slanting(ends).any():
        return None
    corners = np.reshape([block.bounds for block in drawing.blocks], (-1, 2))
    everything = np.concatenate([ends.reshape(-1, 2), corners])
    # Walls may overshoot their posts by half a stroke; then only where they lie tells the lattice.
    for xs, ys in (everything.T, (ends[upright, 0, 0], ends[~upright, 0, 1])):
        if not len(xs) or not len(ys):
            continue
        origin, span = np.array([xs.min(), ys.min()]), np.array([np.ptp(xs), np.ptp(ys)])
        gaps = np.concatenate([np.diff(np.unique(xs)), np.diff(np.unique(ys))])
        rounding = max(SAME_LINE * min(drawing.stroke, gaps.max(initial=0)), PRECISION * span.max())
        gaps = gaps[gaps > rounding]
        if not len(gaps) or gaps.min() < NARROWEST_CELL * drawing.stroke:
            continue
        pitch = span.max() / round(span.max() / gaps[gaps < ONE_CELL * gaps.min()].mean())
        in_step = off_lattice(np.concatenate([xs - origin[0], ys - origin[1]]), pitch)
        overshoot = off_lattice(ends - origin, pitch)
        if in_step < OFF_LATTICE and overshoot < OFF_LATTICE + drawing.stroke / pitch:
            if solid_area is not None:
                drawing = replace(drawing, blocks=[solid_area])
            return _grid(drawing, upright, origin, pitch, np.rint(span / pitch))
    return None


def off_lattice(offsets: Array, pitch: float) -> float:
    """How far the worst of these is from a whole number of cells, in cells."""
    return float(np.abs(offsets / pitch - np.rint(offsets / pitch)).max())


def _grid(drawing: Drawing, upright: Array, origin: Array, pitch: float, size: Array) -> Parsed:
    columns, rows = (int(side) for side in size)
    check_squares(columns, rows)
    if not columns * rows:
        raise MazeError(OPEN_OUTLINE)

    def posts_at(points: Array) -> Array:
        return np.asarray(np.clip(np.rint((points - origin) / pitch), 0, size).astype(int))

    posts = posts_at(drawing.ends)
    low, length = posts.min(axis=1), np.abs(posts[:, 1] - posts[:, 0]).max(axis=1)
    check_squares(int(length.sum()), 1, "walls")
    across, down = np.zeros((rows + 1, columns), np.uint8), np.zeros((rows, columns + 1), np.uint8)
    for lines, chosen, axis in ((across, ~upright, 0), (down.T, upright, 1)):
        counts = length[chosen]
        line, along = np.repeat(low[chosen, 1 - axis], counts), ranges(low[chosen, axis], counts)
        lines[line, along] = np.repeat(drawing.kinds[chosen], counts)

    solid = np.zeros((rows, columns), bool)
    for block in drawing.blocks:
        (left, top), (right, bottom) = posts_at(np.reshape(block.bounds, (2, 2)))
        row, column = np.ogrid[top:bottom, left:right]
        x, y = origin[0] + (column + 0.5) * pitch, origin[1] + (row + 0.5) * pitch
        solid[top:bottom, left:right] |= shapely.contains_xy(block, x, y)
    grid = cell_grid(~solid, across, down)
    outline = np.concatenate([grid.across[[0, -1]], grid.down[:, [0, -1]]], axis=None)
    if (outline == OPEN).mean() > MOST_OPEN:
        raise MazeError(OPEN_OUTLINE)

    starts, exits = (
        marked_squares(m, origin, pitch, size) for m in (drawing.starts, drawing.exits)
    )
    clues = grid_clues(grid, starts, exits, blocks=False)
    return parsed_grid(grid, clues, "svg", "an SVG drawing on a square lattice")


def marked_squares(marks: Array, origin: Array, pitch: float, size: Array) -> list[list[int]]:
    """Rows and columns. A mark may stand just outside a gap."""
    cells = np.floor((marks - origin) / pitch)
    near = ((cells >= -1) & (cells <= size)).all(axis=1)
    found: list[list[int]] = np.clip(cells[near], 0, size - 1).astype(int)[:, ::-1].tolist()
    return found
