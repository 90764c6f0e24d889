"""Noise, cells and lighting that all tile without a seam."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import ImageColor
from scipy.ndimage import gaussian_filter
from scipy.spatial import cKDTree

from maze.base.arrays import Array

Shape = tuple[int, int]
Maker = Callable[[np.random.Generator], Array]
WALL, GROUND, LAND = (1024, 2048), (1024, 1024), (256, 256)


def rgb(*names: str) -> Array:
    return np.asarray(np.squeeze([ImageColor.getrgb(name) for name in names]) / 255)


def noise(
    rng: np.random.Generator, shape: Shape, size: float, rough: float = 1.3, stretch: float = 1
) -> Array:
    """Fractal noise of deviation 1, with features up to `size` pixels, `stretch` times as tall."""
    fy, fx = np.fft.fftfreq(shape[0])[:, None] * stretch, np.fft.rfftfreq(shape[1])
    weight = (fx**2 + fy**2 + size**-2.0) ** (-rough / 2)
    field = np.fft.irfft2(np.fft.rfft2(rng.normal(size=shape)) * weight, shape)
    return np.asarray((field - field.mean()) / field.std())


def blur(field: Array, radius: float) -> Array:
    return np.asarray(gaussian_filter(field, radius, mode="wrap"))


def step(field: Array, low: float, high: float) -> Array:
    """0 below low and 1 above high, joined smoothly."""
    t = np.clip((field - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def mix(under: Array, over: Array, amount: Array) -> Array:
    return np.asarray(under + (over - under) * amount[..., None])


def relief(height: Array, gloom: float = 0.05) -> Array:
    """Brightness (h, w, 1) of a surface lit from the top left, and darker in its hollows."""
    dy, dx = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2 for axis in (0, 1))
    lit = (0.75 + 0.58 * dy + 0.25 * dx) / np.sqrt(1 + dx * dx + dy * dy) / 0.75
    hollow = np.clip(blur(height, 7) - height, 0, None)
    return np.asarray((0.35 + 0.65 * lit.clip(0, 1.4)) / (1 + gloom * hollow))[..., None]


def cells(
    rng: np.random.Generator, shape: Shape, rows: int, columns: int, jitter: float, wobble: float
) -> tuple[Array, Array]:
    """Irregular stones: each pixel's stone, and roughly how far it is from that stone's edge."""
    row, column = np.mgrid[:rows, :columns].reshape(2, -1)
    sites = np.stack([row / rows, (column + row % 2 / 2) / columns], axis=1)
    sites = (
        (sites + rng.uniform(-jitter, jitter, sites.shape) / np.array([rows, columns])) % 1 * shape
    )
    pixels = np.stack(
        [axis + wobble * noise(rng, shape, 150, 2.0) for axis in np.indices(shape)], axis=-1
    )
    distance, nearest = cKDTree(sites, boxsize=shape).query(pixels % shape, k=3)
    # A soft minimum over the two nearest edges rounds the stone's corners.
    edges = (distance[..., 1:] - distance[..., :1]) / 2
    return nearest[..., 0], -5 * np.log(np.exp(-edges / 5).sum(axis=-1))


def courses(
    rng: np.random.Generator, shape: Shape, beds: Array, counts: list[int], wander: float
) -> tuple[Array, Array]:
    """Blocks in rows between the given beds: each pixel's block, and its distance to a joint."""
    height, width = shape
    block, edge = np.zeros(shape, int), np.zeros(shape)
    x, first = np.arange(width), 0
    for row, (top, bottom, count) in enumerate(zip(beds, beds[1:], counts)):
        joints = (
            (np.arange(count) + row % 2 / 2 + rng.uniform(-wander, wander, count) + 0.25)
            * width
            / count
        )
        apart = np.abs((x[:, None] - joints + width / 2) % width - width / 2).min(axis=1)
        y = np.arange(top, min(bottom, height))[:, None]
        bed = np.minimum(y - top + (30 if row == 0 else 0), bottom - y)
        block[top:bottom] = first + np.searchsorted(joints, x) % count
        edge[top:bottom] = -3 * np.log(np.exp(-apart / 3) + np.exp(-bed / 3))
        first += count
    return block, edge


def shuffled(rng: np.random.Generator, field: Array, block: Array) -> Array:
    """The field slid a different way in each block, so that no grain runs across a joint."""
    slide = rng.integers(0, 4096, (block.max() + 1, 2))[block]
    y, x = np.indices(block.shape)
    return np.asarray(
        field[(y + slide[..., 0]) % field.shape[0], (x + slide[..., 1]) % field.shape[1]]
    )


def scatter(
    rng: np.random.Generator, shape: Shape, count: int, size: int, slimness: float
) -> Iterator[tuple[Array, Array, tuple[Array, ...]]]:
    """Random patches: the way along and across each, from -1 to 1, and its pixels."""
    span = np.arange(-size, size + 1)
    for y, x, turn, scale in rng.uniform((0, 0, 0, 0.55), (*shape, 2 * np.pi, 0.9), (count, 4)):
        along = (span * np.cos(turn) + span[:, None] * np.sin(turn)) / (size * scale)
        across = (span[:, None] * np.cos(turn) - span * np.sin(turn)) / (size * scale * slimness)
        yield along, across, np.ix_((int(y) + span) % shape[0], (int(x) + span) % shape[1])
