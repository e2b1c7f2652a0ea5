"""Scores for work done by hand in the plane: a line between two labels, a matrix, a wanted error."""

from collections.abc import Sequence

import numpy as np

from lsr.checks import Array
from lsr.plane import sectors
from lsr.rankings import angles, pair_normals


def line_error(normal: Array, truth: Array) -> float:
    """The Gaussian mass that a line through the origin puts on the wrong side."""
    return float(angles(normal, truth) / np.pi)


def contradicted(normal: Array, X: Array, first_wins: Array) -> int:
    """How many reports are on the wrong side of the line, where the normal's side is the first label's."""
    return int(np.count_nonzero((X @ normal > 0) != first_wins))


def first_shares(W: Array) -> Array:
    """For each row of a (k, 2) matrix, the exact Gaussian mass on which it comes first."""
    arcs = sectors(pair_normals(W))
    return np.bincount((arcs.middles @ W.T).argmax(axis=1), arcs.width, len(W)) / (2 * np.pi)


def enough(sizes: Array, errors: Array, target: float, misses: int) -> int | None:
    """The least size from which on at most `misses` rows of the (runs, sizes) `errors` are above `target`."""
    failing = np.flatnonzero((errors > target).sum(axis=0) > misses)
    place = failing[-1] + 1 if failing.size else 0
    return int(sizes[place]) if place < len(sizes) else None


def mean_with_ends(values: Array) -> tuple[float, float, float]:
    """The mean, and the two ends of Student's 95% interval for it."""
    from scipy.special import stdtrit  # slow to import

    mean, count = float(values.mean()), len(values)
    reach = float(stdtrit(count - 1, 0.975) * values.std(ddof=1) / np.sqrt(count))
    return mean, mean - reach, mean + reach


def size_at_error(sizes: Sequence[int], errors: Array, target: float) -> float:
    """Where errors that start above `target` first fall below it, taking a power law between two sizes."""
    after = int(np.flatnonzero(errors < target)[0])
    around = [after, after - 1]
    return float(np.exp(np.interp(np.log(target), np.log(errors[around]), np.log(sizes)[around])))
