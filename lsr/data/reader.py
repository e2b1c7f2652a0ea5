"""From a file to features and ranks, with an account of every decision on the way."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.data import names
from lsr.data.cells import Column
from lsr.data.comparisons import find_comparisons, is_fuller_ranking
from lsr.data.export import chain
from lsr.data.features import Feature, learn_features
from lsr.data.layout import Layout, Survey, find_layouts
from lsr.data.long_form import as_long_form, widened
from lsr.data.notation import is_numeric, read_numbers
from lsr.data.options import NothingFound, Options, ReadError, Remarks, at_lines, counted, listed
from lsr.data.ranking import Ranking, copies, read_ranking
from lsr.data.ranks_or_order import warn_if_other_reading_fits
from lsr.data.table import Source, Table, from_first_sheet

_FORMS = {
    "chain": "a chain of labels, best first",
    "choices": "choices, a place in each column",
    "comparisons": "comparisons: two candidates, and which won",
    "ranks": "ranks: each number is a label's place",
    "order": "an order: each number is a label, best first",
    "scores": "scores: the highest is best",
}


@dataclass(frozen=True)
class Dataset:
    """Features `X` (n, d) and `ranks` (n, k): 1 is best, equal numbers are ties, NaN is unranked. d may be 0.

    `weights` (n,) is None unless a column was named for it. `options` are those given, with the columns
    of a long-form table filled in. `columns` are the file's, and `first_cells` has a value from each.
    """

    X: Array
    ranks: Array
    labels: list[str]
    features: list[str]
    encoding: tuple[Feature, ...]
    reading: str
    lines: Array
    columns: tuple[str, ...]
    ranking_columns: tuple[str, ...]
    left_out: dict[str, str]
    notices: tuple[str, ...]
    warnings: tuple[str, ...]
    sheet: str
    weights: Array | None
    options: Options
    first_cells: tuple[str, ...]
    skipped_rows: int

    def spelled(self, row: int = 0) -> str:
        """Such as "tea before coffee before juice"."""
        unranked = [label for label, rank in zip(self.labels, self.ranks[row], strict=True) if np.isnan(rank)]
        text = chain(self.ranks[row], self.labels, before=" before ", tied=" tied with ")
        return (
            f"{text} (unranked: {', '.join(unranked)})"
            if unranked and self.reading != "comparisons"
            else text
        )

    def account(self) -> list[str]:
        """How the ranking was read, with the first row spelled out.

        Many rows, such as 1 2 3, mean the same as ranks and as an order. The first that does not is added.
        """
        said = [
            f"Read {listed(self.ranking_columns)} as {_FORMS[self.reading]}.",
            f"The first row (line {self.lines[0]}) says {self.spelled()}.",
        ]
        if self.reading in ("ranks", "order"):
            complete = (np.sort(self.ranks, axis=1) == np.arange(1, len(self.labels) + 1)).all(axis=1)
            telling = complete & (np.argsort(self.ranks, axis=1) + 1 != self.ranks).any(axis=1)
            if row := int(np.argmax(telling)):
                said.append(f"Line {self.lines[row]} says {self.spelled(row)}.")
        return said


def read_rankings(path: Source, reading: str | None = None, **options: Any) -> Dataset:
    """Read features and rankings or comparisons from CSV, a workbook, JSON Lines, Parquet, XARFF or PrefLib.

    Parameters
    ----------
    path : path, bytes or open file
    reading : {"ranks", "order", "scores"}, optional
        What numeric columns hold. Where ranks and orders look alike they are otherwise read as ranks.
    **options
        `unranked="last"` ties the labels that a row leaves out after the others, `repeats="first"` counts
        a repeated label where it first stands, and `weights` names a column of counts. docs/data.md has all.

    Returns
    -------
    Dataset
        With `X`, `ranks`, `labels`, `features`, `weights`, `notices`, and `warnings`, which are also issued.

    Examples
    --------
    >>> data = read_rankings(b"age,ranking\\n31,tea>coffee\\n45,coffee>tea")
    >>> data.labels, data.ranks.tolist()
    (['tea', 'coffee'], [[1.0, 2.0], [2.0, 1.0]])
    """
    data = read_dataset(path, Options(reading=reading, **options))
    for warning in data.warnings:
        warnings.warn(warning, stacklevel=2)
    return data


def read_dataset(source: Source, options: Options) -> Dataset:
    featureless: list[Dataset] = []

    def read(table: Table, remarks: Remarks) -> Dataset:
        try:
            data = _from_table(
                table, *_one_row_a_case(table, replace(options, **table.implied), remarks), remarks
            )
        except ReadError as error:
            error.columns = tuple(column.name for column in table.columns)
            raise
        if not data.features:
            featureless.append(data)
            raise NothingFound("A later sheet may have features too.")
        return data

    try:
        return from_first_sheet(source, options, read)
    except NothingFound:
        if featureless:
            return featureless[0]
        raise


def _survey(table: Table, options: Options) -> Survey:
    taken = set(table.find(options.ignore + options.features + options.categorical + options.weights))
    if both := [column.name for column in table.find(options.ranking) if column in taken]:
        raise ReadError(f"{listed(both)} cannot be both in the ranking and a feature, a weight or ignored.")
    return Survey(table, [c for c in table.columns if c not in taken and not names.is_display_order(c)])


def _one_row_a_case(table: Table, options: Options, remarks: Remarks) -> tuple[Survey, list[Layout], Options]:
    """The table as it is, unless it has no sure ranking and does have a row for each case and label."""
    survey, failure = _survey(table, options), None
    try:
        layouts = [] if options.case or options.label else find_layouts(survey, options)
    except ReadError as error:
        layouts, failure = [], error
    fuller = any(map(is_fuller_ranking, layouts))
    searched = not (options.case or options.label) and (not fuller or bool(options.ranking))
    if searched and (comparisons := find_comparisons(survey, options)):
        return survey, [comparisons], options
    if not (long := all(layout.guessed for layout in layouts) and as_long_form(table, options)):
        if layouts:
            return survey, layouts, options
        raise failure or NothingFound(
            "No columns were found that give a row for each case and label, with its rank or score. "
            "Name them with the case, label and ranking options."
        )
    table.check_short_rows(())
    (value,) = table.find(long.ranking)
    remarks.note(
        f"Each row is one label, {listed(long.label)}, of one case, {listed(long.case)}. "
        "If not, set the label and case options."
    )
    survey = _survey(widened(table, long, [value]), long)
    by_score = names.mentions(value.name, f"{names.SCORE_WORDS}|{names.CHOSEN_WORDS}")
    form = "scores" if by_score and not names.mentions(value.name, names.RANK_WORDS) else "ranks"
    return survey, [Layout(survey.table.find(long.ranking), form)], long


def _from_table(
    file: Table, survey: Survey, layouts: list[Layout], options: Options, remarks: Remarks
) -> Dataset:
    table, (layout, *rivals) = survey.table, layouts
    ignored, counts = table.find(options.ignore), table.find(options.weights)
    wanted, categorical = table.find(options.features), table.find(options.categorical)
    words = [c for c in table.columns if not (c.sample and is_numeric(c))]
    table.check_short_rows(
        c for c in words if layout.form in ("choices", "comparisons") or c not in layout.columns
    )
    ranking = read_ranking(table, layout, options, remarks)
    repeated = copies(ranking, layout.columns, survey, options) + list(layout.telling)
    _refuse_rivals(layout, rivals, repeated)
    _describe(ranking, layout, options, remarks)
    rows = np.flatnonzero(~np.isnan(ranking.ranks).all(axis=1))
    if len(skipped := np.delete(table.lines, rows)):
        remarks.note(f"Left out {counted(len(skipped), 'row')} with no ranking: {at_lines(skipped)}.")

    left_out = {column.name: "a second copy of the ranking, or of part of it" for column in repeated}
    shown = [c for c in table.columns if names.is_display_order(c) and c not in wanted + categorical]
    left_out |= {column.name: "the order in which the choices were shown" for column in shown}
    left_out |= {c.name: "an identifier" for c in table.find(options.case) if c not in wanted + categorical}
    left_out |= {c.name: "not chosen" for c in table.columns if c in ignored or (wanted and c not in wanted)}
    used = {column.name for column in layout.columns + counts}
    left_out = {name: why for name, why in left_out.items() if name not in used}
    columns = [c for c in table.columns if c.name not in used and c.name not in left_out]
    encoding, X, unusable = learn_features(
        [column.rows(rows) for column in columns] if len(skipped) else columns,
        table.notation,
        kept={column.position for column in wanted + categorical},
        categorical={column.position for column in categorical} | set(table.declared_categorical),
        remarks=remarks,
    )
    left_out |= unusable
    reasons = [
        f"Left out {listed(name for name in left_out if left_out[name] == why)}: {why}."
        for why in dict.fromkeys(left_out.values())
    ]
    ranks = ranking.ranks[rows] if len(skipped) else ranking.ranks
    if encoding and ranking.form in ("ranks", "order"):
        warn_if_other_reading_fits(X, ranks, ranking.form, remarks)
    return Dataset(
        X=X if encoding else np.empty((len(ranks), 0)),
        ranks=ranks,
        labels=list(ranking.labels),
        features=[name for feature in encoding for name in feature.names],
        encoding=encoding,
        reading=ranking.form,
        lines=table.lines[rows],
        columns=tuple(column.name for column in file.columns),
        ranking_columns=tuple(dict.fromkeys(column.heading for column in layout.columns)),
        left_out=left_out,
        notices=(*remarks.notices, *reasons),
        warnings=tuple(remarks.warnings),
        sheet=table.sheet,
        weights=_weights(counts, rows, table) if counts else None,
        options=options,
        first_cells=tuple(next(iter(column.sample), "")[:100] for column in file.columns),
        skipped_rows=len(skipped),
    )


def _weights(columns: list[Column], rows: Array, table: Table) -> Array:
    if len(columns) > 1:
        raise ReadError(f"The weights must be one column, not {listed(column.name for column in columns)}.")
    column = columns[0].rows(rows)
    weights = read_numbers(column, table.notation)
    bad = ~np.isfinite(weights) | (weights < 0) | ~weights.any()
    column.refuse(bad, "is no weight: each must be 0 or more, and not all 0.")
    return weights


def _refuse_rivals(layout: Layout, rivals: list[Layout], repeated: list[Column]) -> None:
    for rival in rivals:
        if not {column for column in rival.columns if column.sample} <= set(repeated):
            first, second = (listed(column.name for column in each.columns) for each in (layout, rival))
            raise ReadError(
                f"There are two different rankings: one in {first}, and one in {second}. "
                "Name the columns of the one to learn with the ranking option."
            )


def _describe(ranking: Ranking, layout: Layout, options: Options, remarks: Remarks) -> None:
    where = listed(column.name for column in layout.columns)
    if options.reading and ranking.form != options.reading:
        remarks.note("The ranking names its labels, so the reading option does not apply.")
    if layout.guessed and not (options.reading == layout.form == "scores"):
        remarks.warn(f"It is a guess that {where} hold the ranking. If not, set the ranking option.")
    if options.sides and ranking.form != "comparisons":
        remarks.note("The rows are not comparisons of two, so the sides option does not apply.")
    if ranking.form == "comparisons" and any(
        names.mentions(c.name, f"{names.SCORE_WORDS}|goals") for c in layout.columns[2:]
    ):
        remarks.note("The side with the higher score was read as the winner.")
    ranked, ascending = (~np.isnan(ranking.ranks)).sum(axis=1), np.sort(ranking.ranks, axis=1)
    if not (ascending[:, 1:] > ascending[:, :-1]).any():
        raise ReadError(f"No row of {where} puts one label before another, so there is nothing to learn.")
    partial = (ranked > 0) & (ranked < len(ranking.labels)) & (ranking.form != "comparisons")
    found = {
        "ties": (ascending[:, 1:] == ascending[:, :-1]).any(axis=1).sum(),
        "unranked labels": partial.sum(),
    }
    if kinds := [f"{kind} in {counted(rows, 'row')}" for kind, rows in found.items() if rows]:
        remarks.note(f"There are {' and '.join(kinds)}. Those pairs are left out of fitting and of tau.")
    if never := [ranking.labels[j] for j in np.flatnonzero(np.isnan(ranking.ranks).all(axis=0))]:
        remarks.warn(f"No row ranks {listed(never)}, so predictions for that mean nothing.")
