"""A BSP tree as the textbooks give it: plain Python and two short recursions. Start reading here.

With no depth buffer, walls must be painted from back to front. Take any wall, and call its line the
splitter. Nothing on the far side of that line can hide anything on the eye's side. So paint the far
side, then the splitter's own walls, then the near side; and order each side in the same way.

The tree of splitters does not depend on the eye, so it is built once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from random import Random
from typing import NamedTuple

Point = tuple[float, float]

ON_LINE = 1e-9  # a point this near to a line is on it, since floats are rounded


class Wall(NamedTuple):
    """A segment from a to b. Its front is on the left, looking from a to b."""

    a: Point
    b: Point
    name: str = ""  # the pieces of a cut wall B are B1 and B2


@dataclass(frozen=True)
class Node:
    on: list[Wall]  # the splitter, and then any other walls that lie on its line
    front: "Node | None"
    back: "Node | None"


Rule = Callable[[list[Wall]], Wall]  # chooses a splitter from some walls


def first(walls: list[Wall]) -> Wall:
    """Any choice gives a right tree, but this one may give a large and deep one."""
    return walls[0]


def fewest_cuts(walls: list[Wall]) -> Wall:
    """Each cut is one more piece to paint."""
    return min(walls, key=lambda splitter: sum(crosses(splitter, wall) for wall in walls))


def balanced(walls: list[Wall]) -> Wall:
    """Sides of equal size make a shallow tree. A cut wall counts on both."""
    return min(walls, key=lambda splitter: max(map(len, partition(splitter, walls)[1:])))


def at_random(seed: int) -> Rule:
    """It weighs nothing, and yet n walls are expected to give only about n log n pieces."""
    return Random(seed).choice


def build(walls: list[Wall], choose: Rule = first) -> Node | None:
    if not walls:
        return None
    on, front, back = partition(choose(walls), walls)
    return Node(on, build(front, choose), build(back, choose))


def back_to_front(node: Node | None, eye: Point) -> list[Wall]:
    """The painter's order: no wall in the list can hide one that comes after it."""
    if node is None:
        return []
    if offset(node.on[0], eye) > 0:
        far, near = node.back, node.front
    else:
        far, near = node.front, node.back
    return back_to_front(far, eye) + node.on + back_to_front(near, eye)


def partition(splitter: Wall, walls: list[Wall]) -> tuple[list[Wall], list[Wall], list[Wall]]:
    """The walls on the splitter's line, in front of it and behind it. One that crosses is cut."""
    on, front, back = [splitter], [], []
    for wall in walls:
        if wall is splitter:
            continue
        for piece in split(splitter, wall) if crosses(splitter, wall) else [wall]:
            side = offset(splitter, piece.a) + offset(splitter, piece.b)
            if side > 0:
                front.append(piece)
            elif side < 0:
                back.append(piece)
            else:
                on.append(piece)
    return on, front, back


def crosses(splitter: Wall, wall: Wall) -> bool:
    """Whether the wall has an end on each side of the splitter's line."""
    return offset(splitter, wall.a) * offset(splitter, wall.b) < 0


def split(splitter: Wall, wall: Wall) -> list[Wall]:
    """The two pieces of a wall that crosses the splitter's line."""
    a_offset, b_offset = offset(splitter, wall.a), offset(splitter, wall.b)
    share = a_offset / (a_offset - b_offset)  # of the way from a to b
    (ax, ay), (bx, by) = wall.a, wall.b
    cut = ax + share * (bx - ax), ay + share * (by - ay)
    return [Wall(wall.a, cut, wall.name + "1"), Wall(cut, wall.b, wall.name + "2")]


def offset(splitter: Wall, point: Point) -> float:
    """How far the point is in front of the splitter's line: negative behind it, and 0 on it."""
    (ax, ay), (bx, by), (x, y) = splitter.a, splitter.b, point
    distance = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / dist(splitter.a, splitter.b)
    return distance if abs(distance) > ON_LINE else 0.0
