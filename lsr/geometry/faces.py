"""The faces of Lemmas 16–18: F(i, j) is where labels i and j tie with fewer than r labels above them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, as_weights, generator
from lsr.geometry.bounds import HALFSPACE_AREA
from lsr.geometry.cones import parallel_pairs, widened
from lsr.geometry.estimate import Estimate, gaussian_batches, shares
from lsr.geometry.families import top_one_cone
from lsr.geometry.top_r import as_matrices
from lsr.plane import sectors
from lsr.rankings import pair_normals, pairs, unit


def rows_in_line(W: Array) -> tuple[int, int, int] | None:
    """Three rows that lie on one line, if there are any."""
    for label in range(len(W) - 2):
        normals = unit(W[label + 1 :] - W[label])
        in_line = np.vstack([parallel_pairs(normals, 1), parallel_pairs(normals, -1)]) + label + 1
        if len(in_line):
            return label, int(in_line[0, 0]), int(in_line[0, 1])
    return None


def _as_general_weights(W: ArrayLike) -> Array:
    """With three rows on a line, three labels tie at once and the faces are not defined."""
    weights = widened(as_weights("W", W), 2)
    if rows := rows_in_line(weights):
        named = "rows {}, {} and {} of W".format(*rows)
        raise ValueError(f"{named} are on one line, so their faces coincide; move one a little")
    return weights


def _above(W: Array, first: Array, second: Array, X: Array) -> Array:
    """How many labels outscore the tied pair at each point."""
    scores, rows = X @ W.T, np.arange(len(X))
    return (scores > np.maximum(scores[rows, first], scores[rows, second])[:, None]).sum(axis=1)


def _onto(normals: Array, X: Array) -> Array:
    return X - (X * normals).sum(axis=1, keepdims=True) * normals


class Rays(NamedTuple):
    """In the plane a face is at most two rays, each of area 1/(2√(2π))."""

    rivals: Array
    directions: Array
    above: Array


def _rays(W: Array, label: int) -> Rays:
    rivals = np.delete(np.arange(len(W)), label)
    along = unit(W[rivals] - W[label]) @ [[0, 1], [-1, 0]]
    rivals, directions = np.tile(rivals, 2), np.vstack([along, -along])
    return Rays(rivals, directions, _above(W, np.full(len(rivals), label), rivals, directions))


def face_rays(W: ArrayLike, label: int) -> Rays:
    """For a (k, 2) matrix, every ray on which `label` ties, with whom, and below how many others."""
    weights = _as_general_weights(W)
    if weights.shape[1] != 2:
        raise ValueError(f"faces are rays only in the plane, but W has {weights.shape[1]} columns")
    return _rays(weights, as_count("label", label, least=0, most=len(weights) - 1))


def face_sums(
    W: ArrayLike, rs: Iterable[int] | None = None, seed: Seed = None, samples: int = 40_000
) -> list[Estimate]:
    """Lemma 17's Σ Γ(F(i, j)) over i ≠ j, for each r (all, by default): exact in the plane."""
    weights = _as_general_weights(W)
    k, d = weights.shape
    wanted = [as_count("r", r, most=k) - 1 for r in (range(1, k + 1) if rs is None else rs)]
    if d == 2:
        levels = np.bincount(np.concatenate([_rays(weights, label).above for label in range(k)]), minlength=k)
        return [Estimate.exactly(rays * HALFSPACE_AREA / 2) for rays in levels.cumsum()[wanted]]
    rng, normals, (first, second) = generator(seed, "faces"), pair_normals(weights), pairs(k)
    levels = np.zeros(k, dtype=int)
    for X in gaussian_batches(rng, as_count("samples", samples), d, k):
        pair = rng.integers(len(normals), size=len(X))
        levels += np.bincount(
            _above(weights, first[pair], second[pair], _onto(normals[pair], X)), minlength=k
        )
    return shares(levels.cumsum()[wanted], samples, k * (k - 1) * HALFSPACE_AREA)


class LabelFaces(NamedTuple):
    """For a label i and each rival j: Γ(F(i, j)), and Lemma 18's Pr[j is in the top r of Q⁽ⁱ⁾x]."""

    rivals: list[int]
    areas: list[Estimate]
    chances: list[Estimate]


def label_faces(W: ArrayLike, label: int, r: int, seed: Seed = None, samples: int = 4000) -> LabelFaces:
    """Q⁽ⁱ⁾ has the unit rows along W_j − W_i. Both are exact in the plane."""
    weights = _as_general_weights(W)
    k, d = weights.shape
    label, r = as_count("label", label, least=0, most=k - 1), as_count("r", r, most=k)
    Q, rivals = unit(weights - weights[label]), np.delete(np.arange(k), label)
    if d == 2:
        rays, arcs = _rays(weights, label), sectors(pair_normals(Q))
        counts = np.bincount(rays.rivals[rays.above < r], minlength=k)[rivals]
        areas = [Estimate.exactly(count * HALFSPACE_AREA / 2) for count in counts]
        leads = _leading(arcs.middles @ Q.T, r)
        return LabelFaces(rivals.tolist(), areas, [Estimate.exactly(arcs.mean(leads[:, j])) for j in rivals])
    overlaps = Q @ Q.T
    on_face, leading = np.zeros(k), np.zeros(k)
    for X in gaussian_batches(generator(seed, "faces"), as_count("samples", samples), d, k):
        scores = X @ Q.T
        leading += _leading(scores, r).sum(axis=0)
        for rival in rivals:
            # On the hyperplane the rival's own score is exactly 0, whatever rounding makes of it.
            higher = scores > scores[:, [rival]] * overlaps[rival]
            higher[:, rival] = False
            on_face[rival] += (higher.sum(axis=1) < r).sum()
    areas = shares(on_face[rivals], samples, HALFSPACE_AREA)
    return LabelFaces(rivals.tolist(), areas, shares(leading[rivals], samples))


def _leading(scores: Array, r: int) -> Array:
    """Whether each score is among the r highest of its row."""
    return scores >= np.partition(scores, -r, axis=1)[:, [-r]]


def in_top(W: Array, label: int, r: int, X: Array) -> Array:
    """Whether each point is in Lemma 16's region, where the label is among the first r."""
    return _above(W, np.full(len(X), label), np.full(len(X), label), X) < r


def region_disagreement(
    W: ArrayLike, V: ArrayLike, label: int, r: int, seed: Seed = None, samples: int = 100_000
) -> Estimate:
    """Lemma 16's mass, where just one matrix has the label among its first r: exact in the plane."""
    first, second = as_matrices(W, V)
    k, d = first.shape
    label, r = as_count("label", label, least=0, most=k - 1), as_count("r", r, most=k)

    def differs(X: Array) -> Array:
        return in_top(first, label, r, X) != in_top(second, label, r, X)

    if d == 2:
        arcs = sectors(top_one_cone(first, label), top_one_cone(second, label))
        return Estimate.exactly(arcs.mean(differs(arcs.middles)))
    batches = gaussian_batches(generator(seed, "faces"), as_count("samples", samples), d, k)
    return shares(sum(differs(X).sum() for X in batches), samples)[0]
