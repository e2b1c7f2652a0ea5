"""Decide which columns hold the ranking, and in which form."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from lsr.checks import Array
from lsr.data import names
from lsr.data.blocks import measure, rank_blocks
from lsr.data.cells import Column, is_missing, key, spread_rows
from lsr.data.chains import chain_link
from lsr.data.notation import is_date, is_numeric, read_numbers
from lsr.data.options import MAX_LABELS, NothingFound, Options, ReadError, listed, quoted
from lsr.data.places import holds_places, in_range, read_places, without_codes
from lsr.data.table import Table

SAMPLE_ROWS = 300


@dataclass(frozen=True)
class Layout:
    """`form` is "chain", "choices", "comparisons", or a reading of numbers. A `guessed` one draws a warning.

    `telling` has any further columns that give the result away.
    """

    columns: list[Column]
    form: str
    link: str = ""
    guessed: bool = False
    telling: tuple[Column, ...] = ()


class Survey:
    """What the columns that may hold a ranking look like, judged from a sample of rows."""

    def __init__(self, table: Table, columns: list[Column]) -> None:
        self.table, self.columns = table, columns
        self.rows = spread_rows(len(table.lines), SAMPLE_ROWS)
        self.numbers = {column: self._numbers(column) for column in columns if holds_places(column)}
        self._keys: dict[Column, list[str]] = {}
        self.text = [column for column in columns if column not in self.numbers and column.sample]

    def _numbers(self, column: Column) -> Array:
        """Unreadable cells are NaN here: if the column is used, reading it in full reports them."""
        part = column.rows(self.rows)
        try:
            return (read_numbers if column.plain else read_places)(part, self.table.notation)
        except ReadError:
            texts, codes = part.distinct()
            return np.array([float(t) if t.isdecimal() and len(t) < 9 else np.nan for t in texts])[codes]

    def matrix(self, columns: list[Column]) -> Array:
        return np.column_stack([self.numbers[column] for column in columns])

    def is_small(self, column: Column, k: int = MAX_LABELS + 1) -> bool:
        """Whether the column's numbers could mostly be ranks among k labels."""
        values = without_codes(self.numbers.get(column, np.array([np.nan])))
        values = values[~np.isnan(values)]
        return bool(values.size and in_range(values, k).mean() >= 0.75)

    def runs(self) -> list[list[Column]]:
        """Stretches of adjacent columns of small numbers."""
        stretches = groupby(self.table.columns, key=self.is_small)
        return [run for small, group in stretches if small and len(run := list(group)) > 1]

    def keys(self, column: Column) -> list[str]:
        if column not in self._keys:
            cells = column.cells.take(self.rows).to_pylist()
            self._keys[column] = ["" if is_missing(text) else key(text) for text in cells]
        return self._keys[column]

    @cached_property
    def chains(self) -> list[Layout]:
        plain = [c for c in self.columns if c in self.text or not is_numeric(c)]
        return [Layout([column], "chain", link) for column in plain if (link := chain_link(column))]

    @cached_property
    def blocks(self) -> list[Layout]:
        """Adjacent columns whose numbers form a ranking, whatever their names."""
        found, families = [], names.families(self.columns)
        for run in self.runs():
            spans = [[j for j, column in enumerate(run) if column in family] for family in families]
            preferred = {(span[0], span[-1] + 1) for span in spans if span} - {(0, len(run))}
            for core, *wider in rank_blocks(without_codes(self.matrix(run)), preferred):
                columns = run[core.start : core.stop]
                if wider:
                    others = [c.name for c in run[wider[0].start : wider[0].stop] if c not in columns]
                    raise ReadError(
                        f"Columns {listed(column.name for column in columns)} hold ranks, but "
                        f"{listed(others)} could be a feature or another label. "
                        "Name the rank columns with the ranking option."
                    )
                complete = not core.tied and (core.ranked == len(self.rows)).all()
                flag_at_edge = self.is_small(columns[0], 1) or self.is_small(columns[-1], 1)
                unsure = core.width == 2 or (
                    not complete and columns not in families and (len(run) > core.width or flag_at_edge)
                )
                found.append(_numeric(columns, guessed=unsure))
        return found


