"""When the world goes wrong: no traceback, no half-written file, and no leak."""

import errno
import gc
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from driver import PATIENCE, Driver
from PIL import Image
from support import Plan, sample, sample_path

import maze
from viewer import Offscreen, Pose, Walker
from viewer.base.signals import STOPPING
from viewer.game.walklog import LiveLog, read_log

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's /proc and /dev/full")

MAZEWALK = [sys.executable, "-m", "viewer"]
HEX = str(sample_path("hex"))
SMALL = ["--size", "64x48"]
WRITERS = {
    "a.maze": ["generate", "--seed", "1", "-o"],
    "a.svg": ["convert", HEX],
    "a.csv": ["record", HEX, "-o"],
    "a.png": ["render", HEX, *SMALL, "-o"],
    **{
        f"a.{kind}": ["record", HEX, *SMALL, "--speed", "20", "-o"]
        for kind in ("gif", "webp", "mp4")
    },
}


@pytest.fixture(params=WRITERS)
def writer(request, tmp_path):
    """A command that writes a file, and that file, which is there already."""
    name = request.param
    if "--size" in WRITERS[name]:
        request.getfixturevalue("needs_gl")
    if name.endswith("mp4"):
        pytest.importorskip("imageio_ffmpeg")
    (tmp_path / name).write_text("older")
    return [*WRITERS[name], tmp_path / name], tmp_path / name


def assert_untouched(path):
    assert list(path.parent.iterdir()) == [path] and path.read_text() == "older"


@pytest.fixture
def room_for():
    """`with room_for(n)`: no file can grow past n bytes, as on a full disk."""
    import resource

    @contextmanager
    def limited(size):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return limited


class TestFiles:
    def test_a_full_disk_keeps_the_older_file(self, run, writer, room_for):
        command, path = writer
        with room_for(1000):
            status, _, told = run(*command)
        assert status == 2 and told.startswith(f"{path}: cannot write it") and told.count("\n") == 1
        assert_untouched(path)

    def test_a_read_only_folder_is_named(self, run, writer, monkeypatch):
        def refuse(*arguments, **options):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))

        command, path = writer
        monkeypatch.setattr(Path, "touch", refuse)  # modes do not stop root
        assert run(*command) == (2, "", f"{path}: cannot write it: read-only file system\n")
        assert_untouched(path)

    def test_a_live_log_on_a_full_disk_keeps_its_whole_rows(self, tmp_path, room_for):
        path, pose = tmp_path / "walk.csv", Walker(sample("hex")).pose
        with room_for(1000), LiveLog(path) as log, pytest.raises(maze.MazeError, match="stopped"):
            for frame in range(100):
                log.add(frame / 30, pose, 0)
        assert len(read_log(path, sample("hex"))[0]) > 10

    def test_a_log_that_was_cut_short_fails_the_trial(
        self, display, tmp_path, monkeypatch, room_for
    ):
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # It would be cut short too.
        command = [*MAZEWALK, HEX, *SMALL, "--time-limit", "1", "--log", tmp_path / "p.csv"]
        with room_for(40):
            done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert "p.csv: the log has stopped" in done.stderr
        assert done.returncode == 2

    @pytest.mark.parametrize("words", [["generate", "--seed", "1"], ["check", HEX], ["--help"]])
    def test_a_full_standard_output(self, words, monkeypatch):
        monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
        with Path("/dev/full").open("w") as full:
            done = subprocess.run(
                [*MAZEWALK, *words], stdout=full, stderr=subprocess.PIPE, text=True
            )
        assert done.stderr == "standard output: no space left on device\n"
        assert done.returncode == 2

    @pytest.mark.parametrize("words", [["generate", "--seed", "1"], ["solve", HEX]])
    def test_a_closed_pipe_is_no_error(self, words):
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing, "w") as pipe:
            done = subprocess.run([*MAZEWALK, *words], stdout=pipe, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (0, b"")

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
    def test_ctrl_c_while_filming(self, stop, needs_gl, tmp_path):
        (path := tmp_path / "a.gif").write_text("older")
        command = [*MAZEWALK, "record", HEX, "-o", path]
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, preexec_fn=_heed_interrupts
        ) as film:
            deadline = time.monotonic() + PATIENCE
            while not any(draft.stat().st_size for draft in tmp_path.glob(".*")):
                assert film.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
            film.send_signal(stop)
            told = film.communicate(timeout=PATIENCE)[1]
        assert film.returncode == 130 and told.endswith("interrupted\n") and "Traceback" not in told
        assert_untouched(path)

    def test_a_hang_up_leaves_no_draft(self, tmp_path, needs_gl):
        command = [*MAZEWALK, "record", "-o", tmp_path / "a.gif"]
        with subprocess.Popen(command, preexec_fn=_heed_interrupts) as film:
            while not any(tmp_path.iterdir()) and film.poll() is None:
                time.sleep(0.02)
            film.send_signal(signal.SIGHUP)
        assert film.returncode == 130 and not any(tmp_path.iterdir())


def _heed_interrupts():
    """A shell's background jobs and nohup ignore some of them, and so would our child."""
    for number in STOPPING:
        signal.signal(number, signal.SIG_DFL)


