"""Wrap the four kinds of OpenGL object that we use.

To draw, bind a Target to paint into, bind a Texture to read from, use a ShaderProgram, and draw
some Quads. Each object needs its context to be current, and is freed with that context.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from OpenGL.error import GLError
from PIL import Image

from maze.base.arrays import Array
from viewer.base.camera import Size
from viewer.base.errors import GraphicsError
from viewer.gl import DRIVER_ADVICE, gl, small_frames, unchecked
from viewer.render.glsl import Heads, fragment_body, vertex_body
from viewer.render.vertices import BY_SHADER, FACE, fields_of, triangles_of_quads

# Each sampler in the shaders reads the texture that is bound to its own unit.
UNITS = {"walls": 0, "image": 1, "shadow_map": 2, "boards": 3}

# OpenGL 3.3 does not say what becomes of an infinite input, so a Target holds this in its place.
FAR = 2.0**127

# Each filtering gives the filter for a texture that is shrunk, and that for one that is enlarged.
_FILTERS = {
    "nearest": (gl.GL_NEAREST_MIPMAP_NEAREST, gl.GL_NEAREST),
    "bilinear": (gl.GL_LINEAR_MIPMAP_NEAREST, gl.GL_LINEAR),
    "trilinear": (gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR),
    "flat": (gl.GL_LINEAR, gl.GL_LINEAR),  # This one needs no mipmaps.
}
_SOFTWARE = (b"llvmpipe", b"softpipe", b"swrast", b"software", b"swiftshader", b"basic render")

# These codes belong to an extension until OpenGL 4.6.
_ANISOTROPY = 0x84FE
_MOST_ANISOTROPY = 0x84FF


def is_software() -> bool:
    """Return whether the driver paints on the CPU, judging by its name."""
    name = bytes(gl.glGetString(gl.GL_RENDERER) or b"").lower()
    return any(word in name for word in _SOFTWARE)


def most_anisotropy() -> float:
    """Return how many times the driver can sample a texture that is seen at a slant."""
    count = int(gl.glGetIntegerv(gl.GL_NUM_EXTENSIONS))
    names = (bytes(gl.glGetStringi(gl.GL_EXTENSIONS, index) or b"") for index in range(count))
    if not any(name.endswith(b"texture_filter_anisotropic") for name in names):
        return 1.0
    most = np.zeros(1, np.float32)
    gl.glGetFloatv(_MOST_ANISOTROPY, most)
    return float(most[0])


def fill_buffer(kind: int, values: Array) -> None:
    """Replace the contents of the bound buffer of this kind."""
    unchecked.glBufferData(kind, values.nbytes, values.tobytes(), gl.GL_STREAM_DRAW)


def set_blending(on: bool) -> None:
    """Choose whether new pixels are mixed with those already painted, or replace them."""
    if on:
        unchecked.glEnable(gl.GL_BLEND)
    else:
        unchecked.glDisable(gl.GL_BLEND)


@contextmanager
def clip_by(planes: int) -> Iterator[None]:
    """Clip what a `with` block draws by the first so many of the shader's `gl_ClipDistance`."""
    for plane in range(planes):
        unchecked.glEnable(gl.GL_CLIP_DISTANCE0 + plane)
    yield
    for plane in range(planes):
        unchecked.glDisable(gl.GL_CLIP_DISTANCE0 + plane)


