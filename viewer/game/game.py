"""The state of a walk: the walker, the one controller that moves it, and the score."""

from collections.abc import Sequence

import numpy as np

from maze.base.arrays import Array, Point, clamp
from maze.base.errors import MazeError, printable
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM, Maze
from maze.model.rooms import room_at
from maze.solvers import Run
from viewer.base.camera import Pose, place_of
from viewer.game.controllers.autopilot import Autopilot
from viewer.game.controllers.free import FreeWalk
from viewer.game.controllers.mouse_follower import MouseFollower
from viewer.game.controllers.protocol import MOVES, Controller
from viewer.game.controllers.replay import Replay
from viewer.game.controllers.room_by_room import RoomByRoom
from viewer.game.hint import Hint
from viewer.game.markings import Markings
from viewer.game.runner_choice import PACES, RunnerChoice
from viewer.game.score import Score
from viewer.game.walker import Walker

NOTICE_SECONDS, WARNING_SECONDS = 4.0, 12.0


class Game:
    controller: Controller

    def __init__(
        self, maze: Maze, by_rooms: bool = False, runner: RunnerChoice | None = None
    ) -> None:
        self.maze, self.walls = maze, walls_of(maze)
        self.by_rooms, self.runner = by_rooms, runner or RunnerChoice()
        self.held: set[str] = set()
        self.hint: Hint | None = None
        self.log: Array | None = None  # the last that was replayed
        self.seen = np.zeros(len(self.walls.ends), bool)  # a flag a wall
        self.clock = 0.0
        self.notice, self.notice_ends = "", 0.0
        self.go_home()

    @property
    def place(self) -> Point:
        """The walker's, in wall heights."""
        return place_of(self.walker.pose, self.walls)

    @property
    def busy(self) -> bool:
        """Whether the picture will change with no more input."""
        return self.controller.busy or bool(self.hint and not self.hint.complete)

    @property
    def runner_drives(self) -> bool:
        return isinstance(self.controller, Autopilot | MouseFollower)

    @property
    def has_arrived(self) -> bool:
        """A mouse goes in and out of its goal, and has not arrived until it ends."""
        return self.score.at_exit and not isinstance(self.controller, MouseFollower)

    def update(self, seconds: float) -> None:
        self.clock += seconds
        if not self.score.finished:
            self.score.note_driver(self.runner.name if self.runner_drives else None)
        rate = self.controller.rate
        self.controller.update(self.held, seconds)
        self._take_over_if_done()
        self.score.update(seconds * rate)
        if self.hint:
            self.hint.update(self.walker.room)

    def hold(self, action: str) -> None:
        """The key of a move, or of `run`, has gone down."""
        self.held.add(action)
        if action in MOVES:
            self.controller.press(action)
            self._take_over_if_done()

    def release(self, action: str) -> None:
        self.held.discard(action)

    def look_by(self, yaw: float, pitch: float) -> None:
        self.walker.turn(0 if self.controller.steers else yaw, pitch)

    def say(self, notice: str, seconds: float = NOTICE_SECONDS) -> None:
        self.notice, self.notice_ends = printable(notice), self.clock + seconds

    def warn(self, warnings: Sequence[MazeError]) -> None:
        """About the file. There is room for one; the terminal has them all."""
        if warnings:
            more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
            line = f"line {warnings[0].line}: " if warnings[0].line else ""
            self.say(f"Warning: {line}{warnings[0].cause}{more}", WARNING_SECONDS)

    def go_home(self) -> None:
        self.walker = Walker(self.maze)
        self.score = Score(self.maze, self.walker)
        self.last_run: Run | None = None  # whose search stays on the map
        self.markings: Markings | None = None  # and likewise those of the last mouse
        self.take_over()

    def stand_at(self, pose: Pose) -> None:
        """Begin from there, if it is in a room."""
        if room_at(self.maze, pose.x, pose.y) != NO_ROOM:
            self.walker.place(pose)
            self.score.restart()
            self.take_over()

    def take_over(self) -> None:
        """Give the walker to the keys, wherever it stands."""
        if self.by_rooms:
            self._hand_to(RoomByRoom(self.maze, self.walker))
        else:
            self._hand_to(FreeWalk(self.walker, self.walls.scale))

    def start_runner(self) -> None:
        if self.score.at_exit or self.runner.is_mouse:  # a mouse takes it that it is at the start
            self.go_home()
        parts = self.maze, self.walker, self.score, self.runner
        if not self.runner.is_mouse:
            self._hand_to(autopilot := Autopilot(*parts))
            self.last_run, self.markings = autopilot.run, None
            return
        try:
            self._hand_to(follower := MouseFollower(*parts))
            self.markings = follower.markings
        except MazeError as error:
            self.warn([error])

    def start_replay(self, log: Array) -> None:
        self.log = log
        self._hand_to(Replay(log, self.walker, self.score, self.walls.scale, self.runner))

    def toggle_step_mode(self) -> None:
        self.by_rooms = not self.by_rooms
        by_rooms = "Room by room: turn to a door, and go through"
        self.say(by_rooms if self.by_rooms else "Walking freely")
        self.take_over()

    def toggle_hint(self) -> None:
        if self.score.fewest is None:
            self.say("There is no route to the exit")
        else:
            self.hint = None if self.hint else Hint(self.maze)
            self.say("Follow the arrows" if self.hint else "The way is hidden")

    def next_runner(self) -> None:
        self.runner.choose_next()
        self.say(f"Runner: {self.runner.name}")
        if self.runner_drives and not self.score.at_exit:
            self.start_runner()

    def change_pace(self, steps: int) -> None:
        self.runner.pace = PACES[clamp(PACES.index(self.runner.pace) + steps, 0, len(PACES) - 1)]
        self.say(f"Speed: {self.runner.pace:g}x")

    def _hand_to(self, controller: Controller) -> None:
        if hasattr(self, "controller"):
            self.controller.close()
        self.controller = controller

    def _take_over_if_done(self) -> None:
        if self.controller.done:
            if failure := self.controller.failure:
                self.say(failure[0].upper() + failure[1:], WARNING_SECONDS)
            self.take_over()
