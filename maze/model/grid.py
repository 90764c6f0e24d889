"""Square grids: build a Maze from one, and recognise one in any Maze by its geometry.

Grid arrays are indexed [row, column] from the top left, as text and pictures are.
"""

from dataclasses import dataclass

import numpy as np

from maze.base.arrays import Array, Point, bounds, norm, pick
from maze.base.errors import MazeError
from maze.base.limits import MAX_PIXELS, check_rooms
from maze.model.maze import NO_ROOM, OPEN, WALL, Maze, derived

SPARSE_SQUARES = 4_000_000  # a grid may be this large however few of its squares are rooms
OFF_LATTICE = 1e-3  # of a cell: how far rounding may have moved a point


@dataclass(frozen=True)
class Grid:
    """Which squares are rooms, and the kind of line on every edge of a square."""

    rooms: Array  # (H, W) room index, or NO_ROOM for a solid square
    across: Array  # (H + 1, W) the line above each square, then those below the last row
    down: Array  # (H, W + 1) the line left of each square, then those right of the last column
    origin: Point = (0.0, 0.0)  # the bottom left corner
    pitch: float = 1.0

    @property
    def floor(self) -> Array:
        return np.asarray(self.rooms != NO_ROOM)

    def room(self, column: int, row: int) -> int:
        """The room on a square; NO_ROOM if it is solid or off the grid."""
        rows, columns = self.rooms.shape
        return (
            int(self.rooms[row, column]) if 0 <= column < columns and 0 <= row < rows else NO_ROOM
        )

    def squares(self) -> Array:
        """(R, 2): each room's column and row."""
        row, column = np.nonzero(self.floor)
        found = np.empty((len(row), 2), np.int32)
        found[self.rooms[row, column]] = np.stack([column, row], axis=1)
        return found


def cell_grid(floor: Array, across: Array, down: Array) -> Grid:
    """Number the floor in reading order, and wall it off from the solid squares."""
    count = int(np.count_nonzero(floor))
    check_rooms(count)
    if not count:
        raise MazeError("there is no floor to walk on")
    rooms = np.full(floor.shape, NO_ROOM, np.int32)
    rooms[floor] = np.arange(count, dtype=np.int32)
    solid = np.pad(~floor, 1)
    across = np.where(solid[:-1, 1:-1] | solid[1:, 1:-1], np.maximum(across, WALL), across)
    down = np.where(solid[1:-1, :-1] | solid[1:-1, 1:], np.maximum(down, WALL), down)
    return Grid(rooms, across.astype(np.uint8), down.astype(np.uint8))


def block_grid(solid: Array) -> Grid:
    """Every square is a room or a block. The outside is solid."""
    rows, columns = solid.shape
    across = np.full((rows + 1, columns), OPEN, np.uint8)
    down = np.full((rows, columns + 1), OPEN, np.uint8)
    across[[0, -1]] = down[:, [0, -1]] = WALL
    return cell_grid(~solid, across, down)


def grid_maze(grid: Grid, start: int = 0, exits: tuple[int, ...] = (0,)) -> Maze:
    """The Maze of a `cell_grid` or a `block_grid`, with only the lines that rooms use."""
    rows, columns = grid.rooms.shape
    beside = np.pad(grid.rooms, 1, constant_values=NO_ROOM)
    above, below = beside[:-1, 1:-1], beside[1:, 1:-1]
    west, east = beside[1:-1, :-1], beside[1:-1, 1:]
    across = (above != NO_ROOM) | (below != NO_ROOM)
    down = (west != NO_ROOM) | (east != NO_ROOM)

    posts = np.zeros((rows + 1, columns + 1), bool)
    posts[:, :-1] = across
    posts[:, 1:] |= across
    posts[::rows, ::columns] = True  # the format asks for the four corners
    post, across_line = _numbered(posts), _numbered(across)
    down_line = _numbered(down) + np.int32(np.count_nonzero(across))

    def paired(first: tuple[Array, Array], second: tuple[Array, Array]) -> Array:
        """One row a line: lines across run east, and lines down run north."""
        return np.stack([np.concatenate([a[across], d[down]]) for a, d in (first, second)], axis=1)

    floor = grid.floor
    edges = across_line[1:], down_line[:, 1:], across_line[:-1], down_line[:, :-1]
    row, column = np.nonzero(posts)
    return Maze(
        size=(columns, rows),
        points=np.stack([column, rows - row], axis=1).astype(float),
        lines=paired((post[:, :-1], post[1:]), (post[:, 1:], post[:-1])),
        kinds=np.concatenate([grid.across[across], grid.down[down]]),
        sides=paired((above, west), (below, east)),
        room_lines=np.stack([edge[floor] for edge in edges], axis=1).ravel(),
        room_offsets=4 * np.arange(np.count_nonzero(floor) + 1),
        start=start,
        exits=exits,
    )


