"""Save pictures: where they are asked for, or under a new name in the screenshot folder."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from PIL import Image

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.files import PathLike, reason, whole_file

PICTURE_KINDS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


def save_picture(pixels: Array, path: PathLike) -> None:
    with whole_file(path) as draft:
        kind = PICTURE_KINDS[Path(path).suffix.lower()]
        Image.fromarray(pixels).save(draft, kind, compress_level=3, quality=92)


def save_screenshot(pixels: Array, folder: Path) -> Path:
    """Never in the place of another file."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (folder / f"mazewalk-{stamp}{f'-{n}' if n > 1 else ''}.png" for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(name for name in names if not os.path.lexists(name))
        save_picture(pixels, path)
    except (OSError, MazeError) as error:
        cause = error.cause if isinstance(error, MazeError) else reason(error)
        raise MazeError(
            f"no screenshot was saved in {folder} ({cause}); "
            "choose another folder with --screenshots"
        ) from None
    return path
