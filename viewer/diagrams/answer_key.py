"""A worked example as text and as JSON."""

import json
from collections.abc import Iterator

from maze.base.arrays import Point
from maze.bsp.textbook import Node
from maze.bsp.worked import Example, names

DEEPEST_INDENT = 30  # levels: a deeper tree is listed a node a line, or it would be mostly blanks


def summary(example: Example) -> str:
    counts = {"wall": len(example.walls), "cut": example.cuts, "piece": len(example.order)}
    said = ", ".join(f"{count:,} {what}{'s' * (count != 1)}" for what, count in counts.items())
    return f"splitter {example.rule}: {said}, depth {example.depth:,}"


def written(example: Example, point: Point) -> str:
    return "({:.9g}, {:.9g})".format(*(round(value, 12) + 0.0 for value in example.place(point)))


def as_text(example: Example) -> Iterator[str]:
    yield summary(example)
    yield "\nPieces (the front is on the left, going from the first end to the second):"
    for piece in sorted(example.order, key=lambda piece: (example.line_of(piece), piece.name)):
        ends = f"{written(example, piece.a)} to {written(example, piece.b)}"
        yield f"  {piece.name:<5} line {example.line_of(piece):<4} {ends}"
    yield "\nTree:"
    for node, depth, side in example.entries:
        if example.depth <= DEEPEST_INDENT:
            yield "  " + "    " * (depth - 1) + (side and f"{side}: ") + names(node.on)
        else:
            front, back = (child.on[0].name if child else "-" for child in (node.front, node.back))
            yield f"  {names(node.on)}   front: {front}   back: {back}"
    yield f"\nBack to front, from the eye at {written(example, example.eye)}:"
    yield f"  {names(example.order)}"


def as_json(example: Example) -> str:
    pieces = {
        piece.name: {
            "line": example.line_of(piece),
            "from": example.place(piece.a),
            "to": example.place(piece.b),
        }
        for piece in example.order
    }
    flat = {"depth": example.depth, "cuts": example.cuts, "pieces": pieces, "order": [*pieces]}
    return f'{json.dumps(flat)[:-1]}, "root": {"".join(_nested(example.root))}}}'


def _nested(root: Node | None) -> Iterator[str]:
    """The json module recurses on the machine's stack, which a deep tree would overflow."""
    stack: list[Node | str | None] = [root]
    while stack:
        if isinstance(item := stack.pop(), Node):
            yield f'{{"on": {json.dumps([piece.name for piece in item.on])}, "front": '
            stack += ["}", item.back, ', "back": ', item.front]
        else:
            yield item or "null"
