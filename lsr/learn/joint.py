"""The joint fit, which is ours and not the paper's: the shrinking sigmoid's steps, taken on W itself.

Each pair proposes its own step, and least squares finds the matrix that grants them best. A pair's
boundary is then held in place by every other pair's points too.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_weights, generator
from lsr.learn.cones import incidence, normalised
from lsr.learn.least_squares import SHORTEST, align
from lsr.learn.nearby import Nearby
from lsr.learn.sigmoid import MOST_UPDATES, NARROWEST, REACH, SHRINK, descent, settled
from lsr.learn.sphere import directions, turned
from lsr.learn.training_set import as_examples, unit_scale

FIRST_SIGMA = 0.2  # W is close already, and a wider σ would only pull it towards the tilted mean


def refine(
    X: ArrayLike, ranks: ArrayLike, W: ArrayLike, seed: Seed = 0, counts: Array | None = None, lead: float = 1
) -> Array:
    """Improve a (k, d) matrix that is roughly right. The result is centred, with unit Frobenius norm."""
    return deque(refine_steps(X, ranks, W, seed, counts, lead), maxlen=1)[0]


def refine_steps(
    X: ArrayLike, ranks: ArrayLike, W: ArrayLike, seed: Seed = 0, counts: Array | None = None, lead: float = 1
) -> Iterator[Array]:
    """The matrix after each σ, then the start again if it wins a vote by `lead`. The last is `refine`'s."""
    points, places = as_examples(X, ranks)
    W = normalised(as_weights("W", W))
    k, d = places.shape[1], points.shape[1]
    if W.shape != (k, d):
        raise ValueError(f"W must have a row for each label and a column for each feature, {k, d}")
    sample, D = Nearby(unit_scale(points, counts)[0], places, generator(seed, "joint"), counts), incidence(k)
    sigma, active = np.full((len(D), 1), FIRST_SIGMA), np.ones(len(D), dtype=bool)
    start, before = W, np.zeros(len(D))
    while active.any() and sigma.min() > NARROWEST:
        blocks = sample.within(REACH * sigma, directions(D @ W), np.arange(len(D)))
        for update in range(MOST_UPDATES):
            w, lengths = directions(D @ W), np.linalg.norm(D @ W, axis=1)
            lengths = np.maximum(lengths, SHORTEST * lengths.mean())
            shift, curvature, evidence, _ = descent(blocks, w, sigma)
            # A band can run empty, as on discrete features. Its pair then keeps its earlier firmness.
            firmness = np.maximum(curvature / sigma[:, 0], before)
            target = turned(w, shift * (curvature / firmness)[:, None] / sigma)
            stiffness = (firmness + 1e-6 * firmness.max()) / lengths**2
            # Verdicts do not depend on a difference's length, so lengths are damped while σ is wide.
            damping = float(np.median(sigma)) / 4
            W = normalised(align(target, stiffness, lengths, damping, least=0.5))
            if update and settled(directions(D @ W) - w, sigma, evidence):
                break
        yield W
        before = firmness
        if sample.rows is None:
            active &= evidence > d
        if sample.rows is None or not sample.grow(evidence):
            sigma[active] *= SHRINK
    # Noise on one side of the boundaries can strand these steps, where the halfspaces' search got home.
    if sample.whole.vote(D @ start, D @ W) > lead:
        yield start
