"""Walk a maze in a window."""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path

from maze.base.errors import MazeError
from maze.base.files import check_output, source_name
from viewer.base.camera import check_fov, check_size
from viewer.base.terminal import DONE
from viewer.cli.options import add_camera, add_maze, add_runner, number, open_maze
from viewer.game.controllers.autopilot import RunnerChoice
from viewer.game.game import Game
from viewer.game.view import View
from viewer.game.walklog import LiveLog
from viewer.render.themes import load_theme
from viewer.ui.controls import Bindings


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_maze(parser, "?")
    add_camera(parser, "1280x720")
    add("--fullscreen", action="store_true", help="begin on the full screen")
    add(
        "--sensitivity",
        type=number,
        default=1.0,
        metavar="FACTOR",
        help="of the mouse (default: 1)",
    )
    add("--invert-y", action="store_true", help="move the mouse up to look down")
    add("--keys", default="qwerty", metavar="azerty|FILE.toml", help="other keys")
    add(
        "--screenshots",
        type=Path,
        default="screenshots",
        metavar="DIR",
        help="where they go (default: ./screenshots)",
    )
    add("--step", action="store_true", help="begin room by room")
    add_runner(parser, None, "begin with a runner driving")
    add("--log", metavar="FILE.csv", help="write the walk, a row a frame")


def run(options: Namespace) -> int:
    check_size(options.size)
    check_fov(options.fov)
    if not 0 < options.sensitivity <= 100:
        raise MazeError("--sensitivity must be above 0 and at most 100")
    if options.log:
        check_output(options.log, (".csv",), source=options.maze)
    keys, theme = Bindings(options.keys), load_theme(options.theme)
    runner = RunnerChoice(options.runner or "bfs", options.seed)
    reading = open_maze(options)
    game = Game(reading.maze, options.step, runner)
    game.warn(reading.warnings)
    if options.runner:
        game.start_runner()

    from viewer.app.window import Settings, Window

    settings = Settings(
        size=options.size,
        fullscreen=options.fullscreen,
        sensitivity=options.sensitivity,
        invert_y=options.invert_y,
        keys=keys,
        screenshots=options.screenshots,
        theme=theme,
        quality=options.quality,
    )
    window = Window(game, View(options.fov), Path(source_name(options.maze)).name, settings)
    with LiveLog(options.log) if options.log else nullcontext() as log:
        window.run(log)
    return DONE
