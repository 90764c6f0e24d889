"""Long work announces itself here. Nothing shows unless a program installs a listener."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], object]
Listener = Callable[[str, int], AbstractContextManager[Advance]]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def task(label: str, total: int = 1) -> AbstractContextManager[Advance]:
    """`with task("Reading", 100) as advance:`, then `advance(n)` as each n are done."""
    listener = _listener.get()
    return listener(label, total) if listener else nullcontext(lambda done: None)


def batches(label: str, total: int, size: int = 1 << 16) -> Iterator[slice]:
    """Slices that cover `total` items: bounded memory for numpy, and steps for the listener."""
    with task(label, total) as advance:
        for first in range(0, total, size):
            last = min(first + size, total)
            yield slice(first, last)
            advance(last - first)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
