"""The words on the screen: status, notices, the first hint of the keys, and help."""

from maze.base.arrays import clamp
from viewer.base.camera import Size
from viewer.game.game import Game
from viewer.game.view import View
from viewer.ui.controls import CONTROLS, Bindings
from viewer.ui.overlays.canvas import GOLD, GREY, SOLID_PANEL, WHITE, Canvas

HELP_WIDTH, HELP_ROW = 880, 28  # pixels at the design size
HINT_SECONDS, FADE_SECONDS = 9.0, 0.8


def draw_hud(canvas: Canvas, game: Game, view: View, keys: Bindings) -> None:
    width, height = canvas.size
    if not view.editor:
        canvas.label(status(game), 14 * canvas.scale, height - 27 * canvas.scale, opacity=0.85)
    low = height - 72 * canvas.scale
    covered = view.map_mode == "full" or view.lens or view.editor or view.menus or view.help_shown
    if view.progress:
        canvas.label(view.progress, width / 2, low, 0.5)
    elif opacity := _fade(game.notice_ends - game.clock):
        canvas.label(game.notice, width / 2, low, 0.5, opacity)
    elif not covered and (opacity := _fade(HINT_SECONDS - game.clock)):
        canvas.label(
            _replay_hint(keys) if game.log is not None else _first_hint(keys),
            width / 2,
            low,
            0.5,
            opacity,
        )
    if view.help_shown:
        _help(canvas, keys)
    elif game.has_arrived and not (view.menus or view.editor):
        _arrival(canvas, game, keys)


def help_fits(size: Size) -> bool:
    u = Canvas(size).scale
    return size[0] >= HELP_WIDTH * u and size[1] >= (HELP_ROW * (len(CONTROLS) + 2) // 2 + 36) * u


def status(game: Game) -> str:
    parts = _clock(game.score.seconds), _moves(game.score.moves), game.controller.status
    return "     ".join(filter(None, parts))


def is_fading(game: Game) -> bool:
    return any(-0.2 < end - game.clock < FADE_SECONDS for end in (game.notice_ends, HINT_SECONDS))


def _fade(seconds_left: float) -> float:
    return clamp(seconds_left / FADE_SECONDS, 0, 1)


def _first_hint(keys: Bindings) -> str:
    walking = " ".join(keys.key(action) for action in ("forward", "left", "back", "right"))
    others = {
        "map": "map",
        "hint": "hint",
        "birds_eye": "fly",
        "escape": "menu",
        "help": "all keys",
    }
    parts = [f"{keys.key(action)}: {words}" for action, words in others.items()]
    return "     ".join(["Find the golden beam.", f"{walking}: walk", "Mouse: look", *parts])


def _replay_hint(keys: Bindings) -> str:
    pace = f"{keys.key('slower')} {keys.key('faster')}: slower, faster"
    return f"{keys.key('lens_play')}: pause     {pace}     {keys.key('home')}: from the beginning"


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def _moves(count: int) -> str:
    return f"{count:,} move" + "s" * (count != 1)


def _arrival(canvas: Canvas, game: Game, keys: Bindings) -> None:
    score, u = game.score, canvas.scale
    x, y = canvas.size[0] / 2, canvas.size[1] * 0.42
    if not score.from_start:
        best = "but not from the start"
    elif score.fewest is None:  # only a log can do it
        best = "through the walls"
    elif score.moves == score.fewest:
        best = "the fewest possible"
    else:
        best = f"against the fewest possible, {score.fewest:,}"
    choices = {"again": "go again", "new_maze": "a new maze", "escape": "menu"}
    canvas.panel((x - 250 * u, y - 80 * u, x + 250 * u, y + 80 * u))
    who = score.runner if score.by_runner else f"You and {score.runner}" if score.runner else "You"
    title = canvas.shortened(f"{who} found the exit in {_clock(score.seconds)}", 480 * u, 26)
    canvas.text(title, x, y - 40 * u, 26, GOLD, 0.5)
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
    x, y = canvas.size[0] / 2, canvas.size[1] / 2 - (per_column - 1) * HELP_ROW / 2 * u
    canvas.panel(
        (
            x - HELP_WIDTH / 2 * u,
            y - 32 * u,
            x + HELP_WIDTH / 2 * u,
            y + (per_column * HELP_ROW + 4) * u,
        ),
        SOLID_PANEL,
    )
    for index, (key, words) in enumerate(rows):
        column, row = divmod(index, per_column)
        left, middle = x + (420 * column - 320) * u, y + HELP_ROW * row * u
        canvas.text(key, left, middle, 17, GOLD, align=1)
        canvas.text(words, left + 16 * u, middle, 17, WHITE)
