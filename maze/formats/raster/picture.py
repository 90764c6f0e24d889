"""Pictures of square mazes: a pixel a square, enlarged blocks, or thin walls.

All three are one model: a lattice of cells, each solid or floor, with lines of some thickness
between them. A lattice that the edges of the ink suggest is believed only if every cell and line of
it is plainly ink or plainly paper, and if it explains the ink. Any other picture is traced.
"""

import re
from dataclasses import replace
from itertools import product

import numpy as np
from PIL import Image
from scipy import ndimage

from maze.base.arrays import Array, Point, border, part_sizes, true_runs
from maze.base.errors import MazeError
from maze.base.images import open_picture
from maze.base.progress import task
from maze.formats.common import palette
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed, grid_clues, parsed_grid
from maze.formats.common.pixel_ends import check_pixels
from maze.formats.common.source import Source
from maze.formats.raster.lattice import (
    SHORTEST_SIDE,
    SMALL_PICTURE,
    Lattice,
    NoLattice,
    coarsest_lattice,
    look,
    maze_box,
    whole_picture,
)
from maze.formats.raster.wall_mask import Layers, layers_of
from maze.model.grid import Grid, block_grid, cell_grid
from maze.model.maze import OPEN, WALL

# Cells and lines, by the share of their samples that are ink.
PLAIN_CELL = (0.2, 0.8)  # floor up to the first, solid from the second: blur may spoil one edge
PLAIN_LINE = (0.3, 0.7)  # likewise open and wall: a route may cross one sample
MOST_UNCLEAR = 4  # cells, or lines one way, that may hold a letter or an arrow
UNCLEAR_SHARE = 0.1  # of the cells, likewise, in a small maze

# Blocks, by the share of their outermost ring that is dark.
WALLED, UNWALLED = 0.85, 0.6  # a border with a few gaps; and too little to be a border
PALE_BORDER = 0.15  # at most, where the dark blocks are the passages
SMALLEST_NEGATIVE = 9  # blocks a side: in fewer, dark blocks join up by chance
LEAST_PASSAGES = 0.3  # of the blocks: a maze is about half floor
ONE_NETWORK = 0.95  # of the passages are joined, leaving a few sealed pockets
WIDE_FLOOR, WIDE_SOLID = 4, 6  # blocks a side of an expanse; walls are more often thick
EXPANSES = 0.2  # of the picture: with more, it is a drawing and not blocks
FEW_CELLS = 200  # so few may well be an open hall
LEAST_WALLED = 0.5  # of the cells touch a wall, if the lattice is not too fine

# What a reading may leave unexplained.
FINEST_BLURRED = 1.9  # pixels of pitch: under two, no pixel need lie wholly within a block
STRAY_INK = 0.1  # of the ink: letters and arrows come to less
DRAWN_SLACK = 1.5  # pixels of blur and rounding beside a wall that is drawn back
FAINT_LINE = 0.12  # of the ink's contrast: more than JPEG's ripples, less than a shrunk wall
RULED = 0.9  # of the open lines: if so many show faintly, it is squared paper
TINTED = 0.25  # of the ink's contrast: a block this far from the paper was meant to show
WIDEST_GAP = 3  # cells: a longer opening in the border is the outside of some other outline
OUTSIDE = 3  # blocks a side of open ground, which is wider than a passage
OPEN_CORNERS = 3  # of the four: open ground at fewer may be chance
MOSTLY_OPEN = 0.6  # of the floor: with so much open ground, it is a field and has no outside

MOST_PATCHES = 10_000  # of colour that are looked at: a photograph has no end of them
MARK_SIZES = (0.15, 1.3)  # of the pitch: more than a speck, and hardly more than a cell
MARK_SHAPE = 2  # times as long as it is wide: longer is a piece of a route
MARK_REACH = 1.5  # cells outside the border, where a mark may stand at a gap
FILLED, ROUND = 0.45, 0.7  # of its box is coloured, in a triangle, and in a disc
LETTER_GAP = 0.5  # of its size: a letter has another as near as this
LETTER_SIZES = (0.15, 1.1)  # of a patch's area: from a speck beside it to a twin of it
OTHER_COLOUR = 90  # of 255, between two marks: JPEG shifts one colour by less


def read(source: Source) -> Parsed:
    with task("Reading the picture"):
        image = open_picture(source.data)
        check_pixels(source.pixels, *image.size)
        if source.format == "blocks":
            return _on_lattice(image, pixel_squares=True)[0]
        try:
            parsed, doubt = _on_lattice(image, pixel_squares=False)
        except NoLattice:
            parsed, doubt = None, ""
    if parsed and not doubt:
        return parsed
    from maze.formats.raster.trace import trace  # its libraries are slow to load

    try:
        return trace(image, source.pixels)
    except MazeError:
        if not parsed:
            raise
    warning = MazeError(f"{doubt}; see how it was read with solve --over -o check.png")
    return replace(parsed, warnings=[warning])


