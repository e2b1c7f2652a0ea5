"""One cell of a sweep: a truth, a sample from it, and fresh points to test on."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import comb, inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsr.callables import callable_name
from lsr.checks import Array, as_count, as_eta, as_weights, generator
from lsr.marginals import Marginal, as_marginal
from lsr.noise import NoiseLike, noise_model
from lsr.sampling import Sample, Truth, draw, random_weights, top_only

SETTINGS = ("n", "d", "k", "eta", "noise", "marginal", "top", "shown", "bend")
TEST_VERDICTS = 300_000  # fresh points × pairs
FEWEST_TESTS, MOST_TESTS = 2000, 20_000


@dataclass(frozen=True)
class Problem:
    """`noise` and `marginal` are names for the table, and stand for `noise_source` and `points`."""

    n: int
    d: int
    k: int
    eta: float
    noise: str
    marginal: str
    top: int | None
    shown: int | None
    bend: float
    seed: int
    noise_source: NoiseLike = field(repr=False)
    points: Marginal = field(repr=False)
    W: tuple[tuple[float, ...], ...] | None = None

    @property
    def truth(self) -> Truth:
        k, d = self.k, self.d
        W = random_weights(k, d, self.seed) if self.W is None else np.array(self.W)
        if not self.bend:
            return Truth(W)
        # At bend = 1 and Gaussian x, the quadratic part of a score varies as much as a random linear part.
        return Truth(W, self.bend * generator(self.seed, "bends").standard_normal((k, d, d)) / (d + 1) ** 0.5)

    def draw(self) -> tuple[Sample, Array]:
        """The sample, and fresh points of the same marginal."""
        tests = int(np.clip(TEST_VERDICTS // comb(self.k, 2), FEWEST_TESTS, MOST_TESTS))
        # One call gives both, since a marginal may draw something that must stay fixed, such as its clusters.
        pool, alone = (
            self.points(n, self.d, generator(self.seed, "points")) for n in (self.n + tests, self.n)
        )
        if not np.array_equal(pool[: self.n], alone):  # its rows may come sorted, cluster by cluster
            pool = generator(self.seed, "split").permutation(pool)
        X, fresh = np.split(pool, [self.n])
        data = draw(self.truth, self.n, noise_model(self.noise_source), self.eta, lambda *_: X, self.seed)
        return self._only_shown(top_only(data, self.top)), fresh

    def _only_shown(self, data: Sample) -> Sample:
        if self.shown is None or self.shown == self.k:
            return data
        turn = generator(self.seed, "shown").random(data.ranks.shape).argsort(axis=1)
        ranks = np.where(turn < self.shown, data.ranks, np.nan)
        # Numbered afresh, or the gaps would tell where the hidden labels were.
        places = 1 + (ranks[:, :, None] > ranks[:, None, :]).sum(axis=2)
        return replace(data, ranks=np.where(np.isnan(ranks), np.nan, places))


def problems(
    n: Any = 1000,
    d: Any = None,
    k: Any = None,
    eta: Any = 0.2,
    noise: Any = "mallows",
    marginal: Any = "gaussian",
    seeds: Any = 5,
    top: Any = None,
    shown: Any = None,
    bend: Any = 0.0,
    W: ArrayLike | None = None,
) -> list[Problem]:
    """Every combination of the settings of `sweep`. A whole grid comes first, and later seeds sharpen it."""
    rows = None if W is None else tuple(map(tuple, as_weights("W", W).tolist()))
    if rows and (d is not None or k is not None):
        raise ValueError("W fixes d and k, so leave those out")
    k, d = (len(rows), len(rows[0])) if rows else (6 if k is None else k, 2 if d is None else d)
    if isinstance(n, np.ndarray) and n.dtype.kind == "f":  # evenly spaced on some scale, as by np.logspace
        n = n.round().tolist()
    ks = _counts("k", k, least=2)
    noises = _named("noise", noise, lambda value: noise_model(value) if isinstance(value, str) else value)
    marginals = _named("marginal", marginal, as_marginal)
    seeds = seeds if isinstance(seeds, Iterable) else range(as_count("seeds", seeds))
    grid = product(
        _counts("seeds", seeds, least=0),
        _counts("n", n),
        _counts("d", d),
        ks,
        _values("eta", eta, as_eta),
        noises,
        marginals,
        _counts("top", top, 1, min(ks), optional=True),
        _counts("shown", shown, 2, min(ks), optional=True),
        _values("bend", bend, _as_bend),
    )
    cells = [(seed, dict(zip(SETTINGS, values, strict=True))) for seed, *values in grid]
    return [
        Problem(
            **cell, seed=seed, noise_source=noises[cell["noise"]], points=marginals[cell["marginal"]], W=rows
        )
        for seed, cell in cells
    ]


def _as_bend(value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise ValueError(f"bend must be a number from 0 up, not {value!r}")
    return float(value)


def _counts(
    name: str, given: Any, least: int = 1, most: int | None = None, optional: bool = False
) -> list[Any]:
    """Whole numbers, which may come as floats such as 1e4."""

    def check(value: Any) -> int | None:
        if value is None and optional:
            return None
        whole = isinstance(value, float | np.floating) and value.is_integer()
        return as_count(name, int(value) if whole else value, least, most)

    return _values(name, given, check)


def _values(name: str, given: Any, check: Callable[[Any], Any]) -> list[Any]:
    """One value or several, each checked, without repeats."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    values = list(dict.fromkeys(map(check, given if several else [given])))
    if not values:
        raise ValueError(f"{name} is an empty list")
    return values


def _named(setting: str, given: Any, check: Callable[[Any], Any]) -> dict[str, Any]:
    """Names for the table: a mapping's keys, or else each value's own name, numbered where two share one."""
    if not isinstance(given, Mapping):
        several = isinstance(given, Iterable) and not isinstance(given, str)
        values, given = given if several else [given], {}
        for value in values:
            name = value if isinstance(value, str) else callable_name(value)
            given[f"{name} {len(given) + 1}" if given.get(name, value) != value else name] = value
    if not given:
        raise ValueError(f"{setting} is an empty list")
    return {str(name): check(value) for name, value in given.items()}
