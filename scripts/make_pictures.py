"""Make the pictures in docs/images. Name some, such as `gallery`, to make only those."""

import shlex
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import maze
from benchmarks.photograph import photograph
from maze.bsp.build import build_tree
from maze.formats.raster.plan import draw_plan
from maze.formats.reading import read
from maze.generators import ALGORITHMS
from maze.generators.tilings import SHAPES
from maze.geometry.edits import Edits
from maze.geometry.entrances import with_gaps
from maze.geometry.outline import outline_of
from maze.solvers.hosts.child import Program
from maze.solvers.hosts.mouse import with_mouse_ends
from maze.solvers.race import attempt
from viewer import Pose
from viewer.base.camera import Size
from viewer.cli import main as mazewalk
from viewer.cli.options import DEMO
from viewer.game.editor import Editor
from viewer.game.game import Game
from viewer.game.lens import Lens
from viewer.game.runner_choice import RunnerChoice
from viewer.game.view import View
from viewer.offscreen.headless import HeadlessRenderer
from viewer.recording.encoders import write_gif
from viewer.render.frame import PaintMode, order_colours
from viewer.render.quality import Look
from viewer.ui.compose import compose, film_overlay, frame_of, window_overlay
from viewer.ui.controls import Bindings
from viewer.ui.overlays.editor import underlay_of
from viewer.ui.overlays.lens import splitters

IMAGES = Path(__file__).parent.parent / "docs" / "images"
Tiles = dict[str, Image.Image]  # by caption


