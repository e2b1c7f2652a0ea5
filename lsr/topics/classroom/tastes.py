"""The class as customers: their dots, one pair's line, all the lines, a cycle, and the learned arrows."""

from dataclasses import dataclass, replace
from itertools import combinations, permutations

import numpy as np

from lsr.checks import Array
from lsr.data.evaluation import make_ranker
from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing
from lsr.figures.formats import plural
from lsr.figures.request import View
from lsr.figures.settings import Choice, Values
from lsr.rankings import pair_labels
from lsr.sampling import CAFE_DRINKS as DRINKS
from lsr.topics.cafe.crowd import Crowd, CrowdAxis, crowd
from lsr.topics.classroom.answers import LETTERS, LOOK, PEOPLE, TASTE_REACH, TASTES_GIVEN, tastes_of
from lsr.tournament import is_cyclic, tournament_of

PAIRS = list(combinations(range(len(DRINKS)), 2))
FEW = 10
_AXES = [CrowdAxis("", -1.06 * TASTE_REACH, 1.06 * TASTE_REACH)] * 2
_SEARCHED = np.reshape(np.meshgrid(*[np.linspace(-TASTE_REACH, TASTE_REACH, 101)] * 2), (2, -1)).T


@dataclass(frozen=True)
class ClassCycle:
    """For a customer `at` this point, each of the `drinks` beats the next, by the lines at these `places`."""

    at: Floats
    drinks: Floats
    places: Floats


@dataclass(frozen=True)
class ClassTastes(Picture, script="tastes.js"):
    """Each of the `lines` is a normal and an offset. The dots are coloured by the drinks in `key`."""

    crowd: Crowd
    simulated: bool
    key: Floats
    lines: Rows = ()
    cycle: ClassCycle | None = None


def learned_lines(X: Array, ranks: Array) -> Array:
    """A row for each pair. One that everybody orders alike has no line, only a verdict."""
    ranker, verdicts = make_ranker("improper").fit(X, ranks), pair_labels(ranks)
    lines, agreed = np.column_stack([ranker.normals_, ranker.offsets_]), np.ptp(verdicts, axis=0) == 0
    lines[agreed] = np.outer(verdicts[0, agreed], [0, 0, 1])
    return lines


def _wins(lines: Array, X: Array) -> Array:
    return X @ lines[:, :2].T + lines[:, 2] >= 0


def _pair(picture: ClassTastes, X: Array, ranks: Array, pair: tuple[int, int]) -> tuple[ClassTastes, str]:
    place, both, (first, second) = PAIRS.index(pair), list(pair), (DRINKS[drink] for drink in pair)
    line, wins = learned_lines(X, ranks)[[place]], pair_labels(ranks)[:, place] > 0
    # As scores: the line for its first drink, 0 for its second, and far less for the others.
    scores, only = np.tile([0, 0, -1e9], (len(DRINKS), 1)), np.full(ranks.shape, np.nan)
    scores[both], only[:, both] = [line[0], np.zeros(3)], ranks[:, both]
    sides = replace(crowd(X, only, _AXES, (scores[:, :2], scores[:, 2])), arrows=[], offsets=[])
    said = _wins(line, X)[:, 0]
    if wins.all() or not wins.any():
        caption = f"Everybody prefers {first if wins[0] else second}, so this pair needs no line."
    else:
        caption = f"Of {len(X)} answers, {wins.sum()} put {first} higher and {(~wins).sum()} {second}. "
        caption += f"The learned line fits {(said == wins).sum()}"
        caption += "." if np.ptp(said.astype(int)) else ": it puts everybody on one side."
    return replace(picture, crowd=sides, key=pair, lines=line), caption


def _pairs(picture: ClassTastes, X: Array, ranks: Array) -> tuple[ClassTastes, str]:
    lines, verdicts = learned_lines(X, ranks), pair_labels(ranks) > 0
    caption = (
        f"The lines fit {(_wins(lines, X) == verdicts).sum():,} of the class's {verdicts.size:,} verdicts."
    )
    if agreed := int((verdicts == verdicts[0]).all(axis=0).sum()):
        caption += f" Everybody agrees on {plural(agreed, 'pair')}, and there no line is needed."
    return replace(picture, lines=lines), caption


