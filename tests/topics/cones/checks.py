"""What the pages on regions, the first places and the lower bound must all do."""

import json
import random
import re
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pytest

import lsr
from lsr.figures.bundle import bundle
from lsr.figures.figure import Figure
from lsr.figures.settings import given
from lsr.topics.links import request_for, resolve
from tests.topics.checks import check_figure

_RELEASED = json.loads((Path(__file__).parent.parent / "released-numbers.json").read_text("utf-8"))
# A few gestures in every run, and many in the long one.
GESTURES = [3, pytest.param(60, marks=pytest.mark.long)]


def released_links(path):
    links = [link for link in _RELEASED if link.partition("?")[0] == f"/{path}"]
    assert links, path
    return links


def check_released(link):
    figure = lsr.figure(link)
    # A learned matrix is the same only to the solver's tolerance.
    assert {name: figure.numbers[name] for name in _RELEASED[link]} == pytest.approx(
        _RELEASED[link], rel=1e-4
    )
    check_figure(figure)


def check_our_bounds_wait_to_be_asked_for(link):
    plain, asked = (lsr.figure(link, bounds=flag) for flag in (0, 1))

    def named(figure):
        series = [(each.name, each.bounds) for chart in figure.drawing.charts for each in chart.series]
        return [*series, *((each.label, each.bounds) for each in figure.drawing.numbers)]

    assert not [name for name, _ in named(plain) if re.match(r"our (?!example)", name, re.I)]
    assert [name for name, _ in named(asked) if name.casefold().startswith("our bound")]
    assert all(bounded for name, bounded in named(asked) if re.search(r"\bbound\b", name))
    assert plain.numbers == asked.numbers
    assert all(chart.x.label and chart.y.label for chart in asked.drawing.charts)
    check_figure(asked)


def check_route_is_obeyed_and_named(link):
    tuned, paper = (lsr.figure(link, route=route) for route in ("tuned", "paper"))
    assert re.search("soft strip.*our best fit", tuned.caption)
    assert re.search("sharp strip.*the paper's first fit", paper.caption)
    assert tuned.numbers != paper.numbers


def check_a_turned_copy_stands_in(link):
    request = request_for(link, {"route": "paper", "k": 7, "d": 50})
    drawing = next(request.drawings())
    assert "too slow" in drawing.caption
    assert "stands in" in drawing.caption
    assert drawing.values["stands_in"]
    assert "theta" in [control["name"] for control in request.controls(drawing)]


def wander(link, gestures):
    """Change one control after another, as a visitor might, and check each view on the way."""
    rng, request = random.Random(link), request_for(link)
    for _ in range(gestures):
        shown = [each for each in request.settings if each.kind and given(each.shown, request.values)]
        setting = rng.choice(
            [each for each in shown if each.kind != "seed" and each.name not in ("cones", "n")]
        )
        stops = [0, 1] if setting.kind == "flag" else getattr(setting, "stops", 0) or setting.options
        small = setting.name in ("d", "k", "dim", "faces", "labels", "space")
        choices = list(given(stops, request.values))[: 7 if small else None]
        request = request.changed({setting.name: rng.choice(choices)})
        # A link with `turn` opens at that turn's own section.
        reloaded = resolve(request.path, request.query)
        assert vars(reloaded.values) | {"view": ""} == vars(request.values) | {"view": ""}
        for drawing in islice(request.drawings(), 2):
            check_figure(Figure(request, drawing))


@contextmanager
def script_functions(browser, *modules):
    """Gives `call(code, cases)`, in whose JavaScript all that these modules of lsr/topics export is in scope."""
    page = browser.new_page()
    page.evaluate(
        f"void Object.assign(window, ...Object.values({bundle(f'topics/{each}' for each in modules)}))"
    )
    yield lambda code, cases: page.evaluate(f"(cases) => cases.map((values) => ({code})(...values))", cases)
    page.close()


def zooms_to_the_error(visitor):
    visitor.mount.get_by_label("Figure menu").click()
    visitor.mount.get_by_role("button", name="Zoom to the error").click()
    return visitor.settle().mount.get_by_title("Show the whole plane").is_visible()
