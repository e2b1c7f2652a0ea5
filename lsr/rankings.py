"""Rankings, and the distances between rankings and between the matrices that make them.

*Ranks* give each label's position, 1 = best; equal numbers are ties and NaN is unranked.
An *order* lists the labels, from 0, best first. Pairs (i, j), i < j, are in `np.triu_indices`
order, and a positive v_ij·x puts i first.
"""

from functools import lru_cache
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array, as_count, as_floats, as_matrix, as_ranks, as_sample_weight, as_weights
from lsr.comparisons import comparisons, density
from lsr.names import aligned, aligned_ranks, column_names, row_names

BLOCK = 2**18  # numbers, which fit in the processor's cache


@lru_cache(maxsize=64)
def pairs(k: int) -> tuple[Array, Array]:
    """The first and the second label of every pair. The arrays are shared, so read-only."""
    first, second = np.triu_indices(k, 1)
    first.flags.writeable = second.flags.writeable = False
    return first, second


def label_count(pair_count: int) -> int:
    """The k that has this many pairs."""
    k = (1 + isqrt(1 + 8 * pair_count)) // 2
    if pair_count < 1 or k * (k - 1) // 2 != pair_count:
        raise ValueError(f"expected a row for each pair of labels, k(k−1)/2 in all, but got {pair_count}")
    return k


