"""Which N is enough for an error of at most ε in all but a share δ of runs, found by experiment."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import log
from typing import NamedTuple

LADDER = (*(size * 10**power for power in range(4) for size in (10, 15, 20, 30, 50, 70)), 100_000)
ALLOWED_MISSES = 1


class Attempt(NamedTuple):
    """One run. `error` is NaN if the ranker failed, which counts as a miss."""

    n: int
    seed: int
    error: float
    missed: bool


def theorem_shape(d: float, k: float, eta: float, delta: float, r: int | None = None) -> float:
    """N·ε by Theorem 1, or with an r by Theorem 2, less the unknown constant and the Õ's logarithms."""
    labels = log(k / delta) if r is None else k * r * log(1 / delta)
    return d * labels / (1 - 2 * eta) ** 6


def runs_needed(delta: float) -> int:
    """So many that an N which misses more often than δ gets by with one miss or none only 1 time in 20."""
    if not 0 < delta < 1:
        raise ValueError(f"delta (δ) must be strictly between 0 and 1, not {delta!r}")
    return next(m for m in count(2) if (1 - delta) ** (m - 1) * (1 - delta + m * delta) <= 0.05)


def search(
    error_at: Callable[[int, int], float], epsilon: float, delta: float, first_seed: int = 0
) -> Iterator[Attempt]:
    """Climb the ladder of N, leaving each rung at its second `error_at(n, seed)` above ε, until one lasts."""
    if not 0 < epsilon < 1:
        raise ValueError(f"epsilon (ε) must be strictly between 0 and 1, not {epsilon!r}")
    seeds = range(first_seed, first_seed + runs_needed(delta))
    for n in LADDER:
        misses = 0
        for seed in seeds:
            error = error_at(n, seed)
            attempt = Attempt(n, seed, error, missed=not error <= epsilon)
            misses += attempt.missed
            yield attempt
            if misses > ALLOWED_MISSES:
                break
        else:
            return


def sufficient_n(attempts: Sequence[Attempt], delta: float) -> int | None:
    """The rung at which `search` ended, or None if none has lasted."""
    last = [attempt.missed for attempt in attempts if attempt.n == attempts[-1].n]
    return attempts[-1].n if len(last) == runs_needed(delta) and sum(last) <= ALLOWED_MISSES else None
