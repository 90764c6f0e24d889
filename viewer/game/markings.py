"""What a mouse has drawn: colours and text on cells, and the walls that it believes in."""

from maze.base.arrays import Array
from maze.geometry.walls import walls_of
from maze.model.maze import Maze
from maze.solvers.hosts.mms import Mark
from maze.solvers.hosts.mouse import Spot, mouse_grid


class Markings:
    def __init__(self, maze: Maze) -> None:
        self.layers: dict[str, dict[Spot, str]] = {"Color": {}, "Wall": {}, "Text": {}}
        self._grid, self._walls = mouse_grid(maze), walls_of(maze)
        self.cell = self._grid.pitch / self._walls.scale  # in wall heights

    def apply(self, mark: Mark) -> None:
        layer = self.layers[mark.layer]
        if mark.spot is None:
            layer.clear()
        elif mark.value:
            layer[mark.spot] = mark.value
        else:
            layer.pop(mark.spot, None)

    def places(self, spots: Array) -> Array:
        """In wall heights."""
        return self._walls.from_file(self._grid.origin + spots * (self._grid.pitch / 2))
