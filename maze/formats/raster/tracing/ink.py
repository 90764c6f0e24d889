"""Tell ink from paper, in uneven light."""

import numpy as np
from scipy import ndimage
from skimage.filters import threshold_otsu

from maze.base.arrays import Array, border

DARKEST_PAPER = 40.0  # of 255: added to the paper's brightness, so that noise in the dark is no ink
FAINT = 0.55  # of the threshold: fainter ink counts only where it is attached to strong ink
PAPER_SHARE = 0.3  # of a maze's picture, at least, is bare paper
NOISE_MARGIN = 5.0  # about so many standard deviations of the paper's noise
LARGEST_SHEET = 0.7  # of the picture: a larger one leaves no table to speak of
AS_STRONG = 0.9  # of the walls' contrast, which noise may take from a block
BLANK = 0.02  # of a patch: with less of it in strokes, no walls run through it
EIGHT_WAYS = np.ones((3, 3), bool)


def contrast_of(pixels: Array, pale: bool, widest: float) -> Array:
    """(H, W): how far each of the (3, H, W) pixels stands out from the paper round it, 0 to 1.

    The paper is what is left when all marks up to `widest` pixels across are closed over. The
    difference is taken as a share of the brighter of the two, which a shadow does not change.
    """
    side = 2 * int(widest / 2) + 1
    paper = (ndimage.grey_opening if pale else ndimage.grey_closing)(pixels, (1, side, side))
    return _against(paper, pixels, pale)


def _against(paper: Array, pixels: Array, pale: bool) -> Array:
    bright, dark = (pixels, paper) if pale else (paper, pixels)

    def size(colours: Array) -> Array:
        return np.asarray(np.sqrt(np.square(colours, dtype=np.float32).mean(axis=0)))

    return np.asarray(size(bright - dark) / (size(bright) + DARKEST_PAPER))


def blocks_in(
    pixels: Array, pale: bool, strokes: Array, region: Array, stroke: float, strength: float
) -> Array:
    """(H, W) bool: patches of ink in the region, however wide, which `contrast_of` takes for paper.

    A shadow differs in that strokes show through it, and a table in that it leaves the picture.
    """
    side = 2 * int(stroke / 2) + 1
    floor = ndimage.maximum_filter(strokes, side) & ~strokes & region
    if not floor.any():
        return np.asarray(floor)
    paper = np.median(pixels[:, floor], axis=1).astype(pixels.dtype)[:, None, None]
    inked = (np.maximum if pale else np.minimum)(pixels, paper)
    wide = ndimage.grey_opening(_against(paper, inked, pale) > AS_STRONG * strength, side)
    patches, count = ndimage.label(wide)
    areas, marked, inside = (
        np.bincount(patches[where], minlength=count + 1) for where in (wide, strokes, region)
    )
    is_block = (marked < BLANK * areas) & (inside > 0)
    is_block[border(patches)] = False
    return np.asarray(is_block[patches])


def threshold_of(contrast: Array) -> float:
    """Otsu's, between paper and ink."""
    sample = contrast.ravel()[:: max(contrast.size // 100_000, 1)]
    if not np.ptp(sample):
        return 1.0
    # Where there is very little ink, Otsu's method would cut the paper's noise in two.
    low, paper = np.quantile(sample, (0.05, PAPER_SHARE))
    return float(max(threshold_otsu(sample), paper + NOISE_MARGIN * (paper - low)))


def ink_of(
    contrast: Array, paper: float, threshold: float, reach: int, faint: float = FAINT
) -> Array:
    """(H, W) bool. A stroke ends where it has faded to half of its own strength within `reach`.

    So a faint line and a blurred bold one each keep their true width.
    """
    peak = ndimage.maximum_filter(contrast, 2 * reach + 1)
    edge = np.clip((paper + peak) / 2, paper + faint * (threshold - paper), None)
    pieces, count = ndimage.label(contrast > edge, EIGHT_WAYS)
    strong = np.bincount(pieces[contrast > threshold], minlength=count + 1) > 0
    strong[0] = False
    return np.asarray(strong[pieces])


def grown(mask: Array, radius: float) -> Array:
    """All that is within the radius of the mask."""
    if radius < 4:  # quicker than measuring distances
        y, x = np.mgrid[-4:5, -4:5]
        return np.asarray(ndimage.binary_dilation(mask, x * x + y * y <= radius * radius))
    return np.asarray(ndimage.distance_transform_edt(~mask) <= radius) if mask.any() else mask


def perimeter_of(mask: Array) -> float:
    """Counting pixel sides gives 4 / pi times the length of an outline that runs every way."""
    framed = np.pad(mask, 1)
    sides = np.count_nonzero(framed[1:] != framed[:-1]) + np.count_nonzero(
        framed[:, 1:] != framed[:, :-1]
    )
    return 0.9 * float(sides)  # between that, and the true length of an upright one


def sheet_of(pixels: Array) -> Array | None:
    """The brightest large patch near the middle, if it stands out from a darker table."""
    grey = pixels.min(axis=0)  # in which a coloured table is dark too
    # Lettering on the table is dropped, and the walls on the sheet are closed over.
    bright = ndimage.minimum_filter(grey > threshold_otsu(grey), max(grey.shape) // 100)
    bright = ndimage.maximum_filter(bright, max(grey.shape) // 100 + sheet_margin(grey))
    labels = ndimage.label(bright)[0]
    sizes = np.bincount(middle_of(labels).ravel())
    if len(sizes) < 2:
        return None
    sheet = ndimage.binary_fill_holes(labels == 1 + np.argmax(sizes[1:]))
    return np.asarray(sheet) if sheet.mean() < LARGEST_SHEET else None


def sheet_margin(image: Array) -> int:
    """The pixels by which `sheet_of` is wider than the sheet: enough for a wall on each side."""
    return int(max(image.shape) // 40)


def middle_of(image: Array) -> Array:
    """Where the subject of a photograph is."""
    return image[tuple(slice(side // 6, side - side // 6) for side in image.shape)]
