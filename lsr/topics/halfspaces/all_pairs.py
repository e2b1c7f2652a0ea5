"""Every pair's line against the truth, for the strip learner and for logistic regression."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.figures.contract import Floats, Picture, Progress, Rows
from lsr.figures.drawing import Button, Drawing, share
from lsr.figures.settings import Values
from lsr.learn.halfspaces import LEARNERS
from lsr.rankings import angles, halfspace_error, pair_normals
from lsr.topics.cafe.experiment import ERRORS_CODE, Experiment, learned_normals
from lsr.topics.halfspaces.learning import logistic_normals


@dataclass(frozen=True)
class AllPairsPicture(Picture, script="all-pairs.js"):
    k: int
    errors: Floats
    truth: Rows
    learned: Rows
    logistic: Rows | None
    flat: bool
    learner: str


def all_pairs(settings: Values) -> Iterator[Drawing]:
    """Logistic regression is the slow part, so on a large sample it follows, some pairs at a time."""
    experiment = Experiment.of(settings)
    W, normals, title = experiment.weights, learned_normals(experiment), LEARNERS[experiment.learner].title
    truth, count = pair_normals(W), len(normals)
    errors, flat = angles(normals, truth) / np.pi, experiment.d == 2
    picture = AllPairsPicture(experiment.k, errors, truth[:, :2], normals[:, :2], None, flat, title)
    label = f"Mean error: {experiment.whose_halfspaces}"
    ours = share("learner", label, errors.mean(), "exact", "improper", "errors.mean()")
    buttons, code = [Button("Ask 10,000 customers", {"n": 10_000})], experiment.code("normals") + ERRORS_CODE
    drawing = Drawing(picture, [ours], buttons=buttons, code=code, **experiment.look)
    batch, fitted = max(8, min(30, int(2e6 / (experiment.n * experiment.d)))), []
    for start in range(0, count, batch):
        if count > batch:
            yield replace(drawing, progress=Progress(start / count, "Fitting logistic regression"))
        fitted.append(logistic_normals(experiment, range(start, min(start + batch, count))))
    logistic = np.vstack(fitted)
    baseline = halfspace_error(W, logistic)
    theirs = share("logistic", "Mean error: logistic regression", baseline, "exact", "logistic")
    yield replace(drawing, picture=replace(picture, logistic=logistic[:, :2]), numbers=[ours, theirs])
