from functools import partial

import numpy as np
import pytest
import sklearn
from sklearn.model_selection import cross_val_score

import lsr
from lsr import ImproperRanker, JointRanker, ProperRanker
from lsr.learn.estimators import ConstantRanker, LogisticRanker

LINEAR = [ImproperRanker, partial(ImproperRanker, "band"), ProperRanker, JointRanker, LogisticRanker]
every = pytest.mark.parametrize("ranker", [*LINEAR, lsr.BradleyTerryRanker, ConstantRanker])
DATA = lsr.sample(lsr.random_weights(4, 3, seed=1), 6000, seed=1)
X, RANKS, CLEAN = DATA.X[:400], DATA.ranks[:400], DATA.clean_ranks[:400]
COUNTS = np.random.default_rng(0).integers(0, 4, 400)


@every
def test_the_ranks_have_two_names(ranker):
    assert ranker().fit(X, y=RANKS).score(X, ranks=CLEAN) == ranker().fit(X, ranks=RANKS).score(X, y=CLEAN)
    with pytest.raises(ValueError, match="only one"):
        ranker().fit(X, RANKS, ranks=RANKS)


@every
@pytest.mark.parametrize("scale", [1, 1e-6])
def test_a_zero_weight_drops_its_row(ranker, scale):
    kept = COUNTS > 0
    weighted = ranker().fit(np.where(kept[:, None], X, 1e9), RANKS, sample_weight=kept * scale)
    assert np.array_equal(weighted.predict(X), ranker().fit(X[kept], RANKS[kept]).predict(X))


@every
def test_whole_weights_act_like_repeats(ranker):
    rows = np.repeat(np.arange(400), COUNTS)
    weighted, repeated = ranker().fit(X, RANKS, COUNTS), ranker().fit(X[rows], RANKS[rows])
    sampled = getattr(weighted, "learner", None) == "band"  # its batches fall differently
    assert weighted.score(DATA.X, repeated.predict(DATA.X)) > (0.95 if sampled else 0.999)
    assert weighted.score(X, RANKS, COUNTS) == pytest.approx(weighted.score(X[rows], RANKS[rows]))


@pytest.mark.parametrize("ranker", LINEAR)
@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_a_heavy_minority_outweighs_the_rest(ranker, scale):
    minority = np.arange(6000) % 10 == 0
    ranks = np.where(minority[:, None], DATA.clean_ranks, 5 - DATA.clean_ranks)
    model = ranker().fit(DATA.X, ranks, sample_weight=scale * np.where(minority, 60, 1))
    assert model.score(X, CLEAN) > 0.9


def test_weights_are_routed_to_fit_and_score():
    spoiled = np.where(COUNTS[:, None] == 3, CLEAN, 5 - CLEAN)
    with sklearn.config_context(enable_metadata_routing=True):
        model = ProperRanker().set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        assert cross_val_score(model, X, spoiled, cv=2, params={"sample_weight": COUNTS == 3}).min() > 0.8


@pytest.mark.parametrize(
    ("weights", "cause"),
    [(COUNTS[:5], "400 rows"), (-COUNTS, "negative"), (COUNTS * np.nan, "finite"), (0 * COUNTS, "zero")],
)
def test_bad_weights_name_their_cause(weights, cause):
    with pytest.raises(ValueError, match=cause):
        ProperRanker().fit(X, RANKS, weights)
    with pytest.raises(ValueError, match=cause):
        ConstantRanker().fit(X, RANKS).score(X, RANKS, weights)
