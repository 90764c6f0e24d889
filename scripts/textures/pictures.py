"""Eight posters for the wildcards, each of its own colour and shape so that it is remembered."""

import numpy as np

from maze.base.arrays import Array
from scripts.textures.tools import Maker, mix, noise, rgb, step

SIDE = 464
Y, X = (np.indices((SIDE, SIDE)) + 0.5) / SIDE  # from the top left


def _fill(image: Array, colour: str, depth: Array) -> Array:
    """Paint where `depth`, roughly the distance inside the shape, is positive."""
    return mix(image, rgb(colour), step(depth * SIDE, -0.8, 0.8))


def _disc(x: float, y: float, radius: float) -> Array:
    return np.asarray(radius - np.hypot(X - x, Y - y))


def _polygon(*corners: tuple[float, float]) -> Array:
    """Convex, with its corners clockwise."""
    sides = zip(corners, [*corners[1:], corners[0]])
    depths = [
        ((bx - ax) * (Y - ay) - (by - ay) * (X - ax)) / np.hypot(bx - ax, by - ay)
        for (ax, ay), (bx, by) in sides
    ]
    return np.asarray(np.min(depths, axis=0))


def _wash(top: str, bottom: str, until: float = 1.0) -> Array:
    return mix(rgb(top), rgb(bottom), step(Y, -0.1, until))


def _ridge(rng: np.random.Generator, level: float, height: float) -> Array:
    return np.asarray(Y - level - height * noise(rng, (1, SIDE), 260, 1.6))


def sunset(rng: np.random.Generator) -> Array:
    image = _fill(_wash("#b8324a", "#ffb347", 0.62), "#fff0b8", _disc(0.5, 0.52, 0.2))
    sea = mix(rgb("#8a2f4f"), rgb("#33204d"), step(Y, 0.6, 1))
    glitter = 0.13 + 0.05 * noise(rng, (SIDE, SIDE), 14, 2.2, 0.1) - np.abs(X - 0.5)
    return mix(
        image, mix(sea, rgb("#ffc860"), step(glitter, 0, 0.03) * (1.4 - Y)), step(Y, 0.618, 0.622)
    )


def mountains(rng: np.random.Generator) -> Array:
    image = _fill(_wash("#58b6c4", "#e8f3e0", 0.6), "#fffbe6", _disc(0.76, 0.2, 0.07))
    peak = Y - 0.22 - 0.85 * np.abs(X - 0.4) + 0.012 * noise(rng, (1, SIDE), 60, 1.6)
    image = _fill(image, "#4f7f9b", peak)
    image = _fill(image, "#ffffff", np.minimum(peak, -_ridge(rng, 0.39, 0.025)))
    for colour, level in (("#36707f", 0.64), ("#1f565c", 0.76), ("#113a3c", 0.88)):
        image = _fill(image, colour, _ridge(rng, level, 0.03))
    return image


def moon(rng: np.random.Generator) -> Array:
    image = _wash("#0b1140", "#3949a8")
    for x, y, size in rng.uniform((0, 0, 0.002), (1, 0.8, 0.006), (70, 3)):
        image = _fill(image, "#f4f1d8", np.minimum(_disc(x, y, size), -_disc(0.48, 0.42, 0.27)))
    image = _fill(image, "#fdf3c0", np.minimum(_disc(0.48, 0.42, 0.26), -_disc(0.59, 0.36, 0.23)))
    return _fill(image, "#070a24", _ridge(rng, 0.87, 0.025))


def tree(rng: np.random.Generator) -> Array:
    image = _fill(_wash("#cfe8b0", "#f7f3cf"), "#5c9c3f", _disc(0.5, 1.9, 1.08))
    image = _fill(
        image, "#55361f", _polygon((0.475, 0.45), (0.525, 0.45), (0.55, 0.87), (0.45, 0.87))
    )
    for colour, count, size in (
        ("#1e5b2e", 40, 0.085),
        ("#33813a", 36, 0.055),
        ("#69b147", 30, 0.03),
        ("#d8392b", 11, 0.017),
    ):
        for turn, reach in rng.uniform((0, 0), (7, 1), (count, 2)):
            x, y = np.sqrt(reach) * np.array([0.27 * np.cos(turn), 0.2 * np.sin(turn)])
            image = _fill(image, colour, _disc(0.5 + x, 0.38 + y, size))
    return image


