"""Offer each task as a Gymnasium environment for one agent."""

from typing import Any, ClassVar

import gymnasium
from gymnasium.spaces import Discrete

from maze.model.maze import Maze
from viewer.env.rules import ACTIONS, Step, check_action
from viewer.env.senses import METADATA, make_agents
from viewer.env.tasks import INFO, FindTask, MemoryTask, Task


class TaskEnv(gymnasium.Env[Any, Any]):
    """An agent that turns or goes forward in a maze. The options are those of `make_agents`."""

    TASK: ClassVar[type[Task]]
    metadata = METADATA

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        (self._task,), self._senses = make_agents(self.TASK, 1, render_mode, **options)
        self.render_mode = render_mode
        self.action_space = Discrete(len(ACTIONS))
        self.observation_space = self._senses.space()

    @property
    def maze(self) -> Maze:
        """The maze of the present episode."""
        if not self._task.has_begun:
            raise AttributeError("there is no maze until the first reset")
        return self._task.layout.maze

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode, and return its first observation and info."""
        super().reset(seed=seed)
        self._task.reset(self.np_random, options or {})
        return self._observe(), self._info()

    def step(self, action: int) -> Step:
        """Take one action. Gymnasium's TimeLimit wrapper is what cuts an episode short."""
        self._senses.require_reset()
        check_action(action)
        reward, terminated = self._task.step(action)
        return self._observe(), reward, terminated, False, self._info()

    def render(self) -> Any:
        """Return what the agent sees if the render mode is "rgb_array", or else None."""
        return self._senses.render()[0]

    def close(self) -> None:
        """Free the OpenGL context, and close any window."""
        self._senses.close()

    def _observe(self) -> Any:
        """Return the one observation of a batch of one."""
        seen = self._senses.observe()
        if isinstance(seen, dict):
            return {name: batch[0] for name, batch in seen.items()}
        return seen[0]

    def _info(self) -> dict[str, Any]:
        return {name: getattr(self._task, name) for name in INFO}


class FindEnv(TaskEnv):
    """Mazewalk-v1: find the ball."""

    TASK = FindTask


class MemoryEnv(TaskEnv):
    """MazewalkMemory-v0: go from ball to ball, as the frame's rim asks."""

    TASK = MemoryTask
