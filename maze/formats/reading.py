"""Tell a file's format from its content, and hand it to the reader for that."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from maze.base.errors import MazeError, require_choice
from maze.base.files import PathLike, decode, read_bytes, source_name
from maze.formats import native
from maze.formats.common.ends import Clues, Place, choose_ends
from maze.formats.common.parsed import Parsed
from maze.formats.text import blocks, cell_walls, compact_art, line_art, movingai
from maze.formats.text.lines import Lines, lines_of_text
from maze.model.maze import Maze

FORMATS = ("maze", "blocks", "movingai", "art", "micromouse", "picture", "svg")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL)
_XML = re.compile(r"\s*<(\?xml|!|svg|\w+:svg)")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")


@dataclass(frozen=True)
class Reading:
    maze: Maze
    format: str
    about: str  # what was recognised, in plain words
    notes: list[str]  # what was assumed
    warnings: list[MazeError]


def read(
    path: PathLike,
    format: str | None = None,
    wall: str | None = None,
    start: Place | None = None,
    exit: Place | None = None,
) -> Reading:
    name = source_name(path)
    try:
        if format is not None:
            require_choice("format", format, FORMATS)
        parsed = _parsed(read_bytes(path), PurePath(name).suffix.lower(), format, wall)
        maze, notes = choose_ends(parsed.maze, parsed.clues, start, exit)
    except MazeError as error:
        raise MazeError(error.cause, name, error.line) from None
    warnings = [MazeError(doubt.cause, name, doubt.line) for doubt in parsed.warnings]
    return Reading(maze, parsed.format, parsed.about, [*parsed.notes, *notes], warnings)


def _parsed(data: bytes, suffix: str, format: str | None, wall: str | None) -> Parsed:
    if format == "picture" or (format in (None, "blocks") and _PICTURE.match(data)):
        from maze.formats.raster import picture

        return picture.read(data, pixel_squares=format == "blocks")
    if format in (None, "micromouse") and cell_walls.is_binary(data):
        return cell_walls.read_binary(data)
    text = decode(data)
    del data
    if not text or text.isspace():
        raise MazeError("the file is empty", line=1)
    if _BINARY.search(text, 0, 10_000):
        raise MazeError(
            "this is neither text, nor a PNG, JPEG, GIF, BMP or WebP picture, nor a micromouse file"
        )
    if format == "svg" or (not format and _XML.match(text[:10_000])):
        from maze.formats.vector import svg

        return svg.read(text)
    if format == "movingai" or (format in (None, "blocks") and movingai.is_map(text)):
        return movingai.read(text, wall)
    if format == "maze" or (not format and not wall and native.is_numbers(text)):
        try:
            return _native(text)
        except MazeError:
            if format or not native.might_be_grid(text):
                raise
    try:
        return _drawn(lines_of_text(text), "blocks" if wall and not format else format, wall)
    except blocks.NoMaze:
        if suffix == ".maze" and not format:  # the suffix settles only whose complaint is more use
            return _native(text)
        raise


def _native(text: str) -> Parsed:
    maze, warnings = native.read(text)
    clues = Clues([maze.start], maze.exits, why="as the file says")
    return Parsed(maze, clues, "maze", "a .maze file of points, lines and rooms", warnings=warnings)


def _drawn(source: Lines, format: str | None, wall: str | None) -> Parsed:
    if format in (None, "micromouse") and (parsed := cell_walls.read_text(source)):
        return parsed
    if format != "blocks" and compact_art.is_compact(source):
        return compact_art.read(source)
    if format in ("art", "micromouse") or (not format and line_art.is_art(source)):
        return line_art.read(source)
    return blocks.read(source, wall)
