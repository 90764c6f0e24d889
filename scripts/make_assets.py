"""Draw every texture in assets/. Name some, such as `brick` or `ice/top`, to draw only those."""

import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from scripts.textures import brick, hedge, horizons, ice, pictures, sky
from scripts.textures.tools import Maker

ASSETS = Path(__file__).parent.parent / "assets"
THEMES = {"brick": brick, "hedge": hedge, "ice": ice}
HORIZONS = {"brick": horizons.downs, "hedge": horizons.woods, "ice": horizons.peaks}
PARTS = ("wall", "ground", "top", "land")


def makers() -> dict[str, Maker]:
    found: dict[str, Maker] = {"clouds": sky.clouds}
    for name, theme in THEMES.items():
        found |= {f"{name}/{part}": getattr(theme, part) for part in PARTS}
        found[f"{name}/horizon"] = HORIZONS[name]
    return found | {f"pictures/{poster.__name__}": poster for poster in pictures.POSTERS}


def main(only: list[str]) -> None:
    for name, make in makers().items():
        folder = name.partition("/")[0]
        if only and folder not in only and name not in only:
            continue
        pixels = make(np.random.default_rng(zlib.crc32(name.encode())))
        image = Image.fromarray(np.rint(255 * pixels.clip(0, 1)).astype(np.uint8))
        if folder in THEMES and image.mode == "RGB":  # grain hides the loss; a third the size
            image = image.quantize(256, kmeans=1000, dither=Image.Dither.NONE)
        path = ASSETS / f"{name}.png"
        path.parent.mkdir(exist_ok=True)
        image.save(path, optimize=True)
        print(path.relative_to(ASSETS.parent))


if __name__ == "__main__":
    main(sys.argv[1:])
