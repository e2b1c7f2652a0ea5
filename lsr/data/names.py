"""What a column's name says about its role."""

import re
from collections.abc import Callable, Hashable, Iterable
from itertools import takewhile

from lsr.data.cells import Column, key, tidy

RANK_WORDS = "rank|ranks|ranking|ranked|rang|rangfolge|platz|place|position|priority|order|classement"
SCORE_WORDS = "score|scores|rating|ratings|points|pts|punkte|utility|votes|stars|bewertung"
CHOICE_WORDS = f"{RANK_WORDS}|choice|choices|pref|preference|preferences|pick|pos|top|wahl|choix|favou?rite"
CHOSEN_WORDS = "choice|chosen|selected"
# Places count up from 1, and those named from the other end count down from LAST.
LAST, MIDDLE = 1_000, 500

_COUNTING = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "erste|erstes|erster zweite|zweites|zweiter dritte|drittes|dritter vierte|viertes|vierter fünfte|fünftes|fünfter",
    "premier|première deuxième troisième quatrième cinquième",
    "primera|primero segunda|segundo tercera|tercero cuarta|cuarto quinta|quinto",
)
_ORDINALS = {
    word: place
    for row in _COUNTING
    for place, forms in enumerate(row.split(), 1)
    for word in forms.split("|")
} | {"best": 1, "most": 1, "middle": MIDDLE, "last": LAST, "worst": LAST, "least": LAST}
_NUMBERED_PLACE = re.compile(r"(\d{1,3})(st|nd|rd|th|er|e|º|ª)")
_WORST_FIRST = re.compile(
    r"\b(worst|least)( \w+)? to (the )?(best|most)\b|\b(worst|least( \w+)?) first\b"
    r"|\b1 ?([-–=:(]|is|being|for|as) ?(the )?(worst|least|lowest)\b"
    r"|\b([2-9]|\d\d) ?(=|is|being) ?(the )?(best|most)\b"
)
_QUESTION = re.compile(r"(.*(?::| - | – |\?|\[)\s*)(?=[^\s\]])")
_DISPLAY_ORDER = re.compile(
    r"(?i:(display|viewing|presentation|shown|random(i[sz]\w+)?)[ _.]?order|order[ _.](shown|displayed|presented))"
    r"|\d_DO(_|$)|^DO-Q"
)
_IDENTIFIER = re.compile(
    r"(.* )?(id|uuid|guid|identifier|e ?mail( address)?|ip address)|id .*|unnamed \d+|(level|index) \d"
    r"|(row|record|case|serial|sample|respondent|participant|subject|customer|user|student|s)"
    r" ?(no|nr|num|number|code|id|name)|index|idx|no|nr|num|row|respondent|participant"
    r"|((first|last|full|file) )?name|surname|"
)


