"""Walls as loose strokes, and the tidying that makes them meet exactly."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from scipy.spatial import Delaunay, QhullError, cKDTree

from maze.base.arrays import Array, distinct_rows, nearest_share, norm, segments
from maze.base.errors import MazeError
from maze.base.limits import MAX_SVG_STROKES
from maze.model.maze import OPEN

OPEN_OUTLINE = "the drawing's outline is mostly open, so it is no drawing of a maze's walls"
TANGLED = f"the drawing's lines are too tangled, or pass the limit of {MAX_SVG_STROKES:,} pieces"
ON_LINE = 0.7  # tolerances: under 1, so that a line never takes in its own ends' neighbours
MOST_HALVINGS = 16  # of one line: by then its pieces are far shorter than the tolerance
BATCH = 256  # lines crossed at a time, so that a tangle is refused before it fills the memory

Edge = tuple[int, int]
Drawn = dict[Edge, int]  # the kind of each edge, whose lower point comes first


@dataclass(frozen=True)
class Drawing:
    ends: Array  # (n, 2, 2), with y down
    kinds: Array  # (n,)
    stroke: float  # how wide the lines are drawn
    blocks: list[Any]  # filled polygons
    starts: Array  # (n, 2)
    exits: Array


def triangulate(ends: Array, kinds: Array, tolerance: float) -> tuple[Array, Array, Drawn]:
    """Points, anticlockwise triangles that fill their hull, and the edges that were drawn."""
    if len(ends) > MAX_SVG_STROKES:
        limit = f"the limit of {MAX_SVG_STROKES:,} for a drawing that is no square lattice"
        raise MazeError(f"its {len(ends):,} lines are past {limit}")
    hull = shapely.get_coordinates(shapely.convex_hull(shapely.multipoints(ends.reshape(-1, 2))))
    ends = np.concatenate([ends, segments(hull)])
    kinds = np.concatenate([kinds, np.full(len(hull) - 1, OPEN)])
    points, lines = _welded(np.concatenate([ends.reshape(-1, 2), _crossings(ends)]), tolerance)
    pairs = lines[: 2 * len(ends)].reshape(-1, 2).tolist()
    by_kind = sorted(zip(kinds.tolist(), pairs))  # so that a wall overwrites an open edge
    drawn = {edge_of(p, q): kind for kind, (p, q) in by_kind if p != q}
    for _ in range(2):  # bending a line through one point can bring it near another
        drawn = _through_near_points(points, drawn, tolerance)
    return conforming(points, drawn)


def edge_of(p: int, q: int) -> Edge:
    return min(p, q), max(p, q)


def _crossings(ends: Array) -> Array:
    strokes = shapely.linestrings(ends)
    tree, found = shapely.STRtree(strokes), [np.zeros((0, 2))]
    for first in range(0, len(strokes), BATCH):
        one, other = tree.query(strokes[first : first + BATCH], predicate="crosses")
        found.append(
            shapely.get_coordinates(shapely.intersection(strokes[first + one], strokes[other]))
        )
        if sum(map(len, found)) > MAX_SVG_STROKES:
            raise MazeError(TANGLED)
    return np.concatenate(found)


def _welded(points: Array, tolerance: float) -> tuple[Array, Array]:
    """Fewer points, none within the tolerance of another, and which each old point becomes."""
    first, same = distinct_rows(points)
    points, tree = points[first], cKDTree(points[first])
    leader = np.full(len(points), -1)
    for point in np.argsort(-np.bincount(same), kind="stable").tolist():  # junctions stay put
        if leader[point] < 0:
            near = np.array(tree.query_ball_point(points[point], tolerance))
            leader[near[leader[near] < 0]] = point
    kept, index = np.unique(leader, return_inverse=True)
    return points[kept], index[same]


def _through_near_points(points: Array, drawn: Drawn, tolerance: float) -> Drawn:
    """Divide each line at the points that almost lie on it."""
    if not drawn:
        raise MazeError(OPEN_OUTLINE)
    lines = np.array(list(drawn))
    line, point = shapely.STRtree(shapely.points(points)).query(
        shapely.linestrings(points[lines]), "dwithin", ON_LINE * tolerance
    )
    share = nearest_share(points[point], points[lines[line, 0]], points[lines[line, 1]])
    order = np.lexsort((share, line))
    line, point, kinds = line[order].tolist(), point[order].tolist(), list(drawn.values())
    divided: Drawn = {}
    for this, following, p, q in zip(line, line[1:], point, point[1:]):
        if this == following:
            divided[edge_of(p, q)] = max(kinds[this], divided.get(edge_of(p, q), OPEN))
    return divided


def conforming(points: Array, drawn: Drawn) -> tuple[Array, Array, Drawn]:
    """Halve each drawn line that is no edge of the Delaunay triangulation, until all are."""
    for _ in range(MOST_HALVINGS):
        try:
            triangles = Delaunay(points - points.mean(axis=0)).simplices
        except QhullError:
            raise MazeError(OPEN_OUTLINE) from None
        present = {
            edge_of(p, q) for a, b, c in triangles.tolist() for p, q in ((a, b), (b, c), (c, a))
        }
        missing = [line for line in drawn if line not in present]
        if not missing:
            return points, triangles, drawn
        for middle, (p, q) in enumerate(missing, len(points)):
            drawn[p, middle] = drawn[q, middle] = drawn.pop((p, q))
        points = np.concatenate([points, points[np.array(missing)].mean(axis=1)])
        if len(points) > 2 * MAX_SVG_STROKES:
            break
    raise MazeError(TANGLED)


def corridor_width(ends: Array) -> float:
    """A maze's floor is about as long as its walls: its area over their length is its width."""
    area = shapely.convex_hull(shapely.multipoints(ends.reshape(-1, 2))).area
    return float(area / norm(ends[:, 1] - ends[:, 0]).sum())
