"""What the solvers of the cone program share."""

import numpy as np

from lsr.checks import Array
from lsr.rankings import pairs


class Infeasible(ValueError):
    """No matrix keeps every pair within the cone that φ allows."""


def incidence(k: int) -> Array:
    """(pairs, k): multiplying W by it gives the differences W_i − W_j."""
    first, second = pairs(k)
    return np.eye(k)[first] - np.eye(k)[second]


def half_angle(phi: float) -> float:
    """arccos(1 − φ), in a form that stays exact for tiny φ."""
    return float(2 * np.arcsin(np.sqrt(phi / 2)))


def phi_of(angle: float) -> float:
    return float(2 * np.sin(angle / 2) ** 2)


def normalised(W: Array) -> Array:
    centred = W - W.mean(axis=0)
    return centred / (np.linalg.norm(centred) or 1)
