"""Bounded noise in the plane: η(x) as a map, and as an adversary paints it.

A painting is a (SECTORS, RINGS) array of flags. Its sectors run anticlockwise from the normal of the true
boundary, so the same painting does the same harm to any boundary.
"""

from math import erf, exp, inf, pi, sqrt

import numpy as np

from lsr.checks import Array
from lsr.noise import Noise, SwapNoise
from lsr.plane import Sectors, directions, sectors
from lsr.rankings import pair_normals, rank

SECTORS = 36
EDGES = (0.0, 0.7, 1.3, 2.0, inf)
RINGS = len(EDGES) - 1
_BITS = 1 << np.arange(RINGS)
_CUTS = np.linspace(0, 2 * pi, SECTORS + 1)
_MAP_LINES = 180  # besides the true boundaries, for noises that change elsewhere


def painting_from(text: str) -> Array:
    """Read one hexadecimal digit a sector, whose lowest bit is the innermost ring."""
    if len(text) != SECTORS or set(text.lower()) - set("0123456789abcdef"):
        raise ValueError(f"a painting is {SECTORS} of the digits 0-9 and a-f")
    return np.array([int(digit, 16) for digit in text])[:, None] & _BITS > 0


def painting_text(painting: Array) -> str:
    return "".join(f"{digit:x}" for digit in painting @ _BITS)


def is_painted(painting: Array, normal: Array, X: Array) -> Array:
    turns = (np.arctan2(X[:, 1], X[:, 0]) - np.arctan2(normal[1], normal[0])) / (2 * pi)
    return painting[np.floor(turns * SECTORS).astype(int) % SECTORS, np.digitize(np.hypot(*X.T), EDGES) - 1]


def painted_noise(painting: Array, normal: Array) -> type[Noise]:
    """The model that reverses a ranking with chance η in the painted cells, and nowhere else."""

    class Painted(SwapNoise):
        title = "Painted"

        def impostor(self, X: Array, clean: Array) -> Array:
            return np.where(is_painted(painting, normal, X)[:, None], self.k + 1 - clean, clean)

    return Painted


def painted_mass(painting: Array) -> float:
    """The exact Gaussian mass of the painted cells."""
    return float(painting.mean(axis=0) @ -np.diff(np.exp(-np.square(EDGES) / 2)))


def cell_pulls() -> Array:
    """(SECTORS, RINGS, 2): each cell's part of E[y·x] with no noise, along and across the true normal."""
    # ∫ r²·exp(−r²/2) dr from 0 to each edge.
    radial = [sqrt(pi / 2) * erf(r / sqrt(2)) - (r * exp(-r * r / 2) if r < inf else 0) for r in EDGES]
    angular = np.diff(directions(_CUTS - pi / 2), axis=0)
    side = np.sign(angular[:, :1])
    return (side * angular)[:, None] * np.diff(radial)[:, None] / (2 * pi)


def logistic_limit(painting: Array, eta: float) -> float:
    """The signed angle from the true normal at which logistic regression settles as N grows.

    Under Gaussian x that is the direction of E[y·x], and a chance η of a flip scales y by 1 − 2η.
    """
    along, across = np.tensordot(1 - 2 * eta * painting, cell_pulls())
    return float(np.round(np.arctan2(across, along), 13))


def largest_tilt(eta: float) -> float:
    """The most by which any noise bounded by η can turn E[y·x].

    Relative to its length without noise, the means that such noises can give fill the disc of radius η
    about (1 − η)·normal. The tangent from the origin to that disc has this angle.
    """
    return float(np.arcsin(eta / (1 - eta)))


def worst_painting(eta: float) -> Array:
    """The painting that tilts logistic regression most: two opposite wedges that start at the boundary."""
    from_boundary = (np.arange(SECTORS) + SECTORS // 4) % (SECTORS // 2)
    wedges = [np.repeat((from_boundary < width)[:, None], RINGS, 1) for width in range(SECTORS // 2)]
    return max(wedges, key=lambda painting: logistic_limit(painting, eta))


def flip_map(W: Array, noise: Noise, pair: int, radii: Array) -> tuple[Sectors, Array]:
    """Narrow sectors of the plane of the first two features, and one pair's (radii, sectors) η(x) there."""
    fan = directions(np.arange(_MAP_LINES) * pi / _MAP_LINES)
    arcs = sectors(pair_normals(W)[:, :2], fan)
    X = (radii[:, None, None] * arcs.middles).reshape(-1, 2) @ np.eye(2, W.shape[1])
    return arcs, noise.flip_probabilities(X, rank(W, X))[:, pair].reshape(len(radii), -1)
