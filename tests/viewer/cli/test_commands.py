"""What `generate`, `solve`, `check` and `render` print and refuse; and drawing with no EGL."""

import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support import Plan, sample_path

import maze
import viewer

CORRIDOR = "#####\n#S  #\n### #\n#E  #\n#####\n"
ROUTE = [[1, 1], [2, 1], [3, 1], [3, 2], [3, 3], [2, 3], [1, 3]]


@pytest.fixture
def corridor(tmp_path):
    (path := tmp_path / "corridor.txt").write_text(CORRIDOR)
    return path


def test_solve_prints_columns_and_rows_from_the_start(run, corridor):
    assert run("solve", corridor).out == "".join(f"({x}, {y})\n" for x, y in ROUTE)
    found = json.loads(run("solve", corridor, "--json").out)
    assert (found["steps"], found["path"], found["visited"]) == (6, ROUTE, 7)


def test_solve_draws_the_route_only_on_a_terminal(run, corridor, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    drawn = re.sub(r"\x1b\[[0-9;]*m", "", run("solve", corridor).out)
    assert drawn.startswith("#####\n#S**#\n###*#\n#E**#\n#####\n")


def test_no_route_is_status_1_for_solve_and_0_for_check(run):
    status, out, err = run("solve", sample_path("unsolvable"))
    assert (status, out) == (1, "") and "no route" in err
    status, out, _ = run("check", sample_path("unsolvable"), "--json")
    assert (status, json.loads(out)["steps"]) == (0, None)


def test_the_printed_seed_makes_the_maze_again(run):
    _, first, err = run("generate", "--shape", "hex", "--cells", "5x5")
    assert (
        run("generate", "--shape", "hex", "--cells", "5x5", "--seed", err.split()[-1]).out == first
    )
    assert Plan.parse(first).steps > 0


def test_standard_output_gets_text_only_if_that_loses_nothing(run):
    assert run("generate", "--seed", 1).out.startswith("+--+")
    assert Plan.parse(run("generate", "--seed", 1, "--half-walls", 0.5).out).steps > 0


def test_check_goes_on_after_a_bad_file(run, corridor):
    status, out, err = run("check", corridor.with_name("absent\x1b[31m"), corridor, "--json")
    assert status == 2 and json.loads(out)["rooms"] == 7
    assert "absent\\x1b[31m" in err and "\x1b" not in err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--height", "0.1"), "half-wall"),
        (("--pitch", "100"), "-90 to 90"),
        (("--fov", "180"), "1 to 170"),
        (("--size", "9000x10"), "8192"),
        (("--at", "1"), "X,Y"),
        (("--theme", "marble"), "brick, hedge, ice"),
        (("--start", "0,0"), "solid"),
    ],
)
def test_render_names_what_is_wrong_and_writes_nothing(run, needs_gl, corridor, flags, cause):
    status, _, err = run("render", corridor, "-o", corridor.with_suffix(".png"), *flags)
    assert status == 2 and cause in err and err.count("\n") == 1
    assert list(corridor.parent.iterdir()) == [corridor]


def test_render_is_the_supersampled_frame_of_the_pose_given(run, needs_gl, corridor):
    out = corridor.with_suffix(".png")
    flags = "--at", "-1,-1.5", "--yaw", 50, "--pitch", -35, "--height", 3, "--size", "160x90"
    assert run("render", corridor, "-o", out, *flags).status == 0
    with viewer.Offscreen(maze.load(corridor), (160, 90), supersample=2) as view:
        assert np.array_equal(Image.open(out), view.rgb(viewer.Pose(-1, -1.5, 50, -35, 3)))


def test_with_no_egl_a_hidden_window_draws_the_same(run, display, corridor):
    program = """
import sys, viewer.cli, viewer.gl.context
viewer.gl.context._egl_display = None
status = viewer.cli.main()
sys.exit(status or "pyglet.window" not in sys.modules)
"""
    hidden, direct = corridor.with_name("hidden.png"), corridor.with_name("direct.png")
    words = ["render", str(corridor), "--size", "160x90", "-o"]
    subprocess.run(
        [sys.executable, "-c", program, *words, hidden],
        env={**os.environ, "DISPLAY": display},
        check=True,
    )
    assert run(*words, direct).status == 0
    a, b = (np.asarray(Image.open(path), int) for path in (hidden, direct))
    assert a.std() > 20 and np.abs(a - b).mean() < 2
