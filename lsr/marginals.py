"""Distributions of the feature vector x.

Each draws what stays fixed first and then its points row by row, so a longer sample extends a shorter one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsr.callables import callable_name, summary
from lsr.checks import Array, as_floats, as_matrix, one_of
from lsr.rankings import unit

Draw = Callable[[int, int, np.random.Generator], Array]

STRETCH = 10
SHIFT = 2
CLUSTERS, CLUSTER_SPREAD = 3, 0.3


@dataclass(frozen=True)
class Marginal:
    """A distribution whose points `draw(n, d, rng)` gives, and what is known about it.

    `covered`: it is isotropic and log-concave (Remark 2). `round`: every direction is equally likely.
    `coordinate`: its features are independent, and each has this `scipy.stats` name and arguments.
    """

    title: str
    description: str
    draw: Draw
    covered: bool = False
    round: bool = False
    coordinate: tuple[Any, ...] | None = None

    def __call__(self, n: int, d: int, rng: np.random.Generator) -> Array:
        name = f"what the marginal {self.title} returned"
        X = as_floats(name, self.draw(n, d, rng))
        if X.shape != (n, d):
            raise ValueError(f"{name} must have the shape (n, d) = {n, d}, not {X.shape}")
        return as_matrix(name, X)


def _ball(n: int, d: int, rng: np.random.Generator) -> Array:
    # Dropping two coordinates of a uniform point on a sphere leaves a uniform point in the ball.
    return unit(rng.standard_normal((n, d + 2)))[:, :d] * (d + 2) ** 0.5


def _stretched(n: int, d: int, rng: np.random.Generator) -> Array:
    return rng.standard_normal((n, d)) * np.geomspace(STRETCH**0.5, STRETCH**-0.5, d)


def _clustered(n: int, d: int, rng: np.random.Generator) -> Array:
    centres = 2 * rng.standard_normal((CLUSTERS, d))
    rows = rng.standard_normal((n, CLUSTERS + d))
    return centres[rows[:, :CLUSTERS].argmax(axis=1)] + CLUSTER_SPREAD * rows[:, CLUSTERS:]


MARGINALS: dict[str, Marginal] = {
    "gaussian": Marginal(
        "Gaussian",
        "The standard normal.",
        lambda n, d, rng: rng.standard_normal((n, d)),
        covered=True,
        round=True,
        coordinate=("norm",),
    ),
    "uniform": Marginal(
        "Uniform",
        "Uniform in a cube.",
        lambda n, d, rng: rng.uniform(-(3**0.5), 3**0.5, (n, d)),
        covered=True,
        coordinate=("uniform", -(3**0.5), 2 * 3**0.5),
    ),
    "laplace": Marginal(
        "Laplace",
        "Independent features with a sharp peak and exponential tails.",
        lambda n, d, rng: rng.laplace(scale=0.5**0.5, size=(n, d)),
        covered=True,
        coordinate=("laplace", 0, 0.5**0.5),
    ),
    "ball": Marginal("Ball", "Uniform in a ball.", _ball, covered=True, round=True),
    "exponential": Marginal(
        "Exponential",
        "Independent skewed features: an exponential less its mean.",
        lambda n, d, rng: rng.standard_exponential((n, d)) - 1,
        covered=True,
        coordinate=("expon", -1),
    ),
    "stretched": Marginal(
        "Stretched", f"A Gaussian {STRETCH} times as wide in its first feature as in its last.", _stretched
    ),
    "shifted": Marginal(
        "Shifted",
        f"A Gaussian whose centre is {SHIFT} from the origin.",
        lambda n, d, rng: rng.standard_normal((n, d)) + SHIFT / d**0.5,
    ),
    "heavy": Marginal(
        "Heavy-tailed",
        "Independent features from Student's t with 3 degrees of freedom, so a few points are far out.",
        lambda n, d, rng: rng.standard_t(3, (n, d)) / 3**0.5,
        coordinate=("t", 3, 0, 3**-0.5),
    ),
    "clustered": Marginal("Clustered", f"{CLUSTERS} tight clusters at random centres.", _clustered),
}


def as_marginal(marginal: str | Draw) -> Marginal:
    """The marginal for a name in `MARGINALS`, or for a function `(n, d, rng)`."""
    if isinstance(marginal, Marginal):
        return marginal
    if callable(marginal):
        return Marginal(callable_name(marginal), summary(marginal), marginal)
    return MARGINALS[one_of("marginal", marginal, MARGINALS)]
