"""From cones to the top r places (Appendices B and C), exactly in the plane, and by counting beyond."""

from typing import NamedTuple

import numpy as np

from lsr.checks import Array, generator
from lsr.geometry import bounds, exact
from lsr.geometry.estimate import Estimate, shares
from lsr.geometry.families import top_one_cone
from lsr.geometry.top_r import RankArcs
from lsr.plane import Sectors, directions, sectors
from lsr.proofs.sides import Sides
from lsr.rankings import angle_distance, pair_normals, pairs, ranks_from_scores, unit

RAY_AREA = bounds.HALFSPACE_AREA / 2
TIE = 1e-13
NUDGE = 1e-5


def general_position(W: Array) -> Array:
    """W itself, unless two rows are equal or three are on a line. Then each row is moved by about NUDGE."""
    gaps = (W[:, None] - W) @ [1, 1j]
    triangles = np.abs((gaps[:, :, None] * gaps[:, None].conj()).imag)
    i, j, m = np.indices(triangles.shape)
    if (np.abs(gaps[pairs(len(W))]) > 1e-9).all() and (triangles[(i < j) & (j < m)] > 1e-9).all():
        return W
    return W + NUDGE * directions(np.arange(len(W)) ** 1.5 + 1)


def rotated(W: Array, theta: float) -> Array:
    return W @ directions(np.array([theta, theta + np.pi / 2]))


def ranks_by_sector(W: Array, V: Array) -> tuple[Sectors, Array, Array]:
    arcs = sectors(pair_normals(W), pair_normals(V))
    return arcs, ranks_from_scores(arcs.middles @ W.T), ranks_from_scores(arcs.middles @ V.T)


def changes(first: Array, second: Array, r: int, ordered: bool = True) -> Array:
    """(n, k): whether a label's place within the top r differs, or only whether it is among them."""
    if ordered:
        return np.minimum(first, r + 1) != np.minimum(second, r + 1)
    return (first <= r) != (second <= r)


def first_place(W: Array, V: Array) -> Sides:
    """The proof of Lemma 3: top-1 disagreement, and the sum of k cone disagreements."""
    cones = sum(exact.disagreement(top_one_cone(W, label), top_one_cone(V, label)) for label in range(len(W)))
    return Sides(RankArcs(W, V).mass(1), cones)


def label_by_label(W: Array, V: Array, r: int, printed: bool = False) -> Sides:
    """The first step of Lemma 15. As printed, it asks only whether each label is among the top r."""
    arcs, first, second = ranks_by_sector(W, V)
    total = arcs.mean(changes(first, second, r, not printed).sum(axis=1))
    return Sides(RankArcs(W, V).mass(r), total if printed else total / 2)


class Ties(NamedTuple):
    """The k(k − 1) rays on which two labels tie, and how many labels outscore them there."""

    first: Array
    second: Array
    bearings: Array
    above: Array

    def areas(self, r: int) -> Array:
        """(k, k): Γ(Fᵢʲ)."""
        k = self.second.max() + 1
        table = np.zeros((k, k))
        np.add.at(table, (self.first, self.second), RAY_AREA * (self.above < r))
        return table + table.T


def ties(W: Array) -> Ties:
    along = pair_normals(W) @ [[0, 1], [-1, 0]]
    rays, (first, second) = np.vstack([along, -along]), np.tile(pairs(len(W)), 2)
    scores = rays @ W.T
    above = (scores > scores[np.arange(len(rays)), first, None] + TIE).sum(axis=1)
    return Ties(first, second, np.arctan2(rays[:, 1], rays[:, 0]), above)


def areas_by_rank(W: Array, r: int) -> Array:
    """(k, k): at [j, i], Γ(Fᵢʲ) by the words of Lemma 16, "j is in the top r", with ties broken by label.

    `Ties.areas` is by the paper's set T, in which every tied label counts. Unless three rows are on a line,
    they differ only on the ties for place r.
    """
    rays, table = ties(W), np.zeros((len(W), len(W)))
    ranks = ranks_from_scores((directions(rays.bearings) @ W.T).round(12))
    for label, rival in [(rays.first, rays.second), (rays.second, rays.first)]:
        np.add.at(table, (label, rival), RAY_AREA * (ranks[np.arange(len(ranks)), label] <= r))
    return table


def region_growth(W: Array, V: Array, label: int, r: int, areas: Array | None = None) -> Sides:
    """Lemma 16 for the label's place within the top r, against its right side without the constant."""
    arcs, first, second = ranks_by_sector(W, V)
    growth = sum(map(bounds.paper_face_growth, (ties(W).areas(r) if areas is None else areas)[label]))
    return Sides(arcs.mean(changes(first, second, r)[:, label]), angle_distance(W, V) * growth)


def fanned_slope(rivals: int, r: int, theta: float = 0.1, samples: int = 20_000) -> Estimate:
    """The mass on which label 0's place within the top r changes, over θ, in `rivals` + 1 dimensions.

    Its rivals' rows lie on one ray from it, and each then tilts by θ along an axis of its own.
    """
    lengths = np.arange(rivals + 1)[:, None]
    W = lengths * np.eye(1, rivals + 1)
    V = np.cos(theta) * W + np.sin(theta) * lengths * np.eye(rivals + 1)
    X = generator(0, "fan").standard_normal((samples, rivals + 1))
    first, second = (1 + (X @ each.T > 0).sum(axis=1) for each in (W, V))
    return shares(changes(first, second, r).sum(), samples, 1 / theta)[0]


def seen_from(W: Array, label: int) -> Array:
    """Lemma 18's Q: the unit vectors from this label's row to the others."""
    return unit(W - W[label])


def face_by_chance(W: Array, i: int, j: int, r: int) -> Sides:
    """Lemma 18."""
    arcs, ranks, _ = ranks_by_sector(*[seen_from(W, i)] * 2)
    return Sides(ties(W).areas(r)[i, j], 2 * arcs.mean(ranks[:, j] <= r))


def all_faces(W: Array, r: int) -> Sides:
    """Lemma 17. Where three labels tie at once, each pair's face counts, as in the paper's T."""
    return Sides(ties(W).areas(r).sum(), bounds.paper_face_sum(len(W), r))


def all_faces_by_rank(W: Array, r: int) -> Sides:
    return Sides(areas_by_rank(W, r).sum(), bounds.paper_face_sum(len(W), r))


def paper_growth(W: Array, V: Array, r: int) -> Sides:
    """Lemma 15, against its right side without the constant."""
    return Sides(RankArcs(W, V).mass(r), bounds.paper_top_r_growth(len(W), r) * angle_distance(W, V))


def explicit_bound(W: Array, V: Array, r: int) -> Sides:
    return Sides(RankArcs(W, V).mass(r), bounds.top_r_slope(len(W), r) * angle_distance(W, V))


def end_levels(bearings: Array) -> tuple[Array, Array]:
    """(m, 2) each: the ends of the half-circles vᵢ·x < 0, and how many of the others cover each end."""
    ends = bearings[:, None] + [np.pi / 2, -np.pi / 2]
    return ends, (directions(ends) @ directions(bearings).T < -1e-12).sum(axis=2)


def filled_hyperplanes(bearings: Array, r: int) -> Sides:
    """Σ pᵢ ≤ min(2r − 1, m), for normals of which no two are parallel. Each ray is half a line."""
    return Sides((end_levels(bearings)[1] < r).sum() / 2, min(2 * r - 1, len(bearings)))
