"""Solid blocks: the places that walls enclose and no room fills. They get a roof.

A void behind an open line stays a courtyard. Behind a half-wall, where a roof would hover, one
square or triangle is left open, and the rest of the block is walled off from it.
All is in the file's units.
"""

import numpy as np

from maze.base.arrays import Array
from maze.model.grid import Grid, grid_of
from maze.model.maze import (
    HALF_WALL,
    NO_ROOM,
    OPEN,
    WALL,
    WILDCARD,
    Maze,
    border_lines,
    derived,
    inner_lines,
)
from maze.model.polygons import triangles_of

LONGEST_ROOF = 16  # squares
THIN_WALLS = 0.1  # for each room: with fewer, it is a maze of blocks with a few walls added


def roofs(maze: Maze) -> Array:
    """(n, 4, 2) quadrilaterals that cover the blocks. A triangle repeats its last corner."""
    grid = grid_of(maze)
    if grid is None:
        triangles, low = _void_triangles(maze)
        return np.asarray(triangles[~low][:, [0, 1, 2, 2]])
    return square_runs(grid, _solid_squares(maze))


def with_void_on_left(maze: Maze, border: Array) -> Array:
    """(n, 2, 2): the ends of border lines, in the order that has the room on the right."""
    ends = maze.points[maze.lines[border]]
    return np.where((maze.sides[border, 0] == NO_ROOM)[:, None, None], ends, ends[:, ::-1])


@derived
def roof_sides(maze: Maze) -> dict[tuple[float, ...], Array]:
    """Off a grid: the roof's (3, 2) triangle on the left of each side, given as x, y, x, y."""
    rings = roofs(maze)[:, [0, 1, 2, 0]]
    return {side: ring[:3] for ring in rings for side in _sides(ring[None])}


def square_runs(grid: Grid, chosen: Array) -> Array:
    """(n, 4, 2) rectangles that cover the chosen squares, a row at a time."""
    solid = np.pad(chosen, ((0, 0), (1, 1)))
    boundary = solid[:, 1:] != solid[:, :-1]
    boundary[:, ::LONGEST_ROOF] = True
    row, left = np.nonzero(boundary & solid[:, 1:])
    right = np.nonzero(boundary & solid[:, :-1])[1]
    return _placed(grid, np.stack([left, right, right, left], 1), row[:, None] + (1, 1, 0, 0))


def rim(maze: Maze) -> Array:
    """(n, 2, 2) walls that close the blocks where the file has no lines."""
    grid = grid_of(maze)
    if grid is None:
        return _triangle_rim(maze)
    solid, void = np.pad(_solid_squares(maze), 1), np.pad(~grid.floor, 1, constant_values=True)
    row, column = np.nonzero(((solid[:-1] != solid[1:]) & void[:-1] & void[1:])[:, 1:-1])
    across = _placed(grid, column[:, None] + (0, 1), row[:, None] + (0, 0))
    row, column = np.nonzero(((solid[:, :-1] != solid[:, 1:]) & void[:, :-1] & void[:, 1:])[1:-1])
    return np.concatenate([across, _placed(grid, column[:, None] + (0, 0), row[:, None] + (0, 1))])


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
    courtyards = _voids_with(grid, _beside(grid, OPEN))
    return np.asarray(~(grid.floor | _beside(grid, HALF_WALL) | courtyards | outside_squares(maze)))


@derived
def outside_squares(maze: Maze) -> Array:
    """The squares round a grid of thin walls that is no rectangle. They are not solid."""
    grid = grid_of(maze)
    assert grid is not None
    edge = np.zeros(grid.rooms.shape, bool)
    edge[[0, -1]] = edge[:, [0, -1]] = True
    thin_walls = np.count_nonzero(inner_lines(maze) & (maze.kinds != OPEN))
    return _voids_with(grid, edge & (thin_walls >= THIN_WALLS * maze.room_count))


def _voids_with(grid: Grid, chosen: Array) -> Array:
    """The patches of squares that are no rooms, and hold one of these."""
    if not (chosen := chosen & ~grid.floor).any():
        return np.asarray(chosen)
    from scipy.ndimage import label

    void = label(~grid.floor)[0]
    return np.isin(void, void[chosen])


def _beside(grid: Grid, kind: int) -> Array:
    """Which squares have a line of this kind for a side."""
    across, down = grid.across == kind, grid.down == kind
    return np.asarray(across[:-1] | across[1:] | down[:, :-1] | down[:, 1:])


def _placed(grid: Grid, column: Array, row: Array) -> Array:
    return np.asarray(grid.origin + grid.pitch * np.stack([column, len(grid.rooms) - row], axis=-1))


def _triangle_rim(maze: Maze) -> Array:
    """The sides that a roofed triangle shares with an open one."""
    if not (border_lines(maze) & (maze.kinds == HALF_WALL)).any():
        return np.zeros((0, 2, 2))
    triangles, low = _void_triangles(maze)
    shared = _sides(triangles[~low]) & _sides(triangles[low, ::-1])
    return np.reshape(sorted(shared), (-1, 2, 2))


def _sides(rings: Array) -> set[tuple[float, ...]]:
    """Of (n, k, 2) rings that end where they begin."""
    return {(*a, *b) for ring in rings.tolist() for a, b in zip(ring, ring[1:])}


@derived
def _void_triangles(maze: Maze) -> tuple[Array, Array]:
    """The blocks as (n, 4, 2) anticlockwise rings, and which have a half-wall for a side."""
    import shapely

    border = np.flatnonzero(border_lines(maze))
    ends, void_on_left = maze.points[maze.lines[border]], with_void_on_left(maze, border)
    walled = _sides(void_on_left[np.isin(maze.kinds[border], (WALL, WILDCARD))])
    halves = _sides(void_on_left[maze.kinds[border] == HALF_WALL])
    # Walls that bound no room may close a block too, as the outer face of a thick border does.
    roomless = (maze.sides.max(axis=1) == NO_ROOM) & np.isin(maze.kinds, (WALL, WILDCARD))
    loose = maze.points[maze.lines[roomless]]
    either_way = _sides(loose) | _sides(loose[:, ::-1])

    def is_block(polygon: shapely.Polygon) -> bool:
        rings = [list(ring.coords) for ring in shapely.get_rings(polygon)]
        edges = {(*a, *b) for ring in rings for a, b in zip(ring, ring[1:])} - either_way
        return bool(edges & walled) and edges - walled <= halves

    lines = shapely.linestrings(np.concatenate([ends, loose]))
    enclosed = shapely.get_parts(shapely.polygonize(lines))
    blocks = [polygon for polygon in shapely.orient_polygons(enclosed) if is_block(polygon)]
    triangles = [triangle for block in blocks for triangle in triangles_of(block)]
    rings = shapely.get_coordinates(shapely.orient_polygons(triangles)).reshape(-1, 4, 2)
    return rings, np.array([bool(halves and halves & _sides(r[None])) for r in rings], bool)
