"""Accuracy and speed of the learners, beside scikit-learn's logistic regression on each pair (the peer).

"The paper's route" is the band learner, then program (1) as a feasibility problem by the ellipsoid method.
"Our tuned route", the default, is the sigmoid learner and our least-squares objective.

Everything runs on one thread, with `fit_intercept=False`. An error is the exact mean
Kendall distance to the clean ranking for Gaussian x; for halfspaces it is the mean over pairs, before
repair. A time is the best of a few runs. Peak memory is that of a fresh process which loads the sample and
fits it. Pass a number to start from other seeds: `python -m benchmarks.learners 100`.
"""

import multiprocessing
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cvxpy as cp
import numpy as np
from prefsampling.ordinal import mallows
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, best_seconds, report
from lsr import ImproperRanker, JointRanker, ProperRanker, compress, kendall_distance, random_weights, sample
from lsr.checks import Array
from lsr.learn.estimators import LogisticRanker
from lsr.learn.logistic import logistic_halfspaces
from lsr.noise import Mallows
from lsr.rankings import halfspace_error, pair_labels, pair_normals, pairs

PAPER = {"learner": "band", "solver": "ellipsoid", "fit_intercept": False}
HALFSPACES, PROPER = "halfspaces, our tuned route", "proper, our tuned route"
LEARNERS = {
    "peer": logistic_halfspaces,
    "halfspaces, the paper's route": lambda X, ranks: (
        ImproperRanker("band", fit_intercept=False).fit(X, ranks).normals_
    ),
    "proper, the paper's route": lambda X, ranks: pair_normals(ProperRanker(**PAPER).fit(X, ranks).coef_),
    HALFSPACES: lambda X, ranks: ImproperRanker(fit_intercept=False).fit(X, ranks).normals_,
    PROPER: lambda X, ranks: pair_normals(ProperRanker(fit_intercept=False).fit(X, ranks).coef_),
    "our joint fit": lambda X, ranks: pair_normals(JointRanker(fit_intercept=False).fit(X, ranks).coef_),
}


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
    for noise, eta in (("mallows", 0.2), ("wedge", 0.4)):
        setting = (10, 10, 20_000, noise, eta)
        errors = {learner: mean_error(learner, *setting, seeds=seeds) for learner in LEARNERS}
        for learner in list(LEARNERS)[1:]:
            gain = errors["peer"] / errors[learner]
            work = f"Error, {learner}: d = k = 10, N = 20,000, {noise} {eta}, 5 seeds"
            measured = f"{errors[learner]:.5f}, {gain:.1f}× below the peer's {errors['peer']:.4f}"
            yield Row(work, measured)
    ratio = mean_error(PROPER, *setting, seeds=seeds, sort=True) / errors[PROPER]
    yield Row(
        f"Error, {PROPER}: the last setting, rows sorted by a feature", f"{ratio:.2f}× that of shuffled rows"
    )


def slopes(first: int) -> Iterator[Row]:
    sizes = 2000 * 2 ** np.arange(6)
    for learner in LEARNERS:
        seeds = range(first, first + (3 if learner == "peer" else 20))
        errors = [mean_error(learner, 5, 6, n, "mallows", 0.25, seeds=seeds) for n in sizes]
        slope = np.polyfit(np.log(sizes), np.log(errors), 1)[0]
        work = f"Slope of log error, {learner}: N = 2,000 to 64,000, d = 5, k = 6, mallows 0.25"
        yield Row(f"{work}, {len(seeds)} seeds", f"{slope:.2f}".replace("-", "−"))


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
        answers = LEARNERS[HALFSPACES](X, ranks), posterior_median(X, ranks, 0.2)
        errors.append([halfspace_error(W, answer) for answer in answers])
    ours, best = n * np.mean(errors, axis=0)
    measured = f"{ours:.2f}, {ours / best:.2f}× the posterior median's {best:.2f}"
    yield Row("N × error, our sigmoid learner: k = d = 2, N = 4,000, reversal 0.2, 1,000 seeds", measured)


def peak_bytes(folder: Path) -> int:
    ProperRanker(fit_intercept=False).fit(np.load(folder / "X.npy"), np.load(folder / "ranks.npy"))
    # ru_maxrss would report the parent's peak, which a child inherits.
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def peak_memory(X: Array, ranks: Array) -> Iterator[Row]:
    if sys.platform == "linux":
        context = multiprocessing.get_context("spawn")
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as pool:
            np.save(Path(folder, "X.npy"), X)
            np.save(Path(folder, "ranks.npy"), ranks)
            peak = pool.submit(peak_bytes, Path(folder)).result() / 1e9
        yield Row("Its peak memory, sample included", f"{peak:.2f} GB")


