"""Paint the shadow map: a texture that shows, from above, where the walls cast shadows.

viewer/render/shadow_map.py divides it into patches. shaders/shadow_map.frag says what it holds.
"""

import numpy as np

from viewer.gl import gl, unchecked
from viewer.gl.objects import Quads, ShaderProgram, Texture, clip_by
from viewer.render.mesh import Mesh
from viewer.render.shadow_map import SIDE, ShadowLayout, shadow_casters, torch_lights
from viewer.render.vertices import CASTER, TORCH


class ShadowMap:
    """The shadow map's texture, with a framebuffer through which to paint it.

    Indoors, it is given a second program, which paints the light of the torches.
    """

    def __init__(self, program: ShaderProgram, torchlight: ShaderProgram | None) -> None:
        self._program = program
        self._torchlight = torchlight
        self._torches = Quads(TORCH)
        self._casters = Quads(CASTER)
        self._texture = Texture(np.zeros((SIDE, SIDE, 4), np.uint8), "flat", (False, False))
        self._framebuffer = gl.glGenFramebuffers(1)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._texture.handle, 0)
        # Beyond this width and height, the map is clear. Indoors a clear map is all in shadow, so
        # even the zeros of the new texture must be cleared.
        self._used = (SIDE, SIDE) if torchlight else (0, 0)

    def update(self, mesh: Mesh, layout: ShadowLayout) -> None:
        """Paint the patches that the map does not hold yet, and bind it for the later passes."""
        if layout.unpainted:
            self._paint(mesh, layout)
        self._texture.bind("shadow_map")

    def _paint(self, mesh: Mesh, layout: ShadowLayout) -> None:
        """Clear the used part of the map if the layout begins afresh, and paint the new patches."""
        unchecked.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._framebuffer)
        unchecked.glViewport(0, 0, SIDE, SIDE)
        unchecked.glEnable(gl.GL_SCISSOR_TEST)
        if layout.afresh:
            unchecked.glScissor(0, 0, *self._used)
            shadow = 1.0 if self._torchlight else 0.0  # No sun gets indoors.
            unchecked.glClearColor(shadow, 0, 0, 0)
            unchecked.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._used = 0, 0
        self._used = (
            max(self._used[0], *(patch.left + patch.width for patch in layout.patches)),
            max(self._used[1], *(patch.bottom + patch.height for patch in layout.patches)),
        )
        unchecked.glScissor(0, 0, *self._used)

        # Where walls overlap, the deepest shadow is kept, and the gloom in the alpha is summed.
        unchecked.glEnable(gl.GL_BLEND)
        unchecked.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
        unchecked.glBlendEquationSeparate(gl.GL_MAX, gl.GL_FUNC_ADD)
        self._program.use()
        is_alone = layout.afresh and len(layout.unpainted) == 1
        with clip_by(0 if is_alone else 4):  # Each wall stays in its own patch.
            self._casters.load(shadow_casters(mesh, layout)).draw()
            unchecked.glBlendEquationSeparate(gl.GL_FUNC_ADD, gl.GL_FUNC_ADD)
            if self._torchlight:
                self._torchlight.use()
                self._torches.load(torch_lights(mesh, layout)).draw()
        unchecked.glDisable(gl.GL_SCISSOR_TEST)
