"""Our version of the band learner of Zhang, Shen and Awasthi (2020), which the paper calls MassartLTF.

Only points within b of the boundary are used. A round passes over them in small batches and averages its
iterates, again and again until the average stops moving. Then b is halved, and the step size with it. The
step sizes, the stopping rules and the search are ours.
"""

from collections.abc import Iterator

import numpy as np

from lsr.checks import Array
from lsr.learn.learner import Learner, LearnerStep
from lsr.learn.pair_points import PairPoints, Verdicts
from lsr.learn.search import FAINT, WIDE, searched
from lsr.learn.sphere import directions
from lsr.rankings import row_blocks

BATCHES = 10  # in each pass
MOST_PASSES = 4  # in each round
NARROWEST = 1e-6
RATE = 1 / 3  # α is about RATE·b/(1 − 2η)
MOVING = 0.05  # in units of b: the least turn of the average that calls for another pass
SEARCH = 10  # in units of b, how far the search looks


def online_band(
    X: Array, ranks: Array, eta: float | None, rng: np.random.Generator, counts: Array | None = None
) -> Iterator[LearnerStep]:
    """With `eta` None, each pass uses the flip rate that the pass before saw in its band."""
    sample = Verdicts(X, ranks, counts).of_rows(rng.permutation(len(X)))
    w = directions(sample.sums())
    yield LearnerStep(w, np.inf, "start")
    b, active, d = 1.0, np.arange(len(w)), X.shape[1]
    signal, evidence = np.full((len(w), 1), 0.5), np.zeros(len(w))
    while active.size and b > NARROWEST:
        yield LearnerStep(w, b, "narrow")
        last, moving = w.copy(), active
        for _ in range(MOST_PASSES):
            earlier, w, order = w, w.copy(), rng.permutation(BATCHES)
            for block in sample.blocks(moving):
                at = moving[block.places]
                last[at], w[at], signal[at], evidence[at] = _one_pass(block, w[at], b, signal[at], eta, order)
            # The average's own error is about b·√(d / evidence), and a smaller turn means nothing.
            squares = np.square((w - earlier)[moving] / b).sum(axis=1)
            moving = moving[(squares > MOVING**2) & (squares * evidence[moving] > d)]
        yield LearnerStep(last, b, "update")
        yield LearnerStep(w, b, "average")
        going = evidence[active] > d
        faint = active[(signal[active, 0] < FAINT) & (going | (SEARCH * b > WIDE))]
        before, w = w, searched(sample, w, faint, SEARCH * b)
        if (moved := (w != before).any(axis=1)).any():
            yield LearnerStep(w, b, "search")
        active, b = active[going | moved[active]], b / 2


def _one_pass(
    block: PairPoints, w: Array, b: float, signal: Array, eta: float | None, order: Array
) -> tuple[Array, Array, Array, Array]:
    """The last iterate, the average, an estimate of 1 − 2η in the band, and the evidence there."""
    lean = np.float32(signal / 2 if eta is None else 0.5 - eta)
    batches = row_blocks(size := block.y.shape[1], 1, -(-size // BATCHES))
    total, seen, agreed = np.zeros_like(w), np.zeros_like(signal), np.zeros_like(signal)
    for place, batch in enumerate(order[order < len(batches)], start=1):
        points = PairPoints(block.X[..., batches[batch], :], block.y[:, batches[batch]], block.places)
        margin = points.dot(w)
        verdict, side = points.y * (np.abs(margin) < b), np.sign(margin)
        seen += np.abs(verdict).sum(axis=1, keepdims=True)
        agreed += (verdict * side).sum(axis=1, keepdims=True)
        # Dividing by the batch's expected count makes α the step size of the whole batch.
        alpha = RATE * b / signal / (seen / place + 1)
        w = directions(w + alpha * points.total(verdict / np.float32(2) - lean * side * np.abs(verdict)))
        total += w * place
    evidence = np.maximum(agreed, 0) ** 2 / np.maximum(seen, 1e-9)
    return w, directions(total), np.clip(agreed / (seen + 1), 0.1, 1), evidence[:, 0]


BAND = Learner(
    title="Sharp strip",
    whose="the sharp strip learner (our version of the paper's)",
    pseudocode=(
        "w ← the average pull y·x",
        "repeat: halve the strip round w's line",
        "  turn w by batches in the strip, mistakes counting most",
        "  average those w; redo both lines while that moves",
        "  if the strip is very noisy, search beyond it",
    ),
    steps=online_band,
)
