"""Trace the walls of any picture."""

from collections.abc import Mapping

from PIL import Image

from maze.base.arrays import Point
from maze.base.errors import MazeError
from maze.formats.common.parsed import Parsed


def trace(image: Image.Image, given: Mapping[str, Point]) -> Parsed:
    """`given` has the pixels of the start and the exit, where the user has named them."""
    raise MazeError("no maze was found in the picture")
