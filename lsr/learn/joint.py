"""The joint fit, which is ours and not the paper's: the shrinking sigmoid's steps, taken on W itself.

Each pair proposes its own step, and least squares finds the matrix that grants them best. A pair's
boundary is then held in place by every other pair's points too.
"""

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_weights, generator
from lsr.learn.cones import incidence, normalised
from lsr.learn.examples import as_examples, directions, turned, unit_scale
from lsr.learn.least_squares import SHORTEST, align
from lsr.learn.nearby import Nearby
from lsr.learn.sigmoid import NARROWEST, REACH, SHRINK, UPDATES, descent

FIRST_SIGMA = 0.2  # W is close already, and a wider σ would only pull it towards the tilted mean
DAMPING = 0.05  # on the lengths of the differences, which a pair's own points say nothing about


def refine(X: ArrayLike, ranks: ArrayLike, W: ArrayLike, seed: Seed = 0) -> Array:
    """Improve a (k, d) matrix that is roughly right. The result is centred, with unit Frobenius norm."""
    points, places = as_examples(X, ranks)
    W = normalised(as_weights("W", W))
    k, d = places.shape[1], points.shape[1]
    if W.shape != (k, d):
        raise ValueError(f"W must have a row for each label and a column for each feature, {k, d}")
    sample, D = Nearby(unit_scale(points)[0], places, generator(seed, "joint")), incidence(k)
    sigma, active = np.full((len(D), 1), FIRST_SIGMA), np.ones(len(D), dtype=bool)
    while active.any() and sigma.min() > NARROWEST:
        before = W
        blocks = sample.within(REACH * sigma, directions(D @ W), np.arange(len(D)))
        for _ in range(UPDATES):
            w, lengths = directions(D @ W), np.linalg.norm(D @ W, axis=1)
            lengths = np.maximum(lengths, SHORTEST * lengths.mean())
            shift, curvature, evidence = descent(blocks, w, sigma)
            stiffness = curvature / sigma[:, 0] / lengths**2
            stiffness += 1e-9 * stiffness.mean()
            W = normalised(align(turned(w, shift), stiffness, lengths, DAMPING))
        W = normalised(W + before)
        if sample.rows is None:
            active &= evidence > d / 2  # half a lone pair's need, since the others help
        if sample.rows is None or not sample.grow(evidence):
            sigma[active] *= SHRINK
    return W
