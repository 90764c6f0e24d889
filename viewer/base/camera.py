"""Where the eye is: a Pose for users, in the file's units, and a Camera for drawing."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import atan2, cos, degrees, hypot, pi, radians, sin, tan
from numbers import Integral

from maze.base.arrays import Point
from maze.base.errors import MazeError, as_number
from maze.base.limits import MAX_FRAME_SIDE
from maze.bsp.frustum import Frustum
from maze.geometry.walls import HALF_HEIGHT, Walls

EYE_HEIGHT = 0.68  # wall heights, like all lengths in a Camera
SIGHT = 22.0  # on foot: the distance at which the fog is complete
SIGHT_PER_HEIGHT = 3.0  # and its growth above the walls
FARTHEST = 1e9  # an eye further from the maze than this is a mistake

Size = tuple[int, int]
Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Pose:
    """A place in the maze file's units, and a direction in degrees.

    Yaw runs anticlockwise from +x, and pitch upward. A height of None is eye height.
    """

    x: float
    y: float
    yaw: float = 0.0
    pitch: float = 0.0
    height: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None or name != "height":
                object.__setattr__(self, name, as_number(f"a pose's {name}", value))


@dataclass(frozen=True)
class Camera:
    x: float
    y: float
    z: float
    yaw: float  # radians
    pitch: float
    half_width: float  # of the picture, one unit ahead
    half_height: float

    @classmethod
    def at(cls, pose: Pose, walls: Walls, fov: float, size: Size) -> "Camera":
        require_pose(pose)
        x, y = place_of(pose, walls)
        z = EYE_HEIGHT if pose.height is None else pose.height / walls.scale
        if max(abs(x), abs(y), z) > FARTHEST:
            raise MazeError(f"the eye must be within {FARTHEST:g} wall heights of the maze")
        if z <= HALF_HEIGHT:  # the layers are painted in the order for an eye above the lowest top
            lowest = HALF_HEIGHT * walls.scale
            raise MazeError(f"the height must be above {lowest:g}, that of a half-wall")
        if abs(pose.pitch) > 90:
            raise MazeError(f"the pitch must be from -90 to 90 degrees, not {pose.pitch:g}")
        half_width = tan(radians(fov) / 2)
        yaw, pitch = radians(pose.yaw % 360), radians(pose.pitch)
        return cls(x, y, z, yaw, pitch, half_width, half_width * size[1] / size[0])

    @property
    def above_walls(self) -> bool:
        return self.z > 1

    @property
    def sight(self) -> float:
        return SIGHT + SIGHT_PER_HEIGHT * max(self.z - 1, 0)

    def axes(self) -> tuple[Vector, Vector, Vector]:
        """Unit vectors: right, up and ahead."""
        cy, sy, cp, sp = cos(self.yaw), sin(self.yaw), cos(self.pitch), sin(self.pitch)
        return (sy, -cy, 0.0), (-cy * sp, -sy * sp, cp), (cy * cp, sy * cp, sp)

    def pixel_of(self, x: float, y: float, z: float, size: Size) -> Point | None:
        """From the top left of the picture; None for a point behind the eye."""
        way = x - self.x, y - self.y, z - self.z
        right, up, ahead = (sum(a * b for a, b in zip(axis, way)) for axis in self.axes())
        if ahead <= 0:
            return None
        across, down = right / ahead / self.half_width, -up / ahead / self.half_height
        return size[0] * (1 + across) / 2, size[1] * (1 + down) / 2

    def frustum(self) -> Frustum:
        """All of the map that can be in the picture. Pitch widens it, in the end to a circle."""
        cp, sp = cos(self.pitch), sin(self.pitch)
        least_ahead = cp - self.half_height * abs(sp)
        spread = atan2(self.half_width, least_ahead) + 1e-3 if least_ahead > 0 else pi
        reach, top_rise = self.sight, sp + self.half_height * cp
        if top_rise < 0:  # the horizon is out of the picture, so its top corners limit the view
            top_run = hypot(self.half_width, cp - self.half_height * sp)
            reach = min(reach, self.z * top_run / -top_rise)
        half_planes = self._half_planes() if self.above_walls else ()
        return Frustum(self.x, self.y, self.yaw, spread, reach, half_planes)

    def _half_planes(self) -> tuple[tuple[float, float, float], ...]:
        """Where the picture's four bounding planes cut the walls, at their foot or their top."""
        right, up, ahead = self.axes()
        half_planes = []
        for axis, half in ((right, self.half_width), (up, self.half_height)):
            for sign in (1, -1):
                nx, ny, nz = (
                    half * forward + sign * across for forward, across in zip(ahead, axis)
                )
                half_planes.append((nx, ny, nz * self.z - max(nz, 0)))
        return tuple(half_planes)


def require_pose(given: object) -> None:
    if not isinstance(given, Pose):
        raise MazeError(f"a Pose is needed, such as walker.pose, not a {type(given).__name__}")


def check_size(size: Size) -> None:
    sides = list(size) if isinstance(size, Iterable) else []
    if len(sides) != 2 or not all(isinstance(side, Integral) for side in sides):
        raise MazeError(f"the size must be two whole numbers, a width and a height, not {size!r}")
    if not 1 <= min(sides) <= max(sides) <= MAX_FRAME_SIDE:
        raise MazeError(
            f"a frame's sides are limited to 1 to {MAX_FRAME_SIDE} pixels, "
            f"unlike {size[0]}x{size[1]}"
        )


def check_fov(fov: float) -> None:
    if not 1 <= as_number("the field of view", fov) <= 170:
        raise MazeError(f"the field of view must be from 1 to 170 degrees, not {fov:g}")


def place_of(pose: Pose, walls: Walls) -> Point:
    """In wall heights, from the middle of the maze."""
    return walls.point_from_file(pose.x, pose.y)


def heading(yaw: float) -> Point:
    """The unit vector of a yaw in degrees."""
    return cos(radians(yaw)), sin(radians(yaw))


def yaw_toward(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def turn_between(yaw: float, target: float) -> float:
    """The shorter way round from one yaw to another, in degrees."""
    return (target - yaw + 180) % 360 - 180
