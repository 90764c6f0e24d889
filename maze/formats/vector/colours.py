"""How colours compare. All differences are in levels of one channel, out of 255."""

from collections.abc import Iterable

from maze.formats.common.palette import Rgb, as_hex

SAME = 12  # nearer colours look alike, as off-white and white do
RELATED = 90  # nearer colours are shades of one another, as black and dark grey are
VIVID = 90  # between the strongest and weakest channel: how a route is usually drawn
MOST_NAMED = 4  # colours in one message


def contrast(one: Rgb, other: Rgb) -> int:
    return max(abs(a - b) for a, b in zip(one, other))


def is_vivid(colour: Rgb) -> bool:
    return max(colour) - min(colour) > VIVID


def lightness(colour: Rgb) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]  # luma


def named(colours: Iterable[Rgb]) -> str:
    names = sorted(set(map(as_hex, colours)))
    return f"{len(names)} colours" if len(names) > MOST_NAMED else "colour " + " and ".join(names)
