"""Build everything for drawing a maze that does not depend on the eye.

Walls are given thickness, which makes upright faces and level tops. The faces go into a BSP tree,
which may cut them into fragments. Lengths are in wall heights, from the middle of the maze.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from maze.base.arrays import Array, clamp, directions_at, distance_to_segment, pick
from maze.base.spatial_index import BoxIndex, box_around
from maze.bsp.build import Tree, build_tree
from maze.geometry.outline import FULL, PICTURE, Faces, beam_faces, outline_of
from maze.geometry.walls import HALF_HEIGHT, Walls, room_places, walls_of
from maze.model.maze import HALF_WALL, OPEN, Maze, border_lines, derived

MOST_BEAMS = 16  # Any further exits get no beam and no mark.
BEAM_FRACTION = 0.6  # A beam's radius is this fraction of that of the mark below it.
TERRACE_SIDES = 32
_ANGLES = np.linspace(0, 2 * np.pi, TERRACE_SIDES, endpoint=False)
TERRACE_NORMALS = directions_at(_ANGLES)  # These point outward.
TERRACE_MARGIN = 0.35  # The paving runs this far outside the outermost walls.
MOST_TABLED = 4000  # A scene with more fragments does not keep a table of them, to save memory.
WIDEST_MARK = 0.4  # A mark on the floor has at most this radius.

# A faint tint tells the parts of a maze apart. It grows from none to most of its strength over
# the maze's extent, but over no less and no more than these distances, in wall heights.
TINT_STRENGTH = 0.065
FASTEST_TINT = 4.0
SLOWEST_TINT = 20.0

FULLY_ALOFT = 3.0  # From this height, the air is at its clearest and a dungeon at its brightest.


# This is all that a mesh needs to know of one fragment. `whole` is the face that it was cut from.
FRAGMENT = np.dtype(
    [
        ("ends", float, (2, 2)), ("whole", float, (2, 2)), ("along", float),
        ("kind", np.int32), ("variant", np.int32), ("solid", bool),
    ],
    align=True,
)  # fmt: skip


@dataclass(frozen=True)
class Tops:
    """The tops of the walls of one height, with an index that finds those in a box."""

    quads: Array  # These are (n, 4, 2) corners.
    index: BoxIndex


@dataclass(frozen=True)
class Terrace:
    """The convex polygon of paving on which the maze stands."""

    offsets: Array  # Each side lies this far from the origin, along one of TERRACE_NORMALS.
    corners: Array  # These (n, 2) points run anticlockwise.


@dataclass(frozen=True, eq=False)
class Scene:
    """A maze that is ready to be drawn from any eye."""

    walls: Walls
    faces: Faces
    tree: Tree
    solid: Array  # This says whether each fragment of the tree hides what is behind it.
    half_tops: Tops
    full_tops: Tops
    marks: Array  # Each row is the x, y and radius of a mark on the floor. The start's is first.
    beams: Array  # Each row is the x, y and radius of an exit's beam.
    extent: float  # The maze runs at most this far from its middle, along x or y.
    has_pictures: bool
    terrace: Terrace
    wall_sizes: Array  # Each row is the height and thickness of a wall, for its shadow.
    trophies: bool = True  # A trophy stands in each beam.

    @cached_property
    def tint_rate(self) -> float:
        """Return how fast the tint's phase changes across the maze, in radians a wall height."""
        return 0.9 / clamp(self.extent, FASTEST_TINT, SLOWEST_TINT)

    def fragments(self, numbers: Array) -> Array:
        """Return the FRAGMENT records of some fragments of the tree."""
        if len(self.solid) > MOST_TABLED:
            return self._records(numbers)
        return self._table.take(numbers)

    @cached_property
    def _table(self) -> Array:
        """Return all the records. One look-up here saves seven, in each frame of a batch."""
        return self._records(np.arange(len(self.solid)))

    def _records(self, numbers: Array) -> Array:
        """Return the FRAGMENT records of the fragments with these numbers."""
        face = self.tree.faces.take(numbers)
        records = np.empty(len(numbers), FRAGMENT)
        records["ends"] = pick(self.tree.ends, numbers)
        records["whole"] = pick(self.faces.ends, face)
        records["along"] = self.faces.along.take(face)
        records["kind"] = self.faces.kinds.take(face)
        records["variant"] = self.faces.variants.take(face)
        records["solid"] = self.solid.take(numbers)
        return records


