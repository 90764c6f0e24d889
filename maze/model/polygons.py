"""Polygons: a Maze from rooms that are given as such, and the triangles of one."""

from typing import Any

import numpy as np

from maze.base.arrays import Array, bounds, distinct_rows, offsets, ranks
from maze.model.maze import NO_ROOM, WALL, Maze

DECIMALS = 6


def from_polygons(
    corners: Array, sizes: Array, kinds: Array | None = None, loose: Array | None = None
) -> Maze:
    """From each room's corners, anticlockwise.

    Neighbours must have the same corners where they touch.

    `kinds` is that of the side that leaves each corner; without it, all are walls. `loose` are
    the ends (n, 2, 2) of further walls, which bound no room.
    """
    corners = np.round(corners, DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
    extra = np.zeros((0, 2)) if loose is None else np.round(loose, DECIMALS).reshape(-1, 2) + 0.0
    everything = np.concatenate([corners, extra])
    width, height = bounds(everything)[1].tolist()
    everything = np.concatenate([everything, [(0, 0), (width, 0), (0, height), (width, height)]])
    first, point = distinct_rows(everything)
    room = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    following = (ranks(sizes) + 1) % sizes[room] + offsets(sizes)[room]
    a, b = point[: len(corners)], point[following]
    kinds = (np.full(len(a), WALL) if kinds is None else kinds)[a != b]
    room, a, b = room[a != b], a[a != b], b[a != b]

    keys = np.minimum(a, b).astype(np.int64) * len(first) + np.maximum(a, b)
    keys, line = np.unique(keys, return_inverse=True)
    sides = np.full((len(keys), 2), NO_ROOM, np.int32)
    sides[line, (a > b).astype(int)] = room
    line_kinds = np.empty(len(keys), np.uint8)
    line_kinds[line] = kinds
    lines = np.stack(np.divmod(keys, len(first)), axis=1).astype(np.int32)
    walls = point[len(corners) : -4].reshape(-1, 2)
    return Maze(
        size=(width, height),
        points=everything[first],
        lines=np.concatenate([lines, walls]),
        kinds=np.pad(line_kinds, (0, len(walls)), constant_values=WALL),
        sides=np.pad(sides, ((0, len(walls)), (0, 0)), constant_values=NO_ROOM),
        room_lines=line.astype(np.int32),
        room_offsets=offsets(np.bincount(room)),
        start=0,
        exits=(0,),
    )


def area_within(lines: Any) -> Any:
    """What an array of closed shapely lines encloses, less its islands."""
    import shapely

    with np.errstate(invalid="ignore"):  # GEOS divides by zero where a ring has no area
        pieces, length = shapely.get_parts(shapely.polygonize(lines)), shapely.length(lines).sum()
        # `build_area` compares every pair of islands, so it is kept for where no one piece will do.
        whole = pieces[np.isclose(shapely.length(pieces), length, rtol=1e-12, atol=0)]
        return whole[0] if len(whole) else shapely.build_area(shapely.multilinestrings(lines))


def triangles_of(area: Any) -> Array:
    """The shapely triangles that fill a shapely polygon."""
    import shapely

    try:
        return np.asarray(shapely.get_parts(shapely.constrained_delaunay_triangles(area)))
    except shapely.errors.GEOSException:
        # GEOS gives up on some slivers. With corners close together, sides need no constraint.
        loose = shapely.get_parts(shapely.delaunay_triangles(area.segmentize(area.length / 400)))
        return np.asarray(loose[shapely.intersects(area, shapely.centroid(loose))])
