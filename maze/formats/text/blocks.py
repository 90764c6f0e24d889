"""Make the maze of a table of blocks, once it is known which symbols are the walls."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.formats.common.choice import Choice, Legend
from maze.formats.common.judge import shape_of_blocks
from maze.formats.common.parsed import Parsed
from maze.formats.text.heading import Heading, read_heading
from maze.formats.text.labels import Label, label_at
from maze.formats.text.marks import Marks, is_pac_man, marks_of
from maze.formats.text.meanings import usual_form
from maze.formats.text.squares import BLANK, Box, Table, box_around
from maze.formats.text.text_grid import SHUT, parsed_text_grid, shut_fractions
from maze.model.grid import block_grid

MOST_SLIPS = 2  # A symbol that is commoner than this was meant.

_ARROW_PARTS = "-=<>"


def box_within_border(table: Table, solid: Array) -> Box:
    """Return the part of a table that is not outside the maze's border.

    Where there is a border on only some sides, only blanks are taken for a margin beyond them.
    """
    rows, columns = solid.shape
    box = box_around(solid) if solid.any() else (slice(0, 0), slice(0, 0))
    if min(solid[box].shape) < 3 or solid[box].all():
        return slice(0, rows), slice(0, columns)
    top, left, right, bottom = (part > SHUT for part in shut_fractions(solid[box], solid[box]))
    if top and left and right and bottom:
        return box
    if box != box_around(~table.holding(BLANK) | solid):
        return slice(0, rows), slice(0, columns)
    return (
        slice(box[0].start if top else 0, box[0].stop if bottom else rows),
        slice(box[1].start if left else 0, box[1].stop if right else columns),
    )


def heading_of(table: Table) -> Heading:
    """Read the lines round a grid of blocks.

    A size line may count the squares, those inside the border, or the cells between walls.
    """
    rows, columns = table.squares.shape
    sizes = [(columns, rows), (columns - 2, rows - 2), (columns // 2, rows // 2)]
    return read_heading(table.around, sizes)


def parsed_blocks(
    table: Table, walls: Collection[str], named: Legend, warnings: Sequence[MazeError]
) -> Parsed:
    """Make the maze in which these symbols are the walls. `named` is the user's legend."""
    marks = marks_of(table, walls, named)
    table, strays = _without_margin(table, walls, marks)
    if strays:  # Their letters must not be taken for marks.
        marks = marks_of(table, walls, named)
    heading = heading_of(table)
    heading.warnings += [*warnings, *strays, *_stray_words(table, marks)]
    if BLANK not in (*walls, *named):
        heading.warnings += _emptied_cells(table, walls)

    roles = {
        **{symbol: "coin" for symbol in table.counts if _is_coin(symbol, table, walls)},
        **named,
        **dict.fromkeys(walls, "wall"),
        **dict.fromkeys(marks.starts, "start"),
        **dict.fromkeys(marks.exits, "exit"),
    }
    legend = {symbol: roles.get(symbol, "floor") for symbol in table.counts}
    places = {symbol: place for place, symbol in enumerate(legend)}
    place_of_index = np.array([places.get(symbol, 0) for symbol in table.symbols], np.uint16)
    coins = table.holding([symbol for symbol, role in legend.items() if role == "coin"])

    grid = block_grid(table.holding(walls))
    about = f"a grid of blocks ({table.layout})" if table.layout else "a grid of blocks"
    solid = ~grid.floor
    if min(shut_fractions(solid, solid)) < SHUT and _are_apart(table, solid, marks):
        cause = "there is no route, and no border to show where the maze ends; is a row missing?"
        heading.warnings.append(MazeError(cause))
    parsed = parsed_text_grid(grid, table, marks, heading, "blocks", about)
    return replace(
        parsed,
        legend=legend,
        squares=place_of_index[table.squares],
        coins=grid.rooms[coins].tolist(),
    )


def _is_coin(symbol: str, table: Table, walls: Collection[str]) -> bool:
    """Decide whether a symbol is the word "coin", or the dots of a Pac-Man layout."""
    return usual_form(symbol) == "coin" or (symbol == "." and is_pac_man(table, walls))


def _are_apart(table: Table, solid: Array, marks: Marks) -> bool:
    """Decide whether the ends are not joined, where a row of blank floor could have been lost."""
    ends = table.holding([*marks.starts, *marks.exits])
    if BLANK not in list(table.counts)[:2] or np.count_nonzero(ends) != 2:
        return False
    return shape_of_blocks(~solid, ends).ends_apart


def _stray_words(table: Table, marks: Marks) -> list[MazeError]:
    """Warn of a rare word with no meaning, such as NaN, which is more often a slip than an item."""
    warnings = []
    for symbol in marks.unexplained:
        is_word = len(symbol) > 1 and not symbol.lstrip("-").isdigit()
        if is_word and table.counts[symbol] <= MOST_SLIPS:
            row = int(np.argmax(table.holding([symbol]).any(axis=1)))
            flag = Choice(legend={symbol: "floor"}).flags()
            cause = f"{quoted(symbol)} is taken for floor; give {flag}, or its true role"
            warnings.append(MazeError(cause, line=table.line_of(row)))
    return warnings[:1]


def _emptied_cells(table: Table, walls: Collection[str]) -> list[MazeError]:
    """Warn of a rare empty cell in a table that spells out its floor, since a wall may be lost."""
    floor = [count for symbol, count in table.counts.items() if symbol not in walls]
    is_typed = table.layout in ("packed", "separated by blanks")  # Then a blank is a symbol.
    if is_typed or not 0 < table.counts.get(BLANK, 0) <= MOST_SLIPS < floor[0]:
        return []
    blank = table.holding([BLANK])
    rows, _ = np.nonzero(blank[:, :-1] & ~blank[:, 1:])  # Other blanks only pad a short row.
    flag = Choice(legend={BLANK: "floor"}).flags()
    cause = f"an empty cell is taken for floor; give {flag}, or its true role"
    return [MazeError(cause, line=table.line_of(row)) for row in rows[:1].tolist()]


def _without_margin(
    table: Table, walls: Collection[str], marks: Marks
) -> tuple[Table, list[MazeError]]:
    """Crop a maze with a border. A mark outside it names the nearest gap, and other text is cut."""
    box = box_within_border(table, table.holding(walls))
    inner = table.cropped(*box)
    margin = {s: n - inner.counts.get(s, 0) for s, n in table.counts.items() if s != BLANK}
    is_ground = max(margin.values(), default=0) > (table.squares.size - inner.squares.size) / 2
    # The stated size may show that what looks like a margin is a corridor.
    if is_ground or inner.squares.size == table.squares.size or heading_of(inner).refusal:
        return table, []

    outside = ~table.holding([BLANK, *_ARROW_PARTS])
    outside[box] = False
    labels: list[Label] = []
    strays = []
    for row, column in np.argwhere(outside).tolist():
        symbol = table.symbols[table.squares[row, column]]
        if symbol in (*marks.starts, *marks.exits) and np.count_nonzero(outside) <= 2:
            end = "start" if symbol in marks.starts else "exit"
            labels.append(
                label_at(end, row - box[0].start, column - box[1].start, inner.squares.shape)
            )
        else:
            strays.append((row, symbol))
    around = replace(table.around, labels=[*table.around.labels, *labels])
    text = "".join(symbol for _, symbol in strays)
    cause = f"{quoted(text)} stands outside the border, and is ignored"
    warnings = [MazeError(cause, line=table.line_of(row)) for row, _ in strays[:1]]
    return replace(inner, around=around), warnings
