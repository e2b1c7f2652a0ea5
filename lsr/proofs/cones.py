"""From one turning face to √log k (Section 4, Appendix B), exactly, in two and three dimensions."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import gammaincc, ndtri

from lsr.checks import Array
from lsr.geometry import bounds, exact
from lsr.plane import directions
from lsr.proofs.sides import Sides
from lsr.rankings import angles, unit


@dataclass(frozen=True)
class Face:
    """A sector of the plane x₃ = 0, at most π wide. Its normal is e₃, and turns toward q = e₁."""

    middle: float
    width: float

    @property
    def area(self) -> float:
        return self.width / (2 * np.pi) ** 1.5

    def cone(self, theta: float = 0.0) -> Array:
        """A cone that stands on this face and widens upward, with the face turned by θ."""
        inward = directions(self.middle + np.array([-1, 1, 0]) * (np.pi - self.width) / 2)
        return np.vstack([[np.sin(theta), 0, np.cos(theta)], unit(np.column_stack([inward, [0.5] * 3]))])

    def rate(self, beyond: float = 0.0) -> float:
        """The integral of |q·x| over the part of the face where it exceeds `beyond`.

        With no cut this is the mass that the face sweeps per radian. Along a ray it has a closed form.
        """
        nodes, weights = np.polynomial.legendre.leggauss(48)
        start, end = self.middle - self.width / 2, self.middle + self.width / 2
        kinks = np.pi / 2 * np.arange(np.ceil(start / (np.pi / 2)), end / (np.pi / 2))
        total = 0.0
        for low, high in pairwise([start, *kinks, end]):
            lean = np.abs(np.cos(low + (high - low) * (nodes + 1) / 2))
            total += (high - low) / 2 * weights @ (lean * gammaincc(1.5, (beyond / lean) ** 2 / 2))
        return float(total / (4 * np.pi))

    def tail(self, xi: float) -> Sides:
        """Claim 4."""
        return Sides(self.rate(xi), bounds.tail_area(xi))

    def cut_bound(self, xi: float) -> float:
        return xi * self.area + bounds.tail_area(xi)

    def cut(self, xi: float) -> Sides:
        """Claim 3's rate, against the near part plus the tail."""
        return Sides(self.rate(), self.cut_bound(xi))

    def paper_cut(self) -> float:
        return float(np.sqrt(2 * np.log1p(1 / self.area)))

    def finite_turn(self, theta: float) -> Sides:
        """Claim 3 as printed, with c = √2. At a face of no area the right side is 0 whatever c is."""
        return Sides(
            exact.disagreement(self.cone(), self.cone(theta)), theta * bounds.one_face_slope(self.area)
        )


def cone_around_pole(feet: Array) -> Array:
    """The normals of a cone round e₃, from where each face comes nearest to e₃, seen from above."""
    reach = np.clip(np.linalg.norm(feet, axis=1, keepdims=True), 0.02, 1)
    return np.hstack([-directions(np.arctan2(feet[:, 1], feet[:, 0])) * np.sqrt(1 - reach**2), reach])


def total_area(V: Array) -> Sides:
    """Lemma 5."""
    return Sides(exact.face_areas(V).sum(), bounds.NAZAROV_AREA)


def one_at_a_time(V: Array, U: Array) -> list[Array]:
    """The cones on the way from V to U, with one more normal taken from U each time."""
    return [np.vstack([U[:done], V[done:]]) for done in range(len(V) + 1)]


def face_by_face(V: Array, U: Array) -> Sides:
    """The triangle inequality in the proof of Lemma 4."""
    slivers = sum(exact.disagreement(*pair) for pair in pairwise(one_at_a_time(V, U)))
    return Sides(exact.disagreement(V, U), slivers)


def cone_bound(V: Array, U: Array) -> Sides:
    """Lemma 4 with our constants."""
    slope = min(bounds.cone_slope(len(V)), bounds.dimension_slope(V.shape[1]))
    return Sides(exact.disagreement(V, U), slope * angles(V, U).max())


def fanned_copies(k: int, nudge: float) -> Array:
    """k copies of the normal e₃, each moved by `nudge` radians in a direction of its own."""
    return np.column_stack([np.sin(nudge) * directions(2 * np.pi * np.arange(k) / k), [np.cos(nudge)] * k])


def nudging_is_cheap(k: int, nudge: float) -> Sides:
    return Sides(exact.disagreement(fanned_copies(k, 0), fanned_copies(k, nudge)), k * nudge / np.pi)


def faces_counted_apart(V: Array) -> Sides:
    """Σ Γ(Fᵢ) ≤ 1 as the proof of Lemma 13 uses it: each normal's face is all of the cone in its plane."""
    areas = [exact.face_areas(np.roll(V, -face, axis=0))[0] for face in range(len(V))]
    return Sides(sum(areas), bounds.NAZAROV_AREA)


def shares_between(dividers: Array) -> Array:
    """The widths into which dividers in [0, 1] cut the line from 0 to the last of them."""
    return np.diff(np.sort(dividers), prepend=0)


def concavity(areas: Array) -> Sides:
    return Sides(sum(map(bounds.paper_face_growth, areas)), bounds.entropy_sum(len(areas)))


def printed_entropy(areas: Array) -> Sides:
    """Σ a·ln(1/a) ≤ ln k, which the paper claims whenever Σ a ≤ 1."""
    positive = areas[areas > 0]
    return Sides(-(positive * np.log(positive)).sum(), np.log(len(areas)))


def fastest_rates(shares: Array) -> Array:
    """What faces sweep per radian if they fill these shares of their hyperplanes, where |q·x| is largest."""
    return np.exp(-(ndtri(shares / 2) ** 2) / 2) / np.pi


def fastest_sweep(shares: Array, filled: float) -> Sides:
    return Sides(fastest_rates(shares).sum(), bounds.crowd_slope(len(shares), filled))


def wall_bearings(start: Array, end: Array) -> Array:
    """(moments, 2): the two walls of a cone in the plane, at every moment when one may change its speed.

    The normals' bearings move evenly from `start` to `end`, and all lie within less than half a turn.
    """
    speed = end - start
    with np.errstate(divide="ignore", invalid="ignore"):
        meetings = (start[:, None] - start) / (speed - speed[:, None])
    moments = np.unique([0, 1, *meetings[(meetings > 0) & (meetings < 1)]])
    normals = start + moments[:, None] * speed
    return np.column_stack([normals.max(axis=1) - np.pi / 2, normals.min(axis=1) + np.pi / 2])


def passes(start: Array, end: Array) -> Sides:
    """The chance that a point changes sides, and the expected number of times that a wall passes it."""
    travel = np.abs(np.diff(wall_bearings(start, end), axis=0)).sum()
    return Sides(exact.disagreement(directions(start), directions(end)), travel / (2 * np.pi))
