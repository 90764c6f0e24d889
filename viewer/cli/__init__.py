"""The `mazewalk` command: parse the arguments, run a subcommand, and report any failure.

Each subcommand is a module. Its `add_options` declares its flags, its `run` does the work and
returns the exit status, and its docstring is the description that `--help` prints.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NoReturn

from maze.base.errors import MazeError, printable
from maze.base.files import inputs_guarded, reason
from maze.base.progress import listening
from viewer.base.errors import GraphicsError
from viewer.base.installation import VERSION
from viewer.base.signals import interruptible
from viewer.base.terminal import (
    BAD_INPUT,
    INTERRUPTED,
    ProgressBars,
    is_closed_pipe,
    open_closed_streams,
    tell,
)
from viewer.cli import book, check, convert, generate, race, record, render, solve, tree, view

COMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (view, render, record, check, convert, generate, solve, tree, race, book)
}
_MAY_BEGIN_WITH_A_DASH = ("--at", "--yaw", "--pitch", "--wall", "--legend")
# Release 1.0 lacked these commands, so `mazewalk tree` must still open a file of that name.
_NEWER_COMMANDS = ("tree", "race", "book")


class _Parser(argparse.ArgumentParser):
    """An argument parser that reports a mistake in one line, without the whole usage text."""

    def error(self, message: str) -> NoReturn:
        """Print the mistake and exit."""
        self.exit(BAD_INPUT, f"{self.prog}: {printable(message)}; see {self.prog} --help\n")


def build_parser() -> argparse.ArgumentParser:
    """Return the parser for `mazewalk` and all its subcommands."""
    # Abbreviated flags are refused, since a flag that is added later could make one ambiguous.
    parser = _Parser(
        prog="mazewalk",
        description="Open any maze and walk it in first person.",
        epilog=(
            "`mazewalk MAZE` is short for `mazewalk view MAZE`. "
            "`mazewalk` alone opens the demo maze."
        ),
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"mazewalk {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, module in COMMANDS.items():
        about = module.__doc__
        module.add_options(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. An expected failure becomes a one-line message."""
    open_closed_streams()
    words = _with_values_attached(sys.argv[1:] if arguments is None else arguments)
    try:
        return _run(words)
    except (MazeError, GraphicsError) as error:
        named = isinstance(error, MazeError) and error.source
        tell(str(error) if named else f"mazewalk: {error}")
    except MemoryError:
        tell("mazewalk: there is not enough memory for this; try a smaller maze or picture")
    except KeyboardInterrupt:
        tell("mazewalk: interrupted")
        return INTERRUPTED
    except OSError as error:
        # Discard the unwritten output, or Python would fail on it again as it exits.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):  # A reader such as `head` has all that it wanted.
            return 0
        tell(f"{error.filename or 'standard output'}: {reason(error)}")
    return BAD_INPUT


def _run(words: list[str]) -> int:
    """Parse the arguments and run their subcommand, with progress bars and a clean stop."""
    try:
        with interruptible(), listening(ProgressBars()), inputs_guarded():
            options = build_parser().parse_args(_with_command(words))
            return int(COMMANDS[options.command].run(options))
    finally:
        sys.stdout.flush()  # If this fails, `main` can still report it.


def _with_command(words: list[str]) -> list[str]:
    """Put `view` before arguments that name no command.

    Raise MazeError instead if the first word looks like a misspelt command.
    """
    if words and words[0] in _NEWER_COMMANDS and os.path.isfile(words[0]):
        unknown_to_view = build_parser().parse_known_args(["view", *words])[1]
        return words if unknown_to_view else ["view", *words]
    if words and words[0] in (*COMMANDS, "-h", "--help", "--version"):
        return words
    if words and words[0].isalpha() and not os.path.exists(words[0]):
        similar = get_close_matches(words[0], [*COMMANDS, "--help", "--version"], 1)
        if similar:
            raise MazeError(f"there is no command or file {words[0]!r}; did you mean {similar[0]}?")
    return ["view", *words]


def _with_values_attached(words: Sequence[str]) -> list[str]:
    """Rewrite `--at -3,4` as `--at=-3,4`, since argparse would take `-3,4` for a flag."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in _MAY_BEGIN_WITH_A_DASH and word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
