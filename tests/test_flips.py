import tracemalloc

import numpy as np
import pytest

import lsr
from lsr.flips import chance_tilt, expected_label_mean, flip_rates, flip_rates_by_angle, label_mean
from lsr.rankings import angles, pair_normals

W = lsr.random_weights(4, 2, seed=0)


def test_rates_by_gap_are_mallows_own():
    by_gap = flip_rates(lsr.sample(W, 100, "mallows", 1 / 3, seed=0))[1]
    assert by_gap.exact == pytest.approx([1 / 3, 0.23809523809523814, 0.16190476190476177])


@pytest.mark.parametrize("noise", ["mallows", "reversal"])
def test_intervals_cover_the_exact_rates_although_pairs_flip_together(noise):
    groups = [rates for seed in range(100) for rates in flip_rates(lsr.sample(W, 60, noise, seed=seed))]
    assert (
        np.concatenate([(each.low <= each.exact) & (each.exact <= each.high) for each in groups]).mean()
        > 0.93
    )


def test_rates_by_angle_find_the_wedge():
    data = lsr.sample(W, 5000, "wedge", 0.4, seed=0)
    rates = flip_rates_by_angle(data, 0, data.noise.sides.T, bins=4)
    assert rates.exact == pytest.approx([0.4, 0, 0.4, 0])
    assert rates.measured == pytest.approx(rates.exact, abs=0.05)


def test_the_wedge_tilts_the_mean_by_the_known_angle():
    sides = lsr.sample(W, 1, "wedge", seed=0).noise.sides
    along_a_side = np.array([sides[:, 0], [0, 0]])
    data = lsr.sample(along_a_side, 200_000, "wedge", 0.3, seed=0)
    tilt = angles(label_mean(data.X, data.ranks), pair_normals(along_a_side))[0]
    assert tilt == pytest.approx(np.arctan(0.3 / 0.7), abs=0.015)
    assert expected_label_mean(data) == pytest.approx(label_mean(data.X, data.ranks), abs=0.006)


def test_even_noise_tilts_the_mean_only_by_chance():
    wide = lsr.random_weights(2, 5, seed=0)
    samples = [lsr.sample(wide, 2000, "reversal", 0.3, seed=seed) for seed in range(100)]
    means = np.vstack([label_mean(data.X, data.ranks) for data in samples])
    typical = np.sqrt((angles(means, pair_normals(wide)) ** 2).mean())
    assert np.mean([chance_tilt(mean, 2000) for mean in means]) == pytest.approx(typical, rel=0.12)


def test_rates_are_summed_a_few_rows_at_a_time():
    data = lsr.sample(lsr.random_weights(20, 2, seed=0), 30_000, seed=0)
    tracemalloc.start()
    by_pair, _, overall = flip_rates(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    chances = data.flip_probabilities()
    assert peak < chances.nbytes
    assert by_pair.exact == pytest.approx(chances.mean(axis=0))
    assert overall.measured == pytest.approx(lsr.kendall_distance(data.ranks, data.clean_ranks).mean())
