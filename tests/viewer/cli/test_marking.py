"""`check --strict` gives each file a verdict, with every problem that can be found."""

import json

import numpy as np
import pytest
from support import BROKEN, LEGAL, LEGAL_CASES

import maze

GOOD = """2 1
6 7 2
0 0\n1 0\n2 0\n2 1\n1 1\n0 1
0 1 1\n1 2 1\n2 3 1\n3 4 1\n4 5 1\n5 0 1\n1 4 0
4 0 6 4 5
4 1 2 3 6
0 1
"""


@pytest.fixture
def problems(run, tmp_path):
    def of(**changed_lines):
        rows = GOOD.splitlines()
        for name, row in changed_lines.items():
            rows[int(name[1:]) - 1] = row
        (path := tmp_path / "a.maze").write_text("\n".join(rows))
        status, out, _ = run("check", "--strict", "--json", path)
        found = json.loads(out)
        assert (status, found["ok"]) == ((2, False) if found["problems"] else (0, True))
        return [(each["line"], each["cause"]) for each in found["problems"]]

    return of


def test_separate_problems_are_all_found_and_none_twice(problems):
    assert problems() == []
    found = problems(_1="9 9", _9="0 1 7", _11="2 33 1", _16="4 0 6 4 4", _18="0 5")
    assert [line for line, _ in found] == [9, 11, 18, 16, 1]


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        ({"_15": "1 4 1"}, 18, "no route"),
        ({"_1": "2 2"}, 1, "points span 2 by 1"),
        ({"_3": "0.2 0"}, None, "lack (0, 0)"),
        ({"_18": "0 1 7"}, 18, "more number"),
        ({"_4": "1 nought, I think"}, 4, "not a number"),
    ],
)
def test_one_problem_is_one_line(problems, change, line, words):
    ((at, cause),) = problems(**change)
    assert at == line and words in cause


def test_it_agrees_with_the_ordinary_reader_on_the_samples(run):
    rows = map(json.loads, run("check", "--strict", "--json", LEGAL, BROKEN).out.splitlines())
    verdicts = {row["file"]: row for row in rows}
    for name, case in LEGAL_CASES.items():
        assert verdicts[str(LEGAL / f"{name}.maze")]["ok"] == (case["steps"] is not None)
    for path in BROKEN.glob("*.maze"):
        assert verdicts[str(path)]["ok"] == (not run("check", path).err), path


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle", "voronoi"])
def test_our_own_mazes_pass(run, tmp_path, shape):
    maze.save(maze.generate(shape=shape, cells=(7, 5), seed=1), tmp_path / "a.maze")
    assert run("check", "--strict", tmp_path).out.endswith("1 of 1 passed, 0 failed\n")


def test_no_damaged_file_stops_the_rest(run, tmp_path):
    rng, words = np.random.default_rng(1), GOOD.split(" ")
    for number in range(300):
        damaged = list(words)
        for at in rng.integers(len(words), size=rng.integers(1, 4)):
            damaged[at] = rng.choice(["0", "1", "2", "3", "5", "9", "-1", "0.5", "1e99", "x", ""])
        (tmp_path / f"{number}.maze").write_text(" ".join(damaged))
    (tmp_path / "noise\x1b[2J").write_bytes(rng.bytes(5000))
    (tmp_path / ".DS_Store").write_text("")
    out = run("check", "--strict", tmp_path, tmp_path / "absent").out
    assert " of 302 passed" in out.splitlines()[-1] and "\x1b" not in out
