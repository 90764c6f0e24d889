"""Write a square grid as text: blocks where that is exact, else `+--+` art; or a list of cells."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from maze.base.arrays import Array
from maze.model.grid import Grid, grid_of
from maze.model.maze import OPEN, Maze

ROUTE = "*"


def write_text(maze: Maze, path: Path, route: Sequence[int]) -> None:
    """The route is left out, so that the file is the maze and nothing else."""
    grid = grid_of(maze)
    assert grid
    path.write_text(as_text(maze, grid), "ascii", newline="\n")


def write_num(maze: Maze, path: Path, route: Sequence[int]) -> None:
    """`x y N E S W` a line, with y up. mms opens only a maze whose border is whole."""
    grid = grid_of(maze)
    assert grid
    across, down = (np.array(kinds[::-1] != OPEN).T for kinds in (grid.across, grid.down))
    across[:, [0, -1]] = down[[0, -1]] = True
    cells = np.dstack(
        [*np.indices(grid.rooms.T.shape), across[:, 1:], down[1:], across[:, :-1], down[:-1]]
    )
    with path.open("w", encoding="ascii", newline="\n") as file:
        np.savetxt(file, cells.reshape(-1, 6), "%d")


def as_text(maze: Maze, grid: Grid, route: Sequence[int] = ()) -> str:
    cells = grid.squares()[:, ::-1]  # each room's row and column of the text
    if _is_blocks(grid):
        bordered = not (grid.floor[[0, -1]].any() or grid.floor[:, [0, -1]].any())
        floor = " " if bordered else "."  # blanks at an edge would get trimmed
        text, trail = _pick(grid.floor, floor, "#"), cells[list(route)]
    else:
        text, cells = _art(grid), cells * (2, 3) + 1
        stops = cells[list(route)]
        moves = np.diff(stops, axis=0, append=stops[-1:])
        trail = np.concatenate([stops + moves * thirds // 3 for thirds in range(3)])
    ends = cells[list(maze.exits)], cells[[maze.start]]
    for places, letter in zip((trail, *ends), (ROUTE, "E", "S")):
        text[places[:, 0], places[:, 1]] = ord(letter)
    return "".join(row.tobytes().decode().rstrip() + "\n" for row in text)


def _is_blocks(grid: Grid) -> bool:
    floor = np.pad(grid.floor, 1)
    across, down = floor[:-1, 1:-1] & floor[1:, 1:-1], floor[1:-1, :-1] & floor[1:-1, 1:]
    same = (across == (grid.across == OPEN))[1:-1].all() and (down == (grid.down == OPEN))[
        :, 1:-1
    ].all()
    # With no solid border, a few blocks in a field of dots would be hard to tell from other text.
    walled = grid.floor[[0, -1]].mean() < 0.5 and grid.floor[:, [0, -1]].mean() < 0.5
    return bool(same and walled)


def _art(grid: Grid) -> Array:
    rows, columns = grid.rooms.shape
    text = np.full((2 * rows + 1, 3 * columns + 1), ord("+"), np.uint8)
    text[1::2, ::3] = _pick(grid.down == OPEN, " ", "|")
    for column in (1, 2):
        text[::2, column::3] = _pick(grid.across == OPEN, " ", "-")
        text[1::2, column::3] = _pick(grid.floor, " ", "#")
    return text


def _pick(where: Array, yes: str, no: str) -> Array:
    return np.where(where, np.uint8(ord(yes)), np.uint8(ord(no)))
