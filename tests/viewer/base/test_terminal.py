"""Progress shows on a terminal when the wait is long, and nowhere else."""

import io
import sys
import time

import pytest
from driver import PATIENCE
from support import sample_path

from maze.base.progress import listening, task
from viewer.base import terminal


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("total", [1, 100])
def test_a_task_that_begins_early_and_never_advances_still_shows(monkeypatch, total):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setattr(terminal, "QUIET_SECONDS", 0.1)
    deadline = time.monotonic() + PATIENCE
    with listening(terminal.ProgressBars()), task("Pondering", total):
        while "Pondering" not in screen.getvalue():
            assert time.monotonic() < deadline
            time.sleep(0.01)
    assert not screen.getvalue().split("\r")[-2].strip(), "the line is wiped afterwards"


@pytest.mark.parametrize(
    ("stream", "quiet_seconds", "shown"),
    [(Terminal, 0, True), (Terminal, 3600, False), (io.StringIO, 0, False)],
)
def test_only_a_long_wait_on_a_terminal_shows(run, monkeypatch, stream, quiet_seconds, shown):
    monkeypatch.setattr(sys, "stderr", screen := stream())
    monkeypatch.setattr(terminal, "QUIET_SECONDS", quiet_seconds)
    assert run("solve", sample_path("hex")).status == 0
    assert ("Reading" in screen.getvalue()) == shown
