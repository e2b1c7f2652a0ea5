"""One pair's learner, step by step."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Flags, Floats, Picture, Rows
from lsr.figures.drawing import Drawing, share
from lsr.figures.formats import degrees, percent
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.flips import flipped
from lsr.learn.halfspaces import LEARNERS, LearnerStep, halfspace_steps
from lsr.learn.logistic import logistic_halfspaces
from lsr.plane import view_of
from lsr.rankings import angles, pair_labels, pair_normals
from lsr.topics.cafe.experiment import (
    ERRORS_CODE,
    POINTS_DRAWN,
    Experiment,
    pair_columns,
)
from lsr.topics.cafe.letters import pair_names

# For d > 2 the plane turns with the learner, so every step needs coordinates of its own.
POINTS_IN_TURNING_PLANE = 300
TURNING_POINTS_IN_ALL = 12_000
VISIBLE_TURN = np.radians(0.01)


@dataclass(frozen=True)
class LearningFrame:
    """`used` has a bit for each customer, in base 64. For d > 2, `points` are their places in this step's plane."""

    line: int
    caption: str
    normal: Floats
    width: float | None
    error: float
    used: str
    points: Rows | None


@dataclass(frozen=True)
class LearningPicture(Picture, script="learning.js"):
    k: int
    pair: int
    errors: Floats
    steps: list[LearningFrame]
    code: list[str]
    soft: bool
    points: Rows | None
    first_wins: Flags
    flipped: Flags
    truth: Floats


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
def logistic_normals(experiment: Experiment, chosen: range) -> Array:
    data = experiment.sample()
    return np.vstack(
        [logistic_halfspaces(data.X, data.ranks[:, pair_columns(experiment.k, p)]) for p in chosen]
    )


def watch(settings: Values, with_code: bool = False) -> Drawing:
    experiment, learner = Experiment.of(settings), LEARNERS[settings.learner]
    pair, learning = pair_names(experiment.k).index(settings.pair), _learning(experiment)
    truth, logistic = (
        pair_normals(experiment.weights)[pair],
        logistic_normals(experiment, range(pair, pair + 1)),
    )
    error, baseline, flat = (
        learning.errors[pair],
        float(angles(logistic[0], truth) / np.pi),
        experiment.d == 2,
    )
    taken = _until_settled(learning.steps, pair)
    most = POINTS_DRAWN if flat else min(POINTS_IN_TURNING_PLANE, TURNING_POINTS_IN_ALL // len(taken))
    data = experiment.sample(most)
    steps = list(_frames(experiment, taken, pair, data.X))
    steps[-1] = replace(steps[-1], caption=f"{steps[-1].caption} The learner stops here.")
    picture = LearningPicture(
        k=experiment.k,
        pair=pair,
        errors=learning.errors,
        steps=steps,
        code=list(learner.pseudocode) if with_code else [],
        soft=experiment.learner == "sigmoid",
        points=data.X.round(3) if flat else None,
        first_wins=pair_labels(data.ranks)[:, pair] > 0,
        flipped=flipped(data)[:, pair],
        truth=truth if flat else [1, 0],
    )
    numbers = [
        share("learner", f"Final error of {learner.whose}", error, "exact", "improper", f"errors[{pair}]"),
        share("logistic", "Error of logistic regression", baseline, "exact", "logistic"),
        share("halfspaces", "Mean error over all pairs", learning.errors.mean(), code="errors.mean()"),
    ]
    return Drawing(
        picture,
        numbers,
        charts=[_error_chart([step.error for step in steps], baseline, learner.title)],
        words={"start": percent(steps[0].error)},
        code=experiment.code("normals") + ERRORS_CODE,
        **experiment.look,
    )


def _frames(experiment: Experiment, taken: list[LearnerStep], pair: int, X: Array) -> Iterator[LearningFrame]:
    previous, truth = taken[0].normals[pair], pair_normals(experiment.weights)[pair]
    first = experiment.name(pair_columns(experiment.k, pair)[0])
    for step in taken:
        w = step.normals[pair]
        # An update is made from the strip round the line as it stood before.
        used = np.abs(X @ (previous if step.action == "update" else w)) < step.width
        if step.rows is not None:
            used &= np.isin(np.arange(len(used)), step.rows)
        axes, error = view_of(truth, w), float(angles(w, truth) / np.pi)
        turn = float(angles(w, previous))
        turns = f"by {degrees(turn)}" if turn >= VISIBLE_TURN else "very little"
        count = f"{used.sum():,} of the {len(used):,} customers{' drawn' if experiment.n > len(used) else ''}"
        what = {
            "start": f"A first guess, with no strip. Its arrow w points to {first}'s side.",
            "narrow": f"The next strip holds {count}.",
            "update": f"The customers in the strip turn the line {turns}.",
            "average": f"Averaging these steps turns the line {turns}.",
            "search": f"The strip is very noisy, so a search beyond it turns the line {turns}.",
        }
        yield LearningFrame(
            line=LEARNERS[experiment.learner].actions.index(step.action),
            caption=f"{what[step.action]} Error: {percent(error)}.",
            normal=axes @ w,
            width=step.width,
            error=error,
            used=b64encode(np.packbits(used).tobytes()).decode(),
            points=None if X.shape[1] == 2 else (X @ axes.T).round(2),
        )
        previous = w


def _until_settled(steps: list[LearnerStep], pair: int) -> list[LearnerStep]:
    """Pairs are learned together, but each stops when its own strip has too little to say."""
    path = np.array([step.normals[pair] for step in steps])
    moved = np.flatnonzero(angles(path[1:], path[:-1]) > 1e-12) + 1
    kept = enumerate(steps[: moved.max(initial=0) + 1])
    return [step for place, step in kept if step.action != "search" or place in moved]


def _error_chart(errors: list[float], baseline: float, title: str) -> Chart:
    positive = [error for error in (*errors, baseline) if error > 0] or [1]
    wide = max(positive) > 15 * min(positive)
    series = [
        Series(f"{title.lower()} learner", range(1, len(errors) + 1), errors, colour="improper"),
        Series("logistic regression", y=[baseline], mark="rule", colour="logistic", dash=(8, 3)),
    ]
    across = Axis("Step", low=1, high=max(len(errors), 2), ticks=range(1, 6) if len(errors) < 6 else None)
    return Chart(
        "Error, step by step", across, Axis("Error", log=wide, low=None if wide else 0, unit="%"), series
    )
