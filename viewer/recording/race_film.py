"""Film a race on the plan of its maze. It needs no OpenGL.

All the runners make their moves in step. Each is a coloured dot that leaves a trail, and the
standings are listed beside the plan.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from maze.base.arrays import Array, clamp, norm
from maze.base.errors import counted, printable
from maze.drawing.font import font
from maze.formats.common.palette import EXIT_COLOUR
from maze.formats.raster.plan import Placer, draw_plan
from maze.model.graph import door_graph
from maze.model.maze import Maze
from maze.model.paths import route_line
from maze.model.rooms import centres, typical_width
from maze.solvers.race import Result, ranked

SIZE = (1280, 720)  # A frame has this many pixels.
PLAN_SIDE = 720  # The plan fills a square of this many pixels, on the left.
SMOOTHING = 2  # The plan is drawn this many times too large and then shrunk, to smooth its edges.
FIRST_RATE = 7.0  # A race starts at this many moves a second, and a long one then speeds up.
LONGEST_SECONDS = 16.0  # No race takes longer than this to show.
LAST_SECONDS = 2.0  # The result is held for this long.
LONGEST_NAME = 36  # A longer name is cut to this many characters.
# These follow Okabe and Ito's palette for colour-blind readers.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#7a5195", "#8c6d31")


def race_frames(maze: Maze, title: str, results: Sequence[Result], fps: float) -> Iterator[Array]:
    """Yield the frames of one race as arrays of pixels."""
    page, place = _page(maze)
    room_ends = place(np.array([(0, 0), (typical_width(maze), 0)]))
    room = float(norm(room_ends[1] - room_ends[0]))  # This is a room's width in pixels.
    # Each trail is shifted into a lane of its own, so that none hides another.
    lanes = np.linspace(-0.22, 0.22, len(results)) * room if len(results) > 1 else [0.0]
    width = max(round(min(0.5 / len(results), 0.12) * room), SMOOTHING)

    # The mice's goal is a hollow square, to tell it from the runners' exit.
    goals = {goal for each in results if each.mouse for goal in each.mouse.goal}
    for goal in goals - {*maze.exits}:
        middle = place(centres(maze)[goal])
        box = [*(middle - 0.3 * room), *(middle + 0.3 * room)]
        ImageDraw.Draw(page).rectangle(box, outline=EXIT_COLOUR, width=width)
    tracks = [
        _Track(maze, result.walk, place, lane, colour, width)
        for result, lane, colour in zip(results, lanes, cycle(COLOURS))
        if len(result.walk)
    ]
    radius = clamp(0.24 * room, 6.0 * SMOOTHING, 16.0 * SMOOTHING)
    for moves in _clock(max(result.moves for result in results), fps):
        for track in tracks:
            track.extend(ImageDraw.Draw(page), int(moves))
        # Finished moves stay on the page. Those under way, and the dots, are drawn on a copy.
        frame = page.copy()
        pen = ImageDraw.Draw(frame)
        lines = [track.move_so_far(moves) for track in tracks]
        for track, line in zip(tracks, lines):
            track.draw(pen, line)
        for track, line in zip(tracks, lines):
            pen.circle(line[-1].tolist(), radius, track.colour, "white", 2 * SMOOTHING)
        frame = frame.reduce(SMOOTHING)
        _draw_standings(ImageDraw.Draw(frame), title, results, moves)
        yield np.asarray(frame)


def _page(maze: Maze) -> tuple[Image.Image, Placer]:
    """Return a white page with the plan on it, and a function from maze points to its pixels."""
    plan, on_plan = draw_plan(maze)
    scale = SMOOTHING * PLAN_SIDE / max(plan.size)
    width, height = (max(round(side * scale), 1) for side in plan.size)
    corner = (SMOOTHING * PLAN_SIDE - width) // 2, (SMOOTHING * PLAN_SIDE - height) // 2
    page = Image.new("RGB", (SMOOTHING * SIZE[0], SMOOTHING * SIZE[1]), "white")
    page.paste(plan.resize((width, height), Image.Resampling.HAMMING), corner)
    return page, lambda points: on_plan(points) * scale + corner


def _clock(total_moves: int, fps: float) -> Array:
    """Return how many moves have been made at each frame, including fractions of a move."""
    seconds = min(total_moves / FIRST_RATE, LONGEST_SECONDS)
    progress = np.linspace(0, 1, ceil(seconds * fps) + 1)
    # A long race would not end in time at the first rate, so it speeds up by a growing factor.
    steady_moves = FIRST_RATE * seconds
    final_speedup = max(total_moves, 1) / max(steady_moves, 1)
    moves = steady_moves * progress * final_speedup ** (progress**2)
    return np.append(moves[:-1], [total_moves] * ceil(LAST_SECONDS * fps))


class _Track:
    """One runner's trail, which is drawn a little to the side of the others."""

    def __init__(
        self, maze: Maze, walk: Sequence[int], place: Placer, lane: float, colour: str, width: int
    ) -> None:
        self.colour = colour
        self._width = width
        self._maze = maze
        self._walk = walk
        self._place = place
        self._lane = lane
        self._moves = 0
        self._drawn: set[tuple[int, int]] = set()  # The trail already joins these pairs of rooms.

    def extend(self, pen: ImageDraw.ImageDraw, moves: int) -> None:
        """Draw the part of the trail that is new since the last call, up to this many moves."""
        rooms = self._walk[self._moves : moves + 1]
        self._moves = moves
        fresh = {(min(pair), max(pair)) for pair in zip(rooms, rooms[1:])} - self._drawn
        for pair in sorted(fresh):
            self.draw(pen, self._line(*pair))
        self._drawn |= fresh

    def draw(self, pen: ImageDraw.ImageDraw, line: Array) -> None:
        """Draw a piece of the trail. Its ends are round, so that pieces meet with no notch."""
        pen.line(line.ravel().tolist(), self.colour, self._width, joint="curve")
        for end in line[[0, -1]].tolist():
            pen.circle(end, (self._width - 1) / 2, self.colour)

    def move_so_far(self, moves: float) -> Array:
        """Return the pixels of the line from the runner's last room to where it is now.

        `moves` need not be whole. Its fraction is how much of the present move has been made.
        """
        last = len(self._walk) - 1
        index = min(int(moves), last)
        line = self._line(self._walk[index], self._walk[min(index + 1, last)])
        along = np.append(0, np.cumsum(norm(np.diff(line, axis=0))))
        travelled = moves % 1 * along[-1]
        here = [np.interp(travelled, along, axis) for axis in line.T]
        return np.vstack([line[along <= travelled], here])

    def _line(self, room: int, other: int) -> Array:
        """Return the pixels of the line from one room to the next.

        It has no length if no door joins the rooms, as when a mouse is put back at the start.
        """
        joined = other in door_graph(self._maze).neighbours(room)
        line = route_line(self._maze, [room, other]) if joined else centres(self._maze)[[room] * 2]
        return self._place(line) + self._lane


