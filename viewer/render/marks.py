"""What is painted on the ground, as shapes measured from the eye."""

from maze.base.arrays import Array
from viewer.render import shapes
from viewer.render.frame import Frame
from viewer.render.vertices import joined

MARGIN = 0.03  # wall heights round each shape, for its smoothed edge
START = (0.1, 0.78, 0.55, 0.85)
EXIT = (1.0, 0.74, 0.12, 1.0)
FLAG = (1.0, 0.98, 0.92, 1.0)


def end_marks(frame: Frame) -> Array:
    """A ring at the start, and a chequered disc at each exit."""
    left, bottom, right, top = frame.region
    scene, eye = frame.scene, (frame.camera.x, frame.camera.y)
    found = [shapes.NO_SHAPES]
    for index, (x, y, radius) in enumerate([scene.start.tolist(), *scene.exits.tolist()]):
        if left - radius < x < right + radius and bottom - radius < y < top + radius:
            place = x - eye[0], y - eye[1]
            if index:
                found.append(shapes.discs(place, radius, EXIT, margin=MARGIN))
                found.append(shapes.discs(place, 0.86 * radius, FLAG, shapes.CHEQUERED, MARGIN))
            else:
                found.append(shapes.discs(place, 0.8 * radius, START, 0.13 * radius, MARGIN))
    return joined(found)
