"""Undo the slant of a photograph, from the four corners of the maze or of its page."""

from typing import Any

import numpy as np
import shapely

from maze.base.arrays import Array, cross, dot, norm, unit
from maze.formats.common.placement import projected

QUAD_FILL = 0.95, 0.9  # of its quadrilateral: a rectangle's hull fills more, and so does it
MOST_SKEW = 0.6  # cosine of a corner: more is a shape drawn so, and no slant
KNOBS = 0.08  # of its size: smaller things that stick out of a shape are ignored
FOCAL_LENGTH = 0.9  # of the picture's longer side, as on a phone
SLANTED = 0.03  # by which opposite sides differ in length, if the camera was not square on
NEARLY_SQUARE = 1.12  # seen at a slant, a shape this near to a square is taken for one
UPRIGHT = 0.004  # of its size: corners that are out by less were drawn true


def straightening(shapes: list[Any], size: tuple[int, ...]) -> Array:
    """The (3, 3) map that makes an upright rectangle of the first shape that is a quadrilateral."""
    for quad in (quad for shape in shapes if (quad := _quadrilateral(shape)) is not None):
        to_picture = _from_unit_square(quad)
        top, right, bottom, left = norm(np.roll(quad, -1, axis=0) - quad)
        slanted = max(abs(top / bottom - 1), abs(left / right - 1)) > SLANTED
        # The sides as the camera saw them in space, from which their true lengths follow.
        rays = to_picture[:, :2] - np.outer([*np.divide(size, 2), 0], to_picture[2, :2])
        width, height = np.linalg.norm(rays * [[1], [1], [FOCAL_LENGTH * max(size)]], axis=0)
        if slanted and 1 / NEARLY_SQUARE < width / height < NEARLY_SQUARE:
            width = height
        scale = np.sqrt(shapely.Polygon(quad).area / (width * height))
        matrix = np.diag([scale * width, scale * height, 1]) @ np.linalg.inv(to_picture)
        if norm(projected(matrix, quad) + quad[0] - quad).max() > UPRIGHT * top:
            return np.asarray(matrix)
        break
    return np.eye(3)


def _quadrilateral(shape: Any) -> Array | None:
    """(4, 2) clockwise from the top left, if the shape is one."""
    radius = KNOBS * shape.area**0.5
    core = shape.buffer(-radius, join_style="mitre").buffer(radius, join_style="mitre")
    hull = shapely.orient_polygons(core.convex_hull.simplify(radius / 40))
    if hull.geom_type != "Polygon" or hull.is_empty:
        return None
    corners = shapely.get_coordinates(hull)[:-1]
    while len(corners) > 4:  # drop the side whose neighbours, run on to meet, add the least area
        side = np.roll(corners, -1, axis=0) - corners
        before, after = np.roll(side, 1, axis=0), np.roll(side, -1, axis=0)
        turn = cross(before, after)
        reach = cross(side, after) / np.maximum(turn, 1e-9)
        drop = int(np.argmin(np.where(turn > 0, reach * cross(before, side), np.inf)))
        corners[drop] += reach[drop] * before[drop]
        corners = np.delete(corners, (drop + 1) % len(corners), axis=0)
    ways = unit(np.roll(corners, -1, axis=0) - corners)
    if len(corners) < 4 or np.abs(dot(ways, np.roll(ways, 1, axis=0))).max() > MOST_SKEW:
        return None
    if (shapely.area([hull, core]) < np.multiply(QUAD_FILL, shapely.Polygon(corners).area)).any():
        return None
    return np.asarray(np.roll(corners, -int(np.argmax(ways[:, 0])), axis=0))


def _from_unit_square(quad: Array) -> Array:
    a, b, c, d = np.column_stack([quad, np.ones(4)])
    at_b, at_d, _ = np.linalg.solve(np.column_stack([b, d, -c]), a)
    return np.column_stack([at_b * b - a, at_d * d - a, a])
