"""Lay out the shadow map: a square texture that shows, from above, where the walls cast shadows.

A patch is a rectangle of the map that stands for a rectangle of the ground. A maze that fits is one
patch, which is painted once and stays while there is room. In a larger maze, each frame gets a
patch for just what it sees. In both cases the texels (the map's pixels) are fixed to the ground, so
shadows hold still while the eye moves.
"""

from math import ceil, floor
from typing import NamedTuple
from weakref import ref

import numpy as np

from maze.base.arrays import Array, Box, pick
from maze.bsp.frustum import Frustum, in_frustum
from maze.geometry.walls import Walls
from viewer.base.camera import SIGHT
from viewer.render.mesh import Mesh
from viewer.render.scene import Scene
from viewer.render.torches import torches_of
from viewer.render.vertices import CASTER, TORCH

SIDE = 2048  # The map is this many texels wide and high.
FINE_DENSITY = 24  # A wall height is this many texels long, except in a thumbnail.
THUMBNAIL_DENSITY = 9
WIDEST_THUMBNAIL = 200  # This is in pixels.
FULLEST = 0.6  # Several mazes may fill this much of the map, which leaves room for new ones.
BORDER = 3  # A patch has this many spare texels on each side.
SHADOW_RANGE = 1.0  # A wall this many wall heights outside the view can still darken it.
FEW_WALLS = 100  # Up to this many walls are quicker to paint than to test against the frustum.


class Patch(NamedTuple):
    """A rectangle of the shadow map, and the ground that it stands for."""

    x: float  # Its bottom left corner is at (x, y) on the ground.
    y: float
    left: int  # These four give its place on the map, in texels.
    bottom: int
    width: int
    height: int
    density: float  # A wall height is this many texels long.


class ShadowLayout(NamedTuple):
    """The patches of the shadow map that a batch of frames uses."""

    patches: list[Patch]  # Each frame looks up one of these.
    unpainted: list[int]  # The patches of these frames must be painted first.
    afresh: bool  # The map must be cleared before that.
    # These are all the whole mazes on the map, oldest first. There are none if each frame has its
    # own patch. Weak references let old scenes be freed.
    mazes: dict[ref[Scene], Patch]


def density_for(frame_width: int) -> int:
    """Return how many texels a wall height needs in a picture that is so many pixels wide."""
    return FINE_DENSITY if frame_width > WIDEST_THUMBNAIL else THUMBNAIL_DENSITY


def lay_out(mesh: Mesh, density: int, last: ShadowLayout | None) -> ShadowLayout | None:
    """Return the patches for a mesh's frames, or None if they do not fit. One frame always does.

    Whole mazes from the `last` layout are used again, so a maze's shadows are painted only once.
    """
    if mesh.highest_eye <= 1:
        kept = last.mazes if last and last.patches[0].density == density else {}
        # A lone new maze begins a new map, so that its pixels do not depend on what came before.
        if len(mesh.scenes) == 1 and ref(mesh.scenes[0]) not in kept:
            kept = {}
        layout = _whole_mazes(mesh, density, kept) if kept else None
        if not layout and _worth_keeping(mesh, density):
            layout = _whole_mazes(mesh, density, {})
        if layout:
            return layout

    patches: list[Patch] = []
    for frame, region in zip(mesh.frames, mesh.regions):
        # A higher eye sees further, so its patch is coarser.
        patch = _placed(_patch(region, density * SIGHT / frame.camera.sight), patches)
        if not patch:
            return None
        patches.append(patch)
    return ShadowLayout(patches, list(range(len(patches))), afresh=True, mazes={})


def _worth_keeping(mesh: Mesh, density: int) -> bool:
    """Return whether a new map of whole mazes would last, with other meshes like this one on it.

    Painting whole mazes again at every step takes four times as long as a patch for each frame.
    """
    if len(mesh.scenes) == 1:
        return True
    area = sum((2 * (scene.extent + SHADOW_RANGE) * density) ** 2 for scene in mesh.scenes)
    return area * mesh.turns < FULLEST * SIDE**2


def _whole_mazes(mesh: Mesh, density: int, kept: dict[ref[Scene], Patch]) -> ShadowLayout | None:
    """Add the mesh's mazes to those that are kept on the map, or return None if they do not fit."""
    mazes = dict(kept)
    patches = []
    unpainted = []
    for view, frame in enumerate(mesh.frames):
        key = ref(frame.scene)
        if key not in mazes:
            extent = frame.scene.extent + SHADOW_RANGE
            whole = _patch((-extent, -extent, extent, extent), density)
            patch = _placed(whole, list(mazes.values()))
            if not patch:
                return None
            mazes[key] = patch
            unpainted.append(view)
        patches.append(mazes[key])
    return ShadowLayout(patches, unpainted, afresh=not kept, mazes=mazes)


