"""Gaussian points drawn only where some pair of matching halfspaces disagrees.

Halfspaces at angle θ disagree on a double wedge of mass exactly θ/π. Drawing inside the wedges, and
crediting each point to just one of them, turns a rare event into a common one and keeps it a count.
"""

import numpy as np
import scipy

from lsr.checks import Array
from lsr.rankings import angles, unit


def towards(V: Array, U: Array) -> Array:
    """For each unit row of V, the unit vector at right angles to it on the way to U's row."""
    step = U - np.sign((U * V).sum(axis=1, keepdims=True)) * V
    # Toward an equal or an opposite normal every direction is as good, so take an axis.
    spare = np.eye(V.shape[1])[np.abs(V).argmin(axis=1)]
    step = np.where(np.linalg.norm(step, axis=1, keepdims=True) > 1e-14, step, spare)
    return unit(step - (step * V).sum(axis=1, keepdims=True) * V)


class Wedges:
    """The wedges between matching unit rows of V and U, in d ≥ 2 dimensions."""

    def __init__(self, V: Array, U: Array) -> None:
        self._normals, self._sideways, self._angles = V, towards(V, U), angles(V, U)
        self._cumulative = self._angles.cumsum()
        self.mass = float(self._cumulative[-1] / np.pi)
        self.width = V.shape[1] + 2

    def draw(self, gaussians: Array) -> tuple[Array, Array]:
        """For each row of `width` Gaussians: a wedge, chosen in proportion to its mass, and a point in it."""
        X, uniforms = gaussians[:, 2:], scipy.special.ndtr(gaussians[:, :2])
        wedge = np.searchsorted(self._cumulative, uniforms[:, 0] * self._cumulative[-1])
        v, q = self._normals[wedge], self._sideways[wedge]
        up, side = (np.einsum("nd,nd->n", X, axis)[:, None] for axis in (v, q))
        radius = np.copysign(np.hypot(up, side), side)
        turn = uniforms[:, 1:] * self._angles[wedge, None]
        return wedge, X - (up + radius * np.sin(turn)) * v + (radius * np.cos(turn) - side) * q
