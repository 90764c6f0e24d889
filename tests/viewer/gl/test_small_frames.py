"""The ways in which small frames are hurried change none of their pixels."""

import sys

import numpy as np
import pytest

import maze
from viewer import Offscreen, Pose

pytestmark = pytest.mark.usefixtures("needs_gl")

WORLD = maze.generate(cells=(5, 5), seed=2, half_walls=0.3)
POSES = [Pose(0.5 + step % 5, 2.5, 47 * step) for step in range(8)]


def pictures():
    with Offscreen(WORLD, (64, 64)) as view:
        return np.array([*map(view.rgb, POSES), *view.rgb_many(POSES)])


def test_hurried_frames_are_the_same_as_others(monkeypatch):
    from viewer.gl import small_frames

    assert small_frames.is_small((64, 64))
    hurried = pictures()
    monkeypatch.setattr(small_frames, "MOST_PIXELS", 0)
    assert np.array_equal(hurried, pictures())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux waits awake")
def test_the_wait_for_a_slow_driver_ends_and_frees_its_fence(monkeypatch):
    from viewer.gl import gl

    expected = pictures()
    awaited, deleted = [], []

    def never_ready(fence, flags, timeout):
        awaited.append(fence)
        return gl.GL_TIMEOUT_EXPIRED

    monkeypatch.setattr(gl, "glClientWaitSync", never_ready)
    monkeypatch.setattr(gl, "glDeleteSync", deleted.append)
    assert np.array_equal(pictures(), expected)
    assert awaited
    assert len(deleted) == len(POSES)
