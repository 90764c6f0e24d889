"""Trials with people: their flags, what a participant cannot do, and heat maps of their logs."""

import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image, ImageColor
from playing import FRAME, corridor

import maze
from maze.formats.heat import SHADES, heat_map, shade_limits, write_heat_map
from maze.model.rooms import measures
from viewer.app.app import App
from viewer.app.settings import settings_path
from viewer.app.state import Document, State, stamp_of
from viewer.base.camera import Pose
from viewer.cli import build_parser
from viewer.game.game import Game
from viewer.game.time_spent import seconds_in_rooms
from viewer.game.trial import AIDS, Trial
from viewer.game.view import View
from viewer.game.walklog import HEADING, rename_earlier_log
from viewer.ui.compose import frame_of, window_overlay
from viewer.ui.controls import CONTROLS
from viewer.ui.overlays.canvas import Canvas

HALL = "######\n#S  E#\n######\n"
SIZE = 1280, 720
STUDY = Path(__file__).parents[3] / "examples" / "study.py"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    Path("hall.txt").write_text(HALL)


def trial_app(*hidden, **rules):
    view = View(trial=Trial(frozenset(hidden), **rules))
    return App(State(Game(corridor(4)), view, SIZE, asks=False))


def words_shown(app):
    """All that the window writes, in lower case."""
    words = []

    class Listening(Canvas):
        def text(self, text, *rest, **more):
            words.append(text)
            return super().text(text, *rest, **more)

    state = app.state
    frame = frame_of(state.game, state.view, SIZE)
    window_overlay(state.bindings, Listening(SIZE), state.game, state.view, frame)
    return " ".join(words).lower()


def walk_to_exit(app):
    app.press("forward")
    for _ in range(150):
        app.update(FRAME)
    assert app.state.game.has_arrived


def write_log(name, *rows):
    Path(name).write_text(HEADING + "".join(f"{t},{x},{y},0,0,0\n" for t, x, y in rows))
    return name


@pytest.mark.parametrize("at_exit", [False, True])
def test_no_keys_or_menu_rows_show_what_is_hidden_or_change_the_trial(at_exit):
    app = trial_app(*AIDS)
    game, view = app.state.game, app.state.view
    settings, look, walker = app.state.settings, view.look, game.walker
    if at_exit:
        walk_to_exit(app)
    rng = np.random.default_rng(1)
    for action in rng.choice(list(CONTROLS), 400):
        app.press(action)
        key = rng.choice(["down", "right", "enter"])
        app.offer(lambda screen, key=key: screen.key(key))
        app.update(FRAME)
        app.files.wait()
        assert (app.state.game, app.state.settings, game.walker) == (game, settings, walker)
        assert (view.map_mode, view.look, view.look.beam) == ("off", look, False)
        assert not (view.lens or view.editor or game.hint or game.runner_drives or game.by_rooms)
        assert view.pose(game, SIZE).height is None
    assert not settings_path().exists()


def test_nothing_hidden_is_advertised():
    telling = ("map", "hint", "fly", "bird", "lens", "route", "runner", "trophy", "0:0", "edit")
    free = App(State(Game(corridor(4)), View(), SIZE))
    app = trial_app(*AIDS)
    seen = {free: "", app: ""}
    for each in seen:
        for action in ("run", "help", "help", "escape", "escape"):
            each.press(action)
            seen[each] += words_shown(each)
        walk_to_exit(each)
        seen[each] += words_shown(each)
    assert [word for word in telling if word not in seen[free]] == []
    assert [word for word in telling if word in seen[app]] == []
    assert "walk forward" in seen[app] and "stay here" in seen[app]


def test_an_aid_that_is_not_hidden_still_works():
    app = trial_app("hint")
    app.press("map")
    app.press("hint")
    assert (app.state.view.map_mode, app.state.game.hint) == ("full", None)


def test_the_runner_gives_no_second_attempt():
    app = trial_app(time_limit=10)
    walk_to_exit(app)
    app.press("runner")
    assert app.state.game.has_arrived


def test_a_trial_keeps_its_maze_when_the_file_changes():
    app = trial_app("map")
    game, path = app.state.game, Path("hall.txt")
    app.state.document = Document(path.name, path, stamp=stamp_of(path))
    path.write_text(HALL.replace("S  E", "E  S") + "\n")
    for _ in range(10):
        app.update(0.2)
        app.files.wait()
    assert app.state.game is game


@pytest.mark.parametrize("quits", [False, True])
def test_a_trial_fails_until_the_exit_is_reached(quits):
    app = trial_app(time_limit=10, quits_at_exit=quits)
    trial = app.state.view.trial
    assert (trial.failed, trial.is_over(9.9), trial.is_over(10)) == (True, False, True)
    walk_to_exit(app)
    assert (trial.failed, trial.is_over(9.9), trial.is_over(10)) == (False, quits, True)


