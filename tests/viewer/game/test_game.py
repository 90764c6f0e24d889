"""The rules of a free walk: the keys, the score and the hint."""

import random
from itertools import pairwise
from math import dist, hypot

import numpy as np
import pytest
from playing import (
    FRAME,
    UNSOLVABLE,
    angle,
    app_of,
    corridor,
    drive,
    place,
    play,
    play_while,
    step,
    tap,
    with_runner,
)
from support import (
    Plan,
    crosses,
    moves_from,
    sample,
    sample_plan,
)

import maze
from viewer.game.game import Game
from viewer.game.runner_choice import PACES


class TestWalking:
    @pytest.mark.parametrize("keys", [["forward"], ["forward", "left", "run"], ["turn_left"]])
    def test_any_frame_rate_goes_as_far(self, keys):
        hall, ends = Plan.of_squares(21, 21, start=220).load(), []
        for rate in (4, 30, 240):
            game = Game(hall)
            start = game.walker.pose
            for key in keys:
                game.hold(key)
            end = play(game, 1, 1 / rate)[-1]
            ends.append((end.x - start.x, end.y - start.y, angle(end.yaw, start.yaw)))
        assert hypot(*ends[0]) > 1
        assert np.ptp(ends, axis=0).max() < 1e-6

    @pytest.mark.parametrize("name", ["all_four_types", "voronoi", "tiny_rooms"])
    def test_a_long_stall_passes_no_wall(self, name):
        game, plan, rng = Game(sample(name)), sample_plan(name), random.Random(1)
        game.hold("forward")
        game.hold("run")
        rooms = set()
        for _ in range(120):
            before, room = place(game), game.walker.room
            game.look_by(rng.uniform(-90, 90), 0)
            app_of(game).update(3600)
            assert dist(before, place(game)) < 1.01 * game.walls.scale
            assert moves_from(plan.neighbours, room)[game.walker.room] <= 3
            assert plan.holds(game.walker.room, place(game))
            rooms.add(game.walker.room)
        assert len(rooms) > 1


class TestScore:
    def test_the_clock_runs_from_the_first_step_to_the_exit(self):
        game = Game(corridor(6))
        play(game, 2)
        assert (game.score.seconds, game.score.moves, game.score.fewest) == (0, 0, 5)
        game.hold("forward")
        frames = len(play_while(game, lambda: not game.score.at_exit))
        final = game.score.seconds, game.score.moves
        assert final == (pytest.approx(frames * FRAME, abs=0.3), 5)
        game.release("forward")
        game.hold("back")
        play(game, 1.5)
        assert not game.score.at_exit and (game.score.seconds, game.score.moves) == final

    def test_going_back_counts(self):
        game = Game(corridor(4), by_rooms=True)
        step(game, "forward", "back", "forward", "back", "forward", "forward", "forward")
        assert game.score.at_exit and (game.score.moves, game.score.fewest) == (5, 3)

    @pytest.mark.parametrize("pace", [1, PACES[-1]])
    def test_a_runners_moves_are_all_counted_at_any_speed(self, pace):
        game = with_runner(sample("shuffled"), "wall-follower")
        steps = sum(1 for each in maze.solvers.Run(game.maze, "wall-follower") if each)
        game.runner.pace = pace
        drive(game, 0.2)
        assert steps > game.score.fewest and game.score.moves == steps

    def test_again_works_only_at_the_exit(self):
        game = Game(corridor(3), by_rooms=True)
        step(game, "forward", "again")
        assert game.walker.room == 1
        step(game, "forward")
        step(game, "again")
        assert place(game) == pytest.approx((0.5, 0.5))
        assert (game.score.moves, game.score.seconds, game.score.finished) == (0, 0, False)

    @pytest.mark.parametrize(("to_the_end", "by_runner"), [(True, True), (False, False)])
    def test_a_runner_is_credited(self, to_the_end, by_runner):
        play(game := with_runner(corridor(6), "dfs"), 1)
        if not to_the_end:
            game.hold("forward")
        play_while(game, lambda: not game.score.at_exit)
        assert (game.score.runner, game.score.by_runner) == ("dfs", by_runner)


class TestHint:
    @pytest.mark.parametrize("name", ["random_blocks", "voronoi", "spiral_room", "l_room"])
    def test_it_follows_the_walker_and_is_always_a_shortest_way(self, name):
        game, plan = with_runner(sample(name), "random", seed=3), sample_plan(name)
        to_exit = moves_from(plan.neighbours, plan.exit)
        tap(game, "hint")
        for frame in range(160):
            if frame == 120:
                tap(game, "home")
            game.update(0.25)
            route = sorted(np.flatnonzero(game.hint.on_route), key=to_exit.get, reverse=True)
            assert route[0] == game.walker.room and route[-1] == plan.exit
            assert len(route) == to_exit[route[0]] + 1
            assert all(b in plan.neighbours[a] for a, b in pairwise(route))
        assert len(game.hint.arrows)
        for arrow in game.walls.to_file(game.hint.arrows):
            assert not crosses(*arrow, plan.barriers).any()

    @pytest.mark.parametrize("name", UNSOLVABLE)
    def test_it_says_when_there_is_no_way(self, name):
        game = Game(sample(name))
        tap(game, "hint")
        assert game.hint is None and "no route" in game.notice
