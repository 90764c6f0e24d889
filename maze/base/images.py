"""Open a picture from someone else's bytes safely, and save one of ours."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from maze.base.arrays import Array
from maze.base.errors import MazeError
from maze.base.files import PathLike, read_bytes, source_name, whole_file
from maze.base.limits import MAX_PIXELS, check_squares

KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")  # none can name another file or run a program
PICTURE_KINDS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}  # that we write


def open_picture(data: bytes, keep_alpha: bool = False) -> Image.Image:
    """The picture upright, as RGBA or else as RGB, laid on paper if it is partly transparent."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # we have our own limit, and our own words
            image = Image.open(io.BytesIO(data), formats=KINDS)
            check_squares(image.width, image.height, "pixels")
            upright = ImageOps.exif_transpose(image)
            if keep_alpha and upright.has_transparency_data:
                return upright.convert("RGBA")
            return _on_paper(upright).convert("RGBA") if keep_alpha else _on_paper(upright)
    except MazeError:
        raise
    except Image.DecompressionBombError:
        raise MazeError(f"the picture has more pixels than the limit of {MAX_PIXELS:,}") from None
    except UnidentifiedImageError:
        raise MazeError(f"this is no picture that can be read; use {', '.join(KINDS)}") from None
    except Exception as error:  # Pillow's decoders raise errors of a dozen kinds
        raise MazeError(f"the picture is damaged or cut short ({error})") from None


def read_picture(path: PathLike, keep_alpha: bool = False) -> Image.Image:
    try:
        return open_picture(read_bytes(path), keep_alpha)
    except MazeError as error:
        raise MazeError(error.cause, source_name(path)) from None


def save_picture(pixels: Array, path: PathLike) -> None:
    with whole_file(path) as draft:
        write_pixels(pixels, draft)


def write_pixels(pixels: Array, path: Path) -> None:
    kind = PICTURE_KINDS[path.suffix.lower()]
    Image.fromarray(pixels).save(path, kind, compress_level=3, quality=92)


def _on_paper(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which convert() would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    tones = image.convert("L").histogram(alpha)
    pale_ink = sum(tones[:200]) == 0 and alpha.getextrema()[0] == 0
    paper = Image.new("RGB", image.size, "black" if pale_ink else "white")
    paper.paste(image, mask=alpha)
    return paper
