"""From the outlines of the walls to a Maze, whose rooms are about a corridor wide."""

from typing import Any

import numpy as np
import shapely

from maze.base.arrays import Array, distinct_rows, segments
from maze.base.errors import MazeError
from maze.formats.vector.rooms_from_walls import merged_rooms, room_edges
from maze.formats.vector.wall_drawing import conforming, edge_of
from maze.model.maze import OPEN, WALL, Maze
from maze.model.polygons import from_polygons

LONGEST_WALL = 1.2  # corridors: a longer one is divided, so that doors can end on it
LARGEST_ROOM = 1.7  # square corridors
SMALLEST_YARD = 0.6  # square corridors: a smaller closed space is made solid
LARGEST_NOTCH = 4.0  # square corridors
LEAST_INDOORS = 0.75  # of its outline is wall: a space with less is a notch in the border
SLIVER = 0.15  # corridors wide
GRID = 1e-4  # corridors: points are put on this grid, so that those that should meet do


def maze_of(walls: Any, region: Any) -> Maze:
    """From shapely areas, measured in corridors. The region's outline closes the entrances."""
    lines = shapely.union_all(
        [walls.boundary.segmentize(LONGEST_WALL), region.boundary], grid_size=GRID
    )
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    inner = shapely.point_on_surface(faces)
    shapely.prepare([walls, region])
    solid = shapely.contains(walls, inner)

    indoors = shapely.contains(region, inner)
    spaces, strays = faces[~solid & indoors], faces[~solid & ~indoors]
    # Where the region's outline strays inside a thin wall, what it leaves between is wall too.
    yards = [*strays[2 * shapely.area(strays) < SLIVER * shapely.length(strays)]]
    walled, floors = _edges(faces[solid], yards), []
    largest = shapely.area(spaces).max(initial=0)
    for space in spaces:
        open_edges = np.reshape([*(_edges([space]) - walled)], (-1, 2, 2))
        share = 1 - shapely.length(shapely.linestrings(open_edges)).sum() / space.length
        least = LARGEST_NOTCH if len(open_edges) else SMALLEST_YARD
        if space.area == largest or (space.area > least and share > LEAST_INDOORS):
            floors.append(space)
        elif not len(open_edges):
            yards.append(space)
    if not floors:
        raise MazeError("no floor was found between the walls in the picture")

    # An edge that two solid faces share is inside a wall.
    outline = _edges(faces[solid], yards, only_once=True)
    floor_edges = _edges(floors)
    corners, sizes, kinds = _rooms(floors, {edge: WALL * (edge in outline) for edge in floor_edges})
    outer = np.reshape(sorted(outline - floor_edges), (-1, 2, 2))
    return from_polygons(corners, sizes, kinds, outer)


def _edges(*polygons: Any, only_once: bool = False) -> set[tuple[float, ...]]:
    """Each as the x and y of its lesser end, and then of its greater."""
    found: set[tuple[float, ...]] = set()
    for ring in shapely.get_rings([each for group in polygons for each in group]):
        ends = segments(shapely.get_coordinates(ring)).tolist()
        edges = {(*min(pair), *max(pair)) for pair in ends}
        if only_once:
            found ^= edges
        else:
            found |= edges
    return found


def _rooms(floors: list[Any], kinds: dict[tuple[float, ...], int]) -> tuple[Array, Array, Array]:
    """Triangulate the floor, and merge the triangles so that doors fall at the narrow places."""
    edges = sorted(kinds)
    ends = np.reshape(edges, (-1, 2))
    first, point = distinct_rows(ends)
    pairs = point.reshape(-1, 2).tolist()
    drawn = {edge_of(p, q): kinds[edge] for (p, q), edge in zip(pairs, edges)}
    points, triangles, drawn = conforming(ends[first], drawn)
    shapely.prepare(floor := shapely.multipolygons(floors))
    a, b, c = points[triangles].transpose(1, 0, 2)
    inside = shapely.contains_xy(floor, (a + b + c) / 3)
    rooms = merged_rooms(points, triangles[inside], drawn, LARGEST_ROOM)
    sides = [drawn.get(edge_of(*edge), OPEN) for room in rooms for edge in room_edges(room)]
    return points[np.concatenate(rooms)], np.array([*map(len, rooms)]), np.array(sides)
