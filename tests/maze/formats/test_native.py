"""Reading and writing .maze files."""

import io
import json
import random
import re
import warnings
from dataclasses import replace

import numpy as np
import pytest
from layouts import load
from support import (
    BROKEN,
    BROKEN_CASES,
    LEGAL_CASES,
    OPEN,
    WALL,
    Plan,
    sample,
    sample_path,
    sample_plan,
)

import maze
from maze.model.graph import facts
from maze.model.rooms import measures

pytestmark = pytest.mark.filterwarnings("error::maze.MazeWarning")

REFUSED = [name for name in BROKEN_CASES if not BROKEN_CASES[name].get("may_load")]
AWKWARD = ["l_room", "ring_and_island", "spiral_room", "polar", "dangling_listed_once"]
AWKWARD += ["poisson_small", "all_four_types", "t_junction_bricks", "offset_1e6"]


def shuffled(plan, seed):
    """The same maze with every list in a new order; and the new number of each room."""
    rng = random.Random(seed)

    def renumbered(items):
        numbers = rng.sample(range(len(items)), len(items))
        return [item for _, item in sorted(zip(numbers, items))], numbers

    points, point = renumbered(plan.points)
    lines, line = renumbered(
        [(*rng.sample([point[p], point[q]], 2), kind) for p, q, kind in plan.lines]
    )
    rooms, room = renumbered([rng.sample([line[i] for i in r], len(r)) for r in plan.rooms])
    return Plan(points, lines, rooms, room[plan.start], room[plan.exit]), room


def door_pairs(model):
    pairs = model.sides[(model.kinds == OPEN) & (model.sides >= 0).all(axis=1)]
    return sorted(map(sorted, pairs.tolist()))


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_a_legal_sample_is_read_as_numbered(name):
    plan = sample_plan(name)
    assert Plan.of(sample(name)) == plan
    assert door_pairs(sample(name)) == sorted(plan.doors.values())


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_check_describes_a_legal_sample(run, name):
    result = run("check", "--json", sample_path(name))
    assert (result.status, result.err) == (0, "")
    found = json.loads(result.out)
    for key in ("points", "lines", "rooms", "steps"):
        assert found[key] == LEGAL_CASES[name][key]
    assert found["steps"] == sample_plan(name).steps
    assert found["dead_ends"] == sample_plan(name).dead_ends


@pytest.mark.parametrize("name", REFUSED)
def test_a_broken_sample_is_refused_at_its_line(run, name):
    path, lines = BROKEN / f"{name}.maze", BROKEN_CASES[name]["at"]
    result = run("check", path)
    assert (result.status, result.out) == (2, "")
    message = re.fullmatch(rf"{re.escape(str(path))}:(\d+): \S.*\n", result.err)
    assert message, result.err
    assert not lines or int(message[1]) in lines
    with pytest.raises(maze.MazeError):
        maze.load(path)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("one_based", "1-based"),
        ("crossing_walls", "17 and 18 cross"),
        ("room_not_closed", "room 4 does not close"),
        ("decimal_comma", ":9: .*decimals with a point"),
        ("type_7", "type 7"),
        ("nan", "finite"),
        ("truncated", "cut short"),
    ],
)
def test_a_refusal_names_its_cause(name, words):
    with pytest.raises(maze.MazeError, match=words):
        maze.load(BROKEN / f"{name}.maze")


@pytest.mark.parametrize(
    ("name", "words"), [("zero_length_line", "no length"), ("t_junction_not_split", "not divided")]
)
def test_a_small_flaw_gets_a_warning_with_its_line(run, name, words):
    path = BROKEN / f"{name}.maze"
    with pytest.warns(maze.MazeWarning, match=words):
        assert maze.load(path).room_count == 6
    result = run("check", path)
    assert result.status == 0
    assert int(re.search(r"\.maze:(\d+): ", result.err)[1]) in BROKEN_CASES[name]["at"]


def test_begin_and_end_are_accepted():
    assert maze.load(BROKEN / "begin_end_kept.maze").room_count == 6


def test_a_line_in_three_rooms_is_refused():
    plan = Plan.of_squares(2, 1)
    plan.points.append((1.5, 0.5))
    plan.lines += [(1, 6, WALL), (2, 6, WALL)]
    plan.rooms.append([1, 7, 8])
    with pytest.raises(maze.MazeError, match="line 1 is in three rooms") as refusal:
        plan.load()
    assert refusal.value.line == 2 + 7 + 9 + 3


def test_numbers_left_over_are_refused(tmp_path):
    text, path = Plan.of_squares(2, 1).text(), tmp_path / "long.maze"
    path.write_text(text + "7\n")
    with pytest.raises(maze.MazeError, match="1 more number") as refusal:
        maze.load(path)
    assert refusal.value.line == text.count("\n") + 1


