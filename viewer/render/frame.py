"""Work out one frame with no OpenGL: which faces to paint, and in what order."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array
from maze.bsp.frustum import Frustum
from maze.bsp.traverse import Visible, walk_in_frustum, walk_unoccluded
from viewer.base.camera import Camera
from viewer.render.scene import Scene


@dataclass(frozen=True)
class PaintMode:
    """How to paint. Anything but the default is for showing how painting works."""

    limit: int | None = None  # paint only the first so many faces
    building: bool = False  # the limit counts splitters instead, and their faces are painted
    wrong_order: bool = False  # front to back
    cull_hidden: bool = True
    tinted: bool = False  # colour the faces by their place in the order


class Frame(NamedTuple):
    scene: Scene
    camera: Camera
    frustum: Frustum
    mode: PaintMode
    visible: Visible
    culled: bool  # whether occlusion culling left out hidden walls
    order: Array  # (n,) the fragments in view, first to be painted first
    painted: Array  # as many of those as the mode allows
    trimmed: bool  # whether only what shows of each is painted, since pixels cost most

    @property
    def finished(self) -> bool:
        return len(self.painted) == len(self.order)

    @property
    def steps(self) -> int:
        """The most that the mode's limit can count."""
        return len(self.scene.tree.leading_to(self.order) if self.mode.building else self.order)

    @property
    def nodes(self) -> Array:
        """Those that were visited; or in the build, those made so far."""
        if self.mode.building:
            return self.scene.tree.leading_to(self.order)[: self.mode.limit]
        return self.visible.visited

    @property
    def tints(self) -> Array:
        """(n, 3) for the faces painted, by their place in the whole order."""
        return order_colours(len(self.order))[np.isin(self.order, self.painted)]

    @property
    def gaps(self) -> list[tuple[float, float]]:
        """The bearings between which no wall ends the view."""
        return self.visible.gaps if self.trimmed else [self.frustum.bearings]


def plan_frame(scene: Scene, camera: Camera, mode: PaintMode) -> Frame:
    frustum, tree = camera.frustum(), scene.tree
    culled = mode.cull_hidden and not camera.above_walls
    visible = (
        walk_unoccluded(tree, scene.solid, frustum) if culled else walk_in_frustum(tree, frustum)
    )
    order = visible.fragments[::-1] if mode.wrong_order else visible.fragments
    painted = order[: mode.limit]
    if mode.building:
        painted = order[np.isin(tree.node_of(order), tree.leading_to(order)[: mode.limit])]
    trimmed = culled and len(painted) == len(order) and not mode.wrong_order
    return Frame(scene, camera, frustum, mode, visible, culled, order, painted, trimmed)


def order_colours(count: int) -> Array:
    """(count, 3): dark blue for the first face painted, through green, to yellow for the last."""
    stops = np.array(
        [(0.3, 0.14, 0.52), (0.2, 0.42, 0.7), (0.15, 0.7, 0.6), (0.55, 0.86, 0.3), (1, 0.92, 0.2)]
    )
    at = np.linspace(0, len(stops) - 1, count)
    return np.stack([np.interp(at, range(len(stops)), channel) for channel in stops.T], axis=1)
