"""Find the drawing in a text file, among titles, size lines, code fences and blank lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError, quoted
from maze.base.limits import MAX_ROOMS, check_squares

DIGIT = re.compile(r"([0-9])(?:\.0*)?(?:[eE][-+]?0+)?")  # as programs write one: 1.0, 1.00e+00
SAMPLE = 200  # rows, and ten times as many characters of each, that stand for a large file
_MARK_LETTERS = set("abefgopsx")
_FILLER = " \t,;\"'"
_SIZE_LINE = re.compile(r"\d+(?:[ \t,;x]+\d+)?")
_COMMENT_SIGNS = ("#", "//", "/*", "*/")
_ASSIGNMENT = re.compile(r"^[\w \[\]:]{1,60}= *(?:[\w.]{1,20}\()?(?=[\[{])")  # maze = [[1, 1],
_STRING = re.compile(r"""[\s\[{]*(["'])([^"',;]{3,})\1[\s\]},;]*""")  # "#####",


@dataclass(frozen=True)
class Lines:
    rows: list[str]  # with no trailing blanks; an empty row in the middle is kept
    numbers: list[int]  # the line of the file that each row is
    skipped: list[tuple[int, str]]  # the lines round the drawing

    @cached_property
    def sample(self) -> list[str]:
        return [row[: 10 * SAMPLE] for row in self.rows[:SAMPLE]]

    @property
    def notes(self) -> list[str]:
        notes = [
            f"line {number} is not part of the maze: {quoted(row)}"
            for number, row in self.skipped[:3]
        ]
        return notes + [f"nor are {len(self.skipped) - 3} more lines"] * (len(self.skipped) > 3)

    def without_empty_rows(self) -> "Lines":
        return self.only([index for index, row in enumerate(self.rows) if row])

    def only(self, kept: list[int]) -> "Lines":
        return Lines([self.rows[i] for i in kept], [self.numbers[i] for i in kept], self.skipped)


def lines_of_text(text: str) -> Lines:
    if text.count("\n") < 2:  # a list of lists, all on one line
        text = re.sub(r"\], ?\[", "],\n[", text)
    if text.count("\n") > MAX_ROOMS:
        raise MazeError(f"it has more lines than the limit of {MAX_ROOMS:,} rooms")
    rows = _out_of_code([row.rstrip(" ") if row.strip() else "" for row in text.split("\n")])
    look = _Look(rows)
    first, last = 0, len(rows)
    while first < last and look.is_aside(rows[first]):
        first += 1
    while first < last and look.is_aside(rows[last - 1]):
        last -= 1
    outside = [*range(first), *range(last, len(rows))]
    skipped = [(index + 1, bare) for index in outside if (bare := rows[index].strip(_FILLER))]
    source = Lines(rows[first:last], list(range(first + 1, last + 1)), skipped)
    double_spaced = len(source.rows) > 3 and not any(source.rows[1::2])
    return source.without_empty_rows() if double_spaced else source


def _out_of_code(rows: list[str]) -> list[str]:
    """Mazes get pasted from programs, as a list of lists or of strings."""
    rows[:SAMPLE] = [_ASSIGNMENT.sub("", row) for row in rows[:SAMPLE]]
    filled = [row for row in rows[:SAMPLE] if row]
    if sum(bool(_STRING.fullmatch(row)) for row in filled) <= len(filled) / 2:
        return rows
    return [found[2].rstrip() if (found := _STRING.fullmatch(row)) else row for row in rows]


class _Look:
    """What most rows of a file look like, so that a line that is none of them stands out."""

    def __init__(self, rows: list[str]) -> None:
        filled = list(islice(filter(None, map(self._bare, rows)), SAMPLE))
        self.rows_with = Counter(letter for row in filled for letter in set(row))
        most = max(len(filled) / 2, 1)
        self.usual = {letter for letter, count in self.rows_with.items() if count > most}
        self.length = float(np.median([len(row) for row in filled] or [0]))
        self.hexadecimal = sum(bool(re.fullmatch(r"[0-9a-f]+", row)) for row in filled) > most

    @staticmethod
    def _bare(row: str) -> str:
        return row.strip(_FILLER + "[]{}()")[: 10 * SAMPLE].lower()

    def is_aside(self, row: str) -> bool:
        bare = self._bare(row)
        is_empty_comment = bare in _COMMENT_SIGNS and self.length > 5
        if not bare or is_empty_comment or bare.startswith(("```", "sep=")):
            return True
        if _SIZE_LINE.fullmatch(bare):
            drawn_in_digits = any(letter.isdigit() for letter in self.usual)
            spaced_above_packed = " " in bare and " " not in self.usual
            return not drawn_in_digits or spaced_above_packed or len(bare) < 0.8 * self.length
        if len(set(bare)) == 1 and bare[0] in "=-~":  # a title's underline
            return self.rows_with[bare[0]] <= 2
        return self._is_prose(bare)

    def _is_prose(self, bare: str) -> bool:
        letters = set("".join(re.findall(r"[^\W\d_]{2,}", bare)))
        foreign = letters - _MARK_LETTERS
        if not foreign - self.usual:  # prose among prose still has a rich alphabet
            return bool(foreign) and not self.hexadecimal and len(letters) > 5
        # A row with a word in it must not be dropped: its reader will name the word.
        seen = bare.replace(" ", "")
        drawn = sum(letter in self.usual and not letter.isalpha() for letter in seen)
        return len(bare) < 0.9 * self.length or drawn < 0.6 * len(seen)


def characters(rows: Sequence[str]) -> Array:
    """(H, W) code points, with short rows padded by blanks."""
    width = max(map(len, rows))
    check_squares(width, len(rows), "characters")
    padded = "".join(row.ljust(width) for row in rows)
    return np.frombuffer(padded.encode("utf-32-le", "replace"), np.uint32).reshape(len(rows), width)


def among(codes: Array, letters: str) -> Array:
    return np.isin(codes, np.array([ord(letter) for letter in letters], np.uint32))


def either_case(letters: str) -> str:
    return letters.lower() + letters.upper()
