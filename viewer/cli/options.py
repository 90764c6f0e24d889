"""Declare the options that several commands share, and parse their values.

A function that takes `text` is an argparse `type`: it returns the value, or raises
ArgumentTypeError with a message for the user. Each `add_` function declares a group of options.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from math import isfinite

from maze.base.errors import MazeError
from maze.formats.common.choice import ROLES
from maze.formats.common.ends import Place
from maze.formats.common.pixel_ends import parse_pixel
from maze.formats.table import NAMES
from maze.formats.writing import GAP_SUFFIXES, SOLID, USUAL_WIDTH
from maze.solvers import RUNNERS
from maze.solvers.hosts.child import TIME_LIMIT
from viewer.base.installation import ASSETS
from viewer.render.frame import PaintMode
from viewer.render.quality import QUALITY_NAMES, Look
from viewer.render.themes import THEMES

DEMO = str(ASSETS / "demo.maze")
LONGEST_TIME_LIMIT = 1_000_000  # This is in seconds.
WIDEST_MODEL = 1_000_000  # This is in millimetres.


def dimensions(text: str) -> tuple[int, int]:
    """Parse WIDTHxHEIGHT, such as 40x30."""
    found = re.fullmatch(r"([0-9]{1,30})[xX]([0-9]{1,30})", text.strip())
    if not found:
        raise ArgumentTypeError(f"{text!r} is not WIDTHxHEIGHT, such as 40x30")
    return int(found[1]), int(found[2])


def number(text: str) -> float:
    """Parse a finite number."""
    with suppress(ValueError):
        value = float(text)
        if isfinite(value):
            return value
    raise ArgumentTypeError(f"{text!r} is not a number")


def whole_number(text: str) -> int:
    """Parse a whole number that is not negative."""
    if not re.fullmatch(r"[0-9]{1,100}", text.strip()):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def point(text: str) -> tuple[float, float]:
    """Parse X,Y, such as 2.5,0.5."""
    if text.count(",") != 1:
        raise ArgumentTypeError(f"{text!r} is not X,Y, such as 2.5,0.5")
    x, y = map(number, text.split(","))
    return x, y


def place(text: str) -> Place | str:
    """Parse a room's index or COLUMN,ROW. A pixel such as 120,45px is checked and kept as text."""
    if "px" in text.lower():
        try:
            parse_pixel(text)
        except MazeError as error:
            raise ArgumentTypeError(error.cause) from None
        return text
    if not re.fullmatch(r" *[0-9]{1,30} *(, *[0-9]{1,30} *)?", text):
        raise ArgumentTypeError(
            f"{text!r} is not a place; give a room's index such as 7, "
            "COLUMN,ROW such as 3,0, or a pixel such as 120,45px"
        )
    column, comma, row = text.partition(",")
    return (int(column), int(row)) if comma else int(column)


def legend_entry(text: str) -> tuple[str, str]:
    """Split SYMBOL=ROLE at its last equals sign, since the symbol may be one too."""
    symbol, equals, role = text.rpartition("=")
    role = role.strip().lower()
    if not equals or role not in ROLES:
        raise ArgumentTypeError(
            f"{text!r} is not SYMBOL=ROLE, such as 4=wall; the roles are {', '.join(ROLES)}"
        )
    return symbol, role


def add_maze(parser: ArgumentParser, count: str | None = None, default: str = "the demo") -> None:
    """Declare MAZE, and the flags that override how it is read.

    `count` is argparse's `nargs`: None for one maze, "?" for an optional one, "+" for several, and
    "*" for any number. `default` is what the help says is used when none is given.
    """
    about = "a maze file, or - for standard input"
    if count in ("?", "*"):
        about += f" (default: {default})"
    parser.add_argument("maze", metavar="MAZE", nargs=count, default=DEMO, help=about)

    add = parser.add_argument_group("options that override how MAZE is read").add_argument
    add("--format", choices=NAMES, metavar="NAME", help=f"the file's format: {', '.join(NAMES)}")
    add("--wall", metavar="CHARS", help="the characters that stand for walls in a grid of blocks")
    add(
        "--legend",
        type=legend_entry,
        action="append",
        metavar="SYMBOL=ROLE",
        help=f"what a symbol means: {', '.join(ROLES)}. Repeat the flag for each symbol. "
        "For a picture, give dark=wall or pale=wall",
    )
    add(
        "--pick",
        type=whole_number,
        metavar="N",
        help="which maze to read if the file has several, counting from 1",
    )
    add(
        "--start",
        type=place,
        metavar="PLACE",
        help="where the start is: a room's index, COLUMN,ROW counted from 0,0 at the top left, "
        "or a picture's pixel as X,Ypx",
    )
    add("--exit", type=place, metavar="PLACE", help="where the exit is, written as for --start")


class MouseCommand(str):
    """A value of --mouse. Its type tells it from a value of --runner, which is stored with it."""


def runner_name(text: str) -> str:
    """Accept the name of a built-in runner or of a Python file."""
    if text in RUNNERS or text.lower().endswith(".py"):
        return text
    if os.path.isdir(text):
        raise ArgumentTypeError(f"{text!r} is a folder, which only `race` takes; name a .py file")
    raise ArgumentTypeError(
        f"invalid choice: {text!r} (choose from {', '.join(RUNNERS)}, or name a .py file)"
    )


