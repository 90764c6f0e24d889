"""The map, the lens and the other overlays: as lists of shapes, and then in a real window."""

from itertools import combinations, product

import numpy as np
import pytest
from driver import Driver
from support import HALF_WALL, OPEN, WALL, WILDCARD, Plan, cross, sample, sample_path

import maze
from maze.bsp.build import NO_NODE
from viewer import Offscreen
from viewer.app.adaptive_quality import FRAMES_DOWN, FRAMES_UP, SOFTWARE_LADDER, AdaptiveQuality
from viewer.game.game import Game
from viewer.ui.compose import compose, overlays
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import Canvas
from viewer.ui.overlays.lens import counts, splitters
from viewer.ui.overlays.map import corner_viewport, draw_map, full_viewport
from viewer.ui.overlays.viewport import LINE_STYLES, overview

KEYS, SIZE = Bindings(), (640, 360)


def crossroads(sides):
    """Nine squares, with the start in the middle. `sides` has kinds of line, by their middles."""
    middle = lambda a, b: ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)  # noqa: E731
    return Plan.of_squares(3, 3, lambda a, b: sides.get(middle(a, b), OPEN), start=4).load()


def drawn_in(canvas, colour):
    """(n, 4, 12): the shapes of that colour."""
    corners = np.concatenate([item.corners for item in canvas.items if item.image is None])
    return corners[np.isclose(corners[:, 0, 8:11], colour[:3]).all(axis=1)]


def mapped(game, viewport_of=full_viewport):
    canvas = Canvas(SIZE)
    draw_map(canvas, viewport := viewport_of(canvas, game), game)
    return canvas, viewport


class TestMap:
    @pytest.mark.parametrize("viewport_of", [corner_viewport, full_viewport])
    @pytest.mark.parametrize("yaw", [45, 135])
    def test_it_agrees_with_the_view_about_left_and_right(self, needs_gl, viewport_of, yaw):
        game = Game(crossroads({(1.5, 2): WILDCARD}))
        game.look_by(yaw - game.walker.pose.yaw, 0)
        with Offscreen(game.maze, (64, 36)) as view:
            horizon = view.distance(game.pose)[17]
        seen_on_the_left = horizon[:32].mean() < horizon[32:].mean()
        assert seen_on_the_left == (yaw == 45)

        canvas, _ = mapped(game, viewport_of)
        picture = drawn_in(canvas, LINE_STYLES[WILDCARD][0])[..., :2].mean(axis=(0, 1))
        barbs = canvas.items[-1].corners[-2:, :, :2]  # of the walker's arrow, each from tail to tip
        tail, tip = barbs[:, [0, 3]].mean(axis=(0, 1)), barbs[:, [1, 2]].mean(axis=(0, 1))
        assert picture[1] < tail[1], "north is up"
        assert (cross(tip - tail, picture - tail) < 0) == seen_on_the_left  # y runs down the screen

    def test_the_kinds_of_line_differ_in_both_colour_and_width(self):
        sides = {(1.5, 2): WALL, (1, 1.5): HALF_WALL, (2, 1.5): WILDCARD}
        game = Game(crossroads(sides))
        canvas, viewport = mapped(game)
        shapes = np.concatenate([item.corners for item in canvas.items])

        def style(middle):
            place = viewport.place(game.walls.from_file(np.array(middle)))
            return shapes[np.hypot(*(shapes[..., :2].mean(axis=1) - place).T) < 1, 0]

        assert not len(style((1.5, 1))), "a door is a gap"
        for (one,), (other,) in combinations(map(style, sides), 2):
            assert np.abs(one[8:11] - other[8:11]).max() > 0.3
            assert max(one[5], other[5]) > 1.5 * min(one[5], other[5])


