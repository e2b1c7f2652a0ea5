"""Clean against noisy rankings, and measured against exact flip rates."""

from math import comb

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Drawing, Number, estimated, share
from lsr.figures.experiment import Experiment, experiment_settings
from lsr.figures.formats import pair_names, spelled
from lsr.figures.request import Topic, View
from lsr.figures.settings import Values
from lsr.flips import FlipRates, flip_rates
from lsr.geometry.estimate import Estimate

RANKINGS_DRAWN = 12


def rates(settings: Values) -> Drawing:
    experiment = Experiment.of(settings)
    data, eta = experiment.sample(), experiment.eta
    by_pair, by_gap, overall = flip_rates(data)
    changed = float((data.ranks != data.clean_ranks).any(axis=1).mean())
    flipped = Estimate(overall.measured[0], overall.low[0], overall.high[0], experiment.n)
    top = max(0.5, by_pair.high.max(), by_gap.high.max())
    gaps = Axis("Places apart", names=[str(gap) for gap in range(1, experiment.k)])
    numbers = [
        share("changed", "Rankings changed in this sample", changed, f"of {experiment.n:,}"),
        estimated("flipped", "Pairs flipped", flipped, "improper"),
        share("expected", "Expected at these points", overall.exact[0], "exact", "ink"),
        Number("eta", "The bound η", eta, f"{100 * eta:.10g}%", "for every pair, at every x", "wrong"),
    ]
    return Drawing(
        "noise",
        {"clean": spelled(data.clean_ranks[:RANKINGS_DRAWN]), "noisy": spelled(data.ranks[:RANKINGS_DRAWN])},
        numbers,
        charts=[
            _chart("Flip rate of each pair", Axis("Pair", names=pair_names(experiment.k)), by_pair, eta, top),
            _chart("By distance in the true ranking", gaps, by_gap, eta, top),
        ],
        code=experiment.code(),
        **experiment.look,
    )


def _chart(title: str, x: Axis, rates: FlipRates, eta: float, top: float) -> Chart:
    places = np.arange(len(rates.exact))
    series = [
        Series("measured, 95%", places, rates.measured, "dots", "improper", rates.low, rates.high),
        Series("exact", places, rates.exact, "dashes", "ink"),
        Series("η", y=[eta], mark="rule", colour="wrong", dash=(6, 4), bounds="exact"),
    ]
    return Chart(title, x, Axis("Share flipped", low=0, high=top, unit="%"), series)


def _heavy(settings: Values) -> bool:
    return Experiment.of(settings).slow_to_learn or settings.n * comb(settings.k, 2) > 2e6


TOPIC = Topic({"rates": View("Flip rates", rates, experiment_settings(without=("route", "learner")), _heavy)})
