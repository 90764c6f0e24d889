"""Legal but odd mazes, and likely slips in the use of the Python interface."""

import copy
import pickle

import numpy as np
import pytest
from support import WALL, Plan, crosses, sample, sample_path, sample_plan

import maze
import viewer
from maze.model.grid import grid_of


def two_rooms(points=(), walls=()):
    """Two squares of side 1, with extra points, and walls between those that no room lists."""
    plan = Plan.of_squares(2, 1, exit=1)
    first = len(plan.points)
    lines = [*plan.lines, *((first + p, first + q, WALL) for p, q in walls)]
    return Plan([*plan.points, *points], lines, plan.rooms, plan.start, plan.exit).load()


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda made: pickle.loads(pickle.dumps(made))]
)
def test_a_used_maze_can_be_copied_and_stays_frozen(duplicate):
    made = maze.generate(cells=(5, 5), seed=1)
    route, again = maze.solve(made), duplicate(made)
    assert maze.solve(again) == route and not again.kinds.flags.writeable


@pytest.mark.parametrize("stray", [(6, 4), (7000, 7000)])
def test_a_stray_point_does_not_widen_a_grid(stray):
    assert grid_of(two_rooms([stray])).rooms.shape == (1, 2)


def test_the_walker_does_not_start_in_a_cage():
    corners = [(0.3, 0.3), (0.7, 0.3), (0.7, 0.7), (0.3, 0.7)]
    pose = viewer.Walker(two_rooms(corners, [(0, 1), (1, 2), (2, 3), (3, 0)])).pose
    assert max(abs(pose.x - 0.5), abs(pose.y - 0.5)) > 0.2


def test_the_walker_does_not_start_staring_at_a_dangling_wall():
    pose = viewer.Walker(sample("dangling_unlisted")).pose
    eye, yaw = np.array([pose.x, pose.y]), np.radians(pose.yaw)
    ahead = eye + 1.5 * np.array([np.cos(yaw), np.sin(yaw)])
    assert not np.any(crosses(eye, ahead, sample_plan("dangling_unlisted").barriers))


@pytest.mark.parametrize(("move", "x"), [((1, 100), 1.5), ((3, 1e4), 3.5), ((1e8, 1e9), 299.79)])
def test_a_long_move_slides_all_its_way(move, x):
    walker = viewer.Walker(maze.from_grid(np.zeros((1, 300), bool), (0, 0), (299, 0)))
    walker.move(*move)
    assert walker.pose.x == pytest.approx(x, abs=0.02)


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda made: viewer.Walker("garden.maze"), "maze.load"),
        (lambda made: viewer.Offscreen("garden.maze"), "maze.load"),
        (lambda made: maze.solve("garden.maze"), "maze.load"),
        (lambda made: viewer.Offscreen(made, size="64x36"), "two whole numbers"),
        (lambda made: viewer.Offscreen(made, fov=None), "field of view"),
        (lambda made: viewer.Pose(1, float("nan")), "finite"),
        (lambda made: maze.generate(braid="0.2"), "0 to 1"),
        (lambda made: maze.load(sample_path("hex"), wall=1), "string of characters"),
        (lambda made: maze.load(None), "name or path"),
        (lambda made: maze.save(made, 1), "name or path"),
        (lambda made: maze.generate(["prim"]), "no algorithm"),
        (lambda made: viewer.Offscreen(made, theme=1), "name or path"),
        (lambda made: maze.load("a" * 300), "too long"),
        (lambda made: maze.save(made, "a" * 300 + ".maze"), "too long"),
    ],
)
def test_slips_get_a_clear_error(slip, words):
    with pytest.raises(maze.MazeError, match=words):
        slip(two_rooms())


def test_numpy_scalars_become_floats():
    walker = viewer.Walker(two_rooms())
    walker.turn(np.float16(3))
    assert type(walker.pose.yaw) is type(viewer.Pose(1, 1, np.int8(3)).yaw) is float


def test_a_mistyped_command_is_named(run):
    status, _, err = run("sovle", "garden.maze")
    assert status == 2 and "did you mean solve?" in err


@pytest.mark.parametrize(("at", "buried"), [("1,0", True), ("1,0.5", False)])
def test_render_warns_of_an_eye_inside_a_wall(run, needs_gl, tmp_path, at, buried):
    maze.save(two_rooms(), path := tmp_path / "two.maze")
    status, _, err = run("render", path, "--at", at, "--size", "16x9", "-o", tmp_path / "a.png")
    assert (status, "inside a wall" in err) == (0, buried)
