"""Walk a maze and take pictures of it. Importing this opens nothing and loads no OpenGL."""

import sys

from viewer.base import camera
from viewer.base.camera import Pose
from viewer.base.errors import GraphicsError
from viewer.game.walker import Walker
from viewer.offscreen.offscreen import Offscreen

__all__ = ["GraphicsError", "Offscreen", "Pose", "Walker"]

sys.modules["viewer.camera"] = camera  # where pickles from release 1.0 look for Pose
