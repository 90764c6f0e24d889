"""Messages, progress bars and exit statuses."""

import errno
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from maze.base.errors import MazeError, printable
from maze.base.progress import Advance

DONE, NO_ROUTE, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
QUIET_SECONDS = 1.0


def open_closed_streams() -> None:
    """Put the null device in the place of each, or the next file opened would get its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def tell(message: str) -> None:
    """A line on standard error."""
    with suppress(OSError):
        print(f"{printable(message)}\n", end="", file=sys.stderr, flush=True)  # in one piece


def warn(warnings: Iterable[MazeError]) -> None:
    for warning in warnings:
        tell(worded(warning))


def worded(warning: MazeError) -> str:
    return str(MazeError(f"warning: {warning.cause}", warning.source, warning.line))


def show(line: str) -> None:
    """A line on standard output, even if its encoding lacks some letter of a file's name."""
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding))


class ProgressBars:
    """A listener for maze.progress that shows only on a terminal, after the first second."""

    def __init__(self) -> None:
        self._quiet_until = time.monotonic() + QUIET_SECONDS

    @contextmanager
    def __call__(self, label: str, total: int) -> Iterator[Advance]:
        if not sys.stderr.isatty():
            yield lambda done: None
            return
        from tqdm import tqdm

        layout = "{desc} {percentage:3.0f}% |{bar}| {remaining} left" if total > 1 else "{desc}..."
        delay = max(0.0, self._quiet_until - time.monotonic())
        with tqdm(desc=label, total=total, bar_format=layout, delay=delay, leave=False) as bar:
            # tqdm draws only when it is advanced, and some tasks are one long step.
            nudge = threading.Timer(delay + 2 * bar.mininterval, bar.update, [0])
            nudge.start()
            try:
                yield bar.update
            finally:
                nudge.cancel()
                nudge.join()
