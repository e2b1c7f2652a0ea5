"""The comparisons that rankings hold, listed without visiting the pairs that a row ties or leaves out."""

from math import comb

import numpy as np

from lsr.checks import Array

SAMPLED_ROWS = 200  # enough to see how many pairs a row orders
SPARSE = 0.1  # the largest share of the pairs, in a mean row, at which listing the comparisons pays


def comparisons(ranks: Array) -> tuple[Array, Array, Array]:
    """The row, the winning label and the losing label of every comparison."""
    rows, labels = _entries(ranks)
    if np.array_equal(rows[::2], rows[1::2]) and np.diff(rows[::2]).all():  # two labels a row need no sorting
        rows, first, second = rows[::2], labels[::2], labels[1::2]
        left, right = ranks[rows, first], ranks[rows, second]
        won, ordered = np.where(left < right, first, second), left != right
        return rows[ordered], won[ordered], (first + second - won)[ordered]
    labels, beaten_from, beaten = _best_first(ranks, rows, labels)
    winners = np.repeat(np.arange(len(rows)), beaten)
    losers = np.arange(len(winners)) + (beaten_from + beaten - np.cumsum(beaten))[winners]
    return rows[winners], labels[winners], labels[losers]


def pair_index(one: Array, other: Array, k: int) -> Array:
    """Where the pair of two labels comes in `pairs(k)`."""
    first = np.minimum(one, other)
    return first * (2 * k - first - 3) // 2 + np.maximum(one, other) - 1


def density(ranks: Array, d: int = 1) -> float:
    """About the share of the pairs that a row orders, or 1 unless listing them, with d numbers each, pays."""
    some = ranks[:: 1 + len(ranks) // SAMPLED_ROWS]
    share = max(_best_first(some, *_entries(some))[2].sum(), 1) / (len(some) * comb(ranks.shape[1], 2))
    return float(share) if share < min(SPARSE, 1 / d) else 1.0


def _entries(ranks: Array) -> tuple[Array, Array]:
    """The row and the label of every rank that is not NaN."""
    entries = np.flatnonzero(ranks == ranks)  # one pass, where isnan would take two
    rows = entries // ranks.shape[1]
    return rows, entries - rows * ranks.shape[1]


def _best_first(ranks: Array, rows: Array, labels: Array) -> tuple[Array, Array, Array]:
    """The entries sorted within their rows: each one's label, the first entry that it beats, and how many."""
    keys = rows + 1j * ranks[rows, labels]  # complex numbers sort by one part and then by the other
    keys = keys[order := np.argsort(keys, kind="stable")]
    ends = np.r_[np.flatnonzero(keys[1:] != keys[:-1]) + 1, len(keys)]  # of each group of tied entries
    beaten_from = np.repeat(ends, np.diff(ends, prepend=0))
    return labels[order], beaten_from, np.cumsum(np.bincount(rows))[rows] - beaten_from
