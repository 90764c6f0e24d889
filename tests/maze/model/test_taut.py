"""A taut line keeps off the walls, and is as short as a search over all sight lines finds."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra
from support import LEGAL_CASES, crosses, distances_to, sample

import maze
from maze.model.rooms import centre, typical_width
from maze.model.taut import taut_line


def line_and_walls(model, share):
    route = maze.solve(model)
    ends = centre(model, route[0]), centre(model, route[-1])
    line = taut_line(model, route, *ends, share * typical_width(model))
    assert (tuple(line[0]), tuple(line[-1])) == ends
    walls = model.points[model.lines[model.kinds != 0]]
    assert not any(crosses(a, b, walls).any() for a, b in pairwise(line))
    return line, walls


def shortest(start, goal, walls):
    """Among points just off each corner."""
    turns = np.arange(8) * np.pi / 4 + 0.1
    round_about = 1e-3 * np.column_stack([np.cos(turns), np.sin(turns)])
    corners = np.unique(walls.reshape(-1, 2), axis=0)
    points = np.vstack([start, goal, *(corners[:, None] + round_about)])
    a, b, p, q = points[:, None, None], points[None, :, None], walls[:, 0], walls[:, 1]

    def side(u, v, w):
        return (v - u)[..., 0] * (w - u)[..., 1] > (v - u)[..., 1] * (w - u)[..., 0]

    blocked = ((side(a, b, p) != side(a, b, q)) & (side(p, q, a) != side(p, q, b))).any(axis=2)
    return dijkstra(np.linalg.norm(a - b, axis=3)[..., 0] * ~blocked, indices=0)[1]


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "voronoi"])
@pytest.mark.parametrize("seed", range(3))
def test_it_is_the_shortest(shape, seed):
    line, walls = line_and_walls(maze.generate(shape=shape, cells=(4, 4), seed=seed), 0.002)
    length = np.linalg.norm(np.diff(line, axis=0), axis=1).sum()
    assert length == pytest.approx(shortest(line[0], line[-1], walls), rel=0.02)


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle", "voronoi"])
@pytest.mark.parametrize("seed", range(3))
def test_it_keeps_clear(shape, seed):
    model = maze.generate(shape=shape, cells=(9, 9), seed=seed, braid=0.3 * seed)
    line, walls = line_and_walls(model, 0.2)
    points = np.linspace(line[:-1], line[1:], 9).reshape(-1, 2)
    least = min(distances_to(point, walls).min() for point in points) / typical_width(model)
    assert least > (0 if shape == "voronoi" else 0.19)  # whose doors may be of any width


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_rooms_of_any_shape(name):
    if maze.solve(sample(name)):
        line_and_walls(sample(name), 0.25)
