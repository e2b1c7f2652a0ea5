"""Read the ranking that a layout describes, and find other columns that merely repeat it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from lsr.checks import Array
from lsr.data import names
from lsr.data.cells import Column, is_missing, key
from lsr.data.chains import VOID, read_chains, read_choices, split_chain
from lsr.data.comparisons import read_comparisons
from lsr.data.layout import Layout, Survey
from lsr.data.options import MAX_LABELS, Options, ReadError, Remarks, counted, listed, quoted
from lsr.data.places import as_order, as_ranks, dense, placed_last, read_places, well_formed, without_codes
from lsr.data.table import Table
from lsr.rankings import pair_labels

_WINNER_WORDS = f"{names.CHOICE_WORDS}|winner|chosen|best|first|worst|last|loser|class|label|target"


@dataclass(frozen=True)
class Ranking:
    """`form` is "chain", "choices", "comparisons", "ranks", "order" or "scores".

    `stated` has the ranks of just the labels that each row names, and `ranks` has the rest placed too.
    """

    ranks: Array
    stated: Array
    labels: tuple[str, ...]
    form: str


def read_ranking(table: Table, layout: Layout, options: Options, remarks: Remarks) -> Ranking:
    if layout.form == "comparisons":
        ranks, labels = read_comparisons(layout.columns, table.notation, options, remarks)
        if options.unranked == "last":
            remarks.note(
                "A comparison says nothing of the other labels, so the unranked option does not apply."
            )
        return Ranking(ranks, ranks, labels, layout.form)
    layout = (layout.form == "chain" and _numbers_in_a_cell(layout, options)) or layout
    columns = layout.columns
    if len(columns) > MAX_LABELS:
        raise ReadError(f"The ranking has {len(columns):,} columns, but the limit is {MAX_LABELS} labels.")
    form = layout.form if layout.form in ("chain", "choices") else options.reading or layout.form
    if form == "chain":
        stated, labels = read_chains(columns[0], layout.link, table.declared_labels, options, remarks)
    elif form == "choices":
        stated, labels = read_choices(columns, options, remarks)
    else:
        stated, labels = _read_numbers(table, layout, form, options, remarks)
    is_list = form in ("chain", "choices", "order")
    backwards = is_list and layout.link not in (">", "<") and names.lists_from_worst(columns)
    ranks = _with_the_rest(stated, columns if is_list else [], backwards, options, remarks)
    if backwards:
        tell = remarks.warn if names.says_worst_first(columns[0].name) else remarks.note
        tell(f"The name {quoted(columns[0].name)} puts the worst first, so each list was read from its end.")
        stated, ranks = dense(-stated), -ranks
    # A place that was left blank stays a gap, but one that was wasted on a repeat or a void mark closes up.
    wasted = options.repeats or any(VOID.fullmatch(key(text)) for c in columns for text in set(c.sample))
    closes_up = is_list and (wasted or ranks is not stated)
    return Ranking(dense(ranks) if closes_up else ranks, stated, labels, form)


def _with_the_rest(
    ranks: Array, places: list[Column], backwards: bool, options: Options, remarks: Remarks
) -> Array:
    """Place the labels that rows leave out, if the options or the names of the `places` say where."""
    rest = np.isnan(ranks) & ~np.isnan(ranks).all(axis=1, keepdims=True)
    if not rest.any() or options.unranked == "unknown":
        return ranks
    if 0 < (from_top := sum(not names.place_from_end(column) for column in places)) < len(places):
        remarks.note(
            "The columns name the best and the worst, so the other labels are tied between them. "
            'If a row was not offered them all, set the unranked option to "unknown".'
        )
        return np.where(rest, from_top + 0.5, ranks)
    if options.unranked == "last":
        remarks.note(f"The labels that a row leaves out are tied {'first' if backwards else 'last'}.")
        return placed_last(ranks, rest)
    from_first, _ = well_formed((dense(ranks) if places else ranks)[rest.any(axis=1)])
    if from_first.mean() >= 0.8:
        remarks.note(
            f"In {counted(from_first.sum(), 'row')} only the first places are filled. If the other labels come "
            'after them, as on a ballot, set the unranked option to "last": that is much more to learn from.'
        )
    return ranks


def _read_numbers(
    table: Table, layout: Layout, form: str, options: Options, remarks: Remarks
) -> tuple[Array, tuple[str, ...]]:
    columns = layout.columns
    if form == "ranks" and not options.reading:
        _check_wording(columns, remarks)
    values = np.column_stack([read_places(column, table.notation) for column in columns])
    labels = names.labels_in(columns)
    if layout.link or not any(column.named for column in columns[1:]):
        labels = tuple(f"L{j + 1}" for j in range(len(columns)))
    if form == "order":
        headed_by_places = layout.form == "order" or names.places_named(columns)
        return as_order(values, columns, None if headed_by_places else labels, options, remarks)
    if form == "scores":
        return dense(-values), labels
    return as_ranks(values, columns, options.zero, options.reading is not None, remarks), labels


def _check_wording(columns: list[Column], remarks: Remarks) -> None:
    """Some surveys give 1 to the worst, or a column to each place. The numbers look just the same."""
    said = [text for column in columns for text in dict.fromkeys(column.sample)]
    if all(names.says_worst_first(column.name) for column in columns):
        said.insert(0, columns[0].name)
    if sign := next(filter(names.says_worst_first, said), None):
        raise ReadError(
            f"{quoted(sign)} suggests that the ranking starts with the worst. Set the reading option to "
            '"scores" if the highest number is best, or to "ranks" if the lowest is.'
        )
    bare = all(re.fullmatch(r"[a-z]+ \d+", " ".join(names.words(column.name))) for column in columns)
    if bare and len(columns) > 2 and names.places_named(columns):
        remarks.warn(
            f"Columns {listed(column.name for column in columns)} were read as one for each label. If they "
            'are places, and the numbers in them are labels, set the reading option to "order".'
        )


def _numbers_in_a_cell(layout: Layout, options: Options) -> Layout | None:
    """A list such as "3,1,2" is ranks or an order, as three columns would be; "3>1>2" is an order."""
    column = layout.columns[0]
    lists = [split_chain(text, layout.link) for text in column.sample]
    width = max(map(len, lists), default=0)
    numbers = all(re.fullmatch(r"\d{1,2}(\.\d)?", part) for parts in lists for part in parts)
    if layout.link in (">", "<", "numbered") or not numbers or width > MAX_LABELS:
        return None
    fits = all(len(parts) == width and max(map(float, parts)) <= width for parts in lists)
    if not fits and options.reading in (None, "order"):
        return None
    texts, codes = column.distinct()
    rows = [[""] * width if is_missing(text) else split_chain(text, layout.link) for text in texts]
    column.refuse(np.array([len(row) != width for row in rows])[codes], f"should have {width} numbers.")
    parts = [replace(column, cells=pa.array(cells).take(codes)) for cells in zip(*rows, strict=True)]
    return Layout(parts, "order" if names.mentions(column.name, "order|ordering") else "ranks", layout.link)


def copies(ranking: Ranking, used: list[Column], survey: Survey, options: Options) -> list[Column]:
    """Columns that give the same ranking, or one of its places, again. As features they would leak it."""
    ranks = dense(ranking.stated[survey.rows])
    k, plain = len(ranking.labels), Options(repeats=options.repeats)
    found: list[Column] = []
    for layout in survey.chains:
        if layout.columns[0] not in used:
            part = replace(layout, columns=[layout.columns[0].rows(survey.rows)])
            with suppress(ReadError):
                if _same(ranks, dense(read_ranking(survey.table, part, plain, Remarks()).stated)):
                    found += layout.columns
    spare = [column for column in survey.numbers if column not in used]
    windows = [run[i : i + k] for run in survey.runs() for i in range(len(run) - k + 1)]
    windows = [window for window in windows if all(survey.is_small(column, k) for column in window)]
    worded = names.word_groups(spare, f"{names.RANK_WORDS}|{names.SCORE_WORDS}|{names.CHOSEN_WORDS}")
    worded += names.label_groups(spare)
    index = {key(label): j for j, label in enumerate(ranking.labels)}
    by_label = [column for column in spare if key(column.name) in index]
    for group in [*worded, by_label, *windows]:
        if len(group) == k and not set(group) & {*used, *found} and _repeats(ranking, ranks, group, survey):
            found += group
    unused = [column for column in survey.columns if column not in {*used, *found}]
    return found + [column for column in unused if _names_a_place(index, ranks, column, survey)]


def _same(ranks: Array, other: Array) -> bool:
    """Whether two sets of ranks agree, but for a few slips and the order of their columns."""
    if ranks.shape != other.shape:
        return False
    agreement = (np.nan_to_num(ranks)[:, :, None] == np.nan_to_num(other)[:, None, :]).mean(axis=0)
    return bool(min(agreement.max(axis=0).min(), agreement.max(axis=1).min()) >= 0.9)


def _repeats(ranking: Ranking, ranks: Array, group: list[Column], survey: Survey) -> bool:
    values = without_codes(survey.matrix(group))
    readings = [values, -values, np.where(values == 0, np.nan, values)]
    with suppress(ReadError):
        part = [column.rows(survey.rows) for column in group]
        readings.append(as_order(values, part, ranking.labels, Options(), Remarks())[0])
    if any(_same(ranks, dense(other)) for other in readings):
        return True
    # Scores may tie where the ranking made from them does not, so compare the pairs that both order.
    labels = [key(label) for label in names.labels_in(group)]
    if sorted(labels) != sorted(map(key, ranking.labels)):
        return False
    matched = values[:, [labels.index(key(label)) for label in ranking.labels]]
    agreement = (pair_labels(ranks) * pair_labels(matched)).astype(int)
    return bool(abs(agreement.sum()) >= 0.98 * abs(agreement).sum() > 0)


def _names_a_place(index: dict[str, int], ranks: Array, column: Column, survey: Survey) -> bool:
    """Such as a column of winners. `index` numbers the labels."""
    if not column.sample:
        return False
    if key(column.sample[0]) in index:
        return _holds_a_place(ranks, survey.keys(column), index)
    # A feature may well decide the winner, so label numbers count only under a name that says so.
    if column not in survey.numbers or not names.mentions(column.name, _WINNER_WORDS):
        return False
    cells = ["" if np.isnan(number) else f"{number:g}" for number in survey.numbers[column]]
    return any(_holds_a_place(ranks, cells, {str(j + base): j for j in index.values()}) for base in (0, 1))


def _holds_a_place(ranks: Array, cells: list[str], index: dict[str, int]) -> bool:
    places = np.array([ranks[i, index[name]] if name in index else 0 for i, name in enumerate(cells) if name])
    varied = len(set(cells) - {""}) > 1
    return varied and any((places == place).mean() >= 0.95 for place in range(1, len(index) + 1))
