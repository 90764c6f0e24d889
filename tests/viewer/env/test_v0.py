import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import maze

pytestmark = pytest.mark.usefixtures("needs_gl")
NAME = "viewer.env:Mazewalk-v0"


@pytest.mark.parametrize("options", [{}, {"distance": True, "generate": {"shape": "hex"}}])
def test_it_keeps_gymnasiums_rules(options):
    with gymnasium.make(NAME, render_mode="rgb_array", size=(24, 16), **options) as env:
        check_env(env.unwrapped)
        seen = [(env.reset(seed=seed), env.unwrapped.maze.kinds)[1] for seed in (1, 1, 2)]
        assert np.array_equal(*seen[:2]) and not np.array_equal(*seen[1:])


def test_the_exit_rewards_and_the_limit_truncates(tmp_path):
    (path := tmp_path / "row.txt").write_text("######\n#S  E#\n######\n")
    with gymnasium.make(NAME, maze_file=path, max_episode_steps=12) as env:
        env.reset()
        steps = [env.step(2)[1:4] for _ in range(10)]
        assert steps == [(0, False, False)] * 9 + [(1, True, False)]
        env.reset()
        assert [env.step(0)[3] for _ in range(12)] == [False] * 11 + [True]
        assert [env.step(2)[4]["hit"] for _ in range(2)] == [False, True]
        for wrong in (3, np.array([0, 1])):
            with pytest.raises(maze.MazeError, match="an action is"):
                env.step(wrong)


def test_it_runs_in_worker_processes():
    program = (
        f"import gymnasium; envs = gymnasium.make_vec({NAME!r}, 2, vectorization_mode='async');"
        "envs.reset(seed=1); frames = envs.step([2, 0])[0]; envs.close();"
        "print(frames.shape, (frames[0] != frames[1]).any())"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60)
    assert said == "(2, 64, 64, 3) True\n"
