"""The one failure that is the machine's fault rather than the input's."""


class GraphicsError(RuntimeError):
    """There is no display, or no OpenGL 3.3. The message says how to mend that."""
