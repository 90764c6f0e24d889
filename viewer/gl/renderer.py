"""Paint a frame, back to front.

The same passes make the colour picture and the distance picture.
"""

from math import inf, tau

import numpy as np

from maze.base.arrays import Array, clamp
from maze.geometry.outline import BEAM
from maze.geometry.walls import HALF_HEIGHT
from viewer.gl import gl
from viewer.gl.constants import GROUND_TILE, glsl_constants
from viewer.gl.objects import Program, Quads, Target, Texture, fill_buffer, most_anisotropy
from viewer.gl.shade_map import ShadeMap, density_for
from viewer.render.beams import Beam
from viewer.render.frame import Frame, upright_corners
from viewer.render.landscape import horizon_band, paving_and_land
from viewer.render.marks import end_marks
from viewer.render.quality import Look, Quality
from viewer.render.shapes import NO_SHAPES
from viewer.render.themes import Theme, clouds
from viewer.render.vertices import FACE, RAY, SHAPE, joined

TINT_STRENGTH = 0.065
SLOWEST_TINT = 20.0  # wall heights from no tint to most of it, however large the maze

Layer = tuple[float, float]  # the heights of its bottom and its top


class Renderer:
    """Needs its OpenGL context to be current, always."""

    def __init__(self, theme: Theme) -> None:
        self._theme, self._constants = theme, glsl_constants(theme.colours)
        self._programs: dict[tuple[str, ...], Program] = {}
        self._textures: dict[tuple[bool, bool], list[Texture]] = {}
        self._shade_maps: dict[int, ShadeMap] = {}
        self._faces, self._beams = Quads(FACE), Quads(FACE)
        self._shapes, self._rays = Quads(SHAPE), Quads(RAY)
        self._warm = False
        self._most_anisotropy = most_anisotropy()
        self._frame_block = gl.glGenBuffers(1)

        Texture(clouds(), "flat").bind("clouds")
        self._horizon = Texture(theme.horizon, "flat", repeat=(True, False))

    def program(self, vertex: str, fragment: str, *flags: str) -> Program:
        """Each set of flags is a program, since a software renderer runs both sides of an `if`."""
        key = vertex, fragment, *flags
        if key not in self._programs:
            self._programs[key] = Program(vertex, fragment, flags, self._constants)
        return self._programs[key]

    def paint(
        self,
        target: Target,
        frame: Frame,
        look: Look,
        quality: Quality,
        marks: Array = NO_SHAPES,
    ) -> None:
        """A sight line only ever rises or only falls, so whole layers can be painted in turn."""
        coloured = not target.floats
        flags = ("SHADED",) if coloured and quality.shaded else () if coloured else ("DISTANCE",)
        glass = look.glass and coloured
        above = frame.camera.above_walls
        ground, top, land = self._prepare(target, frame, look, quality)
        face_flags = (*flags, "WASHED") if glass or look.mode.tinted else flags
        faces = self.program("face", "face", *face_flags)

        if coloured and not self._warm:
            self._warm_up(flags, top)
        if coloured:
            self.program("ray", "sky", *["CLOUDY"] * (quality.shaded and look.textures)).use()
            self._rays.load(frame.sky).draw()
            paving, beyond = paving_and_land(frame)
            self._level((*flags, "GROUND"), beyond, land, 0.0)
            self._level((*flags, "GROUND"), paving, ground, 0.0)
            self._skyline(horizon_band(frame))
            self._marks(joined([marks, end_marks(frame)]))
        else:
            self._level((*flags, "GROUND"), frame.ground, ground, 0.0)
        if coloured and not above:
            self._beams_over_the_walls(frame)
        self._faces.load(frame.faces)
        if len(frame.half_tops):
            self._sides(faces, frame, (0.0, HALF_HEIGHT), glass, coloured)
            self._level(flags, frame.half_tops, top, HALF_HEIGHT, glass)
            self._sides(faces, frame, (HALF_HEIGHT, 1.0), False, coloured)
        else:  # with nothing to go between the two layers, they are one
            self._sides(faces, frame, (0.0, 1.0), glass, coloured)
        if above:
            unshaded = tuple(flag for flag in flags if flag != "SHADED")
            self._level(unshaded, frame.full_tops, top, 1.0)
        if coloured and above:
            self._beams_over_the_walls(frame)

    def _warm_up(self, flags: tuple[str, ...], top: Texture) -> None:
        """Draw nothing with what may not be in the first view, so no later frame compiles it."""
        self._warm = True
        self._level(flags, np.zeros((1, 4), RAY), top, HALF_HEIGHT)
        self._skyline(np.zeros((1, 4), RAY))
        self._marks(np.zeros((1, 4), SHAPE))
        self.program("beam", "beam").use()
        self._beams.load(np.zeros((1, 4), FACE)).draw()
        _blend(False)

    def _prepare(self, target: Target, frame: Frame, look: Look, quality: Quality) -> list[Texture]:
        """Set up the frame and clear it. Gives the textures of the ground, tops and land."""
        shade_map = (
            self._shade_map(target, quality) if quality.shaded and not target.floats else None
        )
        self._describe_frame(frame, shade_map)
        if shade_map:
            shade_map.paint(frame, self.program("shade", "shade"))
        textures = self._surfaces(look.textures, frame.scene.has_pictures)
        for texture in textures:
            texture.filter(quality.filtering, min(quality.anisotropy, self._most_anisotropy))
        textures[0].bind("walls")
        target.bind()
        background = (inf, inf, inf) if target.floats else self._theme.colours.haze
        gl.glClearBufferfv(gl.GL_COLOR, 0, np.array([*background, 1], np.float32))
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        _blend(False)
        return textures[1:]

    def _describe_frame(self, frame: Frame, shade_map: ShadeMap | None) -> None:
        """Fill the `Frame` block of shaders/common.glsl."""
        camera = frame.camera
        right, up, ahead = camera.axes()
        tint_rate = 0.9 / clamp(frame.scene.extent, 4.0, SLOWEST_TINT)
        block = np.array(
            [
                (*(part / camera.half_width for part in right), 0),
                (*(-part / camera.half_height for part in up), 0),  # the top row is read first
                (*ahead, 0),
                (camera.x % GROUND_TILE, camera.y % GROUND_TILE, camera.z, 1 / camera.sight),
                (camera.x * tint_rate % tau, camera.y * tint_rate % tau, tint_rate, TINT_STRENGTH),
                shade_map.placement(frame) if shade_map else (0, 0, 0, 0),
            ],
            np.float32,
        )
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, 0, self._frame_block)
        fill_buffer(gl.GL_UNIFORM_BUFFER, block)

    def _shade_map(self, target: Target, quality: Quality) -> ShadeMap:
        """By the width that is shown, so that shadows stay the same as the resolution changes."""
        density = density_for(round(target.size[0] / quality.resolution))
        if density not in self._shade_maps:
            self._shade_maps[density] = ShadeMap(density)
        return self._shade_maps[density]

    def _surfaces(self, textured: bool, pictures: bool) -> list[Texture]:
        if (textured, pictures) not in self._textures:
            images = self._theme.textured if textured else self._theme.plain
            walls = np.stack([images.wall, images.pictures]) if pictures else images.wall[None]
            self._textures[textured, pictures] = [
                Texture(walls, "trilinear", repeat=(True, False)),
                Texture(images.ground, "trilinear"),
                Texture(images.top, "trilinear"),
                Texture(images.land, "trilinear"),
            ]
        return self._textures[textured, pictures]

    def _level(
        self,
        flags: tuple[str, ...],
        corners: Array,
        image: Texture,
        height: float,
        glass: bool = False,
    ) -> None:
        if len(corners):
            _blend(glass)
            image.bind("image")
            self.program("ray", "level", *flags).use(height=height, glass=float(glass))
            self._rays.load(corners).draw()

    def _skyline(self, corners: Array) -> None:
        if len(corners):
            _blend(True)
            self._horizon.bind("image")
            self.program("ray", "horizon").use(height=0.0)
            self._rays.load(corners).draw()

    def _marks(self, corners: Array) -> None:
        if len(corners):
            _blend(True)
            self.program("shape", "shape", "ON_GROUND").use()
            self._shapes.load(corners).draw()

    def _sides(
        self, program: Program, frame: Frame, layer: Layer, glass: bool, beams: bool
    ) -> None:
        """One layer of the faces, in the tree's order. A beam's face needs a program of its own."""
        kinds, variants, first = frame.faces["kind"][:, 0], frame.faces["variant"][:, 0], 0
        for place in [*np.flatnonzero(kinds == BEAM).tolist(), len(kinds)]:
            _blend(glass)
            program.use(layer=layer, glass=float(glass))
            self._faces.draw(first, place)
            first = place + 1
            if beams and place < len(kinds):
                number = int(variants[place])
                radius = float(frame.scene.beams[number, 2])  # not enlarged: walls are near
                self._use_beam(frame.beams[number]._replace(radius=radius), layer)
                self._faces.draw(place, first)

    def _beams_over_the_walls(self, frame: Frame) -> None:
        for beam in sorted(frame.beams, key=lambda beam: -beam.distance):
            if beam.is_in(frame.frustum):
                self._use_beam(beam, (1.0, beam.height))
                self._beams.load(upright_corners(beam.sides())).draw()

    def _use_beam(self, beam: Beam, layer: Layer) -> None:
        _blend(True)
        self.program("beam", "beam").use(layer=layer, beam=beam)


def _blend(on: bool) -> None:
    (gl.glEnable if on else gl.glDisable)(gl.GL_BLEND)