@derived
def scene_of(maze: Maze) -> Scene:
    """Return the scene of a maze. It is built on the first call, and kept for later ones."""
    walls = walls_of(maze)
    outline = outline_of(maze)
    places = room_places(maze, [maze.start, *maze.exits[:MOST_BEAMS]])
    marks = np.column_stack([places, [_mark_radius(walls, place) for place in places]])
    beams = marks[1:] * (1, 1, BEAM_FRACTION)
    faces = Faces.joined([outline.faces, beam_faces(beams[:, :2], beams[:, 2])])
    half_tops = Tops(outline.half_tops, BoxIndex.of(outline.half_tops))
    full_tops = Tops(outline.full_tops, BoxIndex.of(outline.full_tops))
    del outline  # A large maze needs the memory for its tree.

    tree = build_tree(faces.ends[:, ::-1])  # The tree wants each front on the left.
    border = maze.points[maze.lines[border_lines(maze)].ravel()]
    return Scene(
        walls=walls,
        faces=faces,
        tree=tree,
        solid=(faces.kinds == FULL)[tree.faces],
        half_tops=half_tops,
        full_tops=full_tops,
        marks=marks,
        beams=beams,
        extent=float(np.abs(walls.vertices).max()),
        has_pictures=bool((faces.kinds == PICTURE).any()),
        terrace=_terrace(walls.from_file(border)),
        wall_sizes=_wall_sizes(walls),
    )


def scene_for_v0(scene: Scene) -> Scene:
    """Return the scene as Mazewalk-v0 shows it: with no trophies, and with shuffled pictures."""
    faces = scene.faces
    if scene.has_pictures:
        hashes = 43758.5 * np.sin(faces.ends.mean(axis=1) @ (12.99, 78.23)) % 251
        variants = np.where(faces.kinds == PICTURE, hashes.astype(int) % 8, faces.variants)
        faces = replace(faces, variants=variants)
    return replace(scene, faces=faces, trophies=False)


def _terrace(border: Array) -> Terrace:
    """Return a convex polygon round some points, whose sides face evenly spaced directions."""
    normals = TERRACE_NORMALS
    offsets = np.array([(border @ normal).max() for normal in normals]) + TERRACE_MARGIN

    # A corner is the point that lies on the lines of two neighbouring sides.
    sides = np.arange(TERRACE_SIDES)
    neighbours = np.stack([sides, np.roll(sides, -1)], axis=1)
    corners = np.linalg.solve(normals[neighbours], offsets[neighbours, None])[..., 0]
    return Terrace(offsets, corners)


def _wall_sizes(walls: Walls) -> Array:
    """Return the height and the mean thickness of each wall. An open line has no height."""
    heights = np.select([walls.kinds == OPEN, walls.kinds == HALF_WALL], [0, HALF_HEIGHT], 1)
    at_start, at_end = walls.thickness.take(walls.ends.T)
    return np.stack([heights, (at_start + at_end) / 2], axis=1, dtype=np.float32)


def _mark_radius(walls: Walls, place: Array) -> float:
    """Return the radius of a mark at this place that stays clear of the nearest wall."""
    nearby = walls.index.touching(box_around(place[0], place[1], 1))
    starts, ends = walls.vertices[walls.ends[nearby].T]
    clearance = distance_to_segment(place, starts, ends).min(initial=1)
    return float(np.clip(0.75 * clearance, 1e-3, WIDEST_MARK))
