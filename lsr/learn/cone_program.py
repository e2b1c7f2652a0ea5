"""Program (1): one matrix whose row differences lie in a cone around each pair's normal."""

import time
import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_matrix, one_of
from lsr.learn.cones import Infeasible, half_angle, incidence, normalised, phi_of
from lsr.learn.ellipsoid import ellipsoid_steps
from lsr.rankings import angles, label_count, unit

__all__ = ["Compression", "Infeasible", "compress", "smallest_phi", "solve_as_printed"]
SOLVERS = ("clarabel", "ellipsoid")


@dataclass(frozen=True)
class Compression:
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


def _solve(v: Array, angle: float, relax: bool = False) -> Array | None:
    import cvxpy as cp

    D = incidence(label_count(len(v)))
    W, t = cp.Variable((D.shape[1], v.shape[1])), cp.Variable(len(v))
    slack = cp.Variable(len(v), nonneg=True) if relax else np.zeros(len(v))
    cones = cp.SOC(np.sin(angle) * t + slack, D @ W - cp.multiply(t[:, None], v), axis=1)
    problem = cp.Problem(cp.Minimize(cp.sum(slack)), [cones, t >= 1, cp.sum(W, axis=0) == 0])
    try:
        with warnings.catch_warnings(action="ignore"):
            problem.solve(cp.CLARABEL)
    except cp.SolverError:
        return None
    if W.value is None:
        return None
    fits = (angles(D @ W.value, v) <= angle * (1 + 1e-6)).all()
    return normalised(W.value) if relax or fits else None


def compress(
    normals: ArrayLike, phi: float | None = None, solver: str = "clarabel", time_limit: float | None = None
) -> Compression:
    start = time.perf_counter()
    v = unit(as_matrix("normals", normals))
    D = incidence(label_count(len(v)))
    chosen = phi if phi is not None else smallest_phi(v)
    if phi is None and chosen is not None:
        chosen = phi_of(min(1.5 * half_angle(chosen), (half_angle(chosen) + np.pi / 2) / 2))
    if chosen is None:
        W = _solve(v, 0.1, relax=True)
    elif one_of("solver", solver, SOLVERS) == "ellipsoid":
        W = normalised(list(ellipsoid_steps(v, chosen))[-1].centre)
    else:
        W = _solve(v, half_angle(chosen))
    if W is None:
        raise Infeasible(f"φ = {phi} is too small")
    status = "relaxed" if chosen is None else "solved"
    seconds = time.perf_counter() - start
    return Compression(W, chosen or phi_of(0.1), chosen is None, status, seconds, angles(D @ W, v))


def smallest_phi(normals: ArrayLike, time_limit: float | None = None) -> float | None:
    v = unit(as_matrix("normals", normals))
    low, high = 1e-4, 1.56
    if _solve(v, high) is None:
        return None
    while high > 1.02 * low:
        middle = (low * high) ** 0.5
        low, high = (middle, high) if _solve(v, middle) is None else (low, middle)
    return phi_of(high)


def solve_as_printed(normals: ArrayLike, phi: float) -> Printed:
    import cvxpy as cp

    v = unit(as_matrix("normals", normals))
    D = incidence(label_count(len(v)))
    W = cp.Variable((D.shape[1], v.shape[1]))
    cones = cp.SOC(cp.sum(cp.multiply(D @ W, v), axis=1), (1 - phi) * D @ W, axis=1)
    problem = cp.Problem(cp.Minimize(0), [cones, cp.norm(W, "fro") <= 1])
    problem.solve(cp.CLARABEL)
    return Printed(np.asarray(W.value), problem.status)