def _on_lattice(image: Image.Image, pixel_squares: bool) -> tuple[Parsed, str]:
    """The maze, and any cause to doubt it."""
    layers = layers_of(image)
    if layers.ours and not pixel_squares and (lattice := _stated_lattice(image)):
        solid = _solid_cells(layers.kinds != OPEN, lattice)
        return _parsed(layers, lattice, *_grid(layers, lattice, solid)), ""
    try:
        lattice, solid = _cells(layers, pixel_squares)
        grid, blocks = _grid(layers, lattice, solid)
    except NoLattice:
        # Pale lines on a dark ground look at first like blocks with hairline passages.
        layers = layers.negative()
        lattice, solid = _cells(layers, pixel_squares)
        if solid.any():
            raise
        grid, blocks = _grid(layers, lattice, solid)
    doubt = "" if pixel_squares else _doubt(layers, lattice, grid, blocks)
    return _parsed(layers, lattice, grid, blocks), doubt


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
    if not lattice.thickness and border(solid).mean() < WALLED:
        whole = whole_picture(lattice, ink.shape)
        if _is_negative(ink, whole):
            lattice, solid = whole, ~_solid_cells(ink, whole)
        elif border(solid).mean() < UNWALLED:  # then a white edge is floor and not margin
            lattice, solid = whole, _solid_cells(ink, whole)
    if solid.all() or min(solid.shape) < (1 if lattice.thickness else SHORTEST_SIDE):
        raise NoLattice
    if lattice.pitch > 1 and not lattice.thickness and not _has_narrow_passages(solid):
        raise NoLattice
    return lattice, solid


def _is_negative(ink: Array, lattice: Lattice) -> bool:
    """Whether the dark blocks are one network of passages, inside a pale border."""
    down, across = (lines[:-1] + lattice.pitch / 2 for lines in lattice.lines)
    dark = look(ink, down, across)
    is_framed = min(dark.shape) >= SMALLEST_NEGATIVE and border(dark).mean() <= PALE_BORDER
    if not is_framed or dark.mean() < LEAST_PASSAGES:
        return False
    parts = part_sizes(dark)
    return bool(parts.max() > ONE_NETWORK * parts.sum())


def _grid(layers: Layers, lattice: Lattice, solid: Array) -> tuple[Grid, bool]:
    """The grid, and whether it is one of blocks."""
    grid, blocks = block_grid(solid), True
    if lattice.thickness:  # blocks may have outlines; but a line between two floors is a wall
        lined = cell_grid(~solid, *_lines(layers.kinds, lattice, solid))
        across, down = lined.across != grid.across, lined.down != grid.down
        has_thin_walls = across[1:-1].any() or down[:, 1:-1].any() or layers.kinds.max() > WALL
        if not layers.ours and _is_mostly_bare(lined):
            raise NoLattice
        if has_thin_walls or layers.ours or not solid.any():
            grid, blocks = lined, False
    return grid, blocks


def _parsed(layers: Layers, lattice: Lattice, grid: Grid, blocks: bool) -> Parsed:
    about = f"a picture of {'blocks' if blocks else 'thin walls'} (pitch {lattice.pitch:.3g} px)"
    parsed = parsed_grid(grid, _clues(layers, lattice, grid, blocks), "picture", about)
    return replace(parsed, placement=lattice.placement)


def _is_mostly_bare(grid: Grid) -> bool:
    """A lattice that is too fine fits the walls too, but leaves most cells without any."""
    walls = grid.across[:-1] | grid.across[1:] | grid.down[:, :-1] | grid.down[:, 1:]
    return bool(walls.size > FEW_CELLS and np.count_nonzero(walls) < LEAST_WALLED * walls.size)


def _has_narrow_passages(solid: Array) -> bool:
    """Any picture can be cut into small blocks. One that was meant so has no wide expanses."""
    wide = ndimage.minimum_filter(~solid, WIDE_FLOOR).sum()
    wide += ndimage.minimum_filter(solid, WIDE_SOLID).sum() / 2
    return max(solid.shape) <= SMALL_PICTURE or bool(wide < EXPANSES * solid.size)


def _solid_cells(ink: Array, lattice: Lattice) -> Array:
    spots = list(product(lattice.across_cells(0), lattice.across_cells(1)))
    inked = np.zeros([len(lines) - 1 for lines in lattice.lines], np.uint8)
    for rows, columns in spots:
        inked += look(ink, rows, columns)
    floor, solid = (share * len(spots) for share in PLAIN_CELL)
    unclear = np.count_nonzero((inked > floor) & (inked < solid))
    if unclear > min(MOST_UNCLEAR, UNCLEAR_SHARE * inked.size):
        raise NoLattice
    return np.asarray(inked >= solid)


