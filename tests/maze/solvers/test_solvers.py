"""The seven runners, against the oracle."""

import json
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise
from math import dist, inf

import pytest
from support import (
    LEGAL_CASES,
    OPEN,
    WALL,
    Plan,
    linked,
    moves_from,
    sample,
    sample_path,
    sample_plan,
)

import maze
from maze.model.rooms import centres
from maze.solvers import Run
from maze.solvers.steps import Failure

SEARCHERS = ["bfs", "best-first", "astar"]
WALKERS = ["dfs", "wall-follower", "random", "flood-fill"]
RUNNERS = SEARCHERS + WALKERS
SHAPES = ["square", "hex", "triangle", "circle", "voronoi"]


@cache
def braided(shape, seed):
    return maze.generate("kruskal", shape=shape, cells=(9, 8), seed=seed, braid=0.7)


def walk_of(model, runner):
    """The rooms of each step, after the start."""
    return [model.start, *(step.room for step in Run(model, runner, seed=1) if step)]


def assert_route(plan, route):
    assert (route[0], route[-1]) == (plan.start, plan.exit)
    assert len(set(route)) == len(route)
    assert all(b in plan.neighbours[a] for a, b in pairwise(route))


def round_an_island():
    """A corridor round one room, whose door is on the left of a walker going anticlockwise."""
    shut = [{(1, 1), (2, 1)}, {(1, 1), (1, 2)}, {(2, 1), (2, 2)}]
    return Plan.of_squares(3, 3, lambda a, b: WALL if {a, b} in shut else OPEN, exit=4)


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_every_runner_on_a_sample(name):
    plan = sample_plan(name)
    has_loops = sum(map(len, plan.neighbours)) >= 2 * len(plan.rooms) or plan.steps is None
    for runner in RUNNERS:
        attempt = Run(sample(name), runner, seed=1).finish()
        if attempt.failure is Failure.GAVE_UP:
            assert runner == "wall-follower" and has_loops
        elif plan.steps is None:
            assert (attempt.route, attempt.failure) == (None, Failure.NO_ROUTE)
        else:
            assert_route(plan, attempt.route)
            assert runner != "bfs" or len(attempt.route) - 1 == plan.steps


@pytest.mark.parametrize("shape", SHAPES)
def test_every_runner_finds_the_one_route_of_a_perfect_maze(shape):
    model = maze.generate("wilson", shape=shape, cells=(8, 8), seed=2)
    (route,) = {tuple(maze.solve(model, runner, seed=1)) for runner in RUNNERS}
    assert_route(Plan.of(model), route)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("runner", WALKERS)
def test_a_walker_only_moves_through_doors(shape, runner):
    model = braided(shape, 1)
    walk, plan = walk_of(model, runner), Plan.of(model)
    assert len(walk) > 1 and all(b in plan.neighbours[a] for a, b in pairwise(walk))
    assert walk[-1] == plan.exit or runner == "wall-follower"


@pytest.mark.parametrize("runner", SEARCHERS)
def test_a_searcher_looks_once_into_rooms_that_it_has_found(runner):
    model = braided("voronoi", 1)
    plan, found, visited = Plan.of(model), {model.start}, set()
    for step in Run(model, runner):
        assert step.room in found - visited and set(step.found) <= plan.neighbours[step.room]
        visited.add(step.room)
        found.update(step.found)
    assert plan.exit in visited


@pytest.mark.parametrize("runner", RUNNERS)
def test_stepping_gives_what_running_gives(runner):
    model = braided("hex", 2)
    whole = Run(model, runner, seed=3).finish()
    one, other = Run(model, runner, seed=3), Run(model, runner, seed=3)
    rooms = {model.start}
    while steps := list(islice(one, 3)):  # by turns, so that shared state would show
        assert steps == list(islice(other, 3))
        rooms.update(step.room for step in steps if step)
    assert (one.route, one.failure, one.visited) == (whole.route, whole.failure, len(rooms))
    assert maze.solve(model, runner, seed=3) == whole.route


def test_the_random_walker_follows_its_seed():
    walks = [list(Run(braided("square", 1), "random", seed=seed)) for seed in (1, 1, 2)]
    assert walks[0] == walks[1] != walks[2]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(4))
def test_bfs_has_the_fewest_moves_and_astar_the_least_distance(shape, seed):
    model = braided(shape, seed)
    plan, spots = Plan.of(model), centres(model).tolist()
    least = [0 if room == plan.start else inf for room in range(len(spots))]
    for _ in spots:  # Bellman and Ford
        for a, b in plan.doors.values():
            length = dist(spots[a], spots[b])
            least[a], least[b] = min(least[a], least[b] + length), min(least[b], least[a] + length)
    assert_route(plan, route := maze.solve(model, "astar"))
    assert sum(dist(spots[a], spots[b]) for a, b in pairwise(route)) == pytest.approx(
        least[plan.exit]
    )
    assert len(maze.solve(model)) - 1 == plan.steps


