"""A spatial index that answers "what is near here?" at a cost that hardly grows with the maze."""

from collections.abc import Iterator

import numpy as np

from maze.base.arrays import Array, Box, bounds, pick

FAN = 64  # boxes in a bundle


class BoxIndex:
    """A packed R-tree: boxes sorted along a Z curve, bundled, and the bundles bundled again."""

    def __init__(self, low: Array, high: Array) -> None:
        """Takes the (n, 2) corners of the boxes."""
        self._order = np.argsort(_z_curve(low + high)).astype(np.int32)
        # Stored as (left, bottom, -right, -top), so that one minimum bundles and one <= tests.
        level = np.concatenate([low, -high], axis=1)[self._order]
        self._levels: list[Array] = []
        while True:
            padding = np.full((-len(level) % FAN, 4), np.inf)
            bundles = np.concatenate([level, padding]).reshape(-1, FAN, 4)
            self._levels.insert(0, bundles)
            if len(bundles) <= FAN:
                break
            level = bundles.min(axis=1)

    @classmethod
    def of(cls, shapes: Array) -> "BoxIndex":
        """The index of (n, corners, 2) segments or polygons."""
        corners = list(shapes.transpose(1, 0, 2))
        return cls(np.minimum.reduce(corners), np.maximum.reduce(corners))

    def touching(self, box: Box) -> Array:
        """The indices of the boxes that overlap this one."""
        left, bottom, right, top = box
        reach = np.empty((FAN, 4))  # a whole bundle's worth, since numpy is slow on rows of four
        reach[:] = right, top, -left, -bottom
        found = _all_four(self._levels[0] <= reach).ravel().nonzero()[0]
        for bundles in self._levels[1:]:
            bundle, place = _all_four(pick(bundles, found) <= reach).nonzero()
            found = found[bundle] * FAN + place
        return self._order.take(found)

    def pairs(self, points: Array, reach: float) -> Iterator[tuple[Array, Array]]:
        """Batches of (point, box) indices: every pair that is within `reach` along both axes."""
        order, boxes = np.argsort(_z_curve(points)), self._levels[-1].reshape(-1, 4)
        place = np.argsort(self._order)
        for first in range(0, len(order), 2 * FAN):  # neighbours on the curve share one search
            batch = order[first : first + 2 * FAN]
            near = self.touching(box_of(points[batch], reach))
            wanted = np.concatenate([points[batch], -points[batch]], axis=1) + reach
            sides = pick(boxes, place[near]).T.copy()
            point, box = np.nonzero((sides[:, None] <= wanted.T[..., None]).all(axis=0))
            yield batch[point], near[box]


def box_of(points: Array, margin: float = 0.0) -> Box:
    (left, bottom), (right, top) = (corner.tolist() for corner in bounds(points))
    return left - margin, bottom - margin, right + margin, top + margin


def box_round(x: float, y: float, radius: float) -> Box:
    return x - radius, y - radius, x + radius, y + radius


def _all_four(tests: Array) -> Array:
    """`tests.all(axis=-1)`, but far faster: four true bytes in a row are read as one number."""
    return np.asarray(tests.view(np.uint32)[..., 0] == 0x01010101)


def _z_curve(points: Array) -> Array:
    """Keys that keep near points near each other: the bits of x and y, interleaved."""
    if not len(points):
        return np.zeros(0, np.uint32)
    low, high = bounds(points)
    bits = ((points - low) / max((high - low).max(), 1e-300) * 0xFFFF).astype(np.uint32)
    for shift, mask in ((8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555)):
        bits = (bits | (bits << shift)) & mask
    return np.asarray(bits[:, 0] | (bits[:, 1] << 1))
