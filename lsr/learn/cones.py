"""What the solvers of the cone program share."""

import time
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix
from lsr.rankings import label_count, pairs, unit

MOST_LABELS = 300


class Infeasible(ValueError):
    """No matrix keeps every pair within the cone that φ allows. A kind of ValueError.

    Examples
    --------
    >>> from lsr import compress
    >>> try:
    ...     compress([[1, 0], [-1, 0], [1, 0]], phi=0.5)
    ... except Infeasible as error:
    ...     print(error)
    φ = 0.5 is too small: no matrix keeps every pair within 60°
    """


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise ValueError(f"time_limit must be a number of seconds, not {seconds!r}")
        self._start, self._seconds = time.perf_counter(), np.inf if seconds is None else float(seconds)

    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    def check(self) -> float:
        """The seconds left. Raises TimeoutError if there are none."""
        left = self._seconds - self.elapsed()
        if left <= 0:
            raise TimeoutError(f"the cone program was not solved within {self._seconds:g} s")
        return left


def check_label_count(k: int) -> None:
    if k > MOST_LABELS:
        raise ValueError(
            f"the cone program takes at most {MOST_LABELS} labels, not {k:,}: it has a cone for each of "
            f"their {k * (k - 1) // 2:,} pairs, and its memory grows as k³"
        )


def as_normals(value: ArrayLike) -> Array:
    normals = unit(as_matrix("normals", value))
    check_label_count(k := label_count(len(normals)))
    first, second = pairs(k)
    for pair in np.flatnonzero(~normals.any(axis=1)):
        raise ValueError(
            f"the normal of labels {first[pair]} and {second[pair]} is zero: it has no direction"
        )
    return normals


def as_phi(value: object) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"phi (φ) must be strictly between 0 and 1, not {value!r}")
    return float(value)


def half_angle(phi: float) -> float:
    """arccos(1 − φ), in a form that stays exact for tiny φ."""
    return float(2 * np.arcsin(np.sqrt(phi / 2)))


def phi_of(angle: float) -> float:
    return float(2 * np.sin(angle / 2) ** 2)


def incidence(k: int) -> Array:
    """(pairs, k): multiplying W by it gives the differences W_i − W_j."""
    first, second = pairs(k)
    D, rows = np.zeros((len(first), k)), np.arange(len(first))
    D[rows, first], D[rows, second] = 1, -1
    return D


def sparse_incidence(k: int) -> Any:
    from scipy.sparse import eye_array  # slow to import, and only needed for many labels

    first, second = pairs(k)
    identity = eye_array(k, format="csr")
    return identity[first] - identity[second]


def normalised(W: Array) -> Array:
    """Centred rows and unit Frobenius norm. Neither changes a ranking."""
    return unit((W - W.mean(axis=0)).ravel()).reshape(W.shape)
