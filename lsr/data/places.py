"""Rankings written as numbers: each label's rank, the labels in order, or scores to sort."""

import re

import numpy as np
import pandas as pd

from lsr.checks import Array
from lsr.data.cells import Column
from lsr.data.chains import ranks_of_order
from lsr.data.names import CHOICE_WORDS, mentions, place_named
from lsr.data.notation import NO_NUMBER, Notation, is_numeric, read_numbers
from lsr.data.options import MAX_LABELS, Options, ReadError, Remarks, at_lines, listed

UNRANKED_CODES = (-1, -2, -9, -99, -999, 99, 999, 9999)
_WORDED_PLACE = re.compile(r"(?:#|no\.? ?)?(\d{1,2})(?:\.|[ .]*[-–=(:] ?[^\W\d].*)?")
_UNRANKED = NO_NUMBER | {"unranked", "not ranked", "nr", "x", "dnf", "undervote", "overvote"}


def _worded_place(text: str) -> float | None:
    """The place meant by "2nd", "Second choice", "#2" or "1 (best)"."""
    if text.lower() in _UNRANKED:
        return np.nan
    if text.lower() == "inf":
        return np.inf
    if match := _WORDED_PLACE.fullmatch(text.lower()):
        return float(match[1])
    named = place_named(text) if len(text) < 40 else None
    # "First class" and "Best Buy" are labels.
    is_place = named and named[0] <= MAX_LABELS and (not named[1] or mentions(named[1], CHOICE_WORDS))
    return float(named[0]) if named and is_place else None


def holds_places(column: Column) -> bool:
    cells = column.sample[:60]
    return is_numeric(column) or 2 * sum(_worded_place(text) is not None for text in cells) > len(cells)


def read_places(column: Column, notation: Notation) -> Array:
    if not column.plain and (
        not is_numeric(column) or any(text.rstrip(")")[-1:].isalpha() for text in column.sample)
    ):
        texts, codes = column.distinct()
        places = [_worded_place(text) for text in texts]
        if None not in places:
            return np.asarray(np.array(places)[codes])
        if not is_numeric(column):
            column.refuse(codes == places.index(None), "is not a number or a place such as 2nd.")
    return read_numbers(column, notation)


def dense(values: Array) -> Array:
    """Ranks 1, 2, 2, 3 in each row, lowest value first; NaN stays."""
    return np.array(pd.DataFrame(values).rank(axis=1, method="dense"), order="C")


def well_formed(ranks: Array) -> tuple[Array, Array]:
    """For each row, whether its ranks run from 1 without a gap, and whether it has a tie.

    Ties may be written 1 2 2 3, or 1 2 2 4, or 1 2.5 2.5 4.
    """
    ascending = np.sort(ranks, axis=-1)
    absent = np.isnan(ascending)
    place = np.arange(1, ranks.shape[-1] + 1, dtype=np.int8)
    same = ascending[..., 1:] == ascending[..., :-1]
    edge = np.zeros((*ranks.shape[:-1], 1), bool)
    follows, precedes = np.concatenate([edge, same], axis=-1), np.concatenate([same, edge], axis=-1)
    lowest = np.maximum.accumulate(np.where(follows, 0, place), axis=-1)
    highest = np.minimum.accumulate(np.where(precedes, 127, place)[..., ::-1], axis=-1)[..., ::-1]
    styles = (np.cumsum(~follows, axis=-1, dtype=np.int8), lowest, (lowest + highest) / np.float32(2))
    gapless = np.any([((ascending == style) | absent).all(axis=-1) for style in styles], axis=0)
    return gapless, same.any(axis=-1)


def without_codes(values: Array) -> Array:
    return np.where(np.isin(values, UNRANKED_CODES) | np.isinf(values), np.nan, values)


def in_range(values: Array, k: int) -> Array:
    """Cells that are empty, or could be a rank among k labels."""
    return np.asarray(
        np.isnan(values) | ((values >= 0) & (values <= k) & (2 * values == np.round(2 * values)))
    )


