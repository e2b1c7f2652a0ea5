import numpy as np
import pytest

import lsr
from lsr.experiments.breaks import Region
from lsr.experiments.log_concave import worst_case
from lsr.figures.sections import page_for, request_of
from lsr.lessons.pages import article_at
from lsr.marginals import MARGINALS, Marginal
from lsr.noise import NOISE_MODELS, noise_model
from lsr.sampling import preset_weights
from lsr.topics.links import resolve, topic_of
from tests.topics.checks import check_code, check_figure
from tests.topics.samples.test_figures import runs_of

SMALL = {"k": 3, "seeds": 3, "grid": [300, 3000]}


def first_stage(**settings):
    return next(resolve("lab", {name: str(value) for name, value in settings.items()}).drawings())


@pytest.mark.parametrize(
    ("settings", "applies"),
    [
        ({"features": "gaussian"}, 1),
        ({"features": "exponential"}, 1),
        *(({"features": name}, 0) for name in ("stretched", "shifted", "heavy", "clustered", "painted")),
        ({"view": "noise", "rate": 0.499}, 1),
        ({"view": "noise", "rate": 0.5}, 0),
        ({"view": "noise", "flips": "ties", "blur": 0.02}, 0),
        ({"view": "bend", "bend": 0}, 1),
        ({"view": "bend", "bend": 0.1}, 0),
        ({"view": "partial", "top": 4}, 0),
        ({"view": "partial", "top": 5}, 1),
        ({"view": "partial", "seen": "pairs", "shown": 5}, 0),
        ({"view": "partial", "k": 2, "seen": "pairs"}, 1),
    ],
)
def test_the_verdict_follows_the_assumption_across_its_threshold(settings, applies):
    assert first_stage(**settings).values["applies"] == applies


def test_nothing_is_claimed_about_a_plugins_features(monkeypatch):
    monkeypatch.setitem(MARGINALS, "mine", Marginal("Mine", "", lambda n, d, rng: rng.random((n, d))))
    assert first_stage(features="mine").numbers[0].text == "Unknown"


def test_laplace_tastes_are_covered_by_the_remark_and_not_by_the_theorem():
    drawing = first_stage(features="laplace")
    assert (drawing.numbers[0].label, drawing.numbers[0].text) == (
        "Do Theorem 1's assumptions hold?",
        "By Remark 2",
    )
    assert "Remark 2" in drawing.caption
    assert first_stage(features="gaussian").numbers[0].text == "Yes"


@pytest.mark.parametrize(
    "settings", [{"features": "gaussian"}, {"view": "bend", "bend": 0}, {"view": "partial", "top": 6}]
)
def test_nothing_is_called_unbroken_under_a_plugins_noise(monkeypatch, settings):
    monkeypatch.setitem(NOISE_MODELS, "mine", noise_model(Region(0.9)))
    drawing = first_stage(noise="mine", **settings)
    assert drawing.numbers[0].text == "Unknown"
    assert "whether this noise is bounded" in drawing.caption
    assert b"broken" not in drawing.json


def test_at_one_half_a_verdict_is_a_coin_toss_but_a_report_still_reveals_the_lines():
    drawing = first_stage(view="noise", rate=0.5)
    assert "each pair's verdict is a coin toss" in drawing.caption
    assert "still reveals the lines" in drawing.caption
    assert all(
        told in (true, true[::-1])
        for true, told in zip(drawing.picture.clean, drawing.picture.noisy, strict=True)
    )


@pytest.mark.parametrize(
    ("settings", "column", "values"),
    [
        ({"features": "shifted"}, "marginal", {"shifted", "gaussian"}),
        ({"view": "noise", "rate": 0.65}, "rate", {"0.65", ""}),
        ({"view": "noise", "flips": "ties", "blur": 0.3}, "blur", {"0.3", ""}),
        ({"view": "bend", "bend": 0.4}, "bend", {"0.4", "0.0"}),
        ({"view": "partial", "top": 1}, "top", {"1", "3"}),
        ({"view": "partial", "seen": "pairs"}, "shown", {"2", "3"}),
    ],
)
def test_the_file_of_runs_has_the_setting_that_was_varied(settings, column, values):
    assert {
        run[column] for run in runs_of(lsr.figure("lab", k=3, seeds=1, grid=[20, 40], **settings))
    } == values


def after(query, origin, **changes):
    ask = {
        "query": query,
        "origin": origin,
        "changes": changes,
        "opening": False,
        "views": article_at("lab").views,
    }
    return page_for(topic_of("lab"), ask)


def test_moving_between_sections_loses_nothing():
    page = after({"k": "4"}, "features", features="heavy")
    for origin, changes in [
        ("", {"sizes": "20, 50"}),
        ("whole", {"grid": "3, 4"}),
        ("bend", {"bend": 1}),
        ("", {"k": 5}),
    ]:
        page = after(page.query, origin, **changes)
    assert request_of(page, "features").values.features == "heavy"
    grids = [request_of(page, view).values.grid for view in article_at("lab").views]
    assert grids == [(20, 50)] * 4 + [(3, 4), (4, 8, 16, 32)]
    assert "d" not in page.shared


