"""Two matrices compared point by point: on their first r places, and on all pairs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Rows
from lsr.figures.drawing import Drawing, Number, bound, estimated
from lsr.figures.formats import decimals, degrees
from lsr.figures.memory import remembered
from lsr.figures.settings import Real, Values
from lsr.geometry import bounds
from lsr.geometry.top_r import TopR, kendall_stream, margins, top_r_masses, top_r_stream
from lsr.rankings import angle_distance, expected_kendall_distance, pair_angles, pair_normals
from lsr.topics.cafe.letters import pair_names
from lsr.topics.cones.estimates import (
    OURS,
    UNION,
    EstimatedPicture,
    Quantity,
    live,
    measured,
    with_interval,
    yours,
)
from lsr.topics.top_r.matrices import Matrices, SectorRankings, flattened, slice_note

CUSTOMER = Real(
    "customer",
    "The customer",
    None,
    (0, 360),
    help="A bearing in degrees; by default, one who gets a wrong list",
    shown=False,
)


@dataclass(frozen=True)
class WrongLists(EstimatedPicture, script="places.js"):
    rankings: SectorRankings
    r: int
    customer: float | None


@dataclass(frozen=True)
class PairWedges(EstimatedPicture, script="kendall.js"):
    truth: Rows
    normals: Rows
    k: int
    second: str
    note: str


def places_axis(k: int) -> Axis:
    return Axis("Places on the list r", low=0.7, high=k + 0.3, ticks=range(1, k + 1, 1 + k // 13))


@remembered
def _masses(matrices: Matrices) -> TopR:
    W, V = flattened(*matrices.pair())
    return top_r_masses(W, V, seed=matrices.seed)


def where(values: Values) -> Iterator[Drawing]:
    matrices, r = Matrices.of(values), values.r
    (W, V), k = matrices.pair(), matrices.k
    theta, slope, is_exact = angle_distance(W, V), bounds.top_r_slope(k, r), flattened(W, V)[0].shape[1] == 2
    lists = WrongLists(SectorRankings.of(matrices), r, values.customer)

    def picture(whole: bool) -> Drawing:
        masses = _masses(matrices) if whole else TopR([], [])
        numbers = [
            Number(
                "d_angle",
                "Largest angle between normals",
                theta,
                decimals(theta),
                f"radians, or {degrees(theta)}",
            )
        ]
        facts = {"bound": slope * theta, "union_bound": bounds.union_slope(k) * theta}
        if whole:
            facts |= with_interval("ordered", masses.ordered[r - 1]) | {"as_set": masses.as_set[r - 1].value}
        if whole and r > 1:
            numbers.insert(0, estimated("as_set", "A wrong drink on the list", masses.as_set[r - 1], "wrong"))
        if values.bounds:
            numbers.append(
                bound("bound", "Our bound", slope * theta, "ordered", f"= {slope:.3g} × the angle")
            )
        caption = {
            1: "With one place, there is no order to get wrong.",
            k: "At r = k every drink is on the list, so only the order can differ.",
        }.get(r, "")
        chart = _against_r(k, masses, theta, r, values.bounds)
        return matrices.completed(Drawing(lists, numbers, caption, charts=[chart], facts=facts), values)

    def place(points: Array) -> Array:
        return points if matrices.d == 2 else margins(W, V, points, r)

    leads = Axis("Narrowest lead in the true list"), Axis(f"The same, by the {matrices.second} arrows")
    alt = "A sample counts if its second lead is negative."
    quantity = Quantity(
        "ordered",
        "Customers with a wrong list",
        top_r_stream(W, V, r, matrices.seed),
        _masses(matrices).ordered[r - 1].value if is_exact else None,
        place,
        None if matrices.d == 2 else Chart("Where the first samples land", *leads, alt=alt),
    )
    return live(quantity, values.precision, picture, quick=is_exact, curves=(matrices, values.bounds))


def _against_r(k: int, masses: TopR, theta: float, r: int, ours: bool) -> Chart:
    rs, name, union = range(1, k + 1), "any mistake", bounds.union_slope(k) * theta
    series = [
        measured(name, rs[: len(masses.ordered)], masses.ordered),
        measured("a wrong drink", rs[: len(masses.as_set)], masses.as_set, dash=(4, 3), symbol="square"),
    ]
    most = masses.ordered[-1].high if masses.ordered else min(1, union)
    # The union bound is in sight unless that would flatten the curves, or it says nothing.
    reach = union if union < min(1, 5 * most) else most
    highest = (
        min(1.02, 1.1 * max(reach, min(bounds.top_r_slope(k, r) * theta, 5 * most) if ours else 0)) or 0.01
    )
    if union < min(1, highest):
        series.append(Series("all lines added up", y=[union], mark="rule", guide=True, bounds=name, **UNION))
    if ours:
        limits = [min(1, bounds.top_r_slope(k, each) * theta) for each in rs]
        series.append(Series("our bound", rs, limits, guide=True, bounds=name, **OURS))
    up = Axis("Customers", low=0, high=highest, unit="%")
    alt = "Mistakes only grow with r. Wrong drinks vanish at r = k, when all are listed."
    return Chart("Wrong lists, as the list grows", places_axis(k), up, [*series, yours(r)], alt)


def kendall(values: Values) -> Iterator[Drawing]:
    matrices = Matrices.of(values)
    W, V = matrices.pair()
    turns, names = pair_angles(W, V), pair_names(matrices.k)
    mean, theta = expected_kendall_distance(W, V), float(turns.max())
    series = [
        Series("", range(len(names)), turns / np.pi, "bars", "wrong"),
        Series("their mean", y=[mean], mark="rule"),
    ]
    up, alt = Axis("Customers", low=0, unit="%"), "Each pair's bar is its line's angle divided by π."
    code = ""
    if matrices.experiment and matrices.learned is not None:
        code = matrices.experiment.code("matrix")
    lemma = bound(
        "d_angle", "Lemma 2's bound", theta, "kendall", f"the largest angle: {decimals(theta)} radians"
    )
    drawing = Drawing(
        PairWedges(
            pair_normals(W[:, :2]),
            pair_normals(V[:, :2]),
            matrices.k,
            matrices.second,
            slice_note(matrices.d),
        ),
        [lemma],
        charts=[Chart("Who gets each pair in the wrong order", Axis("Pair", names=names), up, series, alt)],
        code=code,
    )
    quantity = Quantity(
        "kendall",
        "Pairs in the wrong order",
        kendall_stream(W, V, matrices.seed),
        mean,
        np.asarray if matrices.d == 2 else None,
        exact_code=code and "lsr.expected_kendall_distance(W, matrix)",
    )
    return live(quantity, values.precision, lambda _: matrices.completed(drawing, values), quick=True)
