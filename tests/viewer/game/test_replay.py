"""Watching a log, and noticing one that goes through a wall."""

import numpy as np
import pytest
from playing import app_of, corridor, play
from support import crosses, sample, sample_path, sample_plan

import maze
from maze import centres
from viewer.game.game import Game
from viewer.game.log_check import rows_through_walls
from viewer.game.walklog import read_log


def log_of(places, seconds=1 / 30):
    return np.array([(seconds * row, x, y, 0, 0) for row, (x, y) in enumerate(places)], float)


@pytest.mark.parametrize(("speed", "fps"), [(1, 30), (4, 30), (16, 12), (16, 3)])
@pytest.mark.parametrize("name", ["all_four_types", "poisson_small", "hex", "spiral_room"])
def test_a_true_walk_draws_no_warning_however_coarse(run, tmp_path, name, speed, fps):
    log = tmp_path / "a.csv"
    run("record", sample_path(name), "--runner", "dfs", "--speed", speed, "--fps", fps, "-o", log)
    assert read_log(log, sample(name))[1] == []


@pytest.mark.parametrize("seed", range(6))
def test_a_straight_walk_is_caught_at_the_walls_that_it_crosses(seed):
    model, rng = sample("poisson_small"), np.random.default_rng(seed)
    others = np.delete(centres(model), model.start, axis=0)
    log = log_of(np.linspace(*others[rng.choice(len(others), 2, replace=False)], 900))
    walls, places = sample_plan("poisson_small").barriers, log[:, 1:3]
    expected = [row for row in range(1, 900) if crosses(*places[row - 1 : row + 1], walls).any()]
    assert [*rows_through_walls(model, log)] == expected


def test_a_jump_to_the_exit_is_caught_with_its_line_but_not_one_home(tmp_path):
    model = sample("all_four_types")
    places = centres(model)[[model.start, model.start, model.exit, model.exit, model.start]]
    rows = [",".join(map(str, row)) for row in log_of(places).tolist()]
    (path := tmp_path / "a.csv").write_text("\n".join(["time,x,y,yaw,pitch", "", *rows, ""]))
    assert [warning.line for warning in read_log(path, model)[1]] == [5]


def test_pause_speed_and_beginning_again():
    game = Game(corridor(12))
    game.start_replay(log_of([(0.5, 0.5), (10.5, 0.5)], seconds=10))
    app = app_of(game)

    def after(*actions):
        for action in actions:
            app.press(action)
        return play(game, 1)[-1].x - 0.5

    walked = [after(), after("lens_play"), after("lens_play", "faster"), after("home")]
    assert walked == pytest.approx([1, 1, 3, 2])
    app.press("forward")
    assert game.controller.status == ""


def test_home_is_where_the_log_began():
    model = sample("all_four_types")
    log = log_of(centres(model)[[model.exit, model.exit, model.start, model.start, model.exit]])
    assert not [*rows_through_walls(model, log)]


def test_a_log_with_its_middle_cut_out_is_caught(run, tmp_path):
    maze.save(model := maze.generate(cells=(8, 8), seed=1), path := tmp_path / "a.maze")
    run("record", path, "--runner", "dfs", "-o", log := tmp_path / "a.csv")
    rows = log.read_text().splitlines(keepends=True)
    log.write_text("".join(rows[:30] + rows[-20:]))
    assert [warning.line for warning in read_log(log, model)[1]] == [31]
