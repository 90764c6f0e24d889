"""The state of a walk, and its rules. There is no OpenGL here, so tests can play it directly."""

import secrets
from dataclasses import replace
from math import exp, radians, tan

from maze.base.arrays import Point, clamp
from maze.generators import generate
from maze.generators.tilings import SHAPES
from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from maze.solvers import RUNNERS, Run
from viewer.base.camera import EYE_HEIGHT, Pose, heading, place_of
from viewer.game.controllers.autopilot import Autopilot
from viewer.game.controllers.free import FreeWalk
from viewer.game.controllers.path_follower import ticks_in
from viewer.game.controllers.room_by_room import MOVES, RoomByRoom
from viewer.game.hint import Hint
from viewer.game.lens import Lens
from viewer.game.score import Score
from viewer.game.walker import Walker
from viewer.render.quality import Look

LONGEST_FRAME = 0.25  # seconds: after a stall the walk goes on from where it was
NOTICE_SECONDS = 4.0
MAP_MODES = ("corner", "full", "off")
PACES = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
ZOOM_STEP, MOST_ZOOM = 1.4, 1e5
BIRD_HEIGHT, BIRD_PITCH, RISE_SECONDS = 8.0, -64.0, 1.1
LEVELLING = 0.4  # seconds in which a runner's gaze comes back toward the horizon


