"""Play the web page in Chromium, with keys, a mouse and fingers.

The tests wait for conditions and never for a time, so they hold on a busy machine.
"""

import base64
import io
from itertools import product

import numpy as np
import pytest
from browser import chromium, open_page  # noqa: F401
from PIL import Image

import maze
from viewer.base.camera import Camera
from viewer.base.thing import Thing
from viewer.game.coins import coins_in
from viewer.game.walklog import read_log
from viewer.render.themes import load_theme
from viewer.web.page import write_page

TITLE = "<b>Zoë</b> & co"
CORRIDOR = "######\n#S  E#\n######\n"
# With reduced motion the coins do not turn, which spares the software renderer.
CALM = {"reduced_motion": "reduce"}
DESKTOP = {"device_scale_factor": 0.5, **CALM}
PHONE = {"viewport": {"width": 240, "height": 360}, "has_touch": True, "is_mobile": True, **CALM}
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null;"
FRAMES = """async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
}"""
COUNT_PAINTS = """
const clear = WebGL2RenderingContext.prototype.clear;
WebGL2RenderingContext.prototype.clear = function (what) {
    window.paints++;
    clear.call(this, what);
};"""
PAINTS_IN_THREE_FRAMES = """async () => {
    window.paints = 0;
    for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
    return paints;
}"""
AT_REST = """async () => {
    const before = JSON.stringify(mazewalk.pose);
    for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
    return before === JSON.stringify(mazewalk.pose);
}"""


def written(folder, plan, things=lambda loaded: ()):
    """Write the page of a text maze, beside that text."""
    (folder / "maze.txt").write_text(plan)
    loaded = maze.load(folder / "maze.txt")
    write_page(loaded, folder / "maze.html", load_theme("brick"), things(loaded), TITLE)
    return folder / "maze.html"


@pytest.fixture(scope="module")
def corridor(tmp_path_factory):
    """A page whose walker faces east along four rooms, with a coin in the third."""
    return written(tmp_path_factory.mktemp("page"), CORRIDOR, lambda loaded: coins_in(loaded, [2]))


def pose(tab):
    return tab.evaluate("mazewalk.pose")


def until(tab, condition):
    tab.wait_for_function(f"() => {condition}")


def hold(tab, key, condition):
    tab.keyboard.down(key)
    until(tab, condition)
    tab.keyboard.up(key)


def come_to_rest(tab):
    assert any(tab.evaluate(AT_REST) for _ in range(60)), "the walker keeps moving"


def picture(tab):
    encoded = tab.evaluate("mazewalk.picture()").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"))


def saved(tab, key):
    with tab.expect_download() as download:
        tab.keyboard.press(key)
    return download.value


def fingers(tab):
    """Return a function that sends a touch event, with each finger as id=(x, y)."""
    session = tab.context.new_cdp_session(tab)

    def touch(kind, **places):
        points = [{"id": ord(name), "x": x, "y": y} for name, (x, y) in places.items()]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    return touch


def test_a_walk_by_keys_has_an_ending_and_a_log_that_replays(corridor, open_page):
    tab = open_page(corridor, **DESKTOP)
    start = pose(tab)
    assert tab.inner_text("#welcome h1") == TITLE
    hold(tab, "KeyW", "mazewalk.arrived")
    tab.get_by_text("A perfect walk!").wait_for()
    assert tab.inner_text("#card dl").split()[2:] == [
        *("Moves", "3", "fewest", "3"),
        *("Coins", "1", "of", "1"),
    ]

    download = saved(tab, "KeyL")
    assert download.suggested_filename == "b-Zoë-b-co-walk.csv"
    rows, warnings = read_log(download.path(), maze.load(corridor.with_suffix(".txt")))
    assert not warnings
    assert rows[[0, -1], 1] == pytest.approx([start["x"], pose(tab)["x"]])

    tab.keyboard.press("Enter")
    until(tab, "!mazewalk.arrived")
    assert pose(tab) == start
    tab.get_by_text("0 / 1").wait_for()
    tab.keyboard.press("KeyH")
    hold(tab, "ArrowUp", "mazewalk.arrived")
    tab.get_by_text("Helped by the hint").wait_for()
    assert tab.inner_text("#verdict") == "Maze solved!"
    tab.keyboard.press("Escape")
    tab.evaluate(FRAMES, 3)
    assert tab.is_hidden("#card") and tab.evaluate("mazewalk.arrived")

    # A walk that begins in the exit has no ending.
    at_exit = pose(tab)
    tab.keyboard.press("Home")
    tab.evaluate("pose => { mazewalk.pose = pose }", at_exit)
    tab.evaluate(FRAMES, 3)
    assert tab.is_hidden("#card") and tab.evaluate("mazewalk.arrived")


