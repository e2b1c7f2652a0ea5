"""The figures of /rewards against values worked out another way. The lesson's claims test who wins."""

import math

import numpy as np
import pytest

import lsr
from lsr.gumbel import gumbel_noise, one_pair_a_row
from lsr.sampling import preset_weights
from lsr.topics.links import request_for

CAFE = preset_weights("cafe", 6, 2)


def test_a_gap_of_one_is_odds_of_e_to_one():
    numbers = lsr.figure("/rewards?view=comparison&x=1.6_0.3").numbers
    assert numbers["gap"] == pytest.approx(1)
    assert numbers["chance"] == pytest.approx(math.e / (1 + math.e))
    assert numbers["loss"] == pytest.approx(math.log(1 + 1 / math.e))


@pytest.mark.parametrize("lean", [-1, 0.5, 1])
def test_the_leaderboard_follows_the_crowds_mean_scores(lean):
    (drawing,) = request_for("rewards", {"view": "leaderboard", "lean": lean}).drawings()
    scores = {each.name: each.value for each in drawing.picture.standings}
    assert np.corrcoef([scores[name] for name in drawing.names], CAFE @ [lean, 0])[0, 1] > 0.95


def test_at_its_own_noise_the_flips_lie_on_the_sigmoid_and_the_error_is_the_librarys():
    figure = lsr.figure("/rewards?view=contest&share=1")
    (flips,) = (trace for trace in figure.charts[0].data if trace.name == "these customers")
    assert flips.y == pytest.approx(1 / (1 + np.exp(flips.x)), abs=0.002)
    errors = []
    for seed in range(8):
        data = lsr.sample(CAFE, 20_000, gumbel_noise(), seed=seed)
        model = lsr.BradleyTerryRanker(fit_intercept=False).fit(data.X, one_pair_a_row(data.ranks, seed))
        errors.append(lsr.expected_kendall_distance(CAFE, model.coef_))
    assert figure.numbers["bradley_terry"] == pytest.approx(np.mean(errors))
