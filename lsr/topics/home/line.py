"""Steps 3 and 4: the line between two drinks, placed by the visitor and then by the learner."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Real, Values
from lsr.plane import directions
from lsr.rankings import pair_labels, pair_normals
from lsr.sampling import CAFE_DRINKS, Sample
from lsr.scoring import contradicted, line_error
from lsr.topics.cafe.experiment import learned_normals
from lsr.topics.cafe.letters import pair_names, spelled
from lsr.topics.home.cafe import CAFE, CROWDS, CUSTOMERS, DRAW, METHOD, STEP, cafe_of, drawn, state, whose

_PAIRS = dict(zip(pair_names(CAFE.k), combinations(range(CAFE.k), 2), strict=True))
_OF_WHOM = "of future customers"


def guess(settings: Values) -> Drawing:
    data = cafe_of(settings).sample()
    picture = _picture(settings, data) | {"line": settings.line, "checked": settings.checked}
    picture |= {"noisy": spelled(data.ranks), "clean": spelled(data.clean_ranks)}
    normal, truth, wins = directions(np.radians(settings.line)), picture["truth"], picture["wins"]
    misfits, misreports = (contradicted(line, data.X, wins) for line in (normal, truth))
    error = share("error", "Your error", line_error(normal, truth), _OF_WHOM, "wrong")
    culprits = f"the {misreports} ringed customers" if misreports > 1 else "the ringed customer"
    noise = f"Even the true line does not fit {culprits}, who flipped this pair by mistake."
    picture["captions"] = [
        "The line passes through the centre, where every drink scores 0.",
        "Your error is the red share of the plane, where your line picks the wrong drink. "
        + (noise if misreports else "Nobody here flipped this pair by mistake."),
    ]
    picture["notes"] = ["until you check", error.note]
    told = Drawing(
        numbers=[
            Number("misfits", "Reports against your line", misfits, str(misfits), f"of {CAFE.n}"),
            error if settings.checked else replace(error, text="?", note=picture["notes"][0]),
        ],
        caption=picture["captions"][settings.checked],
        facts={"checked": settings.checked, "misreports": misreports, "customers": CAFE.n},
    )
    return drawn("guess", picture, told)


def learner(settings: Values) -> Drawing:
    picture = _picture(settings, cafe_of(settings, CROWDS[-1]).sample())
    pair, truth = list(_PAIRS).index(settings.pair), picture["truth"]
    normals = [learned_normals(cafe_of(settings, size))[pair] for size in CROWDS]
    errors = [line_error(normal, truth) for normal in normals]
    yours = None if settings.line is None else line_error(directions(np.radians(settings.line)), truth)
    told = [_learned(settings, place, errors, yours) for place in range(len(CROWDS))]
    place = CROWDS.index(settings.customers)
    picture |= {"sizes": CROWDS, "place": place, "normals": normals, "errors": errors, "yours": yours}
    return drawn("learner", picture | {"states": list(map(state, told))}, told[place])


def _learned(settings: Values, place: int, errors: list[float], yours: float | None) -> Drawing:
    size, error = CROWDS[place], errors[place]
    numbers = [
        Number("customers", "Customers", size, f"{size:,}"),
        share("error", "The learner's error", error, _OF_WHOM, "wrong"),
    ]
    caption = whose(cafe_of(settings))
    if place and error > errors[place - 1]:
        caption = f"The error rose this time: one batch of customers can be unlucky. {caption}"
    return Drawing(numbers=numbers, caption=caption, facts={} if yours is None else {"your_error": yours})


def _picture(settings: Values, data: Sample) -> dict[str, Any]:
    pair = list(_PAIRS).index(settings.pair)
    wins: Array = pair_labels(data.ranks)[:, pair] > 0
    return {
        "pair": _PAIRS[settings.pair],
        "points": data.X.round(12 if len(data.X) <= CAFE.n else 2),  # the visitor's line is scored on them
        "flipped": np.flatnonzero(wins != (pair_labels(data.clean_ranks)[:, pair] > 0)),
        "wins": wins.astype(np.uint8),
        "truth": pair_normals(CAFE.weights)[pair],
    }


_PAIR = Choice(
    "pair",
    "Drinks",
    "BC",
    {name: f"{CAFE_DRINKS[first]} or {CAFE_DRINKS[second]}" for name, (first, second) in _PAIRS.items()},
    help="The two drinks that the line is between",
    place="more",
    clears=("line", "checked"),
)
_LINE = Real(
    "line", "Your line", 0, (0, 360), help="Where the first drink's side faces, in degrees", shown=False
)
_CHECKED = Flag("checked", "Checked", False, help="Show the true line and the error", shown=False)
GUESS = View("Your line", guess, [STEP, _PAIR, DRAW, _LINE, _CHECKED])
LEARNER = View("The learner", learner, [STEP, _PAIR, DRAW, *METHOD, replace(_LINE, default=None), CUSTOMERS])
