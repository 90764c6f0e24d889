"""Run every reader that could apply to a file, and believe one only if it clearly fits best."""

from collections.abc import Callable, Sequence

import numpy as np

from maze.base.errors import MazeError
from maze.formats.common.parsed import Parsed
from maze.formats.common.source import NoMaze

CLEARLY_LESS = 0.6  # of what a rival reading leaves unexplained
LOOSE = 0.1  # things left unexplained for each room: more than a few items on the floor


def best_reading(readers: Sequence[tuple[str, Callable[[], Parsed]]], favoured: str = "") -> Parsed:
    """Each reader comes with the flag that asks for it. That of `favoured` wins a tie."""
    readings: list[tuple[str, Parsed]] = []
    refusals: list[MazeError] = []
    for flag, read in sorted(readers, key=lambda reader: reader[0] != favoured):
        try:
            readings.append((flag, read()))
        except NoMaze:
            continue
        except MazeError as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0] if refusals else NoMaze()
    (flag, best), *others = sorted(readings, key=lambda reading: reading[1].unexplained)
    # A reader that knows the file for a damaged one of its own kind outweighs a loose reading.
    if refusals and best.unexplained > best.maze.room_count * LOOSE:
        raise refusals[0]
    for other_flag, other in others:
        clear = best.unexplained < CLEARLY_LESS * other.unexplained or flag == favoured
        if not clear and not _same(best, other):
            raise MazeError(
                f"it could be {best.about}, or {other.about}; say which with {flag} or {other_flag}"
            )
    return best


def _same(one: Parsed, other: Parsed) -> bool:
    a, b = one.maze, other.maze
    return np.array_equal(a.sides, b.sides) and np.array_equal(a.kinds, b.kinds)
