"""Write the walls that we draw as a textured glTF model, for other 3D programs to open.

The model has a mesh for each texture: walls, pictures, tops and ground. Textures are placed as in
shaders/face.vert and shaders/level.frag. In glTF y is up, so the maze's x, y, z become x, -z, y.
"""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh
from PIL import Image
from trimesh.transformations import rotation_matrix, translation_matrix
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from maze.base.arrays import Array, bounds, cross, norm
from maze.base.errors import MazeError
from maze.base.images import read_picture
from maze.base.progress import task
from maze.geometry.outline import HALF, PICTURE, Faces, Outline, outline_of
from maze.geometry.walls import HALF_HEIGHT, Walls, room_places, walls_of
from maze.model.maze import OPEN, Maze
from viewer.base.thing import USUAL_SIZE, Thing, rgb_of
from viewer.render.scene import TERRACE_MARGIN
from viewer.render.themes import ATLAS, GROUND_TILE, PICTURE_MIDDLE, Theme
from viewer.render.vertices import CORNER_END, triangles_of_quads

MOST_WALLS = 500_000
COIN_THICKNESS = 0.12  # Of its width.
FAR = 1e3  # Beyond this many wall heights from the origin, float32 is too coarse for a vertex.
TO_MODEL = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)])


class Part(NamedTuple):
    """Some quadrilaterals that have the same texture."""

    corners: Array  # These (n, 4, 3) points run anticlockwise, as seen from the front.
    uv: Array  # These (n, 4, 2) points are their places in the texture, from its top left.


def write_glb(maze: Maze, theme: Theme, things: Sequence[Thing], path: Path) -> None:
    """Write the maze as a binary glTF file, with empty nodes that mark the start and the exit."""
    count = np.count_nonzero(maze.kinds != OPEN)
    if count > MOST_WALLS:
        raise MazeError(f"the maze has {count:,} walls, and a model is limited to {MOST_WALLS:,}")
    walls = walls_of(maze)
    outline = outline_of(maze)
    parts = [
        ("walls", _walls(outline.faces), theme.textured.wall),
        (
            "pictures",
            _pictures(outline.faces, theme.textured.picture_count),
            theme.textured.pictures,
        ),
        ("tops", _tops(outline), theme.textured.top),
        ("ground", _ground(walls), theme.textured.ground),
    ]

    # The meshes of a far maze stay near the origin, and their nodes move them into place.
    origin = np.array([*walls.origin, 0]) @ TO_MODEL
    is_far = np.abs(origin).max() > FAR * walls.scale
    offset = origin if is_far else np.zeros(3)

    scene = trimesh.Scene()
    with task("Writing the model"):
        for name, part, image in parts:
            if len(part.corners):
                corners = walls.scale * part.corners @ TO_MODEL + origin - offset
                mesh = _mesh(corners, part.uv, _material(name, image))
                scene.add_geometry(mesh, name, name, transform=translation_matrix(offset))
        for name, place in zip(("start", "exit"), room_places(maze, [maze.start, maze.exit])):
            position = walls.scale * np.append(place, 0) @ TO_MODEL + origin
            scene.graph.update(name, matrix=translation_matrix(position))
        _add_things(scene, things, walls.scale)
        path.write_bytes(scene.export(file_type="glb", include_normals=True))


def _add_things(scene: trimesh.Scene, things: Sequence[Thing], wall_height: float) -> None:
    """Add a node for each thing. Things that look alike use one mesh."""
    meshes: dict[tuple[object, ...], str] = {}
    for number, thing in enumerate(things, 1):
        node = f"{thing.shape} {number}"
        look = thing.shape, thing.colour, thing.picture
        if look not in meshes:
            meshes[look] = node
            scene.geometry[node] = _thing_mesh(thing)
        # A tall picture is shrunk, since no thing rises above the walls.
        largest = wall_height / scene.geometry[meshes[look]].extents[1]
        size = min(thing.size or USUAL_SIZE * wall_height, largest)
        place = translation_matrix(np.array([thing.x, thing.y, 0]) @ TO_MODEL)
        transform = place @ np.diag([size, size, size, 1])
        scene.graph.update(node, matrix=transform, geometry=meshes[look])


