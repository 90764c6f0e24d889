"""Seconds for each of a researcher's jobs, done as the mazewalk that is installed must do them."""

import json
import timeit

import numpy as np

import maze
import viewer

rng = np.random.default_rng(1)
spots = (rng.integers(20, size=(256, 2)) + 0.5).tolist()
poses = [viewer.Pose(x, y, rng.uniform(0, 360)) for x, y in spots]
view = viewer.Offscreen(maze.generate(cells=(20, 20), seed=1), (64, 64))
mazes = [maze.generate(cells=(10, 10), seed=seed) for seed in range(8)]


def single() -> None:
    for pose in poses:
        view.rgb(pose)


def batch() -> None:
    view.rgb_many(poses) if hasattr(view, "rgb_many") else single()


def first_frame(source: maze.Maze) -> None:
    with viewer.Offscreen(source, (64, 64)) as fresh:
        fresh.rgb(viewer.Pose(0.5, 0.5))


def new_maze() -> None:
    if hasattr(view, "set_maze"):
        view.set_maze(mazes.pop())
        view.rgb(viewer.Pose(0.5, 0.5))
    else:
        first_frame(mazes.pop())


def voronoi() -> None:
    first_frame(maze.generate("kruskal", shape="voronoi", cells=(200, 200), seed=1))


JOBS = (single, 4, len(poses)), (batch, 4, len(poses)), (new_maze, 8, 1), (voronoi, 2, 1)
print(json.dumps([min(timeit.repeat(job, number=1, repeat=n)) / parts for job, n, parts in JOBS]))
