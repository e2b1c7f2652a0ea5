import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

import lsr
from lsr.rankings import halfspace_error
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.home.cafe import CAFE
from lsr.topics.home.cost import CASES
from lsr.topics.home.theorem import learned_error
from lsr.topics.links import request_for
from lsr.topics.text.glossary import TERMS
from tests.topics.checks import check_code, check_figure

W = CAFE.weights
FRESH = np.random.default_rng(0).standard_normal((100_000, 2))
LINKS = [f"/?step={step}" for step in range(1, 6)] + [
    f"/?step=5&part={p}" for p in ("cycle", "repair", "fit", "matrix")
]


@pytest.mark.parametrize(
    ("link", "view"),
    [
        ("/", "customer"),
        ("story", "customer"),
        ("/?present=1", "customer"),
        ("/?route=paper", "customer"),
        ("/?step=3&d=9&k=4&n=100000&w=polygon", "guess"),
        ("/?step=99", "theorem"),
        ("/?step=two", "customer"),
        ("overview", "overview"),
        *(
            (f"/?{setting}", "overview")
            for setting in ("d=2", "k=4", "eta=0", "n=9", "seed=1", "w=cafe", "noise=btm")
        ),
    ],
)
def test_which_view_a_link_opens(link, view):
    assert request_for(link).view == view


@pytest.mark.parametrize("link", [*LINKS, "/?step=4&part=pulls&strip=1", "/?step=6", "/?step=6&part=cost"])
def test_each_step_is_sound_and_small(link, tmp_path):
    figure = lsr.figure(link)
    check_figure(figure)
    check_code(figure)
    figure.save(tmp_path / "step.html")
    assert (tmp_path / "step.html").stat().st_size < 300_000


def test_scores_and_places():
    figure = lsr.figure("/", x=(0, -1))  # as cold as can be: the order is that of the drinks' heat
    assert figure.caption.endswith("Frappé, Espresso tonic, Bubble tea, Americano, Cocoa, Darjeeling.")
    assert [figure.numbers[name] for name in ("favourite", "score_f", "place_d")] == [5, 1.9, 6]


def test_a_drink_among_the_others_is_nobodys_favourite():
    rows = W.copy()
    rows[2] = 0.1, 0.2
    assert lsr.figure("/?step=2").numbers["rankings"] == len(np.unique(lsr.rank(W, FRESH), axis=0))
    assert lsr.figure("/?step=2", drinks=rows.ravel()).numbers["cocoa_first"] == 0


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("step=1&x=0_0", "no ranking"),
        ("step=1&x=1", "two numbers"),
        ("step=1&x=30_40", "moved in to the rim"),
        ("step=2&drinks=1_2_3", "12 in all"),
        ("step=4&customers=100", "became 80"),
    ],
)
def test_senseless_settings_are_explained(setting, reason):
    with pytest.warns(UserWarning, match=reason):
        check_figure(lsr.figure(f"/?{setting}"))


def test_the_visitors_error_is_hidden_until_checked_and_agrees_with_counting():
    hidden, checked = (lsr.figure("/?step=3", line=270, checked=flag) for flag in (0, 1))
    wrong = (FRESH[:, 1] < 0) != (FRESH @ (W[1] - W[2]) > 0)
    assert checked.numbers["error"] == pytest.approx(wrong.mean(), abs=0.004)
    assert [each.drawing.numbers[1].text for each in (hidden, checked)] == ["?", "14.8%"]


@pytest.mark.parametrize(
    ("route", "learner", "solver"), [("tuned", "sigmoid", "clarabel"), ("paper", "band", "ellipsoid")]
)
def test_the_steps_show_the_librarys_own_learners(route, learner, solver):
    data = lsr.sample(W, 80, seed=CAFE.seed)
    normals = lsr.learn_halfspaces(data.X, data.ranks, learner)
    line, matrix = (
        lsr.figure(link, route=route, customers=80) for link in ("/?step=4", "/?step=5&part=matrix")
    )
    wrong = (FRESH @ normals[5] > 0) != (FRESH @ (W[1] - W[2]) > 0)
    assert line.numbers["error"] == pytest.approx(wrong.mean(), abs=0.002)
    assert matrix.numbers["proper"] == pytest.approx(
        lsr.expected_kendall_distance(W, lsr.compress(normals, solver=solver).weights)
    )
    for figure in (line, matrix):
        assert ("the paper's" in figure.caption) == (route == "paper") != ("our tuned" in figure.caption)


@pytest.mark.parametrize("route", ["tuned", "paper"])
def test_the_contradiction_is_there_and_the_repair_removes_it(route):
    first, cycle, repair = (
        lsr.figure("/?step=5", part=part, route=route) for part in ("pairs", "cycle", "repair")
    )
    assert (first.numbers["cycles_here"], cycle.numbers["cycles_here"]) == (0, 1)
    assert "no ranking fits" in cycle.caption
    assert repair.numbers["reversed_here"] == 1
    normals = cycle.drawing.picture.normals
    wins = np.zeros((len(FRESH), 6))
    for normal, i, j in zip(normals, *np.triu_indices(6, 1), strict=True):
        wins[np.arange(len(FRESH)), np.where(FRESH @ normal > 0, i, j)] += 1
    assert cycle.numbers["cyclic"] == pytest.approx((np.sort(wins) != range(6)).any(1).mean(), abs=0.004)