def many_labels(first: int) -> Iterator[Row]:
    samples = [problem(10, k, 5000, "mallows", 0.2, first)[1:] for k in (50, 100)]
    fifty, hundred = (
        best_seconds(partial(ProperRanker(fit_intercept=False).fit, *data), 2) for data in samples
    )
    measured = f"{hundred:.1f} s, {hundred / fifty:.1f}× the {fifty:.1f} s at k = 50"
    yield Row("`ProperRanker.fit`, our tuned route: k = 100, d = 10, N = 5,000", measured)
    yield from peak_memory(*samples[1])
    a, b = (problem(10, 100, 10_000, "reversal", 0, first + run)[2] for run in range(2))
    tracemalloc.start()
    kendall_distance(a, b)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Row(
        f"`kendall_distance`, memory: k = 100, {(a.nbytes + b.nbytes) / 1e6:.0f} MB of ranks",
        f"{peak / 1e6:.0f} MB",
    )


def clustered_points(n: int, d: int, rng: np.random.Generator) -> Array:
    return (2 * rng.standard_normal((3, d)))[rng.integers(3, size=n)] + 0.3 * rng.standard_normal((n, d))


def clusters(first: int) -> Iterator[Row]:
    """Errors are counted on 20,000 fresh points from the same clusters, after repair."""
    rankers = {
        "logistic": LogisticRanker(fit_intercept=False),
        "improper": ImproperRanker(fit_intercept=False),
        "proper": ProperRanker(fit_intercept=False),
        "proper with φ = 0.999 given, so not adjusted": ProperRanker(phi=0.999, fit_intercept=False),
        "joint": JointRanker(fit_intercept=False),
    }
    for n in (8000, 32_000):
        errors = []
        for seed in range(first, first + 8):
            data = sample(random_weights(6, 3, seed), n + 20_000, marginal=clustered_points, seed=seed)
            fitted = (ranker.fit(data.X[:n], data.ranks[:n]) for ranker in rankers.values())
            errors.append([(1 - model.score(data.X[n:], data.clean_ranks[n:])) / 2 for model in fitted])
        measured = ", ".join(
            f"{name} {error:.2%}" for name, error in zip(rankers, np.mean(errors, axis=0), strict=True)
        )
        yield Row(
            f"Error on three clusters, our tuned route: k = 6, d = 3, N = {n:,}, mallows 0.2, 8 seeds",
            measured,
        )


def fitting(first: int) -> Iterator[Row]:
    _, X, ranks = problem(10, 10, 2_000_000, "mallows", 0.2, first)
    fit, tenth = ProperRanker(fit_intercept=False).fit, (X[:200_000], ranks[:200_000])
    ours, peer = best_seconds(partial(fit, *tenth), 5), best_seconds(partial(logistic_halfspaces, *tenth), 2)
    measured = f"{ours:.3f} s, {peer / ours:.0f}× faster than the peer's {peer:.1f} s"
    paper = best_seconds(partial(ProperRanker(**PAPER).fit, *tenth), 2)
    yield Row("`ProperRanker.fit`, the paper's route: d = k = 10, N = 200,000", f"{paper:.2f} s")
    yield Row("`ProperRanker.fit`, our tuned route: d = k = 10, N = 200,000", measured)
    large = best_seconds(partial(fit, X, ranks))
    yield Row("The same, N = 2,000,000", f"{large:.2f} s, {large / ours:.1f}× as long")
    yield from peak_memory(X, ranks)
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


def faster(work: str, ours: float, peer: float, name: str) -> Row:
    measured = f"{1000 * ours:.0f} ms, {peer / ours:.1f}× faster than {name} ({1000 * peer:.0f} ms)"
    return Row(work, measured)


def solving_predicting_sampling(first: int) -> Iterator[Row]:
    W, X, ranks = problem(10, 10, 20_000, "mallows", 0.2, first)
    improper, proper = (
        ranker(fit_intercept=False).fit(X, ranks) for ranker in (ImproperRanker, ProperRanker)
    )
    ours = best_seconds(partial(compress, improper.normals_), 7)
    peer = best_seconds(partial(solve_with_a_loop, improper.normals_, compress(improper.normals_).phi), 7)
    yield faster(
        "`compress`, choosing φ and solving with our objective: d = k = 10",
        ours,
        peer,
        "a loop of constraints",
    )

    # New rows for each run, so that no repair is remembered from the run before.
    batches = [sample(W, 100_000, seed=first + run).X for run in range(1, 4)]
    repaired, scored = (
        min(best_seconds(partial(model.predict, rows), 1) for rows in batches) for model in (improper, proper)
    )
    measured = f"{1000 * repaired:.0f} ms, {repaired / scored:.1f}× `ProperRanker`'s {1000 * scored:.0f} ms"
    yield Row("`ImproperRanker.predict`: 100,000 rows, d = k = 10", measured)

    ours = best_seconds(partial(sample, W, 100_000, "mallows", 0.2, seed=first))
    phi = Mallows(10, 10, 0.2, np.random.default_rng(first)).odds
    peer = best_seconds(partial(mallows, 100_000, 10, phi, seed=first), 1)
    yield faster("`sample`, points included: Mallows, k = 10, 100,000 rows", ours, peer, "prefsampling")


def measure(first_seed: int = 0) -> Iterator[Row]:
    with threadpool_limits(1):
        for part in (
            accuracy,
            slopes,
            near_the_limit,
            clusters,
            fitting,
            many_labels,
            solving_predicting_sampling,
        ):
            yield from part(first_seed)


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:2])))
