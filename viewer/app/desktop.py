"""What a window needs that differs between Linux, Windows and macOS."""

import sys
import time
from collections.abc import Callable
from typing import Any

Tick = Callable[[], float | None]  # one frame: gives the seconds until the next, or None to end


def run_loop(window: Any, tick: Tick) -> None:
    if sys.platform == "darwin":
        _leave_quitting_to_us()
        run_pyglets_loop(tick)
        return
    while True:
        window.switch_to()
        window.dispatch_events()
        if (pause := tick()) is None:
            return
        time.sleep(pause)


def run_pyglets_loop(tick: Tick) -> None:
    """On an M1, events stop unless Cocoa's own loop runs; pyglet's starts it where needed."""
    import pyglet.app
    import pyglet.clock

    failures: list[BaseException] = []

    def step(elapsed: float) -> None:
        try:
            pause = tick()
        except BaseException as error:  # Cocoa would swallow it
            failures.append(error)
            pause = None
        if pause is None:
            pyglet.app.exit()
        else:
            pyglet.clock.schedule_once(step, pause)

    pyglet.clock.schedule_once(step, 0)
    pyglet.app.run(None)
    for failure in failures:
        raise failure


def _leave_quitting_to_us() -> None:
    """The menu's Quit would end the process on the spot. Without it, Cmd+Q comes as a key."""
    import pyglet.app

    menu = pyglet.app.platform_event_loop.NSApp.mainMenu().itemAtIndex_(0).submenu()
    menu.removeItemAtIndex_(menu.numberOfItems() - 1)


def set_fullscreen(window: Any, full: bool) -> None:
    if full != window.fullscreen:
        window.set_fullscreen(full)
    if sys.platform == "win32":  # where pyglet turns it off for any window that is not full
        window.context.set_vsync(True)


def motion_scale(window: Any) -> float:
    """On macOS, pyglet gives a motion in pixels, but a drag in points."""
    return float(window.scale) if sys.platform == "darwin" else 1.0
