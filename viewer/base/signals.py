"""Treat every request to stop the program like Ctrl+C, so that it always cleans up.

Such requests arrive as signals: from Ctrl+C, from `kill`, or from a terminal that is closed.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Each operating system has only some of these signals.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
STOPPING = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def handlers_kept() -> Iterator[None]:
    """Restore the present signal handlers when the `with` block ends.

    Python lets only the main thread set handlers, so on any other thread this does nothing.
    """
    on_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.getsignal(number) for number in STOPPING if on_main}
    try:
        yield
    finally:
        for number, handler in before.items():
            if handler is not None:
                signal.signal(number, handler)


@contextmanager
def on_stop(act: Callable[[], None]) -> Iterator[None]:
    """Call `act` whenever a stopping signal arrives during the `with` block.

    A signal that is being ignored, as under nohup, stays ignored.
    """
    with handlers_kept():
        for number in STOPPING:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: act())
        yield


@contextmanager
def interruptible() -> Iterator[None]:
    """End the `with` block with KeyboardInterrupt when a stopping signal arrives.

    Later signals are ignored, except Ctrl+C. A closing terminal sends its hang-up signal twice, and
    the second must not abort the clean-up.
    """
    was_interrupted = False

    def interrupt() -> None:
        nonlocal was_interrupted
        was_interrupted = True
        for number in STOPPING:
            if number != signal.SIGINT:
                signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    with on_stop(interrupt):
        try:
            yield
        except Exception as error:
            if was_interrupted:  # A library such as ctypes may raise its own error in its place.
                raise KeyboardInterrupt from error
            raise
