"""Step 6: how many customers a wanted error takes, measured by running the whole story many times."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Floats, Picture, Progress, Rows
from lsr.figures.drawing import Drawing, Number
from lsr.figures.request import View
from lsr.figures.settings import Real, Values
from lsr.rankings import expected_kendall_distance
from lsr.scoring import enough
from lsr.topics.cafe.experiment import Experiment, compression
from lsr.topics.home.cafe import CROWDS, METHOD, STEP, Readout, cafe_of, drawn, readout, whose

RUNS, MISSES = 20, 1
# Where the line can be dragged to. A link may give any value between.
TARGETS = [
    *(size / scale for scale in (10_000, 1000) for size in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    0.1,
]


@dataclass(frozen=True)
class RunsPicture(Picture, script="theorem.js"):
    """Each run's error at each of the `sizes`, and a readout for each of the `targets`."""

    sizes: Floats
    runs: Rows
    targets: Floats
    place: int
    readouts: list[Readout]
    method: str


def theorem(settings: Values) -> Iterator[Drawing]:
    targets, runs = sorted({*TARGETS, settings.target}), list[list[float]]()
    for done in range(0, RUNS + 1, 4):
        runs += [_errors(replace(cafe_of(settings), seed=seed)) for seed in range(len(runs), done)]
        told = [_told(settings, np.array(runs), target) for target in targets]
        place = targets.index(settings.target)
        method = f"{settings.route} {settings.learner}"
        picture = RunsPicture(CROWDS, list(runs), targets, place, [*map(readout, told)], method)
        progress = Progress(done / RUNS, f"{done} of {RUNS} runs") if done < RUNS else None
        yield replace(drawn(picture, told[place]), progress=progress)


def _errors(experiment: Experiment) -> list[float]:
    return [learned_error(replace(experiment, n=size)) for size in CROWDS]


def learned_error(experiment: Experiment) -> float:
    fit = compression(experiment)
    return expected_kendall_distance(experiment.weights, fit.weights) if fit else math.inf


def _told(settings: Values, errors: Array, target: float) -> Drawing:
    size = enough(np.array(CROWDS), errors, target, MISSES) if len(errors) == RUNS else None
    text = f"{size:,}" if size else f"over {CROWDS[-1]:,}" if len(errors) == RUNS else "…"
    note = f"in at least {RUNS - MISSES} of these {RUNS} runs"
    numbers = [
        Number("target", "The error you accept", target, f"{100 * target:.10g}%", colour="bound"),
        Number("needed", "Customers that were enough", size or math.nan, text, note, "proper"),
    ]
    caption = f"These are measurements, not the theorem's bound. {whose(cafe_of(settings), matrix=True)}"
    return Drawing(numbers=numbers, caption=caption, facts={"runs": len(errors)})


_TARGET = Real("target", "Error you accept", 0.02, TARGETS, help="As a share of pairs", shown=False)
THEOREM = View("The theorem", theorem, [STEP, *METHOD, _TARGET])
