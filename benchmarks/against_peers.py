"""The same work, done by us and by a peer. Where they take turns, the median turn counts."""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import replace
from statistics import geometric_mean, median

import gymnasium
import numpy as np
from PIL import Image

import maze
import viewer
from benchmarks.peers import HOME, ask
from benchmarks.photograph import photograph
from benchmarks.timing import (
    HD,
    at_most,
    faster,
    frame_seconds,
    poses,
    row,
    shown,
    speed_up,
    square,
    times,
    verdict,
)
from benchmarks.wad import UNITS, write_wad
from maze.bsp.build import build_tree
from maze.geometry.outline import outline_of
from maze.geometry.walls import walls_of
from maze.solvers.hosts.child import Program
from maze.solvers.race import attempt

TURNS = 3
# Run by a small process in between, since a child's peak memory starts at its parent's.
PEAK = (
    "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], "
    "check=True); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
)


def quad() -> None:
    turns = [(frame_seconds(square(40), HD, 100), ask("", "time_quad")) for _ in range(TURNS)]
    ours, theirs = map(median, zip(*turns))
    at_most("1280x720 frame, 40x40 maze", ours, "one textured quad", theirs, 1.3)


def miniworld() -> None:
    large, small, step, reset = ask("miniworld", "time_miniworld", "1280x720", "80x60")
    source = square(40)
    faster("1280x720 frame, 40x40 maze", frame_seconds(source, HD, 100), "Miniworld", large, 5)
    faster("80x60 frame, 40x40 maze", frame_seconds(source, (80, 60), 1000), "Miniworld", small, 30)
    env, rng = gymnasium.make("viewer.env:Mazewalk-v0").unwrapped, np.random.default_rng(1)
    resets = times(lambda seed: env.reset(seed=seed), range(21))
    steps = times(env.step, rng.integers(3, size=301))
    faster("Gymnasium step, 64x64 in 5x5 rooms", steps.mean(), "Miniworld", step, 1)
    faster("Gymnasium reset, with a new maze", resets.mean(), "Miniworld", reset, 1)


def vizdoom() -> None:
    source = square(40)
    spots = np.array([(pose.x, pose.y) for pose in poses(source, 100)])
    places = np.rint(walls_of(source).from_file(spots) * UNITS).astype(int).tolist()
    write_wad(source, places[0], wad := HOME / "small.wad")
    turns = [
        (
            frame_seconds(source, HD, 100, "fast"),
            ask("vizdoom", "time_vizdoom", wad, json.dumps(places), "1280x720"),
        )
        for _ in range(TURNS)
    ]
    ours, theirs = map(median, zip(*turns))
    faster("1280x720 frame, `--quality fast`", ours, "ViZDoom", theirs, 1)
    with viewer.Offscreen(source, (160, 120), quality="fast") as view:
        batched = times(view.rgb_many, [poses(source, 255)] * (TURNS + 1)) / 256
    theirs = median(
        ask("vizdoom", "time_vizdoom", wad, json.dumps(places), "160x120") for _ in batched
    )
    faster("160x120 frame in a batch, `fast`", median(batched), "ViZDoom", theirs, 0.5)


def release() -> None:
    turns = [[ask(package, "time_mazewalk") for package in ("", "release")] for _ in range(2)]
    jobs = {
        "one 64x64 frame": 1.5,
        "a 64x64 frame in a batch of 256": 4,
        "a new 10x10 maze and its first frame": 20,
        "generate and open 40,000 Voronoi rooms": 1.5,
    }
    for (job, target), ours, theirs in zip(jobs.items(), *np.min(turns, axis=0)):
        faster(job, ours, "release 1.0", theirs, target)


def size() -> None:
    mazes = square(1000), square(20)
    turns = [[frame_seconds(each, (160, 90), 600) for each in mazes] for _ in range(TURNS)]
    large, small = map(median, zip(*turns))
    at_most("160x90 frame, 1000x1000 maze", large, "ourselves at 20x20", small, 1.5)


