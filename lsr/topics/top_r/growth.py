"""kr against k², at up to hundreds of labels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number, estimated
from lsr.figures.formats import decimals
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.geometry import bounds
from lsr.geometry.estimate import Estimate
from lsr.geometry.top_r import top_r_masses
from lsr.rankings import angle_distance
from lsr.topics.cones.estimates import OURS, PAPERS, UNION, in_words, measured, yours
from lsr.topics.top_r.matrices import Matrices, flattened

POWERS = [2**power for power in range(9)]
SAMPLES = 20_000
_UP = Axis("Cost: share of wrong lists ÷ angle", log=True)
_ARROWS = {
    "circle": "arrows around a circle",
    "random": "random arrows",
    "learned": "drinks",
    "turned": "drinks",
}


def _slopes(matrices: Matrices, rs: Sequence[int]) -> dict[int, Estimate]:
    W, V = flattened(*matrices.pair())
    theta = angle_distance(W, V)
    masses = top_r_masses(W, V, rs, matrices.seed, SAMPLES).ordered
    return {r: mass.scaled(1 / theta if theta else 0) for r, mass in zip(rs, masses, strict=True)}


def _charted_places(k: int) -> set[int]:
    return {k, *(each for power in POWERS for each in (power, 3 * power) if each < k)}


@remembered
def _usual_slopes(matrices: Matrices) -> dict[int, Estimate]:
    """For every r that the slider stops at, so that moving it costs nothing."""
    return _slopes(matrices, sorted({*_charted_places(matrices.k), *range(1, min(matrices.k, 20) + 1)}))


def _slope(matrices: Matrices, r: int) -> Estimate:
    """With fewer than r labels, all of their places count."""
    r = min(r, matrices.k)
    return _usual_slopes(matrices).get(r) or _slopes(matrices, [r])[r]


def growth(values: Values) -> Iterator[Drawing]:
    matrices, r = Matrices.of(values), values.r
    k, now = matrices.k, _slope(matrices, r)
    by_r = {each: _slope(matrices, each) for each in _charted_places(k)} | {r: now}
    # Hundreds of labels cannot be learned here, so turned random rows carry that chart on.
    family = Matrices("random", k, matrices.d, matrices.seed, 1e-5) if matrices.experiment else matrices
    ks = sorted({*POWERS[1:], k})
    rest = matrices.completed(_headline(matrices, r, now, values.bounds), values)
    against_r = _against_r(matrices, r, dict(sorted(by_r.items())), values.bounds)
    by_k: dict[int, Estimate] = {}
    for done in range(len(ks) + 1):
        charts = [
            _against_k(matrices, r, now, ks, by_k, values.bounds),
            against_r,
            _rates(r, by_k, values.bounds),
        ]
        yield replace(
            rest, charts=charts, progress=Progress(done / len(ks), "More drinks") if ks[done:] else None
        )
        by_k = by_k | {each: _slope(replace(family, k=each), r) for each in ks[done : done + 1]}


def _headline(matrices: Matrices, r: int, now: Estimate, our_bounds: bool) -> Drawing:
    k = matrices.k
    ours, union, circle = bounds.top_r_slope(k, r), bounds.union_slope(k), bounds.circle_slope(k, r)
    formula = "kr/2π" if r < k else "k(k−1)/2π"
    numbers = [
        estimated("slope", "Share with a wrong list ÷ angle", now, "wrong", decimals),
        Number(
            "circle_slope",
            "Arrows on a circle reach",
            circle,
            decimals(circle),
            f"{formula}, as θ → 0",
            "ink",
        ),
        Number(
            "union_slope", "All lines added up", union, decimals(union), "k(k−1)/2π", "bound", bounds="slope"
        ),
    ]
    if our_bounds:
        numbers.append(Number("our_slope", "Our bound", ours, decimals(ours), "", "bound", bounds="slope"))
    said = []
    if now.high and (times := union / now.high) >= 1.05:
        said.append(f"Adding up all lines gives at least {_floored(times)} times the real cost.")
    if now.low > 1.001 * circle:
        said.append("These arrows cost more than arrows on a circle do, so the circle is not the worst case.")
    if matrices.source == "circle" and now.value < 0.95 * circle:
        said.append(f"At this θ the wrong slivers overlap, so the cost is below {formula}.")
    if r == k:
        said.append("The last place cannot change by itself, so r = k is the same as r = k − 1.")
    words = {"cost": in_words(now, decimals), "arrows": f"{k} {_ARROWS[matrices.source]}"}
    return Drawing(numbers=numbers, caption=" ".join(said), words=words, facts={"our_slope": ours})


def _floored(times: float) -> str:
    return f"{int(times):,}" if times >= 10 else f"{int(100 * times) / 100:g}"


def _costs(
    name: str, sizes: dict[int, tuple[int, int]], costs: dict[int, Estimate], ours: bool
) -> list[Series]:
    """The real costs among their bounds. `sizes` has k and r for each place along the chart."""
    x, circle = list(sizes), {at: bounds.circle_slope(*size) for at, size in sizes.items()}
    series = [
        Series(
            "all lines added up", x, [bounds.union_slope(k) for k, _ in sizes.values()], bounds=name, **UNION
        ),
        measured(name, list(costs), list(costs.values())),
    ]
    if ours:
        series.append(
            Series(
                "our bound", x, [bounds.top_r_slope(*each) for each in sizes.values()], bounds=name, **OURS
            )
        )
    if any(abs(cost.value / circle[at] - 1) > 0.01 for at, cost in costs.items()):
        series.append(Series("a circle, turned a little", x, list(circle.values())))
    # A count of zero has no place on a log scale, so its upper limit is drawn instead.
    if limits := {at: each.high for at, each in costs.items() if each.samples and not each.value}:
        series.append(
            Series(
                "none counted: at most", list(limits), list(limits.values()), "dots", "wrong", symbol="cross"
            )
        )
    return series


def _name(matrices: Matrices) -> str:
    return "real cost" if matrices.d == 2 else "real cost, measured"


def _ceiling(matrices: Matrices) -> list[Series]:
    """No slope can pass 1 over the angle, which shows once the angle is wide."""
    if matrices.experiment or matrices.theta * bounds.union_slope(POWERS[-1]) <= 1:
        return []
    top = [1 / angle_distance(*matrices.pair())]
    return [Series("every list wrong", y=top, mark="rule", guide=True, **PAPERS)]


def _against_r(matrices: Matrices, r: int, by_r: dict[int, Estimate], ours: bool) -> Chart:
    k, name = matrices.k, _name(matrices)
    series = [*_costs(name, {each: (k, each) for each in by_r}, by_r, ours), *_ceiling(matrices), yours(r)]
    across, alt = Axis("Places on the list r", log=True, ticks=POWERS), "Adding up all lines ignores r."
    return Chart(f"As the list grows, with {k} drinks", across, _UP, series, alt)


def _against_k(
    matrices: Matrices, r: int, now: Estimate, ks: list[int], by_k: dict[int, Estimate], ours: bool
) -> Chart:
    name, own = _name(matrices), yours(matrices.k)
    if matrices.experiment:
        name = "random arrows, turned"
        own = measured("your arrows", [matrices.k], [now], mark="dots", colour="proper", symbol="diamond")
    series = [*_costs(name, {k: (k, min(r, k)) for k in ks}, by_k, ours), *_ceiling(matrices), own]
    title = f"As the menu grows, with r = {r}" + (" (or k, if that is less)" if r > ks[0] else "")
    return Chart(title, Axis("Drinks k", log=True, ticks=POWERS), _UP, series, "All lines grow like k².")


def _rates(r: int, by_k: dict[int, Estimate], ours: bool) -> Chart:
    """Dividing each curve by its first value cancels the paper's unknown constant. None is then a bound."""
    # Up to k = 2r our bound is the union bound, so its own rate shows only well past that.
    ks = [k for k in POWERS if k >= min(8 * r, 64)]
    curves = {
        "k(k−1)": ([bounds.union_slope(k) for k in ks], UNION),
        "the paper's kr√log(kr)": ([bounds.paper_top_r_growth(k, min(r, k)) for k in ks], PAPERS),
        **({"our formula": ([bounds.top_r_slope(k, min(r, k)) for k in ks], OURS)} if ours else {}),
        "real cost": (
            [by_k[k].value if k in by_k else np.nan for k in ks],
            {"mark": "both", "colour": "wrong"},
        ),
    }
    series = [Series(title, ks, np.divide(y, y[0] or np.nan), **look) for title, (y, look) in curves.items()]
    across, up = Axis("Drinks k", log=True, ticks=POWERS), Axis(f"Times its value at k = {ks[0]}", log=True)
    return Chart("How fast each grows", across, up, series, "Each curve is divided by its first value.")
