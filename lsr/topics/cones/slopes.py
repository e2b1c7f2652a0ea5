"""Disagreement over θ against the number of faces: with room to grow, and without."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import decimals
from lsr.figures.memory import remembered
from lsr.figures.settings import Seed, Values, Whole
from lsr.geometry import bounds, families
from lsr.geometry.estimate import Estimate
from lsr.topics.cafe.experiment import Experiment
from lsr.topics.cones.cone import Cone
from lsr.topics.cones.estimates import OURS, PAPERS, UNION, measured
from lsr.topics.cones.settings import DIMENSIONS, LEAN, usual_lean
from lsr.topics.cones.turning import quickly

SMALL_ANGLE = 0.001
COUNTS = [2**power for power in range(9)]
SEED = Seed("seed", "Seed", Experiment.seed, help="Fixes the random walls", place="more")
SETTINGS = [
    Whole("dim", "Dimension d", 2, DIMENSIONS, help="That of the other figures' region", shown=False),
    # A setting of its own, because normals placed by hand in another figure depend on `dim`.
    Whole(
        "space",
        "Taste features of the random region d",
        lambda values: max(values.dim, 3),
        DIMENSIONS,
        help="The dimension of the random regions in the second chart",
    ),
    replace(LEAN, default=lambda values: usual_lean(values.space), shown=True, place="own"),
    SEED,
]


@remembered
def _tight(d: int | None) -> list[Estimate]:
    pairs = (families.tight_cones(m, SMALL_ANGLE, d, seed=0) for m in COUNTS)
    return [quickly(V, U, 0).scaled(1 / SMALL_ANGLE) for V, U in pairs]


@remembered
def _tight_exactly() -> list[float]:
    return [families.tight_slope(m, SMALL_ANGLE) for m in COUNTS]


@remembered
def _random(d: int, lean: float, seed: int) -> list[Estimate]:
    cones = (Cone("random", m, d, seed, lean) for m in COUNTS)
    return [quickly(cone.first(), cone.second(SMALL_ANGLE), seed).scaled(1 / SMALL_ANGLE) for cone in cones]


def slopes(values: Values) -> Iterator[Drawing]:
    yield replace(_drawing(values, [], []), progress=Progress(0, "Measuring the regions"))
    random = _random(values.space, values.lean, values.seed)
    fixed = [
        measured("example, 3-D", COUNTS, _tight(3)),
        measured("example, 2-D", COUNTS, _tight(2), symbol="square"),
        measured(f"random, {values.space}-D", COUNTS, random, symbol="triangle"),
    ]
    if values.bounds:
        for title, d, series in [("our bound in 3-D", 3, fixed[0]), ("our bound in 2-D", 2, fixed[1])]:
            limit = [bounds.dimension_slope(d)]
            fixed.append(Series(title, y=limit, mark="rule", bounds=series.name, **OURS))
        fixed.append(_by_faces(fixed[2].name))
    yield _drawing(values, [measured("", COUNTS, _tight(None), mark="dots")], fixed)


def _by_faces(bounded: str) -> Series:
    return Series("our bound in any d", COUNTS, list(map(bounds.cone_slope, COUNTS)), bounds=bounded, **OURS)


def _drawing(values: Values, sampled: list[Series], fixed: list[Series]) -> Drawing:
    across = Axis("Lines m", log=True, low=0.8, high=1.25 * COUNTS[-1], ticks=COUNTS)
    up = Axis(f"Share that moves ÷ θ, at θ = {SMALL_ANGLE}", low=0, high=1.6)
    exactly, most = _tight_exactly(), COUNTS[-1]
    # Matching the last point cancels the paper's unknown constant, and leaves only its rate of growth.
    rate = [exactly[-1] * bounds.paper_cone_growth(m) / bounds.paper_cone_growth(most) for m in COUNTS]
    added = np.linspace(1, 4, 13)
    growing = [
        *sampled,
        Series("our example", COUNTS, exactly, colour="wrong"),
        Series("whole lines", added, added / np.pi, guide=True, **UNION),
        Series("√log m, scaled", COUNTS[1:], rate[1:], **PAPERS),
        *([_by_faces("our example")] if values.bounds else []),
    ]
    one, many, ours = exactly[0], exactly[-1], bounds.cone_slope(most)
    numbers = [
        Number("one_face", "One line", one, decimals(one), "1/π", "ink"),
        Number("slope", f"{most} lines, in our example", many, decimals(many), "exact", "wrong"),
        Number(
            "added", "Adding them up", most * one, decimals(most * one), f"{most}/π", "bound", bounds="slope"
        ),
    ]
    if values.bounds:
        numbers.append(Number("bound", "Our bound", ours, decimals(ours), "", "bound", bounds="slope"))
    return Drawing(
        numbers=numbers,
        caption=f"In our example, {most} lines move only {many / one:.1f} times as many customers as one does.",
        charts=[
            Chart(
                "Our costly example, with m/2 + 1 taste features",
                across,
                up,
                growing,
                "It grows like √log m.",
            ),
            Chart("With a fixed number of taste features", across, up, fixed, "Each curve levels off."),
        ],
        facts={"bound": ours},
    )
