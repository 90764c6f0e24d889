"""The window: it turns pyglet's events into the App's actions, and shows the result."""

import signal
import string
import sys
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from maze.base.errors import MazeError, printable
from viewer.app.adaptive_quality import SOFTWARE_LADDER, AdaptiveQuality
from viewer.app.app import App
from viewer.app.keyboard import is_unnamed, key_name
from viewer.app.screens.base import State
from viewer.base.camera import Size
from viewer.base.terminal import tell
from viewer.game.game import Game
from viewer.game.view import View
from viewer.game.walklog import LiveLog
from viewer.gl.context import open_display, open_window
from viewer.gl.framebuffers import Framebuffers
from viewer.recording.screenshots import save_screenshot
from viewer.render.quality import Quality, quality_named
from viewer.render.themes import Theme
from viewer.ui.compose import compose, prepare, window_overlay
from viewer.ui.controls import CONTROLS, Bindings
from viewer.ui.overlays.hud import is_fading, status

DEGREES_PER_PIXEL = 0.12
IDLE_SECONDS = 1 / 40  # between looks at the keyboard when nothing moves
SHORTEST_FRAME = {True: 1 / 60, False: 1 / 250}  # by whether the renderer is software
SCREENSHOT_SUPERSAMPLING = 2
FOCUS_FLICKER_SECONDS = 1.0
STILL_SECONDS = 0.4
SIGNS = set(string.punctuation)


@dataclass(frozen=True)
class Settings:
    size: Size
    fullscreen: bool
    sensitivity: float
    invert_y: bool
    keys: Bindings
    screenshots: Path
    theme: Theme
    quality: str


