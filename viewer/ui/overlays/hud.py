"""The words on the screen: status, notices, the first hint of the keys, and help."""

from maze.base.arrays import clamp
from viewer.game.game import Game
from viewer.game.view import View
from viewer.ui.controls import CONTROLS, Bindings
from viewer.ui.overlays.canvas import GOLD, GREY, WHITE, Canvas

HINT_SECONDS, FADE_SECONDS = 9.0, 0.8


def draw_hud(canvas: Canvas, game: Game, view: View, keys: Bindings) -> None:
    width, height = canvas.size
    canvas.label(status(game), 14 * canvas.scale, height - 27 * canvas.scale, opacity=0.85)
    if opacity := _fade(game.notice_ends - game.clock):
        canvas.label(game.notice, width / 2, height - 112 * canvas.scale, 0.5, opacity)
    hint_fits = view.map_mode != "full" and not view.lens
    if view.help_shown:
        _help(canvas, keys)
    elif game.score.at_exit:
        _arrival(canvas, game, keys)
    elif hint_fits and (opacity := _fade(HINT_SECONDS - game.clock)):
        canvas.label(_first_hint(keys), width / 2, height - 72 * canvas.scale, 0.5, opacity)


def status(game: Game) -> str:
    parts = _clock(game.score.seconds), _moves(game.score.moves), game.controller.status
    return "     ".join(filter(None, parts))


def is_fading(game: Game) -> bool:
    return any(-0.2 < end - game.clock < FADE_SECONDS for end in (game.notice_ends, HINT_SECONDS))


def _fade(seconds_left: float) -> float:
    return clamp(seconds_left / FADE_SECONDS, 0, 1)


def _first_hint(keys: Bindings) -> str:
    walking = " ".join(keys.key(action) for action in ("forward", "left", "back", "right"))
    others = {"map": "map", "hint": "hint", "birds_eye": "fly", "help": "all keys"}
    parts = [f"{keys.key(action)}: {words}" for action, words in others.items()]
    return "     ".join(["Find the golden beam.", f"{walking}: walk", "Mouse: look", *parts])


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def _moves(count: int) -> str:
    return f"{count:,} move" + "s" * (count != 1)


def _arrival(canvas: Canvas, game: Game, keys: Bindings) -> None:
    score, u = game.score, canvas.scale
    x, y = canvas.size[0] / 2, canvas.size[1] * 0.42
    best = (
        "the fewest possible"
        if score.moves == score.fewest
        else f"against the fewest possible, {score.fewest:,}"
    )
    choices = {"again": "go again", "new_maze": "a new maze", "quit": "quit"}
    canvas.panel((x - 250 * u, y - 80 * u, x + 250 * u, y + 80 * u))
    canvas.text(f"You found the exit in {_clock(score.seconds)}", x, y - 40 * u, 30, GOLD, 0.5)
    canvas.text(f"{_moves(score.moves)}, {best}", x, y + 2 * u, 19, WHITE, 0.5)
    canvas.text(
        "       ".join(f"{keys.key(a)}: {words}" for a, words in choices.items()),
        x,
        y + 48 * u,
        16,
        GREY,
        0.5,
    )


def _help(canvas: Canvas, keys: Bindings) -> None:
    rows = [("Mouse", "look around")]
    rows += [(",  ".join(keys.keys(action)), control.help) for action, control in CONTROLS.items()]
    per_column, u = (len(rows) + 1) // 2, canvas.scale
    x, y = canvas.size[0] / 2, canvas.size[1] / 2 - (per_column - 1) * 14 * u
    canvas.panel(
        (x - 440 * u, y - 32 * u, x + 440 * u, y + (per_column * 28 + 4) * u),
        (0.06, 0.08, 0.11, 0.93),
    )
    for index, (key, words) in enumerate(rows):
        column, row = divmod(index, per_column)
        left, middle = x + (420 * column - 320) * u, y + 28 * row * u
        canvas.text(key, left, middle, 17, GOLD, align=1)
        canvas.text(words, left + 16 * u, middle, 17, WHITE)