def test_the_fewest_moves_are_not_always_the_least_distance():
    model = sample("fewest_rooms_is_longer")
    assert [len(maze.solve(model, runner)) - 1 for runner in ("bfs", "astar")] == [4, 7]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("braid", [0, 0.6])
@pytest.mark.parametrize("seed", range(3))
def test_flood_fill_always_takes_a_shortest_way_on_the_map_that_it_hopes_for(shape, braid, seed):
    model = maze.generate(shape=shape, cells=(9, 9), seed=seed, braid=braid)
    plan, walk = Plan.of(model), walk_of(model, "flood-fill")
    hoped = linked(len(plan.rooms), [rooms for rooms in plan.owners if len(rooms) == 2])
    for room, onward in pairwise(walk):
        for other in hoped[room] - plan.neighbours[room]:
            hoped[room].remove(other)
            hoped[other].remove(room)
        flood = moves_from(hoped, plan.exit)
        assert flood[onward] == flood[room] - 1
    assert walk[-1] == plan.exit


@pytest.mark.parametrize("patience", [0, 40, 300])
@pytest.mark.parametrize("seed", range(12))
def test_a_mouse_out_of_patience_still_walks_to_any_exit_there_is(monkeypatch, patience, seed):
    monkeypatch.setattr("maze.solvers.micromouse.PATIENCE", patience)
    model = maze.generate(("random-fill", "kruskal")[seed % 2], cells=(14, 14), seed=seed)
    plan, walk = Plan.of(model), walk_of(model, "flood-fill")
    assert all(onward in plan.neighbours[room] for room, onward in pairwise(walk))
    assert (walk[-1] == plan.exit) == (plan.steps is not None)


def test_the_wall_follower_gives_up_round_an_island(run, tmp_path):
    path = tmp_path / "island.maze"
    path.write_text(Plan.of_squares(5, 5, exit=12).text())
    result = run("solve", path, "--runner", "wall-follower")
    assert (result.status, result.out) == (1, "")
    assert "gave up" in result.err and "no route" not in result.err
    assert run("solve", path).status == 0


def test_the_wall_follower_keeps_its_right_hand_on_the_wall():
    assert walk_of(round_an_island().load(), "wall-follower") == [0, 1, 2, 5, 8, 7, 6, 3, 0]


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("end", ["start", "exit"])
def test_every_runner_ends_when_an_end_is_walled_in(runner, shape, end):
    plan = Plan.of(braided(shape, 1))
    shut = plan.rooms[getattr(plan, end)]
    lines = [(p, q, WALL if i in shut else kind) for i, (p, q, kind) in enumerate(plan.lines)]
    attempt = Run(replace(plan, lines=lines).load(), runner, seed=1)
    assert len(list(islice(attempt, 100_000))) < 100_000
    assert attempt.route is None
    assert attempt.failure is Failure.NO_ROUTE or runner == "wall-follower"


def test_solve_prints_columns_and_rows_from_the_start(run, tmp_path):
    path = tmp_path / "bend.maze"
    path.write_text(
        Plan.of_squares(2, 2, lambda a, b: int({a, b} == {(0, 1), (1, 1)}), 0, 2).text()
    )
    assert run("solve", path) == (0, "(0, 1)\n(1, 1)\n(1, 0)\n(0, 0)\n", "")
    assert json.loads(run("solve", "--json", path).out) == {
        "steps": 3,
        "rooms": [0, 1, 3, 2],
        "path": [[0, 1], [1, 1], [1, 0], [0, 0]],
        "visited": 4,
    }


def test_solve_gives_a_point_in_each_room_of_any_other_maze(run):
    found = json.loads(run("solve", "--json", sample_path("poisson_small")).out)
    assert_route(plan := sample_plan("poisson_small"), found["rooms"])
    assert all(plan.holds(*pair) for pair in zip(found["rooms"], found["path"], strict=True))


def test_no_route_is_status_1(run):
    result = run("solve", sample_path("unsolvable"))
    assert (result.status, result.out) == (1, "") and "no route" in result.err
    found = json.loads(run("solve", "--json", sample_path("unsolvable")).out)
    assert (found["steps"], found["rooms"], found["path"]) == (None, [], [])


def test_an_unknown_runner_is_told_the_others():
    with pytest.raises(maze.MazeError, match=", ".join(RUNNERS)):
        maze.solve(sample("one_room"), "teleport")
