"""The exported course: the time to write it, its size, its first figure, its sliders and its idle cost."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.report import Row, report
from tools.harness import IDLE, ROOT, chromium

_FIRST_PAINT = "addEventListener('painted', () => (window.painted_ ??= performance.now()))"
_WATCH_FREEZES = """() => {
    const freezes = (window.freezes_ = [0, 0]);
    const note = (list) => freezes.push(...list.getEntries().map(({ duration }) => duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
}"""
# Moves the slider at every frame, back and forth over all its stops, and gives the frames a second.
_SLIDE = """async (range) => {
    const [start, last] = [await new Promise(requestAnimationFrame), Number(range.max)];
    let [now, frames] = [start, 0];
    for (; now < start + 1000; frames += 1) {
        range.value = Math.abs(((frames + last) % (2 * last)) - last);
        range.dispatchEvent(new Event("input", { bubbles: true }));
        now = await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (now - start);
}"""


def exporting(folder: Path) -> Iterator[Row]:
    seconds = []
    for name in ("course.html", "again.html"):
        start = time.perf_counter()
        command = [sys.executable, "-c", "from lsr.cli import main; main()", "export", "-o", folder / name]
        subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.DEVNULL)
        seconds.append(time.perf_counter() - start)
    first, second = ((folder / name).read_bytes() for name in ("course.html", "again.html"))
    yield Row(
        "Export the whole course, from a cold start", f"{min(seconds):.0f} s, {len(first) / 1e6:.1f} MB"
    )
    yield Row("A second export", "the same bytes" if first == second else "**differs**")


def opened(browser: Browser, path: Path) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(_FIRST_PAINT)
    page.goto(path.as_uri())
    page.wait_for_function("window.painted_")
    return page


def busy_share(page: Page, seconds: float = 3) -> float:
    """The share of the time in which the page's thread works, while nobody touches it."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")

    def worked() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    before = worked()
    page.wait_for_timeout(1000 * seconds)
    return (worked() - before) / seconds


def reading(browser: Browser, path: Path) -> Iterator[Row]:
    waits = []
    for _ in range(5):
        page = opened(browser, path)
        waits.append(page.evaluate("window.painted_") / 1000)
        page.context.close()
    yield Row("First figure, from disk (median of 5)", f"{statistics.median(waits):.2f} s")
    page = opened(browser, path)
    stages, rates = page.locator(".stage").all(), []
    yield Row("Figures mounted on opening", f"{page.locator('.lsr').count()} of {len(stages)}")
    page.evaluate(_WATCH_FREEZES)
    for stage in stages:
        stage.scroll_into_view_if_needed()
        stage.locator(".figure").wait_for(state="attached")
        page.wait_for_timeout(200)  # the next figure may be near enough to mount too
        page.wait_for_function(IDLE)
        rates += [slider.evaluate(_SLIDE) for slider in stage.locator(".controls input").all()]
    summary = f"median {statistics.median(rates):.0f}, slowest {min(rates):.0f}"
    yield Row(f"Frames a second, moving each of {len(rates)} sliders at every frame", summary)
    longest, second = sorted(page.evaluate("window.freezes_"))[:-3:-1]
    yield Row("The longest pause while scrolling, and the next longest", f"{longest:.0f} ms, {second:.0f} ms")
    page.get_by_role("button", name="Play").first.click()
    stages[0].scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    yield Row(
        "Busy time with every figure mounted, and a player left running off screen", f"{busy_share(page):.1%}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        written = list(exporting(Path(scratch)))
        with chromium() as started:
            report([*written, *reading(started, Path(scratch) / "course.html")])
