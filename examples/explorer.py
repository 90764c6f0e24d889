"""A runner: go through the untried door that is listed first, and back when there is none.

mazewalk --runner examples/explorer.py
"""

from typing import Any


def run(walker: Any) -> None:
    seen, way_back = {walker.room}, []
    while not walker.at_exit:
        if untried := [room for room in walker.doors if room not in seen]:
            way_back.append(walker.room)
            seen.add(untried[0])
            walker.go(untried[0])
        elif way_back:
            walker.go(way_back.pop())
        else:
            break  # there is no route
    print(f"I saw {len(seen)} rooms")
