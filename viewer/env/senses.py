"""Paint what some agents see, all in one batch, as Gymnasium's observations."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Space

from maze.base.arrays import Array
from maze.base.errors import MazeError, require_choice
from maze.base.files import PathLike
from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from viewer.base.camera import Size, check_size
from viewer.base.thing import rgb_of
from viewer.env.layout import Layout, Layouts
from viewer.env.rules import SIGHT, STEPS_A_SECOND
from viewer.env.tasks import COLOURS, Task
from viewer.env.window import Window
from viewer.offscreen.batch import BatchView

METADATA = {"render_modes": ["rgb_array", "human"], "render_fps": STEPS_A_SECOND}
OPTIONS = (
    *("generate", "maze_file", "maze", "balls", "size", "distance", "labels"),
    *("fov", "theme", "textures", "glass", "quality", "supersample", "beam"),
)
MOST_PIXELS = 100_000_000  # All the agents' frames together have at most this many.
FIRST_BALL_LABEL = 3  # The sky, the ground and the walls come before it.
RIM_FRACTION = 1 / 32  # The rim is this much of the frame's shorter side, and at least a pixel.
RIM_COLOURS = np.array([rgb_of(colour) for colour in COLOURS], np.uint8)


class Senses:
    """The cameras of some agents. `look` holds further options of `viewer.Offscreen`.

    All that is painted is read from the tasks, so a copy needs only to open a view of its own.
    """

    def __init__(
        self,
        tasks: Sequence[Task],
        render_mode: str | None,
        size: Size = (64, 64),
        distance: bool = False,
        labels: bool = False,
        **look: Any,
    ) -> None:
        check_size(size)
        width, height = map(int, size)
        if len(tasks) * width * height > MOST_PIXELS:
            frames = f"{len(tasks):,} frames of {width}x{height}"
            limit = f"the limit of {MOST_PIXELS:,} pixels a step"
            raise MazeError(f"{frames} are past {limit}; lower num_envs or size")
        if render_mode is not None:
            require_choice("render mode", render_mode, ("rgb_array", "human"))
        self._tasks = tasks
        self._render_mode = render_mode
        self._camera: dict[str, Any] = {"size": (width, height), "beam": False, **look}
        self._with_distance = distance
        self._with_labels = labels
        # The view is opened when it is first needed. Gymnasium makes one environment before it
        # forks its workers, and OpenGL does not survive a fork.
        self._view: BatchView | None = None
        self._shown: dict[int, Layout] = {}  # The view holds this layout for each member.
        self._window: Window | None = None

    def space(self) -> Space[Any]:
        """Return the space of one agent's observations."""
        width, height = self._camera["size"]
        spaces: dict[str, Space[Any]] = {"rgb": Box(0, 255, (height, width, 3), np.uint8)}
        if self._with_distance:
            spaces["distance"] = Box(0, SIGHT, (height, width), np.float32)
        if self._with_labels:
            last_label = FIRST_BALL_LABEL + self._tasks[0].balls - 1
            spaces["labels"] = Box(0, last_label, (height, width), np.int32)
        return Dict(spaces) if len(spaces) > 1 else spaces["rgb"]

    def observe(self) -> Array | dict[str, Array]:
        """Return all the agents' observations, as an array or a dict of arrays with a row each."""
        view, poses = self._updated_view(), self._poses()
        seen = {"rgb": self._with_rims(view.rgb(poses))}
        if self._with_distance:
            wall_heights = [walls_of(task.layout.maze).scale for task in self._tasks]
            distance = view.distance(poses) / np.array(wall_heights, np.float32)[:, None, None]
            seen["distance"] = np.minimum(distance, SIGHT)
        if self._with_labels:
            seen["labels"] = view.labels(poses)
        if self._render_mode == "human":
            self._window = self._window or Window()
            self._window.show(seen["rgb"])
        return seen if len(seen) > 1 else seen["rgb"]

    def render(self) -> list[Array | None]:
        """Return each agent's frame if the render mode is "rgb_array", or else None for each."""
        if self._render_mode != "rgb_array":
            return [None] * len(self._tasks)
        self.require_reset()
        return list(self._with_rims(self._updated_view().rgb(self._poses())))

    def require_reset(self) -> None:
        """Raise Gymnasium's ResetNeeded unless every agent has begun an episode."""
        if not all(task.has_begun for task in self._tasks):
            raise ResetNeeded("call reset first")

    def close(self) -> None:
        """Free the OpenGL context and close any window. They are opened again if needed."""
        if self._view:
            self._view.close()
        if self._window:
            self._window.close()
        vars(self).update(self.__getstate__())

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what belongs to OpenGL, which cannot be copied."""
        return {**vars(self), "_view": None, "_shown": {}, "_window": None}

    def _updated_view(self) -> BatchView:
        """Return the view, once it has been told of every new episode."""
        self._view = self._view or BatchView(len(self._tasks), **self._camera)
        for member, task in enumerate(self._tasks):
            if self._shown.get(member) is not task.layout:
                self._view.set_member(member, task.layout.maze, task.things())
                self._shown[member] = task.layout
        return self._view

    def _poses(self) -> Array:
        """Return a row with each agent's x, y and yaw."""
        return np.array([(task.x, task.y, task.yaw) for task in self._tasks])

    def _with_rims(self, frames: Array) -> Array:
        """Paint each frame's rim in the colour of the wanted ball, if the task shows it."""
        if self._tasks[0].SHOWS_WANTED:
            rim = max(1, round(RIM_FRACTION * min(self._camera["size"])))
            colours = RIM_COLOURS[[task.wanted for task in self._tasks], None, None]
            frames[:, :rim] = frames[:, -rim:] = colours
            frames[:, :, :rim] = frames[:, :, -rim:] = colours
        return frames


def make_agents(
    task_type: type[Task],
    count: int,
    render_mode: str | None,
    *,
    generate: Mapping[str, Any] | None = None,
    maze_file: PathLike | None = None,
    maze: Maze | None = None,
    balls: int | None = None,
    **camera: Any,
) -> tuple[list[Task], Senses]:
    """Return the tasks of so many agents, and their senses, from an environment's options."""
    for name in camera:
        require_choice("option", name, OPTIONS)
    layouts = Layouts(generate, maze_file, maze)
    ball_count = task_type.USUAL_BALLS if balls is None else balls
    tasks = [task_type(layouts, ball_count) for _ in range(count)]
    return tasks, Senses(tasks, render_mode, **camera)
