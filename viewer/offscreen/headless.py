"""Take pictures with no display. Offscreen offers users a part of this; the commands use it all."""

import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from maze.base.arrays import Array
from maze.base.files import PathLike
from maze.model.maze import Maze, require_maze
from viewer.base.camera import Camera, Pose, Size, check_fov, check_size
from viewer.render.frame import Frame, PaintMode, Shot, plan_frame
from viewer.render.quality import Look, check_quality, quality_named
from viewer.render.scene import scene_of
from viewer.render.themes import load_theme
from viewer.render.things import PlacedThings
from viewer.ui.compose import Composition

if TYPE_CHECKING:
    from viewer.gl.framebuffers import Framebuffers

_PIXEL_TYPES = {None: np.uint8, "distance": np.float32, "label": np.int32}  # By Look.measure.


class HeadlessRenderer:
    """A renderer with an OpenGL context of its own. Threads that use it take turns."""

    def __init__(self, maze: Maze, size: Size, fov: float, theme: PathLike, quality: str) -> None:
        require_maze(maze)
        check_size(size)
        check_fov(fov)
        check_quality(quality)
        self.size = int(size[0]), int(size[1])
        self.fov = float(fov)
        surfaces = load_theme(theme)

        # OpenGL is loaded only now, so that `import viewer` works without it.
        from viewer.gl.context import current, destroy, new_context
        from viewer.gl.framebuffers import Framebuffers

        self._context = new_context()
        self._lock = threading.Lock()
        self._destroy = weakref.finalize(self, destroy, self._context)
        self._destroy.atexit = False  # At exit the driver may be gone, and the system tidies up.
        self.scene = scene_of(maze)
        self.things: PlacedThings | None = None
        with current(self._context):
            self._framebuffers = Framebuffers(surfaces)
        self._quality = quality_named(quality, self._framebuffers.software)

    def plan(self, pose: Pose, mode: PaintMode) -> Frame:
        """Return the frame that is seen from a pose, without painting it."""
        camera = Camera.at(pose, self.scene.walls, self.fov, self.size)
        return plan_frame(self.scene, camera, mode, self.things)

    def picture(self, shown: Composition, supersample: int) -> Array:
        """Return one frame and its overlays, as (height, width, 3) bytes."""
        with self._working() as framebuffers:
            return framebuffers.picture(shown, self._quality, self.size, supersample)

    def pictures(self, poses: Sequence[Pose], look: Look, supersample: int = 1) -> Array:
        """Return the picture from each pose, as (n, height, width, 3) bytes.

        If the look measures, return (n, height, width) labels or distances in the file's units.
        """
        walls = self.scene.walls
        cameras = (Camera.at(pose, walls, self.fov, self.size) for pose in poses)
        shots = (Shot(self.scene, camera, self.things) for camera in cameras)
        found = self.shoot(shots, len(poses), look, supersample)
        if look.measure == "distance":
            found *= walls.scale
        return found

    def shoot(self, shots: Iterable[Shot], count: int, look: Look, supersample: int = 1) -> Array:
        """Return the pictures of `count` shots, in any scenes. Distances are in wall heights."""
        width, height = self.size
        shape = (count, height, width) if look.measure else (count, height, width, 3)
        kind = _PIXEL_TYPES[look.measure]
        found = np.empty(shape, kind)
        done = 0
        with self._working() as framebuffers:
            for batch in framebuffers.batches(
                shots, count, look, self._quality, self.size, supersample
            ):
                if len(batch) == count:  # One batch holds them all, so it need not be copied.
                    return np.ascontiguousarray(batch, kind)
                found[done : done + len(batch)] = batch
                done += len(batch)
        return found

    def close(self) -> None:
        """Free the OpenGL context, once any picture in progress is finished."""
        with self._lock:
            self._destroy()

    @contextmanager
    def _working(self) -> Iterator["Framebuffers"]:
        """Yield the framebuffers, with the lock held and their context current."""
        from viewer.gl.context import current, refuse_after_fork

        refuse_after_fork()  # This comes first, since the lock may have been held at the fork.
        with self._lock:
            if not self._destroy.alive:
                raise ValueError("this view is closed")
            with current(self._context):
                yield self._framebuffers
