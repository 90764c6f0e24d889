"""Cut a tiling to the shape of a silhouette."""

import os
import warnings

import numpy as np
from PIL import Image
from scipy import ndimage

from maze.base.arrays import Array, bounds, norm
from maze.base.errors import MazeError, MazeWarning
from maze.base.images import read_picture
from maze.base.randomness import Randomness
from maze.generators.tilings import SHAPES
from maze.model.graph import graph_over
from maze.model.grid import cell_grid, grid_maze, grid_of
from maze.model.maze import WALL, Maze, inner_lines
from maze.model.polygons import from_polygons
from maze.model.rooms import measures

LEAST_CONTRAST = 24  # of 255: with less, a picture is all one tone
DARK = 0.3  # of the way from the palest tone to the darkest, so that a logo's yellow counts
SPECK = 1e-3  # of the dark part: a smaller piece has no say in the fit
SAMPLES = 3  # across a cell


def masked_tiling(shape: str, columns: int, rows: int, mask: object, rng: Randomness) -> Maze:
    """The largest piece of the cells under the mask, with every line a wall."""
    dark = _dark_part(mask)
    if dark.shape != (rows, columns):  # or else a pixel is a cell
        dark = _cropped(dark)
    if shape == "square":
        fit = min(columns / dark.shape[1], rows / dark.shape[0])
        rows, columns = (max(round(side * fit), 1) for side in dark.shape)
    whole = SHAPES[shape](columns, rows, rng)
    under = _under(whole, dark, shape)
    if np.count_nonzero(under) < 2:
        raise MazeError(
            "the mask covers fewer than two cells; give more --cells, or a bolder shape"
        )
    parts = graph_over(
        whole, np.flatnonzero(inner_lines(whole) & under[whole.sides].all(1))
    ).parts()
    sizes = np.bincount(parts[under])
    if (pieces := np.count_nonzero(sizes)) > 1:
        cause = f"the mask falls into {pieces:,} pieces, and only the largest is kept"
        share = f"{sizes.max():,} of {sizes.sum():,} cells; more --cells may join them"
        warnings.warn(f"{cause}: {share}", MazeWarning, stacklevel=4)
    return _only(whole, under & (parts == sizes.argmax()))


def _dark_part(mask: object) -> Array:
    name = None
    if isinstance(mask, str | os.PathLike):
        dark, name = _silhouette(read_picture(mask, keep_alpha=True)), os.fspath(mask)
    else:
        try:
            dark = np.asarray(mask)
        except ValueError:
            dark = np.zeros(0)
        if dark.ndim != 2 or dark.dtype.kind not in "biuf" or not np.isin(dark, (0, 1)).all():
            raise MazeError("a mask is a picture's path, or a 2-D array that is true for its cells")
    if not dark.any():
        raise MazeError("the mask has no dark part, so there is nothing to fill", name)
    return dark.astype(bool)


def _silhouette(picture: Image.Image) -> Array:
    """If it is cut out, all that is opaque; but not the paper inside a dark outline."""
    tones, opaque = np.asarray(picture.convert("L")), np.asarray(picture.getchannel("A")) > 127
    palest, darkest = (
        int(tones.max(initial=0, where=opaque)),
        int(tones.min(initial=255, where=opaque)),
    )
    if palest - darkest < LEAST_CONTRAST:
        return np.asarray(opaque & (darkest < 128 or not opaque.all()))
    paper = palest if opaque.all() else 255
    return np.asarray(opaque & (tones < paper - DARK * (paper - darkest)))


def _cropped(dark: Array) -> Array:
    pieces = ndimage.label(dark, np.ones((3, 3)))[0]
    sizes = np.bincount(pieces.ravel())[1:]
    counted = np.append(False, sizes >= min(SPECK * sizes.sum(), sizes.max()))[pieces]
    return np.asarray(dark[ndimage.find_objects(counted.view(np.uint8))[0]])


def _under(tiling: Maze, dark: Array, shape: str) -> Array:
    """(R,) bool: the rooms with their middles under it, once it is fitted in proportion."""
    page, size = np.array(tiling.size), np.array(dark.shape[::-1])
    if shape == "circle":
        reach = norm(np.argwhere(dark)[:, ::-1] + 0.5 - size / 2).max() + 0.5
        fitted = size * page.min() / 2 / reach
    else:
        fitted = page if shape == "square" else size * (page / size).min()
    width, height = np.ceil(SAMPLES * fitted).astype(int).tolist()
    cover = Image.fromarray(np.uint8(255) * dark).resize((width, height), Image.Resampling.BOX)
    share = (measures(tiling).centroid - page / 2) / fitted * (1, -1) + 0.5
    column, row = np.clip(share * (width, height), 0, (width - 1, height - 1)).astype(int).T
    return np.asarray(
        (np.asarray(cover)[row, column] > 127) & (abs(share - 0.5) <= 0.5).all(axis=1)
    )


def _only(tiling: Maze, kept: Array) -> Maze:
    if grid := grid_of(tiling):
        floor = kept[grid.rooms]
        floor = floor[ndimage.find_objects(floor.view(np.uint8))[0]]
        across, down = (np.full(np.add(floor.shape, more), WALL) for more in ((1, 0), (0, 1)))
        return grid_maze(cell_grid(floor, across, down))
    sizes = np.diff(tiling.room_offsets)
    room, listed = np.repeat(np.arange(len(sizes)), sizes), tiling.room_lines
    backward = (tiling.sides[listed, 1] == room).astype(int)
    corners = tiling.points[tiling.lines[listed, backward]][kept[room]]
    return from_polygons(corners - bounds(corners)[0], sizes[kept])
