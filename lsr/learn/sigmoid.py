"""The shrinking sigmoid, after Diakonikolas, Kontonis, Tzamos and Zarifis (2020). The paper does not use it.

The sum of sigmoid(−y·w·x/σ) is a smooth count of mistakes. Descend on it while σ shrinks, until the
points near the boundary no longer say which way to turn. It does not need to know η.
"""

from collections.abc import Iterator

import numpy as np

from lsr.checks import Array
from lsr.learn.learner import Learner, LearnerStep
from lsr.learn.nearby import Nearby
from lsr.learn.pair_points import PairPoints
from lsr.learn.search import FAINT, WIDE, searched
from lsr.learn.sphere import directions, row_dots, turned

SHRINK = 0.6
MOST_UPDATES = 8  # for each σ
SETTLED = 0.3
REACH = 5  # in units of σ; a point there would have 3% of the full weight, and from there on it has none
NARROWEST = 2e-7  # the smallest σ that single precision resolves
SEARCH = 15  # in units of σ, how far the search looks


def shrinking_sigmoid(
    X: Array, ranks: Array, eta: float | None, rng: np.random.Generator, counts: Array | None = None
) -> Iterator[LearnerStep]:
    """`eta` is not used."""
    sample = Nearby(X, ranks, rng, counts)
    w = directions(sample.prefix().sums())
    yield LearnerStep(w, np.inf, "start", sample.rows)
    active, sigma = np.arange(len(w)), 1.0
    while active.size and sigma > NARROWEST:
        sigmas = np.full((len(active), 1), sigma)
        blocks = sample.within(REACH * sigmas, w[active], active)
        yield LearnerStep(w, REACH * sigma, "narrow", sample.rows)
        w = w.copy()  # earlier steps still hold the old array
        for update in range(MOST_UPDATES):
            shift, _, evidence, signal = descent(blocks, w[active], sigmas)
            w[active] = turned(w[active], shift)
            if update and settled(shift, sigmas, evidence):
                break
        yield LearnerStep(w, REACH * sigma, "update", sample.rows)
        going = (evidence > w.shape[1]) | (sample.rows is not None)
        # A σ as wide as the sample makes every signal look faint.
        faint = active[(signal < FAINT) & (going | (SEARCH * sigma > WIDE)) & (sigma < 0.5)]
        before, w = w, searched(sample.prefix(), w, faint, SEARCH * sigma) if faint.size else w
        if (moved := (w != before).any(axis=1)).any():
            sample.forget()
            yield LearnerStep(w, REACH * sigma, "search", sample.rows)
        active = active[going | moved[active]]
        if sample.rows is None or not sample.grow(evidence):
            sigma *= SHRINK


SIGMOID = Learner(
    title="Soft strip",
    whose="our soft strip learner",
    pseudocode=(
        "w ← the average pull y·x",
        "repeat: narrow the strip round w's line",
        "  turn w toward the pulls, nearest customers counting most",
        "  if the strip is very noisy, search beyond it",
    ),
    steps=shrinking_sigmoid,
    actions=("start", "narrow", "update", "search"),
)


def descent(blocks: list[PairPoints], w: Array, sigma: Array) -> tuple[Array, Array, Array, Array]:
    """For each pair: a step along the sphere, the loss's curvature along it, the evidence, and 1 − 2η.

    The evidence is (weight near the boundary)·(1 − 2η there)². The step's own error is about
    σ·√(d / evidence), so a σ with less evidence than d cannot be improved on.
    """
    shift, measures = np.empty_like(w), np.empty((len(w), 3))
    for block in blocks:
        at = block.places
        shift[at], measures[at] = _descent(block, w[at].astype(np.float32), sigma[at].astype(np.float32))
    return shift, measures[:, 0], measures[:, 1], measures[:, 2]


def settled(shift: Array, sigma: Array, evidence: Array) -> bool:
    """Whether every pair's step was small beside its own error."""
    return bool((np.square(shift / sigma).mean(axis=1) * evidence).max() < SETTLED**2)


def _descent(examples: PairPoints, w: Array, sigma: Array) -> tuple[Array, Array]:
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
    return pull / curvature, np.hstack([curvature, mass * signal**2, signal])
