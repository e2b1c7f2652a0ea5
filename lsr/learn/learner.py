"""What a halfspace learner is, and the steps that it yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array


@dataclass(frozen=True)
class LearnerStep:
    """The (pairs, d) normals after one `action`: "start", "narrow", "update", "average" or "search".

    The step could look at the sample's `rows` (None for all), and used those with |w·x| < `width`.
    """

    normals: Array
    width: float
    action: str
    rows: Array | None = None


@dataclass(frozen=True)
class Learner:
    """A way to learn every pair's halfspace. List it in `halfspaces.LEARNERS` to offer it everywhere.

    `steps(X, ranks, eta, rng, counts)` yields a `LearnerStep` at a time, and the last holds the answer. X has a
    root-mean-square entry of 1; `eta` and the rows' weights `counts` may be None. `whose` names the learner
    in a sentence, and `pseudocode` has a line for each of the `actions` that it uses, in their order.
    """

    title: str
    whose: str
    pseudocode: tuple[str, ...]
    steps: Callable[[Array, Array, float | None, np.random.Generator, Array | None], Iterator[LearnerStep]]
    actions: tuple[str, ...] = ("start", "narrow", "update", "average", "search")