def runner_or_folder(text: str) -> str:
    """Accept the name of a built-in runner, of a Python file, or of a folder."""
    return text if os.path.isdir(text) else runner_name(text)


def time_limit(text: str) -> float:
    """Parse a time limit in seconds."""
    seconds = number(text)
    if not 0 < seconds <= LONGEST_TIME_LIMIT:
        raise ArgumentTypeError(f"it must be above 0, and at most {LONGEST_TIME_LIMIT:,} seconds")
    return seconds


def add_runner(
    parser: ArgumentParser, about: str, mice: bool = True, timed: bool = True, many: bool = False
) -> None:
    """Declare --runner and --seed. `about` begins the help of --runner.

    `mice` adds --mouse, `timed` adds --time-limit, and `many` lets several entrants be given.
    """
    action = "append" if many else "store"
    group = parser if many else parser.add_mutually_exclusive_group()
    group.add_argument(
        "--runner",
        action=action,
        type=runner_or_folder if many else runner_name,
        metavar="NAME|FILE.py|FOLDER" if many else "NAME|FILE.py",
        help=f"{about}. Choose from {', '.join(RUNNERS)}, "
        "or name a Python file that defines run(walker) or search(plan)"
        + (", or a folder of such files" if many else ""),
    )
    if mice:
        group.add_argument(
            "--mouse",
            action=action,
            dest="runner",
            type=MouseCommand,
            metavar='"COMMAND"',
            help="the command that starts a micromouse program written for the mms simulator"
            + (" (repeat the flag for more)" if many else ""),
        )
    add = parser.add_argument
    add(
        "--seed",
        type=whole_number,
        metavar="N",
        help="a number that fixes a random runner's choices, so that its walk can be repeated",
    )
    if timed:
        who = "each runner" if many else "a program of your own"
        limit_help = f"how long {who} may run (default: {TIME_LIMIT:g})"
        add("--time-limit", type=time_limit, default=TIME_LIMIT, metavar="SECONDS", help=limit_help)


def add_camera(parser: ArgumentParser, size: str | None, size_help: str = "") -> None:
    """Declare --size, --fov, --theme and --quality.

    `size` is the default size. If that is None, `size_help` says how the size is chosen.
    """
    add = parser.add_argument
    add(
        "--size",
        type=dimensions,
        default=size,
        metavar="WxH",
        help=f"the width and height in pixels (default: {size or size_help})",
    )
    add(
        "--fov",
        type=number,
        default=90.0,
        metavar="DEGREES",
        help="the horizontal field of view (default: 90)",
    )
    add_theme(parser)
    add(
        "--quality",
        default="auto",
        choices=QUALITY_NAMES,
        help="how finely to draw textures and shadows (default: auto)",
    )


def add_theme(parser: ArgumentParser) -> None:
    """Declare --theme, which chooses the textures."""
    parser.add_argument(
        "--theme",
        default=THEMES[0],
        metavar="NAME|DIR",
        help=f"the textures to use: {', '.join(THEMES)}, or a folder of your own pictures "
        f"(default: {THEMES[0]})",
    )


def add_things(parser: ArgumentParser) -> None:
    """Declare the flags that put things and coins in the maze."""
    parser.add_argument(
        "--things",
        metavar="FILE.csv",
        help="a table of things to put in the maze, with the heading x,y,shape,colour,size,picture",
    )
    parser.add_argument(
        "--coins", type=whole_number, metavar="N", help="scatter N coins, in dead ends first"
    )


def add_look(parser: ArgumentParser) -> None:
    """Declare the flags that set the height of the eye and how the walls are painted."""
    add = parser.add_argument
    add(
        "--height",
        type=number,
        metavar="Z",
        help="the height of the eye in the maze's units; "
        "a height above the walls gives a bird's-eye view",
    )
    add("--no-textures", action="store_true", help="paint plain colours instead of textures")
    add("--glass", action="store_true", help="make the half-walls see-through")
    add(
        "--paint",
        type=whole_number,
        metavar="N",
        help="paint only the first N wall faces, to show the order of painting",
    )
    add(
        "--wrong-order",
        action="store_true",
        help="paint front to back, to show why the order matters",
    )


def look_of(options: Namespace) -> Look:
    """Collect the flags that say how the walls are painted."""
    mode = PaintMode(options.paint, wrong_order=options.wrong_order)
    return Look(not options.no_textures, options.glass, mode)


def supersampling(options: Namespace) -> int:
    """Return how many samples to take along each side of a pixel, to smooth the edges."""
    return 3 if options.quality == "best" else 2


def add_gaps(parser: ArgumentParser) -> None:
    """Declare --gaps, which gives a printed maze an opening at each end."""
    about = f"open the outer wall at the start and the exit, in {', '.join(GAP_SUFFIXES)}"
    parser.add_argument("--gaps", action="store_true", help=about)


def model_width(text: str) -> float:
    """Parse the longer side of a model, in millimetres."""
    width = number(text)
    if not 1 <= width <= WIDEST_MODEL:
        raise ArgumentTypeError(f"it must be from 1 to {WIDEST_MODEL:,} mm, not {width:g}")
    return width


def add_width(parser: ArgumentParser) -> None:
    """Declare --width, which is the size of a model to print."""
    about = f"the longer side of an {SOLID} model, in millimetres (default: {USUAL_WIDTH:g})"
    parser.add_argument("--width", type=model_width, metavar="MM", help=about)
