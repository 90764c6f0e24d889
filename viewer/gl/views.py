"""Describe the camera of each frame to the shaders, as the `Views` of shaders/views.glsl."""

import struct
from math import tau

import numpy as np

from viewer.gl import gl, unchecked
from viewer.gl.objects import Target, fill_buffer
from viewer.render.mesh import MOST_VIEWS, Mesh
from viewer.render.scene import FULLY_ALOFT, TINT_STRENGTH
from viewer.render.shadow_map import ShadowLayout, placement
from viewer.render.themes import GROUND_TILE


class Views:
    """The buffer from which every vertex shader reads its frame's camera."""

    def __init__(self) -> None:
        self._buffer = gl.glGenBuffers(1)
        self._values = np.zeros(MOST_VIEWS * 7 * 4, np.float32)  # A View is seven vec4.

    def load(self, target: Target, mesh: Mesh, shadows: ShadowLayout | None) -> None:
        """Fill and bind the buffer, so that each frame is painted into its tile of the target."""
        rows = target.stride * target.tiles
        height = target.size[1]
        values: list[float] = []
        for view, frame in enumerate(mesh.frames):
            camera = frame.camera
            x, y, z, _, _, half_width, half_height = camera
            tint_rate = frame.scene.tint_rate
            right, up, ahead = camera.axes()
            across = 1 / half_width
            down = -1 / half_height  # It is negative, because the top row comes first.
            tile_middle = (2 * view * target.stride + height) / rows - 1
            aloft = min((z - 1) / (FULLY_ALOFT - 1), 1) if z > 1 else 0.0
            values += right[0] * across, right[1] * across, right[2] * across, height / rows
            values += up[0] * down, up[1] * down, up[2] * down, tile_middle
            values += ahead[0], ahead[1], ahead[2], aloft
            # Positions are reduced to one period here, because float32 could not hold a far one.
            values += x % GROUND_TILE, y % GROUND_TILE, z, 1 / camera.sight
            values += x * tint_rate % tau, y * tint_rate % tau, tint_rate, TINT_STRENGTH
            if shadows:
                patch = shadows.patches[view]
                values += placement(patch, x, y)
                values += patch.left, patch.bottom, patch.width, patch.height
            else:
                values += [0.0] * 8
        # Numpy is slower than struct at copying a list.
        struct.pack_into(f"{len(values)}f", self._values.data, 0, *values)
        unchecked.glBindBufferBase(gl.GL_UNIFORM_BUFFER, 0, self._buffer)
        fill_buffer(gl.GL_UNIFORM_BUFFER, self._values)
