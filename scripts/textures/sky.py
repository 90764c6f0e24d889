"""Fair-weather clouds: red is how much cloud there is, and green how well it is lit."""

import numpy as np

from maze.base.arrays import Array
from scripts.textures.tools import blur, noise, step


def clouds(rng: np.random.Generator) -> Array:
    shape = (1024, 1024)
    mass = noise(rng, shape, 210, 1.85)
    cover = step(mass, 0.3, 1.25)
    depth = blur(np.clip(mass - 0.6, 0, None), 3)
    lit = 1 - 0.62 * step(depth, 0.1, 1.5) + 0.5 * (depth - np.roll(depth, (5, 3), (0, 1)))
    return np.stack([cover, lit, np.zeros(shape)], axis=-1)
