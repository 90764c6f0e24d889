"""The flood-fill mouse. It knows where the rooms and the exit are, but only the walls it has seen.

It always follows a shortest way through the maze as it hopes it to be, with every unseen wall
open. A contest mouse floods the whole map again at each surprise. This one gets the same
distances from a flood that stops where it rejoins the old plan, and keeps what it learned
(Path-Adaptive A*). Even so the floods grow faster than the maze, so in a very large one the mouse
at last stops flooding, and finishes depth first.
"""

from collections.abc import Generator
from heapq import heappop, heappush

from maze.base.arrays import scalars
from maze.base.randomness import Randomness
from maze.model.graph import door_graph, floor_plan
from maze.model.maze import Maze
from maze.solvers.steps import Failure, Steps
from maze.solvers.walkers import Trail

THOUGHT = 256  # rooms flooded between pauses
PATIENCE = 1_000_000  # rooms flooded in all


def flood_fill(maze: Maze, start: int, rng: Randomness) -> Steps:
    mouse, trail = _Mouse(maze), Trail(door_graph(maze), start)
    room = start
    while room not in mouse.exits:
        if mouse.flooded > PATIENCE:
            return (yield from _depth_first(mouse, trail))
        mouse.look_round(room)
        plan_holds = mouse.plan and mouse.plan[-1] in mouse.ways(room)
        if not plan_holds and not (yield from mouse.replan(room)):
            return Failure.NO_ROUTE
        room = mouse.plan.pop()
        del mouse.place_in_plan[room]
        yield trail.enter(room)
    return trail.route


def _depth_first(mouse: "_Mouse", trail: Trail) -> Steps:
    """Always the untried door that the floods put nearest to an exit."""
    path, tried = trail.route[-1:], set(trail.route[-1:])
    while path[-1] not in mouse.exits:
        mouse.look_round(path[-1])
        if untried := [other for other in mouse.ways(path[-1]) if other not in tried]:
            path.append(min(untried, key=mouse.distance.__getitem__))
            tried.add(path[-1])
        elif len(path) > 1:
            path.pop()
        else:
            return Failure.NO_ROUTE
        yield trail.enter(path[-1])
    return trail.route


class _Mouse:
    def __init__(self, maze: Maze) -> None:
        self.exits, self._doors = set(maze.exits), door_graph(maze)
        self._hoped, distances = floor_plan(maze)
        self.distance = scalars(distances.copy())  # to an exit: a lower bound, exact on the plan
        self._seen, self._spent = bytearray(maze.room_count), bytearray(maze.room_count)
        self.flooded = 0
        self.plan: list[int] = []  # the rooms to go through, the next one last
        self.place_in_plan: dict[int, int] = {}

    def ways(self, room: int) -> list[int]:
        """The neighbours that the mouse believes it can reach. A wall is known from either side."""
        doors, seen, spent = self._doors.neighbours(room), self._seen, self._spent
        if seen[room]:
            return [other for other in doors if not spent[other]]
        hoped = (other for other in self._hoped.neighbours(room) if not spent[other])
        return [other for other in hoped if not seen[other] or other in doors]

    def look_round(self, room: int) -> None:
        """A room with one way out is on no route, and no later flood need enter it."""
        self._seen[room] = True
        self._spent[room] = len(self.ways(room)) == 1

    def replan(self, start: int) -> Generator[None, None, bool]:
        """Find a new shortest plan; False if even the hoped-for maze has none."""
        distance, moves, came_from = self.distance, {start: 0}, {start: start}
        frontier, flooded = [(distance[start], 0, start)], []
        while frontier:
            _, behind, room = heappop(frontier)
            if -behind > moves[room]:
                continue
            if room in self.exits or room in self.place_in_plan:
                break
            flooded.append(room)
            for other in self.ways(room):
                if 1 - behind < moves.get(other, 1 << 60):
                    moves[other], came_from[other] = 1 - behind, room
                    heappush(frontier, (1 - behind + distance[other], behind - 1, other))
            if len(flooded) % THOUGHT == 0:
                yield None
        else:
            return False

        self.flooded += len(flooded)
        total = moves[room] + distance[room]
        for each in flooded:
            distance[each] = total - moves[each]
        while len(self.plan) > self.place_in_plan.get(room, 0):
            del self.place_in_plan[self.plan.pop()]
        while room != start:
            self.place_in_plan[room] = len(self.plan)
            self.plan.append(room)
            room = came_from[room]
        return True
