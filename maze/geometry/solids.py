"""Solid blocks: the places that walls enclose and no room fills. They get a roof.

A void behind a half-wall or an open line stays a courtyard, since a roof there would hover.
All is in the file's units.
"""

import numpy as np

from maze.base.arrays import Array
from maze.model.grid import Grid, grid_of
from maze.model.maze import NO_ROOM, WALL, WILDCARD, Maze, border_lines, derived
from maze.model.polygons import triangles_of

LONGEST_ROOF = 16  # squares


def roofs(maze: Maze) -> Array:
    """(n, 4, 2) quadrilaterals that cover the blocks. A triangle repeats its last corner."""
    grid = grid_of(maze)
    if grid is None:
        return _void_triangles(maze)
    return square_runs(grid, _solid_squares(maze))


def square_runs(grid: Grid, chosen: Array) -> Array:
    """(n, 4, 2) rectangles that cover the chosen squares, a row at a time."""
    solid = np.pad(chosen, ((0, 0), (1, 1)))
    boundary = solid[:, 1:] != solid[:, :-1]
    boundary[:, ::LONGEST_ROOF] = True
    row, left = np.nonzero(boundary & solid[:, 1:])
    right = np.nonzero(boundary & solid[:, :-1])[1]
    return _placed(grid, np.stack([left, right, right, left], 1), row[:, None] + (1, 1, 0, 0))


def rim(maze: Maze) -> Array:
    """(n, 2, 2) walls that close the blocks at the edge of a grid, where the file has no lines."""
    grid = grid_of(maze)
    if grid is None:
        return np.zeros((0, 2, 2))
    solid = _solid_squares(maze)
    rows, columns = solid.shape
    pieces = []
    for edge, row in ((solid[0], 0), (solid[-1], rows)):
        run = np.flatnonzero(edge)[:, None] + (0, 1)
        pieces.append(_placed(grid, run, np.full_like(run, row)))
    for edge, column in ((solid[:, 0], 0), (solid[:, -1], columns)):
        run = np.flatnonzero(edge)[:, None] + (0, 1)
        pieces.append(_placed(grid, np.full_like(run, column), run))
    return np.concatenate(pieces)


def has_grid_blocks(maze: Maze) -> bool:
    return grid_of(maze) is not None and bool(_solid_squares(maze).any())


def in_grid_block(maze: Maze, points: Array) -> Array:
    """(n,) bool: which points are under a grid's roofs."""
    if not (grid := grid_of(maze)):
        return np.zeros(len(points), bool)
    solid = np.pad(_solid_squares(maze)[::-1], 1)
    square = np.floor((points - grid.origin) / grid.pitch) + 1
    column, up = np.clip(square, 0, np.subtract(solid.shape[::-1], 1)).astype(np.int32).T
    return np.asarray(solid[up, column])


@derived
def _solid_squares(maze: Maze) -> Array:
    grid = grid_of(maze)
    assert grid is not None
    across, down = (~np.isin(kinds, (WALL, WILDCARD)) for kinds in (grid.across, grid.down))
    exposed = ~grid.floor & (across[:-1] | across[1:] | down[:, :-1] | down[:, 1:])
    if not exposed.any():
        return ~grid.floor
    from scipy.ndimage import label

    void = label(~grid.floor)[0]
    return np.asarray(~grid.floor & ~np.isin(void, void[exposed]))


def _placed(grid: Grid, column: Array, row: Array) -> Array:
    return np.asarray(grid.origin + grid.pitch * np.stack([column, len(grid.rooms) - row], axis=-1))


def _void_triangles(maze: Maze) -> Array:
    import shapely

    border = np.flatnonzero(border_lines(maze))
    ends = maze.points[maze.lines[border]]
    void_on_left = np.where((maze.sides[border, 0] == NO_ROOM)[:, None, None], ends, ends[:, ::-1])
    full = np.isin(maze.kinds[border], (WALL, WILDCARD))
    walled = {(*a, *b) for a, b in void_on_left[full].tolist()}
    # Walls that bound no room may close a block too, as the outer face of a thick border does.
    roomless = (maze.sides.max(axis=1) == NO_ROOM) & np.isin(maze.kinds, (WALL, WILDCARD))
    loose = maze.points[maze.lines[roomless]]
    either_way = {(*a, *b) for a, b in [*loose.tolist(), *loose[:, ::-1].tolist()]}

    def is_block(polygon: shapely.Polygon) -> bool:
        rings = [list(ring.coords) for ring in shapely.get_rings(polygon)]
        edges = {(*a, *b) for ring in rings for a, b in zip(ring, ring[1:])} - either_way
        return bool(edges) and edges <= walled

    lines = shapely.linestrings(np.concatenate([ends, loose]))
    enclosed = shapely.get_parts(shapely.polygonize(lines))
    blocks = [polygon for polygon in shapely.orient_polygons(enclosed) if is_block(polygon)]
    triangles = [triangle for block in blocks for triangle in triangles_of(block)]
    return np.asarray(shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, [0, 1, 2, 2]])
