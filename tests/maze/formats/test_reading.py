"""Stored samples of each family, and the files that must be refused."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from dialects import DIGITS, MOUSE, mouse_binary, mouse_list, saved, table
from layouts import load
from PIL import Image
from support import SAMPLES, WALL, Plan

import maze
from maze import MazeError, MazeWarning

CASES = {
    f"{folder}/{name}": case
    for folder in ("dialects", "awkward")
    for name, case in json.loads((SAMPLES / folder / "cases.json").read_bytes()).items()
}


@pytest.mark.parametrize("name", CASES)
def test_samples(name, run):
    case = CASES[name]
    result = run("check", SAMPLES / name, "--json", *case.get("args", []))
    assert result.status == (2 if case.get("refuse") else 0), result.err
    if result.status == 0:
        found = json.loads(result.out)
        facts = {key: case[key] for key in ("steps", "loops", "rooms") if key in case}
        assert facts.items() <= found.items() and (facts or found["steps"])
        assert found["warnings"] == [] and found["notes"]


ART = "+--+--+--+--+\n|S    |     |\n+--+  +  +  +\n|        | E|\n+--+--+--+--+\n"
BLOCKS = "#######\n#S    #\n# ### #\n#   #E#\n#######\n"
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8))
REFUSED = {
    "empty": (" \n\n", "empty"),
    "prose": ("Dear all,\nthe maze is attached.\nSee you on Monday!\n", "no maze"),
    "a program": (b"\x7fELF\x02\x01\x01" + bytes(500), "neither text"),
    "blocks short of their size": ("9 7\n" + BLOCKS, "cut short"),
    "a table of words": ((SAMPLES / "awkward/sql-table.txt").read_text(), "no maze"),
    "a table of numbers": (table(np.arange(400).reshape(20, 20) * 7 % 311, " "), "no maze"),
    "an array that numpy shortened": (str(np.ones((40, 40), int)), "numpy left out"),
    "JSON cut short": ('{"maze": [[1, 1, 1], [1, 0', "cut short"),
    "JSON with no grid": ('{"name": "maze", "path": [[1, 2], [3, 4]]}', "no rectangular array"),
    "a workbook cut short": (
        (SAMPLES / "awkward/workbook-values.xlsx").read_bytes()[:900],
        "cut short",
    ),
    "a map of the wrong height": ("type octile\nheight 3\nwidth 2\nmap\n..\n.@\n", "heading"),
    "a list cut short": (mouse_list(MOUSE).rsplit("\n", 3)[0], "cut short"),
    "a list cut between columns": (mouse_list(MOUSE).rsplit("\n", 16)[0], "cut short"),
    "a scrambled binary": (bytes(sorted(mouse_binary(MOUSE))), "disagree"),
    "a picture cut short": (saved(NOISE)[:900], "cut short"),
    "a blank picture": (saved(Image.new("L", (99, 99), 255)), "blank"),
    "a picture of noise": (saved(NOISE), "no maze"),
    "other XML": ("<?xml version='1.0'?><html/>", "no SVG"),
    "a web page": ("<!doctype html>\n<html><meta charset=utf-8>", "this is a web page"),
    "a chart": ('<svg><path stroke="red" d="M0 0V90H99M5 80L30 60L60 70"/></svg>', "mostly open"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_cause(name):
    content, cause = REFUSED[name]
    with pytest.raises(MazeError, match=cause):
        load(content)


OPEN_HALL = "#######\n" + "#     #\n" * 5 + "#######\n"
CUT_ROOM = Plan.of_squares(3, 1, exit=2)
CUT_ROOM = replace(
    CUT_ROOM, points=[*CUT_ROOM.points, (1.5, 0), (1.5, 1)], lines=[*CUT_ROOM.lines, (8, 9, WALL)]
)
DOUBTFUL = {
    "two kinds of start": (BLOCKS.replace("#   #E", "# A #E"), "'S' is taken for the start"),
    "an unknown mark": (BLOCKS.replace("E", "?").replace("S", " "), "'\\?' may mark it"),
    "blocks cut in a row": (table(DIGITS, "")[:-70], "cut short"),
    "two mazes": (BLOCKS + "\n" + BLOCKS, "more than one maze"),
    "two mazes in line art": (ART + "\n" + ART, "more than one maze"),
    "two mazes in JSON": (json.dumps({"levels": [{"grid": DIGITS.tolist()}] * 2}), "more than one"),
    "a word in a table": (
        table(DIGITS, ",").replace("1\n", "NaN\n", 1),
        "'NaN' is taken for floor",
    ),
    "an emptied cell": (table(DIGITS, ",").replace("1,1", ",1", 1), "an empty cell is taken"),
    "half a wall": (ART.replace("+--+  +", "+- +  +"), "partly drawn"),
    "a bar out of line": (ART.replace("|S    |  ", "|S     | "), "out of line"),
    "art with no last line": (ART[: ART.rindex("+--+--+--+--+")], "cut short"),
    "art cut in its last line": (ART[:-8], "cut short"),
    "a word in the border": ("#####start#####\n" + "#      #      #\n" * 3 + "#" * 15, "taken for"),
    "a row of blanks lost": ("A # B\n ## #\n# # #\n  #  \n", "is a row missing"),
    "corridors drawn with #": (
        "\n".join([" " * 12, " ########## ", *["    #     # "] * 5, " ####  #### ", " " * 12]),
        "more than one way",
    ),
    "many starts": (BLOCKS.replace("#   #E", "# S #E"), "2 starts"),
    "no inner wall": (OPEN_HALL, "no inner wall"),
    "portals": ("#######\n#S o#o#\n# ### #\n# k #E#\n#######\n", "portals are not read"),
    "no bottom border": (OPEN_HALL[:-8], "bottom border"),
    "ends in either order": ("7 7\n1 2\n3 5\n" + OPEN_HALL, "could be column, row"),
    "ends in a wall": ("7 7\n0 0\n3 5\n" + OPEN_HALL, "in a wall"),
    "stray numbers": (BLOCKS + "12 99\n", "neither the size"),
    "a label at no gap": ("Start\n" + OPEN_HALL, "beside no gap"),
    "a strange wall in art": (ART.replace("|S    |", "|S    :"), "where a wall could be"),
    "walls that cut a room": (CUT_ROOM.text(), "cut room 1 in two"),
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_doubts_are_warned_of_everywhere(name, run, tmp_path):
    content, words = DOUBTFUL[name]
    (path := tmp_path / "doubtful").write_text(content)
    with pytest.warns(MazeWarning) as warned:
        maze.load(path)
    assert any(re.search(words, str(each.message)) for each in warned)
    assert re.search(words, " ".join(json.loads(run("check", path, "--json").out)["warnings"]))
    for command in (
        ["solve"],
        ["convert", tmp_path / "a.png"],
        ["record", "-o", tmp_path / "a.csv"],
    ):
        assert re.search(f"warning: .*{words}", run(command[0], path, *command[1:]).err)


def test_the_flag_that_a_warning_names_silences_it():
    assert load(DOUBTFUL["two kinds of start"][0], start=(2, 3)).room_count == 11


def test_a_legend_settles_an_emptied_cell():
    emptied = DOUBTFUL["an emptied cell"][0]
    rooms = load(table(DIGITS, ",")).room_count
    assert load(emptied, legend={" ": "wall"}).room_count == rooms
    assert load(emptied, legend={" ": "floor"}).room_count == rooms + 1


def test_a_legend_does_not_turn_a_maze_file_into_a_grid():
    with pytest.raises(MazeError, match="no symbols for --legend"):
        load(Plan.of_squares(3, 1, exit=2).text(), legend={"1": "wall"})


def test_an_empty_name_is_not_taken_for_a_folder():
    with pytest.raises(MazeError, match="an empty one was given"):
        maze.load("")


def test_a_table_that_could_be_either_is_settled_by_the_flag():
    text = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0"
    assert load(text, format="micromouse").room_count == 4
    assert load(text, format="blocks", wall="1").room_count == text.count("0")
