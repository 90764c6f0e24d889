"""Paint one frame, or a batch of them, from back to front with no depth buffer.

Painting is a series of passes, each of which covers what came before. `Renderer._paint_passes`
gives their order, and the methods after it are the passes. The same passes paint either colours
or, into a target of floats, each pixel's distance from the eye or its label.
"""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from maze.base.arrays import Array, true_runs
from maze.geometry.outline import BEAM
from maze.geometry.walls import HALF_HEIGHT
from viewer.gl import gl, small_frames, unchecked
from viewer.gl.brushes import AT_THE_WALLS, Brushes, Flags, Layer
from viewer.gl.objects import FAR, Target, Texture, clip_by, most_anisotropy, set_blending
from viewer.gl.shadow_map import ShadowMap
from viewer.gl.things import Insert, ThingPainter
from viewer.gl.views import Views
from viewer.render.beams import beams_over_the_walls
from viewer.render.landscape import Landscape, landscape_of
from viewer.render.marks import end_marks
from viewer.render.mesh import Mesh
from viewer.render.quality import SKY_LABEL, Look, Quality
from viewer.render.shadow_map import ShadowLayout, density_for, lay_out
from viewer.render.shapes import NO_SHAPES
from viewer.render.surfaces import surface_images
from viewer.render.themes import Theme
from viewer.render.vertices import FACE, RAY, SHAPE


class SurfaceTextures(NamedTuple):
    """A theme's textures for each kind of surface."""

    walls: Texture  # This is a stack of the wall's image and, if the maze has any, the pictures.
    ground: Texture
    top: Texture
    land: Texture
    ceiling: Texture


class Style(NamedTuple):
    """What the target, the look and the quality together ask of the passes."""

    coloured: bool  # If this is false, distances or labels are painted, and no markers.
    flags: Flags  # These are for the shaders of walls, level surfaces and things.
    textures: SurfaceTextures
    cloudy: bool
    glass: bool
    tinted: bool
    leafy: bool
    beams: bool
    small: bool


