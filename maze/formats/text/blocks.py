"""Grids of blocks: one character or token a square, packed, spaced, or from a spreadsheet."""

from dataclasses import replace

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed
from maze.formats.common.source import NoMaze
from maze.formats.common.stated_ends import StatedEnds
from maze.formats.text import outline, symbols
from maze.formats.text.heading import read_heading
from maze.formats.text.lines import Lines, among, counts_of, either_case
from maze.formats.text.squares import Squares, squares_of
from maze.formats.text.text_grid import parsed_text_grid
from maze.model.grid import block_grid

ROUTES = "*+"  # drawn on the floor, where they are not the walls
WALL_LIKE = symbols.WALLS + "|="  # never taken for items
ITEM_SHARE = 0.2  # of the floor: a symbol that covers more is no item
SHORTEST_WORD = 3  # letters side by side, which are a word and not items


def read(lines: Lines, wall: str | None, stated: StatedEnds | None = None) -> Parsed:
    """`stated` are ends that come from elsewhere than the lines round the grid."""
    if len(lines.rows) < (1 if wall else 2):
        raise NoMaze
    squares = squares_of(lines)
    small = (squares.codes >= ord("a")) & (squares.codes <= ord("z"))
    squares = replace(squares, codes=np.where(small, squares.codes - np.uint32(32), squares.codes))
    warnings: list[MazeError] = []
    if wall:
        walls = squares.spares.get(wall) or either_case(wall)
        if not among(squares.codes, walls).any():
            raise MazeError(f"none of the wall characters {quoted(wall)} is in it")
    else:
        filled = squares.codes != ord(" ")
        inner = replace(
            squares, codes=squares.codes[filled.any(axis=1)][:, filled.argmax(1).min() :]
        )
        ends = stated or read_heading(lines, _sizes(squares.codes) + _sizes(inner.codes)).ends
        walls, warnings = symbols.wall_symbol(inner, ends)

    codes, numbers = outline.trimmed(squares.codes, np.array(lines.numbers), walls)
    codes, numbers, outside, strays = outline.without_margin(codes, numbers, walls)
    solid = among(codes, walls)
    counts = counts_of(codes[~solid])
    marks = symbols.marks_among(counts, walls)
    items = "" if wall else _items(replace(squares, codes=codes), numbers, walls, counts, marks)
    heading = read_heading(lines, _sizes(codes))
    heading.ends = stated or heading.ends
    heading.warnings += warnings + strays
    heading.warnings += outline.if_cut_short(solid, squares.lengths, int(numbers[-1]))
    heading.notes.insert(
        0, f"{quoted(wall) if wall else squares.name(walls)} is wall, and the rest is floor"
    )
    if items:
        heading.notes.append(f"taken for things that lie on the floor: {squares.name(items)}")
        heading.unexplained += sum(counts[item] for item in items)
    if len({*squares.lengths} - {0}) > 1:
        heading.notes.append("short rows are padded with floor")

    starts, exits = (np.argwhere(among(codes, each[:1])) for each in (marks.starts, marks.exits))
    parsed = parsed_text_grid(
        block_grid(solid),
        (starts.tolist(), exits.tolist()),
        [*lines.labels, *outside],
        heading,
        "blocks",
        f"a grid of blocks ({squares.layout})",
    )
    lone = "".join(item for item in items + ROUTES if counts.get(item) == 1)
    lone = lone.replace(marks.starts[:1], "")
    return replace(parsed, clues=_with_doubts(parsed.clues, marks, counts, squares.name(lone)))


def _sizes(codes: Array) -> list[tuple[int, int]]:
    """A size line may count the squares, those inside the border, or the cells between walls."""
    rows, columns = codes.shape
    return [(columns, rows), (columns - 2, rows - 2), (columns // 2, rows // 2)]


def _items(
    squares: Squares, numbers: Array, walls: str, counts: dict[str, int], marks: symbols.Marks
) -> str:
    """The rare symbols that have no other meaning. Any that might be a second wall is refused."""
    meant = marks.starts[:1] + marks.exits[:1] + marks.costs
    floor = symbols.FLOORS + ROUTES + max(counts, key=counts.__getitem__, default="")
    items = "".join(symbol for symbol in counts if symbol not in meant + floor)
    most = max(ITEM_SHARE * sum(counts.values()), 2)
    unclear = "".join(item for item in items if counts[item] > (1 if item in WALL_LIKE else most))
    if not unclear and sum(counts[item] for item in items) > 2 * most:
        unclear = items
    # Letters that run along the border are a word, and would open a wide gap in it.
    for side in (squares.codes[0], squares.codes[-1]):
        words = "".join(map(chr, side.tolist())).split(walls[0])
        long = [word for word in words if len(word) >= SHORTEST_WORD and word.isalpha()]
        unclear += "".join(
            item for item in items if any(item in word and len({*word}) > 2 for word in long)
        )
    if unclear:
        row, column = symbols.first_place(squares.codes, unclear)
        raise MazeError(
            f"{squares.name(chr(squares.codes[row, column]))} could be wall or floor, beside "
            f"{squares.name(walls)} as wall; list all the wall characters with --wall",
            line=int(numbers[row]),
        )
    return items


def _with_doubts(clues: Clues, marks: symbols.Marks, counts: dict[str, int], lone: str) -> Clues:
    """Where another symbol could have been meant for an end."""
    for end, likely, found in (
        ("start", marks.starts, clues.starts),
        ("exit", marks.exits, clues.exits),
    ):
        rivals = [each for each in likely[1:] if counts[each] <= counts[likely[0]]]
        if rivals:
            clues = clues.doubting(
                [end], f"{likely[0]} is taken for the {end}, and not {rivals[0]}"
            )
        elif lone and not found and not clues.gaps:
            clues = clues.doubting([end], f"the {end} is a guess, but {lone} may mark it")
    return clues
