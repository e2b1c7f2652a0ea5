"""Error against N, d, k or η, for several rankers, both routes or all noise models."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.experiments.enough import theorem_shape
from lsr.experiments.problems import problems
from lsr.experiments.rankers import ROUTES
from lsr.experiments.trends import Trend
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Control
from lsr.figures.drawing import Drawing
from lsr.figures.formats import percent
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Values, Whole
from lsr.noise import BTM_MAX_LABELS, NOISE_MODELS
from lsr.topics.cafe.experiment import SIZES
from lsr.topics.samples.choices import SEEDS, also_setting, grid_setting, ranker_titles, with_also
from lsr.topics.samples.common import beyond_theorem, column, measure, places, problem_settings, theorem
from lsr.topics.samples.findings import INVERSE, factor, mishaps, named, no_value, pace, signed, slope_number
from lsr.topics.samples.lines import (
    AXES,
    DASHED,
    SATURATED,
    SYMBOLS,
    Line,
    arguments,
    curves,
    error_axis,
    fitted_from,
    ranker_lines,
    route_of,
    running,
    runs_file,
    swept_axis,
    title_of,
)

DRAWN = ("logistic", "improper", "proper")
VALUES: dict[str, Sequence[float]] = {
    "n": (30, 100, 300, 1000, 3000, 10_000, 30_000),
    "d": (2, 3, 5, 10, 20, 50),
    "k": (2, 3, 4, 6, 8, 12, 16),
    "eta": (0.0, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45),
}
SHAPE_DELTA = 0.1
PROVED_POWER = 6
SETTLED = 100  # the learners are tested to keep their pace once N is past this many times d/(1 − 2η)²


def _swept(over: str, settings: Values) -> dict[str, Any]:
    """The arguments of `lsr.sweep`."""
    fixed = {name: getattr(settings, "size" if name == "n" else name, None) for name in VALUES}
    seeds = range(settings.seed, settings.seed + settings.seeds)
    return fixed | {
        over: list(settings.grid),
        "noise": settings.noise,
        "marginal": settings.features,
        "seeds": seeds,
    }


def _lines(over: str, settings: Values) -> list[Line]:
    swept, route = _swept(over, settings), route_of(settings)
    grid = problems(**swept)
    if settings.compare == "rankers":
        return ranker_lines(with_also(DRAWN, settings.also), route, grid)
    if settings.compare == "routes":
        return [
            replace(line, key=f"{line.key}_{name}", dash=DASHED if name == "paper" else ())
            for name, each in ROUTES.items()
            for line in ranker_lines(("improper", "proper"), each, grid)
        ]
    colour = ranker_lines([settings.ranker], route, grid)[0].colour
    noises = [name for name in NOISE_MODELS if name != "btm" or np.max(swept["k"]) <= BTM_MAX_LABELS]
    return [
        Line(
            noise.replace("-", "_"),
            f"{NOISE_MODELS[noise].title} noise",
            settings.ranker,
            route,
            problems(**swept | {"noise": noise}),
            colour,
            SYMBOLS[at % len(SYMBOLS)],
        )
        for at, noise in enumerate(noises)
    ]


def sweep(over: str, settings: Values) -> Iterator[Drawing]:
    lines, start = _lines(over, settings), fitted_from(settings.grid) if over == "n" else settings.grid[0]
    noun = "power" if over == "eta" else "slope"
    for rows, progress in running(lines, places(settings)):
        found = curves(lines, rows, over, column(settings), start)
        numbers = [
            slope_number(
                line,
                found[line.key],
                noun,
                no_value(line, rows, not progress),
                _line_code(over, settings, line),
            )
            for line in lines
        ]
        said = [*_findings(over, settings, lines, found), *mishaps(lines, rows), *beyond_theorem(settings)]
        yield Drawing(
            numbers=numbers,
            caption=" ".join(said),
            charts=_charts(over, settings, lines, found),
            facts={f"error_{key}": each.mean[-1] if len(each.x) else np.nan for key, each in found.items()},
            code=_code(over, settings, start),
            downloads=runs_file(rows),
            progress=progress,
        )


def _findings(over: str, settings: Values, lines: Sequence[Line], found: dict[str, Trend]) -> list[str]:
    """The words follow the learned arrows, or failing those another line that has got somewhere."""
    drawn = [line for line in lines if len(found[line.key].x) > 1]
    if not drawn:
        return []
    line = max(drawn, key=lambda each: (each.ranker == "proper", each.ranker != "logistic"))
    curve = found[line.key]
    first, last = (f"{x:.0%}" if over == "eta" else f"{x:,}" for x in curve.x[[0, -1]])
    span = f"η = {first} to {last}" if over == "eta" else f"{first} to {last} {AXES[over][:-2]}"
    errors = f"from {percent(curve.mean[0])} to {percent(curve.mean[-1])}"
    said = [
        f"From {span}, the error {'with' if settings.compare == 'noises' else 'of'} {named(line)} goes {errors}."
    ]
    if over == "n":
        return said + _paces(settings, drawn, found)
    if not np.isfinite(curve.slope):
        return said
    if over != "eta":
        return [*said, f"On average, doubling {over} multiplies it by {factor(curve)}."]
    power = signed(curve.slope) + (f" ± {curve.margin:.2f}" if np.isfinite(curve.margin) else "")
    below = f", clearly below the proof's {PROVED_POWER}" if curve.slope + curve.margin < PROVED_POWER else ""
    return [*said, f"The power measured here is {power}{below}."]


def _paces(settings: Values, lines: Sequence[Line], found: dict[str, Trend]) -> list[str]:
    by_pace: dict[str, list[Line]] = {}
    for line in sorted(lines, key=lambda each: each.ranker == "logistic"):
        by_pace.setdefault(pace(found[line.key]), []).append(line)
    gloss = {INVERSE: ": ten times the customers, about a tenth of the error"}
    said = [
        f"For {named(*each)} it {words}{gloss.get(words, '')}." for words, each in by_pace.items() if words
    ]
    slow = [line for line in lines if line.ranker in DRAWN[1:] and line not in by_pace.get(INVERSE, [])]
    saturated = any(found[line.key].mean[len(found[line.key].x) // 3] > SATURATED for line in slow)
    few = settings.grid[-1] < SETTLED * settings.d / (1 - 2 * settings.eta) ** 2
    if saturated or (few and INVERSE not in by_pace):
        said.append("These may be too few customers to show the final pace.")
    return said


def _charts(over: str, settings: Values, lines: Sequence[Line], found: dict[str, Trend]) -> list[Chart]:
    across, series = swept_axis(over, settings.grid), [line.series(found[line.key]) for line in lines]
    anchor = found[next((line for line in lines if line.ranker != "logistic"), lines[0]).key]
    who = (
        title_of(settings.ranker, route_of(settings)) + ": error" if settings.compare == "noises" else "Error"
    )
    title = f"{who} on new customers" + ("" if over == "n" else f", after learning from {settings.size:,}")
    alt = "Each line is a mean over the runs, with its 95% interval."
    up = error_axis(measure(settings), found)
    top = max(np.fmax(each.mean, each.high).max(initial=0) for each in found.values())
    charts = [Chart(title, across, up, [*series, *_guides(over, settings, anchor, top)], alt)]
    if settings.shape:
        divided = []
        for line in lines:
            curve, by = found[line.key], _shape(over, settings, found[line.key].x)
            divided.append(
                line.series(replace(curve, mean=curve.mean / by, low=curve.low / by, high=curve.high / by))
            )
        title = f"The same ÷ {theorem(settings)}'s formula, whose constant is unknown"
        alt = "Level means that the error follows the formula, and falling that it does better."
        charts.append(Chart(title, across, Axis("error ÷ formula", log=True), divided, alt))
    return charts


def _shape(over: str, settings: Values, values: Array) -> Array:
    """The theorem's ε at these values, less its constant."""
    cells = [_swept(over, settings) | {over: value} for value in values]
    r = places(settings)
    return np.array([theorem_shape(at["d"], at["k"], at["eta"], SHAPE_DELTA, r) / at["n"] for at in cells])


