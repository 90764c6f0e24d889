"""SVG wall drawings: the walls are the lines if those make a maze, and else the filled areas."""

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
from maze.formats.vector.figures import Figure, page_of
from maze.formats.vector.filled_lattice import on_filled_lattice
from maze.formats.vector.filled_walls import faces, stroke_area, thickness, wall_area
from maze.formats.vector.lattice import PRECISION, on_lattice
from maze.formats.vector.marks import split_marks
from maze.formats.vector.rooms_from_walls import rooms_from_walls
from maze.formats.vector.stroked_walls import Account, wall_strokes
from maze.formats.vector.strokes import Strokes, connected, erased, strokes_of
from maze.formats.vector.wall_drawing import OPEN_OUTLINE, Drawing, corridor_width
from maze.model.maze import WALL, doors

BACKDROP = 0.9  # of the lines' bounding box: a fill that covers this much is the ground
LEAST_JOINED = 0.5  # of the rooms: a maze joins most of them in one part
MOST_GAPS = 4  # in the border: more are rare in a maze, and usual if the lines are its passages
WIDE_LINE = 0.3  # of a corridor's width: lines so wide may be passages
POST = 2  # stroke widths: a filled shape no larger is a post where walls meet
_OWN_KINDS = {ink: kind for kind, ink in palette.LINE_COLOURS.items()}
_SHUT_IN = "its lines shut in every cell, so there is no way to walk"


@dataclass(frozen=True)
class _Content:
    """A page with its marks taken out."""

    figures: list[Figure]
    colour: Rgb
    starts: Array
    exits: Array


def read(text: str) -> Parsed:
    page = page_of(text)
    unread = " and ".join(sorted(page.unread))
    if not page.figures:
        cause = f"; it has {unread}, which is not read" if unread else ""
        raise MazeError(f"the drawing shows no lines or filled shapes to be walls{cause}")
    ours = any(figure.fill == palette.START_COLOUR for figure in page.figures)
    ours &= any(figure.stroke in _OWN_KINDS for figure in page.figures)
    figures, starts, exits = split_marks(page.figures, ours)
    content = _Content(figures, page.colour, starts, exits)
    parsed, account = _own_plan(content) if ours else _best_reading(content)
    if page.has_text:
        account.notes.append("text is ignored")
    if unread:
        account.warnings.append(MazeError(f"it has {unread}, which is not read: walls may differ"))
    return replace(parsed, notes=list(dict.fromkeys(account.notes)), warnings=account.warnings)


def _own_plan(content: _Content) -> tuple[Parsed, Account]:
    """Our plans tell the kind of each line by its colour."""
    strokes, wall = strokes_of(content.figures), palette.LINE_COLOURS[WALL]
    kinds = np.array([_OWN_KINDS.get(colour, 0) for colour, _ in strokes.pens], np.uint8)
    kinds, account = kinds[strokes.pen], Account([f"the lines of {named([wall])} are the walls"])
    others = strokes[kinds == 0].colours
    if palette.ROUTE_COLOUR in others:
        account.notes.append(f"the lines of {named([palette.ROUTE_COLOUR])} are a route")
    if added := others - {palette.ROUTE_COLOUR}:
        account.warnings.append(MazeError(f"the lines of {named(added)} are left out"))
    filled = [figure for figure in content.figures if figure.fill == wall and not figure.stroke]
    blocks = [shapely.Polygon(run) for figure in filled for run in figure.runs if len(run) > 3]
    return _from_lines(content, strokes[kinds > 0], kinds[kinds > 0], blocks), account


def _best_reading(content: _Content) -> tuple[Parsed, Account]:
    """The first reading that is like a maze. Failing that, the first of all, with its doubt."""
    doubtful, refusals = [], []
    for reading in _readings(content):
        account = Account()
        try:
            parsed = reading(account)
        except MazeError as error:
            if "limit" in error.cause:
                raise
            refusals.append(error)
            continue
        if parsed.maze.room_count > 1 and not doors(parsed.maze).any():
            refusals.append(MazeError(_SHUT_IN))
        elif doubt := _doubt(parsed):
            account.warnings.append(MazeError(doubt))
            doubtful.append((parsed, account))
        else:
            return parsed, account
    if doubtful:
        return doubtful[0]
    raise refusals[0] if refusals else MazeError(OPEN_OUTLINE)


