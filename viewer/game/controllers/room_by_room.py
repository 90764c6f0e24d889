"""Move one room at a time: stand at a room's centre, face one of its sides, and go through a door.

Each key press starts a motion, such as a turn, that lasts for several frames. A motion is written
as a generator: each `yield` waits for the next frame and receives its length in seconds. Presses
that come during a motion are queued.
"""

from collections import deque
from collections.abc import Generator, Set
from math import dist, pi, sin
from typing import NamedTuple

from maze.base.arrays import Point, eased
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM, OPEN, Maze
from maze.model.rooms import Side, centre, outline, per_room
from viewer.base.camera import heading, place_of, turn_between, yaw_toward
from viewer.game.controllers.path_follower import PathFollower, walk_to
from viewer.game.controllers.protocol import MOVES, Controller
from viewer.game.controllers.smooth_path import smooth_path
from viewer.game.walker import Walker

LONGEST_QUEUE = 32  # Key presses beyond this many are dropped.
PACE = 1.5  # The walker goes this many times as fast as in a free walk.
HURRY = 1.7  # Motions are this many times as fast while running, or while presses are queued.
TURN_SECONDS = 0.26  # A right angle takes this long to turn.
BUMP_SECONDS = 0.22
BUMP_DISTANCE = 0.09  # Walking into a wall leans toward it by this many wall heights.
HOLD_SECONDS = 0.35  # A key that is held for longer than this repeats.
# A curved wall is many lines, but one side to face. These limits on it are in degrees.
SMOOTH_BEND = 12.0  # Each line bends from the one before by less than this.
WIDEST_BEND = 90.0  # The whole side bends by less than this.

Motion = Generator[None, float, None]


class Facing(NamedTuple):
    """One side of a room, a wall or a door, that the walker can face from the centre."""

    yaw: float
    beyond: int  # This is the room through the door, or NO_ROOM for a wall.
    line: int  # This is the longest of the lines that make up the side.


