"""Writing the page: the commands, the window's Save, the limits, and text that stays text."""

import json
import re

import pytest
from browser import chromium, open_page  # noqa: F401
from playing import app_of, corridor

from viewer.game.game import Game
from viewer.web.colours import COLOURS
from viewer.web.constants import CONSTANTS
from viewer.web.page import FOLDER

HOSTILE = '</title></script><!-- <script>$title ${x} \\u003c "Zoë" & 👨\u200d👧 <img src=x>'


@pytest.fixture(autouse=True)
def hall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hall.txt").write_text("######\n#S  E#\n######\n")


def baked_in(path):
    return json.loads(re.search('id="baked">(.*?)</script>', path.read_text("utf-8"))[1])


def test_the_title_stays_text(run, open_page, tmp_path):
    assert run("convert", "hall.txt", "a.html", "--title", HOSTILE).status == 0
    tab = open_page(tmp_path / "a.html")
    assert tab.title() == tab.text_content("#welcome h1") == HOSTILE
    assert tab.locator("script").count() == 3


def test_things_and_coins_go_in_and_the_name_is_the_title(run, tmp_path):
    (tmp_path / "things.csv").write_text("x,y,shape\n2.5,1.5,box\n")
    flags = "--things", "things.csv", "--coins", 2
    assert run("convert", "hall.txt", "Ann & Bo.HTML", *flags).status == 0
    baked = baked_in(tmp_path / "Ann & Bo.HTML")
    assert "<title>Ann &amp; Bo</title>" in (tmp_path / "Ann & Bo.HTML").read_text("utf-8")
    assert [coin["number"] for coin in baked["course"]["coins"]] == [1, 2]


def test_generate_and_the_window_write_a_page(run, tmp_path):
    assert run("generate", "--cells", "3x3", "-o", "made.html").status == 0
    assert "<title>made</title>" in (tmp_path / "made.html").read_text("utf-8")

    app = app_of(Game(corridor(3)))
    app.files.save(tmp_path / "saved.html")
    app.files.wait()
    assert baked_in(tmp_path / "saved.html")["course"]["exitRooms"] == [2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("convert hall.txt a.png --title Hall", "only an .html page has a --title"),
        ("convert hall.txt a.html --gaps", "--gaps works only on a plan"),
        ("generate --cells 201x200 -o a.html", "limit of 40,000; make a smaller maze"),
        ("generate --cells 2000x2000 -o a.html", "4,000,000 rooms are more than"),
        ("generate --mask heart --cells 1500x1500 -o a.html", "about 1,3"),
        ("generate --text HELLO --cells 2000x1000 -o a.stl", "so many cells would pass"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, tmp_path, words, cause):
    result = run(*words.split())
    assert result.status == 2 and cause in result.err
    assert not list(tmp_path.glob("a.*"))


def test_the_scripts_take_just_the_constants_and_colours_that_are_baked():
    # A name that is not baked would be undefined, and tsc cannot know that.
    code = "".join(module.read_text("utf-8") for module in FOLDER.glob("js/*.js"))
    taken = ", ".join(re.findall(r"const \{ (.*) \} = CONSTANTS;", code))
    assert set(taken.split(", ")) == set(CONSTANTS)

    taken = ", ".join(re.findall(r"const \{ (.*) \} = COLOURS;", code))
    style = (FOLDER / "page.css").read_text("utf-8")
    styled = set(re.findall(r"var\(--(\w+)\)", style)) - set(re.findall(r"--(\w+):", style))
    assert styled | set(taken.split(", ")) == set(COLOURS)
