"""The maze that is open: opening another, making a new one, following it on disk, and saving."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from maze.base.errors import MazeError
from maze.formats.reading import Reading, read
from maze.formats.writing import write
from maze.generators import generate
from maze.generators.blocks import BLOCK_MAKERS
from maze.model.maze import Maze
from maze.solvers.hosts.mouse import with_mouse_ends
from viewer.app.background import Job
from viewer.app.state import Document, State
from viewer.base.terminal import tell, warn
from viewer.game.game import WARNING_SECONDS, Game
from viewer.ui.compose import prepare

POLL_SECONDS = 0.25
QUIET_SECONDS = 0.3  # of work, before its progress shows


@dataclass
class Recipe:
    """For a new maze, with a little of everything that there is to see."""

    algorithm: str = "growing-tree"
    shape: str = "square"
    side: int = 12
    seed: int = 0

    def reseed(self) -> None:
        self.seed = secrets.randbelow(10**6)

    @property
    def options(self) -> dict[str, Any]:
        braid = 0 if self.algorithm in BLOCK_MAKERS else 0.1
        return {
            "shape": self.shape,
            "seed": self.seed,
            "braid": braid,
            "half_walls": 0.12,
            "wildcards": 0.1,
        }

    @property
    def command(self) -> str:
        flags = " ".join(
            f"--{name.replace('_', '-')} {value}" for name, value in self.options.items()
        )
        cells = f"{self.side}x{self.side}"
        return f"mazewalk generate --algorithm {self.algorithm} --cells {cells} {flags}"


def stamp_of(path: Path | None) -> object:
    """Changes when the file does. None while it is missing, as in the middle of some saves."""
    try:
        found = path.stat() if path and path.is_file() else None
    except OSError:
        return None
    return found and (found.st_mtime_ns, found.st_size, found.st_ino)


class Files:
    def __init__(self, state: State) -> None:
        self._state = state
        self._job: Job[Any] | None = None
        self._saving = False
        self._waited = self._since_poll = 0.0
        self._polled = state.document.stamp
        self.recipe = Recipe()

    def update(self, seconds: float) -> None:
        self._waited, self._since_poll = self._waited + seconds, self._since_poll + seconds
        if self._job and self._job.done:
            self.wait()
        elif not self._job and self._since_poll > POLL_SECONDS:
            self._poll()
        slow = self._job and self._waited > QUIET_SECONDS
        self._state.view.progress = self._job.progress if self._job and slow else ""

    def wait(self) -> None:
        """For whatever is under way. If it fails, the maze stays as it is."""
        job, self._job, self._saving = self._job, None, False
        try:
            if job:
                job.finish()
        except MazeError as error:
            tell(str(error))
            short = MazeError(error.cause, error.source and Path(error.source).name, error.line)
            self._state.game.say(str(short), WARNING_SECONDS)

    def close(self) -> None:
        """A save is never left half done."""
        if self._saving:
            self.wait()

    def quit(self) -> None:
        self._state.running = False

    def open(self, path: Path) -> None:
        self._read(Document(path.name, path), again=False)

    def make(self) -> None:
        recipe = replace(self.recipe)

        def work() -> Maze:
            return self._prepared(
                generate(recipe.algorithm, cells=(recipe.side,) * 2, **recipe.options), {}
            )

        def then(maze: Maze) -> None:
            self._show(maze, Document(f"a new maze, seed {recipe.seed}"))
            self._state.game.say(f"{recipe.algorithm}, {recipe.shape}, seed {recipe.seed}")
            tell(recipe.command)

        self._begin("Making a maze", work, then)

    def save(self, path: Path) -> None:
        """A .maze file becomes the one that is open. Any other is only written."""
        maze = self._state.game.maze

        def then(losses: list[MazeError]) -> None:
            if path.suffix.lower() == ".maze":
                self._state.document = Document(path.name, path, {}, stamp_of(path), path)
            tell(f"Saved {path}")
            self._state.game.say(f"Saved {path.name}")
            self._warn(losses)

        self._begin(f"Saving {path.name}", lambda: write(maze, path), then)
        self._saving = True

    def _poll(self) -> None:
        """A file is read again once it has changed and then kept still, so not in mid-write."""
        document, before = self._state.document, self._polled
        self._polled, self._since_poll = stamp_of(document.path), 0.0
        if self._polled and self._polled == before != document.stamp:
            self._read(document, again=True)

    def _read(self, document: Document, again: bool) -> None:
        document.stamp, path = stamp_of(document.path), document.path
        assert path

        def work() -> Reading:
            reading = read(path, **document.options)
            return replace(reading, maze=self._prepared(reading.maze, document.options))

        def then(reading: Reading) -> None:
            pose = self._state.game.walker.pose
            self._show(reading.maze, document)
            if again:
                self._state.game.stand_at(pose)
            self._state.game.say(f"{'Reloaded' if again else 'Opened'} {document.name}")
            self._warn(reading.warnings)

        self._begin(f"Opening {document.name}", work, then)

    def _prepared(self, maze: Maze, options: dict[str, Any]) -> Maze:
        if self._state.game.runner.is_mouse:
            with suppress(MazeError):  # it can still be walked
                maze = with_mouse_ends(maze, options.get("start"), options.get("exit"))
        prepare(maze)
        return maze

    def _begin(self, label: str, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        self.close()
        if self._job:
            self._job.cancel()
        self._job, self._waited = Job(label, work, then), 0.0

    def _show(self, maze: Maze, document: Document) -> None:
        old = self._state.game
        old.controller.close()
        self._state.game = Game(maze, old.by_rooms, old.runner)
        self._state.game.clock, self._state.game.held = old.clock, old.held
        if document is not self._state.document:
            self._state.view.zoom = self._state.view.bird.zoom = 1.0
        self._state.document = document

    def _warn(self, warnings: list[MazeError]) -> None:
        warn(warnings)
        self._state.game.warn(warnings)
