"""For figures that only sometimes learn: the experiment's settings, and the matrix that its route gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from lsr.checks import Array
from lsr.figures.contract import Control
from lsr.figures.settings import Seed, Setting, Values
from lsr.topics.cafe.experiment import EXPERIMENT, Experiment, compression

Condition = Callable[[Values], bool]


@dataclass(frozen=True, kw_only=True)
class _MovingSeed(Seed):
    """It is in the rail while a new draw changes the picture, and otherwise under More."""

    in_rail: Condition
    learns: Condition

    def control(self, value: Any, values: Values) -> Control:
        again = "New customers" if self.learns(values) else self.again
        return {
            **super().control(value, values),
            "again": again,
            "place": "rail" if self.in_rail(values) else "more",
        }


def experiment_when(
    has_matrix: Condition, learns: Condition, seed: Any = Experiment.seed, is_drawn: Condition | None = None
) -> list[Setting]:
    """The shared settings, each shown only while it makes a difference."""
    explained = "Fixes all the random draws"
    moving = _MovingSeed("seed", "Seed", seed, help=explained, in_rail=is_drawn or has_matrix, learns=learns)
    return [
        moving if name == "seed" else replace(each, shown=has_matrix if name in ("d", "k", "w") else learns)
        for name, each in EXPERIMENT.items()
    ]


def learned_weights(experiment: Experiment) -> Array | None:
    solution = compression(experiment)
    return None if solution is None else solution.weights


def how_learned(experiment: Experiment) -> str:
    """Whose algorithms gave W, or why a turned copy of W* stands in for it."""
    if compression(experiment) is None:
        return f"{experiment.unsolved_reason} Meanwhile a turned copy stands in for the learned one."
    return (
        f"The arrows are learned from {experiment.n:,} reports, by {experiment.whose_halfspaces} "
        f"and {experiment.whose_matrix}."
    )
