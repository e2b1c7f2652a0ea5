"""Learn one halfspace through the origin for each pair of labels, under bounded noise."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from math import comb

from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_eta, generator, one_of
from lsr.learn.band import online_band
from lsr.learn.examples import Step, unit_scale, weighted_examples
from lsr.learn.nearby import Nearby
from lsr.learn.sigmoid import shrinking_sigmoid

__all__ = ["METHODS", "Step", "halfspace_steps", "learn_halfspaces"]

METHODS = ("sigmoid", "band")


def learn_halfspaces(
    X: ArrayLike,
    ranks: ArrayLike,
    method: str = "sigmoid",
    eta: float | None = None,
    seed: Seed = 0,
    *,
    sample_weight: ArrayLike | None = None,
) -> Array:
    """(pairs, d) unit normals. Rows that tie a pair, or leave one of it unranked, do not count for it.

    The features should be roughly isotropic, as in the paper; the estimators whiten them first.
    Only "band" uses `eta`, and estimates it if it is None.
    """
    return deque(halfspace_steps(X, ranks, method, eta, seed, sample_weight=sample_weight), maxlen=1)[
        0
    ].normals


def halfspace_steps(
    X: ArrayLike,
    ranks: ArrayLike,
    method: str = "sigmoid",
    eta: float | None = None,
    seed: Seed = 0,
    *,
    sample_weight: ArrayLike | None = None,
) -> Iterator[Step]:
    """The steps of `learn_halfspaces`; the last one holds its answer."""
    points, places, counts = weighted_examples(X, ranks, sample_weight)
    eta = None if eta is None else as_eta(eta)
    rng = generator(seed, "halfspaces")
    points, scale = unit_scale(points, counts)
    if one_of("method", method, METHODS) == "band":
        steps = online_band(points, places, eta, rng, counts)
    else:
        steps = shrinking_sigmoid(Nearby(points, places, rng, counts), comb(places.shape[1], 2))
    return (replace(step, width=step.width * scale) for step in steps)
