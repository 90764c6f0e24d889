"""A navigation mesh: a floor cut into triangles, to find ways round its corners and islands."""

from math import ceil, sqrt
from typing import Any

import numpy as np

from maze.base.arrays import Array, Point, distinct_rows, norm
from maze.model.polygons import triangles_of

TILE_CORNERS = 200


class NavMesh:
    """Of a shapely polygon. A portal is a side that two triangles share."""

    def __init__(self, floor: Any) -> None:
        import shapely

        self._floor, self._index = floor, shapely.STRtree(triangles := _triangles(floor))
        shapely.prepare(floor)
        rings = shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)
        # Side 3t + k leaves triangle t. Corners run anticlockwise, so the later is on the left.
        self._sides = np.stack([rings[:, 1:], rings[:, :3]], axis=2).reshape(-1, 2, 2)
        self._middles = self._sides.mean(axis=1)
        corners = distinct_rows(self._sides.reshape(-1, 2))[1].reshape(-1, 2)
        line = distinct_rows(np.sort(corners, axis=1))[1]
        order = np.argsort(line, kind="stable")
        twin = np.flatnonzero(np.diff(line[order]) == 0)
        self._opposite = np.full(len(line), -1)
        self._opposite[order[twin]], self._opposite[order[twin + 1]] = order[twin + 1], order[twin]
        self._walls = shapely.STRtree(shapely.linestrings(self._sides[self._opposite < 0]))
        self._graph = self._links()

    def portals(self, start: Point, goal: Point) -> Array | None:
        """(n, 2, 2) the left and right end of each to go through. None if there is no way."""
        import shapely
        from scipy.sparse.csgraph import dijkstra

        if not len(self._sides):
            return None
        first, last = self._index.nearest(shapely.points([start, goal])).tolist()
        if first == last:
            return self._sides[:0]
        ways_out, ways_in = 3 * first + np.arange(3), self._opposite[3 * last : 3 * last + 3]
        ways_in = ways_in[ways_in >= 0]
        lengths, before, _ = dijkstra(
            self._graph, indices=ways_out, min_only=True, return_predecessors=True
        )
        totals = lengths[ways_in] + norm(self._middles[ways_in] - goal)
        if not np.isfinite(totals).any():
            return None
        crossed = [int(ways_in[totals.argmin()])]
        while (side := int(before[crossed[-1]])) >= 0:
            crossed.append(side)
        return np.asarray(self._sides[crossed[::-1]])

    def way(self, start: Point, goal: Point, slack: float) -> Array:
        """(n, 2) points after `start`: portals' middles, less any that can safely be skipped.

        The two ends may be in doors, which are on the floor's edge, or within `slack` of that.
        """
        import shapely

        ends = np.array([start, goal])
        inward = (ends[::-1] - ends) * min(slack / (norm(ends[1] - ends[0]) or 1), 0.25)
        direct = self._floor.contains_properly(shapely.LineString(ends + inward))
        if direct or (portals := self.portals(start, goal)) is None:
            return ends[1:]
        way = np.concatenate([ends[:1], portals.mean(axis=1), ends[1:]])
        found, gaps = self._walls.query_nearest(shapely.points(way), None, True, all_matches=False)
        room, turn, idle = gaps[np.argsort(found[0])] / 2, 0, 0
        while idle < 2:  # every other point is tried at once, so a long way takes few rounds
            tried = np.arange(1 + turn, len(way) - 1, 2)
            shortcuts = shapely.linestrings(np.stack([way[tried - 1], way[tried + 1]], axis=1))
            skipped = np.delete(tried, self._walls.query(shortcuts, "dwithin", room[tried])[0])
            way, room = np.delete(way, skipped, axis=0), np.delete(room, skipped)
            turn, idle = 1 - turn, 0 if len(skipped) else idle + 1
        return way[1:]

    def _links(self) -> Any:
        """From each portal to the two other sides of the triangle that it leads into."""
        from scipy.sparse import csr_array

        portals = np.flatnonzero(self._opposite >= 0).repeat(2)
        entry = self._opposite[portals]
        onward = entry - entry % 3 + (entry + np.resize([1, 2], len(entry))) % 3
        lengths = norm(self._middles[onward] - self._middles[portals]) + 1e-300  # 0 is no link
        links = portals.astype(np.int32), onward.astype(np.int32)
        return csr_array((lengths, links), shape=(len(self._sides),) * 2)


def _triangles(area: Any) -> Array:
    """Twice the corners take four times as long to triangulate, so a large area is tiled first."""
    import shapely

    if (count := shapely.get_num_coordinates(area)) <= 2 * TILE_CORNERS:
        return triangles_of(area)
    left, bottom, right, top = area.bounds
    shares = np.linspace(0, 1, ceil(sqrt(count / TILE_CORNERS)) + 1)[1:-1]
    xs, ys = np.quantile(shapely.get_coordinates(area), shares, axis=0).T
    cuts = [[(x, bottom), (x, top)] for x in xs] + [[(left, y), (right, y)] for y in ys]
    lines = shapely.union_all([area.boundary, shapely.multilinestrings(cuts)])
    tiles = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    shapely.prepare(area)
    tiles = tiles[shapely.contains(area, shapely.point_on_surface(tiles))]
    return np.concatenate([triangles_of(tile) for tile in tiles])
