"""What the broken assumptions share: the data in the plane, beside error curves and a verdict."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.experiments.errors import predicted_ranks
from lsr.experiments.plots import AXES
from lsr.experiments.problems import Problem, problems
from lsr.experiments.rankers import RANKERS
from lsr.experiments.trends import Trend
from lsr.figures.charts import Axis, Chart
from lsr.figures.drawing import Button, Number, Untyped
from lsr.figures.formats import percent
from lsr.figures.settings import Setting, Values
from lsr.topics.cafe.experiment import EXPERIMENT, SIZES, Experiment, experiment_settings
from lsr.topics.cafe.letters import spelled
from lsr.topics.samples.lines import (
    SEEDS,
    Line,
    RunsDrawing,
    also_setting,
    curves,
    fitted_from,
    grid_setting,
    mishaps,
    pace,
    ranker_lines,
    route_of,
    running,
    signed,
    title_of,
    with_also,
)

SIZES_TRIED = (100, 300, 1000, 3000, 10_000)
POINTS_DRAWN = 600
REACH = 3.1
CELLS = 160  # across the plane, where curved regions are drawn


@dataclass(frozen=True)
class Break:
    """`changes` are the arguments of `lsr.sweep` that break the assumption.

    `applies` says whether Theorem 1 still does, or is None if that is not known, and `why` gives the reason.
    A ranker is drawn for each of `rankers`; the caption follows the last. `shows` goes to web/figures/lab.js.
    """

    changes: Mapping[str, Any]
    applies: bool | None
    why: str
    rankers: Sequence[str] = ("logistic", "proper")
    shows: Mapping[str, Any] = field(default_factory=dict)
    numbers: Sequence[Number] = ()
    buttons: Sequence[Button] = ()


def bench_settings(
    *own: Setting, without: Sequence[str] = (), drawn: Sequence[str] = ()
) -> tuple[Setting, ...]:
    """The shared experiment in the plane, then the view's `own` settings. `drawn` are its further rankers."""

    def carry(text: str, before: Values, now: Values) -> Any:
        return EXPERIMENT["w"].carry(text, before, Values(**vars(now), d=2))  # type: ignore[misc]

    first_seed = {"label": "First seed", "help": "Each seed has its own sample"}
    return (
        *experiment_settings(("d", "n", *without), seed=first_seed, w={"default": "cafe", "carry": carry}),
        *own,
        also_setting(("logistic", "proper", *drawn), place="more"),
        SEEDS,
        grid_setting("Values of N", SIZES_TRIED, lambda _: (10, SIZES[-1])),
    )


def intact(settings: Values) -> dict[str, Any]:
    """The arguments of `lsr.sweep` under all the paper's assumptions."""
    experiment, seeds = Experiment.of(settings), range(settings.seed, settings.seed + settings.seeds)
    return {
        "n": settings.grid,
        "eta": experiment.eta,
        "noise": experiment.noise,
        "seeds": seeds,
        "W": experiment.weights,
    }


def bench(settings: Values, broken: Break) -> Iterator[RunsDrawing]:
    route, grid = route_of(settings), problems(**intact(settings) | dict(broken.changes))
    lines = ranker_lines(with_also(broken.rankers, settings.also), route, grid)
    title = f"{title_of('proper', route)}, nothing broken"
    lines.append(
        Line("intact", title, "proper", route, problems(**intact(settings)), "muted", "circle", (6, 3))
    )
    followed, picture = lines[len(broken.rankers) - 1], _picture(grid[0]) | dict(broken.shows)
    for rows, progress in running(lines):
        found = curves(lines, rows, "n", "kendall", fitted_from(settings.grid))
        if not progress and broken.changes.get("bend"):
            picture = picture | _learned_regions(
                followed, max(grid, key=lambda each: each.n), picture["reach"]
            )
        said = [broken.why, *_measured(followed, found[followed.key], settings.grid), *mishaps(lines, rows)]
        yield RunsDrawing(
            Untyped("lab/bench", picture),
            [
                _verdict(broken),
                *broken.numbers,
                *(_end(line, found[line.key], settings.grid) for line in lines),
            ],
            " ".join(said),
            charts=[_chart(settings.grid, lines, found)],
            facts={f"slope_{key}": curve.slope for key, curve in found.items()},
            buttons=broken.buttons,
            progress=progress,
            rows=rows,
            **Experiment.of(settings).look,
        )


