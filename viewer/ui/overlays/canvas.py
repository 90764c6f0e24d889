"""A list of flat things to draw, in pixels from the top left."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from maze.base.arrays import Array, Box
from viewer.base.camera import Size
from viewer.render import shapes
from viewer.render.shapes import Colour

# Told apart by lightness as well as hue, after Okabe and Ito's palette for colour-blind readers.
WHITE = (0.97, 0.97, 0.95, 1.0)
GREY = (0.72, 0.75, 0.79, 1.0)
PANEL = (0.06, 0.08, 0.11, 0.8)
GOLD = (1.0, 0.76, 0.18, 1.0)
SKY_BLUE = (0.34, 0.71, 0.91, 1.0)
GREEN = (0.0, 0.72, 0.52, 1.0)
ORANGE = (0.92, 0.42, 0.08, 1.0)
PINK = (0.88, 0.52, 0.72, 1.0)

DESIGN_SIZE = (1100, 680)  # overlays are laid out for a window of this size, and scaled


@dataclass(frozen=True)
class Item:
    corners: Array  # (n, 4) vertices of SHAPE
    clip: Box
    image: Array | None = None  # RGBA; the same object each frame, so that its texture is kept


class Canvas:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.scale = max(min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]), 0.62)
        self.items: list[Item] = []
        self.backdrop: tuple[float, float, float] | None = None  # hides the scene altogether
        self._clip: Box = (0, 0, *size)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer, self._clip = self._clip, box
        yield
        self._clip = outer

    def add(self, corners: Array) -> None:
        if len(corners):
            self.items.append(Item(corners, self._clip))

    def panel(self, box: Box, colour: Colour = PANEL) -> None:
        low, high = np.array(box[:2]), np.array(box[2:])
        self.add(shapes.boxes((low + high) / 2, (high - low) / 2, 7 * self.scale, colour))

    def image(self, pixels: Array, box: Box, colour: Colour = (1, 1, 1, 1)) -> None:
        low, high = np.array(box[:2]), np.array(box[2:])
        corners = shapes.boxes((low + high) / 2, (high - low) / 2, 0, colour, margin=0)
        corners["offset"][0] = (0, 0), (1, 0), (1, 1), (0, 1)
        self.items.append(Item(corners, self._clip, pixels))

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float = 16,
        colour: Colour = WHITE,
        align: float = 0,
    ) -> None:
        """`y` is the line's middle. `align` is 0 to begin at x, 0.5 to centre, 1 to end there."""
        pixels = _lettering(words, round(size * self.scale))
        height, width = pixels.shape[:2]
        left, top = round(x - align * width), round(y - height / 2)
        self.image(pixels, (left, top, left + width, top + height), colour)

    def width_of(self, words: str, size: float = 16) -> int:
        return int(_lettering(words, round(size * self.scale)).shape[1])

    def label(self, words: str, x: float, y: float, align: float = 0, opacity: float = 1) -> None:
        """One line on a panel of its own, made smaller if the window is too narrow for it."""
        pad = 11 * self.scale
        size = min(16, max(9, 16 * (self.size[0] - 4 * pad) / self.width_of(words)))
        width = self.width_of(words, size) + 2 * pad
        left = x - align * width
        self.panel((left, y - 1.4 * pad, left + width, y + 1.4 * pad), faded(PANEL, 0.85 * opacity))
        self.text(words, left + pad, y, size, faded(WHITE, opacity))


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], colour[3] * opacity)


@lru_cache(maxsize=256)
def _lettering(words: str, pixels: int) -> Array:
    """White text in Pillow's own font, which looks the same on every machine."""
    font, words = ImageFont.load_default(pixels), words[:200]
    mask = Image.new("L", (int(font.getlength(words)) + 2, round(1.4 * pixels)))
    ImageDraw.Draw(mask).text((1, round(1.05 * pixels)), words, 255, font, anchor="ls")
    image = np.full((mask.height, mask.width, 4), 255, np.uint8)
    image[..., 3] = np.asarray(mask)
    return image
