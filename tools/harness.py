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
PATIENCE_MS = 1000 * int(os.environ.get("LSR_PATIENCE_SECONDS", "60"))  # lower it to see a failure sooner
ROOT = Path(__file__).resolve().parent.parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
IDLE = """() => document.querySelector(".lsr, .lesson") && !document.querySelector(`
    [data-testid=stApp]:not([data-test-script-state=notRunning]), .lsr[aria-busy=true],
    .lsr .chart[aria-busy=true]:not([hidden], details:not([open]) *)`)"""
# A script error ends every wait at once.
_WATCH = """for (const type of ["error", "unhandledrejection"])
    addEventListener(type, ({ reason, error }) => (window.lsrFault ??= (reason ?? error)?.stack));"""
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
    process = subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.DEVNULL, env={"LSR_COLD": "1", **os.environ}
    )
    deadline = time.monotonic() + PATIENCE_MS / 1000
    try:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                break
            time.sleep(0.02)
        else:
            raise RuntimeError(f"{command} did not listen")
        yield Server(port, process)
    finally:
        process.terminate()
        process.wait(PATIENCE_MS / 1000)


def serve(*flags: str, script: str = "app.py", port: int | None = None) -> Any:
    port = port or free_port()
    local = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    return running([sys.executable, "-m", "streamlit", "run", script, *local, *flags], port)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = [*QUIET, "--process-per-site", f"--disable-features={_WINDOW_PARTS}"]
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


class Visitor:
    """One browser tab. `page` is Playwright's; `faults` collects script errors and outside requests."""

    def __init__(self, browser: Browser | BrowserContext, url: str, **options: Any) -> None:
        self.url, self.faults = url, list[str]()
        own_window = isinstance(browser, Browser)
        self.page = browser.new_page(**({"viewport": SCREEN, **options} if own_window else {}))
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.add_init_script(_WATCH)
        self.view = ""
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self._check_address(request.url))

    def _check_address(self, address: str) -> None:
        if address.startswith("http") and urlsplit(address).hostname != "127.0.0.1":
            self.faults.append(f"outside request to {address}")

    def open(self, path: str = "", **settings: object) -> "Visitor":
        self.view = ""
        self.page.goto(f"{self.url}/{path}?{urlencode(settings)}".removesuffix("?"))
        return self.settle()

    def until(self, condition: str, argument: object = None) -> None:
        """Wait for a JavaScript function of `argument` to be true. A script error raises at once."""
        self.page.wait_for_function(f"argument => window.lsrFault || ({condition})(argument)", arg=argument)
        if fault := self.page.evaluate("window.lsrFault"):
            raise AssertionError(f"script error: {fault}")

    def settle(self) -> "Visitor":
        """Wait until all that was asked for has been computed and drawn, long work included."""
        for _ in range(3):
            self.page.wait_for_timeout(60)
            self.until(IDLE)
        self.faults += self.page.locator(
            "[data-testid=stException], .lsr > .failure:not([hidden])"
        ).all_inner_texts()
        return self

    def at(self, view: str) -> "Visitor":
        """Scroll to the section of this view, unfolding it. `figure`, `handle` and the rest then mean its figure."""
        self.view = view
        self.mount.evaluate(
            "node => { node.closest('details')?.setAttribute('open', ''); node.scrollIntoView({block: 'center'}) }"
        )
        self.until("node => node.mount.near", self.mount.element_handle())
        return self.settle()

    def go(self, title: str) -> "Visitor":
        """Open a page from the menu."""
        entry = next(entry for entry in PAGES if entry.title == title)
        role = "link" if entry.section == START else "menuitem"
        if role == "menuitem":
            self.page.get_by_role("button", name=entry.section).first.click()
        link = self.page.get_by_role(role, name=title, exact=True).first
        link.click()
        self.until("title => document.title.startsWith(title)", title)
        self.view = ""
        return self.settle()

    @property
    def settings(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    @property
    def figure(self) -> Locator:
        return self.mount.locator(".figure")

    @property
    def mount(self) -> Locator:
        """The page's first figure with its controls, or the one that `at` chose."""
        return self.page.locator(f'.lsr[data-view="{self.view}"]' if self.view else ".lsr").first

    @property
    def data(self) -> Any:
        """What the figure is drawing."""
        return self.figure.evaluate("node => node.board.data")

    @property
    def numbers(self) -> dict[str, float]:
        return self.figure.evaluate("node => node.board.numbers")

    @property
    def tiles(self) -> dict[str, str]:
        """Each headline number as it is written, by its name."""
        return {tile["name"]: tile["text"] for tile in self.figure.evaluate("node => node.board.tiles")}

    def wait_for(self, **settings: object) -> "Visitor":
        """Wait until the address has these settings; None means that it lacks one."""
        wanted = {name: None if value is None else str(value) for name, value in settings.items()}
        script = "wanted => Object.keys(wanted).every((name) => new URL(location).searchParams.get(name) === wanted[name])"
        self.until(script, wanted)
        return self.settle()

    def back(self) -> "Visitor":
        self.page.go_back()
        return self.settle()

    def control(self, name: str) -> Locator:
        """The figure's own control of this name, or else the rail's."""
        selector = f'.control[data-name="{name}"]:not(.seed)'
        own = self.mount.locator(selector)
        return own if own.count() else self.page.locator(f".lsr-rail {selector}")

    def set(self, name: str, value: object) -> "Visitor":
        """Change a control as a person would: type into it, choose from it or click it."""
        control = self.control(name)
        kind = control.get_attribute("class") or ""
        if not control.is_visible():
            self.page.locator("summary", has_text="More settings").click()
        if "menu" in kind:
            control.locator("select").select_option(str(value))
        elif "flag" in kind:
            control.locator("input").set_checked(bool(value))
        else:
            in_percent = control.locator(".unit").count()
            control.locator("input:not([type=range])").fill(
                f"{100 * float(str(value)):.10g}" if in_percent else str(value)
            )
            control.locator("input:not([type=range])").press("Enter")
        return self.settle()

    def click(self, label: str) -> "Visitor":
        self.page.get_by_role("button", name=label, exact=True).first.click()
        return self.settle()

    def handle(self, name: str) -> Locator:
        return self.mount.locator(f'[data-handle="{name}"]')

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