def test_keys_and_the_mouse_steer_and_the_switches_change_the_picture(corridor, open_page):
    tab = open_page(corridor, before=COUNT_PAINTS, **DESKTOP)
    start = pose(tab)
    whole = picture(tab)
    assert np.array_equal(Image.open(saved(tab, "KeyP").path()).convert("RGB"), whole)
    for key in ("KeyT", "KeyH", "KeyB"):
        tab.keyboard.press(key)
        assert not np.array_equal(picture(tab), whole), key
        tab.keyboard.press(key)
        assert np.array_equal(picture(tab), whole), key

    tab.keyboard.press("KeyB")
    tab.get_by_role("slider").press("End")
    until(tab, r"/^([1-9]\d*) of \1$/.test(document.getElementById('painted').textContent)")
    assert np.array_equal(picture(tab), whole)
    tab.get_by_role("slider").press("Home")
    tab.keyboard.press("BracketRight")
    until(tab, "document.getElementById('painted').textContent.startsWith('1 of ')")
    # A Russian keyboard has a letter in the place of ], and a German Mac types [ with Alt.
    tab.dispatch_event("body", "keydown", {"code": "BracketRight", "key": "ъ"})
    until(tab, "document.getElementById('painted').textContent.startsWith('2 of ')")
    tab.dispatch_event("body", "keydown", {"code": "Digit5", "key": "[", "altKey": True})
    until(tab, "document.getElementById('painted').textContent.startsWith('1 of ')")
    assert not np.array_equal(picture(tab), whole)
    tab.get_by_role("button", name="Close the slider").click()

    # On a French keyboard, the key in the place of A is marked Q. Losing the focus lets go of it.
    tab.dispatch_event("body", "keydown", {"code": "KeyA", "key": "q"})
    until(tab, f"mazewalk.pose.y > {start['y']}")
    tab.keyboard.down("ArrowLeft")
    until(tab, "mazewalk.pose.yaw > 1")
    tab.evaluate("dispatchEvent(new Event('blur'))")
    come_to_rest(tab)

    # Alt+Home is the browser's, and does not go back to the start.
    tab.dispatch_event("body", "keydown", {"code": "Home", "key": "Home", "altKey": True})
    assert pose(tab) != start

    tab.mouse.click(100, 100)
    until(tab, "document.pointerLockElement")
    tab.evaluate("mazewalk.pose = {yaw: 180, pitch: 0}")
    tab.dispatch_event("#view", "mousemove", {"movementX": 50, "movementY": -50})
    assert pose(tab)["yaw"] < 180 and pose(tab)["pitch"] > 0

    refusal = "pose => { try { mazewalk.pose = pose } catch (error) { return error.message } }"
    assert "in no room" in tab.evaluate(refusal, {"x": 99})
    assert "yaw must be a number" in tab.evaluate(refusal, {"yaw": "north"})

    # A still view is painted again only while it shows something that turns, such as the coin.
    tab.emulate_media(reduced_motion="no-preference")
    assert any(tab.evaluate(PAINTS_IN_THREE_FRAMES) == 0 for _ in range(4))
    tab.evaluate("pose => { mazewalk.pose = pose }", start)
    assert tab.evaluate(PAINTS_IN_THREE_FRAMES) >= 3


def test_two_thumbs_work_at_once_and_survive_a_turn_and_a_lost_context(corridor, open_page):
    tab = open_page(corridor, device_scale_factor=2, **PHONE)
    start = pose(tab)
    touch = fingers(tab)
    touch("Start", a=(60, 300))
    touch("Start", a=(60, 300), b=(200, 300))
    touch("Move", a=(100, 300), b=(170, 300))
    until(tab, f"mazewalk.pose.y < {start['y']} && mazewalk.pose.yaw > 5")
    assert tab.is_visible("#stick")
    touch("End", b=(170, 300))

    # A second finger presses a button while the first is still down.
    button = tab.get_by_role("button", name="Hint").bounding_box()
    on_button = button["x"] + 20, button["y"] + 20
    touch("Start", a=(100, 300), b=on_button)
    touch("End", b=on_button)
    tab.get_by_role("button", name="Hint", pressed=True).wait_for()
    assert tab.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert picture(tab).shape == (720, 480, 3)

    tab.set_viewport_size({"width": 300, "height": 160})
    tab.locator("#stick").wait_for(state="hidden")
    touch("End")
    come_to_rest(tab)
    before = picture(tab)
    assert before.shape == (320, 600, 3)

    tab.evaluate("""() => {
        const context = document.getElementById("view").getContext("webgl2");
        window.loser = context.getExtension("WEBGL_lose_context");
        loser.loseContext();
    }""")
    tab.get_by_text("The picture was lost").wait_for()
    tab.evaluate("loser.restoreContext()")
    tab.get_by_text("The picture is back").wait_for()
    # The shadow map is painted afresh round the walker, which changes the rounding.
    assert np.abs(picture(tab).astype(int) - before).max() <= 2


