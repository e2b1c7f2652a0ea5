"""The first open question: can the whole ranking be learned efficiently from about dk samples?"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lsr.experiments.problems import problems
from lsr.experiments.trends import Trend
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Drawing
from lsr.figures.formats import percent
from lsr.figures.request import View
from lsr.figures.settings import Values, Whole
from lsr.noise import BTM_MAX_LABELS
from lsr.topics.cafe.experiment import experiment_settings
from lsr.topics.samples.choices import SEEDS, also_setting, grid_setting, with_also
from lsr.topics.samples.findings import mishaps, named, no_value, slope_number
from lsr.topics.samples.lines import (
    SATURATED,
    Line,
    Row,
    arguments,
    curves,
    fitted_from,
    ranker_lines,
    route_of,
    running,
    runs_file,
    swept_axis,
)

DRAWN = ("improper", "proper", "joint")


def whole(settings: Values) -> Iterator[Drawing]:
    seeds, start = range(settings.seed, settings.seed + settings.seeds), fitted_from(settings.grid)
    grid = [
        problem
        for k in settings.grid
        for problem in problems(settings.each * k, settings.d, k, settings.eta, settings.noise, seeds=seeds)
    ]
    lines = ranker_lines(with_also(DRAWN, settings.also), route_of(settings), grid)
    for runs, progress in running(lines):
        rows = [row | {"cost": row["whole"] * row["n"] / row["d"]} for row in runs]
        found = curves(lines, rows, "k", "cost", start)
        said = [*_findings(lines, found), *_saturation(rows), *mishaps(lines, rows)]
        yield Drawing(
            numbers=[
                slope_number(
                    line, found[line.key], "exponent", no_value(line, rows, not progress), _line_code(line)
                )
                for line in lines
            ],
            caption=" ".join(
                [*said, f"This is evidence from k = {start} to {settings.grid[-1]}, and no proof."]
            ),
            charts=[_chart(settings.grid, lines, found)],
            code=_code(settings, seeds, start),
            downloads=runs_file(rows),
            progress=progress,
        )


def _findings(lines: Sequence[Line], found: Mapping[str, Trend]) -> list[str]:
    """Only for the rankers whose whole interval is on one side of 1.5."""
    nearer = {
        "k than to k²": [line for line in lines if found[line.key].slope + found[line.key].margin < 1.5],
        "k² than to k": [line for line in lines if found[line.key].slope - found[line.key].margin > 1.5],
    }
    return [f"For {named(*each)} the growth is nearer to {which}." for which, each in nearer.items() if each]


def _saturation(rows: Sequence[Row]) -> list[str]:
    worst = max((row["whole"] for row in rows if not row["failure"]), default=0)
    advice = f"Errors reach {percent(worst)}, and cannot pass 100%, which flattens the curves: add customers."
    return [advice] if worst > SATURATED else []


def _chart(labels: Sequence[int], lines: Sequence[Line], found: Mapping[str, Trend]) -> Chart:
    series = [line.series(found[line.key]) for line in lines]
    for power, name, anchor, dash in (
        (2, "k², as in Theorem 2", "improper", (7, 4)),
        (1, "k", "joint", (2, 4)),
    ):
        if len((curve := found[anchor]).x):
            x = np.array([curve.x[0], labels[-1]])
            series.append(
                Series(name, x, curve.mean[0] * (x / x[0]) ** power, colour="bound", dash=dash, guide=True)
            )
    up, alt = Axis("price: error × N/d", log=True), "Means over the runs, with 95% intervals."
    return Chart("The price of getting every place right", swept_axis("k", labels), up, series, alt)


def _code(settings: Values, seeds: range, start: float) -> str:
    fixed = {name: getattr(settings, name) for name in ("d", "eta", "noise", "route", "learner")}
    return f"""
        import lsr
        import pandas as pd

        settings = dict({arguments(fixed | {"seeds": seeds})})

        def exponent(ranker, labels):
            runs = pd.concat(lsr.sweep([ranker], n={settings.each} * k, k=k, **settings) for k in labels)
            costs = runs.assign(cost=runs.whole * runs.n / runs.d).drop(columns="n")
            return lsr.plot_sweep(costs, "k", "cost", start={start}).data[0].meta["slope"]
    """


def _line_code(line: Line) -> str:
    """Empty where every size was too slow."""
    labels = sorted({problem.k for problem in line.problems if line.runs(problem)})
    return f'exponent("{line.ranker}", {labels})' if labels else ""


WHOLE = View(
    "The price of the whole ranking",
    whole,
    (
        # Unless the visitor sets it, this view's d must not follow them to other pages.
        *experiment_settings(("k", "n", "w"), d={"default": 4, "place": "own", "pinned": False}),
        grid_setting(
            "Values of k",
            (3, 5, 8, 12, 16),
            lambda settings: (2, BTM_MAX_LABELS if settings.noise == "btm" else 50),
        ),
        Whole("each", "Customers per drink", 500, [100, 200, 300, 500, 1000, 2000], help="N is this times k"),
        also_setting(()),
        SEEDS,
    ),
)
