"""Where pairwise halfspaces contradict each other, and what repairing that costs."""

from itertools import combinations

import numpy as np

from lsr.checks import Array, Seed, generator
from lsr.geometry.estimate import Estimate, means
from lsr.plane import plane_through, sectors
from lsr.rankings import (
    angles,
    halfspace_error,
    kendall_distance,
    label_count,
    pair_labels,
    pair_normals,
    pairs,
    rank,
)
from lsr.tournament import is_cyclic, repair_ranks, win_counts

SAMPLES = 20_000
MOST_REPAIRS = 200
# Angles are computed to about 1e-15, so a smaller mass cannot be told from none.
LEAST_MASS = 1e-12


def triple_masses(normals: Array, triples: Array) -> Array:
    """The exact Gaussian mass on which each triple of labels is a cycle, in any dimension.

    That is where v_ij·x, v_jl·x and v_li·x share a sign: two opposite cones, whose mass is
    1 − (the sum of the three angles among those normals)/2π.
    """
    sides = _round_triple(normals, triples)
    masses = 1 - angles(sides, np.roll(sides, 1, axis=1)).sum(axis=1) / (2 * np.pi)
    return np.where(masses > LEAST_MASS, masses, 0)


def cyclic_triples(normals: Array) -> Array:
    """(m, 3): the triples that form a cycle somewhere, likeliest first."""
    triples = np.array(list(combinations(range(label_count(len(normals))), 3)), dtype=int).reshape(-1, 3)
    masses = triple_masses(normals, triples)
    return triples[np.argsort(-masses, kind="stable")[: np.count_nonzero(masses)]]


def slice_through_cycle(normals: Array, triple: Array) -> Array:
    """(2, d) axes of a plane whose first axis is a point at which this cyclic triple is a cycle."""
    from scipy.optimize import nnls  # slow to import

    sides = _round_triple(normals, triple[None])[0]
    # The point of the normals' convex hull nearest to 0 has a positive product with all three.
    mixture = nnls(np.vstack([sides.T, np.ones(3)]), np.append(np.zeros(sides.shape[1]), 1))[0]
    return plane_through(mixture @ sides, sides[0])


def _round_triple(normals: Array, triples: Array) -> Array:
    """(triples, 3, d): v_ij, v_jl and v_li."""
    k = label_count(len(normals))
    table = np.zeros((k, k, normals.shape[1]))
    table[pairs(k)] = normals
    table[pairs(k)[::-1]] = -normals
    return table[triples, np.roll(triples, -1, axis=1)]


def cyclic_mass(normals: Array) -> float:
    """For (pairs, 2) normals: the exact share of directions in which the tournament has a cycle."""
    arcs = sectors(normals)
    return arcs.mean(is_cyclic(arcs.middles @ normals.T > 0))


def most_tangled_angle(normals: Array) -> float | None:
    """The middle of the sector with the most 3-cycles, the widest such; None if none has any."""
    arcs = sectors(normals)
    wins = win_counts(arcs.middles @ normals.T > 0)
    # Every 3-cycle takes 2 off the sum of the squared win counts.
    triangles = ((np.arange(wins.shape[1]) ** 2).sum() - (wins**2).sum(axis=1)) // 2
    best = np.lexsort((arcs.width.round(12), triangles))[-1]
    return float(arcs.start[best] + arcs.width[best] / 2) if triangles[best] else None


def repaired_error(W: Array, normals: Array, method: str = "pivot", seed: Seed = 0) -> Estimate:
    """The expected Kendall distance from W's ranking to the repaired tournament's, for Gaussian x.

    It is exact for d = 2. Otherwise it is the halfspaces' exact error plus an estimate of what
    repair changes, which happens only at cyclic points.
    """
    if W.shape[1] == 2:
        arcs = sectors(pair_normals(W), normals)
        repaired = repair_ranks(arcs.middles @ normals.T > 0, method)
        return Estimate.exactly(arcs.mean(kendall_distance(repaired, rank(W, arcs.middles))))
    rng, error = generator(seed, "cycles"), halfspace_error(W, normals)
    if len(cyclic_triples(normals)) == 0:
        return Estimate.exactly(error)
    # Repairs are the slow part, so a pilot sample decides how many points can be afforded.
    cyclic_share = is_cyclic(rng.standard_normal((500, W.shape[1])) @ normals.T > 0).mean()
    n = int(min(SAMPLES, MOST_REPAIRS / max(cyclic_share, 1 / 500)))
    X = rng.standard_normal((n, W.shape[1]))
    wins = X @ normals.T > 0
    if not (cyclic := is_cyclic(wins)).any():
        change = np.zeros(0)
    else:
        truth = rank(W, X[cyclic])
        wrong_arcs = (wins[cyclic] != (pair_labels(truth) > 0)).mean(axis=1)
        change = kendall_distance(repair_ranks(wins[cyclic], method), truth) - wrong_arcs
    parts = np.maximum([change, -change], 0)
    worse, better = means(parts.sum(axis=1), (parts**2).sum(axis=1), n)
    low, high = error + worse.low - better.high, error + worse.high - better.low
    return Estimate(max(error + worse.value - better.value, 0), max(low, 0), high, n)


def smallest_gap(normals: Array) -> float:
    """For (pairs, 2) normals: the least angle between two of their boundaries.

    Boundaries that each turn by less than half of it keep their order round the circle. So if these
    normals come from a matrix, the turned ones give the same tournaments, and none has a cycle.
    """
    lines = np.sort(np.arctan2(normals[:, 1], normals[:, 0]) % np.pi)
    return float(np.diff(lines, append=lines[0] + np.pi).min())
