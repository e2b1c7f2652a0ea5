"""Turn what callers pass into arrays and numbers, or raise a ValueError that names the cause."""

import inspect
import warnings
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Seed = int | np.random.Generator | None


class NotNumbers(ValueError, TypeError):
    """Bad input is always a ValueError here, but scikit-learn expects a TypeError for this kind."""


def as_floats(name: str, value: Any) -> Array:
    """Masked entries and pandas' NA become NaN."""
    if hasattr(value, "toarray"):
        raise ValueError(f"{name} is sparse, but must be dense: pass {name}.toarray()")
    try:
        if isinstance(value, np.ma.MaskedArray) and value.dtype.kind != "c":  # asarray would drop the mask
            value = np.ma.filled(value.astype(float), np.nan)
        array = np.asarray(value)
        if array.dtype.kind == "c":
            raise TypeError("Complex data not supported")
        if array.dtype.kind in "mM":  # a missing one would pass as −9·10¹⁸
            raise TypeError("they are dates or durations")
        if array.dtype == object and hasattr(value, "isna"):
            array = np.where(value.isna(), np.nan, array)
        return np.asarray(array, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise NotNumbers(f"{name} must be a rectangular array of real numbers: {error}") from None


def as_matrix(name: str, value: ArrayLike, columns: int | None = None) -> Array:
    """A finite, non-empty 2-D float array."""
    matrix = as_floats(name, value)
    if matrix.ndim != 2 or matrix.size == 0:
        problem = f"{name} must be a non-empty 2-D array, but its shape is {matrix.shape}"
        if matrix.ndim == 1 and matrix.size:
            problem += ". Reshape your data: reshape(-1, 1) makes it one column, and reshape(1, -1) one row"
        if matrix.ndim == 2 and len(matrix):
            problem += f": it has 0 feature(s) (shape={matrix.shape}) while a minimum of 1 is required."
        raise ValueError(problem)
    if columns is not None and matrix.shape[1] != columns:
        raise ValueError(f"{name} must have {columns} columns (features), but its shape is {matrix.shape}")
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        kind = "NaN" if np.isnan(matrix[row, column]) else "an infinite value"
        raise ValueError(f"{name} must be finite, but has {kind} in row {row}, column {column}")
    return matrix


def as_weights(name: str, value: ArrayLike) -> Array:
    """A (k, d) matrix that ranks: at least two rows, no two equal."""
    weights = as_matrix(name, value)
    if len(weights) < 2:
        raise ValueError(f"{name} needs a row for each of k ≥ 2 labels, but has {len(weights)}")
    first, second = np.triu_indices(len(weights), 1)
    equal = np.flatnonzero((weights[first] == weights[second]).all(axis=1))
    if equal.size:
        i, j = first[equal[0]], second[equal[0]]
        raise ValueError(f"rows {i} and {j} of {name} are equal, so those labels always tie")
    return weights


def as_ranks(name: str, value: ArrayLike) -> Array:
    """An (n, k) array of positions. Integer arrays pass uncopied; in floats, NaN is unranked."""
    whole = isinstance(value, np.ndarray) and value.dtype.kind in "iu" and not np.ma.is_masked(value)
    ranks = np.asarray(value) if whole else as_floats(name, value)
    if ranks.ndim != 2 or len(ranks) == 0:
        raise ValueError(f"{name} must be a non-empty 2-D array, but its shape is {ranks.shape}")
    if ranks.shape[1] < 2:
        raise ValueError(f"{name} needs a column for each of k ≥ 2 labels, but has {ranks.shape[1]}")
    if not whole and np.isinf(ranks).any():
        raise ValueError(f"{name} has an infinite value; use NaN for an unranked label")
    if (code := _unranked_code(ranks)) is not None:
        warn(
            f"{name} seems to use {code} for an unranked label, but the lowest number is read as the best "
            f"place. Use NaN for unranked, as in np.where({name} == {code}, np.nan, {name})."
        )
        return ranks.astype(float) + (1 - code)  # the same order, and later checks do not warn again
    return ranks


def _unranked_code(ranks: Array) -> int | None:
    """0 or a negative number, if the other entries are places and this one does not behave like a place."""
    lowest = np.fmin.reduce(ranks, axis=None)
    if not lowest <= 0:
        return None
    coded = ranks == lowest
    others = ranks[~coded & ~np.isnan(ranks)]
    if (
        not others.size
        or lowest % 1
        or (others % 1).any()
        or others.min() < 0
        or others.max() > ranks.shape[1]
    ):
        return None  # these are scores of some kind
    if lowest < 0:
        return int(lowest)
    # Counting from 0 puts a 0 in every whole row, and several only where other places are tied as well.
    zeros, ordered = coded.sum(axis=1), np.sort(ranks, axis=1)
    starts_at_one = (zeros == 0) & (ordered[:, 0] == 1) & ~np.isnan(ordered[:, -1])
    other_ties = ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] > 0)).any()
    zeros_then_one = (zeros > 1) & (ranks == 1).any(axis=1)
    return 0 if starts_at_one.any() or (zeros_then_one.any() and not other_ties) else None


def warn(message: str) -> None:
    """A UserWarning that points at the caller's line, however deep in this package it arises."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").partition(".")[0] == "lsr":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def as_sample_weight(value: ArrayLike, rows: int) -> Array:
    """One finite number ≥ 0 for each row, not all zero."""
    weights = as_floats("sample_weight", value)
    if weights.shape != (rows,):
        raise ValueError(
            f"sample_weight needs a number for each of {rows} rows, but has shape {weights.shape}"
        )
    for row in np.flatnonzero(~np.isfinite(weights) | (weights < 0)):
        raise ValueError(f"sample_weight must be finite and not negative, but is {weights[row]} in row {row}")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row: at least one weight must be above zero")
    return weights


def as_count(name: str, value: object, least: int = 1, most: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    count = int(value)
    if count < least or (most is not None and count > most):
        allowed = f"at least {least}" if most is None else f"between {least} and {most}"
        raise ValueError(f"{name} must be {allowed}, not {count}")
    return count


def as_eta(value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < 0.5:
        raise ValueError(f"eta (η) must be in [0, 0.5), not {value!r}")
    return float(value)


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"unknown {name} {value!r}; choose from {', '.join(options)}")
    return value


def generator(seed: Seed, stream: str) -> np.random.Generator:
    """The named random stream of a seed. Streams are independent, so one seed can serve them all."""
    if isinstance(seed, np.random.Generator):
        return seed
    entropy = None if seed is None else as_count("seed", seed, least=0)
    return np.random.default_rng(np.random.SeedSequence(entropy, spawn_key=tuple(stream.encode())))
