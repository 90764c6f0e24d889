"""Coins, the ending, its card, and the end of a film."""

from functools import partial
from itertools import combinations, pairwise

import numpy as np
import pytest
from playing import FRAME, app_of, corridor, drive, place, play, step, tap, with_runner
from support import OPEN, WALL, Plan, sample

import maze
from maze.solvers.hosts.child import Program
from maze.solvers.hosts.mms import Move
from maze.solvers.race import Result
from viewer.base.thing import Thing
from viewer.game.coins import coins_in
from viewer.game.ending import STAGE_FRACTION
from viewer.game.game import Game
from viewer.game.runner_choice import PACES, RunnerChoice
from viewer.game.view import View
from viewer.recording.film import ENDING_SECONDS, film_frames
from viewer.recording.playback import log_playback
from viewer.ui.compose import compose, frame_of, window_overlay
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import Canvas
from viewer.ui.overlays.ending import BEST_ROUTE
from viewer.ui.overlays.result_card import draw_result_card, heading_of, offers_of

# This walk goes three rooms east and then three north, in a hall of 4x4 rooms.
CORNER = np.array([(0, 0.5, 0.5, 0, 0), (3, 3.5, 0.5, 0, 0), (6, 3.5, 3.5, 90, 0)], float)


def with_coins(game, rooms):
    game.set_things(coins_in(game.maze, rooms))
    return game


def wait(app, seconds):
    for _ in range(round(seconds / 0.1)):
        app.update(0.1)


def arrived(game, size=(640, 360)):
    """An app whose walker has walked straight ahead until the ending opened."""
    app = app_of(game, size)
    app.press("forward")
    for _ in range(300):
        if not game.ending.is_open:
            app.update(FRAME)
    assert game.ending.is_open
    return app


def solved(model):
    game = with_runner(model, "bfs")
    game.runner.pace = PACES[-1]
    drive(game, 0.25)
    game.ending.update(10)
    return game


class TestCoins:
    def test_a_coin_is_taken_by_keys_and_comes_back_on_a_restart(self):
        game = with_coins(Game(corridor(9), by_rooms=True), [1, 2, 5])
        step(game, "forward", "forward")
        assert game.contents.taken.tolist() == [True, True, False]
        tap(game, "home")
        play(game, 0.1)
        assert (game.contents.coins_taken, game.contents.coins) == (0, 3)

    def test_the_frame_has_the_coins_that_are_left_and_they_turn_while_in_sight(self):
        game = with_coins(Game(corridor(30), by_rooms=True), [1, 20])
        play(game, 1)
        assert game.busy and len(frame_of(game, View(), (64, 48)).things) == 2
        step(game, "forward")
        frame = frame_of(game, View(), (64, 48))
        assert game.walls.to_file(frame.things.places).tolist() == [[20.5, 0.5]]
        assert not game.busy and frame.time == game.clock and frame.figure is None
        assert frame_of(game, View(height=4), (64, 48)).figure == game.walker.pose

    def test_one_long_stride_takes_the_coins_that_it_passes_and_nothing_else(self):
        game = Game(corridor(9))
        game.set_things([Thing(2.5, 0.5, "coin"), Thing(3, 0.5), Thing(7.5, 0.5, "coin")])
        game.walker.move(5, 0)
        game.update(0)
        assert game.contents.taken.tolist() == [True, False, False]

    @pytest.mark.parametrize("kind", [OPEN, WALL])
    def test_none_is_taken_through_a_wall(self, kind):
        game = Game(Plan.of_squares(2, 1, lambda a, b: kind, exit=1).load())
        game.set_things([Thing(1.1, 0.5, "coin")])
        game.walker.move(0.3, 0)
        game.update(0)
        assert game.contents.coins_taken == (kind == OPEN)

    @pytest.mark.parametrize("pace", [1, PACES[-1]])
    def test_a_runner_takes_the_coins_on_its_route_and_no_others(self, pace):
        model = maze.generate(cells=(6, 6), seed=2)
        game = with_coins(with_runner(model, "bfs"), range(36))
        game.runner.pace = pace
        drive(game, 0.2)
        assert set(np.flatnonzero(game.contents.taken)) == set(game.last_run.route)

    def test_a_replay_in_one_frame_cuts_no_corner_and_keeps_the_logs_time(self):
        game = with_coins(Game(Plan.of_squares(4, 4, exit=15).load()), [3, 5, 10])
        game.start_replay(CORNER)
        game.update(100)
        assert game.contents.taken.tolist() == [True, False, False]
        assert (game.ending.result.seconds, game.ending.result.moves) == (6, 6)


