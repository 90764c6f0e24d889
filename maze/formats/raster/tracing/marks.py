"""Coloured things among the walls: marks at the ends, and a route that someone has drawn."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from maze.base.arrays import Array
from maze.formats.raster.tracing.ink import EIGHT_WAYS, grown

VIVID = 45.0  # of 255, from the paper's own tint: a colour, and no grey
SAME_HUE = np.radians(30)
SMALLEST_MARK = 1.5e-5  # of the picture's area; JPEG leaves smaller specks of colour
LARGEST_MARK = 0.16  # of its longer side
SLIMMEST_MARK = 3.0  # length over width: a slimmer thing is a line or a word
LEAST_FILL = 0.3  # of its box, which a slanting arrow fills
MOST_OF_A_HUE = 2  # marks: more are letters, or decoration
ROUTE_CONTACT = 0.06  # of a coloured line's pixels: a wall touches the others more than this


class Mark(NamedTuple):
    place: Array  # x, y
    size: float
    colour: Array  # RGB


def lift_colours(pixels: Array, ink: Array, within: Array) -> tuple[list[Mark], Array]:
    """The marks, and the pixels that they and any route cover."""
    red, green, blue = pixels.astype(np.float32)
    tint = (red - green) + 1j * ((red + green) / 2 - blue)  # its angle is the hue
    on_paper = tint[within & ~ink][::7]
    tint -= np.median(on_paper.real) + 1j * np.median(on_paper.imag) if len(on_paper) else 0
    vivid = np.abs(tint) > VIVID
    pieces, count = ndimage.label(vivid, EIGHT_WAYS)
    areas = np.bincount(pieces.ravel())
    plain_walls = np.count_nonzero(ink & within & vivid) < np.count_nonzero(ink & within) / 2

    blobs: list[tuple[int, tuple[slice, slice], float]] = []  # each one's number, box and hue
    lines: list[tuple[int, tuple[slice, slice], float]] = []
    for number, box in enumerate(ndimage.find_objects(pieces), 1):
        if areas[number] < SMALLEST_MARK * vivid.size:
            continue
        own = pieces[box] == number
        short, long = sorted(own.shape)
        compact = long < min(LARGEST_MARK * max(vivid.shape), SLIMMEST_MARK * short)
        hue = np.angle(tint[box][own].mean())
        (blobs if compact and own.mean() > LEAST_FILL else lines).append((number, box, hue))

    lifted, marks = np.zeros(count + 1, bool), []
    hues = np.array([hue for *_, hue in blobs + lines])
    for number, box, hue in blobs:
        alike = np.abs(np.angle(np.exp(1j * (hues - hue)))) < SAME_HUE
        is_wall_colour = not plain_walls and alike[len(blobs) :].any()
        if np.count_nonzero(alike[: len(blobs)]) <= MOST_OF_A_HUE and not is_wall_colour:
            rows, columns = np.nonzero(pieces[box] == number)
            rows, columns = rows + box[0].start, columns + box[1].start
            place, size = (
                np.array([columns.mean(), rows.mean()]),
                max(np.ptp(rows), np.ptp(columns)),
            )
            marks.append(Mark(place, float(size), pixels[:, rows, columns].mean(axis=1)))
            lifted[number] = True
    if plain_walls and lines:
        lifted[_routes(pieces, areas, ink & ~grown(vivid, 2), [each[0] for each in lines])] = True
    # A blurred edge is less vivid than the mark, but no wall either.
    fringe = grown(lifted[pieces], 3) & (np.abs(tint) > VIVID / 4) if lifted.any() else False
    return marks, lifted[pieces] | fringe


def _routes(pieces: Array, areas: Array, plain_ink: Array, lines: list[int]) -> list[int]:
    """A route keeps to the middle of the passages, where a coloured wall joins other walls."""
    touching = np.bincount(pieces[grown(plain_ink, 3.9)], minlength=len(areas))
    longest = max(lines, key=lambda number: areas[number])
    is_most = areas[longest] > 0.5 * areas[lines].sum()
    return [longest] if is_most and touching[longest] < ROUTE_CONTACT * areas[longest] else []
