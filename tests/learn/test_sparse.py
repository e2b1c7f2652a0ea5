"""Rows that order few of the pairs are read as lists of comparisons, with the same results."""

import numpy as np
import pytest

import lsr
from lsr import comparisons as listing
from lsr.gumbel import one_pair_a_row
from lsr.learn import pair_points, training_set
from lsr.learn.estimators import ConstantRanker
from lsr.rankings import pair_labels, pair_normals

RANKERS = lsr.ImproperRanker, lsr.ProperRanker, lsr.JointRanker, lsr.BradleyTerryRanker, ConstantRanker
W = lsr.random_weights(12, 3, 0)
DATA = lsr.sample(W, 6000, seed=0)
RNG = np.random.default_rng(0)
# The first labels are ranked far more often than the last, and some rows tie or rank nothing.
UNEVEN = np.where(RNG.random((6000, 12)) < np.linspace(0.5, 0.05, 12), (DATA.ranks + 1) // 2, np.nan)


@pytest.mark.parametrize(
    "ranks", [UNEVEN, one_pair_a_row(DATA.ranks // 3, 0), np.minimum(DATA.ranks, 2), np.full((2, 12), np.nan)]
)
def test_the_listed_comparisons_are_the_pair_labels(ranks):
    rows, won, lost = listing.comparisons(ranks)
    listed = np.zeros((len(ranks), 66))
    np.add.at(listed, (rows, listing.pair_index(won, lost, 12)), np.sign(lost - won))
    assert np.array_equal(listed, pair_labels(ranks))


def test_both_layouts_give_the_same_numbers(monkeypatch):
    counts, normals = RNG.integers(1, 4, 6000).astype(float), pair_normals(W)

    def numbers():
        sample = pair_points.Verdicts(DATA.X, UNEVEN, counts)
        return (
            sample.sparse,
            sample.sums(),
            [sample.mistakes(normals), sample.vote(normals, normals + 0.1)],
            training_set.ordered_shares(UNEVEN, counts),
            lsr.kendall_distance(DATA.clean_ranks, UNEVEN),
            lsr.kendall_distance(UNEVEN, UNEVEN[0]),
            lsr.BradleyTerryRanker().fit(DATA.X[:2000], UNEVEN[:2000], counts[:2000]).coef_,
        )

    was_sparse, *listed = numbers()
    monkeypatch.setattr(listing, "SPARSE", 0)
    is_sparse, *dense = numbers()
    assert (was_sparse, is_sparse) == (True, False)
    for ours, truth in zip(listed, dense, strict=True):
        np.testing.assert_allclose(ours, truth, atol=1e-4)


@pytest.mark.parametrize("method", ["sigmoid", "band"])
def test_both_layouts_learn_as_well(method, monkeypatch):
    def error():
        return lsr.rankings.halfspace_error(W, lsr.learn_halfspaces(DATA.X, UNEVEN, method))

    listed = error()
    monkeypatch.setattr(listing, "SPARSE", 0)
    assert listed < 1.2 * error()


@pytest.mark.parametrize("ranker", RANKERS)
@pytest.mark.parametrize("X", [DATA.X, np.sign(DATA.X) + DATA.X / 5], ids=["gaussian", "clustered"])
def test_no_fit_visits_the_pairs_that_were_not_compared(ranker, X, monkeypatch):
    for module in (pair_points, training_set, lsr.learn.agreement):
        monkeypatch.setattr(module, "verdicts", None)
    model = ranker().fit(X, one_pair_a_row(lsr.rank(W, X), 0))
    assert ranker is ConstantRanker or model.score(X[:30], lsr.rank(W, X[:30])) > 0.85


def test_many_labels_are_repaired_by_their_wins():
    data = lsr.sample(lsr.random_weights(21, 2, 0), 40, seed=0)
    model = lsr.ImproperRanker().fit(data.X, data.ranks)
    wins = data.X[:5] @ model.normals_.T + model.offsets_ >= 0
    orders = [lsr.feedback_arc_set(lsr.tournament.tournament_of(row), "wins").order for row in wins]
    assert np.argsort(model.predict(data.X[:5])).tolist() == orders
