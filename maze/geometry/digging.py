"""Dig into a solid block, which has no rooms or lines inside it until then."""

from dataclasses import replace

import numpy as np

from maze.base.arrays import Array, left_of, norm
from maze.geometry.solids import outside_squares, roof_sides, with_void_on_left
from maze.model.grid import OFF_LATTICE, grid_of
from maze.model.maze import NO_ROOM, WALL, Maze


def piece_behind(maze: Maze, a: Array, b: Array) -> Array | None:
    """(k, 2) anticlockwise: the square or triangle of a block on the left from a to b, if any."""
    if grid := grid_of(maze):
        inward = left_of(b - a)
        column, up = (((a + b + inward) / 2 - grid.origin) // grid.pitch).astype(int).tolist()
        row = len(grid.rooms) - 1 - up
        on_grid = 0 <= row < len(grid.rooms) and 0 <= column < grid.rooms.shape[1]
        solid = on_grid and not (grid.floor[row, column] or outside_squares(maze)[row, column])
        return np.array([a, b, b + inward, a + inward]) if solid else None
    return roof_sides(maze).get((*a.tolist(), *b.tolist()))


def dug(maze: Maze, line: int, original: Maze) -> Maze:
    """With a room behind the line, if that was solid in the original. All else keeps its number."""
    left, right = maze.sides[line].tolist()
    a, b = with_void_on_left(maze, np.array([line]))[0]
    if (left == NO_ROOM) == (right == NO_ROOM) or (piece := piece_behind(original, a, b)) is None:
        return maze
    slack = 4 * OFF_LATTICE * float(norm(b - a)) if grid_of(original) else 0.0
    points, lines, sides, listed = maze.points, maze.lines, maze.sides.copy(), []
    corners = []
    for corner in piece:
        if not len(same := np.flatnonzero(norm(points - corner) <= slack)):
            points, same = np.vstack([points, corner]), np.array([len(points)])
        corners.append(same)
    for tails, heads in zip(corners, corners[1:] + corners[:1]):
        is_tail, is_head = np.isin(lines, tails), np.isin(lines, heads)
        found = np.argwhere(is_tail & is_head[:, ::-1])
        if not len(found):
            lines = np.vstack([lines, np.array([tails[0], heads[0]], np.int32)])
            sides = np.vstack([sides, np.full(2, NO_ROOM, np.int32)])
        side, backward = found[0] if len(found) else (len(lines) - 1, 0)
        sides[side, backward] = maze.room_count
        listed.append(side)
    return replace(
        maze,
        points=points,
        lines=lines,
        sides=sides,
        kinds=np.pad(maze.kinds, (0, len(lines) - len(maze.lines)), constant_values=WALL),
        room_lines=np.append(maze.room_lines, listed).astype(np.int32),
        room_offsets=np.append(maze.room_offsets, len(maze.room_lines) + len(listed)),
    )
