"""Draw a Canvas on whatever framebuffer is bound."""

from maze.base.arrays import Array
from viewer.gl import gl
from viewer.gl.objects import Quads, Texture
from viewer.gl.renderer import Renderer
from viewer.render.vertices import SHAPE
from viewer.ui.overlays.canvas import Canvas

KEPT_TEXTURES = 600
MIPMAP_ABOVE = 200  # rows: text is drawn at its own size, but a large picture may be shrunk


class OverlayPainter:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._quads = renderer, Quads(SHAPE)
        self._textures: dict[int, tuple[Array, Texture]] = {}  # least recently used first

    def draw(self, canvas: Canvas, top_row_first: bool) -> None:
        if canvas.backdrop:
            gl.glClearColor(*canvas.backdrop, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        screen = (*canvas.size, 1.0 if top_row_first else -1.0, 0.0)
        for item in canvas.items:
            left, top, right, bottom = item.clip
            clip = (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2
            if item.image is not None:
                self._texture(item.image).bind("image")
            flags = () if item.image is None else ("IMAGE",)
            self._renderer.program("shape", "shape", *flags).use(screen=screen, clip=clip)
            self._quads.load(item.corners).draw()

    def _texture(self, image: Array) -> Texture:
        """Holding on to the image keeps its id from being given to another."""
        entry = self._textures.pop(id(image), None)
        if entry is None:
            filtering = "bilinear" if len(image) > MIPMAP_ABOVE else "flat"
            entry = image, Texture(image, filtering, (False, False))
        self._textures[id(image)] = entry
        if len(self._textures) > KEPT_TEXTURES:
            self._textures.pop(next(iter(self._textures)))[1].delete()
        return entry[1]
