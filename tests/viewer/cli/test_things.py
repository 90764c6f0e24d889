"""Things files and coins, as the commands use them."""

import re

import numpy as np
import pytest
import trimesh
from PIL import Image
from support import Plan

import maze
from maze import MazeError
from maze.formats.reading import read
from viewer.base.thing import Thing
from viewer.game.coins import rooms_for_coins
from viewer.game.things_file import read_things

HALL = "#######\n#S   E#\n#######\n"
LISTED = [Thing(2.5, 1.5, "cone", "teal", 0.25), Thing(4.5, 1.25)]
SAVED_AS = {
    "plain": "x,y,shape,colour,size\n2.5,1.5,cone,teal,0.25\n4.5,1.25\n",
    "European": "Size;X;Y;Shape;Colour\r\n0,25;2,5;1,5;Cone;teal\r\n;4,5;1,25;;\r\n;;;;\r\n",
    "titled": 'My things\n\n"x"\t"y"\tshape\tcolor\tsize\tnote\n2.5\t1.5\tcone \tteal\t.25\tnew\n'
    "\n4.5\t1.25",
}


@pytest.fixture(autouse=True)
def hall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hall.txt").write_text(HALL)
    return maze.load("hall.txt")


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_gives_the_same_things_however_it_was_saved(name, hall, tmp_path):
    (tmp_path / "things.csv").write_text(SAVED_AS[name], encoding="utf-8-sig", newline="")
    assert read_things("things.csv", hall) == (LISTED, [])


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("a,b\n1,2", 1, "lacks a heading"),
        ("x,y,colur\n1,1,red", 1, "did you mean colour"),
        ("x,y,x\n1,1,1", 1, "twice"),
        ("x,y\n1,1\n\n2", 4, "y is missing"),
        ("x,y\n2,5,1,5", 2, "more cells"),
        ("x,y,shape\n1,1,ball\n1,1,egg", 3, "no shape 'egg'"),
        ("x,y,colour\n1,1,reddish", 2, "not a colour"),
        ("x,y,size\n1,1,40", 2, "at most"),
        ("x,y,size\n1,1,0", 2, "above 0"),
        ("x,y,picture\n1,1,cat.png", 2, "cat.png: there is no such file"),
        ("x,y,shape\n1,1,picture", 2, "needs a picture"),
        ("x,y\n" + "1,1\n" * 100_001, None, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_row_is_named_by_its_line(text, line, cause, hall, tmp_path):
    (tmp_path / "things.csv").write_text(text)
    with pytest.raises(MazeError, match=cause) as refusal:
        read_things("things.csv", hall)
    assert refusal.value.line == line


def test_a_thing_outside_the_maze_is_warned_of(hall, tmp_path):
    (tmp_path / "things.csv").write_text("x,y\n2,1\n250,150")
    (warning,) = read_things("things.csv", hall)[1]
    assert warning.line == 3 and "outside the maze" in warning.cause


def test_a_things_file_is_never_written_over(run, tmp_path):
    (tmp_path / "things.csv").write_text(SAVED_AS["plain"])
    assert run("record", "hall.txt", "--things", "things.csv", "-o", "things.csv").status == 2
    assert (tmp_path / "things.csv").read_text() == SAVED_AS["plain"]


@pytest.mark.parametrize("seed", range(8))
def test_coins_go_to_dead_ends_first_and_never_to_an_end(seed):
    made = maze.generate(shape=("square", "hex")[seed % 2], cells=(6, 6), seed=seed)
    doors = np.bincount(np.ravel(list(Plan.of(made).doors.values())))
    dead_ends = set(np.flatnonzero(doors == 1).tolist()) - {made.start, made.exit}
    assert set(rooms_for_coins(made, len(dead_ends))) == dead_ends
    everywhere = rooms_for_coins(made, 1000)
    assert sorted([*everywhere, made.start, made.exit]) == list(range(made.room_count))


def test_the_dots_of_a_pac_man_layout_are_coins(tmp_path):
    (tmp_path / "level.lay").write_text("%%%%%%%\n%P.. o%\n% %%%.%\n%. G  %\n%%%%%%%\n")
    assert read("level.lay").coins == [1, 2, 6, 7]
    (tmp_path / "search.lay").write_text("%%%%%%%\n%P    %\n% %%% %\n%.    %\n%%%%%%%\n")
    assert read("search.lay").coins == []


def test_converting_warns_that_a_files_coins_are_left_out(run, tmp_path):
    (tmp_path / "level.txt").write_text("#######\n#S C E#\n#######\n")
    assert "marks 1 of them" in run("convert", "level.txt", "a.maze", "--legend", "C=coin").err
    assert "coins" not in run("convert", "level.txt", "b.maze", "--legend", "C=floor").err
    for command in ("solve", "book"):
        assert "marks 1 of them" in run(command, "level.txt", "-o", "a.pdf", "--legend=C=coin").err


def test_a_model_holds_the_things_where_they_stand(run, tmp_path):
    (tmp_path / "in").mkdir()
    Image.new("RGB", (8, 8), "blue").save("in/cat.png")
    shapes = ["ball", "box", "cone", "coin", "ball"]
    rows = [f"{1.5 + n},1.5,{shape},0.5," for n, shape in enumerate(shapes)] + [
        "3,1.2,,0.5,cat.png"
    ]
    (tmp_path / "in/things.csv").write_text("\n".join(["x,y,shape,size,picture", *rows]))
    assert run("convert", "hall.txt", "hall.glb", "--things", "in/things.csv").status == 0
    model = trimesh.load("hall.glb")
    for number, (shape, x) in enumerate([*zip(shapes, np.arange(1.5, 6)), ("picture", 3)], 1):
        transform, name = model.graph[f"{shape} {number}"]
        low, high = model.geometry[name].copy().apply_transform(transform).bounds
        assert [low[0], high[0], low[1], high[1]] == pytest.approx([x - 0.25, x + 0.25, 0, 0.5])


@pytest.mark.parametrize(
    ("pixels", "extents"), [((8, 4), (0.5, 0.25)), ((2, 8), (0.85 / 4, 0.85))], ids=["wide", "tall"]
)
def test_a_picture_in_a_model_keeps_its_proportions(run, tmp_path, pixels, extents):
    Image.new("RGB", pixels).save("cat.png")
    (tmp_path / "things.csv").write_text("x,y,size,picture\n3,1.5,0.5,cat.png")
    assert run("convert", "hall.txt", "hall.glb", "--things", "things.csv").status == 0
    model = trimesh.load("hall.glb")
    transform, name = model.graph["picture 1"]
    assert model.geometry[name].apply_transform(transform).extents[:2] == pytest.approx(extents)


def test_the_largest_size_that_a_refusal_names_is_allowed(tmp_path):
    model = maze.generate(shape="triangle", cells=(3, 3), seed=1)  # Its walls are 0.7361215 high.
    (path := tmp_path / "things.csv").write_text("x,y,size\n1,1,99")
    with pytest.raises(MazeError) as refusal:
        read_things(path, model)
    largest = re.search(r"at most ([\d.]+)", str(refusal.value))[1]
    path.write_text(f"x,y,size\n1,1,{largest}")
    assert read_things(path, model)[0][0].size == float(largest)


def test_a_plan_cannot_hold_coins(run):
    result = run("convert", "hall.txt", "hall.png", "--coins", 2)
    assert result.status == 2 and ".glb" in result.err