class Window:
    """Methods named `on_...` are pyglet's events."""

    def __init__(self, game: Game, view: View, name: str, settings: Settings) -> None:
        self._state, self._settings = State(game, view, settings.size), settings
        self._app = App(self._state)
        open_display()  # if there is none, say so before a long wait for the tree
        prepare(game.maze)
        width, height = settings.size
        self._window = open_window(
            width=width, height=height, resizable=True, vsync=True, caption=_title(name)
        )
        self._window.push_handlers(self)
        self._framebuffers = Framebuffers(settings.theme)
        adapts = settings.quality == "auto" and self._framebuffers.software
        self._adaptive = AdaptiveQuality(
            SOFTWARE_LADDER if adapts else (quality_named(settings.quality, False),)
        )
        self._drawn_at, self._moved_at, self._status = self._adaptive.best, 0.0, ""
        self._log: LiveLog | None = None
        self._down: dict[int, str] = {}  # the action that each key now down is holding
        self._running = self._visible = self._stale = True
        self._shown: object = None  # what the last frame was a picture of
        self._captured = self._skip_motion = False
        self._lost_mouse_at = float("-inf")
        if settings.fullscreen:
            self._window.set_fullscreen(True)
        self._capture(True)

    def run(self, log: LiveLog | None) -> None:
        _announce_to_desktop()
        self._log = log
        began = last = time.perf_counter()
        try:
            while self._running:
                self._window.switch_to()
                self._window.dispatch_events()
                now = time.perf_counter()
                self._state.size = self._size
                self._app.update(now - last)
                last = now
                self._write_log(now - began)
                drawn = self._draw_if_changed()
                pause = SHORTEST_FRAME[self._framebuffers.software] if drawn else IDLE_SECONDS
                time.sleep(max(0.0, now + pause - time.perf_counter()))
        finally:
            self._window.close()

    def _draw_if_changed(self) -> bool:
        """A still picture is not drawn again, but for once at the best quality."""
        game, began = self._game, time.perf_counter()
        state = self._state.view.pose(game), self._size
        if not self._visible:
            return False
        if state != self._shown or self._app.busy:
            self._draw(self._adaptive.quality)
            self._adaptive.record(time.perf_counter() - began)
            self._shown, self._moved_at = state, began
        elif self._stale or status(game) != self._status or is_fading(game):
            self._draw(self._drawn_at)
        elif self._drawn_at != self._adaptive.best and began - self._moved_at > STILL_SECONDS:
            self._draw(self._adaptive.best)
        else:
            return False
        return True

    def _draw(self, quality: Quality) -> None:
        game, size = self._game, self._size
        overlay = partial(window_overlay, self._settings.keys)
        self._framebuffers.show(compose(game, self._state.view, size, overlay), quality, size)
        self._window.flip()
        self._stale, self._status, self._drawn_at = False, status(game), quality

    @property
    def _size(self) -> Size:
        """In real pixels, which on a high-density screen are more than the window's size."""
        width, height = self._window.get_framebuffer_size()
        return max(width, 1), max(height, 1)

    @property
    def _game(self) -> Game:
        return self._state.game

    def _act(self, action: str | None) -> None:
        """The screens have the first refusal. What is left concerns the window itself."""
        self._stale, game = True, self._game
        if action is None or self._app.press(action):
            if self._game is not game:
                self._begin_new_maze()
            return
        match action:
            case "screenshot":
                self._screenshot()
            case "fullscreen":
                self._window.set_fullscreen(not self._window.fullscreen)
                self._skip_motion = True
            case "escape" if self._captured:
                self._capture(False)
                game.say(f"Click to look again, or {self._settings.keys.key('escape')} to quit")
            case "escape" | "quit":
                self._running = False

    def _begin_new_maze(self) -> None:
        prepare(self._game.maze)
        if self._log:
            self._tell("The log ends here, since it belongs to the last maze")
        self._log = None
        self._down.clear()
        self._window.set_caption(_title("a new maze"))

    def _write_log(self, seconds: float) -> None:
        try:
            if self._log:
                self._log.add(seconds, self._game.walker.pose, self._game.walker.room)
        except MazeError as error:
            self._tell(str(error))
            self._log = None

    def _screenshot(self) -> None:
        shown, best = compose(self._game, self._state.view, self._size), self._adaptive.best
        pixels = self._framebuffers.picture(shown, best, self._size, SCREENSHOT_SUPERSAMPLING)
        try:
            self._tell(f"Saved {save_screenshot(pixels, self._settings.screenshots)}")
        except MazeError as error:
            self._tell(str(error))

    def _tell(self, message: str) -> None:
        self._game.say(printable(message))
        self._stale = True
        tell(message)

    def _capture(self, captured: bool) -> None:
        self._window.set_exclusive_mouse(captured)
        self._captured = self._skip_motion = captured  # capturing moves the pointer, once

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        from pyglet.window.key import MOD_ACCEL, MOD_CTRL

        name, ctrl = key_name(symbol), bool(modifiers & (MOD_CTRL | MOD_ACCEL))
        action = self._settings.keys.action(name, ctrl)
        if action and CONTROLS[action].held:
            self._down[symbol] = action
            self._act(action)
        elif ctrl or is_unnamed(symbol) or name not in SIGNS:
            self._act(action)
        return True  # or pyglet would close the window on Esc

    def on_text(self, text: str) -> None:
        """Signs come as text, since each layout types them with other keys."""
        action = self._settings.keys.action(text)
        if text in SIGNS and action and not CONTROLS[action].held:
            self._act(action)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        action = self._down.pop(symbol, None)
        if action and action not in self._down.values():
            self._game.release(action)

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._captured and not self._skip_motion:
            rate = DEGREES_PER_PIXEL * self._settings.sensitivity
            self._game.look_by(-dx * rate, (-dy if self._settings.invert_y else dy) * rate)
        self._skip_motion = False

    def on_mouse_drag(
        self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int
    ) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if not self._captured:
            self._capture(True)

    def on_mouse_scroll(self, x: float, y: float, sideways: float, up: float) -> None:
        if up:
            self._act("zoom_in" if up > 0 else "zoom_out")

    def on_deactivate(self) -> None:
        """The keys will be let go in another window, where we would not hear of it."""
        self._down.clear()
        self._game.held.clear()
        if self._captured:
            self._lost_mouse_at = time.perf_counter()
        self._capture(False)

    def on_activate(self) -> None:
        """Focus flickers on opening or going full screen, which should not free the mouse."""
        if time.perf_counter() - self._lost_mouse_at < FOCUS_FLICKER_SECONDS:
            self._capture(True)

    def on_resize(self, width: int, height: int) -> None:
        self._stale = self._skip_motion = True

    def on_expose(self) -> None:
        self._stale = True

    def on_show(self) -> None:
        self._visible = self._stale = True

    def on_hide(self) -> None:
        self._visible = False

    def on_close(self) -> bool:
        self._running = False
        return True


def _announce_to_desktop() -> None:
    """What pyglet's own event loop does first. On macOS a window gets no keys without it."""
    import pyglet.app

    pyglet.app.platform_event_loop.start()
    if sys.platform == "darwin":  # where pyglet would end the program without closing the log
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _title(name: str) -> str:
    return f"{printable(name)} - mazewalk"
