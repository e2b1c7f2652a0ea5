"""Online band updates, after Zhang, Shen and Awasthi (2020), whose learner the paper calls MassartLTF.

Only points within b of the boundary are used. Each phase passes over the sample once in small
batches, averages its iterates, and halves b and the step size with it. The step sizes and the stopping
rule are ours.
"""

from collections.abc import Iterator

import numpy as np

from lsr.checks import Array
from lsr.learn.learner import Learner, LearnerStep
from lsr.learn.sphere import directions
from lsr.learn.training_set import verdicts

BATCHES = 10  # in each phase
NARROWEST = 1e-5
RATE = 1 / 3  # α is about RATE·b/(1 − 2η)


def online_band(
    X: Array, ranks: Array, eta: float | None, rng: np.random.Generator, counts: Array | None = None
) -> Iterator[LearnerStep]:
    """With `eta` None, each phase uses the flip rate that the phase before saw in its band."""
    n, d = X.shape
    batches = np.array_split(np.arange(n), min(n, BATCHES))
    y = np.hstack([verdicts(ranks[rows]) for rows in batches])
    if counts is not None:
        y = y * counts.astype(np.float32)
    w = directions(np.sum([y[:, rows] @ X[rows] for rows in batches], axis=0))
    yield LearnerStep(w, np.inf, "start")
    b, active, signal = 1.0, np.ones((len(w), 1), dtype=bool), np.full((len(w), 1), 0.5)
    while active.any() and b > NARROWEST:
        yield LearnerStep(w, b, "narrow")
        lean = np.float32(signal / 2 if eta is None else 0.5 - eta)
        total, seen, agreed = np.zeros_like(w), np.zeros_like(signal), np.zeros_like(signal)
        for place, rows in enumerate(np.array_split(rng.permutation(n), len(batches)), start=1):
            x, margin = X[rows], w.astype(np.float32) @ X[rows].T
            verdict = y.take(rows, axis=1) * (np.abs(margin) < b)
            guess = np.sign(margin) * np.abs(verdict)
            seen += np.abs(verdict).sum(axis=1, keepdims=True)
            agreed += (verdict * np.sign(margin)).sum(axis=1, keepdims=True)
            # Dividing by the batch's expected count makes α the step size of the whole batch.
            alpha = active * RATE * b / signal / (seen / place + 1)
            w = directions(w + alpha * ((verdict / np.float32(2) - lean * guess) @ x))
            total += w * place
            yield LearnerStep(w, b, "update", rows)
        w = directions(total)
        yield LearnerStep(w, b, "average")
        signal = np.clip(agreed / (seen + 1), 0.1, 1)  # estimates 1 − 2η in the band
        active &= np.maximum(agreed, 0) ** 2 > d * seen
        b /= 2


BAND = Learner(
    title="Online band updates",
    whose="the paper's band learner",
    pseudocode=(
        "w ← the mean of y·x",
        "repeat: halve the band round w's boundary",
        "  turn w by a batch in the band, mistakes counting most",
        "  average this round's w",
    ),
    steps=online_band,
)
