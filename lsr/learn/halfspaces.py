"""Learn one halfspace through the origin for each pair of labels, under bounded noise."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_eta, generator, one_of
from lsr.learn.band import BAND
from lsr.learn.learner import Learner, LearnerStep
from lsr.learn.sigmoid import SIGMOID
from lsr.learn.training_set import unit_scale, weighted_examples

__all__ = ["LEARNERS", "METHODS", "Learner", "LearnerStep", "halfspace_steps", "learn_halfspaces"]

LEARNERS: dict[str, Learner] = {"sigmoid": SIGMOID, "band": BAND}
METHODS = LEARNERS.keys()


def learn_halfspaces(
    X: ArrayLike,
    ranks: ArrayLike,
    method: str = "sigmoid",
    eta: float | None = None,
    seed: Seed = 0,
    *,
    sample_weight: ArrayLike | None = None,
) -> Array:
    """Learn a halfspace through the origin for each pair of labels, under bounded noise.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The points. They should be roughly isotropic, as in the paper: unlike the rankers, this function
        does not whiten them.
    ranks : array-like of shape (n, k)
        Each label's position, 1 = best. A row that ties a pair, or has NaN for either of its labels, does
        not count for that pair.
    method : {"sigmoid", "band"}
        "band" follows the learner that the paper cites. "sigmoid", our default, is not in the paper.
    eta : float, optional
        The noise bound η. Only "band" uses it, and estimates it if it is None.
    seed : int, numpy.random.Generator or None
        For the order in which rows are read.
    sample_weight : array-like of shape (n,), optional
        How many rows each row counts as.

    Returns
    -------
    ndarray of shape (k(k − 1)/2, d)
        Unit normals, in the order of `numpy.triu_indices`. A positive v·x puts the pair's first label first.

    Examples
    --------
    >>> import lsr
    >>> data = lsr.sample([[3, 4], [0, 0]], 5000, eta=0.2, seed=0)
    >>> learn_halfspaces(data.X, data.ranks).round(2).tolist()
    [[0.6, 0.8]]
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
) -> Iterator[LearnerStep]:
    """The steps of `learn_halfspaces`; the last one holds its answer."""
    points, places, counts = weighted_examples(X, ranks, sample_weight)
    eta = None if eta is None else as_eta(eta)
    rng = generator(seed, "halfspaces")
    points, scale = unit_scale(points, counts)
    steps = LEARNERS[one_of("method", method, LEARNERS)].steps(points, places, eta, rng, counts)
    return (replace(step, width=step.width * scale) for step in steps)
