"""Make a maze: tile the plane, open a tree of doors, and then vary it."""

from dataclasses import replace
from itertools import islice

import numpy as np

from maze.base.arrays import Array, norm, pick
from maze.base.disjoint_sets import DisjointSets
from maze.base.errors import MazeError, as_number, require_choice
from maze.base.files import PathLike
from maze.base.limits import check_rooms
from maze.base.progress import batches
from maze.base.randomness import Randomness
from maze.generators.blocks import BLOCK_MAKERS
from maze.generators.rows import ROW_CARVERS
from maze.generators.tilings import SHAPES
from maze.generators.trees import CARVERS
from maze.model.graph import Graph, line_lengths
from maze.model.grid import block_grid, grid_maze
from maze.model.maze import HALF_WALL, OPEN, WALL, WILDCARD, Maze, inner_lines, line_middles
from maze.model.rooms import corner_of_each_room

ALGORITHMS = (*CARVERS, *ROW_CARVERS, *BLOCK_MAKERS)
USUAL_SIDE = 20
PLEASANT_DOOR = 0.45  # of a room: a narrower door is opened only where there is no other way


def generate(
    algorithm: str = "backtracker",
    *,
    shape: str = "square",
    cells: tuple[int, int] | None = None,
    seed: int | None = None,
    braid: float = 0.0,
    half_walls: float = 0.0,
    wildcards: float = 0.0,
    mask: PathLike | Array | None = None,
) -> Maze:
    """A new maze of about `cells` (width, height) rooms. One seed always gives the same maze.

    `braid` is the share of dead ends to open into loops. `half_walls` and `wildcards` are shares
    of the inner walls. `mask` gives it a shape: a picture's dark part, or an array's true one.
    """
    require_choice("algorithm", algorithm, ALGORITHMS)
    side = BLOCK_MAKERS[algorithm][1] if algorithm in BLOCK_MAKERS else USUAL_SIDE
    columns, rows = _checked(algorithm, shape, (side, side) if cells is None else cells)
    for name, share in (("braid", braid), ("half-walls", half_walls), ("wildcards", wildcards)):
        if not 0 <= as_number(f"{name}, a share from 0 to 1,", share) <= 1:
            raise MazeError(f"{name} is a share from 0 to 1, not {share:g}")
    if half_walls + wildcards > 1 + 1e-9:
        raise MazeError("half-walls and wildcards together must be a share from 0 to 1")
    if braid and algorithm in BLOCK_MAKERS:
        raise MazeError(
            f"{algorithm} has loops already; braid is for {', '.join([*CARVERS, *ROW_CARVERS])}"
        )
    if mask is not None and algorithm not in CARVERS:
        raise MazeError(f"{algorithm} cannot follow a mask; choose from {', '.join(CARVERS)}")

    rng = Randomness(seed)
    if algorithm in BLOCK_MAKERS:
        maze, inner = _of_blocks(BLOCK_MAKERS[algorithm][0](columns, rows, rng), rng)
    else:
        maze = _perfect(algorithm, shape, columns, rows, braid, mask, rng)
        inner = inner_lines(maze)
    if not half_walls + wildcards:
        return maze
    kinds, walls = maze.kinds.copy(), np.flatnonzero(inner & (maze.kinds == WALL))
    walls, halves = walls[rng.order(len(walls))], round(half_walls * len(walls))
    kinds[walls[:halves]] = HALF_WALL
    kinds[walls[halves : halves + round(wildcards * len(walls))]] = WILDCARD
    return replace(maze, kinds=kinds)


def _checked(algorithm: str, shape: str, cells: tuple[int, int]) -> tuple[int, int]:
    require_choice("shape", shape, SHAPES)
    if shape != "square" and algorithm not in CARVERS:
        raise MazeError(
            f"{algorithm} works only on squares; for {shape} choose from {', '.join(CARVERS)}"
        )
    if np.shape(cells) != (2,) or not all(isinstance(side, int | np.integer) for side in cells):
        raise MazeError(f"cells must be two whole numbers, a width and a height, not {cells!r}")
    columns, rows = map(int, cells)
    if algorithm in BLOCK_MAKERS and (min(columns, rows) < 3 or max(columns, rows) < 4):
        raise MazeError(
            f"{algorithm} needs at least 4x3 cells with its border, not {columns}x{rows}"
        )
    if min(columns, rows) < 1:
        raise MazeError(f"a maze needs at least 1x1 cells, not {columns}x{rows}")
    check_rooms(columns * rows)
    return columns, rows


