"""The BSP lens shows the real tree and order."""

import numpy as np
import pytest
from playing import app_of
from support import sample

from maze.bsp.build import NO_NODE
from viewer.game.game import Game
from viewer.render.scene import scene_of
from viewer.ui.compose import frame_of
from viewer.ui.overlays.lens import counts, splitters


class TestLens:
    @pytest.fixture
    def app(self):
        game = Game(sample("half_wall_rows"))
        game.look_by(60 - game.walker.pose.yaw, 0)
        app = app_of(game)
        app.press("lens")
        return app

    def frame(self, app, *actions):
        for action in actions:
            app.press(action)
        return frame_of(app.state.game, app.state.view, app.state.size)

    def test_it_shows_the_real_order_and_counts(self, app):
        lensed, plain = self.frame(app), self.frame(app, "lens")
        assert lensed.scene.tree is plain.scene.tree
        assert np.array_equal(lensed.painted, plain.painted)
        tree, shown = plain.scene.tree, counts(lensed)
        assert shown["faces drawn"] == len(plain.painted) > 8
        assert shown["fragments"] == len(tree.ends) >= shown["faces"] == len(set(tree.faces))
        assert shown["nodes visited"] == len(set(plain.visible.visited))
        assert {*tree.node_of(plain.order)} <= {*plain.visible.visited}

    def test_brackets_go_one_face_at_a_time(self, app):
        whole = self.frame(app).order
        assert len(self.frame(app, "slower", "slower").painted) == len(whole) - 2
        assert len(self.frame(app, *["slower"] * 999).painted) == 0
        for count in [*range(1, len(whole) + 1), 1]:
            frame = self.frame(app, "faster")
            assert counts(frame)["faces drawn"] == count
            assert np.array_equal(frame.order, whole)
        assert app.state.game.runner.pace == 1

    def test_it_plays_every_face_in_turn_and_pauses(self, app):
        whole, shown = len(self.frame(app, "lens_play").order), []
        while whole not in shown[1:]:
            app.update(0.1)
            shown.append(app.state.view.lens.taken(whole))
        assert shown == sorted(shown) and set(shown) == set(range(whole + 1))
        app.press("lens_play")
        for _ in range(40):
            app.update(0.25)
            assert app.state.view.lens.taken(whole) == whole

    def test_the_switches_reverse_the_order_and_stop_the_skipping(self):
        app = app_of(Game(sample("voronoi")))
        right = self.frame(app, "lens").order
        assert np.array_equal(self.frame(app, "lens_order").order, right[::-1])
        every = self.frame(app, "lens_order", "lens_skip").order
        assert len(every) > len(right)
        assert np.array_equal(every[np.isin(every, right)], right)

    @pytest.mark.parametrize("name", ["voronoi", "every_splitter_cuts", "rotated_17"])
    def test_a_splitter_lies_on_its_line_within_its_ancestors(self, name):
        tree = scene_of(sample(name)).tree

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


def test_the_build_goes_from_the_root_and_ends_with_the_whole_painting():
    app = app_of(Game(sample("poisson_small")))
    frames = []
    for action in ["lens", "lens_build", *["faster"] * 2000]:
        app.press(action)
        frames.append(frame_of(app.state.game, app.state.view, app.state.size))
        if len(frames) > 1 and app.state.view.lens.limit is None:
            break
    whole, *built = frames
    parents = whole.scene.tree.nodes["parent"]
    assert [len(frame.nodes) for frame in built] == [*range(1, built[0].steps + 1)]
    assert built[0].nodes.tolist() == [0]
    for before, after in zip(built, built[1:]):
        assert parents[after.nodes[-1]] in before.nodes and {*before.painted} <= {*after.painted}
    assert np.array_equal(built[-1].painted, whole.painted)
