"""Ours, not the paper's: the matrix whose row differences point most nearly along given normals.

It is found by least squares. The cone program takes its φ and its weighting from it, and the joint fit its steps.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.learn.cones import incidence, sparse_incidence
from lsr.rankings import angles, label_count

ROUNDS = 6
SHORTEST = 0.02  # share of the mean length; weighting a shorter difference more would squeeze it to nothing
FAINTEST = 1e-6  # a pair's least importance, so that every label stays tied to the rest
OUTLIER = 2  # times the median angle
MOST_DIRECT = 500  # pairs; with more, conjugate gradients are quicker than a direct solve
MOST_ITERATIONS = 1000


@dataclass(frozen=True)
class Guess:
    """A matrix whose differences have a mean length of about 1, and how it weighed each pair."""

    weights: Array
    angles: Array
    lengths: Array
    importance: Array
    damping: Array


class Squares:
    """The sum over the pairs of stiffness·‖W_i − W_j − t·v‖², where each pair has a free length t.

    The best W is linear in t, so there is one unknown a pair, however large d is.
    """

    def __init__(self, v: Array, stiffness: Array) -> None:
        self.v, self.stiffness, self.direct = v, stiffness, len(v) <= MOST_DIRECT
        D: Any = (incidence if self.direct else sparse_incidence)(label_count(len(v)))
        self.weighted = D * stiffness[:, None] if self.direct else (D * stiffness[:, None]).tocsr()
        laplacian = D.T @ self.weighted
        # Adding a constant to the Laplacian makes it invertible, and centres the rows of W.
        if self.direct:
            self.fit = np.linalg.solve(laplacian + stiffness.mean(), self.weighted.T)
        else:
            self.inverse = np.linalg.inv(laplacian.toarray() + stiffness.mean())

    def matrix(self, t: Array) -> Array:
        """The centred W that is best for these lengths."""
        gaps = t[:, None] * self.v
        return self.fit @ gaps if self.direct else self.inverse @ (self.weighted.T @ gaps)

    def lengths(self, held: Array, target: Array) -> Array:
        """The t that minimises the sum plus held·(t − target)²."""
        if self.direct:
            cost = np.diag(self.stiffness) - (self.weighted @ self.fit) * (self.v @ self.v.T)
            return np.linalg.solve(cost + np.diag(held), held * target)
        return self._by_conjugate_gradients(held, target)

    def _by_conjugate_gradients(self, held: Array, target: Array) -> Array:
        """Never forms the (pairs, pairs) matrix, whose memory grows as k⁴ and whose solve grows as k⁶."""
        from scipy.sparse.linalg import LinearOperator, cg

        def gradient(t: Array) -> Array:
            return self.stiffness * t - np.vecdot(self.weighted @ self.matrix(t), self.v)

        scale = (self.stiffness + held) ** -0.5
        system = LinearOperator(
            (len(held), len(held)), lambda x: scale * (gradient(scale * x) + held * scale * x), dtype=float
        )
        change, _ = cg(system, -scale * gradient(target), rtol=1e-11, maxiter=MOST_ITERATIONS)
        return target + scale * change


def align(v: Array, stiffness: Array, lengths: Array, damping: Array | float, least: float) -> Array:
    """The centred W that, with free numbers t, minimises this sum over the pairs:

    stiffness · (‖W_i − W_j − t·v‖² + damping·(t − length)²)

    Each t is then raised to `least` times its length, because a negative t would reverse its pair.
    """
    squares = Squares(v, stiffness)
    t = squares.lengths(damping * stiffness, lengths)
    return squares.matrix(np.maximum(t, least * lengths * np.abs(t).sum() / lengths.sum()))


def guess(v: Array, trust: Array) -> Guess:
    """Reweight until the squares are about those of the angles, with outliers counted linearly."""
    trust = np.maximum(trust / trust.max(), FAINTEST)
    free = _reweighted(v, trust, least=-np.inf)
    if free.angles.max() < np.pi / 2:
        return free
    # Some difference points against its normal. Try again with that forbidden, and keep the better fit.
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
        # Shrinking a difference lowers its squared miss but not its angle, so large misses keep their length.
        damping = 2 * typical**2 + np.sin(off) ** 2 + 1e-8
    return Guess(W, off, lengths, importance, damping)


def _spread(W: Array, D: Array) -> Array:
    """W at a mean difference of 1, with rows that cancelled out (as in a perfect cycle) moved apart."""
    gaps = np.linalg.norm(D @ W, axis=1)
    if gaps.min() <= 1e-9 * gaps.mean() or gaps.mean() < 1e-14:
        W = W + np.linspace(1, -1, len(W))[:, None] * max(1e-3 * gaps.mean(), 1e-9)
    return W / np.linalg.norm(D @ W, axis=1).mean()
