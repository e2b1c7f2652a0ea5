"""Each page draws in Firefox, and answers one drag."""

import os
import shutil
from urllib.parse import urlencode

import pytest

from tests.browser.pages import QUICK, each_page
from tools.firefox import firefox
from tools.harness import IDLE

# A handle if there is one, and otherwise a slider.
TARGET = """(() => {
    const nodes = [".handle.drags", ".control input[type=range]"].flatMap((kind) => [...document.querySelectorAll(kind)]);
    const boxes = nodes.map((node) => node.getBoundingClientRect());
    const box = boxes.find(({ width, bottom }) => width && bottom < innerHeight);
    return box && [box.x + box.width / 2, box.y + box.height / 2];
})()"""
STATE = "location.search + [...document.querySelectorAll('.panel > canvas')].map((canvas) => canvas.toDataURL().length)"


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    with firefox(program, tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@each_page("tournament", "proof")
def test_a_page_draws_and_answers_a_drag(tab, server, entry):
    tab.open(f"{server.url}/{entry.path}?{urlencode(QUICK.get(entry.path, {}))}")
    tab.wait_for(f"Boolean(({IDLE})())")
    if entry.path not in ("course", "notes"):
        tab.wait_for("document.querySelector('.panel > canvas[aria-label], .plot .main-svg') !== null")
    if entry.path not in ("course", "notes", "data"):  # the others' first screens have something to drag
        start, before = tab.wait_for(TARGET), tab.evaluate(STATE)
        tab.drag(start, (45, -25))
        tab.wait_for(f"{STATE} !== {before!r} && ({IDLE})()")
    assert tab.evaluate("document.querySelector('.failure:not([hidden])')?.innerText") is None
    assert tab.errors == []
