"""Frames as numpy arrays, with no display."""

from typing import Self

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.files import PathLike
from maze.model.maze import Maze
from viewer.base.camera import EYE_HEIGHT, Pose
from viewer.offscreen.headless import HeadlessRenderer
from viewer.render.quality import Look
from viewer.ui.compose import Composition

MOST_SUPERSAMPLING = 4


class Offscreen:
    """A camera in a maze. Use it in a `with` block, or call `close`.

    `size` is (width, height) in pixels and `fov` is horizontal, in degrees. `supersample=2` takes
    2x2 samples for each pixel of `rgb`, which smooths its edges.
    """

    def __init__(
        self,
        maze: Maze,
        size: tuple[int, int] = (640, 360),
        fov: float = 90,
        *,
        theme: PathLike = "brick",
        textures: bool = True,
        glass: bool = False,
        quality: str = "auto",
        supersample: int = 1,
    ) -> None:
        if supersample not in range(1, MOST_SUPERSAMPLING + 1):
            raise MazeError(
                f"supersample must be from 1 to {MOST_SUPERSAMPLING}, not {supersample}"
            )
        self._look, self._supersample = Look(bool(textures), bool(glass)), int(supersample)
        self._renderer = HeadlessRenderer(maze, size, fov, theme, quality)

    @property
    def wall_height(self) -> float:
        """In the maze's units."""
        return self._renderer.scene.walls.scale

    @property
    def eye_height(self) -> float:
        """In the maze's units: the height of a pose that gives none."""
        return EYE_HEIGHT * self.wall_height

    def rgb(self, pose: Pose) -> Array:
        """(height, width, 3) uint8, top row first."""
        frame = self._renderer.plan(pose, self._look.mode)
        return self._renderer.picture(Composition(frame, self._look), self._supersample)

    def distance(self, pose: Pose) -> Array:
        """(height, width) float32: from the eye to what each pixel shows; inf for the sky."""
        return self._renderer.distances(pose)

    def close(self) -> None:
        self._renderer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
