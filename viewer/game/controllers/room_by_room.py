"""Room-by-room movement: stand at a room's centre, face one side at a time, go through a door."""

from collections import deque
from collections.abc import Generator, Set
from math import dist, pi, sin
from typing import NamedTuple

from maze.base.arrays import Point
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM, OPEN, Maze
from maze.model.rooms import Side, centre, outline, per_room
from viewer.base.camera import heading, place_of, turn_between, yaw_toward
from viewer.game.controllers.path_follower import PathFollower, walk_to
from viewer.game.controllers.protocol import MOVES, Controller
from viewer.game.controllers.smooth_path import smooth_path
from viewer.game.walker import Walker

LONGEST_QUEUE = 32
PACE = 1.5  # times walking speed
TURN_SECONDS = 0.26  # for a right angle
BUMP_SECONDS, BUMP_REACH = 0.22, 0.09
HOLD_SECONDS = 0.35  # after which a key that is still down repeats
# Degrees: lines that bend less than the first are one side, up to the second in all.
SMOOTH_BEND, WIDEST_BEND = 12.0, 90.0

Motion = Generator[None, float, None]  # is sent the seconds of each frame


class Facing(NamedTuple):
    yaw: float
    beyond: int  # the room through this door, or NO_ROOM for a wall
    line: int  # the longest of those that make up this side


class RoomByRoom(Controller):
    def __init__(self, maze: Maze, walker: Walker) -> None:
        self._maze, self._walls, self._walker = maze, walls_of(maze), walker
        self._room, self._facings, self._index = walker.room, facings(maze, walker.room), 0
        self._queue: deque[str] = deque()
        self._held_for = 0.0
        self._motion: Motion | None = None
        self._begin(self._go(walker.pose.yaw))

    @property
    def busy(self) -> bool:
        return bool(self._motion or self._queue)

    @property
    def status(self) -> str:
        return "room by room"

    def press(self, move: str) -> None:
        self._held_for = 0.0
        if len(self._queue) < LONGEST_QUEUE:
            self._queue.append(move)

    def update(self, held: Set[str], seconds: float) -> None:
        self._held_for += seconds
        if not self.busy and self._held_for > HOLD_SECONDS:
            self._queue.extend([move for move in MOVES if move in held][:1])
        if not self._motion and self._queue:
            self._begin(self._make(self._queue.popleft()))
        if self._motion:
            hurry = 1.7 if "run" in held or self._queue else 1.0
            try:
                self._motion.send(seconds * hurry)
            except StopIteration:
                self._motion = None

    def _begin(self, motion: Motion) -> None:
        self._motion = motion
        next(motion)

    def _make(self, move: str) -> Motion:
        facing = self._facings[self._index]
        if move == "forward":
            return self._bump() if facing.beyond == NO_ROOM else self._go(facing.yaw, facing)
        if move == "back":
            self._index = self._nearest(facing.yaw + 180)
            return self._turn(turn_between(facing.yaw, self._facings[self._index].yaw))
        way = 1 if move.endswith("left") else -1
        self._index = (self._index + way) % len(self._facings)
        return self._turn(way * (way * (self._facings[self._index].yaw - facing.yaw) % 360))

    def _go(self, yaw: float, door: Facing | None = None) -> Motion:
        """To the centre of this room, or the one past the door; face the side nearest `yaw`."""
        pose, rooms = self._walker.pose, [door.beyond] if door else []
        line = smooth_path(
            self._maze, (pose.x, pose.y), self._room, rooms, door.line if door else None
        )
        far = dist((pose.x, pose.y), centre(self._maze, self._room)) > 2 * self._walls.scale
        follower = PathFollower(self._walker, self._walls, line, steer=bool(rooms) or far)
        while True:
            follower.update(PACE * (yield))
            if follower.done:
                break
        came_from = self._room if rooms else None
        self._room = self._walker.room
        self._facings = facings(self._maze, self._room)
        self._index = self._nearest(yaw, came_from)
        yield from self._turn(turn_between(self._walker.pose.yaw, self._facings[self._index].yaw))

    def _nearest(self, yaw: float, avoid: int | None = None) -> int:
        ranks = [(each.beyond == avoid, abs(turn_between(yaw, each.yaw))) for each in self._facings]
        return ranks.index(min(ranks))

    def _turn(self, angle: float) -> Motion:
        duration, share, turned = TURN_SECONDS * (abs(angle) / 90) ** 0.5 + 1e-9, 0.0, 0.0
        while share < 1:
            share = min(share + (yield) / duration, 1)
            eased = angle * share * share * (3 - 2 * share)
            self._walker.turn(eased - turned)
            turned = eased

    def _bump(self) -> Motion:
        pose, share = self._walker.pose, 0.0
        (x, y), (dx, dy) = place_of(pose, self._walls), heading(pose.yaw)
        while share < 1:
            share = min(share + (yield) / BUMP_SECONDS, 1)
            reach = BUMP_REACH * sin(pi * share)
            walk_to(self._walker, self._walls, (x + reach * dx, y + reach * dy))


@per_room
def facings(maze: Maze, room: int) -> list[Facing]:
    """The middle of each wall and door as seen from the centre, anticlockwise."""

    def beyond(side: Side) -> int:
        return side.beyond if maze.kinds[side.line] == OPEN else NO_ROOM

    def bend(first: Side, second: Side) -> float:
        return abs(turn_between(_bearing(first.a, first.b), _bearing(second.a, second.b)))

    def longest(run: list[Side]) -> int:
        return max(run, key=lambda side: dist(side.a, side.b)).line

    def continues(run: list[Side], side: Side) -> bool:
        last = run[-1]
        alike = last.b == side.a and (last.beyond, beyond(last)) == (side.beyond, beyond(side))
        return alike and bend(last, side) < SMOOTH_BEND and bend(run[0], side) < WIDEST_BEND

    runs: list[list[Side]] = []  # a curved wall is drawn as many lines, but is one side to face
    for side in outline(maze, room):
        if runs and continues(runs[-1], side):
            runs[-1].append(side)
        else:
            runs.append([side])
    middles = [((run[0].a[0] + run[-1].b[0]) / 2, (run[0].a[1] + run[-1].b[1]) / 2) for run in runs]
    return sorted(
        Facing(_bearing(centre(maze, room), middle), beyond(run[0]), longest(run))
        for run, middle in zip(runs, middles)
    )


def _bearing(start: Point, end: Point) -> float:
    return yaw_toward(start, end) % 360
