"""Paint the shade map that viewer/render/shade.py lays out."""

import weakref

import numpy as np

from viewer.gl import gl, unchecked
from viewer.gl.objects import Program, Quads, Texture, clip_by
from viewer.render.mesh import Mesh
from viewer.render.shade import SIDE, Layout, shade_casters
from viewer.render.vertices import CASTER


class ShadeMap:
    def __init__(self) -> None:
        self._texture = Texture(np.zeros((SIDE, SIDE, 4), np.uint8), "flat", (False, False))
        self._framebuffer = gl.glGenFramebuffers(1)
        unchecked.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._texture.handle, 0)
        self._casters = Quads(CASTER)
        self._holds: object = None  # the whole maze that is on it, if any
        self._used = 0, 0  # beyond this it is clear

    def paint(self, mesh: Mesh, layout: Layout, program: Program) -> None:
        """And leave it where the other shaders look it up."""
        wanted = layout.whole and (weakref.ref(mesh.scene), layout)
        if not wanted or wanted != self._holds:
            self._paint(mesh, layout, program)
        self._holds = wanted
        self._texture.bind("shade_map")

    def _paint(self, mesh: Mesh, layout: Layout, program: Program) -> None:
        unchecked.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        unchecked.glViewport(0, 0, SIDE, SIDE)
        unchecked.glEnable(gl.GL_SCISSOR_TEST)
        unchecked.glScissor(0, 0, *self._used)
        unchecked.glClearColor(0, 0, 0, 0)
        unchecked.glClear(gl.GL_COLOR_BUFFER_BIT)
        self._used = (
            max(patch.left + patch.width for patch in layout.patches),
            max(patch.bottom + patch.height for patch in layout.patches),
        )
        unchecked.glScissor(0, 0, *self._used)
        unchecked.glEnable(gl.GL_BLEND)
        unchecked.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
        unchecked.glBlendEquationSeparate(gl.GL_MAX, gl.GL_FUNC_ADD)
        program.use()
        with clip_by(4 if len(layout.patches) > 1 else 0):
            self._casters.load(shade_casters(mesh, layout)).draw()
        unchecked.glBlendEquationSeparate(gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
        unchecked.glDisable(gl.GL_SCISSOR_TEST)
