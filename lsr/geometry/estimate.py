"""Monte Carlo means of bounded samples, with 95% intervals, in constant memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from lsr.checks import Array, Seed, as_count, generator

PRECISION = 0.01
MAX_SAMPLES = 400_000
FIRST_BATCH = 1000
# Numbers in one batch's largest array: enough to keep NumPy busy, few enough to stay in the cache.
BATCH_NUMBERS = 2**16


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. `samples` is 0 for an exact value, whose interval is a point."""

    value: float
    low: float
    high: float
    samples: int = 0

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(float(value), float(value), float(value))

    def scaled(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor, self.samples)

    def within(self, precision: float) -> bool:
        """Whether half the interval is at most this share of the value."""
        return self.high - self.low <= 2 * precision * self.value


def _quantile(level: float, total: Array, squares: Array, n: Array) -> Array:
    """Of a randomly weighted mean of n numbers in [0, 1], from the beta law with its mean and variance."""
    mean = total / n
    variance = np.maximum(squares / n - mean**2, 0) / (n + 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        size = mean * (1 - mean) / variance - 1
        quantile = scipy.special.betaincinv(mean * size, (1 - mean) * size, level)
    return np.where(np.isfinite(quantile), quantile, mean)


def means(total: ArrayLike, squares: ArrayLike, n: ArrayLike, ceiling: float = 1.0) -> list[Estimate]:
    """Estimates from the sums, and sums of squares, of n shares of `ceiling`.

    The upper limit reckons with one more sample at the ceiling, the lower with one more at zero. For
    counts that is exactly Clopper and Pearson's interval, so no hits in n gives about 3.7/n, not 0.
    """
    total, squares, n = np.broadcast_arrays(np.atleast_1d(total), np.asarray(squares), np.asarray(n))
    value = total / np.maximum(n, 1)
    low = np.minimum(_quantile(0.025, total, squares, n + 1), value)
    high = np.maximum(_quantile(0.975, total + 1, squares + 1, n + 1), value)
    columns = [(ceiling * column).tolist() for column in (value, low, high)]
    return [Estimate(*row) for row in zip(*columns, n.tolist(), strict=True)]


def shares(counts: ArrayLike, n: int, ceiling: float = 1.0) -> list[Estimate]:
    """`ceiling` times the probability of each event, from how often it happened in n trials."""
    return means(counts, counts, n, ceiling)


def gaussian_batches(rng: np.random.Generator, n: int, width: int, cost: int) -> Iterator[Array]:
    """n rows of Gaussians, in batches small enough for work that needs `cost` numbers a row."""
    size = max(16, BATCH_NUMBERS // max(cost, width))
    for start in range(0, n, size):
        yield rng.standard_normal((min(size, n - start), width))


class Draws(NamedTuple):
    """n samples, each of which looks at m points."""

    shares: Array  # (n,): each sample's value, as a share of the ceiling
    points: Array  # (n, m, d): NaN where a sample found no point to look at
    counted: Array  # (n, m): whether the point added to the value


@dataclass(frozen=True)
class Sampler:
    """Turns each row of `width` Gaussians into an unbiased sample between 0 and `ceiling`."""

    method: str
    draw: Callable[[Array], Draws]
    width: int
    cost: int
    ceiling: float = 1.0


class Stream:
    """A running estimate. It keeps three sums, and its samples do not depend on how they are batched."""

    def __init__(self, sampler: Sampler, seed: Seed = None) -> None:
        self.sampler, self._rng = sampler, generator(seed, "geometry")
        self.samples, self._total, self._squares = 0, 0.0, 0.0

    @property
    def estimate(self) -> Estimate:
        return means(self._total, self._squares, self.samples, self.sampler.ceiling)[0]

    def _batches(self, n: int) -> Iterator[Draws]:
        for gaussians in gaussian_batches(self._rng, as_count("n", n), self.sampler.width, self.sampler.cost):
            draws = self.sampler.draw(gaussians)
            self.samples += len(gaussians)
            self._total += float(draws.shares.sum())
            self._squares += float(draws.shares @ draws.shares)
            yield draws

    def advance(self, n: int) -> Estimate:
        """Take n more samples."""
        for _ in self._batches(n):
            pass
        return self.estimate

    def one_by_one(self, n: int) -> tuple[Draws, list[Estimate]]:
        """Take n more samples, and return them with the estimate as it stood after each."""
        samples, total, squares = self.samples, self._total, self._squares
        draws = Draws(*(np.concatenate(part) for part in zip(*self._batches(n), strict=True)))
        totals, squared = total + draws.shares.cumsum(), squares + (draws.shares**2).cumsum()
        return draws, means(totals, squared, samples + np.arange(1, n + 1), self.sampler.ceiling)

    def next_batch(self, limit: int) -> int:
        """How many samples `run` takes before it next looks at the interval."""
        return min(max(FIRST_BATCH, self.samples // 8), limit - self.samples)

    def run(self, precision: float = PRECISION, max_samples: int = MAX_SAMPLES) -> Estimate:
        """Go on until the estimate is `within(precision)`, or the samples run out."""
        if not isinstance(precision, Real) or not 0 <= precision < np.inf:
            raise ValueError(f"precision must be a share of the value, such as 0.01, not {precision!r}")
        limit = as_count("max_samples", max_samples)
        while self.samples < limit:
            if self.advance(self.next_batch(limit)).within(precision):
                break
        return self.estimate