def _placed(patch: Patch, earlier: list[Patch]) -> Patch | None:
    """Place a patch to the right of the last, or in a new row. Return None if it cannot fit."""
    left = bottom = 0
    if earlier:
        left, bottom = earlier[-1].left + earlier[-1].width, earlier[-1].bottom
        if left + patch.width > SIDE:
            left, bottom = 0, max(each.bottom + each.height for each in earlier)
    if max(left + patch.width, bottom + patch.height) > SIDE:
        return None
    return patch._replace(left=left, bottom=bottom)


def placement(patch: Patch, x: float, y: float) -> tuple[float, float, float, float]:
    """Return the `shadow_place` of shaders/views.glsl, for an eye at (x, y)."""
    column = patch.left + (x - patch.x) * patch.density
    row = patch.bottom + (y - patch.y) * patch.density
    return column / SIDE, row / SIDE, patch.density / SIDE, 1.5 / patch.density


def shadow_casters(mesh: Mesh, layout: ShadowLayout) -> Array:
    """Return the CASTER vertices of the walls that may darken each unpainted patch."""
    ends = []
    sizes = []
    for view in layout.unpainted:
        frame = mesh.frames[view]
        walls = frame.scene.walls
        if layout.mazes:
            chosen = np.arange(len(walls.ends))
        else:
            chosen = _walls_near(walls, mesh.regions[view], frame.frustum)
        ends.append(pick(walls.vertices, pick(walls.ends, chosen)))
        sizes.append(pick(frame.scene.wall_sizes, chosen))

    patches = _patch_table(layout, ends)
    casters = np.empty(len(patches), CASTER)
    casters["wall"] = (np.concatenate(ends) - patches[:, None, :2]).reshape(-1, 4)
    casters["size"] = np.concatenate(sizes)
    casters["patch_box"] = patches[:, 2:6]
    casters["density"] = patches[:, 6]
    return casters.repeat(4).reshape(-1, 4)  # The shader moves the four corners apart.


def torch_lights(mesh: Mesh, layout: ShadowLayout) -> Array:
    """Return the TORCH vertices of the torches that may light each unpainted patch."""
    places = []
    normals = []
    for view in layout.unpainted:
        torches = torches_of(mesh.frames[view].scene)
        if layout.mazes:
            chosen = np.arange(len(torches.places))
        else:
            chosen = torches.index.touching(mesh.regions[view])
        places.append(torches.places[chosen])
        normals.append(torches.normals[chosen])

    patches = _patch_table(layout, places)
    lights = np.empty(len(patches), TORCH)
    lights["position"] = np.concatenate(places) - patches[:, :2]
    lights["normal"] = np.concatenate(normals)
    lights["patch_box"] = patches[:, 2:6]
    lights["density"] = patches[:, 6]
    return lights.repeat(4).reshape(-1, 4)


def _patch_table(layout: ShadowLayout, items_by_patch: list[Array]) -> Array:
    """Return a row for each item of the unpainted patches, which holds the fields of its Patch."""
    patches = np.array([layout.patches[view] for view in layout.unpainted])
    return patches.repeat([len(items) for items in items_by_patch], axis=0)


def _patch(region: Box, density: float) -> Patch:
    """Return a patch of whole texels that covers a region, not yet placed on the map."""
    left, bottom = floor(region[0] * density) - BORDER, floor(region[1] * density) - BORDER
    right, top = ceil(region[2] * density) + BORDER, ceil(region[3] * density) + BORDER
    return Patch(left / density, bottom / density, 0, 0, right - left, top - bottom, density)


def _walls_near(walls: Walls, region: Box, frustum: Frustum) -> Array:
    """Return the numbers of the walls whose shadows may fall on what one frame sees."""
    left, bottom, right, top = region
    grown = left - SHADOW_RANGE, bottom - SHADOW_RANGE, right + SHADOW_RANGE, top + SHADOW_RANGE
    near = walls.index.touching(grown)
    if len(near) <= FEW_WALLS:
        return near
    starts, ends = pick(walls.vertices, walls.ends[near].T)
    low = np.minimum(starts, ends) - SHADOW_RANGE
    high = np.maximum(starts, ends) + SHADOW_RANGE
    return np.asarray(near[in_frustum(frustum, *low.T, *high.T)])