def _doubt(parsed: Parsed) -> str | None:
    maze = parsed.maze
    parts = connected(maze.sides[doors(maze)].T, maze.room_count)
    if np.bincount(parts).max() < LEAST_JOINED * maze.room_count:
        return "most rooms are shut off from one another, so some lines may be no walls"
    if len(parsed.clues.gaps) > MOST_GAPS:
        return f"its border has {len(parsed.clues.gaps)} gaps, so some walls may be missing"
    return None


def _readings(content: _Content) -> Iterator[Callable[[Account], Parsed]]:
    """Ways to read the drawing, the likeliest first."""
    figures, strokes = content.figures, strokes_of(content.figures)
    areas = {order: figure.area() for order, figure in enumerate(figures) if figure.fill}
    by_area = partial(_read_areas, content)
    if not len(strokes):
        yield by_area
        return
    ground, areas = _ground(content, areas, strokes)
    shows = np.array([contrast(colour, ground) > SAME for colour, _ in strokes.pens])[strokes.pen]
    if shows.any():
        strokes = _visible(figures, strokes[shows], areas, ground)
    areas = {n: area for n, area in areas.items() if contrast(_fill(figures[n]), ground) > SAME}
    if areas_first := not len(strokes) or _are_no_walls(figures, strokes, areas, ground):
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


def _ground(content: _Content, areas: dict[int, Any], lines: Strokes) -> tuple[Rgb, dict[int, Any]]:
    """The colour behind the lines, and the filled areas that are no backdrop."""
    box, ground, rest = shapely.box(*np.ravel(bounds(lines.ends))), content.colour, {}
    hull = shapely.multipoints(lines.ends.reshape(-1, 2)).convex_hull if areas else box
    for order, area in areas.items():
        if area.area > BACKDROP * hull.area and (area & hull).area > BACKDROP * hull.area:
            ground = _fill(content.figures[order])
        else:
            rest[order] = area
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


def _are_no_walls(
    figures: list[Figure], lines: Strokes, areas: dict[int, Any], ground: Rgb
) -> bool:
    """Whether the lines are one route, or trim filled shapes, or are wide and light passages."""
    meeting = np.bincount(distinct_rows(lines.ends.reshape(-1, 2))[1])
    if areas and meeting.max() <= 2 and (meeting == 1).sum() <= 2:  # it never branches
        return True
    closed = [n for n in areas if np.array_equal(*figures[n].runs[0][[0, -1]])]
    if lines.lengths[np.isin(lines.order, closed)].sum() > lines.lengths.sum() / 2:
        return True
    light = all(sum(colour) > sum(ground) for colour in lines.colours)
    return light and lines.width > WIDE_LINE * corridor_width(lines.ends)


def _read_lines(
    content: _Content,
    strokes: Strokes,
    areas: dict[int, Any],
    frames: bool,
    account: Account,
    faint: bool = False,
) -> Parsed:
    walls = wall_strokes(strokes, account, frames)
    if faint:
        account.notes.append("the faintest lines would shut in the cells, and are no walls")
    inks, box = walls.colours, shapely.box(*np.ravel(bounds(walls.ends)))
    blocks, doubtful, others = [], set(), set()
    for order, area in areas.items():
        figure, fill = content.figures[order], _fill(content.figures[order])
        is_post = max(np.ptp(np.reshape(area.bounds, (2, 2)), axis=0)) <= POST * walls.width
        if figure.stroke in inks or is_post or not area.area or not box.intersects(area):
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
    if any(thickness(block) < POST * walls.width for block in blocks):
        return _read_areas(content, account)  # some walls are lines and some are thin shapes
    if others:
        account.notes.append(f"filled shapes of {named(others)} are taken for decoration")
    return _from_lines(content, walls, np.full(len(walls), WALL, np.uint8), blocks)


def _from_lines(content: _Content, walls: Strokes, kinds: Array, blocks: list[Any]) -> Parsed:
    extent = np.ptp(walls.ends.reshape(-1, 2), axis=0) if len(walls) else np.zeros(2)
    if extent.min() <= PRECISION * max(extent.max(), 1):
        raise MazeError(OPEN_OUTLINE)
    drawing = Drawing(walls.ends, kinds, walls.width, blocks, content.starts, content.exits)
    return on_lattice(drawing) or rooms_from_walls(drawing)


def _read_areas(content: _Content, account: Account) -> Parsed:
    account.notes.clear()
    account.warnings.clear()
    area = wall_area(content.figures, content.colour, account)
    edges = faces(area)
    kinds = np.full(len(edges), WALL, np.uint8)
    drawing = Drawing(edges, kinds, 0, [area], content.starts, content.exits)
    return on_filled_lattice(drawing) or rooms_from_walls(drawing)
