"""The fields of each kind of vertex. A vertex shader gets each as an input of the same name.

Everything drawn is a quad, so an array of vertices has the shape (n, 4).
"""

import numpy as np

from maze.base.arrays import Array


def _layout(**floats: int) -> np.dtype[np.void]:
    return np.dtype([(name, np.float32, (n,) if n > 1 else ()) for name, n in floats.items()])


FACE = _layout(
    position=2,  # on the map, from the eye
    along=1,  # the distance along its wall, which places the texture
    top=1,  # 1 at the top of the face, and 0 at the bottom
    edge=2,  # from the left end of the whole face to its right
    kind=1,  # of maze.geometry.outline
    variant=1,  # which picture, or which beam
    order_tint=4,  # the lens's colour, and how much of it
)
RAY = _layout(direction=3)  # from the eye
CASTER = _layout(
    wall=4,  # its two ends, from the eye
    height=1,
    thickness=1,  # from its line to its face
)
SHAPE = _layout(
    position=2,
    offset=2,  # from the shape's middle; in an image, the texture coordinate
    half_size=2,
    radius=1,  # of its corners
    style=1,  # of viewer.render.shapes
    rgba=4,
)
BY_SHADER = {"face": FACE, "beam": FACE, "ray": RAY, "shade": CASTER, "shape": SHAPE}


def joined(parts: list[Array]) -> Array:
    """`np.concatenate`, but as plain floats, since numpy would copy field by field."""
    floats = np.concatenate([part.view(np.float32) for part in parts], axis=None)
    return floats.view(parts[0].dtype).reshape(-1, 4)
