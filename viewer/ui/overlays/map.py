"""Draw the map, either in a corner where it follows the walker, or over the whole window.

Besides the walls it shows the walker's trail, a solver's search, a mouse's markings and the hint. A
scale is in pixels to a wall height. `unit` turns a length at the design size into pixels.
"""

import numpy as np

from maze.base.arrays import Array, Box, Point, segments
from maze.geometry.walls import room_places, rooms_in
from maze.model.graph import next_rooms
from maze.model.maze import HALF_WALL, NO_ROOM, WALL, WILDCARD, Maze, line_middles
from maze.solvers import FOUND, VISITED
from viewer.base.camera import Size, heading
from viewer.game.game import Game
from viewer.render import shapes
from viewer.render.vertices import joined
from viewer.ui.overlays.canvas import (
    GOLD,
    GREEN,
    GREY,
    ORANGE,
    PANEL,
    SKY_BLUE,
    SOLID_PANEL,
    WHITE,
    Canvas,
    faded,
)
from viewer.ui.overlays.markings import MOST_SPOTS, marking_shapes
from viewer.ui.overlays.viewport import LINE_STYLES, Viewport, draw_walls, extent, line_width

BACKDROP = (0.07, 0.09, 0.12)
CORNER_SIDE = 200  # The corner map is this many pixels wide at the design size.
CORNER_SPAN = 13.0  # Before any zoom, it shows this many wall heights across.
STATUS_ROOM = 560  # The legend leaves this many pixels at the design size to the status line.
FOOT_HEIGHT = 78  # The full map leaves this much room below it, for the legend and a notice.
LEGIBLE_CELL = 22  # A cell of fewer pixels has no room for a mouse's text.
MOST_EXITS = 64
EXIT_BOOST = 1.45  # An exit's sign is this many times as large as the others.
GLOW_RADII = (2.5, 2.2, 1.9, 1.65, 1.4)  # Faint discs of these sizes add up to an exit's glow.
LARGEST_SCALE = 160  # Zooming stops at this scale.
MOST_ROOMS = 6000  # With more rooms than this in view, only a sample of them is marked.
SEARCH_COLOURS = {VISITED: faded(SKY_BLUE, 0.4), FOUND: WHITE}
COIN = (0.9, 0.74, 0.36, 1.0)  # This is duller than the exit's gold.
TRAIL = faded(ORANGE, 0.9)
GOLDEN_RATIO = 0.6180339887  # Its multiples, modulo 1, give an even sample with no stripes.


def corner_viewport(
    canvas: Canvas,
    game: Game,
    zoom: float,
    side: float = CORNER_SIDE,
    span: float = CORNER_SPAN,
    lead: float = 0,
) -> Viewport:
    """Draw the corner map's panel, and return the viewport that fills it.

    The viewport is centred ahead of the walker, by the fraction `lead` of its width.
    """
    unit = canvas.scale
    width, height = canvas.size
    side = min(side * unit, 0.45 * width, 0.6 * height)
    maze_size = _size_of(extent(game.maze))
    shown_span = min(span / zoom, maze_size.max() / max(zoom, 1))  # A small maze fills the map.
    scale = min(side / shown_span, LARGEST_SCALE * unit) + 1e-9

    # The panel shrinks to fit a maze that is narrower or shorter than it.
    across, down = np.clip(maze_size * scale + 8 * unit, 40 * unit, max(side, 40 * unit)).tolist()
    margin = 14 * unit
    box = width - margin - across, margin, width - margin, margin + down
    canvas.panel(box, SOLID_PANEL)
    ahead = lead * side / scale * np.array(heading(game.walker.pose.yaw))
    return viewport_within(extent(game.maze), _inset(box, 4 * unit), game.place + ahead, scale)


def full_viewport(canvas: Canvas, maze: Maze, place: Point, zoom: float) -> Viewport:
    """Return the full map's viewport. It shows the whole maze, or zooms in toward `place`."""
    box, fit = _whole_maze(canvas, maze)
    scale = fit * min(zoom, most_zoom(maze, canvas.size, full=True))
    return viewport_within(extent(maze), box, np.array(place), scale)


def fitted_viewport(maze: Maze, box: Box) -> Viewport:
    """Return the viewport that shows the whole maze as large as it can be in a box."""
    scale = float((_size_of(box) / _size_of(extent(maze))).min())
    return viewport_within(extent(maze), box, np.zeros(2), scale)


def viewport_within(whole: Box, box: Box, wanted: Array, scale: float) -> Viewport:
    """Centre a viewport as near to the wanted place as wastes no room outside `whole`."""
    low, high = np.reshape(whole, (2, 2))
    half_view = np.minimum(_size_of(box) / scale, high - low) / 2
    x, y = np.clip(wanted, low + half_view, high - half_view).tolist()
    return Viewport(box, (x, y), scale)


