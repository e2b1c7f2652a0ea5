"""Bradley-Terry scores with no features, and their intervals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, log_expit, stdtrit

from lsr.checks import Array, as_ranks
from lsr.comparisons import comparisons, pair_index
from lsr.learn.bradley_terry import fit_scores, laplacian, ridge
from lsr.learn.pair_points import Verdicts
from lsr.learn.training_set import check_ordered, weighted_examples

TAIL = 0.025  # on each side of an interval


@dataclass(frozen=True)
class Leaderboard:
    """For each label: its score in log-odds, a 95% interval, and the comparisons that it won and lost.

    `linked` marks the largest group in which chains of wins lead from each label to every other. Its scores
    average 0. The data cannot bound any other label's score on both sides, so an end of its interval is
    infinite, and the size of its score means nothing.
    """

    scores: Array
    low: Array
    high: Array
    wins: Array
    losses: Array
    linked: Array


def leaderboard(ranks: ArrayLike, sample_weight: ArrayLike | None = None) -> Leaderboard:
    """Rows are taken to be independent, but not the comparisons within a row. Ties are left out.

    >>> board = leaderboard([[1, 2]] * 75 + [[2, 1]] * 25)
    >>> [round(float(each[0]), 2) for each in (board.low, board.scores, board.high)]
    [0.32, 0.55, 0.78]
    """
    places = as_ranks("ranks", ranks)
    ones, places, counts = weighted_examples(np.ones((len(places), 1)), places, sample_weight)
    check_ordered(places)
    (n, k), weights = places.shape, np.ones(len(ones)) if counts is None else counts
    scores = fit_scores(list(Verdicts(ones, places, counts).blocks()), k, ridge(0, True))[:, 0]
    rows, won, lost = comparisons(places)
    wins, losses = (np.bincount(labels, weights[rows], k) for labels in (won, lost))
    groups = connected_components(csr_array((weights[rows], (won, lost)), (k, k)), connection="strong")[1]
    linked = groups == np.lexsort([np.bincount(groups, wins + losses), np.bincount(groups)])[-1]
    scores -= scores[linked].mean()

    # The sandwich estimate adds up each row's pull before squaring it. With few upsets it comes out too
    # small, so the model's own variance is a floor.
    upset = expit(scores[lost] - scores[won]) * (linked[won] & linked[lost])
    bends = np.bincount(pair_index(won, lost, k), weights[rows] * upset * (1 - upset), k * (k - 1) // 2)
    inverse = np.linalg.pinv(laplacian(k, bends), rtol=1e-12, hermitian=True)
    pulls = csr_array((upset, (rows, won)), (n, k)) - csr_array((upset, (rows, lost)), (n, k))
    sandwich = inverse @ (pulls.T @ (pulls * weights[:, None])) @ inverse
    freedom = np.maximum(weights @ (pulls != 0) - 1, 1)  # from the rows that compare each label
    variances = np.maximum(sandwich.diagonal() * (1 + 1 / freedom), inverse.diagonal())
    margins = np.where(linked, stdtrit(freedom, 1 - TAIL) * np.sqrt(np.abs(variances)), np.inf)
    low, high = scores - margins, scores + margins
    for label in np.flatnonzero(~linked):
        if (beat := (won == label) & linked[lost]).any():
            low[label] = min(_least_score(low[lost[beat]], rows[beat], weights), scores[label])
        if (lost_to := (lost == label) & linked[won]).any():
            high[label] = max(-_least_score(-high[won[lost_to]], rows[lost_to], weights), scores[label])
    return Leaderboard(scores, low, high, wins, losses, linked)


def _least_score(rivals: Array, rows: Array, weights: Array) -> float:
    """The score that beats all these rivals with chance `TAIL`. A row's wins count as one between them."""
    shares = weights[rows] / np.bincount(rows)[rows]
    span = rivals.min() - 1e6, rivals.max() + 100
    return float(brentq(lambda score: shares @ log_expit(score - rivals) - np.log(TAIL), *span))
