"""Find a square lattice in filled walls: blocks if they are as wide as passages, else line art."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import shapely

from maze.base.arrays import Array, bounds, left_of, norm, unit
from maze.base.limits import check_squares
from maze.formats.common.parsed import Parsed, grid_clues, parsed_grid
from maze.formats.vector.filled_walls import faces
from maze.formats.vector.lattice import (
    OFF_LATTICE,
    is_slanting,
    marked_squares,
    off_lattice,
    on_lattice,
)
from maze.formats.vector.wall_drawing import Drawing
from maze.model.grid import block_grid

ROUNDED = 0.25  # of the edges' length may slant, at round corners; hexagons have two thirds
EQUAL = 0.15  # of a width: walls and passages that differ by less are blocks
WALL_END = 1.2  # wall thicknesses: an edge no longer than this is the end of a wall, not its side
SHORT = 0.15  # of the usual face's length: a shorter one is a notch or the end of a thin wall


def on_filled_lattice(drawing: Drawing) -> Parsed | None:
    """`drawing.ends` are the faces of its one block."""
    lengths, slanting = norm(drawing.ends[:, 1] - drawing.ends[:, 0]), is_slanting(drawing.ends)
    if lengths[slanting].sum() > ROUNDED * lengths.sum():
        return None
    edges, lengths, (low, high) = drawing.ends[~slanting], lengths[~slanting], bounds(drawing.ends)
    inward = np.rint(left_of(unit(edges[:, 1] - edges[:, 0])))
    # The border may be of any thickness, so only its inner faces count.
    slack = OFF_LATTICE * np.median(lengths) / 2
    outer = (inward > 0) & (edges[:, 0] < low + slack) | (inward < 0) & (edges[:, 0] > high - slack)
    inner = ~outer.any(axis=1)
    edges, inward, lengths = edges[inner], inward[inner], lengths[inner]
    if not ((inward > 0).any(axis=0) & (inward < 0).any(axis=0)).all():
        return None
    first = np.array([edges[inward[:, axis] < 0, 0, axis].min() for axis in (0, 1)])
    last = np.array([edges[inward[:, axis] > 0, 0, axis].max() for axis in (0, 1)])
    wall, passage = _depth(edges, inward, lengths), _depth(edges, -inward, lengths)
    if not wall or not passage:
        return None
    if (area := _with_entrances(drawing, edges, first, last, passage)) is not None:
        opened = faces(area)
        kinds = np.resize(drawing.kinds, len(opened))
        return on_filled_lattice(replace(drawing, ends=opened, kinds=kinds, blocks=[area]))
    if abs(wall - passage) < EQUAL * passage:
        pitch = (wall + passage) / 2
        if off_lattice(np.array([first - low, high - last]), pitch) > EQUAL:
            low, high = first - pitch, last + pitch
        return _blocks(drawing, edges, low, high, pitch)
    sides = np.clip(edges, first, last) + inward[:, None] * wall / 2
    long = norm(sides[:, 1] - sides[:, 0]) > WALL_END * wall
    if wall > passage or not long.any():
        return None
    middles = replace(drawing, ends=sides[long], kinds=drawing.kinds[: long.sum()], blocks=[])
    return on_lattice(replace(middles, stroke=wall), solid_area=drawing.blocks[0])


def _depth(edges: Array, toward: Array, lengths: Array) -> float:
    """The usual distance from a face to the next line of faces that look back at it."""
    sides = lengths > SHORT * _weighted_median(lengths, lengths)
    edges, toward, lengths = edges[sides], toward[sides], lengths[sides]
    depths, weights = [], []
    for axis in (0, 1):
        own = toward[:, axis] > 0
        places, facing = edges[own, 0, axis], np.sort(edges[toward[:, axis] < 0, 0, axis])
        following = np.searchsorted(facing, places + OFF_LATTICE * lengths.min(), "right")
        found = following < len(facing)
        depths.append(facing[following[found]] - places[found])
        weights.append(lengths[own][found])
    depth, weight = np.concatenate(depths), np.concatenate(weights)
    return _weighted_median(depth, weight) if len(depth) else 0


def _weighted_median(values: Array, weights: Array) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _with_entrances(
    drawing: Drawing, edges: Array, first: Array, last: Array, passage: float
) -> Any:
    """If two passages stick out of the maze and end in a wide ground, the walls cut off there."""
    box, slack, cuts = np.array(bounds(drawing.ends)), EQUAL * passage, 0
    for side, axis in product((0, 1), (0, 1)):
        place = (first, last)[side][axis]
        there = edges[(np.abs(edges[..., axis] - place) < slack).all(axis=1)]
        if np.ptp(there[..., 1 - axis]) < passage + slack:
            box[side, axis], cuts = place + slack * (1 - 2 * side) / 4, cuts + 1
    if cuts != 2:
        return None
    area = drawing.blocks[0]
    cut = area & shapely.box(*box.ravel())
    opens = shapely.get_num_geometries(cut) > shapely.get_num_geometries(area)
    return cut if opens else None


def _blocks(drawing: Drawing, edges: Array, low: Array, high: Array, pitch: float) -> Parsed | None:
    size = np.maximum(np.rint((high - low) / pitch), 1)
    pitch = float((high - low).sum() / size.sum())
    if off_lattice(np.clip(edges, low, high) - low, pitch) > EQUAL:
        return None
    columns, rows = (int(side) for side in size)
    check_squares(columns, rows)
    y, x = np.ogrid[0.5:rows, 0.5:columns]
    grid = block_grid(
        shapely.contains_xy(drawing.blocks[0], low[0] + x * pitch, low[1] + y * pitch)
    )
    starts, exits = (marked_squares(m, low, pitch, size) for m in (drawing.starts, drawing.exits))
    clues = grid_clues(grid, starts, exits, blocks=True)
    return parsed_grid(grid, clues, "svg", "an SVG drawing of square blocks")
