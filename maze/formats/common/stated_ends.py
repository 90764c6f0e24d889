"""Ends that a file gives as pairs of numbers, which may not say which of the two is the row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from maze.base.arrays import Array
from maze.formats.common.ends import Clues
from maze.model.grid import Grid

Pair = tuple[int, int]

START_WORDS = "start|begin|entrance|entry|enter|source|spawn|player"
EXIT_WORDS = "exit|finish|end|goal|target|destination"


@dataclass(frozen=True)
class StatedEnds:
    starts: Sequence[Pair] = ()
    exits: Sequence[Pair] = ()
    column_first: bool | None = None  # None if nothing shows the order

    def fitting(self, floor: Array) -> list[tuple[list[Pair], str]]:
        """Each way to read the pairs that puts all on the floor: rows and columns, and how."""
        rows, columns = floor.shape
        for base in (0, 1):
            found = {}
            for column_first, order in ((True, "column, row"), (False, "row, column")):
                pairs = [(a - base, b - base) for a, b in (*self.starts, *self.exits)]
                squares = [(b, a) if column_first else (a, b) for a, b in pairs]
                if all(0 <= r < rows and 0 <= c < columns and floor[r, c] for r, c in squares):
                    found[column_first] = squares, f"{order} from {base}"
            if self.column_first in found:
                return [found[self.column_first]]
            if found:
                return list(found.values())
        return []


def with_stated_ends(grid: Grid, clues: Clues, stated: StatedEnds) -> Clues:
    """A mark in the grid outranks the numbers. What the numbers leave unclear is a doubt."""
    ends = [end for end, pairs in (("start", stated.starts), ("exit", stated.exits)) if pairs]
    ways, count = stated.fitting(grid.floor), len(stated.starts)
    if not ends:
        return clues
    if not ways:
        return clues.doubting(ends, "the ends that the file gives are in a wall or off the grid")

    readings = []
    for squares, how in ways:
        rooms = [grid.room(column, row) for row, column in squares]
        readings.append((rooms[:count], rooms[count:], how))
    agreeing = [
        (starts, exits, how)
        for starts, exits, how in readings
        if {*starts} <= {*(clues.starts or starts)} and {*exits} <= {*(clues.exits or exits)}
    ]
    if not agreeing:
        return clues.doubting(ends, "the ends that the file gives are not those marked in the grid")
    starts, exits, how = agreeing[0]
    gaps = [gap for gap in clues.gaps if gap not in (*starts, *exits)]
    why = f"as the file says ({how})"
    clues = replace(
        clues, starts=clues.starts or starts, exits=clues.exits or exits, gaps=gaps, why=why
    )
    if agreeing[-1][:2] != (starts, exits):
        return clues.doubting(ends, "the ends are taken as column, row, but could be row, column")
    return clues
