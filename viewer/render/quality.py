"""The choices about how a frame looks, and what each level of quality buys."""

from dataclasses import dataclass

from maze.base.errors import require_choice
from viewer.render.frame import PaintMode


@dataclass(frozen=True)
class Look:
    textures: bool = True
    glass: bool = False
    mode: PaintMode = PaintMode()  # noqa: RUF009 (frozen, so safe to share)
    beam: bool = True  # and the marks on the floor at the start and the exits


@dataclass(frozen=True)
class Quality:
    filtering: str  # nearest, bilinear or trilinear
    shaded: bool = True  # shadows, soft shade and clouds
    anisotropy: int = 1
    samples: int = 1  # a pixel, in the window
    resolution: float = 1.0  # the share of the window's width that is drawn


QUALITIES = {
    "fast": Quality("nearest", shaded=False),
    "medium": Quality("bilinear"),
    "high": Quality("trilinear"),
    "best": Quality("trilinear", anisotropy=16, samples=4),
}
QUALITY_NAMES = ("auto", *QUALITIES)


def check_quality(name: str) -> None:
    require_choice("quality", name, QUALITY_NAMES)


def quality_named(name: str, software: bool) -> Quality:
    """`auto` keeps what a software renderer pays most for to real GPUs."""
    return QUALITIES[("high" if software else "best") if name == "auto" else name]