def test_a_file_cut_short_anywhere_is_refused(tmp_path):
    words, path = Plan.of_squares(2, 2).text().split(), tmp_path / "short.maze"
    for count in range(len(words)):
        path.write_text(" ".join(words[:count]))
        with pytest.raises(maze.MazeError):
            maze.load(path)


def test_a_changed_number_is_read_faithfully_or_refused(tmp_path):
    rng, path, refused = random.Random(1), tmp_path / "changed.maze", 0
    for _ in range(300):
        words = sample_plan("l_room").text().split()
        words[rng.randrange(2, len(words))] = rng.choice(["-1", "0", "1", "3", "2.5", "99"])
        path.write_text(text := " ".join(words))
        try:
            with warnings.catch_warnings(action="ignore", category=maze.MazeWarning):
                assert Plan.of(maze.load(path)) == Plan.parse(text)
        except maze.MazeError:
            refused += 1
    assert 100 < refused < 290


@pytest.mark.parametrize(
    "spell",
    [
        pytest.param(lambda text: text.encode("utf-16"), id="utf-16"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), id="windows"),
        pytest.param(lambda text: text.replace("\n", "# 1 2\n").encode(), id="comments"),
        pytest.param(lambda text: f"My maze\n{text}".encode(), id="title"),
        pytest.param(lambda text: "\n".join(text.split()).encode(), id="a number a line"),
    ],
)
def test_spelling_makes_no_difference(tmp_path, spell):
    plan, path = sample_plan("poisson_small"), tmp_path / "spelled.maze"
    path.write_bytes(spell(plan.text()))
    assert Plan.of(maze.load(path)) == plan


def test_a_dash_is_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(sample_path("hex").read_bytes())))
    assert json.loads(run("check", "--json", "-").out)["steps"] == 72


@pytest.mark.parametrize("name", LEGAL_CASES)
def test_saving_keeps_every_number_and_writes_one_record_a_line(tmp_path, name):
    plan, first, second = sample_plan(name), tmp_path / "1.maze", tmp_path / "2.maze"
    maze.save(sample(name), first)
    text = first.read_text()
    assert Plan.parse(text) == plan
    assert re.fullmatch(r"[-+0-9.e \n]+", text)
    assert text.count("\n") == 3 + len(plan.points) + len(plan.lines) + len(plan.rooms)
    maze.save(maze.load(first), second)
    assert second.read_text() == text


@pytest.mark.parametrize("scale", [1e-9, 1 / 3, 1e17])
def test_any_coordinates_survive_a_round_trip(tmp_path, scale):
    plan = sample_plan("poisson_small")
    plan = replace(plan, points=[((x - 7) * scale, -y * scale) for x, y in plan.points])
    maze.save(plan.load(), tmp_path / "scaled.maze")
    assert Plan.of(maze.load(tmp_path / "scaled.maze")) == plan


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("seed", range(3))
def test_shuffled_records_make_the_same_maze(tmp_path, name, seed):
    plan, new_number = shuffled(sample_plan(name), seed)
    maze.save(plan.load(), tmp_path / "shuffled.maze")
    model = maze.load(tmp_path / "shuffled.maze")
    assert Plan.of(model) == plan
    assert door_pairs(model) == sorted(plan.doors.values())
    assert facts(model) == facts(sample(name))
    assert measures(model).area[new_number] == pytest.approx(measures(sample(name)).area)


@pytest.mark.parametrize("name", AWKWARD)
def test_every_line_may_have_its_own_copies_of_its_points(name):
    plan = sample_plan(name)
    copied = replace(
        plan,
        points=[plan.points[end] for line in plan.lines for end in line[:2]],
        lines=[(2 * i, 2 * i + 1, line[2]) for i, line in enumerate(plan.lines)],
    )
    assert Plan.of(model := copied.load()) == copied
    assert np.array_equal(model.sides, sample(name).sides)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_line_has_its_rooms_on_the_right_sides(name):
    plan = sample_plan(name)
    for (a, b), rooms in zip(plan.segments, sample(name).sides.tolist()):
        left = 1e-4 * np.array([a[1] - b[1], b[0] - a[0]])
        for room, offset in zip(rooms, (left, -left)):
            assert room < 0 or plan.holds(room, (a + b) / 2 + offset)


def test_a_maze_cannot_be_changed():
    model = sample("one_room")
    with pytest.raises(ValueError, match="read-only"):
        model.kinds[0] = OPEN
    with pytest.raises(AttributeError):
        model.start = 1


def test_a_missing_file_or_folder_is_named(run, tmp_path):
    for words in (
        ("check", tmp_path / "absent.maze"),
        ("convert", sample_path("one_room"), tmp_path / "absent" / "out.maze"),
    ):
        result = run(*words)
        assert result.status == 2 and result.err.startswith(f"{words[-1]}: ")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("title", ["Assignment 2", "Jo Bloggs 12345\nMy maze", "CS559 Project 2"])
def test_a_title_may_have_a_number(title):
    text = sample_path("hex").read_text()
    assert Plan.of(load(f"{title}\n{text}")) == Plan.of(load(text))
