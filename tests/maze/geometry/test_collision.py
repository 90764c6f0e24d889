"""Walls stop the walker, and doors do not."""

from dataclasses import replace
from math import atan2, cos, degrees, dist, inf, nan, sin, tau

import numpy as np
import pytest
from support import (
    HALF_WALL,
    LEGAL_CASES,
    OPEN,
    WALL,
    WILDCARD,
    Plan,
    cross,
    crosses,
    distances_to,
    sample,
    sample_plan,
)

from maze import MazeError
from maze.geometry.outline import BEAM, PICTURE
from maze.geometry.walls import walls_of
from maze.model.rooms import centres
from viewer import Walker
from viewer.game.controllers.free import FreeWalk
from viewer.render.scene import scene_of

SEALED = ["poisson_small", "voronoi", "hex", "polar", "pinwheel_tiling", "acute_wedges_open"]
SEALED += ["all_four_types", "tiny_rooms", "offset_1e6", "t_junction_bricks"]


def place(walker):
    return np.array([walker.pose.x, walker.pose.y])


def way(angle, length=1):
    return length * np.array([cos(angle), sin(angle)])


def walk_to(walker, goal, stride):
    """Keep heading for the goal while that brings it nearer."""
    for _ in range(2000):
        gap = dist(place(walker), goal)
        walker.move(*(goal - place(walker)) * (stride / max(gap, stride)))
        if dist(place(walker), goal) > gap - 1e-6 * stride:
            break


def go_through(walker, door, beyond, stride):
    """Aim at the middle of the door, step across it, and go on to the point beyond."""
    middle, (dx, dy) = door.mean(axis=0), door[1] - door[0]
    across = np.array([-dy, dx]) * np.sign(cross(door[1] - door[0], beyond - middle))
    for goal in (middle, middle + 0.05 * across, beyond):
        walk_to(walker, goal, stride)


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_small_steps_cross_no_line_and_stay_out_of_the_drawn_walls(name):
    plan, scene, random = sample_plan(name), scene_of(sample(name)), np.random.default_rng(1)
    walker, walls = Walker(sample(name)), scene.walls
    drawn = scene.faces.ends[scene.faces.kinds != BEAM]
    outlines = scene.faces.ends[~np.isin(scene.faces.kinds, (BEAM, PICTURE))]
    start, farthest = place(walker), 0
    for _ in range(6):
        step = way(random.uniform(0, tau), 0.06 * walls.scale)
        for _ in range(25):
            before = place(walker)
            walker.move(*step)
            after = place(walker)
            assert not crosses(before, after, plan.barriers).any()
            assert not crosses(*walls.from_file(np.array([before, after])), outlines).any()
            farthest = max(farthest, dist(start, after))
        assert distances_to(walls.from_file(after), drawn).min() > 1e-4
        assert plan.holds(walker.room, after)
    assert farthest > 0.1 * walls.scale


@pytest.mark.parametrize("name", SEALED)
def test_no_stride_gets_out_of_a_sealed_room(name):
    plan, random = sample_plan(name), np.random.default_rng(2)
    kinds = random.choice([WALL, HALF_WALL, WILDCARD], len(plan.lines)).tolist()
    sealed = replace(plan, lines=[(p, q, kind) for (p, q, _), kind in zip(plan.lines, kinds)])
    for room in random.integers(len(plan.rooms), size=2).tolist():
        model = replace(sealed, start=room).load()
        walker, corners = Walker(model), plan.segments[plan.rooms[room]].reshape(-1, 2)
        walls, scene = walls_of(model), scene_of(model)
        for stride in (1e-9, 0.3, 1, 7, 1e3, 1e300):
            at_corners = [atan2(*(corner - place(walker))[::-1]) for corner in corners[::3]]
            for angle in [*at_corners, *random.uniform(0, tau, 3)]:
                walker.move(*way(angle, stride * walls.scale))
                assert plan.holds(room, place(walker))
                for tops in (scene.half_tops, scene.full_tops):  # which cover the walls' thickness
                    quads = tops.quads - walls.from_file(place(walker))
                    turns = cross(quads, np.roll(quads, -1, axis=1))
                    assert not ((turns >= 0).all(axis=1) | (turns <= 0).all(axis=1)).any()


def test_an_open_border_line_blocks():
    plan = Plan.of_squares(1, 1)
    walker = Walker(replace(plan, lines=[(p, q, OPEN) for p, q, _ in plan.lines]).load())
    walker.move(10, 0)
    assert 0.5 < walker.pose.x < 1


