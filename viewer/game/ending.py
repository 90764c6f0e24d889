"""The ending of a walk: its timing, and the camera that rises to show the maze.

The camera rises while a card with the result fades in at the right of the picture. The rest of the
picture is called the stage. The maze is framed there, and the trail is then drawn over it. A maze
that is too large to draw whole is shown on the stage as a flat plan. A narrow picture has no card,
and is all stage.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from maze.base.arrays import bounds, clamp, eased
from maze.geometry.walls import walls_of
from maze.model.maze import Maze, derived
from viewer.base.camera import EYE_HEIGHT, Camera, Pose, Size, turn_between
from viewer.game.birds_eye import PULL_BACK_ABOVE, from_above, whole_maze_pose
from viewer.game.result import Result

RISE_SECONDS = 2.9
DESCENT_SECONDS = 1.1
BACKING_SECONDS = 0.4  # A camera that has gone on into the trophy takes this long to back out.
# The card fades in, and then the lines are drawn, between these seconds after the arrival.
CARD_TIMES = (0.5, 1.1)
LINE_TIMES = (RISE_SECONDS, 4.3)
STAGE_FRACTION = 0.64  # Beside a card, the stage takes this fraction of the picture's width.
NARROWEST_WITH_CARD = 426  # In a picture of fewer pixels across, the card would be illegible.
STAGE_MARGIN = 0.025  # On each side of the maze, this fraction of the width is left clear.
LEAST_BACK = 0.07  # For a margin above and below, the camera backs away by this fraction.
# The stage is off centre, where a wide or a slanting view would show the maze skewed.
STAGE_FOV = 66.0
STAGE_PITCH = -79.0
LARGEST_FRAMED = 48.0  # A maze that spans more wall heights than this is shown as a plan.
PLAN_HEIGHT = 9.0  # Behind a plan, the camera rises to this many wall heights.


class Ending:
    """The state of the ending. It opens once for each attempt that reaches an exit."""

    def __init__(self) -> None:
        self.result: Result | None = None  # There is none until the walker arrives.
        self.is_open = False
        self.seconds = 0.0  # The ending has been open for this long.
        self.risen = 0.0  # This runs from 0 at the walker to 1 in the air.
        self._highest = 0.0  # This is the most that `risen` has been.
        self._first_pose: Pose | None = None  # The walker stood here when the ending opened.
        self._arrival: Pose | None = None

    @property
    def moving(self) -> bool:
        """Whether the camera, the card or the lines are still changing."""
        return self.seconds < LINE_TIMES[1] if self.is_open else self.risen > 0

    @property
    def holds_camera(self) -> bool:
        """Whether the ending is open, or its camera has yet to come down."""
        return self.is_open or self.risen > 0

    @property
    def card_opacity(self) -> float:
        """How far the card has faded in, from 0 to 1."""
        return _progress(self.seconds, *CARD_TIMES)

    @property
    def drawn(self) -> float:
        """The fraction of the trail, and of the best route, that has been drawn."""
        return _progress(self.seconds, *LINE_TIMES)

    def open(self, result: Result, walker: Pose, arrival: Pose) -> None:
        """Begin to show the result of a walk, which entered the exit's room at `arrival`."""
        self.result = result
        self._first_pose = walker
        self._arrival = arrival
        self.is_open = True
        self.seconds = 0.0

    def close(self) -> None:
        """Take the card away, and let the camera descend."""
        self.is_open = False

    def update(self, seconds: float) -> None:
        """Play the ending for this long, or if it is closed, continue the descent."""
        if self.is_open:
            self.seconds += seconds
            self.risen = min(self.risen + seconds / RISE_SECONDS, 1)
            self._highest = self.risen
        else:
            self.risen = max(self.risen - seconds / DESCENT_SECONDS, 0)

    def foot(self, walker: Pose, wall_height: float) -> Pose:
        """Return the pose on the ground that the camera rises from, or descends to.

        It rises from where the walker arrived, with the trophy in view, because a runner goes on
        into the trophy and then sees only a wall. A micromouse has done that before its ending
        opens, so the camera first backs out. It descends to where the walker is now.
        """
        assert self._first_pose and self._arrival
        backed = _progress(self.seconds, 0, BACKING_SECONDS)
        lift_off = _on_the_way(self._first_pose, self._arrival, backed, wall_height)
        fraction = 1 if self.is_open else self.risen / self._highest
        return _on_the_way(walker, lift_off, fraction, wall_height)

    def fov(self, usual: float, maze: Maze) -> float:
        """Return the field of view, which narrows as the camera rises to frame the maze."""
        if not can_be_framed(maze):
            return usual
        # It narrows late, since a narrow view from among the walls would show little.
        return usual + _progress(self.risen, 0.35, 1) * (STAGE_FOV - usual)

    def pose(self, start: Pose, maze: Maze, size: Size) -> Pose:
        """Return the camera's pose, part of the way from `start` to the view from above."""
        wall_height = walls_of(maze).scale
        if can_be_framed(maze):
            goal = _pose_for_stage(maze, size)
        elif start.height and start.height > wall_height:
            goal = start
        else:
            goal = from_above(replace(start, pitch=0), PLAN_HEIGHT * wall_height, wall_height)
        return _on_the_way(start, goal, _progress(self.risen, 0, 1), wall_height)


