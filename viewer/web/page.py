"""Write the web page: fill `page.html` with the style, the scripts and the baked maze."""

import html
import json
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from string import Template

from PIL import Image

from maze.base.errors import MazeError
from maze.base.files import PathLike, whole_file
from maze.formats.raster.plan import draw_plan
from maze.model.maze import Maze
from viewer.base.thing import Thing
from viewer.render.themes import Theme
from viewer.web.colours import COLOURS, css_variables
from viewer.web.constants import FROM_PYTHON
from viewer.web.course import bake_course
from viewer.web.packing import data_url
from viewer.web.scenery import bake_scenery

PAGE = ".html"
MOST_ROOMS = 40_000  # A larger maze makes a page that is too heavy for a phone.
PLAN_COLOURS = 16  # A plan has only a few colours, and with a palette its file is far smaller.
FOLDER = Path(__file__).parent


def is_page(path: PathLike) -> bool:
    """Return whether a file's name asks for a web page."""
    return Path(path).suffix.lower() == PAGE


def check_room_count(count: int, path: PathLike, is_estimate: bool = False) -> None:
    """Raise an error if a maze of this many rooms is too large for a page."""
    if count > MOST_ROOMS:
        about = "about " if is_estimate else ""
        raise MazeError(
            f"{about}{count:,} rooms are more than a web page's limit of {MOST_ROOMS:,}; "
            "make a smaller maze, or write .maze and walk that with mazewalk view",
            str(path),
        )


def write_page(
    maze: Maze, path: PathLike, theme: Theme, things: Sequence[Thing] = (), title: str | None = None
) -> None:
    """Write one HTML file in which the maze can be walked. Its title is its name by default."""
    check_room_count(maze.room_count, path)
    baked = {"scenery": bake_scenery(maze, theme, things), "course": bake_course(maze, things)}
    page = Template(_source("page.html")).substitute(
        title=html.escape(title or Path(path).stem),
        backdrop=COLOURS["BACKDROP"],
        style=css_variables() + _source("page.css"),
        plan=_plan_url(maze),
        data=_json_element('type="application/json" id="baked"', baked),
        scripts=script_elements(first="main.js"),
    )
    with whole_file(path) as draft:
        draft.write_bytes(page.encode(errors="replace"))  # A file's name may not be valid text.


def _source(name: str) -> str:
    """Return the text of a file that lies beside this module."""
    return (FOLDER / name).read_text(encoding="utf-8")


def _plan_url(maze: Maze) -> str:
    """Return a picture of the maze from above, for a reader that cannot run the scripts."""
    plan, _ = draw_plan(maze)
    file = BytesIO()
    small = plan.convert("RGB").reduce(2)  # The plan is sized for print, which is too fine here.
    small.quantize(PLAN_COLOURS, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return data_url("image/png", file.getvalue())


def _json_element(attributes: str, value: object) -> str:
    """Return a script element that holds JSON. It has no `<`, so no text in it can end it."""
    text = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f"<script {attributes}>{text}</script>"


def script_elements(first: str) -> str:
    """Return the elements that hold every module and start the one named `first`.

    Each module becomes a data URL, which has no folder for "./name.js" to be in. So that is
    shortened to "name.js", and an import map tells the browser which URL the name stands for.
    """
    urls = {}
    for module in sorted(FOLDER.glob("js/*.js")):
        code = _source(f"js/{module.name}").replace('from "./', 'from "')
        code = code.replace("{/* FROM_PYTHON */}", json.dumps(FROM_PYTHON, indent=2))
        code += f"//# sourceURL={module.name}\n"  # A debugger shows this name instead of the URL.
        urls[module.name] = data_url("text/javascript;charset=utf-8", code.encode())
    import_map = _json_element('type="importmap"', {"imports": urls})
    return f'{import_map}\n<script type="module">import "{first}";</script>'
