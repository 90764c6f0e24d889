"""The views and the moments that cost most, each against an ordinary 1280x720 frame."""

import timeit
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

import maze
import viewer
from benchmarks.awkward import hall, spiral
from benchmarks.timing import HD, T, frame_seconds, poses, row, shown, square, times, verdict
from maze.base.arrays import Array
from maze.geometry.edits import Edits
from maze.model.grid import grid_of
from maze.solvers import RUNNERS
from viewer.game.birds_eye import PITCH
from viewer.game.editor import Editor
from viewer.game.game import Game
from viewer.game.runner_choice import RunnerChoice
from viewer.game.view import View
from viewer.gl.context import current, new_context
from viewer.gl.framebuffers import Framebuffers
from viewer.gl.objects import Target
from viewer.gl.overlay import OverlayPainter
from viewer.render.themes import load_theme
from viewer.ui.compose import compose, prepare, window_overlay
from viewer.ui.controls import Bindings

FRAMES = 200


def open_ground() -> maze.Maze:
    """Like MovingAI's maze512-32 maps: corridors 32 squares wide, and walls one square thick."""
    grid = grid_of(square(16))
    assert grid
    solid = np.zeros((33, 33), bool)
    solid[::2, ::2], solid[::2, 1::2], solid[1::2, ::2] = True, grid.across > 0, grid.down > 0
    widths = np.resize([1, 32], 33)
    return maze.from_grid(solid.repeat(widths, 0).repeat(widths, 1)[:512, :512])


def slow_cases(open_map: str | None) -> None:
    ordinary, huge = frame_seconds(square(40), HD, FRAMES), square(1000)
    row("ordinary frame, the mean", shown(ordinary), "", "", "")
    for cases in (_views(huge, open_map), _maps(huge), _moments(huge)):
        for name, taken in cases:
            worst = float(np.quantile(taken, 0.99))
            mean, met = float(taken.mean()), worst <= 3 * ordinary
            row(name, shown(mean), shown(worst), f"{worst / ordinary:.2f}", verdict(met))


def _views(huge: maze.Maze, open_map: str | None) -> Iterator[tuple[str, Array]]:
    def frames(source: maze.Maze, pitch: float = 0, height: float | None = None) -> Array:
        with viewer.Offscreen(source, HD) as view:
            in_units = height and height * view.wall_height
            return times(view.rgb, poses(source, FRAMES, pitch, in_units))

    voronoi = maze.generate("kruskal", shape="voronoi", cells=(200, 200), seed=1)
    yield "Voronoi, 40,000 rooms", frames(voronoi)
    low = maze.generate(cells=(200, 200), seed=1, half_walls=0.9)
    yield "nine tenths half-walls, 40,000 rooms", frames(low)
    yield "open ground, 512x512", frames(maze.load(open_map) if open_map else open_ground())
    yield "straight down, a million rooms", frames(huge, -90)
    yield "bird's eye, a million rooms", frames(huge, PITCH, 8)


def _overlay_times(
    game: Game, view: View, change: Callable[[T], object], items: Sequence[T]
) -> Array:
    """For each item: to make a change, and then to draw the window's overlays and read them."""
    context, overlay = new_context(), partial(window_overlay, Bindings())
    with current(context):
        painter, target = OverlayPainter(Framebuffers(load_theme("brick")).renderer), Target(HD)

        def draw(item: T) -> None:
            change(item)
            target.bind()
            canvas = compose(game, view, HD, overlay).canvas
            assert canvas
            painter.draw(canvas, True)
            target.read()

        draw(items[-1])  # so that every way of drawing is compiled
        taken = times(draw, items)
    context.destroy()
    return taken


def _maps(huge: maze.Maze) -> Iterator[tuple[str, Array]]:
    game, view = Game(huge), View(map_mode="full")
    prepare(huge)
    game.start_runner()
    game.toggle_hint()

    def zoom_to(zoom: float) -> None:
        view.zoom = zoom
        game.update(1 / 30)

    taken = _overlay_times(game, view, zoom_to, np.geomspace(1, 100, FRAMES).tolist())
    yield "full map at every zoom, with a search and the hint", taken


def edits() -> None:
    for shape in ("square", "voronoi"):
        source = maze.generate(shape=shape, cells=(100, 100), seed=1)
        prepare(source)
        editor = Editor(Edits(source), (0, 0), tool="open")

        def click(step: int, editor: Editor = editor) -> None:
            editor.zoom = 1 + step % 4
            editor.click(tuple(np.random.default_rng(step).uniform(1, 99, 2)))

        taken = _overlay_times(Game(source), View(editor=editor), click, range(60))
        worst, ordinary = float(taken.max()), frame_seconds(source, HD, 30)
        against = f"a frame of it: {shown(ordinary)}", f"{worst / ordinary:.2f} times the time"
        job = f"the slowest of 59 edits, shown, in 10,000 `{shape}` rooms"
        row(job, shown(worst), *against, "at most 100 ms", verdict(worst <= 0.1))


def _moments(huge: maze.Maze) -> Iterator[tuple[str, Array]]:
    """The game's own work in a frame, with no drawing."""
    game, rng = Game(huge), np.random.default_rng(1)
    game.toggle_hint()
    for action in ("forward", "run"):
        game.hold(action)

    def stumble(turn: float) -> None:
        game.look_by(turn, 0)
        game.update(1 / 30)

    yield "running into walls, with the hint: rules only", times(stumble, rng.normal(0, 15, 3000))
    taken = []
    for runner in RUNNERS:
        game = Game(huge, runner=RunnerChoice(runner, seed=1, pace=16))
        game.start_runner()
        taken.append(times(game.update, [1 / 30] * 1000))
    slowest = max(taken, key=lambda each: np.quantile(each, 0.99))
    yield "the slowest runner at 16x: rules only", slowest
    for name, source in {"10,000 pillars": hall(100), "2,500 sides": spiral(2500)}.items():
        prepare(source)
        game = Game(source)
        game.toggle_hint()
        game.start_runner()
        frames = np.array(timeit.repeat(partial(game.update, 1 / 30), number=1, repeat=60))
        yield f"the hint and a runner in a room of {name}: rules only", frames
