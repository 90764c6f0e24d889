"""A photograph of a printed maze, made up: askew on a dark table, in uneven light."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageFilter

import maze

TABLE = (74, 52, 38)
# Where the corners of the photograph fall on the page, in page sizes: top left and anticlockwise.
CORNERS = np.array([(-0.52, -0.05), (-0.16, 1.14), (1.3, 1.0), (1.42, -0.24)])


def photograph(source: maze.Maze, size: tuple[int, int]) -> Image.Image:
    with TemporaryDirectory() as folder:
        maze.save(source, path := Path(folder) / "plan.png")
        page = Image.open(path).convert("RGB")
    sheet = Image.new("RGB", (int(1.15 * max(page.size)),) * 2, "white")
    sheet.paste(page, ((sheet.width - page.width) // 2, (sheet.height - page.height) // 2))
    rows = []
    for (x, y), (u, v) in zip(
        np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * size, CORNERS * sheet.size
    ):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y, u), (0, 0, 0, x, y, 1, -v * x, -v * y, v)]
    system = np.array(rows)
    mapping = np.linalg.solve(system[:, :8], system[:, 8]).tolist()
    seen = sheet.transform(
        size, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BICUBIC, fillcolor=TABLE
    )
    y, x = (np.linspace(0, 1, side, dtype=np.float32) for side in size[::-1])
    light = 0.97 - 0.25 * x - 0.2 / (1 + np.exp((0.75 - y[:, None] - 0.2 * x) * 30))
    pixels = np.asarray(seen.filter(ImageFilter.GaussianBlur(size[0] / 2000))) * light[..., None]
    pixels *= np.array([1, 0.96, 0.88], np.float32)
    pixels += 3 * np.random.default_rng(1).standard_normal((*light.shape, 1), np.float32)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
