"""The camera in the air: over the whole maze at first, and nearer the walker as it zooms in."""

from dataclasses import dataclass
from math import atan, exp, hypot, radians, sin, tan

import numpy as np

from maze.base.arrays import bounds, clamp, norm
from maze.geometry.walls import walls_of
from maze.model.maze import Maze, derived
from viewer.base.camera import EYE_HEIGHT, Pose, Size, heading

PITCH, STEEPEST = -64.0, -89.0
RISE_SECONDS, ZOOM_SECONDS = 1.1, 0.12
NEAREST, WIDEST = 2.5, 42.0  # wall heights in view round the middle; wider would draw too slowly
FILLED = 0.94  # of the picture
PULL_BACK_ABOVE = 1.3  # wall heights: any lower, and the camera would back into a wall


@dataclass
class BirdsEye:
    flying: bool = False
    zoom: float = 1.0
    risen: float = 0.0  # from 0 on foot to 1 in the air
    _eased_zoom: float = 1.0

    @property
    def aloft(self) -> bool:
        return self.risen > 0

    def update(self, seconds: float) -> None:
        rise = (seconds if self.flying else -seconds) / RISE_SECONDS
        self.risen = clamp(self.risen + rise, 0, 1)
        lag = (self._eased_zoom - self.zoom) * exp(-seconds / ZOOM_SECONDS)
        self._eased_zoom = self.zoom + (lag if abs(lag) > 1e-3 else 0)

    def zoom_by(self, factor: float, maze: Maze) -> None:
        self.zoom = clamp(self.zoom * factor, 1, max(min(_circle(maze)[2], WIDEST) / NEAREST, 1))

    def pose(self, walker: Pose, maze: Maze, fov: float, size: Size) -> Pose:
        scale, (x, y, whole) = walls_of(maze).scale, _circle(maze)
        radius = max(min(whole, WIDEST) / self._eased_zoom, NEAREST)
        # It looks at the walker, or as near as keeps the picture on the maze.
        away = hypot(walker.x - x, walker.y - y) / scale
        share = min(max(whole - radius, 0) / (away or 1), 1) if whole <= WIDEST else 1
        x, y = x + share * (walker.x - x), y + share * (walker.y - y)
        height, short = _framing(radius, fov, size)
        dx, dy = heading(walker.yaw)
        x, y = x - short * scale * dx, y - short * scale * dy

        rise = self.risen**2 * (3 - 2 * self.risen)
        now = EYE_HEIGHT * (height / EYE_HEIGHT) ** rise
        over = max(now - PULL_BACK_ABOVE, 0) / (height - PULL_BACK_ABOVE)
        x, y = walker.x + over * (x - walker.x), walker.y + over * (y - walker.y)
        return from_above(Pose(x, y, walker.yaw, walker.pitch), now * scale, scale, rise**0.6)


def _framing(radius: float, fov: float, size: Size) -> tuple[float, float]:
    """The height that shows a whole disc, and how far short of its middle to look."""
    half_width, down = FILLED * tan(radians(fov) / 2), radians(-PITCH)
    half_height = min(atan(half_width * size[1] / size[0]), down / 2)
    far, near = 1 / tan(down - half_height), 1 / tan(down + half_height)  # for each unit of height
    height = radius * max(2 / (far - near), sin(down) / sin(atan(half_width)))
    return 1 + height, radius * (far + near - 2 / tan(down)) / (far - near)


def from_above(pose: Pose, height: float, wall_height: float, tilt: float = 1.0) -> Pose:
    """A camera that looks down on the pose, and drops behind once it has cleared the walls."""
    back = max(height - PULL_BACK_ABOVE * wall_height, 0) / tan(radians(-PITCH))
    dx, dy = heading(pose.yaw)
    pitch = pose.pitch + tilt * (max(PITCH + pose.pitch / 2, STEEPEST) - pose.pitch)
    return Pose(pose.x - back * dx, pose.y - back * dy, pose.yaw, pitch, height)


@derived
def _circle(maze: Maze) -> tuple[float, float, float]:
    """Round the maze: its middle in the file's units, and its radius in wall heights."""
    walls = walls_of(maze)
    posts = walls.posts[walls.ends[:, 0]]
    middle = np.mean(bounds(posts), axis=0)
    return (*walls.point_to_file(*middle), float(norm(posts - middle).max()))
