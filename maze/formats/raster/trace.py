"""Trace any picture of a maze. docs/how-it-works.md describes the steps, which are in tracing/."""

from collections.abc import Mapping

import numpy as np
import shapely
from PIL import Image

from maze.base.arrays import Array, Point, norm
from maze.base.errors import MazeError
from maze.base.progress import task
from maze.formats.common.ends import Clues
from maze.formats.common.parsed import Parsed
from maze.formats.common.placement import Placement, projected
from maze.formats.raster.tracing import doubts
from maze.formats.raster.tracing.ends import Gap, find_ends
from maze.formats.raster.tracing.floor import maze_of
from maze.formats.raster.tracing.network import Network
from maze.formats.raster.tracing.outlines import outlines
from maze.formats.raster.tracing.perspective import straightening
from maze.formats.raster.tracing.search import NO_MAZE, Found, find_walls
from maze.formats.vector.rooms_from_walls import gap_lines
from maze.model.graph import UNREACHED, door_graph, line_lengths
from maze.model.maze import Maze, line_middles
from maze.model.rooms import centre, nearest_room, outline

TOLERANCE = 0.2, 0.05  # wall thicknesses and corridors: outlines keep within the smaller
FINEST_TOLERANCE = 0.8  # pixels: any less would follow their stairs
ROUNDING = 0.6, 0.25  # the same two units: how far blur has rounded the corners
LEAST_CONNECTED = 0.25  # of the rooms, or it is no maze
FAR_OUTSIDE = 3.0  # corridors from the nearest room

LOOK = "see what was understood with `mazewalk solve --over`"


def trace(image: Image.Image, given: Mapping[str, Point]) -> Parsed:
    """`given` has the pixels of the start and the exit, where the user has named them."""
    found = find_walls(image)
    with task("Dividing it into rooms"):
        maze, in_look = _build(found)
        placement = Placement(found.to_original @ in_look.matrix)
        gaps = _gaps(maze, in_look, found.network)
        clues = _clues(maze, in_look, found, gaps)
        doubt = doubts.doubt_of_walls(maze, found.network, [gap.width for gap in gaps])
        chosen = {end: placement.to_maze(pixel) for end, pixel in given.items()}
        doubt = doubt or _doubt_of_ends(maze, in_look, found, clues, chosen)
    about = f"a traced picture with {'pale' if found.pale else 'dark'} walls"
    warnings = [MazeError(f"{doubt}; {LOOK}")] if doubt else []
    return Parsed(maze, clues, "picture", about, warnings=warnings, placement=placement)


def _build(found: Found) -> tuple[Maze, Placement]:
    """The maze, straightened and with corridors 1 wide; and its place in the second look."""
    network = found.network
    widths = network.thickness, network.corridor
    tolerance = max(np.multiply(TOLERANCE, widths).min(), FINEST_TOLERANCE)
    walls = outlines(network.walls, tolerance, np.multiply(ROUNDING, widths).min() + 1)
    # Its outline must run inside the outer wall, and show only across the gaps.
    inset = max(network.thickness / 2, 2)
    region = outlines(network.region, tolerance).buffer(-inset, join_style="mitre")
    if region.is_empty:
        raise MazeError(NO_MAZE)
    upright = straightening([region, found.page], network.walls.shape[::-1])
    matrix = np.diag([1 / network.corridor, -1 / network.corridor, 1]) @ upright
    low = projected(matrix, shapely.get_coordinates([walls, region])).min(axis=0)
    matrix[:2] -= np.outer(low, matrix[2])
    placed = shapely.transform([walls, region], lambda xy: projected(matrix, xy))
    maze = maze_of(*shapely.make_valid(placed, method="structure", keep_collapsed=False))
    if np.bincount(door_graph(maze).parts()).max() < LEAST_CONNECTED * maze.room_count:
        raise MazeError(NO_MAZE)
    return maze, Placement(np.linalg.inv(matrix))


def _gaps(maze: Maze, in_look: Placement, network: Network) -> list[Gap]:
    """Those that lead into the main part of the floor."""
    parts, gaps = door_graph(maze).parts(), []
    for lines in gap_lines(maze):
        if parts[maze.sides[lines[0]].max()] == np.bincount(parts).argmax():
            widths = line_lengths(maze, lines)
            middle = np.average(line_middles(maze, lines), axis=0, weights=widths)
            gaps.append(Gap(in_look.to_pixels(middle), widths.sum() * network.corridor))
    return gaps


def _clues(maze: Maze, in_look: Placement, found: Found, gaps: list[Gap]) -> Clues:
    ends, points = find_ends(found.network, found.marks, gaps), {}

    def rooms(pixel: Array | None) -> list[int]:
        if pixel is None:
            return []
        x, y = in_look.to_maze(pixel).tolist()
        points[room := nearest_room(maze, x, y)] = x, y
        return [room]

    clues = Clues(rooms(ends.start), rooms(ends.exit), why=ends.why, points=points)
    return clues.doubting(["start", "exit"], ends.doubt) if ends.doubt else clues


def _doubt_of_ends(
    maze: Maze, in_look: Placement, found: Found, clues: Clues, chosen: dict[str, Array]
) -> str:
    """Of the route between the ends that the user has chosen, or else those that were found."""
    rooms = {"start": [*clues.starts], "exit": [*clues.exits]}
    for end, point in chosen.items():
        rooms[end] = [nearest_room(maze, *point)]
        if norm(point - centre(maze, rooms[end][0])) > FAR_OUTSIDE:
            return f"the {end} is well outside what was taken for the maze"
    if not all(rooms.values()):
        return ""
    graph, route = door_graph(maze), rooms["start"]
    moves = graph.moves_to((rooms["exit"][0],))
    if moves[route[0]] == UNREACHED:
        return "there is no route between the ends, so something may have been taken for a wall"
    while moves[route[-1]]:
        route.append(min(graph.neighbours(route[-1]), key=moves.__getitem__))
    corners = [in_look.to_pixels([side.a for side in outline(maze, room)]) for room in route]
    return doubts.doubt_of_route(corners, found.network, found.faint_ink)
