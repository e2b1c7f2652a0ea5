"""What the samples page and the lab share: lines of a chart, the runs behind them, and their tiles."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lsr.experiments.problems import Problem
from lsr.experiments.rankers import RANKERS, ROUTES, Route, as_route
from lsr.experiments.sweeps import Result, row, table, trial
from lsr.experiments.trends import Trend, trend
from lsr.figures.charts import Series
from lsr.figures.contract import Place, Progress
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import plural
from lsr.figures.memory import remembered
from lsr.figures.settings import Choice, Typed, Values, Whole, parse_numbers
from lsr.topics.cafe.experiment import LARGEST_ELLIPSOID

Row = dict[str, Any]
REDRAW_SECONDS = 0.1  # of processor time
MOST_VALUES = 12
SYMBOLS = ("circle", "triangle", "diamond", "square", "cross")
_COLOURS = ("improper", "proper", "joint", "logistic", "cycle", "ink", "wrong", "muted")
_RANKER_SYMBOLS = {"logistic": "square", "improper": "circle", "proper": "triangle", "joint": "diamond"}
_OTHER_LOOKS = (("cycle", "cross"), ("wrong", "square"), ("ink", "circle"))
SEEDS = Whole("seeds", "Seeds", 5, range(1, 51), help="How many times each run is repeated", place="more")


@dataclass(frozen=True)
class Line:
    """One ranker on some problems. `key` ends the names of its numbers."""

    key: str
    title: str
    ranker: str
    route: Route
    problems: Sequence[Problem]
    colour: str
    symbol: str
    dash: Sequence[int] = ()

    def runs(self, problem: Problem) -> bool:
        """False where the ellipsoid method would keep the visitor waiting too long."""
        solved = self.ranker in ("proper", "joint") and self.route.solver == "ellipsoid"
        return not solved or problem.k * problem.d <= LARGEST_ELLIPSOID

    def series(self, curve: Trend) -> Series:
        return Series(
            self.title,
            curve.x,
            curve.mean,
            "both",
            self.colour,
            curve.low,
            curve.high,
            self.dash,
            self.symbol,
        )


@dataclass(frozen=True)
class RunsDrawing(Drawing):
    """A drawing with the rows behind it, for the page to offer as a file. The browser is not sent them."""

    rows: Sequence[Row] = field(default=(), kw_only=True)

    def csv(self) -> str:
        return str(table(self.rows).drop(columns="key").to_csv(index=False)) if self.rows else ""


def line_colour(place: int) -> str:
    """For lines that are not rankers."""
    return _COLOURS[place % len(_COLOURS)]


def route_of(settings: Values) -> Route:
    return as_route(settings.route, settings.learner)


def title_of(ranker: str, route: Route) -> str:
    """Only what the paper prescribes gets the paper's name."""
    papers_learner, papers_fit = (
        route.learner == ROUTES["paper"].learner,
        route.solver == ROUTES["paper"].solver,
    )
    if ranker == "improper":
        return "Algorithm 1 (paper)" if papers_learner else "Improper (ours)"
    if ranker != "proper":
        return RANKERS[ranker].title
    if papers_learner == papers_fit:
        return "Algorithm 2 (paper)" if papers_fit else "Proper (ours)"
    return "Proper (our learner, paper's fit)" if papers_fit else "Proper (paper's learner, our fit)"


def ranker_lines(rankers: Sequence[str], route: Route, problems: Sequence[Problem]) -> list[Line]:
    others, lines = [name for name in rankers if name not in _RANKER_SYMBOLS], []
    for name in dict.fromkeys(rankers):
        look = (
            _OTHER_LOOKS[others.index(name) % len(_OTHER_LOOKS)]
            if name in others
            else (name, _RANKER_SYMBOLS[name])
        )
        lines.append(Line(name.replace("-", "_"), title_of(name, route), name, route, problems, *look))
    return lines


def also_setting(drawn: Sequence[str], **more: Any) -> Choice:
    """A menu of the rankers that are not `drawn` already, plugins among them."""

    def options(_: Values) -> dict[str, str]:
        others = {name: ranker.title for name, ranker in RANKERS.items() if name not in drawn}
        return {"none": "No other ranker", **others, "all": "All rankers"}

    return Choice("also", "Also", "none", options, help="Another ranker to draw", **more)


def with_also(drawn: Sequence[str], also: str) -> list[str]:
    return list(dict.fromkeys([*drawn, *{"none": [], "all": RANKERS}.get(also, [also])]))


