"""Open the outer wall at the start and the exit, as puzzles are printed."""

import numpy as np

from maze.base.arrays import Array, left_of, norm
from maze.base.errors import MazeError
from maze.geometry.edits import SetEnd, SetLine, changed
from maze.geometry.solids import outside_squares, roof_sides, with_void_on_left
from maze.model.graph import UNREACHED, door_graph, line_lengths
from maze.model.grid import grid_of
from maze.model.maze import NO_ROOM, OPEN, Maze, border_lines, line_middles, lines_of
from maze.model.rooms import centres, typical_width

NARROWEST_GAP = 0.4  # room widths


def with_gaps(maze: Maze, on_edge: bool = False) -> tuple[Maze, list[str]]:
    """And a note for each end that had to move to the border.

    `on_edge` keeps a grid's gaps to the edge of its rectangle, since text fills that with blocks.
    """
    lines, thick = _outer_lines(maze, on_edge)
    rooms, result, notes, taken = maze.sides[lines].max(axis=1), maze, [], NO_ROOM
    if len({*rooms.tolist()}) < 2:
        raise MazeError("it has no two rooms behind an outer wall thin enough to open")
    for end, wanted in (("start", (maze.start,)), ("exit", maze.exits)):
        moves = door_graph(maze).moves_to(wanted)[rooms]
        away = norm(centres(maze)[rooms] - centres(maze)[wanted[0]])
        order = -line_lengths(maze, lines), maze.kinds[lines] != OPEN, away, moves
        best = np.lexsort((*order, moves == UNREACHED, rooms == taken))[0]
        line, taken = int(lines[best]), int(rooms[best])
        result = changed(result, [SetLine(line, OPEN), SetEnd(end, taken)], maze)
        if thick[best]:  # on through the far side of the block, which is now a room
            sides = lines_of(result, result.room_count - 1)
            far = sides[norm(line_middles(result, sides) - line_middles(maze, line)).argmax()]
            result = changed(result, [SetLine(int(far), OPEN)], maze)
        if taken not in wanted:
            x, y = centres(maze)[taken]
            notes.append(f"the {end} is moved to the border, at ({x:.6g}, {y:.6g})")
    return result, notes


def _outer_lines(maze: Maze, on_edge: bool) -> tuple[Array, Array]:
    """The lines that could be a gap, and which have one block between them and the outside."""
    lines = np.flatnonzero(border_lines(maze))
    a, b = with_void_on_left(maze, lines).swapaxes(0, 1)
    if grid := grid_of(maze):
        outside = np.pad(outside_squares(maze)[::-1] & (not on_edge), 2, constant_values=True)
        behind = ((a + b) / 2 + depth * left_of(b - a) for depth in (0.5, 1.5))
        squares = (((each - grid.origin) // grid.pitch).astype(int) + 2 for each in behind)
        thin, thick = (outside[each[:, 1], each[:, 0]] for each in squares)
        of_blocks = thin.sum() < (thick & ~thin).sum() / 2 and not outside_squares(maze).any()
        thick &= ~thin & of_blocks
        return lines[thin | thick], thick[thin | thick]
    roofed = roof_sides(maze)
    outer = np.array([(*side,) not in roofed for side in np.hstack([a, b]).tolist()], bool)
    lines = lines[outer & (norm(b - a) >= NARROWEST_GAP * typical_width(maze))]
    return lines, np.zeros(len(lines), bool)