def _draw_standings(
    pen: ImageDraw.ImageDraw, title: str, results: Sequence[Result], moves: float
) -> None:
    """List each runner with its colour and its progress, to the right of the plan."""
    places = {id(result): place for place, result in ranked(results)}
    left = PLAN_SIDE + 20
    step = min(76, (SIZE[1] - 110) / len(results))  # This is the height of a row in pixels.
    large = font(max(0.36 * step, 4))
    small = font(max(0.27 * step, 4))
    pen.text((left, 50), _short(title), "black", font(28), "lm")
    for row, (result, colour) in enumerate(zip(results, cycle(COLOURS))):
        y = 90 + (row + 0.3) * step
        words = _standing(result, places[id(result)], moves)
        pen.circle((left + 0.2 * step, y + 0.15 * step), 0.2 * step, colour)
        pen.text((left + 0.6 * step, y), _short(result.runner), "black", large, "lm")
        pen.text((left + 0.6 * step, y + 0.4 * step), words, "#4a505b", small, "lm")


def _standing(result: Result, place: int | None, moves: float) -> str:
    """Say how many moves a runner has made so far, and its result once it has stopped."""
    made = counted(min(int(moves), result.moves), "move")
    if moves < result.moves:
        return made
    if not place:
        return f"{made}: did not finish"
    if result.mouse:
        return f"{made}, score {result.mouse.score.score:g}: place {place} of the mice"
    return f"{made}: place {place}"


def _short(name: str) -> str:
    """Return a name that fits beside the plan. The end of a long path is the part to keep."""
    name = printable(name)
    return name if len(name) <= LONGEST_NAME else f"...{name[3 - LONGEST_NAME :]}"
