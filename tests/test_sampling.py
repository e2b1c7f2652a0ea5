import numpy as np
import pytest

import lsr
from lsr.rankings import pair_normals
from lsr.sampling import MARGINALS, preset_weights, sample_with_decoy

W = lsr.random_weights(4, 3, seed=0)


def test_300_seeds_give_300_samples_and_each_repeats():
    samples = [lsr.sample(W, 5, seed=seed).X.tobytes() for seed in range(300)]
    assert len(set(samples)) == 300
    assert lsr.sample(W, 5, seed=7).X.tobytes() == samples[7]


def test_one_seed_gives_independent_weights_and_points():
    assert not np.isin(lsr.sample(W, 50, seed=0).X, W).any()


def test_the_points_do_not_depend_on_the_noise():
    assert (lsr.sample(W, 20, "wedge", 0.4, seed=1).X == lsr.sample(W, 20, "btm", 0.1, seed=1).X).all()


@pytest.mark.parametrize(
    ("marginal", "fourth"), [("gaussian", 3), ("uniform", 1.8), ("laplace", 6), ("ball", 15 / 7)]
)
def test_marginals_are_isotropic_with_their_own_shape(marginal, fourth):
    X = lsr.sample(W, 200_000, "reversal", marginal=marginal, seed=2).X
    assert pytest.approx(np.eye(3), abs=0.02) == X.T @ X / len(X)
    assert (X**4).mean() == pytest.approx(fourth, rel=0.04)
    assert marginal in MARGINALS


def test_presets_have_their_shape():
    assert np.ptp(np.linalg.norm(preset_weights("polygon", 7, 2, 0), axis=1)) < 1e-12
    assert np.abs(pair_normals(preset_weights("collinear", 7, 2, 0))[:, 0]).mean() > 0.95


def test_a_decoy_may_take_every_ranking():
    data = sample_with_decoy(W, 50, share=1, seed=0)
    assert (data.ranks == lsr.rank(data.noise.weights, data.X)).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"eta": 0.5}, "eta"),
        ({"eta": -0.1}, "eta"),
        ({"eta": float("nan")}, "eta"),
        ({"noise": "pink"}, "unknown noise 'pink'"),
        ({"marginal": "cauchy"}, "unknown marginal"),
        ({"n": 0}, "n must be at least 1"),
        ({"n": 2.5}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"W": lsr.random_weights(17, 2, 0), "noise": "btm"}, "k ≤ 16"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        lsr.sample(**{"W": W, "n": 10, **options})
