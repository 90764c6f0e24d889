"""Make assets/demo.maze: a round garden, entered at the rim, with the exit on its middle lawn."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import maze
from maze.base.arrays import cross, norm, unit
from maze.model.maze import HALF_WALL, OPEN, WALL, WILDCARD, border_lines, line_middles
from maze.model.rooms import centres

SEED = 48
START = 144  # on the rim and 35 moves from the exit, with three pictures in view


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
    return with_vista(replace(garden, kinds=kinds, start=START, exits=(0,)))


def with_vista(garden: maze.Maze) -> maze.Maze:
    """Lower the walls between the start and the exit, so that the first view shows the goal."""
    start, goal = centres(garden)[[garden.start, garden.exit]]
    way, to_line = unit(goal - start), line_middles(garden) - start
    ahead, aside = to_line @ way, np.abs(cross(way, to_line))
    in_vista = (ahead > 1) & (ahead < norm(goal - start)) & (aside < 0.15 + 0.2 * ahead)
    kinds = garden.kinds.copy()
    kinds[in_vista & (kinds != OPEN)] = HALF_WALL
    return replace(garden, kinds=kinds)


if __name__ == "__main__":
    maze.save(demo(), Path(__file__).parent.parent / "assets" / "demo.maze")
