"""Find the narrow gaps between walls, and how much clearance they leave each post."""

from collections.abc import Iterator

import numpy as np

from maze.base.arrays import Array, distinct_rows, dot, norm, pick, unit
from maze.base.progress import task
from maze.geometry.near_segments import near_segments

CLEARANCE = 0.25  # wall heights from a wall's line to the walker, where there is room
GAP_SHARE = 0.35  # of a gap: the clearance on each side, which leaves three tenths to walk in
WIDE_GAP = CLEARANCE / GAP_SHARE
SPOT_SHARE = 0.9  # of the way to the middle of a room or a door: the clearance at most
GAP_SLACK, SPOT_SLACK = 0.3, 0.1  # of those clearances: what a wall's far end may add to them
TAPER = 0.35  # the most that clearance grows from post to post, per unit of length
LEANING = 0.6  # cosine: a wall that leans further than this into a gap has a narrower one nearby
CRACK = 2e-3  # wall heights: a gap this fine with no door is a joint that rounding has opened
TAPER_ROUNDS = 16  # enough for walls of ordinary length, and quicker than importing scipy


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

    with task("Finding narrow gaps"):
        for post, wall, share, gap in _gaps(posts, ends, door_ends):
            real = (gap > CRACK) | ~may_be_joint[post]
            np.minimum.at(clearance, post[real], GAP_SHARE * gap[real])
            thin(wall[real], share[real], GAP_SHARE * gap[real], GAP_SLACK)
    for _, wall, share, across in near_segments(posts[ends], spots, CLEARANCE / SPOT_SHARE):
        thin(wall, share, SPOT_SHARE * norm(across), SPOT_SLACK)
    return np.asarray(np.maximum(_tapered(posts, ends, clearance), 1e-9))


def _tapered(posts: Array, ends: Array, clearance: Array) -> Array:
    """Lower each post to what its neighbours allow."""
    rise = TAPER * norm(posts[ends[:, 1]] - posts[ends[:, 0]])
    ends, rise = ends[rise < CLEARANCE], rise[rise < CLEARANCE]
    for _ in range(TAPER_ROUNDS):
        gentle = clearance[ends[:, ::-1]] + rise[:, None]
        if (clearance[ends] <= gentle).all():
            return clearance
        np.minimum.at(clearance, ends, gentle)
    return _tapered_far(ends, rise, clearance)


def _tapered_far(ends: Array, rise: Array, clearance: Array) -> Array:
    """The same along any number of tiny walls: shortest paths from a node linked to every post."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    count, single = len(clearance), distinct_rows(ends)[0]  # a matrix would add up twin walls
    links = np.concatenate([ends[single], np.column_stack([np.full(count, count), range(count)])])
    costs = np.concatenate([rise[single], clearance])
    graph = csr_array((costs, tuple(links.T.astype(np.int32))), shape=(count + 1, count + 1))
    return np.asarray(dijkstra(graph, directed=False, indices=count)[:count])


def _gaps(posts: Array, ends: Array, door_ends: Array) -> Iterator[tuple[Array, ...]]:
    """Batches of narrow ways between a post and a wall: post, wall, share along it, and width.

    Two walls that do not cross are nearest at an end of one, so these are all the bottlenecks.
    """
    arms = _arms(posts, ends)
    used = np.flatnonzero(np.bincount(np.concatenate([ends, door_ends], axis=None)))
    for listed, wall, share, across in near_segments(posts[ends], posts[used], WIDE_GAP):
        post, (p, q), way = used[listed], pick(ends, wall).T, unit(across)
        corner = np.where(share < 0.5, p, q)
        narrow = np.flatnonzero((post != p) & (post != q) & ~_leans(arms, post, way))
        at_corner = share[narrow] % 1 == 0
        narrow = narrow[~(at_corner & _leans(arms, corner[narrow], -way[narrow]))]
        yield post[narrow], wall[narrow], share[narrow], norm(across)[narrow]


def _leans(arms: Array, post: Array, way: Array) -> Array:
    """Whether a wall leaves each post in roughly this direction."""
    return np.asarray(np.logical_or.reduce([dot(pick(arm, post), way) > LEANING for arm in arms]))


def _arms(posts: Array, ends: Array, most: int = 4) -> Array:
    """(most, P, 2): the directions of the walls that leave each post, padded with zeros."""
    order = np.argsort(ends.ravel(), kind="stable")
    here, there = ends.ravel()[order], ends.ravel()[order ^ 1]
    rank = np.arange(len(here)) - np.searchsorted(here, here)
    here, there, rank = here[rank < most], there[rank < most], rank[rank < most]
    arms = np.zeros((most, len(posts), 2), np.float32)
    arms[rank, here] = unit(posts[there] - posts[here])
    return arms
