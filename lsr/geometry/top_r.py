"""Where two matrices disagree on their top r labels (Lemmas 1, 2 and 15).

*Ordered* disagreement is the paper's: other labels, or the same in another order. *Set*
disagreement ignores the order.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_weights, generator
from lsr.geometry.cones import widened
from lsr.geometry.estimate import Draws, Estimate, Sampler, Stream, gaussian_batches, shares
from lsr.geometry.wedges import Wedges
from lsr.rankings import pair_labels, pair_normals, pairs, ranks_from_scores

TURN = 2 * np.pi
# Sampling inside the wedges costs more, and is worth it when their total mass is below this.
THIN = 0.25


class TopR(NamedTuple):
    """One estimate for each r asked for."""

    ordered: list[Estimate]
    as_set: list[Estimate]


def as_matrices(W: ArrayLike, V: ArrayLike) -> tuple[Array, Array]:
    first, second = as_weights("W", W), as_weights("V", V)
    if first.shape != second.shape:
        raise ValueError(f"W and V must have the same shape, not {first.shape} and {second.shape}")
    return widened(first, 2), widened(second, 2)


def _overtakings(W: Array) -> tuple[Array, Array, Array]:
    """For each label: the bearings at which its rank changes, the change, and its rank at bearing 0."""
    k = len(W)
    rivals = (W[None] - W[:, None])[~np.eye(k, dtype=bool)].reshape(k, k - 1, 2)
    # Both labels of a pair must place their tie at the very same bearing, so orient the pair first.
    sign = np.where(np.arange(k - 1) >= np.arange(k)[:, None], 1, -1)
    ahead = np.arctan2(-sign * rivals[..., 0], sign * rivals[..., 1]) % TURN
    behind = (ahead + np.pi) % TURN
    changes = np.hstack([sign, -sign])
    return np.hstack([ahead, behind]), changes, 1 + (sign * (ahead - behind) > 0).sum(axis=1)


class RankArcs:
    """In the plane, every arc on which some label's rank differs between W and V. It costs k² log k."""

    def __init__(self, W: ArrayLike, V: ArrayLike) -> None:
        first, second = as_matrices(W, V)
        if first.shape[1] != 2:
            raise ValueError(f"exact top-r disagreement needs d ≤ 2, not {first.shape[1]}; estimate instead")
        self.k = len(first)
        (at_w, by_w, from_w), (at_v, by_v, from_v) = _overtakings(first), _overtakings(second)
        bearings = np.hstack([np.zeros((self.k, 1)), at_w, at_v])
        order = bearings.argsort(axis=1, kind="stable")
        in_w, in_v = (
            np.take_along_axis(np.column_stack(changes), order, axis=1).cumsum(axis=1)
            for changes in ([from_w, by_w, 0 * by_v], [from_v, 0 * by_w, by_v])
        )
        starts = np.take_along_axis(bearings, order, axis=1)
        ends = np.hstack([starts[:, 1:], np.full((self.k, 1), TURN)])
        # Where a label rises another falls, so the falls alone cover every disagreement.
        falls = (in_w < in_v) & (starts < ends)
        by_start = starts[falls].argsort()
        self._starts, self._ends, self._in_w, self._in_v = (
            column[falls][by_start] for column in (starts, ends, in_w, in_v)
        )

    def arcs(self, r: int, ordered: bool = True) -> Array:
        """(arcs, 2): the disjoint ranges of bearing, within [0, 2π], on which the top r differ."""
        chosen = self._in_w <= as_count("r", r, most=self.k)
        if not ordered:
            chosen &= self._in_v > r
        starts, reach = self._starts[chosen], np.maximum.accumulate(self._ends[chosen])
        gaps = np.flatnonzero(starts[1:] > reach[:-1])
        return np.column_stack([np.append(starts[:1], starts[gaps + 1]), np.append(reach[gaps], reach[-1:])])

    def mass(self, r: int, ordered: bool = True) -> float:
        return float(np.diff(self.arcs(r, ordered)).sum() / TURN)


