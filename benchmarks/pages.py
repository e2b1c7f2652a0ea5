"""How quickly the pages answer in headless Chromium, beside the last release and an empty Streamlit page.

Response: from a click that draws a new seed, so that nothing is cached, to the frame that shows the new data,
timed inside the page; the median of 15, taken in turn with the release's. Where plotly draws, the time until it
has finished is given too. Frames: the share of animation frames that follow the one before within 25 ms, so that
none was dropped at 60 Hz, during a real mouse drag or playback. Launch: from starting the process to the first
figure in an open browser; the median of 5.
"""

import math
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page

import lsr
from benchmarks.released import released, start
from benchmarks.report import Row, report
from tools.harness import IDLE, ROOT, Visitor, chromium, serve

EMPTY = "benchmarks/empty_page.py"
REPEATS = 15
LINKS = [
    *((path, {"n": 40}) for path in ("", "noise", "halfspaces", "tournament", "proper")),
    ("cones", {"cones": "random"}),
]
# A page, its view and a handle.
DRAGS = [
    ("", "", "row-0"),
    ("tournament", "repair", "x"),
    ("tournament", "turn", "boundary"),
    ("proper", "puzzle", "row-0"),
]

# The last release calls its board `figure`.
_TIME_FIGURE = """(button) => new Promise((resolve) => {
    const node = document.querySelector(".figure");
    const board = node.board ?? node.figure;
    const [before, start, times] = [board.data, performance.now(), []];
    const look = () => {
        if (board.data === before) return;
        times[0] ??= performance.now() - start;
        if (!node.querySelector(".chart[aria-busy=true]")) resolve([times[0], performance.now() - start]);
    };
    for (const type of ["painted", "charted"]) node.addEventListener(type, look);
    button.click();
})"""
_RECORD_FRAMES = """() => {
    const frames = (window.frames_ = []);
    requestAnimationFrame(function note(now) { frames.push(now); requestAnimationFrame(note); });
}"""
_FIRST_PAINT = "addEventListener('painted', () => (window.painted_ ??= performance.now()))"


def response(page: Page) -> list[float]:
    page.wait_for_timeout(250)
    times = page.get_by_role(
        "button", name=re.compile("Draw again|New customers"), include_hidden=True
    ).first.evaluate(_TIME_FIGURE)
    page.wait_for_timeout(100)
    page.wait_for_function(IDLE)
    return times


def responses(browser: Browser, release: Path) -> Iterator[Row]:
    with start(release) as old, start(ROOT) as new:
        pages = [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2)]
        time.sleep(40)  # both get ready in the background
        for path, settings in LINKS:
            for page, server in zip(pages, (old, new), strict=True):
                page.goto(f"{server.url}/{path}?{urlencode(settings)}")
                page.locator("canvas").first.wait_for()
                page.wait_for_timeout(1000)
                page.wait_for_function(IDLE)
            times = [[response(page) for page in pages] for _ in range(REPEATS + 1)][1:]
            before, painted, charted = (
                median(row[a][b] for row in times) for a, b in [(0, 0), (1, 0), (1, 1)]
            )
            measured = f"{painted:.0f} ms, {painted / before:.2f}× the release's {before:.0f} ms"
            if pages[1].locator(".chart").count():
                measured += f"; with its charts {charted:.0f} ms, {charted / before:.2f}×"
            yield Row(f"Response: /{path}?{urlencode(settings)}", measured)
        for page in pages:
            page.close()


def smoothness(work: str, visitor: Visitor, act: Callable[[], None]) -> Row:
    visitor.page.evaluate(_RECORD_FRAMES)
    act()
    frames = visitor.page.evaluate("window.frames_")
    visitor.page.mouse.up()
    on_time = sum(later - earlier < 25 for earlier, later in pairwise(frames))
    return Row(f"Frames: {work}", f"{on_time / (len(frames) - 1):.1%} of {len(frames) - 1} on time")


def circle(visitor: Visitor, handle: str) -> None:
    x, y = visitor.centre(visitor.handle(handle))
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    for step in range(150):
        visitor.page.mouse.move(x + 70 * math.sin(step / 15), y + 70 * (1 - math.cos(step / 15)))


def play(visitor: Visitor) -> None:
    visitor.mount.get_by_role("button", name="Play").click()
    visitor.page.wait_for_timeout(2500)


def frames(browser: Browser, _release: Path) -> Iterator[Row]:
    with start(ROOT) as server:
        visitor = Visitor(browser, server.url)
        time.sleep(40)
        for k in (6, 20):
            for path, view, handle in DRAGS:
                visitor.open(path, k=k, n=2000).at(view)
                work = f"dragging {handle} on /{path}, k = {k}"
                yield smoothness(work, visitor, lambda name=handle: circle(visitor, name))
        visitor.open("cones", cones="random", faces=16)
        yield smoothness("dragging u1 on /cones, 16 faces", visitor, lambda: circle(visitor, "u1"))
        for path, view in [("halfspaces", "learn"), ("proper", "ellipsoid")]:
            visitor.open(path, n=2000).at(view)
            yield smoothness(f"playing /{path}", visitor, lambda: play(visitor))
        visitor.page.close()


def launch_seconds(browser: Browser, starting: Any, ready: str, link: str = "") -> float:
    page = browser.new_page()
    page.add_init_script(_FIRST_PAINT)
    begin = time.perf_counter()
    with starting as server:
        page.goto(f"{server.url}/{link}")
        page.wait_for_function(ready)
        seconds = time.perf_counter() - begin
        page.close()
    return seconds


def launches(browser: Browser, release: Path) -> Iterator[Row]:
    def once() -> list[float]:
        empty = launch_seconds(browser, serve(script=EMPTY), "document.querySelector('[data-testid=stText]')")
        apps = [(release, ""), (ROOT, ""), (ROOT, "?d=2")]
        return [
            empty,
            *(launch_seconds(browser, start(folder), "window.painted_", link) for folder, link in apps),
        ]

    empty, *apps = map(median, zip(*(once() for _ in range(5)), strict=True))
    for name, seconds in zip(("last release", "the story", "the overview"), apps, strict=True):
        yield Row(
            f"Launch to first figure: {name}", f"{seconds:.2f} s, {seconds / empty:.2f}× the empty page"
        )


def saved(browser: Browser, _release: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for link in ("/", "/tournament", "/?k=20&n=2000", "/tournament?k=20"):
            lsr.figure(link).save(path := Path(folder, "figure.html"))
            page = browser.new_page()
            page.add_init_script(_FIRST_PAINT)
            page.goto(path.as_uri())
            drawn = page.wait_for_function("window.painted_").json_value()
            yield Row(
                f"Saved page of {link}", f"{path.stat().st_size / 1000:.0f} kB, drawn in {drawn:.0f} ms"
            )
            page.close()


if __name__ == "__main__":
    parts = [
        part
        for part in (launches, responses, frames, saved)
        if part.__name__ in (sys.argv[1:] or [part.__name__])
    ]
    with chromium() as browser, released() as release:
        report(row for part in parts for row in part(browser, release))
