"""Make assets/demo.maze: a round garden, entered at the rim, with the exit on its middle lawn."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import maze
from maze.base.arrays import norm
from maze.model.graph import moves_to_exit
from maze.model.maze import HALF_WALL, OPEN, WALL, WILDCARD, border_lines
from maze.model.rooms import centres

SEED = 48


def demo() -> maze.Maze:
    garden = maze.generate(
        "growing-tree",
        shape="circle",
        cells=(13, 13),
        seed=SEED,
        braid=0.12,
        half_walls=0.2,
        wildcards=0.14,
    )
    reach = norm(garden.points[garden.lines] - np.divide(garden.size, 2)).round(3)
    kinds = garden.kinds.copy()
    kinds[reach.min(axis=1) < 2] = OPEN  # the lawn, with a low wall round it
    kinds[(reach == 2).all(axis=1) & (kinds != OPEN)] = HALF_WALL
    rim = np.flatnonzero(border_lines(garden))
    kinds[rim] = np.resize([WALL] * 5 + [WILDCARD] + [WALL] * 4 + [HALF_WALL] * 2, len(rim))
    garden = replace(garden, kinds=kinds, exits=(0,))

    outermost = norm(centres(garden) - np.divide(garden.size, 2)) > reach.max() - 1
    return replace(garden, start=int(np.argmax(moves_to_exit(garden) * outermost)))


if __name__ == "__main__":
    maze.save(demo(), Path(__file__).parent.parent / "assets" / "demo.maze")