def _thing_mesh(thing: Thing) -> trimesh.Trimesh:
    """Return a thing's mesh, one unit wide and standing on the origin."""
    if thing.picture:
        pixels = np.asarray(read_picture(thing.picture))
        aspect = pixels.shape[0] / pixels.shape[1]
        board = _upright(np.array([[(-0.5, 0), (0.5, 0)]]), 0.0, np.array([aspect])) @ TO_MODEL
        material = _material("picture", pixels)
        material.doubleSided = True
        return _mesh(board, np.array([[(0, 1), (1, 1), (1, 0), (0, 0)]]), material)
    if thing.shape == "ball":
        mesh = trimesh.creation.icosphere(subdivisions=3, radius=0.5)
    elif thing.shape == "box":
        mesh = trimesh.creation.box()
    elif thing.shape == "coin":
        mesh = trimesh.creation.cylinder(radius=0.5, height=COIN_THICKNESS)
    else:  # trimesh's cone points along z, but the model's y is up.
        mesh = trimesh.creation.cone(0.5, 1, transform=rotation_matrix(-np.pi / 2, (1, 0, 0)))
    if thing.shape != "ball":  # Vertices that no two faces use keep the edges sharp.
        mesh.unmerge_vertices()
    mesh.apply_translation((0, -mesh.bounds[0, 1], 0))
    linear = (np.array(rgb_of(thing.colour)) / 255) ** 2.2  # glTF's colours are not gamma-encoded.
    material = PBRMaterial(thing.shape, baseColorFactor=[*linear, 1.0], metallicFactor=0)
    mesh.visual = TextureVisuals(material=material)
    return mesh


def _walls(faces: Faces) -> Part:
    """Return the sides of the walls. Their texture is two wall heights wide."""
    chosen = faces.kinds != PICTURE
    ends = faces.ends[chosen]
    heights = np.where(faces.kinds[chosen] == HALF, HALF_HEIGHT, 1.0)
    corners = _upright(ends, 0.0, heights)
    along = faces.along[chosen, None] + norm(ends - ends[:, :1])[:, CORNER_END]
    below_top = heights[:, None] - corners[..., 2]
    return Part(corners, np.dstack([along / 2, below_top]))


def _pictures(faces: Faces, count: int) -> Part:
    """Return the square pictures on the walls. They show the atlas's `count` tiles in turn."""
    chosen = faces.kinds == PICTURE
    ends = faces.ends[chosen]
    half_side = norm(ends[:, 1] - ends[:, 0]) / 2
    corners = _upright(ends, PICTURE_MIDDLE - half_side, PICTURE_MIDDLE + half_side)
    variants = faces.variants[chosen].astype(int) % count
    columns, rows = ATLAS
    tiles = np.stack([variants % columns, variants // columns % rows], axis=1)
    return Part(corners, (tiles[:, None] + [(0, 1), (1, 1), (1, 0), (0, 0)]) / ATLAS)


def _tops(outline: Outline) -> Part:
    """Return the tops of the walls and of the half-walls."""
    full = _level(outline.full_tops, 1.0)
    half = _level(outline.half_tops, HALF_HEIGHT)
    return Part(np.concatenate([full.corners, half.corners]), np.concatenate([full.uv, half.uv]))


def _ground(walls: Walls) -> Part:
    """Return a rectangle of ground that is a little larger than the maze."""
    low, high = bounds(walls.vertices)
    left, bottom = low - TERRACE_MARGIN
    right, top = high + TERRACE_MARGIN
    return _level(np.array([[(left, bottom), (right, bottom), (right, top), (left, top)]]), 0.0)


def _upright(ends: Array, low: Array | float, high: Array) -> Array:
    """Return the corners of the rectangles that stand on (n, 2, 2) lines, between two heights."""
    heights = np.stack(np.broadcast_arrays(low, low, high, high), axis=1)
    return np.dstack([ends[:, CORNER_END], heights])


def _level(quads: Array, height: float) -> Part:
    """Return (n, 4, 2) quadrilaterals raised to a height, and each turned to face upward."""
    faces_up = cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]) > 0
    quads = np.where(faces_up[:, None, None], quads, quads[:, ::-1])
    return Part(np.insert(quads, 2, height, axis=2), quads / GROUND_TILE)


def _material(name: str, pixels: Array) -> PBRMaterial:
    """Return a matt material. Its image is opened from a JPEG, so trimesh stores it as one."""
    jpeg = io.BytesIO()
    Image.fromarray(pixels).save(jpeg, "JPEG", quality=92)
    return PBRMaterial(name, baseColorTexture=Image.open(jpeg), metallicFactor=0, roughnessFactor=1)


def _mesh(corners: Array, uv: Array, material: PBRMaterial) -> trimesh.Trimesh:
    """Return quadrilaterals as a mesh of triangles, leaving out those that have no area."""
    vertices = corners.astype(np.float32).reshape(-1, 3)
    triangles = triangles_of_quads(len(corners))
    a, b, c = vertices[triangles.T].astype(float)
    triangle_normals = np.cross(b - a, c - a)
    has_area = triangle_normals.any(axis=1)

    # A quadrilateral's four vertices have one normal. With no area, it points up.
    normals = triangle_normals[::2] + triangle_normals[1::2]
    normals[~normals.any(axis=1)] = 0, 1, 0
    normals /= np.linalg.norm(normals, axis=1)[:, None]

    uv_from_bottom = uv * (1, -1) + (0, 1)  # In trimesh, v runs upward.
    return trimesh.Trimesh(
        vertices,
        triangles[has_area],
        vertex_normals=normals.repeat(4, axis=0),
        visual=TextureVisuals(uv_from_bottom.reshape(-1, 2), material),
        process=False,
    )
