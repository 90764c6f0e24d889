"""SVG wall drawings. A square lattice is read as line art, and anything else by its geometry."""

from collections import defaultdict

import numpy as np
import shapely

from maze.base.arrays import Array, bounds, norm, ranges, segments
from maze.base.errors import MazeError
from maze.base.limits import check_squares
from maze.formats.common import palette
from maze.formats.common.parsed import Parsed, grid_clues, parsed_grid
from maze.formats.vector.rooms_from_walls import rooms_from_walls
from maze.formats.vector.svg_shapes import Figure, figures_of
from maze.formats.vector.wall_drawing import OPEN_OUTLINE, Drawing
from maze.model.grid import cell_grid
from maze.model.maze import OPEN, WALL, doors

OFF_LATTICE = 0.06  # of a cell
_OWN_KINDS = {ink: kind for kind, ink in palette.LINE_COLOURS.items()}


def read(text: str) -> Parsed:
    figures = figures_of(text)
    ours = any(f.fill == palette.START_COLOUR for f in figures)
    ours &= any(f.stroke in _OWN_KINDS for f in figures)
    marks = _marks(figures, ours)
    marking = {id(figure) for found in marks for figure in found}
    stroked = _without_frame([f for f in figures if f.stroke and id(f) not in marking])
    if not stroked:
        raise MazeError("the drawing has no stroked lines to be walls")
    for wall_ink in [palette.LINE_COLOURS[WALL]] if ours else _likely_inks(stroked)[:2]:
        drawing = _drawing(figures, stroked, marks, wall_ink, ours)
        parsed = _on_lattice(drawing) or rooms_from_walls(drawing)
        # Lines that shut in every cell are squared paper, with the walls in another colour.
        if ours or parsed.maze.room_count == 1 or doors(parsed.maze).any():
            return parsed
    raise MazeError("its lines shut in every cell; the walls must be stroked lines of one colour")


def _likely_inks(stroked: list[Figure]) -> list[palette.Rgb]:
    """The colours of the lines, by how much there is of each and how like a wall's it is."""
    scores: dict[palette.Rgb, float] = defaultdict(float)
    for figure in stroked:
        ink = figure.stroke or palette.PAPER
        length = sum(norm(np.diff(run, axis=0)).sum() for run in figure.runs)
        if min(ink) > 245 or ink == palette.ROUTE_COLOUR:
            length *= 0.01
        elif max(ink) - min(ink) > 90:  # vivid, as a solution is
            length *= 0.4
        scores[ink] += length
    return sorted(scores, key=lambda ink: -scores[ink])


def _drawing(
    figures: list[Figure],
    stroked: list[Figure],
    marks: list[list[Figure]],
    wall_ink: palette.Rgb,
    ours: bool,
) -> Drawing:
    kind_of = _OWN_KINDS if ours else {wall_ink: WALL}
    walls = [(figure, kind_of[figure.stroke]) for figure in stroked if figure.stroke in kind_of]
    pieces = [_segments(figure.runs) for figure, _ in walls] or [np.zeros((1, 2, 2))]
    ends = np.concatenate(pieces)
    extent = np.ptp(ends.reshape(-1, 2), axis=0)
    if extent.min() <= 1e-6 * max(extent.max(), 1):
        raise MazeError(OPEN_OUTLINE)
    kinds = np.repeat([kind for _, kind in walls], list(map(len, pieces))).astype(np.uint8)
    real = norm(ends[:, 1] - ends[:, 0]) > 0

    filled = [figure for figure in figures if figure.fill == wall_ink and not figure.stroke]
    blocks = [shapely.Polygon(run) for figure in filled for run in figure.runs if len(run) > 3]
    blocks = [block for block in blocks if ours or block.area < 0.9 * extent.prod()]  # no backdrop
    starts, exits = (
        np.reshape([np.mean(bounds(f.runs[0]), axis=0) for f in found], (-1, 2)) for found in marks
    )
    note = f"the lines of colour {palette.as_hex(wall_ink)} are the walls"
    if len(walls) < len(stroked):
        note += ", and other lines are ignored"
    stroke = float(np.median([figure.width for figure, _ in walls]))
    return Drawing(ends[real], kinds[real], stroke, blocks, starts, exits, [note])


