"""Mean seconds a frame in Miniworld's 40x40 maze, at each of the sizes given as WxH.

Then those of a step and of a reset, in its environment of 5x5 rooms.
"""

import json
import sys
import time
import timeit

import pyglet

pyglet.options["headless"] = True
sys.setrecursionlimit(20_000)  # its generator recurses once a room


def main() -> None:
    import numpy as np
    from miniworld.envs import Maze
    from miniworld.opengl import FrameBuffer

    world, rng, means = Maze(num_rows=40, num_cols=40), np.random.default_rng(1), []
    for size in sys.argv[1:]:
        target, times = FrameBuffer(*map(int, size.split("x")), 8), []  # as it makes its own
        for _ in range(25):
            room = world.rooms[rng.integers(40 * 40)]
            world.agent.pos, world.agent.dir = (
                np.array([room.mid_x, 0, room.mid_z]),
                rng.uniform(0, 7),
            )
            began = time.perf_counter()
            frame = world.render_obs(target)
            times.append(time.perf_counter() - began)
        assert frame.std() > 2, "the frame is blank"
        means.append(float(np.mean(times[1:])))
    small = Maze(num_rows=5, num_cols=5, obs_width=64, obs_height=64)
    small.reset(seed=1)
    means.append(timeit.timeit(lambda: small.step(int(rng.integers(3))), number=300) / 300)
    means.append(timeit.timeit(small.reset, number=20) / 20)
    print(json.dumps(means))


main()
