"""The cone program as the solvers see it, and the check that each of their answers has to pass.

The cones are the paper's. The cost is ours, and the ellipsoid method does not use it.
With u = (W_i − W_j)/(its guessed length), and numbers t and r for each pair:

    minimise    Σ importance·(r² + damping·(t − 1)²)
    subject to  ‖u − t·v‖ ≤ r ≤ t·sin α,   t ≥ LEAST,   mean of t ≥ 1

A point within t·sin α of t·v lies in the cone of half-angle α = arccos(1 − φ). The bounds on t only fix the
scale: any matrix with distinct rows inside the cones meets them once it is multiplied by enough.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_floats
from lsr.learn.cones import Deadline, Infeasible, half_angle, incidence, normalised, phi_of
from lsr.learn.ellipsoid import ellipsoid_steps
from lsr.learn.least_squares import Squares, guess
from lsr.rankings import angles, label_count, unit

ROOM = 1.2  # the automatic half-angle, over the worst angle of the least-squares matrix
NARROWEST = 1e-4  # radians; normals that agree exactly would otherwise get a cone with no interior
WIDEST_PHI = 0.999
LEAST = 1e-2
LARGE = 2000  # pairs × dimensions from which the solver is slow, and the optimum without cones sets φ
PINNED = 1e6  # times a pair's stiffness: the penalty that holds its t at LEAST
MOST_PINNINGS = 30


class ConeProgram:
    """The program for one set of normals. Its solvers return a checked matrix, or None if they find none."""

    def __init__(self, v: Array, trust: ArrayLike | None, deadline: Deadline) -> None:
        trust = np.ones(len(v)) if trust is None else as_floats("trust", trust)
        if trust.shape != (len(v),) or not (np.isfinite(trust).all() and trust.min() >= 0 < trust.max()):
            raise ValueError(f"trust must be {len(v)} finite numbers ≥ 0, one for each pair, not all zero")
        self.v, self.D, self.deadline = v, incidence(label_count(len(v))), deadline
        self.trusted, self.guess = trust > 0, guess(v, trust)
        # r is measured in units of the typical angle. Below 0.01, the solver fails on normals that agree exactly.
        self.size = max(float(np.median(self.guess.angles)), 1e-2)
        self.large = v.size >= LARGE
        free = self._without_cones if self.large else None
        self.reference = self.guess.weights if free is None else free[0]

    def worst(self, W: Array) -> float:
        return float(angles(self.D @ W, self.v)[self.trusted].max())

    def roomy_phi(self) -> float:
        """A φ whose cones hold the least-squares matrix with room to spare, or else the widest."""
        return min(phi_of(np.clip(ROOM * self.worst(self.reference), NARROWEST, np.pi / 2)), WIDEST_PHI)

    def by_clarabel(self, phi: float) -> Array | None:
        """Of the matrices inside the cones, the one of least cost. Only an active cone needs the solver."""
        self.deadline.check()
        sine = np.sin(half_angle(phi)) * (1 - 1e-4)  # slightly narrower, for the solver's tolerance
        if self._without_cones is not None:
            free, needed_sine = self._without_cones
            if self.worst(free) <= half_angle(phi) and (self.large or needed_sine <= sine):
                return free
        import cvxpy as cp

        W, t, r, cost, constraints = self._distances()
        constraints += [cp.multiply(self.trusted, r) <= sine / self.size * t, t >= LEAST, cp.sum(t) >= t.size]
        weights = self._answer(cp.Problem(cost, constraints), W, phi)
        return self.deepest(phi) if weights is None else weights

    def while_narrowing(self, phis: Iterable[float]) -> Iterator[Array | None]:
        """`by_clarabel` for falling φ. An optimum that still fits narrower cones is their optimum too."""
        W = None
        for phi in phis:
            if W is None or self.worst(W) > half_angle(phi):
                W = self.by_clarabel(phi)
            yield W

    def deepest(self, phi: float) -> Array | None:
        """The matrix furthest inside the cones. Less accurate, but found even where they barely meet."""
        problem, W, sine = self._margin_problem
        sine.value = np.sin(half_angle(phi))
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
        """Without r ≤ t·sin α: each pair takes the slack that it needs, and only the cost keeps it small."""
        if self.large and self._without_cones is not None:
            return self._without_cones[0]
        import cvxpy as cp

        W, t, _, cost, constraints = self._distances()
        # The normals may cancel out, as in a cycle, so the scale is fixed along the guessed differences.
        gaps = unit(self.D @ self.guess.weights @ self._basis.T)
        along = cp.sum(cp.multiply(self.D @ W, gaps / self.guess.lengths[:, None]), axis=1)
        constraints += [t >= 0, along >= LEAST, cp.sum(along) >= len(gaps)]
        weights = self._answer(cp.Problem(cost, constraints), W, None)
        if weights is None:
            raise Infeasible("the solver found no usable matrix, even for the relaxed cone program")
        return weights

    @cached_property
    def _basis(self) -> Array:
        """A basis for the rows of W. With more dimensions than pairs, the span of the normals is enough."""
        count, d = self.v.shape
        return np.linalg.qr(self.v.T)[0].T if d > count else np.eye(d)

    @cached_property
    def _margin_problem(self) -> tuple[Any, Any, Any]:
        """The program of `deepest`. It is bounded and feasible for every φ, so it is compiled only once."""
        import cvxpy as cp

        (W, t, r, _, constraints), sine, margin = self._distances(), cp.Parameter(), cp.Variable()
        constraints += [cp.multiply(self.trusted, r) + margin <= sine / self.size * t, cp.sum(t) == t.size]
        return cp.Problem(cp.Maximize(margin), constraints), W, sine

    def _distances(self) -> tuple[Any, Any, Any, Any, list[Any]]:
        """W, t, r, the cost, and the constraints ‖u − t·v‖ ≤ r."""
        import cvxpy as cp

        v, D = self.v @ self._basis.T, self.D / self.guess.lengths[:, None]
        W, t, r = cp.Variable((D.shape[1], v.shape[1])), cp.Variable(len(v)), cp.Variable(len(v))
        miss = (D / self.size) @ W - cp.multiply(t[:, None], v / self.size)
        importance, held = self.guess.importance, self.guess.importance * self.guess.damping / self.size**2
        cost = _squares(r, importance) + _squares(t, held) - 2 * held @ t
        return W, t, r, cp.Minimize(cost), [cp.SOC(r, miss, axis=1), W[-1] == 0]

    @cached_property
    def _without_cones(self) -> tuple[Array, float] | None:
        """The optimum with no cones, by linear algebra, and the least sin α at which it meets them.

        Where it meets them, it is the optimum of the whole program too. None if it was not found.
        """
        lengths = self.guess.lengths
        stiffness = self.guess.importance / lengths**2
        squares, pinned = Squares(self.v, stiffness), np.zeros(len(lengths), dtype=bool)
        for _ in range(MOST_PINNINGS):  # an active-set method for t ≥ LEAST
            self.deadline.check()
            damping = self.guess.damping + PINNED * pinned
            target = (self.guess.damping + PINNED * pinned * LEAST) / damping
            t = squares.lengths(damping * stiffness, target * lengths) / lengths
            if t.mean() < 1:  # add the multiple of that constraint's response which brings the mean to 1
                push = self.guess.importance.min() * damping.min() / (self.guess.importance * damping)
                response = squares.lengths(damping * stiffness, push * lengths) / lengths
                t += (1 - t.mean()) / response.mean() * response
            if np.array_equal(pinned, t < LEAST):
                break
            pinned = t < LEAST
        else:
            return None
        W = squares.matrix(t * lengths)
        r = np.linalg.norm(self.D @ W / lengths[:, None] - t[:, None] * self.v, axis=1)
        checked = self._checked(W, None)
        return None if checked is None else (checked, float((r / t)[self.trusted].max()))

    def _answer(self, problem: Any, W: Any, phi: float | None) -> Array | None:
        solved = run_clarabel(problem, self.deadline) != "failed" and W.value is not None
        return self._checked(W.value @ self._basis, phi) if solved else None

    def _checked(self, W: Array, phi: float | None) -> Array | None:
        """W, normalised, if its rows differ and meet the cones. A solver may call equal rows optimal."""
        W = normalised(W)
        apart = np.linalg.norm(self.D @ W, axis=1).min() > 1e-9
        return W if apart and (phi is None or self.worst(W) <= half_angle(phi)) else None


def run_clarabel(problem: Any, deadline: Deadline) -> str:
    """The solver's status. A cold start makes each answer independent of what was solved before."""
    import cvxpy as cp

    # These are the steps of `problem.solve`, which would also warn of inaccurate answers. Every answer is
    # checked anyway, and silencing the warning would change the filters of all threads.
    options = {"time_limit": deadline.check(), "max_threads": 1}
    try:
        data, chain, inverse = problem.get_problem_data(cp.CLARABEL, solver_opts=options)
        solution = chain.invert(chain.solve_via_data(problem, data, solver_opts=options), inverse)
        if solution.status in cp.settings.ERROR:
            return "failed"
        problem.unpack(solution)
    except cp.SolverError:
        return "failed"
    finally:
        deadline.check()
    return str(problem.status)


def _squares(x: Any, weights: Array) -> Any:
    """Σ weights·x²."""
    import cvxpy as cp
    from scipy.sparse import diags_array

    return cp.quad_form(x, diags_array(weights, format="csc"), assume_PSD=True)
