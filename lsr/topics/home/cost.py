"""What more drinks cost in customers, and what more flips cost, measured by running the whole story."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.figures.contract import Picture, Progress
from lsr.figures.drawing import Drawing, Number
from lsr.figures.memory import remembered
from lsr.figures.request import View
from lsr.figures.settings import Values, Whole
from lsr.scoring import mean_with_ends, size_at_error
from lsr.topics.home.cafe import CAFE, STEP, drawn, part_setting
from lsr.topics.home.theorem import learned_error

TARGET, RUNS = 0.02, 10
SIZES = [10 * 4**power for power in range(7)]
CASES = {"usual": CAFE, "twelve": replace(CAFE, k=12), "noisy": replace(CAFE, eta=0.45)}


@dataclass(frozen=True)
class CostBar:
    """The `customers` are an estimate and the ends of its interval, or none while the reader is guessing."""

    label: str
    customers: list[float]


@dataclass(frozen=True)
class CostPicture(Picture, script="cost.js"):
    title: str
    bars: list[CostBar]


def cost(settings: Values) -> Iterator[Drawing]:
    measured: dict[str, list[float]] = {}
    for name in list(CASES)[: settings.measured]:
        yield replace(_drawing(measured), progress=Progress(len(measured) / settings.measured, "Measuring"))
        measured[name] = _needed(name)
    yield _drawing(measured)


@remembered
def _needed(case: str) -> list[float]:
    """Where the runs' mean error falls to the target, and where the two ends of its 95% interval do."""
    curves = []
    for size in SIZES:
        errors = [learned_error(replace(CASES[case], n=size, seed=seed)) for seed in range(RUNS)]
        curves.append(mean_with_ends(np.array(errors)))
        if max(curves[-1]) < TARGET:
            break
    return [float(f"{size_at_error(SIZES, curve, TARGET):.2g}") for curve in np.transpose(curves)]


def _drawing(measured: dict[str, list[float]]) -> Drawing:
    labels = {name: f"{case.k} drinks, flips up to {case.eta:.0%}" for name, case in CASES.items()}
    numbers = [
        Number(name, labels[name], size, f"{size:,.0f}", "customers", range=(low, high))
        for name, (size, low, high) in measured.items()
    ]
    bars = [CostBar(label, measured.get(name, [])) for name, label in labels.items()]
    caption = (
        f"Measured with our faster version, from {RUNS} runs at each of several sizes. Brackets give 95% intervals. "
        "The six further drinks are placed at random."
    )
    picture = CostPicture(f"Customers needed for an average error of {TARGET:.0%}", bars)
    return drawn(picture, Drawing(numbers=numbers, caption=caption))


_MEASURED = Whole("measured", "Cases shown", 3, range(1, 4), help="The others are left to guess", shown=False)
COST = View("The cost in customers", cost, [STEP, part_setting("cost"), _MEASURED])
