"""Everything that touches OpenGL. Nothing outside imports it until a picture is wanted."""

from viewer.base.errors import GraphicsError

MEND = (
    "install or update the graphics driver "
    "(on Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri)"
)

try:
    from OpenGL import GL as gl
except (ImportError, AttributeError, OSError):  # PyOpenGL found no library to load
    raise GraphicsError(f"OpenGL cannot be loaded; {MEND}") from None

__all__ = ["MEND", "gl"]
