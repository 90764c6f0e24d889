"""Timing our own work, and printing the rows of the table."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

import maze
import viewer
from maze.base.arrays import Array
from maze.model.rooms import centres

HD = (1280, 720)
T = TypeVar("T")


def times(work: Callable[[T], object], items: Iterable[T]) -> Array:
    """The seconds that each item takes, but for the first, which warms up."""
    taken = []
    for item in items:
        began = time.perf_counter()
        work(item)
        taken.append(time.perf_counter() - began)
    return np.array(taken[1:])


def square(side: int) -> maze.Maze:
    return maze.generate(cells=(side, side), seed=1)


def poses(
    source: maze.Maze, count: int, pitch: float = 0, height: float | None = None
) -> list[viewer.Pose]:
    """At the centres of random rooms, facing any way."""
    rng = np.random.default_rng(1)
    places = centres(source)[rng.integers(source.room_count, size=count + 1)].tolist()
    return [viewer.Pose(x, y, rng.uniform(0, 360), pitch, height) for x, y in places]


def frame_seconds(
    source: maze.Maze, size: tuple[int, int], count: int, quality: str = "auto"
) -> float:
    with viewer.Offscreen(source, size, quality=quality) as view:
        return float(times(view.rgb, poses(source, count)).mean())


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1e3:.3g} ms"


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|", flush=True)


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def at_most(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    outcome = f"{ours / theirs:.2f} times the time", f"at most {target:g}"
    row(work, shown(ours), f"{peer}: {shown(theirs)}", *outcome, verdict(ours / theirs <= target))


def faster(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    row(work, shown(ours), f"{peer}: {shown(theirs)}", *speed_up(theirs / ours, target))


def speed_up(ratio: float, target: float) -> tuple[str, str, str]:
    return f"{ratio:.2f} times as fast", f"at least {target:g}", verdict(ratio >= target)


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"
