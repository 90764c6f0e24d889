"""Blocks of lake ice under a cap of snow."""

import numpy as np

from maze.base.arrays import Array
from scripts.textures.tools import (
    GROUND,
    LAND,
    WALL,
    blur,
    cells,
    courses,
    mix,
    noise,
    relief,
    rgb,
    shuffled,
    step,
)

SNOW, FROST = rgb("#eef3f9"), rgb("#dff1fb")


def wall(rng: np.random.Generator) -> Array:
    block, edge = courses(rng, WALL, np.linspace(0, WALL[0], 6).astype(int), [5] * 5, 0.13)
    edge = edge + 1.3 * noise(rng, WALL, 110, 1.8)
    depth = (
        shuffled(rng, noise(rng, WALL, 420, 2.0), block)
        + rng.uniform(-0.7, 0.7, block.max() + 1)[block]
    )
    colour = mix(rgb("#8fcdeb"), rgb("#2f7fbd"), step(depth + edge / 55, -1.2, 3.2))
    colour = mix(
        colour, rgb("#86e0e2"), 0.3 * step(shuffled(rng, noise(rng, WALL, 300, 1.9), block), 0, 2)
    )

    # Cracks, ever deeper.
    for rows, softness, strength in ((4, 0.7, 0.65), (7, 2.2, 0.5), (10, 5.0, 0.55)):
        seam = cells(rng, WALL, rows, 2 * rows, 0.45, 5)[1]
        crack = (1 - step(seam, 0, 1.2 + softness / 2)) * step(
            noise(rng, WALL, 220, 1.9), -0.2, 1.3
        )
        colour = mix(colour, FROST, strength * shuffled(rng, blur(crack, softness), block))
    bubbles = step(noise(rng, WALL, 16, 3.0, 1.5), 2.5, 3.2) * step(
        noise(rng, WALL, 200, 2), -0.3, 1
    )
    rime = (1 - step(edge + 5 * noise(rng, WALL, 60, 1.1), 0, 34)) ** 2
    colour = mix(
        colour, FROST, np.clip(0.6 * bubbles + 0.75 * rime + 0.018 * noise(rng, WALL, 4), 0, 1)
    )
    height = 7 * step(edge, 1, 13) + 1.1 * shuffled(rng, noise(rng, WALL, 120, 2.4), block)

    row = np.arange(WALL[0])[:, None]
    cap = 52 + 11 * noise(rng, (1, WALL[1]), 260, 2.0) - row
    drift = row - WALL[0] + 34 + 10 * noise(rng, (1, WALL[1]), 500, 2.0)
    snowy = np.maximum(cap, drift)
    colour = colour * relief(height, 0.05) * (1 - 0.22 * step(cap, -22, 0))[..., None]
    return mix(
        colour,
        SNOW * relief(9 * step(snowy, -2, 26) + 0.13 * noise(rng, WALL, 8)) ** 0.6,
        step(snowy, -1.5, 1.5),
    )


def ground(rng: np.random.Generator) -> Array:
    drifts = 2.4 * noise(rng, GROUND, 260, 2.3, 0.6) + 0.16 * noise(rng, GROUND, 9, 1.2)
    colour = mix(rgb("#a9bedb"), 0.93 * SNOW, step(relief(drifts)[..., 0], 0.72, 1.12))
    return mix(colour, np.ones(3), step(noise(rng, GROUND, 3, 1.0), 2.8, 3.4))


def top(rng: np.random.Generator) -> Array:
    return np.asarray(0.97 * SNOW * relief(0.2 * noise(rng, GROUND, 20, 1.4)) ** 0.5)


def land(rng: np.random.Generator) -> Array:
    """A frozen lake, cracked and dusted with snow."""
    lake = mix(rgb("#5b93bd"), rgb("#76abd0"), step(noise(rng, LAND, 50, 1.5), -2, 2))
    cracks = 1 - step(cells(rng, LAND, 3, 3, 0.45, 3)[1], -1, 1.5)
    return mix(lake, FROST, 0.4 * cracks + 0.25 * step(noise(rng, LAND, 24, 1.0, 0.3), 0.5, 2.5))
