"""The Bradley-Terry fit: one matrix, by logistic loss on the differences of its scores."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from lsr.checks import Array
from lsr.comparisons import comparisons
from lsr.learn.cones import sparse_incidence
from lsr.learn.pair_points import PairPoints, Verdicts
from lsr.rankings import pairs

SLOPE_PENALTY = 0.1  # on standardised features: scikit-learn's C = 10
INTERCEPT_PENALTY = 1e-4  # it only keeps finite the score of a label that never loses, or never wins
MOMENT_ROWS = 5000


def ridge(d: int, intercept: bool) -> Array:
    """The penalty of each of d features, and of the constant that follows them."""
    return np.array([SLOPE_PENALTY] * d + [INTERCEPT_PENALTY] * intercept)


def laplacian(k: int, weights: Array) -> Array:
    """The (k, k) sum over the pairs of weight·(eᵢ − eⱼ)(eᵢ − eⱼ)ᵀ."""
    links = np.zeros((k, k))
    links[pairs(k)] = links.T[pairs(k)] = weights
    return np.diag(links.sum(axis=1)) - links


def fit_scores(blocks: list[PairPoints], k: int, penalties: Array) -> Array:
    """The (k, d) W of least Σ log(1 + exp(−y·(Wᵢ − Wⱼ)·x)) + ½·Σ penalties·W², for blocks of all the pairs."""
    D = sparse_incidence(k)
    compared, pulls, by_pair = np.zeros(D.shape[0]), np.zeros((D.shape[0], len(penalties))), D.T.tocsr()
    for block in blocks:
        compared[block.places] = np.abs(block.y).sum(axis=1, dtype=float)
        pulls[block.places] = block.total(block.y)
    # At W = 0 the curvature is about ¼ of the Laplacian times the second moments of x. Where that is the
    # identity, L-BFGS needs few steps however unevenly the labels are compared and the features vary.
    by_label, label_axes = np.linalg.eigh(laplacian(k, compared))
    by_feature, feature_axes = np.linalg.eigh(_second_moments(blocks))
    scales = (np.abs(np.outer(by_label, by_feature)) / 4 + penalties @ feature_axes**2) ** -0.5

    def matrix(flat: Array) -> Array:
        return label_axes @ (flat.reshape(scales.shape) * scales) @ feature_axes.T

    def flattened(slope: Array) -> Array:
        return (label_axes.T @ slope @ feature_axes * scales).ravel()

    def loss(flat: Array) -> tuple[float, Array]:
        W = matrix(flat)
        total, halves = float(np.sum(penalties * W * W)) / 2, D @ W / 2
        for block in blocks:
            # With h half the winner's lead, the cost is |h| − h + log(2 / (1 + |tanh h|)).
            h = block.dot(halves[block.places]) * np.sign(block.y)
            sure = np.tanh(h)
            costs = np.abs(h) - h - np.log((1 + np.abs(sure)) / 2)
            total += float((np.abs(block.y) * costs).sum(dtype=float))
            pulls[block.places] = block.total(block.y * (1 - sure))
        return total, flattened(penalties * W - by_pair @ pulls / 2)

    precision, newton_step = np.finfo(blocks[0].X.dtype).eps, flattened(by_pair @ pulls / 2)
    # Newton's first step falls short: for Gaussian x, by about the root of 1 − π/8 times its mean squared gap.
    start = newton_step / np.sqrt(
        max(1 - np.pi / 2 * (newton_step @ newton_step) / (compared.sum() or 1), 0.1)
    )
    options = {"maxiter": 500, "gtol": 100 * precision**0.5, "ftol": precision}  # gtol is in standard errors
    W = matrix(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x)
    return W - W.mean(axis=0)


def jump_at_ties(sample: Verdicts, W: Array) -> tuple[float, float]:
    """How far the log-odds jump where two of these fitted scores cross, and its standard error.

    Under Bradley-Terry's noise there is no jump, and under bounded noise it is at least log((1 − η)/η) to
    each side. This is the score test for adding the sign of the scores' difference to the model.
    """
    rows, won, lost = comparisons(sample.ranks)
    weights = np.ones(len(sample.X)) if sample.counts is None else sample.counts
    lead = (scores := sample.X @ W.T)[rows, won] - scores[rows, lost]
    upset = expit(-lead)
    firmness = weights[rows] * upset * (1 - upset)
    # Only the part of the sign that a longer W could not imitate is evidence.
    step = np.sign(lead) - lead * (firmness @ np.abs(lead)) / (firmness @ lead**2 + 1e-100)
    # A row's comparisons are not independent, so they are added up before they are squared.
    by_row, information = np.bincount(rows, upset * step, len(weights)), firmness @ step**2 + 1e-12
    return float(weights @ by_row / information), float(np.sqrt(weights @ by_row**2 + 1e-12) / information)


def _second_moments(blocks: list[PairPoints]) -> Array:
    """About the mean of x·xᵀ over the comparisons."""
    total, weight = np.zeros((blocks[0].X.shape[-1],) * 2), 1e-100
    for block in blocks:
        uses = np.abs(block.y).sum(axis=0, dtype=float) if block.X.ndim == 2 else np.abs(block.y).ravel()
        some = slice(None, None, 1 + len(uses) // MOMENT_ROWS)
        X = block.X.reshape(len(uses), -1)[some]
        total, weight = total + some.step * (X.T * uses[some]) @ X, weight + uses.sum(dtype=float)
    return total / weight
