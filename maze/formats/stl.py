"""Write a maze as one watertight solid for a 3-D printer: a base with the walls standing on it.

The base and the walls are first drawn as flat shapes, with shapely. Each shape is then raised to
its height, and manifold3d joins them. An STL file lists separate triangles, which a printer's
program joins wherever their corners coincide. Parts that only touched would then share an edge
among four triangles, which no solid does. So our parts either overlap or keep apart.

Lengths are in millimetres, unless they are said to be in the maze's own units.
"""

from math import ceil, floor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
import trimesh
from manifold3d import CrossSection, Manifold

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.limits import MAX_SOLID_WALLS
from maze.base.progress import task
from maze.formats.common.plan import mark_radius
from maze.geometry.marble import route_width
from maze.geometry.solids import roofs
from maze.model.grid import grid_of
from maze.model.maze import HALF_WALL, OPEN, WALL, WILDCARD, Maze, border_lines, derived
from maze.model.rooms import centres, typical_width

THINNEST_WALL = 0.8  # This is two lines from the usual nozzle.
USUAL_WALL = 0.15  # A wall is this fraction of the route's width thick, if that can be printed.
THICKEST_WALL = 1 / 3  # It may grow to this fraction in order to be printed.
HAIR = 1.0037  # Walls are thicker by this odd factor, so that none just touches another.
PLAY = 0.9  # A marble rolls freely if it is at most this fraction of the passage wide.
WALL_HEIGHT = 0.75  # A wall is so many room widths high.
LOWEST_WALL = 2.0
HALF_HEIGHT = 0.6  # A half-wall is this fraction as high, and so still reaches a marble's middle.
HALF_THICKNESS = 1.05  # A half-wall is so much thicker, so its faces never lie in a full wall's.
THINNEST_BASE = 2.0
BASE_PER_WIDTH = 1 / 150  # A wide base is this fraction of its width thick, to keep it stiff.
LIP = 0.3  # The base reaches so many room widths beyond the middle of the outer wall.
WEB = 2.5  # The base fills any notch that is narrower than twice this many room widths.
MARK_DEPTH = 0.4  # The start and the exits are sunk this far into the base.
GRAIN = 2e-6  # Detail below this fraction of the width is removed, since STL would round it away.


class Sizes(NamedTuple):
    """The measurements of a model."""

    scale: float  # One unit of the maze is this long.
    base: float  # This is the thickness of the base.
    wall: float  # This is the thickness of a wall.
    height: float  # The walls rise this far above the base.
    marble: float | None  # A marble this wide can roll to the exit, if there is a route.
    width_needed: int  # The walls can be printed if the model is at least this wide.


def sizes_of(maze: Maze, width: float) -> Sizes:
    """Return the measurements of a maze's model whose longer side is `width`."""
    walls = np.count_nonzero(maze.kinds != OPEN)
    if walls > MAX_SOLID_WALLS:
        raise MazeError(f"{walls:,} walls are more than the limit of {MAX_SOLID_WALLS:,} for .stl")
    with task("Measuring the model"):
        left, bottom, right, top = _base_outline(maze).bounds
        route = route_width(maze)
    scale = width / max(right - left, top - bottom)
    passage = scale * (route or typical_width(maze))
    wall = float(np.clip(THINNEST_WALL, USUAL_WALL * passage, THICKEST_WALL * passage))
    return Sizes(
        scale=scale,
        base=max(THINNEST_BASE, BASE_PER_WIDTH * width),
        wall=wall,
        height=max(LOWEST_WALL, WALL_HEIGHT * scale * typical_width(maze)),
        marble=PLAY * (passage - wall) if route else None,
        width_needed=ceil(width * THINNEST_WALL / (THICKEST_WALL * passage) + 1e-6),
    )


def marble_note(maze: Maze, width: float) -> str:
    """Return a sentence that says which marble fits the model."""
    marble = sizes_of(maze, width).marble
    if marble is None:
        return "the maze has no route, so no marble can reach the exit"
    return f"a marble of up to {_rounded_down(marble)} mm can roll from the start to the exit"