def test_a_tile_is_the_mean_of_the_public_sweep():
    figure = lsr.figure("lab", features="shifted", route="paper", **SMALL | {"grid": [50, 200]})
    W = preset_weights("cafe", 3, 2)
    table = lsr.sweep(
        ["proper"], 200, marginal="shifted", seeds=[76, 77, 78], W=W, route="paper", progress=False
    )
    assert figure.numbers["error_proper"] == pytest.approx(table.kendall.mean())
    check_figure(figure)
    check_code(figure)


def test_a_region_past_one_half_stops_the_learner_and_one_below_does_not():
    below, past = (lsr.figure("lab", view="noise", rate=rate, **SMALL).numbers for rate in (0.3, 0.8))
    assert past["error_proper"] > 0.05 > 0.005 > below["error_proper"]
    assert below["flip_rate_high"] < 0.5 < past["flip_rate_low"]


def test_curved_features_follow_a_bent_truth():
    figure = lsr.figure("lab", view="bend", bend=1, curved=1, k=3, seeds=1, grid=[100, 1500])
    assert figure.numbers["error_curved"] < figure.numbers["error_proper"] / 2
    truth, learned = figure.drawing.picture.regions, figure.drawing.picture.learned.stripes
    middle = [
        np.array([np.repeat(*np.transpose(row)) for row in each])[40:120, 40:120] for each in (truth, learned)
    ]
    assert (middle[0] == middle[1]).mean() > 0.9
    check_figure(figure)


def test_reversal_misleads_when_only_the_top_is_seen_but_not_when_random_pairs_are():
    settings = {"view": "partial", "noise": "reversal", "eta": 0.3, "seeds": 3, "grid": [1000, 10_000]}
    top, pairs = (lsr.figure("lab", seen=seen, **settings).numbers for seen in ("top", "pairs"))
    assert top["error_proper"] > 2 * pairs["error_proper"]
    assert top["slope_proper"] > -0.5 > pairs["slope_proper"]


def test_the_picture_lists_only_what_is_revealed():
    data = first_stage(view="partial", seen="pairs", eta=0).picture
    assert data.revealed == 2
    assert all(
        true.index(told[0]) < true.index(told[1]) for true, told in zip(data.clean, data.noisy, strict=True)
    )


def test_a_painting_decides_where_the_points_are_and_a_senseless_one_is_announced():
    assert first_stage(features="painted", dabs="2_-1").picture.points.mean(axis=0) == pytest.approx(
        [2, -1], abs=0.03
    )
    assert "x and y" in resolve("lab", {"features": "painted", "dabs": "1_2_3"}).notices[0]


def test_the_whole_ranking_costs_algorithm_1_about_k_squared():
    figure = lsr.figure("lab", view="whole", grid=[3, 9], seeds=3, each=200, d=2)
    assert 1.6 < figure.numbers["exponent_improper"] < 2.8
    assert "no proof" in figure.caption
    assert "flattens" not in figure.caption
    costs = [float(run["cost"]) for run in runs_of(figure) if (run["line"], run["k"]) == ("improper", "9")]
    assert np.mean(costs) == pytest.approx(figure.drawing.charts[0].series[0].y[-1])
    swamped = lsr.figure("lab", view="whole", grid=[3, 6], seeds=1, each=100, eta=0.45)
    assert "flattens" in swamped.caption
    check_code(swamped)
    check_figure(figure)


def test_the_search_separates_the_control_from_the_log_concave_marginals():
    figure = lsr.figure("lab", view="lemma", dim=2, grid=[2, 4], steps=0, bound=1)
    assert figure.numbers["gaussian"] == pytest.approx(1 / (2 * np.pi), rel=0.1)
    assert figure.numbers["control_low"] > 3 * figure.numbers["worst_high"]
    check_figure(figure)


def test_d_grows_with_k_unless_it_is_fixed_and_then_the_figure_says_that_it_shows_nothing():
    figure = lsr.figure("lab", view="lemma", grid=[2, 3], steps=0)
    wanted = [worst_case("gaussian", k, k, steps=0, samples=60_000, seed=76).ratio.value for k in (2, 3)]
    assert list(figure.drawing.charts[0].series[0].y) == wanted
    assert "no evidence" not in figure.caption
    assert "no evidence" in first_stage(view="lemma", dim=4).caption


@pytest.mark.parametrize("view", ["features", "noise", "bend", "partial", "whole", "lemma"])
def test_each_view_opens_with_its_chart(view):
    assert first_stage(view=view).charts
    assert not resolve("lab", {"view": view}).notices
