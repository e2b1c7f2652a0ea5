"""One pair's learner step by step, and all pairs against the truth."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Untyped, share
from lsr.figures.formats import degrees, percent
from lsr.figures.memory import remembered
from lsr.figures.request import Topic, View
from lsr.figures.settings import Values
from lsr.flips import flipped
from lsr.learn.halfspaces import LEARNERS, LearnerStep, halfspace_steps
from lsr.learn.logistic import logistic_halfspaces
from lsr.plane import view_of
from lsr.rankings import angles, halfspace_error, pair_labels, pair_normals
from lsr.topics.cafe.experiment import (
    CAFE_OPENING,
    ERRORS_CODE,
    POINTS_DRAWN,
    Experiment,
    experiment_settings,
    learned_normals,
    pair_columns,
    pair_setting,
)
from lsr.topics.cafe.letters import pair_names
from lsr.topics.halfspaces.bias import BIAS, DECOY

# For d > 2 the plane turns with the learner, so every step needs coordinates of its own.
POINTS_IN_TURNING_PLANE = 300
TURNING_POINTS_IN_ALL = 12_000


@dataclass(frozen=True)
class Learning:
    """`errors` are each pair's share of wrong verdicts at a new x, which is its angle over π."""

    steps: list[LearnerStep]
    errors: Array


@remembered
def _learning(experiment: Experiment) -> Learning:
    data = experiment.sample()
    steps = [
        replace(step, rows=None if step.rows is None else step.rows[step.rows < POINTS_DRAWN])
        for step in halfspace_steps(data.X, data.ranks, experiment.learner)
    ]
    return Learning(steps, angles(steps[-1].normals, pair_normals(experiment.weights)) / np.pi)


@remembered
def _logistic(experiment: Experiment, chosen: range) -> Array:
    data = experiment.sample()
    return np.vstack(
        [logistic_halfspaces(data.X, data.ranks[:, pair_columns(experiment.k, p)]) for p in chosen]
    )


