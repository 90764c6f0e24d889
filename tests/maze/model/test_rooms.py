"""The centres of rooms, the room at a point, and grids recognised by their geometry."""

from dataclasses import replace

import numpy as np
import pytest
from support import LEGAL_CASES, OPEN, WALL, Plan, distances_to, sample, sample_plan

import maze
from maze.model.grid import grid_of
from maze.model.maze import NO_ROOM
from maze.model.rooms import centres, room_at


def moved(plan, move):
    return replace(plan, points=[move(x, y) for x, y in plan.points]).load()


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_a_centre_is_in_its_room(name):
    model, plan = sample(name), sample_plan(name)
    for room in range(0, model.room_count, 1 + model.room_count // 50):
        assert plan.holds(room, centres(model)[room])
        assert room_at(model, *centres(model)[room]) == room


def test_the_centre_is_the_centroid_and_not_the_mean_of_the_corners():
    triangle = [(0, 0), (1, 0), (2, 0), (6, 0), (0, 3)]
    assert centres(Plan.of_polygons([triangle]).load())[0] == pytest.approx((2, 1))


def test_centroids_are_exact_far_from_the_origin():
    plan = sample_plan("offset_1e6")  # squares, whose centroid is the mean of their corners
    middles = [plan.segments[room].mean(axis=(0, 1)) for room in plan.rooms]
    assert np.abs(centres(sample("offset_1e6")) - middles).max() < 1e-4


@pytest.mark.parametrize(
    "name",
    ["l_room", "ring_and_island", "spiral_room", "dangling_listed_once", "dangling_unlisted"],
)
def test_where_the_centroid_will_not_do_the_centre_is_roomy(name):
    plan, random = sample_plan(name), np.random.default_rng(0)
    for room, centre in enumerate(centres(sample(name))):
        corners = plan.segments[plan.rooms[room]].reshape(-1, 2)
        spots = random.uniform(corners.min(axis=0), corners.max(axis=0), (100, 2))
        roomiest = max(distances_to(s, plan.segments).min() for s in spots if plan.holds(room, s))
        assert distances_to(centre, plan.segments).min() > 0.2 * roomiest


@pytest.mark.parametrize(
    "name",
    [
        *("poisson_small", "hex", "polar", "l_room", "ring_and_island", "spiral_room"),
        *("random_blocks", "tiny_rooms", "offset_1e6", "dangling_listed_once"),
    ],
)
def test_room_at_agrees_with_ray_casting(name):
    plan = sample_plan(name)
    ends = [plan.segments[room].reshape(-1, 2) for room in plan.rooms]
    lows, highs = np.array([e.min(axis=0) for e in ends]), np.array([e.max(axis=0) for e in ends])
    low, high, found = lows.min(axis=0), highs.max(axis=0), set()
    for spot in low + (high - low) * np.random.default_rng(1).uniform(-0.1, 1.1, (150, 2)):
        near = np.flatnonzero(((lows <= spot) & (spot <= highs)).all(axis=1))
        expected = [room for room in near if plan.holds(room, spot)] or [NO_ROOM]
        assert [room_at(sample(name), *spot)] == expected
        found.update(expected)
    assert NO_ROOM in found and len(found) > 2


@pytest.mark.parametrize("name", ["all_four_types", "shuffled", "tiny_rooms", "random_blocks"])
def test_a_grid_puts_each_room_on_its_square(name):
    grid, plan = grid_of(sample(name)), sample_plan(name)
    for room, (column, row) in enumerate(grid.squares()):
        middle = grid.origin + grid.pitch * np.array([column + 0.5, len(grid.rooms) - row - 0.5])
        assert middle == pytest.approx(plan.segments[plan.rooms[room]].mean(axis=(0, 1)))


def test_a_moved_and_scaled_grid_counts_from_its_top_left():
    plan = Plan.of_squares(3, 2, lambda a, b: WALL if {a, b} == {(1, 1), (1, 2)} else OPEN)
    grid = grid_of(moved(plan, lambda x, y: (0.3 * x - 7, 0.3 * y + 100)))
    assert grid.rooms.tolist() == [[3, 4, 5], [0, 1, 2]]
    assert grid.down.tolist() == [[WALL, WALL, OPEN, WALL], [WALL, OPEN, OPEN, WALL]]
    assert (*grid.origin, grid.pitch) == pytest.approx((-7, 100, 0.3))


@pytest.mark.parametrize(
    "move",
    [
        pytest.param(lambda x, y: (x, 1.2 * y), id="oblongs"),
        pytest.param(lambda x, y: (0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y), id="turned"),
        pytest.param(lambda x, y: (x + 0.1 * ((x, y) == (1, 1)), y), id="one post astray"),
    ],
)
def test_what_is_nearly_a_grid_is_none(move):
    assert grid_of(moved(Plan.of_squares(3, 3), move)) is None


@pytest.mark.parametrize("name", ["hex", "t_junction_bricks", "l_room", "poisson_small"])
def test_other_rooms_are_no_grid(name):
    assert grid_of(sample(name)) is None


@pytest.mark.parametrize("seed", range(5))
def test_blocks_keep_their_columns_and_rows_through_a_file(tmp_path, seed):
    solid = np.pad(np.random.default_rng(seed).random((5, 8)) < 0.3, 1, constant_values=True)
    solid[1, 2] = solid[5, 8] = False
    maze.save(maze.from_grid(solid, start=(2, 1), exit=(8, 5)), tmp_path / "blocks.maze")
    model = maze.load(tmp_path / "blocks.maze")
    assert np.array_equal(grid_of(model).floor, ~solid)
    assert grid_of(model).squares()[[model.start, model.exit]].tolist() == [[2, 1], [8, 5]]
