"""One comparison: two scores, their gap, and the chance and the loss that Bradley-Terry makes of it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.gumbel import gumbel_noise
from lsr.sampling import CAFE_DRINKS, sample
from lsr.topics.home.cafe import CAFE, REACH, taste_setting

PAIR = [CAFE_DRINKS.index("Bubble tea"), CAFE_DRINKS.index("Cocoa")]
CUSTOMERS = 200


@dataclass(frozen=True)
class ComparisonPicture(Picture, script="comparison.js"):
    """`normal`·x is the gap. `wins` is 1 for those of the `points` who chose the first of the `pair`."""

    pair: list[int]
    normal: Floats
    x: Floats
    points: Rows
    wins: list[int]


def comparison(settings: Values) -> Drawing:
    W = CAFE.weights[PAIR]
    normal, reports = W[0] - W[1], sample(W, CUSTOMERS, gumbel_noise(), seed=0)
    gap, gaps = normal @ settings.x, np.linspace(-1, 1, 121) * REACH * np.linalg.norm(normal)
    loss, across = -log_expit(gap), Axis("Gap: Bubble tea's score minus Cocoa's", low=gaps[0], high=gaps[-1])
    charts = [
        Chart(
            "The chance of choosing Bubble tea",
            across,
            Axis("Chance", low=0, high=1.02, unit="%", ticks=[0, 0.25, 0.5, 0.75, 1]),
            [Series("", gaps, expit(gaps), colour="logistic")],
            "An S-shaped curve from 0 to 100%, which passes 50% at a gap of 0.",
        ),
        Chart(
            "The loss, if the report says Bubble tea",
            across,
            Axis("Loss", low=0),
            [Series("", gaps, -log_expit(gaps), colour="logistic")],
            "Near 0 for a large positive gap, and growing steadily as the gap turns negative.",
        ),
    ]
    numbers = [
        Number("gap", "Gap between the scores", gap, f"{gap:z.2f}".replace("-", "−")),
        share("chance", "Chance of choosing Bubble tea", expit(gap)),
        Number("loss", "Loss, if the report says Bubble tea", loss, f"{loss:.2f}"),
    ]
    wins = (reports.ranks[:, 0] == 1).astype(int).tolist()
    picture = ComparisonPicture(PAIR, normal, settings.x, reports.X.round(3), wins)
    return Drawing(picture, numbers, charts=charts, **CAFE.look)


COMPARISON = View("One comparison", comparison, [taste_setting((1.6, 0.3))])
