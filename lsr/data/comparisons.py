"""Comparisons: a row names two candidates, and says which of them won.

The winner is told by the candidates' own headers (`chosen`, `rejected`), by one column that has its name
or its side, or by a column of numbers for each side. A row's verdict is +1 for the first, −1 for the
second, 0 for a tie and NaN for no answer.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from lsr.checks import Array
from lsr.data.cells import Column, is_missing, key
from lsr.data.chains import read_names
from lsr.data.layout import Layout, Survey
from lsr.data.names import SCORE_WORDS, mentions, words
from lsr.data.notation import Notation, is_numeric, read_numbers
from lsr.data.options import MAX_LABELS, Options, ReadError, Remarks, at_lines, listed, quoted

_SIDE = "a|b|1|2|0|1|i|j|one|two|first|second|left|right|home|away|home|visitor|white|black"
_SIDES = list(zip(_SIDE.split("|")[::2], _SIDE.split("|")[1::2], strict=True))
_WON = "winner|winning|wins?|won|victor|chosen?|preferred|selected|picked|accepted|better"
_LOST = "loser|losing|loses?|lost|rejected|dispreferred|unchosen|worse|not|non|less"
_RESULT = (
    f"{_WON}|{_LOST}|result|ftr|outcome|choice|prefers?|preference|verdict|vote|pick|decision|judge?ment"
)
_ANSWER = f"{_RESULT}|liked|favou?red|favou?rite|label|answer|response|target|y"
_TIE = "ties?|tied|draw|drawn|equal|same|both|bothbad|neither"
_ITEM = "id|name|item|model|player|team|option|candidate|alternative|product|system"
_FILLER = "is|was|the|side"
_TRUTHS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_SYMBOLS = {
    "1-0": 1,
    "0-1": -1,
    "1/2-1/2": 0,
    "1⁄2-1⁄2": 0,
    "x": 0,
    "d": 0,
    "t": 0,
    "=": 0,
    "no preference": 0,
}
_SYMBOLS |= {"a>b": 1, "a>>b": 1, "b>a": -1, "b>>a": -1, "a=b": 0}
_SEARCHED_COLUMNS = 40


@dataclass(frozen=True)
class Pair:
    """The two columns of candidates, and the word in each header that tells it from the other, if any.

    If the headers say who won, the pair is `decided` and the winner is first.
    """

    columns: tuple[Column, Column]
    sides: tuple[str, ...]
    decided: bool

    @staticmethod
    def of(first: Column, second: Column) -> "Pair":
        a, b = (set(words(column.name)) if column.named else set() for column in (first, second))
        lead = _favour(first.name) - _favour(second.name)
        for sides in _SIDES:
            for one, other, columns in ((a, b, (first, second)), (b, a, (second, first))):
                if [one - other, other - one] == [{side} for side in sides]:
                    return Pair(columns, sides, False)
        return Pair((second, first) if lead < 0 else (first, second), (), lead != 0)

    def side(self, text: str) -> int:
        """+1 or −1 if the text names a side, as "model_a", "A is better" and "left" do, and otherwise 0."""
        own = [set(words(column.name)) for column in self.columns]
        said = {word for word in words(text) if not re.fullmatch(f"{_WON}|{_FILLER}", word)}
        usual = [pair.split() for pair in ("a b", "1 2", "first second", "left right")]
        initials = [side[0] for side in self.sides]
        for markers in [
            (own[0] - own[1], own[1] - own[0]),
            *([{w} for w in p] for p in [initials, *usual] if p),
        ]:
            if (first := bool(said & markers[0])) != bool(said & markers[1]):
                rest = said - own[0] - own[1] - markers[0] - markers[1]
                if all(re.fullmatch(f"{_ITEM}|{_ANSWER}|{SCORE_WORDS}|goals", word) for word in rest):
                    return 1 if first else -1
        return 0


def _favour(name: str) -> int:
    return -1 if mentions(name, _LOST) else int(mentions(name, _WON))


def is_fuller_ranking(layout: Layout) -> bool:
    """Such a ranking comes first: "first,second,third,winner" is no comparison of two."""
    if layout.form == "chain":
        return not _codes(layout.columns[0]) <= _SYMBOLS.keys()
    return len(layout.columns) > 2 and layout.form != "scores"


def find_comparisons(survey: Survey, options: Options) -> Layout | None:
    """The likeliest two columns of candidates, with the columns that say who won."""
    given = survey.table.find(options.ranking)
    pairs = _likely_pairs(survey, given, numbers=not options.reading)
    for merit in sorted(set(pairs.values()), reverse=True):
        tried = (_with_outcome(pair, survey, given, options) for pair in pairs if pairs[pair] == merit)
        if found := [layout for layout in tried if layout]:
            best, *rivals = [layout for layout in found if len(layout.columns) > 2] or found
            for rival in rivals:
                one, other = (listed(column.name for column in each.columns[:2]) for each in (best, rival))
                advice = "Name the columns with the ranking option."
                raise ReadError(f"The two candidates of a row could be in {one} or in {other}. {advice}")
            return best
    return None


def _likely_pairs(
    survey: Survey, given: list[Column], numbers: bool
) -> dict[Pair, tuple[bool, bool, bool, bool]]:
    """Columns that draw on the same names or are headed as two sides, and seldom agree. Each has its merit."""
    pool = given if len(given) > 1 else survey.columns
    pool = [c for c in pool if c in survey.text or (numbers and c in survey.numbers and _numbers_labels(c))]
    marked = [c for c in pool if given or mentions(c.name, f"{_SIDE}|{_WON}|{_LOST}")][:_SEARCHED_COLUMNS]
    names, merits = {column: set(survey.keys(column)) - {""} for column in pool}, {}
    for first, second in [*pairwise(pool), *combinations(marked, 2)]:
        pair, text = Pair.of(first, second), first in survey.text
        both, either = names[first] & names[second], names[first] | names[second]
        shared = 2 * len(both) >= min(len(names[first]), len(names[second])) > 0 and len(either) <= MAX_LABELS
        headed = bool(pair.sides) or _favour(first.name) * _favour(second.name) < 0
        if text != (second in survey.text) or not (shared or (text and headed) or len(given) > 2):
            continue
        agree = np.mean([a == b != "" for a, b in zip(survey.keys(first), survey.keys(second), strict=True)])
        # "winner, other" is a comparison, but "winner, other, another" is a list, and "b, winner" lacks a side.
        if pair.decided and not headed:
            longer = sum(bool(names[column] & names[first]) for column in pool) > 2
            if longer or agree > 0.05 or mentions(pair.columns[1].name, _SIDE.replace("|second", "")):
                continue
        if agree <= 0.4:
            merits[pair] = (shared or mentions(first.name, _ITEM), headed, text, shared)
    return merits


def _numbers_labels(column: Column) -> bool:
    """Whole numbers do under a name such as "item 1" or "winner", unlike "price 1"."""
    rest = [word for word in words(column.name) if not re.fullmatch(f"{_ITEM}|{_WON}|{_LOST}", word)]
    bare = column.named and len(rest) < 2 and all(re.fullmatch(_SIDE, word) for word in rest)
    return bare and all(code.isdecimal() for code in _codes(column))


def _with_outcome(pair: Pair, survey: Survey, given: list[Column], options: Options) -> Layout | None:
    others = [column for column in survey.columns if column not in pair.columns]
    told = [column for column in given if column not in pair.columns]
    flags = [c for c in others if mentions(c.name, _TIE) and _codes(c) <= {"0", "1"}]
    scored = [c for c in others if mentions(c.name, f"{SCORE_WORDS}|goals") and is_numeric(c)]
    single = [c for c in others if c not in flags and _is_outcome(c, pair, survey, c in told, options)]
    outcomes = [[column] for column in sorted(single, key=lambda column: column not in survey.text)]
    indicators, scores = (_one_for_each_side(pair, each) for each in (single, scored))
    outcomes = [each for each in outcomes if each[0] not in indicators] + ([indicators] if indicators else [])
    telling = (*flags, *single, *scores, *(column for column in scored if _favour(column.name)))
    if not set(told) <= set(telling):
        return None
    if pair.decided:
        draws = [c for c in single if any(mentions(text, _TIE) for text in c.sample)]
        return Layout([*pair.columns, *flags, *draws], "comparisons", telling=telling)
    outcomes = [each for each in outcomes if not told or set(each) & set(told)]
    if not (outcomes := outcomes or ([scores] if scores and pair.sides and len(scored) == 2 else [])):
        return None
    verdicts: list[Array] = []
    for outcome in outcomes:
        with suppress(ReadError):
            part = [column.rows(survey.rows) for column in (*pair.columns, *outcome)]
            verdicts.append(_verdicts(part, survey.table.notation, options))
    if any((verdicts[0] * other < 0).any() for other in verdicts):
        rivals = listed(outcome[0].name for outcome in outcomes)
        raise ReadError(f"Columns {rivals} name different winners. Name one with the ranking option.")
    if not (told or mentions(outcomes[0][0].name, _ANSWER) or outcomes[0] == scores):
        name = quoted(outcomes[0][0].name)
        raise ReadError(
            f"If {name} has each row's winner, name it with the ranking option; if not, ignore it."
        )
    return Layout([*pair.columns, *outcomes[0], *flags], "comparisons", telling=telling)


def _one_for_each_side(pair: Pair, columns: list[Column]) -> list[Column]:
    each = [[c for c in columns if pair.side(c.name) == side] for side in (1, -1)]
    return each[0] + each[1] if len(each[0]) == len(each[1]) == 1 else []


def _code(text: str) -> str:
    """A cell as it is compared: TRUE, yes and 1.0 are all 1."""
    return re.sub(r"(?<=\d)[.,]0+$", "", _TRUTHS.get(key(text), key(text))).replace("0,5", "0.5")


def _codes(column: Column) -> set[str]:
    return set(map(_code, set(column.sample)))


def _is_outcome(column: Column, pair: Pair, survey: Survey, told: bool, options: Options) -> bool:
    """Whether the column may say who won. Reading it in full finds the cells that do not."""
    headed, worded = mentions(column.name, _ANSWER), not is_numeric(column)
    plainly = all(re.fullmatch(f"{_RESULT}|{_ITEM}|{_FILLER}", word) for word in words(column.name))
    if not column.sample or not (headed or told or worded):
        return headed and plainly
    rows = [row for row in zip(*map(survey.keys, (column, *pair.columns)), strict=True) if row[0]]
    if sum(cell in names for cell, *names in rows) > len(rows) * (0.5 if headed or told else 0.95):
        return headed or told or all(any(row[0] == row[side] for row in rows) for side in (1, 2))
    codes = _codes(column)
    if not (pair.sides or pair.decided or told):
        return headed and worded and all(map(pair.side, set(column.sample[:3])))
    if not (headed or told):
        return codes >= set(pair.sides) > set()
    decisive = {code for code in codes if not mentions(code, _TIE)}
    fits = decisive <= {"-1", "0", "0.5", "1", "2", "3", *_SYMBOLS} or (worded and any(map(pair.side, codes)))
    of_a_side = bool(pair.side(column.name)) and mentions(column.name, _WON)
    return plainly or fits or of_a_side or (told and bool(options.sides))


def _verdicts(columns: list[Column], notation: Notation, options: Options) -> Array:
    pair = Pair.of(*columns[:2])
    flags = [c for c in columns[2:] if mentions(c.name, _TIE) and _codes(c) <= {"0", "1"}]
    outcome = [column for column in columns[2:] if column not in flags]
    if pair.decided:
        verdicts = np.ones(len(columns[0].cells))
        for texts, codes in (column.distinct() for column in outcome):
            verdicts[np.array([mentions(text, _TIE) for text in texts])[codes]] = 0
    elif len(outcome) == 1:
        verdicts = _read_winners(outcome[0], pair, options) * (-1 if _favour(outcome[0].name) < 0 else 1)
    else:
        scored = not mentions(outcome[0].name, _ANSWER)
        first, second = (read_numbers(c, notation) if scored else _indicator(c) for c in outcome)
        verdicts = np.sign(first - second if scored else np.nan_to_num(first) - np.nan_to_num(second))
        verdicts = np.where(np.isnan(first) & np.isnan(second), np.nan, verdicts)
        verdicts *= -1 if _favour(outcome[0].name) < 0 else 1
    for flag in flags:
        verdicts[_indicator(flag) == 1] = 0
    return np.asarray(verdicts)


def _indicator(column: Column) -> Array:
    texts, codes = column.distinct()
    values = [np.nan if is_missing(t) else {"0": 0, "0.5": 0.5, "1": 1}.get(_code(t), -1) for t in texts]
    column.refuse(np.array(values)[codes] < 0, "is not 0 or 1. A row must be one comparison.")
    return np.asarray(np.array(values, float)[codes])


def _read_winners(column: Column, pair: Pair, options: Options) -> Array:
    """From a column with the winner's name, or with its side."""
    texts, codes = column.distinct()
    said = [_code(text) for text in texts]
    meanings = _side_meanings(column, pair, set(said), options)
    neutral = {_code(t): 0 for t in texts if mentions(t, _TIE) or _SYMBOLS.get(key(t)) == 0}
    neutral_or_blank = neutral | {_code(text): np.nan for text in texts if is_missing(text)}
    by_side = np.array([(neutral_or_blank | meanings).get(code, np.inf) for code in said])[codes]
    by_name = np.array([neutral_or_blank.get(code, np.inf) for code in said], float)[codes]
    number = {code: i for i, code in enumerate(said)}
    winners = np.array([number[code] for code in said])[codes]
    for verdict, candidate in zip((1, -1), pair.columns, strict=True):
        names, which = candidate.distinct()
        by_name[np.array([number.get(_code(name), -1) for name in names])[which] == winners] = verdict
    by_name[np.array([is_missing(text) for text in texts])[codes]] = np.nan
    first, second = (quoted(each.name) for each in pair.columns)
    advice = (
        f"Set the sides option to the cell that means {first} won, the one that means {second} won, "
        'and any that mean a tie, such as "1,0" or "0,1,2". If the column is no result, ignore it.'
    )
    unnamed, unsided = np.isinf(by_name), np.isinf(by_side)
    if not options.sides and not unnamed.any() and not unsided.any() and (by_name * by_side < 0).any():
        remedy = "If it is the name, rename the labels. If it is the side:"
        raise ReadError(
            f"Column {quoted(column.name)} could give the winner's name or its side. {remedy} {advice}"
        )
    if (
        not options.sides
        and unnamed.sum() <= unsided.sum()
        and unnamed.mean() < 0.5
        and (abs(by_name) == 1).any()
    ):
        column.refuse(unnamed, "is neither of the row's two candidates, nor a tie.")
        return np.asarray(by_name)
    column.refuse(unsided, f"does not say which side won. {advice}")
    return np.asarray(by_side)


