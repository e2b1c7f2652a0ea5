"""Ours, not the paper's: move a matrix until it agrees with the halfspaces where the points are.

The cone program measures angles. For Gaussian x an angle is the share of the points on which two halfspaces
differ. For other x it is not: a boundary in a gap between clusters can be far off at no cost, while a small
turn takes another through a cluster. Averaging angles then passes the first one's error on to the second.
So here the cost is a smooth count of the points themselves.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import comb, prod

import numpy as np
from scipy.optimize import minimize
from scipy.special import chdtri, ndtr

from lsr.checks import Array
from lsr.learn.cones import incidence, normalised
from lsr.learn.training_set import verdicts
from lsr.rankings import pair_normals, row_blocks

BINS = 10
FALSE_ALARMS = 1e-3  # the share of Gaussian samples that `looks_gaussian` may reject
WIDTH = 0.12  # of the smooth count at first, in standard deviations of the whitened features
FIRST_ROWS = 2000
MOST_VERDICTS = 2**20  # pairs × rows in one descent, which bounds its time
FEW_VERDICTS = 2**17  # pairs × rows up to which a descent is cheap enough to try for any gain
LEAST_PROGRESS = 0.05  # verdicts, for each pair and dimension, that a narrower count must win back
NARROWEST = 1e-6
RIDGE = 0.01  # weak: it only keeps the convex fit finite where the verdicts are separable
ITERATIONS = 40
RESTARTS = 3

Sign = Callable[[Array], tuple[Array, Array]]


def looks_gaussian(values: Array, counts: Array | None) -> bool:
    """Whether every column passes a χ² test of being Gaussian with mean zero."""
    weights = np.ones(len(values)) if counts is None else counts
    values = values[:, values.any(axis=0)]
    values = values / np.abs(values).max(axis=0)
    spread = np.sqrt(np.average(values**2, axis=0, weights=weights)) + 1e-100
    bins = np.minimum(BINS * ndtr(values / spread), BINS - 1).astype(int)
    expected = weights.sum() / BINS
    misfits = [np.square(np.bincount(column, weights, BINS) - expected).sum() / expected for column in bins.T]
    return not misfits or max(misfits) < chdtri(BINS - 1, FALSE_ALARMS / len(misfits))


@dataclass(frozen=True)
class Verdicts:
    """A sample's pairwise verdicts. With `normals`, only those that these halfspaces get right."""

    X: Array
    ranks: Array
    counts: Array | None
    normals: Array | None = None

    @property
    def weight(self) -> float:
        return len(self.X) if self.counts is None else float(self.counts.sum())

    def shuffled(self, rng: np.random.Generator) -> Array:
        """As many random rows as one descent may use."""
        most = max(MOST_VERDICTS // comb(self.ranks.shape[1], 2), FIRST_ROWS // 2)
        return rng.permutation(len(self.X))[:most]

    def at(self, rows: Array | slice) -> Array:
        """(pairs, rows): +weight where the pair's first label wins, −weight where it loses, else 0."""
        y = verdicts(self.ranks[rows]).astype(np.float32)
        if self.normals is not None:
            y *= y * (self.normals @ self.X[rows].T) > 0
        return y if self.counts is None else y * self.counts[rows].astype(np.float32)

    def mistakes(self, normals: Array, repaired: bool = False) -> float:
        """The weight of the verdicts that these normals get wrong. `repaired` first sorts by wins."""
        total, D = 0.0, incidence(self.ranks.shape[1])
        for rows in row_blocks(len(self.X), len(normals)):
            sides = np.sign(normals @ self.X[rows].T)
            if repaired:
                sides = np.sign(D @ (D.T @ sides) + sides / 2)
            total += float(np.maximum(-self.at(rows) * sides, 0).sum())
        return total


def agree(sample: Verdicts, normals: Array, W: Array, rng: np.random.Generator) -> Array | None:
    """A matrix that keeps the verdicts which the halfspaces got right. None if W does about as well already.

    Of the matrices met on the way, the one that makes the fewest mistakes on the whole sample is returned.
    """
    known, order = replace(sample, normals=normals), sample.shuffled(rng)
    fewest = sample.mistakes(pair_normals(W))
    goal = min(sample.mistakes(normals), sample.mistakes(normals, repaired=True))
    if fewest - goal <= _lead_by_chance(sample, normals, goal):
        return None
    # The count has local minima, such as a cluster on the wrong side. A convex fit has none, and is the
    # better start if it wins back most of the loss.
    best, rows = None, order[:FIRST_ROWS]
    convex = _logistic(sample.X[rows], known.at(rows), W.shape)
    if convex is not None and (mistakes := sample.mistakes(pair_normals(convex))) < (fewest + goal) / 2:
        best, fewest, W = convex, mistakes, convex
    before, width, size = np.inf, WIDTH, FIRST_ROWS
    while True:
        W = _descend(sample.X[order[:size]], known.at(order[:size]), W, width, _arctan)
        if (mistakes := sample.mistakes(pair_normals(W))) < fewest:
            best, fewest = W, mistakes
        stalled = size >= len(order) and before - mistakes < LEAST_PROGRESS * normals.size
        before, width, size = mistakes, width / 2, 2 * size
        if stalled or width < NARROWEST or width * sample.weight < W.shape[1]:  # too few points within it
            return best


def fit_smoothly(sample: Verdicts, W: Array, rng: np.random.Generator) -> Array:
    """The matrix near W with the least smooth count of mistakes, over all of the verdicts."""
    rows = sample.shuffled(rng)
    X, y = sample.X[rows], sample.at(rows)
    for _ in range(RESTARTS if y.size <= FEW_VERDICTS else 1):
        W = _descend(X, y, W, WIDTH, _algebraic)
    return W


def _lead_by_chance(sample: Verdicts, normals: Array, mistakes: float) -> float:
    """How many more verdicts the halfspaces get right than a good matrix, from being fitted to these rows.

    On Gaussian samples it is about 0.1 + 3·(share of mistakes) for each pair and dimension, whatever n is.
    A large sample must show 1 more, because there a descent is slow and so small a lead is a tiny error.
    """
    large = len(sample.X) * len(normals) > FEW_VERDICTS
    return normals.size * (0.1 + 3 * mistakes / (sample.weight * len(normals)) + (1 if large else 0))


def _logistic(X: Array, y: Array, shape: tuple[int, ...]) -> Array | None:
    """The matrix of least logistic loss over all pairs and rows. None if two of its rows coincide."""
    D, X = incidence(shape[0]), X.astype(np.float32)

    def loss(flat: Array) -> tuple[float, Array]:
        gaps = D @ flat.reshape(shape)
        total, slope = RIDGE * float(np.square(gaps).sum()) / 2, RIDGE * gaps
        for block in row_blocks(len(y), len(X)):
            margins = np.sign(y[block]) * (gaps[block].astype(np.float32) @ X.T)
            right = (1 + np.tanh(margins / 2)) / 2
            costs = np.maximum(-margins, 0) - np.log(np.maximum(right, 1 - right))
            total += float((np.abs(y[block]) * costs).sum(dtype=float))
            slope[block] -= (y[block] * (1 - right)) @ X
        return total, (D.T @ slope).ravel()

    W = normalised(_minimum(loss, prod(shape)).reshape(shape))
    return W if np.linalg.norm(D @ W, axis=1).min() > 1e-9 else None


def _arctan(margins: Array) -> tuple[Array, Array]:
    """A smooth sign and its slope. Its long tails let a whole cluster on the wrong side pull."""
    return np.arctan(margins), 1 / (1 + margins * margins)


def _algebraic(margins: Array) -> tuple[Array, Array]:
    """A smooth sign with shorter tails, for verdicts that include noise far from the boundary."""
    root = 1 / np.sqrt(1 + margins * margins)
    return margins * root, root * root * root


def _descend(X: Array, y: Array, W: Array, width: float, sign: Sign) -> Array:
    """Maximise Σ y·sign(margin / width) over pairs and rows, where margins are along unit normals."""
    D, X = incidence(len(W)), X.astype(np.float32)
    # A short difference turns quickly. In this basis a unit move turns the pairs by about one width.
    lengths = np.linalg.norm(D @ W, axis=1, keepdims=True)
    stiffness, modes = np.linalg.eigh(D.T @ (D / np.maximum(lengths, 1e-3 * lengths.mean()) ** 2))
    basis = width * modes[:, 1:] / np.sqrt(stiffness[1:])

    def moved(move: Array) -> Array:
        return W + basis @ move.reshape(len(W) - 1, -1)

    def loss(move: Array) -> tuple[float, Array]:
        gaps = D @ moved(move)
        norms = np.linalg.norm(gaps, axis=1, keepdims=True) + 1e-12
        normals, total, pull = gaps / norms, 0.0, np.empty_like(gaps)
        for block in row_blocks(len(y), len(X)):
            sides, slopes = sign((normals[block] / width).astype(np.float32) @ X.T)
            total += float((y[block] * sides).sum(dtype=float))
            pull[block] = (y[block] * slopes) @ X / width
        pull -= normals * np.vecdot(pull, normals)[:, None]
        return -total, -(basis.T @ (D.T @ (pull / norms))).ravel()

    return normalised(moved(_minimum(loss, W.size - W.shape[1])))


def _minimum(loss: Callable[[Array], tuple[float, Array]], size: int) -> Array:
    options = {"maxiter": ITERATIONS, "ftol": 1e-8}
    return minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", options=options).x
