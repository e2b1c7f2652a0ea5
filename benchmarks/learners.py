"""Accuracy and speed of the learners, beside scikit-learn's logistic regression on each pair (the peer).

Everything runs on one thread, with default settings and `fit_intercept=False`. An error is the exact mean
Kendall distance to the clean ranking for Gaussian x; for halfspaces it is the mean over pairs, before
repair. A time is the best of a few runs. Peak memory is that of a fresh process which loads the sample and
fits it. Pass a number to start from other seeds: `python -m benchmarks.learners 100`.
"""

import multiprocessing
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cvxpy as cp
import numpy as np
from prefsampling.ordinal import mallows
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, best_seconds, report
from lsr import ImproperRanker, JointRanker, ProperRanker, compress, random_weights, sample
from lsr.checks import Array
from lsr.learn.logistic import logistic_halfspaces
from lsr.noise import Mallows
from lsr.rankings import halfspace_error, pair_labels, pair_normals, pairs

LEARNERS = {
    "peer": logistic_halfspaces,
    "halfspaces": lambda X, ranks: ImproperRanker(fit_intercept=False).fit(X, ranks).normals_,
    "proper": lambda X, ranks: pair_normals(ProperRanker(fit_intercept=False).fit(X, ranks).coef_),
    "joint": lambda X, ranks: pair_normals(JointRanker(fit_intercept=False).fit(X, ranks).coef_),
}
OURS = ("halfspaces", "proper", "joint")


def problem(d: int, k: int, n: int, noise: str, eta: float, seed: int) -> tuple[Array, Array, Array]:
    W = random_weights(k, d, seed)
    data = sample(W, n, noise, eta, seed=seed)
    return W, data.X, data.ranks


def mean_error(learner: str, *setting: object, seeds: range, sort: bool = False) -> float:
    errors = []
    for seed in seeds:
        W, X, ranks = problem(*setting, seed)
        rows = np.argsort(X[:, 0]) if sort else slice(None)
        errors.append(halfspace_error(W, LEARNERS[learner](X[rows], ranks[rows])))
    return float(np.mean(errors))


def accuracy(first: int) -> Iterator[Row]:
    seeds = range(first, first + 5)
    for noise, eta, targets in (("mallows", 0.2, (6, 10, 25)), ("wedge", 0.4, (30, 50, 100))):
        setting = (10, 10, 20_000, noise, eta)
        errors = {learner: mean_error(learner, *setting, seeds=seeds) for learner in LEARNERS}
        for learner, target in zip(OURS, targets, strict=True):
            gain = errors["peer"] / errors[learner]
            work = f"Error, {learner}: d = k = 10, N = 20,000, {noise} {eta}, 5 seeds"
            measured = f"{errors[learner]:.5f}, {gain:.1f}× below the peer's {errors['peer']:.4f}"
            yield Row(work, measured, f"{target}×", gain >= target)
    ratio = mean_error("proper", *setting, seeds=seeds, sort=True) / errors["proper"]
    yield Row(
        "Error, proper: the last setting, rows sorted by a feature", f"{ratio:.2f}× that of shuffled rows"
    )


def slopes(first: int) -> Iterator[Row]:
    sizes = 2000 * 2 ** np.arange(6)
    for learner in LEARNERS:
        seeds = range(first, first + (3 if learner == "peer" else 20))
        errors = [mean_error(learner, 5, 6, n, "mallows", 0.25, seeds=seeds) for n in sizes]
        slope = np.polyfit(np.log(sizes), np.log(errors), 1)[0]
        work = f"Slope of log error, {learner}: N = 2,000 to 64,000, d = 5, k = 6, mallows 0.25"
        target = ("−0.9 or steeper", slope <= -0.9) if learner in OURS else ()
        yield Row(f"{work}, {len(seeds)} seeds", f"{slope:.2f}".replace("-", "−"), *target)


def posterior_median(X: Array, ranks: Array, eta: float) -> Array:
    """The best possible normal for one pair in the plane, under reversal at a known η and a flat prior."""
    z = X * pair_labels(ranks)
    middle = np.arctan2(*z.sum(axis=0)[::-1])
    bearings = (np.arctan2(z[:, 1], z[:, 0]) - middle + np.pi) % (2 * np.pi) - np.pi
    # As the normal turns through the half circle around the mean, each point changes side once.
    changes = bearings - np.sign(bearings) * np.pi / 2
    order = np.argsort(changes)
    log_odds = np.r_[0, np.cumsum(np.sign(bearings[order]))] * np.log((1 - eta) / eta)
    edges = np.r_[-np.pi / 2, changes[order], np.pi / 2]
    mass = np.r_[0, np.cumsum(np.exp(log_odds - log_odds.max()) * np.diff(edges))]
    angle = middle + np.interp(mass[-1] / 2, mass, edges)
    return np.array([[np.cos(angle), np.sin(angle)]])


