"""Draw the ending's card: the time, the moves and the coins, a legend, and what to do next.

The card is laid out from the top down in lengths of its own, and is then scaled to fit beside the
stage. It therefore has the same proportions in a picture of any size.
"""

from typing import NamedTuple

from viewer.game.ending import stage_fraction
from viewer.game.result import Result
from viewer.render import shapes
from viewer.render.shapes import Colour
from viewer.ui.controls import Bindings
from viewer.ui.overlays.canvas import GOLD, GREY, SOLID_PANEL, WHITE, Canvas, faded
from viewer.ui.overlays.ending import BEST_ROUTE, TRAIL
from viewer.ui.overlays.hud import clock_text

# These lengths are the card's own.
WIDTH = 320
MARGIN = 14  # At least this much is left clear all round the card.
PADDING = 24
HEADING_HEIGHT = 98
FIGURE_HEIGHT = 44
LEGEND_HEIGHT = 50
OFFER_HEIGHT = 44
SMALLEST_UNIT = 0.44  # A card with fewer pixels than this to a length is illegible, and left out.

INK = (0.08, 0.07, 0.04, 1.0)  # This is the colour of text on gold.
OFFERS = {"new_maze": "Next, a harder maze", "again": "Walk it again", "escape": "Stay here"}


class Figure(NamedTuple):
    """One row of the card, such as the number of moves."""

    name: str
    value: str
    remark: str = ""
    is_perfect: bool = False


def heading_of(result: Result) -> tuple[str, str]:
    """Return the card's title, and a line that says who walked and with what help."""
    helpers = []
    if result.hinted:
        helpers.append("the hint")
    if result.runner:
        helpers.append(result.runner)

    if result.fewest is None:
        return "Exit reached", "Through the walls"
    if result.replayed:
        line = "A recorded walk"
    elif result.runner_alone:
        line = f"Walked by {result.runner}"
    elif helpers:
        line = f"Helped by {' and '.join(helpers)}"
    else:
        line = "With no help"
    if not result.from_start:
        return "A head start", line
    is_perfect = result.moves == result.fewest and not helpers
    return "A perfect walk!" if is_perfect else "Maze solved!", line


def figures_of(result: Result, clock: bool) -> list[Figure]:
    """Return the card's rows: the time and the moves if the `clock` shows, and any coins."""
    fewest = "" if result.fewest is None else f"fewest {result.fewest:,}"
    figures = []
    if clock:
        figures.append(Figure("Time", clock_text(result.seconds)))
        figures.append(Figure("Moves", f"{result.moves:,}", fewest, result.moves == result.fewest))
    if result.coins:
        has_all = result.coins_taken == result.coins
        figures.append(Figure("Coins", f"{result.coins_taken:,}", f"of {result.coins:,}", has_all))
    return figures


def offers_of(keys: Bindings) -> list[tuple[str, str]]:
    """Return the key and the words of each offer that has a key."""
    return [(keys.key(action), words) for action, words in OFFERS.items() if keys.keys(action)]


def draw_result_card(
    canvas: Canvas,
    result: Result,
    opacity: float,
    legend: bool,
    keys: Bindings | None,
    clock: bool = True,
) -> None:
    """Draw the card beside the stage. A film has no `keys`, and so makes no offers."""
    figures = figures_of(result, clock)
    offers = offers_of(keys) if keys else []
    height: float = HEADING_HEIGHT + FIGURE_HEIGHT * len(figures) + OFFER_HEIGHT * len(offers)
    height += LEGEND_HEIGHT if legend else PADDING / 2
    if offers:
        height += PADDING / 2
    card = _Card(canvas, height, opacity)
    if card.unit < SMALLEST_UNIT:
        return
    card.heading(*heading_of(result))
    for figure in figures:
        card.figure(figure)
    if legend:
        card.legend("trail" if result.runner_alone or result.replayed else "your trail")
    else:
        card.y += PADDING / 2
    for index, (key, words) in enumerate(offers):
        card.offer(key, words, is_first=index == 0)


