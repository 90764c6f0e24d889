"""Decide where an imported maze starts and ends, and put the reason in words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from maze.base.arrays import Point
from maze.base.errors import MazeError
from maze.model.graph import UNREACHED, door_graph
from maze.model.grid import grid_of
from maze.model.maze import NO_ROOM, Maze

Place = int | tuple[int, int]  # a room's index, or a grid's column and row


@dataclass(frozen=True)
class Clues:
    """What a reader found, as rooms in reading order."""

    starts: Sequence[int] = ()
    exits: Sequence[int] = ()
    gaps: Sequence[int] = ()  # one room for each gap in the border
    why: str = "as marked"
    doubts: Mapping[str, str] = field(default_factory=dict)  # by end: why it may be wrong
    points: Mapping[int, Point] = field(default_factory=dict)  # by room: where its mark or gap is

    def doubting(self, ends: Iterable[str], why: str) -> "Clues":
        return replace(self, doubts={**dict.fromkeys(ends, why), **self.doubts})

    def warnings(self, start: Place | None, exit: Place | None) -> list[MazeError]:
        """The doubts that the user's own choice of an end has not settled."""
        flags: dict[str, list[str]] = {}
        for end, given in (("start", start), ("exit", exit)):
            if end in self.doubts and given is None:
                flags.setdefault(self.doubts[end], []).append(f"--{end}")
        return [MazeError(f"{why}; {' and '.join(f)} can settle it") for why, f in flags.items()]


def choose_ends(
    maze: Maze, clues: Clues, start: Place | None, exit: Place | None
) -> tuple[Maze, list[str]]:
    """The user's word comes first, then marks, then gaps in the border, and last a guess."""
    starts, exits = list(clues.starts[:1]), list(dict.fromkeys(clues.exits))
    start_why = clues.why + (f", the first of {len(clues.starts)}" if len(clues.starts) > 1 else "")
    exit_why = clues.why

    marked = {*clues.starts, *exits}
    gaps = [gap for gap in clues.gaps if gap not in marked]
    in_gap = "at a gap in the border"
    if len(gaps) == 2 and not starts and not exits:
        starts, start_why = gaps[:1], in_gap
        exits, exit_why = gaps[1:], in_gap
    elif len(gaps) == 1 and not starts:
        starts, start_why = gaps, in_gap
    elif len(gaps) == 1 and not exits:
        exits, exit_why = gaps, in_gap

    if start is not None:
        starts, start_why = [room_for(maze, start, "start")], "as asked"
    if exit is not None:
        exits, exit_why = [room_for(maze, exit, "exit")], "as asked"

    guess = "assumed, as far as can be from the {}; --{} moves it"
    if not starts:
        graph = door_graph(maze)
        starts = [graph.farthest_from(exits[0]) if exits else graph.far_apart()[0]]
        start_why = guess.format("exit", "start")
    if not exits:
        exits, exit_why = [door_graph(maze).farthest_from(starts[0])], guess.format("start", "exit")
    if len(exits) > 1:  # nearest first, for formats that hold only one
        moves = door_graph(maze).moves_to((starts[0],))
        exits.sort(key=lambda room: np.inf if moves[room] == UNREACHED else moves[room])
        exit_why += f", the nearest of {len(exits)}"
    notes = [
        f"start: {_name(maze, starts[0])}, {start_why}",
        f"exit: {_name(maze, exits[0])}, {exit_why}",
    ]
    if (starts[0], tuple(exits)) == (maze.start, maze.exits):
        return maze, notes
    return replace(maze, start=starts[0], exits=tuple(exits)), notes


def room_for(maze: Maze, place: Place, end: str) -> int:
    if isinstance(place, int | np.integer):
        if not 0 <= place < maze.room_count:
            raise MazeError(
                f"the {end} is room {place}, but the rooms are 0 to {maze.room_count - 1}"
            )
        return int(place)
    if np.shape(place) != (2,) or not all(isinstance(part, int | np.integer) for part in place):
        raise MazeError(f"the {end} must be a room's index, or a column and a row, not {place!r}")
    if not (grid := grid_of(maze)):
        raise MazeError(
            f"this maze is no grid, so give the {end} as a room from 0 to {maze.room_count - 1}"
        )
    (column, row), (rows, columns) = place, grid.rooms.shape
    if (room := grid.room(column, row)) == NO_ROOM:
        inside = 0 <= column < columns and 0 <= row < rows
        fault = "solid" if inside else f"off the grid, which ends at {columns - 1},{rows - 1}"
        raise MazeError(
            f"the {end} {column},{row} is {fault}; give COLUMN,ROW from 0 at the top left"
        )
    return room


def _name(maze: Maze, room: int) -> str:
    if grid := grid_of(maze):
        row, column = divmod(int(np.argmax(grid.rooms == room)), grid.rooms.shape[1])
        return f"column {column}, row {row}"
    return f"room {room}"