def test_a_window_survives_lost_focus_and_one_pixel(display, tmp_path):
    (path := tmp_path / "row.maze").write_text(Plan.of_squares(400, 1, exit=399).text())
    with Driver(display, tmp_path, path, "--quality", "fast") as window:
        window.hold("w")
        window.wait_for_row(lambda row: row.x > 1, "a step")
        root = window.xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
        window.xdotool("mousemove", 1023, 767, "windowfocus", root)
        assert window.rest().x < 399
        window.release("w")
        window.xdotool("windowfocus", "--sync", window.window)

        window.resize(1, 1)
        for key in ("h", "v", "F1", "b", "m", "b"):
            window.tap(key)
            time.sleep(0.06)  # likely time for a frame of each; nothing depends on it
        assert window.screenshot().shape == (1, 1, 3)
        window.tap("ctrl+q")
        assert window.wait_for_exit() == 0 and "Traceback" not in window.output()


@pytest.mark.usefixtures("needs_gl")
class TestOffscreen:
    CASES = (("hex", (48, 32), "brick"), ("voronoi", (31, 17), "ice"), ("polar", (1, 1), "hedge"))

    @staticmethod
    def frames(view, name):
        pose = Walker(sample(name)).pose
        return view.rgb(pose).tobytes(), view.distance(pose).tobytes()

    def alone(self, name, size, theme):
        with Offscreen(sample(name), size, theme=theme) as view:
            return self.frames(view, name)

    def test_several_work_together_and_from_threads(self):
        truth = [self.alone(*case) for case in self.CASES]
        views = [Offscreen(sample(name), size, theme=theme) for name, size, theme in self.CASES]

        def look(turn):
            return self.frames(views[turn % 3], self.CASES[turn % 3][0])

        assert [look(turn) for turn in range(6)] == truth * 2
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(look, range(24))) == truth * 8
            assert list(pool.map(lambda case: self.alone(*case), self.CASES)) == truth
            pool.submit(views[0].close).result()
        assert look(1) == truth[1]
        for view in views:
            view.close()

    def test_use_after_close_is_refused(self):
        with Offscreen(sample("hex"), (8, 8)) as view:
            view.close()
        for mode in (view.rgb, view.distance):
            with pytest.raises(ValueError, match="closed"):
                mode(Pose(0, 0))

    def test_opening_and_closing_leaks_nothing(self):
        def in_use(after):
            for turn in range(after):
                view = Offscreen(sample("hex"), (256, 256))
                self.frames(view, "hex")
                if turn % 2:  # the rest are left to the collector
                    view.close()
                del view
            gc.collect()
            files, threads = (len(list(Path("/proc/self", k).iterdir())) for k in ("fd", "task"))
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            return files, threads, threading.active_count(), pages * os.sysconf("SC_PAGESIZE")

        before, after = in_use(2), in_use(8)
        assert all(np.less_equal(after[:3], before[:3]))
        assert after[3] - before[3] < 60e6  # one view's textures alone are over 20 MB


@pytest.mark.usefixtures("needs_gl")
class TestThemes:
    @pytest.mark.parametrize("size", [(1, 1), (37, 500), (3000, 2)])
    def test_a_wall_picture_alone_is_a_theme(self, tmp_path, size):
        Image.new("RGB", size, "#ff00ff").save(tmp_path / "wall.png")
        room, pose = Plan.of_squares(3, 3).load(), Pose(1.5, 1.5)
        with Offscreen(room, (48, 48), theme=tmp_path) as own, Offscreen(room, (48, 48)) as brick:
            red, green, blue = own.rgb(pose)[24, 24].astype(int)
            assert min(red, blue) > green + 60
            assert np.array_equal(own.rgb(pose)[-4:], brick.rgb(pose)[-4:])

    @pytest.mark.parametrize(
        ("name", "data", "cause"),
        [
            ("notes.txt", b"", "not a theme"),
            ("wall.png", b"", "wall.png"),
            ("ground.jpg", b"\xff\xd8\xff\xe0 and no more", "ground.jpg"),
            ("picture1.png", b"\x89PNG\r\n\x1a\n" + bytes(40), "picture1.png"),
            ("theme.toml", b'haze = "red"\nsky = \n', "theme.toml:2"),
            ("theme.toml", b'skye = "red"', "choose from sky"),
            ("theme.toml", b"sky = [1, 2, 3]", "no colour"),
            ("theme.toml", b'sky = "rgb(1, 2)"', "no colour"),
        ],
    )
    def test_a_bad_theme_gets_a_clear_message(self, run, tmp_path, name, data, cause):
        (tmp_path / name).write_bytes(data)
        status, _, told = run("render", HEX, "-o", tmp_path / "a.png", "--theme", tmp_path, *SMALL)
        assert status == 2 and told.startswith(str(tmp_path)) and cause in told
        assert not (tmp_path / "a.png").exists()

    def test_an_empty_folder_says_what_to_put_in_it(self, tmp_path):
        with pytest.raises(maze.MazeError, match=r"wall\.png"):
            Offscreen(sample("hex"), theme=tmp_path)
