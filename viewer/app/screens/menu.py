"""The menu, by keys and by mouse. It keeps all input from the screens below."""

from maze.base.arrays import clamp
from viewer.app.screens.base import Screen
from viewer.app.unsaved import is_asking
from viewer.game.menu import Menu, Row
from viewer.ui.overlays.menu import Layout, layout_of

LONGEST_TYPED = 1000
STEPS = {"up": -1, "down": 1, "tab": 1, "pageup": -10, "pagedown": 10}


class MenuScreen(Screen):
    pauses = True

    @property
    def showing(self) -> bool:
        return bool(self.state.view.menus)

    def press(self, action: str) -> bool:
        if action == "escape":
            self.state.view.menus.pop()
        if action == "save" and is_asking(self.state):
            self.state.view.menus.clear()
            return False
        return action not in ("quit", "fullscreen", "screenshot")

    def key(self, name: str) -> bool:
        menu, row = self._menu, self._row
        if name in ("up", "down", "tab"):
            self._select((menu.selected + STEPS[name]) % len(menu.rows(menu)))
        elif name in STEPS:
            self._select(menu.selected + STEPS[name])
        elif name in ("left", "right") and row.change:
            row.change(1 if name == "right" else -1)
        elif name == "enter":
            self._choose(1)
        elif name == "escape":
            self.state.view.menus.pop()
        elif name == "backspace" and menu.typed:
            menu.typed, menu.selected, menu.first = menu.typed[:-1], 0, 0
        else:
            return menu.typed is not None and len(name) == 1  # it will come again as text
        return True

    def type(self, text: str) -> bool:
        menu = self._menu
        if menu.typed is not None and text.isprintable():
            menu.typed, menu.selected, menu.first = (menu.typed + text)[:LONGEST_TYPED], 0, 0
        return True

    def point(self, x: float, y: float, dragging: bool) -> bool:
        if (index := self._layout.row_at(x, y)) is not None:
            self._menu.selected = index
        return True

    def click(self, x: float, y: float) -> bool:
        """A value goes back for a click on the left of it, and on for one further right."""
        if (index := self._layout.row_at(x, y)) is not None:
            left, top, right, bottom = self._layout.rows[index]
            self._menu.selected = index
            self._choose(1 if x > right - 1.5 * (bottom - top) or x < (left + right) / 2 else -1)
        return True

    def pan(self, dx: float, dy: float) -> bool:
        return True

    def scroll(self, up: int) -> bool:
        self._select(self._menu.selected - up)
        return True

    @property
    def _menu(self) -> Menu:
        return self.state.view.menus[-1]

    @property
    def _row(self) -> Row:
        rows = self._menu.rows(self._menu)
        return rows[min(self._menu.selected, len(rows) - 1)]

    @property
    def _layout(self) -> Layout:
        return layout_of(self._menu, len(self._menu.rows(self._menu)), self.state.size)

    def _select(self, index: int) -> None:
        menu = self._menu
        menu.selected = clamp(index, 0, len(menu.rows(menu)) - 1)
        menu.first = clamp(menu.first, menu.selected - len(self._layout.rows) + 1, menu.selected)

    def _choose(self, step: int) -> None:
        if (row := self._row).choose:
            row.choose()
        elif row.change:
            row.change(step)
