"""The ellipsoid method for program (1), as in the paper's Algorithm 2.

Start from the ball ‖W‖ ≤ 1. While the centre breaks a constraint, cut away the side that breaks it too,
and take the smallest ellipsoid around what is left. The margin that excludes W = 0 is ours.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.learn.cones import Infeasible, as_normals, as_phi, half_angle, incidence
from lsr.rankings import label_count

MARGIN = 1e-6  # how far along its normal each cone's tip is moved, so that W = 0 is outside


@dataclass(frozen=True)
class Cut:
    """The ellipsoid {centre + axes·u, ‖u‖ ≤ 1}, and the constraint that its centre breaks.

    `pair` is a pair's index, −1 for the norm, or None when the centre is feasible.
    `log_volume` is relative to the first ball.
    """

    centre: Array
    pair: int | None
    log_volume: float
    axes: Array

    def shadow(self, i: int, j: int) -> Array:
        """The (d, d) matrix S for which W_i − W_j ranges over centre_i − centre_j + S^½·u, ‖u‖ ≤ 1."""
        by_label = self.axes.reshape(*self.centre.shape, -1)
        difference = by_label[i] - by_label[j]
        return difference @ difference.T


def ellipsoid_steps(normals: ArrayLike, phi: float, trusted: Array | None = None) -> Iterator[Cut]:
    """Each ellipsoid in turn, ending on a feasible centre or in `Infeasible`. Each costs O((kd)²)."""
    v = as_normals(normals)
    return _cuts(v, as_phi(phi), np.ones(len(v), dtype=bool) if trusted is None else trusted)


def _cuts(v: Array, phi: float, trusted: Array) -> Iterator[Cut]:
    k, d = label_count(len(v)), v.shape[1]
    D, n, sin, cos = incidence(k), k * d, np.sin(half_angle(phi)), 1 - phi
    centre, axes, log_volume = np.zeros((k, d)), np.eye(n), 0.0
    # Twice a feasible point has a ball of about this radius to spare, so less volume means none is left.
    while log_volume > n * np.log(MARGIN * sin / 4):
        gaps = D @ centre
        along = np.vecdot(gaps, v)
        across = gaps - along[:, None] * v
        sideways = np.sqrt(np.vecdot(across, across))
        outside = np.where(trusted, cos * sideways - sin * (along - MARGIN), -np.inf)
        pair, norm = int(outside.argmax()), float(np.linalg.norm(centre))
        if norm > 1:
            pair, excess, gradient = -1, norm - 1, centre / norm
        elif outside[pair] > 0:
            excess = outside[pair]
            gradient = np.outer(D[pair], cos * across[pair] / (sideways[pair] or 1) - sin * v[pair])
        else:
            yield Cut(centre, None, log_volume, axes)
            return
        yield Cut(centre, pair, log_volume, axes)
        u = gradient.ravel() @ axes
        extent = np.linalg.norm(u)
        if excess >= extent:  # the whole ellipsoid breaks this constraint
            break
        depth, u = excess / extent, u / extent
        short, wide = n * (1 - depth) / (n + 1), n * np.sqrt((1 - depth**2) / (n * n - 1))
        reach = axes @ u
        centre = centre - (1 + n * depth) / (n + 1) * reach.reshape(k, d)
        # Updating the axes, not their square, keeps the shape positive definite under rounding.
        axes = wide * axes + np.outer((short - wide) * reach, u)
        log_volume += float((n - 1) * np.log(wide) + np.log(short))
    raise Infeasible(f"φ = {phi:.3g} is too small: the ellipsoid was cut away without finding a matrix")
