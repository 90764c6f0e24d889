"""The numbers that the shaders share with Python, as GLSL to put before each of them."""

from math import cos, radians, sin, tan

from maze.geometry.outline import HALF, PICTURE
from maze.geometry.walls import HALF_HEIGHT
from viewer.render.landscape import HORIZON_HEIGHT
from viewer.render.mesh import MOST_VIEWS
from viewer.render.shade import SIDE
from viewer.render.shapes import CHEQUERED
from viewer.render.themes import ATLAS, GROUND_TILE, PICTURE_MIDDLE, Colours

SUN_BEARING, SUN_ELEVATION = radians(238), radians(56)


def glsl_constants(colours: Colours) -> str:
    level = cos(SUN_ELEVATION)
    toward_sun = level * cos(SUN_BEARING), level * sin(SUN_BEARING), sin(SUN_ELEVATION)
    vectors = {
        "sun": (*toward_sun, tan(SUN_ELEVATION)),  # w: how fast a shadow's edge falls
        "sunlight": colours.sunlight,
        "ambient": colours.shade,
        "haze": colours.haze,
        "zenith": colours.sky,
        "mist": colours.mist,
        "GLASS": colours.glass,
        "ATLAS": ATLAS,
    }
    numbers = {
        "HALF_HEIGHT": HALF_HEIGHT,
        "GROUND_TILE": GROUND_TILE,
        "HORIZON_HEIGHT": HORIZON_HEIGHT,
        "PICTURE_MIDDLE": PICTURE_MIDDLE,
        "SHADE_SIDE": SIDE,
        "HALF": HALF,
        "PICTURE": PICTURE,
        "CHEQUERED": CHEQUERED,
    }
    lines = [f"const vec{len(v)} {name} = vec{len(v)}{v};\n" for name, v in vectors.items()]
    lines += [f"const float {name} = {float(value)};\n" for name, value in numbers.items()]
    return "".join(lines) + f"const int MOST_VIEWS = {MOST_VIEWS};\n"
