"""How a walk is shown: where the camera is, and all that the keys switch on and off."""

from dataclasses import dataclass, field, replace
from math import radians, tan

from maze.base.arrays import clamp
from viewer.base.camera import EYE_HEIGHT, Pose, heading
from viewer.game.game import Game
from viewer.game.lens import Lens
from viewer.render.quality import Look

MAP_MODES = ("corner", "full", "off")
BIRD_HEIGHT, BIRD_PITCH, RISE_SECONDS = 8.0, -64.0, 1.1
PULL_BACK_ABOVE = 1.3  # wall heights: any lower, and the camera would back into a wall


@dataclass
class View:
    fov: float = 90.0
    look: Look = field(default_factory=Look)
    height: float | None = None  # of a camera that follows the walker, in the file's units
    fixed_pose: Pose | None = None  # of one that does not
    map_mode: str = MAP_MODES[0]
    zoom: float = 1.0  # of the map
    lens: Lens | None = None
    help_shown: bool = False
    flying: bool = False
    risen: float = 0.0  # from 0 on foot to 1 in the air

    def pose(self, game: Game) -> Pose:
        """The camera's."""
        if self.fixed_pose:
            return self.fixed_pose
        pose, wall_height = game.walker.pose, game.walls.scale
        if rise := self.risen**2 * (3 - 2 * self.risen):
            height = EYE_HEIGHT + rise * (BIRD_HEIGHT - EYE_HEIGHT)
            return _from_above(pose, height * wall_height, wall_height, rise**0.6)
        if self.height is not None and self.height > wall_height:
            return _from_above(pose, self.height, wall_height)
        return replace(pose, height=self.height)

    def update(self, seconds: float) -> None:
        self.risen = clamp(self.risen + (seconds if self.flying else -seconds) / RISE_SECONDS, 0, 1)

    def next_map_mode(self) -> None:
        self.map_mode = MAP_MODES[(MAP_MODES.index(self.map_mode) + 1) % len(MAP_MODES)]
        self.zoom = 1.0


def _from_above(pose: Pose, height: float, wall_height: float, tilt: float = 1.0) -> Pose:
    """A camera that looks down on the walker, and drops behind once it has cleared the walls."""
    back = max(height - PULL_BACK_ABOVE * wall_height, 0) / tan(radians(-BIRD_PITCH))
    dx, dy = heading(pose.yaw)
    pitch = pose.pitch + tilt * (max(BIRD_PITCH + pose.pitch / 2, -89) - pose.pitch)
    return Pose(pose.x - back * dx, pose.y - back * dy, pose.yaw, pitch, height)
