"""Flat shapes by the thousand, as (n, 4) vertices of SHAPE."""

import numpy as np
from numpy.typing import ArrayLike

from maze.base.arrays import Array, left_of, norm
from viewer.render.vertices import SHAPE

FILLED, CHEQUERED = 0.0, -1.0  # styles; any width above 0 is an outline
NO_SHAPES = np.zeros((0, 4), SHAPE)

Colour = tuple[float, float, float, float]

_SIGNS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)


def boxes(
    middles: ArrayLike,
    halves: ArrayLike,
    radius: ArrayLike,
    colour: ArrayLike,
    style: float = FILLED,
    axis: ArrayLike = (1, 0),
    margin: float = 1.0,
) -> Array:
    """Boxes with round corners. `margin` leaves room round each for its smoothed edge."""
    middles = np.reshape(middles, (-1, 1, 2))
    halves, axis = np.reshape(halves, (-1, 1, 2)), np.reshape(axis, (-1, 1, 2))
    local = _SIGNS * (halves + margin)
    corners = np.zeros((len(middles), 4), SHAPE)
    corners["position"] = middles + local[..., :1] * axis + local[..., 1:] * left_of(axis)
    corners["offset"], corners["half_size"] = local, halves
    corners["radius"], corners["style"] = np.reshape(radius, (-1, 1)), style
    corners["rgba"] = np.reshape(colour, (-1, 1, 4))
    return corners


def discs(
    middles: ArrayLike,
    radius: ArrayLike,
    colour: ArrayLike,
    style: float = FILLED,
    margin: float = 1.0,
) -> Array:
    return boxes(middles, np.repeat(radius, 2), radius, colour, style, margin=margin)


def strokes(ends: ArrayLike, width: float, colour: ArrayLike, margin: float = 1.0) -> Array:
    """Lines with round ends, from (n, 2, 2) points."""
    a, b = np.reshape(ends, (-1, 2, 2)).transpose(1, 0, 2)
    length = norm(b - a)[:, None]
    axis = np.where(length > 0, (b - a) / np.maximum(length, 1e-300), (1, 0))
    halves = (length * (1, 0) + width) / 2
    return boxes((a + b) / 2, halves, width / 2, colour, axis=axis, margin=margin)


def arrows(
    places: ArrayLike,
    directions: Array,
    size: float,
    width: float,
    colour: ArrayLike,
    margin: float = 1.0,
) -> Array:
    """Arrowheads that point along (n, 2) unit vectors."""
    places = np.reshape(places, (-1, 2))
    tip, tail = places + 0.7 * size * directions, places - 0.55 * size * directions
    side = 0.6 * size * left_of(directions)
    return strokes(np.stack([tail + side, tip, tail - side, tip], axis=1), width, colour, margin)


def quads(corners: Array, colour: ArrayLike) -> Array:
    """Any (n, 4, 2) quadrilaterals, with hard edges so that they join without a seam."""
    filled = boxes(corners[:, 0], (1e6, 1e6), 0, colour)
    filled["position"], filled["offset"] = corners, 0
    return filled