@pytest.mark.parametrize("name", ["one_room", "offset_1e6", "large"])
def test_every_mixture_of_overlays_composes_at_every_size(name):
    large = name == "large"
    model = maze.generate(cells=(95, 95), seed=1, half_walls=0.2) if large else sample(name)
    sizes, overviews = [(1, 1), (1, 900), (900, 1), (90, 50), (1280, 720), (3840, 2160)], 0
    for flying in (False, True):
        game = Game(model, runner="bfs")
        game.flying = flying
        for _ in range(12):
            game.update(0.25)
        mixtures = product(["corner", "full", "off"], ["zoom_in", "zoom_out"], *[[False, True]] * 3)
        for index, (game.map_mode, zoom, *switches) in enumerate(mixtures):
            actions = [action for action, on in zip(["lens", "hint", "help"], switches) if on]
            for action in [*actions, *[zoom] * 60]:
                game.press(action)
            game.update(0.01)
            for size in sizes if name == "one_room" else [sizes[(index + index // 6 + flying) % 6]]:
                frame = compose(game, 90, size)
                assert np.isfinite(frame.marks).all()
                for item in overlays(game, frame, size, KEYS).items:
                    assert np.isfinite(item.corners).all() and np.isfinite(item.clip).all()
                    assert item.image is None or item.image.size
                    overviews += large and item.image is overview(model)
            for action in actions:
                game.press(action)
    assert bool(overviews) == large


class TestLens:
    @pytest.fixture
    def game(self):
        game = Game(sample("half_wall_rows"))
        game.look_by(60 - game.walker.pose.yaw, 0)
        game.press("lens")
        return game

    def frame(self, game, *actions):
        compose(game, 90, SIZE)
        for action in actions:
            game.press(action)
        return compose(game, 90, SIZE).frame

    def test_it_shows_the_real_order_and_counts(self, game):
        lensed, plain = self.frame(game), self.frame(game, "lens")
        assert lensed.scene.tree is plain.scene.tree
        assert np.array_equal(lensed.faces[..., :8], plain.faces[..., :8])
        tree, shown = plain.scene.tree, counts(lensed)
        assert shown["faces drawn"] == len(plain.faces) > 8
        assert shown["fragments"] == len(tree.ends) >= shown["faces"] == len(set(tree.faces))
        assert shown["nodes visited"] == len(set(plain.visible.visited))
        assert {*tree.node_of(plain.order)} <= {*plain.visible.visited}

    def test_brackets_go_one_face_at_a_time(self, game):
        whole = self.frame(game).order
        assert len(self.frame(game, "slower", "slower").faces) == len(whole) - 2
        assert len(self.frame(game, *["slower"] * 999).faces) == 0
        for count in [*range(1, len(whole) + 1), 1]:
            frame = self.frame(game, "faster")
            assert counts(frame)["faces drawn"] == count
            assert np.array_equal(frame.order, whole)
        assert game.pace == 1

    def test_it_plays_every_face_in_turn_and_pauses(self, game):
        whole, shown = len(self.frame(game, "lens_play").order), []
        while whole not in shown[1:]:
            game.update(0.1)
            shown.append(game.lens.painted)
        assert shown == sorted(shown) and set(shown) == set(range(whole + 1))
        game.press("lens_play")
        for _ in range(40):
            game.update(0.25)
            assert game.lens.painted == whole

    def test_the_switches_reverse_the_order_and_stop_the_skipping(self):
        game = Game(sample("voronoi"))
        right = self.frame(game, "lens").order
        assert np.array_equal(self.frame(game, "lens_order").order, right[::-1])
        every = self.frame(game, "lens_order", "lens_skip").order
        assert len(every) > len(right)
        assert np.array_equal(every[np.isin(every, right)], right)

    @pytest.mark.parametrize("name", ["voronoi", "every_splitter_cuts", "rotated_17"])
    def test_a_splitter_lies_on_its_line_within_its_ancestors(self, name):
        tree = compose(Game(sample(name)), 90, SIZE).frame.scene.tree

        def heights(node, points):
            return (
                points @ (tree.nodes["nx"][node], tree.nodes["ny"][node])
                - tree.nodes["offset"][node]
            )

        owners = tree.node_of(np.arange(len(tree.ends)))
        for node in range(0, len(tree.nodes), 3):
            (ends,) = splitters(tree, np.array([node]), np.array([0.3, 0.2]), 1e3)
            assert np.abs(heights(node, ends)).max() < 1e-6
            way = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0]))
            along = (tree.ends[owners == node] - ends[0]) @ way
            assert (along > -1e-4).all() and (along < (ends[1] - ends[0]) @ way + 1e-4).all()
            while (parent := tree.nodes["parent"][node]) != NO_NODE:
                side = 1 if tree.nodes["front"][parent] == node else -1
                assert (side * heights(parent, ends) > -1e-6).all()
                node = parent


