"""Offer each task as a Gymnasium vector environment, whose members are painted in one batch.

For the same seeds it gives what Gymnasium's SyncVectorEnv gives over the single environments.
"""

from collections.abc import Sequence, Sized
from math import inf
from operator import attrgetter
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from maze.base.arrays import Array
from maze.base.errors import MazeError, require_choice
from maze.model.maze import Maze
from viewer.env.rules import ACTIONS, EPISODE_STEPS, check_action
from viewer.env.senses import METADATA, make_agents
from viewer.env.tasks import INFO, FindTask, MemoryTask, Task

NO_LIMIT = -1  # As in `gymnasium.make`, this `max_episode_steps` lets an episode go on for ever.
MOST_MEMBERS = 10_000  # Each member has a maze of its own, which takes time and memory.
Seeds = int | Sequence[int | None] | None


class TaskVectorEnv(VectorEnv[Any, Any, Any]):
    """Agents in mazes of their own. A member whose episode ends is reset by the next step."""

    TASK: ClassVar[type[Task]]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(num_envs, int | np.integer) or num_envs < 1:
            raise MazeError(f"num_envs must be a whole number above 0, not {num_envs!r}")
        if num_envs > MOST_MEMBERS:
            raise MazeError(f"num_envs is limited to {MOST_MEMBERS:,}, not {num_envs:,}")
        self._most_steps = _step_limit(max_episode_steps)
        self._tasks, self._senses = make_agents(self.TASK, num_envs, render_mode, **options)
        self._rngs = [np.random.default_rng() for _ in range(num_envs)]
        self._steps = np.zeros(num_envs, int)  # Each member has taken so many in its episode.
        self._has_ended = np.zeros(num_envs, bool)

        self.num_envs = num_envs
        self.metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = render_mode
        self.single_action_space = Discrete(len(ACTIONS))
        self.single_observation_space = self._senses.space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode in every member, or in those that `options["reset_mask"]` marks.

        `seed` is a list with one for each member, or a number, which gives member i `seed + i`.
        """
        seeds = self._each_seed(seed)
        options = dict(options or {})
        chosen = self._chosen_by(options.pop("reset_mask", None))
        for member in np.flatnonzero(chosen).tolist():
            if seeds[member] is not None:
                self._rngs[member], _ = seeding.np_random(seeds[member])
            self._tasks[member].reset(self._rngs[member], options)
            self._steps[member] = 0
            self._has_ended[member] = False
        return self._senses.observe(), self._infos(chosen)

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, dict[str, Any]]:
        """Give each member its action. One whose episode has ended ignores it, and is reset."""
        self._senses.require_reset()
        rewards = np.zeros(self.num_envs)
        terminated = np.zeros(self.num_envs, bool)
        members = zip(self._tasks, self._checked(actions), self._has_ended.tolist())
        for member, (task, action, has_ended) in enumerate(members):
            if has_ended:
                task.reset(self._rngs[member], {})
            else:
                rewards[member], terminated[member] = task.step(action)

        self._steps = np.where(self._has_ended, 0, self._steps + 1)
        truncated = self._steps >= self._most_steps
        self._has_ended = terminated | truncated
        infos = self._infos(np.ones(self.num_envs, bool))
        return self._senses.observe(), rewards, terminated, truncated, infos

    def render(self) -> tuple[Any, ...]:
        """Return what each member sees if the render mode is "rgb_array", or else None for each."""
        return tuple(self._senses.render())

    def get_attr(self, name: str) -> tuple[Maze, ...]:
        """Return each member's maze, for the name "maze", as Gymnasium's vector environments do."""
        require_choice("attribute", name, ("maze",))
        self._senses.require_reset()
        return tuple(task.layout.maze for task in self._tasks)

    def close_extras(self, **kwargs: Any) -> None:
        """Free the OpenGL context, and close any window. Gymnasium's `close` calls this."""
        self._senses.close()

    def _each_seed(self, seed: Seeds) -> Sequence[int | None]:
        """Return a seed for each member, or None for one that keeps its random generator."""
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + self.num_envs)
        if not isinstance(seed, Sized) or len(seed) != self.num_envs:
            raise MazeError(f"seed must be a whole number or a list of {self.num_envs}: {seed!r}")
        return seed

    def _chosen_by(self, mask: Array | None) -> Array:
        """Return whether each member is to be reset, given the option `reset_mask`."""
        if mask is None:
            return np.ones(self.num_envs, bool)
        mask = np.asarray(mask)
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise MazeError(f"reset_mask must be an array of {self.num_envs} booleans")
        if not mask.all():
            self._senses.require_reset()
        return mask

    def _checked(self, actions: Any) -> list[int]:
        """Return the actions as a list. All are checked first, so that a bad one moves no one."""
        shape = np.shape(actions)
        if shape != (self.num_envs,):
            raise MazeError(f"the actions must have the shape ({self.num_envs},), not {shape}")
        listed: list[int] = np.asarray(actions).tolist()
        for action in set(listed):
            check_action(action)
        return listed

    def _infos(self, chosen: Array) -> dict[str, Array]:
        """Return an array for each item of info, and under `_name` the members that it is about."""
        infos = {}
        for name, values in zip(INFO, zip(*map(attrgetter(*INFO), self._tasks))):
            infos[name] = np.array(values)
            infos[name][~chosen] = 0
            infos[f"_{name}"] = chosen.copy()
        return infos


class FindVectorEnv(TaskVectorEnv):
    """Many of Mazewalk-v1."""

    TASK = FindTask


class MemoryVectorEnv(TaskVectorEnv):
    """Many of MazewalkMemory-v0."""

    TASK = MemoryTask


def _step_limit(max_episode_steps: int | None) -> float:
    """Return the most steps in an episode, reading the option as `gymnasium.make` does."""
    if max_episode_steps is None:
        return EPISODE_STEPS
    if max_episode_steps == NO_LIMIT:
        return inf
    if not isinstance(max_episode_steps, int | np.integer) or max_episode_steps < 1:
        raise MazeError(f"max_episode_steps must be above 0, not {max_episode_steps!r}")
    return max_episode_steps
