"""Old garden brick under a limestone coping, on a floor of worn paving."""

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

CLAYS = rgb(
    "#a9553a",
    "#b4623f",
    "#9c4a35",
    "#b96f48",
    "#a45a42",
    "#8e4636",
    "#ad5c3b",
    "#c07a52",
    "#7f4638",
)
LIMESTONE, MOSS = rgb("#c4b9a2"), rgb("#56622f")
COPING = 72  # pixels


def wall(rng: np.random.Generator) -> Array:
    beds = np.array([0, *np.linspace(COPING, WALL[0], 15).astype(int)])
    block, edge = courses(rng, WALL, beds, [5] + [10] * 14, 0.07)
    count, coping = block.max() + 1, block < 5
    edge = edge + 0.9 * noise(rng, WALL, 60, 1.5) - 5 * step(noise(rng, WALL, 40, 1.9), 1.2, 2.8)
    solid = step(edge, 3.6, 5.6)

    mottle = shuffled(rng, noise(rng, WALL, 160, 1.35, 0.6), block)
    grain, pits = noise(rng, WALL, 5, 0.7), step(noise(rng, WALL, 9, 2.0, 0.6), 2.1, 3.2)
    clay = CLAYS[rng.integers(len(CLAYS), size=count)] * rng.uniform(0.92, 1.08, (count, 1))
    face = clay[block] * (1 + 0.065 * mottle + 0.04 * grain)[..., None]
    face = mix(
        face,
        rgb("#4f3530"),
        0.42 * step(shuffled(rng, noise(rng, WALL, 220, 1.5), block), 0.5, 2.4),
    )
    face = mix(face, rgb("#dcc3a6"), 0.3 * step(noise(rng, WALL, 200, 1.05), 0.9, 2.8))
    face = mix(face, rgb("#e6d3b5"), 0.55 * step(noise(rng, WALL, 4, 1.6), 2.6, 3.4))
    face = mix(face, _stone(rng, WALL) * rng.uniform(0.94, 1.04, (count, 1))[block], coping * 1.0)
    mortar = (
        rgb("#b9ae9a")
        * (1 + 0.08 * noise(rng, WALL, 3, 0.5) + 0.06 * noise(rng, WALL, 200))[..., None]
    )
    colour = mix(mortar, face, solid)

    height = (5 + rng.uniform(0, 1.5, count)[block] + 4 * coping) * step(edge, 2.5, 9)
    height += solid * (0.55 * mottle - 2.2 * pits) + 0.2 * grain + 0.35 * noise(rng, WALL, 14, 1.5)
    down = np.linspace(0, 1, WALL[0])[:, None]
    damp = step(down + 0.06 * noise(rng, WALL, 250), 0.8, 1.08)
    colour = mix(
        colour, MOSS, damp * (0.6 - 0.42 * solid) * step(noise(rng, WALL, 50, 1.0), -1.2, 0.8)
    )
    streaks = step(noise(rng, WALL, 70, 1.6, 9), 0, 2.5) * (1 - down) * ~coping
    under_coping = ~coping * (1 - step(down * WALL[0], COPING, COPING + 22))
    return np.asarray(
        colour * relief(height, 0.09) * (1 - 0.16 * streaks - 0.3 * under_coping)[..., None]
    )


def ground(rng: np.random.Generator) -> Array:
    stone, edge = cells(rng, GROUND, 8, 7, 0.36, 2.5)
    count = stone.max() + 1
    edge = edge + 0.8 * noise(rng, GROUND, 30, 1.4)
    solid = step(edge, 1.5, 4)
    kinds = rgb("#a39a89", "#988f82", "#ab9f88", "#8f8c85", "#a09380", "#9d9a90")
    layers = shuffled(rng, noise(rng, GROUND, 170, 1.5), stone)
    face = kinds[rng.integers(len(kinds), size=count)][stone]
    face = face * (1 + 0.045 * layers + 0.04 * noise(rng, GROUND, 5, 0.6))[..., None]
    soil = mix(rgb("#5b5040"), rgb("#5d7034"), step(noise(rng, GROUND, 160, 1.3), -0.5, 0.6))
    colour = mix(soil * (1 + 0.16 * noise(rng, GROUND, 4, 0.9))[..., None], face, solid)
    colour = mix(
        colour, MOSS, 0.3 * (1 - step(edge, 2, 14)) * step(noise(rng, GROUND, 90, 1.0), 0, 1.5)
    )
    flakes = blur(np.round(1.2 * layers), 1.0)
    height = 5 * step(edge, 0, 12) + 0.7 * flakes * solid + 0.3 * noise(rng, GROUND, 10, 1.3)
    return np.asarray(0.86 * colour * relief(height))


def top(rng: np.random.Generator) -> Array:
    return np.asarray(0.97 * _stone(rng, GROUND) * relief(0.35 * noise(rng, GROUND, 14, 1.4)))


def land(rng: np.random.Generator) -> Array:
    """A meadow, with daisies."""
    grass = mix(rgb("#5c8238"), rgb("#78963f"), step(noise(rng, LAND, 30, 1.1), -2, 2))
    grass *= 1 + 0.11 * noise(rng, LAND, 3, 0.8)[..., None]
    return mix(grass, rgb("#f1ecc8"), step(noise(rng, LAND, 4, 2.0), 2.8, 3.3))


def _stone(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    colour = (
        LIMESTONE
        * (1 + 0.04 * noise(rng, shape, 120, 1.2) + 0.03 * noise(rng, shape, 4, 0.6))[..., None]
    )
    return mix(colour, rgb("#8a8a6c"), 0.4 * step(noise(rng, shape, 60, 1.25), 1.0, 2.4))
