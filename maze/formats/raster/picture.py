"""Pictures of square mazes: a pixel a square, enlarged blocks, or thin walls.

All three are one model: a lattice of cells, each solid or floor, with lines of some thickness
between them. A lattice that the edges of the ink suggest is believed only if every cell and line of
it is plainly ink or plainly paper.
"""

import re
from itertools import product

import numpy as np
from PIL import Image
from scipy import ndimage

from maze.base.arrays import Array, border, part_sizes
from maze.base.errors import MazeError
from maze.base.images import open_picture
from maze.base.progress import task
from maze.formats.common import palette
from maze.formats.common.parsed import Parsed, grid_clues, parsed_grid
from maze.formats.common.source import Source
from maze.formats.raster.lattice import (
    SMALL_PICTURE,
    Lattice,
    NoLattice,
    coarsest_lattice,
    maze_box,
    whole_picture,
)
from maze.formats.raster.wall_mask import Layers, layers_of
from maze.model.grid import Grid, block_grid, cell_grid
from maze.model.maze import OPEN, WALL

SAMPLES = (0.2, 0.35, 0.5, 0.65, 0.8)  # where a cell or a line is looked at, across its clear span
MOST_PATCHES = 10_000  # of colour that are looked at: a photograph has no end of them


def read(source: Source) -> Parsed:
    data, pixel_squares = source.data, source.format == "blocks"
    with task("Reading the picture"):
        image = open_picture(data)
        layers = layers_of(image)
        if layers.ours and not pixel_squares and (lattice := _stated_lattice(image)):
            return _parsed(layers, lattice, _solid_cells(layers.kinds != OPEN, lattice))
        try:
            return _parsed(layers, *_cells(layers, pixel_squares))
        except NoLattice:
            # Pale lines on a dark ground look at first like blocks with hairline passages.
            layers = layers_of(image, pale_walls=True)
            lattice, solid = _cells(layers, pixel_squares)
            if solid.any():
                raise
            return _parsed(layers, lattice, solid)


def _stated_lattice(image: Image.Image) -> Lattice | None:
    """What a plan of ours says of itself, unless it has since been cropped or resized."""
    stated = str(image.info.get(palette.LATTICE_KEY))
    if not re.fullmatch(r"[0-9]{1,8}( [0-9]{1,8}){4}", stated):
        return None
    width, height, room, wall, margin = map(int, stated.split())
    if (width, height) != image.size or not 0 < wall < room < min(image.size) - 2 * margin:
        return None
    down, across = (np.arange(margin + wall / 2, side - margin, room) for side in (height, width))
    return Lattice(room, wall, (down, across))


def _cells(layers: Layers, pixel_squares: bool) -> tuple[Lattice, Array]:
    """The lattice, and which of its cells are solid."""
    ink = layers.kinds != OPEN
    box = maze_box(ink)
    lattice = None if pixel_squares else coarsest_lattice(ink, box, layers.crisp)
    if not lattice:
        if not (pixel_squares or (layers.crisp and _has_narrow_passages(ink[box]))):
            raise NoLattice
        down, across = (np.arange(side.start, side.stop + 1) for side in box)
        lattice = Lattice(1, 0, (down, across))
    solid = _solid_cells(ink, lattice)
    if not lattice.thickness and border(solid).mean() < 0.85:
        whole = whole_picture(lattice, ink.shape)
        if _is_negative(ink, whole):
            lattice, solid = whole, ~_solid_cells(ink, whole)
        elif border(solid).mean() < 0.6:  # with no border, a white edge is floor and not margin
            lattice, solid = whole, _solid_cells(ink, whole)
    if solid.all() or min(solid.shape) < (1 if lattice.thickness else 3):
        raise NoLattice
    if lattice.pitch > 1 and not lattice.thickness and not _has_narrow_passages(solid):
        raise NoLattice
    return lattice, solid


def _is_negative(ink: Array, lattice: Lattice) -> bool:
    """Whether the dark blocks are one network of passages, inside a pale border."""
    down, across = (lines[:-1] + lattice.pitch / 2 for lines in lattice.lines)
    dark = _look(ink, down, across)
    if min(dark.shape) < 9 or border(dark).mean() > 0.15 or dark.mean() < 0.3:
        return False
    parts = part_sizes(dark)
    return bool(parts.max() > 0.95 * parts.sum())


