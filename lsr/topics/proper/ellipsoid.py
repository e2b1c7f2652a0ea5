"""The ellipsoid method, cut by cut."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Floats, Picture, Progress, Rows
from lsr.figures.drawing import Drawing, Number, share
from lsr.figures.formats import degrees
from lsr.figures.settings import Values
from lsr.learn.cones import Infeasible, half_angle, incidence
from lsr.learn.ellipsoid import Cut, ellipsoid_steps
from lsr.plane import view_of
from lsr.rankings import angles, halfspace_error, pair_normals, pairs
from lsr.topics.cafe.experiment import LARGEST_ELLIPSOID, Experiment, learned_normals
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


@dataclass(frozen=True)
class EllipsoidFrame:
    """`gap` is the difference of the `pair`'s arrows at the centre, and `shadow` the ellipsoid's, in one plane."""

    cut: int
    line: int
    caption: str
    pair: int
    normal: Floats
    gap: Floats
    shadow: Rows
    angles: Floats
    volume: float


@dataclass(frozen=True)
class EllipsoidPicture(Picture, script="ellipsoid.js"):
    k: int
    half_angle: float
    steps: list[EllipsoidFrame]
    code: list[str]


def ellipsoid(settings: Values) -> Iterator[Drawing]:
    """The frames are evenly spaced among the cuts, and always include the last."""
    experiment = replace(Experiment.of(settings), route="paper")
    normals = learned_normals(experiment)
    phi = solving.given_phi(experiment, settings.phi) or solving.program(experiment).roomy_phi()
    frames: list[EllipsoidFrame] = []
    stride, pair, outcome = 1, 0, "feasible"
    try:
        for number, cut in enumerate(ellipsoid_steps(normals, phi)):
            pair = pair if cut.pair is None or cut.pair < 0 else cut.pair
            if number % stride == 0:
                frames.append(_frame(experiment, cut, pair, number, phi))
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
    last = _frame(experiment, cut, pair, number, phi)
    if outcome == "infeasible":
        last = replace(last, caption=f"{last.caption} Nothing usable is left, so the method gives up.")
    drawing = _drawing(
        experiment, settings, phi, [*(each for each in frames if each.cut < number), last], outcome
    )
    if outcome == "feasible":
        error = halfspace_error(experiment.weights, pair_normals(cut.centre))
        code = (
            f'lsr.expected_kendall_distance(W, lsr.compress(normals, phi={phi}, solver="ellipsoid").weights)'
        )
        result = share("proper", "Error of the last centre", error, "exact", "proper", code)
        drawing = replace(drawing, numbers=[*drawing.numbers, result])
    yield replace(drawing, caption=experiment.unsolved_reason if outcome == "not run" else "")


def _drawing(
    experiment: Experiment, settings: Values, phi: float, frames: list[EllipsoidFrame], outcome: str
) -> Drawing:
    cuts, volumes = [frame.cut for frame in frames], [frame.volume for frame in frames]
    size = experiment.k * experiment.d
    numbers = [
        Number("cuts", "Cuts", cuts[-1], f"{cuts[-1]:,}", outcome),
        solving.width_number(phi, settings.phi),
        Number("dimensions", "Dimensions searched, k·d", size, str(size)),
    ]
    chart = Chart(
        "The ellipsoid's volume",
        Axis("Cut", low=0, high=max(5, cuts[-1])),
        Axis("Powers of ten", low=min(-1, 1.05 * volumes[-1]), high=0),
        [Series("", cuts, volumes, colour="ink")],
        f"The volume falls by {-volumes[-1]:.0f} powers of ten in {cuts[-1]:,} cuts.",
    )
    return Drawing(
        EllipsoidPicture(experiment.k, half_angle(phi), frames, PSEUDOCODE),
        numbers,
        charts=[chart],
        facts={"feasible": outcome == "feasible"},
        buttons=solving.PHI_BUTTONS,
        chosen={"phi": solving.shown_phi(phi, settings.phi)},
        code=experiment.code("normals"),
        names=experiment.look["names"],
    )


def _frame(experiment: Experiment, cut: Cut, pair: int, number: int, phi: float) -> EllipsoidFrame:
    normals = learned_normals(experiment)
    i, j = (int(labels[pair]) for labels in pairs(len(cut.centre)))
    gaps = incidence(len(cut.centre)) @ cut.centre
    misses = np.where(gaps.any(axis=1), angles(gaps, normals), np.nan)
    axes, name = view_of(normals[pair], gaps[pair]), f"{experiment.name(i)} − {experiment.name(j)}"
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
            f"At centre {number:,}, {name} is {degrees(misses[pair])} off, outside its funnel.",
        )
    normal, gap = (axes @ normals[pair]).round(9), (axes @ gaps[pair]).round(9)
    shadow, volume = axes @ cut.shadow(i, j) @ axes.T, cut.log_volume / np.log(10)
    return EllipsoidFrame(number, line, caption, pair, normal, gap, shadow, misses.round(7), volume)
