"""Take pictures with no display. Offscreen offers users a part of this; the commands use it all."""

import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from maze.base.arrays import Array
from maze.base.files import PathLike
from maze.model.maze import Maze, require_maze
from viewer.base.camera import Camera, Pose, Size, check_fov, check_size
from viewer.render.frame import Frame, PaintMode, plan_frame
from viewer.render.quality import Look, check_quality, quality_named
from viewer.render.scene import scene_of
from viewer.render.themes import load_theme
from viewer.ui.compose import Composition

if TYPE_CHECKING:
    from viewer.gl.framebuffers import Framebuffers


class HeadlessRenderer:
    def __init__(self, maze: Maze, size: Size, fov: float, theme: PathLike, quality: str) -> None:
        require_maze(maze)
        check_size(size)
        check_fov(fov)
        check_quality(quality)
        self.size, self._fov = (int(size[0]), int(size[1])), float(fov)
        surfaces = load_theme(theme)

        from viewer.gl.context import current, destroy, new_context
        from viewer.gl.framebuffers import Framebuffers

        self._context, self._lock = new_context(), threading.Lock()
        self._destroy = weakref.finalize(self, destroy, self._context)
        self._destroy.atexit = False  # the driver may be gone by then, and the system tidies up
        self.scene = scene_of(maze)
        with current(self._context):
            self._framebuffers = Framebuffers(surfaces)
        self._quality = quality_named(quality, self._framebuffers.software)

    def plan(self, pose: Pose, mode: PaintMode) -> Frame:
        return plan_frame(self.scene, Camera.at(pose, self.scene.walls, self._fov, self.size), mode)

    def picture(self, shown: Composition, supersample: int) -> Array:
        with self._working() as framebuffers:
            return framebuffers.picture(shown, self._quality, self.size, supersample)

    def pictures(self, poses: Sequence[Pose], look: Look | None, supersample: int = 1) -> Array:
        """(n, height, width, 3) colours; or with no look, distances in the maze file's units."""
        mode, scale = look.mode if look else PaintMode(), self.scene.walls.scale
        frames = (self.plan(pose, mode) for pose in poses)
        shape = len(poses), *self.size[::-1]
        found, done = np.empty((*shape, 3), np.uint8) if look else np.empty(shape, np.float32), 0
        with self._working() as framebuffers:
            for batch in framebuffers.batches(
                frames, len(poses), look, self._quality, self.size, supersample
            ):
                if look and len(batch) == len(poses):  # a large frame is not worth copying
                    found = np.ascontiguousarray(batch)
                else:
                    found[done : done + len(batch)] = batch if look else batch * scale
                done += len(batch)
        return found

    def close(self) -> None:
        with self._lock:
            self._destroy()

    @contextmanager
    def _working(self) -> Iterator["Framebuffers"]:
        from viewer.gl.context import current, refuse_after_fork

        refuse_after_fork()  # before the lock, which another thread may have held at the fork
        with self._lock:
            if not self._destroy.alive:
                raise ValueError("this view is closed")
            with current(self._context):
                yield self._framebuffers
