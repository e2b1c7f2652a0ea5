"""What a noise model does to rankings, where it flips a pair, and measured against exact flip rates."""

from dataclasses import dataclass, replace

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing, Number, estimated, share
from lsr.figures.formats import percent
from lsr.figures.memory import remembered
from lsr.figures.settings import Values, Whole
from lsr.flips import FlipRates, flip_rates, flipped
from lsr.geometry.estimate import Estimate
from lsr.painted import flip_map
from lsr.rankings import pair_normals
from lsr.topics.cafe.experiment import Experiment, experiment_settings, pair_columns, pair_setting
from lsr.topics.cafe.letters import pair_names, spelled

REPORTS_DRAWN = 10
# The middles of the rings of the map. The built-in models depend on direction alone, but a plugin need not.
RADII = np.linspace(0.25, 2.75, 6)


@dataclass(frozen=True)
class RatesPicture(Picture, script="rates.js"):
    """`chances` has a row for each ring of the map, and a column for each sector. `customer` counts from 0."""

    labels: list[int]
    normal: Floats
    starts: Floats
    widths: Floats
    chances: Rows
    flat: bool
    clean: list[str]
    noisy: list[str]
    customer: int


@remembered
def _measured(experiment: Experiment) -> tuple[float, FlipRates, FlipRates, FlipRates]:
    data = experiment.sample()
    return float((data.ranks != data.clean_ranks).any(axis=1).mean()), *flip_rates(data)


def rates(settings: Values) -> Drawing:
    experiment, names = Experiment.of(settings), pair_names(settings.k)
    data, eta, pair = experiment.sample(REPORTS_DRAWN), experiment.eta, names.index(settings.pair)
    changed, by_pair, by_gap, overall = _measured(experiment)
    rate = Estimate(overall.measured[0], overall.low[0], overall.high[0], experiment.n)
    exact, top = data.noise.exact, max(0.5, by_pair.high.max(), by_gap.high.max())
    promise = "for every pair and every taste" if exact else "which this plugin need not keep to"
    numbers = [
        share("changed", "Reports with a flip", changed, f"of {experiment.n:,}"),
        estimated("flipped", "Pairs flipped", rate, "noise"),
        share(
            "expected", "Expected for these customers", overall.exact[0], "exact" if exact else "estimated"
        ),
        Number("eta", "The flip limit η", eta, f"{100 * eta:.10g}%", promise, "bound"),
    ]
    arcs, chances = flip_map(experiment.weights, data.noise, pair, RADII)
    least, most = chances.min(), chances.max()
    picture = RatesPicture(
        labels=pair_columns(experiment.k, pair),
        normal=pair_normals(experiment.weights)[pair, :2],
        starts=arcs.start.round(6),
        widths=arcs.width.round(6),
        chances=chances[:1] if (chances == chances[0]).all() else chances,
        flat=experiment.d == 2,
        clean=spelled(data.clean_ranks),
        noisy=spelled(data.ranks),
        customer=settings.report - 1 if settings.report else int(flipped(data).any(axis=1).argmax()),
    )
    gaps = Axis("Places apart in the true ranking", names=[str(gap) for gap in range(1, experiment.k)])
    return Drawing(
        picture,
        numbers,
        _caption(least, most, exact),
        words={"model": data.noise.title, "how": data.noise.description},
        facts={"least_chance": least, "most_chance": most},
        charts=[
            _chart("How often each pair is flipped", Axis("Pair", names=names), by_pair, eta, top, exact),
            _chart("How often two drinks are flipped", gaps, by_gap, eta, top, exact),
        ],
        code=experiment.code(),
        **experiment.look,
    )


def _caption(least: float, most: float, exact: bool) -> str:
    chance = f"This pair's {'chance' if exact else 'estimated chance'} of a flip"
    if percent(least) == percent(most):
        return f"{chance} is {percent(most)} everywhere on this map."
    return f"{chance} depends on the customer's taste: it runs from {percent(least)} to {percent(most)}."


def _chart(title: str, x: Axis, rates: FlipRates, eta: float, top: float, exact: bool) -> Chart:
    places, chance = np.arange(len(rates.exact)), "exact chance" if exact else "estimated chance"
    series = [
        Series(chance, places, rates.exact, "bars", "noise"),
        Series(
            "in these reports (95% interval)", places, rates.measured, "dots", "ink", rates.low, rates.high
        ),
        Series("the limit η", y=[eta], mark="rule", colour="bound", dash=(6, 4), bounds=chance * exact),
    ]
    return Chart(title, x, Axis("Share flipped", low=0, high=top, unit="%"), series)


SETTINGS = (
    *experiment_settings(without=("route", "learner")),
    replace(pair_setting(None), default=lambda settings: "BC" if settings.k > 2 else "AB"),
    Whole(
        "report",
        "Report",
        None,
        (1, REPORTS_DRAWN),
        shown=False,
        help="The customer whose report is drawn large; by default, the first with a flip",
    ),
)
