"""Where a maze lies in the picture that it was read from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from maze.base.arrays import Array


@dataclass(frozen=True)
class Placement:
    """Pixels count from the top left after EXIF rotation, with the first one's middle at 0, 0."""

    matrix: Array  # (3, 3) the perspective map from the maze's units to pixels
    wall_thickness: float = 0  # in the maze's units: of the ink that a wall's line runs along

    def to_pixels(self, points: ArrayLike) -> Array:
        return projected(self.matrix, points)

    def to_maze(self, pixels: ArrayLike) -> Array:
        return projected(np.linalg.inv(self.matrix), pixels)


def projected(matrix: Array, points: ArrayLike) -> Array:
    """(..., 2) points through a (3, 3) perspective map."""
    mapped = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])
