"""Program (1): one matrix whose row differences each lie in a cone around that pair's normal.

As printed, the program is solved by W = 0. Here the scale is fixed instead, and every answer is checked.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, one_of
from lsr.learn.cones import (
    Deadline,
    Infeasible,
    as_normals,
    as_phi,
    half_angle,
    incidence,
    phi_of,
)
from lsr.learn.solvers import NARROWEST, WIDEST_PHI, ConeProgram, run_clarabel
from lsr.rankings import angles, label_count

__all__ = ["SOLVERS", "Compression", "Infeasible", "compress", "smallest_phi", "solve_as_printed"]

SOLVERS = ("clarabel", "ellipsoid")
Cause = Literal["contradiction", "outlier", "solver"]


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
    cause: Cause | None = None
    reason: str = ""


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
    cause: Cause | None = None
    reason = ""
    if phi is not None:
        phi = as_phi(phi)
        if (W := solve(phi)) is None:
            raise Infeasible(f"φ = {phi:.3g} is too small: no matrix keeps every pair within {_degrees(phi)}")
    elif (worst := program.worst(program.reference)) > relax_beyond:
        W, cause, reason = None, "outlier", f"one pair is {np.degrees(worst):.0f}° from what the others imply"
    else:
        phi = program.roomy_phi()
        W = solve(phi)
        if W is None and phi < WIDEST_PHI:  # the guess is inside these cones, so the solver fell short
            cause, reason = "solver", f"the {solver} solver found no matrix"
        elif W is None:
            cause, reason = "contradiction", "the halfspaces contradict each other, and no φ below 1 works"
    relaxed = W is None
    if W is None or phi is None:
        W = program.relaxed()
        phi, status = phi_of(program.worst(W)), f"relaxed: {reason}, so the slack was minimised instead"
    else:
        status = f"solved: every pair is within {_degrees(phi)} of its halfspace"
    return Compression(
        W, phi, relaxed, status, deadline.elapsed(), angles(program.D @ W, program.v), cause, reason
    )


def smallest_phi(normals: ArrayLike, time_limit: float | None = None) -> float | None:
    """The least φ that `compress` accepts, to 0.5% of its angle, by bisection. None if no φ < 1 works.

    Normals that agree exactly allow any φ, and get that of the narrowest cone tried, 10⁻⁴ radians.
    """
    program = ConeProgram(as_normals(normals), None, Deadline(time_limit))
    low, high = NARROWEST, half_angle(program.roomy_phi())
    if program.deepest(phi_of(high)) is None:
        return None
    while high > 1.005 * low:
        middle = max(np.sqrt(low * high), high / 2)
        low, high = (middle, high) if program.deepest(phi_of(middle)) is None else (low, middle)
    return phi_of(high)


def solve_as_printed(normals: ArrayLike, phi: float) -> Printed:
    """What the solver returns for program (1) word for word, unchecked. Not for use as a ranker."""
    import cvxpy as cp

    v, phi = as_normals(normals), as_phi(phi)
    D = incidence(label_count(len(v)))
    W = cp.Variable((D.shape[1], v.shape[1]))
    cones = cp.SOC(cp.sum(cp.multiply(D @ W, v), axis=1), (1 - phi) * (D @ W), axis=1)
    status = run_clarabel(cp.Problem(cp.Minimize(0), [cones, cp.norm(W, "fro") <= 1]), Deadline(None))
    return Printed(np.full(W.shape, np.nan) if W.value is None else W.value, status)


def _degrees(phi: float) -> str:
    return f"{np.degrees(half_angle(phi)):.3g}°"
