"""Declare and check the flags of `mazewalk view` that set up a trial in a study."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from maze.base.arrays import bounds
from maze.base.errors import MazeError
from maze.base.files import source_name
from maze.geometry.walls import walls_of
from maze.model.maze import NO_ROOM, Maze
from maze.model.rooms import room_at
from viewer.base.camera import Pose
from viewer.cli.options import MouseCommand, number, point, time_limit
from viewer.game.trial import AIDS, Trial
from viewer.game.walker import ON_WALL, Walker, first_yaw, obstacles_of

TRIAL_OPTIONS = ("at", "yaw", "hide", "time_limit", "quit_at_exit")


def aids(text: str) -> list[str]:
    """Parse a list of aids to hide, such as map,beam."""
    words = [word.strip().lower() for word in text.split(",")]
    for word in words:
        if word not in AIDS:
            raise ArgumentTypeError(f"{word!r} cannot be hidden; choose from {', '.join(AIDS)}")
    return words


def add_trial(parser: ArgumentParser) -> None:
    """Declare the flags that say where a walk begins, what it hides and when it ends."""
    about = "With --hide, --time-limit or --quit-at-exit, the maze and the settings are locked."
    add = parser.add_argument_group("options for a trial in a study", about).add_argument
    add(
        "--at",
        type=point,
        metavar="X,Y",
        help="where the walk begins, in the maze's units (default: the start)",
    )
    add(
        "--yaw",
        type=number,
        metavar="DEGREES",
        help="the direction to face at first, anticlockwise from +x (default: toward a door)",
    )
    add(
        "--hide",
        type=aids,
        action="extend",
        metavar=",".join(AIDS),
        help="hide any of these aids, so that no key brings them back",
    )
    add(
        "--time-limit",
        type=time_limit,
        metavar="SECONDS",
        help="close the window after this long, with status 1 if the exit was not reached",
    )
    add("--quit-at-exit", action="store_true", default=None, help="close the window at the exit")


def trial_of(options: Namespace) -> Trial | None:
    """Return the trial that the flags ask for, if any. Refuse flags that contradict each other."""
    hidden = frozenset(options.hide or ())
    if "hint" in hidden and options.runner:
        raise MazeError("--hide hint hides the runner too; leave out --runner and --mouse")
    has_own_start = options.replay or isinstance(options.runner, MouseCommand)
    if has_own_start and (options.at or options.yaw is not None):
        raise MazeError("a replay or a mouse has a start of its own; leave out --at and --yaw")
    if hidden or options.time_limit or options.quit_at_exit:
        return Trial(hidden, options.time_limit, bool(options.quit_at_exit))
    return None


def home_of(options: Namespace, maze: Maze) -> Pose | None:
    """Return the pose that --at and --yaw give, or None if neither is given."""
    if options.at is None and options.yaw is None:
        return None
    usual = Walker(maze).pose
    x, y = options.at or (usual.x, usual.y)
    (left, bottom), (right, top) = bounds(maze.points)
    room = room_at(maze, x, y) if left <= x <= right and bottom <= y <= top else NO_ROOM
    name = source_name(options.maze)
    if room == NO_ROOM:
        extent = f"x runs from {left:g} to {right:g}, and y from {bottom:g} up to {top:g}"
        raise MazeError(f"--at {x:g},{y:g} is in no room; in this maze {extent}", name)
    place = walls_of(maze).point_from_file(x, y)
    if options.at and obstacles_of(maze).free_radius(*place) < ON_WALL:
        advice = "give a point inside a room; in a square grid, the middle of a cell ends in .5"
        raise MazeError(f"--at {x:g},{y:g} is on a wall; {advice}", name)
    if room in maze.exits and options.quit_at_exit:
        raise MazeError("the walk would begin at the exit, and end at once; change --at", name)
    return Pose(x, y, first_yaw(maze, room) if options.yaw is None else options.yaw)
