"""Walk a maze and take pictures of it. Importing this opens nothing and loads no OpenGL.

Each name is loaded at first use, so that the command can take Ctrl+C before any slow import.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from viewer.base.camera import Pose
    from viewer.base.errors import GraphicsError
    from viewer.game.walker import Walker
    from viewer.offscreen.offscreen import Offscreen

__all__ = ["GraphicsError", "Offscreen", "Pose", "Walker"]

_MODULES = {
    "GraphicsError": "base.errors",
    "Offscreen": "offscreen.offscreen",
    "Pose": "base.camera",
    "Walker": "game.walker",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'viewer' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"viewer.{_MODULES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _require_our_maze() -> None:
    """Students name their own file maze.py, and Python looks beside their script first."""
    found = find_spec("maze")
    if found and found.submodule_search_locations is None:
        if sys.argv[:1] != ["-m"] or "viewer" not in sys.orig_argv:
            raise ImportError(f"{found.origin} hides mazewalk's own package `maze`; rename it")
        del sys.path[0]  # `python -m viewer` needs nothing from the current folder


_require_our_maze()
