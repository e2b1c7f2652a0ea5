"""A table with a row for each case and label, turned into one with a row for each case."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pyarrow as pa

from lsr.checks import Array
from lsr.data import names
from lsr.data.cells import Column, key, spellings
from lsr.data.notation import is_numeric
from lsr.data.options import MAX_CELLS, MAX_LABELS, Options, ReadError, check_limit
from lsr.data.places import holds_places
from lsr.data.table import Table

_CASE_WORDS = "person|case|chid|individual|voter|respondent|subject|judge|query"
_SEARCHED_COLUMNS = 20


def as_long_form(table: Table, options: Options) -> Options | None:
    """The options with `ranking`, `case` and `label` filled in, if the table has columns that fit them."""
    spare = [c for c in table.columns if c not in table.find(options.ignore) and c.sample]
    vocabularies = (names.RANK_WORDS, names.SCORE_WORDS, names.CHOSEN_WORDS)
    worded = ([c for c in spare if names.mentions(c.name, each) and holds_places(c)] for each in vocabularies)
    values = table.find(options.ranking) or next(filter(None, worded), [])
    if len(values) != 1 or not holds_places(values[0]):
        return None
    if options.case and options.label:
        return replace(options, ranking=(values[0].name,))
    given = [*table.find(options.case), *table.find(options.label)]
    codes = {c: c.distinct()[1] for c in [*given, *spare[:_SEARCHED_COLUMNS]] if c not in values}
    sizes, places = {c: codes[c].max() + 1 for c in codes}, values[0].distinct()[1]
    fits = [
        (case, label)
        for case, label in permutations(codes, 2)
        if 2 <= sizes[label] <= MAX_LABELS
        and 2 <= sizes[case] <= len(places) / 2 >= sizes[label]
        and table.find(options.case) in ([], [case])
        and table.find(options.label) in ([], [label])
        and _combinations(codes[case], codes[label]) >= 0.98 * len(places)
    ]

    def merit(fit: tuple[Column, Column]) -> tuple[int, ...]:
        case, label = fit
        named = names.is_identifier(case) or names.mentions(case.name, _CASE_WORDS)
        return named, _combinations(codes[case], places), sizes[case], not is_numeric(label), -sizes[label]

    if not fits:
        return None
    case, label = max(fits, key=merit)
    return replace(options, ranking=(values[0].name,), case=(case.name,), label=(label.name,))


def _combinations(first: Array, second: Array) -> int:
    return len(np.unique(first.astype(np.int64) * (second.max() + 1) + second))


def widened(table: Table, options: Options, spread: list[Column]) -> Table:
    """A column that differs within a case, or is among `spread`, becomes one for each label."""
    cases, (label, *others) = table.find(options.case), table.find(options.label)
    texts, codes = label.distinct()
    labels = spellings((text, 1) for text in texts)
    if others or len(labels) > MAX_LABELS:
        raise ReadError(f"The label option must name one column, with at most {MAX_LABELS} labels in it.")
    for column in (*cases, label):
        if "" in (cells := column.cells.to_pylist()):
            raise column.error(cells.index(""), "the cell is empty, but every row needs its case and label.")
    which = np.array([list(labels).index(key(text)) for text in texts])[codes]
    case_codes = np.column_stack([column.distinct()[1] for column in cases])
    _, first, case = np.unique(case_codes, axis=0, return_index=True, return_inverse=True)
    rows = np.full((len(first), len(labels)), -1)
    cell, earliest = np.unique(case * len(labels) + which, return_index=True)
    rows.flat[cell] = earliest
    advice = "If several columns make up a case, name them all in the case option."
    label.refuse(rows[case, which] != np.arange(len(case)), f"comes twice in one case. {advice}")
    columns = []
    for column in (column for column in table.columns if column is not label):
        # A case's own value may be written on just one of its rows.
        codes, filled = column.distinct()[1], np.flatnonzero(np.asarray(column.cells) != "")
        own = first.copy()
        own[case[filled]] = filled
        if column not in spread and (codes[own[case]] == codes)[filled].all():
            columns.append(column.rows(np.where(codes[first] == codes[own], first, own)))
            continue
        check_limit("cells, with a row for each case", len(rows) * (len(columns) + len(labels)), MAX_CELLS)
        for name, at in zip(labels.values(), rows.T, strict=True):
            cells = column.cells.take(pa.array(at, mask=at < 0)).fill_null("")
            lines = column.lines[np.where(at < 0, first, at)]
            columns.append(replace(column, name=f"{column.name}: {name}", cells=cells, lines=lines))
    return replace(table, columns=columns, lines=table.lines[first], short_rows={})
