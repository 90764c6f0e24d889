"""The head-up display: the status line, the count of coins, notices and the opening hint.

`unit` turns a length at the design size into pixels.
"""

from maze.base.arrays import clamp
from maze.base.errors import counted
from viewer.game.ending import stage_fraction
from viewer.game.game import Game
from viewer.game.view import View
from viewer.render import shapes
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import GOLD, PANEL, WHITE, Canvas, faded
from viewer.ui.overlays.menu import SIDEBAR

HINT_SECONDS = 9.0  # The opening hint shows for this long.
FADE_SECONDS = 0.8  # A message fades out over this long.
GAP = "     "  # This separates the parts of a line.
COIN_RIM = (0.62, 0.4, 0.04, 1.0)


def draw_hud(canvas: Canvas, game: Game, view: View, keys: Bindings) -> None:
    """Draw the coins and the status line at the foot of the window, and any message above them."""
    if not view.editor:
        x = 14 * canvas.scale
        y = canvas.size[1] - 27 * canvas.scale
        if game.contents.coins:
            x = _draw_coins(canvas, game, x, y) + 6 * canvas.scale
        if line := _status_line(game, view):
            canvas.label(line, x, y, opacity=0.85)
    if view.menus:
        return
    width, height = canvas.size
    y = height - 72 * canvas.scale
    if view.progress or game.notice_ends > game.clock:
        _draw_message(canvas, game, view, 0, width, y)
    elif not (view.map_mode == "full" or view.lens or view.editor or view.help_shown):
        hint = _first_hint(keys, view) if game.log is None else _replay_hint(keys)
        if hint and game.clock < HINT_SECONDS:
            canvas.label(hint, width / 2, y, 0.5, _opacity(HINT_SECONDS - game.clock))


def draw_stage_message(canvas: Canvas, game: Game, view: View) -> None:
    """Draw the progress of slow work, or else a notice, where it is clear of the ending's card."""
    width, height = canvas.size
    stage_width = stage_fraction(canvas.size) * width
    _draw_message(canvas, game, view, 0, stage_width, height - 27 * canvas.scale)


def draw_message_beside_menu(canvas: Canvas, game: Game, view: View) -> None:
    """Draw the progress of slow work, or else a notice, where it is clear of the menu's sidebar."""
    width, height = canvas.size
    sidebar = SIDEBAR * canvas.scale
    if width > 1.5 * sidebar:
        _draw_message(canvas, game, view, sidebar, width, height - 72 * canvas.scale)


def _draw_coins(canvas: Canvas, game: Game, left: float, y: float) -> float:
    """Draw a coin and the count of those taken, and return where their panel ends."""
    unit = canvas.scale
    contents = game.contents
    count = f"{contents.coins_taken:,} / {contents.coins:,}"
    right = left + canvas.width_of(count) + 44 * unit
    canvas.panel((left, y - 15.4 * unit, right, y + 15.4 * unit), faded(PANEL, 0.72))
    coin = left + 18 * unit, y
    canvas.add(shapes.discs(coin, 9 * unit, GOLD))
    canvas.add(shapes.discs(coin, 6.3 * unit, COIN_RIM, 1.3 * unit))
    colour = GOLD if contents.coins_taken == contents.coins else WHITE
    canvas.text(count, left + 33 * unit, y, 16, colour)
    return right


def _draw_message(
    canvas: Canvas, game: Game, view: View, left: float, right: float, y: float
) -> None:
    """Draw the progress of slow work, or else any notice, midway between `left` and `right`."""
    opacity = 1 if view.progress else _opacity(game.notice_ends - game.clock)
    if opacity > 0:
        words = view.progress or game.notice
        canvas.label(words, (left + right) / 2, y, 0.5, opacity, room=right - left)


def status(game: Game, view: View) -> str:
    """Return a text that changes whenever the status line or the count of coins does."""
    return f"{_status_line(game, view)}{GAP}{game.contents.coins_taken}"


def _status_line(game: Game, view: View) -> str:
    """Return the time, the moves made, and what is steering the walker."""
    if view.hides("clock"):
        return game.controller.status
    moves = counted(game.score.moves, "move")
    parts = clock_text(game.score.seconds), moves, game.controller.status
    return GAP.join(filter(None, parts))


def clock_text(seconds: float) -> str:
    """Format a time as minutes and seconds."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def is_fading(game: Game) -> bool:
    """Return whether a message is fading out or has just gone, so that frames must be drawn."""
    return any(-0.2 < end - game.clock < FADE_SECONDS for end in (game.notice_ends, HINT_SECONDS))


def _opacity(seconds_left: float) -> float:
    """Return the opacity of a message that has so many seconds left to show."""
    return clamp(seconds_left / FADE_SECONDS, 0, 1)


def _first_hint(keys: Bindings, view: View) -> str:
    """Return the line that tells a newcomer the goal and the main keys."""
    parts = ["Find the exit." if view.hides("beam") else "Find the golden trophy."]
    walking = [keys.key(action) for action in ("forward", "left", "back", "right")]
    if any(walking):
        parts.append(f"{' '.join(filter(None, walking))}: walk")
    parts.append("Mouse: look")
    parts += keys.hints(
        {"map": "map", "hint": "hint", "birds_eye": "fly", "escape": "menu", "help": "all keys"}
    )
    return GAP.join(parts)


def _replay_hint(keys: Bindings) -> str:
    """Return the line that lists the keys of a replay."""
    words = {
        "lens_play": "pause",
        "slower": "slower",
        "faster": "faster",
        "home": "from the beginning",
    }
    return GAP.join(keys.hints(words))
