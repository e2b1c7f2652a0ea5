"""What holds for every page, and the numbers of the pipeline's pages."""

import random

import pytest

import lsr
from lsr.noise import NOISE_MODELS
from lsr.ui.contents import PAGES
from lsr.ui.figure import percent
from tests.ui.driver import Shown

VIEWS = [
    ("", {}),
    ("noise", {}),
    *[("halfspaces", {"view": view}) for view in ("learn", "all", "bias", "decoy")],
    ("tournament", {}),
    *[("proper", {"view": view}) for view in ("cones", "ellipsoid", "literal")],
]
CORNERS = [
    {"d": 2, "k": 2, "eta": 0, "n": 10},
    {"d": 50, "k": 2, "eta": 0.49, "n": 100_000, "noise": "wedge"},
    {"d": 2, "k": 20, "eta": 0.49, "n": 10, "noise": "reversal"},
    {"d": 50, "k": 20, "eta": 0.49, "n": 10, "noise": "decoy"},
    {"d": 3, "k": 8, "eta": 0, "n": 300, "w": "polygon"},
]
NONSENSE = [
    "",
    "-1",
    "0",
    "1e999",
    "nan",
    "2.5",
    "99999999999999999999",
    "AB",
    "<b>x</b>",
    "1_2_3",
    "0_0_0_0",
]


def figures(shown):
    return [envelope for envelope in shown.envelopes if envelope["kind"] != "controls"]


@pytest.mark.parametrize(("path", "view"), VIEWS)
@pytest.mark.parametrize("experiment", [{}, {"d": 4, "k": 5, "n": 200, "noise": "btm", "w": "collinear"}])
def test_the_code_reproduces_the_numbers(path, view, experiment):
    Shown(path, **view, **experiment).check_code()


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("", {"k": 3, "w": "1_0_0_1_-1_-1"}),
        ("halfspaces", {"learner": "band", "pair": "CE", "n": 500}),
        ("tournament", {"turn": "0_40_3_-25", "x": 100, "method": "kwiksort"}),
        ("proper", {"phi": 1e-9}),
        ("proper", {"solver": "ellipsoid", "phi": 0.2}),
        ("proper", {"k": 3, "rows": "0.5_0_0_0.5_-0.5_-0.5"}),
    ],
)
def test_the_code_follows_what_was_set_by_hand(path, link):
    shown = Shown(path, **link)
    assert shown.notices == []
    shown.check_code()


@pytest.mark.parametrize(("path", "view"), VIEWS)
def test_corners_draw_a_figure(path, view):
    for corner in CORNERS:
        assert figures(Shown(path, **view, **corner))


@pytest.mark.parametrize("noise", NOISE_MODELS)
def test_the_overview_shows_the_librarys_error(noise):
    W = lsr.random_weights(5, 3, seed=8)
    data = lsr.sample(W, 300, noise, 0.3, seed=8)
    error = lsr.expected_kendall_distance(W, lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)).weights)
    shown = Shown("", d=3, k=5, n=300, eta=0.3, noise=noise, seed=8)
    assert shown.numbers["Error of one matrix (proper)"] == percent(error)
    assert shown.run().numbers == Shown("", **shown.settings).numbers
    assert Shown("noise", noise=noise).facts["flipped"] > 0


@pytest.mark.parametrize(
    ("link", "name", "becomes"),
    [
        ({"k": 500}, "k", "20"),
        ({"eta": 0.7}, "eta", "0.49"),
        ({"n": "many"}, "n", "40"),
        ({"d": 2.6}, "d", "3"),
        ({"noise": "pink"}, "noise", "mallows"),
        ({"noise": "btm", "k": 17}, "noise", "mallows"),
        ({"k": 2, "w": "1_1_1_1"}, "w", None),
        ({"k": 3, "pair": "EF"}, "pair", None),
    ],
)
def test_a_senseless_value_falls_back_with_a_notice(link, name, becomes):
    shown = Shown("halfspaces", **link)
    assert shown.settings.get(name) == becomes
    assert len(shown.app.warning) == 1
    assert shown.run().notices == []


def test_the_tournament_opens_on_a_cycle_or_offers_one():
    for d in (2, 3, 20):
        assert Shown("tournament", d=d).facts["reversed"] >= 1
    for smooth in ({"n": 20_000}, {"k": 2}):
        shown = Shown("tournament", **smooth)
        assert shown.facts["cyclic_mass"] == 0
        assert shown.run(**shown.controls["Use settings that have a cycle"]["value"]).facts["reversed"] >= 1
    facts = shown.run(**shown.controls["Show a tangle of 9 labels"]["value"]).facts
    assert 1 < facts["reversed_exact"] < max(facts["reversed_wins"], facts["reversed_kwiksort"])


def test_a_large_solve_waits_for_its_button():
    shown = Shown("proper", d=12, k=15, n=500)
    assert shown.numbers["Solver"] == "not solved yet"
    shown.app.button[0].click()
    assert shown.run().finish().numbers["Solver"] == "solved"
    shown.check_code()


def test_the_smallest_phi_is_on_the_edge_of_feasible():
    shown = Shown("proper")
    assert shown.run(**shown.controls["Just feasible"]["value"]).numbers["Solver"] == "solved"
    assert shown.run(phi=float(shown.settings["phi"]) * 0.95).numbers["Solver"] == "infeasible"


@pytest.mark.parametrize(
    "entry", [entry for entry in PAGES if entry.path != "notes"], ids=lambda entry: entry.title
)
def test_a_random_walk_over_the_controls_never_breaks_a_page(entry):
    rng, shown = random.Random(entry.path), Shown(entry.path)
    for _ in range(14):
        name, control = rng.choice(list(shown.controls.items()) or [("k", {"kind": "seed"})])
        if control["kind"] == "button":
            change = control["value"]
        elif rng.random() < 0.25:
            change = {rng.choice([name, "w", "x", "turn", "rows", "triple", "lesson"]): rng.choice(NONSENSE)}
        else:
            values = control.get("stops") or [key for key, _ in control.get("options", [])] or [0, 1]
            change = {name: rng.choice(values[:-12] if name == "n" and len(values) > 20 else values)}
        assert figures(shown.run(**change))
