"""Randomness that one seed repeats exactly.

Everything comes from the uniform floats of PCG64, the part of numpy's streams that stays the same
from version to version.
"""

from collections.abc import Callable
from itertools import chain, count

import numpy as np

from maze.base.arrays import Array
from maze.base.errors import MazeError


class Randomness:
    def __init__(self, seed: int | None) -> None:
        if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
            raise MazeError(f"the seed must be a whole number from 0 up, not {seed!r}")
        self._source = np.random.Generator(np.random.PCG64(seed))
        stream = chain.from_iterable(self._source.random(1024).tolist() for _ in count())
        self.uniform: Callable[[], float] = stream.__next__

    def below(self, limit: int) -> int:
        return int(self.uniform() * limit)

    def array(self, *shape: int) -> Array:
        return self._source.random(shape)

    def order(self, size: int) -> Array:
        """0 to size - 1, shuffled."""
        return np.argsort(self.array(size), kind="stable")
