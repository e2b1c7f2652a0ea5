"""How often a sample's pairs were flipped, against how often they should be, and the tilt that causes."""

from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.geometry.estimate import means
from lsr.rankings import pair_labels, pairs
from lsr.sampling import Sample


@dataclass(frozen=True)
class FlipRates:
    """For each group: the measured rate with its 95% interval, and the exact rate at the same points."""

    measured: Array
    low: Array
    high: Array
    exact: Array


def flipped(data: Sample) -> Array:
    """(n, pairs): whether noise reversed each pair."""
    return pair_labels(data.ranks) != pair_labels(data.clean_ranks)


def flip_rates(data: Sample) -> tuple[FlipRates, FlipRates, FlipRates]:
    """By pair; by how many places apart (1..k−1) the two labels truly are; and over all pairs."""
    flips, chances = flipped(data), data.flip_probabilities()
    n, k = data.ranks.shape
    places = data.clean_ranks.astype(np.int16)
    gaps = np.abs(places[:, pairs(k)[0]] - places[:, pairs(k)[1]])
    # Pairs of one ranking flip together, so an interval may count a row only once: average within it.
    cells = (np.arange(n)[:, None] * (k - 1) + gaps - 1).ravel()
    by_gap = [
        np.bincount(cells, values.ravel()).reshape(n, k - 1) / np.arange(k - 1, 0, -1)
        for values in (flips, chances)
    ]
    overall = [values.mean(axis=1, keepdims=True) for values in (flips, chances)]
    return _rates(flips, chances), _rates(*by_gap), _rates(*overall)


def flip_rates_by_angle(data: Sample, pair: int, axes: Array, bins: int) -> FlipRates:
    """One pair's rates in equal sectors of the plane of `axes`, anticlockwise from its first axis."""
    x, y = axes @ data.X.T
    sector = np.floor(np.arctan2(y, x) / (2 * np.pi) * bins).astype(int) % bins
    counts = np.bincount(sector, minlength=bins)
    flips, chances = (
        np.bincount(sector, values[:, pair], bins) for values in (flipped(data), data.flip_probabilities())
    )
    return _from_sums(flips, flips, chances, counts)


def label_mean(X: Array, ranks: Array) -> Array:
    """(pairs, d): the mean of y·x. Under Gaussian x, logistic regression converges to its direction."""
    return pair_labels(ranks).T @ X / len(X)


def expected_label_mean(data: Sample) -> Array:
    """The same at these points, averaged over the noise."""
    return (pair_labels(data.clean_ranks) * (1 - 2 * data.flip_probabilities())).T @ data.X / len(data.X)


def chance_tilt(mean: Array, n: int) -> float:
    """About how many radians sampling alone turns such a mean: each other direction adds variance 1/n."""
    return float(np.arctan2(np.sqrt((len(mean) - 1) / n), np.linalg.norm(mean)))


def _rates(shares: Array, chances: Array) -> FlipRates:
    counts = np.full(shares.shape[1], len(shares))
    return _from_sums(shares.sum(axis=0), (shares * shares).sum(axis=0), chances.sum(axis=0), counts)


def _from_sums(total: Array, squares: Array, chances: Array, counts: Array) -> FlipRates:
    measured, low, high = np.array(
        [(rate.value, rate.low, rate.high) for rate in means(total, squares, counts)]
    ).T
    return FlipRates(measured, low, high, chances / np.maximum(counts, 1))