def _lines(kinds: Array, lattice: Lattice, solid: Array) -> list[Array]:
    """The kinds of the lines across, and of the lines down."""
    found = []
    for axis in (0, 1):
        seen = lattice.along_lines(kinds, axis)
        if len(_partly_drawn(seen, ~solid, axis)) > MOST_UNCLEAR:
            raise NoLattice
        lines = np.where((seen != OPEN).mean(axis=0) > 0.5, seen.max(axis=0), OPEN)
        found.append(lines.T if axis else lines)
    return found


def _partly_drawn(seen: Array, floor: Array, axis: int) -> Array:
    """(n, 2): the row and column of each line between floors that is neither wall nor open."""
    share = (seen != OPEN).mean(axis=0)
    beside = np.pad(floor.T if axis else floor, ((1, 1), (0, 0)), mode="edge")
    unclear = (share > PLAIN_LINE[0]) & (share < PLAIN_LINE[1]) & beside[1:] & beside[:-1]
    return np.argwhere(unclear.T if axis else unclear)


def _doubt(layers: Layers, lattice: Lattice, grid: Grid, blocks: bool) -> str:
    """What in the picture the grid does not explain, if anything."""
    for axis in (0, 1) if lattice.thickness else ():
        for row, column in _partly_drawn(lattice.along_lines(layers.kinds, axis), grid.floor, axis):
            return f"a wall near column {column}, row {row} is only partly drawn"
    if _has_ground_outside(grid.floor) if blocks else _has_open_side(grid):
        return "the maze is no rectangle, and the ground outside it was taken for floor"
    if lattice.pitch < FINEST_BLURRED and not layers.crisp:
        return "the picture is so small and blurred that some walls may be missing"
    tone = layers.tone
    if (_has_tinted_blocks if blocks else _has_faint_lines)(tone, lattice, grid):
        return "some walls may be missing, being paler than the rest or of another colour"
    if not blocks and _stray_ink(layers.kinds != OPEN, lattice, grid) > STRAY_INK:
        return "much of the ink is off the square lattice, and was left out"
    return ""


def _has_open_side(grid: Grid) -> bool:
    ring = np.concatenate(
        [grid.across[0], grid.down[:, -1], grid.across[-1, ::-1], grid.down[::-1, 0]]
    )
    return bool((np.diff(true_runs(np.tile(ring == OPEN, 2))) > WIDEST_GAP).any())


def _has_ground_outside(floor: Array) -> bool:
    ground = ndimage.maximum_filter(ndimage.minimum_filter(floor, OUTSIDE), OUTSIDE)
    corners = ground[[0, 0, -1, -1], [0, -1, 0, -1]]
    return bool(corners.sum() >= OPEN_CORNERS and ground.sum() < MOSTLY_OPEN * floor.sum())


def _has_faint_lines(tone: Array, lattice: Lattice, grid: Grid) -> bool:
    """A wall shows all along its line, and more than the cells beside it. A route only crosses."""
    faint = []
    for axis, view, lines in ((0, tone, grid.across), (1, tone.T, grid.down.T)):
        middles = lattice.lines[axis][:-1] + lattice.pitch / 2
        cells = np.array([look(view, middles, along) for along in lattice.across_cells(1 - axis)])
        beside = np.maximum(cells[:, :-1], cells[:, 1:])
        shows = lattice.along_lines(tone, axis)[:, 1:-1] > beside + FAINT_LINE
        faint.append((shows.mean(axis=0) > PLAIN_LINE[1])[lines[1:-1] == OPEN])
    shown = np.concatenate(faint)
    return bool(0 < shown.sum() < RULED * len(shown))


def _has_tinted_blocks(tone: Array, lattice: Lattice, grid: Grid) -> bool:
    """A route keeps to the passages. Tinted walls, taken for floor, widen them into halls."""

    def halls(floor: Array) -> int:
        return int((floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]).sum())

    cells = look(tone, *(lines[:-1] + lattice.pitch / 2 for lines in lattice.lines))
    plain = grid.floor & (np.abs(cells - np.median(cells[grid.floor])) < TINTED)
    return halls(grid.floor) > 2 * halls(plain) + palette.MOST_MARKS


