"""Messages, progress bars and exit statuses."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from maze.base.errors import MazeError, printable
from maze.base.progress import Advance

DONE, NO_ROUTE, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
QUIET_SECONDS = 1.0


def tell(message: str) -> None:
    """A line on standard error."""
    with suppress(OSError):
        print(printable(message), file=sys.stderr, flush=True)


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
