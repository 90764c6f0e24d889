"""A plan of the light and shade on the part of the maze in view, painted anew for each frame.

Its texels are fixed to the ground, so shadows hold still while the eye moves.
"""

from math import ceil, floor

import numpy as np

from viewer.base.camera import SIGHT
from viewer.gl import gl
from viewer.gl.objects import Program, Quads, Texture
from viewer.render.frame import Frame, shade_casters
from viewer.render.vertices import CASTER

FINEST, COARSEST = 24, 9  # texels a wall height: for a wide picture, and for a thumbnail
BORDER = 3  # texels


def density_for(frame_width: int) -> int:
    return FINEST if frame_width > 200 else COARSEST


class ShadeMap:
    def __init__(self, density: int) -> None:
        self._density = density
        self._side = ceil(2 * SIGHT * density) + 2 * BORDER + 2
        blank = np.zeros((self._side, self._side, 4), np.uint8)
        self._texture = Texture(blank, "flat", (False, False))
        self._framebuffer = gl.glGenFramebuffers(1)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._texture.handle, 0)
        self._casters = Quads(CASTER)

    def placement(self, frame: Frame) -> tuple[float, float, float, float]:
        """`shade_place` in shaders/common.glsl."""
        camera, density = frame.camera, self._density_from(frame)
        left, bottom = (floor(low * density) - BORDER for low in frame.region[:2])
        x, y = (camera.x * density - left) / self._side, (camera.y * density - bottom) / self._side
        return x, y, density / self._side, 1.5 / density

    def paint(self, frame: Frame, program: Program) -> None:
        """And leave it where the other shaders look it up."""
        left, bottom, right, top = frame.region
        density = self._density_from(frame)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glViewport(0, 0, self._side, self._side)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        used = (ceil(span * density) + 2 * BORDER + 1 for span in (right - left, top - bottom))
        gl.glScissor(0, 0, *used)
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
        gl.glBlendEquationSeparate(gl.GL_MAX, gl.GL_FUNC_ADD)
        program.use()
        self._casters.load(shade_casters(frame)).draw()
        gl.glBlendEquation(gl.GL_FUNC_ADD)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        self._texture.bind("shade_map")

    def _density_from(self, frame: Frame) -> float:
        """From higher up the same texels must cover more ground."""
        return self._density * SIGHT / frame.camera.sight