def _cycle(picture: ClassTastes, X: Array, ranks: Array) -> tuple[ClassTastes, str]:
    lines = learned_lines(X, ranks)
    caught = X[is_cyclic(_wins(lines, X))]
    found = caught if len(caught) else _SEARCHED[is_cyclic(_wins(lines, _SEARCHED))]
    if not len(found):
        caption = "We found no cycle: at every taste that we tried, these lines agree on a ranking."
        return replace(picture, lines=lines), caption
    at = found[np.argmin(np.linalg.norm(found, axis=1))]
    beats = tournament_of(_wins(lines, at[None])[0])
    a, b, c = next(
        each for each in permutations(range(len(DRINKS)), 3) if beats[each, np.roll(each, -1)].all()
    )
    places = [PAIRS.index((min(arc), max(arc))) for arc in ((a, b), (b, c), (c, a))]
    who = f"{len(caught)} of the {len(X)} tastes given" if len(caught) else "none of the tastes given"
    caption = (
        f"At the ring, {DRINKS[a]} beats {DRINKS[b]}, which beats {DRINKS[c]}, which beats {DRINKS[a]}. "
        f"The lines make a cycle at {who}."
    )
    return replace(picture, lines=lines, cycle=ClassCycle(at, (a, b, c), places)), caption


def _arrows(picture: ClassTastes, X: Array, ranks: Array) -> tuple[ClassTastes, str]:
    ranker = make_ranker("proper").fit(X, ranks)
    fitted = (pair_labels(ranker.predict(X)) == pair_labels(ranks)).sum()
    caption = f"The arrows fit {fitted:,} of the class's {len(X) * len(PAIRS):,} verdicts, and can never make a cycle."
    for place, name in ((1, "first"), (len(DRINKS), "last")):
        for drink in np.flatnonzero((ranks == place).all(axis=0)):
            caption += f" Everybody put {DRINKS[drink]} {name}, so its arrow says little."
    return replace(picture, crowd=crowd(X, ranks, _AXES, (ranker.coef_, ranker.intercept_))), caption


def tastes(settings: Values) -> Drawing:
    X, ranks = tastes_of(settings)
    picture = ClassTastes(crowd(X, ranks, _AXES), settings.tastes is None, list(range(len(DRINKS))))
    if not len(X):
        caption = "No answers yet."
    elif settings.show == "dots":
        caption = f"{plural(len(X), 'answer')}. A dot stands at a person's taste, and shows their favourite."
    elif len(X) == 1:
        caption = "One answer is too few to learn from."
    elif (ranks == ranks[0]).all():
        order = ", ".join(DRINKS[drink] for drink in np.argsort(ranks[0]))
        caption = f"Everybody gave the same ranking, so no line or arrow is needed: {order}."
    elif (X[0] == X).all():
        caption = "Everybody gave the same taste, so no line or arrow can tell them apart."
    else:
        if settings.show == "pair":
            picture, caption = _pair(picture, X, ranks, _NAMED[settings.pair])
        else:
            picture, caption = {"pairs": _pairs, "cycle": _cycle, "arrows": _arrows}[settings.show](
                picture, X, ranks
            )
        caption += " With so few answers, one more could change all this." if len(X) < FEW else ""
    return Drawing(picture, caption=caption, facts={"answers": len(X)}, **LOOK)


_NAMED = {LETTERS[first] + LETTERS[second]: (first, second) for first, second in PAIRS}
_SHOW = Choice(
    "show",
    "Show",
    "arrows",
    {
        "dots": "The answers",
        "pair": "One line",
        "pairs": "All lines",
        "cycle": "A cycle",
        "arrows": "The arrows",
    },
    help="How far the learning has gone",
)
_PAIR = Choice(
    "pair",
    "Drinks",
    "BC",
    {name: f"{DRINKS[first]} or {DRINKS[second]}" for name, (first, second) in _NAMED.items()},
    help="The two drinks that the line is between",
    shown=lambda values: values.show == "pair",
)
TASTES = View("The class's tastes", tastes, [TASTES_GIVEN, PEOPLE, _SHOW, _PAIR])
