"""Small numpy helpers for plane geometry and for runs of consecutive items.

The last axis of an array of points or vectors holds x and y. The geometric functions work on one
point or on many at once, by numpy's broadcasting.
"""

from collections.abc import Sequence
from math import floor, log10
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # The order is left, bottom, right, top.
_Number = TypeVar("_Number", int, float)
_TINY = 1e-300  # Dividing by at least this much avoids a division by zero.


def clamp(value: _Number, low: _Number, high: _Number) -> _Number:
    """Return the number from low to high that is nearest to the value."""
    return min(max(value, low), high)


def eased(fraction: float) -> float:
    """Return a number that goes from 0 to 1 as the fraction does, but starts and stops gently."""
    return fraction**2 * (3 - 2 * fraction)


def round_step(least: float, factors: Sequence[float] = (1, 2, 5)) -> float:
    """Return the smallest step of at least this size that is a factor times a power of ten."""
    power = 10.0 ** floor(log10(least))
    return next(factor * power for factor in (*factors, 10) if factor * power >= least)


def cross(u: Array, v: Array) -> Array:
    """Return the cross product, which is positive where v points to the left of u."""
    return np.asarray(u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0])


def dot(u: Array, v: Array) -> Array:
    """Return the dot product of each pair of vectors."""
    return np.asarray(u[..., 0] * v[..., 0] + u[..., 1] * v[..., 1])


def norm(u: Array) -> Array:
    """Return the length of each vector."""
    return np.asarray(np.sqrt(dot(u, u)))


def unit(u: Array) -> Array:
    """Scale each vector to length 1. A zero vector stays zero."""
    return np.asarray(u / np.maximum(norm(u), _TINY)[..., None])


def left_of(u: Array) -> Array:
    """Turn each vector a quarter turn anticlockwise."""
    return np.stack([-u[..., 1], u[..., 0]], axis=-1)


def directions_at(angles: Array) -> Array:
    """Return the unit vector at each angle, in radians anticlockwise from x."""
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def nearest_fraction(point: Array, a: Array, b: Array) -> Array:
    """Return where the segment comes nearest to the point, from 0 at a to 1 at b."""
    edge = b - a
    along = dot(point - a, edge) / np.maximum(dot(edge, edge), _TINY)
    return np.asarray(np.clip(along, 0, 1))


def distance_to_segment(point: Array, a: Array, b: Array) -> Array:
    """Return the distance from the point to the segment from a to b."""
    return norm(a + nearest_fraction(point, a, b)[..., None] * (b - a) - point)


def crossing(a: Array, b: Array, p: Array, q: Array) -> Array:
    """Return whether the move from a to b passes through the segment from p to q.

    A point exactly on the segment's line counts as on its right. A move that stops on the line and
    then goes on therefore crosses it exactly once.
    """
    passes_between = cross(b - a, p - a) * cross(b - a, q - a) <= 0
    changes_side = (cross(q - p, a - p) > 0) != (cross(q - p, b - p) > 0)
    return np.asarray(passes_between & changes_side)


def segments(points: Array) -> Array:
    """Join each of n points to the next, and return the (n - 1, 2, 2) ends of those segments."""
    return np.stack([points[:-1], points[1:]], axis=1)


def edges(corners: Array) -> Array:
    """Return the (n, 2, 2) ends of the edges of a polygon with n corners."""
    return segments(np.concatenate([corners, corners[:1]]))


def bounds(points: Array) -> tuple[Array, Array]:
    """Return the lowest and highest corners of the box round some points.

    Taking x and y apart is many times faster than `points.min(axis=0)`.
    """
    x, y = points[..., 0], points[..., 1]
    return np.array([x.min(), y.min()]), np.array([x.max(), y.max()])


def pick(rows: Array, indices: Array) -> Array:
    """Return `rows[indices]`, by a method that is several times faster."""
    return rows.take(indices, axis=0)


def joined_records(parts: list[Array]) -> Array:
    """Concatenate arrays of one type of record, as bytes. Numpy would copy them field by field."""
    return np.frombuffer(bytearray().join([part.tobytes() for part in parts]), parts[0].dtype)


def offsets(counts: Array) -> Array:
    """Return where each consecutive run begins, and where the last ends.

    For example, the counts [2, 3] give [0, 2, 5].
    """
    return np.concatenate([[0], np.cumsum(counts)])


def ranges(first: Array, counts: Array) -> Array:
    """Join ranges of whole numbers, given the first number and the length of each.

    For example, first [10, 20] and counts [2, 3] give [10, 11, 20, 21, 22].
    """
    # Count straight through from 0, and shift each run to where it should begin.
    shifts = first - np.cumsum(counts) + counts
    return np.asarray(np.repeat(shifts, counts) + np.arange(counts.sum()))


def ranks(counts: Array) -> Array:
    """Number the items of each run from 0. For example, the counts [2, 3] give [0, 1, 0, 1, 2]."""
    return ranges(np.zeros_like(counts), counts)


def true_runs(flags: Array) -> Array:
    """Return a row for each run of true flags: its first index, and the index after its last."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def border(cells: Array) -> Array:
    """Return the first and last rows and columns of a table, as one flat array."""
    return np.concatenate([cells[:1], cells[-1:], cells[:, :1], cells[:, -1:]], axis=None)


def part_sizes(chosen: Array) -> Array:
    """Return the number of cells in each connected patch of true cells."""
    from scipy.ndimage import label  # It is slow to load.

    return np.bincount(label(chosen)[0].ravel())[1:]


def distinct_rows(points: Array) -> tuple[Array, Array]:
    """Group equal points. Return the index of one point of each group, and each point's group."""
    # Complex numbers sort by x and then y, and quickly if they are nearly in order already.
    order = np.argsort(np.ascontiguousarray(points, float).view(complex)[:, 0], kind="stable")
    x, y = points[order, 0], points[order, 1]
    new = np.ones(len(order), bool)
    new[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
    group = np.empty(len(order), np.int32)
    group[order] = np.cumsum(new) - 1
    return order[new], group


def order_round(groups: Array, directions: Array) -> Array:
    """Return the indices that sort vectors by their group, and anticlockwise within each group."""
    # Angles span less than 8, so groups cannot mix. One key sorts far faster than two.
    return np.argsort(8.0 * groups + np.arctan2(directions[:, 1], directions[:, 0]), kind="stable")


def scalars(array: Array) -> Any:
    """Return a flat view of an array that gives Python numbers, and indexes as fast as a list."""
    return memoryview(np.ascontiguousarray(array).ravel())  # type: ignore[arg-type]
