"""What lies round the maze: land beyond the edge of the paving, and a horizon beyond that.

The paving is a convex terrace. Land and paving get triangles of their own, so that no pixel has to
ask which it is.
"""

from math import tau

import numpy as np

from maze.base.arrays import Array, cross, norm
from viewer.render.frame import Frame, fan, open_edges, rays

HORIZON_HEIGHT = 0.2  # as a share of sight, which is how far away the horizon stands


def paving_and_land(frame: Frame) -> tuple[Array, Array]:
    """The ground as two sets of RAY vertices. The land is to be painted first."""
    camera, no_land = frame.camera, frame.ground[:0]
    corners = frame.scene.terrace - (camera.x, camera.y)
    sides = np.roll(corners, -1, axis=0) - corners
    depths = cross(corners, sides)  # of the eye inside each side, times the side's length
    if depths.min() <= 0:
        edge = np.stack([corners, corners + sides], axis=1)
        whole = np.concatenate([edge, np.broadcast_to(corners.mean(axis=0), edge.shape)], axis=1)
        return rays(np.insert(whole, 2, -camera.z, axis=2).astype(np.float32)), frame.ground
    if not frame.gaps or (depths > frame.frustum.reach * norm(sides)).all():
        return frame.ground, no_land

    ways = open_edges(_cut(frame.gaps, np.arctan2(corners[:, 1], corners[:, 0])))
    edge = ways / (cross(ways[:, :, None], sides) / depths).max(axis=2, keepdims=True)
    land = np.zeros((len(edge), 4, 3), np.float32)
    land[:, :2, :2], land[:, :2, 2], land[:, 2:, :2] = 0.99 * edge, -camera.z, ways[:, ::-1]
    walled = frame.ground[: len(frame.closed)]
    return np.concatenate([walled, fan(edge / 1.01, edge[:0], -camera.z)]), rays(land)


def horizon_band(frame: Frame) -> Array:
    """RAY vertices: as much of the horizon as stands over the walls, or in the gaps between."""
    camera = frame.camera
    foot = -camera.z / camera.sight  # as a slope, like the next two
    ends = np.concatenate([frame.closed, open_edges(frame.gaps)])
    run = norm(ends)
    low, high = np.full_like(run, foot), (foot + HORIZON_HEIGHT) * run
    low[: len(frame.closed)] = 1 - camera.z
    band = np.empty((len(ends), 4, 3), np.float32)
    band[:, :2, :2], band[:, :2, 2] = ends, low
    band[:, 2:, :2], band[:, 2:, 2] = ends[:, ::-1], np.maximum(low, high)[:, ::-1]
    return rays(band[(high > low).any(axis=1)])


def _cut(gaps: list[tuple[float, float]], bearings: Array) -> list[tuple[float, float]]:
    """The gaps, divided at these bearings."""
    pieces: list[tuple[float, float]] = []
    for low, high in gaps:
        turned = np.sort(low + (bearings - low) % tau)
        stops = [low, *turned[turned < high].tolist(), high]
        pieces += zip(stops, stops[1:])
    return pieces
