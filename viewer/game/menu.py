"""A page of a menu, as data. viewer.app fills the pages in, and viewer.ui draws them."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    label: str
    value: str = ""
    choose: Callable[[], object] | None = None  # on Enter or a click
    change: Callable[[int], object] | None = None  # on left and right, by -1 and 1


@dataclass
class Menu:
    title: str
    rows: Callable[["Menu"], list[Row]]  # asked each time, so that they show the present values
    note: str = ""
    typed: str | None = None  # what is in its field, if it has one
    selected: int = 0
    first: int = 0  # the top row in view, of a list too long for the window