def test_the_repair_opens_on_the_cycle_that_was_shown_and_helps():
    cycle, repair = (lsr.figure("/?step=5", part=part).drawing.picture for part in ("cycle", "repair"))
    angle, scores = np.arctan2(*repair.x[::-1]), W @ repair.x
    here = min(repair.sectors, key=lambda sector: (angle - sector.start) % (2 * np.pi))
    [(winner, loser)] = here.overruled
    assert list(cycle.x) == list(repair.x)
    assert {winner, loser} < set(here.cycles[0])
    assert scores[loser] > scores[winner]


def test_the_ringed_reports_are_those_against_the_true_line():
    data, sample = lsr.figure("/?step=3").drawing.picture.reports, CAFE.sample()
    against = (sample.X @ (W[1] - W[2]) > 0) != (sample.ranks[:, 1] < sample.ranks[:, 2])
    assert list(data.flipped) == list(np.flatnonzero(against)) != []


def test_the_default_draw_is_an_ordinary_one_and_a_draw_with_no_cycle_says_so():
    draws = [lsr.figure("/?step=5&part=cycle", draw=draw) for draw in range(30)]
    assert np.mean([each.numbers["cyclic"] > 0 for each in draws]) > 0.5
    for each in draws:
        assert (
            ("nowhere" in each.caption) == (each.numbers["cyclic"] == 0) == (each.numbers["cycles_here"] == 0)
        )
    usual = np.quantile([each.numbers["halfspaces"] for each in draws], [0.15, 0.85])
    data = CAFE.sample()
    assert usual[0] < halfspace_error(W, lsr.learn_halfspaces(data.X, data.ranks)) < usual[1]


def test_an_eighth_of_the_error_takes_about_eight_times_the_customers():
    loose, tight = (lsr.figure("/?step=6", target=target) for target in (0.04, 0.005))
    assert 4 <= tight.numbers["needed"] / loose.numbers["needed"] <= 16
    runs, sizes = np.array(tight.drawing.picture.runs), np.array(tight.drawing.picture.sizes)
    assert (runs[:, sizes == tight.numbers["needed"]] > 0.005).sum() <= 1


def test_the_pulls_are_the_slope_of_the_likelihood_and_balance_at_the_line():
    picture = lsr.figure("/?step=4&part=pulls").drawing.picture
    X, signs = picture.reports.points, 2.0 * picture.reports.wins - 1
    w = minimize(lambda w: np.logaddexp(0, -signs * (X @ w)).sum() + w @ w / 2, np.zeros(2)).x
    assert picture.normal == pytest.approx(w / np.linalg.norm(w), abs=1e-3)
    assert picture.pulls == pytest.approx(signs / (1 + np.exp(signs * (X @ w))), abs=1e-3)
    # As the slide says: of the reports on the wrong side, the flipped are outside the strip and the right inside.
    wrong_side, flipped = signs * (X @ w) < 0, signs * (X @ picture.reports.truth) < 0
    heard = lsr.figure("/?step=4&part=pulls&strip=1").drawing.picture.heard
    assert list(np.flatnonzero(flipped)) == picture.reports.flipped
    assert (wrong_side & ~flipped).sum() == 2
    assert list(heard[wrong_side]) == list(~flipped[wrong_side])


def test_the_fitted_arrows_miss_agrees_with_counting():
    figure = lsr.figure("/?step=5&part=fit&arrow=0.3_1.1")
    rows, data = figure.drawing.picture.rows, CAFE.sample()
    first, second = np.triu_indices(6, 1)
    differ = (FRESH @ (rows[first] - rows[second]).T > 0) != (
        FRESH @ lsr.learn_halfspaces(data.X, data.ranks).T > 0
    )
    assert figure.numbers["gap"] == pytest.approx(
        180 * differ[:, (first == 2) | (second == 2)].mean(), abs=0.4
    )


@pytest.mark.parametrize("case", ["usual", "twelve", "noisy"])
def test_the_measured_customers_give_about_that_error_on_fresh_draws(case):
    numbers = lsr.figure("/?step=6&part=cost").numbers
    fresh = [replace(CASES[case], n=int(numbers[case]), seed=seed) for seed in range(100, 120)]
    assert 0.014 < np.mean([learned_error(each) for each in fresh]) < 0.028
    assert numbers[f"{case}_low"] < numbers[case] < numbers[f"{case}_high"]


def test_a_cost_that_is_left_to_guess_is_not_sent():
    assert b"2100" not in lsr.figure("/?step=6&part=cost&measured=2").drawing.json
    assert "twelve" not in lsr.figure("/?step=6&part=cost&measured=1").numbers


@pytest.mark.parametrize(
    "settings", [{"w": "cafe"}, {"k": 2, "n": 10, "eta": 0.49}, {"d": 5, "k": 12, "eta": 0}]
)
def test_the_overview_is_sound_and_offers_its_whole_sample(settings):
    figure = lsr.figure("overview", **settings)
    check_figure(figure)
    [download] = figure.drawing.downloads
    table = np.loadtxt(io.BytesIO(download.make()), delimiter=",", skiprows=1, ndmin=2)
    data = Experiment(**settings).sample()
    assert table == pytest.approx(np.hstack([data.X, data.ranks]), abs=1e-5)


def test_the_first_screen_loads_no_slow_library():
    slow = "{'sklearn', 'cvxpy', 'pandas', 'plotly', 'networkx'}"
    script = f"import sys, lsr; lsr.figure('/').envelope(); print(sorted({slow} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize("link", sorted({term.link for term in TERMS.values() if term.link}))
def test_the_glossarys_links_need_no_correction(link):
    assert request_for(f"/{link}").notices == ()
