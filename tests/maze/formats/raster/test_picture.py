"""Draw a random maze as a picture in a random style, read it, and compare."""

from random import Random

import pytest
from dialects import (
    GAPPED,
    blocks_picture,
    plain_drawing,
    saved,
    thin_picture,
)
from layouts import BROAD, Layout, essence, load
from PIL import Image, ImageOps


@pytest.mark.parametrize("seed", range(110))
def test_pictures_of_blocks(seed):
    layout = Layout.random(rng := Random(seed), BROAD)
    assert essence(load(blocks_picture(rng, layout))) == layout.as_blocks()


@pytest.mark.parametrize("seed", range(120))
def test_pictures_of_thin_walls(seed):
    layout = Layout.random(rng := Random(seed), BROAD)
    assert essence(load(thin_picture(rng, layout))) == layout.as_cells()


SCREENSHOTS = {
    "pale on dark": plain_drawing("black", "white"),
    "in a frame": ImageOps.expand(plain_drawing().crop((3, 4, 300, 239)), 1, "black"),
    "on a dark page": ImageOps.expand(plain_drawing(), 90, "#202020"),
    "shrunk": plain_drawing().resize((190, 152), Image.Resampling.LANCZOS),
    "askew": plain_drawing().rotate(0.8, Image.Resampling.BICUBIC, fillcolor="white"),
}


@pytest.mark.parametrize("name", SCREENSHOTS)
def test_screenshots(name):
    assert essence(load(saved(SCREENSHOTS[name]))) == GAPPED.as_cells()
