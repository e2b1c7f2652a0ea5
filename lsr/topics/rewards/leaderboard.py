"""Bradley-Terry with the tastes left out. Its winner depends on who is asked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Drawing, Number
from lsr.figures.request import View
from lsr.figures.settings import Real, Values
from lsr.gumbel import gumbel_noise, one_pair_a_row
from lsr.sampling import CAFE_DRINKS, sample
from lsr.topics.cafe.standings import Standing, leaderboard_standings
from lsr.topics.home.cafe import CAFE

CUSTOMERS, DRAWN = 3000, 300


@dataclass(frozen=True)
class CrowdBoardPicture(Picture, script="leaderboard.js"):
    rows: Rows
    points: Rows
    standings: Sequence[Standing]


def leaderboard(settings: Values) -> Drawing:
    def tastes(n: int, d: int, rng: np.random.Generator) -> np.ndarray:
        return rng.standard_normal((n, d)) + np.array([settings.lean, 0])

    reports = sample(CAFE.weights, CUSTOMERS, gumbel_noise(), marginal=tastes, seed=CAFE.seed)
    standings = leaderboard_standings(one_pair_a_row(reports.ranks, CAFE.seed), CAFE_DRINKS)
    level, best = sum(each.level for each in standings), standings[0].name
    leader = Number(
        "leader", "Top of the board", CAFE_DRINKS.index(best), best if level == 1 else "Not clear"
    )
    return Drawing(
        CrowdBoardPicture(CAFE.weights, reports.X[:DRAWN].round(3), standings),
        [leader],
        facts={"level": level, "customers": CUSTOMERS},
        **CAFE.look,
    )


_LEAN = Real(
    "lean", "The crowd, bitter to sweet", 1, [at / 4 for at in range(-4, 5)], help="Its mean taste for sweet"
)
LEADERBOARD = View("A leaderboard", leaderboard, [_LEAN])
