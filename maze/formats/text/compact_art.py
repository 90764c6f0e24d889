"""Line art with no lines of posts: `_` and `|`, or box glyphs whose arms are the walls."""

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.formats.common.parsed import Parsed
from maze.formats.text import glyphs
from maze.formats.text.heading import read_heading
from maze.formats.text.lines import Lines, among, characters
from maze.formats.text.text_grid import parsed_text_grid
from maze.model.grid import cell_grid

LEAST_BORDER = 0.4  # of the top and of the bottom: with less, a part of the drawing is lost
_SIDEWAYS = set(glyphs.LEFT + glyphs.RIGHT)


def is_compact(lines: Lines) -> bool:
    """In the taller forms, walls across are on every other line only."""
    rows = [set(row) for row in lines.sample if row]
    underscored = any({"_", "|"} <= row for row in rows) and not any(row & {*"+-"} for row in rows)
    # An empty line may be a stray one, or a corridor right through a taller form.
    boxed = _on_odd_and_even_lines(rows) and _on_odd_and_even_lines([*map(set, lines.sample)])
    return underscored or boxed


def _on_odd_and_even_lines(rows: list[set[str]]) -> bool:
    sideways = [bool(row & _SIDEWAYS) for row in rows]
    return any(sideways[::2]) and any(sideways[1::2])


def read(lines: Lines) -> Parsed:
    glyphs.refuse_table(lines)
    lines = lines.without_empty_rows()
    codes = characters([row.rstrip().expandtabs() for row in lines.rows])
    boxed = bool(among(codes, glyphs.BOX).any())
    columns = _columns(lines, codes, boxed)
    high = 1 if boxed else _cell_height(codes, columns)
    across, down = _arms(codes, columns) if boxed else _underscores(codes[::high], columns)
    for end in (0, -1):
        if across[end].mean() < LEAST_BORDER and len(columns) > 3:
            cause = "the border is missing here; is the drawing cut short?"
            raise MazeError(cause, line=lines.numbers[end])

    def cells(places: Array) -> list[list[int]]:
        nearest = (places - (1, columns[0])) // (high, columns[1] - columns[0])
        found: list[list[int]] = np.clip(nearest, 0, (len(down) - 1, len(columns) - 2)).tolist()
        return found

    starts, exits = map(cells, glyphs.marked(codes))
    grid = cell_grid(np.ones((len(down), len(columns) - 1), bool), across, down)
    heading = read_heading(lines, [grid.rooms.shape[::-1], codes.shape[::-1]])
    on_walls = np.zeros(codes.shape, bool)
    on_walls[::high] = on_walls[:, columns] = True
    glyphs.account_for(heading, lines, codes, on_walls)
    if (among(codes, glyphs.MARKS) & on_walls).any():
        heading.notes.append("a mark stands where a wall could be, and that place is taken as open")
    return parsed_text_grid(grid, (starts, exits), lines.labels, heading, "art", "compact line art")


def _columns(lines: Lines, codes: Array, boxed: bool) -> Array:
    """The columns of the text that hold the posts."""
    posts = glyphs.UP + glyphs.DOWN + glyphs.STUBS if boxed else "|"
    row, column = np.nonzero(among(codes, posts))
    if len(codes) < 2 or not len(column) or column.min() == column.max():
        raise MazeError(glyphs.NO_WALLS)
    left, right = int(column.min()), int(column.max())
    widths = [wide for wide in glyphs.cell_widths(column - left) if wide <= right - left]
    if not boxed:
        widths = [wide for wide in widths if _walls_are_whole(codes[:, left:right], wide)]
    if not widths:
        cause = "its walls do not line up in columns; is it damaged, or blocks that need --wall?"
        raise MazeError(cause)
    wide = widths[0]
    if len(strays := row[(column - left) % wide != 0]):
        cause = f"a wall is out of line here; cells are {wide} columns wide"
        raise MazeError(cause, line=lines.numbers[strays[0]])
    return np.arange(left, right + 1, wide)


def _walls_are_whole(codes: Array, wide: int) -> bool:
    """Whether, with cells this wide, each has underscores all along it or none."""
    cells = codes.shape[1] // wide
    inside = codes[:, : cells * wide].reshape(len(codes), cells, wide)[..., 1:]
    partial = (inside == ord("_")).any(axis=2) & (inside == ord(" ")).any(axis=2)
    return wide > 1 and not partial.any()


def _cell_height(codes: Array, columns: Array) -> int:
    """In a cell of several lines only the last has underscores, and all have the same bars."""
    floors = np.flatnonzero((codes == ord("_")).any(axis=1))
    high = int(np.gcd.reduce([*floors, len(codes) - 1]))
    bars = (codes[1:, columns] == ord("|")).reshape(-1, high, len(columns))
    return high if len(bars) > 1 and (bars == bars[:, :1]).all() else 1


def _underscores(codes: Array, columns: Array) -> tuple[Array, Array]:
    """The first line is the top border. Each other is a row of cells, with the walls below them."""
    inside = columns[:-1, None] + np.arange(1, columns[1] - columns[0])
    return (codes[:, inside] == ord("_")).any(axis=2), codes[1:, columns] == ord("|")


def _arms(codes: Array, columns: Array) -> tuple[Array, Array]:
    """Each glyph is a post, and a wall is where the arms of two posts meet."""
    posts = codes[:, columns]
    if columns[1] - columns[0] > 1:
        across = among(codes[:, columns[:-1] + 1], glyphs.DASHES)
    else:
        across = among(posts[:, :-1], glyphs.RIGHT) & among(posts[:, 1:], glyphs.LEFT)
    return across, among(posts[:-1], glyphs.DOWN) & among(posts[1:], glyphs.UP)
