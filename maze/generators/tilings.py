"""Five ways to fill the plane with rooms about 1 wide. Each gives a Maze with every line a wall."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import ceil, hypot, sqrt, tau

import numpy as np

from maze.base.arrays import Array, cross, dot, left_of, order_round
from maze.base.progress import task
from maze.base.randomness import Randomness
from maze.model.grid import cell_grid, grid_maze
from maze.model.maze import WALL, Maze
from maze.model.polygons import from_polygons

WIDEST_ARC = 1.6  # a ring has twice the rooms of the one inside when they would be wider than this
SITE_SPACING = 0.805  # which leaves about one site for each unit of area
DART_ROUNDS = 12
REACH = 5  # no site's neighbour is as far away
STRIP = 100  # the plane is divided in strips of this width, side by side on each processor


def square(columns: int, rows: int, rng: Randomness) -> Maze:
    across = np.full((rows + 1, columns), WALL, np.uint8)
    down = np.full((rows, columns + 1), WALL, np.uint8)
    return grid_maze(cell_grid(np.ones((rows, columns), bool), across, down))


def hexagons(columns: int, rows: int, rng: Randomness) -> Maze:
    row, column = np.indices((rows, columns)).reshape(2, -1, 1)
    x = 2 * column + row % 2 + np.array([1, 2, 2, 1, 0, 0])
    y = 3 * row + np.array([0, 1, 3, 4, 3, 1])
    corners = np.stack([x / 2, y / sqrt(12)], axis=-1)
    return from_polygons(corners.reshape(-1, 2), np.full(len(corners), 6))


def triangles(columns: int, rows: int, rng: Randomness) -> Maze:
    """Triangles overlap sideways, so the shape asked for takes more columns and fewer rows."""
    count, side = columns * rows, 1.5
    rows = max(1, round(rows / 3**0.25))
    columns = max(2, round(count / rows))
    row, column = np.indices((rows, columns)).reshape(2, -1, 1)
    upright = (row + column) % 2 == 0
    x = column + np.where(upright, (0, 2, 1), (1, 2, 0))
    y = row + np.where(upright, (0, 0, 1), (0, 1, 1))
    corners = np.stack([x, y * sqrt(3)], axis=-1) * side / 2
    return from_polygons(corners.reshape(-1, 2), np.full(len(corners), 3))


def circle(columns: int, rows: int, rng: Randomness) -> Maze:
    rings, total = [8], 9  # the rooms in each ring round the middle one
    while True:
        rooms = rings[-1] * (2 if tau * (len(rings) + 1.5) / rings[-1] > WIDEST_ARC else 1)
        if total + rooms / 2 > columns * rows:
            break
        rings.append(rooms)
        total += rooms

    def on_circle(radius: int, steps: Array, whole: int) -> Array:
        angle = tau * (steps % whole / whole)
        return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)

    corners, sizes = [on_circle(1, np.arange(8), 8)], [8]
    for radius, (rooms, outside) in enumerate(zip(rings, [*rings[1:], 2 * rings[-1]]), 1):
        room, parts = np.arange(rooms)[:, None], outside // rooms
        outer = on_circle(radius + 1, room * parts + np.arange(parts + 1), outside)
        inner = on_circle(radius, room + np.array([1, 0]), rooms)
        corners.append(np.concatenate([outer, inner], axis=1).reshape(-1, 2))
        sizes += [parts + 3] * rooms
    return from_polygons(np.concatenate(corners) + len(rings) + 1, np.array(sizes))


def voronoi(columns: int, rows: int, rng: Randomness) -> Maze:
    """A room's corners are the circumcentres of the Delaunay triangles round its site."""
    from scipy.spatial import Delaunay

    sites = _poisson_disk(columns, rows, rng)
    everything = [sites]
    # A site and its mirror image meet along the mirror, which makes the border straight.
    for axis, edge in ((0, 0), (0, columns), (1, 0), (1, rows)):
        images = sites[np.abs(sites[:, axis] - edge) < REACH]
        images[:, axis] = 2 * edge - images[:, axis]
        everything.append(images)
    points, along = np.concatenate(everything), int(rows > columns)
    strip = (sites[:, along] // STRIP).astype(int)

    def corners_in(number: int) -> tuple[Array, Array]:
        """For the sites of one strip: (n,) a site, and (n, 2) one of its corners, from the site."""
        near = np.flatnonzero(abs(points[:, along] - (number + 0.5) * STRIP) < STRIP / 2 + REACH)
        triangles = near[Delaunay(points[near], qhull_options="Qbb Qz Q12 Q5").simplices]
        is_own = np.append(strip == number, False)[np.minimum(triangles, len(sites))]
        triangle, corner = np.nonzero(is_own)
        site = triangles[triangle, corner]
        b, c = (points[triangles[triangle, corner - back]] - sites[site] for back in (1, 2))
        turned = left_of(b * dot(c, c)[:, None] - c * dot(b, b)[:, None])
        return site, turned / (2 * cross(b, c))[:, None]

    with task("Dividing the plane"), ThreadPoolExecutor(os.cpu_count()) as pool:
        site, centre = map(np.concatenate, zip(*pool.map(corners_in, np.unique(strip))))
    order = order_round(site, centre)
    return from_polygons((sites[site] + centre)[order], np.bincount(site))


def _poisson_disk(width: int, height: int, rng: Randomness) -> Array:
    """Random sites, none within SITE_SPACING of another.

    A cell of the grid can hold one site, and cells three apart cannot clash. So a dart is thrown
    into every ninth empty cell at once.
    """
    margin, cell = 0.15, SITE_SPACING / sqrt(2)
    inner = np.array([width, height]) - 2 * margin
    shape = ceil(inner[0] / cell), ceil(inner[1] / cell)
    taken = np.full((shape[0] + 4, shape[1] + 4), complex(np.inf, np.inf))  # a site is x + yi
    near = [(i, j) for i in range(-2, 3) for j in range(-2, 3) if 0 < abs(i) + abs(j) < 4]
    near.sort(key=lambda step: hypot(*step))  # the likeliest to clash come first
    with task("Scattering rooms", 9 * DART_ROUNDS) as advance:
        for phase in np.concatenate([rng.order(9) for _ in range(DART_ROUNDS)]):
            first_x, first_y = divmod(phase, 3)
            x, y = np.nonzero(np.isinf(taken.real[2 + first_x : -2 : 3, 2 + first_y : -2 : 3]))
            x, y = 3 * x + first_x, 3 * y + first_y
            low = cell * np.stack([x, y], axis=1)
            darts = (low + rng.array(len(x), 2) * np.minimum(cell, inner - low)).view(complex)[:, 0]
            places = (x + 2) * taken.shape[1] + y + 2
            for i, j in near:
                apart = taken.take(places + (i * taken.shape[1] + j)) - darts
                clear = np.flatnonzero(apart.real**2 + apart.imag**2 >= SITE_SPACING**2)
                places, darts = places.take(clear), darts.take(clear)
            taken.put(places, darts)
            advance(1)
    return np.asarray(taken[np.isfinite(taken)].view(float).reshape(-1, 2) + margin)


SHAPES: dict[str, Callable[[int, int, Randomness], Maze]] = {
    "square": square,
    "hex": hexagons,
    "triangle": triangles,
    "circle": circle,
    "voronoi": voronoi,
}
