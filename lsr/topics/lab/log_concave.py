"""The second open question: does Lemma 1 hold for isotropic log-concave x?"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lsr.experiments.log_concave import candidates, worst_case
from lsr.experiments.plots import AXES
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number, estimated
from lsr.figures.formats import decimals
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Values, Whole
from lsr.geometry.bounds import top_r_slope
from lsr.geometry.estimate import Estimate
from lsr.marginals import MARGINALS, Marginal
from lsr.topics.cafe.experiment import experiment_settings
from lsr.topics.samples.lines import SYMBOLS, grid_setting, line_colour

Ratios = Mapping[str, Sequence[Estimate]]  # for each marginal, as far as the search has come
SAMPLES = 60_000
CONTROL = "spokes"


def lemma(settings: Values) -> Iterator[Drawing]:
    marginals = candidates() | (
        {} if settings.extra == "none" else {settings.extra: MARGINALS[settings.extra]}
    )
    found: dict[str, list[Estimate]] = {name: [] for name in marginals}
    cells = [(k, name) for k in settings.grid for name in marginals]
    for done, (k, name) in enumerate(cells):
        yield _drawing(
            settings, marginals, found, Progress(done / len(cells), f"k = {k}: {marginals[name].title}")
        )
        case = worst_case(
            marginals[name], k, settings.dim, settings.r, settings.steps, SAMPLES, settings.seed
        )
        found[name].append(case.ratio)
    yield _drawing(settings, marginals, found, None)


def _drawing(
    settings: Values, marginals: Mapping[str, Marginal], found: Ratios, progress: Progress | None
) -> Drawing:
    largest = {name: max(ratios, key=lambda each: each.value) for name, ratios in found.items() if ratios}
    others = [name for name in largest if marginals[name].covered and name != "gaussian"]
    worst = max(others, key=lambda name: largest[name].value, default="")
    tiles = {
        "gaussian": ("gaussian", "Largest ratio, Gaussian"),
        "worst": (worst, f"Largest on other log-concave x{f' ({marginals[worst].title})' if worst else ''}"),
        "control": (CONTROL, "Largest on spokes, which are not log-concave"),
    }
    colours = {name: line_colour(at) for at, name in enumerate(marginals)}
    numbers = [
        estimated(key, label, largest[name], colours[name], decimals)
        if name in largest
        else Number(key, label, np.nan, "…")
        for key, (name, label) in tiles.items()
    ]
    caption = "A counterexample would be a log-concave curve that keeps rising, as a power of k."
    if not progress:
        factor = largest[worst].value / largest["gaussian"].value
        growth = max(found[name][-1].value / found[name][0].value for name in others)
        caption += (
            f" The worst found is about {factor:.1f} times the Gaussian's, and from k = {settings.grid[0]} to "
            f"{settings.grid[-1]} none grew more than {growth:.1f}-fold. A search can miss a bad case, so this is no proof."
        )
    return Drawing(
        numbers=numbers, caption=caption, charts=[_chart(settings, marginals, found)], progress=progress
    )


def _chart(settings: Values, marginals: Mapping[str, Marginal], found: Ratios) -> Chart:
    labels, series = settings.grid, []
    for at, (name, ratios) in enumerate(found.items()):
        value, low, high = ([getattr(each, part) for each in ratios] for part in ("value", "low", "high"))
        dash, symbol = () if marginals[name].covered else (6, 3), SYMBOLS[at % len(SYMBOLS)]
        series.append(
            Series(
                marginals[name].title,
                labels[: len(ratios)],
                value,
                "both",
                line_colour(at),
                low,
                high,
                dash,
                symbol,
            )
        )
    if settings.bound:
        limits = [top_r_slope(k, settings.r) / (k * settings.r) for k in labels]
        series.append(
            Series("our bound for Gaussian x", labels, limits, colour="muted", dash=(2, 4), bounds="Gaussian")
        )
    across = Axis(AXES["k"], log=True, low=labels[0] / 1.08, high=labels[-1] * 1.08, ticks=labels)
    title = f"The worst ratio found: chance of another top {settings.r} ÷ (k · r · largest angle)"
    return Chart(title, across, Axis("ratio", log=True), series, "Each point has its 95% interval.")


def _extras(_: Values) -> dict[str, str]:
    """Clusters are drawn afresh at each call, so a case found on them could not be measured again."""
    skipped = [*candidates(), "clustered"]
    return {
        "none": "No other",
        **{name: each.title for name, each in MARGINALS.items() if name not in skipped},
    }


LEMMA = View(
    "Open: log-concave x?",
    lemma,
    (
        Whole("dim", "Features d", 4, range(2, 65), help="How many numbers describe a point", place="rail"),
        Whole("r", "Places r", 1, range(1, 5), help="How many of the first places must agree", place="rail"),
        Whole(
            "steps",
            "Search steps",
            20,
            [0, 10, 20, 50, 100, 200, 500, 1000],
            help="Of hill-climbing, for each point",
            place="rail",
        ),
        grid_setting("Values of k", (4, 8, 16, 32), lambda settings: (max(2, settings.r), 128)),
        Choice("extra", "Also try", "none", _extras, help="Another distribution of x", place="more"),
        Flag("bound", "Our bound for Gaussian x", False, help="An explicit form of Lemma 1", place="more"),
        *experiment_settings(
            ("d", "k", "eta", "n", "noise", "route", "learner", "w"),
            seed={"place": "more", "help": "Fixes the search"},
        ),
    ),
)
