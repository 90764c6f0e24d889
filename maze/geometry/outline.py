"""Give the walls thickness: turn lines into the upright faces and flat tops that are painted.

A face runs from left to right as seen from its front. Each line is taken twice, once in each
direction, and each of these half-edges gives the face on its right.
"""

from dataclasses import dataclass, fields

import numpy as np

from maze.base.arrays import Array, cross, dot, left_of, norm, order_round, pick, unit
from maze.base.progress import task
from maze.geometry.solids import has_grid_blocks, in_grid_block, roofs
from maze.geometry.walls import Walls, walls_of
from maze.model.maze import HALF_WALL, WALL, WILDCARD, Maze

FULL, HALF, PICTURE, BEAM = range(4)  # the kinds of face; only FULL hides what is behind it

HALF_WALL_THICKNESS = 0.7  # of a wall's, so that its end is buried where the two meet
SHARPEST_MITRE = -0.1  # cosine of the turn: a sharper outer corner is cut off
GENTLE_TURN = 0.7  # cosine: the texture runs on round a corner gentler than this
MOST_ARMS = 8  # walls at one post, whose faces may be left to cross
LONGEST_RUN = 16.0  # merged faces stay short enough for float32 on the screen
WIDEST_PICTURE = 0.6
TEXTURE_PERIOD = 64  # a whole number of textures, and small enough for float32
BEAM_SIDES = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])[[(0, 1), (1, 2), (2, 3), (3, 0)], :]


@dataclass(frozen=True)
class Faces:
    ends: Array  # (F, 2, 2) left and right
    kinds: Array  # (F,)
    along: Array  # (F,) how far along its wall each begins, which places the texture
    variants: Array  # (F,) which picture, or which beam

    @classmethod
    def of(
        cls, ends: Array, kind: int, along: Array | float = 0, variants: Array | int = 0
    ) -> "Faces":
        count = len(ends)
        return cls(
            ends,
            np.full(count, kind, np.uint8),
            np.full(count, along, np.float32),
            np.full(count, variants, np.uint8),
        )

    @classmethod
    def joined(cls, parts: list["Faces"]) -> "Faces":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))


@dataclass(frozen=True)
class Outline:
    faces: Faces
    half_tops: Array  # (n, 4, 2)
    full_tops: Array  # (n, 4, 2), with the roofs of solid blocks


def outline_of(maze: Maze) -> Outline:
    walls = walls_of(maze)
    with task("Outlining the walls"):
        full, full_tops = _thicken(maze, walls, (WALL, WILDCARD), FULL, 1.0)
        half, half_tops = _thicken(maze, walls, (HALF_WALL,), HALF, HALF_WALL_THICKNESS)
        tops = np.concatenate([*full_tops, walls.from_file(roofs(maze))])
        return Outline(Faces.joined(full + half), np.concatenate(half_tops), tops)


def _thicken(
    maze: Maze, walls: Walls, kinds: tuple[int, ...], kind: int, slimming: float
) -> tuple[list[Faces], list[Array]]:
    """The faces and tops of one height of wall. Wall i has the half-edges 2i and 2i + 1."""
    chosen = np.isin(walls.kinds, kinds)
    ends = walls.ends.compress(chosen, axis=0)
    tail, head = ends.ravel(), ends[:, ::-1].ravel()
    thickness = walls.thickness * slimming
    begins, finishes = pick(walls.posts, tail), pick(walls.posts, head)
    length = norm(finishes - begins)
    direction = (finishes - begins) / length[:, None]
    shown = np.ones(len(tail), bool)
    if has_grid_blocks(maze):  # a face that looks into a block is never seen
        in_front = (begins + finishes) / 2 - left_of(direction) / 4
        shown = ~in_grid_block(maze, walls.to_file(in_front))
    following = _following(tail, direction)
    _slim_hubs(thickness, head, direction, length, following)

    right, left, cosine, mitred, straight = _joints(direction, length, following, thickness[head])
    right += finishes
    left += begins

    even = thickness[head] == thickness[tail]
    block = np.floor(walls.posts / LONGEST_RUN) @ (1, 1e7)
    merged = straight & even & even[following] & (block[head] == block[tail])
    last = np.flatnonzero(shown & ~merged)
    first = _chains(following, merged, length)[0][last]
    start, travelled = _chains(following, mitred & (cosine > GENTLE_TURN), norm(right - left))
    along = dot(left, direction)[start[first]] + travelled[first]

    cut = np.flatnonzero(shown & ~mitred)
    sides = [pick(left, first), pick(right, last)]
    caps = [pick(right, cut), pick(left, following[cut])]
    framed = np.flatnonzero(shown & np.repeat(walls.kinds[chosen] == WILDCARD, 2))
    faces = [
        Faces.of(np.stack(sides, axis=1), kind, along % TEXTURE_PERIOD),
        Faces.of(np.stack(caps, axis=1), kind, dot(caps[0], pick(direction, cut)) % TEXTURE_PERIOD),
        _pictures(left[framed], right[framed], thickness[tail[framed]]),
    ]
    tops = [
        np.stack([*sides, pick(finishes, last), pick(begins, first)], axis=1),
        np.stack([*caps, pick(finishes, cut), pick(finishes, cut)], axis=1),
    ]
    return faces, tops


