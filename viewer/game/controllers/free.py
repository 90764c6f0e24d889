"""Smooth movement from held keys, the same at any frame rate."""

from collections.abc import Set
from math import cos, exp, hypot, radians, sin

from viewer.game.controllers.protocol import Controller
from viewer.game.walker import Walker

WALK_SPEED = 1.9  # wall heights a second
RUN_FACTOR = 2.1
TURN_SPEED = 140.0  # degrees a second
EASING = 0.07  # seconds in which a speed goes most of the way to what the keys ask
RESTING = 0.01  # of full speed


class FreeWalk(Controller):
    def __init__(self, walker: Walker, wall_height: float) -> None:
        self._walker, self._wall_height = walker, wall_height
        self._speeds = [0.0, 0.0, 0.0]  # ahead, leftward and turning, as shares of full speed

    @property
    def steers(self) -> bool:
        return False

    def update(self, held: Set[str], seconds: float) -> None:
        ahead, left = ("forward" in held) - ("back" in held), ("left" in held) - ("right" in held)
        pace = (RUN_FACTOR if "run" in held else 1) / (hypot(ahead, left) or 1)
        wanted = ahead * pace, left * pace, ("turn_left" in held) - ("turn_right" in held)

        # The exact integral of the easing, so that one long frame goes as far as many short ones.
        kept = exp(-seconds / EASING)
        lag = [speed - goal for speed, goal in zip(self._speeds, wanted)]
        forward, sideways, turn = (
            goal * seconds + late * EASING * (1 - kept) for goal, late in zip(wanted, lag)
        )
        eased = (goal + late * kept for goal, late in zip(wanted, lag))
        self._speeds = [
            speed if goal or abs(speed) > RESTING else 0.0 for speed, goal in zip(eased, wanted)
        ]

        yaw = radians(self._walker.pose.yaw + TURN_SPEED * turn / 2)
        stride = WALK_SPEED * self._wall_height
        self._walker.move(
            stride * (forward * cos(yaw) - sideways * sin(yaw)),
            stride * (forward * sin(yaw) + sideways * cos(yaw)),
        )
        self._walker.turn(TURN_SPEED * turn)
