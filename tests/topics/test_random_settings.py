"""Every view of every page, at random and degenerate settings. `make sweep` runs far more of them."""

import random
from itertools import islice

import pytest

from lsr.figures.figure import Figure
from lsr.figures.settings import Seed, as_text, given
from lsr.topics.links import WITH_FIGURES, resolve, topic_of
from tests.topics.checks import check_figure

VIEWS = [(path, view) for path in WITH_FIGURES for view in topic_of(path).views]
DEGENERATE = [
    {"k": 2},
    {"eta": 0},
    {"eta": 0.49, "n": 10},
    {"w": "collinear", "k": 5},
    {"w": "polygon", "k": 4, "d": 3},
    {"k": 3, "d": 2, "w": "0_0_1_1_2_2"},
    {"k": 3, "d": 2, "w": "1_1_1.000001_1_-1_0"},
    {"k": 3, "d": 2, "w": "1_1_1_1_-1_0"},
    {"k": 2, "d": 2, "n": 100_000},
    {"cones": "hand", "dim": 2, "v": "1_0_1_2_1_0"},
    {"cones": "tight", "theta": 0.0001},
]
NONSENSE = ["", "-1", "1e999", "nan", "2.5", "99999999999999999999", "AB", "<b>x</b>", "1_2_3", "0_0_0_0"]
# Settings that multiply the work stay below these, but for a degenerate case that names them.
SMALL = {
    "d": 4,
    "k": 7,
    "n": 400,
    "dim": 6,
    "faces": 12,
    "labels": 12,
    "seeds": 2,
    "largest": 300,
    "size": 300,
}
LARGE = {"d": 20, "k": 20, "n": 100_000, "seeds": 3, "largest": 3000, "size": 3000}


def opening(path, view):
    """The least query that opens a view."""
    topic = topic_of(path)
    tried = [{topic.tab: view}, {"step": view}, {"d": "2"}, {"step": "1", "part": view}]
    tried += [{"step": str(step)} for step in range(1, 10)]
    return next(query for query in tried if topic.view_name(query) == view)


def random_request(path, view, rng, most, fixed):
    fixed = {name: as_text(value) for name, value in fixed.items()} | opening(path, view)
    query = dict(fixed)
    for setting in topic_of(path).settings(view):
        # `printed` would lead to another view.
        if setting.name in (*fixed, "printed") or rng.random() < 0.3:
            continue
        values = resolve(path, query).values
        if isinstance(setting, Seed):
            query[setting.name] = str(rng.randrange(1000))
        elif rng.random() < 0.04:
            query[setting.name] = rng.choice(NONSENSE)
        elif choices := _choices(setting, values, most):
            query[setting.name] = as_text(rng.choice(choices))
    return resolve(path, query)


def _choices(setting, values, most):
    if setting.kind == "flag":
        return [0, 1]
    if stops := list(given(getattr(setting, "stops", ()), values)):
        stops = [stop for stop in stops if stop <= most.get(setting.name, stop)] or stops[:1]
        return [*stops, *[stops[0], stops[-1]] * (len(stops) // 8)]  # the ends are where things break
    return list(given(getattr(setting, "options", {}), values))


def check_together(figure):
    """No two of a view's statements contradict each other."""
    numbers, caption, path = figure.numbers, figure.caption, figure.request.path
    if path == "tournament" and "cyclic_mass" in numbers:
        says_none = any(words in caption for words in ("no cycle", "none anywhere", "No three"))
        assert says_none == (numbers["cyclic_mass"] == 0), figure
        assert numbers["cyclic_mass"] > 0 or numbers["reversed"] == 0, figure
        assert numbers.get("reversed_exact", 0) <= min(numbers["reversed"], numbers["wrong_arcs"]), figure
        assert numbers["reversed_pivot"] <= 3 * numbers["wrong_arcs"], figure
    if path == "proper" and "smallest" in numbers and figure.drawing.chosen["solver"] == "clarabel":
        assert numbers["solved"] or not numbers["phi"] >= 1.02 * numbers["smallest"] > 0, figure
        assert (
            not numbers["solved"] or numbers["phi"] > 0.98 * numbers["smallest"] or numbers["phi"] < 6e-9
        ), figure
    if path == "proper" and "guarantee" in numbers:
        assert not numbers["best"] > numbers["guarantee"], figure
    if path == "proper" and "coinciding" in numbers:
        assert ("coincide" in caption) == (numbers["coinciding"] > 0), figure
    if path == "noise" and "expected" in numbers:
        assert numbers["expected"] <= numbers["eta"] + 1e-12, figure
        assert numbers["flipped"] <= numbers["changed"] + 1e-12, figure
    if {"as_set", "ordered"} <= numbers.keys():
        assert numbers.get("as_set_low", numbers["as_set"]) <= numbers.get("ordered_high", 1) + 1e-9, figure


def check(request, stages):
    for drawing in islice(request.drawings(), stages):
        figure = Figure(request, drawing)
        check_figure(figure)
        check_together(figure)
        figure.envelope(live=True)
    assert resolve(request.path, request.query).key == request.key  # the corrected link gives the same view


@pytest.mark.parametrize(("path", "view"), VIEWS)
def test_a_few_settings_of_each_view(path, view):
    rng = random.Random(f"{path} {view}")
    cases = (
        [{}, rng.choice(DEGENERATE)] if len(topic_of(path).views) > 8 else [{}, *rng.sample(DEGENERATE, 3)]
    )
    if path == "data":  # its settings are not the experiment's, and each case is a whole cross-validation
        cases = [{"source": "iris", "curved": 0}]
    for fixed in cases:
        check(random_request(path, view, rng, SMALL, fixed), stages=2)


@pytest.mark.long
@pytest.mark.parametrize(("path", "view"), VIEWS)
def test_many_settings_of_each_view(path, view):
    rng = random.Random(f"long {path} {view}")
    for fixed in [*DEGENERATE, *[{}] * 10]:
        check(random_request(path, view, rng, SMALL, fixed), stages=40)
    for _ in range(3):
        check(random_request(path, view, rng, LARGE, {}), stages=3)
