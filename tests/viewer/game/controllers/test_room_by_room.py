"""Room-by-room mode, in rooms of any shape."""

import random
from itertools import pairwise
from math import dist

import numpy as np
import pytest
from playing import (
    ODD_ROOMS,
    angle,
    assert_no_wall_crossed,
    bearing,
    corridor,
    place,
    play,
    step,
    tap,
)
from support import (
    OPEN,
    WALL,
    Plan,
    distances_to,
    sample,
    sample_plan,
)

from maze.model.rooms import centre
from viewer.game.game import Game


def faced_line(game, plan):
    """The line of this room whose middle is straight ahead."""
    lines = plan.rooms[game.walker.room]
    errors = [
        angle(game.walker.pose.yaw, bearing(place(game), middle))
        for middle in plan.segments[lines].mean(axis=1)
    ]
    assert min(errors) < 0.01
    return lines[np.argmin(errors)]


def assert_at_centre(game, plan):
    assert plan.holds(game.walker.room, place(game))
    assert dist(place(game), centre(game.maze, game.walker.room)) < 0.1 * game.walls.scale


class TestRoomByRoom:
    @pytest.mark.parametrize("name", ["all_four_types", "rotated_17", "hex", "tiny_rooms"])
    def test_forward_ends_at_the_centre_facing_the_side_most_nearly_ahead(self, name):
        game, plan, rng = Game(sample(name), by_rooms=True), sample_plan(name), random.Random(2)
        step(game)
        for _ in range(40):
            step(game, rng.choice(["left", "turn_right"]))
            line, room, yaw = faced_line(game, plan), game.walker.room, game.walker.pose.yaw
            assert_no_wall_crossed(plan, step(game, "forward"))
            beyond = set(plan.doors.get(line, ())) - {room}
            assert game.walker.room == (beyond.pop() if beyond else room)
            middles = plan.segments[plan.rooms[game.walker.room]].mean(axis=1)
            assert dist(place(game), middles.mean(axis=0)) < 1e-3 * game.walls.scale
            straightest = min(angle(yaw, bearing(place(game), middle)) for middle in middles)
            assert angle(yaw, game.walker.pose.yaw) == pytest.approx(straightest, abs=0.01)
        assert game.score.moves > 5

    @pytest.mark.parametrize("name", ["all_four_types", "voronoi", "l_room", "ring_and_island"])
    @pytest.mark.parametrize("key", ["left", "right"])
    def test_turning_visits_every_side_and_comes_round(self, name, key):
        game, plan = Game(sample(name), by_rooms=True), sample_plan(name)
        step(game)
        lines, faced, turned = set(plan.rooms[plan.start]), [], 0
        while abs(turned) < 359.99:
            poses = step(game, key)
            turned += sum((b.yaw - a.yaw + 180) % 360 - 180 for a, b in pairwise(poses))
            faced.append(game.walker.pose.yaw)
            assert len(faced) <= len(lines)
        assert turned == pytest.approx(360 if key == "left" else -360)
        for middle in plan.segments[list(lines)].mean(axis=1):
            assert min(angle(yaw, bearing(place(game), middle)) for yaw in faced) < 0.01

    @pytest.mark.parametrize(
        "name", [*ODD_ROOMS, "convex_2000gon", "uneven_narrow_door", "dangling_unlisted"]
    )
    def test_every_door_of_an_odd_room_can_be_found_and_taken(self, name):
        game, plan, reached = Game(sample(name), by_rooms=True), sample_plan(name), set()
        for turns in range(9):
            if reached >= plan.neighbours[plan.start]:
                break
            step(game, "home", *["left"] * turns)
            assert_no_wall_crossed(plan, step(game, "forward"))
            assert_at_centre(game, plan)
            reached.add(game.walker.room)
        assert reached - {plan.start} == plan.neighbours[plan.start]

    def test_of_two_doors_to_one_room_it_takes_the_one_that_it_faces(self):
        west = [(0, 0), (4, 0), (4, 1), (4, 2), (4, 4), (0, 4)]
        east = [(4, 0), (8, 0), (8, 4), (4, 4), (4, 2), (4, 1)]
        plan = Plan.of_polygons([west, east], lambda a, b: WALL if a[1] + b[1] == 3 else OPEN)
        game, taken = Game(plan.load(), by_rooms=True), set()
        for turns in range(6):
            step(game, "home", *["left"] * turns)
            if (line := faced_line(game, plan)) in plan.doors:
                path = [(pose.x, pose.y) for pose in step(game, "forward")]
                assert min(distances_to(p, plan.segments[[line]])[0] for p in path) < 0.3
                assert game.walker.room == 1
                taken.add(line)
        assert taken == plan.doors.keys()

    def test_a_wall_refuses_with_a_small_bump(self):
        game = Game(corridor(3), by_rooms=True)
        step(game, "left")
        poses = step(game, "forward")
        assert 0.03 < max(pose.y for pose in poses) - 0.5 < 0.2
        assert place(game) == pytest.approx((0.5, 0.5)) and game.score.moves == 0

    def test_presses_queue_and_moves_glide(self):
        hall = Plan.of_squares(5, 5, start=12).load()
        keys = ["forward", "left", "forward", "forward", "right", "back", "forward"]
        patient, hasty = Game(hall, by_rooms=True), Game(hall, by_rooms=True)
        for key in keys:
            step(patient, key)
        poses = step(hasty, *keys)
        assert place(hasty) == pytest.approx(place(patient)) and hasty.score.moves == 4
        assert angle(hasty.walker.pose.yaw, patient.walker.pose.yaw) < 1e-6
        assert max(dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(poses)) < 0.2

    def test_a_key_that_stays_down_repeats(self):
        game = Game(corridor(6), by_rooms=True)
        game.hold("forward")
        play(game, 6)
        assert game.walker.room == 5

    @pytest.mark.parametrize(
        "name", [*ODD_ROOMS, "convex_2000gon", "poisson_small", "dangling_listed_once"]
    )
    def test_the_mode_can_change_anywhere_even_in_mid_glide(self, name):
        game, plan, rng = Game(sample(name)), sample_plan(name), random.Random(4)
        for _ in range(4):
            game.look_by(rng.uniform(0, 360), 0)
            game.hold("forward")
            play(game, rng.uniform(0, 1.5))
            game.release("forward")
            tap(game, "step_mode", "left", "forward")
            poses = play(game, rng.uniform(0, 1.5))
            before = game.walker.pose
            tap(game, "step_mode", "step_mode")
            assert game.walker.pose == before
            assert_no_wall_crossed(plan, poses + step(game))
            assert_at_centre(game, plan)
            tap(game, "step_mode")