class Renderer:
    """The painter of one theme. Its OpenGL context must be current for every call."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._indoors = theme.ceiling is not None
        self._warm = False
        self._shadows: ShadowLayout | None = None  # This is what the shadow map holds.

        self._views = Views()
        self.brushes = Brushes(theme)
        self._things = ThingPainter(self.brushes.program)

        self._most_anisotropy = most_anisotropy()
        self._textures: dict[tuple[bool, bool], SurfaceTextures] = {}

    def paint(
        self, target: Target, mesh: Mesh, look: Look, quality: Quality, marks: Array = NO_SHAPES
    ) -> None:
        """Paint the mesh's frames into the target's first tiles, with `marks` on the floor.

        For more than one frame, `has_room` must be true.
        """
        density = _shadow_density(target, quality)
        shadows = lay_out(mesh, density, self._shadows) if density else None
        self._views.load(target, mesh, shadows)
        if shadows:
            self._shadow_map.update(mesh, shadows)
            self._shadows = shadows

        # Leaving the shadow map's framebuffer sets the driver to work on it, so that comes first.
        self._clear(target, look)
        style = self._style(target, mesh, look, quality)
        style.textures.walls.bind("walls")
        self.brushes.faces.load(mesh.faces_with_torches() if self._indoors else mesh.faces)
        with clip_by(2 if target.tiles > 1 else 0):  # Each frame stays in its own tile.
            if style.coloured and not self._warm:
                self._warm_up(mesh, style)
            self._paint_passes(mesh, style, marks)

    def _paint_passes(self, mesh: Mesh, style: Style, marks: Array) -> None:
        """Paint everything, in an order in which nothing can hide what comes after it.

        Within a layer of heights, the BSP tree orders the faces. A line of sight only rises or
        only falls, and the eye is above the half-walls, so whole layers can be painted in turn.
        The web page follows the same order, in viewer/web/js/renderer.js.
        """
        # 1. The landscape is behind everything else, and marks and shadows lie on its ground.
        landscape = landscape_of(mesh.frames, mesh.eyes)
        sky_shows = not self._indoors or mesh.highest_eye >= 1
        if sky_shows:
            self._paint_sky(landscape, style)
        self._paint_ground(landscape, style)
        if style.small:
            small_frames.start_painting()
        if sky_shows:
            self._paint_skyline(landscape, style)
        self._paint_marks(mesh, style, marks)
        self._things.load(mesh, style.flags, style.coloured, style.beams and mesh.trophies)
        self._things.paint_shadows()

        # 2. From below, the ceiling and the walls hide the parts of the beams that rise above them.
        self._paint_high_beams(mesh, style, from_above=False)
        self._paint_ceiling(landscape, style)

        # 3. The tops of half-walls hide what is lower, and are hidden by what is higher.
        if len(mesh.half_tops):
            self._paint_faces(mesh, style, (0.0, HALF_HEIGHT), glass=style.glass)
            self._paint_half_tops(mesh, style)
            self._paint_faces(mesh, style, (HALF_HEIGHT, 1.0), glass=False)
        else:
            self._paint_faces(mesh, style, (0.0, 1.0), glass=style.glass)

        # 4. From above, the tops of the walls come next, and the beams rise in front of all.
        self._paint_full_tops(mesh, style)
        self._paint_high_beams(mesh, style, from_above=True)

    def _paint_sky(self, landscape: Landscape, style: Style) -> None:
        """Paint the sky over the walls, and in the gaps between them."""
        if style.coloured:
            self.brushes.draw_sky(AT_THE_WALLS, style.cloudy)
            self.brushes.draw_sky(landscape.sky, style.cloudy)

    def _paint_ground(self, landscape: Landscape, style: Style) -> None:
        """Paint the paving before the walls, and then the land and the paving in the gaps."""
        flags = (*style.flags, "GROUND")
        self.brushes.draw_fans(AT_THE_WALLS, flags, style.textures.ground, 0.0)
        self.brushes.draw_level(landscape.land, flags, style.textures.land, 0.0)
        self.brushes.draw_fans(landscape.paving, flags, style.textures.ground, 0.0)

    def _paint_skyline(self, landscape: Landscape, style: Style) -> None:
        """Blend the theme's skyline over the sky."""
        if style.coloured:
            self.brushes.draw_skyline(AT_THE_WALLS)
            self.brushes.draw_skyline(landscape.horizon)

    def _paint_ceiling(self, landscape: Landscape, style: Style) -> None:
        """Paint the ceiling wherever the sky would be, in the frames whose eyes are below it."""
        if self._indoors:
            flags = (*style.flags, "CEILING")
            self.brushes.draw_fans(AT_THE_WALLS, flags, style.textures.ceiling, 1.0)
            self.brushes.draw_fans(landscape.sky, flags, style.textures.ceiling, 1.0)

    def _paint_marks(self, mesh: Mesh, style: Style, marks: Array) -> None:
        """Blend the given marks over the ground, and then those of the start and the exits."""
        if style.coloured:
            self.brushes.draw_shapes(marks)
        if style.beams:
            self.brushes.draw_shapes(end_marks(mesh))

    def _paint_high_beams(self, mesh: Mesh, style: Style, from_above: bool) -> None:
        """Blend the beams above the walls, in the frames that look from above or from below."""
        if style.beams:
            self.brushes.draw_high_beams(mesh, beams_over_the_walls(mesh.frames, from_above))

    def _paint_faces(self, mesh: Mesh, style: Style, layer: Layer, glass: bool) -> None:
        """Paint the part of every face and thing that lies in one layer, in the tree's order."""
        flags = style.flags
        if style.glass or style.tinted:
            flags = (*flags, "WASHED")
        if style.leafy:
            flags = (*flags, "LEAFY")
        program = self.brushes.program("face", "face", *flags)
        program.use(layer=layer, glass=float(style.glass), seconds=mesh.frames[0].time % 3600)

        def draw_walls(start: int, stop: int) -> None:
            """Draw a run of faces that are not beams."""
            if start < stop:
                set_blending(glass or style.leafy)
                program.use()
                self.brushes.faces.draw(start, stop)

        def draw_beams(start: int, stop: int) -> None:
            """Draw a run of faces that are beams."""
            if style.beams:
                self.brushes.use_beam_program(mesh, layer)
                self.brushes.faces.draw(start, stop)

        # Things and beams come in between the walls, and need programs of their own.
        inserts = self._things.inserts(layer)
        is_beam = mesh.faces["kind"][:, 0] == BEAM
        if is_beam.any():
            for start, stop in true_runs(is_beam).tolist():
                inserts.append(Insert(start, stop, partial(draw_beams, start, stop)))
        done = 0
        for insert in sorted(inserts, key=lambda insert: insert.start):
            draw_walls(done, insert.start)
            insert.draw()
            done = max(done, insert.stop)
        draw_walls(done, len(mesh.faces))

    def _paint_half_tops(self, mesh: Mesh, style: Style) -> None:
        """Paint the tops of the half-walls. Being level with each other, they need no order."""
        image = style.textures.top
        if style.leafy and not style.glass:
            self.brushes.draw_fringes(mesh.half_tops, style.flags, image, HALF_HEIGHT)
        self.brushes.draw_level(mesh.half_tops, style.flags, image, HALF_HEIGHT, style.glass)

    def _paint_full_tops(self, mesh: Mesh, style: Style) -> None:
        """Paint the tops of the walls. Nothing is higher, so they look up no shadows."""
        flags = () if style.coloured else style.flags
        if style.leafy:
            self.brushes.draw_fringes(mesh.full_tops, flags, style.textures.top, 1.0)
        self.brushes.draw_level(mesh.full_tops, flags, style.textures.top, 1.0)

    # The methods below set up the passes.

    def has_room(self, target: Target, mesh: Mesh, quality: Quality) -> bool:
        """Return whether the shadow map has room for all of the mesh's frames at once."""
        density = _shadow_density(target, quality)
        return not density or lay_out(mesh, density, self._shadows) is not None

    @cached_property
    def _shadow_map(self) -> ShadowMap:
        """Return the shadow map, which is large and so is made only if it is needed."""
        torchlight = self.brushes.program("torchlight", "torchlight") if self._indoors else None
        return ShadowMap(self.brushes.program("shadow_map", "shadow_map"), torchlight)

    def _style(self, target: Target, mesh: Mesh, look: Look, quality: Quality) -> Style:
        """Return the style of these frames, with its textures set to the quality's filtering."""
        has_pictures = any(scene.has_pictures for scene in mesh.scenes)
        textures = self._surface_textures(look.textures, has_pictures)
        for texture in textures:
            texture.filter(quality.filtering, min(quality.anisotropy, self._most_anisotropy))

        coloured = not target.floats
        flags: Flags = ()
        if not coloured:
            flags = ("MEASURED", "LABELS") if look.measure == "label" else ("MEASURED",)
        elif quality.shaded:
            flags = ("SHADOWS",)
            if self._shadows and len(self._shadows.mazes) > 1:
                flags = (*flags, "MANY_MAZES")
        return Style(
            coloured=coloured,
            flags=flags,
            textures=textures,
            cloudy=quality.shaded and look.textures,
            glass=coloured and look.glass,
            tinted=look.mode.tinted,
            leafy=coloured and self._theme.leafy and look.textures and not look.mode.tinted,
            beams=coloured and look.beam,
            small=small_frames.is_small(target.size),
        )

    def _surface_textures(self, textured: bool, pictures: bool) -> SurfaceTextures:
        """Return the theme's textured or plain surfaces, uploading them at their first use."""
        if (textured, pictures) not in self._textures:
            images = surface_images(self._theme, textured, pictures)
            walls = np.stack(images.walls)
            self._textures[textured, pictures] = SurfaceTextures(
                walls=Texture(walls, "trilinear", repeat=(True, False), opaque=True),
                ground=Texture(images.ground, "trilinear"),
                top=Texture(images.top, "trilinear", opaque=True),
                land=Texture(images.land, "trilinear"),
                ceiling=Texture(images.ceiling, "trilinear"),
            )
        return self._textures[textured, pictures]

    def _clear(self, target: Target, look: Look) -> None:
        """Bind the target, and fill it with the haze, or with the sky's distance or label."""
        target.bind()
        sky = SKY_LABEL if look.measure == "label" else FAR
        background = (sky, sky, sky) if target.floats else self._theme.colours.haze
        unchecked.glClearColor(*background, 1)
        unchecked.glClear(gl.GL_COLOR_BUFFER_BIT)
        unchecked.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)

    def _warm_up(self, mesh: Mesh, style: Style) -> None:
        """Draw an empty quad with each optional program, so no later frame stalls to compile it."""
        self._warm = True
        empty = np.zeros((1, 4), RAY)
        self.brushes.draw_level(empty, style.flags, style.textures.top, HALF_HEIGHT)
        self.brushes.draw_level(empty, (*style.flags, "GROUND"), style.textures.top, 0.0)
        if style.leafy:
            self.brushes.draw_fringes(empty, (), style.textures.top, 1.0)
        self.brushes.draw_sky(empty, style.cloudy)
        self.brushes.draw_skyline(empty)
        self.brushes.draw_shapes(np.zeros((1, 4), SHAPE))
        self.brushes.draw_high_beams(mesh, np.zeros((1, 4), FACE))


def _shadow_density(target: Target, quality: Quality) -> int:
    """Return the shadow map's texels for each wall height, or 0 if there are no shadows."""
    if target.floats or not quality.shaded:
        return 0
    # Going by the width that is shown keeps shadows the same while the resolution adapts.
    return density_for(round(target.size[0] / quality.resolution))
