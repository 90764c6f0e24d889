"""Draw one frame to a picture file, with no display."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

import numpy as np

from maze.base.arrays import gap_to, norm
from maze.base.errors import MazeError
from maze.base.files import check_output, whole_file
from maze.base.images import PICTURE_KINDS, save_picture
from maze.base.spatial_index import box_round
from maze.geometry.solids import in_grid_block
from maze.geometry.walls import THICKNESS, walls_of
from maze.model.maze import WALL, WILDCARD, Maze
from maze.model.rooms import centres
from viewer.base.camera import Pose, place_of
from viewer.base.terminal import DONE, tell
from viewer.cli.inputs import open_maze
from viewer.cli.options import add_camera, add_look, add_maze, look_of, number, point, supersampling
from viewer.game.game import Game
from viewer.game.lens import Lens
from viewer.game.view import View
from viewer.game.walker import teleport
from viewer.offscreen.headless import HeadlessRenderer
from viewer.ui.compose import compose
from viewer.ui.controls import Bindings
from viewer.ui.overlays.lens import draw_lens


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_maze(parser, "?")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE.png",
        help="the picture to write: .png or .jpg",
    )
    add("--distance", action="store_true", help="write each pixel's distance instead, as .npy")
    add("--lens", action="store_true", help="as the window's BSP lens shows it")
    add("--at", type=point, metavar="X,Y", help="where to stand (default: the start)")
    add(
        "--yaw",
        type=number,
        metavar="DEGREES",
        help="anticlockwise from +x (default: as at the start)",
    )
    add(
        "--pitch",
        type=number,
        default=0.0,
        metavar="DEGREES",
        help="upward, from -90 to 90 (default: 0)",
    )
    add_camera(parser, "1280x720")
    add_look(parser)


def run(options: Namespace) -> int:
    check_output(
        options.output, (".npy",) if options.distance else PICTURE_KINDS, source=options.maze
    )
    if options.distance and options.lens:
        raise MazeError("give --distance or --lens, not both")
    maze = open_maze(options).maze
    with closing(
        HeadlessRenderer(maze, options.size, options.fov, options.theme, options.quality)
    ) as renderer:
        game = Game(maze)
        start = game.walker.pose
        x, y = options.at or (start.x, start.y)
        pose = Pose(
            x, y, start.yaw if options.yaw is None else options.yaw, options.pitch, options.height
        )
        view = View(options.fov, look_of(options), fixed_pose=pose)
        if options.distance:
            with whole_file(options.output) as draft, draft.open("wb") as file:
                np.save(file, renderer.pictures([pose], None)[0])
        else:
            if options.lens:
                view.lens = Lens(options.paint, wrong_order=options.wrong_order)
                teleport(game.walker, pose)  # for its sign on the map
            overlay = partial(draw_lens, Bindings()) if options.lens else None
            shown = compose(game, view, renderer.size, overlay)
            save_picture(renderer.picture(shown, supersampling(options)), options.output)
    if _is_buried(maze, pose):
        near_x, near_y = centres(maze)[norm(centres(maze) - (x, y)).argmin()]
        tell(
            f"warning: the eye is inside a wall; the nearest room's centre is {near_x:g},{near_y:g}"
        )
    return DONE


def _is_buried(maze: Maze, pose: Pose) -> bool:
    walls = walls_of(maze)
    if pose.height and pose.height > walls.scale:
        return False
    x, y = eye = place_of(pose, walls)
    near = walls.index.touching(box_round(x, y, THICKNESS))
    near = near[np.isin(walls.kinds[near], (WALL, WILDCARD))]
    gaps = gap_to(np.array(eye), *walls.posts[walls.ends[near].T])
    in_block = in_grid_block(maze, np.array([(pose.x, pose.y)]))
    return bool(in_block[0] or (gaps < walls.thickness[walls.ends[near]].min(axis=1)).any())
