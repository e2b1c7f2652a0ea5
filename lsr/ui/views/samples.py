"""Sweeps and searches as background jobs, and their results as charts."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.learn.sweep import (
    ALLOWED_MISSES,
    LADDER,
    LEARNERS,
    Run,
    Setting,
    curve,
    runs_needed,
    slope,
    sufficient_n,
    theorem_shape,
    trial,
)
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.figure import Number, percent
from lsr.ui.jobs import Job, job

TITLES = {"logistic": "Logistic", "improper": "Improper", "proper": "Proper", "joint": "Joint (ours)"}
SYMBOLS = {"logistic": "square", "improper": "circle", "proper": "triangle", "joint": "diamond"}
NAMES = {"n": "samples N", "d": "features d", "k": "labels k", "eta": "noise η"}
VALUES: dict[str, Sequence[float]] = {
    "n": (30, 100, 300, 1000, 3000, 10_000, 30_000),
    "d": (2, 3, 5, 10, 20, 50),
    "k": (2, 3, 4, 6, 8, 12, 16),
    "eta": (0.0, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45),
}
SHAPE_DELTA = 0.1
UNASKED_SECONDS = 7.0  # of processor time, libraries loading included; then the job waits for "Go on"
PAUSE_SECONDS = 0.05


def swept_values(base: Setting, over: str) -> tuple[Any, ...]:
    """Sizes go by half-decades up to the setting's own N."""
    if over == "n":
        return (*(n for n in VALUES["n"] if 1.5 * n <= base.n), base.n)
    return tuple(value for value in VALUES[over] if over != "k" or value >= (base.r or 0))


