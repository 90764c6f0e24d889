"""Runners drive the colliding walker to the exit."""

import random
from itertools import groupby, pairwise

import numpy as np
import pytest
from playing import (
    FRAME,
    SOLVABLE,
    angle,
    assert_no_wall_crossed,
    corridor,
    drive,
    place,
    play,
    play_while,
    tap,
    with_runner,
)
from support import (
    LEGAL_CASES,
    OPEN,
    WALL,
    Plan,
    sample,
    sample_plan,
)

import maze
from maze.solvers import RUNNERS
from viewer.game.controllers.path_follower import FASTEST_TURN
from viewer.game.controllers.protocol import MOVES
from viewer.game.game import Game
from viewer.game.runner_choice import PACES, RunnerChoice


def with_slits(seed):
    """A Voronoi maze whose doors are the shortest lines that join it up."""
    plan = Plan.of(maze.generate("kruskal", shape="voronoi", cells=(6, 6), seed=seed))
    lengths = np.hypot(*(plan.segments[:, 1] - plan.segments[:, 0]).T)
    parts, lines = list(range(len(plan.rooms))), [(p, q, WALL) for p, q, _ in plan.lines]
    for line in np.argsort(lengths):
        if len(joined := {parts[room] for room in plan.owners[line]}) == 2:
            parts = [min(joined) if part in joined else part for part in parts]
            lines[line] = (*lines[line][:2], OPEN)
    return Plan(plan.points, lines, plan.rooms, plan.start, plan.exit)


def assert_driven_to_the_exit(game, plan):
    poses = drive(game)
    assert game.score.at_exit and plan.holds(plan.exit, place(game)), game.notice
    assert_no_wall_crossed(plan, poses)
    turns = [angle(a.yaw, b.yaw) for a, b in pairwise(poses)]
    assert max(turns, default=0) <= FASTEST_TURN * FRAME + 1e-9


class TestRunners:
    @pytest.mark.parametrize("name", sorted({*SOLVABLE} - {"serpentine_1296"}))
    def test_the_autopilot_gets_through_every_sample(self, name):
        game = with_runner(sample(name), "bfs")
        assert_driven_to_the_exit(game, sample_plan(name))
        assert game.score.moves == LEGAL_CASES[name]["steps"]

    def test_the_autopilot_gets_through_the_longest_sample_at_its_fastest(self):
        game = with_runner(sample("serpentine_1296"), "bfs")
        game.runner.pace = PACES[-1]
        drive(game)
        assert game.score.at_exit and game.score.moves == 1295

    @pytest.mark.parametrize("seed", range(6))
    def test_the_autopilot_gets_through_slits(self, seed):
        plan = with_slits(seed)
        assert_driven_to_the_exit(with_runner(plan.load(), "dfs", seed=seed), plan)

    @pytest.mark.parametrize("runner", RUNNERS)
    def test_each_runs_from_wherever_the_walker_stands(self, runner):
        model = maze.generate("kruskal", shape="voronoi", cells=(3, 3), seed=5)
        game, rng = Game(model, runner=RunnerChoice(seed=1)), random.Random(runner)
        while game.runner.name != runner:
            tap(game, "next_runner")
        while game.walker.room == model.start:
            game.walker.move(rng.uniform(-1, 1), rng.uniform(-1, 1))
        before = game.walker.pose
        tap(game, "runner")
        assert game.walker.pose == before
        assert_driven_to_the_exit(game, Plan.of(model))

    def test_a_walker_walks_its_back_tracking_too(self):
        game, rooms = with_runner(sample("shuffled"), "dfs", seed=1), []
        while game.runner_drives:
            rooms.append(game.walker.room)
            game.update(FRAME)
        steps = [each.room for each in maze.solvers.Run(game.maze, "dfs", seed=1) if each]
        assert len(steps) > len(set(steps))
        assert [room for room, _ in groupby(rooms)] == [game.maze.start, *steps]

    @pytest.mark.parametrize("by_rooms", [False, True])
    @pytest.mark.parametrize("key", MOVES)
    def test_any_movement_key_takes_over(self, key, by_rooms):
        game = with_runner(corridor(30), "dfs", 1, by_rooms)
        before = play(game, 2)[-1]
        tap(game, key)
        assert not game.runner_drives and game.walker.pose == before
        assert 1 < play(game, 3)[-1].x < before.x + 1

    def test_changing_the_runner_in_the_last_room_does_not_send_it_home(self):
        game = with_runner(corridor(4), "bfs")
        play_while(game, lambda: not game.score.at_exit)
        tap(game, "next_runner")
        assert game.score.at_exit

    @pytest.mark.parametrize("runner", RUNNERS)
    def test_with_no_route_each_says_so(self, runner):
        game = with_runner(sample("unsolvable_exit_in_view"), runner, seed=1)
        drive(game, 0.25)
        assert not game.score.finished
        assert "no route" in game.notice