def test_each_attempt_begins_at_the_given_pose():
    game = Game(corridor(4), home=Pose(1.5, 0.5, 170))
    game.walker.move(1, 0)
    game.go_home()
    assert (game.walker.pose, game.score.fewest) == (Pose(1.5, 0.5, 170), 2)


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("--at 0.5,0.5", "in no room"),
        ("--at 2,1 --time-limit 0.1", "is on a wall"),
        ("--at 1,1.5 --time-limit 0.1", "is on a wall"),
        ("--at -1e308,1e308", "in no room"),
        ("--at 4.5,1.5 --quit-at-exit", "begin at the exit"),
        ("--time-limit -1", "above 0"),
        ("--hide map,walls", "'walls' cannot be hidden"),
        ("--hide Hint --hide map --runner bfs", "hides the runner"),
        ("--yaw 0 --replay other.csv", "start of its own"),
    ],
)
def test_a_bad_trial_is_refused_and_the_earlier_log_stays(run, flags, cause):
    Path("p.csv").write_text("earlier")
    result = run("view", "hall.txt", "--log", "p.csv", *flags.split())
    assert result.status == 2 and cause in result.err
    assert Path("p.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("flags", "steps"), [("", True), ("--hide map", False), ("--hide map --step", True)]
)
def test_a_saved_step_mode_does_not_apply_in_a_trial(run, monkeypatch, flags, steps):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text("step = true")
    game = Mock(wraps=Game)
    monkeypatch.setattr("viewer.cli.view.Game", game)
    monkeypatch.setitem(sys.modules, "viewer.app.window", Mock())
    assert run("view", "hall.txt", *flags.split()).status == 0
    assert game.call_args.args[1] is steps


def test_no_earlier_log_is_lost():
    for text in "abc":
        Path("p.csv").write_text(text)
        assert rename_earlier_log(Path("p.csv")).read_text() == text
    assert rename_earlier_log(Path("p.csv")) is None
    assert [path.read_text() for path in sorted(Path().glob("p.*"))] == list("abc")


def test_the_window_closes_when_the_time_is_up(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    Path("p.csv").write_text("earlier")
    flags = "--size 160x90 --at 2.5,1.5 --yaw 0 --time-limit 0.3 --log p.csv"
    command = [sys.executable, "-m", "viewer", "hall.txt", *flags.split()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "is now p.earlier1.csv" in done.stderr
    log = np.loadtxt("p.csv", delimiter=",", skiprows=1)
    assert log[0, :4].tolist() == [0, 2.5, 1.5, 0]
    assert log[-2, 0] <= 0.3 <= log[-1, 0]


def test_the_example_study_gives_sound_commands(monkeypatch):
    trials = []

    def start(command):
        trials.append(build_parser().parse_args(command[3:]))
        return 0

    monkeypatch.setattr(subprocess, "call", start)
    monkeypatch.setattr(sys, "argv", ["study.py", "p01"])
    runpy.run_path(str(STUDY))
    assert len({trial.log for trial in trials}) == 3
    for trial in trials:
        game = Game(maze.load(trial.maze), home=Pose(*trial.at))
        assert game.score.fewest > 3


def test_the_example_study_needs_a_participant(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["study.py"])
    with pytest.raises(SystemExit, match="p01"):
        runpy.run_path(str(STUDY))


def test_time_is_summed_by_room_and_shaded_as_the_legend_says(run):
    first = write_log("a.csv", (0, 1.5, 1.5), (30, 2.5, 1.5), (30.5, 2.6, 1.5), (31, 2.7, 1.5))
    second = write_log("b.csv", (100, 2.5, 1.5), (102, 1.5, 1.5), (103, 1.5, 1.5))
    seconds, _ = seconds_in_rooms(maze.load("hall.txt"), [first, second])
    assert seconds.tolist() == [31, 3, 0, 0]
    assert run("convert", "hall.txt", "heat.png", "--heat", first, second).status == 0

    # The hall is 6 squares wide and centred, and its row is 2.25 squares down, near the top.
    picture = Image.open("heat.png")
    pixels = [picture.getpixel((picture.width / 2 + 64 * x, 64 * 1.85)) for x in (-1.5, -0.5, 0.5)]
    assert shade_limits(seconds).tolist() == [5, 10, 15, 20, 25, 30]
    assert pixels == [ImageColor.getrgb(each) for each in (SHADES[6], SHADES[0], "white")]


def test_one_long_wait_does_not_stretch_the_scale():
    assert shade_limits(np.append(np.linspace(0, 7, 50), 600)).tolist() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("by_area", [False, True])
def test_time_in_proportion_to_area_is_one_shade_only_by_area(by_area):
    model = maze.generate(shape="voronoi", cells=(4, 4), seed=1)
    areas = measures(model).area
    write_heat_map(model, "heat.svg", 6.5 * areas / areas.mean(), 1, by_area)
    text = Path("heat.svg").read_text()
    used = [shade for shade in SHADES if text.count(shade) > 1]  # The legend has each once.
    assert (len(used) == 1) == by_area


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_the_shading_covers_exactly_the_rooms(shape):
    import shapely

    model = maze.generate(shape=shape, cells=(4, 4), seed=1)
    page = heat_map(model, np.ones(model.room_count), "")
    pieces = shapely.polygons(page.marks[0].corners)
    walls = np.concatenate([mark.ends for mark in page.marks if hasattr(mark, "ends")])
    outline = shapely.union_all(shapely.set_precision(shapely.linestrings(walls), 1e-6))
    inside = shapely.area(shapely.get_parts(shapely.polygonize([outline]))).sum()
    assert shapely.area(pieces).sum() == pytest.approx(inside, rel=1e-4)


@pytest.mark.parametrize(
    "rows, output, cause",
    [
        ([(0, 1.5, 1.5), (1, 9, 9)], "heat.svg", "another maze"),
        ([(0, 1.5, 1.5), (0.1, 3.5, 1.5)], "heat.pdf", "another maze"),
        ([(0, 2.5, 1.5)], "heat.png", "another maze"),
        ([(0, 1.5, 1.5)], "heat.txt", "only on a plan"),
    ],
)
def test_a_heat_map_that_would_mislead_is_refused(run, rows, output, cause):
    Path("bend.txt").write_text("#####\n#   #\n#S#E#\n#####\n")
    result = run("convert", "bend.txt", output, "--heat", write_log("a.csv", *rows))
    assert result.status == 2 and cause in result.err
    assert not Path(output).exists()
