"""Grids of blocks: one character or token a square, packed, spaced, or from a spreadsheet."""

from dataclasses import replace

import numpy as np

from maze.base.arrays import Array, border, part_sizes
from maze.base.errors import MazeError, quoted
from maze.base.limits import check_squares
from maze.formats.common.parsed import Parsed, grid_clues, parsed_grid
from maze.formats.text.lines import DIGIT, Lines, among, characters, either_case
from maze.model.grid import block_grid

WALLS = "#█▓▒■⬛%@*X1W"  # most trusted first
FLOORS = " .-_0O·░□⬜"
TRAILS = "*+"  # a route drawn in, where they are not the walls
STARTS, EXITS = "SAP2", "EGFBX3"
LONE_STARTS, LONE_EXITS = "*@O", "$O"  # marks only where there is just one, and no better mark
GHOSTS = "G1234"  # in a Pacman layout
_WORDS = {
    "": " ",
    "true": "1",
    "false": "0",
    "wall": "#",
    "start": "S",
    "end": "E",
    "exit": "E",
    "goal": "G",
}


class NoMaze(MazeError):
    def __init__(self) -> None:
        super().__init__(
            "no maze was recognised in it; if it is one, name its --format or its --wall characters"
        )


def read(source: Lines, wall: str | None) -> Parsed:
    if len(source.rows) < (1 if wall else 2):
        raise NoMaze
    codes, layout = _squares(source)
    codes = np.where((codes >= ord("a")) & (codes <= ord("z")), codes - np.uint32(32), codes)
    walls = either_case(wall) if wall else _wall_symbol(codes)
    if wall and not among(codes, walls).any():
        raise MazeError(f"none of the wall characters {quoted(wall)} is in it")
    codes, numbers = _trimmed(codes, np.array(source.numbers), walls)
    solid = among(codes, walls)
    counts = _counts(codes[~solid])
    pacman = "%" in walls and "S" not in counts and ("P" in counts or "A" not in counts)
    starts, exits = _marks(counts, pacman)
    if not wall:
        known = FLOORS + TRAILS + starts + exits + (GHOSTS if pacman else "") + "1" * (walls == "0")
        _refuse_strangers(codes, numbers, walls, [each for each in counts if each not in known])

    grid = block_grid(solid)
    marked = [np.argwhere(among(codes, symbols[:1])).tolist() for symbols in (starts, exits)]
    clues = grid_clues(grid, marked[0], marked[1], blocks=True)
    doubts = {
        end: f"either {symbols[0]} or {symbols[1]} could mark the {end}"
        for end, symbols in (("start", starts), ("exit", exits))
        if len(symbols) > 1
    }
    about = f"a grid of blocks ({layout})"
    notes = [f"{quoted(wall or walls)} is wall, and the rest is floor", *source.notes]
    return parsed_grid(grid, replace(clues, doubts=doubts), "blocks", about, notes)


def _counts(codes: Array) -> dict[str, int]:
    values, counts = np.unique(codes, return_counts=True)
    return dict(zip(map(chr, values.tolist()), counts.tolist()))


def _squares(source: Lines) -> tuple[Array, str]:
    """One code point a square, and how the squares were separated."""
    sample = [row.rstrip() for row in source.sample if row]
    for separator, name in (("\t", "tabs"), (";", "semicolons"), (",", "commas")):
        if sum(separator in row for row in sample) >= 0.7 * len(sample):
            return characters(_joined(source, separator)), f"separated by {name}"
    if _is_spaced(sample):
        return characters(_joined(source, None)), "separated by blanks"
    codes = characters([row.rstrip() for row in source.rows])
    for first in (0, 1):  # where the floor is blank too, only the columns tell
        if codes.shape[1] > 4 and (codes[:, 1 - first :: 2] == ord(" ")).all():
            return codes[:, first::2], "separated by blanks"
    return codes, "packed"


def _is_spaced(rows: list[str]) -> bool:
    """Whether blanks only separate the squares, and none of them is floor."""
    table = [row.strip(" []").split() for row in rows]
    tokens = {token for row in table for token in row}
    if len({len(row) for row in table}) != 1 or len(table[0]) < 3:
        return False
    if not all(len(_symbol(token)) == 1 for token in tokens):
        return False
    one_indent = len({len(row) - len(row.lstrip()) for row in rows}) == 1
    single_blanks = not any("  " in row.strip() for row in rows)
    return (one_indent and single_blanks) or all(token[0].isalnum() for token in tokens)