def zdbsp() -> None:
    source = square(316)
    write_wad(source, (0, 0), wad := HOME / "large.wad")
    began = time.perf_counter()
    subprocess.run(["zdbsp", "-o", HOME / "built.wad", wad], check=True, capture_output=True)
    theirs = time.perf_counter() - began
    # A copy each time, since a maze remembers what has been worked out for it.
    ours = times(
        lambda copy: build_tree(outline_of(copy).faces.ends),
        (replace(source) for _ in range(TURNS + 1)),
    )
    faster("outline and tree, 100,000 walls", median(ours), "zdbsp", theirs, 10)


def mazelib() -> None:
    ratios = []
    for name, theirs in ask("mazelib", "time_mazelib").items():
        ours = times(
            lambda algorithm: maze.generate(algorithm, cells=(200, 200), seed=1), [name] * 4
        ).min()
        faster(f"generate 200x200, {name}", ours, "mazelib", theirs, 3)
        ratios.append(theirs / ours)
    row("their geometric mean", "", "", *speed_up(geometric_mean(ratios), 10))


def _rendered(*path: object) -> tuple[float, float]:
    """The seconds and the GiB that a new process takes from a file to its first frame."""
    render = [sys.executable, "-m", "viewer", "render", *map(str, path), "-o", str(HOME / "a.png")]
    began = time.perf_counter()
    kib = int(subprocess.check_output([sys.executable, "-c", PEAK, *render]))
    return time.perf_counter() - began, kib / 2**20


def first_frame() -> None:
    found = []
    for side in (316, 1000):
        maze.save(maze.generate("kruskal", cells=(side, side), seed=1), path := HOME / "first.maze")
        found.append(_rendered(path))
    (short, _), (long, gib) = found
    at_most("file to first frame, a million squares", long, "ourselves at 100,000", short, 12)
    row("its peak memory", f"{gib:.2f} GiB", "", "", "at most 1.5 GiB", verdict(gib <= 1.5))
    for shape in ("hex", "voronoi"):
        maze.save(maze.generate("kruskal", shape=shape, cells=(1000, 1000), seed=1), path)
        seconds, gib = _rendered(path)
        against = f"our squares: {shown(long)}", f"{seconds / long:.2f} times the time"
        row(f"the same in `{shape}`, which takes {gib:.2f} GiB", shown(seconds), *against, "", "")


def photo() -> None:
    source = maze.generate(shape="circle", cells=(20, 20), seed=1)
    photograph(source, (4000, 3000)).save(path := HOME / "photo.jpg", quality=90)
    decoding = times(lambda _: Image.open(path).load(), range(TURNS + 1)).min()
    (ours, gib), (demo, _) = _rendered(path), _rendered()
    at_most("a 12-megapixel photograph", ours, "decoding it, and the demo", decoding + demo, 5)
    row("its peak memory", f"{gib:.2f} GiB", "", "", "at most 1 GiB", verdict(gib <= 1))


def mouse() -> None:
    count = 100_000
    asking = f"for _ in range({count}): print('wallFront', flush=True); input()"
    program = Program.mouse(shlex.join([sys.executable, "-c", asking]))
    ours = attempt(square(16), program, 600, None, print).seconds / count
    began = time.perf_counter()
    with subprocess.Popen(program.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bare:
        assert bare.stdin and bare.stdout
        for _ in bare.stdout:
            os.write(bare.stdin.fileno(), b"true\n")
    theirs = (time.perf_counter() - began) / count
    against = f"a host with no maze: {1 / theirs:,.0f}", f"{ours / theirs:.2f} times the time"
    target = "at least 10,000", verdict(ours <= 1e-4)
    row("a mouse's commands a second, in `race`", f"{1 / ours:,.0f}", *against, *target)


COMPARISONS = (release, quad, miniworld, vizdoom, size, zdbsp, mazelib, first_frame, photo, mouse)
