"""Lay out one step on a page: a title, the plan, the tree, and the order below them."""

from maze.base.errors import MazeError
from maze.bsp.worked import Example
from viewer.diagrams.drawing import PAGE, Drawing, Line, RoundBox, Text, width_of
from viewer.diagrams.palette import CURRENT, FAINT, INK, LINE_OF, NOTE, PAPER
from viewer.diagrams.plan_panel import PlanPanel
from viewer.diagrams.slides import Slide
from viewer.diagrams.tree_panel import TreePanel

MOST_PIECES = 100
SMALLEST_LETTER = 10  # units of the page: about 6 points, printed across A4
MARGIN = 44
PLAN, TREE = (84, 150, 790, 745), (830, 150, PAGE[0] - MARGIN, 730)
KEY_Y, ORDER_TOP, ORDER_HEIGHT = 763, 792, 96
ORDER_WORDS = "Back to front"


class Figure:
    def __init__(self, example: Example) -> None:
        if not example.order:
            raise MazeError("it has no walls, so there is no tree to draw")
        tree = TreePanel(example, TREE) if len(example.order) <= MOST_PIECES else None
        if not tree or tree.size < SMALLEST_LETTER:
            raise MazeError(
                f"a tree of {len(example.order):,} pieces and depth {example.depth:,} is too large "
                f"to read as a figure (at most {MOST_PIECES} pieces, and fewer if it is deep); "
                "leave out -o for text, or use --json"
            )
        self._example, self._plan, self._tree = example, PlanPanel(example, PLAN), tree

    def draw(self, slide: Slide) -> Drawing:
        page = Drawing()
        for words, y, size, colour in ((slide.title, 50, 48, INK), (slide.words, 106, 32, NOTE)):
            fitted = size * min(1, (PAGE[0] - 2 * MARGIN) / width_of(words, size))
            page.add(Text(words, (MARGIN, y), fitted, colour, centred=False, bold=colour == INK))
        self._plan.draw(page, slide)
        self._tree.draw(page, slide)
        if slide.built and not self._tree.names_sides:
            _draw_key(page)
        if slide.order is not None:
            self._draw_order(page, slide)
        return page

    def _draw_order(self, page: Drawing, slide: Slide) -> None:
        """A box for each piece, filled in as far as the walk has gone."""
        page.add(Text(ORDER_WORDS, (MARGIN, ORDER_TOP + ORDER_HEIGHT / 2), 32, INK, False, True))
        order, left = self._example.order, MARGIN + width_of(ORDER_WORDS, 32) + 16
        widest, room = (
            max(width_of(piece.name, 1) for piece in order) + 0.7,
            PAGE[0] - MARGIN - left,
        )
        size, rows = max(
            (min(room / -(-len(order) // rows) / widest, ORDER_HEIGHT / rows / 1.5, 40), -rows)
            for rows in (1, 2, 3, 4)
        )
        rows, columns = -rows, -(len(order) // rows)
        for index, piece in enumerate(order):
            row, column = divmod(index, columns)
            y = ORDER_TOP + ORDER_HEIGHT / 2 + (row - (rows - 1) / 2) * 1.5 * size
            at = left + (column + 0.5) * widest * size, y
            known, current = piece in (slide.order or ()), slide.node and piece in slide.node.on
            fill, edge = (
                (CURRENT, CURRENT) if known and current else (PAPER, INK if known else FAINT)
            )
            page.add(RoundBox(at, ((widest - 0.2) * size, 1.32 * size), 4, fill, edge, 0.06 * size))
            if known:
                page.add(Text(piece.name, at, size, PAPER if current else INK, bold=True))


def _draw_key(page: Drawing) -> None:
    middle = (TREE[0] + TREE[2]) / 2
    for side, x in (("front", middle - 190), ("back", middle + 40)):
        page.add(Line((x, KEY_Y), (x + 60, KEY_Y), LINE_OF[side], 4, dashed=side == "back"))
        page.add(Text(side, (x + 72, KEY_Y), 26, LINE_OF[side], centred=False))