def row_blocks(rows: int, width: int, most: int = BLOCK) -> list[slice]:
    """Slices that cover the rows, so that work on `width` numbers a row takes little memory at once."""
    step = max(most // width, 1)
    return [slice(start, start + step) for start in range(0, rows, step)]


def ranks_from_order(order: ArrayLike) -> Array:
    return np.argsort(order, axis=-1) + 1


def order_from_ranks(ranks: ArrayLike) -> Array:
    return np.argsort(ranks, axis=-1, kind="stable")


def ranks_from_scores(scores: Array) -> Array:
    """The highest score gets rank 1; exact ties go to the earlier label."""
    return ranks_from_order(order_from_ranks(-scores))


def rank(W: ArrayLike, X: ArrayLike) -> Array:
    """Rank the labels at each point by their scores Wx, highest first.

    Parameters
    ----------
    W : array-like of shape (k, d)
        A row of weights for each label. No two rows may be equal.
    X : array-like of shape (n, d)
        The points. If both are data frames, their columns are matched by name.

    Returns
    -------
    ndarray of shape (n, k)
        Each label's position, 1 = best. An exact tie goes to the earlier label.

    Examples
    --------
    >>> rank([[0.2], [0.1], [0.9]], [[1.0]]).tolist()
    [[2, 3, 1]]
    """
    weights = as_weights("W", W)
    points = as_matrix("X", X, columns=weights.shape[1])
    return ranks_from_scores(aligned(points, column_names(X), column_names(W), 1) @ weights.T)


def pair_labels(ranks: Array) -> Array:
    """(n, pairs) int8: +1 where the pair's first label wins, −1 where it loses, 0 if tied or unranked."""
    first, second = pairs(ranks.shape[1])
    return compare(ranks[:, first], ranks[:, second])


def compare(left: Array, right: Array) -> Array:
    """int8: +1 where the left rank is the better, −1 where the right is, 0 if they tie or one is NaN."""
    return (left < right).view(np.int8) - (left > right).view(np.int8)


def _matched_ranks(a: ArrayLike, b: ArrayLike) -> tuple[Array, Array]:
    left = as_ranks("a", np.atleast_2d(as_floats("a", a)))
    right = as_ranks("b", np.atleast_2d(as_floats("b", b)))
    right = aligned_ranks(right, column_names(b), column_names(a), ("b", "a"))
    rows_match = len(left) == len(right) or 1 in (len(left), len(right))
    if left.shape[1] != right.shape[1] or not rows_match:
        raise ValueError(f"the rankings must have the same shape, not {left.shape} and {right.shape}")
    return left, right


def _per_row(values: Array, a: ArrayLike, b: ArrayLike) -> Array:
    return values[0] if np.ndim(a) == np.ndim(b) == 1 else values


def kendall_distance(a: ArrayLike, b: ArrayLike) -> Array:
    """The share of the pairs of labels that two rankings order differently.

    Parameters
    ----------
    a, b : array-like of shape (k,) or (n, k)
        Each label's position, lowest best. Equal numbers are ties and NaN is unranked. A single ranking
        is compared with every row of the other. If both are data frames or Series, labels are matched
        by name. Rows are always matched by position.

    Returns
    -------
    float or ndarray of shape (n,)
        A share for each row. Pairs that are tied or unranked on either side are left out, and a row
        with none left gives NaN.

    Examples
    --------
    >>> kendall_distance([[1, 2, 3], [3, 2, 1], [2, 1, np.nan]], [1, 2, 3]).tolist()
    [0.0, 1.0, 1.0]
    """
    left, right = np.broadcast_arrays(*_matched_ranks(a, b))
    for sparse, other in ((left, right), (right, left)):
        if density(sparse) < 1:
            made_in, won, lost = comparisons(sparse)
            agreed = compare(other[made_in, won], other[made_in, lost])
            wrong, ordered = (np.bincount(made_in, each, len(left)) for each in (agreed < 0, agreed != 0))
            return _per_row(wrong / np.where(ordered, ordered, np.nan), a, b)
    (first, second), distances = pairs(left.shape[1]), np.empty(len(left))
    for rows in row_blocks(len(left), len(first)):
        # Taking whole rows of the transposed ranks is several times quicker than taking columns.
        ours, theirs = left[rows].T.copy(), right[rows].T.copy()
        agreement = compare(ours[first], ours[second]) * compare(theirs[first], theirs[second])
        with np.errstate(invalid="ignore"):
            distances[rows] = (agreement < 0).sum(axis=0) / (agreement != 0).sum(axis=0)
    return _per_row(distances, a, b)


def kendall_tau(a: ArrayLike, b: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
    """Mean of 1 − 2·distance over the rows that have a pair to compare."""
    distances = np.atleast_1d(kendall_distance(a, b))
    rows = len(distances)
    weights = np.ones(rows) if sample_weight is None else as_sample_weight(sample_weight, rows)
    weights = np.where(np.isnan(distances), 0, weights / weights.max())
    if not weights.any():
        raise ValueError("no row orders any pair of labels: all are tied or unranked")
    return float(1 - 2 * np.average(np.nan_to_num(distances), weights=weights))


def top_r_disagreement(a: ArrayLike, b: ArrayLike, r: int) -> Array:
    """Whether two rankings differ in their first r places, in labels or in order.

    Parameters
    ----------
    a, b : array-like of shape (k,) or (n, k)
        Ranks, as for `kendall_distance`. Places are counted among the ranked labels.
    r : int
        How many places to compare, from 1 to k.

    Returns
    -------
    float or ndarray of shape (n,)
        1.0 for each row in which they differ, and 0.0 for the others.

    Examples
    --------
    >>> [float(top_r_disagreement([1, 2, 3], [1, 3, 2], r)) for r in (1, 2)]
    [0.0, 1.0]
    """
    left, right = _matched_ranks(a, b)
    r = as_count("r", r, most=left.shape[1])
    return _per_row((_top_places(left, r) != _top_places(right, r)).any(axis=1).astype(float), a, b)


def _top_places(ranks: Array, r: int) -> Array:
    """Each label's place if it is within r, else 0. Tied labels share their best place."""
    from scipy.stats import rankdata  # slow to import, and most pages never get here

    places = rankdata(ranks, method="min", axis=1, nan_policy="omit")
    return np.where(places <= r, places, 0)


def unit(vectors: Array) -> Array:
    """Rows scaled to length 1; zero rows stay zero."""
    # Dividing by the largest entry first keeps the squares within floating-point range.
    largest = np.abs(vectors).max(axis=-1, keepdims=True)
    scaled = vectors / np.where(largest > 0, largest, 1)
    return scaled / np.maximum(np.linalg.norm(scaled, axis=-1, keepdims=True), 1)


def angles(u: Array, v: Array) -> Array:
    """The angle between matching rows. Unlike arccos, this form stays exact near 0 and π."""
    u, v = unit(u), unit(v)
    return 2 * np.arctan2(np.linalg.norm(u - v, axis=-1), np.linalg.norm(u + v, axis=-1))


def pair_normals(W: Array) -> Array:
    """(pairs, d): the unit vectors along W_i − W_j."""
    first, second = pairs(len(W))
    return unit(W[first] - W[second])


def pair_angles(W: ArrayLike, V: ArrayLike) -> Array:
    """For each pair, the angle between W_i − W_j and V_i − V_j."""
    left, right = as_weights("W", W), as_weights("V", V)
    if left.shape != right.shape:
        raise ValueError(f"W and V must have the same shape, not {left.shape} and {right.shape}")
    right = aligned(right, row_names(V), row_names(W), 0)
    right = aligned(right, column_names(V), column_names(W), 1)
    return angles(pair_normals(left), pair_normals(right))


def angle_distance(W: ArrayLike, V: ArrayLike) -> float:
    """The paper's d_angle: the largest angle between W_i − W_j and V_i − V_j.

    Parameters
    ----------
    W, V : array-like of shape (k, d)
        Two weight matrices. Data frames are matched by their row and column names.

    Returns
    -------
    float
        The angle in radians, from 0 to π.

    Examples
    --------
    >>> round(angle_distance([[1, 0], [0, 0]], [[0, 1], [0, 0]]), 4)  # a right angle
    1.5708
    """
    return float(pair_angles(W, V).max())


def expected_kendall_distance(W: ArrayLike, V: ArrayLike) -> float:
    """The mean Kendall distance between the rankings of two matrices, over standard Gaussian x.

    It is exact, because two halfspaces at angle θ disagree on Gaussian mass θ/π.

    Parameters
    ----------
    W, V : array-like of shape (k, d)
        Two weight matrices. Data frames are matched by their row and column names.

    Returns
    -------
    float
        The expected share of pairs that they order differently.

    Examples
    --------
    >>> expected_kendall_distance([[1, 0], [0, 0]], [[0, 1], [0, 0]])
    0.5
    """
    return float(pair_angles(W, V).mean() / np.pi)


def halfspace_error(W: Array, normals: Array) -> float:
    """The mean Gaussian mass on which a pair's halfspace disagrees with W: the paper's ε′."""
    return float(angles(pair_normals(W), normals).mean() / np.pi)
