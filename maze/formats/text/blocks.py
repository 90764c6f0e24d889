"""Grids of blocks: one character or token a square, packed, spaced, or from a spreadsheet."""

from dataclasses import replace

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed
from maze.formats.common.source import NoMaze
from maze.formats.common.stated_ends import StatedEnds
from maze.formats.text import symbols
from maze.formats.text.heading import read_heading
from maze.formats.text.labels import Label
from maze.formats.text.lines import Lines, among, counts_of, either_case
from maze.formats.text.squares import Squares, squares_of
from maze.formats.text.text_grid import parsed_text_grid
from maze.model.grid import block_grid

ROUTES = "*+"  # drawn on the floor, where they are not the walls
WALL_LIKE = symbols.WALLS + "|="  # never taken for items
ITEM_SHARE = 0.2  # of the floor: a symbol that covers more is no item
BLANK_FLOOR = 0.1  # of the squares: with fewer blanks, they are only padding
CLOSED = 0.7  # of a side: more wall than this is a border, with its gaps and marks
SOLID_ROW = 0.85  # of a row: only a border has more wall than this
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

    codes, numbers = _trimmed(squares.codes, np.array(lines.numbers), walls)
    codes, numbers, outside = _without_margin(codes, numbers, walls)
    solid = among(codes, walls)
    counts = counts_of(codes[~solid])
    marks = symbols.marks_among(counts, walls)
    items = "" if wall else _items(replace(squares, codes=codes), numbers, walls, counts, marks)
    heading = read_heading(lines, _sizes(codes))
    heading.ends = stated or heading.ends
    heading.warnings += warnings + _if_cut_short(solid, squares.lengths, int(numbers[-1]))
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
    lone = "".join(item for item in items if counts[item] == 1)
    return replace(parsed, clues=_with_doubts(parsed.clues, marks, counts, squares.name(lone)))


def _sizes(codes: Array) -> list[tuple[int, int]]:
    """A size line may count the squares, those inside the border, or the cells between walls."""
    rows, columns = codes.shape
    return [(columns, rows), (columns - 2, rows - 2), (columns // 2, rows // 2)]


def _trimmed(codes: Array, numbers: Array, walls: str) -> tuple[Array, Array]:
    """The squares and their lines, without an indent or blank lines that cannot be rows."""
    blank, solid = codes == ord(" "), among(codes, walls)
    filled = ~blank.all(axis=1)
    indent = int(np.argmin(blank.all(axis=0)))
    within = blank[filled][:, ~blank.all(axis=0)]
    other_floor = among(codes, symbols.FLOORS.strip()) & ~solid
    floor_is_blank = (
        blank[:, indent:].mean() > BLANK_FLOOR and other_floor.sum() <= 4 * within.sum()
    )
    if floor_is_blank and solid[filled, indent].mean() <= CLOSED:
        return codes, numbers

    closed = solid[filled, indent:].mean(axis=1) > SOLID_ROW
    seams = closed[1:] & closed[:-1] & (np.diff(numbers[filled]) > 1)
    if seams.any() and len(closed) > 2:
        cause = "a second maze seems to begin here; keep one to a file"
        raise MazeError(cause, line=int(numbers[filled][1:][seams][0]))
    # Where every other square is a post, a blank line between posts is a corridor right through.
    if floor_is_blank and len(codes) % 2 and solid[::2, indent::2].all():
        return codes[:, indent:], numbers
    return codes[filled, indent:], numbers[filled]


def _without_margin(codes: Array, numbers: Array, walls: str) -> tuple[Array, Array, list[Label]]:
    """Blanks round a bordered maze are no corridor, and a mark among them names the nearest gap."""
    solid = among(codes, walls)
    (top, bottom), (left, right) = (np.flatnonzero(solid.any(axis=a))[[0, -1]] for a in (1, 0))
    box = slice(top, bottom + 1), slice(left, right + 1)
    outside = codes != ord(" ")
    outside[box] = False
    places = np.argwhere(outside).tolist()
    letters = [chr(codes[row, column]) for row, column in places[:3]]
    are_marks = len(letters) <= 2 and set(letters) <= set(symbols.STARTS + symbols.EXITS)
    if not are_marks or min(_closed_shares(solid[box])) <= CLOSED or min(solid[box].shape) < 3:
        return codes, numbers, []
    labels = []
    for (row, column), letter in zip(places, letters):
        end = "start" if letter in symbols.STARTS else "exit"
        if top <= row <= bottom:
            side, along = (
                "left" if column < left else "right",
                (row - top + 0.5) / (bottom - top + 1),
            )
        else:
            side, along = (
                "top" if row < top else "bottom",
                (column - left + 0.5) / (right - left + 1),
            )
        labels.append(Label(end, side, along))
    return codes[box], numbers[box[0]], labels


def _closed_shares(solid: Array) -> list[float]:
    """Of the top, the left, the right and the bottom."""
    return [float(side.mean()) for side in (solid[0], solid[:, 0], solid[:, -1], solid[-1])]


def _if_cut_short(solid: Array, lengths: list[int], last_line: int) -> list[MazeError]:
    """A border on three sides promises one on the fourth."""
    if len(solid) < 4 or min(_closed_shares(solid[:-1])[:3]) <= CLOSED or solid[-1].mean() > CLOSED:
        return []
    if lengths[-1] < max(lengths) - 1:
        raise MazeError("the last row stops short; is the file cut short?", line=last_line)
    if min(_closed_shares(solid)[:3]) <= SOLID_ROW:
        return []
    return [MazeError("the bottom border is missing; is the file cut short?", line=last_line)]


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
