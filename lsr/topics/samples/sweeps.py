"""Error against N, d, k or η, for several rankers, both routes or all noise models."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.experiments.enough import theorem_shape
from lsr.experiments.plots import AXES
from lsr.experiments.problems import problems
from lsr.experiments.rankers import RANKERS, ROUTES
from lsr.experiments.trends import Trend
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.formats import percent
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Values, Whole
from lsr.noise import BTM_MAX_LABELS, NOISE_MODELS
from lsr.topics.cafe.experiment import SIZES
from lsr.topics.samples.common import beyond_theorem, column, measure, places, problem_settings, theorem
from lsr.topics.samples.lines import (
    SEEDS,
    SYMBOLS,
    Line,
    RunsDrawing,
    also_setting,
    arguments,
    curves,
    fitted_from,
    grid_setting,
    line_colour,
    listed,
    mishaps,
    pace,
    ranker_lines,
    route_of,
    running,
    signed,
    slope_number,
    title_of,
    with_also,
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
            replace(line, key=f"{line.key}_{name}", dash=(6, 3) if name == "paper" else ())
            for name, each in ROUTES.items()
            for line in ranker_lines(("improper", "proper"), each, grid)
        ]
    noises = [name for name in NOISE_MODELS if name != "btm" or np.max(swept["k"]) <= BTM_MAX_LABELS]
    return [
        Line(
            noise.replace("-", "_"),
            NOISE_MODELS[noise].title,
            settings.ranker,
            route,
            problems(**swept | {"noise": noise}),
            line_colour(at),
            SYMBOLS[at % len(SYMBOLS)],
        )
        for at, noise in enumerate(noises)
    ]


def sweep(over: str, settings: Values) -> Iterator[RunsDrawing]:
    lines, start = _lines(over, settings), fitted_from(settings.grid) if over == "n" else settings.grid[0]
    for rows, progress in running(lines, places(settings)):
        found = curves(lines, rows, over, column(settings), start)
        ends = {key: curve.mean[-1] if len(curve.mean) else np.nan for key, curve in found.items()}
        numbers = [
            slope_number(
                line,
                found[line.key],
                "power" if over == "eta" else "slope",
                f"ends at {percent(ends[line.key])}" if np.isfinite(ends[line.key]) else "",
                _line_code(over, settings, line),
            )
            for line in lines
        ]
        said = [*_findings(over, lines, found, start), *mishaps(lines, rows), *beyond_theorem(settings)]
        yield RunsDrawing(
            numbers=numbers,
            caption=" ".join(said),
            charts=_charts(over, settings, lines, found),
            facts={f"error_{key}": end for key, end in ends.items()},
            code=_code(over, settings, start),
            progress=progress,
            rows=rows,
        )


def _findings(over: str, lines: Sequence[Line], found: dict[str, Trend], start: float) -> list[str]:
    if over == "n":
        by_pace: dict[str, list[str]] = {}
        for line in lines:
            by_pace.setdefault(pace(found[line.key]), []).append(line.title)
        said = [f"For {listed(titles)} the error {words}." for words, titles in by_pace.items() if words]
        return [
            f"Slopes are fitted from N = {start:,} on: −1 means that twice the data halves the error.",
            *said,
        ]
    if over != "eta":
        return [f"A slope of 1 means that doubling {over} doubles the error, and 0 that it changes nothing."]
    said = [f"The power {PROVED_POWER} in the theorems is an upper bound from their proof."]
    measured = [found[line.key] for line in lines if line.ranker != "logistic"]
    if measured and all(np.isfinite(curve.slope) for curve in measured):
        ends = dict.fromkeys(signed(pick(curve.slope for curve in measured)) for pick in (min, max))
        below = all(curve.slope + curve.margin < PROVED_POWER for curve in measured)
        said.append(f"The power measured here is {' to '.join(ends)}{', clearly below it' if below else ''}.")
    return said


def _charts(over: str, settings: Values, lines: Sequence[Line], found: dict[str, Trend]) -> list[Chart]:
    values, series = settings.grid, [line.series(found[line.key]) for line in lines]
    if over == "eta":
        across = Axis(AXES[over], low=values[0] - 0.01, high=values[-1] + 0.01)
    else:
        across = Axis(AXES[over], log=True, low=values[0] / 1.08, high=values[-1] * 1.08, ticks=values)
    anchor = found[next((line for line in lines if line.ranker != "logistic"), lines[0]).key]
    up = Axis(measure(settings), log=True, unit="%")
    up = up if any(len(curve.x) for curve in found.values()) else replace(up, low=1e-4, high=0.1)
    title = f"{measure(settings).capitalize()} against {AXES[over]}"
    if settings.compare == "noises":
        title = f"{title_of(settings.ranker, route_of(settings))}: {measure(settings)} against {AXES[over]}"
    alt = "Each line is a mean over the seeds, with its 95% interval."
    charts = [Chart(title, across, up, [*series, *_guides(over, settings, anchor)], alt)]
    if settings.shape:
        divided = []
        for line in lines:
            curve, by = found[line.key], _shape(over, settings, found[line.key].x)
            divided.append(
                line.series(replace(curve, mean=curve.mean / by, low=curve.low / by, high=curve.high / by))
            )
        title = f"The same ÷ {theorem(settings)}'s shape, whose constant is unknown"
        alt = "Level means that the error follows the shape, and falling that it does better."
        charts.append(Chart(title, across, Axis("error ÷ shape", log=True), divided, alt))
    return charts


def _shape(over: str, settings: Values, values: Array) -> Array:
    """The theorem's ε at these values, less its constant."""
    cells = [_swept(over, settings) | {over: value} for value in values]
    r = places(settings)
    return np.array([theorem_shape(at["d"], at["k"], at["eta"], SHAPE_DELTA, r) / at["n"] for at in cells])


