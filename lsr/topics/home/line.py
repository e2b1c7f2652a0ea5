"""Steps 3 and 4: the line between two drinks, placed by the visitor and then by the learner."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.request import View
from lsr.figures.settings import Choice, Flag, Real, Values
from lsr.plane import directions
from lsr.rankings import pair_labels, pair_normals
from lsr.sampling import CAFE_DRINKS, Sample
from lsr.scoring import contradicted, line_error
from lsr.topics.cafe.experiment import learned_normals
from lsr.topics.cafe.letters import pair_names, spelled
from lsr.topics.home.cafe import (
    CAFE,
    CROWDS,
    CUSTOMERS,
    DRAW,
    METHOD,
    STEP,
    Readout,
    cafe_of,
    drawn,
    readout,
    whose,
)

_PAIRS = dict(zip(pair_names(CAFE.k), combinations(range(CAFE.k), 2), strict=True))
_OF_WHOM = "of future customers"


@dataclass(frozen=True)
class PairReports:
    """`wins` is 1 where a customer put the pair's first drink higher, and `flipped` lists those who were wrong."""

    pair: tuple[int, int]
    points: Rows
    wins: Floats
    flipped: Floats
    truth: Floats


@dataclass(frozen=True)
class GuessPicture(Picture, script="guess.js"):
    """The `captions`, and the error's `notes`, are for before and after the line is checked."""

    reports: PairReports
    line: float
    checked: bool
    noisy: list[str]
    clean: list[str]
    captions: list[str]
    notes: list[str]


@dataclass(frozen=True)
class LearnerPicture(Picture, script="learner.js"):
    """The learner's line at each of the `sizes`. `yours` is the error of the visitor's own line."""

    reports: PairReports
    sizes: Floats
    place: int
    normals: Rows
    errors: Floats
    yours: float | None
    readouts: list[Readout]


def guess(settings: Values) -> Drawing:
    data = cafe_of(settings).sample()
    reports = pair_reports(data, settings.pair)
    normal, truth = directions(np.radians(settings.line)), np.asarray(reports.truth)
    misfits, misreports = contradicted(normal, data.X, np.asarray(reports.wins)), len(reports.flipped)
    error = share("error", "Your error", line_error(normal, truth), _OF_WHOM, "wrong")
    culprits = f"the {misreports} ringed customers" if misreports > 1 else "the ringed customer"
    noise = f"Even the true line does not fit {culprits}, who flipped this pair by mistake."
    captions = [
        "The line passes through the centre, where every drink scores 0.",
        "Your error is the share of the plane where your line picks the wrong drink. "
        + (noise if misreports else "Nobody here flipped this pair by mistake."),
    ]
    notes = ["until you check", error.note]
    told = Drawing(
        numbers=[
            Number("misfits", "Reports against your line", misfits, str(misfits), f"of {CAFE.n}"),
            error if settings.checked else replace(error, text="?", note=notes[0]),
        ],
        caption=captions[settings.checked],
        facts={"checked": settings.checked, "misreports": misreports, "customers": CAFE.n},
    )
    rankings = spelled(data.ranks), spelled(data.clean_ranks)
    return drawn(GuessPicture(reports, settings.line, settings.checked, *rankings, captions, notes), told)


def learner(settings: Values) -> Drawing:
    reports = pair_reports(cafe_of(settings, CROWDS[-1]).sample(), settings.pair)
    pair, truth = list(_PAIRS).index(settings.pair), np.asarray(reports.truth)
    normals = [learned_normals(cafe_of(settings, size))[pair] for size in CROWDS]
    errors = [line_error(normal, truth) for normal in normals]
    yours = None if settings.line is None else line_error(directions(np.radians(settings.line)), truth)
    told = [_learned(settings, place, errors, yours) for place in range(len(CROWDS))]
    place = CROWDS.index(settings.customers)
    picture = LearnerPicture(reports, CROWDS, place, np.array(normals), errors, yours, [*map(readout, told)])
    return drawn(picture, told[place])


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


def pair_reports(data: Sample, letters: str) -> PairReports:
    """What a sample of the café says of two drinks, such as "BC", for ../cafe/reports.js."""
    pair = list(_PAIRS).index(letters)
    wins = pair_labels(data.ranks)[:, pair] > 0
    return PairReports(
        _PAIRS[letters],
        data.X.round(12 if len(data.X) <= CAFE.n else 2),  # the visitor's line is scored on them
        wins.astype(np.uint8),
        np.flatnonzero(wins != (pair_labels(data.clean_ranks)[:, pair] > 0)),
        pair_normals(CAFE.weights)[pair],
    )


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
