"""The walls that we draw, as a textured glTF model. The maze's x, y, z are its x, -z, y."""

import io
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image
from trimesh.visual import TextureVisuals
from trimesh.visual.material import PBRMaterial

from maze.base.arrays import Array, bounds, cross, norm
from maze.base.errors import MazeError
from maze.base.progress import task
from maze.geometry.outline import HALF, PICTURE, Faces, outline_of
from maze.geometry.walls import HALF_HEIGHT, room_places, walls_of
from maze.model.maze import OPEN, Maze
from viewer.render.scene import TERRACE_MARGIN
from viewer.render.themes import ATLAS, GROUND_TILE, PICTURE_MIDDLE, Theme
from viewer.render.vertices import CORNER_END

MOST_WALLS = 500_000
FAR = 1e3  # wall heights: beyond, float32 is too coarse, so the node holds the offset
TO_MODEL = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)])

Part = tuple[Array, Array]  # quads: (n, 4, 3) corners anticlockwise, and (n, 4, 2) in the texture


def write_glb(maze: Maze, theme: Theme, path: Path) -> None:
    if (count := np.count_nonzero(maze.kinds != OPEN)) > MOST_WALLS:
        raise MazeError(f"it has {count:,} walls, and a model is limited to {MOST_WALLS:,}")
    walls, outline, images = walls_of(maze), outline_of(maze), theme.textured
    (left, bottom), (right, top) = bounds(walls.posts) + TERRACE_MARGIN * np.array([[-1], [1]])
    ground = np.array([[(left, bottom), (right, bottom), (right, top), (left, top)]])
    tops = zip(_level(outline.full_tops, 1.0), _level(outline.half_tops, HALF_HEIGHT))
    corners, places = (np.concatenate(each) for each in tops)
    parts = {
        "walls": (_walls(outline.faces), images.wall),
        "pictures": (_pictures(outline.faces), images.pictures),
        "tops": ((corners, places), images.top),
        "ground": (_level(ground, 0.0), images.ground),
    }
    origin = np.array([*walls.origin, 0]) @ TO_MODEL
    offset = origin * (np.abs(origin).max() > FAR * walls.scale)
    scene, moved = trimesh.Scene(), trimesh.transformations.translation_matrix
    with task("Writing the model"):
        for name, ((corners, places), image) in parts.items():
            if len(corners):
                mesh = _mesh(
                    name, walls.scale * corners @ TO_MODEL + origin - offset, places, image
                )
                scene.add_geometry(mesh, name, name, transform=moved(offset))
        for name, place in zip(("start", "exit"), room_places(maze, [maze.start, maze.exit])):
            at = walls.scale * np.append(place, 0) @ TO_MODEL + origin
            scene.graph.update(name, matrix=moved(at))
        path.write_bytes(scene.export(file_type="glb", include_normals=True))


def _upright(ends: Array, low: Array | float, high: Array) -> Array:
    heights = np.stack(np.broadcast_arrays(low, low, high, high), axis=1)
    return np.dstack([ends[:, CORNER_END], heights])


def _walls(faces: Faces) -> Part:
    """Textured as in shaders/face.vert, like the next."""
    chosen = faces.kinds != PICTURE
    ends, high = faces.ends[chosen], np.where(faces.kinds[chosen] == HALF, HALF_HEIGHT, 1.0)
    along = faces.along[chosen, None] + norm(ends - ends[:, :1])[:, CORNER_END]
    corners = _upright(ends, 0.0, high)
    return corners, np.dstack([along / 2, high[:, None] - corners[..., 2]])


def _pictures(faces: Faces) -> Part:
    chosen = faces.kinds == PICTURE
    ends, variants = faces.ends[chosen], faces.variants[chosen].astype(int)
    half = norm(ends[:, 1] - ends[:, 0]) / 2
    tiles = np.stack([variants % ATLAS[0], variants // ATLAS[0] % ATLAS[1]], axis=1)
    places = (tiles[:, None] + [(0, 1), (1, 1), (1, 0), (0, 0)]) / ATLAS
    return _upright(ends, PICTURE_MIDDLE - half, PICTURE_MIDDLE + half), places


def _level(quads: Array, height: float) -> Part:
    upward = cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]) > 0
    quads = np.where(upward[:, None, None], quads, quads[:, ::-1])
    return np.insert(quads, 2, height, axis=2), quads / GROUND_TILE


def _mesh(name: str, corners: Array, places: Array, pixels: Array) -> trimesh.Trimesh:
    corners = corners.astype(np.float32)
    triangles = (4 * np.arange(len(corners))[:, None] + (0, 1, 2, 0, 2, 3)).reshape(-1, 3)
    a, b, c = corners.reshape(-1, 3)[triangles.T].astype(float)
    normals = np.cross(b - a, c - a)
    has_area, normals = normals.any(axis=1), normals[::2] + normals[1::2]
    normals[~normals.any(axis=1)] = 0, 1, 0
    Image.fromarray(pixels).save(packed := io.BytesIO(), "JPEG", quality=92)
    material = PBRMaterial(
        name, baseColorTexture=Image.open(packed), metallicFactor=0, roughnessFactor=1
    )
    return trimesh.Trimesh(
        corners.reshape(-1, 3),
        triangles[has_area],
        vertex_normals=(normals / np.linalg.norm(normals, axis=1)[:, None]).repeat(4, axis=0),
        visual=TextureVisuals((places * (1, -1) + (0, 1)).reshape(-1, 2), material),  # v runs up
        process=False,
    )
