"""The cone program in the plane: feasible, accurate, and quick to solve (Appendix A.2)."""

import numpy as np

from lsr.checks import Array
from lsr.learn.cones import half_angle, incidence, normalised, phi_of
from lsr.learn.ellipsoid import MARGIN, Cut, ellipsoid_steps
from lsr.plane import directions
from lsr.proofs.halfspaces import kendall_error, pair_errors
from lsr.proofs.sides import Sides
from lsr.rankings import angle_distance, pair_normals


def bearings(vectors: Array) -> Array:
    return np.arctan2(vectors[..., 1], vectors[..., 0])


def least_phi(W: Array, normals: Array) -> float:
    """The least φ at which W, with distinct rows, meets every constraint."""
    return float(np.clip(1 - np.vecdot(pair_normals(W), normals).min(), 0, 2))


def paper_phi(truth: Array, normals: Array) -> float:
    """The paper's 2(cε)², with c = π and ε the largest error of a halfspace."""
    return float(2 * (np.pi * pair_errors(truth, normals).max()) ** 2)


def truth_is_feasible(truth: Array, normals: Array) -> Sides:
    return Sides(least_phi(truth, normals), paper_phi(truth, normals))


def solution_is_close(truth: Array, normals: Array, W: Array) -> Sides:
    """The triangle inequality, for the narrowest cones that hold W."""
    reach = half_angle(least_phi(W, normals)) + np.pi * pair_errors(truth, normals).max()
    return Sides(angle_distance(W, truth), reach)


def zero_is_far(truth: Array, normals: Array) -> Sides:
    """Claim 5(2) as printed, at the solution W = 0: its Kendall error, and what the proof promises."""
    promised = half_angle(paper_phi(truth, normals)) / np.pi + pair_errors(truth, normals).max()
    return Sides(kendall_error(truth, np.zeros_like(truth)), promised)


class Ball:
    """A ball of solutions round the truth, when each cone is `slack` radians wider than the worst error.

    The truth is scaled to norm ½, which leaves the ball room inside ‖W‖ ≤ 1.
    """

    def __init__(self, truth: Array, normals: Array, slack: float) -> None:
        self.normals, self.centre = normals, normalised(truth) / 2
        self.differences = incidence(len(truth)) @ self.centre
        self.half_angle = np.pi * pair_errors(truth, normals).max() + slack
        self.gap = float(np.linalg.norm(self.differences, axis=1).min())
        self.radius = self.gap * np.sin(slack) / np.sqrt(2)

    def room(self) -> float:
        """The Frobenius distance from the centre to the nearest wall of the feasible set."""
        turn = np.pi / 2 - self.half_angle
        walls = directions(bearings(self.normals)[:, None] + [turn, -turn])
        return float(np.clip(np.vecdot(walls, self.differences[:, None]).min() / np.sqrt(2), 0, 0.5))

    def cuts(self) -> list[Cut]:
        return list(ellipsoid_steps(self.normals, phi_of(self.half_angle)))

    def most_cuts(self) -> float:
        """A cut leaves at most exp(−1/(2n + 2)) of the volume. The solver moves each cone by MARGIN."""
        n = self.centre.size
        return float(2 * n * (n + 1) * np.log(1 / (self.radius - MARGIN)))


def free_turns(truth: Array, X: Array) -> Array:
    """(pairs, 2): how far each true boundary can turn, clockwise and anticlockwise, until it hits a point."""
    ahead = (bearings(X) - bearings(pair_normals(truth))[:, None] - np.pi / 2) % np.pi
    return np.column_stack([np.pi - ahead.max(axis=1), ahead.min(axis=1)])


def fit_is_close(truth: Array, X: Array, W: Array) -> Sides:
    """Lemma 10 in the plane: a matrix that gets every point right errs only within the gaps between them."""
    return Sides(pair_errors(truth, pair_normals(W)).max(), free_turns(truth, X).max() / np.pi)


def on_grid(W: Array, bits: int) -> Array:
    return np.round(W * 2**bits) / 2**bits


def rows_stay_apart(W: Array, bits: int) -> Sides | None:
    """Corollary 1, for entries with this many binary places. None if all the rows are equal."""
    gaps = np.linalg.norm(incidence(len(W)) @ on_grid(W, bits), axis=1)
    return Sides(2.0**-bits, gaps[gaps > 0].min()) if gaps.any() else None
