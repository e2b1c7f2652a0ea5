"""Match labels and features by name when they come in data frames."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from lsr.checks import Array

Names = Sequence[Hashable] | None
MOST_LISTED = 8


def column_names(value: Any) -> Names:
    """The names along the last axis: a data frame's columns, or the index of a Series."""
    if hasattr(value, "iloc") or hasattr(value, "get_columns"):  # pandas or polars
        return list(value.columns if hasattr(value, "columns") else value.index)
    return None


def row_names(value: Any) -> Names:
    return list(value.index) if hasattr(value, "iloc") else None


def aligned(values: Array, names: Names, wanted: Names, axis: int) -> Array:
    """`values`, whose `axis` has these `names`, in the order of `wanted` if those are the same names."""
    if names is None or wanted is None or list(names) == list(wanted) or set(names) != set(wanted):
        return values
    if repeated := [name for name, count in (Counter(names) | Counter(wanted)).items() if count > 1]:
        raise ValueError(f"the names are in two orders, and cannot be matched: {_listed(repeated)} repeats")
    place = {name: index for index, name in enumerate(names)}
    return values.take([place[name] for name in wanted], axis=axis)


def aligned_ranks(ranks: Array, names: Names, wanted: Names, sides: tuple[str, str]) -> Array:
    """Ranks with their labels in the order of `wanted`. `sides` says whose each list of names is.

    Labels that differ are an error, unless one side has only pandas' default names 0, 1, 2, ….
    """
    if names is not None and wanted is not None and set(names) != set(wanted):
        extras = (
            [name for name in names if name not in wanted],
            [name for name in wanted if name not in names],
        )
        clauses = [
            f"only in {side}: {_listed(only)}" for side, only in zip(sides, extras, strict=True) if only
        ]
        if not any(list(side) == list(range(len(side))) for side in (names, wanted)):
            raise ValueError(f"the labels differ; {'; '.join(clauses)}")
    return aligned(ranks, names, wanted, axis=1)


def _listed(names: Sequence[Hashable]) -> str:
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(map(repr, names[:MOST_LISTED])) + more
