"""The search for an N that keeps the error within ε."""

from collections.abc import Iterator, Sequence

import numpy as np

from lsr.experiments.enough import (
    ALLOWED_MISSES,
    LADDER,
    Attempt,
    runs_needed,
    search,
    sufficient_n,
    theorem_shape,
)
from lsr.experiments.problems import Problem, problems
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number
from lsr.figures.request import View
from lsr.figures.settings import Real, Values
from lsr.topics.samples.common import beyond_theorem, column, measure, places, problem_settings, theorem
from lsr.topics.samples.findings import mishaps, named
from lsr.topics.samples.lines import AXES, Line, Row, ranker_lines, route_of, runs_file
from lsr.topics.samples.sweeps import ranker_setting

EPSILONS = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2]
DELTAS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]


def enough(settings: Values) -> Iterator[Drawing]:
    def problem(n: int, seed: int) -> Problem:
        return problems(n, settings.d, settings.k, settings.eta, settings.noise, settings.features, [seed])[0]

    def error_at(n: int, seed: int) -> float:
        rows.append(line.run(problem(n, seed), places(settings)))
        return float(rows[-1][column(settings)])

    (line,) = ranker_lines([settings.ranker], route_of(settings), [problem(LADDER[0], settings.seed)])
    attempts: list[Attempt] = []
    rows: list[Row] = []
    if line.runs(line.problems[0]):
        yield _drawing(settings, line, attempts, rows, Progress(0, f"N = {LADDER[0]}"))
        needed = runs_needed(settings.delta)
        for attempt in search(error_at, settings.epsilon, settings.delta, settings.seed):
            attempts.append(attempt)
            count = attempt.seed - settings.seed + 1
            share = (LADDER.index(attempt.n) + count / needed) / len(LADDER)
            progress = Progress(share, f"N = {attempt.n:,}: run {count} of {needed}")
            yield _drawing(settings, line, attempts, rows, progress)
    yield _drawing(settings, line, attempts, rows, None)


def _drawing(
    settings: Values, line: Line, attempts: Sequence[Attempt], rows: Sequence[Row], progress: Progress | None
) -> Drawing:
    epsilon, needed = f"{100 * settings.epsilon:.10g}%", runs_needed(settings.delta)
    found, n = sufficient_n(attempts, settings.delta), attempts[-1].n if attempts else LADDER[0]
    last = [attempt.missed for attempt in attempts if attempt.n == n]
    if found:
        text, note, colour = f"{found:,}", f"for ε = {epsilon}", line.role
    elif progress:
        text, note, colour = "…", f"trying {n:,}", ""
    else:
        text, note, colour = ("none", f"up to {n:,}", "wrong") if attempts else ("–", "too slow", "")
    shape = (
        theorem_shape(settings.d, settings.k, settings.eta, settings.delta, places(settings))
        / settings.epsilon
    )
    passing = f"to pass: {ALLOWED_MISSES} at most in {needed}"
    numbers = [
        Number("enough", "The N that sufficed", found or np.nan, text, note, colour),
        Number("misses", f"Runs above ε at N = {n:,}", sum(last), f"{sum(last)} of {len(last)}", passing),
        Number(
            "shape", f"{theorem(settings)}'s formula", shape, f"{shape:,.0f}", "times an unknown constant"
        ),
    ]
    within = f"{len(last) - sum(last)} of {len(last)} runs kept the error within {epsilon}"
    if found:
        said = [f"For {named(line)}, {found:,} customers were enough: {within}."]
    elif attempts:
        said = [
            f"Trying {n:,} customers." if progress else f"Even {n:,} customers were not enough: {within}."
        ]
    else:
        said = []
    said += [*mishaps([line], rows), *beyond_theorem(settings)]
    series = [
        _dots(
            "a run that met the goal",
            [each for each in attempts if not each.missed],
            line.colour,
            line.symbol,
        ),
        _dots("a run that missed it", [each for each in attempts if each.missed], "wrong", "cross"),
        Series(f"the goal, {epsilon}", y=[settings.epsilon], mark="rule", colour="accent", dash=(7, 4)),
    ]
    across = Axis(AXES["n"], log=True, low=LADDER[0] / 1.2, high=1.2 * max(100, n))
    up = Axis(measure(settings), log=True, unit="%")
    alt = "Each dot is one run. N rises until nearly all runs are below the goal."
    chart = Chart(f"{line.title}: the error of single runs", across, up, series, alt)
    return Drawing(
        numbers=numbers,
        caption=" ".join(said),
        charts=[chart],
        progress=progress,
        downloads=runs_file(list(rows)),
    )


def _dots(name: str, attempts: Sequence[Attempt], colour: str | int, symbol: str) -> Series:
    x, y = [each.n for each in attempts], [each.error for each in attempts]
    return Series(name, x, y, "dots", colour, symbol=symbol)


ENOUGH = View(
    "Enough customers",
    enough,
    (
        *problem_settings(),
        ranker_setting(),
        Real(
            "epsilon",
            "Error you accept ε",
            0.01,
            EPSILONS,
            percent=True,
            help="The error that is good enough",
        ),
        Real(
            "delta", "Risk you accept δ", 0.1, DELTAS, percent=True, help="The share of runs that may miss it"
        ),
    ),
)
