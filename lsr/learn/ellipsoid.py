"""The ellipsoid method for program (1)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix
from lsr.learn.cones import Infeasible, half_angle, incidence
from lsr.rankings import label_count, unit


@dataclass(frozen=True)
class Cut:
    centre: Array
    pair: int | None
    log_volume: float
    axes: Array

    def shadow(self, i: int, j: int) -> Array:
        rows = self.axes.reshape(*self.centre.shape, -1)
        return (rows[i] - rows[j]) @ (rows[i] - rows[j]).T


def ellipsoid_steps(normals: ArrayLike, phi: float) -> Iterator[Cut]:
    v = unit(as_matrix("normals", normals))
    k, d = label_count(len(v)), v.shape[1]
    D, n, slope = incidence(k), k * d, np.tan(half_angle(phi))
    centre, axes, log_volume = np.zeros((k, d)), np.eye(n), 0.0
    margin = 1e-4 * min(slope, 1)
    while log_volume > n * np.log(margin / 10):
        gaps = D @ centre
        along = (gaps * v).sum(axis=1)
        across = gaps - along[:, None] * v
        excess = np.linalg.norm(across, axis=1) + margin - slope * along
        pair = int(excess.argmax())
        if np.linalg.norm(centre) > 1:
            pair, gradient = -1, centre
        elif excess[pair] > 0:
            gradient = np.outer(D[pair], unit(across[pair]) - slope * v[pair])
        else:
            yield Cut(centre, None, log_volume, axes)
            return
        yield Cut(centre, pair, log_volume, axes)
        u = unit(gradient.ravel() @ axes)
        reach = axes @ u
        centre = centre - reach.reshape(k, d) / (n + 1)
        wide, short = n / np.sqrt(n * n - 1), n / (n + 1)
        axes = wide * axes + (short - wide) * np.outer(reach, u)
        log_volume += (n - 1) * np.log(wide) + np.log(short)
    raise Infeasible(f"the ellipsoid shrank to nothing: φ = {phi:.3g} is too small")
