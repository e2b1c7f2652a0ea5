"""Step 5, in four parts: a line for every pair, a cycle, its repair, and one matrix again."""

from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.cycles import cyclic_mass, repaired_error
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.request import View
from lsr.figures.settings import Choice, Values
from lsr.plane import sectors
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
    cafe_of,
    drawn,
    listed,
    state,
    taste_setting,
    whose,
)
from lsr.tournament import feedback_arc_set, tournament_of

PARTS = {"pairs": "All pairs", "cycle": "A contradiction", "repair": "Its repair", "matrix": "One matrix"}
_WRONG_ORDER = "of pairs come out in the wrong order"
_CUSTOMER_DISTANCE = 2.35


def pairs(settings: Values) -> Drawing:
    return _matrix(settings) if settings.part == "matrix" else _verdicts(settings)


def _verdicts(settings: Values) -> Drawing:
    experiment = cafe_of(settings, settings.customers)
    normals = learned_normals(experiment)
    arcs = sectors(normals)
    places = [_place(tournament_of(wins)) for wins in arcs.middles @ normals.T > 0]
    x = settings.x
    if x is None:
        # The widest sector with no cycle, or else the widest with just one, is the easiest to read.
        # The repair opens where it helps, if it does anywhere.
        wanted = int(settings.part != "pairs")
        ease = [
            (
                bool(each["cycles"]) == wanted,
                settings.part == "repair" and _helps(each, middle),
                -len(each["cycles"]),
            )
            for each, middle in zip(places, arcs.middles, strict=True)
        ]
        easiest = max(
            range(len(places)), key=lambda at: (ease[at], arcs.width[at].round(9), arcs.middles[at, 1])
        )
        x = _CUSTOMER_DISTANCE * arcs.middles[easiest]
    whole = _whole_plane(experiment, normals, settings.part)
    told = [_told(whole, place, settings.part) for place in places]
    here = int(((np.arctan2(x[1], x[0]) - arcs.start) % (2 * np.pi)).argmin())
    picture = {"part": settings.part, "normals": normals, "x": x}
    picture |= {"truth": CAFE.weights, "customers": experiment.n}
    picture["sectors"] = [
        {"start": start, "width": width, **place, "state": state(drawing)}
        for start, width, place, drawing in zip(arcs.start, arcs.width, places, told, strict=True)
    ]
    return drawn("pairs", picture, told[here])


def _place(beats: Array) -> dict[str, Any]:
    """One sector's cycles of three drinks, and its repair."""
    cycles = [
        (a, b, c)
        for a, b, c in permutations(range(len(beats)), 3)
        if a < min(b, c) and beats[a, b] and beats[b, c] and beats[c, a]
    ]
    repair = feedback_arc_set(beats)
    return {"cycles": cycles, "order": repair.order, "overruled": repair.reversed_arcs}


def _helps(place: dict[str, Any], x: Array) -> bool:
    """Whether most of the verdicts that the repair reverses were wrong about this customer."""
    scores = CAFE.weights @ x
    return bool(sum(np.sign(scores[loser] - scores[winner]) for winner, loser in place["overruled"]) > 0)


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


def _told(whole: Drawing, place: dict[str, Any], part: str) -> Drawing:
    """The numbers and the caption for a customer in one sector."""
    if part == "repair" and place["cycles"]:
        verdicts = " and ".join(
            f"“{CAFE_DRINKS[winner]} before {CAFE_DRINKS[loser]}”" for winner, loser in place["overruled"]
        )
        caption = f"Reverse {verdicts}, and all the verdicts fit one ranking, though not always the true one."
    elif place["cycles"]:
        a, b, c = (CAFE_DRINKS[label] for label in place["cycles"][0])
        caption = f"{a} before {b}, {b} before {c}, and yet {c} before {a}: no ranking fits."
    elif part != "pairs" and not whole.facts["cyclic"]:
        caption = "These lines happen to form a cycle nowhere. Those of other customers may."
    else:
        caption = f"Here the verdicts fit one ranking: {listed(place['order'])}."
    facts = {**whole.facts, "cycles_here": len(place["cycles"]), "reversed_here": len(place["overruled"])}
    return replace(whole, caption=f"{caption} {whole.caption}", facts=facts)


def _matrix(settings: Values) -> Drawing:
    fits = [_fit(cafe_of(settings, size)) for size in CROWDS]
    place = CROWDS.index(settings.customers)
    picture = {"truth": CAFE.weights, "sizes": CROWDS, "place": place}
    picture |= {"fits": [rows for rows, _ in fits], "states": [state(told) for _, told in fits]}
    picture["normals"] = [learned_normals(cafe_of(settings, size)) for size in CROWDS]
    return drawn("matrix", picture, fits[place][1])


def _fit(experiment: Experiment) -> tuple[Array, Drawing]:
    """The learned rows, moved and scaled to lie over the true ones. That changes no ranking."""
    W, solution = CAFE.weights, compression(experiment)
    if solution is None:
        raise TimeoutError(experiment.unsolved_reason)
    centre = W.mean(axis=0)
    rows = centre + solution.weights * np.linalg.norm(W - centre)
    numbers = [
        Number("customers", "Customers", experiment.n, f"{experiment.n:,}"),
        share(
            "proper",
            "Error of the learned matrix",
            expected_kendall_distance(W, rows),
            _WRONG_ORDER,
            "proper",
        ),
    ]
    caption = whose(experiment, matrix=True)
    if solution.relaxed:
        caption = (
            f"No arrows were found to fit all the lines, so our own compromise stands in. {whose(experiment)}"
        )
    facts = {"halfspaces": halfspace_error(W, learned_normals(experiment))}
    return rows, Drawing(numbers=numbers, caption=caption, facts=facts)


_PART = Choice("part", "Part", "pairs", PARTS, help="The idea that is shown", shown=False)
PAIRS = View("All pairs", pairs, [STEP, _PART, DRAW, *METHOD, CUSTOMERS, taste_setting(None)])
