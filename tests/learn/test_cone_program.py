import subprocess
import sys
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

import lsr
from lsr.learn import least_squares, solvers
from lsr.learn.cone_program import SOLVERS, Infeasible, compress, smallest_phi, solve_as_printed
from lsr.learn.cones import Deadline
from lsr.learn.ellipsoid import ellipsoid_steps
from lsr.learn.solvers import ConeProgram
from lsr.rankings import halfspace_error, pair_normals, unit

both_solvers = pytest.mark.parametrize("solver", SOLVERS)
CYCLE = np.array([[1.0, 0], [-1, 0], [1, 0]])  # v₁₂ = v₂₃ = v₃₁


def noisy(k, d, noise, seed=0):
    W = lsr.random_weights(k, d, seed)
    truth = pair_normals(W)
    return W, unit(truth + noise * np.random.default_rng(seed).normal(size=truth.shape))


def differences(W):
    return np.array([W[i] - W[j] for i, j in combinations(range(len(W)), 2)])


def check(result, v):
    """The constraints as the paper prints them, on a matrix that has not collapsed."""
    gaps = differences(result.weights)
    lengths, along = np.linalg.norm(gaps, axis=1), (gaps * v).sum(axis=1)
    assert np.linalg.norm(result.weights) == pytest.approx(1)
    assert np.abs(result.weights.sum(axis=0)).max() < 1e-12
    assert lengths.min() > 1e-6
    assert (along >= (1 - result.phi - 1e-12) * lengths).all()
    np.testing.assert_allclose(np.cos(result.angles), along / lengths, atol=1e-12)


@both_solvers
@pytest.mark.parametrize(("k", "d"), [(2, 1), (2, 3), (3, 2), (3, 9), (4, 1), (5, 2), (5, 4)])
@pytest.mark.parametrize("noise", [0, 1e-3, 0.2])
def test_answers_meet_their_constraints(solver, k, d, noise):
    _, v = noisy(k, d, noise)
    result = compress(v, solver=solver)
    check(result, v)
    assert not result.relaxed
    assert 0 < result.phi < 1


@pytest.mark.parametrize("seed", range(25))
def test_any_normals_give_a_checked_matrix(seed):
    rng = np.random.default_rng(seed)
    _, v = noisy(int(rng.integers(2, 10)), int(rng.integers(1, 5)), 10 ** rng.uniform(-7, 1), seed)
    result = compress(v)
    check(result, v)
    assert result.relaxed == (smallest_phi(v) is None) == result.status.startswith("relaxed")


@both_solvers
def test_a_given_phi_is_kept_or_refused(solver):
    _, v = noisy(5, 3, 0.1)
    least = smallest_phi(v)
    result = compress(v, 1.05 * least, solver)
    check(result, v)
    assert result.phi == 1.05 * least
    with pytest.raises(Infeasible, match="too small"):
        compress(v, 0.95 * least, solver)


def fits_in_the_plane(v, angle, k):
    """In 2-D a cone is two halfplanes, so a linear program decides."""
    edges = [np.sin(angle) * v + side * np.cos(angle) * v[:, ::-1] * [1, -1] for side in (1, -1)]
    rows = np.vstack([(differences(np.eye(k))[:, :, None] * e[:, None]).reshape(len(v), -1) for e in edges])
    return linprog(np.zeros(2 * k), -rows, -np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(8))
def test_the_smallest_phi_agrees_with_a_linear_program(seed):
    k = 4 + seed % 3
    _, v = noisy(k, 2, 0.3, seed)
    least = smallest_phi(v)
    assert fits_in_the_plane(v, np.arccos(1 - least), k)
    assert not fits_in_the_plane(v, 0.99 * np.arccos(1 - least), k)
    assert compress(v, least).angles.max() <= np.arccos(1 - least) + 1e-9


@both_solvers
def test_a_true_cycle_is_relaxed_or_refused_but_never_collapsed(solver):
    result = compress(CYCLE, solver=solver)
    check(result, CYCLE)
    assert result.relaxed
    assert smallest_phi(CYCLE) is None
    with pytest.raises(Infeasible):
        compress(CYCLE, 0.99, solver)


def test_the_printed_program_calls_a_collapsed_matrix_optimal():
    _, v = noisy(5, 2, 0.1)
    printed = solve_as_printed(v, smallest_phi(v) / 4)
    assert printed.status.startswith("optimal")
    assert np.abs(differences(printed.weights)).max() < 1e-3


@pytest.mark.parametrize(("k", "d", "n"), [(6, 2, 40), (8, 2, 1000), (4, 3, 300), (8, 5, 2000)])
def test_the_matrix_is_on_average_better_than_its_halfspaces(k, d, n):
    gains = []
    for seed in range(10):
        W = lsr.random_weights(k, d, seed)
        data = lsr.sample(W, n, seed=seed)
        v = lsr.learn_halfspaces(data.X, data.ranks)
        gains.append(halfspace_error(W, v) - lsr.expected_kendall_distance(W, compress(v).weights))
    assert np.mean(gains) > 0


