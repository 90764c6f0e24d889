"""The script that loads a runner's file, and calls its `run(walker)`.

It imports nothing of ours, since that file may itself be named maze.py. The host sends what the
walker sees, and is sent back a room to go to or else why the runner failed, each as a line of JSON.
"""

import json
import operator
import os
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import NoReturn

DEEPEST_CALLS = 50_000  # so that a search may recurse once for each room
SHOWN_CALLS, LONGEST_CAUSE = 12, 500  # of an exception; characters

# The pipes are taken aside, so that `print` and `input` cannot disturb them.
FROM_HOST, TO_HOST = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
PATH = Path(sys.argv[1]).resolve()


class Walker:
    """Knows only what someone in the room would. docs/runners.md describes it."""

    def __init__(self) -> None:
        self._look()

    def go(self, room: int) -> None:
        if not hasattr(room, "__index__") or room not in self._doors:
            cause = f"no door leads from room {self._room} to {room!r}; the doors are {self._doors}"
            _fail(traceback.extract_stack(), cause)
        TO_HOST.write(f"{operator.index(room)}\n")
        self._look()

    def _look(self) -> None:
        if not (line := FROM_HOST.readline()):
            os._exit(0)
        self._room, self._doors, here, exit, self.at_exit = json.loads(line)
        self.room, self.position, self.exit_position = self._room, tuple(here), tuple(exit)
        self.doors = list(self._doors)  # the runner's own, to shuffle or take from


def _shown(frame: traceback.FrameSummary) -> str:
    path = Path(frame.filename)
    return f"{path.relative_to(PATH.parent) if _is_own(frame) else path}:{frame.lineno}"


def _is_own(frame: traceback.FrameSummary) -> bool:
    """In the user's folder, as against a library or this script."""
    path = Path(frame.filename)
    installed = frame.filename == __file__ or {"lib", "Lib"} & {*path.parts[len(PATH.parts) - 1 :]}
    return path.is_relative_to(PATH.parent) and not installed


def _fail(frames: list[traceback.FrameSummary], cause: str) -> NoReturn:
    place = "".join([f"{_shown(frame)}: " for frame in frames if _is_own(frame)][-1:])
    sys.stdout.flush()
    TO_HOST.write(json.dumps((place + cause)[:LONGEST_CAUSE]) + "\n")
    os._exit(0)


def _report(error: BaseException) -> NoReturn:
    frames = traceback.extract_tb(error.__traceback__, -SHOWN_CALLS)
    frames[:] = [frame for frame in frames if frame.filename != __file__]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "the file"))
        cause = f"{type(error).__name__}: {error.msg}"
    for frame in frames:
        print(f"{_shown(frame)}: in {frame.name}: {frame.line}")
    print(cause)
    _fail(frames, cause)


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace")
    random.seed(int(sys.argv[2]) if sys.argv[2] else None)
    sys.argv, sys.dont_write_bytecode = [str(PATH)], True  # a cache could hide a quick edit
    sys.path.insert(0, str(PATH.parent))
    sys.setrecursionlimit(DEEPEST_CALLS)
    module = sys.modules["__runner__"] = ModuleType("__runner__")
    module.__file__ = str(PATH)
    try:
        exec(compile(PATH.read_bytes(), str(PATH), "exec"), vars(module))
        if not callable(run := getattr(module, "run", None)):
            _fail([], f"{PATH.name} has no function run(walker)")
        run(Walker())
    except SystemExit as end:
        _fail(traceback.extract_tb(end.__traceback__), f"it called exit({end.code!r})")
    except BaseException as error:
        _report(error)
    sys.stdout.flush()
    os._exit(0)  # whatever threads it has left running


if __name__ == "__main__":
    main()
