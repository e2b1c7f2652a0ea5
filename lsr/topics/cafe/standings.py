"""What standings.js draws: values in order, best first, each with its interval."""

from collections.abc import Sequence
from dataclasses import dataclass

from lsr.checks import Array


@dataclass(frozen=True)
class Standing:
    """A value with the ends of its bar, which are None where the data set no limit. `level` is with the best."""

    name: str
    value: float
    low: float | None
    high: float | None
    text: str
    level: bool


def leaderboard_standings(ranks: Array, names: Sequence[str], weights: Array | None = None) -> list[Standing]:
    """A score that has no finite estimate is written "?"."""
    from lsr.learn.leaderboard import leaderboard  # SciPy's optimisers are slow to import

    board = leaderboard(ranks, weights)
    order = (-board.scores).argsort(kind="stable")
    level = board.high >= board.low[order[0]]
    texts = [f"{score:z.2f}".replace("-", "−") for score in board.scores]
    return [
        Standing(
            names[j],
            board.scores[j],
            board.low[j],
            board.high[j],
            texts[j] if board.linked[j] else "?",
            level[j],
        )
        for j in order
    ]