def find_layouts(survey: Survey, options: Options) -> list[Layout]:
    """The ranking that was named, or else the table's most trustworthy kind; more than one if it has several."""
    if chosen := survey.table.find(options.ranking):
        return [_given(chosen)]
    # Any block at all is a last resort, since two columns of 0 and 1 may well be one feature, coded twice.
    searches = [_stated, _by_numbers, _scores, _by_shared_names, lambda survey: survey.blocks, _misfits]
    for search in [_scores, *searches] if options.reading == "scores" else searches:
        if found := search(survey):
            return found + _strict_blocks(survey, {column for layout in found for column in layout.columns})
    raise NothingFound(
        "No ranking was found. Expected a row for each case, with a column of chains such as a>b>c, "
        "columns of first, second and third choices, a column of ranks for each label, or two candidates and a winner; "
        "or else a row for each case and label, with its rank. "
        "Name the columns with the ranking option, "
        'and for scores set the reading option to "scores". '
        f"The columns are {listed((column.name for column in survey.table.columns), most=12)}."
    )


def _strict_blocks(survey: Survey, taken: set[Column]) -> list[Layout]:
    """Numbers that plainly form another ranking make a second candidate, whatever the first is called."""
    with suppress(ReadError):
        free = [b for b in survey.blocks if not (b.guessed or taken & set(b.columns)) and len(b.columns) > 2]
        return [b for b in free if measure(without_codes(survey.matrix(b.columns))).is_strict]
    return []


def _given(columns: list[Column]) -> Layout:
    if len(columns) == 1:
        link = chain_link(columns[0]) or chain_link(columns[0], insist=True)
        if not link:
            raise ReadError(
                f"Column {quoted(columns[0].name)} has no rankings such as a>b>c. "
                "For ranks, choices or scores, name all of their columns."
            )
        return Layout(columns, "chain", link)
    if all(holds_places(column) for column in columns if column.sample):
        return _numeric(columns)
    return Layout(_in_place_order(columns), "choices")


def _in_place_order(columns: list[Column]) -> list[Column]:
    """From the best, or from the worst if all the places are counted from there."""
    places = names.places_named(columns) or list(map(names.place_from_end, columns))
    order = np.argsort(np.negative(places) if min(places) > names.MIDDLE else places, kind="stable")
    return [columns[j] for j in order]


def _numeric(columns: list[Column], guessed: bool = False) -> Layout:
    def all_mention(vocabulary: str) -> bool:
        return all(names.mentions(column.name, vocabulary) for column in columns)

    if all_mention(names.SCORE_WORDS) and not all_mention(names.RANK_WORDS):
        return Layout(columns, "scores")
    # "rank_2" may be the rank of label 2 or the label at rank 2, and "First class" is a label.
    by_place = names.places_named(columns) and _says_choice(columns)
    either = "rank|ranks|ranking|rang|pref|preference|priority"
    if by_place and (not all_mention(either) or all(map(names.is_a_place, columns))):
        return Layout(_in_place_order(columns), "order")
    return Layout(columns, "ranks", guessed=guessed)


def _named_groups(survey: Survey) -> list[list[Column]]:
    numeric = list(survey.numbers)
    worded = names.word_groups(numeric, names.RANK_WORDS)
    places = [group for group in names.place_groups(numeric) if _says_choice(group)]
    return worded + names.label_groups(numeric) + [g for g in places if not any(g[0] in w for w in worded)]


def _says_choice(group: list[Column]) -> bool:
    """True of "first" and "1st choice", but not of "first language"."""
    rest = (names.place_named(group[0].name) or (0, ""))[1]
    return not rest or names.mentions(rest, f"{names.CHOICE_WORDS}|preferred|liked")


def _stated(survey: Survey) -> list[Layout]:
    """Rankings whose signs or headers say that they are rankings."""
    chained = {layout.columns[0] for layout in survey.chains}
    groups = names.place_groups(column for column in survey.columns if column not in chained)
    choices = [g for g in groups if _says_choice(g) and set(g) & set(survey.text)]
    found = survey.chains + [_choices(survey, group) for group in choices]
    return found + [layout for group in _named_groups(survey) if (layout := _rank_group(survey, group))]


def _choices(survey: Survey, group: list[Column]) -> Layout:
    """With the first places, if they are named otherwise: "winner" and "runner-up" before "third"."""
    columns = _in_place_order(group)
    run = next((run for run in _sharing_names(survey) if columns[0] in run), [])
    others = [column for column in run if column not in group]
    lacking = min((place for place in names.places_named(group) or () if place < names.MIDDLE), default=1) - 1
    if 0 < lacking == len(others) and run[:lacking] == others:
        return Layout(others + columns, "choices", guessed=True)
    return Layout(columns, "choices", guessed=lacking > 0)


