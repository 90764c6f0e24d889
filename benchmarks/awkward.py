"""Legal mazes whose one great room makes work for whatever finds a way across it."""

import numpy as np
import shapely

import maze
from maze.base.arrays import Array, distinct_rows, offsets, segments
from maze.model.assemble import assemble


def hall(rows: int) -> maze.Maze:
    """A square of pillars, between two closets."""
    side = 3 * rows + 2
    corners = 2 + 3 * np.indices((rows, rows)).reshape(2, -1)
    pillars = shapely.get_rings(shapely.box(*corners, *(corners + 1)))
    wall = [(0, 0), (side, 0), (side, side - 1), (side, side), (0, side), (0, 1)]
    closets = shapely.box([-1, side], [0, side - 1], [0, side + 1], [1, side])
    return _maze_of([closets[0], shapely.Polygon(wall, list(pillars)), closets[1]])


def spiral(sides: int) -> maze.Maze:
    """A corridor that winds ten times round, between two closets."""
    angle = np.linspace(2 * np.pi, 22 * np.pi, sides // 2)
    way = np.stack([np.cos(angle), np.sin(angle)], axis=1)
    inner, outer = (way * (angle[:, None] / np.pi + out) for out in (0, 1))

    def part(steps: slice) -> shapely.Polygon:
        return shapely.Polygon([*outer[steps], *inner[steps][::-1]])

    return _maze_of([part(slice(9)), part(slice(8, -2)), part(slice(-3, None))])


def _maze_of(rooms: list[shapely.Polygon]) -> maze.Maze:
    """Every line that two rooms share is a door."""
    sides: list[Array] = [
        np.concatenate([segments(np.array(ring.coords)) for ring in shapely.get_rings(room)])
        for room in rooms
    ]
    corners = np.concatenate(sides).reshape(-1, 2)
    first, point = distinct_rows(corners)
    pairs = np.sort(point.reshape(-1, 2), axis=1)
    listed, line = distinct_rows(pairs)
    kinds, bounds = np.bincount(line) == 1, offsets(np.array([len(each) for each in sides]))
    return assemble(corners[first], pairs[listed], kinds, line, bounds, (1, 1), 0, len(rooms) - 1)
