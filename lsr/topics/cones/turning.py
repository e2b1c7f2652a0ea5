"""Two cones whose faces are an angle apart: all at once, one face only, or one face after another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Picture
from lsr.figures.drawing import Drawing, Number, bound, estimated
from lsr.figures.formats import decimals, degrees, percent, plural
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.geometry import bounds, exact, families
from lsr.geometry.cones import depth, in_span, oddities
from lsr.geometry.disagreement import disagreement_stream, face_by_face
from lsr.geometry.estimate import Estimate
from lsr.geometry.surface import area_of_face
from lsr.rankings import angles
from lsr.topics.cones.cone import Cone, ConeShapes, printed
from lsr.topics.cones.estimates import (
    OURS,
    UNION,
    EstimatedPicture,
    Quantity,
    in_words,
    live,
    measured,
    yours,
)
from lsr.topics.cones.settings import THETA, turning_face


@dataclass(frozen=True)
class TurnedWalls(EstimatedPicture, script="turning.js"):
    shapes: ConeShapes


@dataclass(frozen=True)
class WallSteps(Picture, script="steps.js"):
    shapes: ConeShapes
    lines: list[str]
    captions: list[str]


def draw(values: Values) -> Drawing | Iterator[Drawing]:
    return (_steps if values.turn == "steps" else _at_once)(Cone.of(values), values)


def quickly(V: Array, U: Array, seed: int) -> Estimate:
    """The disagreement: exact where it can be, and otherwise good enough for one point of a chart."""
    if (known := _exactly(V, U)) is not None:
        return Estimate.exactly(known)
    return disagreement_stream(V, U, seed).advance(min(4000, 400_000 // (len(V) + V.shape[1])))


def _exactly(V: Array, U: Array) -> float | None:
    V, U = in_span(V, U, most=exact.MAX_DIMENSION)
    return exact.disagreement(V, U) if V.shape[1] <= exact.MAX_DIMENSION else None


def _our_slope(cone: Cone, face: int | None) -> float:
    """Claim 3 is a limit as θ → 0, so for one face only a whole halfspace's slope is a bound."""
    return min(bounds.cone_slope(cone.m if face is None else 1), bounds.dimension_slope(cone.d))


def _completed(cone: Cone, values: Values, theta: float, face: int | None, drawing: Drawing) -> Drawing:
    """What both figures add: the angle, our bound, and the controls' state."""
    slope = _our_slope(cone, face)
    numbers = [Number("theta", "Largest turn θ", theta, decimals(theta), f"radians, or {degrees(theta)}")]
    if values.bounds:
        numbers.append(bound("bound", "Our bound", slope * theta, "disagreement", f"= {slope:.3g} × θ"))
    stands_in = cone.source == "learned" and cone.learned is None
    placed = {"theta": round(theta, 4)} if cone.u else {}
    return replace(
        drawing,
        numbers=[*drawing.numbers, *numbers],
        facts={**drawing.facts, "bound": slope * theta, "faces": cone.m, "stands_in": stands_in},
        words={**drawing.words, "region": cone.region, "angle": degrees(theta)},
        chosen={**cone.chosen, **placed, "face": (face or 0) + 1},
        controls=[THETA.control(values.theta, values)] if stands_in else [],
        buttons=cone.buttons,
        **cone.look,
    )


def _at_once(cone: Cone, values: Values) -> Iterator[Drawing]:
    V, all_turned = cone.first(), cone.second(values.theta)
    face = turning_face(V, values) if values.turn == "one" else None
    U = all_turned if face is None else families.with_face(V, all_turned, face)
    theta, truth = float(angles(V, U).max()), _exactly(V, U)
    if truth is None and cone.source == "tight" and face is None and theta <= 1.5:
        truth = theta * families.tight_slope(cone.m, theta)
    said, numbers, facts = (
        [_what_turns(cone, V, face), *cone.remarks(v=V, u=U)],
        [],
        {"empty": float(oddities(V).empty)},
    )
    if face is not None:
        area = area_of_face(V, face, cone.seed, samples=5000)
        numbers.append(estimated("face_area", "That wall's area Γ", area, "ink", decimals))
        facts["claim_3"] = bounds.one_face_slope(area.high) * theta
        if values.bounds:
            said.append(_about_claim_3(facts["claim_3"], truth))
    walls, code = TurnedWalls(cone.shapes(V, all_turned, face=face)), printed(V=V, U=U)

    def picture(whole: bool) -> Drawing:
        chart = _against_angle(cone, face, theta, values.bounds, whole)
        caption = " ".join(filter(None, said))
        drawing = Drawing(walls, numbers, caption, charts=[chart], facts=facts, code=code)
        return _completed(cone, values, theta, face, drawing)

    def place(points: Array) -> Array:
        return points if cone.is_exact else np.column_stack([depth(V, points), depth(U, points)])

    depths = Axis("Depth in the true region"), Axis("Depth in the turned region")
    landing = Chart("Where the first samples land", *depths, alt="Those that count are in just one region.")
    quantity = Quantity(
        "disagreement",
        "Customers who change sides",
        disagreement_stream(V, U, cone.seed, values.method),
        truth,
        place,
        None if cone.is_exact else landing,
        call=code and f'lsr.cone_disagreement(V, U, seed={cone.seed}, method="{values.method}"',
    )
    return live(quantity, values.precision, picture, quick=cone.d == 2, curves=(cone, face, values.bounds))


