"""`JointRanker` beside Bradley-Terry: error under each kind of noise, and cost on single comparisons.

Errors are exact mean Kendall distances, at k = 6 and d = 4 with no intercept. "Refined" is the joint fit with
no choice of noise. The cost's peer is scikit-learn's default logistic regression on a sparse design, whose
building is not timed. Times are processor times on one thread, and each ranker's peak memory is that of a fresh
process, data included. Pass a number to start from other seeds: `python -m benchmarks.preferences 100`.
"""

import multiprocessing
import sys
import time
import timeit
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import lsr
from benchmarks.report import Row, report
from lsr.checks import Array
from lsr.comparisons import comparisons
from lsr.gumbel import gumbel_noise, one_pair_a_row
from lsr.learn.features import whitened
from lsr.learn.joint import refine
from lsr.noise import NoiseLike
from lsr.rankings import pairs

NOISES = {
    "Gumbel": gumbel_noise(),
    **{f"{share:.0%} Gumbel, the rest mallows 0.3": gumbel_noise(share) for share in (0.9, 0.75, 0.5)},
    "mallows 0.3": "mallows",
    "wedge 0.3": "wedge",
}
RANKERS = ("BradleyTerryRanker", "ImproperRanker", "ProperRanker", "JointRanker")


def mean_errors(noise: NoiseLike, one_pair: bool, n: int, seeds: range) -> tuple[dict[str, float], list[str]]:
    """Each fit's mean error, and the noise that `JointRanker` found at each seed."""
    errors, found = [], []
    for seed in seeds:
        data = lsr.sample(W := lsr.random_weights(6, 4, seed), n, noise, 0.3, seed=seed)
        X, ranks = data.X, one_pair_a_row(data.ranks, seed) if one_pair else data.ranks
        peer, proper, joint = (
            ranker(fit_intercept=False).fit(X, ranks)
            for ranker in (lsr.BradleyTerryRanker, lsr.ProperRanker, lsr.JointRanker)
        )
        Z, frame = whitened(X, intercept=False)
        refined = refine(Z, ranks, proper.coef_ @ np.linalg.inv(frame.matrix).T) @ frame.matrix.T
        fits = peer.coef_, refined, joint.coef_
        errors.append([lsr.expected_kendall_distance(W, fit) for fit in fits])
        found.append(joint.noise_)
    return dict(zip(("peer", "refined", "joint"), np.mean(errors, axis=0), strict=True)), found


def accuracy(first: int) -> Iterator[Row]:
    for one_pair, rows in ((False, "whole rankings"), (True, "one pair a row")):
        for name, noise in NOISES.items():
            errors, found = mean_errors(noise, one_pair, 20_000, range(first, first + 8))
            yield Row(
                f"Error: {name}, N = 20,000, {rows}, 8 seeds",
                f"Bradley-Terry {errors['peer']:.2%}, refined {errors['refined']:.2%}, `JointRanker` "
                f"{errors['joint']:.2%}; {', '.join(f'{n} {each}' for each, n in Counter(found).items())}",
            )


def design(X: Array, ranks: Array) -> tuple[csr_array, Array, Array]:
    """For each comparison: x under its first label and −x under its second, who won, and its row."""
    (rows, won, lost), d = comparisons(ranks), X.shape[1]
    columns = (d * np.sort([won, lost], axis=0).T[:, :, None] + np.arange(d)).ravel()
    entries = np.hstack([X[rows], -X[rows]]).ravel(), columns, 2 * d * np.arange(len(rows) + 1)
    return csr_array(entries, (len(rows), d * ranks.shape[1])), won < lost, rows


def single_comparisons(n: int, seed: int) -> tuple[Array, Array]:
    """Drawn directly, because whole rankings of 50 labels would set the peak of memory."""
    rng, W = np.random.default_rng(seed), lsr.random_weights(50, 10, seed)
    X, chosen, ranks = rng.standard_normal((n, 10)), rng.integers(1225, size=n), np.full((n, 50), np.nan)
    first, second = (labels[chosen] for labels in pairs(50))
    wins = np.vecdot(W[first] - W[second], X) + rng.logistic(size=n) > 0
    ranks[np.arange(n), first], ranks[np.arange(n), second] = 2 - wins, 1 + wins
    return X, ranks


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    with threadpool_limits(1):
        return min(timeit.repeat(work, timer=time.process_time, repeat=repeats, number=1))


def cost_of(name: str, n: int, seed: int) -> tuple[float, float, float, float]:
    """Seconds to fit, predict and score, and peak megabytes, which only Linux reports."""
    (X, ranks), model, status = single_comparisons(n, seed), getattr(lsr, name)(), Path("/proc/self/status")
    fit = seconds(lambda: model.fit(X, ranks))
    predict, score = seconds(lambda: model.predict(X), 1), seconds(lambda: model.score(X, ranks), 1)
    peak = int(status.read_text().split("VmHWM:")[1].split()[0]) / 1000 if status.exists() else np.nan
    return fit, predict, score, peak


def cost(seed: int) -> Iterator[Row]:
    for n in (200_000, 20_000):
        X, ranks = single_comparisons(n, seed)
        data = design(np.column_stack([X, np.ones(n)]), ranks)[:2]
        peer = seconds(lambda data=data: LogisticRegression(fit_intercept=False).fit(*data))
        yield Row(f"The peer's fit: {n:,} rows of one comparison, k = 50, d = 10", f"{peer:.3f} s")
        for name in RANKERS:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                fit, predict, score, peak = pool.submit(cost_of, name, n, seed).result()
            yield Row(
                f"`{name}` on them",
                f"fit {fit:.3f} s, {fit / peer:.1f}× the peer's; predict {predict:.2f} s; "
                f"score {score:.2f} s; {peak:.0f} MB",
            )


def measure(first_seed: int = 0) -> Iterator[Row]:
    with threadpool_limits(1):
        yield from accuracy(first_seed)
    yield from cost(first_seed)


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:2])))
