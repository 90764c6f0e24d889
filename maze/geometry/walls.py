"""The maze at walking scale: what blocks the way, and how far the walker keeps from it.

From here on, lengths are in wall heights and measured from the middle of the maze, so that one
set of constants fits every file. Near a narrow gap both the walls and the walker grow thin, post
by post, which keeps every door open without thinning the whole maze.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maze.base.arrays import Array, Box, Point, bounds, crossing, distinct_rows, norm, pick, ranks
from maze.base.progress import task
from maze.base.spatial_index import BoxIndex, box_of
from maze.geometry.gaps import CLEARANCE, post_clearances
from maze.geometry.solids import rim
from maze.model.grid import grid_of
from maze.model.maze import OPEN, WALL, Maze, border_lines, derived, doors
from maze.model.rooms import centres, room_index, typical_width

HEIGHT_PER_ROOM = 0.85  # a wall's height, in typical room widths
HALF_HEIGHT = 0.5
THICKNESS = 0.06  # from a wall's line to its face, where there is room
FACE_SHARE = 0.42  # of the clearance: the thickness at most, so that corners stay inside it too
LONGEST_PIECE = 2.0  # longer walls get more posts, so that a taper stays local


@dataclass(frozen=True)
class Walls:
    origin: Point  # the middle of the maze, in the file's units
    scale: float  # a wall's height, in the file's units
    posts: Array  # (P, 2)
    clearance: Array  # (P,)
    ends: Array  # (W, 2) indices of posts
    kinds: Array  # (W,) as in the Maze; OPEN is a border line, which blocks unseen
    spots: Array  # (S, 2) the middles of rooms and doors, which are kept free; none on a grid

    @cached_property
    def thickness(self) -> Array:
        """(P,) from the line to the face."""
        return np.asarray(np.minimum(THICKNESS, FACE_SHARE * self.clearance))

    @cached_property
    def index(self) -> BoxIndex:
        return BoxIndex.of(self.posts[self.ends])

    @cached_property
    def spot_index(self) -> BoxIndex:
        return BoxIndex(self.spots, self.spots)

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
            clearance, spots = np.full(len(posts), CLEARANCE), np.zeros((0, 2))
        else:
            posts, ends, kinds = _divide_long(posts, ends, kinds)
            door_ends = post[maze.lines[doors(maze)]]
            middles = posts[door_ends].mean(axis=1)  # since a room may be a sliver along a wall
            spots = np.concatenate([(centres(maze) - origin) / scale, middles])
            clearance = post_clearances(posts, ends, door_ends, spots, len(first))
        middle = float(origin[0]), float(origin[1])
        return Walls(middle, scale, posts, clearance, ends, kinds, spots)


def through_walls(walls: Walls, moves: Array) -> Array:
    """(n,) bool: which of some (n, 2, 2) straight moves, near one another, pass through a wall."""
    a, b = moves.swapaxes(0, 1)[:, :, None]
    p, q = walls.posts[walls.ends[walls.index.touching(box_of(moves))].T]
    return np.asarray(crossing(a, b, p, q).any(axis=1))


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