def _what_turns(cone: Cone, V: Array, face: int | None) -> str:
    if face is not None:
        return f"Only {cone.name_face(face)} turns."
    if not cone.is_exact or cone.m == 1 or not len(touching := np.flatnonzero(exact.face_areas(V))):
        return ""
    if cone.source != "cafe":
        return f"The true region has a wall on {len(touching)} of its {cone.m} lines."
    rivals = " and ".join(cone.name(cone.rivals[each]) for each in touching)
    return (
        f"{cone.name(cone.label)} comes first for {percent(exact.mass(V))} of customers. It must beat "
        f"{cone.m} rivals, but its region has a wall only against {rivals}."
    )


def _about_claim_3(limit: float, truth: float | None) -> str:
    said = f"Claim 3 with our c = √2 gives {percent(limit)}, but only as θ → 0"
    too_wide = truth is not None and truth > limit + 1e-12
    return f"{said}, and this θ is too large for it." if too_wide else f"{said}, so it is not drawn."


@remembered
def _curve(cone: Cone, face: int | None, widest: float) -> tuple[list[float], list[Estimate]]:
    thetas = np.linspace(0, widest, 11 if cone.is_exact and cone.m <= 32 else 9).tolist()
    V, U = cone.first(), cone.second(1.0)
    U = U if face is None else families.with_face(V, U, face)
    turns = [quickly(V, families.turned_to(V, U, theta), cone.seed) for theta in thetas[1:]]
    return thetas, [Estimate.exactly(0), *turns]


def _against_angle(cone: Cone, face: int | None, theta: float, ours: bool, whole: bool) -> Chart:
    widest, slope = 1.0 if theta < 1.0001 else np.pi, _our_slope(cone, face)
    thetas, curve = _curve(cone, face, widest) if whole else ([], [])
    name, ends = "exact" if cone.is_exact else "measured", np.array([0, widest])
    turning = cone.m if face is None else 1
    highest = min(1.02, 1.3 * max([slope * widest, *(each.high for each in curve)]))
    # This line ends where it leaves the chart, so that its name stands beside it.
    added, reach = plural(turning, "whole line"), np.minimum(ends, 0.95 * highest * np.pi / turning)
    series = [
        Series(added, reach, turning * reach / np.pi, guide=True, bounds=name, **UNION),
        *([Series("our bound", ends, slope * ends, guide=True, bounds=name, **OURS)] if ours else []),
        measured(name, thetas, curve),
        yours(theta),
    ]
    up = Axis("Customers who change sides", low=0, high=highest, unit="%")
    across, alt = Axis("Turn θ, in radians", low=0, high=widest), "Walls never move more than whole lines do."
    return Chart("As the turn grows", across, up, series, alt)


def _steps(cone: Cone, values: Values) -> Drawing:
    V, U = cone.first(), cone.second(values.theta)
    turns, steps, whole = angles(V, U), face_by_face(V, U, cone.seed), quickly(V, U, cone.seed)
    faces, moved = list(range(cone.m)), "moved here"
    series = [
        measured(moved, faces, steps.each, mark="bars"),
        Series("a whole line would move", faces, turns / np.pi, "dashes", bounds=moved, **UNION),
    ]
    across = Axis(cone.face_axis, names=cone.face_names)
    so_far = np.cumsum([step.value for step in steps.each])
    captions = [
        f"Turning {cone.name_face(face)} moves {in_words(step)} of customers. So far: {percent(so_far[face])}."
        for face, step in enumerate(steps.each)
    ]
    captions[-1] += " A customer who moved twice counts twice."
    alt = "A line moves customers only where it is a wall of the region."
    total = estimated("steps", "Sum of the steps", steps.total, "wrong")
    drawing = Drawing(
        WallSteps(cone.shapes(V, U), list(map(cone.name_face, faces)), captions),
        [
            estimated("disagreement", "Customers who change sides", whole, "wrong"),
            # An estimate of the sum can fall below the disagreement by chance.
            total if steps.total.samples else replace(total, bounds="disagreement"),
        ],
        " ".join(filter(None, [_what_turns(cone, V, None), *cone.remarks(v=V, u=U)])),
        charts=[Chart("What each line moves", across, Axis("Customers", low=0, unit="%"), series, alt)],
        words={"answer": in_words(whole), "whole_lines": percent(turns.sum() / np.pi)},
    )
    return _completed(cone, values, float(turns.max()), None, drawing)
