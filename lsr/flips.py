"""How often a sample's pairs were flipped, against how often they should be, and the tilt that causes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.geometry.estimate import means
from lsr.rankings import pair_labels, pairs, row_blocks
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
    k = data.ranks.shape[1]
    sums = [np.zeros((3, groups)) for groups in (len(pairs(k)[0]), k - 1, 1)]
    for block in _blocks(data):
        grouped = zip(
            _grouped(block, flipped(block)), _grouped(block, block.flip_probabilities()), strict=True
        )
        for total, (shares, chances) in zip(sums, grouped, strict=True):
            total += [shares.sum(axis=0), (shares * shares).sum(axis=0), chances.sum(axis=0)]
    by_pair, by_gap, overall = (
        _from_sums(total, squares, chances, np.full(len(total), len(data.X)))
        for total, squares, chances in sums
    )
    return by_pair, by_gap, overall


def flip_rates_by_angle(data: Sample, pair: int, axes: Array, bins: int) -> FlipRates:
    """One pair's rates in equal sectors of the plane of `axes`, anticlockwise from its first axis."""
    x, y = axes @ data.X.T
    sector = np.floor(np.arctan2(y, x) / (2 * np.pi) * bins).astype(int) % bins
    counts = np.bincount(sector, minlength=bins)
    columns = [
        np.stack([flipped(block)[:, pair], block.flip_probabilities()[:, pair]]) for block in _blocks(data)
    ]
    flips, chances = (np.bincount(sector, values, bins) for values in np.hstack(columns))
    return _from_sums(flips, flips, chances, counts)


def label_mean(X: Array, ranks: Array) -> Array:
    """(pairs, d): the mean of y·x. Under Gaussian x, logistic regression converges to its direction."""
    return pair_labels(ranks).T @ X / len(X)


def expected_label_mean(data: Sample) -> Array:
    """The same at these points, averaged over the noise."""
    sums = [
        (pair_labels(each.clean_ranks) * (1 - 2 * each.flip_probabilities())).T @ each.X
        for each in _blocks(data)
    ]
    return np.sum(sums, axis=0) / len(data.X)


def chance_tilt(mean: Array, n: int) -> float:
    """About how many radians sampling alone turns such a mean: each other direction adds variance 1/n."""
    return float(np.arctan2(np.sqrt((len(mean) - 1) / n), np.linalg.norm(mean)))


def _blocks(data: Sample) -> Iterator[Sample]:
    """The sample a few rows at a time, since a number for every row and pair can take hundreds of MB."""
    for rows in row_blocks(len(data.X), len(pairs(data.ranks.shape[1])[0])):
        yield replace(data, X=data.X[rows], ranks=data.ranks[rows], clean_ranks=data.clean_ranks[rows])


def _grouped(data: Sample, values: Array) -> tuple[Array, Array, Array]:
    """(n, pairs) values as they are, averaged by the pair's true gap, and averaged over all pairs.

    Pairs of one ranking flip together, so an interval may count a row only once.
    """
    n, k = data.ranks.shape
    places = data.clean_ranks.astype(np.int16)
    gaps = np.abs(places[:, pairs(k)[0]] - places[:, pairs(k)[1]])
    cells = (np.arange(n)[:, None] * (k - 1) + gaps - 1).ravel()
    by_gap = np.bincount(cells, values.ravel()).reshape(n, k - 1) / np.arange(k - 1, 0, -1)
    return values, by_gap, values.mean(axis=1, keepdims=True)


def _from_sums(total: Array, squares: Array, chances: Array, counts: Array) -> FlipRates:
    measured, low, high = np.array(
        [(rate.value, rate.low, rate.high) for rate in means(total, squares, counts)]
    ).T
    return FlipRates(measured, low, high, chances / np.maximum(counts, 1))
