import numpy as np
import pytest

import lsr
from lsr.rankings import pair_normals
from lsr.sampling import CAFE_DRINKS, MARGINALS, preset_weights, sample_with_decoy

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
        ({"top": 5}, "top must be between 1 and 4"),
        ({"marginal": lambda n, d, rng: np.ones((d, n))}, r"marginal lambda .* \(10, 3\), not \(3, 10\)"),
        ({"marginal": lambda n, d, rng: np.full((n, d), np.nan)}, "marginal lambda .* NaN in row 0"),
        ({"noise": lambda clean, X, rng: None}, "noise lambda .* shape"),
        ({"noise": lambda clean, X, rng: clean.argsort(axis=1)}, r"permutation of 1\.\.4 .* row 0"),
        ({"noise": lambda clean, X, rng: clean * 0 + 1}, r"row 0 is \[1, 1, 1, 1\]"),
        ({"W": lsr.random_weights(17, 2, 0), "noise": "btm"}, "k ≤ 16"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        lsr.sample(**{"W": W, "n": 10, **options})


def test_the_cafe_serves_every_drink_first_somewhere_and_keeps_its_boundaries_apart():
    cafe = preset_weights("cafe", 6, 2)
    assert len(CAFE_DRINKS) == 6
    assert (lsr.sample(cafe, 2000, eta=0, seed=0).ranks == 1).mean(axis=0).min() > 0.1
    bearings = np.sort(np.degrees(np.arctan2(*pair_normals(cafe).T)) % 180)
    assert np.diff(bearings, append=bearings[0] + 180).min() > 8
    assert (preset_weights("cafe", 3, 1, seed=1) == cafe[:3, :1]).all()
    larger, filling = preset_weights("cafe", 8, 3, seed=1), lsr.random_weights(8, 3, seed=1)
    filling[:6, :2] = cafe
    assert (larger == filling).all()


@pytest.mark.parametrize("marginal", MARGINALS)
def test_a_longer_sample_extends_a_shorter_one(marginal):
    short, long = (lsr.sample(W, n, marginal=marginal, seed=3).X for n in (20, 50))
    assert (long[:20] == short).all()


@pytest.mark.parametrize("marginal", MARGINALS)
def test_the_marginals_called_covered_are_isotropic(marginal):
    X = lsr.sample(W, 50_000, eta=0, marginal=marginal, seed=0).X
    isotropic = np.abs(np.r_[X.mean(axis=0), (X.T @ X / len(X) - np.eye(3)).ravel()]).max() < 0.2
    assert isotropic == (MARGINALS[marginal].covered or marginal == "heavy")


def test_functions_draw_the_points_and_the_noise_from_the_seed():
    def reversal(clean, X, rng, eta):
        return np.where(rng.random((len(X), 1)) < eta, 5 - clean, clean)

    own = lsr.sample(W, 200, reversal, 0.3, lambda n, d, rng: rng.standard_normal((n, d)), seed=4)
    named = lsr.sample(W, 200, "reversal", 0.3, seed=4)
    assert (own.X == named.X).all()
    assert (own.ranks == named.ranks).all()
    assert own.flip_probabilities().mean() == pytest.approx(0.3, abs=0.02)


def test_a_noise_function_keeps_its_own_eta_and_cannot_spoil_the_clean_data():
    def in_place(clean, X, rng, scores, eta=7):
        assert eta == 7
        assert (scores == X @ W.T).all()
        clean[:], X[:] = 5 - clean, 0
        return clean.tolist()

    data = lsr.sample(W, 20, in_place, seed=0)
    assert (data.clean_ranks == lsr.rank(W, data.X)).all()
    assert (data.ranks == 5 - data.clean_ranks).all()


@pytest.mark.parametrize(("top", "places"), [(1, [1, 2, 2, 2]), (2, [1, 2, 3, 3]), (4, [1, 2, 3, 4])])
def test_only_the_top_places_are_revealed(top, places):
    whole, cut = lsr.sample(W, 50, seed=5), lsr.sample(W, 50, seed=5, top=top)
    assert (np.take_along_axis(cut.ranks, whole.ranks.argsort(axis=1), axis=1) == places).all()
    assert (cut.clean_ranks == whole.clean_ranks).all()


def test_a_generator_serves_the_adversary_first_and_then_the_points():
    data = lsr.sample(W, 5, "decoy", seed=np.random.default_rng(1))
    drawn = np.random.default_rng(1).standard_normal((4 + 5, 3))
    assert (np.vstack([data.noise.weights, data.X]) == drawn).all()
