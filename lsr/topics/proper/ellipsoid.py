"""The ellipsoid method, cut by cut."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number, Untyped, share
from lsr.figures.formats import degrees
from lsr.figures.request import View
from lsr.figures.settings import Values
from lsr.learn.cones import Infeasible, half_angle, incidence
from lsr.learn.ellipsoid import Cut, ellipsoid_steps
from lsr.plane import view_of
from lsr.rankings import angles, halfspace_error, pair_normals, pairs
from lsr.topics.cafe.experiment import LARGEST_ELLIPSOID, Experiment, experiment_settings, learned_normals
from lsr.topics.cafe.letters import letter
from lsr.topics.proper import program as solving

MOST_FRAMES = 240
MOST_ANGLES = 12_000  # over all frames, which keeps a saved page small
CUTS_A_STAGE = 4000
PSEUDOCODE = [
    "E ← the ball of all matrices with ‖W‖ ≤ 1",
    "while E's centre misses a funnel: cut that side off, and shrink E",
    "  (or breaks ‖W‖ ≤ 1: the same)",
    "return the centre",
]


def ellipsoid(settings: Values) -> Iterator[Drawing]:
    """The frames are evenly spaced among the cuts, and always include the last."""
    experiment = replace(Experiment.of(settings), route="paper")
    normals = learned_normals(experiment)
    phi = solving.given_phi(experiment, settings.phi) or solving.program(experiment).roomy_phi()
    frames: list[dict[str, Any]] = []
    stride, pair, outcome = 1, 0, "feasible"
    try:
        for number, cut in enumerate(ellipsoid_steps(normals, phi)):
            pair = pair if cut.pair is None or cut.pair < 0 else cut.pair
            if number % stride == 0:
                frames.append(_frame(normals, cut, pair, number, phi))
            if len(frames) > min(MOST_FRAMES, MOST_ANGLES / len(normals)):
                frames, stride = frames[::2], 2 * stride
            if experiment.k * experiment.d > LARGEST_ELLIPSOID:
                outcome = "not run"
                break
            if number and number % CUTS_A_STAGE == 0:
                progress = Progress(number / (number + 10 * CUTS_A_STAGE), f"{number:,} cuts so far")
                yield replace(_drawing(experiment, settings, phi, list(frames), "running"), progress=progress)
    except Infeasible:
        outcome = "infeasible"
    last = _frame(normals, cut, pair, number, phi)
    if outcome == "infeasible":
        last["caption"] += " Nothing usable is left, so the method calls this φ infeasible."
    drawing = _drawing(
        experiment, settings, phi, [*(each for each in frames if each["cut"] < number), last], outcome
    )
    if outcome == "feasible":
        error = halfspace_error(experiment.weights, pair_normals(cut.centre))
        code = (
            f'lsr.expected_kendall_distance(W, lsr.compress(normals, phi={phi}, solver="ellipsoid").weights)'
        )
        result = share("proper", "Error of the last centre", error, "exact", "joint", code)
        drawing = replace(drawing, numbers=[*drawing.numbers, result])
    yield replace(drawing, caption=experiment.unsolved_reason if outcome == "not run" else "")


def _drawing(
    experiment: Experiment, settings: Values, phi: float, frames: list[dict[str, Any]], outcome: str
) -> Drawing:
    cuts, volumes = ([frame[name] for frame in frames] for name in ("cut", "volume"))
    size = experiment.k * experiment.d
    numbers = [
        Number(
            "cuts", "Cuts", cuts[-1], f"{cuts[-1]:,}", outcome, "wrong" if outcome == "infeasible" else ""
        ),
        solving.width_number(phi, settings.phi),
        Number("dimensions", "Dimensions searched, k·d", size, str(size)),
    ]
    chart = Chart(
        "The ellipsoid's volume",
        Axis("Cut", low=0, high=max(5, cuts[-1])),
        Axis("Powers of ten", low=min(-1, 1.05 * volumes[-1]), high=0),
        [Series("", cuts, volumes, colour="joint")],
    )
    return Drawing(
        Untyped(
            "proper/ellipsoid",
            {"k": experiment.k, "halfAngle": half_angle(phi), "steps": frames, "code": PSEUDOCODE},
        ),
        numbers,
        charts=[chart],
        facts={"feasible": outcome == "feasible"},
        buttons=[solving.JUST_FEASIBLE],
        chosen={"phi": solving.shown_phi(phi, settings.phi)},
        code=experiment.code("normals"),
    )


def _frame(normals: Array, cut: Cut, pair: int, number: int, phi: float) -> dict[str, Any]:
    i, j = (int(labels[pair]) for labels in pairs(len(cut.centre)))
    gaps = incidence(len(cut.centre)) @ cut.centre
    misses = np.where(gaps.any(axis=1), angles(gaps, normals), np.nan)
    axes, name = view_of(normals[pair], gaps[pair]), f"row {letter(i)} − row {letter(j)}"
    if cut.pair is None:
        line, caption = 3, f"After {number:,} cuts the centre is inside every funnel. It is the answer."
    elif number == 0:
        line, caption = (
            0,
            "The first centre is W = 0. We move each funnel's tip out a little, so that it misses them all.",
        )
    elif cut.pair < 0:
        line, caption = 2, f"Centre {number:,} has left the unit ball, so the outer side is cut off."
    elif np.isnan(misses[pair]) or misses[pair] <= half_angle(phi):
        line, caption = 1, f"At centre {number:,}, {name} is too close to zero, so that side is cut off."
    else:
        line, caption = (
            1,
            f"At centre {number:,}, {name} is {degrees(misses[pair])} off its normal, outside its funnel.",
        )
    return {
        "cut": number,
        "line": line,
        "caption": caption,
        "pair": pair,
        "broken": line < 2,
        "normal": (axes @ normals[pair]).round(9),
        "gap": (axes @ gaps[pair]).round(9),
        "shadow": axes @ cut.shadow(i, j) @ axes.T,
        "angles": misses.round(7),
        "volume": cut.log_volume / np.log(10),
    }


ELLIPSOID = View(
    "Ellipsoid method",
    ellipsoid,
    (*experiment_settings(), solving.PHI, solving.ROWS),
)
