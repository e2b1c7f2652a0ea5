"""Step 5, in four parts: a line for every pair, a cycle, its repair, and one matrix again."""

from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from lsr.checks import Array
from lsr.cycles import cyclic_mass, repaired_error
from lsr.figures.contract import Floats, Picture, Rows
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.plane import directions, sectors
from lsr.rankings import expected_kendall_distance, halfspace_error
from lsr.sampling import CAFE_DRINKS
from lsr.topics.cafe.experiment import Experiment, compression, learned_normals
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
    laid_over,
    listed,
    part_setting,
    readout,
    taste_setting,
    whose,
)
from lsr.tournament import feedback_arc_set, tournament_of

_WRONG_ORDER = "of pairs come out in the wrong order"
_CUSTOMER_DISTANCE = 2.35


@dataclass(frozen=True)
class SectorVerdicts:
    """One sector's cycles of three drinks, and its repair: the ranking, and the verdicts that it reverses."""

    start: float
    width: float
    cycles: list[tuple[int, int, int]]
    order: list[int]
    overruled: list[list[int]]


@dataclass(frozen=True)
class StoryPairsPicture(Picture, script="pairs.js"):
    part: str
    normals: Rows
    x: Floats
    truth: Rows
    sectors: list[SectorVerdicts]
    readouts: list[Readout]


@dataclass(frozen=True)
class StoryMatrixPicture(Picture, script="matrix.js"):
    """The learned arrows at each of the `sizes`."""

    truth: Rows
    sizes: Floats
    place: int
    fits: list[Rows]
    readouts: list[Readout]


def pairs(settings: Values) -> Drawing:
    return _matrix(settings) if settings.part == "matrix" else _verdicts(settings)


def _verdicts(settings: Values) -> Drawing:
    experiment = cafe_of(settings, settings.customers)
    normals = learned_normals(experiment)
    arcs = sectors(normals)
    places = [_sector(normals, start, width) for start, width in zip(arcs.start, arcs.width, strict=True)]
    x = settings.x
    if x is None:
        easiest = max(places, key=lambda place: _ease(place, with_cycle=settings.part != "pairs"))
        along = 0.7 if settings.part == "pairs" else 0.5  # off the middle, one line is plainly the nearest
        x = _CUSTOMER_DISTANCE * directions(easiest.start + along * easiest.width)
    whole = _whole_plane(experiment, normals, settings.part)
    told = [_told(whole, place, settings.part) for place in places]
    here = int(((np.arctan2(x[1], x[0]) - arcs.start) % (2 * np.pi)).argmin())
    picture = StoryPairsPicture(settings.part, normals, x, CAFE.weights, places, [*map(readout, told)])
    return drawn(picture, told[here])


def _middle(start: float, width: float) -> Array:
    return directions(start + width / 2)


def _sector(normals: Array, start: float, width: float) -> SectorVerdicts:
    beats = tournament_of(normals @ _middle(start, width) > 0)
    cycles = [
        (a, b, c)
        for a, b, c in permutations(range(len(beats)), 3)
        if a < min(b, c) and beats[a, b] and beats[b, c] and beats[c, a]
    ]
    repair = feedback_arc_set(beats)
    return SectorVerdicts(start, width, cycles, list(repair.order), [*map(list, repair.reversed_arcs)])


def _ease(place: SectorVerdicts, with_cycle: bool) -> tuple[float, ...]:
    """Highest for the best sector to open on: one whose repair helps, with few cycles, wide, and high up.

    The cycle and its repair share this choice, so that the cycle that is shown is the one that is repaired.
    """
    x = _middle(place.start, place.width)
    scores = CAFE.weights @ x
    helps = sum(np.sign(scores[loser] - scores[winner]) for winner, loser in place.overruled) > 0
    return bool(place.cycles) == with_cycle, helps, -len(place.cycles), round(place.width, 9), x[1]


def _whole_plane(experiment: Experiment, normals: Array, part: str) -> Drawing:
    W = CAFE.weights
    known = {
        "halfspaces": share(
            "halfspaces", "Error of the lines", halfspace_error(W, normals), _WRONG_ORDER, "improper"
        ),
        "cyclic": share(
            "cyclic", "The verdicts form a cycle for", cyclic_mass(normals), "of customers", "cycle"
        ),
        "repaired": share(
            "repaired", "Error after repair", repaired_error(W, normals).value, _WRONG_ORDER, "improper"
        ),
    }
    shown = known[{"pairs": "halfspaces", "cycle": "cyclic", "repair": "repaired"}[part]]
    facts = {name: number.value for name, number in known.items()} | {"customers": experiment.n}
    return Drawing(
        numbers=[shown], caption=whose(experiment, f" from {experiment.n:,} customers"), facts=facts
    )


def _told(whole: Drawing, place: SectorVerdicts, part: str) -> Drawing:
    """The numbers and the caption for a customer in one sector."""
    if part == "repair" and place.cycles:
        verdicts = " and ".join(
            f"“{CAFE_DRINKS[winner]} before {CAFE_DRINKS[loser]}”" for winner, loser in place.overruled
        )
        caption = f"Reverse {verdicts}, and all the verdicts fit one ranking, though not always the true one."
    elif place.cycles:
        a, b, c = (CAFE_DRINKS[label] for label in place.cycles[0])
        caption = f"{a} before {b}, {b} before {c}, and yet {c} before {a}: no ranking fits."
    elif part != "pairs" and not whole.facts["cyclic"]:
        caption = "These lines happen to form a cycle nowhere. Those of other customers may."
    else:
        caption = f"Here the verdicts fit one ranking: {listed(place.order)}."
    facts = {**whole.facts, "cycles_here": len(place.cycles), "reversed_here": len(place.overruled)}
    return replace(whole, caption=f"{caption} {whole.caption}", facts=facts)


def _matrix(settings: Values) -> Drawing:
    fits = [_fit(cafe_of(settings, size)) for size in CROWDS]
    place = CROWDS.index(settings.customers)
    readouts = [readout(told) for _, told in fits]
    picture = StoryMatrixPicture(CAFE.weights, CROWDS, place, [rows for rows, _ in fits], readouts)
    return drawn(picture, fits[place][1])


def learned_arrows(experiment: Experiment) -> Array:
    if (solution := compression(experiment)) is None:
        raise TimeoutError(experiment.unsolved_reason)
    return laid_over(experiment.weights, solution.weights)


def _fit(experiment: Experiment) -> tuple[Array, Drawing]:
    W, rows, solution = CAFE.weights, learned_arrows(experiment), compression(experiment)
    numbers = [
        Number("customers", "Customers", experiment.n, f"{experiment.n:,}"),
        share(
            "proper",
            "Error of the learned arrows",
            expected_kendall_distance(W, rows),
            _WRONG_ORDER,
            "proper",
        ),
    ]
    caption = whose(experiment, matrix=True)
    if solution and solution.relaxed:
        caption = (
            f"No arrows were found to fit all the lines, so our own compromise stands in. {whose(experiment)}"
        )
    facts = {"halfspaces": halfspace_error(W, learned_normals(experiment))}
    return rows, Drawing(numbers=numbers, caption=caption, facts=facts)


_PART = part_setting("pairs", "cycle", "repair", "matrix")
PAIRS = View("All pairs", pairs, [STEP, _PART, DRAW, *METHOD, CUSTOMERS, taste_setting(None)])
