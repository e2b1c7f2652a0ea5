import csv
import io

import numpy as np
import pytest

import lsr
from lsr.experiments.rankers import RANKERS, NamedRanker
from lsr.experiments.trends import Trend, trend
from lsr.figures.memory import forget_all
from lsr.lessons.pages import page_text
from lsr.topics.links import resolve
from lsr.topics.samples.findings import factor, pace
from tests.topics.checks import check_code, check_figure

SMALL = {"k": 3, "seeds": 3, "largest": 300, "size": 100}


def lines(figure):
    return {series.name: series for series in figure.drawing.charts[0].series}


def runs_of(figure):
    (file,) = figure.drawing.downloads
    return list(csv.DictReader(io.StringIO(file.make().decode("utf-8-sig"))))


def controls_of(request):
    return {each["name"]: each for each in request.controls(next(request.drawings()))}


def test_the_papers_route_is_shown_and_said_to_fall_under_a_heavy_decoy():
    figure = lsr.figure("/samples?d=5&k=3&eta=0.45&noise=decoy&route=paper&largest=100000&seeds=3")
    for name in ("Learned lines (Algorithm 1)", "Learned arrows (Algorithm 2)"):
        at = dict(zip(lines(figure)[name].x, lines(figure)[name].y, strict=True))
        assert at[100_000] < min(at[10_000] / 5, 0.002)
    assert "(Algorithm 1) and the learned arrows (Algorithm 2) it falls about as 1/N" in figure.caption
    assert "For logistic regression it hardly falls" in figure.caption


def test_a_slow_start_under_heavy_noise_is_not_taken_for_the_final_pace():
    assert "too few customers" in lsr.figure("samples", **SMALL, eta=0.49).caption


def test_nor_is_an_error_that_is_still_near_its_ceiling():
    figure = lsr.figure("samples", route="paper", error="top", r=8, k=8, grid=[10, 20, 600], seeds=1, eta=0.2)
    assert "too few customers" in figure.caption


def test_the_wedges_of_the_cafe_add_up_to_its_error():
    figure = lsr.figure("samples", view="cafe", w="cafe")
    picture = figure.drawing.picture
    for stage in picture.stages:
        turns = np.angle((stage.normals @ [1, 1j]) / (picture.truth @ [1, 1j]))
        assert np.abs(turns).mean() / np.pi == pytest.approx(figure.numbers[f"error_at_{stage.n}"])
    assert figure.numbers["error_at_2000"] < figure.numbers["error_at_20"] / 20


def test_the_opening_sweep_shows_logistic_regression_stalling_and_little_else():
    figure = lsr.figure("samples")
    numbers, drawn = figure.numbers, lines(figure)
    assert list(drawn) == ["Logistic regression", "Learned lines", "Learned arrows", "the slope of 1/N"]
    assert len(figure.charts) == 1
    assert numbers["slope_logistic_low"] > -0.35 > -0.75 > numbers["slope_proper_high"]
    assert "For logistic regression it levels off" in figure.caption
    assert "too few" not in figure.caption
    guide, improper = drawn["the slope of 1/N"], drawn["Learned lines"]
    assert guide.x * guide.y == pytest.approx(improper.x[-1] * improper.y[-1])
    runs = runs_of(figure)
    last = [float(run["kendall"]) for run in runs if (run["line"], run["n"]) == ("logistic", "10000")]
    assert (len(runs), np.mean(last)) == (3 * 6 * 5, pytest.approx(numbers["error_logistic"]))


