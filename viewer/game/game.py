"""The state of a walk: the walker, the controller that moves it, and the score.

One controller at a time moves the walker. It follows the player's keys, a runner (an algorithm that
looks for the exit), a micromouse program or a log. When a controller is done, the keys take over
again.
"""

from collections.abc import Sequence

import numpy as np

from maze.base.arrays import Array, Point, clamp
from maze.base.errors import MazeError, printable
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM, Maze
from maze.model.rooms import room_at
from maze.solvers import Run
from viewer.base.camera import Pose, place_of
from viewer.base.thing import Thing
from viewer.game.contents import Contents
from viewer.game.controllers.autopilot import Autopilot
from viewer.game.controllers.free import FreeWalk
from viewer.game.controllers.mouse_follower import MouseFollower
from viewer.game.controllers.protocol import MOVES, Controller
from viewer.game.controllers.replay import Replay
from viewer.game.controllers.room_by_room import RoomByRoom
from viewer.game.ending import Ending
from viewer.game.hint import Hint
from viewer.game.markings import Markings
from viewer.game.result import result_of
from viewer.game.runner_choice import PACES, RunnerChoice
from viewer.game.score import Score
from viewer.game.walker import Walker, opening_pose

# A notice or a warning stays on the screen for this long.
NOTICE_SECONDS = 4.0
WARNING_SECONDS = 12.0


