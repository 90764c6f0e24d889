"""Mazes get pasted from programs: a list of lists or of strings, or what numpy prints."""

import re

from maze.base.errors import MazeError

HEAD = 200  # lines that stand for a large file
PREAMBLE = 2000  # characters of a program that may come before its array
_OPENING = re.compile(r"^(?:[\w \[\]:]{1,60}= *)?(?:[\w.]{1,20}\()?(?=[\[{])")  # maze = array([
_NESTED = re.compile(r"[\[{]\s*[\[{]\s*[-\w\"']")
_INNER_LIST = re.compile(r"[\[{][^\[\]{}]*[\]}]")
_BETWEEN_LISTS = re.compile(r"(?<=[\]}]), ?(?=[\[{])")
_DTYPE = re.compile(r",\s*(?:shape=\([\d, ]*\),?\s*)?(?:dtype=[\w.'<]+)?\)\s*\Z")
_STRING = re.compile(r"""[\s\[{]*(["'])([^"',;]{3,})\1[\s\]},;]*""")  # "#####",
_STRINGS_IN_A_LINE = re.compile(r"""(["'][^"',;\n]{3,}["']), ?(?=["'])""")
_QUOTED_SQUARES = re.compile(r"\['.'(?: +'.')+\]")  # numpy prints characters without commas


def _unwrapped(row: str) -> str:
    return " ".join(filter(None, map(str.strip, row.split("\n"))))


def without_code(text: str) -> list[str]:
    """The lines of the text, with a row of the maze on each."""
    if _NESTED.search(text, 0, PREAMBLE):
        if re.search(r"\d,? \.\.\.,? ", text):
            raise MazeError("numpy left out part of this array ('...'); save it with numpy.savetxt")
        text = _INNER_LIST.sub(lambda row: _unwrapped(row[0]), text)
        text = _QUOTED_SQUARES.sub(lambda row: ",".join(re.findall("'.'", row[0])), text)
        text = _DTYPE.sub("", _BETWEEN_LISTS.sub(",\n", text))
    elif text.count("\n") < 2:
        text = _STRINGS_IN_A_LINE.sub("\\1,\n", text)
    rows = [row.rstrip(" ") if row.strip() else "" for row in text.split("\n")]
    rows[:HEAD] = [_OPENING.sub("", row) for row in rows[:HEAD]]
    filled = [row for row in rows[:HEAD] if row]
    if sum(bool(_STRING.fullmatch(row)) for row in filled) <= len(filled) / 2:
        return rows
    return [found[2].rstrip() if (found := _STRING.fullmatch(row)) else row for row in rows]
