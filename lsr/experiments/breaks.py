"""Noises that are not bounded and a painted marginal, in the form that any user's function has."""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.rankings import ranks_from_scores

REGION = np.radians([20, 70])  # bearings in the plane of the first two features, and the opposite ones too
BRUSH = 0.12


@dataclass(frozen=True)
class NearTies:
    """Plackett-Luce on the scores themselves: a pair flips with chance 1/(1 + exp(gap/`temperature`))."""

    temperature: float

    def __call__(self, clean: Array, X: Array, rng: np.random.Generator, scores: Array) -> Array:
        return ranks_from_scores(scores + self.temperature * rng.gumbel(size=scores.shape))


@dataclass(frozen=True)
class Region:
    """The ranking is reversed with chance `rate` in two opposite sectors, and with chance η elsewhere."""

    rate: float

    def __call__(self, clean: Array, X: Array, rng: np.random.Generator, eta: float) -> Array:
        bearings = np.arctan2(X[:, 1], X[:, 0]) % np.pi
        chances = np.where((REGION[0] < bearings) & (bearings < REGION[1]), self.rate, eta)
        return np.where((rng.random(len(X)) < chances)[:, None], clean.shape[1] + 1 - clean, clean)


@dataclass(frozen=True)
class Painted:
    """Points in the plane, scattered closely around the `dabs` of a brush: x, y, x, y, …"""

    dabs: tuple[float, ...]

    def __call__(self, n: int, d: int, rng: np.random.Generator) -> Array:
        from scipy.special import ndtri

        centres, rows = np.reshape(self.dabs, (-1, 2)), rng.random((n, 3))
        return centres[(rows[:, 0] * len(centres)).astype(int)] + BRUSH * ndtri(rows[:, 1:])
