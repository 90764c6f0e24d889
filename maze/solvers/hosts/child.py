"""Someone's program, running: lines to it and from it, its log, and the limits that stop it."""

import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from maze.base.errors import MazeError
from maze.base.files import read_bytes

TIME_LIMIT = 30.0  # seconds, unless the user gives another
LONGEST_LINE = 1 << 16  # bytes
SHOWN_LOG, MOST_LOG = 10**6, 64 * 10**6  # bytes
PARTING_SECONDS = 5.0  # for the guard to clear up, and for the rest of the log
COMPILED = (".c", ".cc", ".cpp", ".go", ".rs")
SPIN_SECONDS = 200e-6
WINDOWS_CRASH = 0xC0000000  # the statuses from here up

Log = Callable[[str], object]  # takes a line, from any thread


@dataclass(frozen=True)
class Program:
    name: str  # as the user gave it
    command: tuple[str, ...]
    is_mouse: bool = False

    @classmethod
    def runner(cls, path: str, seed: int | None) -> "Program":
        read_bytes(path)  # to say now if it cannot be read
        return cls(path, (*_script("walker_script"), path, "" if seed is None else str(seed)))

    @classmethod
    def mouse(cls, command: str) -> "Program":
        splitter = shlex.shlex(command, posix=True)
        splitter.whitespace_split, splitter.commenters = True, ""
        splitter.escape = "" if sys.platform == "win32" else "\\"  # there it divides a path
        try:
            first, *others = splitter
        except ValueError:
            raise MazeError(f"the mouse {command!r} is empty, or has a quote left open") from None
        if not (found := shutil.which(first)):
            raise MazeError(f"there is no program {first!r} to run as a mouse; {_advice(first)}")
        return cls(command, (found, *others), is_mouse=True)


def _advice(name: str) -> str:
    if not os.path.isfile(name):
        return "check its name"
    if (suffix := Path(name).suffix.lower()) == ".py":
        return f'say what runs that file, as in "python {name}"'
    if suffix in COMPILED:
        return "that is source code, so compile it and name the result"
    if os.access(name, os.X_OK):
        return f'for the file in this folder, write "./{name}"'
    return "make that file executable, or say what runs it"


def _script(name: str) -> tuple[str, ...]:
    return sys.executable, "-P", str(Path(__file__).with_name(f"{name}.py"))


class Child:
    """Use it in a `with` block. Any thread may call `stop`, which ends any wait for it."""

    def __init__(self, program: Program, log: Log, seconds: float | None) -> None:
        self.stopped: str | None = None  # why we stopped it
        self._name, self._log, self._logged = program.name, log, 0
        self._process = subprocess.Popen(
            [*_script("guard"), str(os.getpid()), *program.command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # Or Ctrl+C would end the guard before its work is done.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout
        self._relay = threading.Thread(target=self._relay_log, daemon=True)
        self._relay.start()
        self._timer: threading.Timer | None = None
        if seconds:
            self.limit(seconds)

    def limit(self, seconds: float) -> None:
        """Stop it so long from now."""
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self.stop, [out_of_time(seconds)])
        self._timer.daemon = True
        self._timer.start()

    def read(self) -> str | None:
        """Its next line, or None once it has ended."""
        line = self._from.readline(LONGEST_LINE)
        if len(line) == LONGEST_LINE:
            self.stop(f"it wrote a line of over {LONGEST_LINE:,} bytes")
        if self.stopped or not line.endswith(b"\n"):
            return None
        return line[:-1].replace(b"\r", b"").decode(errors="replace")

    def write(self, line: str) -> None:
        with suppress(OSError):  # it has ended, as the next read will tell
            self._to.write(f"{line}\n".encode())
            self._to.flush()
        if hasattr(select, "poll"):  # Windows has none
            # A quick program asks again sooner than a sleeping core wakes, so stay awake for it.
            deadline, pipe = time.perf_counter() + SPIN_SECONDS, select.poll()
            pipe.register(self._from, select.POLLIN)
            while not pipe.poll(0) and time.perf_counter() < deadline:
                os.sched_yield()

    def log(self, line: str) -> None:
        before, self._logged = self._logged, self._logged + len(line) + 1
        if before < SHOWN_LOG:
            self._log(f"{self._name}| {line.rstrip().expandtabs()}")
            if self._logged >= SHOWN_LOG:
                self._log(f"{self._name}| (its output past {SHOWN_LOG // 10**6} MB is not shown)")
        elif self._logged > MOST_LOG:
            self.stop(f"its output passed the limit of {MOST_LOG // 10**6} MB")

    def stop(self, why: str) -> None:
        if self._process.poll() is None:
            self.stopped = self.stopped or why
            self._process.terminate()

    def ending(self) -> str | None:
        """Once `read` gives None: why it ended, unless that was in good order."""
        status = self._process.wait()
        if self.stopped:
            return self.stopped
        if status >= WINDOWS_CRASH:
            return f"it crashed with status 0x{status:X}"
        if sys.platform != "win32" and status - 128 in signal.valid_signals():
            return f"it was ended by a signal: {signal.strsignal(status - 128)}"
        return f"it exited with status {status}" if status else None

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.stop("it was stopped")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(PARTING_SECONDS)
            self._relay.join(PARTING_SECONDS)
            for pipe in (self._from, self._to):
                with suppress(OSError):
                    pipe.close()

    def _relay_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while data := (pipe.readline if self._logged < SHOWN_LOG else pipe.read)(LONGEST_LINE):
                self.log(data.decode(errors="replace").removesuffix("\n"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


def out_of_time(seconds: float) -> str:
    return f"it was still running at the time limit of {seconds:g} s"
