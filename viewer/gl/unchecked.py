"""Offer the OpenGL calls that every frame makes, without PyOpenGL's conversions and error checks.

`unchecked.glClear` does what `gl.glClear` does. With the checks, a single 64x64 frame takes 18%
longer. An error is not lost: OpenGL remembers it, and the next checked call raises it.
"""

from collections.abc import Callable
from ctypes import c_char_p, c_float, c_int, c_size_t, c_ssize_t, c_uint
from typing import Any

from OpenGL.platform import PLATFORM

_ARGUMENT_TYPES: dict[str, list[type]] = {
    "glActiveTexture": [c_uint],
    "glBindBuffer": [c_uint, c_uint],
    "glBindBufferBase": [c_uint, c_uint, c_uint],
    "glBindFramebuffer": [c_uint, c_uint],
    "glBindTexture": [c_uint, c_uint],
    "glBindVertexArray": [c_uint],
    "glBlendEquationSeparate": [c_uint, c_uint],
    "glBlendFunc": [c_uint, c_uint],
    "glBufferData": [c_uint, c_ssize_t, c_char_p, c_uint],
    "glClear": [c_uint],
    "glClearColor": [c_float, c_float, c_float, c_float],
    "glDisable": [c_uint],
    "glDrawElements": [c_uint, c_int, c_uint, c_size_t],
    "glEnable": [c_uint],
    "glFlush": [],
    "glReadPixels": [c_int, c_int, c_int, c_int, c_uint, c_uint, c_size_t],
    "glScissor": [c_int, c_int, c_int, c_int],
    "glUniform1f": [c_int, c_float],
    "glUniform2f": [c_int, c_float, c_float],
    "glUniform4f": [c_int, c_float, c_float, c_float, c_float],
    "glUseProgram": [c_uint],
    "glViewport": [c_int, c_int, c_int, c_int],
}


def __getattr__(name: str) -> Callable[..., Any]:
    """Look up a function at its first use, since Windows gives its address only in a context."""
    if name not in _ARGUMENT_TYPES:
        raise AttributeError(name)
    function: Callable[..., Any] = PLATFORM.constructFunction(
        name, PLATFORM.GL, resultType=None, argTypes=_ARGUMENT_TYPES[name]
    )
    globals()[name] = function  # Python finds it here from now on, and does not ask again.
    return function
