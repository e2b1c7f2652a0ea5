import numpy as np
import pytest

import lsr
from tests.topics.checks import check_code, check_figure

ADVERSARY = "/noise?view=adversary"


def test_a_released_link_shows_the_rates_that_it_showed():
    figure = lsr.figure("/noise?d=5&k=8&eta=0.3&noise=wedge&n=3000&seed=4")
    shown = [
        figure.numbers[name] for name in ("changed", "flipped", "flipped_low", "flipped_high", "expected")
    ]
    assert shown == pytest.approx([0.1436666667, 0.1436666667, 0.1313008003, 0.1567317817, 0.1504])
    assert len(figure.charts) == 2


@pytest.mark.parametrize(
    ("noise", "least", "words"), [("reversal", 0.3, "30.0% everywhere"), ("wedge", 0, "from 0% to 30.0%")]
)
def test_the_map_says_whether_the_chance_depends_on_x(noise, least, words):
    figure = lsr.figure("noise", noise=noise, eta=0.3)
    assert (figure.numbers["least_chance"], figure.numbers["most_chance"]) == (least, 0.3)
    assert words in figure.caption


@pytest.mark.parametrize("route", ["tuned", "paper"])
@pytest.mark.parametrize("seed", range(4))
def test_logistic_regression_tilts_and_the_strip_learner_holds(route, seed):
    figure = lsr.figure(ADVERSARY, route=route, seed=seed)
    numbers = figure.numbers
    assert numbers["logistic_tilt"] == pytest.approx(numbers["limit_tilt"], abs=3)
    assert numbers["massart_tilt"] < 1.5 < 5 < numbers["limit_tilt"]
    assert "holds" in figure.caption


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"paint": "none"}, "Nothing is flipped"),
        ({"eta": 0}, "Nothing is flipped"),
        ({"paint": "all"}, "not fooled"),
        ({"paint": "worst"}, "no noise within η does much more"),
        ({"paint": "1" + "0" * 35, "customers": 100}, "too small a tilt"),
    ],
)
def test_the_caption_follows_the_painting(settings, words):
    figure = lsr.figure(ADVERSARY, **settings)
    check_figure(figure)
    check_code(figure)
    assert words in figure.caption
    assert figure.numbers["limit_tilt"] <= figure.numbers["most_tilt"]


def test_the_strip_learner_is_said_to_hold_only_when_it_is_much_closer():
    figures = [lsr.figure(ADVERSARY, paint="worst", eta=0.49, customers=100, seed=seed) for seed in range(4)]
    close = [each.numbers["massart_tilt"] < each.numbers["limit_tilt"] / 4 for each in figures]
    assert ["holds" in each.caption for each in figures] == close
    assert not np.all(close)


@pytest.mark.parametrize("route", ["tuned", "paper"])
def test_the_rounds_lead_from_the_tilted_mean_to_the_learner_s_answer(route):
    settings = {"paint": "worst", "eta": 0.3, "route": route}
    first, fifth, last = (lsr.figure(ADVERSARY, round=number, **settings) for number in (1, 5, 20))
    assert first.numbers["massart_tilt"] == pytest.approx(first.numbers["limit_tilt"], abs=6)
    assert first.drawing.picture.strip > fifth.drawing.picture.strip > last.drawing.picture.strip
    finished = lsr.figure(ADVERSARY, **settings).numbers["massart_tilt"]
    assert last.numbers["massart_tilt"] == pytest.approx(finished)


@pytest.mark.parametrize("settings", [{"k": 2}, {"k": 12, "d": 5}, {"eta": 0}, {"n": 10, "eta": 0.49}])
def test_the_reports_drawn_are_the_samples_first(settings):
    figure = lsr.figure("noise", **settings)
    check_figure(figure)
    check_code(figure)
    values, picture = figure.request.values, figure.drawing.picture
    data = lsr.sample(lsr.random_weights(values.k, values.d, seed=76), values.n, eta=values.eta, seed=76)
    for orders, ranks in ((picture.clean, data.clean_ranks), (picture.noisy, data.ranks)):
        assert orders == ["".join(chr(ord("A") + label) for label in row) for row in ranks[:10].argsort()]
    assert picture.customer == (data.ranks != data.clean_ranks)[:10].any(axis=1).argmax()


def test_a_broken_painting_is_explained():
    with pytest.warns(UserWarning, match="36 of the digits"):
        assert lsr.figure(f"{ADVERSARY}&paint=ff0").numbers == lsr.figure(ADVERSARY).numbers
