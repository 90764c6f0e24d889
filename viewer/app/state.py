"""All that the screens act on, and that the window shows."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from viewer.app.settings import Settings
from viewer.base.camera import Size
from viewer.game.game import Game
from viewer.game.view import View


@dataclass
class Document:
    """Where the maze came from."""

    name: str = ""
    path: Path | None = None  # the file that is followed on disk
    options: dict[str, Any] = field(default_factory=dict)  # for reading it again
    stamp: object = None  # of that file, when it was read
    saves_to: Path | None = None  # once the user has chosen a name


@dataclass
class State:
    game: Game
    view: View
    size: Size  # of the window, in pixels
    settings: Settings = field(default_factory=Settings)
    document: Document = field(default_factory=Document)
    running: bool = True
