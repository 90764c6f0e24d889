"""The ways to read a page: with its lines as the walls, or its filled areas."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import shapely

from maze.base.arrays import Array, bounds, distinct_rows
from maze.base.errors import MazeError
from maze.formats.common import palette
from maze.formats.common.palette import Rgb
from maze.formats.common.parsed import Parsed
from maze.formats.vector.colours import RELATED, SAME, contrast, is_vivid, named
from maze.formats.vector.figures import Figure
from maze.formats.vector.filled_lattice import on_filled_lattice
from maze.formats.vector.filled_walls import faces, stroke_area, thickness, wall_area
from maze.formats.vector.lattice import PRECISION, on_lattice
from maze.formats.vector.rooms_from_walls import rooms_from_walls
from maze.formats.vector.stroked_walls import Account, wall_strokes
from maze.formats.vector.strokes import Strokes, erased, strokes_of
from maze.formats.vector.wall_drawing import OPEN_OUTLINE, Drawing, corridor_width
from maze.model.maze import WALL

BACKDROP = 0.9  # of the lines' bounding box: a fill that covers this much is the ground
WIDE_LINE = 0.3  # of a corridor's width: lines so wide may be passages
POST = 0.4  # of a corridor's width: a filled shape no larger is a post, a dot or a letter
THIN = 2  # stroke widths: a filled shape no thicker is a wall like the lines
MOST_FILLS = 4  # colours: more shade the cells, as by their distance from the start


@dataclass(frozen=True)
class Content:
    """A page with its marks taken out."""

    figures: list[Figure]
    colour: Rgb
    starts: Array
    exits: Array


def readings(content: Content) -> Iterator[Callable[[Account], Parsed]]:
    """Ways to read the drawing, the likeliest first."""
    figures, strokes = content.figures, strokes_of(content.figures)
    areas = {order: figure.area() for order, figure in enumerate(figures) if figure.fill}
    by_area = partial(_read_areas, content)
    if not len(strokes):
        yield by_area
        return
    ground, areas = _ground(content, areas, strokes)
    shows = np.array([contrast(colour, ground) > SAME for colour, _ in strokes.pens])[strokes.pen]
    if shows.any() and (shows.all() or not _is_one_line(strokes[shows])):  # white walls and a route
        strokes = _visible(figures, strokes[shows], areas, ground)
    has_fills = bool(areas)
    areas = {n: area for n, area in areas.items() if contrast(_fill(figures[n]), ground) > SAME}
    closed = [n for n in areas if np.array_equal(*figures[n].runs[0][[0, -1]])]
    trim = np.isin(strokes.order, closed)  # the lines round filled shapes
    mostly_trim = strokes.lengths[trim].sum() > strokes.lengths.sum() / 2
    if mostly_trim and not trim.all() and not _is_one_line(strokes[~trim]):
        yield partial(_read_lines, content, strokes[~trim], areas, True)
    areas_first = not len(strokes) or mostly_trim or _are_passages(strokes, ground)
    if areas_first := areas_first or (has_fills and _is_one_line(strokes)):
        yield by_area
    if not len(strokes):
        return
    yield partial(_read_lines, content, strokes, areas, True)
    if len(strokes.pens) > 1:  # faint lines may show the cells, or the doors between them
        strength = np.array([contrast(c, ground) * width for c, width in strokes.pens])[strokes.pen]
        if (strong := strength > strength.min()).any():
            yield partial(_read_lines, content, strokes[strong], areas, True, faint=True)
    if areas and not areas_first:
        yield by_area
    yield partial(_read_lines, content, strokes, areas, False)  # the frame may be the border


def _fill(figure: Figure) -> Rgb:
    return figure.fill or palette.PAPER


def _ground(content: Content, areas: dict[int, Any], lines: Strokes) -> tuple[Rgb, dict[int, Any]]:
    """The colour behind the lines, and the filled areas that are no backdrop."""
    box, ground, rest = shapely.box(*np.ravel(bounds(lines.ends))), content.colour, {}
    tiled: Counter[Rgb] = Counter()
    hull = shapely.multipoints(lines.ends.reshape(-1, 2)).convex_hull if areas else box
    for order, area in areas.items():
        if (covered := (area & hull).area) > BACKDROP * hull.area:
            ground = _fill(content.figures[order])
        else:
            rest[order] = area
            tiled[_fill(content.figures[order])] += covered
    for colour, covered in tiled.most_common(1):  # a square of one colour under every cell
        if covered > BACKDROP * hull.area:
            ground = colour
    return ground, rest


def _visible(figures: list[Figure], lines: Strokes, areas: dict[int, Any], ground: Rgb) -> Strokes:
    """The lines, less what paint of the ground's colour rubs out."""
    covers = {}
    for order, figure in enumerate(figures):
        if figure.opaque and order in areas and contrast(_fill(figure), ground) <= SAME:
            covers[order] = areas[order]
        if figure.opaque and figure.stroke and contrast(figure.stroke, ground) <= SAME:
            rubbed = stroke_area(replace(figure, capped=False))  # caps only nick the next wall
            covers[order] = rubbed | covers[order] if order in covers else rubbed
    return erased(lines, covers) if covers else lines


