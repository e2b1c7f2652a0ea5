"""Whether both halfspace learners keep converging as η nears ½, under every noise model.

`floors` puts the noise where it hurts most: one pair, Gaussian x, and flips with chance η in two opposite
quadrants that touch the true line. `tenfold` starts at N = 100·d/(1 − 2η)², where an error that falls as
1/N would drop to 0.1 of itself. Pass a number to start from other seeds: `python -m benchmarks.convergence 100`.
"""

import sys
from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, report
from lsr import learn_halfspaces, random_weights, sample
from lsr.checks import Array
from lsr.learn.halfspaces import METHODS
from lsr.noise import NOISE_MODELS
from lsr.painted import painted_noise, worst_painting
from lsr.rankings import halfspace_error, pair_normals

PAINTING = "worst painting"
NOISES = (*NOISE_MODELS, PAINTING)
SEEDS = {0.3: 16, 0.4: 12, 0.45: 8, 0.48: 4}  # the samples grow a hundredfold over these η


def errors(W: Array, X: Array, ranks: Array) -> list[float]:
    return [halfspace_error(W, learn_halfspaces(X, ranks, method)) for method in METHODS]


def quadrant_angles(d: int, n: int, eta: float, seed: int) -> Array:
    """Each learner's angle to the truth, in degrees."""
    rng = np.random.default_rng(seed)
    X, axes = rng.standard_normal((n, d)), np.linalg.qr(rng.standard_normal((d, 2)))[0].T
    across, along = axes @ X.T
    wins = (across > 0) ^ ((across * along > 0) & (rng.random(n) < eta))
    return 180 * np.array(errors(np.array([axes[0], np.zeros(d)]), X, np.column_stack([2 - wins, 1 + wins])))


def tenfold_ratios(noise: str, eta: float, seeds: range, k: int = 3, d: int = 3) -> Array:
    """For each learner, the mean error at 10·N over that at N. A painting is for one pair in the plane."""
    if noise == PAINTING:
        k, d, seeds = 2, 2, range(seeds.start, seeds.start + 3 * len(seeds))
    n, found = round(100 * d / (1 - 2 * eta) ** 2), []
    for seed in seeds:
        W = random_weights(k, d, seed)
        model = painted_noise(worst_painting(eta), pair_normals(W)[0]) if noise == PAINTING else noise
        data = sample(W, 10 * n, model, eta, seed=seed)
        found.append([errors(W, data.X[:size], data.ranks[:size]) for size in (n, 10 * n)])
    small, large = np.mean(found, axis=0)
    return large / small


def floors(first: int) -> Iterator[Row]:
    for eta, n, seeds in ((0.45, 300_000, 7), (0.48, 300_000, 7), (0.48, 30_000, 31)):
        for d in (2, 5, 10):
            found = np.array([quadrant_angles(d, n, eta, seed) for seed in range(first, first + seeds)])
            yield Row(
                f"Median (largest) angle, noisy quadrants: η = {eta}, N = {n:,}, d = {d}, {seeds} seeds",
                ", ".join(
                    f"{method} {np.median(each):.2f}° ({each.max():.1f}°)"
                    for method, each in zip(METHODS, found.T, strict=True)
                ),
            )


def tenfold(first: int) -> Iterator[Row]:
    for noise in NOISES:
        ratios = np.array([tenfold_ratios(noise, eta, range(first, first + n)) for eta, n in SEEDS.items()])
        yield Row(
            f"Error at 10·N over error at N, {noise}: η = {', '.join(map(str, SEEDS))}",
            "; ".join(
                f"{method} {', '.join(f'{ratio:.2f}' for ratio in each)}"
                for method, each in zip(METHODS, ratios.T, strict=True)
            ),
        )


def measure(first_seed: int = 0) -> Iterator[Row]:
    with threadpool_limits(1):
        yield from floors(first_seed)
        yield from tenfold(first_seed)


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:2])))
