"""Take the steps of someone's program as they come, without ever stalling a frame."""

import threading
import time
from collections.abc import Generator
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from maze.solvers.hosts.child import Child

WAIT_SECONDS = 0.004  # the most that one request takes from a frame

T = TypeVar("T")
R = TypeVar("R")


def without_waiting(
    steps: Generator[T | None, None, R], child: Child
) -> Generator[T | None, None, R]:
    """The same steps, with None while the program thinks. Closing it ends the program.

    They are read on a thread, but only on request: one that ran freely behind a flood of commands
    would keep Python's lock from the window.
    """
    requests: SimpleQueue[bool] = SimpleQueue()
    answers: SimpleQueue[Any] = SimpleQueue()

    def serve() -> None:
        with child:
            try:
                while requests.get():
                    until = time.perf_counter() + WAIT_SECONDS
                    while (step := next(steps)) is None and time.perf_counter() < until:
                        pass
                    answers.put(step)
            except Exception as end:  # StopIteration above all
                answers.put(end)

    threading.Thread(target=serve, daemon=True).start()
    try:
        yield None  # for the caller to take at once, so that `finally` is sure to run
        while True:
            requests.put(True)
            try:
                answer = answers.get(timeout=WAIT_SECONDS)
            except Empty:
                yield None
                while answers.empty():
                    yield None
                answer = answers.get()
            if isinstance(answer, StopIteration):
                result: R = answer.value
                return result
            if isinstance(answer, Exception):
                raise answer
            yield answer
    finally:
        child.stop("it was stopped")
        requests.put(False)