def _is_one_line(lines: Strokes) -> bool:
    """Whether they never branch, like a route or a frame."""
    meeting = np.bincount(distinct_rows(lines.ends.reshape(-1, 2))[1])
    return bool(meeting.max() <= 2 and (meeting == 1).sum() <= 2)


def _are_passages(lines: Strokes, ground: Rgb) -> bool:
    light = all(sum(colour) > sum(ground) for colour in lines.colours)
    return light and lines.width > WIDE_LINE * corridor_width(lines.ends)


def _read_lines(
    content: Content,
    strokes: Strokes,
    areas: dict[int, Any],
    frames: bool,
    account: Account,
    faint: bool = False,
) -> Parsed:
    walls = wall_strokes(strokes, account, frames)
    if areas and _is_one_line(walls):
        account.warnings.append(MazeError("its walls are one line, which may be a route instead"))
    if faint:
        account.notes.append("the faintest lines would shut in the cells, and are no walls")
    inks, box = walls.colours, shapely.box(*np.ravel(bounds(walls.ends)))
    post = max(POST * corridor_width(walls.ends), THIN * walls.width) if areas else 0
    shaded = len({content.figures[order].fill for order in areas}) > MOST_FILLS
    blocks, doubtful, others = [], set(), set()
    for order, area in areas.items():
        figure, fill = content.figures[order], _fill(content.figures[order])
        is_post = max(np.ptp(np.reshape(area.bounds, (2, 2)), axis=0)) <= post
        if figure.stroke in inks or is_post or shaded or not area.area or not box.intersects(area):
            others.add(fill)
        elif fill in inks or (
            not is_vivid(fill) and any(contrast(fill, c) < RELATED for c in inks)
        ):
            blocks.append(area)
            doubtful.add(fill)
        else:
            others.add(fill)
    if sum(block.length for block in blocks) > 2 * walls.lengths.sum():
        return _read_areas(content, account)  # the lines are the lesser part of the walls
    lines = shapely.STRtree(shapely.linestrings(walls.ends) if blocks else [])
    touching = np.unique(lines.query(np.array(blocks, object), "dwithin", walls.width)[0])
    if len(touching) < len(blocks):
        cause = f"filled shapes of {named(doubtful)} touch no wall, and are left out"
        account.warnings.append(MazeError(cause))
    blocks = [blocks[index] for index in touching]
    if any(thickness(block) < THIN * walls.width for block in blocks):
        return _read_areas(content, account)  # some walls are lines and some are thin shapes
    if others:
        account.notes.append(f"filled shapes of {named(others)} are taken for decoration")
    return from_lines(content, walls, np.full(len(walls), WALL, np.uint8), blocks)


def from_lines(content: Content, walls: Strokes, kinds: Array, blocks: list[Any]) -> Parsed:
    extent = np.ptp(walls.ends.reshape(-1, 2), axis=0) if len(walls) else np.zeros(2)
    if extent.min() <= PRECISION * max(extent.max(), 1):
        raise MazeError(OPEN_OUTLINE)
    drawing = Drawing(walls.ends, kinds, walls.width, blocks, content.starts, content.exits)
    return on_lattice(drawing) or rooms_from_walls(drawing)


def _read_areas(content: Content, account: Account) -> Parsed:
    account.notes.clear()
    account.warnings.clear()
    area = wall_area(content.figures, content.colour, account)
    edges = faces(area)
    kinds = np.full(len(edges), WALL, np.uint8)
    drawing = Drawing(edges, kinds, 0, [area], content.starts, content.exits)
    return on_filled_lattice(drawing) or rooms_from_walls(drawing)