class RoomByRoom(Controller):
    """Turns the walker from side to side of its room, and takes it through doors."""

    def __init__(self, maze: Maze, walker: Walker) -> None:
        self._maze = maze
        self._walls = walls_of(maze)
        self._walker = walker
        self._room = walker.room
        self._facings = facings(maze, walker.room)
        self._index = 0  # The walker faces this one of the facings, or is turning to it.
        self._queue: deque[str] = deque()
        self._held_for = 0.0
        self._motion: Motion | None = None
        self._begin(self._go(walker.pose.yaw))

    @property
    def busy(self) -> bool:
        """Whether a motion is under way or is queued."""
        return bool(self._motion or self._queue)

    @property
    def status(self) -> str:
        """The name of this mode."""
        return "room by room"

    def press(self, move: str) -> None:
        """Queue a move."""
        self._held_for = 0.0
        if len(self._queue) < LONGEST_QUEUE:
            self._queue.append(move)

    def update(self, held: Set[str], seconds: float) -> None:
        """Continue the present motion, or begin the next. A key that stays down repeats."""
        self._held_for += seconds
        if not self.busy and self._held_for > HOLD_SECONDS:
            held_moves = [move for move in MOVES if move in held]
            if held_moves:
                self._queue.append(held_moves[0])
        if not self._motion and self._queue:
            self._begin(self._motion_for(self._queue.popleft()))
        if self._motion:
            hurry = HURRY if "run" in held or self._queue else 1.0
            try:
                self._motion.send(seconds * hurry)
            except StopIteration:
                self._motion = None

    def _begin(self, motion: Motion) -> None:
        """Run a motion up to its first `yield`, so that it is ready to be sent a frame."""
        self._motion = motion
        next(motion)

    def _motion_for(self, move: str) -> Motion:
        """Return the motion that a move asks for.

        Left and right turn to the next side of the room.
        """
        facing = self._facings[self._index]
        if move == "forward":
            return self._bump() if facing.beyond == NO_ROOM else self._go(facing.yaw, facing)
        if move == "back":
            self._index = self._nearest(facing.yaw + 180)
            return self._turn(turn_between(facing.yaw, self._facings[self._index].yaw))
        sign = 1 if move.endswith("left") else -1
        self._index = (self._index + sign) % len(self._facings)
        # Turn in the direction of the key, even if the other direction is shorter.
        angle = sign * (self._facings[self._index].yaw - facing.yaw) % 360
        return self._turn(sign * angle)

    def _go(self, yaw: float, door: Facing | None = None) -> Motion:
        """Walk to the centre of the room beyond a door, or of this room if no door is given.

        Then turn to the side that is nearest to `yaw`.
        """
        here = self._walker.pose.x, self._walker.pose.y
        if door:
            path = smooth_path(self._maze, here, self._room, [door.beyond], door.line)
            steer = True
        else:
            path = smooth_path(self._maze, here, self._room, [])
            # A short shuffle to the centre looks better without turning toward it.
            steer = dist(here, centre(self._maze, self._room)) > 2 * self._walls.scale
        follower = PathFollower(self._walker, self._walls, path, steer)
        while True:
            seconds = yield
            follower.update(PACE * seconds)
            if follower.done:
                break

        came_from = self._room if door else None
        self._room = self._walker.room
        self._facings = facings(self._maze, self._room)
        self._index = self._nearest(yaw, came_from)
        yield from self._turn(turn_between(self._walker.pose.yaw, self._facings[self._index].yaw))

    def _nearest(self, yaw: float, avoid: int | None = None) -> int:
        """Return the index of the facing nearest to a yaw. Doors to the room `avoid` come last."""
        ranks = [(each.beyond == avoid, abs(turn_between(yaw, each.yaw))) for each in self._facings]
        return ranks.index(min(ranks))

    def _turn(self, angle: float) -> Motion:
        """Turn left by so many degrees, starting and stopping gently."""
        duration = TURN_SECONDS * (abs(angle) / 90) ** 0.5 + 1e-9
        progress = 0.0
        turned = 0.0
        while progress < 1:
            seconds = yield
            progress = min(progress + seconds / duration, 1)
            due = angle * eased(progress)
            self._walker.turn(due - turned)
            turned = due

    def _bump(self) -> Motion:
        """Lean forward and back again, to show that a wall is ahead."""
        x, y = place_of(self._walker.pose, self._walls)
        dx, dy = heading(self._walker.pose.yaw)
        progress = 0.0
        while progress < 1:
            seconds = yield
            progress = min(progress + seconds / BUMP_SECONDS, 1)
            lean = BUMP_DISTANCE * sin(pi * progress)
            walk_to(self._walker, self._walls, (x + lean * dx, y + lean * dy))


@per_room
def facings(maze: Maze, room: int) -> list[Facing]:
    """Return a facing for each wall and door of a room, in anticlockwise order."""
    runs: list[list[Side]] = []  # The lines of each run make up one wall or door.
    for side in outline(maze, room):
        if runs and _continues(maze, runs[-1], side):
            runs[-1].append(side)
        else:
            runs.append([side])

    found = []
    for run in runs:
        start, end = run[0].a, run[-1].b
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        longest = max(run, key=lambda side: dist(side.a, side.b))
        yaw = _bearing(centre(maze, room), middle)
        found.append(Facing(yaw, _room_through(maze, run[0]), longest.line))
    return sorted(found)


def _continues(maze: Maze, run: list[Side], side: Side) -> bool:
    """Return whether a line carries on the same wall or door as a run of lines, and smoothly."""
    last = run[-1]
    if last.b != side.a or last.beyond != side.beyond:
        return False
    if _room_through(maze, last) != _room_through(maze, side):
        return False
    return _bend(last, side) < SMOOTH_BEND and _bend(run[0], side) < WIDEST_BEND


def _room_through(maze: Maze, side: Side) -> int:
    """Return the room that a side leads to, or NO_ROOM if the side is not open."""
    return side.beyond if maze.kinds[side.line] == OPEN else NO_ROOM


def _bend(first: Side, second: Side) -> float:
    """Return the angle between two sides, in degrees."""
    return abs(turn_between(_bearing(first.a, first.b), _bearing(second.a, second.b)))


def _bearing(start: Point, end: Point) -> float:
    """Return the yaw from one point toward another, from 0 to 360 degrees."""
    return yaw_toward(start, end) % 360