def _segments(runs: list[Array]) -> Array:
    return np.concatenate([segments(run) for run in runs])


def _marks(figures: list[Figure], ours: bool) -> list[list[Figure]]:
    """The small, filled, green figures, and the red ones."""
    everything = [run for figure in figures for run in figure.runs] or [np.zeros((1, 2))]
    extent = np.ptp(np.concatenate(everything), axis=0).max()
    greens, reds = [], []
    for figure in figures:
        if not figure.fill or len(figure.runs) != 1 or len(figure.runs[0]) < 3:
            continue
        size, colour = np.ptp(figure.runs[0], axis=0), np.array(figure.fill)
        if size.max() < min(0.4 * extent, 2 * size.min()):
            if palette.is_green(colour):
                greens.append(figure)
            elif palette.is_red(colour):
                reds.append(figure)
    return [marks if ours or len(marks) <= palette.MOST_MARKS else [] for marks in (greens, reds)]


def _without_frame(figures: list[Figure]) -> list[Figure]:
    """A rectangle that stands clear of all the rest is the edge of the page."""
    if len(figures) < 2:
        return figures
    boxes = np.array([bounds(np.concatenate(figure.runs)) for figure in figures])
    outer = int(np.argmax(np.prod(boxes[:, 1] - boxes[:, 0], axis=1)))
    frame, (low, high) = figures[outer], bounds(np.delete(boxes, outer, axis=0))
    clearance = min(*(low - boxes[outer, 0]), *(boxes[outer, 1] - high))
    if len(frame.runs) == 1 and len(frame.runs[0]) == 5 and clearance > frame.width:
        return figures[:outer] + figures[outer + 1 :]
    return figures


def _on_lattice(drawing: Drawing) -> Parsed | None:
    ends = drawing.ends
    run = np.abs(ends[:, 1] - ends[:, 0])
    upright = run[:, 1] > run[:, 0]
    slanting = run.min(axis=1) > 0.01 * run.max(axis=1)
    if slanting.any():
        return None
    corners = np.reshape([block.bounds for block in drawing.blocks], (-1, 2))
    everything = np.concatenate([ends.reshape(-1, 2), corners])
    # Walls may overshoot their posts by half a stroke; then only where they lie tells the lattice.
    for xs, ys in (everything.T, (ends[upright, 0, 0], ends[~upright, 0, 1])):
        if not len(xs) or not len(ys):
            continue
        origin, span = np.array([xs.min(), ys.min()]), np.array([np.ptp(xs), np.ptp(ys)])
        gaps = np.concatenate([np.diff(np.unique(xs)), np.diff(np.unique(ys))])
        rounding = max(0.1 * min(drawing.stroke, gaps.max(initial=0)), 1e-7 * span.max())
        gaps = gaps[gaps > rounding]
        if not len(gaps) or gaps.min() < 1.1 * drawing.stroke:
            continue
        pitch = span.max() / round(span.max() / gaps[gaps < 1.2 * gaps.min()].mean())
        in_step = _off_lattice(np.concatenate([xs - origin[0], ys - origin[1]]), pitch)
        overshoot = _off_lattice(ends - origin, pitch)
        if in_step < OFF_LATTICE and overshoot < OFF_LATTICE + drawing.stroke / pitch:
            return _grid(drawing, upright, origin, pitch, np.rint(span / pitch))
    return None


def _off_lattice(offsets: Array, pitch: float) -> float:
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
    if (outline == OPEN).mean() > 0.5:
        raise MazeError(OPEN_OUTLINE)

    def squares(marks: Array) -> list[list[int]]:
        cells = np.floor((marks - origin) / pitch)
        near = ((cells >= -1) & (cells <= size)).all(axis=1)
        found: list[list[int]] = np.clip(cells[near], 0, size - 1).astype(int)[:, ::-1].tolist()
        return found

    clues = grid_clues(grid, squares(drawing.starts), squares(drawing.exits), blocks=False)
    return parsed_grid(grid, clues, "svg", "an SVG drawing on a square lattice", drawing.notes)
