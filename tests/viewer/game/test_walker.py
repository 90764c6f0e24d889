"""Where the walker stands, and which way it faces at first."""

import pytest
import shapely
from support import HALF_WALL, OPEN, WALL, Plan

import maze
from viewer import Pose, Walker


@pytest.mark.parametrize(("start", "yaw"), [(1, 0), (2, 0), (4, 180), (5, 180)])
def test_it_faces_the_longer_end_of_a_corridor(start, yaw):
    assert Walker(Plan.of_squares(7, 1, start=start).load()).pose.yaw == pytest.approx(yaw)


@pytest.mark.parametrize(("kind", "yaw"), [(WALL, 180), (HALF_WALL, 0)])
def test_it_sees_over_a_half_wall(kind, yaw):
    plan = Plan.of_squares(9, 1, lambda a, b: kind if a[0] == 4 else OPEN, start=2)
    assert Walker(plan.load()).pose.yaw == pytest.approx(yaw)


@pytest.mark.parametrize("shape", ["square", "hex", "triangle"])
def test_a_walker_that_is_placed_on_a_wall_steps_off_it(shape):
    world = maze.generate(shape=shape, cells=(4, 4), seed=4)
    ends = world.points[world.lines[world.kinds == WALL]]
    walls = shapely.multilinestrings(ends)
    walker = Walker(world)
    border = shapely.multilinestrings(world.points[world.lines[(world.sides < 0).any(axis=1)]])
    on_walls = [*ends[:, 0], *ends.mean(axis=1)]
    spots = [spot for spot in on_walls if border.distance(shapely.Point(spot)) > 0.01]
    assert len(spots) > 4
    for x, y in spots:
        walker.place(Pose(x, y))
        standing = shapely.Point(walker.pose.x, walker.pose.y)
        assert 0.1 < standing.distance(walls) <= standing.distance(shapely.Point(x, y)) + 1e-9 < 0.6
