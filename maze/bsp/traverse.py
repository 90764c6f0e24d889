"""Walk the BSP tree from an eye, to get the faces in view in the order to paint them.

Whichever side of a node's line the eye is on, nothing on the far side can hide anything on the
near side. So far side, node, near side is a right order for the painter, from any eye at all.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from math import atan2, cos, pi, sin

import numpy as np

from maze.base.arrays import Array, cross, ranges
from maze.bsp.build import NO_NODE, Tree

OVERLAP = 0.004  # radians by which a trimmed face runs on behind what hides it


@dataclass(frozen=True)
class Wedge:
    """The view, seen from above. Angles are radians; a spread of pi is the full circle."""

    x: float
    y: float
    heading: float
    spread: float  # to either side of the heading
    reach: float
    fences: tuple[tuple[float, float, float], ...] = ()  # each (a, b, c): in view, a dx + b dy >= c

    @property
    def bearings(self) -> tuple[float, float]:
        """Of its right and its left edge."""
        return self.heading - self.spread, self.heading + self.spread


@dataclass(frozen=True)
class Sight:
    fragments: Array  # (n,) those that face the eye, from back to front
    shares: Array  # (n, 2) the part of each that is worth painting, from 0 at its left to 1
    visited: Array  # the nodes that were looked into
    gaps: list[tuple[float, float]]  # the bearings in which no wall closes the view


def walk_unhidden(tree: Tree, solid: Array, view: Wedge) -> Sight:
    """For an eye below the tops of the walls: leave out all that `solid` (G,) fragments hide.

    This goes from front to back, closing the view as it goes, and then turns its list round.
    """
    horizon = _Horizon(view)
    seen: list[tuple[int, float, float]] = []
    visited = []
    stack: list[int | range] = [0] if len(tree.nodes) else []  # nodes, and fragments of nodes
    while stack and horizon.edges:
        item = stack.pop()
        if isinstance(item, range):
            for fragment in item:
                (ax, ay), (bx, by) = tree.ends[fragment].tolist()
                if share := horizon.look_at(ax, ay, bx, by, solid.item(fragment)):
                    seen.append((fragment, *share))
            continue
        node = tree.nodes.item(item)
        nx, ny, offset, left, bottom, right, top, front, back, _, first, count = node
        if not horizon.shows_box(left, bottom, right, top):
            continue
        visited.append(item)
        near, far = (front, back) if nx * view.x + ny * view.y > offset else (back, front)
        if far != NO_NODE:
            stack.append(far)
        if count:
            stack.append(range(first, first + count))
        if near != NO_NODE:
            stack.append(near)
    table = np.array(seen[::-1]).reshape(-1, 3)
    fragments, shares = table[:, 0].astype(np.intp), table[:, 1:]
    return Sight(fragments, shares, np.array(visited, np.intp), horizon.gaps())


class _Horizon:
    """The directions in which the view is still open, as angles anticlockwise from the heading."""

    def __init__(self, view: Wedge) -> None:
        self.x, self.y, self.heading, self.reach = view.x, view.y, view.heading, view.reach
        self.cos, self.sin = cos(view.heading), sin(view.heading)
        self.edges = [-view.spread, view.spread]  # open from the first to the second, and so on

    def gaps(self) -> list[tuple[float, float]]:
        bearings = [self.heading + edge for edge in self.edges]
        return list(zip(bearings[::2], bearings[1::2]))

    def shows_box(self, left: float, bottom: float, right: float, top: float) -> bool:
        left, bottom, right, top = left - self.x, bottom - self.y, right - self.x, top - self.y
        dx = left if left > 0 else right if right < 0 else 0.0
        dy = bottom if bottom > 0 else top if top < 0 else 0.0
        distance_squared = dx * dx + dy * dy
        if distance_squared > self.reach * self.reach:
            return False
        if distance_squared < 1e-12:
            return True
        # The corners that bound the box on the right and on the left, as the eye sees it.
        low = self._angle(
            right if dy > 0 else left if dy < 0 else dx, bottom if dx > 0 else top if dx < 0 else dy
        )
        high = self._angle(
            left if dy > 0 else right if dy < 0 else dx, top if dx > 0 else bottom if dx < 0 else dy
        )
        if low <= high:
            return self._is_open(low, high)
        return self._is_open(low, pi) or self._is_open(-pi, high)

    def look_at(
        self, ax: float, ay: float, bx: float, by: float, solid: bool
    ) -> tuple[float, float] | None:
        """The part of a fragment that shows, if any. A solid one then closes the view behind it."""
        ax, ay, bx, by = ax - self.x, ay - self.y, bx - self.x, by - self.y
        if ax * by >= ay * bx:  # its back is to the eye
            return None
        low, high = self._angle(bx, by), self._angle(ax, ay)
        if low - high > pi / 2:  # it passes behind the eye, where the angles wrap round
            shown = [self._pass(low, pi, solid), self._pass(-pi, high, solid)]
            if all(shown):
                return 0.0, 1.0
            span = shown[0] or shown[1]
            low, high = (low, high + 2 * pi) if shown[0] else (low - 2 * pi, high)
        else:
            span = self._pass(low, high, solid)
        if not span:
            return None
        right, left = span[0] - OVERLAP, span[1] + OVERLAP
        return (
            self._share_at(left, ax, ay, bx, by) if left < high else 0.0,
            self._share_at(right, ax, ay, bx, by) if right > low else 1.0,
        )

    def _angle(self, x: float, y: float) -> float:
        return atan2(self.cos * y - self.sin * x, self.cos * x + self.sin * y)

    def _share_at(self, angle: float, ax: float, ay: float, bx: float, by: float) -> float:
        dx, dy = cos(self.heading + angle), sin(self.heading + angle)
        a_off, b_off = abs(dx * ay - dy * ax), abs(dx * by - dy * bx)
        return a_off / (a_off + b_off or 1.0)

    def _is_open(self, low: float, high: float) -> bool:
        index = bisect_right(self.edges, low)
        return index % 2 == 1 or (index < len(self.edges) and self.edges[index] < high)

    def _pass(self, low: float, high: float, close: bool) -> tuple[float, float] | None:
        """The first and last open angle from low to high, if there are any."""
        if high <= low or not self._is_open(low, high):
            return None
        edges = self.edges
        i, j = bisect_right(edges, low), bisect_left(edges, high)
        span = low if i % 2 else edges[i], high if j % 2 else edges[j - 1]
        if close:
            i, j = bisect_left(edges, low), bisect_right(edges, high)
            edges[i:j] = [low] * (i % 2) + [high] * (j % 2)
        return span


def walk_all(tree: Tree, view: Wedge) -> Sight:
    """The plain painter's walk, for any eye: all that is in the wedge, hidden or not.

    Each round puts far side, node, near side in the place of every subtree in the list.
    """
    order = np.zeros(min(len(tree.nodes), 1), np.int32)
    whole = np.ones(len(order), bool)  # whether the entry stands for a subtree, or a node alone
    while whole.any():
        nodes = tree.nodes[order[whole]]
        far, near = far_and_near(nodes, view)
        triples = np.stack([far, order[whole], near], axis=1)
        shown = in_wedge(view, nodes["left"], nodes["bottom"], nodes["right"], nodes["top"])
        triples[~shown] = NO_NODE

        copies = 1 + 2 * whole
        order, opened = np.repeat(order, copies), np.repeat(whole, copies)
        order[opened] = triples.ravel()
        opened[opened] = np.tile([True, False, True], len(triples))
        order, whole = order[order != NO_NODE], opened[order != NO_NODE]

    fragments = ranges(tree.nodes["first"][order], tree.nodes["count"][order])
    ends = tree.ends[fragments]
    low, high = np.minimum(ends[:, 0], ends[:, 1]), np.maximum(ends[:, 0], ends[:, 1])
    facing = cross(ends[:, 0] - (view.x, view.y), ends[:, 1] - (view.x, view.y)) < 0
    fragments = fragments[facing & in_wedge(view, *low.T, *high.T)]
    return Sight(fragments, np.tile([0.0, 1.0], (len(fragments), 1)), order, [view.bearings])


def far_and_near(nodes: Array, view: Wedge) -> tuple[Array, Array]:
    """Each node's child on the other side of its line from the eye, and that on the eye's side."""
    in_front = nodes["nx"] * view.x + nodes["ny"] * view.y > nodes["offset"]
    front, back = nodes["front"], nodes["back"]
    return np.where(in_front, back, front), np.where(in_front, front, back)


def in_wedge(view: Wedge, left: Array, bottom: Array, right: Array, top: Array) -> Array:
    """Which of these boxes may reach into the view."""
    left, bottom, right, top = left - view.x, bottom - view.y, right - view.x, top - view.y
    dx, dy = np.maximum(np.maximum(left, -right), 0), np.maximum(np.maximum(bottom, -top), 0)
    inside = dx * dx + dy * dy <= view.reach * view.reach
    fences = list(view.fences)
    if view.spread <= pi / 2:
        for turn in (view.spread - pi / 2, pi / 2 - view.spread):  # the inward normal of each edge
            fences.append((cos(view.heading + turn), sin(view.heading + turn), 0.0))
    for nx, ny, least in fences:
        inside &= nx * (right if nx > 0 else left) + ny * (top if ny > 0 else bottom) >= least
    return np.asarray(inside)
