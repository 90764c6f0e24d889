"""The values that the page's JavaScript takes from Python, so that each is defined only once.

They are written into `js/constants.js` as it is put in the page.
"""

from maze.bsp.build import NO_NODE
from maze.geometry import collision
from maze.geometry.gaps import CLEARANCE
from maze.geometry.outline import BEAM, FULL
from maze.geometry.walls import HALF_HEIGHT
from maze.model.maze import NO_ROOM
from viewer.base.camera import EYE_HEIGHT, SIGHT, SIGHT_PER_HEIGHT
from viewer.game import ending
from viewer.game.contents import REACH
from viewer.game.controllers import free
from viewer.game.hint import ARROW_SPACING, MOST_ARROWS
from viewer.game.score import TRAIL_SPACING
from viewer.game.walker import STEEPEST_PITCH
from viewer.game.walklog import HEADING
from viewer.render import beams, shadow_map, thing_mesh
from viewer.render.landscape import HORIZON_HEIGHT
from viewer.render.leaves import LEVEL_FRINGE
from viewer.render.mesh import SEAM
from viewer.render.scene import FULLY_ALOFT, TINT_STRENGTH
from viewer.render.themes import GROUND_TILE
from viewer.render.things import BOX, COIN, TROPHY
from viewer.render.torches import TORCH_RANGE
from viewer.ui.overlays.map import MOST_EXITS
from viewer.web.colours import COLOURS, WALL_STYLES

CONSTANTS = {
    "ARROW_SPACING": ARROW_SPACING,
    "BEAM": BEAM,
    "BEAM_ANGLE": beams.LEAST_ANGLE,
    "BEAM_HEIGHT": beams.LEAST_HEIGHT,
    "BEAM_HEIGHT_PER_DISTANCE": beams.HEIGHT_PER_DISTANCE,
    "BEAM_LAYER_TOP": beams.HIGH_LAYER[1],
    "BOX": BOX,
    "CLEARANCE": CLEARANCE,
    "COIN": COIN,
    "COIN_REACH": REACH,
    "COIN_SPEED": thing_mesh.COIN_SPEED,
    "CREEPING": collision.CREEPING,
    "EASING": free.EASING,
    "EYE_HEIGHT": EYE_HEIGHT,
    "FULL": FULL,
    "FULLY_ALOFT": FULLY_ALOFT,
    "GROUND_TILE": GROUND_TILE,
    "HALF_HEIGHT": HALF_HEIGHT,
    "HORIZON_HEIGHT": HORIZON_HEIGHT,
    "LARGEST_FRAMED": ending.LARGEST_FRAMED,
    "LEVEL_FRINGE": LEVEL_FRINGE,
    "MOST_ARROWS": MOST_ARROWS,
    "MOST_EXITS": MOST_EXITS,
    "NO_NODE": NO_NODE,
    "NO_ROOM": NO_ROOM,
    "PLAN_HEIGHT": ending.PLAN_HEIGHT,
    "PUSHES": collision.PUSHES,
    "RESTING": free.RESTING,
    "RISE_SECONDS": ending.RISE_SECONDS,
    "RUN_FACTOR": free.RUN_FACTOR,
    "SEAM": SEAM,
    "SETTLING_PUSHES": collision.SETTLING_PUSHES,
    "SHADOW_DENSITY": shadow_map.FINE_DENSITY,
    "SHADOW_LENGTH": thing_mesh.SHADOW_LENGTH,
    "SHADOW_MAP_SIDE": shadow_map.SIDE,
    "SHADOW_RANGE": shadow_map.SHADOW_RANGE,
    "SIGHT": SIGHT,
    "SIGHT_PER_HEIGHT": SIGHT_PER_HEIGHT,
    "STAGE_PITCH": ending.STAGE_PITCH,
    "STEEPEST_PITCH": STEEPEST_PITCH,
    "STEP_RANGE": collision.STEP_RANGE,
    "STUCK": collision.STUCK,
    "THING_MARGIN": thing_mesh.MARGIN,
    "TINT_STRENGTH": TINT_STRENGTH,
    "TORCH_RANGE": TORCH_RANGE,
    "TOUCHING": collision.TOUCHING,
    "TRAIL_SPACING": TRAIL_SPACING,
    "TROPHY": TROPHY,
    "TROPHY_HEIGHT": thing_mesh.TROPHY_HEIGHT,
    "TROPHY_SPEED": thing_mesh.TROPHY_SPEED,
    "TURN_SPEED": free.TURN_SPEED,
    "WALK_SPEED": free.WALK_SPEED,
}

FROM_PYTHON = {
    "constants": CONSTANTS,
    "colours": COLOURS,
    "wallStyles": WALL_STYLES,
    "logHeading": HEADING,
}
