"""Read a file: run the readers that its content calls for, and settle the ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

import numpy as np

from maze.base.arrays import Array, Point
from maze.base.errors import MazeError, require_choice
from maze.base.files import PathLike, read_bytes, source_name
from maze.formats.common.ends import Place, choose_ends
from maze.formats.common.parsed import Parsed
from maze.formats.common.pixel_ends import parse_pixel
from maze.formats.common.placement import Placement
from maze.formats.common.rivals import best_reading
from maze.formats.table import FORMATS, NAMES, File
from maze.model.maze import Maze
from maze.model.rooms import centre, nearest_room, typical_width
from maze.model.taut import taut_line

CLEARANCE = 0.25  # of a passage's clear width: how far the way keeps from the ink


@dataclass(frozen=True)
class Picture:
    """The picture that a maze was read from. Its points are in the maze's units."""

    data: bytes  # the file, since standard input cannot be read twice
    placement: Placement
    given: Mapping[str, Point]  # by end: the pixel that the user named
    found: Mapping[int, Point]  # by room: its mark or gap

    def way(self, maze: Maze, route: Sequence[int]) -> Array:
        """(n, 2) pixels along the route, pulled taut."""
        if not route:
            return np.zeros((0, 2))
        start, goal = (
            self.given.get(end) or self.found.get(room) or centre(maze, room)
            for end, room in (("start", route[0]), ("exit", route[-1]))
        )
        ink = self.placement.wall_thickness
        clearance = ink / 2 + CLEARANCE * (typical_width(maze) - ink)
        return self.placement.to_pixels(taut_line(maze, route, start, goal, clearance))


@dataclass(frozen=True)
class Reading:
    maze: Maze
    format: str
    about: str  # what was recognised, in plain words
    notes: list[str]  # what was assumed
    warnings: list[MazeError]
    picture: Picture | None = None


def read(
    path: PathLike,
    format: str | None = None,
    wall: str | None = None,
    start: Place | str | None = None,
    exit: Place | str | None = None,
) -> Reading:
    """An end that is a string is a pixel of a picture."""
    name, ends = source_name(path), {"start": start, "exit": exit}
    try:
        if format is not None:
            require_choice("format", format, NAMES)
        if not isinstance(wall, str | None):
            raise MazeError(
                f'wall must be a string of characters, such as "#" or "1", not {wall!r}'
            )
        pixels = {end: parse_pixel(at) for end, at in ends.items() if isinstance(at, str)}
        file = File(read_bytes(path), PurePath(name).suffix.lower(), format, wall, pixels)
        parsed = _parsed(file)
        picture = _picture(file, parsed)
        given = picture.given if picture else {}
        start, exit = (
            nearest_room(parsed.maze, *given[end]) if isinstance(at, str) else at
            for end, at in ends.items()
        )
        maze, notes = choose_ends(parsed.maze, parsed.clues, start, exit)
    except MazeError as error:
        raise MazeError(error.cause, name, error.line) from None
    doubts = [*parsed.warnings, *parsed.clues.warnings(start, exit)]
    warnings = [MazeError(doubt.cause, name, doubt.line) for doubt in doubts]
    return Reading(maze, parsed.format, parsed.about, [*parsed.notes, *notes], warnings, picture)


def _picture(file: File, parsed: Parsed) -> Picture | None:
    if not parsed.placement:
        for end in file.pixels:
            cause = f"the {end} is given in pixels, but this is no PNG, JPEG or other such picture"
            raise MazeError(f"{cause}; give a room's index, or COLUMN,ROW")
        return None
    given = {end: tuple(parsed.placement.to_maze(at).tolist()) for end, at in file.pixels.items()}
    return Picture(file.data, parsed.placement, given, parsed.clues.points)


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