class _Card:
    """A card that is being drawn. Each part is added below the one before, at the height `y`."""

    def __init__(self, canvas: Canvas, height: float, opacity: float) -> None:
        room_across = (1 - stage_fraction(canvas.size)) * canvas.size[0]
        fitting = min(room_across / (WIDTH + 2 * MARGIN), canvas.size[1] / (height + 2 * MARGIN))
        self.unit = min(fitting, 1.1 * canvas.scale)  # One length takes this many pixels.
        self.y = 0.0
        self._canvas = canvas
        self._height = height
        self._opacity = opacity
        self._left = canvas.size[0] - (room_across + WIDTH * self.unit) / 2
        self._top = (canvas.size[1] - height * self.unit) / 2

    def heading(self, title: str, line: str) -> None:
        """Draw the card's panel, its title, and a line under the title."""
        self._box(0, WIDTH, self._height / 2, self._height, SOLID_PANEL, radius=14)
        self._box(0, WIDTH, self._height / 2, self._height, faded(GOLD, 0.5), 14, outline=1.5)
        self._text(title, WIDTH / 2, 36, 32, GOLD, align=0.5)
        room = (WIDTH - 2 * PADDING) * self.unit
        self._text(self._canvas.shortened(line, room, self._font(18)), WIDTH / 2, 73, 18, GREY, 0.5)
        self.y = HEADING_HEIGHT

    def figure(self, figure: Figure) -> None:
        """Draw a row with its name at the left, and its value and remark at the right."""
        middle = self.y + FIGURE_HEIGHT / 2
        right: float = WIDTH - PADDING
        self._rule()
        self._text(figure.name, PADDING, middle, 19, GREY)
        if figure.remark:
            self._text(figure.remark, right, middle + 2, 17, GREY, align=1)
            right -= self._width(figure.remark, 17) + 9
        # A very large number is made smaller, so that it stays clear of the name.
        room = right - PADDING - self._width(figure.name, 19) - 10
        size = 27 * min(room / self._width(figure.value, 27), 1)
        self._text(figure.value, right, middle, size, GOLD if figure.is_perfect else WHITE, align=1)
        self.y += FIGURE_HEIGHT

    def legend(self, trail_name: str) -> None:
        """Name the two lines that are drawn over the maze."""
        middle = self.y + LEGEND_HEIGHT / 2
        self._rule()
        self._box(PADDING, PADDING + 26, middle, 4.5, TRAIL)
        self._text(trail_name, PADDING + 34, middle, 17, WHITE)
        left = WIDTH - PADDING - self._width("best route", 17)
        self._box(left - 34, left - 8, middle, 9, BEST_ROUTE)
        self._text("best route", left, middle, 17, WHITE)
        self.y += LEGEND_HEIGHT

    def offer(self, key: str, words: str, is_first: bool) -> None:
        """Draw a bar with an offer and its key. The first offer is the brightest."""
        middle = self.y + OFFER_HEIGHT / 2 - 3
        fill = GOLD if is_first else faded(WHITE, 0.1)
        ink = INK if is_first else WHITE
        self._box(PADDING - 6, WIDTH - PADDING + 6, middle, OFFER_HEIGHT - 7, fill, radius=8)
        self._text(words, PADDING + 6, middle, 18, ink)

        right = WIDTH - PADDING
        room = right - PADDING - self._width(words, 18) - 30
        key = self._canvas.shortened(key, room * self.unit, self._font(16))
        key_width = self._width(key, 16) + 16
        self._box(right - key_width, right, middle, 25, faded(ink, 0.55), radius=5, outline=1.3)
        self._text(key, right - key_width / 2, middle, 16, ink, align=0.5)
        self.y += OFFER_HEIGHT

    def _rule(self) -> None:
        """Draw a faint line across the card."""
        self._box(PADDING, WIDTH - PADDING, self.y, 1.2, faded(WHITE, 0.14), radius=0)

    def _box(
        self,
        left: float,
        right: float,
        middle: float,
        height: float,
        colour: Colour,
        radius: float = 5,
        outline: float = shapes.FILLED,
    ) -> None:
        """Draw a box with round corners, whose middle is at the height `middle`."""
        unit = self.unit
        centre = self._left + (left + right) / 2 * unit, self._top + middle * unit
        half = (right - left) / 2 * unit, height / 2 * unit
        colour = faded(colour, self._opacity)
        self._canvas.add(
            shapes.boxes(centre, half, min(radius * unit, *half), colour, outline * unit)
        )

    def _text(
        self, words: str, x: float, y: float, size: float, colour: Colour, align: float = 0
    ) -> None:
        """Write a line of text, as `Canvas.text` does, but in the card's own lengths."""
        x, y = self._left + x * self.unit, self._top + y * self.unit
        self._canvas.text(words, x, y, self._font(size), faded(colour, self._opacity), align)

    def _width(self, words: str, size: float) -> float:
        """Return the width of a line of text, in the card's own lengths."""
        return self._canvas.width_of(words, self._font(size)) / self.unit

    def _font(self, size: float) -> float:
        """Convert a font size in the card's own lengths to the size that the canvas expects."""
        return size * self.unit / self._canvas.scale
