"""Turn a list of things into arrays, in wall heights, that are ready to be drawn from any eye."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.images import read_picture
from viewer.base.camera import FARTHEST
from viewer.base.thing import SHAPES, USUAL_SIZE, Thing, rgb_of
from viewer.render.scene import Scene
from viewer.render.vertices import THING

# The exit's trophy and the walker's figure are drawn as things are, but are only markers.
ALL_SHAPES = (*SHAPES, "trophy", "figure")
BALL, BOX, COIN = map(ALL_SHAPES.index, ("ball", "box", "coin"))
TROPHY, FIGURE = map(ALL_SHAPES.index, ("trophy", "figure"))

MOST_PICTURES = 128  # The things may show this many different pictures.
PICTURE_SIDE = 512  # Each is stretched to a square of this many pixels.

_rgb_of = lru_cache(maxsize=1024)(rgb_of)


@dataclass(frozen=True, eq=False)
class Picture:
    """The image on a thing's board."""

    pixels: Array  # This is a square of RGBA bytes.
    aspect: float  # This is the true height, divided by the true width.


@dataclass(frozen=True, eq=False)
class PlacedThings:
    """Some things in a scene, with one row of each array for each of them."""

    places: Array  # These are (n, 2) points, in wall heights from the middle of the maze.
    records: Array  # These are THING records. The fields that depend on the eye are still 0.
    pictures: tuple[Picture, ...]  # A record's `picture` is an index into these.

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def shapes(self) -> list[int]:
        """Return the shapes that occur among these things, as indices into ALL_SHAPES."""
        return list(np.bincount(self.records["shape"].astype(int)).nonzero()[0].tolist())

    def from_stack(self, pictures: tuple[Picture, ...]) -> "PlacedThings":
        """Return the same things, with their pictures numbered as in a stack that has them all."""
        if self.pictures in ((), pictures):
            return self
        numbers = np.array([pictures.index(picture) for picture in self.pictures])
        records = self.records.copy()
        records["picture"] = numbers[records["picture"].astype(int)]
        return PlacedThings(self.places, records, pictures)

    def without(self, indices: Iterable[int]) -> "PlacedThings":
        """Return all but the things with these indices in the list that was first placed."""
        kept = ~np.isin(self.records["number"], list(indices))
        return replace(self, places=self.places[kept], records=self.records[kept])


def place_things(things: Sequence[Thing], scene: Scene) -> PlacedThings:
    """Place things in a scene, or raise a MazeError if one of them cannot be drawn."""
    for thing in things:
        if not isinstance(thing, Thing):
            raise MazeError(f"a Thing is needed, not a {type(thing).__name__}")
    places = scene.walls.from_file(np.array([(each.x, each.y) for each in things]).reshape(-1, 2))
    if np.abs(places).max(initial=0) > FARTHEST:
        raise MazeError(f"a thing must be within {FARTHEST:g} wall heights of the maze")

    widths = _widths(things, scene.walls.scale)
    records = np.zeros(len(things), THING)
    records["number"] = np.arange(len(things))
    records["shape"] = [SHAPES.index(thing.shape) for thing in things]
    records["colour"] = np.reshape([_rgb_of(thing.colour) for thing in things], (-1, 3)) / 255
    records["radius"] = widths / 2
    records["height"] = widths
    return PlacedThings(places, records, _fit_boards(things, records))


def _widths(things: Sequence[Thing], wall_height: float) -> Array:
    """Return the width of each thing in wall heights, or raise a MazeError if one is too large."""
    sizes = np.array([thing.size or USUAL_SIZE * wall_height for thing in things], float)
    check_thing_size(sizes.max(initial=0), wall_height)
    return np.asarray(np.minimum(sizes / wall_height, 1))


def check_thing_size(size: float, wall_height: float) -> None:
    """Raise a MazeError if a thing of this size would be wider than a wall is high."""
    # The allowance lets through the wall's height as the message below rounds it.
    if size > wall_height * (1 + 1e-5):
        raise MazeError(
            f"a thing's size is at most {wall_height:g}, the height of this maze's walls, "
            f"so {size:g} is too large"
        )


def _fit_boards(things: Sequence[Thing], records: Array) -> tuple[Picture, ...]:
    """Give each board's record its picture and that picture's proportions. Return the pictures."""
    boards = {index: str(thing.picture) for index, thing in enumerate(things) if thing.picture}
    paths = sorted(set(boards.values()))
    if len(paths) > MOST_PICTURES:
        raise MazeError(f"things may show {MOST_PICTURES} different pictures, not {len(paths)}")
    pictures = tuple(_picture(path, _changed_at(Path(path))) for path in paths)

    rows = list(boards)
    chosen = [paths.index(path) for path in boards.values()]
    aspects = np.array([pictures[index].aspect for index in chosen])
    heights = np.minimum(records["height"][rows] * aspects, 1)  # No board rises above the walls.
    records["picture"][rows] = chosen
    records["height"][rows] = heights
    records["radius"][rows] = heights / aspects / 2
    return pictures


def _changed_at(path: Path) -> float:
    """Return when a file was last changed, or 0 if it is missing, which reading it will report."""
    return path.stat().st_mtime if path.exists() else 0


@lru_cache(maxsize=MOST_PICTURES)
def _picture(path: str, changed_at: float) -> Picture:
    """Read a picture. The time of its last change is given so that the cache sees an edit."""
    image = read_picture(path, keep_alpha=True).convert("RGBA")
    square = image.resize((PICTURE_SIDE, PICTURE_SIDE), Image.Resampling.LANCZOS)
    return Picture(np.asarray(square), image.height / image.width)
