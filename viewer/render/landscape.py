"""The sky, the ground and the horizon, in the gaps where no wall ends the view.

Before and over the walls, shaders/ray.vert makes them from the faces. The maze stands on a convex
terrace of paving, with land beyond. Each gets triangles of its own, so that no pixel has to ask
which it is.
"""

from collections.abc import Sequence
from math import ceil, cos, pi, sin, tau
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array, Point, cross, norm
from maze.bsp.occlusion import OVERLAP
from viewer.render.frame import Frame
from viewer.render.vertices import CORNER_END, NO_RAYS, joined, rays

HORIZON_HEIGHT = 0.2  # as a share of sight, which is how far away the horizon stands

_FAN = np.array([[1], [1], [0], [0]])  # two corners on the rim, and two at the apex
_APEX = np.array([0, 0, 1, 1])


class Landscape(NamedTuple):
    """Each is (n, 4) RAY vertices, in the order to paint them."""

    sky: Array
    land: Array
    paving: Array
    horizon: Array


NO_LANDSCAPE = Landscape(NO_RAYS, NO_RAYS, NO_RAYS, NO_RAYS)


def landscape_of(frames: Sequence[Frame], eyes: Array) -> Landscape:
    terrace = frames[0].scene.terrace
    beyond_terrace = (eyes @ terrace.normals.T - terrace.reach).max(axis=1).tolist()
    parts = [
        _in_the_gaps(frame, view, outside=beyond >= 0)
        for view, (frame, beyond) in enumerate(zip(frames, beyond_terrace))
        if beyond >= 0 or frame.gaps
    ]
    return Landscape(*(joined([*each]) for each in zip(*parts))) if parts else NO_LANDSCAPE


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


def _in_the_gaps(frame: Frame, view: int, outside: bool) -> Landscape:
    def fan(rim: Array, rise: float, apex: int) -> Array:
        """Triangles from straight above (1) or below (-1) the eye, out to the rim at a height."""
        return rays(rim.take(CORNER_END, axis=1) * _FAN, np.where(_APEX, apex, rise), view)

    camera, gaps = frame.camera, open_edges(frame.gaps)
    corners = frame.scene.terrace.corners - (camera.x, camera.y)
    sides = np.roll(corners, -1, axis=0) - corners
    depths = cross(corners, sides)  # of the eye inside each side, times the side's length
    if outside:
        middle = np.broadcast_to(corners.mean(axis=0), corners.shape)
        whole = np.stack([corners, corners + sides, middle, middle], axis=1)
        land, paving = (
            fan(open_edges([frame.frustum.bearings]), 0, -1),
            rays(whole, -camera.z, view),
        )
    elif (depths > frame.frustum.reach * norm(sides)).all():
        land, paving = NO_RAYS, fan(gaps, 0, -1)
    else:
        ways = open_edges(_cut(frame.gaps, np.arctan2(corners[:, 1], corners[:, 0])))
        nearness = cross(ways[:, :, None], sides) / np.maximum(depths, 1e-12)
        edge = ways / nearness.max(axis=2, keepdims=True)
        strip = np.concatenate([0.99 * edge, ways[:, ::-1]], axis=1)
        land, paving = rays(strip, camera.z * (_APEX - 1), view), fan(edge, -camera.z, -1)
    slopes = HORIZON_HEIGHT * _APEX - camera.z / camera.sight
    return Landscape(fan(gaps, 0, 1), land, paving, rays(gaps[:, CORNER_END], slopes, view))


def _cut(gaps: list[tuple[float, float]], bearings: Array) -> list[tuple[float, float]]:
    """The gaps, divided at these bearings."""
    pieces: list[tuple[float, float]] = []
    for low, high in gaps:
        turned = np.sort(low + (bearings - low) % tau)
        stops = [low, *turned[turned < high].tolist(), high]
        pieces += zip(stops, stops[1:])
    return pieces
