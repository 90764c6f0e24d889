"""Find the narrow gaps between walls, and how much clearance they leave each post."""

from collections.abc import Iterator

import numpy as np

from maze.base.arrays import Array, distinct_rows, dot, nearest_share, norm, pick, ranks, unit

CLEARANCE = 0.25  # wall heights from a wall's line to the walker, where there is room
GAP_SHARE = 0.35  # of a gap: the clearance on each side, which leaves three tenths to walk in
WIDE_GAP = CLEARANCE / GAP_SHARE
SPOT_SHARE = 0.9  # of the way to the middle of a room or a door: the clearance at most
GAP_SLACK, SPOT_SLACK = 0.3, 0.1  # of those clearances: what a wall's far end may add to them
TAPER = 0.35  # the most that clearance grows from post to post, per unit of length
LEANING = 0.6  # cosine: a wall that leans further than this into a gap has a narrower one nearby
CRACK = 2e-3  # wall heights: a gap this fine with no door is a joint that rounding has opened
MARK_SPACING = 0.5  # wall heights between the marks that stand for a wall in a search
NEIGHBOURS = 16  # marks that a point looks at in one round
BATCH = 8192  # points, which bounds the memory


def post_clearances(
    posts: Array, ends: Array, door_ends: Array, spots: Array, own_posts: int
) -> Array:
    """(P,) clearances that leave every gap and spot free, and change gently along every wall."""
    clearance = np.full(len(posts), CLEARANCE)
    width = norm(posts[door_ends[:, 1]] - posts[door_ends[:, 0]])
    np.minimum.at(clearance, door_ends, GAP_SHARE * width[:, None])
    may_be_joint = (np.arange(len(posts)) < own_posts) & (clearance == CLEARANCE)

    def thin(wall: Array, share: Array, allowed: Array, slack: float) -> None:
        for end, weight in ((0, 1 - share), (1, share)):  # the far end counts for less
            most = allowed * np.maximum(1, slack / (weight + 1e-9))
            np.minimum.at(clearance, ends[wall, end], most)

    for post, wall, share, gap in _gaps(posts, ends, door_ends):
        real = (gap > CRACK) | ~may_be_joint[post]
        np.minimum.at(clearance, post[real], GAP_SHARE * gap[real])
        thin(wall[real], share[real], GAP_SHARE * gap[real], GAP_SLACK)
    for _, wall, share, across in _near_walls(posts, ends, spots, CLEARANCE / SPOT_SHARE):
        thin(wall, share, SPOT_SHARE * norm(across), SPOT_SLACK)
    return np.asarray(np.maximum(_tapered(posts, ends, clearance), 1e-9))


def _tapered(posts: Array, ends: Array, clearance: Array) -> Array:
    """Lower each post to what the others allow: a shortest path from one extra, common node."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    count, ends = len(posts), ends[distinct_rows(ends)[0]]  # a matrix would add up twin walls
    rise = TAPER * norm(posts[ends[:, 1]] - posts[ends[:, 0]])
    common = np.column_stack([np.full(count, count), np.arange(count)])
    links = np.concatenate([ends[rise < CLEARANCE], common]).astype(np.int32)
    costs = np.concatenate([rise[rise < CLEARANCE], clearance])
    graph = csr_array((costs, tuple(links.T)), shape=(count + 1, count + 1))
    return np.asarray(dijkstra(graph, directed=False, indices=count)[:count])


def _gaps(posts: Array, ends: Array, door_ends: Array) -> Iterator[tuple[Array, ...]]:
    """Batches of narrow ways between a post and a wall: post, wall, share along it, and width.

    Two walls that do not cross are nearest at an end of one, so these are all the bottlenecks.
    """
    arms = _arms(posts, ends)
    used = np.flatnonzero(np.bincount(np.concatenate([ends, door_ends], axis=None)))
    for listed, wall, share, across in _near_walls(posts, ends, posts[used], WIDE_GAP):
        post, (p, q), way = used[listed], pick(ends, wall).T, unit(across)[:, None]
        corner = np.where(share < 0.5, p, q)
        leans = (dot(pick(arms, post), way) > LEANING).any(axis=1)
        leans |= (share % 1 == 0) & (dot(pick(arms, corner), way) < -LEANING).any(axis=1)
        narrow = (post != p) & (post != q) & ~leans
        yield post[narrow], wall[narrow], share[narrow], norm(across)[narrow]


def _near_walls(
    posts: Array, ends: Array, points: Array, reach: float
) -> Iterator[tuple[Array, ...]]:
    """Batches of walls within reach of points: point, wall, share along it, and the way there."""
    starts, stops = pick(posts, ends[:, 0]), pick(posts, ends[:, 1])
    for point, wall in _candidates(starts, stops, points, reach):
        here, a, b = pick(points, point), pick(starts, wall), pick(stops, wall)
        share = nearest_share(here, a, b)
        across = a + share[:, None] * (b - a) - here
        near = np.flatnonzero(norm(across) < reach)
        yield point[near], wall[near], share[near], pick(across, near)


def _candidates(a: Array, b: Array, points: Array, reach: float) -> Iterator[tuple[Array, Array]]:
    """Batches of (point, wall): all that are within reach, or in a crowd a few at each distance.

    A point looks only at its nearest marks. If those end short of the reach, it looks again at
    fewer marks, further apart. So the cost does not grow with the number of walls within reach.
    """
    from scipy.spatial import KDTree

    marks, owner, spacing = _marks(a, b)
    waiting, square = np.arange(len(points)), 0.0
    while len(waiting):
        tree = KDTree(marks, balanced_tree=False)
        owners, seen = np.append(owner, -1), []  # the tree's "no mark" is one past the last
        for batch in np.array_split(waiting, len(waiting) // BATCH + 1):
            far, mark = tree.query(points[batch], NEIGHBOURS, 0, 2, reach + spacing / 2)
            walls = np.sort(owners[mark], axis=1)
            row, column = np.nonzero(np.diff(walls, axis=1, prepend=-1))
            yield batch[row], walls[row, column]
            seen.append(far[:, -1])
        farthest = np.concatenate(seen)
        waiting = waiting[np.isfinite(farthest)]
        square = max(2 * square, farthest.min() / 4, CRACK / 100)
        kept = np.sort(distinct_rows(np.floor(marks / square))[0]) if len(waiting) else waiting
        marks, owner = marks[kept], owner[kept]


def _marks(a: Array, b: Array) -> tuple[Array, Array, float]:
    """Points along the walls, the wall of each, and their widest spacing.

    The longest walls come first, so that theirs are the marks that thinning keeps.
    """
    length = norm(b - a)
    spacing = max(MARK_SPACING, length.sum() / (2 * len(a) + 100_000))  # a bound on the memory
    order, counts = np.argsort(-length), (length // spacing).astype(np.int64) + 1
    owner = np.repeat(order, counts[order])
    share = (ranks(counts[order]) + 0.5) / counts[owner]
    return pick(a, owner) + share[:, None] * pick(b - a, owner), owner, spacing


def _arms(posts: Array, ends: Array, most: int = 4) -> Array:
    """(P, most, 2): the directions of the walls that leave each post, padded with zeros."""
    order = np.argsort(ends.ravel(), kind="stable")
    here, there = ends.ravel()[order], ends.ravel()[order ^ 1]
    rank = np.arange(len(here)) - np.searchsorted(here, here)
    here, there, rank = here[rank < most], there[rank < most], rank[rank < most]
    arms = np.zeros((len(posts), most, 2), np.float32)
    arms[here, rank] = unit(posts[there] - posts[here])
    return arms