def _rank_group(survey: Survey, group: list[Column]) -> Layout | None:
    layout = _numeric(group)
    values = survey.matrix(group)
    ascending = np.sort(np.where(values > 0, values, np.nan), axis=1)
    names_labels = (
        names.places_named(group)
        and np.array_equal(values, np.round(values), equal_nan=True)
        and (ascending[:, 1:] == ascending[:, :-1]).any(axis=1).mean() <= 0.25
        and 1 < len(np.unique(values[~np.isnan(values)])) <= MAX_LABELS
    )
    small = [column for column in group if survey.is_small(column, len(group)) or not column.sample]
    if names_labels and (layout.form == "order" or not (small or _inside_a_block(survey, group))):
        return Layout(_in_place_order(group), "order")
    if len(small) < 2 or not any(column.sample for column in small):
        return None
    # A feature such as "class_rank" may share the wording of "tea_rank" and "coffee_rank".
    for odd in (0, len(group) - 1) if len(group) > 2 and group not in names.label_groups(group) else ():
        rest = measure(np.delete(without_codes(values), odd, axis=1))
        whole = measure(without_codes(values))
        stands_out = group[odd] not in small or (whole.clash_rates[odd] > 0.5 and whole.clashes[odd] > 3)
        if stands_out and rest.is_strict and rest.valid >= 0.95 and not rest.gappy:
            return _numeric(group[:odd] + group[odd + 1 :])
    return layout if 2 * len(small) > len(group) else None


def _inside_a_block(survey: Survey, group: list[Column]) -> bool:
    """As "rank.1" and "rank.2" are, beside the "rank" that pandas did not number."""
    return any(set(group) < set(layout.columns) for layout in survey.blocks)


def _by_numbers(survey: Survey) -> list[Layout]:
    """Two columns of 1 and 2 count only where there is nothing wider, and two of 0 and 1 not yet."""
    counted = [layout for layout in survey.blocks if np.nanmax(survey.matrix(layout.columns)) > 1]
    return [layout for layout in counted if len(layout.columns) > 2] or counted


def _scores(survey: Survey) -> list[Layout]:
    numeric = [column for column in survey.numbers if is_numeric(column)]
    return [Layout(group, "scores", guessed=True) for group in names.word_groups(numeric, names.SCORE_WORDS)]


def _sharing_names(survey: Survey) -> list[list[Column]]:
    """Adjacent text columns that draw on the same few names, and seldom use one twice in a row."""
    runs: list[list[Column]] = []
    cells = {c: survey.keys(c) for c in survey.text if not is_date(c.sample[0])}
    for column in cells:
        run = runs[-1] if runs and runs[-1][-1].position == column.position - 1 else []
        before = {name for other in run for name in cells[other]} - {""}
        own = set(cells[column]) - {""}
        repeats = sum(
            any(name and cells[other][i] == name for other in run) for i, name in enumerate(cells[column])
        )
        if 2 * len(own & before) >= min(len(own), len(before)) > 0 and repeats <= len(survey.rows) // 20:
            run.append(column)
        else:
            runs.append([column])
    few = [run for run in runs if len({name for c in run for name in cells[c]}) <= MAX_LABELS + 1]
    return [run for run in few if len(run) > 1]


def _by_shared_names(survey: Survey) -> list[Layout]:
    runs = _sharing_names(survey)
    found = []
    for run in [run for run in runs if len(run) > 2] or runs:
        under_one_heading = names.mentions(run[0].name, names.CHOICE_WORDS) and not run[1].named
        if not (under_one_heading or names.places_named(run) or any(map(names.place_from_end, run))):
            raise ReadError(
                f"Columns {listed(column.name for column in run)} name the same labels, but nothing says which is "
                "best. Name them in the ranking option, best first; or name two of them and a column of winners."
            )
        found.append(Layout(_in_place_order(run), "choices", guessed=not under_one_heading))
    return found


def _misfits(survey: Survey) -> list[Layout]:
    """Columns named like a ranking that do not hold ranks. Reading them says what is wrong."""
    return [_numeric(group) for group in _named_groups(survey)][-1:]
