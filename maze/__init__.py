"""Mazes as data: read, write, generate and solve them. No OpenGL is loaded here."""

from maze.base.errors import MazeError, MazeWarning
from maze.formats import load, save
from maze.formats.array import from_grid
from maze.generators import generate
from maze.model.maze import Maze
from maze.model.queries import centres, distances, neighbours, to_grid
from maze.solvers import solve

__all__ = [
    "Maze",
    "MazeError",
    "MazeWarning",
    "centres",
    "distances",
    "from_grid",
    "generate",
    "load",
    "neighbours",
    "save",
    "solve",
    "to_grid",
]
