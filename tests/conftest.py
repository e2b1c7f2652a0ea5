import os

import pytest
from playwright.sync_api import expect

from tools import harness

# Tests wait for states that last, so a slow machine only needs more patience.
expect.set_options(timeout=harness.PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    if harness.chromium_path() is None:
        reason = "no Chromium on the PATH (or in CHROMIUM), so the browser tests cannot run"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with harness.serve() as server:
        yield server


@pytest.fixture(scope="session")
def window(browser, server):
    """Its tabs share a process, which the first keeps alive, so Streamlit's scripts and plotly are compiled once."""
    window = browser.new_context(viewport=harness.SCREEN)
    window.new_page().goto(f"{server.url}/_stcore/health")
    return window


@pytest.fixture
def visit(browser, window, server):
    """`visit("noise", k=3)` opens a page in a new tab. Any script error or traceback fails the test."""
    visitors = []

    def open_page(path="", options=None, **settings):
        options = dict(options or {})
        motion = options.pop("reduced_motion", None)  # other options need a window of their own
        visitors.append(harness.Visitor(browser if options else window, server.url, **options))
        visitors[-1].page.emulate_media(reduced_motion=motion)
        return visitors[-1].open(path, **settings)

    yield open_page
    for visitor in visitors:
        visitor.page.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def open_file(browser):
    """Opens a page from disk. Any request, or script error, fails the test."""
    visitors = []

    def open_page(path):
        visitors.append(visitor := harness.Visitor(browser, ""))
        visitor.page.route(
            "http*://**", lambda route: (visitor.faults.append(route.request.url), route.abort())
        )
        visitor.page.goto(path.as_uri())
        visitor.figure.wait_for()
        return visitor.settle()

    yield open_page
    for visitor in visitors:
        visitor.page.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
