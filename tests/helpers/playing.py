"""Play a Game with no window: hold keys, let time pass, and keep the poses."""

from itertools import pairwise
from math import atan2, degrees

from support import (
    LEGAL_CASES,
    Plan,
    crosses,
)

from viewer.app.app import App
from viewer.app.state import State
from viewer.game.game import Game
from viewer.game.runner_choice import RunnerChoice
from viewer.game.view import View

FRAME = 1 / 30
SOLVABLE = [name for name, case in LEGAL_CASES.items() if case["steps"] is not None]
UNSOLVABLE = sorted(LEGAL_CASES.keys() - SOLVABLE)
ODD_ROOMS = ["voronoi", "hex", "polar", "l_room", "ring_and_island", "spiral_room"]


def app_of(game, size=(640, 360)):
    return App(State(game, View(), size))


def with_runner(model, runner, seed=None, by_rooms=False):
    game = Game(model, by_rooms, RunnerChoice(runner, seed))
    game.start_runner()
    return game


def place(game):
    return game.walker.pose.x, game.walker.pose.y


def angle(a, b):
    return abs((a - b + 180) % 360 - 180)


def bearing(start, end):
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def play(game, seconds, frame=FRAME):
    """The poses, from before the first frame."""
    poses = [game.walker.pose]
    for _ in range(round(seconds / frame)):
        game.update(frame)
        poses.append(game.walker.pose)
    return poses


def play_while(game, going, frame=FRAME):
    poses = [game.walker.pose]
    while going():
        game.update(frame)
        poses.append(game.walker.pose)
        assert len(poses) < 60_000, "it never ends"
    return poses


def drive(game, frame=FRAME):
    return play_while(game, lambda: game.runner_drives, frame)


def tap(game, *actions):
    for action in actions:
        app_of(game).press(action)
        game.release(action)


def step(game, *actions):
    """Tap the keys, and wait until the glides are over."""
    tap(game, *actions)
    return play_while(game, lambda: game.controller.busy)


def assert_no_wall_crossed(plan, poses):
    for a, b in pairwise(poses):
        if (a.x, a.y) != (b.x, b.y):
            assert not crosses((a.x, a.y), (b.x, b.y), plan.barriers).any(), (a, b)


def corridor(length):
    return Plan.of_squares(length, 1, exit=length - 1).load()
