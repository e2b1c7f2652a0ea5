"""What the broken assumptions share: the café's customers, beside the error with and without the break."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Literal

import numpy as np

from lsr.checks import Array
from lsr.experiments.errors import predicted_ranks
from lsr.experiments.problems import Problem, problems
from lsr.experiments.rankers import RANKERS
from lsr.experiments.trends import Trend
from lsr.figures.charts import Chart
from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Button, Drawing, Number
from lsr.figures.formats import percent
from lsr.figures.settings import Setting, Values
from lsr.topics.cafe.experiment import EXPERIMENT, SIZES, Experiment, experiment_settings
from lsr.topics.cafe.letters import spelled
from lsr.topics.samples.choices import SEEDS, also_setting, grid_setting, with_also
from lsr.topics.samples.findings import error_number, mishaps, named, no_value, pace
from lsr.topics.samples.lines import (
    DASHED,
    Line,
    curves,
    error_axis,
    fitted_from,
    ranker_lines,
    route_of,
    running,
    runs_file,
    swept_axis,
)

SIZES_TRIED = (100, 300, 1000, 3000, 10_000)
POINTS_DRAWN = 400
REACH = 3.1
CELLS = 160  # across the plane, where curved regions are drawn
# For each row of cells from the top, its runs of one favourite: (label, length).
Stripes = list[list[tuple[int, int]]]
VERDICTS = {
    "Yes": (1, "The assumptions of Theorem 1 hold"),
    "By Remark 2": (1, "The assumptions hold by the paper's Remark 2"),
    "No": (0, "An assumption of Theorem 1 fails"),
    "Unknown": (np.nan, "The assumptions of Theorem 1 may fail"),
}


@dataclass(frozen=True)
class Borders:
    stripes: Stripes
    colour: str


@dataclass(frozen=True)
class BenchPicture(Picture, script="bench.js"):
    """The first customers of the first seed, with their `clean` and `noisy` rankings, of which so many places are
    `revealed`. A bent truth has `regions`. In the sector `region` reports are reversed with chance `rate`."""

    about: Literal["tastes", "flips", "bend", "top", "pairs"]
    rows: Rows
    reach: float
    points: Rows
    clean: list[str]
    noisy: list[str]
    revealed: int
    regions: Stripes | None
    learned: Borders | None = None
    region: tuple[float, float] | None = None
    rate: float = 0
    dabs: Sequence[float] | None = None
    most_dabs: int = 0
    brush_reach: float = REACH


@dataclass(frozen=True)
class Break:
    """`changes` are the arguments of `lsr.sweep` that break the assumption, and `unbroken` says what they replace.

    `verdict` is one of `VERDICTS`, and `why` its reason. The learned arrows are drawn, and also the `rivals`.
    `shows` are fields of the picture, and `columns` the settings that a file of runs would otherwise lack.
    """

    changes: Mapping[str, Any]
    unbroken: str
    verdict: str
    why: str
    shows: Mapping[str, Any]
    rivals: Sequence[str] = ()
    columns: Mapping[str, Any] = field(default_factory=dict)
    numbers: Sequence[Number] = ()
    buttons: Sequence[Button] = ()


def bench_settings(*own: Setting, without: Sequence[str] = ()) -> tuple[Setting, ...]:
    """The shared experiment in the plane, then the view's `own` settings."""

    def carry(text: str, before: Values, now: Values) -> Any:
        return EXPERIMENT["w"].carry(text, before, Values(**vars(now), d=2))  # type: ignore[misc]

    first_seed = {"label": "First seed", "help": "Each seed has its own customers"}
    grid = grid_setting("Values of N", lambda settings: settings.sizes, lambda _: (10, SIZES[-1]))
    return (
        *experiment_settings(("d", "n", *without), seed=first_seed, w={"default": "cafe", "carry": carry}),
        *own,
        also_setting(()),
        SEEDS,
        # A view's `grid` is its own, since the open questions have values of k there. These are for all four.
        replace(grid, name="sizes", default=SIZES_TRIED, place="more", clears=("grid",)),
        replace(grid, help="The same for one section alone"),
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


def bench(settings: Values, broken: Break) -> Iterator[Drawing]:
    route, grid = route_of(settings), problems(**intact(settings) | dict(broken.changes))
    drawn = with_also(["proper", *broken.rivals], settings.also)
    # Logistic regression always has its numbers. It stalls with nothing broken, so its line would only distract.
    lines = [
        replace(line, columns=broken.columns, hidden=line.ranker not in drawn)
        for line in ranker_lines(["logistic", *drawn], route, grid)
    ]
    arrows = lines[1]
    title = f"Arrows, {broken.unbroken}"
    lines.append(
        Line("intact", title, "proper", route, problems(**intact(settings)), "muted", "circle", DASHED)
    )
    shown, picture = [line for line in lines if not line.hidden], _picture(grid[0], broken)
    verdict, opening = VERDICTS[broken.verdict]
    for rows, progress in running(lines):
        found = curves(lines, rows, "n", "kendall", fitted_from(settings.grid))
        if not progress and broken.changes.get("bend"):
            fitted = lines[2] if broken.rivals else arrows
            picture = replace(
                picture, learned=_borders(fitted, max(grid, key=lambda each: each.n), picture.reach)
            )
        ends = [
            error_number(line, found[line.key], settings.grid[-1], no_value(line, rows, not progress))
            for line in lines
        ]
        said = [f"{opening}: {broken.why}", *_measured(arrows, found, settings.grid[-1], broken.unbroken)]
        chart = Chart(
            "Error on new customers",
            swept_axis("n", settings.grid),
            error_axis("pairs in the wrong order", found),
            [line.series(found[line.key]) for line in shown],
            "Each line is a mean over the runs, with its 95% interval.",
        )
        yield Drawing(
            picture,
            [
                Number("applies", "Do Theorem 1's assumptions hold?", verdict, broken.verdict),
                *broken.numbers,
                *ends,
            ],
            " ".join(said + mishaps(shown, rows)),
            charts=[chart],
            facts={f"slope_{key}": curve.slope for key, curve in found.items()},
            buttons=broken.buttons,
            downloads=runs_file(rows),
            progress=progress,
            **Experiment.of(settings).look,
        )


def _measured(arrows: Line, found: Mapping[str, Trend], n: int, unbroken: str) -> list[str]:
    curve, usual = found[arrows.key], found["intact"]
    if n not in curve.x or n not in usual.x:
        return []
    falling = f" {pace(curve)}, and" if pace(curve) else ""
    said = [f"The error of {named(arrows)}{falling} is {percent(curve.mean[-1])} with {n:,} customers."]
    return (
        said if usual.mean[-1] == curve.mean[-1] else [*said, f"It is {percent(usual.mean[-1])} {unbroken}."]
    )


def _picture(problem: Problem, broken: Break) -> BenchPicture:
    data, truth = replace(problem, n=POINTS_DRAWN).draw()[0], problem.truth
    reach = max(REACH, 1.1 * float(np.quantile(np.linalg.norm(data.X, axis=1), 0.97)))
    return BenchPicture(
        rows=truth.W,
        reach=reach,
        points=data.X.round(3),
        clean=spelled(data.clean_ranks),
        noisy=spelled(data.ranks),  # labels that are tied last or hidden come last, by their letters
        revealed=problem.top or problem.shown or problem.k,
        regions=_stripes(truth.ranks(_cells(reach))) if problem.bend else None,
        **broken.shows,
    )


def _borders(line: Line, problem: Problem, reach: float) -> Borders:
    data = problem.draw()[0]
    fitted = RANKERS[line.ranker].make(line.route).fit(data.X, data.ranks)
    return Borders(_stripes(predicted_ranks(fitted, _cells(reach), problem.k)), line.role)


def _cells(reach: float) -> Array:
    """The centres of a square grid, row by row from the top."""
    steps = reach * ((2 * np.arange(CELLS) + 1) / CELLS - 1)
    return np.column_stack([np.tile(steps, CELLS), np.repeat(-steps, CELLS)])


def _stripes(ranks: Array) -> Stripes:
    favourites = ranks.argmin(axis=1).reshape(CELLS, CELLS).tolist()
    return [[(label, len(list(run))) for label, run in groupby(row)] for row in favourites]
