"""Lines may meet only at their ends. Find those that cross, overlap, or end on another's middle."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from maze.base.arrays import Array, bounds, cross, dot, norm
from maze.base.errors import Flaw, Report, refuse
from maze.base.progress import task
from maze.model.grid import lattice_of
from maze.model.maze import OPEN

TILE_LINES = 20_000  # shapely needs about 400 bytes a line, so it gets a tile at a time
ROUNDING = 1e-3  # of a typical line: an end this near to another line was meant to lie on it


def check_lines(
    points: Array, lines: Array, kinds: Array, report: Report = refuse, most: int = 1
) -> list[Flaw]:
    """Report lines that cross or conflict. Return up to `most` of each kind of lesser flaw."""
    ends = points[lines]
    length = norm(ends[:, 1] - ends[:, 0])
    real = np.flatnonzero(length > 0)
    warnings = [
        Flaw(f"line {line} has no length, and is ignored", "line", int(line))
        for line in np.flatnonzero(length == 0)[:most]
    ]
    if len(real) < 2 or _distinct_lattice_edges(points, lines):
        return warnings
    slack = ROUNDING * float(np.median(length[real]))
    undivided: list[Flaw] = []
    with task("Checking the lines", len(real)) as advance:
        for tile, share in _tiles(ends, real):
            for pairs in _meeting_pairs(ends[tile]):
                lesser = _judge(tile[pairs], ends, kinds, slack, report)
                undivided = list(islice(chain(undivided, lesser), most))
            advance(share)
    return warnings + undivided


def _distinct_lattice_edges(points: Array, lines: Array) -> bool:
    """The edges of a square lattice cannot cross, which spares the largest mazes the search."""
    lattice = lattice_of(points, lines)
    if lattice is None:
        return False
    doubled_middle = lattice.steps[lines[:, 0]] + lattice.steps[lines[:, 1]]
    keys = np.sort(doubled_middle[:, 0].astype(np.int64) * 2**32 + doubled_middle[:, 1])
    return bool((keys[1:] != keys[:-1]).all())


def _tiles(ends: Array, lines: Array) -> Iterator[tuple[Array, int]]:
    """Groups of lines, each with its share of the work. Any two lines that meet share a group."""
    pending = [(lines, len(lines))]
    while pending:
        tile, share = pending.pop()
        if len(tile) > TILE_LINES:
            low, high = bounds(ends[tile, 0])
            along = ends[tile, :, np.argmax(high - low)]
            below = along <= np.median(along[:, 0])
            halves = tile[below[:, 0] | below[:, 1]], tile[~(below[:, 0] & below[:, 1])]
            if max(map(len, halves)) < 0.75 * len(tile):
                pending += zip(halves, (share // 2, share - share // 2))
                continue
        yield tile, share


def _meeting_pairs(ends: Array) -> Iterator[Array]:
    """Batches (2, n) of the lines that have a point in common; none if all meet only end to end."""
    import shapely

    segments = shapely.linestrings(ends)
    if shapely.is_simple(shapely.multilinestrings(segments)):
        return
    tree = shapely.STRtree(segments)
    for first in range(0, len(segments), 128):
        pairs = tree.query(segments[first : first + 128], predicate="intersects")
        pairs[0] += first
        yield pairs[:, pairs[0] > pairs[1]]


def _judge(pairs: Array, ends: Array, kinds: Array, slack: float, report: Report) -> Iterator[Flaw]:
    """Report the pairs that cannot stand, at once. Gives warnings for those that can."""
    late, early = pairs
    late_off, late_along = _measured_from(ends[early], ends[late])
    early_off, early_along = _measured_from(ends[late], ends[early])
    crossing = _straddles(late_off, slack) & _straddles(early_off, slack)
    late_inside = (np.abs(late_off) <= slack) & (late_along > 0) & (late_along < 1)
    early_inside = (np.abs(early_off) <= slack) & (early_along > 0) & (early_along < 1)

    in_line = (np.abs(late_off) <= 1e-6 * slack).all(axis=1)
    overlapping = in_line & (late_along.max(axis=1) > 0) & (late_along.min(axis=1) < 1)
    repeated = overlapping & (np.sort(late_along, axis=1) == (0, 1)).all(axis=1)
    conflicting = (overlapping & (kinds[late] != kinds[early])) | (repeated & (kinds[late] == OPEN))

    for i in np.flatnonzero(crossing | conflicting):
        if crossing[i]:
            cause = f"lines {early[i]} and {late[i]} cross; add a point there and divide both"
        else:
            cause = (
                f"line {late[i]} (type {kinds[late[i]]}) lies on line {early[i]} "
                f"(type {kinds[early[i]]}); keep one of them"
            )
        report(Flaw(cause, "line", int(late[i])))

    def warning(i: int) -> Flaw:
        whole, other = (early[i], late[i]) if late_inside[i].any() else (late[i], early[i])
        fault = "repeats line {}" if repeated[i] else "is not divided where line {} meets it"
        return Flaw(f"line {whole} {fault.format(other)}", "line", int(whole))

    touching = repeated | late_inside.any(axis=1) | early_inside.any(axis=1)
    return map(warning, np.flatnonzero(touching & ~(crossing | conflicting)).tolist())


def _measured_from(base: Array, other: Array) -> tuple[Array, Array]:
    """For both ends of `other`, (n, 2): the distance left of `base`, and the share along it."""
    edge, offset = base[:, 1:] - base[:, :1], other - base[:, :1]
    return cross(edge, offset) / norm(edge), dot(edge, offset) / dot(edge, edge)


def _straddles(off: Array, slack: float) -> Array:
    return np.asarray((off.min(axis=1) < -slack) & (off.max(axis=1) > slack))
