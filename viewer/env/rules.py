"""What every environment has in common. Published results depend on these, so they never change."""

from typing import Any

import numpy as np

from maze.base.errors import MazeError

ACTIONS = TURN_LEFT, TURN_RIGHT, FORWARD = range(3)
TURN = 15.0  # One action turns by this many degrees.
STRIDE = 0.3  # One action goes forward by this many wall heights.
SIGHT = 22.0  # Any greater distance, such as the sky's, is reported as this many wall heights.
EPISODE_STEPS = 1000  # An episode is cut short after so many steps, unless the user says otherwise.
STEPS_A_SECOND = 15  # An episode is shown at this pace.

# Gymnasium fixes this order: observation, reward, terminated, truncated and info.
Step = tuple[Any, float, bool, bool, dict[str, Any]]


def check_action(action: object) -> None:
    """Raise MazeError unless this is one of the three actions."""
    is_several = isinstance(action, np.ndarray) and action.size != 1
    if is_several or action not in (TURN_LEFT, TURN_RIGHT, FORWARD):
        raise MazeError(f"an action is 0 (left), 1 (right) or 2 (forward), not {action!r}")