class ShaderProgram:
    """A vertex shader and a fragment shader from shaders/, compiled with some flags and linked."""

    def __init__(self, vertex: str, fragment: str, flags: tuple[str, ...], heads: Heads) -> None:
        top = "#version 330 core\n" + "".join(f"#define {flag}\n" for flag in flags)
        vertex_type = FACE if "FAN" in flags else BY_SHADER[vertex]
        vertex_source = top + heads.vertex + vertex_body(vertex, vertex_type)
        fragment_source = top + heads.fragment + fragment_body(fragment)

        self.handle = gl.glCreateProgram()
        self._attach(f"{vertex}.vert", gl.GL_VERTEX_SHADER, vertex_source)
        self._attach(f"{fragment}.frag", gl.GL_FRAGMENT_SHADER, fragment_source)
        gl.glLinkProgram(self.handle)
        if not gl.glGetProgramiv(self.handle, gl.GL_LINK_STATUS):
            log = gl.glGetProgramInfoLog(self.handle)
            raise GraphicsError(f"the shader {fragment} does not link ({log!r}); {DRIVER_ADVICE}")

        gl.glUseProgram(self.handle)
        for sampler, texture_unit in UNITS.items():
            gl.glUniform1i(gl.glGetUniformLocation(self.handle, sampler), texture_unit)
        self._locations: dict[str, int] = {}

    def use(self, **uniforms: float | tuple[float, ...]) -> None:
        """Draw with this program from now on, and set its uniforms of one, two or four floats."""
        unchecked.glUseProgram(self.handle)
        for name, value in uniforms.items():
            if name not in self._locations:
                self._locations[name] = gl.glGetUniformLocation(self.handle, name)
            if not isinstance(value, tuple):
                unchecked.glUniform1f(self._locations[name], value)
            elif len(value) == 2:
                unchecked.glUniform2f(self._locations[name], *value)
            else:
                unchecked.glUniform4f(self._locations[name], *value)

    def _attach(self, name: str, stage: int, source: str) -> None:
        """Compile the source of the named shader, and add it to the program."""
        shader = gl.glCreateShader(stage)
        gl.glShaderSource(shader, source)
        gl.glCompileShader(shader)
        if not gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS):
            log = gl.glGetShaderInfoLog(shader)
            raise GraphicsError(f"the shader {name} does not compile ({log!r}); {DRIVER_ADVICE}")
        gl.glAttachShader(self.handle, shader)
        gl.glDeleteShader(shader)  # OpenGL keeps it for as long as the program needs it.


class Quads:
    """A buffer of four-cornered shapes, which are drawn in the order given."""

    def __init__(self, vertex_type: np.dtype[np.void]) -> None:
        self._array = gl.glGenVertexArrays(1)
        self._corners, self._indices = gl.glGenBuffers(2)
        self._count = 0
        self._capacity = 0  # The buffer of indices is long enough for this many quads.
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._corners)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices)
        stride = vertex_type.itemsize
        for location, field in enumerate(fields_of(vertex_type)):
            offset = ctypes.c_void_p(field.offset)
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, field.floats, gl.GL_FLOAT, False, stride, offset)

    def load(self, corners: Array) -> "Quads":
        """Replace the quads with these (n, 4) vertices, and return this buffer."""
        self._count = len(corners)
        if not self._count:
            return self
        unchecked.glBindBuffer(gl.GL_ARRAY_BUFFER, self._corners)
        fill_buffer(gl.GL_ARRAY_BUFFER, corners)
        if self._count > self._capacity:
            self._capacity = 2 * self._count
            # All the triangles are followed by just the first of each quad, for `draw_fans`.
            triangles = triangles_of_quads(self._capacity).astype(np.uint32)
            indices = np.concatenate([triangles, triangles[::2]])
            unchecked.glBindVertexArray(self._array)
            fill_buffer(gl.GL_ELEMENT_ARRAY_BUFFER, indices)
        return self

    def draw(self, start: int = 0, stop: int | None = None) -> None:
        """Draw the quads from `start` up to but not including `stop`, or by default all of them."""
        count = (self._count if stop is None else stop) - start
        if count > 0:
            offset = 6 * 4 * start  # A quad has six indices, of four bytes each.
            unchecked.glBindVertexArray(self._array)
            unchecked.glDrawElements(gl.GL_TRIANGLES, 6 * count, gl.GL_UNSIGNED_INT, offset)

    def draw_fans(self) -> None:
        """Draw quads whose last two corners coincide, as one triangle each.

        The other triangle has no area, and Apple's GPUs are reported to drop the neighbours of such
        a triangle when it reaches behind the eye.
        """
        if self._count:
            offset = 6 * 4 * self._capacity
            unchecked.glBindVertexArray(self._array)
            unchecked.glDrawElements(gl.GL_TRIANGLES, 3 * self._count, gl.GL_UNSIGNED_INT, offset)


