"""Write a maze in another format."""

from argparse import ArgumentParser, Namespace

from maze.base.files import check_output
from maze.formats.writing import SUFFIXES, write
from viewer.base.terminal import DONE, warn
from viewer.cli.options import add_maze, open_maze


def add_options(parser: ArgumentParser) -> None:
    add_maze(parser)
    parser.add_argument("output", metavar="OUT", help=f"the file to write: {', '.join(SUFFIXES)}")


def run(options: Namespace) -> int:
    check_output(options.output, SUFFIXES, source=options.maze)
    warn(write(open_maze(options).maze, options.output))
    return DONE
