"""Run three trials of a study of wayfinding, as in `python study.py p01`. See docs/trials.md."""

import subprocess
import sys
from pathlib import Path

import maze

if len(sys.argv) != 2:
    sys.exit("Name one participant, as in: python study.py p01")

maze.save(maze.generate(cells=(5, 5), seed=1), "study.maze")
Path("landmarks.csv").write_text("x,y,shape,colour\n2.5,2.5,cone,orange\n0.5,2.5,ball,teal\n")
view = [sys.executable, "-m", "viewer", "view", "study.maze", "--things", "landmarks.csv"]
rules = ["--hide", "map,beam,clock,hint", "--time-limit", "120", "--quit-at-exit"]

for number, start in enumerate(["0.5,0.5", "4.5,2.5", "2.5,0.5"], 1):
    log = f"{sys.argv[1]}-trial{number}.csv"
    status = subprocess.call([*view, *rules, "--at", start, "--log", log])
    print(log, {0: "found the exit", 1: "did not find it"}.get(status, "failed"))
