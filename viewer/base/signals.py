"""Being told to stop, in any way, is treated as Ctrl+C, so that everything is cleared up."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
STOPPING = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def handlers_kept() -> Iterator[None]:
    """Whatever handlers are set meanwhile, those from before are put back."""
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
    """A signal that is being ignored, as under nohup, still is."""
    with handlers_kept():
        for number in STOPPING:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: act())
        yield


def interrupt() -> None:
    """A closing terminal sends its hang-up twice, and the second must not stop the clearing up."""
    for number in STOPPING:
        if number != signal.SIGINT:
            signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt
