"""Program (1): one matrix whose row differences each lie in a cone around that pair's normal.

As printed, the program is solved by W = 0. Here the scale is fixed instead, and every answer is checked.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_floats, one_of
from lsr.learn.cones import (
    Deadline,
    Infeasible,
    as_normals,
    as_phi,
    half_angle,
    incidence,
    normalised,
    phi_of,
)
from lsr.learn.ellipsoid import ellipsoid_steps
from lsr.learn.least_squares import guess
from lsr.rankings import angles, label_count, unit

__all__ = ["SOLVERS", "Compression", "Infeasible", "compress", "smallest_phi", "solve_as_printed"]

SOLVERS = ("clarabel", "ellipsoid")
ROOM = 1.2  # the automatic half-angle, over the worst angle of the least-squares guess
NARROWEST = 1e-4  # radians; normals that agree exactly would otherwise get a cone with no interior
WIDEST_PHI = 0.999
LEAST = 1e-2  # no difference is shorter than this share of its guessed length, so none collapses


@dataclass(frozen=True)
class Compression:
    """`weights` is centred with unit Frobenius norm, and `angles` are those of W_i − W_j to v_ij.

    No trusted pair's angle exceeds arccos(1 − `phi`). If `relaxed`, `phi` is read off the worst of them,
    and may be 1 or more.
    """

    weights: Array
    phi: float
    relaxed: bool
    status: str
    seconds: float
    angles: Array


@dataclass(frozen=True)
class Printed:
    weights: Array
    status: str


def compress(
    normals: ArrayLike,
    phi: float | None = None,
    solver: str = "clarabel",
    time_limit: float | None = None,
    *,
    relax_beyond: float = np.inf,
    trust: ArrayLike | None = None,
) -> Compression:
    """Turn (pairs, d) normals into a (k, d) matrix with (W_i − W_j)·v_ij ≥ (1 − φ)‖W_i − W_j‖.

    A given `phi` that is too small raises `Infeasible`. Left out, it is chosen; if none works, or a
    pair is more than `relax_beyond` radians from what the others imply, the program is relaxed (always
    with Clarabel) and the result says so. `trust` weighs the pairs, and a pair with none has no cone.
    Running past `time_limit` seconds raises `TimeoutError`.
    """
    deadline = Deadline(time_limit)
    one_of("solver", solver, SOLVERS)
    program = ConeProgram(as_normals(normals), trust, deadline)
    solve = program.by_ellipsoid if solver == "ellipsoid" else program.by_clarabel
    if phi is not None:
        phi = as_phi(phi)
        if (W := solve(phi)) is None:
            raise Infeasible(f"φ = {phi:.3g} is too small: no matrix keeps every pair within {_degrees(phi)}")
    elif (worst := program.worst(program.guess.weights)) > relax_beyond:
        W, cause = None, f"one pair is {np.degrees(worst):.0f}° from what the others imply"
    else:
        phi = program.roomy_phi()
        W, cause = solve(phi), "the halfspaces contradict each other, and no φ below 1 works"
        if W is None and phi < WIDEST_PHI:  # the guess is inside these cones, so the solver fell short
            cause = f"the {solver} solver found no matrix"
    relaxed = W is None
    if W is None or phi is None:
        W = program.relaxed()
        phi, status = phi_of(program.worst(W)), f"relaxed: {cause}, so the slack was minimised instead"
    else:
        status = f"solved: every pair is within {_degrees(phi)} of its halfspace"
    return Compression(W, phi, relaxed, status, deadline.elapsed(), angles(program.D @ W, program.v))


def smallest_phi(normals: ArrayLike, time_limit: float | None = None) -> float | None:
    """The least φ that `compress` accepts, to 0.5% of its angle, by bisection. None if no φ < 1 works.

    Normals that agree exactly allow any φ, and get that of the narrowest cone tried, 10⁻⁴ radians.
    """
    program = ConeProgram(as_normals(normals), None, Deadline(time_limit))
    low, high = NARROWEST, half_angle(program.roomy_phi())
    if program.by_clarabel(phi_of(high)) is None:
        return None
    while high > 1.005 * low:
        middle = max(np.sqrt(low * high), high / 2)
        low, high = (middle, high) if program.by_clarabel(phi_of(middle)) is None else (low, middle)
    return phi_of(high)


def solve_as_printed(normals: ArrayLike, phi: float) -> Printed:
    """What the solver returns for program (1) word for word, unchecked. Not for use as a ranker."""
    import cvxpy as cp

    v, phi = as_normals(normals), as_phi(phi)
    D = incidence(label_count(len(v)))
    W = cp.Variable((D.shape[1], v.shape[1]))
    cones = cp.SOC(cp.sum(cp.multiply(D @ W, v), axis=1), (1 - phi) * (D @ W), axis=1)
    status = _solve(cp.Problem(cp.Minimize(0), [cones, cp.norm(W, "fro") <= 1]), Deadline(None))
    return Printed(np.full(W.shape, np.nan) if W.value is None else W.value, status)


class ConeProgram:
    """The program for one set of normals. Its solvers return a checked matrix, or None if they find none."""

    def __init__(self, v: Array, trust: ArrayLike | None, deadline: Deadline) -> None:
        trust = np.ones(len(v)) if trust is None else as_floats("trust", trust)
        if trust.shape != (len(v),) or not (np.isfinite(trust).all() and trust.min() >= 0 < trust.max()):
            raise ValueError(f"trust must be {len(v)} finite numbers ≥ 0, one for each pair, not all zero")
        self.v, self.D, self.deadline = v, incidence(label_count(len(v))), deadline
        self.trusted, self.guess = trust > 0, guess(v, trust)
        # The unit of the misses. With a smaller one, the solver fails on normals that agree exactly.
        self.size = max(float(np.median(self.guess.angles)), 1e-2)
        # Nothing is gained outside the span of the normals, which is smaller when d > pairs.
        self.basis = np.linalg.qr(v.T)[0].T if v.shape[1] > len(v) else np.eye(v.shape[1])

    def worst(self, W: Array) -> float:
        return float(angles(self.D @ W, self.v)[self.trusted].max())

    def roomy_phi(self) -> float:
        """A φ whose cones hold the guess with room to spare, or else the widest."""
        return min(phi_of(np.clip(ROOM * self.worst(self.guess.weights), NARROWEST, np.pi / 2)), WIDEST_PHI)

    def by_clarabel(self, phi: float) -> Array | None:
        """Of the matrices inside the cones, the one with the least weighted squared angles."""
        problem, W, sine = self._within_cones
        sine.value = np.sin(half_angle(phi)) * (1 - 1e-4)  # a hair's breadth for the solver's tolerance
        return self._answer(problem, W, phi)

    def by_ellipsoid(self, phi: float) -> Array | None:
        """The first centre that is inside every cone."""
        try:
            for cut in ellipsoid_steps(self.v, phi, self.trusted):
                self.deadline.check()
                centre = cut.centre
        except Infeasible:
            return None
        return self._checked(centre, phi)

    def relaxed(self) -> Array:
        """No cones: every pair gets the slack that it needs, and only the cost keeps the slack small."""
        import cvxpy as cp

        W, t, _, cost, constraints = self._distances()
        # The normals cannot fix the scale here, as they may cancel out, so the guess does.
        gaps = unit(self.D @ self.guess.weights @ self.basis.T)
        along = cp.sum(cp.multiply(self.D @ W, gaps / self.guess.lengths[:, None]), axis=1)
        constraints += [t >= 0, along >= LEAST, cp.sum(along) >= len(gaps)]
        weights = self._answer(cp.Problem(cost, constraints), W, None)
        if weights is None:
            raise Infeasible("the solver found no usable matrix, even for the relaxed cone program")
        return weights

    @cached_property
    def _within_cones(self) -> tuple[Any, Any, Any]:
        """Compiled once for every φ. A point within t·sin α of t·v is in the cone of half-angle α."""
        import cvxpy as cp

        (W, t, r, cost, constraints), sine = self._distances(), cp.Parameter()
        inside = cp.multiply(self.trusted, r) <= sine / self.size * t
        return cp.Problem(cost, [*constraints, inside, t >= LEAST, cp.sum(t) >= t.size]), W, sine

    def _distances(self) -> tuple[Any, Any, Any, Any, list[Any]]:
        """W; t and r with ‖(W_i − W_j)/length − t·v‖ ≤ size·r; the cost; and those constraints."""
        import cvxpy as cp

        v, D = self.v @ self.basis.T, self.D / self.guess.lengths[:, None]
        # Only differences matter, so the last row is held at zero.
        W, t, r = cp.Variable((D.shape[1], v.shape[1])), cp.Variable(len(v)), cp.Variable(len(v))
        miss = (D / self.size) @ W - cp.multiply(t[:, None], v / self.size)
        cost = cp.quad_form(r, np.diag(self.guess.importance), assume_PSD=True)
        return W, t, r, cp.Minimize(cost), [cp.SOC(r, miss, axis=1), W[-1] == 0]

    def _answer(self, problem: Any, W: Any, phi: float | None) -> Array | None:
        solved = _solve(problem, self.deadline) != "failed" and W.value is not None
        return self._checked(W.value @ self.basis, phi) if solved else None

    def _checked(self, W: Array, phi: float | None) -> Array | None:
        """Solvers call a collapsed matrix optimal, so their word is not taken."""
        W = normalised(W)
        apart = np.linalg.norm(self.D @ W, axis=1).min() > 1e-7
        return W if apart and (phi is None or self.worst(W) <= half_angle(phi)) else None


def _solve(problem: Any, deadline: Deadline) -> str:
    import cvxpy as cp

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Solution may be inaccurate")  # the answer is checked anyway
            problem.solve(cp.CLARABEL, time_limit=deadline.check(), warm_start=False, max_threads=1)
    except cp.SolverError:
        return "failed"
    finally:
        deadline.check()
    return str(problem.status)


def _degrees(phi: float) -> str:
    return f"{np.degrees(half_angle(phi)):.3g}°"
