"""The one table of formats. `--format`, detection and the choice of a writer all follow it.

A module that needs a large library is imported only when a file calls for it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from maze.base.errors import MazeError
from maze.formats.common.parsed import Parsed
from maze.formats.common.source import HEAD, NoMaze, Source
from maze.formats.native import reader as native
from maze.formats.native.counts import WrongCount
from maze.formats.native.writer import write_file
from maze.formats.text import cell_lists, json_arrays, movingai, plain_text, tiled
from maze.formats.text.plan import write_num, write_text
from maze.model.maze import Maze

Writer = Callable[[Maze, Path, Sequence[int]], None]  # The last is a route to draw, if it can.

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II[*+]\0|MM\0[*+]|%PDF-"
    rb"|....ftyp(avi[fs]|he[iv][cxms]|m[is]f1)",  # AVIF and HEIC
    re.DOTALL,
)
_XML = re.compile(r"\s*<(\?xml|!|svg|\w+:svg)")
_KINDS_OF_TABLE = ("blocks", "art", "micromouse")


@dataclass(frozen=True)
class Format:
    """A kind of file that its first bytes give away, and its reader."""

    names: tuple[str, ...]  # For --format: its own, and then the others that it may be read as.
    matches: Callable[[Source], bool]
    read: Callable[[Source], Parsed]


def _later(module: str, name: str) -> Callable[..., Any]:
    """Stand in for a function, and import its module at the first call."""
    return lambda *arguments: getattr(import_module(f"maze.formats.{module}"), name)(*arguments)


# The binary formats come first, since looking at a file as text lets go of its bytes.
FORMATS = (
    Format(
        ("picture", "blocks"),
        lambda file: bool(_PICTURE.match(file.data)),
        _later("raster.picture", "read"),
    ),
    Format(
        ("workbook", *_KINDS_OF_TABLE),
        lambda file: file.data.startswith(b"PK\3\4"),
        lambda file: _later("text.workbook", "read")(file.data, file.choice),
    ),
    Format(
        ("micromouse",),
        lambda file: cell_lists.is_binary(file.data),
        lambda file: cell_lists.read_binary(file.data),
    ),
    Format(
        ("tiled", *_KINDS_OF_TABLE),
        lambda file: tiled.is_tmx(file.text),
        lambda file: tiled.read_tmx(file.text, file.choice),
    ),
    Format(
        ("svg",),
        lambda file: bool(_XML.match(file.text[:HEAD])),
        lambda file: _later("vector.svg", "read")(file.text, file.choice.legend),
    ),
    Format(
        ("movingai", "blocks"),
        lambda file: movingai.is_map(file.text),
        lambda file: movingai.read(file.text, file.choice),
    ),
    Format(
        ("json", "tiled", *_KINDS_OF_TABLE),
        lambda file: json_arrays.is_json(file.text),
        lambda file: json_arrays.read(file.text, file.choice),
    ),
)
NAMES = tuple(sorted({"maze", *(name for format in FORMATS for name in format.names)}))
WRITERS: dict[str, Writer] = {
    ".maze": write_file,
    ".txt": write_text,
    ".num": write_num,
    ".svg": _later("vector.plan", "write_svg"),
    ".pdf": _later("vector.plan", "write_pdf"),
    ".png": _later("raster.plan", "write_png"),
}


def parse(file: Source) -> Parsed:
    """Hand a file to the reader that its content calls for."""
    wanted = file.choice.format
    for format in FORMATS:
        if wanted in (None, *format.names) and format.matches(file):
            return format.read(file)
    if wanted == "maze":
        return native.read(file.text)
    if wanted not in (None, *_KINDS_OF_TABLE):  # The user will be told what is wrong.
        return next(format for format in FORMATS if wanted in format.names).read(file)
    may_be_native = file.suffix == ".maze" or native.is_numbers(file.text)
    has_legend = file.choice.legend and not native.begins_with_records(file.text)
    if may_be_native and not (wanted or file.choice.wall or has_legend):
        return _native_or_table(file)
    return plain_text.read(file.text, file.choice)


def _native_or_table(file: Source) -> Parsed:
    """Read numbers as a .maze file if they are one, since that leaves nothing to guess."""
    try:
        return native.read(file.text)
    except MazeError as error:
        if isinstance(error, WrongCount) or native.begins_with_records(file.text):
            raise
        refusal = error
    is_named_so = file.suffix == ".maze"
    try:
        parsed = plain_text.read(file.text, file.choice)
    except NoMaze:
        raise (refusal if is_named_so else NoMaze()) from None
    if is_named_so and parsed.warnings and native.is_numbers(file.text):
        raise refusal
    return parsed