def write_stl(maze: Maze, path: Path, width: float) -> list[str]:
    """Write the model, `width` along its longer side. Return a warning if it cannot be printed."""
    sizes = sizes_of(maze, width)
    with task("Building the model"):
        mesh = _solid(maze, sizes).simplify(GRAIN * width).to_mesh64()
        trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False).export(path, "stl")
    if sizes.wall >= THINNEST_WALL:
        return []
    cause = f"the passages leave room for walls of only {_rounded_down(sizes.wall)} mm"
    return [f"{cause}, which is too thin to print; give --width {sizes.width_needed} or more"]


def _rounded_down(length: float) -> str:
    """Spell a length to a tenth of a millimetre, or more finely if it is under 1 mm."""
    steps = 10 if length >= 1 else 1000 if length < 0.1 else 100
    return f"{floor(length * steps) / steps:g}"


@derived
def _base_outline(maze: Maze) -> Any:
    """Return the polygon of the base, in the maze's units. It follows the maze's outline."""
    room = typical_width(maze)
    is_outer = border_lines(maze) | (maze.sides.max(axis=1) < 0) & (maze.kinds != OPEN)
    parts = _lines(maze, is_outer)
    if grid_of(maze):  # Its outermost solid squares have no lines round them.
        parts = np.concatenate([parts, shapely.polygons(roofs(maze))])
    outline = _filled(shapely.union_all(shapely.buffer(parts, LIP * room, quad_segs=4)))
    # Growing and then shrinking fills the notches, as between letters, where a base would snap.
    outline = _filled(outline | outline.buffer(WEB * room).buffer(-WEB * room))
    if shapely.get_num_geometries(outline) > 1:
        outline = outline.convex_hull
    return outline.simplify(room / 100)


def _filled(shape: Any) -> Any:
    """Return a shape with its holes filled."""
    rings = shapely.get_exterior_ring(shapely.get_parts(shape))
    return shapely.union_all(shapely.polygons(rings))


def _solid(maze: Maze, sizes: Sizes) -> Manifold:
    """Join the base, the walls and the half-walls. The lowest corner of its box is the origin."""
    outline = _base_outline(maze)
    corner = np.array(outline.bounds[:2])

    def raised(shape: Any, bottom: float, top: float) -> Manifold:
        """Convert a flat shape from the maze's units, and fill it between two heights."""
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
        contours = [(shapely.get_coordinates(ring)[:-1] - corner) * sizes.scale for ring in rings]
        if not contours:
            return Manifold()
        return CrossSection(contours).extrude(top - bottom).translate((0, 0, bottom))

    thickness = HAIR * sizes.wall / sizes.scale
    is_full = np.isin(maze.kinds, (WALL, WILDCARD))
    full_parts = np.concatenate([_lines(maze, is_full), shapely.polygons(roofs(maze))])
    walls = _thickened(maze, full_parts, thickness)
    half_lines = _lines(maze, maze.kinds == HALF_WALL)
    half_walls = _thickened(maze, half_lines, HALF_THICKNESS * thickness)
    marks = raised(_marks(maze), sizes.base - MARK_DEPTH, 2 * sizes.base)
    foot = sizes.base / 2  # The walls begin inside the base.
    return (
        (raised(outline, 0, sizes.base) - marks)
        + raised(walls, foot, sizes.base + sizes.height)
        + raised(half_walls, foot, sizes.base + HALF_HEIGHT * sizes.height)
    )


def _lines(maze: Maze, chosen: Array) -> Array:
    """Return the flagged lines of a maze as shapely lines, joined end to end where they can."""
    lines = shapely.linestrings(maze.points[maze.lines[chosen]])
    return np.asarray(shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines))))


def _thickened(maze: Maze, parts: Array, thickness: float) -> Any:
    """Return the area within half the thickness of some parts. A grid keeps its square corners."""
    if grid_of(maze):
        grown = shapely.buffer(parts, thickness / 2, cap_style="square", join_style="mitre")
    else:
        grown = shapely.buffer(parts, thickness / 2, quad_segs=3)
    return shapely.union_all(grown).simplify(thickness / 1000)


def _marks(maze: Maze) -> Any:
    """Return a disc at the start and a square at each exit, as on a plan."""
    marks = [shapely.Point(centres(maze)[maze.start]).buffer(mark_radius(maze, maze.start))]
    for room in set(maze.exits) - {maze.start}:
        middle = shapely.Point(centres(maze)[room])
        marks.append(middle.buffer(mark_radius(maze, room), cap_style="square"))
    return shapely.union_all(marks)
