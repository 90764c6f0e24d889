"""Walk a maze in a window."""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path

import numpy as np

from maze.base.files import check_output, inputs_guarded, read_bytes, source_name
from maze.formats.reading import Reading
from maze.model.grid import block_grid, grid_maze
from viewer.app.app import App
from viewer.app.asking import prepared_preview
from viewer.app.settings import Settings, load_settings
from viewer.app.state import Document, State, stamp_of
from viewer.base.terminal import BAD_INPUT, DONE, NO_ROUTE, tell, warn
from viewer.cli.inputs import choice_of, driver_of, listed_things, maze_for
from viewer.cli.options import DEMO, add_camera, add_maze, add_runner, add_things, number
from viewer.cli.trial import TRIAL_OPTIONS, add_trial, home_of, trial_of
from viewer.game.game import Game
from viewer.game.runner_choice import RunnerChoice
from viewer.game.view import View
from viewer.game.walklog import LiveLog, read_log, rename_earlier_log

# With any of these options no one may be there to answer, so a doubtful file is not asked about.
UNATTENDED = ("runner", "replay", "log", *TRIAL_OPTIONS)  # --mouse sets the runner too.
DEMO_COINS = 8
_SETTINGS = [each.name for each in fields(Settings)]


def add_options(parser: ArgumentParser) -> None:
    """Declare the arguments of `mazewalk view`."""
    add = parser.add_argument
    add_maze(parser, "?")
    add_camera(parser, "1280x720")
    add_things(parser)
    add("--fullscreen", action="store_true", help="start in full-screen mode")
    add(
        "--sensitivity",
        type=number,
        metavar="FACTOR",
        help="how fast the mouse turns the view (default: 1)",
    )
    add("--invert-y", action="store_true", help="move the mouse up to look down")
    add(
        "--keys",
        metavar="azerty|FILE.toml",
        help="use the AZERTY layout, or the keys in a file of your own",
    )
    add(
        "--screenshots",
        metavar="DIR",
        help="the folder to save screenshots in (default: ./screenshots)",
    )
    add("--step", action="store_true", help="start in step mode, which moves one room at a time")
    add_runner(parser, "let this runner walk the maze", timed=False)
    add("--replay", metavar="FILE.csv", help="play back a walk that was written with --log")
    add(
        "--log",
        metavar="FILE.csv",
        help="write your walk to this file, one row for each frame; an earlier file is renamed",
    )
    add_trial(parser)
    # A flag that is left out stays None, so that the saved setting is used in its place.
    parser.set_defaults(**dict.fromkeys(_SETTINGS))


def run(options: Namespace) -> int:
    """Open the maze in a window, and return when the window is closed.

    If the file was read with doubts, the window first asks "Is this your maze?".
    """
    flags = {name: getattr(options, name) for name in _SETTINGS}
    given = {name: value for name, value in flags.items() if value is not None}
    settings, warnings = load_settings(given)
    warn(warnings)
    if options.log:
        check_output(options.log, (".csv",))
    trial = trial_of(options)
    entrant = driver_of(options)
    document, reading = _opened(options)
    asks = all(getattr(options, name) is None for name in UNATTENDED)
    is_asked = asks and bool(reading.warnings)
    if is_asked:  # Walls are slow to build, so a single room stands in until the answer is yes.
        walked = grid_maze(block_grid(np.zeros((1, 1), bool)))
    else:
        document.maze = reading.maze
        document.picture = reading.picture
        walked = maze_for(entrant, reading.maze, options)
    # Every participant must move alike, so in a trial only the flag can choose step mode.
    steps = bool(options.step) if trial else settings.step
    game = Game(walked, steps, RunnerChoice.of(entrant, options.seed), home_of(options, walked))
    if not is_asked:
        game.set_things(document.things_in(walked))
    if options.replay:
        rows, doubts = read_log(options.replay, reading.maze)
        warn(doubts)
        warnings = doubts + warnings
        game.start_replay(rows)
    app = App(
        State(game, View(settings.fov, trial=trial), settings.size, settings, document, asks=asks)
    )
    if is_asked:
        app.files.ask(document, prepared_preview(reading))
    if not trial:  # A warning might tell a participant where the exit is.
        game.warn(warnings if is_asked else reading.warnings + warnings)

    from viewer.app.window import Window  # Only this command needs the windowing library.

    window = Window(app)
    if options.runner:
        game.start_runner()
    if options.log and (earlier := rename_earlier_log(Path(options.log))):
        tell(f"note: {options.log} was already there, and is now {earlier}")
    # In the window the user may save over the open file, and is asked first.
    with inputs_guarded(False), LiveLog(options.log) if options.log else nullcontext() as log:
        window.run(log)
    if log and log.is_cut_short:  # The window has given the cause, but a script must learn of it.
        return BAD_INPUT
    return NO_ROUTE if trial and trial.failed else DONE


def _opened(options: Namespace) -> tuple[Document, Reading]:
    """Read the maze, and keep what is needed to read it again with another choice."""
    path = None if options.maze in ("-", DEMO) else Path(options.maze)
    name = Path(source_name(options.maze)).name
    document = Document(name, path, choice_of(options), stamp_of(path))
    if not document.stamp:
        document.data = read_bytes(options.maze)
    reading = document.read(document.choice)
    warn(reading.warnings)
    document.things = listed_things(options, reading.maze)
    document.coin_rooms = reading.coins
    is_bare_demo = options.maze == DEMO and options.coins is None
    document.coins = DEMO_COINS if is_bare_demo else options.coins or 0
    return document, reading