def sheet(tiles: Tiles, columns: int, name: str) -> None:
    width = max(tile.width for tile in tiles.values()) + 8
    height = max(tile.height for tile in tiles.values()) + 34
    page = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * height), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(17)
    for index, (caption, tile) in enumerate(tiles.items()):
        x, y = (index % columns + 0.5) * width, index // columns * height
        page.paste(tile, (int(x - tile.width / 2), y + (height - 34 - tile.height) // 2 + 4))
        pen.text((x, y + height - 15), caption, "#333", font, anchor="mm")
    if name.endswith(".png"):
        page = page.quantize(64, Image.Quantize.MAXCOVERAGE)
    page.save(IMAGES / name, quality=86, optimize=True)


def frame(
    source: maze.Maze, pose: Pose, look: Look, theme: str = "brick", size: Size = (640, 360)
) -> Image.Image:
    with closing(HeadlessRenderer(source, size, 90, theme, "best")) as renderer:
        shown = compose(Game(source), View(look=look, fixed_pose=pose), size)
        return Image.fromarray(renderer.picture(shown, 3))


def garden() -> maze.Maze:
    return maze.generate("prim", cells=(7, 7), seed=12, half_walls=0.5, wildcards=0.2)


def tour() -> None:
    with TemporaryDirectory() as folder:
        maze.save(garden(), path := Path(folder) / "garden.maze")
        options = ["--map", "--speed", "1.8", "--size", "448x252", "--fps", "14"]
        mazewalk(["record", str(path), *options, "-o", str(IMAGES / "tour.webp")])


def themes() -> None:
    demo = maze.load(DEMO)
    honeycomb = maze.generate(shape="hex", cells=(9, 9), seed=3, half_walls=0.25, wildcards=0.15)
    tiles = {
        "brick": frame(demo, Pose(6.9, 6.7, 35, -5), Look()),
        "hedge, from above": frame(demo, Pose(8.2, -0.6, 88, -42, 6.2), Look(), "hedge"),
        "ice": frame(honeycomb, Pose(4.0, 0.9, 75, -14, 1.35), Look(), "ice"),
        "textures off, glass on": frame(
            garden(), Pose(0.6, 0.6, 42, -12, 0.8), Look(textures=False, glass=True)
        ),
    }
    sheet(tiles, 2, "themes.jpg")


def gallery() -> None:
    def plan(source: maze.Maze, solved: bool) -> Image.Image:
        picture = draw_plan(source, (solved and maze.solve(source)) or ())[0]
        picture.thumbnail((300, 300), Image.Resampling.LANCZOS)
        return picture

    tiles = {name: plan(maze.generate(shape=name, cells=(12, 12), seed=1), True) for name in SHAPES}
    sheet(tiles, 5, "shapes.png")
    tiles = {name: plan(maze.generate(name, cells=(20, 20), seed=1), False) for name in ALGORITHMS}
    sheet(tiles, 4, "algorithms.png")
    x, y = np.meshgrid(np.linspace(-1.3, 1.3, 300), np.linspace(1.3, -1.3, 300))
    heart = (x**2 + y**2 - 1) ** 3 < x**2 * y**3
    masked = {
        name: maze.generate(shape=name, cells=(24, 24), seed=1, mask=heart)
        for name in ("square", "hex", "voronoi")
    }
    sheet({name: plan(with_gaps(each)[0], True) for name, each in masked.items()}, 3, "masks.png")


def photo() -> None:
    """A made-up photograph: in the editor, and on its way to being walked."""
    picture = photograph(maze.generate(shape="circle", cells=(11, 11), seed=4), (1200, 900))
    with TemporaryDirectory() as folder:
        picture.save(path := Path(folder) / "photo.jpg", quality=90)
        reading = read(path)
        mazewalk(["solve", str(path), "--over", "-o", str(solved := path.with_stem("solved"))])
        over = Image.open(solved).convert("RGB")
    assert reading.picture
    game, size = Game(reading.maze), (1100, 620)
    editor = Editor(Edits(game.maze), (0, 0), underlay=underlay_of(reading.picture, game.maze))
    with closing(HeadlessRenderer(game.maze, size, 90, "hedge", "best")) as renderer:
        shown = compose(game, View(editor=editor), size, partial(window_overlay, Bindings()))
        Image.fromarray(renderer.picture(shown, 1)).save(IMAGES / "editor.jpg", quality=85)
    width = game.maze.size[0]
    above = Pose(width / 2, -0.12 * width, 90, -47, 0.5 * width)
    tiles = {
        "a (simulated) photograph, solved": over.resize((400, 300), Image.Resampling.LANCZOS),
        "raised": frame(game.maze, above, Look(), "hedge", (400, 300)),
        "and walked": frame(game.maze, game.walker.pose, Look(), "hedge", (400, 300)),
    }
    sheet(tiles, 3, "photo.jpg")


def lens() -> None:
    game, size = Game(replace(garden(), start=42)), (1280, 720)
    game.look_by(14 - game.walker.pose.yaw, -6)
    view = View(lens=Lens(limit=len(frame_of(game, View(), size).order) - 2))
    shown = compose(game, view, size, partial(window_overlay, Bindings()))
    with closing(HeadlessRenderer(game.maze, size, 90, "brick", "best")) as renderer:
        pixels = renderer.picture(shown, 2)
    Image.fromarray(pixels).save(IMAGES / "lens.jpg", quality=88)


def painting() -> None:
    source, pose, small = garden(), Pose(0.6, 0.6, 42, -8), (420, 236)
    with closing(HeadlessRenderer(source, small, 90, "brick", "fast")) as renderer:
        count = len(renderer.plan(pose, PaintMode()).order)
    looks = {f"--paint {n}": Look(mode=PaintMode(limit=n)) for n in (count // 2, count - 8, count)}
    looks |= {
        "--wrong-order": Look(mode=PaintMode(wrong_order=True)),
        "--glass --wrong-order": Look(glass=True, mode=PaintMode(wrong_order=True)),
        "--glass": Look(glass=True),
    }
    tiles = {name: frame(source, pose, look, size=small) for name, look in looks.items()}
    sheet(tiles, 3, "painting.jpg")


def tree() -> None:
    """The first levels of a real tree: its lines so far, and the faces that they have taken in."""
    built = build_tree(outline_of(maze.generate(shape="voronoi", cells=(5, 5), seed=2)).faces.ends)
    depth = np.array([len(built.path_to(node)) for node in range(len(built.nodes))])
    placed_at = depth[built.node_of(np.arange(len(built.faces)))]
    inks = [f"rgb({r},{g},{b})" for r, g, b in (255 * order_colours(6)[:5]).astype(int)]
    side = 900
    tiles = {}
    for levels in (1, 2, 4, built.depth):
        pen = ImageDraw.Draw(page := Image.new("RGB", (side, side), "white"))
        strokes = [(built.ends, "#b4b4b4", 5)]
        for level in range(levels, 0, -1):
            lines = splitters(built, np.flatnonzero(depth == level), np.zeros(2), 9)
            ink = inks[min(level, len(inks)) - 1]
            strokes += [(lines, ink, 3), (built.ends[placed_at == level], ink, 7)]
        for ends, ink, width in strokes:
            for line in (ends * (side / 7, -side / 7) + side / 2).reshape(-1, 4).tolist():
                pen.line(line, ink, width)
        tiles[f"{levels} level{'s' * (levels > 1)}"] = page.reduce(3)
    sheet(tiles, 4, "tree.png")


def mouse() -> None:
    source = with_mouse_ends(maze.generate("prim", cells=(8, 8), seed=4, braid=0.3))
    script = IMAGES.parents[1] / "examples" / "flood_mouse.py"
    choice = RunnerChoice.of(Program.mouse(shlex.join([sys.executable, str(script)])), None)
    assert choice.program
    choice.recorded = attempt(source, choice.program, 30, None, print, filmed=True)
    game, size, tiles = Game(source, runner=choice), (640, 360), {}
    game.start_runner()
    while game.score.moves < 3:
        game.update(0.1)
    with closing(HeadlessRenderer(source, size, 90, "ice", "best")) as renderer:
        for name, view in {"its own view": View(), "--height 3.5": View(height=3.5)}.items():
            tiles[name] = Image.fromarray(
                renderer.picture(compose(game, view, size, film_overlay), 3)
            )
    sheet(tiles, 2, "mouse.jpg")


def lesson() -> None:
    with TemporaryDirectory() as folder:
        mazewalk(["tree", "-o", folder])
        slides = [Image.open(path).reduce(3) for path in sorted(Path(folder).iterdir())]
        whole = Image.open(max(Path(folder).iterdir())).reduce(2)
    write_gif(map(np.asarray, slides), IMAGES / "lesson.gif", slides[0].size, 0.8)
    sheet({f"slide {number}": slides[number - 1] for number in (3, 9, 15, 20)}, 2, "slides.png")
    whole.quantize(64, Image.Quantize.MAXCOVERAGE).save(IMAGES / "figure.png", optimize=True)


PICTURES: tuple[Callable[[], None], ...] = (
    tour,
    themes,
    gallery,
    photo,
    lens,
    painting,
    tree,
    mouse,
    lesson,
)

if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for make in PICTURES:
        if make.__name__ in sys.argv[1:] or not sys.argv[1:]:
            make()