class TestEnding:
    def test_the_result_is_that_of_the_walk(self):
        game = with_coins(Game(corridor(4), by_rooms=True), [1])
        step(game, "forward", "back", "forward", "back", "forward", "forward", "forward")
        result = game.ending.result
        assert (result.moves, result.fewest, result.coins_taken, result.coins) == (5, 3, 1, 1)
        assert game.walls.to_file(result.best_route)[[0, -1], 0] == pytest.approx([0.5, 3.5])
        assert np.abs(np.diff(result.trail[:, 0])).sum() > 4
        assert heading_of(result) == ("Maze solved!", "With no help")

    def test_help_is_named(self):
        assert heading_of(arrived(Game(corridor(3))).state.game.ending.result)[0].endswith("walk!")
        assert heading_of(solved(corridor(3)).ending.result)[1] == "Walked by bfs"
        game = with_runner(corridor(6), "dfs")
        tap(game, "hint")
        play(game, 1)
        tap(game, "hint")
        arrived(game)
        assert heading_of(game.ending.result)[1] == "Helped by the hint and dfs"

    def test_a_maze_whose_start_is_its_exit_has_none(self):
        app = app_of(game := Game(sample("one_room")))
        wait(app, 1)
        assert game.has_arrived and not game.ending.is_open and not app.busy

    def test_the_camera_rises_smoothly_and_comes_to_rest(self):
        app = arrived(game := Game(corridor(5)))
        cameras = []
        while app.busy:
            cameras.append(frame_of(game, app.state.view, app.state.size).camera)
            app.update(FRAME)
        assert cameras[0].z == pytest.approx(0.68, abs=0.01) and cameras[-1].above_walls
        for before, after in pairwise(cameras):
            assert np.abs(np.subtract(before, after)).max() < 0.2

    def test_the_view_from_above_can_be_switched_off(self):
        app = arrived(game := Game(corridor(3)))
        app.state.view.ending_from_above = False
        wait(app, 5)
        assert app.state.view.pose(game, app.state.size) == game.walker.pose

    def test_staying_brings_the_camera_down_and_the_card_does_not_return(self):
        app = arrived(game := Game(corridor(3)))
        wait(app, 5)
        app.press("escape")
        wait(app, 2)
        assert not app.state.view.menus and not game.ending.is_open
        assert app.state.view.pose(game, app.state.size) == game.walker.pose

    def test_a_move_is_ignored_at_first_and_later_means_staying(self):
        app = arrived(game := Game(corridor(3)))
        app.press("back")
        wait(app, 5)
        assert game.ending.is_open and game.has_arrived
        app.press("back")
        wait(app, 1)
        assert not game.ending.is_open and not game.has_arrived

    def test_walking_again_begins_at_the_start_and_ends_again(self):
        app = arrived(game := Game(corridor(3)))
        app.press("again")
        assert place(game) == pytest.approx((0.5, 0.5)) and not game.ending.is_open
        arrived(game)

    def test_the_next_maze_is_harder(self):
        app = app_of(game := solved(maze.generate(cells=(12, 12), seed=1)))
        app.press("new_maze")
        while app.state.game is game:
            app.update(0.01)
        assert app.state.game.maze.room_count > 144 and not app.state.game.ending.is_open

    @pytest.mark.parametrize("name", ["polar", "hex", "l_room", "half_wall_rows"])
    def test_the_whole_maze_is_on_the_stage(self, name):
        game = solved(sample(name))
        for size in [(640, 360), (600, 900), (3840, 1080)]:
            camera = frame_of(game, View(), size).camera
            corners = game.walls.vertices[game.walls.ends[:, 0]]
            pixels = np.array([camera.pixel_of(x, y, 1, size) for x, y in corners])
            assert (pixels > 0).all() and (pixels < (STAGE_FRACTION * size[0], size[1])).all()

    def test_the_maze_on_the_stage_does_not_lean(self):
        camera = frame_of(solved(maze.generate(cells=(6, 6), seed=1)), View(), (640, 360)).camera
        near, far = (np.array(camera.pixel_of(0, y, 1, (640, 360))) for y in (-3, 3))
        across, up = np.abs(far - near)
        assert np.degrees(np.arctan2(across, up)) < 3

    def test_the_camera_rises_from_in_front_of_the_trophy(self):
        drive(game := with_runner(corridor(3), "bfs"), FRAME)
        assert place(game)[0] == pytest.approx(2.5, abs=0.1)
        assert View().pose(game, (640, 360)).x == pytest.approx(2, abs=0.1)

    def test_the_camera_backs_out_of_the_trophy_that_a_mouse_stops_in(self):
        moves = [Move((1, 1), 0, 2000), Move((5, 1), 0, 5)]  # It turns east, and drives two cells.
        program = Program("mouse", (), is_mouse=True)
        choice = RunnerChoice("mouse", program=program, recorded=Result("mouse", events=moves))
        (game := Game(corridor(3), runner=choice)).start_runner()
        drive(game)
        places = []
        for _ in range(15):
            places.append(View().pose(game, (640, 360)).x)
            game.ending.update(FRAME)
        assert [places[0], places[-1]] == pytest.approx([2.5, 2], abs=0.06)
        assert np.abs(np.diff(places)).max() < 0.1

    @pytest.mark.parametrize("length", [5, 60])
    @pytest.mark.parametrize(("width", "has_card"), [(320, False), (425, False), (426, True)])
    def test_the_maze_moves_aside_only_for_a_card(self, length, width, has_card):
        items = compose(solved(corridor(length)), View(), (width, 240)).canvas.items
        assert any(item.image is not None for item in items[-3:]) == has_card
        lines = [item.corners for item in items if np.allclose(item.corners["rgba"], BEST_ROUTE)]
        across = lines[0]["position"][..., 0] / width
        middle = STAGE_FRACTION / 2 if has_card else 0.5
        assert (across.min() + across.max()) / 2 == pytest.approx(middle, abs=0.02)

    def test_a_large_maze_is_shown_as_a_plan_from_a_low_camera(self):
        game = solved(corridor(60))
        shown = compose(game, View(), (640, 360), partial(window_overlay, Bindings()))
        assert 1 < shown.frame.camera.z < 10
        assert all(np.isfinite(item.corners.view(np.float32)).all() for item in shown.canvas.items)


