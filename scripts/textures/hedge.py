"""A clipped hedge, leaf by leaf, on a gravel walk."""

import numpy as np

from maze.base.arrays import Array
from scripts.textures.tools import GROUND, LAND, WALL, Shape, blur, mix, noise, rgb, scatter, step

LEAVES = rgb("#4a8232", "#568f37", "#3f772e", "#659c3c", "#3a6e33", "#79aa45", "#4f8a3f")
PEBBLES = rgb("#cdbb98", "#bfac8a", "#d8caab", "#b3a386", "#c7b08a", "#aaa395", "#dfd5bf")


def wall(rng: np.random.Generator) -> Array:
    down = np.linspace(0, 1, WALL[0])[:, None] + 0.02 * noise(rng, WALL, 120, 1.8)
    leaves = mix(_foliage(rng, WALL, 46_000, 19), rgb("#a9c957"), 0.55 * (1 - step(down, 0, 0.1)))
    # Pale at the top and dark below, so that a hedge stands out from the one behind it.
    return np.asarray(leaves * (1.14 - 0.45 * down - 0.25 * step(down, 0.85, 1.02))[..., None])


def top(rng: np.random.Generator) -> Array:
    return mix(_foliage(rng, GROUND, 42_000, 12), rgb("#8fb84a"), np.full(GROUND, 0.22))


def ground(rng: np.random.Generator) -> Array:
    image, height = np.ones((*GROUND, 3)) * rgb("#9c8b6c"), np.zeros(GROUND)
    for along, across, patch in scatter(rng, GROUND, 34_000, 8, 0.72):
        dome = 1 - along**2 - across**2
        cover = step(dome, 0, 0.3)
        lit = 0.9 + 0.12 * dome - 0.12 * np.linspace(-1, 1, len(dome))[:, None]
        image[patch] = mix(
            image[patch], PEBBLES[rng.integers(len(PEBBLES))] * lit[..., None], cover
        )
        height[patch] += cover * (rng.random() + dome - height[patch])
    image *= (
        1 - 0.35 * np.clip(blur(height, 3) - height, 0, 1) + 0.025 * noise(rng, GROUND, 200, 1.6)
    )[..., None]
    moss = step(noise(rng, GROUND, 130, 1.15), 0.9, 2.2) * (1 - step(height, 0.6, 1.6))
    return np.asarray(0.92 * mix(image, rgb("#6b7d3a"), 0.7 * moss))


def land(rng: np.random.Generator) -> Array:
    """A lawn, mown in stripes."""
    stripes = step(np.sin(np.linspace(0, 2 * np.pi, LAND[1], endpoint=False)), -0.2, 0.2)
    grass = mix(rgb("#7aa346"), rgb("#8bb350"), stripes)
    return np.asarray(grass * (1 + 0.07 * noise(rng, LAND, 3, 0.8))[..., None])


def _foliage(rng: np.random.Generator, shape: Shape, count: int, size: int) -> Array:
    """Deep leaves first and darkest; sprays of new growth stand out of the hedge."""
    image, height = np.ones((*shape, 3)) * rgb("#0d1c0c"), np.zeros(shape)
    sprays = noise(rng, shape, 7 * size, 1.9)
    for index, (along, across, patch) in enumerate(scatter(rng, shape, count, size, 0.56)):
        depth, spray = index / count, sprays[patch][size, size]
        if depth > 0.72 + 0.2 * spray:
            continue
        cover = step((1 - along**2) * (1 - 0.25 * along) - np.abs(across), 0, 0.16)
        fold = (
            1
            + rng.uniform(0.04, 0.16) * np.tanh(5 * across)
            + 0.1 * along
            + 0.2 * np.exp(-160 * across**2)
        )
        colour = LEAVES[rng.integers(len(LEAVES))] * (0.42 + 0.78 * depth) * rng.uniform(0.85, 1.15)
        under = image[patch] * (1 - 0.3 * np.roll(cover, (3, 1), (0, 1)))[..., None]
        image[patch] = mix(under, colour * fold[..., None], cover)
        height[patch] += cover * (depth - height[patch])
    return np.asarray(
        image * (1.1 - 1.1 * np.clip(blur(height, size / 2) - height, 0, 0.5))[..., None]
    )
