"""Line art, with walls between the cells: `+-+`, `+--+`, `o---o` and box drawing."""

import re

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.formats.common.parsed import Parsed
from maze.formats.text import glyphs
from maze.formats.text.heading import read_heading
from maze.formats.text.labels import ARROWS
from maze.formats.text.lines import Lines, among, characters
from maze.formats.text.text_grid import parsed_text_grid
from maze.model.grid import cell_grid

CONTEST_CELL = 4  # columns
BARRED_ROWS = 1 / 5  # at least so many of the rows of line art hold a bar
BORDER_BLANKS = 0.15  # of a row: with fewer it is a border, and two together are two mazes
LEFT_BORDER = 0.25  # of the posts of the fullest column: the first with so many is the border
MOST_SHORT_LINES = 2  # that lack their last post, as beside a gap
TELLING_CELLS = 5  # across: with fewer, box glyphs may keep to a wider cell by accident
_CORNERS = "".join(post for post in glyphs.POSTS if post not in glyphs.BARS)
_BORDER = re.compile(f" *[{_CORNERS}](?:[{re.escape(glyphs.DASHES)} ]+[{_CORNERS}])+")


def is_art(lines: Lines) -> bool:
    """Blocks may use a dash for floor, but never bars as well."""
    rows = [set(row) for row in lines.sample]
    barred = sum(not row.isdisjoint(glyphs.BARS) for row in rows) >= max(
        1, int(BARRED_ROWS * len(rows))
    )
    dashed = any(not row.isdisjoint(glyphs.DASHES) for row in rows)
    # One straight corridor has only bars or only dashes, so its posts must tell.
    posted = bool(rows) and all(_BORDER.fullmatch(lines.sample[end]) for end in (0, -1))
    return (barred and dashed) or (posted and (barred or dashed))


def read(lines: Lines) -> Parsed:
    glyphs.refuse_table(lines)
    lines = _without_stray_blanks(lines)
    codes = characters([row.rstrip().expandtabs() for row in lines.rows] or [""])
    bars, dashes = among(codes, glyphs.BARS), among(codes, glyphs.DASHES)
    post_rows, columns = _lattice(lines, codes, bars, dashes)
    middles = post_rows[:-1] + 1
    inside = columns[:-1, None] + np.arange(1, columns[1] - columns[0])  # (cells, their columns)

    # A wall across fills the space between two posts, or is centred in it.
    between = dashes[post_rows][:, inside]
    lopsided = np.flatnonzero((between != between[..., ::-1]).any(axis=(1, 2)))
    if len(lopsided):
        cause = "a wall on this line is only partly drawn; finish it or rub it out"
        raise MazeError(cause, line=lines.numbers[post_rows[lopsided[0]]])
    solid = among(codes[middles], glyphs.FILLS)[:, inside].all(axis=2)
    # A mark set into the border, as in +-S-+, is a way through it.
    across = np.asarray(between.any(axis=2))
    across[[0, -1]] &= ~among(codes[post_rows[[0, -1]]], glyphs.MARKS)[:, inside].any(axis=2)
    grid = cell_grid(np.asarray(~solid), across, bars[middles][:, columns])

    heading = read_heading(lines, [grid.rooms.shape[::-1], codes.shape[::-1]])
    on_walls = np.zeros(codes.shape, bool)
    on_walls[np.ix_(post_rows, inside.ravel())] = on_walls[np.ix_(middles, columns)] = True
    on_walls[post_rows[:, None, None], inside] &= ~across[..., None]
    glyphs.account_for(heading, lines, codes, on_walls)
    starts, exits = _ends(codes, post_rows, columns)
    contest = columns[1] - columns[0] == CONTEST_CELL
    return parsed_text_grid(
        grid, (starts, exits), lines.labels, heading, "art", "line art", contest
    )


def _without_stray_blanks(lines: Lines) -> Lines:
    """An empty row between two rows of posts is a corridor right through; others mean nothing."""
    rows = ["", *lines.rows, ""]

    def is_corridor(above: str, below: str) -> bool:
        pair = above.strip(), below.strip()
        two_mazes = len(lines.rows) > 3 and all(
            row.count(" ") < BORDER_BLANKS * len(row) for row in pair
        )
        return all(row and row[0] in _CORNERS for row in pair) and not two_mazes

    kept = [i for i, row in enumerate(lines.rows) if row or is_corridor(rows[i], rows[i + 2])]
    return lines.only(kept)


