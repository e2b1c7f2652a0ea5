"""The second open question: does Lemma 1 hold for isotropic log-concave x?"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lsr.experiments.log_concave import candidates, worst_case
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Button, Drawing, Number, estimated
from lsr.figures.formats import decimals
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Values, Whole
from lsr.geometry.bounds import top_r_slope
from lsr.geometry.estimate import Estimate
from lsr.marginals import MARGINALS, Marginal
from lsr.topics.cafe.experiment import experiment_settings
from lsr.topics.samples.choices import grid_setting
from lsr.topics.samples.lines import DASHED, SYMBOLS, swept_axis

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
        d = settings.dim or k
        case = worst_case(marginals[name], k, d, settings.r, settings.steps, SAMPLES, settings.seed)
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
    numbers = [
        estimated(key, label, largest[name], write=decimals)
        if name in largest
        else Number(key, label, np.nan, "…")
        for key, (name, label) in tiles.items()
    ]
    said = (
        ["With d fixed, level curves are no evidence: the lemma then holds for every k."]
        if settings.dim
        else []
    )
    if not progress:
        growth = {name: found[name][-1].value / found[name][0].value for name in others}
        most = max(growth, key=lambda name: growth[name])
        said.append(
            f"The worst log-concave ratio found is {largest[worst].value / largest['gaussian'].value:.1f} times "
            f"the Gaussian's. From k = {settings.grid[0]} to {settings.grid[-1]}, the most that one grew was "
            f"{growth[most]:.1f}-fold ({marginals[most].title}). A search can miss a bad case, so this is no proof."
        )
        first, last = found[CONTROL][0], found[CONTROL][-1]
        if last.high < first.low:
            said.append(
                f"Even on the spokes it finds less as k grows: {decimals(first.value)}, then {decimals(last.value)}."
            )
    return Drawing(
        numbers=numbers,
        caption=" ".join(said),
        charts=[_chart(settings, marginals, found)],
        facts={"dim": settings.dim or settings.grid[-1]},
        buttons=[Button("Let d grow with k", {"dim": None})] if settings.dim else [],
        progress=progress,
    )


def _chart(settings: Values, marginals: Mapping[str, Marginal], found: Ratios) -> Chart:
    labels, series = settings.grid, []
    for at, (name, ratios) in enumerate(found.items()):
        value, low, high = ([getattr(each, part) for each in ratios] for part in ("value", "low", "high"))
        colour = {"gaussian": "ink", CONTROL: "muted"}.get(name, "accent")
        look = (colour, low, high, () if marginals[name].covered else DASHED, SYMBOLS[at % len(SYMBOLS)])
        title = (
            "Spokes" if name == CONTROL else marginals[name].title
        )  # a long name would push the others off their lines
        series.append(Series(title, labels[: len(ratios)], value, "both", *look))
    if settings.bound:
        limits = [top_r_slope(k, settings.r) / (k * settings.r) for k in labels]
        series.append(
            Series("our bound for Gaussian x", labels, limits, colour="bound", dash=(2, 4), bounds="Gaussian")
        )
    title = f"The worst ratio found, with d = {settings.dim or 'k'}"
    return Chart(
        title, swept_axis("k", labels), Axis("ratio", log=True), series, "Each dot has its 95% interval."
    )


def _extras(_: Values) -> dict[str, str]:
    """Clusters are drawn afresh at each call, so a case found on them could not be measured again."""
    skipped = [*candidates(), "clustered"]
    return {
        "none": "No other",
        **{name: each.title for name, each in MARGINALS.items() if name not in skipped},
    }


LEMMA = View(
    "Lemma 1 for log-concave tastes",
    lemma,
    (
        Whole("dim", "Fix d at", None, range(2, 65), help="The number of taste features; left out, it is k"),
        Whole("r", "Places r", 1, range(1, 5), help="How many of the first places must agree"),
        Whole("steps", "Search steps", 20, [0, 10, 20, 50, 100, 200, 500, 1000], help="For each dot"),
        grid_setting("Values of k", (4, 8, 16, 32), lambda settings: (max(2, settings.r), 128)),
        Choice("extra", "Also try", "none", _extras, help="Another distribution of x"),
        Flag("bound", "Our bound for Gaussian x", False, help="An explicit form of Lemma 1"),
        *experiment_settings(
            ("d", "k", "eta", "n", "noise", "route", "learner", "w"),
            seed={"place": "more", "help": "Fixes the search"},
        ),
    ),
)