def test_a_free_move_is_exact():
    walker = Walker(Plan.of_squares(5, 5, start=12).load())
    walker.move(1.25, -0.75)
    assert place(walker) == pytest.approx((3.75, 1.75))
    assert walker.room == 8


@pytest.mark.parametrize("turn", [0, 0.3, 2])
@pytest.mark.parametrize("moves", [1, 7, 200])
def test_a_slide_keeps_the_part_of_the_move_along_the_wall(turn, moves):
    along, across, plan = way(turn), way(turn + tau / 4), Plan.of_squares(9, 1)
    points = [tuple((x * along + y * across).tolist()) for x, y in plan.points]
    walker = Walker(replace(plan, points=points).load())
    for _ in range(moves):
        walker.move(*(6 * along + 4 * across) / moves)
    assert place(walker) @ along == pytest.approx(6.5, abs=0.05)
    assert 0.6 < place(walker) @ across < 0.95


def test_a_corner_holds_the_walker_still_and_lets_go():
    walker = Walker(Plan.of_polygons([[(0, 0), (8, 0), (0, 2)]]).load())
    walker.move(100, -5)
    wedged = place(walker)
    for _ in range(20):
        walker.move(0.1, -0.005)
        assert dist(place(walker), wedged) < 0.05
    walker.move(-1, 0.125)
    assert dist(place(walker), wedged) > 0.9


@pytest.mark.parametrize("name", ["poisson_small", "poisson_medium", "poisson_large", "voronoi"])
def test_every_door_of_a_voronoi_maze_can_be_passed_both_ways(name):
    model, plan = sample(name), sample_plan(name)
    walker, stride = Walker(model), 0.5 * walls_of(model).scale
    door_between = {frozenset(rooms): line for line, rooms in plan.doors.items()}
    trail, entered = [plan.start], {plan.start}
    while len(trail) > 1 or plan.neighbours[plan.start] - entered:
        room = trail[-1]
        if untried := plan.neighbours[room] - entered:
            trail.append(min(untried))
            entered.add(trail[-1])
        else:
            trail.pop()
        line = door_between[frozenset((room, trail[-1]))]
        go_through(walker, plan.segments[line], centres(model)[trail[-1]], stride)
        assert walker.room == trail[-1], f"line {line}, {dist(*plan.segments[line]):.2g} wide"
    assert len(entered) == len(plan.rooms)


@pytest.mark.parametrize("width", [0.3, 0.02, 1e-3, 1e-4])
@pytest.mark.parametrize("bottom", [0, 0.4], ids=["in the corner", "in the middle"])
@pytest.mark.parametrize("kind", [WALL, HALF_WALL])
def test_a_slit_can_be_passed(width, bottom, kind):
    door = [(1, bottom), (1, bottom + width)]
    shared = sorted({(1, 0), *door, (1, 1)})
    plan = Plan.of_polygons(
        [[(0, 0), *shared, (0, 1)], [(2, 0), *shared, (2, 1)]],
        lambda a, b: OPEN if {a, b} == set(door) else kind,
    )
    walker = Walker(plan.load())
    for goal in (np.array([1.5, 0.5]), np.array([0.5, 0.5])):
        go_through(walker, np.array(door), goal, stride=0.03)
        assert dist(place(walker), goal) < 1e-3


@pytest.mark.parametrize("name", ["poisson_small", "hex", "shuffled", "tiny_rooms"])
def test_the_walker_starts_at_the_centre_facing_a_door(name):
    plan, walker = sample_plan(name), Walker(sample(name))
    assert place(walker) == pytest.approx(centres(sample(name))[plan.start])
    doors = plan.segments[[line for line in plan.rooms[plan.start] if line in plan.doors]]
    bearings = [degrees(atan2(y, x)) % 360 for x, y in doors.mean(axis=1) - place(walker)]
    assert any(abs((walker.pose.yaw - bearing + 180) % 360 - 180) < 1 for bearing in bearings)


@pytest.mark.parametrize("bad", [nan, inf])
def test_a_move_must_be_finite(bad):
    with pytest.raises(MazeError, match="finite"):
        Walker(sample("one_room")).move(bad, 0)


def test_a_second_of_walking_goes_as_far_at_any_frame_rate():
    model, ends = Plan.of_squares(9, 9, start=40).load(), []
    for rate in (4, 30, 500):
        legs = FreeWalk(walker := Walker(model), 1)
        for _ in range(rate):
            legs.update({"forward", "left"}, 1 / rate)
        ends.append(place(walker))
    assert dist(ends[0], (4.5, 4.5)) > 1
    assert np.ptp(ends, axis=0).max() < 1e-6
