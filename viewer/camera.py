"""Where pickles from release 1.0 look for Pose."""

from viewer.base.camera import Pose

__all__ = ["Pose"]
