"""Make a maze."""

import sys
import warnings
from argparse import ArgumentParser, Namespace

from maze.base.errors import MazeError, MazeWarning
from maze.base.files import check_output
from maze.formats.native import writer
from maze.formats.text.plan import as_text
from maze.formats.writing import SUFFIXES, write
from maze.generators import ALGORITHMS, generate
from maze.generators.tilings import SHAPES
from maze.model.grid import grid_of
from maze.solvers import Run
from viewer.base.terminal import DONE, tell, warn
from viewer.cli.inputs import printed_suffix, seed_of, with_gaps_if_asked
from viewer.cli.options import add_gaps, dimensions, number, whole_number
from viewer.cli.solve import report


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--algorithm",
        default=ALGORITHMS[0],
        metavar="NAME",
        help=f"{', '.join(ALGORITHMS)} (default: the first)",
    )
    add(
        "--shape",
        default="square",
        metavar="NAME",
        help=f"{', '.join(SHAPES)} (default: the first)",
    )
    add(
        "--cells",
        type=dimensions,
        metavar="WxH",
        help="about so many rooms (default: 20x20; division 40x40)",
    )
    add("--seed", type=whole_number, metavar="N", help="the same seed makes the same maze")
    add(
        "--braid",
        type=number,
        default=0.0,
        metavar="P",
        help="the share of dead ends to open into loops",
    )
    add(
        "--half-walls",
        type=number,
        default=0.0,
        metavar="P",
        help="the share of inner walls to lower",
    )
    add(
        "--wildcards",
        type=number,
        default=0.0,
        metavar="P",
        help="the share of inner walls to hang pictures on",
    )
    add(
        "--solve",
        action="store_true",
        help="print the route too, and draw it on a picture or printed text",
    )
    add("--mask", metavar="PICTURE", help="fill only the shape of this picture's dark part")
    add_gaps(parser)
    add("-o", "--output", metavar="FILE", help=f"{', '.join(SUFFIXES)} (default: standard output)")


def run(options: Namespace) -> int:
    if options.output:
        check_output(options.output, SUFFIXES, options.mask)
    seed = seed_of(options)
    with warnings.catch_warnings(record=True, action="always", category=MazeWarning) as doubts:
        maze = generate(
            options.algorithm,
            shape=options.shape,
            cells=options.cells,
            seed=seed,
            braid=options.braid,
            half_walls=options.half_walls,
            wildcards=options.wildcards,
            mask=options.mask,
        )
    warn(MazeError(str(doubt.message), options.mask) for doubt in doubts or ())
    maze = with_gaps_if_asked(maze, options)
    if options.seed is None:
        tell(f"seed {seed}")
    solution = Run(maze, "bfs").finish() if options.solve else None
    route = (solution and solution.route) or ()
    if options.output:
        warn(write(maze, options.output, route))
    elif (grid := grid_of(maze)) and printed_suffix(maze) == ".txt":
        sys.stdout.write(as_text(maze, grid, route))
    else:
        writer.write(maze, sys.stdout)
    return report(maze, solution, "mazewalk") if solution else DONE
