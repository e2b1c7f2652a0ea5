"""How a solver's answer to the printed program (1) gets round cones that no ranking matrix fits."""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.learn.cones import half_angle, incidence
from lsr.rankings import angles, pairs

# Rows count as one if they are this close, on the scale ‖W‖ ≤ 1 of the program.
TOGETHER = 1e-4


@dataclass(frozen=True)
class Collapse:
    """`groups` are the sets of labels whose rows coincide. Of the other pairs, `worst` is furthest from its
    normal, by `angle`, and `shortfall` is by how much its constraint fails, or 0 if it holds."""

    groups: list[list[int]]
    worst: int | None
    angle: float
    shortfall: float


def collapse(W: Array, normals: Array, phi: float) -> Collapse:
    import networkx as nx  # slow to import

    gaps = incidence(len(W)) @ W
    lengths = np.linalg.norm(gaps, axis=1)
    together = lengths < TOGETHER
    joined = nx.Graph(np.column_stack(pairs(len(W)))[together].tolist())
    groups = sorted(sorted(group) for group in nx.connected_components(joined))
    if together.all():
        return Collapse(groups, None, 0, 0)
    off = np.where(together, 0, angles(gaps, normals))
    worst = int(off.argmax())
    # (1 − φ)‖u‖ − u·v is ‖u‖·(cos α − cos θ), written as a product so that it stays exact for tiny angles.
    alpha, theta = half_angle(phi), float(off[worst])
    shortfall = 2 * lengths[worst] * np.sin((theta + alpha) / 2) * np.sin((theta - alpha) / 2)
    return Collapse(groups, worst, theta, max(float(shortfall), 0))