def fitted_from(over: str, values: Sequence[float]) -> float:
    """Chance hides the bias at small N, so that slope leaves out the first third."""
    return values[len(values) // 3] if over == "n" else values[0]


@lru_cache(maxsize=4096)
def _finished(setting: Setting, seed: int, learners: tuple[str, ...]) -> list[Run]:
    """Empty until some visitor has finished this trial."""
    return []


def shared_trial(setting: Setting, seed: int, learners: tuple[str, ...]) -> Iterator[Run | None]:
    kept, runs = _finished(setting, seed, learners), []
    for result in list(kept) or trial(setting, seed, learners):
        runs += [result] if result else []
        yield result
    kept[:] = runs


def start(identity: Hashable, steps: Iterator[Run | None]) -> Job[Run | None]:
    """The visitor's job. Once, after a few seconds, it stops itself until they ask for more."""

    def paced() -> Iterator[Run | None]:
        spent, asked, since = 0.0, False, time.thread_time()
        for result in steps:
            if result or time.thread_time() - since > PAUSE_SECONDS:
                spent += time.thread_time() - since
                if spent > UNASKED_SECONDS and not asked:
                    asked = True
                    current.stop()
                yield result
                since = time.thread_time()  # it may wake in another thread

    current = job("samples", identity, paced)
    return current


def done(work: Job[Run | None]) -> list[Run]:
    return [run for run in list(work.results) if run]


def measure(setting: Setting) -> str:
    return "Kendall error" if setting.r is None else f"top-{setting.r} error"


def theorem(setting: Setting) -> str:
    return "Theorem 1" if setting.r is None else "Theorem 2"


def signed(value: float) -> str:
    return "…" if np.isnan(value) else f"{round(value, 2) + 0:.2f}".replace("-", "−")


def sweep_numbers(
    runs: list[Run], over: str, values: Sequence[float]
) -> tuple[list[Number], dict[str, float]]:
    """The tiles, and the same results for lessons."""
    tiles, facts = [], dict[str, float]()
    for learner in LEARNERS:
        line, note, value = curve(runs, learner, over), "", np.nan
        if len(line.x) == len(values):
            value, margin = slope(runs, learner, over, fitted_from(over, values))
            note = f"± {margin:.2f}; " * bool(np.isfinite(margin)) + f"ends at {percent(line.mean[-1])}"
            facts |= {f"slope_{learner}": value, f"error_{learner}": float(line.mean[-1])}
        tiles.append(
            Number(
                f"{TITLES[learner]}: {'power' if over == 'eta' else 'slope'}", signed(value), note, learner
            )
        )
    return tiles, facts


def sweep_charts(runs: list[Run], base: Setting, over: str, values: Sequence[Any]) -> tuple[Chart, Chart]:
    shape, errors, ratios = _shape(base, over, values), [], []
    for learner in LEARNERS:
        line = curve(runs, learner, over)
        symbol, by = SYMBOLS[learner], shape[: len(line.x)]
        errors.append(
            Series(TITLES[learner], line.x, line.mean, "both", learner, line.low, line.high, symbol=symbol)
        )
        ratios.append(replace(errors[-1], y=line.mean / by, low=line.low / by, high=line.high / by))
    errors += _guides(base, over, values, first=next(iter(curve(runs, "improper", over).mean), np.nan))
    if over == "eta":
        across = Axis(NAMES[over], low=values[0] - 0.01, high=values[-1] + 0.01)
    else:
        across = Axis(NAMES[over], log=True, low=values[0] / 1.08, high=values[-1] * 1.08, ticks=values)
    up = Axis(measure(base), log=True, unit="%")
    if not runs:
        up = replace(up, low=1e-4, high=0.1)
    title = f"The same ÷ {theorem(base)}'s shape, whose constant is unknown"
    reading = "Level means that the error follows the shape, and falling that it does better."
    return (
        Chart(f"{measure(base).capitalize()} against {NAMES[over]}", across, up, errors),
        Chart(title, across, Axis("error ÷ shape", log=True), ratios, reading),
    )


def _shape(base: Setting, over: str, values: Iterable[Any]) -> Array:
    settings = [replace(base, **{over: value}) for value in values]
    return np.array([theorem_shape(setting, SHAPE_DELTA) / setting.n for setting in settings])


def _guides(base: Setting, over: str, values: Sequence[float], first: float) -> list[Series]:
    """Shapes only: each is slid to start at the `first` error."""
    x = np.linspace(values[0], values[-1], 40)
    form = {"n": "1/N", "d": "d", "k": "log(k/δ)" if base.r is None else "k", "eta": "(1−2η)⁻⁶"}[over]
    guides = [(f"{form}, as in {theorem(base)}", _shape(base, over, x), (7, 4))]
    if over == "n":
        guides.append(("1/√N", x**-0.5, (2, 4)))
    elif over == "eta":
        guides.append(("(1−2η)⁻²", (1 - 2 * x) ** -2.0, (2, 4)))
    return [
        Series(name, x, first * y / y[0], colour="muted", dash=dash, guide=True) for name, y, dash in guides
    ]


def search_numbers(runs: list[Run], base: Setting, epsilon: float, delta: float, ended: bool) -> list[Number]:
    found, n = sufficient_n(runs, epsilon, delta), runs[-1].setting.n if runs else LADDER[0]
    last = [run.error for run in runs if run.setting.n == n]
    misses = sum(error > epsilon for error in last)
    if found:
        answer = Number("The N that sufficed", f"{found:,}", "", runs[-1].learner)
    else:
        answer = Number(
            "The N that sufficed", *(("none", f"up to {n:,}", "wrong") if ended else ("…", f"trying {n:,}"))
        )
    return [
        answer,
        Number(
            f"Runs above ε at N = {n:,}",
            f"{misses} of {len(last)}",
            f"to pass: {ALLOWED_MISSES} at most in {runs_needed(delta)}",
        ),
        Number(
            f"{theorem(base)}'s shape",
            f"{theorem_shape(base, delta) / epsilon:,.0f}",
            "times an unknown constant",
        ),
    ]


def search_chart(runs: list[Run], base: Setting, learner: str, epsilon: float, delta: float) -> Chart:
    def dots(name: str, wanted: Callable[[float], bool], colour: str, symbol: str) -> Series:
        chosen = [run for run in runs if wanted(run.error)]
        x, y = [run.setting.n for run in chosen], [run.error for run in chosen]
        return Series(name, x, y, "dots", colour, symbol=symbol)

    series = [
        dots("a run within ε", lambda error: error <= epsilon, learner, SYMBOLS[learner]),
        dots("a run above ε", lambda error: error > epsilon, "wrong", "cross"),
        Series(f"ε = {100 * epsilon:g}%", y=[epsilon], mark="rule", dash=(7, 4)),
    ]
    if found := sufficient_n(runs, epsilon, delta):
        series.append(Series(f"N = {found:,} sufficed", x=[found], mark="rule", colour=learner, dash=(2, 4)))
    reached = max([100, *(run.setting.n for run in runs[-1:])])
    across = Axis(NAMES["n"], log=True, low=LADDER[0] / 1.2, high=1.5 * reached)
    return Chart(
        f"{TITLES[learner]}: N rises until runs stop missing ε",
        across,
        Axis(measure(base), True, unit="%"),
        series,
    )