def words(name: str) -> list[str]:
    """The lower-case words of "teaRank", "Rank: tea" or "rank_2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d_])(?=\d)", " ", name[:500])
    return re.findall(r"[^\W_]+", key(spaced))


def mentions(name: str, vocabulary: str) -> bool:
    return any(re.fullmatch(vocabulary, word) for word in words(name))


def says_worst_first(text: str) -> bool:
    """True of "from worst to best", "1 - least preferred" and "5 = best"."""
    return bool(_WORST_FIRST.search(key(text[:500]).replace("_", " ")))


def is_identifier(column: Column) -> bool:
    return column.named and bool(_IDENTIFIER.fullmatch(" ".join(words(column.heading))))


def is_display_order(column: Column) -> bool:
    """Survey tools shuffle the choices, and save how. That looks just like a ranking."""
    return bool(_DISPLAY_ORDER.search(column.name[-500:]))


def is_a_place(column: Column) -> bool:
    """True of "2nd preference" and "Drinks [Rank 2]", but not of "preference 2"."""
    question = _QUESTION.match(column.name[:500])
    return any(map(ordinal, words(column.name))) or bool(
        question and place_named(column.name[question.end() :])
    )


def lists_from_worst(columns: list[Column]) -> bool:
    """True of "1st worst" with "2nd worst", of "worst 1" with "worst 2", and of "ranking, worst to best"."""
    starts = len(columns) > 1 and all(words(c.name)[:1] in (["worst"], ["least"]) for c in columns)
    from_end = len(columns) > 1 and min(places_named(columns) or [1]) > MIDDLE
    return starts or from_end or all(says_worst_first(column.name) for column in columns)


def place_from_end(column: Column) -> int:
    """The place of a column such as "worst" or "second last"; 0 for any other."""
    place, _ = place_named(column.name) or (0, "")
    return place if place > MIDDLE else 0


def place_named(name: str) -> tuple[int, str] | None:
    """The place that "second choice", "3rd" or "pick_2" stands for, and the rest of the name."""
    parts = words(name)
    # In "Rank these, best first [2nd]" the last such word counts, but "second best" is one place.
    for i in reversed(range(len(parts))):
        if place := ordinal(parts[i]):
            start = i - 1 - (parts[i - 1 : i + 1] == ["to", "last"])
            steps = ordinal(parts[start]) if start >= 0 else None
            if steps and steps < MIDDLE and (place == LAST or parts[i] in ("best", "most")):
                return LAST + 1 - steps if place == LAST else steps, " ".join(parts[:start] + parts[i + 1 :])
            return place, " ".join(parts[:i] + parts[i + 1 :])
    for i in reversed(range(len(parts))):
        beside = parts[max(i - 1, 0) : i + 2]
        if re.fullmatch(r"\d{1,3}", parts[i]) and mentions(" ".join(beside), CHOICE_WORDS):
            return int(parts[i]), " ".join(parts[:i] + parts[i + 1 :])
    return None


def ordinal(word: str) -> int | None:
    numbered = _NUMBERED_PLACE.fullmatch(word)
    return int(numbered[1]) if numbered else _ORDINALS.get(word)


def places_named(columns: list[Column]) -> list[int] | None:
    """The place of each column, if every name gives a different one."""
    places = [found[0] for column in columns if (found := place_named(column.name))]
    return places if len(set(places)) == len(columns) else None


def grouped(columns: Iterable[Column], keys: Callable[[str], Iterable[Hashable]]) -> list[list[Column]]:
    """Groups of two or more columns whose names share a key, largest first, none overlapping."""
    groups: dict[Hashable, list[Column]] = {}
    for column in columns:
        for shared in keys(column.name) if column.named else ():
            groups.setdefault(shared, []).append(column)
    found: list[list[Column]] = []
    for group in sorted(groups.values(), key=len, reverse=True):
        if len(group) > 1 and not any(set(group) & set(other) for other in found):
            found.append(group)
    return found


def place_groups(columns: Iterable[Column]) -> list[list[Column]]:
    groups = grouped(columns, lambda name: [found[1]] if (found := place_named(name)) else [])
    return [group for group in groups if places_named(group)]


def word_groups(columns: Iterable[Column], vocabulary: str) -> list[list[Column]]:
    """Such as "Rank: tea" with "Rank: coffee", or "tea_score" with "coffee_score"."""

    def keys(name: str) -> list[Hashable]:
        question = _QUESTION.match(name[:500])
        if question and mentions(question[1], vocabulary):
            return [key(question[1])]
        parts = words(name)
        found = [i for i, word in enumerate(parts) if re.fullmatch(vocabulary, word)]
        starts = [("start", *parts[: i + 1]) for i in found[:1] if i + 1 < len(parts)]
        return [*starts, *(("end", *parts[i:]) for i in found[-1:] if i)]

    return grouped(columns, keys)


def label_groups(columns: Iterable[Column]) -> list[list[Column]]:
    """L1, L2, … as the standard label-ranking sets have them, and the like."""
    pattern = re.compile(r"(l|label|y|target)[ _.-]?\d+")
    return grouped(columns, lambda name: [match[1]] if (match := pattern.fullmatch(key(name))) else [])


def families(columns: Iterable[Column]) -> list[list[Column]]:
    """Columns with one stem, such as Q3_1, Q3_2 or "Drinks [tea]", "Drinks [coffee]"."""

    def keys(name: str) -> list[Hashable]:
        stem = _QUESTION.match(name[:500]) or re.fullmatch(r"(.*\D)\d+", name) or re.match(r"(.+?_)", name)
        return [key(stem[1])] if stem else []

    return grouped(columns, keys)


def labels_in(columns: list[Column]) -> tuple[str, ...]:
    """The names without the wording that they share: "Rank: tea" and "tea_rank" give "tea"."""
    names = [column.name for column in columns]
    start = _shared_start([name.lower() for name in names])
    end = _shared_start([name.lower()[::-1] for name in names])[::-1]
    word = f"(?:{RANK_WORDS}|{SCORE_WORDS})"
    question = _QUESTION.match(start + "…")
    prefix = re.match(rf"(?:.*[\W_])?{word}(?:[\s_.]+(?:of|for)(?=[\s_.]))?(?:[\s_.(-]+|$)", start)
    cut = len(question[1]) if question else prefix.end() if prefix else 0
    if re.search(r"[(\[]\s*$", start[:cut]):
        suffix = re.search(r"[)\]]$", end)
    else:
        suffix = None if cut else re.search(rf"(?:^|[\s_.:(\[-]+){word}(?:[\W_].*)?$", end)
    labels = tuple(tidy(name[cut : len(name) - (len(suffix[0]) if suffix else 0)]) for name in names)
    bare_numbers = not question and all(label.isdigit() for label in labels)
    usable = all(labels) and len(set(map(key, labels))) == len(labels) and not bare_numbers
    return labels if usable else tuple(names)


def _shared_start(texts: list[str]) -> str:
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in same)[:500]
