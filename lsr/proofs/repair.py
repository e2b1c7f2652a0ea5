"""Lemma 7 and Theorem 3 at one point x, whose true ranking is 0, 1, 2, …"""

from collections.abc import Collection
from dataclasses import dataclass
from math import comb

import numpy as np

from lsr.proofs.sides import Sides
from lsr.rankings import pair_labels, ranks_from_order
from lsr.tournament import feedback_arc_set, tournament_of


@dataclass(frozen=True)
class Repaired:
    """Sets of pairs: those with a wrong arc, those that the repair reverses, and a smallest repair."""

    wrong: set[int]
    reversed: set[int]
    fewest: set[int]
    order: list[int]

    @property
    def approximation(self) -> Sides:
        return Sides(len(self.reversed), 3 * len(self.fewest))

    @property
    def error(self) -> Sides:
        wrong = len(self.wrong)
        steps = (wrong + len(self.reversed), wrong + 3 * len(self.fewest))
        return Sides(len(_inverted(self.order)), 4 * wrong, steps)


def repaired(k: int, wrong: Collection[int]) -> Repaired:
    beats = tournament_of(~np.isin(np.arange(comb(k, 2)), list(wrong)))
    order, best = (feedback_arc_set(beats, method).order for method in ("pivot", "exact"))
    return Repaired(set(wrong), _inverted(order) ^ set(wrong), _inverted(best) ^ set(wrong), order)


def _inverted(order: list[int]) -> set[int]:
    return set(np.flatnonzero(pair_labels(ranks_from_order([order]))[0] < 0).tolist())
