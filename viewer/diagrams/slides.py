"""A worked example as a series of moments: first the build, and then the walk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from maze.bsp.textbook import Node, Wall, crosses, offset, partition
from maze.bsp.worked import Example, names
from viewer.diagrams.answer_key import summary, written

MOST_LISTED = 10  # names in a sentence


@dataclass(frozen=True)
class Slide:
    """What one slide shows. A node goes by the name of its splitter."""

    title: str
    words: str
    pieces: Sequence[Wall]  # as far as they have been cut
    built: frozenset[str] = frozenset()  # the nodes so far
    waiting: dict[str, list[Wall]] = field(default_factory=dict)  # for each node still to be built
    node: Node | None = None  # the one being worked on
    sides: tuple[str, ...] = ()  # of that node, to be shaded
    at_hand: frozenset[str] | None = None  # the pieces that matter now; the rest are faint
    order: Sequence[Wall] | None = None  # as far as it is known, once there is an eye


def whole(example: Example) -> Slide:
    built = frozenset(entry.node.on[0].name for entry in example.entries)
    words = "An arrow points to the front of its wall. A splitting line stops at those above it."
    return Slide(f"BSP tree, {summary(example)}", words, example.order, built, order=example.order)


def slides(example: Example) -> Iterator[Slide]:
    words = "An arrow points to the front of its wall. The tree will not depend on the eye."
    yield Slide(f"Build a BSP tree, with the splitter rule '{example.rule}'", words, example.walls)
    yield from _build(example)
    words = "At each node: first the side away from the eye, then the node, then the eye's side."
    title = f"Walk the tree from the eye at {written(example, example.eye)}"
    yield (start := replace(whole(example), title=title, words=words, order=[]))
    yield from _walk(example, example.root, start, [])
    yield whole(example)


def _build(example: Example) -> Iterator[Slide]:
    slide = Slide("", "", example.walls)
    if example.root:
        slide = replace(slide, waiting={example.root.on[0].name: example.walls})
    for node, _, _ in example.entries:
        name, waiting = node.on[0].name, dict(slide.waiting)
        walls = waiting.pop(name)
        splitter = next(wall for wall in walls if wall.name == name)
        on, front, back = partition(splitter, walls)
        cut = [wall for wall in walls if crosses(splitter, wall)]
        slide = replace(slide, built=slide.built | {name}, waiting=waiting, node=node, sides=())
        slide = replace(slide, at_hand=_named(walls))
        in_line = f" {_listed(on[1:])} {'is' if len(on) == 2 else 'are'} on its line." * (
            len(on) > 1
        )
        if not (front or back):
            words = f"No wall of its region is in front of it or behind it.{in_line}"
            yield replace(slide, title=f"{name} is a leaf", words=words)
            continue
        words = f"Its line crosses {_listed(cut)}." if cut else "Its line crosses no wall."
        yield replace(slide, title=f"Choose {name} from {_listed(walls)}", words=words + in_line)

        parts = {
            child.on[0].name: side
            for child, side in ((node.front, front), (node.back, back))
            if child
        }
        pieces = [wall for wall in slide.pieces if wall not in walls] + on + front + back
        slide = replace(slide, pieces=pieces, waiting=waiting | parts, sides=("front", "back"))
        slide = replace(slide, at_hand=_named(on + front + back))
        cuts = ", ".join(f"{wall.name} into {wall.name}1 and {wall.name}2" for wall in cut)
        words = f"In front: {_listed(front) or 'nothing'}.  Behind: {_listed(back) or 'nothing'}."
        yield replace(
            slide, title=f"{name} cuts {cuts}" if cut else f"{name} sorts the rest", words=words
        )


def _walk(example: Example, node: Node | None, base: Slide, order: list[Wall]) -> Iterator[Slide]:
    """As `textbook.back_to_front`, adding to `order` as it goes."""
    if node is None:
        return
    name, side = node.on[0].name, offset(node.on[0], example.eye)
    far, near = (node.back, node.front) if side > 0 else (node.front, node.back)
    if far or near:
        far_side, near_side = ("back", "front") if side > 0 else ("front", "back")
        where = "in front of" if side > 0 else "behind" if side < 0 else "in line with"
        words = f"So paint its {far_side} side{' (empty)' * (not far)}, then {_listed(node.on)}, "
        words += f"then its {near_side} side{' (empty)' * (not near)}."
        title = f"The eye is {where} {name}"
        yield replace(base, title=title, words=words, node=node, sides=(near_side,), order=[*order])
    yield from _walk(example, far, base, order)
    order += node.on
    words = "Its far side is done." if far else "It has nothing on its far side."
    yield replace(base, title=f"Paint {_listed(node.on)}", words=words, node=node, order=[*order])
    yield from _walk(example, near, base, order)


def _named(walls: list[Wall]) -> frozenset[str]:
    return frozenset(wall.name for wall in walls)


def _listed(walls: list[Wall]) -> str:
    more = f" and {len(walls) - MOST_LISTED} more" if len(walls) > MOST_LISTED else ""
    return names(walls[:MOST_LISTED]) + more
