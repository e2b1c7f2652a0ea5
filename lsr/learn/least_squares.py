"""The matrix whose row differences point most nearly along given normals, by least squares.

It needs no solver. The cone program takes its φ and its weighting from it, and the joint fit its steps.
"""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.learn.cones import incidence
from lsr.rankings import angles, label_count

ROUNDS = 6
SHORTEST = 0.02  # share of the mean length; weighting a shorter difference more would squeeze it to nothing
FAINTEST = 1e-6  # a pair's least importance, so that every label stays tied to the rest
OUTLIER = 2  # times the median angle


@dataclass(frozen=True)
class Guess:
    """A matrix whose differences have a mean length of about 1, and how it weighed each pair."""

    weights: Array
    angles: Array
    lengths: Array
    importance: Array
    damping: Array


def align(v: Array, stiffness: Array, lengths: Array, damping: Array | float, least: float) -> Array:
    """The centred W that, with free numbers t, minimises this sum over the pairs:

    stiffness · (‖W_i − W_j − t·v‖² + damping·(t − length)²)

    W is linear in t, so the system to solve has one unknown a pair, however large d is. Afterwards each t is
    raised to `least` times its length: squares do not mind a difference that has turned round.
    """
    fit, cost = eliminate(v, stiffness)
    held = damping * stiffness
    t = np.linalg.solve(cost + np.diag(held), held * lengths)
    return fit @ (np.maximum(t, least * lengths * np.abs(t).sum() / lengths.sum())[:, None] * v)


def eliminate(v: Array, stiffness: Array) -> tuple[Array, Array]:
    """For given t, Σ stiffness·‖W_i − W_j − t·v‖² is least at W = fit·(t·v), where it is tᵀ·cost·t."""
    D = incidence(label_count(len(v)))
    weighted = stiffness[:, None] * D
    fit = np.linalg.solve(D.T @ weighted + stiffness.mean(), weighted.T)  # the constant centres the rows
    return fit, np.diag(stiffness) - (weighted @ fit) * (v @ v.T)


def guess(v: Array, trust: Array) -> Guess:
    """Reweight until the squares are about those of the angles, with outliers counted linearly."""
    trust = np.maximum(trust / trust.max(), FAINTEST)
    free = _reweighted(v, trust, least=-np.inf)
    if free.angles.max() < np.pi / 2:
        return free
    # Turning a pair round is right if its normal is wrong, and otherwise an accident.
    return min(free, _reweighted(v, trust, least=0.1), key=lambda each: float(trust @ each.angles))


def _reweighted(v: Array, trust: Array, least: float) -> Guess:
    D = incidence(label_count(len(v)))
    lengths, importance, damping = np.ones(len(v)), trust, np.full(len(v), 1e-2)
    for _ in range(ROUNDS):
        W = _spread(align(v, importance / lengths**2, lengths, damping, least), D)
        off = angles(D @ W, v)
        typical = float(np.quantile(off, 0.5, weights=trust, method="inverted_cdf")) + 1e-9
        lengths = np.maximum(np.linalg.norm(D @ W, axis=1), np.clip(typical, 1e-3, SHORTEST))
        importance = np.maximum(trust / np.maximum(off / (OUTLIER * typical), 1), FAINTEST)
        # A pair that misses can hide it by shrinking, and even turn round, unless its length is held.
        damping = 2 * typical**2 + np.sin(off) ** 2 + 1e-8
    return Guess(W, off, lengths, importance, damping)


def _spread(W: Array, D: Array) -> Array:
    """W at a mean difference of 1, with rows that cancelled out (as in a perfect cycle) moved apart."""
    gaps = np.linalg.norm(D @ W, axis=1)
    if gaps.min() <= 1e-9 * gaps.mean() or gaps.mean() < 1e-14:
        W = W + np.linspace(1, -1, len(W))[:, None] * max(1e-3 * gaps.mean(), 1e-9)
    return W / np.linalg.norm(D @ W, axis=1).mean()
