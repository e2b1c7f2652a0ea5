"""What the proofs need to know about halfspaces: errors, the union bound, thin strips, other marginals."""

import numpy as np
from scipy.special import betainc, stdtrit

from lsr.checks import Array
from lsr.learn.halfspaces import learn_halfspaces
from lsr.plane import directions, sectors
from lsr.proofs.sides import Sides
from lsr.rankings import angles, kendall_distance, pair_labels, pair_normals, ranks_from_scores
from lsr.sampling import random_weights, sample
from lsr.tournament import is_cyclic

RUNS = 24
# The density of the direction of x, up to a factor, for three isotropic log-concave laws in the plane.
BEARING_DENSITIES = {
    "uniform": lambda x: np.abs(x).max(axis=1) ** -2.0,
    "laplace": lambda x: np.abs(x).sum(axis=1) ** -2.0,
    "gaussian": lambda x: np.ones(len(x)),
}


def pair_errors(W: Array, normals: Array) -> Array:
    """In the plane, the mass on which each halfspace is wrong, by adding up sectors and not by its angle."""
    truth = pair_normals(W)
    arcs = sectors(truth, normals)
    return arcs.width @ ((arcs.middles @ truth.T > 0) != (arcs.middles @ normals.T > 0)) / (2 * np.pi)


def kendall_error(truth: Array, W: Array) -> float:
    """In the plane, by comparing rankings sector by sector. Labels with equal rows keep their order."""
    arcs = sectors(pair_normals(truth), pair_normals(W))
    return arcs.mean(kendall_distance(*(ranks_from_scores(arcs.middles @ each.T) for each in (truth, W))))


def kendall_by_angle(truth: Array, W: Array) -> Sides:
    """Lemma 2, by way of the largest angle over π."""
    largest = angles(pair_normals(truth), pair_normals(W)).max()
    return Sides(kendall_error(truth, W), largest, (largest / np.pi,))


def best_fitting_normals(signed: Array) -> Array:
    """For (…, n, 2) points y·x, a normal that has the most of them on its positive side.

    As the normal turns, each point enters its halfspace once and leaves it once, so one sort finds it.
    """
    bearings = np.arctan2(signed[..., 1], signed[..., 0])
    events = np.concatenate([bearings - np.pi / 2, bearings + np.pi / 2], axis=-1) % (2 * np.pi)
    order = events.argsort(axis=-1)
    best = np.where(order < bearings.shape[-1], 1, -1).cumsum(axis=-1).argmax(axis=-1, keepdims=True)
    ordered = np.take_along_axis(events, order, axis=-1)
    start, end = (
        np.take_along_axis(ordered, place % events.shape[-1], axis=-1) for place in (best, best + 1)
    )
    return directions((start + (end - start) % (2 * np.pi) / 2)[..., 0])


def errors_by_run(k: int, n: int, eta: float, seed: int) -> Array:
    """(RUNS, pairs): the error of each pair's best-fitting line, for independent samples of one matrix."""
    W = random_weights(k, 2, seed)
    data = sample(W, RUNS * n, eta=eta, seed=seed)
    signed = (pair_labels(data.ranks).T[:, :, None] * data.X).reshape(-1, RUNS, n, 2)
    return angles(best_fitting_normals(signed).swapaxes(0, 1), pair_normals(W)) / np.pi


def samples_by_noise(etas: Array, epsilon: float, runs: int = 8) -> Array:
    """(etas, 3): the N at which the band learner's mean error in the plane is ε, and its 95% interval.

    Every verdict is flipped with chance η. N is adjusted until the error is within a factor 1.5 of ε, and the
    rest of the way the error is taken to fall like 1/N.
    """
    W, n, rows = directions(2 * np.pi * np.arange(7) / 7), round(1 / epsilon), []
    for eta in etas:
        for _ in range(8):
            samples = (sample(W, n, "reversal", eta, seed=seed) for seed in range(runs))
            learned = np.array([learn_halfspaces(each.X, each.ranks, "band", eta) for each in samples])
            needed = n * angles(learned, pair_normals(W)).mean(axis=1) / (np.pi * epsilon)
            before, n = n, round(needed.mean())
            if before / 1.5 <= n <= before * 1.5:
                break
        reach = stdtrit(runs - 1, 0.975) * needed.std(ddof=1) / np.sqrt(runs)
        rows.append(needed.mean() + np.array([0, -reach, reach]))
    return np.array(rows)


def union_bound(failed: Array) -> Sides:
    """From (runs, pairs) failures: the share of runs with any, and the sum of the pairs' shares."""
    return Sides(failed.any(axis=1).mean(), failed.mean(axis=0).sum())


def cycles_need_errors(W: Array, normals: Array) -> Sides:
    """Remark 1: the mass with a cycle, and the sum of the halfspaces' errors."""
    arcs = sectors(normals)
    cyclic = arcs.mean(is_cyclic(arcs.middles @ normals.T > 0))
    return Sides(cyclic, angles(pair_normals(W), normals).sum() / np.pi)


def thin_strip(d: int, gamma: float) -> Sides:
    """Fact 1. The square of one coordinate of a random direction has a beta distribution."""
    return Sides(betainc(0.5, (d - 1) / 2, gamma**2 / d), gamma)


def wedge_mass(marginal: str, start: float, width: float) -> Sides:
    """Remark 2: the mass of a double wedge under this marginal, and under the Gaussian."""
    nodes, density = (np.arange(2000) + 0.5) / 2000, BEARING_DENSITIES[marginal]
    inside, around = (density(directions(start + span * nodes)).mean() * span for span in (width, np.pi))
    return Sides(inside / around, width / np.pi)
