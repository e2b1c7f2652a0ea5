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

from playwright.sync_api import Browser, BrowserContext, Locator, sync_playwright

from lsr.topics.contents import PAGES, START

SCREEN = {"width": 1366, "height": 768}
# Chromium draws parts of its own window as web pages, which costs more than ours do.
_WINDOW_PARTS = "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
PATIENCE_MS = 120_000
ROOT = Path(__file__).resolve().parent.parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
IDLE = """() => !document.querySelector(`[data-testid=stApp]:not([data-test-script-state=notRunning]),
    .lsr[aria-busy=true], .lsr .chart[aria-busy=true]:not([hidden]), .st-key-figure:not(:has(.figure, .slide .alone))`)"""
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
        yield playwright.chromium.launch(
            executable_path=chromium_path(), args=[*QUIET, f"--disable-features={_WINDOW_PARTS}"]
        )


class Visitor:
    """One browser tab. `page` is Playwright's; `faults` collects script errors and outside requests."""

    def __init__(self, browser: Browser | BrowserContext, url: str, **options: Any) -> None:
        self.url, self.faults = url, list[str]()
        own_window = isinstance(browser, Browser)
        self.page = browser.new_page(**({"viewport": SCREEN, **options} if own_window else {}))
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self._check_address(request.url))

    def _check_address(self, address: str) -> None:
        if address.startswith("http") and urlsplit(address).hostname != "127.0.0.1":
            self.faults.append(f"outside request to {address}")

    def open(self, path: str = "", **settings: object) -> "Visitor":
        self.page.goto(f"{self.url}/{path}?{urlencode(settings)}".removesuffix("?"))
        self.page.wait_for_selector(
            ".lsr, .slide .alone, .st-key-failure", state="attached", timeout=PATIENCE_MS
        )
        return self.settle()

    def settle(self) -> "Visitor":
        """Wait until all that was asked for has been computed and drawn, long work included."""
        for _ in range(3):
            self.page.wait_for_timeout(60)
            self.page.wait_for_function(IDLE, timeout=PATIENCE_MS)
        self.faults += self.page.get_by_test_id("stException").all_inner_texts()
        self.faults += self.page.locator(".st-key-failure").all_inner_texts()
        return self

    def go(self, title: str) -> "Visitor":
        """Open a page from the menu."""
        entry = next(entry for entry in PAGES if entry.title == title)
        role = "link" if entry.section == START else "menuitem"
        if role == "menuitem":
            self.page.get_by_role("button", name=entry.section).first.click()
        link = self.page.get_by_role(role, name=title, exact=True).first
        link.click()
        self.page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        return self.settle()

    @property
    def settings(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    @property
    def figure(self) -> Locator:
        return self.page.locator(".figure").first

    @property
    def data(self) -> Any:
        """What the figure is drawing."""
        return self.figure.evaluate("node => node.figure.data")

    @property
    def numbers(self) -> dict[str, float]:
        return self.figure.evaluate("node => node.figure.numbers")

    @property
    def tiles(self) -> dict[str, str]:
        """Each headline number as it is written, by its name."""
        tiles = self.figure.locator(".numbers > div").all()
        return {tile.get_attribute("data-name") or "": tile.locator("b").inner_text() for tile in tiles}

    def wait_for(self, **settings: object) -> "Visitor":
        """Wait until the address has these settings; None means that it lacks one."""
        wanted = {name: None if value is None else str(value) for name, value in settings.items()}
        script = "wanted => Object.keys(wanted).every((name) => new URL(location).searchParams.get(name) === wanted[name])"
        self.page.wait_for_function(script, arg=wanted, timeout=PATIENCE_MS)
        return self.settle()

    def back(self) -> "Visitor":
        self.page.go_back()
        return self.settle()

    def control(self, name: str) -> Locator:
        return self.page.locator(f'.control[data-name="{name}"]')

    def set(self, name: str, value: object) -> "Visitor":
        """Change a control as a person would: type into it, choose from it or click it."""
        control = self.control(name)
        kind = control.get_attribute("class") or ""
        if not control.is_visible():
            self.page.get_by_role("button", name="More").click()
        if "menu" in kind:
            control.locator("select").select_option(str(value))
        elif "tabs" in kind:
            control.locator(f'button[value="{value}"]').click()
        elif "flag" in kind:
            control.locator("input").set_checked(bool(value))
        else:
            control.locator("input:not([type=range])").fill(str(value))
            control.locator("input:not([type=range])").press("Enter")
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