class Texture:
    """An image for shaders to read, from (height, width, 3 or 4) bytes or a stack of those.

    `repeat` says whether the image repeats across, and whether it repeats down. If it is
    `opaque`, any fourth channel is a plain number, by which the colours are not weighted.
    """

    def __init__(
        self,
        pixels: Array,
        filtering: str,
        repeat: tuple[bool, bool] = (True, True),
        opaque: bool = False,
    ) -> None:
        is_stack = pixels.ndim == 4
        self._kind = gl.GL_TEXTURE_2D_ARRAY if is_stack else gl.GL_TEXTURE_2D
        self.handle = gl.glGenTextures(1)
        self._bind_to_spare_unit()

        upload = gl.glTexImage3D if is_stack else gl.glTexImage2D
        channels = gl.GL_RGB if pixels.shape[-1] == 3 else gl.GL_RGBA
        levels = [pixels] if filtering == "flat" else _mipmaps(pixels, opaque)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        for level, image in enumerate(levels):
            sides = reversed(image.shape[:-1])  # These are the width, the height and any depth.
            upload(self._kind, level, gl.GL_RGBA8, *sides, 0, channels, gl.GL_UNSIGNED_BYTE, image)

        for axis, repeats in zip((gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T), repeat):
            gl.glTexParameteri(self._kind, axis, gl.GL_REPEAT if repeats else gl.GL_CLAMP_TO_EDGE)
        self._filtering = ""
        self._anisotropy = 1.0
        self.filter(filtering)

    def filter(self, filtering: str, anisotropy: float = 1.0) -> None:
        """Choose how the texture is sampled: "nearest", "bilinear", "trilinear" or "flat"."""
        if filtering == self._filtering and anisotropy == self._anisotropy:
            return
        self._bind_to_spare_unit()
        when_shrunk, when_enlarged = _FILTERS[filtering]
        gl.glTexParameteri(self._kind, gl.GL_TEXTURE_MIN_FILTER, when_shrunk)
        gl.glTexParameteri(self._kind, gl.GL_TEXTURE_MAG_FILTER, when_enlarged)
        if anisotropy != self._anisotropy:  # A driver without the extension must not be asked.
            gl.glTexParameterf(self._kind, _ANISOTROPY, anisotropy)
        self._filtering = filtering
        self._anisotropy = anisotropy

    def bind(self, sampler: str) -> None:
        """Make this the texture that the shaders read through the sampler of this name."""
        unchecked.glActiveTexture(gl.GL_TEXTURE0 + UNITS[sampler])
        unchecked.glBindTexture(self._kind, self.handle)

    def delete(self) -> None:
        """Free the texture now, without waiting for its context to be destroyed."""
        gl.glDeleteTextures(1, [self.handle])

    def _bind_to_spare_unit(self) -> None:
        """Bind the texture where no shader reads it, so a change disturbs no frame in progress."""
        gl.glActiveTexture(gl.GL_TEXTURE0 + len(UNITS))
        gl.glBindTexture(self._kind, self.handle)


