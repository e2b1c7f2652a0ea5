"""Where a noise model flips a pair, what it does to rankings, and measured against exact flip rates."""

from typing import Any

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Drawing, Number, Untyped, estimated, share
from lsr.figures.formats import percent
from lsr.figures.request import Topic, View
from lsr.figures.settings import Choice, Values
from lsr.flips import FlipRates, flip_rates
from lsr.geometry.estimate import Estimate
from lsr.painted import flip_map
from lsr.rankings import pair_normals, pairs
from lsr.sampling import Sample
from lsr.topics.cafe.experiment import CAFE_OPENING, Experiment, experiment_settings
from lsr.topics.cafe.letters import pair_names, spelled
from lsr.topics.noise.adversary import ADVERSARY

RANKINGS_DRAWN = 8
# The middles of the rings of the map. The built-in models depend on direction alone, but a plugin need not.
RADII = np.linspace(0.25, 2.75, 6)


def rates(settings: Values) -> Drawing:
    experiment = Experiment.of(settings)
    data, eta = experiment.sample(), experiment.eta
    by_pair, by_gap, overall = flip_rates(data)
    changed = float((data.ranks != data.clean_ranks).any(axis=1).mean())
    flipped = Estimate(overall.measured[0], overall.low[0], overall.high[0], experiment.n)
    top = max(0.5, by_pair.high.max(), by_gap.high.max())
    gaps = Axis("Places apart", names=[str(gap) for gap in range(1, experiment.k)])
    exact = data.noise.exact
    promise = "for every pair, at every x" if exact else "which this plugin need not keep to"
    numbers = [
        share("changed", "Rankings changed in this sample", changed, f"of {experiment.n:,}"),
        estimated("flipped", "Pairs flipped", flipped, "improper"),
        share(
            "expected", "Expected at these points", overall.exact[0], "exact" if exact else "estimated", "ink"
        ),
        Number("eta", "The bound η", eta, f"{100 * eta:.10g}%", promise, "wrong"),
    ]
    picture = _map(experiment, data, pair_names(experiment.k).index(settings.pair))
    picture |= {
        "clean": spelled(data.clean_ranks[:RANKINGS_DRAWN]),
        "noisy": spelled(data.ranks[:RANKINGS_DRAWN]),
    }
    least, most = picture["chances"].min(), picture["chances"].max()
    return Drawing(
        Untyped("noise/rates", picture),
        numbers,
        _caption(least, most, exact),
        facts={"least_chance": least, "most_chance": most},
        charts=[
            _chart(
                "Flip rate of each pair",
                Axis("Pair", names=pair_names(experiment.k)),
                by_pair,
                eta,
                top,
                exact,
            ),
            _chart("By distance in the true ranking", gaps, by_gap, eta, top, exact),
        ],
        code=experiment.code(),
        **experiment.look,
    )


def _map(experiment: Experiment, data: Sample, pair: int) -> dict[str, Any]:
    W = experiment.weights
    arcs, chances = flip_map(W, data.noise, pair, RADII)
    return {
        "pair": [labels[pair] for labels in pairs(experiment.k)],
        "normal": pair_normals(W)[pair, :2],
        "sectors": {"start": arcs.start.round(6), "width": arcs.width.round(6)},
        "chances": chances[:1] if (chances == chances[0]).all() else chances,
        "slice": experiment.slice_note,
    }


def _caption(least: float, most: float, exact: bool) -> str:
    chance = f"This pair's {'chance' if exact else 'estimated chance'} of a flip, η(x),"
    if percent(least) == percent(most):
        return f"{chance} is {percent(most)} everywhere on this map."
    return f"{chance} depends on x: it runs from {percent(least)} to {percent(most)} on this map."


def _chart(title: str, x: Axis, rates: FlipRates, eta: float, top: float, exact: bool) -> Chart:
    places = np.arange(len(rates.exact))
    series = [
        Series("measured, 95%", places, rates.measured, "dots", "improper", rates.low, rates.high),
        Series("exact" if exact else "expected", places, rates.exact, "dashes", "ink"),
        Series("η", y=[eta], mark="rule", colour="wrong", dash=(6, 4), bounds="exact" if exact else ""),
    ]
    return Chart(title, x, Axis("Share flipped", low=0, high=top, unit="%"), series)


_PAIR = Choice(
    "pair",
    "Pair on the map",
    lambda settings: "BC" if settings.k > 2 else "AB",
    lambda settings: {name: name for name in pair_names(settings.k)},
    help="The pair whose chance of a flip is drawn",
)
_RATES = View("Where flips happen", rates, [*experiment_settings(without=("route", "learner")), _PAIR])
TOPIC = Topic({"rates": _RATES, "adversary": ADVERSARY}, opening=CAFE_OPENING)
