"""SVG wall drawings: the walls are the lines if those make a maze, and else the filled areas."""

from dataclasses import replace

import numpy as np
import shapely

from maze.base.errors import MazeError
from maze.formats.common import palette
from maze.formats.common.parsed import Parsed
from maze.formats.vector.colours import named
from maze.formats.vector.figures import page_of
from maze.formats.vector.marks import split_marks
from maze.formats.vector.readings import Content, from_lines, readings
from maze.formats.vector.stroked_walls import Account
from maze.formats.vector.strokes import connected, strokes_of
from maze.formats.vector.wall_drawing import OPEN_OUTLINE
from maze.model.maze import WALL, doors

LEAST_JOINED = 0.5  # of the rooms: a maze joins most of them in one part
MOST_GAPS = 4  # in the border: more are rare in a maze, and usual if the lines are its passages
_OWN_KINDS = {ink: kind for kind, ink in palette.LINE_COLOURS.items()}
_SHUT_IN = "its lines shut in every cell, so there is no way to walk"


def read(text: str) -> Parsed:
    page = page_of(text)
    unread = " and ".join(sorted(page.unread))
    if not page.figures:
        cause = f"; it has {unread}, which is not read" if unread else ""
        raise MazeError(f"the drawing shows no lines or filled shapes to be walls{cause}")
    ours = any(figure.fill == palette.START_COLOUR for figure in page.figures)
    ours &= any(figure.stroke in _OWN_KINDS for figure in page.figures)
    figures, starts, exits = split_marks(page.figures, ours)
    content = Content(figures, page.colour, starts, exits)
    parsed, account = _own_plan(content) if ours else _best_reading(content)
    if page.has_text:
        account.notes.append("text is ignored")
    if unread:
        account.warnings.append(MazeError(f"it has {unread}, which is not read: walls may differ"))
    return replace(parsed, notes=list(dict.fromkeys(account.notes)), warnings=account.warnings)


def _own_plan(content: Content) -> tuple[Parsed, Account]:
    """Our plans tell the kind of each line by its colour."""
    strokes, wall = strokes_of(content.figures), palette.LINE_COLOURS[WALL]
    kinds = np.array([_OWN_KINDS.get(colour, 0) for colour, _ in strokes.pens], np.uint8)
    kinds, account = kinds[strokes.pen], Account([f"the lines of {named([wall])} are the walls"])
    others = strokes[kinds == 0].colours
    if palette.ROUTE_COLOUR in others:
        account.notes.append(f"the lines of {named([palette.ROUTE_COLOUR])} are a route")
    if added := others - {palette.ROUTE_COLOUR}:
        account.warnings.append(MazeError(f"the lines of {named(added)} are left out"))
    solid = wall, palette.OUTSIDE
    filled = [figure for figure in content.figures if figure.fill in solid and not figure.stroke]
    blocks = [shapely.Polygon(run) for figure in filled for run in figure.runs if len(run) > 3]
    return from_lines(content, strokes[kinds > 0], kinds[kinds > 0], blocks), account


def _best_reading(content: Content) -> tuple[Parsed, Account]:
    """The first reading that is like a maze. Failing that, the first of all, with its doubt."""
    doubtful, refusals = [], []
    for reading in readings(content):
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
