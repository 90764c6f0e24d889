"""Read a things file: a CSV file with a heading, and then one row for each thing."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

from maze.base.arrays import bounds
from maze.base.errors import MazeError, quoted
from maze.base.files import PathLike, decode, read_bytes, source_name
from maze.base.images import read_picture
from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from viewer.base.spreadsheet import TableHeading, find_heading, number_in, rows_below
from viewer.base.thing import Thing
from viewer.render.things import check_thing_size

COLUMNS = ("x", "y", "shape", "colour", "size", "picture")
MOST_THINGS = 100_000
_SPELLINGS = {"color": "colour"}


def read_things(path: PathLike, maze: Maze) -> tuple[list[Thing], list[MazeError]]:
    """Return the things that a file puts in this maze, and any warnings.

    A row that cannot be used raises MazeError with its line.
    """
    name = source_name(path)
    lines = decode(read_bytes(path)).split("\n")
    heading = find_heading(lines, ("x", "y"))
    if not heading:
        cause = f"it lacks a heading that names x and y, such as {','.join(COLUMNS)}"
        raise MazeError(cause, name, 1)
    if sum(bool(line.strip(" ,;\t")) for line in lines[heading.line :]) > MOST_THINGS:
        raise MazeError(f"it has more rows than the limit of {MOST_THINGS:,} things", name)
    columns = _column_names(heading, name)

    (left, bottom), (right, top) = bounds(maze.points)
    things, lines_outside = [], []
    opened: set[PathLike] = set()  # Each picture is tried once, so that a bad one is named here.
    for line, cells in rows_below(heading, lines, name):
        try:
            thing = _thing(dict(zip(columns, cells)), Path(path).parent, walls_of(maze).scale)
            if thing.picture and thing.picture not in opened:
                read_picture(thing.picture)
                opened.add(thing.picture)
        except MazeError as error:
            raise MazeError(str(error), name, line) from None
        things.append(thing)
        if not (left <= thing.x <= right and bottom <= thing.y <= top):
            lines_outside.append(line)
    if not lines_outside:
        return things, []
    extent = f"x runs from {left:g} to {right:g}, and y from {bottom:g} to {top:g}"
    cause = f"{len(lines_outside):,} of the things are outside the maze, in which {extent}"
    return things, [MazeError(cause, name, lines_outside[0])]


def _column_names(heading: TableHeading, name: str) -> list[str]:
    """Check the heading. Other columns are ignored, unless they look like ours misspelt."""
    columns = [_SPELLINGS.get(column, column) for column in heading.columns]
    missing = [column for column in COLUMNS if column not in columns]
    for column in columns:
        if column in COLUMNS and columns.count(column) > 1:
            raise MazeError(f"the heading names {column} twice", name, heading.line)
        meant = [] if column in COLUMNS else get_close_matches(column, missing, 1, cutoff=0.75)
        if meant:
            cause = f"there is no column {quoted(column)}; did you mean {meant[0]}?"
            raise MazeError(cause, name, heading.line)
    return columns


def _thing(row: dict[str, str], folder: Path, wall_height: float) -> Thing:
    """Make the thing of one row. An empty cell leaves the default."""
    cells = {column: cell.strip() for column, cell in row.items() if cell.strip()}
    given: dict[str, Any] = {axis: number_in(axis, cells.get(axis, "")) for axis in "xy"}
    if "picture" in cells:
        given["shape"] = "picture"
        given["picture"] = folder / cells["picture"].replace("\\", "/")
    if "shape" in cells:
        given["shape"] = cells["shape"].lower()
    if "colour" in cells:  # A spreadsheet may put an apostrophe first, to keep a code as text.
        given["colour"] = cells["colour"].lstrip("'")
    if "size" in cells:
        given["size"] = number_in("size", cells["size"])
        check_thing_size(given["size"], wall_height)
    return Thing(**given)
