"""Print the tables of docs/performance.md. Run it on an idle machine."""

import argparse

from benchmarks.against_peers import COMPARISONS
from benchmarks.peers import HOME
from benchmarks.slow_cases import edits, slow_cases
from benchmarks.timing import heading

names = [*(compare.__name__ for compare in (*COMPARISONS, edits)), "slow"]
parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=names, default=names)
parser.add_argument("--open-ground", metavar="FILE", help="a map to use instead of the made one")
options = parser.parse_args()

HOME.mkdir(exist_ok=True)
heading("Work", "mazewalk", "Peer", "Ratio", "Target", "Result")
for compare in (*COMPARISONS, edits):
    if compare.__name__ in options.only:
        compare()
if "slow" in options.only:
    heading("Case", "Mean", "99th percentile", "That, in ordinary frames", "At most 3")
    slow_cases(options.open_ground)
