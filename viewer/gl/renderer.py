"""Paint one frame or many, each back to front.

The same passes make the colour picture and the distance picture.
"""

from functools import cached_property
from math import inf, tau

import numpy as np

from maze.base.arrays import Array, clamp, true_runs
from maze.geometry.outline import BEAM
from maze.geometry.walls import HALF_HEIGHT
from viewer.gl import gl, unchecked
from viewer.gl.constants import glsl_constants
from viewer.gl.objects import (
    Fence,
    Program,
    Quads,
    Target,
    Texture,
    clip_by,
    fill_buffer,
    most_anisotropy,
)
from viewer.gl.shade_map import ShadeMap
from viewer.render.beams import beams_over_the_walls
from viewer.render.landscape import landscape_of
from viewer.render.marks import end_marks
from viewer.render.mesh import MOST_VIEWS, Mesh
from viewer.render.quality import Look, Quality
from viewer.render.shade import Layout, density_for, lay_out, placement
from viewer.render.shapes import NO_SHAPES
from viewer.render.themes import GROUND_TILE, Theme, clouds
from viewer.render.vertices import FACE, RAY, SHAPE

TINT_STRENGTH = 0.065
SLOWEST_TINT = 20.0  # wall heights from no tint to most of it, however large the maze

Layer = tuple[float, float]  # the heights of its bottom and its top


