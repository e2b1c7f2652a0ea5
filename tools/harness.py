"""Start the real app on loopback and drive it in Chromium. For tests, benchmarks and pictures."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import Browser, Locator, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
Point = tuple[float, float]


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def chromium_path() -> str | None:
    """Set CHROMIUM to use a browser that is not on the PATH."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command: Sequence[str], port: int, cwd: Path = ROOT) -> Iterator[Server]:
    """Run a command for the length of the block, once it listens on this loopback port."""
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                break
            time.sleep(0.02)
        else:
            raise RuntimeError(f"{command} ended before it listened")
        yield Server(port, process)
    finally:
        process.terminate()
        process.wait()


def serve(*flags: str, script: str = "app.py", port: int | None = None) -> Any:
    port = port or free_port()
    local = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    return running([sys.executable, "-m", "streamlit", "run", script, *local, *flags], port)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)


class Visitor:
    """One browser tab. `page` is Playwright's; `faults` collects script errors and outside requests."""

    def __init__(self, browser: Browser, url: str, **options: Any) -> None:
        self.url, self.faults = url, list[str]()
        self.page = browser.new_page(**{"viewport": {"width": 1366, "height": 768}, **options})
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self._check_address(request.url))

    def _check_address(self, address: str) -> None:
        if address.startswith("http") and urlsplit(address).hostname != "127.0.0.1":
            self.faults.append(f"outside request to {address}")

    def open(self, path: str = "", **settings: object) -> "Visitor":
        self.page.goto(f"{self.url}/{path}?{urlencode(settings)}")
        self.page.wait_for_selector(".st-key-page")
        return self.settle()

    def settle(self) -> "Visitor":
        """Wait until the server has been idle for a moment, so that all is drawn."""
        for _ in range(3):
            self.page.wait_for_timeout(130)
            self.page.wait_for_selector(_IDLE, state="attached", timeout=60_000)
        self.faults += self.page.get_by_test_id("stException").all_inner_texts()
        self.faults += self.page.locator(".st-key-failure").all_inner_texts()
        return self

    @property
    def settings(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def figure(self, kind: str) -> Locator:
        return self.page.locator(f".figure[data-kind={kind}]").first

    def data(self, kind: str) -> Any:
        """What the figure is drawing."""
        return self.figure(kind).evaluate("node => node.figure.data")

    def numbers(self, kind: str) -> dict[str, str]:
        tiles = self.figure(kind).locator(".numbers > div")
        tiles.first.wait_for()
        return {tile.locator("dt").inner_text(): tile.locator("b").inner_text() for tile in tiles.all()}

    def control(self, name: str) -> Locator:
        return self.page.locator(f'.control[data-name="{name}"]')

    def set(self, name: str, value: object) -> "Visitor":
        """Change a control as a person would: type into it, choose from it or click it."""
        control = self.control(name)
        kind = control.get_attribute("class") or ""
        if "menu" in kind:
            control.locator("select").select_option(str(value))
        elif "tabs" in kind:
            control.locator(f'button[value="{value}"]').click()
        else:
            control.locator("input[type=number]").fill(str(value))
            control.locator("input[type=number]").press("Enter")
        return self.settle()

    def click(self, label: str) -> "Visitor":
        self.page.get_by_role("button", name=label, exact=True).first.click()
        return self.settle()

    def handle(self, name: str) -> Locator:
        return self.page.locator(f'[data-handle="{name}"]')

    def centre(self, target: Locator) -> Point:
        box = target.bounding_box()
        if box is None:
            raise LookupError(f"{target} is not on screen")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, handle: str, by: Point, release: bool = True) -> "Visitor":
        x, y = self.centre(self.handle(handle))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + by[0], y + by[1], steps=8)
        if release:
            self.page.mouse.up()
        return self.settle()
