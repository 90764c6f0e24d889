"""Draw a random maze as SVG in a random style, read it, and compare."""

from random import Random

import numpy as np
import pytest
from dialects import (
    GAPPED,
    square_svg,
    svg_of,
    tiles,
)
from layouts import BROAD, Layout, essence, load, spanning_tree
from support import Plan


@pytest.mark.parametrize("seed", range(70))
def test_svg_of_squares(seed):
    layout = Layout.random(rng := Random(seed), BROAD)
    text = square_svg(rng, layout)
    assert essence(load(text)) == layout.as_cells(), text


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("shape", ["hexagonal", "triangular", "circular"])
def test_svg_of_other_shapes(shape, seed):
    rng, owners = Random(seed), {}
    for cell, corners in enumerate(tiles(shape, rng.choice([3, 5, 7]))):
        corners = [(round(x, 5) + 0.0, round(y, 5) + 0.0) for x, y in corners]
        for side in zip(corners, corners[1:] + corners[:1]):
            owners.setdefault(tuple(sorted(side)), []).append(cell)
    pairs = sorted({tuple(cells) for cells in owners.values() if len(cells) == 2})
    doors = set(spanning_tree(rng, pairs))
    rim = sorted(
        (side for side in owners if len(owners[side]) == 1), key=lambda s: s[0][1] + s[1][1]
    )
    gaps = rim[0], rim[-1]
    walls = [side for side in owners if tuple(owners[side]) not in doors and side not in gaps]
    plan = Plan.of(load(svg_of(rng, walls, 20)))
    assert plan.steps is not None
    open_border = {
        rooms[0] for line, rooms in zip(plan.lines, plan.owners) if not line[2] and len(rooms) == 1
    }
    assert {plan.start, plan.exit} <= open_border
    assert len({frozenset(rooms) for rooms in plan.doors.values()}) < len(plan.rooms)  # no loop


@pytest.mark.parametrize(
    "extra",
    [
        "".join(
            f'<path d="M{n} 0V90M0 {min(n, 90)}H120" stroke="#ccc"/>' for n in range(0, 121, 10)
        ),
        '<marker id="tip"><path d="M0 0L3 2L0 4z" stroke="black"/></marker>',
        '<path d="M5 5L50 33" stroke="black" opacity="0.0"/>',
    ],
    ids=["squared paper", "an arrowhead", "an unseen line"],
)
def test_svg_lines_that_are_no_walls(extra):
    path = "".join("M{} {}L{} {}".format(*10 * np.ravel(wall)) for wall in GAPPED.walls())
    text = f'<svg>{extra}<path d="{path}" stroke="black"/></svg>'
    assert essence(load(text)) == GAPPED.as_cells()