def _following(tail: Array, direction: Array) -> Array:
    """For each half-edge, the next one round the outline: anticlockwise from its twin."""
    order = order_round(tail, direction).astype(np.int32)
    first_at_post = np.flatnonzero(np.diff(tail[order], prepend=-1))
    successor = np.roll(order, -1)
    successor[np.roll(first_at_post, -1) - 1] = order[first_at_post]
    following = np.empty_like(order)
    following[order ^ 1] = successor
    return following


def _slim_hubs(
    thickness: Array, head: Array, direction: Array, length: Array, following: Array
) -> None:
    """Where many walls meet, thin them until their mitres fit. Else each face would cross all."""
    into = np.flatnonzero(np.bincount(head)[head] > MOST_ARMS)
    back, onward = -direction[into], direction[following[into]]
    half_angle = np.arctan2(np.abs(cross(back, onward)), dot(back, onward)) / 2
    shorter = np.minimum(length[into], length[following[into]])
    np.minimum.at(thickness, head[into], np.maximum(0.49 * shorter * np.tan(half_angle), 1e-9))


def _joints(
    direction: Array, length: Array, following: Array, thickness: Array
) -> tuple[Array, ...]:
    """Each face's end and beginning from its posts, and its turn to the next: cosine, met, in line.

    Faces meet in a mitre where they can. A sharp outer corner is cut off by a cap. At an inner
    corner whose mitre would swallow half a wall, the faces cross instead, and their cap is buried.
    """
    onward = pick(direction, following)
    sine, cosine = cross(direction, onward), dot(direction, onward)
    half_turn = np.arctan2(np.abs(sine), cosine) / 2
    outer = (sine >= 0) | (cosine < -1 + 1e-12)
    reach = np.tan(half_turn)  # how far a mitre runs past the post, in thicknesses
    fits = 2 * reach * thickness <= np.minimum(length, length[following])
    mitred = np.where(outer, cosine >= SHARPEST_MITRE, fits)
    capped = np.flatnonzero(~mitred)
    reach[capped] = np.tan(half_turn[capped] / 2) * outer[capped]
    reach *= np.where(outer, thickness, -thickness)

    (dx, dy), turned = direction.T, onward[capped]
    end = np.stack([reach * dx + thickness * dy, reach * dy - thickness * dx], axis=1)
    preceding = np.empty_like(following)
    preceding[following] = np.arange(len(following))
    begin = pick(end, preceding)  # the very same point at a mitre, or a crack could open
    aside = thickness[capped, None] * left_of(turned)
    begin[following[capped]] = -reach[capped, None] * turned - aside
    return end, begin, cosine, mitred, mitred & (half_turn < 1e-10)


def _chains(following: Array, linked: Array, length: Array) -> tuple[Array, Array]:
    """Where `linked` ties half-edges to those following: each one's first, and the length since.

    Every round of the loop doubles the distance looked back, so a chain of n takes log n rounds.
    """
    own = np.arange(len(following), dtype=np.int32)
    before = own.copy()
    before[following[linked]] = own[linked]
    since = np.where(before == own, 0.0, length[before])

    first, lowest, moving = before.copy(), np.minimum(own, before), np.flatnonzero(before != own)
    for _ in range(len(moving).bit_length()):
        earlier = first[moving]
        since[moving] += since[earlier]
        lowest[moving] = np.minimum(lowest[moving], lowest[earlier])
        first[moving] = first[earlier]
        moving = moving[before[first[moving]] != first[moving]]
    if not len(moving):
        return first, since
    opened = linked.copy()  # what is left are rings, each of which is now opened at one place
    opened[before[lowest[moving]]] = False
    return _chains(following, opened, length)


def _pictures(left: Array, right: Array, thickness: Array) -> Faces:
    """A square face hung just in front of the middle of each of these faces."""
    edge = right - left
    half = unit(edge) * np.minimum(0.4 * norm(edge), WIDEST_PICTURE / 2)[:, None]
    middle = (left + right) / 2 - left_of(unit(edge)) * 0.02 * thickness[:, None]
    variants = 43758.5 * np.sin(middle @ (12.99, 78.23)) % 251  # scattered, but the same each run
    return Faces.of(np.stack([middle - half, middle + half], axis=1), PICTURE, variants=variants)


def beam_faces(spots: Array, radii: Array) -> Faces:
    """A see-through square column round each spot."""
    ends = (spots[:, None, None] + radii[:, None, None, None] * BEAM_SIDES).reshape(-1, 2, 2)
    return Faces.of(ends, BEAM, variants=np.repeat(np.arange(len(spots)), 4))