def _numbered(chosen: Array) -> Array:
    return (np.cumsum(chosen, dtype=np.int32) - 1).reshape(chosen.shape)


@dataclass(frozen=True)
class Lattice:
    origin: Point
    pitch: float
    steps: (
        Array  # (P, 2) each point in whole pitches from the origin; 0 for a point off the lattice
    )


def lattice_of(points: Array, lines: Array) -> Lattice | None:
    """The upright square lattice on which every line is one edge, if there is one."""
    sample = points[lines[:1000]]
    lengths = norm(sample[:, 1] - sample[:, 0])
    rough = float(lengths.mean())
    if not rough or np.ptp(lengths) > 4 * OFF_LATTICE * rough:
        return None
    used = np.zeros(len(points), bool)
    used[lines] = True
    low, high = bounds(points.compress(used, axis=0))
    span = float((high - low).max())
    if span > MAX_PIXELS * rough:
        return None
    pitch = span / round(span / rough)
    exact = np.clip((points - low) / pitch, -MAX_PIXELS - 0.5, MAX_PIXELS + 0.5)
    steps = np.rint(exact).astype(np.int32)
    error = np.abs(exact - steps)
    on = np.maximum(error[:, 0], error[:, 1]) <= OFF_LATTICE
    run = np.abs(pick(steps, lines[:, 0]) - pick(steps, lines[:, 1]))
    if not on[used].all() or (run[:, 0] + run[:, 1] != 1).any():
        return None
    # Unused points at all four corners widen it: they are how a file keeps a border of blocks.
    (left, bottom), (right, top) = bounds(steps.compress(on, axis=0))
    at_corner = on & np.isin(steps[:, 0], (left, right)) & np.isin(steps[:, 1], (bottom, top))
    if len(np.unique(steps[at_corner], axis=0)) < 4:
        on = used
    corner = bounds(steps.compress(on, axis=0))[0]
    x, y = (low + corner * pitch).tolist()
    return Lattice((x, y), pitch, (steps - corner) * on[:, None])


@derived
def grid_of(maze: Maze) -> Grid | None:
    """The maze as a grid, if its rooms are equal upright squares on one lattice."""
    if np.count_nonzero(maze.sides != NO_ROOM) != 4 * maze.room_count:
        return None
    lattice = lattice_of(maze.points, maze.lines)
    if lattice is None or (np.maximum(maze.sides[:, 0], maze.sides[:, 1]) == NO_ROOM).any():
        return None
    columns, rows = bounds(lattice.steps)[1].tolist()
    if columns * rows > min(MAX_PIXELS, max(SPARSE_SQUARES, 100 * len(maze.lines))):
        return None
    a, b = pick(lattice.steps, maze.lines.T)
    column, row = np.minimum(a[:, 0], b[:, 0]), rows - np.maximum(a[:, 1], b[:, 1])
    flat = a[:, 1] == b[:, 1]
    across = np.full((rows + 1, columns), WALL, np.uint8)
    down = np.full((rows, columns + 1), WALL, np.uint8)
    across[row[flat], column[flat]] = maze.kinds[flat]
    down[row[~flat], column[~flat]] = maze.kinds[~flat]

    # Each room is the square below exactly one line across.
    below = np.where(a[:, 0] < b[:, 0], maze.sides[:, 1], maze.sides[:, 0])
    tops = flat & (below != NO_ROOM)
    rooms = np.full((rows, columns), NO_ROOM, np.int32)
    rooms[row[tops], column[tops]] = below[tops]
    return Grid(rooms, across, down, lattice.origin, lattice.pitch)
