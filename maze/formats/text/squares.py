"""From rows of text to one symbol a square, whether they are packed, spaced or a table."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.base.limits import check_squares
from maze.formats.common.source import NoMaze
from maze.formats.common.stated_ends import EXIT_WORDS, START_WORDS
from maze.formats.text.lines import DECIMAL, Lines, characters

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas"}
SEPARATED_ROWS = 0.7  # of the rows must hold a separator; a spreadsheet leaves it out of empty ones
MOST_NUMBERS = 100  # different ones of several digits: more are data, and no maze
FIRST_SPARE = 0xE000  # such a number is given a symbol from Unicode's private use area

WHOLE = re.compile(r"([-+]?\d{1,9})(?:[.,]0*)?(?:[eE][-+]?0+)?")  # 1, 1.0, 1,00 or 1.00e+00
_ROW_NUMBER = re.compile(rf"""\s*["']?(?:[Rr](?:ow)?[ _]?)?({DECIMAL})["']?(?:: ?|[\t,;| ])""")
_WORDS = {
    **dict.fromkeys(["", "path", "floor", "empty", "open", "space", "free", "none", "null"], " "),
    **dict.fromkeys(["passage", "corridor", "road"], " "),
    **dict.fromkeys(["wall", "block", "solid", "blocked", "obstacle"], "#"),
    **dict.fromkeys(START_WORDS.split("|"), "S"),
    **dict.fromkeys(EXIT_WORDS.split("|"), "E"),
    "true": "1",
    "false": "0",
}


@dataclass(frozen=True)
class Squares:
    codes: Array  # (H, W) a code point each
    layout: str  # how they were separated
    lengths: list[int]  # of the rows, before short ones were padded
    spares: dict[str, str] = field(default_factory=dict)  # the symbol for each longer number

    def name(self, symbols: str) -> str:
        """As the file has them."""
        numbers = {symbol: number for number, symbol in self.spares.items()}
        return ", ".join(quoted(numbers.get(symbol, symbol)) for symbol in symbols)


def is_spare(symbol: str) -> bool:
    return 0 <= ord(symbol) - FIRST_SPARE <= MOST_NUMBERS


def squares_of(lines: Lines) -> Squares:
    lines = _without_row_numbers(_without_row_numbers(lines))
    if separator := separator_of(lines):
        return _table(lines, separator)
    rows = [row.rstrip() for row in lines.rows]
    codes, lengths = characters(rows), list(map(len, rows))
    for first in (0, 1):  # where the floor is blank too, only the columns tell
        if codes.shape[1] > 4 and (codes[:, 1 - first :: 2] == ord(" ")).all():
            return Squares(codes[:, first::2], "separated by blanks", lengths)
    return Squares(codes, "packed", lengths)


def separator_of(lines: Lines) -> str | None:
    sample = [row for row in lines.sample if row]
    if all(re.fullmatch(r"\s*\d,\d+(\s+\d,\d+)+", row) for row in sample):  # decimal commas
        return " "
    for separator in SEPARATORS:
        if sum(separator in row.rstrip("]}; ") for row in sample) >= SEPARATED_ROWS * len(sample):
            return separator
    return " " if _is_spaced(sample) else None


def fields_of(lines: Lines, separator: str) -> Iterator[list[str]]:
    """Each row's tokens, without quotes or the brackets of a program's list."""
    if separator == " ":
        return (row.strip(" []{}(),;").split() for row in lines.rows)
    # A stray quote must not swallow the following rows, so each is read by itself.
    fields = (next(csv.reader([row], delimiter=separator), []) for row in lines.rows)
    return ([each.strip(" \t\"'[]{}();") for each in row] for row in fields)


def _without_row_numbers(lines: Lines) -> Lines:
    """A table's index column counts from 0 or 1. Saved a second time, it has two of them."""
    rows, expected = [], None
    for row in lines.rows:
        if row:
            found = _ROW_NUMBER.match(row)
            if not found or float(found[1]) not in ((0, 1) if expected is None else (expected,)):
                return lines
            row, expected = row[found.end() :], float(found[1]) + 1
        rows.append(row)
    return replace(lines, rows=rows) if len(rows) > 2 else lines


def _is_spaced(rows: list[str]) -> bool:
    """Whether blanks only separate the squares, and none of them is floor."""
    table = [row.strip(" [];").split() for row in rows]
    tokens = {token for row in table for token in row}
    # Only the last row may be short, as in a file that is cut off.
    if len({len(row) for row in table[:-1] or table}) != 1 or len(table[0]) < 3:
        return False
    numeric = all(WHOLE.fullmatch(token) or len(token) == 1 for token in tokens)
    packed_digits = any(re.fullmatch(r"(\d)\1{2,}|0\d+", token) for token in tokens)
    if not (
        all(len(plain_symbol(token)) == 1 for token in tokens) or (numeric and not packed_digits)
    ):
        return False
    one_indent = len({len(row) - len(row.lstrip()) for row in rows}) == 1
    single_blanks = not any("  " in row.strip() for row in rows)
    return (one_indent and single_blanks) or all(
        token[0].isalnum() or WHOLE.fullmatch(token) for token in tokens
    )


def _table(lines: Lines, separator: str) -> Squares:
    check_squares(max(row.count(separator) for row in lines.rows), len(lines.rows))
    spares: dict[str, str] = {}
    symbols: dict[str, str] = {}  # by token, since a few are repeated many times
    rows = []
    try:
        for tokens, number in zip(fields_of(lines, separator), lines.numbers):
            for token in (each for each in dict.fromkeys(tokens) if each not in symbols):
                symbol = plain_symbol(token)
                if len(symbol) > 1 and not WHOLE.fullmatch(symbol):
                    cause = f"{quoted(token)} is no square of a maze; give each square one symbol"
                    raise MazeError(cause, line=number)
                if len(symbol) > 1:
                    symbol = spares.setdefault(symbol, chr(FIRST_SPARE + len(spares)))
                symbols[token] = symbol
            if len(spares) > MOST_NUMBERS:
                raise NoMaze
            rows.append("".join(map(symbols.__getitem__, tokens)).rstrip())
    except csv.Error:
        raise NoMaze from None
    if not any(rows):
        raise NoMaze
    layout = f"separated by {SEPARATORS.get(separator, 'blanks')}"
    return Squares(characters(rows), layout, list(map(len, rows)), spares)


def plain_symbol(token: str) -> str:
    """The plainest form of a number, and the one character that a known word stands for."""
    if whole := WHOLE.fullmatch(token):
        return str(int(whole[1]))
    return _WORDS.get(token.lower(), token)
