"""What goes wrong with input, and how it is worded."""

from collections.abc import Callable, Iterable
from math import isfinite
from typing import Any


class MazeError(ValueError):
    """Bad input. Prints as `FILE:LINE: cause`, as far as the file and the line are known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.source, self.line = cause, source, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part is not None)
        return printable(f"{place}: {self.cause}" if place else self.cause)


class MazeWarning(UserWarning):
    """The maze was read or written, but something about it deserves a look."""


class Flaw(MazeError):
    """A fault in one record of a maze.

    A reader turns the record's index into a line of its file.
    """

    def __init__(self, cause: str, record: str, index: int) -> None:
        super().__init__(cause)
        self.record, self.index = record, index


Report = Callable[[MazeError], None]  # takes a fault; if it returns, the search for more goes on


def refuse(fault: MazeError) -> None:
    """The ordinary Report: the first fault ends the work."""
    raise fault


def printable(text: str) -> str:
    """Spell out control characters, so that a name or a quote cannot command the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A short quote from someone's file."""
    return f"'{text}'" if len(text) <= 24 else f"'{text[:21]}...'"


def as_number(what: str, given: Any) -> float:
    """A plain, finite float, from any kind of number."""
    try:
        if not isinstance(given, str | bytes) and isfinite(given):
            return float(given)
    except (TypeError, OverflowError):
        pass
    raise MazeError(f"{what} must be a finite number, not {given!r}")


def require_choice(what: str, name: str, allowed: Iterable[str]) -> None:
    names = list(allowed)
    if not isinstance(name, str) or name not in names:
        raise MazeError(f"there is no {what} {name!r}; choose from {', '.join(names)}")
