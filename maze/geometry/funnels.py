"""The clearance along one wall, which swells between thin posts wherever there is room.

So it is narrow only in a doorway, and its slopes on either side make a funnel. In wall heights.
"""

import numpy as np

from maze.base.arrays import Array, dot, left_of, nearest_share, norm, unit
from maze.base.spatial_index import box_of
from maze.geometry.gaps import CLEARANCE, GAP_SHARE, SPOT_SHARE, WIDE_GAP
from maze.geometry.walls import Walls

FUNNEL = 1.0  # the most that clearance grows along a wall, per unit of length: 45 degrees
KNOTS = 33  # places along a wall where the room is measured, besides those opposite a post
MOST_NEIGHBOURS = 100  # walls or spots: among more, measuring is slow and finds little room
SHRINKS = 5  # rounds that bring a disc down to size

Profile = tuple[list[float], list[float]]  # rising shares of the wall, and the clearance at each


def profile_of(walls: Walls, wall: int) -> Profile:
    ends, at_posts = walls.posts[walls.ends[wall]], walls.clearance[walls.ends[wall]]
    plain = [0.0, 1.0], at_posts.tolist()
    if at_posts.min() == CLEARANCE:
        return plain
    near = walls.index.touching(box_of(ends, WIDE_GAP))
    spots = walls.spots[walls.spot_index.touching(box_of(ends, CLEARANCE / SPOT_SHARE))]
    if max(len(near), len(spots)) > MOST_NEIGHBOURS:
        return plain

    (a, b), others = ends, walls.posts[walls.ends[near[near != wall]]]
    opposite = nearest_share(np.concatenate([*others, spots]), a, b)
    shares = np.union1d(np.linspace(0, 1, KNOTS), opposite.round(9))
    knots, side = a + shares[:, None] * (b - a), left_of(unit(b - a))
    gap = np.minimum(_widest_disc(knots, side, others), _widest_disc(knots, -side, others))
    to_spot = norm(knots[:, None] - spots).min(axis=1, initial=np.inf)
    least = np.interp(shares, *plain)  # which the drawn wall is sure to be inside
    most = np.maximum(least, np.minimum(GAP_SHARE * gap, SPOT_SHARE * to_spot))
    most[[0, -1]] = at_posts
    rise = FUNNEL * norm(b - a) * np.abs(shares[:, None] - shares)
    return shares.tolist(), (most + rise).min(axis=1).tolist()


def _widest_disc(knots: Array, side: Array, others: Array) -> Array:
    """The width of the largest empty disc that rests on each knot, up to that of a wide gap.

    A clearance that stays short of these discs' centres cannot close any way between walls.
    """
    width = np.full((len(knots), len(others)), WIDE_GAP)
    a, b, knots = others[:, 0], others[:, 1], knots[:, None]
    for _ in range(SHRINKS):  # each time, to the disc through the point nearest to the centre
        share = nearest_share(knots + side * width[..., None] / 2, a, b)
        way = a + share[..., None] * (b - a) - knots
        width = np.minimum(width, dot(way, way) / np.maximum(dot(way, side), 1e-100))
    return np.asarray(width.min(axis=1, initial=WIDE_GAP))