def _guides(over: str, settings: Values, anchor: Trend) -> list[Series]:
    """Shapes only: each is slid to start at the anchor's first point."""
    if not len(anchor.x):
        return []
    x = (np.linspace if over == "eta" else np.geomspace)(anchor.x[0], settings.grid[-1], 40)
    labels = "log(k/δ)" if settings.error == "kendall" else "k"
    form = {"n": "1/N", "d": "d", "k": labels, "eta": "(1−2η)⁻⁶"}[over]
    guides = [(f"{form}, as in {theorem(settings)}", _shape(over, settings, x), (7, 4))]
    if over == "n":
        guides.append(("1/√N", x**-0.5, (2, 4)))
    elif over == "eta":
        guides.append(("(1−2η)⁻²", (1 - 2 * x) ** -2.0, (2, 4)))
    return [
        Series(name, x, anchor.mean[0] * y / y[0], colour="muted", dash=dash, guide=True)
        for name, y, dash in guides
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


def view(over: str, title: str) -> View:
    stops = [n for n in SIZES if n >= 100]
    if over == "n":
        size = Whole("largest", "Largest N", 10_000, stops, help="Where the sweep ends", clears=("grid",))
    else:
        size = Whole("size", "Samples N", 2000, stops, help="How many noisy rankings each run sees")
    settings = (
        *problem_settings(swept=over),
        size,
        Choice(
            "compare",
            "Compare",
            "rankers",
            {"rankers": "Rankers", "routes": "Both routes", "noises": "Noise models"},
            help="What gets a line of its own",
        ),
        also_setting(DRAWN, shown=lambda settings: settings.compare == "rankers"),
        ranker_setting(shown=lambda settings: settings.compare == "noises"),
        SEEDS,
        grid_setting(
            f"Values of {AXES[over].split()[1]}",
            partial(_default_grid, over),
            partial(_grid_ends, over),
            over != "eta",
        ),
        Flag("shape", "Divide by the theorem's shape", False, help="A second chart", place="more"),
    )
    return View(title, partial(sweep, over), settings)


def ranker_setting(**more: Any) -> Choice:
    def options(settings: Values) -> dict[str, str]:
        return {name: title_of(name, route_of(settings)) for name in RANKERS}

    return Choice("ranker", "Ranker", "proper", options, help="Which ranker is measured", **more)
