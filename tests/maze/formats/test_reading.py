"""Stored samples of each family, and the files that must be refused."""

import json

import numpy as np
import pytest
from dialects import DIGITS, MOUSE, mouse_binary, mouse_list, plain_drawing, saved, table
from layouts import load
from PIL import Image
from support import SAMPLES

from maze import MazeError

DIALECTS = SAMPLES / "dialects"
CASES = json.loads((DIALECTS / "cases.json").read_bytes())


@pytest.mark.parametrize("name", CASES)
def test_samples(name, run):
    result = run("check", DIALECTS / name, "--json", *CASES[name].get("args", []))
    steps = json.loads(result.out)["steps"]
    assert steps == CASES[name]["steps"] if "steps" in CASES[name] else steps is not None


ART = "+--+--+--+--+\n|S    |     |\n+--+  +  +  +\n|        | E|\n+--+--+--+--+\n"
BLOCKS = "#######\n#S    #\n# ### #\n#   #E#\n#######\n"
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 200), np.uint8))
REFUSED = {
    "empty": (" \n\n", "empty"),
    "prose": ("Dear all,\nthe maze is attached.\nSee you on Monday!\n", "no maze"),
    "a program": (b"\x7fELF\x02\x01\x01" + bytes(500), "neither text"),
    "a strange square": (BLOCKS.replace("#   #E", "# ? #E"), "--wall"),
    "two kinds of start": (BLOCKS.replace("#   #E", "# A #E"), "--start"),
    "two mazes": (BLOCKS + "\n" + BLOCKS, "second maze"),
    "two mazes in line art": (ART + "\n" + ART, "doubled"),
    "a word in a table": ("NaN" + table(DIGITS, ",")[1:], "no square"),
    "a stretched picture": (saved(plain_drawing().resize((400, 242))), "no square lattice"),
    "half a wall": (ART.replace("+--+  +", "+- +  +"), "partly drawn"),
    "a bar out of line": (ART.replace("|S    |  ", "|S     | "), "out of line"),
    "art with no last line": (ART[: ART.rindex("+--+--+--+--+")], "cut short"),
    "art cut in its last line": (ART[:-8], "cut short"),
    "a map of the wrong height": ("type octile\nheight 3\nwidth 2\nmap\n..\n.@\n", "heading"),
    "a list cut short": (mouse_list(MOUSE).rsplit("\n", 3)[0], "cut short"),
    "a list cut between columns": (mouse_list(MOUSE).rsplit("\n", 16)[0], "cut short"),
    "a word in the border": ("#####start#####\n" + "#      #      #\n" * 3 + "#" * 15, "--wall"),
    "a scrambled binary": (bytes(sorted(mouse_binary(MOUSE))), "disagree"),
    "a picture cut short": (saved(NOISE)[:900], "cut short"),
    "a blank picture": (saved(Image.new("L", (99, 99), 255)), "blank"),
    "a picture of noise": (saved(NOISE), "no square lattice"),
    "other XML": ("<?xml version='1.0'?><html/>", "no SVG"),
    "a chart": ('<svg><path stroke="red" d="M0 0V90H99M5 80L30 60L60 70"/></svg>', "mostly open"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_cause(name):
    content, cause = REFUSED[name]
    with pytest.raises(MazeError, match=cause):
        load(content)
