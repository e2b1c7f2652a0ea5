"""Why fewer samples will not do: d/ε for two labels, and dk/ε when x may have any distribution."""

from bisect import bisect_left
from itertools import combinations, product
from math import comb

import numpy as np
from scipy.special import betainc

from lsr.checks import Array
from lsr.geometry.shatter import Shattering
from lsr.geometry.wedges import towards
from lsr.plane import directions
from lsr.proofs.sides import Sides
from lsr.rankings import unit


def labellings(n: int, d: int) -> int:
    """How many ways halfspaces through the origin can label n points in general position (Cover's count)."""
    return 2 * sum(comb(n - 1, size) for size in range(d))


def cap_share(d: int, epsilon: float) -> float:
    """The share of all directions whose halfspace is within error ε ≤ ½ of a given one."""
    return float(betainc((d - 1) / 2, 0.5, np.sin(np.pi * epsilon) ** 2) / 2)


def samples_needed(d: int, epsilon: float) -> int:
    """Below this many samples, no learner is within ε of a random halfspace even half of the time."""
    share = cap_share(d, epsilon)
    return 1 + bisect_left(range(1, 10**7), 0.5, key=lambda n: labellings(n, d) * share)


def cells(X: Array) -> tuple[Array, Array]:
    """For n ≥ 3 points in space: each labelling (cells, n) by a halfspace, and a normal amid its cell."""
    first, second = np.array(list(combinations(range(len(X)), 2))).T
    corners, rows = unit(np.cross(X[first], X[second])), np.arange(len(first))
    patterns = []
    # Four cells meet at each corner, and every cell has a corner.
    for side, a, b in product((1, -1), repeat=3):
        signs = np.sign(side * corners @ X.T)
        signs[rows, first], signs[rows, second] = a, b
        patterns.append(signs)
    signs, cell = np.unique(np.vstack(patterns), axis=0, return_inverse=True)
    centres = np.zeros((len(signs), 3))
    np.add.at(centres, cell.ravel(), np.vstack([corners] * 4 + [-corners] * 4))
    return signs, unit(centres)


def successes(X: Array, epsilon: float) -> tuple[Array, Array]:
    """Each cell's middle, and the outline (cells, 60, 3) of the part of the cell within error ε of it."""
    signs, centres = cells(X)
    across = towards(centres, centres)
    headings = directions(np.arange(60) * np.pi / 30) @ np.stack([across, np.cross(centres, across)], axis=1)
    # From each centre, walk along each heading until the cap ends or a label changes.
    walls = np.arctan2((centres @ X.T * signs)[:, None], -(headings @ X.T) * signs[:, None]).min(axis=2)
    reach = np.minimum(walls, np.pi * epsilon)[..., None]
    return centres, np.cos(reach) * centres[:, None] + np.sin(reach) * headings


def chance_of_success(X: Array, epsilon: float) -> Sides:
    """How often the middle of the cell is within ε of a random true normal, against the counting bound."""
    centres, outlines = successes(X, epsilon)
    covered = (1 - np.vecdot(outlines, centres[:, None])).mean(axis=1).sum() / 2
    return Sides(covered, labellings(len(X), 3) * cap_share(3, epsilon))


def only_the_top_two_move(shattering: Shattering, swapped: Array) -> Sides:
    """Definition 3: the number of places that change although they must not."""
    return Sides(shattering.strays(swapped).sum(), 0)


def pairs_never_mix(shattering: Shattering, swapped: Array) -> Sides:
    """For even k: the widest gap within a pair's scores, and the narrowest between two pairs' means."""
    scores = (shattering.points @ shattering.weights(swapped).T).reshape(shattering.pairs, -1, 2)
    return Sides(np.ptp(scores, axis=2).max(), np.diff(np.sort(scores.mean(axis=2))).min())


def unseen_points(rare: int, mass: float, n: int) -> Sides:
    """Theorem 8: `rare` shattered points share `mass`, and a learner can only guess at those not drawn."""
    each = mass / rare
    return Sides(max(0.0, mass * (1 - n * each) / 2), rare * each * (1 - each) ** n / 2)
