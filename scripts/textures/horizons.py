"""Skylines, half of the way round. They have a fourth channel, which is 0 for the sky."""

import numpy as np

from maze.base.arrays import Array
from scripts.textures.tools import mix, noise, rgb, step

SHAPE = (192, 3072)
UP = np.linspace(1, 0, SHAPE[0])[:, None]


def downs(rng: np.random.Generator) -> Array:
    """Blue hills behind fields and copses."""
    far, middle = _ridge(rng, 0.66, 0.09, 900, 2.0), _ridge(rng, 0.46, 0.07, 700, 2.4)
    copses = _crowns(rng, 0.27, 170, 0.07)
    return _layers(
        (far, rgb("#9db6cf")), (middle, rgb("#9bb8a0")), (copses, _leafy(rng, "#789e7c"))
    )


def woods(rng: np.random.Generator) -> Array:
    """Rows of great trees round a park."""
    rows = (0.55, 200, 0.13, "#a9c5bb"), (0.38, 130, 0.17, "#86ad98"), (0.2, 80, 0.2, "#679672")
    return _layers(*((_crowns(rng, *row[:3]), _leafy(rng, row[3])) for row in rows))


def peaks(rng: np.random.Generator) -> Array:
    """Snowy mountains, pink where the sun is on them."""
    ranges = []
    for level, shadow in ((0.64, "#a9aed6"), (0.4, "#8798c8")):
        lit = step(noise(rng, SHAPE, 60, 2.2, 1.6) + 14 * (UP - level) + 1.5, -0.5, 0.5)
        ranges.append((_ridge(rng, level, 0.11, 420, 1.35), mix(rgb(shadow), rgb("#fff1f0"), lit)))
    return _layers(*ranges)


def _ridge(rng: np.random.Generator, level: float, rise: float, size: int, rough: float) -> Array:
    return np.minimum(level + rise * noise(rng, (1, SHAPE[1]), size, rough), 0.97)


def _crowns(rng: np.random.Generator, level: float, count: int, size: float) -> Array:
    """The skyline of a row of round trees."""
    x, radius = rng.uniform((0, 0.5 * size), (SHAPE[1], size), (count, 2)).T[..., None]
    apart = ((np.arange(SHAPE[1]) - x + SHAPE[1] / 2) % SHAPE[1] - SHAPE[1] / 2) / SHAPE[0]
    domes = 1.4 * np.sqrt(np.maximum(radius**2 - apart**2, 0)).max(axis=0)
    return np.asarray(domes + _ridge(rng, level, 0.03, 600, 2) + _ridge(rng, 0, 0.008, 12, 1.5))


def _leafy(rng: np.random.Generator, colour: str) -> Array:
    return np.asarray(rgb(colour) * (1 + 0.03 * noise(rng, SHAPE, 16, 1.6))[..., None])


def _layers(*layers: tuple[Array, Array]) -> Array:
    """From skylines and their colours, the farthest first."""
    image, opacity = np.ones((*SHAPE, 3)) * layers[0][1], np.zeros(SHAPE)
    for skyline, colour in layers:
        cover = step(skyline - UP, -0.006, 0.006)
        image, opacity = mix(image, colour, cover), np.fmax(opacity, cover)
    return np.dstack([image, opacity])