class _Points:
    """Points at which to compare W and V. Where the pairs' wedges are thin, only points in them."""

    def __init__(self, W: Array, V: Array) -> None:
        self._W, self._V, self._pairs = W, V, pairs(len(W))
        self._wedges = Wedges(pair_normals(W), pair_normals(V))
        thin = 0 < self._wedges.mass < THIN
        self.method = "wedges" if thin else "count"
        self.width, self.ceiling = (self._wedges.width, self._wedges.mass) if thin else (W.shape[1], 1.0)

    def compare(self, gaussians: Array, deepest: int) -> tuple[Array, Array, Array]:
        """The points, and (n, deepest) whether each counts against the ordered top r, and the set."""
        if self.method == "count":
            return gaussians, *self._differences(gaussians, deepest)[:2]
        wedge, X = self._wedges.draw(gaussians)
        first, second = (labels[wedge] for labels in self._pairs)
        # Sorting is the costly part, and a pair far down W's ranking cannot count.
        scores, rows = X @ self._W.T, np.arange(len(X))
        level = np.maximum(scores[rows, first], scores[rows, second])
        near = np.flatnonzero((scores > level[:, None]).sum(axis=1) < deepest)
        ordered, as_set, rivals = self._differences(X[near], deepest)
        # A point may lie in many wedges: it counts only for the rivals for its first disputed place.
        own = (rivals.min(axis=1) == first[near]) & (rivals.max(axis=1) == second[near])
        counts = np.zeros((2, len(X), deepest), dtype=bool)
        counts[:, near[own]] = ordered[own], as_set[own]
        return X, counts[0], counts[1]

    def _differences(self, X: Array, deepest: int) -> tuple[Array, Array, Array]:
        by_w, by_v = (np.argsort(-X @ weights.T, axis=1) for weights in (self._W, self._V))
        disputed = (by_w != by_v)[:, :deepest]
        rows, place = np.arange(len(X)), disputed.argmax(axis=1)
        place_in_v = np.empty_like(by_v)
        place_in_v[rows[:, None], by_v] = np.arange(by_v.shape[1])
        lowest = np.maximum.accumulate(place_in_v[rows[:, None], by_w[:, :deepest]], axis=1)
        rivals = np.column_stack([by_w[rows, place], by_v[rows, place]])
        return np.logical_or.accumulate(disputed, axis=1), lowest > np.arange(deepest), rivals


def top_r_stream(W: ArrayLike, V: ArrayLike, r: int, seed: Seed = None) -> Stream:
    """A running estimate of the ordered disagreement for one r."""
    first, second = as_matrices(W, V)
    r, points = as_count("r", r, most=len(first)), _Points(first, second)

    def draw(gaussians: Array) -> Draws:
        X, ordered, _ = points.compare(gaussians, r)
        return Draws(ordered[:, -1].astype(float), X[:, None], ordered[:, -1:])

    return Stream(Sampler(points.method, draw, points.width, len(first), points.ceiling), seed)


def top_r_masses(
    W: ArrayLike, V: ArrayLike, rs: Iterable[int] | None = None, seed: Seed = None, samples: int = 20_000
) -> TopR:
    """The Gaussian mass of top-r disagreement for each r (all, by default): exact in the plane."""
    first, second = as_matrices(W, V)
    k, d = first.shape
    depths = [as_count("r", r, most=k) for r in (range(1, k + 1) if rs is None else rs)]
    if d == 2:
        arcs = RankArcs(first, second)
        return TopR(*([Estimate.exactly(arcs.mass(r, ordered)) for r in depths] for ordered in (True, False)))
    points, deepest = _Points(first, second), max(depths, default=1)
    counts = np.zeros((2, deepest))
    for gaussians in gaussian_batches(
        generator(seed, "geometry"), as_count("samples", samples), points.width, k
    ):
        counts += [differs.sum(axis=0) for differs in points.compare(gaussians, deepest)[1:]]
    return TopR(*(shares(row[np.array(depths, dtype=int) - 1], samples, points.ceiling) for row in counts))


def margins(W: Array, V: Array, X: Array, r: int) -> Array:
    """(n, 2): the narrowest lead that W's ordered top r rests on, in W's scores and then in V's.

    The second is negative exactly where the matrices disagree.
    """
    order = np.argsort(-X @ W.T, axis=1)
    behind = np.arange(1, len(W))
    ahead = np.minimum(behind - 1, r - 1)
    scores = [np.take_along_axis(X @ weights.T, order, axis=1) for weights in (W, V)]
    return np.column_stack([(each[:, ahead] - each[:, behind]).min(axis=1) for each in scores])


def kendall_stream(W: ArrayLike, V: ArrayLike, seed: Seed = None) -> Stream:
    """A running mean of the Kendall distance at Gaussian points, to set beside Lemma 2's angles."""
    first, second = as_matrices(W, V)
    k, d = first.shape

    def draw(X: Array) -> Draws:
        by_w, by_v = (
            ranks_from_scores(X @ weights.T).astype(np.min_scalar_type(k)) for weights in (first, second)
        )
        distances = (pair_labels(by_w) != pair_labels(by_v)).mean(axis=1)
        return Draws(distances, X[:, None], distances[:, None] > 0)

    return Stream(Sampler("count", draw, width=d, cost=k * k // 2), seed)