def _guides(over: str, settings: Values, anchor: Trend, top: float) -> list[Series]:
    """Shapes only: each is slid to touch one end of the anchor, and stops at the error `top`, with its name."""
    if not len(anchor.x):
        return []
    x = (np.linspace if over == "eta" else np.geomspace)(anchor.x[0], settings.grid[-1], 40)
    labels = "log k" if settings.error == "kendall" else "k"
    form = {"n": "1/N", "k": labels}.get(over, over)
    name = f"power {PROVED_POWER}" if over == "eta" else f"the slope of {form}"
    guides = [(name, _shape(over, settings, x), (7, 4))]
    if over == "eta":
        guides.append(("power 2", (1 - 2 * x) ** -2.0, (2, 4)))
    at = -1 if over == "n" else 0  # few customers do not show the pace yet
    slid = [(name, anchor.mean[at] * (y / np.interp(anchor.x[at], x, y)), dash) for name, y, dash in guides]
    return [
        Series(name, x[y <= top], y[y <= top], colour="bound", dash=dash, guide=True)
        for name, y, dash in slid
    ]


def _code(over: str, settings: Values, start: float) -> str:
    swept = _swept(over, settings) | ({"r": settings.r} if settings.error == "top" else {})
    return f"""
        import lsr

        settings = dict({arguments(swept)})

        def slope(ranker, **changes):
            table = lsr.sweep([ranker], **settings | changes)
            chart = lsr.plot_sweep(table, "{over}", "{column(settings)}", start={start})
            return chart.data[0].meta["slope"]
    """


