"""The error before and after repair, beside Theorem 3's bound."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsr.cycles import repaired_error
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number, bound, estimated, share
from lsr.figures.formats import percent
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.rankings import halfspace_error
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.tournament.lines import Turns, sliced_lines

# Exact repair of every sector is affordable only while the cycles stay this small.
EXACT_EVERYWHERE = 12
DRAWS = 20


def affordable(method: str, k: int) -> str:
    return "pivot" if method == "exact" and k > EXACT_EVERYWHERE else method


@remembered
def error_numbers(experiment: Experiment, triple: int, turns: Turns, method: str) -> list[Number]:
    """Before repair, after it, and the bound."""
    W, normals = experiment.weights, sliced_lines(experiment, triple, turns).normals
    before, used = halfspace_error(W, normals), affordable(method, experiment.k)
    whose = "Our bound for this method" if used == "wins" else "Theorem 3's bound"
    label, note = (
        "Error after repair" + " by pivots" * (used != method),
        "turned by hand" if turns else "exact",
    )
    return [
        share("halfspaces", "Error of the lines, ε′", before, note, "improper", "errors.mean()"),
        estimated("repaired", label, repaired_error(W, normals, used), "improper"),
        share("bound", "4ε′", 4 * before, "a bound only on average over pivots", "bound")
        if used == "kwiksort"
        else bound("bound", f"{whose}, 4ε′", 4 * before, on="repaired", colour="bound"),
    ]


def cost(settings: Values) -> Iterator[Drawing]:
    experiment, others = Experiment.of(settings), list[list[float]]()
    numbers = error_numbers(experiment, settings.triple, settings.turn or (), settings.method)
    for seed in range(DRAWS):
        yield replace(_drawing(numbers, others), progress=Progress(seed / DRAWS, "Trying other customers"))
        drawn = error_numbers(replace(experiment, seed=seed), 0, (), settings.method)
        others.append([number.value for number in drawn])
    yield _drawing(numbers, others)


def _drawing(numbers: list[Number], others: list[list[float]]) -> Drawing:
    before, after, limit = (number.value for number in numbers)
    low, high = numbers[1].range or (after, after)
    own = Chart(
        "With these lines",
        Axis("", names=["before repair", "after repair"]),
        Axis("Error", low=0, unit="%"),
        [
            Series("", [0], [before], "bars", "muted"),
            Series("", [1], [after], "bars", "improper", [low], [high]),
            Series("4 × before", y=[limit], mark="rule", colour="bound", dash=(6, 4)),
        ],
        alt=f"The error is {percent(before)} before repair and {percent(after)} after. The bound is {percent(limit)}.",
    )
    befores, afters, _ = np.reshape(others, (-1, 3)).T
    ends = np.array([0, 1.05 * befores.max(initial=before)])
    spread = Chart(
        f"With {DRAWS} other sets of customers, a dot for each",
        Axis("Error before repair", low=0, unit="%"),
        Axis("Error after repair", low=0, unit="%"),
        [
            Series("4 × before", ends, 4 * ends, colour="bound", dash=(6, 4)),
            Series("no change", ends, ends, colour="muted", guide=True),
            Series("", befores, afters, "dots", "improper"),
        ],
        alt="The error after repair against the error before, with lines for no change and for the bound.",
    )
    return Drawing(numbers=[replace(number, code="") for number in numbers], charts=[own, spread])
