"""Read a file: run the readers that its content calls for, and settle the ends."""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from maze.base.errors import MazeError, require_choice
from maze.base.files import PathLike, read_bytes, source_name
from maze.formats.common.ends import Place, choose_ends
from maze.formats.common.parsed import Parsed
from maze.formats.common.rivals import best_reading
from maze.formats.table import FORMATS, NAMES, File
from maze.model.maze import Maze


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
            require_choice("format", format, NAMES)
        parsed = _parsed(File(read_bytes(path), PurePath(name).suffix.lower(), format, wall))
        maze, notes = choose_ends(parsed.maze, parsed.clues, start, exit)
    except MazeError as error:
        raise MazeError(error.cause, name, error.line) from None
    doubts = [*parsed.warnings, *parsed.clues.warnings(start, exit)]
    warnings = [MazeError(doubt.cause, name, doubt.line) for doubt in doubts]
    return Reading(maze, parsed.format, parsed.about, [*parsed.notes, *notes], warnings)


def _parsed(file: File) -> Parsed:
    allowed = [each for each in FORMATS if file.format in (None, *each.names)]
    plausible = []
    for format in allowed:
        if format.could_be(file):
            if format.certain:
                return format.read(file)
            plausible.append(format)
    if file.format and not plausible:  # the user knows better, or will be told what is wrong
        return allowed[-1].read(file)
    # Text is saved under any name, so .txt says nothing.
    named = [each for each in plausible if each.suffix == file.suffix not in ("", ".txt")]
    return best_reading(
        [(f"--format {each.names[0]}", partial(each.read, file)) for each in plausible],
        favoured=f"--format {named[0].names[0]}" if named else "",
    )