def _side_meanings(column: Column, pair: Pair, codes: set[str], options: Options) -> dict[str, float]:
    """The verdict that each code stands for. 0 and 1 have none, unless a header or the user gives it."""
    if options.sides:
        first, second, *ties = (_code(part) for each in options.sides for part in str(each).split(","))
        return dict.fromkeys(ties, 0.0) | {first: 1, second: -1}
    if side := pair.side(column.name):  # such as "a_wins" or "home result"
        own = {"1": 1, "0": -1, "0.5": 0, "w": 1, "win": 1, "l": -1, "loss": -1}
        return {code: side * verdict for code, verdict in own.items()} if "-1" not in codes else {}
    counted = "2" in codes and not codes & {"0", "3"}
    worded = {code: pair.side(code) for code in codes if code not in ("0", "1", "2") or counted}
    return {code: verdict for code, verdict in (worded | _SYMBOLS).items() if verdict}


def read_comparisons(
    columns: list[Column], notation: Notation, options: Options, remarks: Remarks
) -> tuple[Array, tuple[str, ...]]:
    """Ranks 1 and 2 for a row's winner and loser, or 1 and 1 for a tie. The other labels are unranked."""
    verdicts = _verdicts(columns, notation, options)
    numbers, labels = read_names(columns[:2], remarks)
    (first, second), answered = numbers.T, ~np.isnan(verdicts) & (numbers >= 0).any(axis=1)
    for column, number in zip(columns, numbers.T, strict=False):
        column.refuse(answered & (number < 0), "is no candidate, but a comparison needs two.")
    if (alone := (first == second) & (first >= 0)).any():
        remarks.note(f"A label meets itself on {at_lines(columns[0].lines[alone])}, which ranks nothing.")
    rows = np.flatnonzero(answered & (first != second))
    ranks = np.full((len(verdicts), len(labels)), np.nan)
    ranks[rows, first[rows]], ranks[rows, second[rows]] = 1 + (verdicts[rows] < 0), 1 + (verdicts[rows] > 0)
    return ranks, labels
