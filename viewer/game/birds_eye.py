"""The bird's-eye camera, which rises from the walker's eye to look down on the maze.

It first shows the whole maze. As it zooms in, it moves toward the walker.
"""

from dataclasses import dataclass
from math import atan, exp, hypot, radians, sin, tan
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array, Point, bounds, clamp, eased, norm
from maze.geometry.walls import walls_of
from maze.model.maze import Maze, derived
from viewer.base.camera import EYE_HEIGHT, Camera, Pose, Size, heading

PITCH = -64.0  # The camera looks down by this many degrees, unless the walker looks up or down.
STEEPEST = -89.0
RISE_SECONDS = 1.1
ZOOM_SECONDS = 0.12  # A change of zoom is mostly complete after this long.
# The camera frames a disc of the ground. These limit its radius, in wall heights.
NEAREST = 2.5
WIDEST = 42.0  # A wider view would take too long to draw.
FILLED = 0.94  # The disc fills this fraction of the picture.
PULL_BACK_ABOVE = 1.3  # Below this many wall heights, moving back could put the camera in a wall.
NORTH = 90.0  # With this yaw, the maze is the same way up as on its map.
LOWEST = 3.0  # Even a tiny maze is shown whole from at least this many wall heights.


class _Circle(NamedTuple):
    """A circle on the map. Its centre is in the file's units, and its radius in wall heights."""

    x: float
    y: float
    radius: float


@dataclass
class BirdsEye:
    """How far the camera has risen and zoomed. Both move smoothly toward what was asked for."""

    flying: bool = False  # This is true while the user wants the camera in the air.
    zoom: float = 1.0
    risen: float = 0.0  # This runs from 0 on foot to 1 in the air.
    _eased_zoom: float = 1.0  # This is the zoom that is shown, which lags behind `zoom`.

    @property
    def aloft(self) -> bool:
        """Whether the camera is anywhere above the walker's eye."""
        return self.risen > 0

    def update(self, seconds: float) -> None:
        """Continue rising, descending or zooming for this long."""
        rise = (seconds if self.flying else -seconds) / RISE_SECONDS
        self.risen = clamp(self.risen + rise, 0, 1)
        lag = (self._eased_zoom - self.zoom) * exp(-seconds / ZOOM_SECONDS)
        self._eased_zoom = self.zoom + (lag if abs(lag) > 1e-3 else 0)

    def zoom_by(self, factor: float, maze: Maze) -> None:
        """Multiply the zoom by a factor, within the limits that suit this maze."""
        widest = min(_enclosing_circle(maze).radius, WIDEST)
        self.zoom = clamp(self.zoom * factor, 1, max(widest / NEAREST, 1))

    def pose(self, walker: Pose, maze: Maze, fov: float, size: Size) -> Pose:
        """Return the camera's pose, part of the way between the walker's eye and the air."""
        scale = walls_of(maze).scale
        whole = _enclosing_circle(maze)
        radius = max(min(whole.radius, WIDEST) / self._eased_zoom, NEAREST)

        # Find the point to look at once fully risen, and the height to look from.
        x, y = _centre_of_view(whole, radius, walker, scale)
        full_height, shortfall = _framing(radius, fov, size)
        dx, dy = heading(walker.yaw)
        x, y = x - shortfall * scale * dx, y - shortfall * scale * dy

        # The rise starts and ends gently. The camera goes straight up until it clears the walls.
        rise = eased(self.risen)
        height = EYE_HEIGHT * (full_height / EYE_HEIGHT) ** rise
        fraction = max(height - PULL_BACK_ABOVE, 0) / (full_height - PULL_BACK_ABOVE)
        x, y = walker.x + fraction * (x - walker.x), walker.y + fraction * (y - walker.y)
        return from_above(Pose(x, y, walker.yaw, walker.pitch), height * scale, scale, rise**0.6)


