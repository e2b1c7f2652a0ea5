"""One pair's learner step by step, and all pairs against the truth."""

from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.flips import flipped
from lsr.learn.halfspaces import Step, halfspace_steps
from lsr.learn.logistic import logistic_halfspaces
from lsr.plane import view_of
from lsr.rankings import angles, pair_labels, pair_normals, pairs
from lsr.ui.experiment import CACHED, POINTS_DRAWN, Experiment
from lsr.ui.figure import degrees, percent

LEARNERS = {"sigmoid": "Shrinking sigmoid", "band": "Online band updates"}
ACTIONS = ("start", "narrow", "update", "average")
PSEUDOCODE = {
    "sigmoid": [
        "w ← the mean of y·x",
        "repeat: narrow the band round w's boundary",
        "  turn w toward y·x, nearest points counting most",
    ],
    "band": [
        "w ← the mean of y·x",
        "repeat: halve the band round w's boundary",
        "  turn w by a batch in the band, mistakes counting most",
        "  average this round's w",
    ],
}
# For d > 2 the plane turns with the learner, so every step needs coordinates of its own.
POINTS_IN_TURNING_PLANE = 300
# Logistic regression on every pair takes about a second at this N·d·pairs.
LOGISTIC_BUDGET = 2e7


@dataclass(frozen=True)
class Learning:
    """`errors` are each pair's share of wrong verdicts at a new x, which is its angle over π."""

    steps: list[Step]
    errors: Array


@dataclass(frozen=True)
class PairView:
    logistic: float
    picture: dict[str, Any]


@lru_cache(maxsize=8)  # up to 10 MB each
def learning(experiment: Experiment, learner: str) -> Learning:
    data = experiment.sample()
    steps = [
        Step(
            step.normals,
            step.width,
            step.action,
            None if step.rows is None else step.rows[step.rows < POINTS_DRAWN],
        )
        for step in halfspace_steps(data.X, data.ranks, learner)
    ]
    return Learning(steps, angles(steps[-1].normals, pair_normals(experiment.weights)) / np.pi)


def pair_columns(experiment: Experiment, pair: int) -> list[int]:
    return [int(labels[pair]) for labels in pairs(experiment.k)]


@lru_cache(maxsize=CACHED // 4)
def pair_view(experiment: Experiment, learner: str, pair: int) -> PairView:
    data, truth = experiment.sample(), pair_normals(experiment.weights)[pair]
    logistic = logistic_halfspaces(data.X, data.ranks[:, pair_columns(experiment, pair)])[0]
    flat = experiment.d == 2
    data = experiment.sample(POINTS_DRAWN if flat else POINTS_IN_TURNING_PLANE)
    steps: list[dict[str, Any]] = []
    previous = None
    for step in _until_settled(learning(experiment, learner).steps, pair):
        w = step.normals[pair]
        # An update is made from the band round the normal as it stood before.
        used = np.abs(data.X @ (previous if step.action == "update" else w)) < step.width
        if step.rows is not None:
            used &= np.isin(np.arange(len(used)), step.rows)
        axes, error = view_of(truth, w), float(angles(w, truth))
        steps.append(
            {
                "line": ACTIONS.index(step.action),
                "caption": _caption(
                    step, used, experiment.n, error, 0 if previous is None else angles(w, previous)
                ),
                "normal": axes @ w,
                "width": step.width,
                "error": error / np.pi,
                "used": b64encode(np.packbits(used).tobytes()).decode(),
                "points": None if flat else (data.X @ axes.T).round(2),
            }
        )
        previous = w
    steps[-1]["caption"] += " It stops here: a narrower band would hold too few points."
    picture = {
        "steps": steps,
        "code": PSEUDOCODE[learner],
        "points": data.X.round(3) if flat else None,
        "firstWins": pair_labels(data.ranks)[:, pair] > 0,
        "flipped": flipped(data)[:, pair],
        "truth": truth if flat else [1, 0],
        "logistic": logistic if flat else None,
    }
    return PairView(float(angles(logistic, truth) / np.pi), picture)


@lru_cache(maxsize=CACHED)
def all_logistic(experiment: Experiment) -> Array | None:
    if experiment.n * experiment.d * len(experiment.pair_names) > LOGISTIC_BUDGET:
        return None
    data = experiment.sample()
    return logistic_halfspaces(data.X, data.ranks)


def _until_settled(steps: list[Step], pair: int) -> list[Step]:
    """Pairs are learned together, but each stops when its own band has too little to say."""
    moved = [
        at
        for at in range(1, len(steps))
        if angles(steps[at].normals[pair], steps[at - 1].normals[pair]) > 1e-12
    ]
    return steps[: max(moved, default=0) + 1]


def _caption(step: Step, used: Array, n: int, error: float, turn: float | Array) -> str:
    count = f"{used.sum():,} of the {len(used):,} points{' drawn' * (n > len(used))}"
    what = {
        "start": "Start from the mean of y·x, where y = ±1 says who won.",
        "narrow": f"The band is now |w·x| < {step.width:.2g}, with {count} in use.",
        "update": f"With {count} in use, w turns by {degrees(float(turn))}.",
        "average": f"Averaging turns w by {degrees(float(turn))}.",
    }
    return f"{what[step.action]} Error: {percent(error / np.pi)}."
