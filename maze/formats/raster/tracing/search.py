"""Find the maze's walls in a picture, as a mask of pixels.

A first, small look finds where the maze is and whether its walls are dark or pale. A second look,
at that part alone and at a scale that suits its corridors, gives the walls.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from PIL import Image, ImageFilter
from scipy import ndimage

from maze.base.arrays import Array, border, clamp
from maze.base.errors import MazeError
from maze.base.progress import task
from maze.formats.common.placement import projected
from maze.formats.raster.tracing.ink import (
    PAPER_SHARE,
    blocks_in,
    contrast_of,
    ink_of,
    middle_of,
    perimeter_of,
    sheet_margin,
    sheet_of,
    threshold_of,
)
from maze.formats.raster.tracing.marks import Mark, lift_colours
from maze.formats.raster.tracing.network import Network, mended, networks_of
from maze.formats.raster.tracing.outlines import outlines

# The first look's longer side in pixels, and the widest wall as a share of it; anything wider is a
# table or a shadow. If it finds nothing convincing, a finer one is tried for thin and faint walls.
FIRST_LOOKS = ((800, 0.09), (1400, 0.02))
CONVINCING = 1.0  # likeness
SECOND_SIDES = (900, 2600)  # of the second: as near as these allow to
CORRIDOR_PIXELS = 11.0
MARGIN = 3.0  # corridors round the maze, where its marks and arrows may be
MARGIN_SHARES = 1 / 12, 1 / 6  # of its size, at least and at most
SOLID_INK = 0.6  # quantile of the walls' contrast: a wider patch as strong is solid, and no shadow
WIDEST_STROKE = 5.0, 0.6  # wall thicknesses or corridors, whichever is more
BLUR, MOST_BLUR = 1 / 6, 2.0  # wall thicknesses, and pixels: against noise
FAINTEST = 0.33  # of the threshold: ink that a second opinion takes for wall

LEAST_CLOSED = 0.62  # of the outline, or it is no maze
FEWEST_CELLS = 5
THICKEST = 2.5  # walls over corridors
LEAST_CONTRAST = 0.06  # of the walls over the paper
SMALLEST_PICTURE = 90  # pixels: a smaller one has too few to trace
LEAST_WALL = 1.2  # outlines: a shape with no more wall than that has none inside
SMALLEST_MAZE = 0.1  # of the picture's longer side

NO_MAZE = "no maze was found in the picture; if there is one, crop the picture to it"


@dataclass(frozen=True)
class Found:
    """In the pixels of the second look."""

    network: Network
    pale: bool  # whether the walls are paler than the floor
    marks: list[Mark]
    faint_ink: Array  # all that would be wall at a lower threshold
    page: Any  # a shapely polygon, which may be empty
    to_original: Array  # (3, 3)


@dataclass(frozen=True)
class _Look:
    """A working copy of part of the picture."""

    pixels: Array  # (3, H, W)
    to_original: Array  # (3, 3)

    @classmethod
    def at(cls, image: Image.Image, box: Array, scale: float, blur: float) -> "_Look":
        size = np.maximum(np.rint((box[2:] - box[:2]) * scale), 8).astype(int)
        copy = image.resize(tuple(size), Image.Resampling.BICUBIC, tuple(box), reducing_gap=2)
        pixels = np.asarray(copy.filter(ImageFilter.GaussianBlur(float(blur)))).transpose(2, 0, 1)
        (sx, sy), (left, top) = (box[2:] - box[:2]) / size, box[:2] - 0.5
        matrix = np.array([(sx, 0, left + sx / 2), (0, sy, top + sy / 2), (0, 0, 1)])
        return cls(np.ascontiguousarray(pixels), matrix)


def find_walls(image: Image.Image) -> Found:
    with task("Looking for the maze"):
        first, rough, pale = _find_maze(image)
    with task("Finding its walls"):
        second, zoom = _closer(image, first, rough)
        network, marks, faint_ink = _walls_in(second, pale, rough, first, zoom)
    return Found(network, pale, marks, faint_ink, _page(first, second), second.to_original)


def _likeness(network: Network, contrast: Array) -> float:
    """How like a maze it is, or 0: closed, in one piece, cleanly and thinly drawn, and large."""
    floor = network.region & ~network.walls
    if not floor.any() or not network.walls.any():
        return 0.0
    parts = np.bincount(ndimage.label(floor)[0].ravel())[1:]
    connected = parts.max() / parts.sum()
    paper, ink = contrast[floor], contrast[network.walls]
    strength = np.median(ink) - np.median(paper)
    if (
        network.closed < LEAST_CLOSED
        or network.cells < FEWEST_CELLS
        or network.thickness > THICKEST * network.corridor
        or perimeter_of(network.walls) / 2
        < LEAST_WALL * network.closed * perimeter_of(network.region)
        or strength < LEAST_CONTRAST
        or network.region.sum() < (SMALLEST_MAZE * max(floor.shape)) ** 2
    ):
        return 0.0
    clean = strength / (strength + 2 * paper.std())
    thin = network.corridor / (network.corridor + network.thickness)
    return float(
        network.closed**4
        * connected**0.5
        * clean
        * thin
        * np.log(network.cells)
        * network.region.mean() ** 0.25
    )


def _best(networks: list[Network], contrast: Array) -> tuple[float, Network | None]:
    scored = [(_likeness(network, contrast), network) for network in networks]
    return max(scored, key=lambda pair: pair[0], default=(0.0, None))


def _find_maze(image: Image.Image) -> tuple[_Look, Network, bool]:
    """The likeliest network, the look that showed it, and whether its walls are the paler."""
    best, found = 0.0, None
    if min(image.size) < SMALLEST_PICTURE:
        raise MazeError(NO_MAZE)
    for side, widest in FIRST_LOOKS:
        look = _Look.at(image, np.array([0, 0, *image.size]), side / max(image.size), 0.6)
        sheet = sheet_of(look.pixels)
        for pale in (False, True):
            contrast = contrast_of(look.pixels, pale, widest * side)
            middle = middle_of(contrast) if sheet is None or pale else contrast[sheet]
            ink = ink_of(contrast, float(np.quantile(middle, PAPER_SHARE)), threshold_of(middle), 3)
            networks = networks_of(ink, 3)
            if sheet is not None and not pale:  # with and without its edge, which may be a wall
                within = ndimage.minimum_filter(sheet, sheet_margin(sheet) + 5, mode="nearest")
                networks += networks_of(ink & sheet, 1) + networks_of(ink & within, 1)
            likeness, network = _best(networks, contrast)
            if network and likeness > best:
                best, found = likeness, (look, network, pale)
        if best > CONVINCING or max(image.size) <= side:  # a finer look would show no more
            break
    if not found:
        raise MazeError(NO_MAZE)
    return found


def _closer(image: Image.Image, first: _Look, rough: Network) -> tuple[_Look, float]:
    """The second look, and how many of its pixels make one of the first."""
    ((rows, columns),) = ndimage.find_objects(rough.region.astype(np.uint8))
    span, step = max(rough.region[rows, columns].shape), first.to_original[0, 0]
    margin = clamp(MARGIN * rough.corridor, span * MARGIN_SHARES[0], span * MARGIN_SHARES[1])
    box = np.add(
        (columns.start, rows.start, columns.stop, rows.stop), (-margin, -margin, margin, margin)
    )
    zoom = clamp(CORRIDOR_PIXELS / rough.corridor, *np.divide(SECOND_SIDES, span + 2 * margin))
    blur = min(BLUR * rough.thickness * zoom, MOST_BLUR)
    return _Look.at(image, np.clip(box * step, 0, image.size * 2), zoom / step, blur), zoom


def _walls_in(
    look: _Look, pale: bool, rough: Network, first: _Look, zoom: float
) -> tuple[Network, list[Mark], Array]:
    """The network, the marks, and all that would be wall at a lower threshold."""
    to_first = np.linalg.inv(first.to_original) @ look.to_original
    region = ndimage.affine_transform(
        rough.region, np.diag(to_first)[1::-1], to_first[1::-1, 2], look.pixels.shape[1:], order=0
    )
    thickness, corridor = rough.thickness * zoom, rough.corridor * zoom
    widest = FIRST_LOOKS[0][1] * max(first.pixels.shape) * zoom
    stroke = max(WIDEST_STROKE[0] * thickness, WIDEST_STROKE[1] * corridor)
    contrast = contrast_of(look.pixels, pale, min(widest, stroke))
    threshold = threshold_of(contrast[region])
    paper = float(np.median(contrast[region & (contrast <= threshold)]))
    reach = int(thickness / 2) + 1
    ink = ink_of(contrast, paper, threshold, reach)
    faint = ink_of(contrast, paper, threshold, 0, FAINTEST)
    blocks = np.zeros_like(ink)
    if (ink & region).any():
        solid = float(np.quantile(contrast[ink & region], SOLID_INK))
        blocks = blocks_in(look.pixels, pale, ink, region, stroke, solid)
        # They are filled in last, or the walls would be measured as thicker than they are.
        ink |= blocks & ~ndimage.minimum_filter(blocks, 2 * int(thickness) + 1)
        contrast[blocks & ink] = solid
        ink |= contrast_of(look.pixels, pale, widest) > solid

    marks, coloured = lift_colours(look.pixels, ink, region)
    ink &= ~coloured
    near = ndimage.maximum_filter(region, 2 * int(thickness + 2) + 1)
    likeness, network = _best(networks_of(ink & near, 2), contrast)
    if not likeness or not network:
        raise MazeError(NO_MAZE)
    walls = mended(network) | (blocks & network.region & ~coloured)
    network = replace(network, walls=walls, others=network.others | (ink & ~near))
    return network, marks, faint & ~coloured


def _page(first: _Look, second: _Look) -> Any:
    """The outline of the sheet, in the second look, if all of it is in the picture."""
    sheet = sheet_of(first.pixels)
    if sheet is None or border(sheet).any():
        return shapely.Polygon()
    to_second = np.linalg.inv(second.to_original) @ first.to_original
    return shapely.transform(outlines(sheet, 1.0).convex_hull, lambda xy: projected(to_second, xy))
