"""Find the square lattice that a picture's ink keeps to, from where the ink begins and ends."""

from dataclasses import dataclass

import numpy as np

from maze.base.arrays import Array, border, true_runs
from maze.base.errors import MazeError

IN_STEP = 0.8  # how nearly the edges of the ink must keep to one period, from 0 to 1
SMALL_PICTURE = 64  # pixels a side: no larger than this, a pixel is a square even in open ground

Crop = tuple[slice, slice]  # rows and columns of the picture


@dataclass(frozen=True)
class Lattice:
    pitch: float  # pixels
    thickness: float  # of a line; 0 between blocks
    lines: tuple[Array, Array]  # the middle of each line: down the picture, then across it


class NoLattice(MazeError):
    def __init__(self) -> None:
        super().__init__(
            "no square lattice of walls was found in the picture; crop it to the maze, use an SVG "
            "for other shapes, or read it a pixel a square with --format blocks"
        )


def maze_box(ink: Array) -> Crop:
    """Round the large pieces of ink and all that lies among them, which leaves out a caption."""
    if not ink.any():
        raise NoLattice
    spans = [np.flatnonzero(ink.any(axis=1 - axis))[[0, -1]] for axis in (0, 1)]
    for axis in (0, 1):
        (top, bottom), (left, right) = spans
        filled = np.asarray(ink[top : bottom + 1, left : right + 1].any(axis=1 - axis))
        runs = true_runs(filled)
        first, last = runs[np.argmax(runs[:, 1] - runs[:, 0])]
        if last - first > max(0.6 * len(filled), SMALL_PICTURE):
            spans[axis] = spans[axis][0] + np.array([first, last - 1])
    return slice(spans[0][0], spans[0][1] + 1), slice(spans[1][0], spans[1][1] + 1)


def coarsest_lattice(ink: Array, box: Crop, crisp: bool) -> Lattice | None:
    """A frame or a dark page is out of step with the maze inside it, and feigns a finer lattice."""
    outer = _find_lattice(ink, box, crisp)
    within = _within_frame(ink, box)
    inner = _find_lattice(ink, within, crisp) if within else None
    return inner if inner and (not outer or inner.pitch > 1.4 * outer.pitch) else outer


def _within_frame(ink: Array, box: Crop) -> Crop | None:
    """The box of a bordered drawing that stands clear inside unbroken ink, if there is one."""
    inside = []
    for axis, side in enumerate(box):
        broken = np.flatnonzero(ink[box].mean(axis=1 - axis) < 0.98)
        if len(broken) < 20 or broken[0] == 0 or side.start + broken[-1] + 1 == side.stop:
            return None
        inside.append(slice(side.start + broken[0] + 2, side.start + broken[-1] - 1))  # past blur
    drawing = ink[inside[0], inside[1]]
    if not drawing.any() or border(drawing).any():
        return None
    down, across = (
        slice(outer.start + inner.start, outer.start + inner.stop)
        for outer, inner in zip(inside, maze_box(drawing))
    )
    return (down, across) if border(ink[down, across]).mean() > 0.7 else None


def _find_lattice(ink: Array, box: Crop, crisp: bool) -> Lattice | None:
    if not (found := _period(ink[box])):
        return None
    pitch, edges = found
    # Blocks begin and end on the same lines, which may measure as a width just below zero.
    widths = (edges[:, 1] - edges[:, 0] + 0.12 * pitch) % pitch - 0.12 * pitch
    # Ink that is everywhere but on the lines is the ground, and the walls are pale.
    is_ground = not -0.7 < widths.mean() < 0.7 * pitch
    if is_ground or np.ptp(widths) > 1 + 0.1 * pitch:
        return None
    thickness, middles = float(widths.mean()), edges[:, 0] + widths / 2
    rounding = 0.55 if pitch > 6.5 else 0.3  # enlarged 4.5 times, blocks are 4 and 5 pixels
    slack = rounding + (0.01 if crisp else 0.08) * pitch
    if -slack < thickness - pitch / 2 < max(slack, 0.1 * pitch):
        # Walls about as wide as the passages are blocks.
        pitch, thickness, middles = pitch / 2, 0.0, middles - pitch / 4
    elif thickness < 0.3:
        thickness = 0.0
    lines = []
    for side, middle in zip(box, middles):
        first = round((thickness / 2 - middle) / pitch)
        last = round((side.stop - side.start - thickness / 2 - middle) / pitch)
        lines.append(side.start + middle + pitch * np.arange(first, last + 1))
    return Lattice(pitch, thickness, (lines[0], lines[1])) if min(map(len, lines)) > 1 else None


def _period(ink: Array) -> tuple[float, Array] | None:
    """The longest period that the edges of the ink keep to, both down and across.

    With it comes (2, 2): for each axis, how far into a period the ink begins, and ends.
    """
    shortest, longest = sorted(ink.shape)
    if shortest < 3 or longest > 100_000:
        return None
    framed = np.pad(ink, 1)
    profiles = []  # for each axis, how often the ink begins at each pixel, and how often it ends
    for view in (framed, framed.T):
        profiles.append(np.count_nonzero(view[1:] & ~view[:-1], axis=1))
        profiles.append(np.count_nonzero(~view[1:] & view[:-1], axis=1))
    size = 64 * 2 ** (longest + 2).bit_length()  # padded, for fractions of a pixel
    spectra = np.array([np.fft.rfft(profile / profile.sum(), size) for profile in profiles])
    strength = np.abs(spectra).min(axis=0)
    is_peak = (strength >= np.roll(strength, 1)) & (strength >= np.append(strength[1:], 0))
    is_peak[: size // (shortest + 1)] = False  # a cell must fit in the picture
    least = max(IN_STEP, 0.9 * strength[is_peak].max(initial=0))
    peaks = np.flatnonzero(is_peak & (strength >= least))
    if not len(peaks):
        return None
    pitch = size / peaks[0]
    return pitch, (-np.angle(spectra[:, peaks[0]]) / (2 * np.pi) * pitch).reshape(2, 2)


def whole_picture(lattice: Lattice, shape: tuple[int, ...]) -> Lattice:
    pitch = lattice.pitch
    down, across = (
        np.arange((lines[0] + 0.5) % pitch - 0.5, side + 0.6, pitch)
        for lines, side in zip(lattice.lines, shape)
    )
    return Lattice(pitch, 0, (down, across))
