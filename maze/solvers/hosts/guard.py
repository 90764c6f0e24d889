"""A script that stands between us and a program, and ends all that the program has started.

It does so when the program ends, when it is told to stop, and when we die, even by SIGKILL.
Its arguments are our process's id and the command.
"""

import ctypes
import os
import signal
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

CANNOT_START = 127
POLL_SECONDS = 0.1
_SET_CHILD_SUBREAPER = 36  # of Linux's prctl
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000  # of a Windows job object


def main(parent: int, command: list[str]) -> int:
    ended: SimpleQueue[None] = SimpleQueue()  # unlike an Event, it is safe in a signal's handler
    signal.signal(signal.SIGTERM, lambda *_: ended.put(None))
    _keep_descendants()
    try:
        program = subprocess.Popen(command, start_new_session=True)
    except OSError as error:
        print(f"it cannot be started: {error.strerror}", file=sys.stderr)
        return CANNOT_START

    def wait_for_program() -> None:
        program.wait()
        ended.put(None)

    def wait_for_parent() -> None:
        _outlive(parent)
        ended.put(None)

    for wait in (wait_for_program, wait_for_parent):
        threading.Thread(target=wait, daemon=True).start()
    while True:  # a signal that lands on another thread does not end a wait on this one
        with suppress(Empty):
            ended.get(timeout=POLL_SECONDS)
            break
    status = program.returncode or 0
    _kill_descendants(program.pid)
    if sys.platform == "win32":  # where a status is unsigned, and _exit takes a signed one
        return ctypes.c_int(status).value
    return status if status >= 0 else 128 - status  # as a shell reports a signal


def _keep_descendants() -> None:
    """So that one that leaves its parent can still be found."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    elif sys.platform == "win32":  # they join this job, which dies when this process does
        system = ctypes.windll.kernel32
        system.CreateJobObjectW.restype = system.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(system.CreateJobObjectW(None, None))
        limits = struct.pack("qqINNINII6Q4N0q", 0, 0, _KILL_ON_JOB_CLOSE, *[0] * 16)
        system.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        system.AssignProcessToJobObject(job, ctypes.c_void_p(system.GetCurrentProcess()))


def _outlive(parent: int) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(POLL_SECONDS)


def _kill_descendants(group: int) -> None:
    if sys.platform != "win32":
        import psutil

        found = psutil.Process().children(recursive=True)
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
        while found:  # one may have started another meanwhile
            for each in found:
                with suppress(psutil.Error):
                    each.kill()
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            found = psutil.Process().children(recursive=True)


if __name__ == "__main__":
    os._exit(main(int(sys.argv[1]), sys.argv[2:]))
