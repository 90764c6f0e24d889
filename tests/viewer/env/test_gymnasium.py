"""The single and vector environments, beside Gymnasium's own checker and SyncVectorEnv."""

import copy
import inspect
import os
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import maze
import viewer

pytestmark = pytest.mark.usefixtures("needs_gl")
V1, MEMORY = "viewer.env:Mazewalk-v1", "viewer.env:MazewalkMemory-v0"
EXAMPLES = Path(__file__).parents[3] / "examples"
SMALL = {"size": (16, 12), "generate": {"cells": (2, 2), "braid": 1}}


def test_it_keeps_gymnasiums_rules():
    options = {"distance": True, "labels": True, "render_mode": "rgb_array", **SMALL}
    with gymnasium.make(MEMORY, **options) as env:
        check_env(env.unwrapped, skip_render_check=True, skip_close_check=True)
        assert np.array_equal(env.reset(seed=1)[0]["rgb"], env.render())


def test_the_rim_has_the_colour_of_the_ball_in_the_goals_room():
    field = maze.from_grid([[False] * 3] * 3)
    with gymnasium.make(MEMORY, maze=field, balls=2, distance=True, labels=True) as env:
        for seed in range(4):
            goal = env.reset(seed=seed, options={"start": viewer.Pose(1.5, 1.5)})[1]["goal"]
            dx, dy = maze.centres(field)[goal] - 1.5
            start = viewer.Pose(1.5, 1.5, np.degrees(np.arctan2(dy, dx)))
            seen, _ = env.reset(seed=seed, options={"start": start})
            label = seen["labels"][:, 32].max()
            is_ball = seen["labels"] == label
            ball, rim = seen["rgb"][is_ball].mean(axis=0), seen["rgb"][0, 0]
            assert label >= 3 and ball.argmin() == rim.argmin()
            to_surface = np.hypot(np.hypot(dx, dy) / 0.85, 0.68 - 0.2) - 0.2
            assert seen["distance"][is_ball].min() == pytest.approx(to_surface, abs=0.02)


def test_twins_go_on_alike_through_the_wrappers():
    env = gymnasium.make(MEMORY, max_episode_steps=6, **SMALL)
    env.reset(seed=1)
    env.step(2)
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    first, *others = [[*(each.step(2) for _ in range(5)), each.reset()] for each in twins]
    assert first[4][3] and all(data_equivalence(first, other) for other in others)
    for each in twins:
        each.close()


@pytest.mark.parametrize("name", [V1, MEMORY])
def test_the_batch_gives_what_gymnasiums_own_vector_gives(name):
    def play(mode):
        options = {"max_episode_steps": 18, "labels": True, "render_mode": "rgb_array", **SMALL}
        envs = gymnasium.make_vec(name, 3, mode, **options)
        results = [envs.reset(seed=[5, 1, 9]), envs.reset(seed=4)]
        for step, row in enumerate(np.random.default_rng(1).choice(3, (40, 3), p=(0.35, 0, 0.65))):
            results.append(envs.step(row))
            if step == 12:
                mask = np.array([True, False, True])
                start = viewer.Pose(0.5, 0.5, 45)
                results.append(envs.reset(options={"reset_mask": mask, "start": start}))
        assert np.array_equal(envs.render(), results[-1][0]["rgb"])
        assert results[-1][0] in envs.observation_space
        envs.close()
        return results

    ours, theirs = play("vector_entry_point"), play("sync")
    assert data_equivalence([each[1:] for each in ours], [each[1:] for each in theirs], exact=True)
    assert any(each[1].any() for each in ours if len(each) == 5), "no reward was compared"
    for key in ("rgb", "labels"):
        got, wanted = (np.array([each[0][key] for each in side], int) for side in (ours, theirs))
        assert (abs(got - wanted) > (24 if key == "rgb" else 0)).mean() < 0.02


def test_there_is_no_maze_before_the_first_reset():
    with gymnasium.make(V1, **SMALL) as env:
        with pytest.raises(AttributeError, match="until the first reset"):
            _ = env.unwrapped.maze
        env.reset(seed=1)
        assert isinstance(env.unwrapped.maze, maze.Maze)