class TestCard:
    @pytest.mark.parametrize("size", [(640, 360), (800, 600), (1280, 720), (3840, 2160)])
    def test_no_words_overlap_or_leave_the_card(self, size):
        huge = {"moves": 12_345_678, "fewest": 1_000_000, "coins": 500_000, "coins_taken": 499_999}
        result = solved(corridor(3)).ending.result
        vars(result).update(huge, runner="a_very_long_name" * 9, seconds=1e6)
        draw_result_card(canvas := Canvas(size), result, 1, True, Bindings())
        panel = canvas.items[0].corners["position"][0]
        texts = [item.corners["position"][0] for item in canvas.items if item.image is not None]
        assert (panel[0] >= (STAGE_FRACTION * size[0], 0)).all() and (panel[2] <= size).all()
        assert all((text[0] > panel[0]).all() and (text[2] < panel[2]).all() for text in texts)
        for one, other in combinations(texts, 2):
            assert (one[2] <= other[0]).any() or (other[2] <= one[0]).any()

    def test_an_offer_with_no_key_is_left_out(self, tmp_path):
        (path := tmp_path / "keys.toml").write_text("new_maze = []")
        assert [key for key, _ in offers_of(Bindings(str(path)))] == ["Enter", "Esc"]


@pytest.mark.parametrize(("exit", "ending_seconds"), [(15, ENDING_SECONDS), (12, 0)])
def test_a_film_goes_on_with_the_ending_only_at_an_exit(exit, ending_seconds):
    playback = log_playback(Plan.of_squares(4, 4, exit=exit).load(), CORNER, 1.0)
    frames = list(film_frames(playback.play(), View(), (480, 270), 4, with_map=False))
    assert len(frames) - playback.frames == pytest.approx(4 * ending_seconds, abs=1)
    assert frames[-1].frame.camera.above_walls == bool(frames[-1].canvas.items) == (exit == 15)
