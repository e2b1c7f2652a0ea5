"""The first open question: can the whole ranking be learned efficiently from about dk samples?"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lsr.experiments.plots import AXES
from lsr.experiments.problems import problems
from lsr.experiments.trends import Trend
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.formats import percent
from lsr.figures.request import View
from lsr.figures.settings import Values, Whole
from lsr.noise import BTM_MAX_LABELS
from lsr.topics.cafe.experiment import experiment_settings
from lsr.topics.samples.lines import (
    SEEDS,
    Line,
    Row,
    RunsDrawing,
    also_setting,
    arguments,
    curves,
    fitted_from,
    grid_setting,
    listed,
    mishaps,
    ranker_lines,
    route_of,
    running,
    slope_number,
    with_also,
)

DRAWN = ("improper", "proper", "joint")
SATURATED = 0.3  # an error above this has little room left to grow


def whole(settings: Values) -> Iterator[RunsDrawing]:
    seeds, start = range(settings.seed, settings.seed + settings.seeds), fitted_from(settings.grid)
    grid = [
        problem
        for k in settings.grid
        for problem in problems(settings.each * k, settings.d, k, settings.eta, settings.noise, seeds=seeds)
    ]
    lines = ranker_lines(with_also(DRAWN, settings.also), route_of(settings), grid)
    for rows, progress in running(lines):
        found = curves(
            lines, [row | {"cost": row["whole"] * row["n"] / row["d"]} for row in rows], "k", "cost", start
        )
        said = [
            f"Exponents of k are fitted from k = {start} on.",
            *_findings(lines, found),
            *_saturation(rows),
        ]
        yield RunsDrawing(
            numbers=[
                slope_number(line, found[line.key], "exponent", code=_line_code(line)) for line in lines
            ],
            caption=" ".join(
                [*said, *mishaps(lines, rows), "This is evidence at these sizes, and no proof."]
            ),
            charts=[_chart(settings.grid, lines, found)],
            code=_code(settings, seeds, start),
            progress=progress,
            rows=rows,
        )


def _findings(lines: Sequence[Line], found: Mapping[str, Trend]) -> list[str]:
    """Only for the rankers whose whole interval is on one side of 1.5."""
    nearer = {
        "k than to k²": [
            line.title for line in lines if found[line.key].slope + found[line.key].margin < 1.5
        ],
        "k² than to k": [
            line.title for line in lines if found[line.key].slope - found[line.key].margin > 1.5
        ],
    }
    return [
        f"For {listed(titles)} the growth is nearer to {which}." for which, titles in nearer.items() if titles
    ]


def _saturation(rows: Sequence[Row]) -> list[str]:
    worst = max((row["whole"] for row in rows if not row["failure"]), default=0)
    advice = f"Errors reach {percent(worst)}, and cannot pass 100%, which flattens the curves: add samples."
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
                Series(name, x, curve.mean[0] * (x / x[0]) ** power, colour="muted", dash=dash, guide=True)
            )
    across = Axis(AXES["k"], log=True, low=labels[0] / 1.08, high=labels[-1] * 1.08, ticks=labels)
    title = "The price of getting the whole ranking right"
    return Chart(
        title,
        across,
        Axis("whole-ranking error × N/d", log=True),
        series,
        "Means over the seeds, with 95% intervals.",
    )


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
    "Open: dk samples?",
    whole,
    (
        *experiment_settings(("k", "n", "w"), d={"default": 4}, seed={"label": "First seed"}),
        grid_setting(
            "Values of k",
            (3, 5, 8, 12, 16),
            lambda settings: (2, BTM_MAX_LABELS if settings.noise == "btm" else 50),
            place="own",
        ),
        Whole("each", "Samples per label", 500, [100, 200, 300, 500, 1000, 2000], help="N is this times k"),
        also_setting(DRAWN, place="more"),
        SEEDS,
    ),
)
