"""Find the segments near each of many points, in about linear time however crowded they are."""

from collections.abc import Iterator

import numpy as np

from maze.base.arrays import Array, distinct_rows, nearest_share, norm, pick, ranks
from maze.base.spatial_index import BoxIndex

FEW_SEGMENTS = 1000  # up to here, even comparing every pair is quicker than importing scipy
MARK_SPACING = 0.5  # units of length between the marks that stand for a segment in a search
LOOKS = 12, 48  # marks that a point looks at: first, and again if few points need more
FINEST_SQUARE = 1e-5  # of the reach: where thinning begins if marks coincide
BATCH = 8192  # points, which bounds the memory


def near_segments(segments: Array, points: Array, reach: float) -> Iterator[tuple[Array, ...]]:
    """Batches of point, segment, share along it, and the way there, for pairs within reach.

    In a crowd it gives only a few segments at each distance. A pair may come more than once.
    """
    starts, stops = segments[:, 0].copy(), segments[:, 1].copy()
    if len(segments) <= FEW_SEGMENTS:
        pairs = BoxIndex.of(segments).pairs(points, reach)
    else:
        pairs = _sampled_pairs(starts, stops, points, reach)
    for point, segment in pairs:
        here, a, b = pick(points, point), pick(starts, segment), pick(stops, segment)
        share = nearest_share(here, a, b)
        way = a + share[:, None] * (b - a) - here
        near = np.flatnonzero(norm(way) < reach)
        yield point[near], segment[near], share[near], pick(way, near)


def _sampled_pairs(
    a: Array, b: Array, points: Array, reach: float
) -> Iterator[tuple[Array, Array]]:
    """A point looks at its nearest marks, then at ever sparser ones until they span the reach."""
    from scipy.spatial import KDTree

    marks, owner, spacing = _marks(a, b)
    waiting, square = np.arange(len(points)), FINEST_SQUARE * reach
    while True:
        tree = KDTree(marks, balanced_tree=False)
        owners = np.append(owner, -1)  # the tree's "no mark" is one past the last
        for looks in LOOKS:
            if looks * len(waiting) > LOOKS[0] * len(points):
                break
            seen = []
            for batch in np.array_split(waiting, len(waiting) // BATCH + 1):
                far, mark = tree.query(points[batch], looks, 0, 2, reach + spacing / 2, workers=-1)
                found = np.sort(owners[mark], axis=1)
                row, column = np.nonzero(np.diff(found, axis=1, prepend=-1))
                yield batch[row], found[row, column]
                seen.append(far[:, -1])
            farthest = np.concatenate(seen)
            if not len(waiting := waiting[np.isfinite(farthest)]):
                return
        square = max(2 * square, farthest.min() / 4)
        kept = np.sort(distinct_rows(np.floor(marks / square))[0])
        marks, owner = marks[kept], owner[kept]


def _marks(a: Array, b: Array) -> tuple[Array, Array, float]:
    """Points along the segments, the segment of each, and their widest spacing.

    The longest segments come first, so that theirs are the marks that thinning keeps.
    """
    length = norm(b - a)
    spacing = max(MARK_SPACING, length.sum() / (2 * len(a) + 100_000))  # a bound on the memory
    order, counts = np.argsort(-length), (length // spacing).astype(np.int64) + 1
    owner = np.repeat(order, counts[order])
    share = (ranks(counts[order]) + 0.5) / counts[owner]
    return pick(a, owner) + share[:, None] * pick(b - a, owner), owner, spacing
