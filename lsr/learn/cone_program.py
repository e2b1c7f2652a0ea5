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
    """What `compress` found.

    Attributes
    ----------
    weights : ndarray of shape (k, d)
        The matrix, with centred rows and unit Frobenius norm.
    phi : float
        No trusted pair's angle exceeds arccos(1 − φ). If `relaxed`, it is read off the worst of them, and
        may be 1 or more.
    relaxed : bool
        Whether the cones were given up.
    status : str
        The outcome as a sentence, for people to read.
    seconds : float
        The time taken.
    angles : ndarray of shape (pairs,)
        The angle between each W_i − W_j and its normal, in radians.
    cause : {"contradiction", "outlier", "solver"} or None
        Why it was relaxed: no φ below 1 works; a pair lay past `relax_beyond`; or the solver failed.
    reason : str
        The cause in words, or empty.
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
    """The solver's matrix, NaN if it gave none, and its status word."""

    weights: Array
    status: str

    @property
    def called_optimal(self) -> bool:
        return self.status in ("optimal", "optimal_inaccurate")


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

    The constraints are the paper's program (1), with the scale fixed to exclude W = 0.

    Parameters
    ----------
    normals : array-like of shape (k(k − 1)/2, d)
        A normal for each pair of labels, in the order of `numpy.triu_indices`. k is at most 300.
    phi : float, optional
        The cones' width φ, between 0 and 1. By default it is chosen by a rule of ours, and if none works
        the program is relaxed and the result says so.
    solver : {"clarabel", "ellipsoid"}
        "ellipsoid" is the paper's method, and returns the first feasible matrix that it meets. "clarabel"
        returns the feasible matrix with the least weighted squared angles, an objective that is ours.
    time_limit : float, optional
        In seconds.
    relax_beyond : float
        With an automatic φ, also relax if a pair is more radians than this from what the others imply.
    trust : array-like of shape (pairs,), optional
        A weight for each pair in the objective. A pair of weight zero has no cone.

    Returns
    -------
    Compression
        With the fields `weights`, `phi`, `angles`, `relaxed`, `cause`, `reason`, `status` and `seconds`.

    Raises
    ------
    Infeasible
        If a given `phi` is too small.
    TimeoutError
        If `time_limit` runs out.

    Examples
    --------
    >>> result = compress([[1, 0], [1, 1], [0, 1]])
    >>> result.relaxed, bool(result.angles.max() < 1e-6)
    (False, True)
    >>> compress([[1, 0], [-1, 0], [1, 0]]).cause  # 0 beats 1, 1 beats 2 and 2 beats 0
    'contradiction'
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
    return Printed(np.full(W.shape, np.nan) if W.value is None else np.asarray(W.value), status)


def _degrees(phi: float) -> str:
    return f"{np.degrees(half_angle(phi)):.3g}°"
