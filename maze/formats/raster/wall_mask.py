"""Tell the walls of a picture from its paper, its marks and any route drawn on it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.formats.common import palette
from maze.model.maze import HALF_WALL, OPEN, WALL, WILDCARD

FAINTEST_WALL = 0.36  # of the way from the paper's colour to the ink's
OFF_COLOUR = 48  # of 255, from any blend of those two: a third colour
LEAST_CONTRAST = 40

# Colours are sorted into 32 x 32 x 32 bins, and each question is asked once a bin.
_BINS = np.indices((32, 32, 32)).reshape(3, -1).T * 8.0 + 4


@dataclass(frozen=True)
class Layers:
    kinds: Array  # (H, W) the kind of line that each pixel is the ink of, or OPEN
    green: Array  # (H, W) bool
    red: Array
    crisp: bool  # whether hardly any pixel is between paper and ink
    ours: bool  # whether it is a plan that we drew


def layers_of(image: Image.Image, pale_walls: bool = False) -> Layers:
    red, green, blue = (np.asarray(band) >> 3 for band in image.split())
    bins = (red.astype(np.uint16) << 10) | (green.astype(np.uint16) << 5) | blue
    counts = sum(
        np.bincount(part, minlength=len(_BINS)) for part in np.array_split(bins.ravel(), 16)
    )
    own = {kind: _bin(ink) for kind, ink in palette.LINE_COLOURS.items()}
    colours = {colour for _, colour in image.getcolors(1 << 12) or []}
    ours = palette.START_COLOUR in colours  # to the last bit, so a plan of our own
    if ours:
        paper, ink = _BINS[_bin(palette.PAPER)], _BINS[own[WALL]]
    else:
        paper, ink = _paper_and_ink(np.asarray(counts))
    if pale_walls:
        paper, ink = ink, paper

    inkiness = (_BINS - paper) @ (ink - paper) / ((ink - paper) @ (ink - paper))
    other = np.linalg.norm(_BINS - paper - inkiness[:, None] * (ink - paper), axis=1) > OFF_COLOUR
    kinds = np.where((inkiness > FAINTEST_WALL) & ~other, WALL, OPEN).astype(np.uint8)
    if ours:
        kinds[own[HALF_WALL]], kinds[own[WILDCARD]] = HALF_WALL, WILDCARD
    between = (inkiness > 0.15) & (inkiness < 0.85) & ~other
    crisp = bool((counts * between).sum() < 0.02 * (counts * (kinds > 0)).sum())
    greens, reds = other & palette.is_green(_BINS), other & palette.is_red(_BINS)
    return Layers(kinds[bins], greens[bins], reds[bins], crisp, ours)


def _paper_and_ink(counts: Array) -> tuple[Array, Array]:
    """The commonest colour, and the one that most stands out from it. The paler is the paper."""
    commonest = _BINS[np.argmax(counts)]
    contrast = np.linalg.norm(_BINS - commonest, axis=1)
    vivid = np.ptp(_BINS, axis=1) > 90  # more likely a route than the walls
    score = counts * contrast**3 * np.where(vivid, 0.1, 1) * (contrast > LEAST_CONTRAST)
    if not score.any():
        raise MazeError("the picture is blank: it has no walls that stand out from the paper")
    ink, paper = sorted([commonest, _BINS[np.argmax(score)]], key=np.sum)
    return paper, ink


def _bin(ink: palette.Rgb) -> int:
    return (ink[0] >> 3 << 10) | (ink[1] >> 3 << 5) | (ink[2] >> 3)
