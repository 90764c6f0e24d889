"""Validate mazes, and say what is in them."""

import json
from argparse import ArgumentParser, Namespace

from maze.base.errors import MazeError
from maze.base.files import source_name
from maze.formats.reading import Reading
from maze.model.graph import facts
from viewer.base.terminal import BAD_INPUT, DONE, show, tell, worded
from viewer.cli.options import add_maze, open_maze


def add_options(parser: ArgumentParser) -> None:
    add_maze(parser, "+")
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def run(options: Namespace) -> int:
    status = DONE
    for path in options.maze:
        try:
            reading = open_maze(options, path)
        except MazeError as error:
            tell(str(error))
            status = BAD_INPUT
            continue
        if options.json:
            said = {"warnings": [*map(worded, reading.warnings)], "notes": reading.notes}
            print(
                json.dumps({"file": path, "format": reading.format, **facts(reading.maze), **said})
            )
        else:
            _describe(source_name(path), reading)
    return status


def _describe(name: str, reading: Reading) -> None:
    found = facts(reading.maze)

    def some(key: str) -> str:
        plural = key.replace("_", " ")
        return f"{found[key]:,} {plural.removesuffix('s') if found[key] == 1 else plural}"

    show(f"{name}: {reading.about}")
    for note in reading.notes:
        show(f"  {note}")
    show("  " + ", ".join(map(some, ("rooms", "points", "lines", "dead_ends", "loops"))))
    route = "there is no route" if found["steps"] is None else f"it is {some('steps')}"
    show(f"  {route} from the start to the exit")