def test_a_wrapped_batch_can_be_pickled_and_refuses_bad_input():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(V1, 2, max_episode_steps=2, **SMALL))
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    envs.step([0, 0])
    twin = pickle.loads(pickle.dumps(envs))
    for actions, cause in (([0, 3], "an action is"), ([0], r"shape \(2,\)")):
        with pytest.raises(maze.MazeError, match=cause):
            envs.step(actions)
    ours, its = (each.step([1, 1])[4] for each in (envs, twin))
    assert ours["episode"]["l"].tolist() == [2, 2] and np.array_equal(ours["yaw"], its["yaw"])
    with pytest.raises(maze.MazeError, match="a list of 2"):
        envs.reset(seed=[1])
    envs.close()
    twin.close()


def test_human_mode_shows_the_frame_in_a_window(display):
    program = f"""
import gymnasium, numpy as np
from PIL import ImageGrab
with gymnasium.make({MEMORY!r}, render_mode="human") as env:
    env.reset(seed=1)
    frame = [env.step(0)[0] for _ in range(3)][-1]
    screen = np.asarray(ImageGrab.grab(), int)[5:640:10, 5:640:10]
print(frame.std() > 10, abs(screen - frame).max() < 3)
"""
    variables = {**os.environ, "DISPLAY": display}
    said = subprocess.check_output([sys.executable, "-c", program], env=variables, timeout=60)
    assert said == b"True True\n"


def test_the_baselines_with_a_plan_find_every_ball():
    script = runpy.run_path(EXAMPLES / "baselines.py")
    follower, reader = (
        script["play"]("Mazewalk-v1", 3, script[agent], 6)
        for agent in ("WallFollower", "MapReader")
    )
    assert follower[0] == reader[0] == [1] * 6 and sum(reader[1]) < sum(follower[1])


def test_the_data_set_agrees_with_its_own_maze(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["dataset.py", str(tmp_path), "--mazes=1", "--frames=3"])
    runpy.run_path(EXAMPLES / "dataset.py", run_name="__main__")
    with np.load(tmp_path / "0000.npz") as saved:
        with viewer.Offscreen(maze.load(tmp_path / "0000.maze"), (128, 96)) as view:
            again = view.distance(viewer.Pose(*saved["poses"][2]))
        assert np.isclose(saved["distance"][2], again, rtol=0.01).mean() > 0.9
        assert np.array_equal(np.isinf(saved["distance"]), saved["labels"] == 0)


def test_a_batch_that_is_too_large_is_refused():
    with pytest.raises(maze.MazeError, match="num_envs is limited to 10,000"):
        gymnasium.make_vec(V1, 10**8)
    with pytest.raises(maze.MazeError, match="lower num_envs or size"):
        gymnasium.make_vec(V1, 1000, size=(8000, 8000))


def test_a_misspelt_option_is_refused_at_once_with_the_right_ones():
    with pytest.raises(maze.MazeError, match=r"no option 'thme'.* theme,"):
        gymnasium.make(V1, thme="ice")
    with pytest.raises(maze.MazeError, match=r"no option of generate 'cels'.* cells,"):
        gymnasium.make(V1, generate={"cels": (3, 3)})


def test_every_option_of_offscreen_is_an_option_of_an_environment():
    _, *options = inspect.signature(viewer.Offscreen).parameters.values()
    with gymnasium.make(V1, **{each.name: each.default for each in options}) as env:
        assert env.reset(seed=1)[0].shape == (360, 640, 3)


def test_small_numpy_integers_do_not_overflow_as_a_size_or_a_seed():
    envs = gymnasium.make_vec(V1, 2, size=np.array([32, 16], np.uint8))
    frames, infos = envs.reset(seed=np.uint8(255))
    assert frames.shape == (2, 16, 32, 3)
    assert data_equivalence(infos, envs.reset(seed=[255, 256])[1])
    envs.close()
