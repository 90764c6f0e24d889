"""At the exit: go again, or on to a new maze."""

import secrets

from maze.base.arrays import clamp
from maze.generators import generate
from maze.generators.tilings import SHAPES
from maze.model.maze import Maze
from viewer.app.screens.base import Screen
from viewer.game.game import Game
from viewer.game.view import View

NEW_SIDES = (6, 40)  # rooms: large enough to get lost in, and small enough to finish


class EndingScreen(Screen):
    @property
    def showing(self) -> bool:
        return self.state.game.score.at_exit

    def press(self, action: str) -> bool:
        game, view = self.state.game, self.state.view
        if action == "again":
            game.go_home()
        elif action == "new_maze":
            self.state.game = Game(_maze_like(game.maze), game.by_rooms, game.runner)
            self.state.view = View(view.fov, view.look, map_mode=view.map_mode)
        return action in ("again", "new_maze")


def _maze_like(maze: Maze) -> Maze:
    """Of any shape, and about the same size."""
    side, shape = clamp(round(maze.room_count**0.5), *NEW_SIDES), secrets.choice(list(SHAPES))
    return generate(
        "growing-tree", shape=shape, cells=(side, side), braid=0.1, half_walls=0.12, wildcards=0.1
    )