def whole_maze_pose(maze: Maze, size: Size, fov: float, pitch: float = PITCH) -> Pose:
    """Return the nearest pose above the maze from which a picture of this size shows all of it.

    `fov` is the horizontal field of view. It and the pitch are in degrees.
    """
    walls = walls_of(maze)
    camera = Camera.at(Pose(*walls.point_to_file(0, 0), NORTH, pitch), walls, fov, size)
    axes = np.array(camera.axes())

    # Measure the foot and the top of every wall along the camera's axes.
    feet = np.pad(walls.vertices[walls.ends[:, 0]], ((0, 0), (0, 1)))
    tops = feet + np.array([0, 0, 1])
    right, up, ahead = axes @ np.concatenate([feet, tops]).T

    # Stand back far enough for both the width and the height of the picture.
    across, depth_for_width = _nearest_eye(right, ahead, FILLED * camera.half_width)
    upward, depth_for_height = _nearest_eye(up, ahead, FILLED * camera.half_height)
    eye = np.array([across, upward, min(depth_for_width, depth_for_height)]) @ axes
    too_low = max(LOWEST - eye[2], 0)
    x, y, z = eye + axes[2] * too_low / axes[2, 2]
    return Pose(*walls.point_to_file(x, y), NORTH, pitch, z * walls.scale)


def _nearest_eye(sideways: Array, ahead: Array, spread: float) -> tuple[float, float]:
    """Return the apex of the tightest wedge that holds some points, as (sideways, ahead).

    The wedge opens ahead, and each of its edges moves sideways by `spread` for each unit ahead.
    """
    # Slide each edge inward until it touches a point. The apex is where the two edges then cross.
    one_edge = (sideways - spread * ahead).max()
    other_edge = (sideways + spread * ahead).min()
    return (one_edge + other_edge) / 2, (other_edge - one_edge) / (2 * spread)


def _centre_of_view(whole: _Circle, radius: float, walker: Pose, scale: float) -> Point:
    """Return the point nearest the walker at which a disc of this radius stays over the maze.

    In a maze that is too large to show whole, the view simply follows the walker.
    """
    fraction = 1.0
    if whole.radius <= WIDEST:
        distance = hypot(walker.x - whole.x, walker.y - whole.y) / scale
        fraction = min(max(whole.radius - radius, 0) / (distance or 1), 1)
    return whole.x + fraction * (walker.x - whole.x), whole.y + fraction * (walker.y - whole.y)


def _framing(radius: float, fov: float, size: Size) -> tuple[float, float]:
    """Return the height that shows a whole disc, and how far short of its centre to aim.

    Perspective makes the near half of the disc look larger, so aiming at the centre would not
    centre the disc in the picture.
    """
    half_width = FILLED * tan(radians(fov) / 2)
    down = radians(-PITCH)
    half_angle = min(atan(half_width * size[1] / size[0]), down / 2)
    # From a height of 1, the top and bottom of the picture meet the ground this far ahead.
    far = 1 / tan(down - half_angle)
    near = 1 / tan(down + half_angle)
    height = radius * max(2 / (far - near), sin(down) / sin(atan(half_width)))
    shortfall = radius * (far + near - 2 / tan(down)) / (far - near)
    return 1 + height, shortfall  # The disc lies on the tops of the walls, which are 1 high.


def from_above(pose: Pose, height: float, wall_height: float, tilt: float = 1.0) -> Pose:
    """Return a camera at this height that looks down on a pose from behind.

    It moves back only once it is clear of the walls. `tilt` runs from 0, which keeps the pose's own
    pitch, to 1, which looks fully down.
    """
    back = max(height - PULL_BACK_ABOVE * wall_height, 0) / tan(radians(-PITCH))
    dx, dy = heading(pose.yaw)
    pitch = pose.pitch + tilt * (max(PITCH + pose.pitch / 2, STEEPEST) - pose.pitch)
    return Pose(pose.x - back * dx, pose.y - back * dy, pose.yaw, pitch, height)


@derived
def _enclosing_circle(maze: Maze) -> _Circle:
    """Return a circle that holds the whole maze."""
    walls = walls_of(maze)
    vertices = walls.vertices[walls.ends[:, 0]]
    middle = np.mean(bounds(vertices), axis=0)
    x, y = walls.point_to_file(*middle)
    return _Circle(x, y, float(norm(vertices - middle).max()))
