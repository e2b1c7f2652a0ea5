import csv
import io

import numpy as np
import pytest

import lsr
from lsr.experiments.rankers import RANKERS, NamedRanker
from lsr.experiments.trends import Trend, trend
from lsr.topics.links import resolve
from lsr.topics.samples.lines import pace
from tests.topics.checks import check_code, check_figure
from tests.ui.driver import Shown

SMALL = {"k": 3, "seeds": 3, "largest": 300, "size": 100}


def lines(figure):
    return {series.name: series for series in figure.drawing.charts[0].series}


def test_the_opening_sweep_shows_logistic_regression_stalling_and_little_else():
    figure = lsr.figure("samples")
    numbers, drawn = figure.numbers, lines(figure)
    assert list(drawn) == ["Logistic", "Improper (ours)", "Proper (ours)", "1/N, as in Theorem 1", "1/√N"]
    assert len(figure.charts) == 1
    assert numbers["slope_logistic_low"] > -0.35 > -0.75 > numbers["slope_proper_high"]
    assert "For Logistic the error has all but stopped falling" in figure.caption
    guide, improper = drawn["1/N, as in Theorem 1"], drawn["Improper (ours)"]
    assert guide.x * guide.y == pytest.approx(improper.x[0] * improper.y[0])
    runs = list(csv.DictReader(io.StringIO(figure.drawing.csv())))
    last = [float(run["kendall"]) for run in runs if (run["ranker"], run["n"]) == ("Logistic", "10000")]
    assert (len(runs), np.mean(last)) == (3 * 6 * 5, pytest.approx(numbers["error_logistic"]))


@pytest.mark.parametrize(
    "settings",
    [
        {"features": "laplace", "noise": "wedge", "d": 3, "also": "joint", "shape": 1},
        {
            "view": "d",
            "error": "top",
            "r": 2,
            "seeds": 1,
            "grid": [2, 5],
            "route": "paper",
            "learner": "sigmoid",
        },
        {"view": "eta", "k": 2, "seeds": 1, "features": "ball", "compare": "noises", "grid": [0, 0.3]},
        {"view": "k", "compare": "routes", "grid": [2, 3], "eta": 0, "seeds": 2},
        {"view": "enough", "epsilon": 0.05, "delta": 0.5, "ranker": "joint"},
    ],
)
def test_the_code_reproduces_each_view(settings):
    figure = lsr.figure("samples", **SMALL | settings)
    check_figure(figure)
    check_code(figure)


def test_only_the_papers_algorithms_get_the_papers_name():
    both = lsr.figure("samples", **SMALL, compare="routes")
    assert list(lines(both))[:4] == [
        "Improper (ours)",
        "Proper (ours)",
        "Algorithm 1 (paper)",
        "Algorithm 2 (paper)",
    ]
    errors = []
    for seed in (76, 77, 78):
        W = lsr.random_weights(3, 2, seed)
        data = lsr.sample(W, 300, seed=seed)
        V = lsr.compress(lsr.learn_halfspaces(data.X, data.ranks, "band"), solver="ellipsoid").weights
        errors.append(lsr.expected_kendall_distance(W, V))
    assert both.numbers["error_proper_paper"] == pytest.approx(np.mean(errors))
    assert lsr.figure("samples", **SMALL, route="paper").numbers["error_proper"] == pytest.approx(
        np.mean(errors)
    )
    assert "Proper (paper's learner, our fit)" in lines(lsr.figure("samples", **SMALL, learner="band"))


def test_sizes_too_large_for_the_ellipsoid_are_left_out_and_named():
    figure = lsr.figure("samples", view="d", k=7, grid=[2, 50], size=100, seeds=1, route="paper")
    assert list(lines(figure)["Algorithm 2 (paper)"].x) == [2]
    assert "too slow past k·d = 300" in figure.caption
    assert "too slow" in lsr.figure("samples", view="enough", k=20, d=50, route="paper").caption


def test_the_sixth_power_is_called_an_upper_bound_and_the_measured_one_is_shown():
    figure = lsr.figure("samples", view="eta", k=3, seeds=4, grid=[0.1, 0.3, 0.4])
    assert 1.3 < figure.numbers["slope_proper"] < 3
    assert "upper bound from their proof" in figure.caption
    assert f"{figure.numbers['slope_proper']:.2f}" in figure.caption
    assert "worst case" not in Shown("samples", view="eta", paused=1).text


def test_only_noise_that_is_lopsided_after_averaging_with_minus_x_stalls_logistic_regression():
    def one_sided(clean, X, rng):
        return np.where((X[:, :1] + X[:, 1:] > 0) & (rng.random((len(X), 1)) < 0.4), 3 - clean, clean)

    noises, W = [one_sided, "wedge"], [[1, 0], [0, 0]]
    table = lsr.sweep(["logistic"], [300, 30_000], eta=0.4, noise=noises, seeds=8, W=W, progress=False)
    slopes = {noise: trend(runs, "n").slope for noise, runs in table.groupby("noise")}
    assert slopes["one_sided"] < -0.35 < -0.15 < slopes["wedge"]
    assert "still lopsided after x is averaged with −x" in Shown("samples", paused=1).text


@pytest.mark.parametrize(
    ("slope", "margin", "words"),
    [
        (-1, 0.1, "about as 1/N"),
        (-0.5, 0.1, "more slowly"),
        (0, 0.1, "stopped"),
        (-0.6, 0.7, None),
        (-1, np.nan, None),
    ],
)
def test_a_pace_is_named_only_if_its_interval_bears_it_out(slope, margin, words):
    said = pace(Trend(*[np.ones(1)] * 4, slope, margin))
    assert words in said if words else not said


def test_released_links_keep_their_meaning():
    request = resolve("samples", {"view": "enough", "learner": "logistic", "epsilon": "0.005"})
    assert (request.values.ranker, request.values.learner, request.notices) == ("logistic", "sigmoid", ())
    controls = Shown("samples", **request.query, paused=1).controls
    assert (controls["epsilon"]["value"], controls["epsilon"]["percent"]) == (0.005, True)
    figure = lsr.figure("/samples?view=k&error=top&r=6&size=100&seeds=1&k=2")
    assert list(lines(figure)["Proper (ours)"].x) == [6, 8, 12, 16]
    assert "k, as in Theorem 2" in lines(figure)


def test_a_search_that_no_size_satisfies_says_so():
    figure = lsr.figure("/samples?view=enough&k=2&noise=wedge&eta=0.4&learner=logistic&epsilon=0.0005")
    assert figure.drawing.numbers[0].text == "none"


def test_a_ranker_added_to_the_registry_reaches_the_menu_and_its_failure_is_told(monkeypatch):
    broken = lsr.ProperRanker(solver="abacus")
    monkeypatch.setitem(RANKERS, "my-own", NamedRanker("My own", "", lambda route: broken))
    figure = lsr.figure("samples", **SMALL, also="my-own")
    check_figure(figure)
    assert "9 runs failed. My own: ValueError: unknown solver 'abacus'" in figure.caption


@pytest.mark.parametrize(
    ("grid", "cause"), [("100, 1,000", "without commas inside"), ("50", "from 2 to 12"), ("many", "a number")]
)
def test_a_senseless_grid_is_refused_with_its_reason(grid, cause):
    request = resolve("samples", {"grid": grid})
    assert cause in request.notices[0]
    assert request.values.grid == (30, 100, 300, 1000, 3000, 10_000)
