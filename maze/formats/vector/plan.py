"""Draw a maze's plan as SVG. It holds numbers and fixed words only, so nothing needs escaping."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from maze.base.arrays import Array, bounds, segments
from maze.base.progress import batches
from maze.formats.common import palette
from maze.geometry.solids import outside_squares, roofs, square_runs
from maze.model.grid import grid_of
from maze.model.maze import WALL, Maze
from maze.model.paths import route_line
from maze.model.rooms import centres, typical_width

ROOM = 24  # units of the drawing


def write_svg(maze: Maze, path: Path, route: Sequence[int]) -> None:
    with path.open("w", encoding="ascii", newline="\n") as file:
        file.writelines(as_svg(maze, route))


def as_svg(maze: Maze, route: Sequence[int] = ()) -> Iterator[str]:
    """Its lines, one by one."""
    grid, scale = grid_of(maze), ROOM / typical_width(maze)
    blocks = square_runs(grid, ~(grid.floor | outside_squares(maze))) if grid else roofs(maze)
    low, high = bounds(
        np.concatenate([maze.points[maze.lines].reshape(-1, 2), blocks.reshape(-1, 2)])
    )
    width, height = ((high - low) * scale + 2 * palette.MARGIN * ROOM).tolist()

    def place(points: Array) -> Array:
        return np.asarray((points - (low[0], high[1])) * (scale, -scale) + palette.MARGIN * ROOM)

    def paths(shapes: Array, closed: bool, style: str) -> Iterator[str]:
        figure = "M" + "L".join(["%.9g %.9g"] * shapes.shape[1]) + "Z" * closed
        for part in batches("Drawing", len(shapes), 2000):
            numbers = np.round(place(shapes[part]), 3)
            yield f'<path {style} d="{figure * len(numbers) % tuple(numbers.ravel().tolist())}"/>\n'

    def stroke(ink: palette.Rgb, share: float) -> str:
        cap = "square" if grid and ink != palette.ROUTE_COLOUR else "round"
        pen = (
            f'stroke="{palette.as_hex(ink)}" stroke-width="{share * ROOM:g}" stroke-linecap="{cap}"'
        )
        return f'fill="none" {pen}'

    size, view = f'width="{width:.9g}" height="{height:.9g}"', f"0 0 {width:.9g} {height:.9g}"
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view}">\n'
    yield f'<rect {size} fill="{palette.as_hex(palette.PAPER)}"/>\n'
    if grid:
        outside = square_runs(grid, outside_squares(maze))
        yield from paths(outside, True, f'fill="{palette.as_hex(palette.OUTSIDE)}"')
    yield from paths(blocks, True, f'fill="{palette.as_hex(palette.LINE_COLOURS[WALL])}"')
    if len(route) > 1:
        stretches = segments(route_line(maze, route))
        yield from paths(stretches, False, stroke(palette.ROUTE_COLOUR, palette.ROUTE_WIDTH))
    for kind, ink in palette.LINE_COLOURS.items():
        yield from paths(
            maze.points[maze.lines[maze.kinds == kind]],
            False,
            stroke(ink, palette.LINE_WIDTHS[kind]),
        )
    for room in maze.exits:
        (x, y), half = place(centres(maze)[room]), palette.mark_radius(maze, room) * scale
        corner = f'x="{x - half:.3f}" y="{y - half:.3f}"'
        sides = f'width="{2 * half:.3f}" height="{2 * half:.3f}"'
        yield f'<rect {corner} {sides} fill="{palette.as_hex(palette.EXIT_COLOUR)}"/>\n'
    (x, y), radius = place(centres(maze)[maze.start]), palette.mark_radius(maze, maze.start) * scale
    disc = f'cx="{x:.3f}" cy="{y:.3f}" r="{radius:.3f}"'
    yield f'<circle {disc} fill="{palette.as_hex(palette.START_COLOUR)}"/>\n'
    yield "</svg>\n"