def _verdict(broken: Break) -> Number:
    value, text, colour = {
        True: (1, "Yes", "proper"),
        False: (0, "No", "wrong"),
        None: (np.nan, "Unknown", ""),
    }[broken.applies]
    return Number("applies", "Does Theorem 1 apply?", value, text, colour=colour)


def _end(line: Line, curve: Trend, sizes: Sequence[int]) -> Number:
    """The error at the largest N."""
    name, colour = f"error_{line.key}", line.colour
    if sizes[-1] not in curve.x:
        return Number(name, line.title, np.nan, "…", colour=colour)
    ends = (curve.low[-1], curve.high[-1]) if np.isfinite(curve.low[-1]) else None
    note = f"95%: {percent(ends[0])}–{percent(ends[1])}" if ends else ""
    return Number(name, line.title, curve.mean[-1], percent(curve.mean[-1]), note, colour, range=ends)


def _measured(line: Line, curve: Trend, sizes: Sequence[int]) -> list[str]:
    if sizes[-1] not in curve.x:
        return []
    sentence = f"Measured: the error of {line.title} is {percent(curve.mean[-1])} at N = {sizes[-1]:,}"
    if not np.isfinite(curve.margin):
        return [f"{sentence}."]
    slope = f"slope {signed(curve.slope)} ± {curve.margin:.2f}"
    return [f"{sentence}, and {pace(curve)} ({slope})." if pace(curve) else f"{sentence}, with {slope}."]


def _chart(sizes: Sequence[int], lines: Sequence[Line], found: Mapping[str, Trend]) -> Chart:
    across = Axis(AXES["n"], log=True, low=sizes[0] / 1.08, high=sizes[-1] * 1.15, ticks=sizes)
    up = Axis("Kendall error", log=True, unit="%")
    up = up if any(len(curve.x) for curve in found.values()) else replace(up, low=1e-4, high=0.1)
    alt = "Each line is a mean over the seeds, with its 95% interval."
    return Chart(
        "Error against the true ranking", across, up, [line.series(found[line.key]) for line in lines], alt
    )


def _picture(problem: Problem) -> dict[str, Any]:
    """A sample of the first seed, and the true favourite everywhere."""
    data, truth = replace(problem, n=POINTS_DRAWN).draw()[0], problem.truth
    reach = max(REACH, 1.1 * float(np.quantile(np.linalg.norm(data.X, axis=1), 0.97)))
    return {
        "rows": truth.W,
        "reach": reach,
        "points": data.X.round(3),
        "clean": spelled(data.clean_ranks),
        "noisy": spelled(data.ranks),  # labels that are tied last or hidden come last, by their letters
        "revealed": problem.top or problem.shown or problem.k,
        "regions": _stripes(truth.ranks(_cells(reach))) if problem.bend else None,
    }


def _learned_regions(line: Line, problem: Problem, reach: float) -> dict[str, Any]:
    data = problem.draw()[0]
    fitted = RANKERS[line.ranker].make(line.route).fit(data.X, data.ranks)
    stripes = _stripes(predicted_ranks(fitted, _cells(reach), problem.k))
    return {"learned": {"stripes": stripes, "title": line.title, "colour": line.colour}}


def _cells(reach: float) -> Array:
    """The centres of a square grid, row by row from the top."""
    steps = reach * ((2 * np.arange(CELLS) + 1) / CELLS - 1)
    return np.column_stack([np.tile(steps, CELLS), np.repeat(-steps, CELLS)])


def _stripes(ranks: Array) -> list[list[tuple[int, int]]]:
    """For each row of cells, its runs of one favourite: (label, length)."""
    favourites = ranks.argmin(axis=1).reshape(CELLS, CELLS).tolist()
    return [[(label, len(list(run))) for label, run in groupby(row)] for row in favourites]
