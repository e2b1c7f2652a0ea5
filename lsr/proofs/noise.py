"""Bounded noise: a pair is a Massart halfspace, and two classic models qualify (Section 3.1, Appendix E)."""

from itertools import permutations

import numpy as np

from lsr.checks import Array
from lsr.noise import Noise
from lsr.plane import directions
from lsr.proofs.sides import Sides
from lsr.rankings import pair_labels, pairs, rank, ranks_from_order

BEARINGS = (np.arange(360) + 0.5) * np.pi / 180


def flips_by_bearing(W: Array, noise: Noise, pair: int) -> Array:
    """The exact chance that the pair is flipped, at each of `BEARINGS`."""
    points = directions(BEARINGS)
    return noise.flip_probabilities(points, rank(W, points))[:, pair]


def massart(W: Array, noise: Noise, pair: int, eta: float) -> Sides:
    return Sides(flips_by_bearing(W, noise, pair).max(), eta)


def all_orders(k: int) -> Array:
    return np.array(list(permutations(range(k))))


def _verdicts(k: int) -> Array:
    """(k!, pairs): True where a ranking keeps the pair in the order 0, 1, 2, …"""
    return pair_labels(ranks_from_order(all_orders(k))) > 0


def mallows_chances(k: int, phi: float) -> Array:
    """Definition 4, for each of `all_orders`."""
    weights = phi ** (~_verdicts(k)).sum(axis=1)
    return weights / weights.sum()


def btm_chances(strengths: Array) -> Array:
    """Definition 5, for each of `all_orders`."""
    first, second = (strengths[labels] for labels in pairs(len(strengths)))
    weights = np.where(_verdicts(len(strengths)), first, second).prod(axis=1)
    return weights / weights.sum()


def mallows_flip(k: int, phi: float, pair: int) -> Sides:
    """Fact 2, by adding up every ranking that flips the pair."""
    return Sides(mallows_chances(k, phi)[~_verdicts(k)[:, pair]].sum(), (1 + phi) / 4)


def btm_flip(strengths: Array, pair: int) -> Sides:
    """Lemma 19: the chance that the weaker label of the pair comes first."""
    first, second = (strengths[labels[pair]] for labels in pairs(len(strengths)))
    upsets = _verdicts(len(strengths))[:, pair] != (first >= second)
    return Sides(btm_chances(strengths)[upsets].sum(), 0.5)