@pytest.mark.parametrize(
    "settings",
    [
        {"features": "laplace", "noise": "wedge", "d": 3, "also": "joint", "shape": 1, "grid": [30, 90]},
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
        "Learned lines",
        "Learned arrows",
        "Learned lines (Algorithm 1)",
        "Learned arrows (Algorithm 2)",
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
    assert "Learned arrows (sharp strip, best fit)" in lines(lsr.figure("samples", **SMALL, learner="band"))


def test_sizes_too_large_for_the_ellipsoid_are_left_out_and_named():
    figure = lsr.figure("samples", view="d", k=7, grid=[2, 50], size=100, seeds=1, route="paper")
    assert list(lines(figure)["Learned arrows (Algorithm 2)"].x) == [2]
    assert "too slow past k·d = 300" in figure.caption
    assert "too slow" in lsr.figure("samples", view="enough", k=20, d=50, route="paper").caption


def test_the_sixth_power_is_called_an_upper_bound_and_the_measured_one_is_shown():
    figure = lsr.figure("samples", view="eta", k=3, seeds=4, grid=[0.1, 0.3, 0.4])
    assert 1.3 < figure.numbers["slope_proper"] < 3
    assert "clearly below the proof's 6" in figure.caption
    assert f"{figure.numbers['slope_proper']:.2f}" in figure.caption
    assert "upper bound from their proof" in page_text("samples")


def test_only_noise_that_is_lopsided_after_averaging_with_minus_x_stalls_logistic_regression():
    def one_sided(clean, X, rng):
        return np.where((X[:, :1] + X[:, 1:] > 0) & (rng.random((len(X), 1)) < 0.4), 3 - clean, clean)

    noises, W = [one_sided, "wedge"], [[1, 0], [0, 0]]
    table = lsr.sweep(["logistic"], [300, 30_000], eta=0.4, noise=noises, seeds=8, W=W, progress=False)
    slopes = {noise: trend(runs, "n").slope for noise, runs in table.groupby("noise")}
    assert slopes["one_sided"] < -0.35 < -0.15 < slopes["wedge"]
    assert "still uneven after $x$ is averaged with $-x$" in page_text("samples")


@pytest.mark.parametrize(
    ("slope", "margin", "words"),
    [
        (-1, 0.1, "about as 1/N"),
        (-0.5, 0.1, "more slowly"),
        (0, 0.1, "hardly"),
        (-0.3, 0.02, "more slowly"),
        (-1.4, 1, "is falling"),
        (-0.6, 0.7, None),
        (-1, np.nan, None),
    ],
)
def test_a_pace_is_named_only_if_its_interval_bears_it_out(slope, margin, words):
    said = pace(Trend(*[np.ones(1)] * 4, slope, margin))
    assert words in said if words else not said


def test_a_slope_is_told_as_a_factor_with_its_interval():
    assert factor(Trend(*[np.ones(1)] * 4, 1, 1)) == "2 (between 1 and 4)"
    assert factor(Trend(*[np.ones(1)] * 4, -1, np.nan)) == "0.5"


def test_released_links_keep_their_meaning():
    request = resolve("samples", {"view": "enough", "learner": "logistic", "epsilon": "0.005"})
    assert (request.values.ranker, request.values.learner, request.notices) == ("logistic", "sigmoid", ())
    controls = controls_of(request)
    assert (controls["epsilon"]["value"], controls["epsilon"]["percent"]) == (0.005, True)
    figure = lsr.figure("/samples?view=k&error=top&r=6&size=100&seeds=1&k=2")
    assert list(lines(figure)["Learned arrows"].x) == [6, 8, 12, 16]
    assert "the slope of k" in lines(figure)


def test_a_search_that_no_size_satisfies_says_so():
    figure = lsr.figure("/samples?view=enough&k=2&noise=wedge&eta=0.4&learner=logistic&epsilon=0.0005")
    assert figure.drawing.numbers[0].text == "none"


class Exiting:
    def fit(self, X, ranks):
        raise SystemExit(3)

    predict = fit


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (lsr.ProperRanker(solver="abacus"), "ValueError: unknown solver 'abacus'"),
        (Exiting(), "it called sys.exit(3)"),
    ],
)
@pytest.mark.parametrize(("page", "tile"), [("samples", "slope_my_own"), ("lab", "error_my_own")])
def test_a_ranker_whose_runs_all_failed_says_so_and_why(monkeypatch, broken, cause, page, tile):
    forget_all()  # or the runs of the last ranker of this name would be used
    monkeypatch.setitem(RANKERS, "my-own", NamedRanker("=My own", "", lambda route: broken))
    figure = lsr.figure(page, k=3, seeds=1, grid=[20, 40], also="my-own")
    check_figure(figure)
    assert f"For =My own, every run failed: {cause}" in figure.caption
    assert {each.name: each.text for each in figure.drawing.numbers}[tile] == "failed"
    assert {run["ranker"] for run in runs_of(figure) if run["failure"]} == {"'=My own"}


def test_bradley_terry_is_on_offer():
    assert lsr.figure("samples", **SMALL, also="bradley-terry").numbers["error_bradley_terry"] < 0.05


@pytest.mark.parametrize("grid", ["50", "many", "5, 7, 100"])
def test_a_grid_without_two_good_values_is_refused_with_its_reason(grid):
    request = resolve("samples", {"grid": grid})
    assert "at least two different whole numbers from 10 to 100,000" in request.notices[0]
    assert request.values.grid == (30, 100, 300, 1000, 3000, 10_000)


@pytest.mark.parametrize("bad", ["5", "many", "12.5", "1e9", "nan"])
def test_one_bad_value_is_named_and_the_rest_are_kept(bad):
    request = resolve("samples", {}).changed({"grid": f"200, {bad}, 50"})
    assert (request.values.grid, request.query["grid"]) == ((50, 200), "50_200")
    assert f"“{bad}” was dropped" in request.notices[0]


@pytest.mark.parametrize("typed", ["100, 200, 2,500", "100,200,2500", "100 200 2,500,", "100_200_2500"])
def test_commas_part_values_or_thousands(typed):
    request = resolve("samples", {"grid": typed})
    assert (request.values.grid, request.notices) == ((100, 200, 2500), ())


def test_too_long_a_grid_is_cut_with_a_notice():
    request = resolve("samples", {"grid": "_".join(map(str, range(10, 30)))})
    assert request.values.grid == tuple(range(10, 22))
    assert "12 smallest" in request.notices[0]


def test_largest_n_shows_the_value_in_use():
    typed = resolve("samples", {"largest": "5000", "grid": "20_70"})
    assert controls_of(typed)["largest"]["value"] == 70
    assert typed.changed({"largest": 300}).values.grid == (30, 100, 300)
