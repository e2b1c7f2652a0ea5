"""Step 6: how many customers a wanted error takes, measured by running the whole story many times."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number
from lsr.figures.memory import remembered
from lsr.figures.request import View
from lsr.figures.settings import Real, Values
from lsr.rankings import expected_kendall_distance
from lsr.scoring import enough
from lsr.topics.cafe.experiment import Experiment, compression
from lsr.topics.home.cafe import CAFE, CROWDS, METHOD, STEP, cafe_of, drawn, state, whose

RUNS, MISSES = 20, 1
# Where the line can be dragged to. A link may give any value between.
TARGETS = [
    *(size / scale for scale in (10_000, 1000) for size in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    0.1,
]


def theorem(settings: Values) -> Iterator[Drawing]:
    targets, runs = sorted({*TARGETS, settings.target}), list[list[float]]()
    for done in range(0, RUNS + 1, 4):
        runs += [_errors(replace(cafe_of(settings), seed=seed)) for seed in range(len(runs), done)]
        told = [_told(settings, np.array(runs), target) for target in targets]
        place = targets.index(settings.target)
        picture = {"sizes": CROWDS, "runs": list(runs), "targets": targets, "place": place}
        picture |= {"states": list(map(state, told)), "method": [settings.route, settings.learner]}
        progress = Progress(done / RUNS, f"{done} of {RUNS} runs") if done < RUNS else None
        yield replace(drawn("theorem", picture, told[place]), progress=progress)


@remembered
def _errors(experiment: Experiment) -> list[float]:
    """One run's error at each of the `CROWDS`."""
    fits = [compression(replace(experiment, n=size)) for size in CROWDS]
    return [expected_kendall_distance(CAFE.weights, fit.weights) if fit else math.inf for fit in fits]


def _told(settings: Values, errors: Array, target: float) -> Drawing:
    size = enough(np.array(CROWDS), errors, target, MISSES) if len(errors) == RUNS else None
    text = f"{size:,}" if size else f"over {CROWDS[-1]:,}" if len(errors) == RUNS else "…"
    note = f"in at least {RUNS - MISSES} of these {RUNS} runs"
    numbers = [
        Number("target", "The error you accept", target, f"{100 * target:.10g}%", colour="wrong"),
        Number("needed", "Customers that were enough", size or math.nan, text, note, "proper"),
    ]
    caption = f"These are measurements, not the theorem's bound. {whose(cafe_of(settings), matrix=True)}"
    return Drawing(numbers=numbers, caption=caption, facts={"runs": len(errors)})


_TARGET = Real("target", "Error you accept", 0.02, TARGETS, help="As a share of pairs", shown=False)
THEOREM = View("The theorem", theorem, [STEP, *METHOD, _TARGET])
