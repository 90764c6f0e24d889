"""What is painted on the ground, as shapes measured from the eye."""

from functools import lru_cache

from maze.base.arrays import Array, Box
from viewer.render import shapes
from viewer.render.mesh import Mesh
from viewer.render.vertices import joined

MARGIN = 0.03  # wall heights round each shape, for its smoothed edge
START = (0.1, 0.78, 0.55, 0.85)
EXIT = (1.0, 0.74, 0.12, 1.0)
FLAG = (1.0, 0.98, 0.92, 1.0)


def end_marks(mesh: Mesh) -> Array:
    """A ring at the start, and a chequered disc at each exit."""
    found, marks = [shapes.NO_SHAPES], mesh.scene.marks.tolist()
    for view, frame in enumerate(mesh.frames):
        for index, (x, y, radius) in enumerate(marks):
            place = x - frame.camera.x, y - frame.camera.y
            in_view = frame.frustum.faces(*place, 2 * radius)
            near = in_view and max(map(abs, place)) - radius < mesh.reach
            if near and _reaches(mesh.regions[view], x, y, radius):
                found.append(mark := _mark(radius, is_exit=index > 0).copy())
                mark["position"] += place
                mark["view"] = view
    return joined(found) if len(found) > 1 else found[0]


def _reaches(region: Box, x: float, y: float, radius: float) -> bool:
    left, bottom, right, top = region
    return left - radius < x < right + radius and bottom - radius < y < top + radius


@lru_cache(maxsize=64)
def _mark(radius: float, is_exit: bool) -> Array:
    if not is_exit:
        return shapes.discs((0, 0), 0.8 * radius, START, 0.13 * radius, MARGIN)
    flag = shapes.discs((0, 0), 0.86 * radius, FLAG, shapes.CHEQUERED, MARGIN)
    return joined([shapes.discs((0, 0), radius, EXIT, margin=MARGIN), flag])
