"""The menu's pages for opening and saving. pyglet 2 has no file dialogs, and bare X has none."""

import os
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from maze.base.errors import MazeError
from maze.base.files import check_output
from maze.formats.writing import SUFFIXES
from viewer.app.files import Files
from viewer.app.state import State
from viewer.game.menu import Menu, Row


def open_page(state: State, files: Files) -> Menu:
    """Typing narrows the list, or gives a path."""

    def choose(path: Path) -> None:
        state.view.menus.clear()
        files.open(path)

    def rows(menu: Menu, folder: Path, name: str, enter: Callable[[Path], None]) -> list[Row]:
        return [
            Row(
                entry + os.sep * is_folder,
                choose=partial(enter if is_folder else choose, folder / entry),
            )
            for entry, is_folder in _entries(folder)
            if name.lower() in entry.lower()
        ] or [Row("Nothing here has that name")]

    return _browser("Open", state, "", rows)


def save_page(state: State, files: Files) -> Menu:
    def save(path: Path) -> None:
        state.view.menus.clear()
        files.save(path)

    def choose(menu: Menu, path: Path) -> None:
        try:
            check_output(path, SUFFIXES)
        except MazeError as error:
            menu.note = error.cause
            return
        if os.path.lexists(path):
            answers = [
                Row("No", choose=state.view.menus.pop),
                Row("Replace it", choose=partial(save, path)),
            ]
            state.view.menus.append(Menu(f"Replace {path.name}?", lambda menu: answers))
        else:
            save(path)

    def rows(menu: Menu, folder: Path, name: str, enter: Callable[[Path], None]) -> list[Row]:
        has_suffix = Path(name).suffix.lower() in SUFFIXES
        path = folder / (name if has_suffix else f"{name or 'maze'}.maze")
        folders = [entry for entry, is_folder in _entries(folder) if is_folder]
        return [
            Row(f"Save as {path.name}", choose=partial(choose, menu, path)),
            *(Row(entry + os.sep, choose=partial(enter, folder / entry)) for entry in folders),
        ]

    return _browser("Save as", state, state.document.path.stem if state.document.path else "", rows)


def _browser(
    title: str,
    state: State,
    typed: str,
    rows: Callable[[Menu, Path, str, Callable[[Path], None]], list[Row]],
) -> Menu:
    """A page that lists a folder: that of the open file at first, and then wherever it is led."""
    folder = (state.document.path.parent if state.document.path else Path()).absolute()
    _entries.cache_clear()

    def enter(chosen: Path) -> None:
        nonlocal folder
        folder = Path(os.path.normpath(chosen))
        menu.note, menu.selected, menu.first = str(folder), 0, 0
        menu.typed = Path(menu.typed or "").name if typed else ""

    def listed(menu: Menu) -> list[Row]:
        within, name = os.path.split(os.path.expanduser(menu.typed or ""))  # noqa: PTH111 (never raises)
        return rows(menu, folder / within, name, enter)

    menu = Menu(title, listed, str(folder), typed)
    return menu


@lru_cache(maxsize=8)
def _entries(folder: Path) -> list[tuple[str, bool]]:
    """Each name, and whether it is a folder. Those come first, and hidden ones not at all."""
    try:
        with os.scandir(folder) as found:
            entries = [(each.name, each.is_dir()) for each in found if each.name[0] != "."]
    except (OSError, ValueError):
        entries = []
    return [("..", True), *sorted(entries, key=lambda each: (not each[1], each[0].lower()))]