def most_zoom(maze: Maze, size: Size, full: bool) -> float:
    """Return the zoom past which the full map, or else the corner map, grows no larger."""
    canvas = Canvas(size)
    if full:
        _, unzoomed = _whole_maze(canvas, maze)
    else:
        unzoomed = CORNER_SIDE * canvas.scale / min(CORNER_SPAN, _size_of(extent(maze)).max())
    return max(1.0, LARGEST_SCALE * canvas.scale / unzoomed)


def _whole_maze(canvas: Canvas, maze: Maze) -> tuple[Box, float]:
    """Return the full map's box on the screen, and the scale at which the maze fits it."""
    width, height = canvas.size
    foot = min(FOOT_HEIGHT * canvas.scale, 0.15 * height)
    box = _inset((0, 0, width, height - foot), 12 * canvas.scale)
    return box, fitted_viewport(maze, box).scale


def _size_of(box: Box) -> Array:
    """Return a box's width and height, but at least 1 so that they are safe to divide by."""
    return np.asarray(np.maximum(np.subtract(box[2:], box[:2]), 1))


def draw_map(canvas: Canvas, viewport: Viewport, game: Game, only_seen: bool = False) -> None:
    """Draw the map in a viewport. With `only_seen`, leave out the coins and the unseen walls."""
    width = line_width(canvas, viewport)
    with canvas.clipped(viewport.box):
        if game.last_run or game.hint:
            rooms, spread = _rooms_in_view(viewport, game)
        if game.last_run:
            radius = max(0.27 * viewport.scale * spread, 1.2)
            for state, colour in SEARCH_COLOURS.items():
                places = room_places(game.maze, rooms[game.last_run.rooms[rooms] == state])
                canvas.add(shapes.discs(viewport.place(places), radius, colour))
        if markings := game.markings:
            texts = MOST_SPOTS if markings.cell * viewport.scale >= LEGIBLE_CELL else 0
            canvas.add(marking_shapes(markings, viewport.middle, viewport.place, (0, 1), 1, texts))
        trail = np.array([*game.score.trail, game.place])
        stretches = segments(trail)[viewport.holds(trail[1:], 1)]
        canvas.add(shapes.strokes(viewport.place(stretches), 0.8 * width, TRAIL))
        draw_walls(canvas, viewport, game.maze, only=game.seen if only_seen else None)
        if game.hint:
            canvas.add(_hint(viewport, game, rooms[game.hint.on_route[rooms]], spread, width))
        if not only_seen:
            _draw_coins(canvas, viewport, game)
        draw_landmarks(canvas, viewport, game)