def grid_setting(label: str, default: Any, ends: Any, whole: bool = True, place: Place = "more") -> Typed:
    """The values to sweep over, typed as a list. `default` and `ends` are functions of earlier settings."""

    def read(text: str, earlier: Values) -> tuple[float, ...]:
        values, (low, high) = sorted(set(parse_numbers(text))), ends(earlier)
        if not low <= values[0] <= values[-1] <= high or (whole and any(value % 1 for value in values)):
            kind = "whole numbers, written without commas inside them," if whole else "numbers"
            raise ValueError(f"it needs {kind} from {low} to {high}")
        if not 2 <= len(values) <= MOST_VALUES:
            raise ValueError(f"it needs from 2 to {MOST_VALUES} different values")
        return tuple(map(int, values) if whole else values)

    return Typed("grid", label, default, read, help="The values to try, separated by commas", place=place)


@remembered
def result(ranker: str, route: Route, problem: Problem) -> Result:
    """One run of `lsr.sweep`. It is kept, so another line or more seeds cost only the new runs."""
    return trial(problem, {ranker: RANKERS[ranker].make(route)})[ranker]


def running(lines: Sequence[Line], r: int | None = None) -> Iterator[tuple[list[Row], Progress | None]]:
    """The rows so far: first none, then more every so often, a whole curve before the next seed."""
    cells = [(problem, line) for line in lines for problem in line.problems if line.runs(problem)]
    cells.sort(key=lambda cell: (cell[0].seed, cell[0].n, cell[0].k, cell[0].d, cell[0].eta))
    rows: list[Row] = []
    due = 0.0
    for problem, line in cells:
        if time.process_time() >= due:
            yield list(rows), Progress(len(rows) / len(cells), f"{len(rows):,} of {len(cells):,} runs")
            due = time.process_time() + REDRAW_SECONDS
        rows.append(row(line.title, problem, result(line.ranker, line.route, problem), r) | {"key": line.key})
    yield rows, None


def curves(lines: Sequence[Line], rows: Sequence[Row], x: str, y: str, start: float) -> dict[str, Trend]:
    """By each line's key. A slope is given only once the line has reached every x."""
    found = {}
    for line in lines:
        runs = {name: [each[name] for each in rows if each["key"] == line.key] for name in ("seed", x, y)}
        curve = trend(runs, x, y, start)
        awaited = {getattr(problem, x) for problem in line.problems if line.runs(problem)} - set(runs[x])
        found[line.key] = replace(curve, slope=np.nan, margin=np.nan) if awaited else curve
    return found


def fitted_from(values: Sequence[float]) -> float:
    """Slopes leave out the first third of the values, where chance and small sizes hide the trend."""
    return values[len(values) // 3]


def signed(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def slope_number(line: Line, curve: Trend, noun: str, note: str = "", code: str = "") -> Number:
    """A tile with the slope and its 95% interval."""
    slope, margin = curve.slope, curve.margin
    known = bool(np.isfinite(margin))
    notes = filter(None, [f"± {margin:.2f}" if known else "", note if np.isfinite(slope) else ""])
    return Number(
        f"{'exponent' if noun == 'exponent' else 'slope'}_{line.key}",
        f"{line.title}: {noun}",
        slope,
        signed(slope) if np.isfinite(slope) else "…",
        "; ".join(notes),
        line.colour,
        code=code,
        range=(slope - margin, slope + margin) if known else None,
    )


def pace(curve: Trend) -> str:
    """How the error falls with N, in words that its whole interval bears out; or "" if it cannot tell."""
    low, high = curve.slope - curve.margin, curve.slope + curve.margin
    if high < -0.7 and abs(curve.slope + 1) < 0.2:
        return "falls about as 1/N"
    if low > -0.35:
        return "has all but stopped falling"
    return "falls, but more slowly than 1/N" if low > -1 and high < 0 else ""


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def mishaps(lines: Sequence[Line], rows: Sequence[Row]) -> list[str]:
    """Sentences on the runs that were left out, or failed."""
    said = []
    if slow := [line.title for line in lines if not all(map(line.runs, line.problems))]:
        said.append(
            f"The paper's ellipsoid method is too slow past k·d = {LARGEST_ELLIPSOID}, "
            f"so those sizes are left out of {listed(slow)}."
        )
    if failed := [each for each in rows if each["failure"]]:
        said.append(
            f"{plural(len(failed), 'run')} failed. {failed[0]['ranker']}: {failed[0]['failure'][:200]}"
        )
    return said


def arguments(settings: Mapping[str, Any]) -> str:
    """Keyword arguments as Python."""
    return ", ".join(f"{name}={value!r}".replace("'", '"') for name, value in settings.items())
