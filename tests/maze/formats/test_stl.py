"""Models to print. Each is judged by the triangles in its file, as a printer's program sees it."""

import re

import numpy as np
import pytest
import shapely
import trimesh
from support import sample_path

import maze

WALL, HALF_WALL = 1, 2
BASE = 2  # This is the height of the floor, in millimetres.


def solid(path):
    mesh = trimesh.load(path)
    assert mesh.is_volume and mesh.body_count == 1
    return mesh


def above(mesh, height):
    """The part of the plane in which the model is higher than this."""
    is_top = (mesh.face_normals[:, 2] > 0.9) & (mesh.triangles_center[:, 2] > height)
    return shapely.union_all(shapely.polygons(mesh.triangles[is_top][..., :2]))


def placing(made, mesh):
    """A function from the maze's points to the model's, found by matching their outer walls."""
    low, high = made.points[made.lines].min((0, 1)), made.points[made.lines].max((0, 1))
    model_low, model_high = np.reshape(above(mesh, BASE + 0.1).bounds, (2, 2))
    span = model_high - model_low
    scale = (span[0] - span[1]) / ((high - low) @ (1, -1))  # The walls' thickness cancels out.
    return lambda points: (points - (low + high) / 2) * scale + (model_low + model_high) / 2


def can_roll(mesh, diameter, start, exit):
    free = shapely.box(-99, -99, 999, 999) - above(mesh, BASE + 0.1).buffer(diameter / 2)
    return any(shapely.contains_xy(part, [start, exit]).all() for part in shapely.get_parts(free))


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "voronoi"])
def test_the_stated_marble_reaches_the_exit_between_printable_walls(run, tmp_path, shape):
    made = maze.generate("kruskal", shape=shape, cells=(9, 4), seed=2, half_walls=0.3)
    maze.save(made, source := tmp_path / "a.maze")
    said = run("convert", source, path := tmp_path / "a.stl", "--width", 60).err
    mesh = solid(path)
    assert "warning" not in said
    assert mesh.extents[0] == pytest.approx(60) and mesh.bounds[0, 2] == 0

    place = placing(made, mesh)
    marble = float(re.search(r"up to ([\d.]+) mm", said)[1])
    ends = place(maze.centres(made)[[made.start, made.exit]])
    assert can_roll(mesh, marble, *ends) and not can_roll(mesh, 1.4 * marble, *ends)

    middles = shapely.points(place(made.points[made.lines].mean(axis=1)))
    stops_marble = above(mesh, BASE + marble / 2)
    thick_enough = stops_marble.buffer(-0.395).buffer(0.395)  # Anything under 0.79 mm vanishes.
    assert thick_enough.contains(middles[made.kinds > 0]).all()
    highest = above(mesh, mesh.extents[2] - 0.01)
    assert highest.contains(middles[made.kinds == WALL]).all()
    assert not highest.contains(middles[made.kinds == HALF_WALL]).all()


@pytest.mark.parametrize("gaps", [False, True])
def test_gaps_let_the_marble_in_from_outside(run, tmp_path, gaps):
    path = tmp_path / "a.stl"
    run("generate", "--cells", "5x5", "--seed", 1, "-o", path, *(["--gaps"] if gaps else []))
    assert can_roll(solid(path), 14, (-50, -50), (60, 60)) == gaps


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "options", [{"algorithm": "random-fill"}, {"mask": "cat"}, {"shape": "circle"}], ids=str
)
def test_blocks_holes_and_curves_are_watertight(tmp_path, options, seed):
    made = maze.generate(**options, cells=(12, 12), seed=seed, half_walls=seed / 4)
    maze.save(made, path := tmp_path / "a.STL")
    assert solid(path).extents.max() == pytest.approx(120)


def test_blocks_are_filled_and_those_that_touch_at_a_corner_are_joined(tmp_path):
    rows = ["######", "#    #", "# #  #", "#  # #", "#    #", "######"]
    maze.save(maze.from_grid([[c == "#" for c in row] for row in rows]), path := tmp_path / "a.stl")
    tops = above(solid(path), BASE + 0.1)
    assert len(shapely.get_parts(tops)) == 2
    assert shapely.contains_xy(tops, [(51, 69), (60, 60), (69, 51)]).all()


@pytest.mark.parametrize("name", ["offset_1e6", "one_room", "ring_and_island", "unsolvable"])
def test_odd_mazes_are_watertight(run, tmp_path, name):
    said = run("convert", sample_path(name), path := tmp_path / "a.stl").err
    assert solid(path).extents[:2].max() == pytest.approx(120)
    assert ("no route" in said) == (name == "unsolvable")


@pytest.mark.parametrize("shape", ["square", "voronoi"])
def test_the_warning_names_the_least_width_that_ends_it(run, tmp_path, shape):
    command = [
        "generate",
        "--shape",
        shape,
        "--cells",
        "7x7",
        "--seed",
        3,
        "-o",
        tmp_path / "a.stl",
    ]
    needed = int(re.search(r"too thin.*--width (\d+)", run(*command, "--width", 9).err)[1])
    assert "too thin" in run(*command, "--width", needed - 1).err
    assert "warning" not in run(*command, "--width", needed).err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--width 0 -o a.stl", "--width: it must be from 1 to"),
        ("--width 90 -o a.png", "only an .stl model has a --width"),
        ("--cells 2000x2000 -o a.stl", "limit of 30,000"),
    ],
)
def test_bad_requests_write_nothing(run, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in run("generate", *words.split()).err
    assert not list(tmp_path.iterdir())


def test_a_maze_past_the_limit_is_refused(tmp_path):
    with pytest.raises(maze.MazeError, match="limit of 30,000"):
        maze.save(maze.generate("sidewinder", cells=(180, 180), seed=1), tmp_path / "a.stl")
