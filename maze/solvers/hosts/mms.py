"""The line protocol of the mms simulator: answer a mouse's commands, and pass on what it does."""

import re
from collections.abc import Generator
from typing import NamedTuple

from maze.solvers.hosts.child import Child
from maze.solvers.hosts.mouse import Mouse, Spot

# Turns are in eighths, to the left.
LOOKS = {
    "wallFront": 0, "wallFrontLeft": 1, "wallLeft": 2, "wallBackLeft": 3,
    "wallBack": 4, "wallBackRight": -3, "wallRight": -2, "wallFrontRight": -1,
}  # fmt: skip
TURNS = {
    "turnLeft": 2, "turnLeft90": 2, "turnLeft45": 1,
    "turnRight": -2, "turnRight90": -2, "turnRight45": -1,
}  # fmt: skip
HALF_STEPS = {"moveForward": 2, "moveForwardHalf": 1}
SIDES = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0)}
COLOURS = {
    "k": (0, 0, 0), "w": (255, 255, 255), "a": (179, 179, 179), "A": (26, 26, 26),
    "b": (0, 0, 179), "B": (0, 0, 51), "c": (0, 102, 102), "C": (0, 51, 51),
    "g": (0, 179, 0), "G": (0, 77, 0), "o": (179, 102, 0), "O": (51, 26, 0),
    "r": (204, 0, 0), "R": (77, 0, 0), "y": (179, 179, 0), "Y": (51, 51, 0), "V": (51, 0, 51),
}  # fmt: skip
LONGEST_TEXT = 10
_INTEGER = re.compile(r"\s*[-+]?0*[0-9]{1,10}\s*")
_UNSHOWN = re.compile(r"[^ -\[\]-~]")


class Move(NamedTuple):
    """Where the mouse now stands."""

    spot: Spot
    heading: int
    score: float
    jump: bool = False


class Mark(NamedTuple):
    """A change to its drawing. An empty value clears the spot, or with no spot the whole layer."""

    layer: str  # Wall, Color or Text
    spot: Spot | None
    value: str


Event = Move | Mark
Events = Generator[Event | None, None, str | None]  # None for a question; returns any problem


def mouse_events(mouse: Mouse, child: Child) -> Events:
    understood = False
    while (line := child.read()) is not None:
        before = mouse.spot, mouse.heading
        words = [word for word in line.split(" ") if word]
        event: Event | None = None
        if (reply := _answer(mouse, words)) is not None:
            child.write(reply)
            if before != (mouse.spot, mouse.heading):
                event = Move(mouse.spot, mouse.heading, mouse.score.score, words[0] == "ackReset")
        elif not (event := _mark(line, words)):
            child.log(line)  # mms shows a stray line, and goes on
        elif event.spot and not _is_inside(mouse, event.spot):
            event = None
        understood |= bool(reply or event)
        yield event
    if not understood:
        hint = "; does it flush its output after each?" if child.stopped else ""
        return f"{child.ending() or 'it ended'}, having sent no mms command{hint}"
    return child.ending()


def _answer(mouse: Mouse, words: list[str]) -> str | None:
    """None for what is no command, or one that gets no reply."""
    match words:
        case [name, *count] if name in LOOKS and len(count) < 2:
            reach = max(_count(count), 1)
            return "true" if mouse.free_steps(LOOKS[name], reach) < reach else "false"
        case [name, *count] if name in HALF_STEPS and len(count) < 2:
            return "ack" if mouse.move(HALF_STEPS[name] * _count(count)) else "crash"
        case [name] if name in TURNS:
            mouse.turn(TURNS[name])
            return "ack"
        case ["mazeWidth"]:
            return str(mouse.width)
        case ["mazeHeight"]:
            return str(mouse.height)
        case ["wasReset"]:
            return "true" if mouse.reset_pressed else "false"
        case ["ackReset"]:
            mouse.reset()
            return "ack"
        case ["getStat", name] if name in (statistics := mouse.score.statistics()):
            return f"{statistics[name]:g}"
    return None


def _mark(line: str, words: list[str]) -> Mark | None:
    dx, dy = 0, 0
    match line.split(" ", 3) if line.startswith("setText ") else words:
        case ["clearAllColor" | "clearAllText" as name]:
            return Mark(name.removeprefix("clearAll"), None, "")
        case ["setWall" | "clearWall" as name, x, y, side] if side in SIDES:
            (dx, dy), value = SIDES[side], side if name == "setWall" else ""
        case ["setColor" as name, x, y, value] if value in COLOURS:
            pass
        case ["setText" as name, x, y, text] if line.startswith(name):
            value = _UNSHOWN.sub("?", text[:LONGEST_TEXT])
        case ["clearColor" | "clearText" as name, x, y]:
            value = ""
        case _:
            return None
    if (column := _integer(x)) is None or (row := _integer(y)) is None:
        return None
    layer = name.removeprefix("set").removeprefix("clear")
    return Mark(layer, (2 * column + 1 + dx, 2 * row + 1 + dy), value)


def _is_inside(mouse: Mouse, spot: Spot) -> bool:
    return 0 <= spot[0] <= 2 * mouse.width and 0 <= spot[1] <= 2 * mouse.height


def _count(words: list[str]) -> int:
    return (_integer(words[0]) or 0) if words else 1


def _integer(word: str) -> int | None:
    value = int(float(word)) if _INTEGER.fullmatch(word) else None
    return value if value is not None and -(2**31) <= value < 2**31 else None
