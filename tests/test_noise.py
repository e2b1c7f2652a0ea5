import itertools
import math

import numpy as np
import pytest
from scipy.stats import chisquare

import lsr
from lsr.flips import flipped
from lsr.noise import NOISE_MODELS, Mallows, btm_ratio, btm_tables

K, ETA = 4, 0.3
ODDS = ETA / (1 - ETA)
ORDERS = list(itertools.permutations(range(K)))


def mallows(order):
    return ODDS ** sum(first > second for first, second in itertools.combinations(order, 2))


def bradley_terry_mallows(order):
    return math.prod(btm_ratio(K, ETA) ** winner for winner, _ in itertools.combinations(order, 2))


def plackett_luce(order):
    return math.prod(ODDS ** order[at] / sum(ODDS**left for left in order[at:]) for at in range(K))


@pytest.mark.parametrize(
    ("noise", "weight"),
    [("mallows", mallows), ("btm", bradley_terry_mallows), ("plackett-luce", plackett_luce)],
)
def test_sampler_and_flips_match_the_enumerated_distribution(noise, weight):
    chances = np.array([weight(order) for order in ORDERS]) / sum(map(weight, ORDERS))
    data = lsr.sample(lsr.random_weights(K, 3, 0), 60_000, noise, ETA, seed=0)
    true_places = np.take_along_axis(data.clean_ranks - 1, data.ranks.argsort(axis=1), axis=1)
    counts = [(true_places == order).all(axis=1).sum() for order in ORDERS]
    assert chisquare(counts, chances * 60_000).pvalue > 0.001
    for a, b in itertools.combinations(range(K), 2):
        swapped = chances[[order.index(b) < order.index(a) for order in ORDERS]].sum()
        assert data.noise.flips_by_place()[a, b] == pytest.approx(swapped)


@pytest.mark.parametrize("noise", NOISE_MODELS)
class TestEveryModel:
    @pytest.mark.parametrize(("k", "eta"), [(2, 0.2), (5, 0.49), (9, 0.01)])
    def test_eta_is_the_largest_flip_probability(self, noise, k, eta):
        data = lsr.sample(lsr.random_weights(k, 3, 1), 500, noise, eta, seed=1)
        assert data.flip_probabilities().max() == pytest.approx(eta)
        assert (np.sort(data.ranks) == np.arange(1, k + 1)).all()

    def test_pairs_flip_as_often_as_stated(self, noise):
        data = lsr.sample(lsr.random_weights(5, 2, 2), 20_000, noise, ETA, seed=2)
        flips, chances = flipped(data), data.flip_probabilities()
        for chance in np.unique(chances.round(9)):
            here = np.isclose(chances, chance)
            assert flips[here].mean() == pytest.approx(chance, abs=2 / here.any(axis=1).sum() ** 0.5)

    @pytest.mark.parametrize("d", [1, 3])
    def test_no_noise_at_eta_zero(self, noise, d):
        W = lsr.random_weights(4, d, 3)
        data = lsr.sample(W, 50, noise, 0, seed=3)
        assert (data.ranks == lsr.rank(W, data.X)).all()
        assert not data.flip_probabilities().any()

    def test_a_longer_sample_extends_a_shorter_one(self, noise):
        short, long = (lsr.sample(lsr.random_weights(5, 2, 4), n, noise, ETA, seed=4) for n in (30, 90))
        assert (long.X[:30] == short.X).all()
        assert (long.ranks[:30] == short.ranks).all()


def test_the_wedge_flips_two_opposite_quarters():
    data = lsr.sample(lsr.random_weights(3, 4, 0), 20_000, "wedge", ETA, seed=0)
    inside = data.flip_probabilities()[:, 0] > 0
    assert inside.mean() == pytest.approx(0.5, abs=0.015)
    assert (inside == (data.noise.flip_probabilities(-data.X, data.clean_ranks)[:, 0] > 0)).all()


def test_mallows_flips_match_reference_values():
    expected = [0.3333333333333335, 0.23809523809523814, 0.16190476190476177, 0.10537634408602159]
    assert Mallows(5, 1, 1 / 3, None).flips_by_place()[0, 1:] == pytest.approx(expected)


def test_btm_matches_reference_values():
    above = btm_tables(np.log([5, 3, 2, 1.5, 1]))[1]
    assert above[0, 1:] == pytest.approx([0.31389037742, 0.17071192240, 0.09641261117, 0.03802966466])
    assert [btm_ratio(3, 0.2), btm_ratio(12, 0.4)] == pytest.approx([0.29682965579576, 0.803378281410625])


@pytest.mark.parametrize("eta", [0.5 - 1e-7, 0.5 - 1e-10])
def test_mallows_flips_stay_exact_near_one_half(eta):
    flips = lsr.sample(lsr.random_weights(5, 2, seed=0), 3, eta=eta, seed=0).flip_probabilities()
    assert flips.max() == pytest.approx(eta, abs=1e-14)
