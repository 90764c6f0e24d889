"""`race`, and users' programs in the other commands and in the game."""

import csv
import json
import shlex
import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playing import app_of, assert_no_wall_crossed
from scipy import ndimage
from support import SAMPLES, Plan, sample, sample_path

import maze
from maze.solvers import RUNNERS
from maze.solvers.hosts.child import Program
from maze.solvers.race import attempt
from viewer import Pose
from viewer.game.game import Game
from viewer.game.runner_choice import RunnerChoice
from viewer.game.walklog import read_log
from viewer.recording.race_film import race_frames

EXPLORER = Path(__file__).parents[3] / "examples" / "explorer.py"
SMALL = SAMPLES / "mice" / "small.map"


def mouse(name):
    return shlex.join([sys.executable, str(SAMPLES / "mice" / f"{name}.py")])


def test_rows_come_in_the_order_given_and_the_table_is_ranked(run):
    words = (
        SMALL,
        sample_path("hex"),
        "--runner",
        "dfs",
        "--mouse",
        mouse("crash"),
        "--runner",
        "bfs",
    )
    rows = [*map(json.loads, run("race", *words, "--json").out.splitlines())]
    assert [row["runner"] for row in rows] == ["dfs", mouse("crash"), "bfs"] * 2
    assert [row["finished"] for row in rows] == [True] * 4 + [False, True]
    assert rows[1]["score"] == 30.6 and "square" in rows[4]["problem"]
    table = run("race", sample_path("hex"), "--seed", 1).out.splitlines()[2:-1]
    moves = [int(line.split()[2]) for line in table]
    assert len(table) == len(RUNNERS) and moves == sorted(moves) and moves[0] == rows[5]["moves"]


@pytest.mark.parametrize("command", [["race"], ["record", "-o", "a.gif"], ["view"]])
def test_a_mouse_is_refused_a_maze_that_is_no_grid(run, command):
    status, _, err = run(*command, sample_path("hex"), "--mouse", mouse("flood"))
    assert status == 2 and "hex.maze: a mouse needs a grid of square cells" in err


def test_a_runners_words_stay_text(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=1+1.py").write_text("print('\\x1b[2J')\nraise ValueError('\\x1b[2J\\n=2')")
    status, out, err = run("race", SMALL, "--runner", "=1+1.py", "-o", "rows.csv")
    (row,) = csv.DictReader(Path("rows.csv").read_text().splitlines())
    assert status == 0 and "\x1b" not in out + err and "\\x1b[2J" in err
    assert row["runner"] == "'=1+1.py" and row["problem"].startswith("'=1+1.py:2")


def test_the_film_ends_with_every_trail_drawn(run, tmp_path):
    run("race", SMALL, "--runner", "bfs", "--runner", EXPLORER, "-o", tmp_path / "a.gif")
    film, counts = Image.open(tmp_path / "a.gif"), []
    for frame in (0, film.n_frames - 1):
        film.seek(frame)
        plan = np.asarray(film.convert("RGB"), int)[:, :720]
        counts.append(
            [(abs(plan - ink).sum(2) < 30).sum() for ink in [(0, 114, 178), (230, 159, 0)]]
        )
    assert (np.array(counts[1]) > 3 * np.array(counts[0])).all()


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_trail_keeps_up_with_its_dot(shape):
    model = maze.generate(shape=shape, cells=(3, 3), seed=3)
    frames = race_frames(model, "", [attempt(model, "bfs", 10, 1, print)], fps=12)
    for frame in islice(frames, 2, 6):
        is_blue = (frame[:, :720] == (0, 114, 178)).all(axis=2)
        # The blue is widened, to bridge the dot's white rim.
        assert ndimage.label(ndimage.maximum_filter(is_blue, 7))[1] == 1


def test_solve_and_record_take_a_file(run, tmp_path):
    words = sample_path("hex"), "--runner", EXPLORER
    rooms = json.loads(run("solve", *words, "--json").out)["rooms"]
    assert run("record", *words, "-o", tmp_path / "a.csv").status == 0
    assert (tmp_path / "a.csv").read_text().endswith(f",{rooms[-1]}\n")
    assert run("solve", sample_path("unsolvable"), "--runner", EXPLORER).status == 1
    assert run("solve", SMALL, "--runner", "absent.py").status == 2


def test_a_mouse_is_ridden_smoothly_round_its_diagonals(run, tmp_path):
    assert run("record", SMALL, "--mouse", mouse("diagonal"), "-o", tmp_path / "a.csv").status == 0
    log, warnings = read_log(tmp_path / "a.csv", model := maze.load(SMALL))
    assert not warnings and log[[0, -1], 1:3].round(1).tolist() == [[0.5, 0.5], [3.5, 2.5]]
    assert_no_wall_crossed(Plan.of(model), [Pose(*row[1:]) for row in log.tolist()])
    assert abs(np.diff(log[:, 1:3], 2, axis=0)).max() < 0.03


def test_a_mouses_colours_show_on_the_floor_and_the_map(run, needs_gl, tmp_path):
    (script := tmp_path / "m.py").write_text(
        "for y in range(5): print('setColor 0', y, 'b')\n"
        "for c in 'moveForward turnRight moveForward moveForward turnLeft moveForward'.split():\n"
        " print(c, flush=True); input()"
    )
    words = "--mouse", shlex.join([sys.executable, str(script)]), "--map", "--no-textures"
    run("record", SMALL, *words, "--size", "320x240", "--fps", 4, "-o", tmp_path / "a.webp")
    (film := Image.open(tmp_path / "a.webp")).seek(1)
    red, green, blue = np.asarray(film.convert("RGB"), int).transpose(2, 0, 1)
    is_blue = (blue > 2 * red + 40) & (blue > 2 * green + 40)
    assert is_blue[160:].sum() > 500 and is_blue[:100, 220:].sum() > 50


def test_r_loads_the_file_afresh_and_one_that_spins_can_be_stopped(tmp_path):
    (path := tmp_path / "a.py").write_text("while True: pass")
    app = app_of(Game(sample("hex"), runner=RunnerChoice.of(Program.runner(str(path), 1), 1)))
    game = app.state.game

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            app.update(0.2)
            assert time.monotonic() < deadline

    app.press("runner")
    until(lambda: "thinking" in game.controller.status)
    app.press("runner")
    for text, ending in [("\n1 / 0", "a.py:2: ZeroDivisionError"), (EXPLORER.read_text(), "")]:
        path.write_text(text)
        app.press("runner")
        until(lambda: not game.runner_drives)
        assert ending in game.notice and game.score.finished == (not ending)


def test_over_several_mazes_a_mouse_is_placed_apart_from_the_runners(run):
    mice = Path(__file__).parents[2] / "samples" / "mice"
    mouse, small = shlex.join([sys.executable, str(mice / "flood.py")]), mice / "small.map"
    flags = "--runner", "bfs", "--runner", "astar", "--mouse", mouse
    rows = run("race", small, small, *flags).out.split("All the mazes")[1].strip().splitlines()
    assert [row.split()[0] for row in rows[1:]] == ["1", "1", "1"] and "flood.py" in rows[-1]
