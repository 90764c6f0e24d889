"""Random square mazes that owe nothing to the product, and how to compare one with what it read."""

import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from support import Plan

import maze

SIZES = [(2, 2), (3, 7), (7, 3), (1, 6), (6, 1), (4, 4), (5, 5), (8, 6), (12, 9), (10, 17)]
BROAD = [size for size in SIZES if min(size) > 1]  # a drawing of one corridor shows no cells


def load(content, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "my labyrinthe é")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return maze.load(path, **options)


def spanning_tree(rng, pairs):
    pairs, part, tree = rng.sample(pairs, len(pairs)), {}, []
    for pair in pairs:
        a, b = (part.setdefault(cell, {cell}) for cell in pair)
        if a is not b:
            a |= b
            part.update(dict.fromkeys(b, a))
            tree.append(pair)
    return tree


@dataclass
class Layout:
    """Posts, walls and cells by turns: `solid[2 * row + 1, 2 * column + 1]` is a cell."""

    solid: np.ndarray
    start: tuple  # (row, column) in `solid`
    exit: tuple
    gaps: bool  # whether the ends are gaps in the border, and not marked cells

    @classmethod
    def random(cls, rng, sizes=SIZES, gaps=None):
        columns, rows = rng.choice(sizes)
        cells = list(product(range(1, 2 * rows, 2), range(1, 2 * columns, 2)))
        pairs = [((r, c), to) for r, c in cells for to in ((r + 2, c), (r, c + 2)) if to in cells]
        solid = np.ones((2 * rows + 1, 2 * columns + 1), bool)
        solid[1::2, 1::2] = False
        loops = rng.sample(pairs, rng.choice([0, len(pairs) // 12]))
        for (r, c), (r2, c2) in spanning_tree(rng, pairs) + loops:
            solid[(r + r2) // 2, (c + c2) // 2] = False
        if not (rng.random() < 0.4 if gaps is None else gaps):
            return cls(solid, *rng.sample(cells, 2), False)
        if rows > 1 and (columns == 1 or rng.random() < 0.5):
            ends = [(row, rng.randrange(1, 2 * columns, 2)) for row in (0, 2 * rows)]
        else:
            ends = sorted((rng.randrange(1, 2 * rows, 2), c) for c in (0, 2 * columns))
        solid[ends[0]] = solid[ends[1]] = False
        return cls(solid, *ends, True)

    @property
    def size(self):
        return self.solid.shape[1] // 2, self.solid.shape[0] // 2

    def walls(self):
        """The two posts (x, y) of each wall, in cells."""
        return [
            ((c // 2, r // 2), ((c + 1) // 2, (r + 1) // 2))
            for r, c in np.argwhere(self.solid).tolist()
            if (r + c) % 2
        ]

    def as_blocks(self):
        floor = set(map(tuple, np.argwhere(~self.solid).tolist()))
        doors = {((r, c), to) for r, c in floor for to in ((r + 1, c), (r, c + 1)) if to in floor}
        return numbered(floor, doors, self.start, self.exit)

    def as_cells(self):
        columns, rows = self.size
        cells = set(product(range(rows), range(columns)))
        doors = {
            ((r, c), (r + down, c + across))
            for (r, c), (down, across) in product(cells, ((0, 1), (1, 0)))
            if (r + down, c + across) in cells
            and not self.solid[2 * r + 1 + down, 2 * c + 1 + across]
        }
        ends = [(min(r // 2, rows - 1), min(c // 2, columns - 1)) for r, c in self.ends]
        return numbered(cells, doors, *ends)

    @property
    def ends(self):
        return self.start, self.exit


def numbered(cells, doors, start, exit):
    """Rooms, doors and ends, with the cells counted in reading order."""
    index = {cell: number for number, cell in enumerate(sorted(cells))}
    return (
        len(cells),
        {tuple(sorted((index[a], index[b]))) for a, b in doors},
        index[start],
        index[exit],
    )


def essence(model):
    """The same of a maze that was read, whose rooms are put in order by where they lie."""
    plan = Plan.of(model)
    middles = [plan.segments[room].mean(axis=(0, 1)).round(4) for room in plan.rooms]
    cells = [(-y, x) for x, y in middles]
    doors = [(cells[a], cells[b]) for a, b in plan.doors.values()]
    return numbered(cells, doors, cells[plan.start], cells[plan.exit])


def resaved(rng, text):
    """As another editor, system or person might leave the same text."""
    rows = text.split("\n")
    change = rng.randrange(7)
    if change == 0:
        rows = [row.rstrip(" ") for row in rows]
    elif change == 1:
        rows = [row + " " * rng.randrange(3) for row in rows]
    elif change == 2:
        rows = [
            rng.choice(["My maze", "Level 3", "// a comment", "Labyrinthe d'été"]),
            "",
            *rows,
        ]
    elif change == 3:
        rows = ["", "", *rows, "", ""]
    text = rng.choice(["\n", "\n", "\r\n", "\r"]).join(rows) + rng.choice(["", "\n"])
    narrow = ["latin-1", "utf-16-le"] if max(text) < "\u0100" else []
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", *narrow]))
