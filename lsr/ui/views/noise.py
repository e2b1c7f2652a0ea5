"""Clean against noisy rankings, and measured against exact flip rates."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.flips import FlipRates, flip_rates
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.experiment import CACHED, Experiment
from lsr.ui.figure import spelled

RANKINGS_DRAWN = 12


@dataclass(frozen=True)
class NoiseView:
    changed: float
    overall: FlipRates
    picture: dict[str, Any]


@lru_cache(maxsize=CACHED)
def noise_view(experiment: Experiment) -> NoiseView:
    data = experiment.sample()
    by_pair, by_gap, overall = flip_rates(data)
    gaps = [str(gap) for gap in range(1, experiment.k)]
    top = max(0.5, by_pair.high.max(), by_gap.high.max())
    picture = {
        "clean": spelled(data.clean_ranks[:RANKINGS_DRAWN]),
        "noisy": spelled(data.ranks[:RANKINGS_DRAWN]),
        "charts": [
            _rate_chart(
                "Flip rate of each pair",
                Axis("Pair", names=experiment.pair_names),
                by_pair,
                experiment.eta,
                top,
            ),
            _rate_chart(
                "By distance in the true ranking",
                Axis("Places apart", names=gaps),
                by_gap,
                experiment.eta,
                top,
            ),
        ],
    }
    changed = float((data.ranks != data.clean_ranks).any(axis=1).mean())
    return NoiseView(changed, overall, picture)


def _rate_chart(title: str, x: Axis, rates: FlipRates, eta: float, top: float) -> Chart:
    places = np.arange(len(rates.exact))
    series = [
        Series("measured, 95%", places, rates.measured, "dots", "improper", rates.low, rates.high),
        Series("exact", places, rates.exact, "dashes", "ink"),
        Series("η", y=[eta], mark="rule", colour="wrong", dash=(6, 4)),
    ]
    return Chart(title, x, Axis("Share flipped", low=0, high=top, unit="%"), series)
