"""Things, against a ray caster that uses no tree and solves an equation for every shape."""

from math import radians

import numpy as np
import pytest
from PIL import Image
from support import HALF_WALL, OPEN, WALL, WILDCARD, Plan

import maze
from maze.geometry.outline import PICTURE
from viewer import Offscreen, Pose, Thing
from viewer.base.camera import Camera
from viewer.offscreen.headless import HeadlessRenderer
from viewer.render.frame import PaintMode, plan_frame
from viewer.render.quality import Look
from viewer.render.scene import scene_of
from viewer.render.things import place_things
from viewer.ui.compose import Composition

pytestmark = pytest.mark.usefixtures("needs_gl")

SIZE = (96, 54)
FIELD = maze.from_grid(np.zeros((7, 7), bool), start=(0, 0), exit=(5, 3))
AT_THE_EXIT = Pose(4, 3.5, 0, -10)
MAGENTA = "#ff00ff"


@pytest.fixture(scope="module")
def shared_view(needs_gl):
    with Offscreen(FIELD, SIZE, textures=False, glass=True, beam=False) as view:
        yield view


@pytest.fixture
def view(shared_view):
    shared_view.set_maze(FIELD)
    return shared_view


@pytest.fixture(scope="module")
def renderer(needs_gl):
    renderer = HeadlessRenderer(FIELD, SIZE, 90, "brick", "fast")
    yield renderer
    renderer.close()


def hall(kind):
    """Three rooms in a row. The line between the first two is of this kind."""
    return Plan.of_squares(3, 1, lambda a, b: kind if a[0] == b[0] == 1 else OPEN).load()


def magenta(picture):
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    return (red > green + 60) & (blue > green + 60)


def rays_of(view, pose):
    yaw, pitch = radians(pose.yaw), radians(pose.pitch)
    ahead = np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    row, column = np.indices(SIZE[::-1]).reshape(2, -1) + 0.5
    in_camera = np.linalg.solve(view.intrinsics, [column, row, np.ones(len(row))]).T
    rays = in_camera @ [right, np.cross(ahead, right), ahead]
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


def entry(shape, eye, rays):
    """How far each ray goes before it enters a shape of radius 1 that stands at the origin."""
    with np.errstate(invalid="ignore", divide="ignore"):
        if shape == "box":
            sides = (np.array([[(-1, -1, 0)], [(1, 1, 2)]]) - eye) / rays
            near, far = sides.min(axis=0).max(axis=1), sides.max(axis=0).min(axis=1)
            return np.where((near > 0) & (near < far), near, np.inf)
        weights, middle, level = ((1, 1, 1), 1, 1) if shape == "ball" else ((1, 1, -0.25), 2, 0)
        start = eye - (0, 0, middle)
        a, b, c = rays**2 @ weights, rays * start @ weights, start**2 @ weights - level
        near = (-b - np.sqrt(b * b - a * c)) / a
        height = eye[2] + near * rays[:, 2]
        return np.where((near > 0) & (height >= 0) & (height <= 2), near, np.inf)


def cast(view, things, pose):
    """The labels and distances. Those of the bare maze are tested in test_pixels.py."""
    view.set_things([])
    labels, nearest = view.labels(pose).ravel(), view.distance(pose).ravel()
    eye, rays = np.array([pose.x, pose.y, pose.height or view.eye_height]), rays_of(view, pose)
    for index, thing in enumerate(things):
        radius = thing.size / 2
        met = radius * entry(thing.shape, (eye - (thing.x, thing.y, 0)) / radius, rays)
        labels[met < nearest] = 3 + index
        nearest = np.minimum(nearest, met)
    return labels, nearest


