"""The rules of the tasks, which need no OpenGL."""

from dataclasses import replace
from math import cos, dist, radians, sin

import numpy as np
import pytest

import maze
import viewer
from viewer.env.layout import Layouts
from viewer.env.tasks import FindTask, MemoryTask


def begun(world, seed=0, balls=1, **options):
    task = (FindTask if balls == 1 else MemoryTask)(Layouts(None, None, world), balls)
    task.reset(np.random.default_rng(seed), options)
    return task


def row(pattern):
    return maze.from_grid([[symbol == "#" for symbol in pattern]])


def reached_from(world, room):
    """Flood the maze through its open lines, with none of the product's graphs."""
    doors = [set(pair) for pair in world.sides[world.kinds == 0].tolist() if -1 not in pair]
    reached = {room}
    while more := [door for door in doors if len(door & reached) == 1]:
        reached.update(*more)
    return reached


@pytest.mark.parametrize(
    "recipe",
    [{"algorithm": "random-fill", "cells": (7, 7)}]
    + [{"shape": shape} for shape in ("hex", "triangle", "circle", "voronoi")],
)
def test_every_ball_has_a_route_and_is_clear_of_the_walls(recipe):
    task = MemoryTask(Layouts(recipe, None, None), 3)
    for seed in range(8):
        task.reset(np.random.default_rng(seed), {})
        world, _, rooms = task.layout
        assert len({task.room, *rooms}) == 4 and set(rooms) <= reached_from(world, task.room)
        a, b = world.points[world.lines[world.kinds != 0].T]
        along_walls = a + (b - a) * np.linspace(0, 1, 50)[:, None, None]
        for ball in task.things():
            assert np.linalg.norm(along_walls - (ball.x, ball.y), axis=-1).min() > ball.size / 2


def test_a_level_chooses_the_size_unless_cells_does():
    def rooms(**recipe):
        return Layouts(recipe, None, None).draw(np.random.default_rng(1), 1).maze.room_count

    assert 25 < rooms(level=1) < rooms(level=2)
    assert rooms(level=2, cells=(3, 4)) == 12
    assert rooms(level=None) == rooms() == 25


def test_a_seed_gives_the_same_episode_in_every_release():
    task = MemoryTask(Layouts(None, None, None), 3)
    task.reset(np.random.default_rng(1), {})
    assert (task.layout.ball_rooms, task.room, task.goal, round(task.yaw, 3)) == (
        [1, 20, 7],
        19,
        1,
        109.15,
    )


@pytest.mark.parametrize("shape", ["square", "voronoi"])
def test_the_agent_moves_as_a_walker_does(shape):
    world = maze.generate(shape=shape, cells=(4, 4), seed=2)
    task, walker = begun(world), viewer.Walker(world)
    walker.place(task.layout.start)
    stride = 0.3 * task.things()[0].size / 0.4
    for action in np.random.default_rng(3).choice(3, 200, p=(0.3, 0.1, 0.6)):
        task.step(action)
        walker.turn((15, -15, 0)[action])
        yaw = radians(walker.pose.yaw)
        hit = action == 2 and walker.move(stride * cos(yaw), stride * sin(yaw))
        assert dist((task.x, task.y), (walker.pose.x, walker.pose.y)) < 1e-6
        assert (task.room, task.hit) == (walker.room, hit)


def test_only_the_wanted_ball_rewards_and_the_balls_stay_put():
    task = begun(row("......"), seed=1, balls=4, start=viewer.Pose(0.5, 0.5))
    balls, rewards = task.things(), 0
    for _ in range(300):
        goal = task.goal
        reward, ended = task.step(2)
        assert not ended and bool(reward) == (task.goal != goal) == (task.room == goal)
        rewards += reward
        for _ in range(12 * task.hit):
            task.step(0)
    assert rewards > 10 and task.things() == balls


def test_a_narrow_room_gets_a_ball_only_on_request_and_it_shrinks():
    wide = maze.generate(cells=(6, 1), seed=1)
    points = wide.points.copy()
    points[points[:, 0] == 0, 0] = 0.9
    world = replace(wide, points=points)
    narrow = int(maze.centres(world)[:, 0].argmin())
    assert {begun(world, seed).goal for seed in range(40)} == set(range(6)) - {narrow}
    assert begun(world, goal=narrow).things()[0].size < 0.1


def test_free_standing_walls_that_block_the_route_are_noticed():
    def with_wall(a, b):
        corridor = maze.generate(cells=(4, 1), seed=1)
        count = len(corridor.points)
        return replace(
            corridor,
            points=np.vstack([corridor.points, a, b]),
            lines=np.vstack([corridor.lines, (count, count + 1)]),
            kinds=np.append(corridor.kinds, 1),
            sides=np.vstack([corridor.sides, (-1, -1)]),
        )

    cut = with_wall((1.3, 0), (1.3, 1))
    tasks = [begun(cut, seed) for seed in range(10)]
    assert min(place.x for task in tasks for place in (task, *task.things())) > 1.3
    with pytest.raises(maze.MazeError, match="shut in the start"):
        begun(with_wall((0.4, 0), (0.4, 1)), start=viewer.Pose(0.2, 0.5))


@pytest.mark.parametrize(
    ("pattern", "options", "cause"),
    [
        (".#.", {}, "needs 2 rooms"),
        ("...", {"balls": 3}, "needs 4 rooms"),
        ("...", {"balls": 7}, "from 2 to 6"),
        (".#..", {"start": viewer.Pose(0.5, 0.5)}, "the start's part"),
        (".#..", {"goal": 0}, "no route to room 0"),
        ("..#..", {"start": viewer.Pose(0.5, 0.5), "goal": 3}, "no route from the start"),
        ("..", {"start": viewer.Pose(0.5, 0.5), "goal": 0}, "already in"),
        ("..", {"start": viewer.Pose(9, 9)}, "in no room"),
        ("..", {"start": viewer.Pose(0.5, 0.5, pitch=5)}, "only x, y and yaw"),
        ("..", {"start": (0.5, 0.5)}, "a Pose is needed"),
        ("..", {"goal": -1}, "from 0 to 1"),
        ("..", {"maze": "a.maze"}, "a Maze is needed"),
        ("...", {"balls": 2, "goal": 1}, "no reset option 'goal'; choose from maze, start"),
    ],
)
def test_an_impossible_episode_is_refused_with_its_cause(pattern, options, cause):
    with pytest.raises(maze.MazeError, match=cause):
        begun(row(pattern), **options)
