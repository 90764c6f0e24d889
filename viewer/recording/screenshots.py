"""Save pictures: where they are asked for, or under a new name in the screenshot folder."""

from datetime import datetime
from pathlib import Path

from PIL import Image

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.files import PathLike, reason, whole_file, write_new

PICTURE_KINDS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}


def save_picture(pixels: Array, path: PathLike) -> None:
    with whole_file(path) as draft:
        _write(pixels, draft)


def _write(pixels: Array, path: Path) -> None:
    kind = PICTURE_KINDS[path.suffix.lower()]
    Image.fromarray(pixels).save(path, kind, compress_level=3, quality=92)


def save_screenshot(pixels: Array, folder: Path) -> Path:
    """Never in the place of another file."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        wanted = folder / f"mazewalk-{datetime.now():%Y%m%d-%H%M%S}.png"
        path = write_new(wanted, lambda draft: _write(pixels, draft))
    except (OSError, MazeError) as error:
        cause = error.cause if isinstance(error, MazeError) else reason(error)
        raise MazeError(
            f"no screenshot was saved in {folder} ({cause}); "
            "choose another folder with --screenshots"
        ) from None
    return path
