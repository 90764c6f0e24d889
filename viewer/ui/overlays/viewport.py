"""The maze's walls from above, north up, in any box on the screen and at any scale."""

from dataclasses import dataclass

import numpy as np

from maze.base.arrays import Array, Box, Point, norm
from maze.base.progress import batches
from maze.base.spatial_index import BoxIndex, box_of
from maze.geometry.solids import roofs
from maze.geometry.walls import walls_of
from maze.model.maze import HALF_WALL, OPEN, WALL, WILDCARD, Maze, derived
from viewer.render import shapes
from viewer.ui.overlays.canvas import PINK, SKY_BLUE, WHITE, Canvas

# Each kind's colour and its share of the line width: they differ in both, for colour-blind eyes.
LINE_STYLES = {HALF_WALL: (SKY_BLUE, 0.5), WALL: (WHITE, 1.0), WILDCARD: (PINK, 1.9)}
BLOCK = (0.42, 0.45, 0.5, 1.0)
MOST_LINES = 7000  # in one frame; with more in view, a picture made once stands in for them
OVERVIEW_SIDE, OVERVIEW_FINEST = 3072, 8.0  # pixels, and pixels a wall height


@dataclass(frozen=True)
class Viewport:
    box: Box  # on the screen: left, top, right, bottom
    middle: Point  # in the maze, in wall heights
    scale: float  # pixels a wall height

    def place(self, points: Array) -> Array:
        left, top, right, bottom = self.box
        on_screen = (left + right) / 2, (top + bottom) / 2
        return np.asarray((points - self.middle) * (self.scale, -self.scale) + on_screen)

    def at(self, x: float, y: float) -> Array:
        """What is under a pixel."""
        return np.asarray(((x, y) - self.place(np.zeros(2))) / (self.scale, -self.scale))

    @property
    def region(self) -> Box:
        """What is in view."""
        left, top, right, bottom = self.box
        x, y = self.middle
        dx, dy = (right - left) / 2 / self.scale, (bottom - top) / 2 / self.scale
        return x - dx, y - dy, x + dx, y + dy

    def holds(self, points: Array, margin: float = 0.0) -> Array:
        left, bottom, right, top = self.region
        x, y = points[..., 0], points[..., 1]
        return np.asarray(
            (x > left - margin) & (x < right + margin) & (y > bottom - margin) & (y < top + margin)
        )

    def share_of(self, whole: Box) -> float:
        """How much of that box's area is in view."""
        low, high = np.maximum(self.region[:2], whole[:2]), np.minimum(self.region[2:], whole[2:])
        return float(np.prod(np.maximum(high - low, 0) / np.subtract(whole[2:], whole[:2])))


@derived
def extent(maze: Maze) -> Box:
    walls = walls_of(maze)
    return box_of(walls.posts[walls.ends], 0.5)


def line_width(canvas: Canvas, viewport: Viewport) -> float:
    return float(np.clip(0.11 * viewport.scale, 1.0, 4.5 * canvas.scale))


def draw_walls(
    canvas: Canvas, viewport: Viewport, maze: Maze, opacity: float = 1.0, only: Array | None = None
) -> None:
    """`only` flags the walls to draw, which leaves out the blocks too."""
    walls = walls_of(maze)
    if only is not None:
        near = np.flatnonzero(only)
        near = near[viewport.holds(walls.posts[walls.ends[near, 0]], 2)]
        near = near[:: len(near) // MOST_LINES + 1]
    elif is_crowded(viewport, maze):
        draw_picture(canvas, viewport, maze, overview(maze), opacity)
        return
    else:
        draw_blocks(canvas, viewport, maze, opacity)
        near = walls.index.touching(viewport.region)
    draw_lines(canvas, viewport, walls.posts[walls.ends[near]], walls.kinds[near], opacity)


def draw_blocks(canvas: Canvas, viewport: Viewport, maze: Maze, opacity: float = 1.0) -> None:
    blocks, index = _blocks(maze)
    in_view = blocks[index.touching(viewport.region)]
    canvas.add(shapes.quads(viewport.place(in_view), (*BLOCK[:3], opacity)))


def draw_lines(
    canvas: Canvas, viewport: Viewport, ends: Array, kinds: Array, opacity: float = 1.0
) -> None:
    for kind, (colour, share) in LINE_STYLES.items():
        width = share * line_width(canvas, viewport)
        canvas.add(
            shapes.strokes(viewport.place(ends[kinds == kind]), width, (*colour[:3], opacity))
        )


def is_crowded(viewport: Viewport, maze: Maze) -> bool:
    return len(walls_of(maze).ends) * viewport.share_of(extent(maze)) > MOST_LINES


def draw_picture(
    canvas: Canvas, viewport: Viewport, maze: Maze, pixels: Array, opacity: float
) -> None:
    """Over the maze's extent."""
    left, bottom, right, top = extent(maze)
    corners = viewport.place(np.array([(left, top), (right, bottom)])).ravel().tolist()
    canvas.image(pixels, tuple(corners), (1, 1, 1, opacity))


def prepare_map(maze: Maze) -> None:
    """Do now what would stall a frame later."""
    _blocks(maze)
    if len(walls_of(maze).ends) > MOST_LINES:
        overview(maze)


@derived
def overview(maze: Maze) -> Array:
    """An RGBA picture of all the walls, made by dotting along each."""
    walls, (left, bottom, right, top) = walls_of(maze), extent(maze)
    scale = min(OVERVIEW_FINEST, OVERVIEW_SIDE / max(right - left, top - bottom))
    width, height = int((right - left) * scale) + 1, int((top - bottom) * scale) + 1
    kinds = np.full((height, width), OPEN, np.uint8)
    for part in batches("Drawing the map", len(walls.ends)):
        a, b = (walls.posts[walls.ends[part].T] - (left, top)) * (scale, -scale)
        for share in np.linspace(0, 1, int(np.quantile(norm(b - a), 0.99)) + 2):
            x, y = (a + share * (b - a)).astype(int).T
            kinds[y, x] = walls.kinds[part]
    palette = [(*WHITE[:3], 0), *(LINE_STYLES[kind][0] for kind in sorted(LINE_STYLES))]
    return np.asarray((255 * np.array(palette)).astype(np.uint8)[kinds])


@derived
def _blocks(maze: Maze) -> tuple[Array, BoxIndex]:
    quads = walls_of(maze).from_file(roofs(maze))
    return quads, BoxIndex.of(quads)