def sunflower(rng: np.random.Generator) -> Array:
    image = _wash("#f3d26a", "#e9b23c")
    turn, reach = np.arctan2(Y - 0.5, X - 0.5), np.hypot(X - 0.5, Y - 0.5)
    image = _fill(image, "#2a5d7c", 0.48 - reach)
    for colour, phase, length in (("#e08e12", 0.0, 0.46), ("#ffd22e", np.pi / 2, 0.43)):
        image = _fill(
            image, colour, (length - 0.17 * np.abs(np.sin(8 * turn + phase)) ** 1.4 - reach) / 2
        )
    image = _fill(image, "#2e1a0c", 0.21 - reach)
    for seed in range(1, 170):
        angle, distance = seed * np.pi * (3 - np.sqrt(5)), 0.015 * np.sqrt(seed)
        spot = _disc(
            0.5 + distance * np.cos(angle), 0.5 + distance * np.sin(angle), rng.uniform(0.008, 0.01)
        )
        image = _fill(image, "#a8691f", spot)
    return image


def boat(rng: np.random.Generator) -> Array:
    image = _wash("#2f8fe0", "#d3efff", 0.75)
    image = _fill(image, "#ffffff", _polygon((0.51, 0.12), (0.8, 0.66), (0.51, 0.66)))
    image = _fill(image, "#e23b34", _polygon((0.48, 0.2), (0.48, 0.66), (0.23, 0.66)))
    image = _fill(image, "#3b2418", _polygon((0.2, 0.69), (0.82, 0.69), (0.72, 0.82), (0.3, 0.82)))
    for colour, level in (("#1f78c1", 0.79), ("#155da3", 0.86), ("#0d4280", 0.93)):
        image = _fill(
            image, colour, Y - level + 0.025 * (1 - np.abs(np.sin(16 * X + rng.uniform(0, 3))))
        )
    return image


def partition(rng: np.random.Generator) -> Array:
    """A binary space partition, as Mondrian might have coloured it."""
    boxes = [np.array([[0.0, 0.0], [1.0, 1.0]])]
    for _ in range(9):
        boxes.sort(key=lambda box: float(np.prod(box[1] - box[0])))
        box = boxes.pop()
        axis, other = np.argmax(box[1] - box[0]), box.copy()
        box[1, axis] = other[0, axis] = box[0, axis] + rng.uniform(0.3, 0.7) * np.ptp(box[:, axis])
        boxes += [box, other]
    image = _wash("#141414", "#141414")
    colours = [
        "#f4f1e8",
        "#1f47a8",
        "#f4f1e8",
        "#f7cf1c",
        "#f4f1e8",
        "#dc2a20",
        "#f4f1e8",
        "#dc2a20",
    ] * 2
    for ((left, top), (right, bottom)), colour in zip(boxes, colours):
        image = _fill(
            image,
            colour,
            _polygon((left, top), (right, top), (right, bottom), (left, bottom)) - 0.012,
        )
    return image


def butterfly(rng: np.random.Generator) -> Array:
    image = _wash("#5b2a86", "#b052a8")
    across = np.abs(X - 0.5)

    def oval(x: float, y: float, long: float, short: float, tilt: float) -> Array:
        u = (across - x) * np.cos(tilt) + (Y - y) * np.sin(tilt)
        v = (Y - y) * np.cos(tilt) - (across - x) * np.sin(tilt)
        return np.asarray(short * (1 - np.hypot(u / long, v / short)))

    for wing in (oval(0.16, 0.65, 0.19, 0.125, 0.9), oval(0.21, 0.37, 0.25, 0.15, -0.65)):
        image = _fill(_fill(image, "#1d1026", wing), "#ff9d2e", wing - 0.025)
        image = _fill(image, "#ffe9b0", wing - rng.uniform(0.085, 0.09))
    image = _fill(image, "#1d1026", oval(0.0, 0.54, 0.025, 0.2, 0.0) / 4)
    return _fill(image, "#1d1026", oval(0.045, 0.27, 0.11, 0.005, -1.15))


POSTERS: list[Maker] = [sunset, mountains, moon, tree, sunflower, boat, partition, butterfly]
