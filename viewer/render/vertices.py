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
    ends_view=1,  # 1 if nothing shows behind it
    order_tint=4,  # the lens's colour, and how much of it
    beam=4,  # a viewer.render.beams.Beam, on a face of its column
    view=1,  # which of the frames that are painted together
)
RAY = _layout(direction=3, view=1)  # from the eye
CASTER = _layout(
    wall=4,  # its two ends, from the corner of its patch
    size=2,  # its height, and its thickness from its line to its face
    patch_box=4,  # on the shade map, in texels: left, bottom, width and height
    density=1,  # texels a wall height
)
SHAPE = _layout(
    position=2,
    offset=2,  # from the shape's middle; in an image, the texture coordinate
    half_size=2,
    radius=1,  # of its corners
    style=1,  # of viewer.render.shapes
    rgba=4,
    view=1,
)
BY_SHADER = {"face": FACE, "beam": FACE, "ray": RAY, "shade": CASTER, "shape": SHAPE}
NO_FACES, NO_RAYS = np.zeros((0, 4), FACE), np.zeros((0, 4), RAY)

# A face's corners are its bottom left and right, and then its top right and left.
CORNER_END = np.array([0, 1, 1, 0])
_CORNER_TOP = np.array([0, 0, 1, 1], np.float32)


def upright_corners(ends: Array, view: Array) -> Array:
    """FACE vertices of the upright faces on (n, 2, 2) lines, with no texture yet."""
    corners = np.zeros((len(ends), 4), FACE)
    corners["position"] = ends.take(CORNER_END, axis=1)
    corners["top"], corners["view"] = _CORNER_TOP, view[:, None]
    return corners


def rays(places: Array, rise: Array | float, view: Array | int) -> Array:
    """RAY vertices toward (n, 4, 2) places on the map, so far above the eye."""
    corners = np.empty((len(places), 4), RAY)
    direction = corners["direction"]
    direction[..., :2], direction[..., 2], corners["view"] = places, rise, view
    return corners


def joined(parts: list[Array]) -> Array:
    """`np.concatenate`, but as plain floats, since numpy would copy field by field."""
    floats = np.concatenate([part.view(np.float32) for part in parts], axis=None)
    return floats.view(parts[0].dtype).reshape(-1, 4)
