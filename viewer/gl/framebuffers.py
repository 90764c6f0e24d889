"""A renderer with the framebuffers that it paints into. The window and Offscreen each have one."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from PIL import Image

from maze.base.arrays import Array
from maze.base.limits import MAX_FRAME_SIDE
from viewer.base.camera import Size
from viewer.gl import gl
from viewer.gl.objects import Target, is_software
from viewer.gl.overlay import OverlayPainter
from viewer.gl.renderer import Renderer
from viewer.render.frame import Frame
from viewer.render.mesh import MOST_VIEWS, Mesh
from viewer.render.quality import Look, Quality
from viewer.render.themes import Theme
from viewer.ui.compose import Composition

BATCH_PIXELS = 1 << 19  # painted at once, which bounds the memory


class Framebuffers:
    """Needs its OpenGL context to be current, always."""

    def __init__(self, theme: Theme) -> None:
        self._renderers: dict[int, Renderer] = {}
        self.set_theme(theme)
        self._overlay = OverlayPainter(self.renderer)
        self.software = is_software()
        self._largest = min(MAX_FRAME_SIDE, int(gl.glGetIntegerv(gl.GL_MAX_RENDERBUFFER_SIZE)))
        self._most_samples = int(gl.glGetIntegerv(gl.GL_MAX_SAMPLES))
        self._targets: dict[object, Target] = {}

    def set_theme(self, theme: Theme) -> None:
        """A theme is compiled into its programs, so each has a renderer, which is kept."""
        if id(theme) not in self._renderers:
            self._renderers[id(theme)] = Renderer(theme)
        self.renderer = self._renderers[id(theme)]

    def picture(
        self, shown: Composition, quality: Quality, size: Size, supersample: int = 1
    ) -> Array:
        """(height, width, 3) bytes, each the mean of `supersample` squared samples if they fit."""
        factor = self._factor(size, supersample)
        target = self._target("picture", (size[0] * factor, size[1] * factor))
        self.renderer.paint(target, Mesh([shown.frame]), shown.look, quality, shown.marks)
        if shown.canvas and shown.canvas.items:
            self._overlay.draw(shown.canvas, top_row_first=True)
        return np.asarray(_reduced(target.read(), factor)[0])

    def batches(
        self,
        frames: Iterable[Frame],
        count: int,
        look: Look | None,
        quality: Quality,
        size: Size,
        supersample: int = 1,
    ) -> Iterator[Array]:
        """The pictures of so many frames, some at a time. With no look, their distances."""
        factor = self._factor(size, supersample)
        width, height = size[0] * factor, size[1] * factor
        room = min(BATCH_PIXELS // (width * height), self._largest // (height + 1), MOST_VIEWS)
        tiles = max(room, 1) if count > 1 else 1
        target = self._target((bool(look), tiles), (width, height), floats=not look, tiles=tiles)
        painted, frames = 0, iter(frames)
        while batch := list(islice(frames, tiles)):
            for mesh in self._meshes(batch, target, quality):
                if painted:  # read only now, so that the driver painted while this one was planned
                    yield _reduced(target.read(painted), factor)
                self.renderer.paint(target, mesh, look or Look(), quality)
                if count > 1:
                    gl.glFlush()
                painted = len(mesh.frames)
        if painted:
            yield _reduced(target.read(painted), factor)

    def _meshes(self, frames: list[Frame], target: Target, quality: Quality) -> list[Mesh]:
        mesh, half = Mesh(frames), len(frames) // 2
        if not half or self.renderer.has_room(target, mesh, quality):
            return [mesh]
        return [
            mesh
            for part in (frames[:half], frames[half:])
            for mesh in self._meshes(part, target, quality)
        ]

    def _factor(self, size: Size, supersample: int) -> int:
        return max(1, min(supersample, self._largest // max(size)))

    def show(self, shown: Composition, quality: Quality, size: Size) -> None:
        """Paint the window. Overlays go straight on it, so they are sharp at any resolution."""
        if not (shown.canvas and shown.canvas.backdrop):
            self._show_scene(shown, quality, size)
        if shown.canvas:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glViewport(0, 0, *size)
            self._overlay.draw(shown.canvas, top_row_first=False)

    def _show_scene(self, shown: Composition, quality: Quality, size: Size) -> None:
        drawn = (
            max(1, round(size[0] * quality.resolution)),
            max(1, round(size[1] * quality.resolution)),
        )
        target = self._target("window", drawn, samples=min(quality.samples, self._most_samples))
        self.renderer.paint(target, Mesh([shown.frame]), shown.look, quality, shown.marks)
        if target.samples > 1:  # a copy cannot both resolve samples and flip
            resolved = self._target("resolved", drawn)
            target.copy_to(resolved.handle, drawn)
            target = resolved
        target.copy_to(0, size, flip=True)

    def _target(
        self, use: object, size: Size, floats: bool = False, samples: int = 1, tiles: int = 1
    ) -> Target:
        target = self._targets.get(use)
        if target and (target.size, target.samples) != (size, samples):
            self._targets.pop(use).delete()
        if use not in self._targets:
            self._targets[use] = Target(size, floats, samples, tiles)
        return self._targets[use]


def _reduced(pictures: Array, factor: int) -> Array:
    if factor == 1:
        return pictures
    return np.stack([np.asarray(Image.fromarray(each).reduce(factor)) for each in pictures])