def test_one_bad_pair_is_outvoted_or_left_out():
    W, v = noisy(7, 5, 0.01)
    v[3] = unit(np.roll(v[3], 1) - v[3])
    relaxed = compress(v, relax_beyond=1.0)
    assert relaxed.relaxed
    assert lsr.expected_kendall_distance(W, relaxed.weights) < 0.01
    for solver in SOLVERS:
        without = compress(v, solver=solver, trust=np.arange(len(v)) != 3)
        assert not without.relaxed
        assert lsr.angle_distance(W, without.weights) < 0.06


def test_the_fast_path_finds_the_optimum_of_the_whole_program(monkeypatch):
    _, v = noisy(6, 20, 0.02)
    whole, least = compress(v), smallest_phi(v)
    monkeypatch.setattr(solvers, "LARGE", 0)
    assert lsr.angle_distance(compress(v).weights, whole.weights) < 1e-4
    check(compress(v, 1.01 * least), v)
    check(compress(CYCLE), CYCLE)


def test_each_ellipsoid_is_smaller_and_still_holds_a_solution():
    _, v = noisy(4, 2, 0.1)
    phi = 2 * compress(v).phi
    solution, cuts = compress(v).weights / 2, list(ellipsoid_steps(v, phi))
    assert cuts[-1].pair is None
    assert all(cut.pair is not None for cut in cuts[:-1])
    assert all(after.log_volume < before.log_volume for before, after in pairwise(cuts))
    for cut in cuts:
        assert np.linalg.slogdet(cut.axes)[1] == pytest.approx(cut.log_volume, abs=1e-6)
        assert np.linalg.norm(np.linalg.solve(cut.axes, (solution - cut.centre).ravel())) <= 1
        projection = np.kron([[0, 1, 0, -1]], np.eye(2))
        np.testing.assert_allclose(cut.shadow(1, 3), projection @ cut.axes @ cut.axes.T @ projection.T)
    assert lsr.angle_distance(cuts[-1].centre, compress(v, phi, "ellipsoid").weights) < 1e-9


@both_solvers
def test_a_time_limit_is_not_mistaken_for_infeasibility(solver):
    _, v = noisy(6, 3, 0.1)
    with pytest.raises(TimeoutError):
        compress(v, solver=solver, time_limit=0)
    with pytest.raises(TimeoutError):
        smallest_phi(v, time_limit=0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"normals": [[1, 0], [0, 1]]}, "each pair"),
        ({"normals": [[1, 0], [0, 0], [0, 1]]}, "labels 0 and 2 is zero"),
        ({"normals": [[np.inf, 0]]}, "infinite"),
        ({"phi": 0}, "between 0 and 1"),
        ({"phi": 1}, "between 0 and 1"),
        ({"phi": np.nan}, "between 0 and 1"),
        ({"solver": "scs"}, "unknown solver"),
        ({"trust": [0]}, "trust"),
        ({"time_limit": "soon"}, "time_limit"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        compress(**{"normals": [[1, 0]], **change})


def test_narrowing_reuses_an_optimum_only_while_it_is_the_optimum():
    data = lsr.sample(lsr.random_weights(6, 3, seed=0), 60, seed=0)
    v = lsr.learn_halfspaces(data.X, data.ranks)
    phis = smallest_phi(v) * np.array([8, 4, 1.5, 1.1])
    for phi, W in zip(phis, ConeProgram(v, None, Deadline(None)).while_narrowing(phis), strict=True):
        assert lsr.angle_distance(W, lsr.compress(v, phi).weights) < 1e-3


def test_the_usual_case_needs_no_solver():
    code = (
        "import sys, lsr; data = lsr.sample(lsr.random_weights(6, 2, 0), 500, seed=0);"
        "lsr.compress(lsr.learn_halfspaces(data.X, data.ranks)); sys.exit('cvxpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(lsr.__file__).parents[1], check=True)


@pytest.mark.parametrize(("k", "d", "noise"), [(6, 2, 0.01), (9, 2, 0.2), (5, 6, 0.1), (12, 3, 0.3)])
def test_linear_algebra_and_the_solver_find_the_same_optimum(monkeypatch, k, d, noise):
    _, v = noisy(k, d, noise)
    quick = compress(v)
    monkeypatch.setattr(ConeProgram, "_without_cones", None)
    solved = compress(v)
    assert quick.phi == solved.phi
    np.testing.assert_allclose(quick.weights, solved.weights, atol=1e-4)


@pytest.mark.parametrize(("d", "noise"), [(1, 0), (2, 0.02), (7, 0), (7, 0.3)])
def test_conjugate_gradients_agree_with_the_direct_solve(monkeypatch, d, noise):
    _, v = noisy(14, d, noise)
    direct = compress(v)
    monkeypatch.setattr(least_squares, "MOST_DIRECT", 0)
    np.testing.assert_allclose(compress(v).weights, direct.weights, atol=1e-5)