class Game:
    def __init__(
        self, maze: Maze, by_rooms: bool = False, runner: str | None = None, seed: int | None = None
    ) -> None:
        self.maze, self.walls, self._seed = maze, walls_of(maze), seed
        self.look = Look()
        self.clock = 0.0
        self.notice, self.notice_ends = "", 0.0
        self.held: set[str] = set()
        self.help_shown = self.flying = False
        self.by_rooms = by_rooms
        self.map_mode, self.zoom = MAP_MODES[0], 1.0
        self.runner, self.pace = runner or "bfs", PACES[2]
        self.hint: Hint | None = None
        self.lens: Lens | None = None
        self._risen = 0.0  # from 0 on foot to 1 in the air
        self._go_home()
        if runner:
            self._start_runner()

    @property
    def pose(self) -> Pose:
        """The camera's: the walker's own, or from above and behind."""
        pose, rise = self.walker.pose, self._risen**2 * (3 - 2 * self._risen)
        if not rise:
            return pose
        height = EYE_HEIGHT + rise * (BIRD_HEIGHT - EYE_HEIGHT)
        return from_above(pose, height * self.walls.scale, self.walls.scale, rise**0.6)

    @property
    def place(self) -> Point:
        """The walker's, in wall heights."""
        return place_of(self.walker.pose, self.walls)

    @property
    def busy(self) -> bool:
        """Whether the picture is changing even though the camera may be still."""
        return bool(
            self.autopilot
            or self.gliding
            or (self.hint and not self.hint.complete)
            or (self.lens and self.lens.playing)
        )

    @property
    def gliding(self) -> bool:
        """Whether a room-by-room move is under way or waiting its turn."""
        return bool(self._stepper and not self.autopilot and not self._stepper.idle)

    def press(self, action: str) -> None:
        if action in (*MOVES, "run"):
            self._hold(action)
        elif self.lens and action in ("slower", "faster", "lens_play", "lens_order", "lens_skip"):
            self.lens.press(action)
        elif action in ("runner", "next_runner", "slower", "faster"):
            self._command_runner(action)
        else:
            self._switch(action)

    def release(self, action: str) -> None:
        self.held.discard(action)

    def look_by(self, yaw: float, pitch: float) -> None:
        """The mouse turns the walker only when nothing else is steering."""
        self.walker.turn(0 if self.autopilot or self._stepper else yaw, pitch)

    def say(self, notice: str) -> None:
        self.notice, self.notice_ends = notice, self.clock + NOTICE_SECONDS

    def update(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME)
        self.clock += seconds
        rise = (seconds if self.flying else -seconds) / RISE_SECONDS
        self._risen = clamp(self._risen + rise, 0, 1)
        if self.autopilot:
            self._drive(self.autopilot, seconds)
        elif self._stepper:
            self._stepper.update(self.held, seconds)
        else:
            self._legs.update(self.held, seconds)
        self.score.update(seconds)
        if self.lens:
            self.lens.update(seconds)
        if self.hint:
            self.hint.update(self.walker.room)

    def sequel(self) -> "Game":
        """A game with the same settings, in a new maze of any shape and about the same size."""
        side = clamp(round(self.maze.room_count**0.5), 6, 40)
        maze = generate(
            "growing-tree",
            shape=secrets.choice(list(SHAPES)),
            cells=(side, side),
            braid=0.1,
            half_walls=0.12,
            wildcards=0.1,
        )
        game = Game(maze, self.by_rooms, seed=self._seed)
        game.look, game.map_mode = self.look, self.map_mode
        game.runner, game.pace = self.runner, self.pace
        return game

    def _drive(self, autopilot: Autopilot, seconds: float) -> None:
        """A fast runner goes tick by tick, or the score and the trail would miss its detours."""
        ticks = 1 if autopilot.searching else ticks_in(seconds * self.pace)
        for tick in range(ticks):
            if tick:
                self.score.update(0)
            autopilot.update(seconds * self.pace / ticks)
        self.walker.turn(0, self.walker.pose.pitch * (exp(-seconds / LEVELLING) - 1))
        if autopilot.done:
            if failure_message := autopilot.failure_message:
                self.say(failure_message[0].upper() + failure_message[1:])
            self._take_over()

    def _hold(self, action: str) -> None:
        self.held.add(action)
        if action in MOVES and self.autopilot:
            self._take_over()
        elif action in MOVES and self._stepper:
            self._stepper.press(action)

    def _switch(self, action: str) -> None:
        match action:
            case "home":
                self._go_home()
            case "again" if self.score.at_exit:
                self._go_home()
            case "textures":
                self.look = replace(self.look, textures=not self.look.textures)
            case "glass":
                self.look = replace(self.look, glass=not self.look.glass)
            case "help":
                self.help_shown = not self.help_shown
            case "map":
                self.map_mode = MAP_MODES[(MAP_MODES.index(self.map_mode) + 1) % len(MAP_MODES)]
                self.zoom = 1.0
            case "zoom_in" | "zoom_out":
                zoom = self.zoom * ZOOM_STEP ** (1 if action == "zoom_in" else -1)
                least = 1.0 if self.map_mode == "full" else ZOOM_STEP**-4
                self.zoom = clamp(zoom, least, MOST_ZOOM)
            case "lens":
                self.lens = None if self.lens else Lens()
            case "birds_eye":
                self.flying = not self.flying
            case "step_mode":
                self.by_rooms = not self.by_rooms
                by_rooms = "Room by room: turn to a door, and go through"
                self.say(by_rooms if self.by_rooms else "Walking freely")
                self._take_over()
            case "hint" if self.score.fewest is None:
                self.say("There is no route to the exit")
            case "hint":
                self.hint = None if self.hint else Hint(self.maze)

    def _command_runner(self, action: str) -> None:
        if action == "runner" and self.autopilot:
            self._take_over()
        elif action == "runner":
            self._start_runner()
        elif action == "next_runner":
            names = list(RUNNERS)
            self.runner = names[(names.index(self.runner) + 1) % len(names)]
            self.say(f"Runner: {self.runner}")
            if self.autopilot and not self.score.at_exit:
                self._start_runner()
        else:
            index = PACES.index(self.pace) + (1 if action == "faster" else -1)
            self.pace = PACES[clamp(index, 0, len(PACES) - 1)]
            self.say(f"Runner's speed: {self.pace:g}x")

    def _start_runner(self) -> None:
        if self.score.at_exit:  # there would be nothing to watch
            self._go_home()
        self.autopilot: Autopilot | None = Autopilot(
            self.maze, self.walker, self.runner, self._seed
        )
        self.last_run: Run | None = self.autopilot.run

    def _take_over(self) -> None:
        """Give the walker to the keys, wherever it stands."""
        self.autopilot = None
        self._legs = FreeWalk(self.walker, self.walls.scale)
        self._stepper = RoomByRoom(self.maze, self.walker) if self.by_rooms else None

    def _go_home(self) -> None:
        self.walker = Walker(self.maze)
        self.score, self.last_run = Score(self.maze, self.walker), None
        self._take_over()


def from_above(pose: Pose, height: float, wall_height: float, tilt: float = 1.0) -> Pose:
    """A camera that looks down on the walker, and drops behind once it has cleared the walls."""
    back = max(height - 1.3 * wall_height, 0) / tan(radians(-BIRD_PITCH))
    dx, dy = heading(pose.yaw)
    pitch = pose.pitch + tilt * (max(BIRD_PITCH + pose.pitch / 2, -89) - pose.pitch)
    return Pose(pose.x - back * dx, pose.y - back * dy, pose.yaw, pitch, height)
