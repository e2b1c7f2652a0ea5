"""Look for the settings at which an inequality comes nearest to failing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsr.checks import Seed, generator

# A move takes a value and a boldness in (0, 1], and returns a value nearby.
Move = Callable[[Any, float, np.random.Generator], Any]


def between(low: float, high: float, decimals: int) -> Move:
    """Shift a number, or some entries of a tuple. Rounding keeps the result short enough for a link."""

    def move(value: Any, boldness: float, rng: np.random.Generator) -> Any:
        values = np.atleast_1d(np.array(value, dtype=float))
        chosen = rng.random(len(values)) < rng.choice([0.0, 0.3, 1.0])
        chosen[rng.integers(len(values))] = True
        reach = max(boldness * (high - low) / 2, 10.0**-decimals)
        moved = np.clip(values + chosen * rng.normal(0, reach, len(values)), low, high).round(decimals)
        entries = (moved if decimals else moved.astype(int)).tolist()
        return tuple(entries) if np.ndim(value) else entries[0]

    return move


def toggle(count: int) -> Move:
    """Add or remove up to three members of a subset of range(count)."""

    def move(value: Any, boldness: float, rng: np.random.Generator) -> Any:
        return tuple(sorted(set(value) ^ set(rng.integers(count, size=rng.integers(1, 4)).tolist())))

    return move


@dataclass(frozen=True)
class Attempt:
    """The worst case among the first `tried` settings."""

    tried: int
    values: dict[str, Any]
    ratio: float


def climb(
    ratio: Callable[[dict[str, Any]], float],
    start: Mapping[str, Any],
    moves: Mapping[str, Move],
    tries: int,
    seed: Seed = 0,
) -> Iterator[Attempt]:
    """Make random moves, large and small, and keep each that does not lower the ratio.

    This finds bad cases and proves nothing. It yields after every try, so the caller can stop it.
    """
    rng, names = generator(seed, "search"), list(moves)
    best = current = dict(start)
    highest = ratio(current)
    for tried in range(1, tries + 1):
        name = names[rng.integers(len(names))]
        candidate = {**current, name: moves[name](current[name], 10 ** rng.uniform(-2, 0), rng)}
        found = ratio(candidate)
        if found > highest:
            best, highest = candidate, found
        # Equal ratios are accepted too, which lets the search cross the plateaus of a count.
        if found >= highest:
            current = candidate
        yield Attempt(tried, best, highest)
