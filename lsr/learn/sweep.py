"""Experiments on sample complexity: how the error moves with N, d, k and η, and which N is enough.

The generators yield None between results, wherever a long run can be paused.
"""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from lsr.checks import Array, one_of
from lsr.learn.cone_program import compress
from lsr.learn.evaluate import ranking_error
from lsr.learn.halfspaces import halfspace_steps
from lsr.learn.joint import refine_steps
from lsr.learn.logistic import logistic_halfspaces
from lsr.rankings import pair_normals, pairs
from lsr.sampling import random_weights, sample

LEARNERS = ("logistic", "improper", "proper", "joint")
SWEPT = ("n", "d", "k", "eta")
LADDER = (*(size * 10**power for power in range(4) for size in (10, 15, 20, 30, 50, 70)), 100_000)
ALLOWED_MISSES = 1
BAND = (0.1, 0.9)


@dataclass(frozen=True)
class Setting:
    """`r` is None for the Kendall distance, and otherwise the r of the top-r disagreement."""

    d: int
    k: int
    eta: float
    noise: str = "mallows"
    marginal: str = "gaussian"
    r: int | None = None
    n: int = 1000


@dataclass(frozen=True)
class Run:
    setting: Setting
    seed: int
    learner: str
    error: float


Trial = Callable[[Setting, int, tuple[str, ...]], Iterator[Run | None]]


def trial(setting: Setting, seed: int, learners: tuple[str, ...] = LEARNERS) -> Iterator[Run | None]:
    """Draw a matrix and a sample, and run these learners on it. Logistic gets the same repair as improper."""
    wanted = {one_of("learner", learner, LEARNERS) for learner in learners}
    truth = random_weights(setting.k, setting.d, seed)
    data = sample(truth, setting.n, setting.noise, setting.eta, setting.marginal, seed)

    def judged(learner: str, normals: Array) -> Run | None:
        if learner not in wanted:
            return None
        return Run(setting, seed, learner, ranking_error(truth, normals, setting.marginal, setting.r, seed))

    if wanted - {"logistic"}:
        for step in halfspace_steps(data.X, data.ranks):  # noqa: B007, the last one is the answer
            yield None
        yield judged("improper", step.normals)
    if wanted & {"proper", "joint"}:
        W = compress(step.normals).weights
        yield judged("proper", pair_normals(W))
    if "joint" in wanted:
        for refined in refine_steps(data.X, data.ranks, W):  # noqa: B007
            yield None
        yield judged("joint", pair_normals(refined))
    if "logistic" in wanted:
        normals = []
        for pair in zip(*pairs(setting.k), strict=True):
            normals.append(logistic_halfspaces(data.X, data.ranks[:, pair]))
            yield None
        yield judged("logistic", np.vstack(normals))


def sweep(
    base: Setting, over: str, values: Sequence[Any], seeds: Iterable[int], run: Trial = trial
) -> Iterator[Run | None]:
    """Every learner at every value of one field. A whole curve comes first; later seeds sharpen it."""
    one_of("swept setting", over, SWEPT)
    for seed in seeds:
        for value in values:
            yield from run(replace(base, **{over: value}), seed, LEARNERS)


@dataclass(frozen=True)
class Curve:
    """At each x, the mean error over the seeds and the range of their middle 80%."""

    x: Array
    mean: Array
    low: Array
    high: Array


def _errors(runs: Iterable[Run | None], learner: str, over: str) -> tuple[Array, Array]:
    """The values reached so far, and (seeds, values) errors with NaN for runs still to come."""
    found = {
        (run.seed, getattr(run.setting, over)): run.error for run in runs if run and run.learner == learner
    }
    seeds, x = (sorted({key[place] for key in found}) for place in (0, 1))
    table = [[found.get((seed, value), np.nan) for value in x] for seed in seeds]
    return np.array(x), np.array(table).reshape(len(seeds), len(x))


def curve(runs: Iterable[Run | None], learner: str, over: str) -> Curve:
    x, errors = _errors(runs, learner, over)
    if not x.size:
        return Curve(x, x, x, x)
    return Curve(x, np.nanmean(errors, axis=0), *np.nanquantile(errors, BAND, axis=0))


def slope(runs: Iterable[Run | None], learner: str, over: str, start: float = 0) -> tuple[float, float]:
    """Of log mean error against log x, from `start` on, and half its 95% interval by jackknife over seeds.

    For η, x is 1/(1 − 2η). Only seeds that have reached every x count. What cannot be had yet is NaN.
    """
    from scipy.special import stdtrit  # slow to import

    x, errors = _errors(runs, learner, over)
    errors = errors[~np.isnan(errors).any(axis=1)][:, x >= start]
    x = 1 / (1 - 2 * x[x >= start]) if over == "eta" else x[x >= start]

    def fitted(rows: Array) -> float:
        mean = rows.mean(axis=0)
        return float(np.polyfit(np.log(x), np.log(mean), 1)[0]) if mean.all() else np.nan

    seeds = len(errors)
    if len(x) < 2 or not seeds:
        return np.nan, np.nan
    if seeds < 3:
        return fitted(errors), np.nan
    without = [fitted(np.delete(errors, seed, axis=0)) for seed in range(seeds)]
    return fitted(errors), float(stdtrit(seeds - 1, 0.975) * np.std(without) * np.sqrt(seeds - 1))


def theorem_shape(setting: Setting, delta: float) -> float:
    """N·ε by Theorem 1, or with an r by Theorem 2, less the unknown constant and the Õ's logarithms."""
    labels = np.log(setting.k / delta) if setting.r is None else setting.k * setting.r * np.log(1 / delta)
    return float(setting.d * labels / (1 - 2 * setting.eta) ** 6)


def runs_needed(delta: float) -> int:
    """So many that an N which misses more often than δ gets by with one miss or none only 1 time in 20."""
    if not 0 < delta < 1:
        raise ValueError(f"delta (δ) must be strictly between 0 and 1, not {delta!r}")
    return next(m for m in count(2) if (1 - delta) ** (m - 1) * (1 - delta + m * delta) <= 0.05)


def search(
    base: Setting, learner: str, epsilon: float, delta: float, first_seed: int = 0, run: Trial = trial
) -> Iterator[Run | None]:
    """Climb the ladder of N, leaving each rung at its second error above ε, until one lasts."""
    if not 0 < epsilon < 1:
        raise ValueError(f"epsilon (ε) must be strictly between 0 and 1, not {epsilon!r}")
    seeds = range(first_seed, first_seed + runs_needed(delta))
    for n in LADDER:
        misses = 0
        for seed in seeds:
            for result in run(replace(base, n=n), seed, (learner,)):
                misses += result is not None and result.error > epsilon
                yield result
            if misses > ALLOWED_MISSES:
                break
        else:
            return


def sufficient_n(runs: Iterable[Run | None], epsilon: float, delta: float) -> int | None:
    """The rung at which `search` ended, or None if none has lasted."""
    done = [run for run in runs if run]
    last = [run.error for run in done if run.setting.n == done[-1].setting.n]
    lasted = len(last) == runs_needed(delta) and sum(error > epsilon for error in last) <= ALLOWED_MISSES
    return done[-1].setting.n if lasted else None


def runs_csv(runs: Iterable[Run | None]) -> str:
    text = io.StringIO()
    columns = ("learner", "n", "d", "k", "eta", "noise", "marginal", "seed", "measure", "error")
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    for run in filter(None, runs):
        measure = "kendall" if run.setting.r is None else f"top-{run.setting.r}"
        writer.writerow({**asdict(run.setting), **asdict(run), "measure": measure})
    return text.getvalue()
