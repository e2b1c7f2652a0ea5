"""What the samples page and the lab share: the lines of a chart, and the runs behind them."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from lsr.experiments.problems import Problem
from lsr.experiments.rankers import RANKERS, ROUTES, Route, as_route
from lsr.experiments.sweeps import Result, row, table, trial
from lsr.experiments.trends import Trend, trend
from lsr.figures.charts import Axis, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Download
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.topics.cafe.experiment import LARGEST_ELLIPSOID

Row = dict[str, Any]
REDRAW_SECONDS = 0.1  # of processor time
STEADY_SEEDS = 4  # intervals wait for so many, since wider ones would make the axis jump
SATURATED = 0.3  # an error above this is so near its ceiling that it flattens a curve
SYMBOLS = ("circle", "triangle", "diamond", "square", "cross")
AXES = {"n": "customers N", "d": "taste features d", "k": "drinks k", "eta": "flip limit η"}
DASHED, DOTTED = (6, 3), (2, 3)
# A ranker has the colour of what it learns: lines, arrows, or a logistic fit.
_LOOKS: dict[str, tuple[str, str, Sequence[int]]] = {
    "logistic": ("logistic", "square", ()),
    "bradley-terry": ("logistic", "cross", DOTTED),
    "improper": ("improper", "circle", ()),
    "curved": ("improper", "cross", DOTTED),
    "proper": ("proper", "triangle", ()),
    "whitened": ("proper", "cross", DOTTED),
    "joint": ("joint", "diamond", ()),
}


@dataclass(frozen=True)
class Line:
    """One ranker on some problems. `key` ends its numbers' names, and `columns` are added to its runs.

    One that is `hidden` is not drawn, so it runs last.
    """

    key: str
    title: str
    ranker: str
    route: Route
    problems: Sequence[Problem]
    colour: str | int
    symbol: str
    dash: Sequence[int] = ()
    columns: Mapping[str, Any] = field(default_factory=dict)
    hidden: bool = False

    @property
    def role(self) -> str:
        """The colour of its tiles."""
        return self.colour if isinstance(self.colour, str) else ""

    def runs(self, problem: Problem) -> bool:
        """False where the ellipsoid method would keep the visitor waiting too long."""
        solved = self.ranker in ("proper", "joint") and self.route.solver == "ellipsoid"
        return not solved or problem.k * problem.d <= LARGEST_ELLIPSOID

    def run(self, problem: Problem, r: int | None = None) -> Row:
        measured = row(
            title_of(self.ranker, self.route), problem, _result(self.ranker, self.route, problem), r
        )
        return {"line": self.key, **measured, **self.columns}

    def series(self, curve: Trend) -> Series:
        look = (self.colour, curve.low, curve.high, self.dash, self.symbol)
        return Series(self.title, curve.x, curve.mean, "both", *look)


def route_of(settings: Values) -> Route:
    return as_route(settings.route, settings.learner)


def title_of(ranker: str, route: Route) -> str:
    """Only the paper's route gets the names of the paper's algorithms."""
    sharp, first = route.learner == ROUTES["paper"].learner, route.solver == ROUTES["paper"].solver
    if ranker == "improper":
        return "Learned lines (Algorithm 1)" if sharp else "Learned lines"
    if ranker != "proper":
        return RANKERS[ranker].title
    if sharp == first:
        return "Learned arrows (Algorithm 2)" if first else "Learned arrows"
    return "Learned arrows (soft strip, first fit)" if first else "Learned arrows (sharp strip, best fit)"


def ranker_lines(rankers: Sequence[str], route: Route, problems: Sequence[Problem]) -> list[Line]:
    return [
        Line(
            name.replace("-", "_"),
            title_of(name, route),
            name,
            route,
            problems,
            *_LOOKS.get(name, ("accent", SYMBOLS[at % len(SYMBOLS)], ())),
        )
        for at, name in enumerate(dict.fromkeys(rankers))
    ]


@remembered
def _result(ranker: str, route: Route, problem: Problem) -> Result:
    """One run of `lsr.sweep`. It is kept, so another line or more seeds cost only the new runs."""
    return trial(problem, {ranker: RANKERS[ranker].make(route)})[ranker]


def running(lines: Sequence[Line], r: int | None = None) -> Iterator[tuple[list[Row], Progress | None]]:
    """The rows so far: first none, then more every so often, a whole curve before the next seed."""
    cells = [(problem, line) for line in lines for problem in line.problems if line.runs(problem)]
    cells.sort(key=lambda cell: (cell[1].hidden, cell[0].seed, cell[0].n, cell[0].k, cell[0].d, cell[0].eta))
    rows: list[Row] = []
    due = 0.0
    for problem, line in cells:
        if time.process_time() >= due:
            yield list(rows), Progress(len(rows) / len(cells), f"{len(rows):,} of {len(cells):,} runs")
            due = time.process_time() + REDRAW_SECONDS
        rows.append(line.run(problem, r))
    yield rows, None


def curves(lines: Sequence[Line], rows: Sequence[Row], x: str, y: str, start: float) -> dict[str, Trend]:
    """By each line's key. A slope is given only once the line has reached every x."""
    found = {}
    for line in lines:
        runs = {name: [each[name] for each in rows if each["line"] == line.key] for name in ("seed", x, y)}
        curve = trend(runs, x, y, start)
        planned = [getattr(problem, x) for problem in line.problems if line.runs(problem)]
        if len(runs[x]) < min(len(planned), STEADY_SEEDS * len(set(planned))):
            curve = replace(curve, low=curve.low * np.nan, high=curve.high * np.nan)
        found[line.key] = (
            replace(curve, slope=np.nan, margin=np.nan) if set(planned) - set(runs[x]) else curve
        )
    return found


def fitted_from(values: Sequence[float]) -> float:
    """Slopes leave out the first third of the values, where chance and small sizes hide the trend."""
    return values[len(values) // 3]


def swept_axis(over: str, values: Sequence[float]) -> Axis:
    if over == "eta":
        return Axis(AXES[over], low=values[0] - 0.01, high=values[-1] + 0.01, unit="%")
    return Axis(AXES[over], log=True, low=values[0] / 1.08, high=values[-1] * 1.08, ticks=values)


def error_axis(label: str, found: Mapping[str, Trend]) -> Axis:
    up = Axis(label, log=True, unit="%")
    return up if any(curve.mean.any() for curve in found.values()) else replace(up, low=1e-4, high=0.1)


def runs_file(rows: Sequence[Row]) -> list[Download]:
    return [Download("runs.csv", "The runs so far (CSV)", partial(rows_csv, rows))] if rows else []


def rows_csv(rows: Sequence[Row]) -> bytes:
    """Titles and failures come from plugins, so no spreadsheet may take them for formulas."""
    from lsr.data.export import as_text_cell  # its readers are slow to import

    cells = table(rows).map(lambda cell: as_text_cell(cell) if isinstance(cell, str) else cell)
    text = cells.to_csv(index=False)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def arguments(settings: Mapping[str, Any]) -> str:
    """Keyword arguments as Python."""
    return ", ".join(f"{name}={value!r}".replace("'", '"') for name, value in settings.items())
