"""Two matrices inside the same funnels: feasibility gives the guarantee, and the choice gives the gain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number, bound, share
from lsr.figures.formats import percent
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.learn.cones import half_angle
from lsr.rankings import halfspace_error, pair_normals
from lsr.topics.cafe.experiment import LARGEST_ELLIPSOID, Experiment, learned_normals
from lsr.topics.proper.program import answer

SEEDS = 20
Errors = tuple[float, float]


def errors_at(experiment: Experiment, solver: str) -> Errors:
    """Of the halfspaces, and of the solver's matrix at the automatic φ: NaN if it found none that fits."""
    return _errors_at(replace(experiment, route="tuned"), solver)


@remembered
def _errors_at(experiment: Experiment, solver: str) -> Errors:
    W, error = experiment.weights, np.nan
    if solver != "ellipsoid" or experiment.k * experiment.d <= LARGEST_ELLIPSOID:
        found = answer(experiment, None, solver)
        error = halfspace_error(W, pair_normals(found.weights)) if found.state == "solved" else np.nan
    return halfspace_error(W, learned_normals(experiment)), error


def _ratios(errors: Sequence[Errors]) -> list[float]:
    return [after / before for before, after in errors if before and np.isfinite(after)]


def gain_number(name: str, label: str, errors: Sequence[Errors], colour: str) -> Number:
    """The median, over the seeds that could be solved, of the matrix's error over the halfspaces'."""
    if not (ratios := _ratios(errors)):
        return Number(name, label, np.nan, "–", colour=colour)
    low, middle, high = np.quantile(ratios, [0.1, 0.5, 0.9])
    return Number(name, label, middle, f"× {middle:.2f}", f"middle 80%: {low:.2f}–{high:.2f}", colour)


def routes(settings: Values) -> Iterator[Drawing]:
    experiment = Experiment.of(settings)
    solvers = ("ellipsoid", "clarabel")
    own, others = [errors_at(experiment, solver) for solver in solvers], [list[Errors]() for _ in solvers]
    for seed in range(SEEDS):
        yield replace(
            _drawing(experiment, own, others), progress=Progress(seed / SEEDS, "Trying other customers")
        )
        for errors, solver in zip(others, solvers, strict=True):
            errors.append(errors_at(replace(experiment, seed=seed), solver))
    yield _drawing(experiment, own, others)


def _drawing(experiment: Experiment, own: list[Errors], others: list[list[Errors]]) -> Drawing:
    (before, first), (_, best) = own
    # A pair's angle to the truth is at most its normal's plus the funnel's half-angle.
    limit = before + half_angle(answer(replace(experiment, route="tuned"), None, "clarabel").phi) / np.pi
    names = ["the lines", "first fit", "best fit"]
    colours = ["improper", "proper", "proper"]
    bars = [
        Series("", [place], [error], "bars", colour)
        for place, (error, colour) in enumerate(zip((before, first, best), colours, strict=True))
    ]
    promise = Series("guaranteed", y=[limit], mark="rule", colour="bound", dash=(6, 4))
    spread = [Series("the lines", y=[1], mark="rule", colour="improper")]
    for place, errors in enumerate(others):
        ratios, colour = _ratios(errors), colours[place + 1]
        spread.append(
            Series("", place + np.linspace(-0.25, 0.25, SEEDS)[: len(ratios)], ratios, "dots", colour)
        )
    drawn = [after / (before or np.nan) for after in (first, best)]
    spread.append(Series("these customers", [0, 1], drawn, "dots", "ink", symbol="diamond"))
    numbers = [
        share("halfspaces", "Error of the lines", before, colour="improper"),
        _error_number("first", "First fit", first, "proper"),
        _error_number("best", "Best fit", best, "proper"),
        bound("guarantee", "Guaranteed", limit, on="first", colour="bound"),
        gain_number("first_ratio", "First fit, usually", others[0], "proper"),
        gain_number("best_ratio", "Best fit, usually", others[1], "proper"),
    ]
    alt = f"The errors of the lines and of both fits, beside the guarantee of {percent(limit)}."
    charts = [
        Chart(
            "With these customers",
            Axis("", names=names),
            Axis("Error", low=0, unit="%"),
            [*bars, promise],
            alt,
        ),
        Chart(
            f"With {SEEDS} other sets of customers, a dot for each one solved",
            Axis("", names=names[1:]),
            Axis("Arrows' error ÷ lines' error", log=True),
            spread,
            "For each fit, how its error compares with that of the lines it was made from.",
        ),
    ]
    caption = _caption(experiment, first, best, *(number.value for number in numbers[-2:]))
    return Drawing(numbers=numbers, caption=caption, charts=charts)


def _error_number(name: str, label: str, error: float, colour: str) -> Number:
    return share(name, label, error, colour=colour) if np.isfinite(error) else Number(name, label, error, "–")


def _caption(experiment: Experiment, first: float, best: float, usual_first: float, usual_best: float) -> str:
    if experiment.k * experiment.d > LARGEST_ELLIPSOID:
        return replace(experiment, route="paper").unsolved_reason
    if np.isnan(first + best):
        return "Here a solver found no arrows that fit the funnels, so there is nothing to guarantee."
    start = "Both sets of arrows fit the same funnels, so both have the guarantee."
    if np.isnan(usual_first + usual_best):
        return start
    if abs(usual_first - usual_best) < 0.05:
        return f"{start} Which one is chosen makes little difference here."
    return f"{start} Here the {'best' if usual_best < usual_first else 'first'} fit usually errs less."
