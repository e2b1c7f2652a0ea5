"""Turn columns into numbers, in a way that can be saved and applied to another file."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.data.cells import Column, is_missing, key, spellings
from lsr.data.names import is_identifier, mentions, words
from lsr.data.notation import Notation, is_date, is_numeric, read_numbers, written
from lsr.data.options import (
    MAX_CELLS,
    MAX_FEATURES,
    ReadError,
    Remarks,
    at_lines,
    counted,
    listed,
    quoted,
)

MAX_CATEGORIES = 50
LARGEST_VALUE = 1e100
_ADVICE = "Correct it, give it in the missing option, or name the column in categorical or ignore."
_COUNT = re.compile(
    r"counts?|anzahl|multiplicity|(n|num|number of) ?(voters|ballots|respondents)"
    r"|voters|ballots|(sample|sampling|survey|case) ?weights?|wgt"
)
_PERHAPS_A_COUNT = re.compile("n|freq|frequency|votes|weights?|wt")
_DATE_WORDS = "date|datum|timestamp|submitted|dob|birthday|birthdate"
# Spreadsheets count days from 1900. These are the years 1910 to 2100, and 2010 to 2035.
_ANY_DAY, _RECENT_DAY = (3_650, 73_050), (40_179, 49_310)
_BAND = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?\+|\d+ ?(-|–|to) ?\d+|\d+ or more")
_MISSING_CODES = (-99, -999, -9999, 999, 9999, 99999)
_ANSWERS = {"true": "yes", "false": "no", "y": "yes", "n": "no"}


@dataclass(frozen=True)
class Feature:
    """A column of numbers, or of `categories`, each of which becomes a 0/1 feature.

    `fill` holds the training means, which stand in for a missing value or an unknown category.
    `unit` is what the numbers were written with, such as "%" or "kg".
    """

    column: str
    fill: tuple[float, ...]
    categories: tuple[str, ...] = ()
    unit: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{self.column}={category}" for category in self.categories) or (self.column,)

    def encode(self, column: Column, notation: Notation, remarks: Remarks) -> Array:
        """(n, len(names)) values."""
        if not self.categories:
            values = _numbers(column, notation, "Correct it, or give it in the missing option.")[:, None]
            self._warn_of_unit(column, remarks)
        else:
            texts, codes = column.distinct()
            values = (rows := self.indicators(texts))[codes]
            if unknown := [t for i, t in enumerate(texts) if np.isnan(rows[i, 0]) and not is_missing(t)]:
                remarks.warn(f"Column {quoted(column.name)} has new categories: {listed(unknown)}.")
        return _filled(values, self.fill, column, remarks)

    def _warn_of_unit(self, column: Column, remarks: Remarks) -> None:
        """Leaving a unit off changes no number, except that 5% is 0.05."""
        unit = _unit(column)
        if column.sample and unit != self.unit and ((unit and self.unit) or "%" in (unit, self.unit)):
            now, then = (quoted(each) if each else "plain numbers" for each in (unit, self.unit))
            remarks.warn(
                f"Column {quoted(column.name)} is in {now}, but the model was fitted on {then}. "
                "Nothing was converted, except that 5% is read as 0.05."
            )

    def indicators(self, texts: list[str]) -> Array:
        """A one-hot row for each text, or NaN if it is no known category."""
        index = {_category(category): j for j, category in enumerate(self.categories)}
        rows = np.vstack([np.eye(len(self.categories)), np.full(len(self.categories), np.nan)])
        return rows[[index.get(_category(text), -1) for text in texts]]


def _category(text: str) -> str:
    """Spreadsheets turn 1 into 1.0, and people write "Y" for "yes"."""
    name = re.sub(r"^(\d+)[.,]0+$", r"\1", key(text))
    return _ANSWERS.get(name, name)


def _numbers(column: Column, notation: Notation, advice: str) -> Array:
    values = read_numbers(column, notation, advice)
    column.refuse(np.abs(values) > LARGEST_VALUE, "is infinite or too large to learn from.")
    return values


def _unit(column: Column) -> str:
    numbers = map(written, [] if column.plain else column.sample[:30])
    return next((number.unit for number in numbers if number and number.unit), "")


def _filled(values: Array, fill: tuple[float, ...], column: Column, remarks: Remarks) -> Array:
    gaps = np.isnan(values[:, 0])
    if not gaps.any():
        return values
    stand_in = f"the mean, {fill[0]:.6g}" if len(fill) == 1 else "the share of each category"
    remarks.note(
        f"Column {quoted(column.name)}: filled {counted(int(gaps.sum()), 'missing value')} "
        f"({at_lines(column.lines[gaps])}) with {stand_in}."
    )
    return np.where(gaps[:, None], fill, values)


def learn_features(
    columns: list[Column], notation: Notation, kept: set[int], categorical: set[int], remarks: Remarks
) -> tuple[tuple[Feature, ...], Array, dict[str, str]]:
    """The encoding, the matrix, and why each other column was left out. Sets hold column positions."""
    features: list[Feature] = []
    blocks: list[Array] = []
    left_out: dict[str, str] = {}
    for column in columns:
        if column.position not in kept and _is_index(column, columns):
            left_out[column.name] = "a row number"
            continue
        found = _learn(column, notation, column.position in kept, column.position in categorical, remarks)
        if isinstance(found, str):
            left_out[column.name] = found
            continue
        feature, values = found
        features.append(feature)
        blocks.append(_filled(values, feature.fill, column, remarks))
        width = sum(block.shape[1] for block in blocks)
        if width > MAX_FEATURES or width * len(values) > MAX_CELLS:
            counting = "With each category as a feature, the" if width > len(blocks) else "The"
            excess = f"{MAX_FEATURES:,} features" if width > MAX_FEATURES else f"{MAX_CELLS:,} values"
            raise ReadError(
                f"{counting} file has more than {excess}, the limit. Leave out columns with the ignore option."
            )
    if text := [feature.column for feature in features if feature.categories]:
        remarks.note(f"Encoded {listed(text)} as one 0/1 feature for each category.")
    return tuple(features), np.hstack(blocks) if blocks else np.empty((0, 0)), left_out


def _learn(
    column: Column, notation: Notation, kept: bool, categorical: bool, remarks: Remarks
) -> tuple[Feature, Array] | str:
    if not column.sample:
        return "empty"
    if not kept and is_identifier(column):
        return "an identifier"
    if not (kept or column.plain) and 2 * sum(map(is_date, column.sample[:40])) > len(column.sample[:40]):
        return "dates or times, which are not used as features"
    if categorical or not is_numeric(column) or _is_banded(column):
        return _learn_categories(column, kept, remarks)
    values = _numbers(column, notation, _ADVICE)
    if np.isnan(values).all():
        return "empty"
    if not kept and _counts_rows(column, values):
        return "a row number"
    if not kept and (reason := _misleading(column, values, remarks)):
        return reason
    _warn_of_codes(column, values, remarks)
    return Feature(column.name, (float(np.nanmean(values)),), unit=_unit(column)), values[:, None]


def _misleading(column: Column, values: Array, remarks: Remarks) -> str | None:
    """Numbers that count rows, or stand for dates. A name that could mean otherwise draws only a notice."""
    name, low, high = " ".join(words(column.name)), np.nanmin(values), np.nanmax(values)
    advice = f"If {quoted(column.name)} says how much each row counts, name it in the weights option."
    if low >= 0 and _COUNT.fullmatch(name):
        remarks.warn(f"{advice} For now every row counts once.")
        return "named like a count of rows"
    if low >= 0 and _PERHAPS_A_COUNT.fullmatch(name) and not _unit(column):
        remarks.note(f"{advice} For now it is a feature.")
    if _ANY_DAY[0] < low and high < _ANY_DAY[1] and mentions(name, _DATE_WORDS):
        return "dates saved as day numbers, which are not used as features"
    if _RECENT_DAY[0] < low and high < _RECENT_DAY[1] and not _unit(column):
        remarks.note(f"{quoted(column.name)} is a feature, but could be dates saved as day numbers.")
    return None


def _is_banded(column: Column) -> bool:
    """Answers such as 0, 1, 2, 3+."""
    answers = set(column.sample)
    bands = [text for text in answers if not written(text)] if len(answers) <= 12 else []
    return bool(bands) and all(map(_BAND.fullmatch, bands))


def _is_index(column: Column, columns: list[Column]) -> bool:
    """The nameless first column that pandas writes, which after a shuffle or a split is in no order."""
    if column.position or column.named or not any(other.named for other in columns):
        return False
    texts, codes = column.distinct()
    return len(texts) == len(codes) > 2 and all(map(str.isdecimal, texts))


def _counts_rows(column: Column, values: Array) -> bool:
    n, leading = len(values), column.position == 0
    if n < 3 or values[0] % 1 or (values % 1).any() or len(np.unique(values)) < n:
        return False
    low, rising = values.min(), (np.diff(values) > 0).all()
    consecutive = values.max() - low == n - 1
    index_of_pandas = leading and not column.named and column.name == "column 1" and (rising and n >= 20)
    if consecutive and low in (0, 1):
        return bool(n >= 20 or (rising and (leading or n >= 8)))
    serial = leading and rising and consecutive and low >= 100 and not mentions(column.name, "year|jahr")
    return bool(serial or index_of_pandas)


def _warn_of_codes(column: Column, values: Array, remarks: Remarks) -> None:
    coded = np.isin(values, _MISSING_CODES)
    others = np.abs(values[~coded & ~np.isnan(values)]) if coded.any() else values[:0]
    if others.size and np.abs(values[coded]).min() > 5 * others.max():
        remarks.warn(
            f"Column {quoted(column.name)} has {values[coded][0]:g} on {at_lines(column.lines[coded])}, far "
            "from its other values. It is used as a number; if it means missing, give it in the missing option."
        )


def _learn_categories(column: Column, kept: bool, remarks: Remarks) -> tuple[Feature, Array] | str:
    free_text = "an identifier or free text, different in most rows"
    # Long texts are judged by a sample, since as Python strings they would take several times the file's size.
    if not kept and column.cells.nbytes > 2**24 and len(set(map(key, column.sample))) == len(column.sample):
        return free_text
    texts, codes = column.distinct()
    every = zip(texts, np.bincount(codes).tolist(), strict=True)
    uses = [(text, count) for text, count in every if not is_missing(text, column.missing)]
    counts: Counter[str] = Counter()
    for text, count in uses:
        counts[_category(text)] += count
    different = len(counts) == counts.total() > 1 or (len(counts) > 20 and 2 * len(counts) > counts.total())
    if different and not kept:
        return free_text
    if len(counts) < 2 and not kept:
        return "the same text in every row"
    shown = {_category(text): text for text in reversed(spellings(uses).values())}
    common = sorted(counts, key=lambda name: (-counts[name], name))[:MAX_CATEGORIES]
    if len(counts) > len(common):
        remarks.note(
            f"Column {quoted(column.name)} has {len(counts):,} categories. "
            f"All but the {MAX_CATEGORIES} commonest count as missing."
        )
    categories = tuple(shown[name] for name in sorted(common))
    values = Feature(column.name, (), categories).indicators(texts)[codes]
    return Feature(column.name, tuple(np.nanmean(values, axis=0).tolist()), categories), values
