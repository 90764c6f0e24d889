"""The OpenGL calls that every frame makes, without PyOpenGL's conversions and error checks.

Those take longer than painting a small picture. An error is still raised, by the next checked call.
"""

from collections.abc import Callable
from ctypes import c_char_p, c_float, c_int, c_size_t, c_ssize_t, c_uint, c_uint64
from typing import Any

from OpenGL.platform import PLATFORM

_TYPES = {"u": c_uint, "i": c_int, "f": c_float, "n": c_ssize_t, "p": c_size_t, "b": c_char_p}
_TYPES["l"] = c_uint64
_RESULTS = {"glClientWaitSync": c_uint, "glFenceSync": c_size_t}
_ARGUMENTS = {
    "glActiveTexture": "u",
    "glBindBuffer": "uu",
    "glBindBufferBase": "uuu",
    "glBindFramebuffer": "uu",
    "glBindTexture": "uu",
    "glBindVertexArray": "u",
    "glBlendEquationSeparate": "uu",
    "glBlendFunc": "uu",
    "glBufferData": "unbu",
    "glClear": "u",
    "glClearColor": "ffff",
    "glClientWaitSync": "pul",
    "glDeleteSync": "p",
    "glDisable": "u",
    "glDrawElements": "uiup",
    "glEnable": "u",
    "glFenceSync": "uu",
    "glFlush": "",
    "glReadPixels": "iiiiuup",
    "glScissor": "iiii",
    "glUniform1f": "if",
    "glUniform2f": "iff",
    "glUniform4f": "iffff",
    "glUseProgram": "u",
    "glViewport": "iiii",
}


def __getattr__(name: str) -> Callable[..., Any]:
    """Found at first use, since Windows gives a function's address only inside a context."""
    if name not in _ARGUMENTS:
        raise AttributeError(name)
    types = [_TYPES[letter] for letter in _ARGUMENTS[name]]
    function: Callable[..., Any] = PLATFORM.constructFunction(
        name, PLATFORM.GL, resultType=_RESULTS.get(name), argTypes=types
    )
    globals()[name] = function
    return function
