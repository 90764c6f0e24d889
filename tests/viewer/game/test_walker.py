"""Which way the walker faces at first."""

import pytest
from support import HALF_WALL, OPEN, WALL, Plan

from viewer import Walker


@pytest.mark.parametrize(("start", "yaw"), [(1, 0), (2, 0), (4, 180), (5, 180)])
def test_it_faces_the_longer_end_of_a_corridor(start, yaw):
    assert Walker(Plan.of_squares(7, 1, start=start).load()).pose.yaw == pytest.approx(yaw)


@pytest.mark.parametrize(("kind", "yaw"), [(WALL, 180), (HALF_WALL, 0)])
def test_it_sees_over_a_half_wall(kind, yaw):
    plan = Plan.of_squares(9, 1, lambda a, b: kind if a[0] == 4 else OPEN, start=2)
    assert Walker(plan.load()).pose.yaw == pytest.approx(yaw)
