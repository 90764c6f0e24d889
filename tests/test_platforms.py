"""Faults of the surroundings; and of Windows and macOS, as far as they can be staged on Linux."""

import ctypes
import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from driver import Driver
from imageio_ffmpeg import get_ffmpeg_exe, read_frames
from playing import app_of, corridor
from support import sample_path

import maze
from viewer.app import desktop, events
from viewer.base.terminal import is_closed_pipe
from viewer.cli import check
from viewer.game.game import Game
from viewer.recording.encoders import write_mp4
from viewer.recording.screenshots import save_screenshot

MAZEWALK = sys.executable, "-m", "viewer"


@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_stream_changes_nothing(tmp_path, closed):
    command = *MAZEWALK, "solve", sample_path("hex"), "-o", tmp_path / "a.svg"
    done = subprocess.run(command, preexec_fn=lambda: os.close(closed), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"") and maze.load(tmp_path / "a.svg").room_count


def test_a_signal_that_ctypes_wraps_is_still_an_interruption(run, monkeypatch):
    class Interrupted:
        @property
        def _as_parameter_(self):
            signal.raise_signal(signal.SIGTERM)

    absolute = ctypes.CDLL(None).abs
    absolute.argtypes = [ctypes.c_int]
    monkeypatch.setattr(check, "run", lambda options: absolute(Interrupted()))
    assert run("check", sample_path("hex")) == (130, "", "mazewalk: interrupted\n")


def test_ctrl_c_during_the_imports_is_quiet(tmp_path):
    (tmp_path / "numpy.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    done = subprocess.run([*MAZEWALK, "--version"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_students_own_maze_py_is_named_or_passed_by(tmp_path):
    (tmp_path / "maze.py").write_text("")
    options = {"cwd": tmp_path, "capture_output": True, "text": True}
    failed = subprocess.run([sys.executable, "-c", "import viewer"], **options)
    assert "maze.py hides mazewalk's own package" in failed.stderr
    assert subprocess.run([*MAZEWALK, "check", sample_path("hex")], **options).returncode == 0


@pytest.mark.parametrize("links", [True, False])
def test_screenshots_in_one_second_all_survive(tmp_path, monkeypatch, links):
    if not links:
        monkeypatch.setattr(os, "link", Mock(side_effect=PermissionError))
    with ThreadPoolExecutor(8) as pool:
        pictures = (np.full((9, 9, 3), tone, np.uint8) for tone in range(64))
        list(pool.map(save_screenshot, pictures, [tmp_path] * 64))
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 64


@pytest.mark.parametrize("program", ["/absent/ffmpeg", "/bin/false"])
def test_a_missing_ffmpeg_is_named(run, tmp_path, monkeypatch, program):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", program)
    status, _, err = run("record", "-o", tmp_path / "a.mp4")
    assert status == 2 and err.startswith(f"mazewalk: MP4 needs ffmpeg, and {program}")


def test_an_mp4_is_tagged_and_keeps_its_colours(tmp_path):
    colour, path = (30, 200, 60), tmp_path / "a.mp4"
    write_mp4([np.full((32, 32, 3), colour, np.uint8)] * 2, path, (32, 32), 10)
    assert (
        b"tv, bt709" in subprocess.run([get_ffmpeg_exe(), "-i", path], capture_output=True).stderr
    )
    _, first, _ = read_frames(str(path))
    assert abs(np.frombuffer(first, np.uint8).reshape(-1, 3).astype(int) - colour).max() <= 3


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("writing.MAX_FILE_BYTES", "a.maze"),
        ("writing.MAX_SVG_STROKES", "a.svg"),
        ("common.palette.MOST_CARRIED_ENTRIES", "a.png"),
    ],
)
def test_writing_what_we_could_not_read_draws_a_warning(tmp_path, monkeypatch, limit, name):
    monkeypatch.setattr(f"maze.formats.{limit}", 10)
    with pytest.warns(maze.MazeWarning, match="mazewalk (will not open|may misread) it"):
        maze.save(maze.generate(shape="hex", cells=(4, 4)), tmp_path / name)


def test_on_windows_a_closed_pipe_is_einval_and_vsync_is_set_again(monkeypatch):
    error, window = OSError(errno.EINVAL, "Invalid argument"), Mock(fullscreen=True)
    assert not is_closed_pipe(error)
    monkeypatch.setattr(sys, "platform", "win32")
    desktop.set_fullscreen(window, False)
    assert is_closed_pipe(error)
    assert [str(call) for call in window.method_calls] == [
        "call.set_fullscreen(False)",
        "call.context.set_vsync(True)",
    ]


def test_on_retina_a_drag_turns_as_far_as_a_motion(monkeypatch):
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform="darwin"))
    app = app_of(Game(corridor(3)))
    handlers, yaws = events.Events(Mock(scale=2.0), app, print), []
    handlers.update_mouse()
    handlers.on_mouse_motion(0, 0, 0, 0)
    for move in (
        lambda: handlers.on_mouse_motion(0, 0, -200, 0),
        lambda: handlers.on_mouse_drag(0, 0, -100, 0, 1, 0),
    ):
        move()
        yaws.append(app.state.game.walker.pose.yaw)
    assert yaws == pytest.approx([12, 24])


AS_ON_A_MAC = """
import signal, sys, types, unittest.mock, pyglet
pyglet.options["shadow_window"] = False
import pyglet.window
from viewer.app import desktop

def open_and_take_signals(self, *args, _open=pyglet.window.Window.__init__, **options):
    _open(self, *args, **options)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    pyglet.app.platform_event_loop.NSApp = unittest.mock.MagicMock()

pyglet.window.Window.__init__ = open_and_take_signals
desktop.sys = types.SimpleNamespace(platform="darwin")
from viewer.cli import main
sys.exit(main())
"""


@pytest.mark.parametrize(("ending", "status"), [("key", 0), ("signal", 130)])
def test_the_window_works_in_pyglets_own_loop(display, tmp_path, ending, status):
    with Driver(display, tmp_path, launch=(sys.executable, "-c", AS_ON_A_MAC)) as window:
        start = window.now()
        window.hold("w")
        window.wait_for_row(lambda row: row.pose != start.pose)
        window.tap("ctrl+q") if ending == "key" else window.process.terminate()
        assert window.wait_for_exit() == status
