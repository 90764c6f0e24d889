"""Find the drawing in a text file, among titles, size lines, labels and blank lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from statistics import median

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.limits import MAX_ROOMS, check_squares
from maze.formats.text.labels import Label, is_label_line, lift_labels
from maze.formats.text.pasted import without_code

SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 2000  # stand for a large file
SHORT_LINE = 0.8  # of a usual row's length: a shorter line of numbers is no row of the maze
SIZE_DIGITS = 4  # a longer number among packed rows is a row that was cut short
FULL_ROW = 0.9  # of that length: a line this long may be a row with a word in it,
DRAWN_SHARE = 0.6  # if so much of it is the symbols of the other rows
RICH_ALPHABET = 6  # different letters: more than any maze uses for its marks
HEADING_LETTERS = 4  # that the rows lack: the names of columns, as in x,y,N,E,S,W
CELL_FIELDS = 6  # in a list of cells: a place and four walls
LARGEST_SQUARE = 3  # 0 to 3 are floor, wall and ends, so a larger number is a size or a place
SHORTEST_RULER = 4  # numbers: 0 1 2 may well be a row of the maze

DECIMAL = r"\d{1,9}(?:\.\d*)?(?:[eE][-+]?\d{1,2})?"
NUMBER_LINE = re.compile(r"\d{1,9}(?:[ \t,;x()\[\]]{1,9}\d{1,9}){0,5}")
_END_LINE = re.compile(r"[seg][ :=(]{1,4}\d{1,9}[ ,]{1,2}\d{1,9}")  # S 1 5
_MARK_LETTERS = set("abefgopsx")
_FILLER = " \t,;\"'"
_COMMENT_SIGNS = ("#", "//", "/*", "*/")


@dataclass(frozen=True)
class Lines:
    rows: list[str]  # with no trailing blanks; an empty row in the middle is kept
    numbers: list[int]  # the line of the file that each row is
    skipped: list[tuple[int, str]] = field(default_factory=list)  # the lines round the drawing
    labels: Sequence[Label] = ()

    @cached_property
    def sample(self) -> list[str]:
        return [row[:SAMPLE_COLUMNS] for row in self.rows[:SAMPLE_ROWS]]

    def without_empty_rows(self) -> "Lines":
        return self.only([index for index, row in enumerate(self.rows) if row])

    def only(self, kept: Sequence[int]) -> "Lines":
        rows, numbers = [self.rows[i] for i in kept], [self.numbers[i] for i in kept]
        return replace(self, rows=rows, numbers=numbers)


def lines_of_text(text: str) -> Lines:
    if text.count("\n") > MAX_ROOMS:
        raise MazeError(f"it has more lines than the limit of {MAX_ROOMS:,} rooms")
    rows = without_code(text)
    usual = _UsualRow(rows)

    def is_aside(index: int) -> bool:
        is_shaft = rows[index].strip() == "|"  # of an arrow, if its head or its word is next to it
        near = rows[max(index - 1, 0) : index + 2] if is_shaft else [rows[index]]
        return usual.is_unlike(rows[index]) or any(map(is_label_line, near))

    first, last = 0, len(rows)
    while first < last and is_aside(first):
        first += 1
    while first < last and is_aside(last - 1):
        last -= 1
    body, labels = lift_labels(rows[first:last], rows[:first], rows[last:])
    outside = [i for i in (*range(first), *range(last, len(rows))) if not is_label_line(rows[i])]
    skipped = [(i + 1, bare) for i in outside if (bare := rows[i].strip(_FILLER + "[]{}|"))]
    lines = Lines(body, list(range(first + 1, last + 1)), skipped, labels)
    double_spaced = len(body) > 3 and not any(body[1::2])
    return lines.without_empty_rows() if double_spaced else lines


class _UsualRow:
    """What most rows of a file look like, so that a line that is none of them stands out."""

    def __init__(self, rows: list[str]) -> None:
        filled = list(islice(filter(None, map(self._bare, rows)), SAMPLE_ROWS))
        self.rows_with = Counter(letter for row in filled for letter in set(row))
        most = max(len(filled) / 2, 1)
        self.symbols = {letter for letter, count in self.rows_with.items() if count > most}
        self.length = median([len(row) for row in filled] or [0])
        self.fields = median([len(re.findall(r"\w+", row)) for row in filled] or [0])
        self.hexadecimal = sum(bool(re.fullmatch(r"[0-9a-f]+", row)) for row in filled) > most

    @staticmethod
    def _bare(row: str) -> str:
        return row.strip(_FILLER + "[]{}()")[:SAMPLE_COLUMNS].lower()

    def is_unlike(self, row: str) -> bool:
        bare = self._bare(row)
        is_empty_comment = bare in _COMMENT_SIGNS and self.length > len("/* */")
        if not bare or is_empty_comment or bare.startswith(("```", "sep=")):
            return True
        if self.hexadecimal and len(bare) == self.length and re.fullmatch(r"[0-9a-f]+", bare):
            return _counts_columns(bare)
        if (
            _counts_columns(bare) and self.fields != CELL_FIELDS
        ):  # a list of cells has rows like 0 1 ...
            return True
        if _END_LINE.fullmatch(bare) and self.fields != len(re.findall(r"\w+", bare)):
            return True
        if NUMBER_LINE.fullmatch(bare):
            return self._are_other_numbers(bare)
        if len(set(bare)) == 1 and bare[0] in "=-~":  # a title's underline
            return self.rows_with[bare[0]] <= 2
        if self.hexadecimal and re.fullmatch(r"[nesw, ]+", bare):  # a route in compass letters
            return True
        return self._is_prose(bare)

    def _are_other_numbers(self, bare: str) -> bool:
        if not self.hexadecimal and not any(symbol.isdigit() for symbol in self.symbols):
            return True
        fields = len(re.findall(r"\d+", bare))
        if self.fields == 1:  # the rows are packed
            return fields > 1 or len(bare) < min(SHORT_LINE * self.length, SIZE_DIGITS + 1)
        is_size = fields <= 2 or max(map(int, re.findall(r"\d+", bare))) > LARGEST_SQUARE
        return is_size and fields < self.fields and len(bare) < SHORT_LINE * self.length

    def _is_prose(self, bare: str) -> bool:
        unique = {letter for letter in bare if letter.isalpha() and self.rows_with[letter] <= 2}
        if len(unique) >= HEADING_LETTERS and re.fullmatch(r"[a-z \t,;\"']+", bare):
            return True
        letters = set("".join(re.findall(r"[^\W\d_]{2,}", bare)))
        foreign = letters - _MARK_LETTERS
        if not foreign - self.symbols:  # prose among prose still has a rich alphabet
            rich = len(letters) >= RICH_ALPHABET and self._is_varied(bare)
            return bool(foreign) and not self.hexadecimal and rich
        # A row with a word in it must not be dropped: its reader will name the word.
        seen = bare.replace(" ", "")
        drawn = sum(letter in self.symbols and not letter.isalpha() for letter in seen)
        return len(bare) < FULL_ROW * self.length or drawn < DRAWN_SHARE * len(seen)

    @staticmethod
    def _is_varied(bare: str) -> bool:
        """False for a row of a table such as `wall,path,wall`, which repeats a few words."""
        words = re.findall(r"\w+", bare)
        return len(words) < 3 or 2 * len(set(words)) > len(words) + 1


def _counts_columns(bare: str) -> bool:
    """A table's heading, such as 0,1,2,3 or V1 V2 V3; or a ruler, such as 0123456789012."""
    bare = bare.removeprefix("unnamed: 0")  # pandas' name for an index that it read back
    numbers = [*map(float, re.findall(r"\d" if bare.isdecimal() else DECIMAL, bare))]
    steps = {(b - a) % 10 for a, b in zip(numbers, numbers[1:])}
    return len(numbers) >= SHORTEST_RULER and steps == {1} and numbers[0] in (0, 1)


def characters(rows: Sequence[str]) -> Array:
    """(H, W) code points, with short rows padded by blanks."""
    width = max(map(len, rows))
    check_squares(width, len(rows), "characters")
    padded = "".join(row.ljust(width) for row in rows)
    return np.frombuffer(padded.encode("utf-32-le", "replace"), np.uint32).reshape(len(rows), width)


def among(codes: Array, letters: str) -> Array:
    return np.isin(codes, np.array([ord(letter) for letter in letters], np.uint32))


def counts_of(codes: Array) -> dict[str, int]:
    values, counts = np.unique(codes, return_counts=True)
    return dict(zip(map(chr, values.tolist()), counts.tolist()))


def either_case(letters: str) -> str:
    return letters.lower() + letters.upper()
