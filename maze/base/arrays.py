"""The few numpy idioms that the geometry is written in. A point is the last axis, of length 2."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top
_Number = TypeVar("_Number", int, float)


def clamp(value: _Number, low: _Number, high: _Number) -> _Number:
    return min(max(value, low), high)


def cross(u: Array, v: Array) -> Array:
    """Positive where v points to the left of u."""
    return np.asarray(u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0])


def dot(u: Array, v: Array) -> Array:
    return np.asarray(u[..., 0] * v[..., 0] + u[..., 1] * v[..., 1])


def norm(u: Array) -> Array:
    return np.asarray(np.sqrt(dot(u, u)))


def unit(u: Array) -> Array:
    """u at length 1; a zero vector stays zero."""
    return np.asarray(u / np.maximum(norm(u), 1e-300)[..., None])


def left_of(u: Array) -> Array:
    """u turned a quarter anticlockwise."""
    return np.stack([-u[..., 1], u[..., 0]], axis=-1)


def nearest_share(point: Array, a: Array, b: Array) -> Array:
    """How far from a (0) to b (1) the segment comes nearest to the point."""
    edge = b - a
    return np.asarray(np.clip(dot(point - a, edge) / np.maximum(dot(edge, edge), 1e-300), 0, 1))


def gap_to(point: Array, a: Array, b: Array) -> Array:
    """The distance from the point to the segment."""
    return norm(a + nearest_share(point, a, b)[..., None] * (b - a) - point)


def crossing(a: Array, b: Array, p: Array, q: Array) -> Array:
    """Whether the move from a to b passes through the segment from p to q.

    A stop exactly on its line counts as to one side, so that going on from there is caught.
    """
    astride = cross(b - a, p - a) * cross(b - a, q - a) <= 0
    return np.asarray(astride & ((cross(q - p, a - p) > 0) != (cross(q - p, b - p) > 0)))


def segments(points: Array) -> Array:
    """(n - 1, 2, 2): from each point to the next."""
    return np.stack([points[:-1], points[1:]], axis=1)


def bounds(points: Array) -> tuple[Array, Array]:
    """The lowest and highest corner. Column by column is many times faster than `axis=0`."""
    x, y = points[..., 0], points[..., 1]
    return np.array([x.min(), y.min()]), np.array([x.max(), y.max()])


def pick(rows: Array, indices: Array) -> Array:
    """`rows[indices]`, several times faster."""
    return rows.take(indices, axis=0)


def offsets(counts: Array) -> Array:
    """Where each of n consecutive runs begins, and then where the last one ends: (n + 1,)."""
    return np.concatenate([[0], np.cumsum(counts)])


def ranges(first: Array, counts: Array) -> Array:
    """first[0], first[0] + 1, ... for counts[0] items, then the same for each other pair."""
    ends = np.cumsum(counts)
    return np.asarray(np.repeat(first - ends + counts, counts) + np.arange(counts.sum()))


def ranks(counts: Array) -> Array:
    """0, 1, ... for counts[0] items, then from 0 again for each other count."""
    return ranges(np.zeros_like(counts), counts)


def true_runs(flags: Array) -> Array:
    """(n, 2): where each run of true flags begins, and where it has ended."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def border(cells: Array) -> Array:
    """The first and last rows and columns, in one flat array."""
    return np.concatenate([cells[:1], cells[-1:], cells[:, :1], cells[:, -1:]], axis=None)


def part_sizes(chosen: Array) -> Array:
    """The number of cells in each connected patch of true ones."""
    from scipy.ndimage import label

    return np.bincount(label(chosen)[0].ravel())[1:]


def distinct_rows(points: Array) -> tuple[Array, Array]:
    """Group equal points: the index of one point of each group, and each point's group."""
    # Complex numbers sort by x and then y, and quickly if they are nearly in order already.
    order = np.argsort(np.ascontiguousarray(points, float).view(complex)[:, 0], kind="stable")
    x, y = points[order, 0], points[order, 1]
    new = np.ones(len(order), bool)
    new[1:] = (x[1:] != x[:-1]) | (y[1:] != y[:-1])
    group = np.empty(len(order), np.int32)
    group[order] = np.cumsum(new) - 1
    return order[new], group


def order_round(groups: Array, directions: Array) -> Array:
    """The order by group, and within each anticlockwise. One key is far quicker than lexsort."""
    return np.argsort(8.0 * groups + np.arctan2(directions[:, 1], directions[:, 0]), kind="stable")


def scalars(array: Array) -> Any:
    """A flat view that yields Python numbers: as fast to index as a list, with no copy."""
    return memoryview(np.ascontiguousarray(array).ravel())  # type: ignore[arg-type]