def _joined(source: Lines, separator: str | None) -> list[str]:
    """The rows with one character for each token."""
    check_squares(max(row.count(separator or " ") for row in source.rows), len(source.rows))
    rows = []
    for row, number in zip(source.rows, source.numbers):
        fields = row.split(separator) if separator else row.strip(" []").split()
        tokens = [field.strip(" \t\"'[]{}();") for field in fields]
        tokens = [each if len(each) == 1 else _symbol(each) for each in tokens]
        if long := next((token for token in tokens if len(token) != 1), None):
            cause = f"{quoted(long)} is no square of a maze; give each square one character"
            raise MazeError(cause, line=number)
        rows.append("".join(tokens).rstrip())
    if not any(rows):
        raise NoMaze
    return rows


def _symbol(token: str) -> str:
    """The one character that a word or a number stands for, if there is one."""
    return digit[1] if (digit := DIGIT.fullmatch(token)) else _WORDS.get(token.lower(), token)


def _wall_symbol(codes: Array) -> str:
    share = {symbol: count / codes.size for symbol, count in _counts(codes).items()}
    if sum(sorted(share.values())[-4:]) < 0.8:  # prose, most likely
        raise NoMaze
    rim = border(codes)
    commonest = chr(np.bincount(rim).argmax())
    rim_share = float((rim == ord(commonest)).mean())
    if commonest == "0" and rim_share > 0.85 and share.get("1", 0) > 0.25:
        return _zero_or_one(codes)
    if rim_share > 0.75 and commonest not in FLOORS:
        return commonest
    for least in (0.1, 0.0):
        if found := [symbol for symbol in WALLS if share.get(symbol, 0) > least]:
            return found[0]
    raise NoMaze


def _zero_or_one(codes: Array) -> str:
    """A rim of zeros is a wall of zeros, if what it holds is one network of passages."""
    parts = part_sizes(codes != ord("0"))
    if parts.max() < 0.5 * parts.sum():
        return "1"
    inner_border = min(codes.shape) < 3 or (border(codes[1:-1, 1:-1]) == ord("1")).mean() >= 0.9
    if parts.max() > 0.9 * parts.sum() and not inner_border:
        return "0"
    raise MazeError("either 0 or 1 could be the walls; say which with --wall 0 or --wall 1")


def _trimmed(codes: Array, numbers: Array, walls: str) -> tuple[Array, Array]:
    """The squares and their lines, without an indent or blank lines that cannot be rows."""
    blank, solid = codes == ord(" "), among(codes, walls)
    filled = ~blank.all(axis=1)
    indent = int(np.argmin(blank.all(axis=0)))
    floor_is_blank = blank[:, indent:].mean() > 0.1 and not _has_other_floor(codes)
    left_border = solid[filled, indent].mean() > 0.7
    if floor_is_blank and not left_border:
        return codes, numbers

    closed = solid[filled, indent:].mean(axis=1) > 0.85
    seams = closed[1:] & closed[:-1] & (np.diff(numbers[filled]) > 1)
    if seams.any() and len(closed) > 2:
        cause = "a second maze seems to begin here; keep one to a file"
        raise MazeError(cause, line=int(numbers[filled][1:][seams][0]))
    # Where every other square is a post, a blank line between posts is a corridor right through.
    if floor_is_blank and len(codes) % 2 and solid[::2, indent::2].all():
        return codes[:, indent:], numbers
    return codes[filled, indent:], numbers[filled]


def _has_other_floor(codes: Array) -> bool:
    """Whether some visible floor symbol outnumbers the blanks within the drawing."""
    blank = codes == ord(" ")
    within = blank[~blank.all(axis=1)][:, ~blank.all(axis=0)]
    return bool(among(codes, FLOORS.strip()).sum() > 4 * within.sum())


def _marks(counts: dict[str, int], pacman: bool) -> tuple[str, str]:
    """The symbols that could mark the start, and those that could mark the exit."""
    few = max(8, 0.2 * sum(counts.values()))
    rare = {symbol for symbol, count in counts.items() if count <= few}
    rare |= {symbol for symbol in "EG" if 0 < counts.get(symbol, 0) < max(counts.values())}
    lone = {symbol for symbol, count in counts.items() if count == 1}
    if pacman:
        rare, lone = rare - set(GHOSTS), lone - {"O"}  # an o is a capsule

    def those(symbols: str, present: set[str]) -> str:
        return "".join(symbol for symbol in symbols if symbol in present)

    starts, exits = those(STARTS, rare), those(EXITS, rare)
    if "." in lone and (pacman or (starts == "P" and not exits)):
        exits = "."
    exits = exits or those(LONE_EXITS, lone)[:1]
    return starts or those(LONE_STARTS, lone - set(exits))[:1], exits


def _refuse_strangers(codes: Array, numbers: Array, wall: str, strangers: list[str]) -> None:
    if strangers:
        row, column = divmod(int(np.argmax(among(codes, "".join(strangers)))), codes.shape[1])
        raise MazeError(
            f"{quoted(chr(codes[row, column]))} could be wall or floor, beside {quoted(wall)} as "
            "wall; list all the wall characters with --wall",
            line=int(numbers[row]),
        )