class Renderer:
    """Needs its OpenGL context to be current, always."""

    def __init__(self, theme: Theme) -> None:
        self._theme, self._constants = theme, glsl_constants(theme.colours)
        self._programs: dict[tuple[str, ...], Program] = {}
        self._textures: dict[tuple[bool, bool], list[Texture]] = {}
        self._faces, self._beams = Quads(FACE), Quads(FACE)
        self._shapes, self._rays = Quads(SHAPE), Quads(RAY)
        self._warm = False
        self._most_anisotropy = most_anisotropy()
        self._views_block, self._views = gl.glGenBuffers(1), np.zeros((MOST_VIEWS, 24), np.float32)

        self._clouds = Texture(clouds(), "flat")
        self._horizon = Texture(theme.horizon, "flat", repeat=(True, False))

    def program(self, vertex: str, fragment: str, *flags: str) -> Program:
        """Each set of flags is a program, since a software renderer runs both sides of an `if`."""
        key = vertex, fragment, *flags
        if key not in self._programs:
            self._programs[key] = Program(vertex, fragment, flags, self._constants)
        return self._programs[key]

    def paint(
        self, target: Target, mesh: Mesh, look: Look, quality: Quality, marks: Array = NO_SHAPES
    ) -> None:
        """Into the target's first tiles. They must be no more than it `has_room` for."""
        textures = self._prepare(target, mesh, look, quality)
        with clip_by(2 if target.tiles > 1 else 0):
            self._paint_layers(mesh, look, quality, textures, marks, target)

    def has_room(self, target: Target, mesh: Mesh, quality: Quality) -> bool:
        """On the shade map, for the patches of all these frames."""
        density = _shade_density(target, quality)
        return not density or lay_out(mesh, density) is not None

    def _paint_layers(
        self,
        mesh: Mesh,
        look: Look,
        quality: Quality,
        textures: list[Texture],
        marks: Array,
        target: Target,
    ) -> None:
        """A sight line only ever rises or only falls, so whole layers can be painted in turn."""
        coloured = not target.floats
        flags = ("SHADED",) if coloured and quality.shaded else () if coloured else ("DISTANCE",)
        glass, beams = look.glass and coloured, look.beam and coloured
        faces = self.program("face", "face", *flags, *["WASHED"] * (glass or look.mode.tinted))
        (ground, top, land), in_gaps = textures, landscape_of(mesh.frames, mesh.eyes)
        on_ground = (*flags, "GROUND")

        if coloured and not self._warm:
            self._warm_up(flags, top, quality.shaded and look.textures)
        if coloured:
            self._sky(None, quality.shaded and look.textures)
            self._sky(in_gaps.sky, quality.shaded and look.textures)
        self._level(on_ground, None, ground, 0.0)
        self._level(on_ground, in_gaps.land, land, 0.0)
        self._level(on_ground, in_gaps.paving, ground, 0.0)
        if target.is_thumbnail:  # the driver's threads wake and begin, while the rest is worked out
            unchecked.glFlush()
        if coloured:
            if mesh.skyline_shows:
                self._skyline(None)
            self._skyline(in_gaps.horizon)
            self._marks(marks)
        if beams:
            self._marks(end_marks(mesh))
            self._beams_over_the_walls(beams_over_the_walls(mesh.frames, from_above=False))
        if len(mesh.half_tops):
            self._sides(faces, mesh, (0.0, HALF_HEIGHT), glass, beams)
            self._level(flags, mesh.half_tops, top, HALF_HEIGHT, glass)
            self._sides(faces, mesh, (HALF_HEIGHT, 1.0), False, beams)
        else:  # with nothing to go between the two layers, they are one
            self._sides(faces, mesh, (0.0, 1.0), glass, beams)
        self._level(() if coloured else flags, mesh.full_tops, top, 1.0)
        if beams:
            self._beams_over_the_walls(beams_over_the_walls(mesh.frames, from_above=True))

    def _warm_up(self, flags: tuple[str, ...], top: Texture, cloudy: bool) -> None:
        """Draw nothing with what may not be in the first view, so no later frame compiles it."""
        self._warm = True
        self._level(flags, np.zeros((1, 4), RAY), top, HALF_HEIGHT)
        self._level((*flags, "GROUND"), np.zeros((1, 4), RAY), top, 0.0)
        self._sky(np.zeros((1, 4), RAY), cloudy)
        self._skyline(np.zeros((1, 4), RAY))
        self._skyline(None)
        self._marks(np.zeros((1, 4), SHAPE))
        self._beams_over_the_walls(np.zeros((1, 4), FACE))
        _blend(False)

    def _prepare(self, target: Target, mesh: Mesh, look: Look, quality: Quality) -> list[Texture]:
        """Set up the frames and clear them. Gives the textures of the ground, tops and land."""
        density = _shade_density(target, quality)
        layout = lay_out(mesh, density) if density else None
        self._describe_views(target, mesh, layout)
        if layout:
            self._shade_map.paint(mesh, layout, self.program("shade", "shade"))
        shading = Fence() if layout and not layout.whole and target.is_polled else None
        self._faces.load(mesh.faces)
        textures = self._surfaces(look.textures, mesh.scene.has_pictures)
        for texture in textures:
            texture.filter(quality.filtering, min(quality.anisotropy, self._most_anisotropy))
        textures[0].bind("walls")
        if shading:  # or the first pass to look it up would sleep on it
            shading.poll()
        target.bind()
        background = (inf, inf, inf) if target.floats else self._theme.colours.haze
        unchecked.glClearColor(*background, 1)
        unchecked.glClear(gl.GL_COLOR_BUFFER_BIT)
        unchecked.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        _blend(False)
        return textures[1:]

    def _describe_views(self, target: Target, mesh: Mesh, layout: Layout | None) -> None:
        """Fill the `Views` block of shaders/views.glsl."""
        rate = 0.9 / clamp(mesh.scene.extent, 4.0, SLOWEST_TINT)
        rows, height, views = target.stride * target.tiles, target.size[1], []
        for view, frame in enumerate(mesh.frames):
            camera = frame.camera
            x, y, (right, up, ahead) = camera.x, camera.y, camera.axes()
            across, down = 1 / camera.half_width, -1 / camera.half_height  # the top row is first
            middle = (2 * view * target.stride + height) / rows - 1
            patch = layout and layout.patches[0 if layout.whole else view]
            views.append(
                (
                    *(right[0] * across, right[1] * across, right[2] * across, height / rows),
                    *(up[0] * down, up[1] * down, up[2] * down, middle),
                    *(*ahead, 0),
                    *(x % GROUND_TILE, y % GROUND_TILE, camera.z, 1 / camera.sight),
                    *(x * rate % tau, y * rate % tau, rate, TINT_STRENGTH),
                    *(placement(patch, x, y) if patch else (0, 0, 0, 0)),
                )
            )
        self._views[: len(views)] = views
        unchecked.glBindBufferBase(gl.GL_UNIFORM_BUFFER, 0, self._views_block)
        fill_buffer(gl.GL_UNIFORM_BUFFER, self._views)

    @cached_property
    def _shade_map(self) -> ShadeMap:
        return ShadeMap()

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
        corners: Array | None,
        image: Texture,
        height: float,
        glass: bool = False,
    ) -> None:
        self._along_rays("level", flags, corners, image, glass, height=height, glass=float(glass))

    def _sky(self, corners: Array | None, cloudy: bool) -> None:
        self._along_rays("sky", ("CLOUDY",) * cloudy, corners, self._clouds, False)

    def _skyline(self, corners: Array | None) -> None:
        self._along_rays("horizon", ("HORIZON",), corners, self._horizon, True)

    def _along_rays(
        self,
        fragment: str,
        flags: tuple[str, ...],
        corners: Array | None,
        image: Texture,
        blended: bool,
        **uniforms: float,
    ) -> None:
        """RAY vertices; or with None, fans out to the faces that end the view."""
        if corners is None or len(corners):
            _blend(blended)
            image.bind("image")
            self.program("ray", fragment, *flags, *["FAN"] * (corners is None)).use(**uniforms)
            (self._faces if corners is None else self._rays.load(corners)).draw()

    def _marks(self, corners: Array) -> None:
        if len(corners):
            _blend(True)
            self.program("shape", "shape", "ON_GROUND").use()
            self._shapes.load(corners).draw()

    def _sides(self, program: Program, mesh: Mesh, layer: Layer, glass: bool, beams: bool) -> None:
        """One layer of the faces, in the tree's order. A beam's face needs a program of its own."""
        of_beams, first = mesh.faces["kind"][:, 0] == BEAM, 0
        runs = true_runs(of_beams).tolist() if of_beams.any() else []
        for begin, end in [*runs, (len(of_beams),) * 2]:
            _blend(glass)
            program.use(layer=layer, glass=float(glass))
            self._faces.draw(first, begin)
            if beams and begin < end:
                self._use_beam(layer)
                self._faces.draw(begin, end)
            first = end

    def _beams_over_the_walls(self, corners: Array) -> None:
        if len(corners):
            self._use_beam((1.0, inf))
            self._beams.load(corners).draw()

    def _use_beam(self, layer: Layer) -> None:
        _blend(True)
        self.program("beam", "beam").use(layer=layer)


def _shade_density(target: Target, quality: Quality) -> int:
    """By the width that is shown, so that shadows stay the same as the resolution changes."""
    shaded = quality.shaded and not target.floats
    return density_for(round(target.size[0] / quality.resolution)) if shaded else 0


def _blend(on: bool) -> None:
    (unchecked.glEnable if on else unchecked.glDisable)(gl.GL_BLEND)