def as_ranks(values: Array, columns: list[Column], zero: str | None, sure: bool, remarks: Remarks) -> Array:
    """Ranks from 1. If the caller is `sure` of the reading, any numbers will do, lowest first."""
    k = values.shape[1]
    if (np.sort(values, axis=1) == np.arange(1, k + 1)).all():
        return values
    ranks = without_codes(values)
    stray = ~in_range(ranks, k)
    if sure and stray.any(axis=1).sum() > max(1, len(values) // 5):
        remarks.note(f"The numbers are not ranks from 1 to {k}, so they were sorted, lowest first.")
        return dense(values)
    advice = 'set the reading option to "scores" (highest first) or "ranks" (lowest first).'
    _refuse(stray, values, columns, f"a rank among {k} labels. If these columns are to be sorted, {advice}")
    _note_codes(np.where(values == np.inf, np.nan, values), ranks, remarks)
    ranks = _from_one(ranks, columns, zero, remarks)
    gapless, tied = well_formed(ranks)
    ties_take_last_place = well_formed(k + 1 - ranks)[0] & (ranks.max(axis=1) == k)  # such as 1 3 3 4
    sloppy = tied & ~gapless & ~np.isnan(ranks).any(axis=1) & ~ties_take_last_place
    if not sure and sloppy.mean() > 0.4 and sloppy.sum() > 1 and (ranks[sloppy].max(axis=1) < k).any():
        raise ReadError(
            f"Columns {listed(column.name for column in columns)} look like ratings, not ranks (see "
            f'{at_lines(columns[0].lines[sloppy][:1])}). Set the reading option to "scores" if the highest '
            'is best, or to "ranks" if the lowest is.'
        )
    if sloppy.any():
        lines = at_lines(columns[0].lines[sloppy])
        remarks.note(f"On {lines} the ranks repeat one place and skip another; equal ones are ties.")
    if (values == np.inf).any():
        remarks.note("In the ranking, inf was read as tied below the rest.")
    return placed_last(ranks, values == np.inf)


def placed_last(ranks: Array, chosen: Array) -> Array:
    """The chosen labels tied just after the last of the others, in the rows that rank any."""
    return np.where(chosen, np.fmax.reduce(ranks, axis=1, keepdims=True) // 1 + 1, ranks)


def _refuse(bad: Array, values: Array, columns: list[Column], expected: str) -> None:
    for row, j in np.argwhere(bad):
        raise columns[j].error(row, f"{values[row, j]:g} is not {expected}")


def _note_codes(values: Array, kept: Array, remarks: Remarks) -> None:
    codes = np.unique(values[np.isnan(kept) & ~np.isnan(values)])
    if codes.size:
        remarks.note(f"In the ranking, {' and '.join(f'{c:g}' for c in codes)} was read as unranked.")


def _from_one(ranks: Array, columns: list[Column], zero: str | None, remarks: Remarks) -> Array:
    if not (ranks == 0).any():
        return ranks
    if (zero or _meaning_of_zero(ranks, columns)) == "first":
        remarks.note("Ranks start at 0, so 0 was read as first place, not as unranked.")
        return ranks + 1
    remarks.note("In the ranking, 0 was read as unranked, not as first place.")
    return np.where(ranks == 0, np.nan, ranks)


def _meaning_of_zero(ranks: Array, columns: list[Column]) -> str:
    zeros = (ranks == 0).sum(axis=1)
    complete = ~np.isnan(ranks).any(axis=1)
    gapless, tied = well_formed(np.where(ranks == 0, np.nan, ranks))
    from_one = (complete & (zeros == 0)) | (ranks == ranks.shape[1]).any(axis=1)
    # A full ranking from 0 looks like one from 1 that leaves out its last label, which few people write.
    from_zero = complete & (zeros == 1) & ~from_one
    if from_one.any():
        if from_zero.sum() <= max(4 * from_one.sum(), 3):
            return "unranked"
        row = int(np.argmax(from_one))
        problem = "this row's ranks start at 1, but most rows' start at 0."
    elif zeros.max() == 1 or not gapless.all():
        return "first"
    elif (zeros.min() > 1 or (zeros > 1).sum() > 3) and not tied.any():
        return "unranked"
    elif tied.any() and from_zero.mean() >= 0.5:
        return "first"
    else:
        row = int(np.argmax(zeros > 1))
        problem = "the zeros could be tied for first place, or unranked."
    column = columns[int(np.argmin(np.nan_to_num(ranks[row], nan=np.inf)))]
    raise column.error(row, f'{problem} Set the zero option to "first" or "unranked" to say what 0 means.')


def as_order(
    values: Array, columns: list[Column], labels: tuple[str, ...] | None, options: Options, remarks: Remarks
) -> tuple[Array, tuple[str, ...]]:
    """Ranks from label numbers, best first. Number j means `labels[j − 1]`, where there are labels."""
    width = values.shape[1]
    numbers = np.where(values < 0, np.nan, values) if labels is None else without_codes(values)
    _note_codes(values, numbers, remarks)
    broken = ~np.isnan(numbers) & (np.isinf(numbers) | (numbers != np.round(numbers)))
    _refuse(broken, values, columns, "the number of a label.")
    zeros = numbers == 0
    trailing = not (np.maximum.accumulate(zeros, axis=1) & (numbers > 0)).any()
    padded = trailing and (zeros.sum(axis=1).max() > 1 or (numbers >= width).any())
    if zeros.any() and (options.zero == "unranked" or (options.zero is None and padded)):
        remarks.note("In the ranking, 0 was read as an empty place.")
        numbers = np.where(zeros, np.nan, numbers)
    known = np.unique(numbers[~np.isnan(numbers)])
    if labels is None:
        labels = tuple(f"{number:.0f}" for number in known)
    else:
        known = np.arange(width) + (0 not in known)
        stray = ~np.isin(numbers, known) & ~np.isnan(numbers)
        _refuse(stray, values, columns, f"a label number from {known[0]} to {known[-1]}.")
    if not 2 <= len(labels) <= MAX_LABELS:
        raise ReadError(f"The order names {len(labels):,} different labels, but must name 2 to {MAX_LABELS}.")
    order = np.where(np.isnan(numbers), -1, np.searchsorted(known, numbers))
    members = np.eye(len(labels) + 1, len(labels), dtype=np.int8)  # the last row, −1, is an empty place
    return ranks_of_order(order, members, labels, columns, options.repeats, remarks), labels