def test_a_coin_is_not_taken_through_a_wall(tmp_path, open_page):
    plan = "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n"
    coins = [Thing(0.5, 0.9, "coin"), Thing(1.5, 1.5, "coin")]
    tab = open_page(written(tmp_path, plan, lambda loaded: coins), **DESKTOP)
    tab.evaluate("mazewalk.move(0, -1), mazewalk.move(0, 0.3), mazewalk.move(1, 0)")
    tab.get_by_text("1 / 2").wait_for()
    tab.evaluate("mazewalk.move(0, -1), mazewalk.move(-1, 0.2)")
    tab.get_by_text("A perfect walk!").wait_for()
    assert tab.inner_text("#final-coins") == "2"


@pytest.mark.parametrize(
    ("device", "advice"),
    [({"java_script_enabled": False}, "JavaScript"), ({"before": NO_WEBGL}, "no WebGL 2")],
)
def test_a_page_that_cannot_run_shows_the_plan_and_advice(corridor, open_page, device, advice):
    tab = open_page(corridor, wait=False, **device)
    tab.get_by_text(advice).wait_for()
    assert tab.get_by_role("img", name="The plan of the maze").is_visible()
    assert tab.get_by_role("heading").all_inner_texts() == [TITLE]
    assert tab.get_by_role("button").count() == 0


def test_the_resolution_follows_the_speed_of_the_phone(corridor, open_page):
    tab = open_page(corridor, before=NO_WEBGL, wait=False)
    # Each phone in turn paints for a minute. A frame's cost grows with its pixels, and a screen
    # shows at most so many frames a second.
    phones = [(0.001, 60), (0.006, 60), (0.03, 60), (0.001, 60), (0.001, 30)]
    simulation = """async (phones) => {
        const resolution = new (await import("resolution.js")).Resolution();
        return phones.map(([cost, rate]) => {
            const frames = [];
            for (let clock = 0; clock < 60; clock += frames.at(-1)[1]) {
                const density = resolution.density(3);
                frames.push([density, Math.max(cost * density ** 2, 1 / rate)]);
                resolution.record(frames.at(-1)[1], 3);
            }
            return frames.sort(([a], [b]) => a - b)[frames.length >> 1];
        });
    }"""
    medians = tab.evaluate(simulation, phones)
    fast, middling, slow, fast_again, saving_power = [density for density, _ in medians]
    assert fast == fast_again == 3
    assert 1 > slow > 0.8 and 2 > middling > 1.5 and saving_power > 1
    assert all(seconds < 1 / 25 for _, seconds in medians)


def test_the_rising_camera_ends_with_the_whole_maze_on_the_stage(corridor, open_page):
    tab = open_page(corridor, before=NO_WEBGL, wait=False)
    framing = """async ([box, stage]) => {
        const { cameraAbove, seenFrom } = await import("overhead.js");
        const camera = cameraAbove(box, new DOMRect(...stage));
        return [camera, seenFrom(camera)(box[0], box[1])];
    }"""
    rng = np.random.default_rng(0)
    for _ in range(20):
        width, height = rng.uniform(6, 24, 2).tolist()
        stage = [*rng.uniform(0, 20, 2).tolist(), *rng.uniform(100, 160, 2).tolist()]
        found, pixel = tab.evaluate(framing, [[-width, -height, width, height], stage])
        angles = np.radians([found["yaw"], found["pitch"]])
        half = np.tan(np.radians(found["fov"] / 2))
        camera = Camera(found["x"], found["y"], found["z"], *angles, half, half * 180 / 320)
        corners = product((-width, width), (-height, height), (1, 0))
        pixels = np.array([camera.pixel_of(*corner, (320, 180)) for corner in corners])
        assert pixel == pytest.approx(pixels[0])
        fractions = (pixels - stage[:2]) / stage[2:]
        assert fractions.min() > 0 and fractions.max() < 1
        assert np.ptp(fractions, axis=0).max() > 0.9
