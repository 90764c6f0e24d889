"""Walk a maze and take pictures of it. Importing this opens nothing and loads no OpenGL."""

from viewer.base.camera import Pose
from viewer.base.errors import GraphicsError
from viewer.game.walker import Walker
from viewer.offscreen.offscreen import Offscreen

__all__ = ["GraphicsError", "Offscreen", "Pose", "Walker"]
