"""Roofs on blocks that have a half-wall for a side."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from maze.geometry.solids import rim, roofs
from maze.model.grid import block_grid, grid_maze
from maze.model.maze import HALF_WALL, line_middles


@pytest.mark.parametrize("shear", [0, 0.3], ids=["grid", "polygons"])
def test_one_half_wall_opens_only_the_part_behind_it(shear):
    solid = np.pad(np.ones((1, 4), bool), 1)
    model = grid_maze(block_grid(solid), exits=(1,))
    low = (line_middles(model) == (2.5, 1)).all(axis=1)
    kinds = np.where(low, HALF_WALL, model.kinds).astype(np.uint8)
    model = replace(model, kinds=kinds, points=model.points @ [[1, 0], [shear, 1]])

    roof = shapely.union_all(shapely.polygons(roofs(model)))
    assert 3 <= roof.area < 4
    full = model.points[model.lines[(kinds != 0) & ~low]]
    walls = shapely.multilinestrings(np.concatenate([full, rim(model)]))
    assert walls.buffer(1e-6).contains(roof.boundary), "a roof hovers"