def near_the_limit(first: int) -> Iterator[Row]:
    n, errors = 4000, []
    for seed in range(first, first + 1000):
        W, X, ranks = problem(2, 2, n, "reversal", 0.2, seed)
        answers = LEARNERS["halfspaces"](X, ranks), posterior_median(X, ranks, 0.2)
        errors.append([halfspace_error(W, answer) for answer in answers])
    ours, best = n * np.mean(errors, axis=0)
    measured = f"{ours:.2f}, {ours / best:.2f}× the posterior median's {best:.2f}"
    yield Row(
        "N × error: k = d = 2, N = 4,000, reversal 0.2, 1,000 seeds", measured, "1.4×", ours <= 1.4 * best
    )


def peak_bytes(folder: Path) -> int:
    ProperRanker(fit_intercept=False).fit(np.load(folder / "X.npy"), np.load(folder / "ranks.npy"))
    # ru_maxrss would report the parent's peak, which a child inherits.
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def fitting(first: int) -> Iterator[Row]:
    _, X, ranks = problem(10, 10, 2_000_000, "mallows", 0.2, first)
    fit, tenth = ProperRanker(fit_intercept=False).fit, (X[:200_000], ranks[:200_000])
    ours, peer = best_seconds(partial(fit, *tenth), 5), best_seconds(partial(logistic_halfspaces, *tenth), 2)
    measured = f"{ours:.3f} s, {peer / ours:.0f}× faster than the peer's {peer:.1f} s"
    yield Row("`ProperRanker.fit`: d = k = 10, N = 200,000", measured, "12×; aim for 30×", peer >= 12 * ours)
    large = best_seconds(partial(fit, X, ranks))
    yield Row(
        "The same, N = 2,000,000", f"{large:.2f} s, {large / ours:.1f}× as long", "12×", large <= 12 * ours
    )
    if sys.platform == "linux":
        context = multiprocessing.get_context("spawn")
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as pool:
            np.save(Path(folder, "X.npy"), X)
            np.save(Path(folder, "ranks.npy"), ranks)
            peak = pool.submit(peak_bytes, Path(folder)).result() / 1e9
        yield Row("Its peak memory, sample included", f"{peak:.2f} GB", "1.5 GB", peak < 1.5)
    _, X, ranks = problem(150, 20, 40_000, "mallows", 0.2, first)
    for ranker in (ImproperRanker, ProperRanker, JointRanker):
        seconds = best_seconds(partial(ranker().fit, X, ranks), 1)
        yield Row(f"`{ranker.__name__}.fit`: d = 150, k = 20, N = 40,000, with intercept", f"{seconds:.1f} s")


def solve_with_a_loop(normals: Array, phi: float) -> None:
    W = cp.Variable((10, 10))
    constraints = [cp.sum(W, axis=0) == 0]
    for i, j, v in zip(*pairs(10), normals, strict=True):
        constraints += [(W[i] - W[j]) @ v >= (1 - phi) * cp.norm(W[i] - W[j]), (W[i] - W[j]) @ v >= 1]
    cp.Problem(cp.Minimize(0), constraints).solve(cp.CLARABEL)


def faster(work: str, ours: float, peer: float, name: str, target: int) -> Row:
    measured = f"{1000 * ours:.0f} ms, {peer / ours:.1f}× faster than {name} ({1000 * peer:.0f} ms)"
    return Row(work, measured, f"{target}×", peer >= target * ours)


def solving_predicting_sampling(first: int) -> Iterator[Row]:
    W, X, ranks = problem(10, 10, 20_000, "mallows", 0.2, first)
    improper, proper = (
        ranker(fit_intercept=False).fit(X, ranks) for ranker in (ImproperRanker, ProperRanker)
    )
    ours = best_seconds(partial(compress, improper.normals_), 7)
    peer = best_seconds(partial(solve_with_a_loop, improper.normals_, compress(improper.normals_).phi), 7)
    yield faster("`compress`, choosing φ and solving: d = k = 10", ours, peer, "a loop of constraints", 3)

    # New rows for each run, so that no repair is remembered from the run before.
    batches = [sample(W, 100_000, seed=first + run).X for run in range(1, 4)]
    repaired, scored = (
        min(best_seconds(partial(model.predict, rows), 1) for rows in batches) for model in (improper, proper)
    )
    measured = f"{1000 * repaired:.0f} ms, {repaired / scored:.1f}× `ProperRanker`'s {1000 * scored:.0f} ms"
    yield Row("`ImproperRanker.predict`: 100,000 rows, d = k = 10", measured, "10×", repaired <= 10 * scored)

    ours = best_seconds(partial(sample, W, 100_000, "mallows", 0.2, seed=first))
    phi = Mallows(10, 10, 0.2, np.random.default_rng(first)).odds
    peer = best_seconds(partial(mallows, 100_000, 10, phi, seed=first), 1)
    yield faster("`sample`, points included: Mallows, k = 10, 100,000 rows", ours, peer, "prefsampling", 10)


def measure(first_seed: int = 0) -> Iterator[Row]:
    with threadpool_limits(1):
        for part in (accuracy, slopes, near_the_limit, fitting, solving_predicting_sampling):
            yield from part(first_seed)


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:2])))
