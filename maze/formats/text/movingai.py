"""MovingAI benchmark maps: four heading lines, then a character a square."""

import re

import numpy as np

from maze.base.errors import MazeError, quoted
from maze.base.limits import check_squares
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed, parsed_grid
from maze.formats.text.lines import among, characters, either_case
from maze.model.grid import block_grid

FLOOR, SOLID = ".GS", "@OTW"
_HEADING = re.compile(
    r"^ *type +\w+\s+(height|width) +([0-9]{1,20})\s+(height|width) +([0-9]{1,20})\s+map[ \t]*\n",
    re.IGNORECASE | re.MULTILINE,
)


def is_map(text: str) -> bool:
    return bool(re.search(r"(?im)^ *type +octile\b", text[:1000]))


def read(text: str, wall: str | None) -> Parsed:
    heading = _HEADING.search(text[:2000])
    size = {heading[i].lower(): int(heading[i + 1]) for i in (1, 3)} if heading else {}
    if not heading or len(size) != 2:
        raise MazeError(
            "a MovingAI map must begin with the lines: type octile, height N, width N, map", line=1
        )
    width, height = size["width"], size["height"]
    check_squares(width, height)
    first = text.count("\n", 0, heading.end()) + 1
    lines = enumerate(text[heading.end() :].split("\n"), first)
    body = [(number, row.strip()) for number, row in lines if row.strip()]
    for number, row in body:
        if len(row) != width:
            cause = f"this row has {len(row)} squares, but the heading says {width}"
            raise MazeError(cause, line=number)
    if len(body) != height or not body:
        cause = f"there are {len(body)} rows, but the heading says {height}"
        raise MazeError(cause, line=first - 1)

    codes = characters([row for _, row in body])
    strange = ~among(codes, either_case(FLOOR + SOLID))
    if strange.any() and not wall:
        index, column = divmod(int(np.argmax(strange)), width)
        number, row = body[index]
        cause = f"{quoted(row[column])} is no MovingAI square; list the wall characters with --wall"
        raise MazeError(cause, line=number)
    grid = block_grid(among(codes, either_case(wall or SOLID)))
    return parsed_grid(grid, Clues(), "movingai", "a MovingAI map")