def _stray_ink(ink: Array, lattice: Lattice, grid: Grid) -> float:
    """Draw the grid back and subtract it: the share of the ink within its border that is left."""
    rows, columns = grid.rooms.shape
    plan = np.ones((2 * rows + 1, 2 * columns + 1), bool)  # posts, lines and cells by turns
    plan[::2, 1::2], plan[1::2, ::2], plan[1::2, 1::2] = grid.across, grid.down, ~grid.floor
    reach = min(lattice.thickness / 2 + lattice.wobble + DRAWN_SLACK, lattice.pitch / 2)
    pixels, parts = [], []
    for lines in lattice.lines:
        pixels.append(np.arange(int(lines[0]) + 0.5, lines[-1]))
        edges = np.column_stack([lines - reach, lines + reach]).ravel()
        parts.append(np.searchsorted(edges[1:-1], pixels[-1]))
    inside = look(ink, *pixels)
    return float((inside & ~look(plan, *parts)).sum() / max(inside.sum(), 1))


def _clues(layers: Layers, lattice: Lattice, grid: Grid, blocks: bool) -> Clues:
    def square(mark: Point) -> list[int]:
        return [int(np.searchsorted(lines[1:-1], at)) for at, lines in zip(mark, lattice.lines)]

    starts, exits = _end_marks(layers, lattice)
    clues = grid_clues(grid, map(square, starts), map(square, exits), blocks)
    points = {room: _gap_point(grid, room, blocks) for room in clues.gaps[: palette.MOST_MARKS]}
    for mark in (*starts, *exits):
        x, y = lattice.placement.to_maze((mark[1] - 0.5, mark[0] - 0.5)).tolist()
        points[grid.room(*square(mark)[::-1])] = x, y
    return replace(clues, points=points)


def _gap_point(grid: Grid, room: int, blocks: bool) -> Point:
    """Among blocks the gap is a room. Otherwise it is the room's open side in the border."""
    rows, columns = grid.rooms.shape
    row, column = divmod(int(np.argmax(grid.rooms == room)), columns)
    x, y = column + 0.5, rows - row - 0.5
    sides = {
        (x, y + 0.5): row == 0 and grid.across[0, column] == OPEN,
        (x, y - 0.5): row == rows - 1 and grid.across[-1, column] == OPEN,
        (x - 0.5, y): column == 0 and grid.down[row, 0] == OPEN,
        (x + 0.5, y): column == columns - 1 and grid.down[row, -1] == OPEN,
    }
    return (x, y) if blocks else max(sides, key=sides.__getitem__)


def _end_marks(layers: Layers, lattice: Lattice) -> tuple[list[Point], list[Point]]:
    """Green starts and red ends. A mark of another colour stands in for either, or two for both."""
    colours = (_marks(patches, lattice, layers.ours) for patches in layers.coloured())
    greens, reds = next(colours), next(colours)
    others = [] if layers.ours or (greens and reds) else next(colours)
    if len(others) == 1 and (greens or reds):
        return greens or others, reds or others
    if len(others) == 2 and not (greens or reds):
        one, other = (layers.colour_at(*mark) for mark in others)
        if np.linalg.norm(one - other) > OTHER_COLOUR:
            return others[:1], others[1:]
    return greens, reds


def _marks(coloured: Array, lattice: Lattice, ours: bool) -> list[Point]:
    """The middle of each small, filled patch: how far down the picture, and how far across."""
    if not coloured.any():
        return []
    marks, (least, most) = [], (share * lattice.pitch for share in MARK_SIZES)
    reach = MARK_REACH * lattice.pitch
    patches, count = ndimage.label(coloured, np.ones((3, 3)))
    for label, box in enumerate(ndimage.find_objects(patches, min(count, MOST_PATCHES)), 1):
        short, long = sorted(coloured[box].shape)
        fits = least <= short and long <= min(most + 0.5, MARK_SHAPE * short)
        down, across = ((span.start + span.stop) / 2 for span in box)
        places = zip((down, across), lattice.lines)
        near = all(lines[0] - reach < at < lines[-1] + reach for at, lines in places)
        is_mark = fits and near and coloured[box].mean() > FILLED
        if is_mark and (ours or not _is_letter(patches, label, box)):
            marks.append((down, across))
    return marks if ours or len(marks) <= palette.MOST_MARKS else []


def _is_letter(patches: Array, label: int, box: tuple[slice, ...]) -> bool:
    """A letter has another close by, and is ragged or the smaller. A labelled mark is neither."""
    own = patches[box] == label

    def around(sizes: float) -> Array:
        gap = int(sizes * max(own.shape))
        return patches[tuple(slice(max(span.start - gap, 0), span.stop + gap) for span in box)]

    neighbours = np.setdiff1d(around(LETTER_GAP), (0, label))
    largest = max((np.count_nonzero(around(MARK_SHAPE) == each) for each in neighbours), default=0)
    strokes = np.count_nonzero(own[:, 1:] & ~own[:, :-1], axis=1) + own[:, 0]  # in each row
    is_ragged = own.mean() < ROUND or np.median(strokes) > 1
    return bool(largest > own.sum() * LETTER_SIZES[0 if is_ragged else 1])