@pytest.mark.parametrize("shape", ["ball", "box", "cone"])
@pytest.mark.parametrize("grid", ["hex", "square", "open"])
def test_things_hide_and_are_hidden_as_a_ray_caster_says(view, shape, grid):
    world = FIELD
    if grid != "open":
        world = maze.generate(shape=grid, cells=(6, 6), seed=2, half_walls=0.5, braid=0.5)
    view.set_maze(world)
    random, unit, centres = np.random.default_rng(3), view.wall_height, maze.centres(world)
    places = centres + random.uniform(-0.05, 0.05, centres.shape)
    things = [Thing(*place, shape, size=random.uniform(0.2, 0.65) * unit) for place in places]
    poses = []
    for height, pitch in [(None, -15), (None, -60), (0.9, 0), (1.5, -35), (4, -90)] * 2:
        x, y = random.choice(centres) + random.uniform(-0.25, 0.25, 2)
        poses.append(Pose(x, y, random.uniform(0, 360), pitch, height and height * unit))
    labels, nearest = map(np.array, zip(*(cast(view, things, pose) for pose in poses)))

    view.set_things(things)
    painted = view.labels_many(poses).reshape(labels.shape)
    shown = labels >= 3
    assert shown.sum() > 2000
    assert (painted != labels).sum() < (0.002 if shape == "ball" else 0.03) * shown.sum()
    agreed = shown & (painted == labels)
    errors = view.distance_many(poses).reshape(labels.shape)[agreed] - nearest[agreed]
    assert np.percentile(np.abs(errors), 97) < 0.02 * unit
    assert (view.labels(poses[0]).ravel() != painted[0]).mean() < 0.002


def test_labels_tell_sky_ground_and_wall_and_a_new_maze_has_no_things(view):
    view.set_things([Thing(3.5, 3.5)])
    pose = Pose(2, 3.5)
    labels = view.labels(pose)
    assert labels.dtype == np.int32
    assert labels[[0, 27, 40, 53], 48].tolist() == [0, 2, 3, 1]
    view.set_maze(FIELD)
    assert view.labels(pose).max() == 2


@pytest.mark.parametrize("shape", ["ball", "box", "cone", "coin"])
def test_a_thing_has_its_colour_where_it_has_its_label_and_darkens_the_ground(view, shape):
    pose = Pose(2.7, 3.5, 0, -40)
    bare = view.rgb(pose).astype(int)
    view.set_things([Thing(3.5, 3.5, shape, MAGENTA)])
    picture, labels = view.rgb(pose), view.labels(pose)
    assert magenta(picture)[labels == 3].mean() > 0.9
    assert magenta(picture)[labels != 3].mean() < 0.02
    assert ((bare - picture).min(axis=2) > 15)[labels == 1].sum() > 20


@pytest.mark.parametrize("shape", ["ball", "box"])
def test_an_eye_inside_a_thing_sees_out_of_it(view, shape):
    pose = Pose(3.5, 3.5, 30, -20)
    bare = view.labels(pose)
    view.set_things([Thing(3.5, 3.5, shape, size=view.wall_height)])
    assert np.array_equal(view.labels(pose), bare)


def test_a_thing_shows_through_glass_but_not_through_a_wall(view):
    pose = Pose(0.3, 0.5, 0, -20)
    for kind, shows in ((HALF_WALL, True), (WALL, False)):
        view.set_maze(hall(kind))
        view.set_things([Thing(1.3, 0.5, colour=MAGENTA, size=0.25)])
        assert magenta(view.rgb(pose)).any() == shows
        assert view.labels(pose).max() == 2


def test_a_board_shows_its_picture_upright_from_every_side(view, tmp_path):
    pixels = np.zeros((20, 40, 4), np.uint8)
    pixels[:, :20] = (255, 0, 255, 255)
    pixels[10:, 20:] = (0, 255, 0, 255)  # The top right quarter is clear.
    Image.fromarray(pixels).save(path := tmp_path / "flag.png")
    view.set_things([Thing(3.5, 3.5, "picture", size=0.8, picture=path)])
    for pose in (Pose(2.3, 3.5, 0), Pose(3.5, 4.7, -90)):
        is_board, is_left = view.labels(pose) == 3, magenta(view.rgb(pose))
        assert is_board.sum() == pytest.approx(0.75 * 32 * 16, rel=0.1)
        assert is_left[:, :48].sum() == pytest.approx(16 * 16, rel=0.15)
        assert is_board[:, 50:].nonzero()[0].min() > is_left.nonzero()[0].min() + 5