def _line_code(over: str, settings: Values, line: Line) -> str:
    """Empty where every size was too slow."""
    values = sorted({getattr(problem, over) for problem in line.problems if line.runs(problem)})
    route = next(name for name, each in ROUTES.items() if each.solver == line.route.solver)
    wanted = {"route": route, "learner": line.route.learner, "noise": line.problems[0].noise, over: values}
    usual = {
        "route": "tuned",
        "learner": ROUTES[route].learner,
        "noise": settings.noise,
        over: list(settings.grid),
    }
    changes = arguments({name: value for name, value in wanted.items() if value != usual[name]})
    return f'slope("{line.ranker}", {changes})'.replace(", )", ")") if values else ""


def _default_grid(over: str, settings: Values) -> tuple[float, ...]:
    if over == "n":
        return (*(n for n in VALUES["n"] if 1.5 * n <= settings.largest), settings.largest)
    return tuple(value for value in VALUES[over] if value >= _grid_ends(over, settings)[0])


def _grid_ends(over: str, settings: Values) -> tuple[float, float]:
    if over == "k":
        return max(2, places(settings) or 0), BTM_MAX_LABELS if settings.noise == "btm" else 20
    return {"n": (10, SIZES[-1]), "d": (2, 50), "eta": (0, 0.49)}[over]


class LargestSize(Whole):
    """Values of N that were typed have a largest of their own."""

    def control(self, value: Any, values: Values) -> Control:
        return super().control(values.grid[-1], values)


def view(over: str, title: str) -> View:
    stops = [n for n in SIZES if n >= 100]
    size = (
        LargestSize("largest", "Largest N", 10_000, stops, help="The most customers to ask", clears=("grid",))
        if over == "n"
        else Whole("size", "Customers N", 2000, stops, help="How many reports each run learns from")
    )
    settings = (
        *problem_settings(swept=over),
        size,
        Choice(
            "compare",
            "Compare",
            "rankers",
            {"rankers": "Rankers", "routes": "Both routes", "noises": "Kinds of noise"},
            help="What gets a line of its own",
            place="more",
        ),
        also_setting(DRAWN, shown=lambda settings: settings.compare == "rankers"),
        ranker_setting(shown=lambda settings: settings.compare == "noises", place="more"),
        SEEDS,
        grid_setting(
            f"Values of {AXES[over][-1]}",
            partial(_default_grid, over),
            partial(_grid_ends, over),
            whole=over != "eta",
            place="more" if over == "n" else "own",
        ),
        Flag("shape", "Divide by the theorem's formula", False, help="A second chart", place="more"),
    )
    return View(title, partial(sweep, over), settings)


def ranker_setting(**more: Any) -> Choice:
    return Choice("ranker", "Ranker", "proper", ranker_titles, help="Which ranker is measured", **more)