class TestAdaptiveQuality:
    def test_it_steps_down_quickly_and_back_up_slowly(self):
        adaptive = AdaptiveQuality(SOFTWARE_LADDER)
        for seconds, frames, ladder in (
            (0.1, FRAMES_DOWN, SOFTWARE_LADDER),
            (0.005, FRAMES_UP, SOFTWARE_LADDER[::-1]),
        ):
            if ladder[0] != adaptive.best:  # forget the slow frames
                adaptive.record(seconds)
            seen = [adaptive.quality]
            for _ in range(frames * (len(ladder) + 1)):
                adaptive.record(seconds)
                seen.append(adaptive.quality)
            assert tuple(dict.fromkeys(seen)) == ladder and seen[-1] == ladder[-1]

    def test_an_odd_slow_frame_changes_nothing(self):
        adaptive = AdaptiveQuality(SOFTWARE_LADDER)
        for frame in range(200):
            adaptive.record(0.02 if frame % 10 else 2.0)
            assert adaptive.quality == adaptive.best


def changed(one, other):
    return (np.abs(one.astype(int) - other).max(axis=2) > 12).mean()


def test_the_lens_in_a_real_window(display, tmp_path):
    with Driver(display, tmp_path, sample_path("half_wall_rows"), "--quality", "fast") as window:

        def after(*keys):
            window.tap(*keys)
            return window.screenshot()

        plain, whole = window.screenshot(), after("b")
        assert changed(plain, whole) > 0.05
        assert changed(after("bracketleft"), whole) > 0
        assert changed(after("bracketright"), whole) == 0
        assert changed(after("o"), whole) > 0
        assert changed(after("o"), whole) == 0
        assert changed(after("k"), whole) > 0  # more faces share the same range of tints
        assert changed(after("k"), whole) == 0
        window.tap("space")
        window.wait_until(lambda: changed(window.screenshot(), whole) > 0.05, "the play to begin")
        paused = after("space")
        window.catch_up()
        assert changed(window.screenshot(), paused) == 0
        assert changed(after("b"), plain) == 0
        assert "Traceback" not in window.output()


def test_map_steps_runner_and_a_new_maze_in_a_real_window(display, tmp_path):
    (path := tmp_path / "row.maze").write_text(Plan.of_squares(4, 1, exit=3).text())
    with Driver(display, tmp_path, path, "--quality", "fast") as window:

        def darkness():
            return (window.grab().max(axis=2) < 45).mean()

        assert darkness() < 0.5
        window.tap("m")
        window.wait_until(lambda: darkness() > 0.6, "the full map")
        window.tap("m")
        window.wait_until(lambda: darkness() < 0.5, "the map to go")

        window.tap("F2", "Tab", "w")
        window.wait_for_row(lambda row: abs(row.x - 1.5) < 1e-6, "one step")
        assert window.rest().pose == pytest.approx((1.5, 0.5, 0, 0))
        window.tap("r")
        window.wait_for_row(lambda row: row.room == 3, "the exit")
        window.tap("F2")
        window.wait_until(lambda: "a new maze" in window.xdotool("getwindowname", window.window))
        assert window.screenshot().std() > 10
        window.tap("ctrl+q")
        assert window.wait_for_exit() == 0
        assert window.now().room == 3 and "Traceback" not in window.output()