def _draw_coins(canvas: Canvas, viewport: Viewport, game: Game) -> None:
    """Mark each coin that is still to be taken with a small dot."""
    contents = game.contents
    shown = contents.is_coin & ~contents.taken & viewport.holds(contents.places, 1)
    places = contents.places[shown]
    places = places[:: len(places) // MOST_ROOMS + 1]
    radius = np.clip(0.13 * viewport.scale, 1, 3.2 * canvas.scale)
    canvas.add(shapes.discs(viewport.place(places), radius, COIN))


def draw_landmarks(canvas: Canvas, viewport: Viewport, game: Game) -> None:
    """Mark the start, the exits and the walker."""
    size = draw_ends(canvas, viewport, room_places(game.maze, ends_of(game.maze)))
    canvas.add(walker_sign(viewport.place(np.array(game.place)), game.walker.pose.yaw, 1.25 * size))


def ends_of(maze: Maze) -> Array:
    """Return the start room, followed by as many exit rooms as the map marks."""
    return np.array([maze.start, *maze.exits[:MOST_EXITS]])


def draw_ends(canvas: Canvas, viewport: Viewport, places: Array, least: float = 0) -> float:
    """Mark the start, which is the first of `places`, and the exits. Return the signs' size.

    An exit is larger than any other sign, and glows. If it is out of view, it is marked at the
    edge of the map, in its direction.
    """
    size = float(np.clip(0.3 * viewport.scale, 5 * canvas.scale, 9 * canvas.scale))
    size = max(size, least)
    canvas.add(start_sign(viewport.place(places[0]), 0.8 * size))
    exits = viewport.place(places[1:])
    exit_size = EXIT_BOOST * size
    inner = _inset(viewport.box, 1.2 * exit_size)
    middle = np.add(inner[:2], inner[2:]) / 2
    half = np.maximum(np.subtract(inner[2:], inner[:2]) / 2, 1)
    beyond = np.maximum((np.abs(exits - middle) / half).max(axis=1, keepdims=True), 1)
    exits = middle + (exits - middle) / beyond
    for radius in GLOW_RADII:
        canvas.add(shapes.discs(exits, radius * exit_size, faded(GOLD, 0.09)))
    canvas.add(_diamonds(exits, 1.25 * exit_size, (*BACKDROP, 1.0)))
    canvas.add(exit_sign(exits, exit_size))
    canvas.add(_diamonds(exits, 0.4 * exit_size, WHITE))
    return size


def draw_legend(canvas: Canvas) -> None:
    """Explain the map's signs along the foot of the window. The first are left out if need be."""
    unit = canvas.scale
    x, y = canvas.size[0] - 14 * unit, canvas.size[1] - 27 * unit

    def line(colour: shapes.Colour, fraction: float) -> Array:
        return shapes.strokes([(-9 * unit, 0), (9 * unit, 0)], 3 * unit * fraction, colour)

    origin = np.zeros(2)
    signs = {
        "wall": line(*LINE_STYLES[WALL]),
        "trail": line(TRAIL, 0.8),
        "half-wall": line(*LINE_STYLES[HALF_WALL]),
        "picture": line(*LINE_STYLES[WILDCARD]),
        "start": start_sign(origin, 7 * unit),
        "coin": shapes.discs(origin, 3.2 * unit, COIN),
        "exit": exit_sign(origin, 7 * unit),
        "you": walker_sign(origin, 90, 8 * unit),
    }
    for name, corners in reversed(signs.items()):
        if x - canvas.width_of(name, 14) - 24 * unit < STATUS_ROOM * unit:
            return
        canvas.text(name, x, y, 14, GREY, align=1)
        x -= canvas.width_of(name, 14) + 15 * unit
        corners["position"] += (x, y)
        canvas.add(corners)
        x -= 24 * unit


def start_sign(places: Array, size: float) -> Array:
    """Make the green ring that marks the start."""
    return shapes.discs(places, size, GREEN, 0.42 * size)


def exit_sign(places: Array, size: float) -> Array:
    """Make the golden diamond that marks an exit."""
    return _diamonds(places, size, GOLD)


def _diamonds(places: Array, size: float, colour: shapes.Colour) -> Array:
    """Make squares that stand on a corner, each about `size` from its middle to that corner."""
    half = 0.8 * size
    return shapes.boxes(places, (half, half), 0.15 * size, colour, axis=(0.5**0.5, 0.5**0.5))


def walker_sign(place: Array, yaw: float, size: float) -> Array:
    """Make the outlined arrow that shows where the walker stands and faces."""
    ahead = np.array([heading(-yaw)])  # The angle is negated because the screen's y runs down.
    arrows = []
    for boldness, colour in [(2.4, faded(PANEL, 1.25)), (1.6, WHITE), (0.8, ORANGE)]:
        arrows.append(shapes.arrows(place, ahead, size, 0.4 * size * boldness, colour))
    return joined(arrows)


def _hint(viewport: Viewport, game: Game, rooms: Array, spread: float, width: float) -> Array:
    """Make the route through these rooms: a line, or dots if the rooms are only a sample."""
    if spread > 1:
        return shapes.discs(viewport.place(room_places(game.maze, rooms)), 1.5 * width, GOLD)
    onward, door = next_rooms(game.maze)
    rooms = rooms[onward[rooms] != NO_ROOM]
    doors = game.walls.from_file(line_middles(game.maze, door[rooms]))
    ends = [
        np.stack([room_places(game.maze, side), doors], axis=1) for side in (rooms, onward[rooms])
    ]
    return shapes.strokes(viewport.place(np.concatenate(ends)), 1.2 * width, GOLD)


def _rooms_in_view(viewport: Viewport, game: Game) -> tuple[Array, float]:
    """Return the rooms to mark, and how many rooms wide a patch each of them stands for."""
    count = game.maze.room_count
    stride = int(count * viewport.fraction_of(extent(game.maze)) / MOST_ROOMS) + 1
    if stride <= 8:
        rooms = rooms_in(game.maze, viewport.region)
        return rooms[rooms * GOLDEN_RATIO % 1 < 1 / stride], stride**0.5
    # So much is in view that it is quicker to sample the whole maze than to list those rooms.
    rooms = (np.arange(count // stride) * GOLDEN_RATIO % 1 * count).astype(int)
    return rooms[viewport.holds(room_places(game.maze, rooms))], stride**0.5


def _inset(box: Box, margin: float) -> Box:
    return box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin
