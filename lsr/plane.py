"""Rankers in a plane through the origin, where each is a function of the angle of x alone."""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.rankings import unit


@dataclass(frozen=True)
class Sectors:
    """Arcs of directions that no boundary crosses. Gaussian x falls in one with chance width/2π."""

    start: Array
    width: Array

    @property
    def middles(self) -> Array:
        return directions(self.start + self.width / 2)

    def mean(self, values: Array) -> float:
        """The exact expectation of something that has one value in each sector."""
        return float(self.width @ values / (2 * np.pi))


def directions(angles: Array | float) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def sectors(*normals: Array) -> Sectors:
    """Cut the plane along the boundaries of all these (m, 2) normals."""
    x, y = np.vstack(normals).T
    cuts = np.sort((np.arctan2(y, x)[:, None] + [np.pi / 2, -np.pi / 2]) % (2 * np.pi), axis=None)
    width = np.diff(cuts, append=cuts[0] + 2 * np.pi)
    return Sectors(cuts[width > 1e-12], width[width > 1e-12])


def plane_through(first: Array, second: Array) -> Array:
    """(2, d) orthonormal axes of a plane that holds both vectors; the first axis is along `first`."""
    axes = np.linalg.qr(np.column_stack([first, second]))[0].T
    return axes * np.where([axes[0] @ first < 0, axes[1] @ second < 0], -1, 1)[:, None]


def view_of(first: Array, second: Array) -> Array:
    """The plane in which to draw two vectors: the plane itself if d = 2, otherwise their own."""
    return np.eye(2) if len(first) == 2 else plane_through(first, second)


def turn_within(normals: Array, axes: Array, turns: Array) -> Array:
    """Turn each normal by its angle in the plane of `axes`, leaving what is outside that plane alone."""
    inside = normals @ axes.T
    spun = (inside @ [1, 1j]) * np.exp(1j * turns)
    return unit(normals + (np.column_stack([spun.real, spun.imag]) - inside) @ axes)
