"""The maze at walking scale: what blocks the way, and how far the walker keeps from it.

From here on, lengths are in wall heights and measured from the middle of the maze, so that one
set of constants fits every file. Near a narrow gap both the walls and the walker grow thin, post
by post, which keeps every door open without thinning the whole maze.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maze.base.arrays import (
    Array,
    Box,
    Point,
    bounds,
    distinct_rows,
    dot,
    gap_to,
    nearest_share,
    norm,
    pick,
    ranks,
    unit,
)
from maze.base.progress import task
from maze.base.spatial_index import BoxIndex
from maze.geometry.solids import rim
from maze.model.grid import grid_of
from maze.model.maze import OPEN, WALL, Maze, border_lines, derived, doors
from maze.model.rooms import centres, room_index, typical_width

HEIGHT_PER_ROOM = 0.85  # a wall's height, in typical room widths
HALF_HEIGHT = 0.5
THICKNESS = 0.06  # from a wall's line to its face, where there is room
CLEARANCE = 0.25  # from a wall's line to the walker, where there is room

GAP_SHARE = 0.35  # of a gap: the clearance on each side, which leaves three tenths to walk in
WIDE_GAP = CLEARANCE / GAP_SHARE
SPOT_SHARE = 0.9  # of the way to the middle of a room or a door: the clearance at most
FACE_SHARE = 0.42  # of the clearance: the thickness at most, so that corners stay inside it too
TAPER = 0.35  # the most that clearance grows along a wall, per unit of length
LONGEST_PIECE = 2.0  # longer walls get more posts, so that a taper stays local
LEANING = 0.6  # cosine: a wall that leans further than this into a gap has a narrower one nearby
CRACK = 2e-3  # a gap this fine with no door is a joint that rounding has opened


@dataclass(frozen=True)
class Walls:
    origin: Point  # the middle of the maze, in the file's units
    scale: float  # a wall's height, in the file's units
    posts: Array  # (P, 2)
    clearance: Array  # (P,)
    ends: Array  # (W, 2) indices of posts
    kinds: Array  # (W,) as in the Maze; OPEN is a border line, which blocks unseen

    @cached_property
    def thickness(self) -> Array:
        """(P,) from the line to the face."""
        return np.asarray(np.minimum(THICKNESS, FACE_SHARE * self.clearance))

    @cached_property
    def index(self) -> BoxIndex:
        return BoxIndex.of(self.posts[self.ends])

    def from_file(self, points: Array) -> Array:
        return np.asarray((points - self.origin) / self.scale)

    def to_file(self, points: Array) -> Array:
        return np.asarray(points * self.scale + self.origin)

    def point_from_file(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.scale, (y - self.origin[1]) / self.scale

    def point_to_file(self, x: float, y: float) -> Point:
        return x * self.scale + self.origin[0], y * self.scale + self.origin[1]


@derived
def walls_of(maze: Maze) -> Walls:
    with task("Raising the walls"):
        origin = np.mean(bounds(pick(maze.points, maze.lines[:, 0])), axis=0)
        scale = HEIGHT_PER_ROOM * typical_width(maze)
        blocking = (maze.kinds != OPEN) | border_lines(maze)
        extra = rim(maze)
        points = (np.concatenate([maze.points, extra.reshape(-1, 2)]) - origin) / scale
        extra_ends = len(maze.points) + np.arange(2 * len(extra)).reshape(-1, 2)
        kinds = np.concatenate([maze.kinds[blocking], np.full(len(extra), WALL, np.uint8)])

        # Rounding joins the rim to the file's own points, and any two points in one place.
        grid = grid_of(maze)
        places = np.rint(2 * HEIGHT_PER_ROOM * points) if grid else points
        if grid:  # an unused point may be anywhere, and must not stand in for a post
            unused = np.ones(len(points), bool)
            unused[maze.lines] = unused[extra_ends] = False
            places[unused] = np.inf
        first, post = distinct_rows(places)
        posts = pick(points, first)
        ends = post.take(np.concatenate([maze.lines.compress(blocking, axis=0), extra_ends]))
        real = ends[:, 0] != ends[:, 1]
        ends, kinds = ends.compress(real, axis=0), kinds[real]

        if grid:  # every gap is a whole square wide
            clearance = np.full(len(posts), CLEARANCE)
        else:
            posts, ends, kinds = _divide_long(posts, ends, kinds)
            spots = (centres(maze) - origin) / scale
            clearance = _clearance(posts, ends, post[maze.lines[doors(maze)]], spots, len(first))
        return Walls((float(origin[0]), float(origin[1])), scale, posts, clearance, ends, kinds)


def room_places(maze: Maze, rooms: Array | list[int]) -> Array:
    """(n, 2): the centres of these rooms."""
    return walls_of(maze).from_file(centres(maze)[rooms])


def rooms_in(maze: Maze, region: Box) -> Array:
    """The rooms that may reach into the region."""
    corners = walls_of(maze).to_file(np.reshape(region, (2, 2)))
    return room_index(maze).touching(tuple(corners.ravel()))


def _divide_long(posts: Array, ends: Array, kinds: Array) -> tuple[Array, Array, Array]:
    a, b = posts[ends[:, 0]], posts[ends[:, 1]]
    length = norm(b - a)
    longest = max(LONGEST_PIECE, length.sum() / (len(ends) + 100_000))  # a bound on the memory
    pieces = np.maximum(np.ceil(length / longest).astype(np.int64), 1)
    wall, rank = np.repeat(np.arange(len(ends)), pieces), ranks(pieces)
    cut = rank > 0
    added = a[wall[cut]] + (b - a)[wall[cut]] * (rank[cut] / pieces[wall[cut]])[:, None]
    divided = ends[wall]
    divided[cut, 0] = divided[np.flatnonzero(cut) - 1, 1] = len(posts) + np.arange(len(added))
    return np.concatenate([posts, added]), divided, kinds[wall]


def _clearance(posts: Array, ends: Array, door_ends: Array, spots: Array, own_posts: int) -> Array:
    """(P,) clearances that leave every gap and spot free, and change gently along every wall."""
    clearance = np.full(len(posts), CLEARANCE)
    width = norm(posts[door_ends[:, 1]] - posts[door_ends[:, 0]])
    np.minimum.at(clearance, door_ends, GAP_SHARE * width[:, None])

    may_be_joint = (np.arange(len(posts)) < own_posts) & (clearance == CLEARANCE)
    index = BoxIndex.of(posts[ends])
    post, wall, share, gap = _gaps(posts, ends, index, np.union1d(ends, door_ends))
    real = (gap > CRACK) | ~may_be_joint[post]
    post, wall, share, allowed = post[real], wall[real], share[real], GAP_SHARE * gap[real]
    np.minimum.at(clearance, post, allowed)
    for end, weight in ((0, 1 - share), (1, share)):  # the far end of the wall counts for less
        np.minimum.at(clearance, ends[wall, end], allowed * np.maximum(1, 0.3 / (weight + 1e-9)))

    # Doors' middles are kept free too, since a room may be a sliver along a wall.
    spots = np.concatenate([spots, posts[door_ends].mean(axis=1)])
    for spot, wall in index.pairs(spots, CLEARANCE / SPOT_SHARE):
        a, b = posts[ends[wall, 0]], posts[ends[wall, 1]]
        gap = gap_to(spots[spot], a, b)
        np.minimum.at(clearance, ends[wall], SPOT_SHARE * gap[:, None])

    rise = TAPER * norm(posts[ends[:, 1]] - posts[ends[:, 0]])
    ends, rise = ends[rise < CLEARANCE], rise[rise < CLEARANCE, None]
    while (clearance[ends] > (gentle := clearance[ends[:, ::-1]] + rise)).any():
        np.minimum.at(clearance, ends, gentle)
    return np.asarray(np.maximum(clearance, 1e-9))


def _gaps(
    posts: Array, ends: Array, index: BoxIndex, used: Array
) -> tuple[Array, Array, Array, Array]:
    """The narrow ways between a post and a wall: post, wall, share along the wall, and width.

    Two walls that do not cross are nearest at an end of one, so these are all the bottlenecks.
    """
    arms = _arms(posts, ends)
    found = []
    with task("Finding narrow gaps", len(used)) as advance:
        for listed, wall in index.pairs(posts[used], WIDE_GAP):
            post, (p, q) = used[listed], ends[wall].T
            share = nearest_share(posts[post], posts[p], posts[q])
            across = posts[p] + share[:, None] * (posts[q] - posts[p]) - posts[post]
            gap, way = norm(across), unit(across)[:, None]
            corner = np.where(share < 0.5, p, q)
            leans = (dot(arms[post], way) > LEANING).any(axis=1)
            leans |= (share % 1 == 0) & (dot(arms[corner], way) < -LEANING).any(axis=1)
            narrow = (gap < WIDE_GAP) & (post != p) & (post != q) & ~leans
            found.append((post[narrow], wall[narrow], share[narrow], gap[narrow]))
            advance(len(np.unique(listed)))
    post, wall, share, gap = map(np.concatenate, zip(*found))
    return post, wall, share, gap


def _arms(posts: Array, ends: Array, most: int = 4) -> Array:
    """(P, most, 2): the directions of the walls that leave each post, padded with zeros."""
    order = np.argsort(ends.ravel(), kind="stable")
    here, there = ends.ravel()[order], ends.ravel()[order ^ 1]
    rank = np.arange(len(here)) - np.searchsorted(here, here)
    here, there, rank = here[rank < most], there[rank < most], rank[rank < most]
    arms = np.zeros((len(posts), most, 2), np.float32)
    arms[here, rank] = unit(posts[there] - posts[here])
    return arms
