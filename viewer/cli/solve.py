"""Find the route from the start to the exit."""

import json
import shutil
import sys
from argparse import ArgumentParser, Namespace
from math import floor, log10

from maze.base.files import check_output, source_name
from maze.formats.text.plan import ROUTE, as_text
from maze.formats.writing import PICTURE_SUFFIXES, write
from maze.model.grid import grid_of
from maze.model.maze import Maze
from maze.model.rooms import centres, typical_width
from maze.solvers import Run
from viewer.base.terminal import DONE, NO_ROUTE, tell
from viewer.cli.options import add_maze, add_runner, open_maze

TALLEST_DRAWING = 64  # rows of the grid


def add_options(parser: ArgumentParser) -> None:
    add_maze(parser)
    add_runner(parser, "bfs", "how to look for the route (default: bfs, the fewest moves)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "-o", "--output", metavar="PICTURE", help="draw the route on a .png or .svg plan"
    )


def run(options: Namespace) -> int:
    if options.output:
        check_output(options.output, PICTURE_SUFFIXES, source=options.maze)
    maze = open_maze(options).maze
    solution = Run(maze, options.runner, seed=options.seed).finish()
    if options.output:
        write(maze, options.output, solution.route or ())
    if solution.route and sys.stdout.isatty() and not options.json:
        _draw(maze, solution.route)
    return report(maze, solution, source_name(options.maze), options.json)


def report(maze: Maze, solution: Run, name: str, as_json: bool = False) -> int:
    """Print the route, start first, or say why there is none. Gives the exit status."""
    rooms, grid = solution.route or [], grid_of(maze)
    path = (grid.squares() if grid else centres(maze))[rooms].tolist()
    if as_json:
        steps = len(rooms) - 1 if rooms else None
        print(
            json.dumps({"steps": steps, "rooms": rooms, "path": path, "visited": solution.visited})
        )
    else:
        digits = 4 - floor(log10(typical_width(maze)))
        sys.stdout.writelines(
            f"({round(x, digits):.15g}, {round(y, digits):.15g})\n" for x, y in path
        )
    if not rooms:
        tell(f"{name}: {solution.failure_message()}")
    return DONE if rooms else NO_ROUTE


def _draw(maze: Maze, route: list[int]) -> None:
    grid = grid_of(maze)
    if grid and len(grid.rooms) <= TALLEST_DRAWING:
        text = as_text(maze, grid, route)
        if text.index("\n") <= shutil.get_terminal_size().columns:
            print(text.replace(ROUTE, f"\x1b[1;33m{ROUTE}\x1b[0m"))
