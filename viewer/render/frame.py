"""Work out one frame with no OpenGL: what to paint and in what order, measured from the eye.

Measuring from the eye in float64, here, is what lets float32 draw a maze of any size or place.
"""

from dataclasses import dataclass
from math import ceil, cos, pi, sin

import numpy as np

from maze.base.arrays import Array, Box, Point, norm, pick, unit
from maze.base.spatial_index import box_of
from maze.bsp.frustum import Frustum, in_frustum
from maze.bsp.occlusion import OVERLAP
from maze.bsp.traverse import Visible, walk_in_frustum, walk_unoccluded
from maze.geometry.walls import HALF_HEIGHT
from maze.model.maze import HALF_WALL, OPEN
from viewer.base.camera import Camera
from viewer.render.beams import Beam, beams_from
from viewer.render.scene import Scene, Tops
from viewer.render.vertices import CASTER, FACE, RAY

SHADOW_REACH = 1.0  # walls this far outside the view can still darken it
FEW_CASTERS = 100  # so few are quicker to paint than to sort out
ORDER_TINT = 0.8  # how much of a face's texture the lens's colour replaces
SEAM = 2e-4  # radians by which tops overlap their neighbours, against cracks

_CORNER_END = np.array([0, 1, 1, 0])  # a face's corners: bottom left and right, top right and left
_CORNER_TOP = np.array([0, 0, 1, 1])
_NO_TOPS = np.zeros((0, 4), RAY)


@dataclass(frozen=True)
class PaintMode:
    """How to paint. Anything but the default is for showing how painting works."""

    limit: int | None = None  # paint only the first so many faces
    wrong_order: bool = False  # front to back
    cull_hidden: bool = True
    tinted: bool = False  # colour the faces by their place in the order


@dataclass(frozen=True)
class Frame:
    scene: Scene
    camera: Camera
    frustum: Frustum
    visible: Visible
    culled: bool  # whether occlusion culling left out hidden walls

    closed: Array  # (n, 2, 2) the walls that end the view
    gaps: list[tuple[float, float]]  # the bearings between which none does

    order: Array  # (n,) the fragments in view, first to be painted first
    faces: Array  # (m, 4) FACE vertices of those painted
    ground: Array  # (n, 4) RAY vertices, like the next three
    sky: Array
    half_tops: Array
    full_tops: Array
    beams: list[Beam]
    region: Box  # round all that can be seen


def plan_frame(scene: Scene, camera: Camera, mode: PaintMode) -> Frame:
    frustum = camera.frustum()
    culled = mode.cull_hidden and not camera.above_walls
    tree = scene.tree
    visible = (
        walk_unoccluded(tree, scene.solid, frustum) if culled else walk_in_frustum(tree, frustum)
    )
    order = visible.fragments[::-1] if mode.wrong_order else visible.fragments
    painted = order[: mode.limit]
    finished = len(painted) == len(order)

    ends = tree.ends[painted] - (camera.x, camera.y)
    if culled and finished and not mode.wrong_order:  # paint only what shows: pixels cost most
        share = visible.shares[:, :, None]
        ends = ends[:, :1] * (1 - share) + ends[:, 1:] * share
        closed, gaps = ends[scene.solid[painted]], visible.gaps
    else:
        closed, gaps = ends[:0], [frustum.bearings]
    opening = open_edges(gaps)
    seen = np.concatenate([closed, 1.05 * frustum.reach * opening, np.zeros((1, 2, 2))])
    left, bottom, right, top = box_of(np.clip(seen, -frustum.reach, frustum.reach))
    region = left + camera.x, bottom + camera.y, right + camera.x, top + camera.y

    faces = _face_corners(scene, camera, painted, ends)
    if mode.tinted:
        colours = order_colours(len(order))[: len(painted), None]
        faces["order_tint"] = np.insert(colours, 3, ORDER_TINT, axis=2)
    half_tops = full_tops = _NO_TOPS
    if finished:
        half_tops = _tops(scene.half_tops, frustum, region, HALF_HEIGHT - camera.z)
    if finished and camera.above_walls:
        full_tops = _tops(scene.full_tops, frustum, region, 1 - camera.z)
    return Frame(
        scene,
        camera,
        frustum,
        visible,
        culled,
        closed,
        gaps,
        order,
        faces,
        ground=fan(closed, opening, -camera.z),
        sky=fan(closed, opening, max(1 - camera.z, 1e-9)),
        half_tops=half_tops,
        full_tops=full_tops,
        beams=beams_from(frustum, scene.beams),
        region=region,
    )


