"""Ours, not the paper's: move a matrix until it agrees with the halfspaces where the points are.

The cone program measures angles. For Gaussian x an angle is the share of the points on which two halfspaces
differ. For other x it is not: a boundary in a gap between clusters can be far off at no cost, while a small
turn takes another through a cluster. Averaging angles then passes the first one's error on to the second.
So here the cost is a smooth count of the points themselves.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import chdtri, ndtr

from lsr.checks import Array
from lsr.learn.bradley_terry import fit_scores
from lsr.learn.cones import incidence, normalised
from lsr.learn.pair_points import PairPoints, Verdicts
from lsr.learn.training_set import verdicts
from lsr.rankings import BLOCK, pair_normals, row_blocks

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


def agree(sample: Verdicts, normals: Array, W: Array, rng: np.random.Generator) -> Array | None:
    """A matrix that keeps the verdicts which the halfspaces got right. None if W does about as well already.

    Of the matrices met on the way, the one that makes the fewest mistakes on the whole sample is returned.
    """
    order, size = _shuffled(sample, rng), int(FIRST_ROWS / sample.density)
    fewest = sample.mistakes(pair_normals(W))
    goal = min(sample.mistakes(normals), _mistakes_after_repair(sample, normals))
    if fewest - goal <= _lead_by_chance(sample, normals, goal):
        return None
    # The count has local minima, such as a cluster on the wrong side. A convex fit has none, and is the
    # better start if it wins back most of the loss.
    best, (k, d) = None, W.shape
    convex = normalised(fit_scores(_kept(sample, order[:size], normals), k, np.full(d, RIDGE * k)))
    distinct = np.linalg.norm(incidence(k) @ convex, axis=1).min() > 1e-9
    if distinct and (mistakes := sample.mistakes(pair_normals(convex))) < (fewest + goal) / 2:
        best, fewest, W = convex, mistakes, convex
    before, width, weight = np.inf, WIDTH, _weight(sample)
    while True:
        W = _descend(_kept(sample, order[:size], normals), W, width, _arctan)
        if (mistakes := sample.mistakes(pair_normals(W))) < fewest:
            best, fewest = W, mistakes
        stalled = size >= len(order) and before - mistakes < LEAST_PROGRESS * normals.size
        before, width, size = mistakes, width / 2, 2 * size
        if stalled or width < NARROWEST or width * weight < W.shape[1]:  # too few points within it
            return best


def fit_smoothly(sample: Verdicts, W: Array, rng: np.random.Generator) -> Array:
    """The matrix near W with the least smooth count of mistakes, over all of the verdicts."""
    blocks = list(sample.of_rows(_shuffled(sample, rng)).blocks(most=BLOCK))
    for _ in range(RESTARTS if sum(block.y.size for block in blocks) <= FEW_VERDICTS else 1):
        W = _descend(blocks, W, WIDTH, _algebraic)
    return W


def _weight(sample: Verdicts) -> float:
    return len(sample.X) if sample.counts is None else float(sample.counts.sum())


def _shuffled(sample: Verdicts, rng: np.random.Generator) -> Array:
    """As many random rows as one descent may use."""
    most = max(MOST_VERDICTS // sample.pair_count, FIRST_ROWS // 2) / sample.density
    return rng.permutation(len(sample.X))[: int(most)]


def _kept(sample: Verdicts, rows: Array, normals: Array) -> list[PairPoints]:
    """These rows, with only the verdicts that the halfspaces get right."""
    blocks = sample.of_rows(rows).blocks(most=BLOCK)
    return [replace(each, y=each.y * (each.y * each.dot(normals[each.places]) > 0)) for each in blocks]


def _mistakes_after_repair(sample: Verdicts, normals: Array) -> float:
    """The mistakes of sorting by wins. That takes every pair in every row, so sparse data goes without."""
    if sample.sparse:
        return np.inf
    total, D = 0.0, incidence(sample.ranks.shape[1])
    for rows in row_blocks(len(sample.X), len(normals)):
        sides = np.sign(normals @ sample.X[rows].T)
        wrong = (verdicts(sample.ranks[rows]) * (D @ (D.T @ sides) + sides / 2) < 0).sum(axis=0)
        total += float(wrong.sum() if sample.counts is None else wrong @ sample.counts[rows])
    return total


def _lead_by_chance(sample: Verdicts, normals: Array, mistakes: float) -> float:
    """How many more verdicts the halfspaces get right than a good matrix, from being fitted to these rows.

    On Gaussian samples it is about 0.1 + 3·(share of mistakes) for each pair and dimension, whatever n is.
    A large sample must show 1 more, because there a descent is slow and so small a lead is a tiny error.
    """
    large = len(sample.X) * len(normals) * sample.density > FEW_VERDICTS
    return normals.size * (
        0.1 + 3 * mistakes / (_weight(sample) * len(normals) * sample.density) + (1 if large else 0)
    )


def _arctan(margins: Array) -> tuple[Array, Array]:
    """A smooth sign and its slope. Its long tails let a whole cluster on the wrong side pull."""
    return np.arctan(margins), 1 / (1 + margins * margins)


def _algebraic(margins: Array) -> tuple[Array, Array]:
    """A smooth sign with shorter tails, for verdicts that include noise far from the boundary."""
    root = 1 / np.sqrt(1 + margins * margins)
    return margins * root, root * root * root


def _descend(blocks: list[PairPoints], W: Array, width: float, sign: Sign) -> Array:
    """Maximise Σ y·sign(margin / width) over pairs and rows, where margins are along unit normals."""
    D = incidence(len(W))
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
        for block in blocks:
            sides, slopes = sign(block.dot(normals[block.places] / width))
            total += float((block.y * sides).sum(dtype=float))
            pull[block.places] = block.total(block.y * slopes) / width
        pull -= normals * np.vecdot(pull, normals)[:, None]
        return -total, -(basis.T @ (D.T @ (pull / norms))).ravel()

    start, options = np.zeros(W.size - W.shape[1]), {"maxiter": ITERATIONS, "ftol": 1e-8}
    return normalised(moved(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x))
