"""How quickly the pages answer in headless Chromium, beside an empty Streamlit page with the same options.

Response: from a click on "Draw again" (a new seed, so nothing is cached) to the frame that shows the new
data; the median of 15. Frames: the share of animation frames that follow the one before within 25 ms, so
that none was dropped at 60 Hz, during a real mouse drag or playback. Launch: from starting the process to
the first figure in an open browser; the median of 3.
"""

import math
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.report import Row, report
from tools.harness import Visitor, chromium, serve

EMPTY = "benchmarks/empty_page.py"
SETTINGS = {"defaults": {}, "k = 6, N = 2,000": {"k": 6, "n": 2000}}
FIGURES = {"": "home", "halfspaces": "halfspace", "tournament": "tournament", "proper": "proper"}

_TIME_FIGURE = """(button, kind) => new Promise((resolve) => {
    const figures = [...document.querySelectorAll("*")].flatMap((node) => node.shadowRoot ?? []);
    const node = figures.map((root) => root.querySelector(`[data-kind=${kind}]`)).find(Boolean);
    const [before, start] = [node.figure.data, performance.now()];
    node.addEventListener("painted", () => node.figure.data !== before && resolve(performance.now() - start));
    button.click();
})"""
_TIME_TEXT = """(button) => new Promise((resolve) => {
    const read = () => document.querySelector("[data-testid=stText]").textContent;
    const [before, start] = [read(), performance.now()];
    const look = () => (read() === before ? requestAnimationFrame(look) : resolve(performance.now() - start));
    button.click();
    look();
})"""
_RECORD_FRAMES = """() => {
    const frames = (window.frames_ = []);
    requestAnimationFrame(function note(now) { frames.push(now); requestAnimationFrame(note); });
}"""
_COUNT_UPDATES = """(node) => {
    window.drawn_ = new Set();
    node.addEventListener("painted", () => window.drawn_.add(node.figure.data));
}"""
_FIRST_PAINT = "addEventListener('painted', () => (window.painted_ = true))"


def response(page: Page, script: str, kind: str = "", label: str = "Draw again") -> float:
    times = []
    for _ in range(17):
        page.wait_for_timeout(400)
        times.append(page.get_by_role("button", name=label).first.evaluate(script, kind))
    return median(times[2:])


def smoothness(work: str, visitor: Visitor, act: Callable[[], None], runs: list[object]) -> Row:
    runs.clear()
    visitor.page.evaluate(_RECORD_FRAMES)
    act()
    frames, reruns = visitor.page.evaluate("window.frames_"), len(runs)
    visitor.page.mouse.up()
    on_time = sum(later - earlier < 25 for earlier, later in pairwise(frames))
    share = on_time / (len(frames) - 1)
    measured = f"{share:.1%} of {len(frames) - 1} frames on time, {reruns} reruns"
    return Row(f"Frames: {work}", measured, "95%, no reruns", share >= 0.95 and reruns == 0)


def circle(visitor: Visitor, handle: str) -> None:
    x, y = visitor.centre(visitor.handle(handle))
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    for step in range(200):
        visitor.page.mouse.move(x + 70 * math.sin(step / 15), y + 70 * (1 - math.cos(step / 15)))


def play(visitor: Visitor) -> None:
    visitor.page.get_by_label("Speed").select_option("4")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.wait_for_timeout(3000)


def frames(visitor: Visitor) -> Iterator[Row]:
    runs: list[object] = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", runs.append))
    for path, handle in [("", "row-0"), ("tournament", "x"), ("tournament", "boundary"), ("proper", "row-0")]:
        visitor.open(path, k=6, n=2000)
        yield smoothness(
            f"dragging {handle} on /{path}", visitor, lambda name=handle: circle(visitor, name), runs
        )
    for path, view in [("halfspaces", "learn"), ("proper", "ellipsoid")]:
        visitor.open(path, k=6, n=2000, view=view)
        yield smoothness(f"playing /{path}", visitor, lambda: play(visitor), runs)


def updates_a_second(visitor: Visitor) -> float:
    box = visitor.control("eta").locator("input[type=range]").bounding_box() or {}
    visitor.figure("home").evaluate(_COUNT_UPDATES)
    visitor.page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    visitor.page.mouse.down()
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 3:  # one way only, so that no value is cached
        visitor.page.mouse.move(
            box["x"] + 8 + (box["width"] - 16) * elapsed / 3, box["y"] + box["height"] / 2
        )
    count = visitor.page.evaluate("window.drawn_.size")
    visitor.page.mouse.up()
    return count / elapsed


def launch_seconds(browser: Browser, script: str, ready: str) -> float:
    page = browser.new_page()
    page.add_init_script(_FIRST_PAINT)
    start = time.perf_counter()
    with serve(script=script) as server:
        page.goto(server.url)
        page.wait_for_function(ready)
        seconds = time.perf_counter() - start
        page.close()
    return seconds


def compared(work: str, ours: float, empty: float, most: int) -> Row:
    return Row(work, f"{ours:.0f} ms, {ours / empty:.1f}× the empty page", f"{most}×", ours <= most * empty)


def measure() -> Iterator[Row]:
    with chromium() as browser:
        text = "document.querySelector('[data-testid=stText]')"
        starts = [
            (launch_seconds(browser, EMPTY, text), launch_seconds(browser, "app.py", "window.painted_"))
            for _ in range(3)
        ]
        peer, ours = map(median, zip(*starts, strict=True))
        yield Row(
            "Launch to first figure",
            f"{ours:.2f} s, {ours / peer:.1f}× the empty page",
            "2×",
            ours <= 2 * peer,
        )
        with serve(script=EMPTY) as server:
            page = browser.new_page()
            page.goto(server.url)
            page.get_by_test_id("stText").wait_for()
            empty = response(page, _TIME_TEXT)
            page.close()
        yield Row("Response: the empty page", f"{empty:.0f} ms")
        with serve() as server:
            visitor = Visitor(browser, server.url)
            for name, settings in SETTINGS.items():
                for path, kind in FIGURES.items():
                    ours = response(visitor.open(path, **settings).page, _TIME_FIGURE, kind)
                    yield compared(f"Response: /{path}, {name}", ours, empty, 3)
                rate = updates_a_second(visitor.open("", **settings))
                yield Row(f"Updates while η is dragged, {name}", f"{rate:.1f} a second", "8", rate >= 8)
            for view, kind in [("disagreement", "cones"), ("area", "surface")]:
                ours = response(visitor.open("cones", view=view).page, _TIME_FIGURE, kind)
                yield compared(f"First estimate: /cones, {view}", ours, empty, 5)
            yield from frames(visitor)


if __name__ == "__main__":
    report(measure())