class Game:
    """One walk through one maze. Input calls its methods, and each frame calls `update`."""

    controller: Controller
    ending: Ending  # The window or the film plays it, in its own time.

    def __init__(
        self,
        maze: Maze,
        by_rooms: bool = False,
        runner: RunnerChoice | None = None,
        home: Pose | None = None,
    ) -> None:
        self.maze = maze
        self.home = home  # If this is set, each attempt begins here and not at the maze's start.
        self.walls = walls_of(maze)
        self.by_rooms = by_rooms  # If this is true, the keys move one room at a time.
        self.runner = runner or RunnerChoice()
        self.held: set[str] = set()  # The keys of these actions are down.
        self.hint: Hint | None = None
        self.log: Array | None = None  # This is the last log that was replayed.
        self.seen = np.zeros(len(self.walls.ends), bool)  # This marks each wall that was seen.
        self.clock = 0.0  # This counts the seconds since the game was made.
        self.notice = ""
        self.notice_ends = 0.0  # The notice disappears at this time on the clock.
        self.contents = Contents(maze)
        self.go_home()

    @property
    def place(self) -> Point:
        """The walker's position, in wall heights."""
        return place_of(self.walker.pose, self.walls)

    @property
    def busy(self) -> bool:
        """Whether the picture will change with no more input."""
        hint_grows = bool(self.hint and not self.hint.complete)
        if self.controller.busy or hint_grows or self.ending.moving:
            return True
        return not self.ending.is_open and self.contents.has_coin_in_sight(self.place)

    @property
    def runner_drives(self) -> bool:
        """Whether a runner or a micromouse is moving the walker."""
        return isinstance(self.controller, Autopilot | MouseFollower)

    @property
    def has_arrived(self) -> bool:
        """Whether the walk has ended at the exit.

        A micromouse visits its goal many times, so it has not arrived while it is still running.
        """
        return self.score.at_exit and not isinstance(self.controller, MouseFollower)

    def update(self, seconds: float) -> None:
        """Advance the walk by this many seconds."""
        self.clock += seconds
        if not self.score.finished:
            self.score.note_driver(self.runner.name if self.runner_drives else None)
            self.score.hinted |= self.hint is not None
        # This is read first, since the update may end the controller.
        counted_seconds = 0.0 if self.controller.keeps_time else seconds
        self.controller.update(self.held, seconds)
        self._take_over_if_done()
        self.score.update(counted_seconds)
        self._open_or_close_ending()
        if self.hint:
            self.hint.update(self.walker.room)

    def _open_or_close_ending(self) -> None:
        """Open the ending when the walker first arrives, and close it if the walk goes on."""
        if not self.score.finished:
            if self.ending.result:  # A new attempt has begun.
                self.ending = Ending()
        elif not self.has_arrived:
            # A player may slide out of a narrow exit while stopping, and still sees the ending.
            if not isinstance(self.controller, FreeWalk):
                self.ending.close()
        elif not self.ending.result and self._has_a_walk_to_show():
            replayed = isinstance(self.controller, Replay)
            result = result_of(self.maze, self.score, replayed)
            self.ending.open(result, self.walker.pose, self.score.arrival)

    def _has_a_walk_to_show(self) -> bool:
        """Return whether both the maze and this attempt began somewhere other than at an exit."""
        return self.score.fewest != 0 and self.maze.start not in self.maze.exits

    def set_things(self, things: Sequence[Thing]) -> None:
        """Put these things in the maze, in place of any others. Each attempt has all the coins."""
        self.contents = self.score.contents = Contents(self.maze, things)

    def hold(self, action: str) -> None:
        """Note that the key of a move, or of the action `run`, has gone down."""
        self.held.add(action)
        if action in MOVES:
            self.controller.press(action)
            self._take_over_if_done()

    def release(self, action: str) -> None:
        """Note that the key of an action has come up."""
        self.held.discard(action)

    def look_by(self, yaw: float, pitch: float) -> None:
        """Look left and up by so many degrees. The yaw is ignored while a controller steers."""
        self.walker.turn(0 if self.controller.steers else yaw, pitch)

    def say(self, notice: str, seconds: float = NOTICE_SECONDS) -> None:
        """Show a notice on the screen for a while, in place of any other."""
        self.notice = printable(notice)
        self.notice_ends = self.clock + seconds

    def warn(self, warnings: Sequence[MazeError]) -> None:
        """Show the first of these warnings, and count the rest. The screen has room for one."""
        if warnings:
            more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
            row = f"row {warnings[0].line} of the file: " if warnings[0].line else ""
            self.say(f"Warning: {row}{warnings[0].cause}{more}", WARNING_SECONDS)

    def go_home(self) -> None:
        """Begin a new attempt from the start, with the keys in control."""
        self.walker = Walker(self.maze)
        if self.home:
            self.walker.place(self.home)
        self.score = Score(self.maze, self.walker, self.contents)
        self.ending = Ending()
        # The last runner's search and the last mouse's markings stay on show after they stop.
        self.last_run: Run | None = None
        self.markings: Markings | None = None
        self.take_over()

    def face_into_maze(self) -> None:
        """Turn a walker that has not yet moved, if it looks out through a gap in the outer wall."""
        pose = self.walker.pose
        if self.runner_drives or self.log is not None or pose != Walker(self.maze).pose:
            return
        if turn := opening_pose(self.maze).yaw - pose.yaw:
            self.walker.turn(turn)
            self.take_over()

    def stand_at(self, pose: Pose) -> None:
        """Begin a new attempt from this pose. Do nothing if the pose is in no room."""
        if room_at(self.maze, pose.x, pose.y) != NO_ROOM:
            self.walker.place(pose)
            self.score.restart()
            self.ending = Ending()
            self.take_over()

    def take_over(self) -> None:
        """Give the walker to the keys, wherever it stands."""
        if self.by_rooms:
            self._hand_to(RoomByRoom(self.maze, self.walker))
        else:
            self._hand_to(FreeWalk(self.walker, self.walls.scale))

    def start_runner(self) -> None:
        """Let the chosen runner drive from where the walker stands.

        It begins at the start instead if the walker is at the exit, or if it is a micromouse,
        since those programs assume that they do.
        """
        if self.score.at_exit or self.runner.is_mouse:
            self.go_home()
        if self.runner.is_mouse:
            self._start_mouse()
            return
        autopilot = Autopilot(self.maze, self.walker, self.score, self.runner)
        self._hand_to(autopilot)
        self.last_run = autopilot.run
        self.markings = None

    def _start_mouse(self) -> None:
        """Let the micromouse drive, or show why it cannot run in this maze."""
        try:
            follower = MouseFollower(self.maze, self.walker, self.score, self.runner)
        except MazeError as error:
            self.warn([error])
            return
        self._hand_to(follower)
        self.markings = follower.markings

    def start_replay(self, log: Array) -> None:
        """Play a log, which has a row of time, x, y, yaw and pitch for each moment."""
        self.log = log
        self.ending = Ending()
        self._hand_to(Replay(log, self.walker, self.score, self.walls.scale, self.runner))

    def toggle_step_mode(self) -> None:
        """Switch between walking freely and moving one room at a time."""
        self.by_rooms = not self.by_rooms
        if self.by_rooms:
            self.say("Room by room: turn to a door, and go through")
        else:
            self.say("Walking freely")
        self.take_over()

    def toggle_hint(self) -> None:
        """Show or hide the arrows that lead to the exit."""
        if self.score.fewest is None:
            self.say("There is no route to the exit")
        else:
            self.hint = None if self.hint else Hint(self.maze)
            self.say("Follow the arrows" if self.hint else "The route is hidden")

    def next_runner(self) -> None:
        """Choose the next runner. If one is driving, the new one takes its place."""
        self.runner.choose_next()
        self.say(f"Runner: {self.runner.name}")
        if self.runner_drives and not self.score.at_exit:
            self.start_runner()

    def change_pace(self, steps: int) -> None:
        """Make runners and replays faster or slower, by so many places in the list of paces."""
        index = clamp(PACES.index(self.runner.pace) + steps, 0, len(PACES) - 1)
        self.runner.pace = PACES[index]
        self.say(f"Speed: {self.runner.pace:g}x")

    def _hand_to(self, controller: Controller) -> None:
        """Close the present controller, if there is one yet, and put this one in its place."""
        if hasattr(self, "controller"):
            self.controller.close()
        self.controller = controller

    def _take_over_if_done(self) -> None:
        """If the controller has finished, show its last message and return to the keys."""
        if not self.controller.done:
            return
        failure = self.controller.failure
        if failure:
            self.say(failure[0].upper() + failure[1:], WARNING_SECONDS)
        self.take_over()