def stage_fraction(size: Size) -> float:
    """Return the fraction of a picture's width that the stage takes. The card has the rest."""
    return STAGE_FRACTION if size[0] >= NARROWEST_WITH_CARD else 1.0


@derived
def can_be_framed(maze: Maze) -> bool:
    """Return whether the maze is small enough to be drawn whole in three dimensions."""
    low, high = bounds(walls_of(maze).vertices)
    return bool((high - low).max() <= LARGEST_FRAMED)


@lru_cache(maxsize=1)
def _pose_for_stage(maze: Maze, size: Size) -> Pose:
    """Return the pose from which the whole maze appears on the stage."""
    walls = walls_of(maze)
    centred = whole_maze_pose(maze, size, STAGE_FOV, STAGE_PITCH)
    camera = Camera.at(centred, walls, STAGE_FOV, size)
    eye = np.array([camera.x, camera.y, camera.z])
    right, _, ahead = np.array(camera.axes())
    tops = np.pad(walls.vertices[walls.ends[:, 0]], ((0, 0), (0, 1)), constant_values=1) - eye
    across, depth = tops @ right, tops @ ahead

    # Seen from above, the stage is a wedge whose edges go so far right for each unit of depth.
    left_slope = (2 * STAGE_MARGIN - 1) * camera.half_width
    right_slope = (2 * (stage_fraction(size) - STAGE_MARGIN) - 1) * camera.half_width
    # A step to the right must be at least this long, and at most this long, to keep the maze in it.
    least = (across - right_slope * depth).max()
    most = (across - left_slope * depth).min()
    # Backing away widens the wedge, until some step is both.
    back = max((least - most) / (right_slope - left_slope), LEAST_BACK * depth.mean())
    step = (least + most - back * (left_slope + right_slope)) / 2

    x, y, z = eye + step * right - back * ahead
    return Pose(*walls.point_to_file(x, y), centred.yaw, centred.pitch, z * walls.scale)


def _on_the_way(start: Pose, goal: Pose, progress: float, wall_height: float) -> Pose:
    """Return the pose that is a fraction of the way from one pose to another in the air."""
    first_height = start.height or EYE_HEIGHT * wall_height
    last_height = goal.height or first_height
    # Multiplying the height by a steady factor makes the ground shrink at a steady rate.
    height = first_height * (last_height / first_height) ** progress

    clear = PULL_BACK_ABOVE * wall_height
    travelled = tilted = progress
    if first_height < clear < last_height:
        # The camera goes straight up until it is clear of the walls. It looks down early, so that
        # a ceiling is out of the picture by the time that the camera passes through it.
        travelled = max(height - clear, 0) / (last_height - clear)
        tilted = 1 - (1 - progress) ** 4
    return Pose(
        x=start.x + travelled * (goal.x - start.x),
        y=start.y + travelled * (goal.y - start.y),
        yaw=start.yaw + progress * turn_between(start.yaw, goal.yaw),
        pitch=start.pitch + tilted * (goal.pitch - start.pitch),
        height=height,
    )


def _progress(now: float, begins: float, ends: float) -> float:
    """Return a number that rises from 0 to 1 between two moments, starting and stopping gently."""
    return eased(clamp((now - begins) / (ends - begins), 0, 1))
