"""Where a grid of blocks begins and ends: its indent, its margin, and a border that is lost."""

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.formats.text import symbols
from maze.formats.text.labels import Label
from maze.formats.text.lines import among, counts_of

BLANK_FLOOR = 0.1  # of the squares: with fewer blanks, they are only padding
OTHER_FLOOR = 4  # dots or the like for each blank: with more, they are the floor and blanks are not
CLOSED = 0.7  # of a side: more wall than this is a border, with its gaps and marks
SOLID_ROW = 0.85  # of a row: only a border has more wall than this
SMALLEST = 3  # squares a side: a border and something inside it
GROUND = 0.5  # of what is outside a border: a symbol that covers more is floor, and no margin


def trimmed(codes: Array, numbers: Array, walls: str) -> tuple[Array, Array]:
    """The squares and their lines, without an indent or blank lines that cannot be rows."""
    blank, solid = codes == ord(" "), among(codes, walls)
    filled = ~blank.all(axis=1)
    indent = int(np.argmin(blank.all(axis=0)))
    within = blank[filled][:, ~blank.all(axis=0)]
    other_floor = among(codes, symbols.FLOORS.strip()) & ~solid
    floor_is_blank = (
        blank[:, indent:].mean() > BLANK_FLOOR and other_floor.sum() <= OTHER_FLOOR * within.sum()
    )
    if floor_is_blank and solid[filled, indent].mean() <= CLOSED:
        return codes, numbers

    closed = solid[filled, indent:].mean(axis=1) > SOLID_ROW
    seams = closed[1:] & closed[:-1] & (np.diff(numbers[filled]) > 1)
    seams[: SMALLEST - 1] = seams[1 - SMALLEST :] = False  # no room for a maze on each side
    if seams.any():
        cause = "a second maze seems to begin here; keep one to a file"
        raise MazeError(cause, line=int(numbers[filled][1:][seams][0]))
    # Where every other square is a post, a blank line between posts is a corridor right through.
    if floor_is_blank and len(codes) % 2 and solid[::2, indent::2].all():
        return codes[:, indent:], numbers
    return codes[filled, indent:], numbers[filled]


def without_margin(
    codes: Array, numbers: Array, walls: str
) -> tuple[Array, Array, list[Label], list[MazeError]]:
    """Blanks round a bordered maze are no corridor, and a mark among them names the nearest gap."""
    if not (solid := among(codes, walls)).any():
        return codes, numbers, [], []
    (top, bottom), (left, right) = (np.flatnonzero(solid.any(axis=a))[[0, -1]] for a in (1, 0))
    box = slice(top, bottom + 1), slice(left, right + 1)
    outside = codes != ord(" ")
    outside[box] = False
    is_bordered = min(solid[box].shape) >= SMALLEST and min(_closed_shares(solid[box])) > CLOSED
    commonest = max(counts_of(codes[outside]).values(), default=0)
    ground = commonest > GROUND * (codes.size - solid[box].size)
    if not is_bordered or ground:
        return codes, numbers, [], []
    inner = codes[box], numbers[box[0]]
    places, text = np.argwhere(outside), "".join(map(chr, codes[outside].tolist()))
    marks = text.translate(dict.fromkeys(map(ord, "-=<>")))  # each may have an arrow
    if len(marks) > 2 or not set(marks) <= set(symbols.STARTS + symbols.EXITS):
        cause = f"{quoted(text)} stands outside the border, and is ignored"
        return *inner, [], [MazeError(cause, line=int(numbers[places[0, 0]]))]
    labels = []
    for (row, column), letter in zip(places.tolist(), text):
        if top <= row <= bottom:
            side = "left" if column < left else "right"
            along = (row - top + 0.5) / (bottom - top + 1)
        else:
            side = "top" if row < top else "bottom"
            along = (column - left + 0.5) / (right - left + 1)
        if letter in marks:
            labels.append(Label("start" if letter in symbols.STARTS else "exit", side, along))
    return *inner, labels, []


def _closed_shares(solid: Array) -> list[float]:
    """Of the top, the left, the right and the bottom."""
    return [float(side.mean()) for side in (solid[0], solid[:, 0], solid[:, -1], solid[-1])]


def if_cut_short(solid: Array, lengths: list[int], last_line: int) -> list[MazeError]:
    """A border on three sides promises one on the fourth."""
    if len(solid) < 4 or min(_closed_shares(solid[:-1])[:3]) <= CLOSED or solid[-1].mean() > CLOSED:
        return []
    if lengths[-1] < max(lengths) - 1:
        raise MazeError("the last row stops short; is the file cut short?", line=last_line)
    if min(_closed_shares(solid)[:3]) <= SOLID_ROW:
        return []
    return [MazeError("the bottom border is missing; is the file cut short?", line=last_line)]
