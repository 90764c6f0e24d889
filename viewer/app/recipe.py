"""What the menu makes a new maze from."""

import secrets
from dataclasses import dataclass
from typing import Any

from maze.generators.blocks import BLOCK_MAKERS


@dataclass
class Recipe:
    """For a new maze, with a little of everything that there is to see."""

    algorithm: str = "growing-tree"
    shape: str = "square"
    side: int = 12
    seed: int = 0

    def reseed(self) -> None:
        self.seed = secrets.randbelow(10**6)

    @property
    def options(self) -> dict[str, Any]:
        braid = 0 if self.algorithm in BLOCK_MAKERS else 0.1
        return {
            "shape": self.shape,
            "seed": self.seed,
            "braid": braid,
            "half_walls": 0.12,
            "wildcards": 0.1,
        }

    @property
    def command(self) -> str:
        flags = " ".join(
            f"--{name.replace('_', '-')} {value}" for name, value in self.options.items()
        )
        cells = f"{self.side}x{self.side}"
        return f"mazewalk generate --algorithm {self.algorithm} --cells {cells} {flags}"