class Target:
    """A framebuffer to paint into, with no depth buffer. Its first row is the picture's top.

    It has room for `tiles` pictures of one size, each below the last. A pixel is a colour, or with
    `floats` one distance or label. More `samples` than 1 smooth the edges.
    """

    def __init__(self, size: Size, floats: bool = False, samples: int = 1, tiles: int = 1) -> None:
        self.size = size
        self.floats = floats
        self.samples = samples
        self.tiles = tiles
        width, height = size
        # Tiles begin this many rows apart. It is even, because pixels are painted in squares of
        # four, which must fall alike in every tile.
        self.stride = height + height % 2 if tiles > 1 else height

        self.handle = gl.glGenFramebuffers(1)
        self._storage = gl.glGenRenderbuffers(1)
        if not self._allocate():
            self.delete()
            raise GraphicsError(
                f"the driver cannot draw {width}x{height} pixels; choose a smaller --size"
            )

    def bind(self) -> None:
        """Paint into this target from now on."""
        unchecked.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.handle)
        unchecked.glViewport(0, 0, self.size[0], self.stride * self.tiles)

    def read(self, count: int = 1) -> Array:
        """Return the first tiles, as (count, height, width, 3) bytes or (count, height, width)."""
        width, height = self.size
        rows = count * self.stride
        # This call is checked, so it raises any error from the frame's unchecked calls.
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.handle)
        if small_frames.is_small((width, rows)):
            small_frames.wait_awake()
        if self.floats:
            distances = np.empty((count, self.stride, width), np.float32)
            unchecked.glReadPixels(0, 0, width, rows, gl.GL_RED, gl.GL_FLOAT, distances.ctypes.data)
            distances[distances == FAR] = np.inf
            return distances[:, :height]

        rgba = np.empty(rows * width, np.uint32)
        unchecked.glReadPixels(0, 0, width, rows, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rgba.ctypes.data)
        return _without_alpha(rgba).reshape(count, self.stride, width, 3)[:, :height]

    def copy_to(self, framebuffer: int, size: Size, flip: bool = False) -> None:
        """Copy the picture to another framebuffer, stretched to `size` and perhaps upside down."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.handle)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, framebuffer)
        width, height = size
        box = (0, height, width, 0) if flip else (0, 0, width, height)
        smoothing = gl.GL_NEAREST if size == self.size else gl.GL_LINEAR
        gl.glBlitFramebuffer(0, 0, *self.size, *box, gl.GL_COLOR_BUFFER_BIT, smoothing)

    def delete(self) -> None:
        """Free the target now, without waiting for its context to be destroyed."""
        gl.glDeleteFramebuffers(1, [self.handle])
        gl.glDeleteRenderbuffers(1, [self._storage])

    def _allocate(self) -> bool:
        """Give the framebuffer memory for its pixels, and return whether the driver could."""
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, self._storage)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.handle)
        pixel_format = gl.GL_R32F if self.floats else gl.GL_RGBA8
        samples = self.samples if self.samples > 1 else 0  # To OpenGL, 0 means plain pixels.
        try:
            gl.glRenderbufferStorageMultisample(
                gl.GL_RENDERBUFFER, samples, pixel_format, self.size[0], self.stride * self.tiles
            )
            gl.glFramebufferRenderbuffer(
                gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, self._storage
            )
            status = gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER)
        except GLError:
            return False
        return bool(status == gl.GL_FRAMEBUFFER_COMPLETE)


def _without_alpha(rgba: Array) -> Array:
    """Return the RGB bytes of some pixels, each of which is given as one number of four bytes.

    The pixels are written in order, three bytes apart, so each covers the alpha of the one before.
    For a batch of small frames, Pillow, numpy's slices and the driver take about twice as long.
    """
    rgb = np.empty(3 * len(rgba) + 1, np.uint8)
    overlapping = np.ndarray(len(rgba), np.uint32, buffer=rgb, strides=(3,))
    overlapping[:] = rgba
    return rgb[:-1]


def _mipmaps(pixels: Array, opaque: bool) -> list[Array]:
    """Return an image, or a stack of them, halved again and again down to one pixel.

    A wall's texture takes 40 ms like this, and 150 ms if it is the first that Mesa does itself.
    """
    *stack, height, width, channels = pixels.shape
    mode = "RGB"
    if channels == 4:
        mode = "RGBa" if opaque else "RGBA"  # Pillow averages each channel of RGBa by itself.
    layers = pixels.reshape(-1, height, width, channels)
    images = [Image.frombytes(mode, (width, height), layer.tobytes()) for layer in layers]
    levels = [pixels]
    while (width, height) != (1, 1):
        width, height = max(width // 2, 1), max(height // 2, 1)
        images = [
            each.resize((width, height), Image.Resampling.BOX, reducing_gap=1) for each in images
        ]
        levels.append(np.array(images).reshape(*stack, height, width, channels))
    return levels