def _of_blocks(solid: Array, rng: Randomness) -> tuple[Maze, Array]:
    """The maze, and which of its lines are not along the border."""
    maze = grid_maze(block_grid(solid))
    start = rng.below(maze.room_count)
    exit = (start + 1 + rng.below(maze.room_count - 1)) % maze.room_count
    middle = line_middles(maze)
    inner = ((middle > 1) & (middle < np.subtract(maze.size, 1))).all(axis=1)
    return replace(maze, start=start, exits=(exit,)), np.asarray(inner)


def _perfect(
    algorithm: str, shape: str, columns: int, rows: int, braid: float, mask: object, rng: Randomness
) -> Maze:
    if mask is None:
        closed = SHAPES[shape](columns, rows, rng)
    else:
        from maze.generators.masks import masked_tiling  # its libraries are slow to load

        closed = masked_tiling(shape, columns, rows, mask, rng)
    lines = np.flatnonzero(inner_lines(closed))
    if shape == "voronoi":
        lines = _wide_enough(closed, lines)
    graph = Graph(closed.room_count, pick(closed.sides, lines), lines)
    if algorithm in ROW_CARVERS:  # a grid lists its lines across, and then its lines down
        opened = np.concatenate(ROW_CARVERS[algorithm](columns, rows, rng), axis=None)
    else:
        opened, links = np.zeros(len(lines), bool), CARVERS[algorithm](graph, rng)
        for part in batches("Carving", graph.size - 1, 1 << 14):
            opened[list(islice(links, part.stop - part.start))] = True
    if braid:
        _braid(graph, opened, braid, rng)

    kinds, door_lines = closed.kinds.copy(), lines.compress(opened)
    kinds[door_lines] = OPEN
    start, exit = _far_apart(
        closed, Graph(graph.size, graph.pairs.compress(opened, axis=0), door_lines)
    )
    return replace(closed, kinds=kinds, start=start, exits=(exit,))


def _far_apart(maze: Maze, doors: Graph) -> tuple[int, int]:
    """One end of the longest route, and the most moves from it that are also across the map."""
    start = doors.farthest_from(0)
    rooms, places = doors.outward_from(start), corner_of_each_room(maze)
    apart = norm(places - places[start])[rooms]
    return start, int(rooms[apart >= 0.6 * apart.max()][-1])


def _wide_enough(maze: Maze, lines: Array) -> Array:
    """The lines that make pleasant doors, and the widest others needed to reach every room."""
    width = line_lengths(maze, lines)
    keep = width >= PLEASANT_DOOR
    part = Graph(maze.room_count, maze.sides[lines[keep]], lines[keep]).parts()[maze.sides[lines]]
    sets, bridges = DisjointSets(maze.room_count), np.flatnonzero(part[:, 0] != part[:, 1])
    for bridge in bridges[np.argsort(-width[bridges], kind="stable")]:
        keep[bridge] = sets.join(*part[bridge].tolist())
    return np.asarray(lines[keep])


def _braid(graph: Graph, opened: Array, share: float, rng: Randomness) -> None:
    """Open more links until `share` of the dead ends are gone, two at a stroke where that fits."""
    first, neighbour, link = graph.slots
    degree = np.bincount(graph.pairs[opened].ravel(), minlength=graph.size)
    dead_ends = np.flatnonzero(degree == 1)
    dead, wanted = (degree == 1).tolist(), round(share * len(dead_ends))
    for room in dead_ends[rng.order(len(dead_ends))].tolist():
        if wanted <= 0:
            break
        shut = [slot for slot in range(first[room], first[room + 1]) if not opened[link[slot]]]
        if dead[room] and shut:
            best = [slot for slot in shut if dead[neighbour[slot]] == (wanted > 1)] or shut
            slot = best[rng.below(len(best))]
            wanted -= 1 + dead[neighbour[slot]]
            opened[link[slot]] = True
            dead[room] = dead[neighbour[slot]] = False
