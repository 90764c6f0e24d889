"""An OpenGL 3.3 context with no window on the screen: through EGL, or else a hidden window."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Protocol

from viewer.base.errors import GraphicsError
from viewer.base.signals import handlers_kept
from viewer.gl import MEND

_PLATFORM_DEVICE, _PLATFORM_SURFACELESS = 0x313F, 0x31DD
_users: set[int] = set()  # the process that has made a context


class Context(Protocol):
    def enter(self) -> None: ...
    def leave(self) -> None: ...
    def destroy(self) -> None: ...


def refuse_after_fork() -> None:
    """The driver's threads stay behind in the parent, and the child would wait for ever."""
    if _users - {os.getpid()}:
        raise GraphicsError(
            "OpenGL was in use when this process was forked, and cannot work in it; start workers "
            'with multiprocessing.get_context("spawn"), or make no Offscreen before forking'
        )


def destroy(context: Context) -> None:
    if os.getpid() in _users:  # a forked child leaves it to its parent
        context.destroy()


def new_context() -> Context:
    refuse_after_fork()
    _users.add(os.getpid())
    kinds = (_EglContext, _HiddenWindow) if sys.platform.startswith("linux") else (_HiddenWindow,)
    for kind in kinds:
        try:
            return kind()
        except Exception:  # drivers and their bindings fail in many ways, which all mean "not here"
            continue
    raise GraphicsError(f"there is no OpenGL 3.3 to draw with; {MEND}")


@contextmanager
def current(context: Context) -> Iterator[None]:
    """Leaving the context each time lets several exist together, and any thread use each."""
    context.enter()
    try:
        yield
    finally:
        context.leave()


class _EglContext:
    def __init__(self) -> None:
        from OpenGL import EGL

        self._egl: Any = EGL
        self._display = _egl_display()
        self._context = _egl_context(self._display)

    def enter(self) -> None:
        self._make_current(self._context)

    def leave(self) -> None:
        self._make_current(self._egl.EGL_NO_CONTEXT)

    def destroy(self) -> None:
        self._egl.eglDestroyContext(self._display, self._context)

    def _make_current(self, context: Any) -> None:
        self._egl.eglMakeCurrent(
            self._display, self._egl.EGL_NO_SURFACE, self._egl.EGL_NO_SURFACE, context
        )


@lru_cache(maxsize=1)
def _egl_display() -> Any:
    """The first device that offers OpenGL 3.3. GPUs are listed before the software renderer."""
    from OpenGL import EGL
    from OpenGL.EGL.EXT.device_enumeration import eglQueryDevicesEXT
    from OpenGL.EGL.EXT.platform_base import eglGetPlatformDisplayEXT

    devices, count = (EGL.EGLDeviceEXT * 32)(), EGL.EGLint()
    if eglQueryDevicesEXT:
        eglQueryDevicesEXT(len(devices), devices, ctypes.byref(count))
    places = [(_PLATFORM_DEVICE, device) for device in devices[: count.value]]
    for platform, device in [*places, (_PLATFORM_SURFACELESS, None)]:
        try:
            display = eglGetPlatformDisplayEXT(platform, device, None)
            EGL.eglInitialize(display, None, None)
            EGL.eglDestroyContext(display, _egl_context(display))
        except (EGL.EGLError, GraphicsError):
            continue
        return display
    raise GraphicsError("EGL has no device with OpenGL 3.3")


def _egl_context(display: Any) -> Any:
    from OpenGL import EGL

    def attributes(*pairs: int) -> Any:
        return (EGL.EGLint * (len(pairs) + 1))(*pairs, EGL.EGL_NONE)

    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    configs, count = (EGL.EGLConfig * 1)(), EGL.EGLint()
    wanted = attributes(
        EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT, EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT
    )
    EGL.eglChooseConfig(display, wanted, configs, 1, ctypes.byref(count))
    version = attributes(
        *(EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_CONTEXT_MINOR_VERSION, 3),
        *(EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT),
    )
    context = count.value and EGL.eglCreateContext(display, configs[0], EGL.EGL_NO_CONTEXT, version)
    if not context:
        raise GraphicsError("this device has no OpenGL 3.3")
    return context


class _HiddenWindow:
    def __init__(self) -> None:
        self._window = open_window(width=1, height=1, visible=False)

    def enter(self) -> None:
        self._window.switch_to()

    def leave(self) -> None:
        """pyglet has no way to leave a context; whoever draws next switches to their own."""

    def destroy(self) -> None:
        self._window.close()


def open_display() -> Any:
    """pyglet's display, which stays open for later calls."""
    import pyglet

    pyglet.options["shadow_window"] = False
    pyglet.options["debug_gl"] = False
    try:
        import pyglet.window

        return pyglet.display.get_display()
    except Exception:  # each system has an exception of its own
        mend = "use a desktop session, or `mazewalk render` or `record`, which need none"
        raise GraphicsError(f"there is no display to open a window on; {mend}") from None


def open_window(**settings: Any) -> Any:
    """A pyglet window with an OpenGL 3.3 core context, and no depth buffer."""
    import pyglet

    display = open_display()
    try:
        # macOS offers only two core profiles, 3.2 and 4.1, and both are forward compatible.
        major, minor = (4, 1) if sys.platform == "darwin" else (3, 3)
        wanted = pyglet.gl.Config(
            major_version=major,
            minor_version=minor,
            forward_compatible=True,
            double_buffer=True,
            depth_size=0,
        )
        config = display.get_default_screen().get_best_config(wanted)
        # By default pyglet shares objects between contexts, and closing one would free nothing.
        with handlers_kept():  # on macOS it takes them over, to end the process on the spot
            window = pyglet.window.Window(
                config=config, context=config.create_context(None), **settings
            )
    except Exception:
        raise GraphicsError(f"this display has no OpenGL 3.3; {MEND}") from None
    if not window.context.get_info().have_version(3, 3):
        window.close()
        raise GraphicsError(f"this display has no OpenGL 3.3; {MEND}")
    return window
