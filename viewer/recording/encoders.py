"""Film encoders. Each takes its frames one at a time and keeps none, however long the film."""

import io
import struct
import subprocess
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from maze.base.arrays import Array
from maze.base.errors import MazeError
from viewer.base.camera import Size
from viewer.base.terminal import is_closed_pipe

Encoder = Callable[[Iterable[Array], Path, Size, float], None]

GIF_COLOURS = 64
PAPER_SHARE = 0.2  # of a frame is pure white in a diagram, and never in a view
UNCHANGED = 255  # the index that is transparent
PALETTE_SAMPLE = (128, 72)
GIF_LOSS = 30  # the sum over red, green and blue by which a pixel may differ from the truth
FASTEST_GIF = 50  # frames a second; browsers slow a faster one to a crawl
LARGEST_WEBP = 2**32 - 10  # bytes


def check_encoder(suffix: str, size: Size, fps: float) -> None:
    if suffix == ".gif" and fps > FASTEST_GIF:
        raise MazeError(
            f"a GIF is limited to {FASTEST_GIF} frames a second; lower --fps, or write .webp"
        )
    if suffix == ".mp4" and (size[0] % 2 or size[1] % 2):
        raise MazeError("an MP4 needs an even width and height; change --size")
    if suffix == ".mp4":
        _ffmpeg()


def _ffmpeg() -> str:
    mend = "run `pip install --force-reinstall imageio-ffmpeg`, or write .webp"
    if not find_spec("imageio_ffmpeg"):
        raise MazeError(
            "MP4 needs the video extra: run `pip install imageio-ffmpeg`, or write .webp"
        )
    from imageio_ffmpeg import get_ffmpeg_exe

    try:
        subprocess.run([program := get_ffmpeg_exe(), "-version"], capture_output=True, check=True)
    except RuntimeError:
        raise MazeError(f"MP4 needs ffmpeg, and none was found; {mend}") from None
    except (OSError, subprocess.CalledProcessError):
        raise MazeError(f"MP4 needs ffmpeg, and {program} does not run; {mend}") from None
    return str(program)


def write_gif(frames: Iterable[Array], path: Path, size: Size, fps: float) -> None:
    """Pillow's own writer collects every frame first, so only its frame encoder is used."""
    with path.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", *size, 0x70, 0, 0))
        file.write(b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00")  # loop for ever
        before = None
        for pixels, hundredths in zip(frames, _durations(fps, 100)):
            is_diagram = (pixels[::8, ::8] == 255).all(axis=2).mean() > PAPER_SHARE
            image, corner = _changes(pixels, before) if is_diagram else (_in_runs(pixels), (0, 0))
            before = pixels if is_diagram else None
            chunks = GifImagePlugin.getdata(
                image,
                corner,
                duration=10 * hundredths,
                include_color_table=True,
                disposal=1,  # leave it under the next
                **{"transparency": UNCHANGED} if is_diagram else {},
            )
            file.writelines(chunks)
            # Some versions of Pillow keep this list until the next garbage collection.
            chunks.clear()
        file.write(b";")


def _changes(pixels: Array, before: Array | None) -> tuple[Image.Image, tuple[int, int]]:
    """Only what differs from the frame before, in full colour; and where its corner goes."""
    differs = np.ones(pixels.shape, bool) if before is None else pixels != before
    changed = differs[..., 0] | differs[..., 1] | differs[..., 2]
    changed[0, 0] |= not changed.any()
    y, x = np.nonzero(changed)
    colours = Image.fromarray(pixels[y, x][None]).quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE)
    indices = np.full((np.ptp(y) + 1, np.ptp(x) + 1), UNCHANGED, np.uint8)
    indices[y - y.min(), x - x.min()] = np.asarray(colours)[0]
    image = Image.fromarray(indices)
    image.putpalette(bytes(colours.getpalette() or ()).ljust(3 * 256, b"\0"))
    return image, (int(x.min()), int(y.min()))


def _in_runs(pixels: Array) -> Image.Image:
    """The frame in few colours.

    A pixel repeats the last where that is near enough, which packs far better.
    """
    frame = Image.fromarray(pixels)
    sample = frame.resize(PALETTE_SAMPLE, Image.Resampling.NEAREST)  # choosing colours is slow
    chosen = sample.quantize(GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=200)
    image = frame.quantize(palette=chosen, dither=Image.Dither.NONE)
    palette = np.array(image.getpalette(), np.int16).reshape(-1, 3)
    columns, wanted = np.array(image).T.copy(), pixels.transpose(1, 0, 2)
    for before, column, colours in zip(columns, columns[1:], wanted[1:]):
        np.copyto(column, before, where=np.abs(palette[before] - colours).sum(axis=1) <= GIF_LOSS)
    image.frombytes(columns.T.tobytes())
    return image


def write_webp(frames: Iterable[Array], path: Path, size: Size, fps: float) -> None:
    """An animation is a RIFF list of still pictures: Pillow encodes each, and we list them."""

    def chunk(name: bytes, body: bytes) -> bytes:
        return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)

    extent = b"".join((side - 1).to_bytes(3, "little") for side in size)
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")  # the length is filled in at the end
        file.write(chunk(b"VP8X", b"\x02\0\0\0" + extent) + chunk(b"ANIM", bytes(6)))
        for pixels, milliseconds in zip(frames, _durations(fps, 1000)):
            Image.fromarray(pixels).save(still := io.BytesIO(), "WEBP", quality=72, method=2)
            placing = bytes(6) + extent + milliseconds.to_bytes(3, "little") + b"\x02"
            file.write(chunk(b"ANMF", placing + still.getvalue()[12:]))
            if file.tell() > LARGEST_WEBP:
                raise OSError("a WebP file is limited to 4 GB; write .mp4 instead")
        length = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", length))


def write_mp4(frames: Iterable[Array], path: Path, size: Size, fps: float) -> None:
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {fps} -i -"
    # Without tags, each player guesses how the colours were converted.
    tags = "range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
    colours = f"-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams={tags}"
    # A fixed number of threads, since x264's output depends on it.
    coding = "-c:v libx264 -threads 2 -preset veryfast -crf 22"
    arguments = f"-v error -y {source} {colours} {coding} -movflags +faststart".split()
    command = [_ffmpeg(), *arguments, str(path)]
    with (
        TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as ffmpeg,
    ):
        assert ffmpeg.stdin
        try:
            try:
                with ffmpeg.stdin:
                    for pixels in frames:
                        ffmpeg.stdin.write(pixels.tobytes())
            except OSError as error:
                if not is_closed_pipe(error):
                    raise
            if ffmpeg.wait():
                log.seek(0)
                said = log.readline(200).decode(errors="replace").strip()
                raise OSError(f"ffmpeg failed: {said or 'is the disk full?'}")
        finally:
            ffmpeg.kill()


def _durations(fps: float, ticks: int) -> Iterator[int]:
    """Each frame's time in whole ticks, rounded so that the errors do not add up."""
    return (round((frame + 1) * ticks / fps) - round(frame * ticks / fps) for frame in count())


class FilmKind(NamedTuple):
    encoder: Encoder
    size: Size  # unless another is asked for
    fps: int  # likewise


FILM_KINDS = {
    ".gif": FilmKind(write_gif, (480, 270), 12),
    ".webp": FilmKind(write_webp, (640, 360), 25),
    ".mp4": FilmKind(write_mp4, (1280, 720), 30),
}
