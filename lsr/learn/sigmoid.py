"""The shrinking sigmoid, after Diakonikolas, Kontonis, Tzamos and Zarifis (2020). The paper does not use it.

The sum of sigmoid(−y·w·x/σ) is a smooth count of mistakes. Descend on it while σ shrinks, until the
points near the boundary no longer say which way to turn. It does not need to know η.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from lsr.checks import Array
from lsr.learn.learner import Learner, LearnerStep
from lsr.learn.nearby import Nearby, PairPoints
from lsr.learn.sphere import directions, row_dots, turned

SHRINK = 0.6
MOST_UPDATES = 8  # for each σ
SETTLED = 0.3
REACH = 5  # in units of σ; a point there would have 3% of the full weight, and from there on it has none
NARROWEST = 2e-7  # the smallest σ that single precision resolves


def shrinking_sigmoid(
    X: Array, ranks: Array, eta: float | None, rng: np.random.Generator, counts: Array | None = None
) -> Iterator[LearnerStep]:
    """`eta` is not used."""
    sample = Nearby(X, ranks, rng, counts)
    active, sigma = np.arange(comb(ranks.shape[1], 2)), 1.0
    w = directions(np.vstack([block.total(block.y) for block in sample.everything(active)]))
    yield LearnerStep(w, np.inf, "start", sample.rows)
    while active.size and sigma > NARROWEST:
        sigmas = np.full((len(active), 1), sigma)
        blocks = sample.within(REACH * sigmas, w[active], active)
        yield LearnerStep(w, REACH * sigma, "narrow", sample.rows)
        for update in range(MOST_UPDATES):
            shift, _, evidence = descent(blocks, w[active], sigmas)
            w = w.copy()  # earlier steps still hold the old array
            w[active] = turned(w[active], shift)
            yield LearnerStep(w, REACH * sigma, "update", sample.rows)
            if update and settled(shift, sigmas, evidence):
                break
        if sample.rows is None:
            active = active[evidence > w.shape[1]]
        if sample.rows is None or not sample.grow(evidence):
            sigma *= SHRINK


SIGMOID = Learner(
    title="Shrinking sigmoid",
    whose="our sigmoid learner",
    pseudocode=(
        "w ← the mean of y·x",
        "repeat: narrow the band round w's boundary",
        "  turn w toward y·x, nearest points counting most",
    ),
    steps=shrinking_sigmoid,
)


def descent(blocks: list[PairPoints], w: Array, sigma: Array) -> tuple[Array, Array, Array]:
    """For each pair: a step along the sphere, the loss's curvature along it, and the evidence.

    The evidence is (weight near the boundary)·(1 − 2η there)². The step's own error is about
    σ·√(d / evidence), so a σ with less evidence than d cannot be improved on.
    """
    parts, start = [], 0
    for block in blocks:
        rows = slice(start, start := start + len(block.y))
        parts.append(_descent(block, w[rows].astype(np.float32), sigma[rows].astype(np.float32)))
    shift, curvature, evidence = (np.vstack(part) for part in zip(*parts, strict=True))
    return shift, curvature[:, 0], evidence[:, 0]


def settled(shift: Array, sigma: Array, evidence: Array) -> bool:
    """Whether every pair's step was small beside its own error."""
    return bool((np.square(shift / sigma).mean(axis=1) * evidence).max() < SETTLED**2)


def _descent(examples: PairPoints, w: Array, sigma: Array) -> tuple[Array, Array, Array]:
    side = np.tanh(examples.dot(w / (2 * sigma)))
    signed = np.maximum(float(np.tanh(REACH / 2)) ** 2 - side * side, 0) * examples.y  # y·sech², cut off
    weight = np.abs(signed)
    mass = weight.sum(axis=1, keepdims=True) + 1e-9
    signal = np.maximum(2 * row_dots(signed, side) / mass, 0)  # estimates 1 − 2η near the boundary
    pull = examples.total(signed)
    outward = row_dots(pull, w)
    pull -= outward * w
    # Newton's step along the pull, but never one that moves the points by more than 2σ.
    length = np.sqrt(row_dots(pull, pull)) + 1e-20
    spread = row_dots(weight, examples.dot(pull / length) ** 2)
    curvature = np.maximum(signal, 0.1) * spread / (2 * sigma) + np.maximum(outward, 0) + 1e-6
    curvature = np.maximum(curvature, length * np.maximum(np.sqrt(spread / mass) / (2 * sigma), 1))
    return pull / curvature, curvature, mass * signal**2