def order_colours(count: int) -> Array:
    """(count, 3): dark blue for the first face painted, through green, to yellow for the last."""
    stops = np.array(
        [(0.3, 0.14, 0.52), (0.2, 0.42, 0.7), (0.15, 0.7, 0.6), (0.55, 0.86, 0.3), (1, 0.92, 0.2)]
    )
    at = np.linspace(0, len(stops) - 1, count)
    return np.stack([np.interp(at, range(len(stops)), channel) for channel in stops.T], axis=1)


def _face_corners(scene: Scene, camera: Camera, fragments: Array, ends: Array) -> Array:
    """Textures are placed by the whole face, so they run on across a cut."""
    face = scene.tree.faces[fragments]
    whole = scene.faces.ends[face] - (camera.x, camera.y)
    corners = upright_corners(ends)
    corners["along"] = (scene.faces.along[face, None] + norm(ends - whole[:, :1]))[:, _CORNER_END]
    corners["edge"] = whole[:, 1:] - whole[:, :1]
    corners["kind"] = scene.faces.kinds[face, None]
    corners["variant"] = scene.faces.variants[face, None]
    return corners


def upright_corners(ends: Array) -> Array:
    """(n, 4): the vertices of the upright faces on (n, 2, 2) lines, with no texture yet."""
    corners = np.zeros((len(ends), 4), FACE)
    corners["position"] = ends[:, _CORNER_END]
    corners["top"] = _CORNER_TOP
    return corners


def open_edges(gaps: list[tuple[float, float]]) -> Array:
    """(n, 2, 2): the gaps as pairs of unit vectors, no more than 30 degrees apart."""
    pairs: list[tuple[Point, Point]] = []
    for low, high in gaps:
        low, high = low - OVERLAP, high + OVERLAP
        count = ceil((high - low) / (pi / 6))
        bearings = [low + (high - low) * i / count for i in range(count + 1)]
        ways = [(cos(bearing), sin(bearing)) for bearing in bearings]
        pairs += zip(ways, ways[1:])
    return np.array(pairs).reshape(-1, 2, 2)


def fan(closed: Array, opening: Array, rise: float) -> Array:
    """Triangles from straight below or above the eye: out to each wall, or else to the horizon."""
    fan = np.zeros((len(closed) + len(opening), 4, 3), np.float32)
    fan[:, :2, :2] = np.concatenate([1.01 * closed, opening])
    fan[: len(closed), :2, 2] = rise
    fan[:, 2:, 2] = 1 if rise > 0 else -1
    return rays(fan)


def rays(directions: Array) -> Array:
    return directions.view(RAY)[..., 0]


def _tops(tops: Tops, frustum: Frustum, region: Box, rise: float) -> Array:
    if not len(tops.quads):
        return _NO_TOPS
    quads = tops.quads[tops.index.touching(region)]
    by_corner = quads.transpose(1, 2, 0)
    quads = quads[in_frustum(frustum, *np.minimum.reduce(by_corner), *np.maximum.reduce(by_corner))]
    quads -= (frustum.x, frustum.y)
    # A top is never cut, so its edges do not share their corners with what they border.
    onward = unit(np.roll(quads, -1, axis=1) - quads)
    outward = np.roll(onward, 1, axis=1) - onward
    corners = np.full((len(quads), 4, 3), rise, np.float32)
    corners[:, :, :2] = quads + SEAM * (norm(quads)[..., None] - rise) * outward
    return rays(corners)


def shade_casters(frame: Frame) -> Array:
    """(n, 4) CASTER vertices: the walls that darken the view."""
    walls, camera = frame.scene.walls, frame.camera
    left, bottom, right, top = frame.region
    near = walls.index.touching(
        (left - SHADOW_REACH, bottom - SHADOW_REACH, right + SHADOW_REACH, top + SHADOW_REACH)
    )
    near = near[walls.kinds[near] != OPEN]
    if len(near) > FEW_CASTERS:
        a, b = pick(walls.posts, walls.ends[near].T)
        low, high = np.minimum(a, b) - SHADOW_REACH, np.maximum(a, b) + SHADOW_REACH
        near = near[in_frustum(frame.frustum, *low.T, *high.T)]
    posts = walls.ends[near]
    casters = np.empty((len(near), 4), CASTER)
    casters["wall"] = (walls.posts[posts] - (camera.x, camera.y)).reshape(-1, 1, 4)
    casters["height"] = np.where(walls.kinds[near, None] == HALF_WALL, HALF_HEIGHT, 1)
    casters["thickness"] = (walls.thickness[posts[:, :1]] + walls.thickness[posts[:, 1:]]) / 2
    return casters