def watch(settings: Values) -> Drawing:
    experiment, name = Experiment.of(settings), settings.pair
    pair, learning = pair_names(experiment.k).index(name), _learning(experiment)
    truth, logistic = pair_normals(experiment.weights)[pair], _logistic(experiment, range(pair, pair + 1))[0]
    error, baseline, flat = learning.errors[pair], float(angles(logistic, truth) / np.pi), experiment.d == 2
    taken = _until_settled(learning.steps, pair)
    most = POINTS_DRAWN if flat else min(POINTS_IN_TURNING_PLANE, TURNING_POINTS_IN_ALL // len(taken))
    data = experiment.sample(most)
    steps = list(_steps(taken, LEARNERS[experiment.learner].actions, pair, truth, data.X, experiment.n))
    steps[-1]["caption"] += " The learner stops here."
    picture = {
        "k": experiment.k,
        "pair": pair,
        "errors": learning.errors,
        "steps": steps,
        "code": LEARNERS[experiment.learner].pseudocode,
        "points": data.X.round(3) if flat else None,
        "firstWins": pair_labels(data.ranks)[:, pair] > 0,
        "flipped": flipped(data)[:, pair],
        "truth": truth if flat else [1, 0],
        "logistic": logistic if flat else None,
    }
    whose = experiment.whose_halfspaces
    numbers = [
        share("learner", f"Error on {name}: {whose}", error, "exact", "improper", f"errors[{pair}]"),
        share("logistic", f"Error on {name}: logistic regression", baseline, "exact", "logistic"),
        share("halfspaces", "Mean error over all pairs", learning.errors.mean(), whose, code="errors.mean()"),
    ]
    chart = _error_chart([step["error"] for step in steps], baseline, LEARNERS[experiment.learner].title)
    return Drawing(
        Untyped("halfspaces/halfspace", picture),
        numbers,
        charts=[chart],
        code=experiment.code("normals") + ERRORS_CODE,
        **experiment.look,
    )


def _steps(
    taken: list[LearnerStep], actions: tuple[str, ...], pair: int, truth: Array, X: Array, n: int
) -> Iterator[dict[str, Any]]:
    previous = taken[0].normals[pair]
    for step in taken:
        w = step.normals[pair]
        # An update is made from the band round the normal as it stood before.
        used = np.abs(X @ (previous if step.action == "update" else w)) < step.width
        if step.rows is not None:
            used &= np.isin(np.arange(len(used)), step.rows)
        axes, error, turn = (
            view_of(truth, w),
            float(angles(w, truth) / np.pi),
            degrees(float(angles(w, previous))),
        )
        count = f"Points in use: {used.sum():,} of the {len(used):,}{' drawn' if n > len(used) else ''}."
        what = {
            "start": "Start from the mean of y·x, where y = ±1 says who won.",
            "narrow": f"The band is now |w·x| < {step.width:.2g}. {count}",
            "update": f"The normal w turns by {turn}. {count}",
            "average": f"Averaging turns w by {turn}.",
            "search": f"The band is very noisy, so it counts mistakes beyond the band, and turns w by {turn}.",
        }
        yield {
            "line": actions.index(step.action),
            "caption": f"{what[step.action]} Error: {percent(error)}.",
            "normal": axes @ w,
            "width": step.width,
            "error": error,
            "used": b64encode(np.packbits(used).tobytes()).decode(),
            "points": None if X.shape[1] == 2 else (X @ axes.T).round(2),
        }
        previous = w


def _until_settled(steps: list[LearnerStep], pair: int) -> list[LearnerStep]:
    """Pairs are learned together, but each stops when its own band has too little to say."""
    path = np.array([step.normals[pair] for step in steps])
    moved = np.flatnonzero(angles(path[1:], path[:-1]) > 1e-12) + 1
    kept = enumerate(steps[: moved.max(initial=0) + 1])
    return [step for place, step in kept if step.action != "search" or place in moved]


def _error_chart(errors: list[float], baseline: float, title: str) -> Chart:
    positive = [error for error in (*errors, baseline) if error > 0] or [1]
    wide = max(positive) > 15 * min(positive)
    series = [
        Series(title.lower(), range(1, len(errors) + 1), errors, colour="improper"),
        Series("logistic regression", y=[baseline], mark="rule", colour="logistic", dash=(8, 3)),
    ]
    across = Axis("Step", low=1, high=max(len(errors), 2), ticks=range(1, 6) if len(errors) < 6 else None)
    return Chart(
        "Error, step by step", across, Axis("Error", log=wide, low=None if wide else 0, unit="%"), series
    )


def all_pairs(settings: Values) -> Iterator[Drawing]:
    """Logistic regression is the slow part, so on a large sample it follows, some pairs at a time."""
    experiment = Experiment.of(settings)
    W, normals = experiment.weights, learned_normals(experiment)
    truth, count = pair_normals(W), len(normals)
    picture = {
        "k": experiment.k,
        "errors": angles(normals, truth) / np.pi,
        "truth": truth[:, :2],
        "learned": normals[:, :2],
        "logistic": None,
        "slice": experiment.slice_note,
        "learner": LEARNERS[experiment.learner].title,
    }
    error = halfspace_error(W, normals)
    ours = share(
        "learner", f"Mean error: {experiment.whose_halfspaces}", error, "exact", "improper", "errors.mean()"
    )
    drawing = Drawing(
        Untyped("halfspaces/all-pairs", picture),
        [ours],
        code=experiment.code("normals") + ERRORS_CODE,
        **experiment.look,
    )
    batch, fitted = max(8, min(30, int(2e6 / (experiment.n * experiment.d)))), []
    for start in range(0, count, batch):
        if count > batch:
            yield replace(drawing, progress=Progress(start / count, "Fitting logistic regression"))
        fitted.append(_logistic(experiment, range(start, min(start + batch, count))))
    logistic = np.vstack(fitted)
    baseline = halfspace_error(W, logistic)
    theirs = share("logistic", "Mean error: logistic regression", baseline, "exact", "logistic")
    yield replace(
        drawing,
        picture=Untyped("halfspaces/all-pairs", picture | {"logistic": logistic[:, :2]}),
        numbers=[ours, theirs],
    )


_SETTINGS = experiment_settings(learner={"place": "own"})
TOPIC = Topic(
    {
        "learn": View("Watch it learn", watch, (*_SETTINGS, pair_setting("AB"))),
        "all": View("All pairs", all_pairs, _SETTINGS),
        "bias": BIAS,
        "decoy": DECOY,
    },
    opening=CAFE_OPENING,
)
