"""Draw the way through a maze, and the walls as they were understood, on its own picture."""

from math import isqrt
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from maze.base.arrays import Array, clamp, norm
from maze.base.files import PathLike, whole_file
from maze.base.images import PICTURE_KINDS
from maze.base.limits import MAX_PIXELS
from maze.base.progress import batches
from maze.formats.common import palette
from maze.formats.common.placement import Placement
from maze.model.maze import OPEN, Maze
from maze.model.rooms import centre, typical_width

WAY_COLOUR: palette.Rgb = (255, 94, 20)  # stands out from paper, ink and both marks
WALL_COLOUR: palette.Rgb = (0, 170, 255)  # shows on dark ink and on pale
WALL_OPACITY, RIM_OPACITY = 0.6, 0.85
WAY_WIDTH = 0.24  # of a room
WIDEST_WAY = 0.012  # of the picture's longer side, for a maze of a few large rooms
WALL_WIDTH, RIM_WIDTH, MARK_RADIUS = 0.35, 1.6, 1.4  # in widths of the way
SMALLEST_ROOM = 4  # pixels: in less, the walls and a rim would hide the picture
SMOOTHING = 4  # times larger that shapes are drawn, where the picture's size allows
JPEG_QUALITY = 92


def write_over(
    picture: Image.Image, maze: Maze, placement: Placement, way: Array, path: PathLike
) -> None:
    """`way` is (n, 2) pixels, and empty if there is no route. The picture is drawn on."""
    room = _room_pixels(maze, placement)
    width = max(min(WAY_WIDTH * room, WIDEST_WAY * max(picture.size)), 1)
    if room >= SMALLEST_ROOM:
        walls = placement.to_pixels(maze.points[maze.lines[maze.kinds != OPEN]])
        _Stencil(picture).lines(walls, max(WALL_WIDTH * width, 1)).paint(WALL_COLOUR, WALL_OPACITY)
    if len(way):
        rim = (RIM_WIDTH - 1) / 2 * width * (room >= SMALLEST_ROOM)
        _Stencil(picture).lines(way[None], width + 2 * rim).paint(palette.PAPER, RIM_OPACITY)
        _Stencil(picture).lines(way[None], width).paint(WAY_COLOUR)
        _mark_ends(picture, way, MARK_RADIUS * width, rim)
    with whole_file(path) as draft:
        kind = PICTURE_KINDS[Path(path).suffix.lower()]
        picture.save(draft, kind, quality=JPEG_QUALITY, subsampling=0, compress_level=4)


def _room_pixels(maze: Maze, placement: Placement) -> float:
    steps = typical_width(maze) * np.array([(0, 0), (1, 0), (0, 1)])
    corners = placement.to_pixels(centre(maze, maze.start) + steps)
    return float(norm(corners[1:] - corners[0]).mean())


def _mark_ends(picture: Image.Image, way: Array, radius: float, rim: float) -> None:
    """A disc and a square, as on our plans."""
    start, exit = way[0], way[-1]
    _Stencil(picture).disc(start, radius + rim).square(exit, radius + rim).paint(palette.PAPER)
    _Stencil(picture).disc(start, radius).paint(palette.START_COLOUR)
    _Stencil(picture).square(exit, radius).paint(palette.EXIT_COLOUR)


class _Stencil:
    """Shapes are cut large and then shrunk, since Pillow draws no smooth edges."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        self.scale = clamp(isqrt(MAX_PIXELS // (picture.width * picture.height)), 1, SMOOTHING)
        self.mask = Image.new("L", (picture.width * self.scale, picture.height * self.scale))
        self.pen = ImageDraw.Draw(self.mask)

    def lines(self, lines: Array, width: float) -> "_Stencil":
        """`lines` is (n, points, 2)."""
        for part in batches("Drawing", len(lines)):
            for line in self._enlarged(lines[part]).reshape(-1, lines.shape[1] * 2).tolist():
                self.pen.line(line, 255, round(width * self.scale), joint="curve")
        return self

    def disc(self, middle: Array, radius: float) -> "_Stencil":
        self.pen.ellipse(self._box(middle, radius), 255)
        return self

    def square(self, middle: Array, radius: float) -> "_Stencil":
        self.pen.rounded_rectangle(self._box(middle, radius), radius * self.scale / 3, 255)
        return self

    def paint(self, colour: palette.Rgb, opacity: float = 1) -> None:
        mask = self.mask.reduce(self.scale).point(lambda cover: round(cover * opacity))
        self.picture.paste(colour, mask=mask)

    def _box(self, middle: Array, radius: float) -> list[int]:
        return [*self._enlarged(np.array([middle - radius, middle + radius])).ravel().tolist()]

    def _enlarged(self, pixels: Array) -> Array:
        return np.asarray(np.floor((pixels + 0.5) * self.scale), int)
