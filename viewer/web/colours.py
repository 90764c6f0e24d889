"""The colours of the window's overlays, written as CSS for the page's style and its scripts."""

from collections.abc import Sequence

from viewer.ui.overlays import canvas, ending, hud, result_card, widgets
from viewer.ui.overlays import map as map_overlay
from viewer.ui.overlays.viewport import LINE_STYLES


def _as_css(colour: Sequence[float]) -> str:
    """Return an RGB or RGBA colour, whose parts run from 0 to 1, as "#rrggbb" or "#rrggbbaa"."""
    return "#" + bytes(round(255 * part) for part in colour).hex()


COLOURS = {
    "BACKDROP": _as_css(map_overlay.BACKDROP),
    "BEST_ROUTE": _as_css(ending.BEST_ROUTE),
    "COIN_RIM": _as_css(hud.COIN_RIM),
    "EDGE": _as_css(ending.EDGE),
    "GOLD": _as_css(canvas.GOLD),
    "GREEN": _as_css(canvas.GREEN),
    "GREY": _as_css(canvas.GREY),
    "INK": _as_css(result_card.INK),
    "MAP_COIN": _as_css(map_overlay.COIN),
    "MAP_TRAIL": _as_css(map_overlay.TRAIL),
    "ORANGE": _as_css(canvas.ORANGE),
    "PANEL": _as_css(canvas.PANEL),
    "SHADE": _as_css(widgets.SHADE),
    "SOLID_PANEL": _as_css(canvas.SOLID_PANEL),
    "TRAIL": _as_css(ending.TRAIL),
    "WHITE": _as_css(canvas.WHITE),
}

WALL_STYLES = [
    {"kind": kind, "colour": _as_css(colour), "width": width}
    for kind, (colour, width) in LINE_STYLES.items()
]


def css_variables() -> str:
    """Return the rule that gives `page.css` each colour as a variable, such as `--GOLD`."""
    variables = " ".join(f"--{name}: {colour};" for name, colour in COLOURS.items())
    return f":root {{ {variables} }}\n"