def _parsed(layers: Layers, lattice: Lattice, solid: Array) -> Parsed:
    grid, blocks = block_grid(solid), True
    if lattice.thickness:  # blocks may have outlines; but a line between two floors is a wall
        lined = cell_grid(~solid, *_lines(layers.kinds, lattice, solid))
        across, down = lined.across != grid.across, lined.down != grid.down
        has_thin_walls = across[1:-1].any() or down[:, 1:-1].any() or layers.kinds.max() > WALL
        if not layers.ours and _is_mostly_bare(lined):
            raise NoLattice
        if has_thin_walls or layers.ours or not solid.any():
            grid, blocks = lined, False
    starts, exits = (
        _marks(patches, lattice, layers.ours) for patches in (layers.green, layers.red)
    )
    about = f"a picture of {'blocks' if blocks else 'thin walls'} (pitch {lattice.pitch:.3g} px)"
    return parsed_grid(grid, grid_clues(grid, starts, exits, blocks), "picture", about)


def _is_mostly_bare(grid: Grid) -> bool:
    """A lattice that is too fine fits the walls too, but leaves most cells without any."""
    walls = grid.across[:-1] | grid.across[1:] | grid.down[:, :-1] | grid.down[:, 1:]
    return bool(walls.size > 200 and np.count_nonzero(walls) < 0.5 * walls.size)


def _has_narrow_passages(solid: Array) -> bool:
    """Any picture can be cut into small blocks. One that was meant so has no wide expanses."""
    wide = ndimage.minimum_filter(~solid, 4).sum() + ndimage.minimum_filter(solid, 6).sum() / 2
    return max(solid.shape) <= SMALL_PICTURE or bool(wide < 0.2 * solid.size)


def _look(pixels: Array, rows: Array, columns: Array) -> Array:
    rows, columns = (
        np.clip(np.floor(at).astype(int), 0, side - 1)
        for at, side in zip((rows, columns), pixels.shape)
    )
    return np.asarray(pixels[rows][:, columns])


def _across_cells(lattice: Lattice, axis: int) -> list[Array]:
    clear = lattice.pitch - lattice.thickness
    return [
        lattice.lines[axis][:-1] + lattice.thickness / 2 + share * clear
        for share in (SAMPLES if clear > 4 else (0.5,))
    ]


def _solid_cells(ink: Array, lattice: Lattice) -> Array:
    spots = list(product(_across_cells(lattice, 0), _across_cells(lattice, 1)))
    inked = np.zeros([len(lines) - 1 for lines in lattice.lines], np.uint8)
    for rows, columns in spots:
        inked += _look(ink, rows, columns)
    unclear = np.count_nonzero((inked > 0.2 * len(spots)) & (inked < 0.8 * len(spots)))
    if unclear > min(4, inked.size // 10):  # a few may hold a letter or an arrow
        raise NoLattice
    return np.asarray(inked >= 0.8 * len(spots))


def _lines(kinds: Array, lattice: Lattice, solid: Array) -> list[Array]:
    """The kinds of the lines across, and of the lines down."""
    found = []
    reach = min(int((lattice.pitch - lattice.thickness) / 7.1), 4)  # a scan is never quite straight
    wobble = range(-reach, reach + 1)
    for axis, pixels, floor in ((0, kinds, ~solid), (1, kinds.T, ~solid.T)):
        looks = [
            [_look(pixels, lattice.lines[axis] + shift, along) for shift in wobble]
            for along in _across_cells(lattice, 1 - axis)
        ]
        seen = np.max(looks, axis=1)
        share = (seen != OPEN).mean(axis=0)
        beside = np.pad(floor, ((1, 1), (0, 0)), mode="edge")
        unclear = np.argwhere((share > 0.3) & (share < 0.7) & beside[1:] & beside[:-1])
        if len(unclear) > 4:
            raise NoLattice
        if len(unclear):
            row, column = unclear[0][::-1] if axis else unclear[0]
            cause = f"a wall near column {column}, row {row} is only partly drawn"
            raise MazeError(f"{cause}; mend it in the picture")
        lines = np.where(share > 0.5, seen.max(axis=0), OPEN)
        found.append(lines.T if axis else lines)
    return found


def _marks(coloured: Array, lattice: Lattice, ours: bool) -> list[list[int]]:
    """The cells that hold a small, filled patch of this colour."""
    if not coloured.any():
        return []
    pitch, cells = lattice.pitch, []
    patches, count = ndimage.label(coloured, np.ones((3, 3)))
    for box in ndimage.find_objects(patches, min(count, MOST_PATCHES)):
        short, long = sorted(coloured[box].shape)
        is_mark = 0.15 * pitch <= short and long <= min(1.3 * pitch + 0.5, 2 * short)
        middle = [((span.start + span.stop) / 2, lines) for span, lines in zip(box, lattice.lines)]
        near = all(lines[0] - 1.5 * pitch < at < lines[-1] + 1.5 * pitch for at, lines in middle)
        if is_mark and near and coloured[box].mean() > 0.45:
            cells.append([int(np.searchsorted(lines[1:-1], at)) for at, lines in middle])
    return cells if ours or len(cells) <= palette.MOST_MARKS else []
