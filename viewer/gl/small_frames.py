"""Keep Python and the driver from waiting for each other, when the frames are very small.

A software driver paints in threads of its own, which sleep until they are given work. Waking a
thread takes about as long as painting such a frame. Without the two measures here, a single 64x64
frame takes about an eighth longer on an idle machine. On one with no core to spare, they cost about
a tenth instead.
"""

import os
import sys
from time import perf_counter

from viewer.base.camera import Size
from viewer.gl import gl, unchecked

MOST_PIXELS = 128 * 128
LONGEST_WAIT = 0.0005  # After so many seconds the machine must be busy, and it is better to sleep.


def is_small(size: Size) -> bool:
    """Return whether a frame is small enough to gain from the functions below."""
    return size[0] * size[1] <= MOST_PIXELS


def start_painting() -> None:
    """Have the driver paint what has been drawn so far, while Python works out the rest."""
    unchecked.glFlush()


def wait_awake() -> None:
    """Give the driver a moment to finish, without letting this thread fall asleep."""
    if sys.platform != "linux":
        return
    fence = gl.glFenceSync(gl.GL_SYNC_GPU_COMMANDS_COMPLETE, 0)
    deadline = perf_counter() + LONGEST_WAIT
    while perf_counter() < deadline:
        if gl.glClientWaitSync(fence, gl.GL_SYNC_FLUSH_COMMANDS_BIT, 0) != gl.GL_TIMEOUT_EXPIRED:
            break
        os.sched_yield()  # The driver's threads may need this core.
    gl.glDeleteSync(fence)
