"""What the pages on cones, the top r and the lower bound have in common."""

import json
import random
import re
from itertools import islice
from pathlib import Path

import pytest

import lsr
from lsr.figures.figure import Figure
from lsr.figures.settings import given
from lsr.proofs.outline import STEP_OF, STEPS
from lsr.topics.links import request_for, resolve, topic_of
from tests.topics.checks import check_code, check_figure
from tests.ui.driver import Shown

RELEASED = json.loads(Path(__file__).with_name("released-numbers.json").read_text("utf-8"))
VIEWS = [(path, view) for path in ("cones", "top-r", "lower-bound") for view in topic_of(path).views]
ODD = [
    "cones?cones=cafe&drinks=0_0_1_1_2_2_3_3_-1_0_0.1_0.1",
    "cones?cones=hand&v=1_0_0_1&u=-1_0.001_0_1",
    "cones?cones=hand&dim=3&v=1_0_0_-1_0_0_0_1_0&u=-1_0_0_1_0_0_0_1_0",
    "cones?cones=random&lean=0&dim=4",
    "cones?cones=tight&faces=5&theta=0",
    "cones?cones=learned&k=2&n=10&eta=0.49",
    "top-r?pair=turned&w=polygon&d=3&k=4&r=1",
    "top-r?pair=random&labels=3&r=1",
    "top-r?w=collinear&k=5&eta=0",
    "lower-bound?labels=5&dim=5&swapped=1001",
]


@pytest.mark.parametrize("link", RELEASED)
def test_released_links_give_their_numbers(link):
    figure = lsr.figure(link)
    # A learned matrix is the same only to the solver's tolerance.
    assert {name: figure.numbers[name] for name in RELEASED[link]} == pytest.approx(RELEASED[link], rel=1e-4)
    check_figure(figure)


@pytest.mark.parametrize(
    "link",
    [
        "cones",
        "cones?cones=random&dim=5&theta=0&method=count&bounds=1",
        "cones?view=area&precision=5",
        "top-r?view=kendall&route=paper&precision=10",
        "lower-bound?labels=5&dim=4&check=1",
    ],
)
def test_the_code_prints_what_the_page_shows(link):
    check_code(lsr.figure(link))


@pytest.mark.parametrize(("path", "view"), VIEWS)
def test_each_tab_has_its_words_and_their_links_lead_somewhere(path, view):
    shown = Shown(path, **{topic_of(path).tab: view})
    assert shown.notices == []
    assert "Remember" in shown.text
    assert "docs/" not in shown.text
    for step in re.findall(r"proof\?step=([\w-]+)", shown.text):
        assert step in STEPS or step in STEP_OF
    for link in re.findall(r"\]\(((?:cones|top-r)\?[^)]+)\)", shown.text):
        assert request_for(link).notices == ()


@pytest.mark.parametrize(
    ("path", "view"), [each for each in VIEWS if each[1] not in ("shell", "kendall")][:-2]
)
def test_our_bounds_are_off_until_asked_for_and_every_drawn_bound_is_declared(path, view):
    plain, asked = (lsr.figure(path, view=view, bounds=flag) for flag in (0, 1))

    def named(figure):
        series = [(each.name, each.bounds) for chart in figure.drawing.charts for each in chart.series]
        return [*series, *((each.label, each.bounds) for each in figure.drawing.numbers)]

    assert not [name for name, _ in named(plain) if name.casefold().startswith("our ")]
    assert [name for name, _ in named(asked) if name.casefold().startswith("our bound")]
    assert all(bounded for name, bounded in named(asked) if re.search(r"\bbound\b", name))
    assert plain.numbers == asked.numbers
    assert all(chart.x.label and chart.y.label for chart in asked.drawing.charts)
    check_figure(asked)


@pytest.mark.parametrize(
    "link", ["cones?cones=learned&precision=10", "top-r?view=faces", "top-r?view=growth&pair=learned"]
)
def test_figures_that_learn_obey_the_route_and_say_so(link):
    tuned, paper = (lsr.figure(link, route=route) for route in ("tuned", "paper"))
    assert "our sigmoid learner and our best fit" in tuned.caption
    assert "the paper's band learner and the paper's first fit" in paper.caption
    assert tuned.numbers != paper.numbers


@pytest.mark.parametrize("link", ["cones?cones=learned", "top-r"])
def test_a_turned_copy_stands_in_where_the_papers_route_is_too_slow(link):
    request = request_for(link, {"route": "paper", "k": 7, "d": 50})
    drawing = next(request.drawings())
    assert "too slow" in drawing.caption
    assert "stands in" in drawing.caption
    assert "theta" in [control["name"] for control in request.controls(drawing)]


def wander(link, gestures):
    """Change one control after another, as a visitor might, and check each view on the way."""
    rng, request = random.Random(link), request_for(link)
    for _ in range(gestures):
        shown = [each for each in request.settings if each.kind and given(each.shown, request.values)]
        setting = rng.choice(
            [each for each in shown if each.kind != "seed" and each.name not in ("cones", "n")]
        )
        choices = (
            [0, 1]
            if setting.kind == "flag"
            else given(getattr(setting, "stops", 0) or setting.options, request.values)
        )
        small = setting.name in ("d", "k", "dim", "faces", "labels", "space")
        request = request.changed({setting.name: rng.choice(list(choices)[: 7 if small else None])})
        assert resolve(request.path, request.query).key == request.key
        for drawing in islice(request.drawings(), 2):
            check_figure(Figure(request, drawing))


@pytest.mark.parametrize("link", ODD)
def test_a_few_gestures_from_odd_settings(link):
    wander(link, 4)


@pytest.mark.long
@pytest.mark.parametrize("link", ODD)
def test_many_gestures_from_odd_settings(link):
    wander(link, 60)