def test_things_that_cannot_be_drawn_are_refused_and_the_last_ones_stay(view, tmp_path):
    view.set_things([Thing(3.5, 3.5)])
    for things, message in (
        ([Thing(1, 1, size=2)], "at most"),
        ([(1, 1)], "a Thing is needed"),
        (Thing(1, 1), "a list of things"),
        ([Thing(1e30, 1)], "within"),
        ([Thing(1, 1, "picture", picture=tmp_path / "lost.png")], r"lost\.png"),
    ):
        with pytest.raises(maze.MazeError, match=message):
            view.set_things(things)
    assert view.labels(Pose(2, 3.5)).max() == 3


def shot(renderer, pose, look, **shown):
    camera = Camera.at(pose, renderer.scene.walls, 90, SIZE)
    frame = plan_frame(renderer.scene, camera, look.mode, **shown)
    return renderer.picture(Composition(frame, look), 1)


def test_things_follow_the_modes_of_painting(renderer):
    things = place_things([Thing(3.5, 3.5, colour=MAGENTA)], renderer.scene)

    def ball_pixels(things=things, **mode):
        look = Look(mode=PaintMode(**mode), beam=False)
        return magenta(shot(renderer, Pose(2.5, 3.5), look, things=things)).sum()

    assert ball_pixels() == ball_pixels(cull_hidden=False) == ball_pixels(limit=1000) > 100
    assert ball_pixels(limit=0) == ball_pixels(things.without([0])) == 0


@pytest.mark.parametrize("pose", [AT_THE_EXIT, Pose(5.5, 3.5, 0, -90, 2)])
def test_the_trophy_turns_and_is_only_a_marker(renderer, pose):
    def changed(look):
        return (shot(renderer, pose, look) != shot(renderer, pose, look, time=2)).any(axis=2).sum()

    assert changed(Look()) > 5
    assert changed(Look(beam=False)) == 0
    assert renderer.pictures([pose], Look(measure="label")).max() <= 2


def test_the_figure_points_where_the_walker_looks(renderer):
    above, look = Pose(3.5, 3.5, 90, -90, 1.6), Look(beam=False)
    for yaw, side in ((0, 1), (180, -1)):
        figure = Pose(3.5, 3.5, yaw)
        is_white = shot(renderer, above, look, figure=figure).min(axis=2) > 190
        assert side * (is_white.nonzero()[1].mean() - 47.5) > 1


def test_pictures_are_hung_in_the_order_of_the_lines():
    world = Plan.of_squares(12, 1, lambda a, b: WILDCARD).load()
    scene = scene_of(world)
    hung = scene.faces.kinds == PICTURE
    places = scene.walls.to_file(scene.faces.ends[hung].mean(axis=1))
    lines = world.points[world.lines[world.kinds == WILDCARD]].mean(axis=1)
    nearest = np.linalg.norm(places[:, None] - lines, axis=2).argmin(axis=1)
    assert scene.faces.variants[hung].tolist() == nearest.tolist()
    assert len(lines) > 8


def test_indoors_a_things_shadow_is_the_same_in_the_first_maze_as_in_later_ones():
    with Offscreen(FIELD, SIZE, theme="dungeon", beam=False) as view:

        def ball_in(world):
            view.set_maze(world)
            view.set_things([Thing(3.5, 3.5)])
            return view.rgb(Pose(4.5, 3.5, 180, -20))

        first = ball_in(FIELD)
        ball_in(maze.from_grid(np.zeros((9, 9), bool)))
        assert np.array_equal(first, ball_in(FIELD))