def _lattice(lines: Lines, codes: Array, bars: Array, dashes: Array) -> tuple[Array, Array]:
    """The rows and the columns of the text that hold the posts."""
    only_posts = [index for index, row in enumerate(lines.rows) if _BORDER.fullmatch(row)]
    ruled = np.union1d(np.flatnonzero(dashes.any(axis=1)), only_posts).astype(int)
    posts = bars.copy()
    posts[ruled] |= among(codes[ruled], glyphs.POSTS)
    row, column = np.nonzero(posts)
    if len(ruled) < 2 or not len(row) or column.min() == column.max():
        raise MazeError(glyphs.NO_WALLS)

    # Box drawing shows a post only where walls meet or end, so its cells may be smaller than seen.
    boxed = bool(among(codes[ruled[0]], glyphs.BOX).any())
    per_column = np.bincount(column)
    left = int(np.argmax(per_column >= LEFT_BORDER * per_column.max()))
    wide, high = _cell_width(column - left, boxed), _cell_height(np.diff(ruled), boxed)
    if wide < 2 or high < 2 or column.max() - left < wide:
        cause = "its posts and walls do not line up; is it damaged, or blocks that need --wall?"
        raise MazeError(cause)

    def refuse(strays: Array, cause: str) -> None:
        if len(strays):
            raise MazeError(cause, line=lines.numbers[strays[0]])

    out_of_line = ((column - left) % wide != 0) | (column < left)
    refuse(row[out_of_line], f"a wall or post is out of line here; cells are {wide} columns wide")
    missing = "a line of the drawing is missing or doubled near here; is it cut short?"
    refuse(ruled[(ruled - ruled[0]) % high != 0], missing)
    refuse(row[(row < ruled[0]) | (row > ruled[-1])], missing)

    columns = np.arange(left, column.max() + 1, wide)
    right = columns[-1]
    reaches = posts[:, right] | dashes[:, right - 1] | among(codes[:, right], ".*#")
    short = ruled[~reaches[ruled]]
    # A corner may be left out beside a gap, but then the wall before it is still there.
    last_is_cut = (
        ruled[-1] in short and len(columns) > 3 and not dashes[ruled[-1], right - wide - 1]
    )
    if len(short) > MOST_SHORT_LINES or last_is_cut:
        refuse(short[::-1], "this line stops short of the right-hand border; is it cut short?")
    return np.arange(ruled[0], ruled[-1] + 1, high), columns


def _cell_width(offsets: Array, boxed: bool) -> int:
    widths = glyphs.cell_widths(offsets)
    if boxed and offsets.max() < TELLING_CELLS * widths[0]:
        return next((wide for wide in widths if 1 < wide <= glyphs.USUAL_CELL), widths[0])
    return widths[0]


def _cell_height(steps: Array, boxed: bool) -> int:
    """From the steps between the lines that are seen to hold posts."""
    usual = int(np.bincount(steps).argmax())
    evenly_tall = not boxed and len(steps) > 2 and (steps == usual).all()
    return 2 if (steps % 2 == 0).all() and not evenly_tall else usual


def _ends(codes: Array, post_rows: Array, columns: Array) -> list[list[tuple[int, int]]]:
    """The cells of the start and of the exit: by letters, or else by arrows."""
    unposted = codes.copy()
    unposted[np.ix_(post_rows, columns)] = ord(" ")  # an o there is a post, not an exit
    ends = []
    for letters, arrows in zip(glyphs.marked(unposted), _arrows(codes, post_rows, columns)):
        places = letters if len(letters) else arrows
        row = np.searchsorted(post_rows[1:-1], places[:, 0], side="right")
        column = np.searchsorted(columns[1:-1], places[:, 1], side="right")
        ends.append(list(zip(row.tolist(), column.tolist())))
    return ends


def _arrows(codes: Array, post_rows: Array, columns: Array) -> tuple[Array, Array]:
    """The places of the arrows in or beyond the border: those that point in, and out."""
    low, high = np.array([post_rows[0], columns[0]]), np.array([post_rows[-1], columns[-1]])
    inward, outward = [], []
    for direction, symbols in ARROWS.items():
        places = np.argwhere(among(codes, symbols))
        heading = ((places <= low).astype(int) - (places >= high)) @ direction
        inward.append(places[heading > 0])
        outward.append(places[heading < 0])
    return np.concatenate(inward), np.concatenate(outward)
