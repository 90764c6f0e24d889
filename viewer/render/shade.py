"""Lay out the shade map: a plan of the light and shade on the ground, in patches.

A maze that fits is one patch, painted once. In a larger one each frame gets a patch for what it
sees. Texels are fixed to the ground either way, so shadows hold still while the eye moves.
"""

from math import ceil, floor
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array, Box, pick
from maze.bsp.frustum import Frustum, in_frustum
from maze.geometry.walls import Walls
from viewer.base.camera import SIGHT
from viewer.render.mesh import FEW_QUADS, Mesh
from viewer.render.vertices import CASTER

SIDE = 2048  # texels of the map
FINEST, COARSEST = 24, 9  # texels a wall height: for a wide picture, and for a thumbnail
WIDEST_THUMBNAIL = 200  # pixels
BORDER = 3  # texels
SHADOW_REACH = 1.0  # walls this far outside the view can still darken it


class Patch(NamedTuple):
    x: float  # the ground at its corner
    y: float
    left: int  # and its place on the map
    bottom: int
    width: int
    height: int
    density: float


class Layout(NamedTuple):
    patches: list[Patch]
    whole: bool  # whether there is one for all the frames, or else one for each


def density_for(frame_width: int) -> int:
    return FINEST if frame_width > WIDEST_THUMBNAIL else COARSEST


def lay_out(mesh: Mesh, density: int) -> Layout | None:
    """None if there is not room for so many frames. There always is for one."""
    reach = mesh.scene.extent + SHADOW_REACH
    whole = _patch((-reach, -reach, reach, reach), density)
    if whole.width <= SIDE and not any(frame.camera.above_walls for frame in mesh.frames):
        return Layout([whole], whole=True)
    patches, left, bottom, top = [], 0, 0, 0
    for frame, region in zip(mesh.frames, mesh.regions):
        patch = _patch(region, density * SIGHT / frame.camera.sight)  # coarser from higher up
        if left + patch.width > SIDE:
            left, bottom = 0, top
        patches.append(patch._replace(left=left, bottom=bottom))
        left, top = left + patch.width, max(top, bottom + patch.height)
    return Layout(patches, whole=False) if top <= SIDE else None


def placement(patch: Patch, x: float, y: float) -> tuple[float, float, float, float]:
    """`shade_place` in shaders/common.glsl, for an eye at (x, y)."""
    u, v = patch.left + (x - patch.x) * patch.density, patch.bottom + (y - patch.y) * patch.density
    return u / SIDE, v / SIDE, patch.density / SIDE, 1.5 / patch.density


def shade_casters(mesh: Mesh, layout: Layout) -> Array:
    """(n, 4) CASTER vertices: the walls that darken each patch."""
    walls = mesh.scene.walls
    found = (
        [np.arange(len(walls.ends))]
        if layout.whole
        else [_near(walls, box, frame.frustum) for frame, box in zip(mesh.frames, mesh.regions)]
    )
    near = np.concatenate(found)
    patches = np.array(layout.patches).repeat([len(each) for each in found], axis=0)
    casters = np.empty((len(near), 1), CASTER)
    casters["wall"] = (pick(walls.posts, pick(walls.ends, near)) - patches[:, None, :2]).reshape(
        -1, 1, 4
    )
    casters["size"], casters["patch_box"] = (
        pick(mesh.scene.wall_sizes, near)[:, None],
        patches[:, None, 2:6],
    )
    casters["density"] = patches[:, 6:]
    return casters.view(np.float32).repeat(4, axis=0).view(CASTER).reshape(-1, 4)


def _patch(region: Box, density: float) -> Patch:
    left, bottom = floor(region[0] * density) - BORDER, floor(region[1] * density) - BORDER
    right, top = ceil(region[2] * density) + BORDER, ceil(region[3] * density) + BORDER
    return Patch(left / density, bottom / density, 0, 0, right - left, top - bottom, density)


def _near(walls: Walls, region: Box, frustum: Frustum) -> Array:
    left, bottom, right, top = region
    near = walls.index.touching(
        (left - SHADOW_REACH, bottom - SHADOW_REACH, right + SHADOW_REACH, top + SHADOW_REACH)
    )
    if len(near) > FEW_QUADS:
        a, b = pick(walls.posts, walls.ends[near].T)
        low, high = np.minimum(a, b) - SHADOW_REACH, np.maximum(a, b) + SHADOW_REACH
        near = near[in_frustum(frustum, *low.T, *high.T)]
    return near
