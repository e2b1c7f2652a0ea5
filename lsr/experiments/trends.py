"""What a sweep's table says: each ranker's mean error along one setting, and the slope of that curve."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from lsr.checks import Array, one_of
from lsr.experiments.problems import SETTINGS

if TYPE_CHECKING:
    import pandas as pd

POWERS = ("n", "d", "k", "eta")  # the settings of which the theorems give the error as a power


@dataclass(frozen=True)
class Trend:
    """At each `x`, the `mean` over the seeds and its 95% interval, which is NaN with a single seed.

    `slope` is that of log mean against log x, where for η, x is 1/(1 − 2η). `margin` is half its 95%
    interval, by jackknife over the seeds that have reached every x. What cannot be had is NaN.
    """

    x: Array
    mean: Array
    low: Array
    high: Array
    slope: float
    margin: float


def trends(
    table: pd.DataFrame, x: str, y: str = "kendall", start: float | None = None
) -> dict[tuple[Any, ...], Trend]:
    """A trend for each ranker and each value of the other settings that vary. Slopes use x ≥ `start`."""
    one_of("setting", x, [name for name in SETTINGS if name in table])
    one_of("error", y, [name for name in table.select_dtypes("number") if name not in (*SETTINGS, "seed")])
    groups = table.groupby(["ranker", *(name for name in varying(table) if name != x)], sort=False)
    return {key: trend(runs, x, y, start) for key, runs in groups}


def varying(table: pd.DataFrame) -> list[str]:
    return [name for name in SETTINGS if name in table and table[name].nunique() > 1]


def trend(
    runs: pd.DataFrame | Mapping[str, ArrayLike], x: str, y: str = "kendall", start: float | None = None
) -> Trend:
    """Of one ranker's runs, given by their columns. Those that failed are left out."""
    errors = np.asarray(runs[y], dtype=float)
    done = np.isfinite(errors)
    (seeds, by), (values, at) = (
        np.unique(np.asarray(runs[name])[done], return_inverse=True) for name in ("seed", x)
    )
    by_seed = np.full((len(seeds), len(values)), np.nan)
    by_seed[by, at] = errors[done]
    count = np.isfinite(by_seed).sum(axis=0)
    mean = np.nansum(by_seed, axis=0) / count
    # The interval is taken on the log scale, on which errors are drawn, so that it stays above zero.
    with np.errstate(invalid="ignore"):
        spread = np.sqrt(np.nansum((by_seed - mean) ** 2, axis=0) / (count - 1) / count)
        reach = np.exp(scipy.special.stdtrit(count - 1, 0.975) * spread / mean)
    slope = margin = np.nan
    if x in POWERS:
        used = values >= (start or 0)
        across, whole = values[used].astype(float), np.isfinite(by_seed[:, used]).all(axis=1)
        slope, margin = _slope(1 / (1 - 2 * across) if x == "eta" else across, by_seed[whole][:, used])
    ceiling = 1 if y in ("kendall", "whole") or y.startswith("top") else np.inf
    return Trend(values, mean, mean / reach, np.minimum(mean * reach, ceiling), slope, margin)


def _slope(x: Array, errors: Array) -> tuple[float, float]:
    def fitted(rows: Array) -> float:
        mean = rows.mean(axis=0)
        return float(np.polyfit(np.log(x), np.log(mean), 1)[0]) if mean.all() else np.nan

    seeds = len(errors)
    if len(x) < 2 or not seeds:
        return np.nan, np.nan
    if seeds < 3:
        return fitted(errors), np.nan
    without = [fitted(np.delete(errors, seed, axis=0)) for seed in range(seeds)]
    return fitted(errors), float(
        scipy.special.stdtrit(seeds - 1, 0.975) * np.std(without) * np.sqrt(seeds - 1)
    )
