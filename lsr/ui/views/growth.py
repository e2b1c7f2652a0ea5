"""The figures of /top-r that set kr against k², at up to hundreds of labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lsr.geometry import bounds
from lsr.geometry.estimate import Estimate
from lsr.geometry.top_r import top_r_masses
from lsr.rankings import angle_distance
from lsr.ui import page
from lsr.ui.charts import Axis, Chart, Series, charts
from lsr.ui.experiment import CACHED
from lsr.ui.figure import Number, decimals, interval
from lsr.ui.streaming import OURS, PAPERS, measured
from lsr.ui.views.matrix_choice import Matrices, View
from lsr.ui.views.top_r import UNION

POWERS = [2**power for power in range(9)]
SAMPLES = 20_000


@lru_cache(maxsize=2 * CACHED)
def slopes(matrices: Matrices) -> tuple[float, list[Estimate]]:
    """d_angle, and the ordered disagreement over it for every r, so that moving r costs nothing."""
    W, V = matrices.pair()
    theta = angle_distance(W, V)
    masses = top_r_masses(W, V, seed=matrices.seed, samples=SAMPLES).ordered
    return theta, [mass.scaled(1 / theta if theta else 0) for mass in masses]


def _bounds(x: Sequence[int], sizes: Sequence[tuple[int, int]]) -> list[Series]:
    return [
        Series("union bound, k(k−1)/2π", x, [bounds.union_slope(k) for k, _ in sizes], **UNION),
        Series("our bound", x, [bounds.top_r_slope(*size) for size in sizes], **OURS),
        Series("kr/2π", x, [bounds.circle_slope(*size) for size in sizes], dash=(5, 4)),
    ]


def _dots(name: str, estimates: dict[int, Estimate]) -> list[Series]:
    """A count of zero has no place on a log scale, so its upper limit is drawn instead."""
    series = [measured(name, list(estimates), list(estimates.values()), mark="dots")]
    if limits := {x: each.high for x, each in estimates.items() if each.samples and not each.value}:
        series.append(
            Series(
                "none counted: at most", list(limits), list(limits.values()), "dots", "wrong", symbol="cross"
            )
        )
    return series


def _against_r(matrices: Matrices, r: int) -> list[Series]:
    k, by_r = matrices.k, slopes(matrices)[1]
    rs = sorted({r, k, *(each for power in POWERS for each in (power, 3 * power) if each < k)})
    dots = _dots(_name(matrices), {each: by_r[each - 1] for each in rs})
    return [*_bounds(rs, [(k, each) for each in rs]), *dots, Series("", [r], mark="rule", colour="muted")]


def _name(matrices: Matrices) -> str:
    return "exact" if matrices.d == 2 else "measured"


def _rates(name: str, by_k: dict[int, Estimate], r: int) -> Chart:
    """Dividing each by its first value cancels the paper's unknown constant."""
    # Up to k = 2r our bound is the union bound, so its own rate shows only well past that.
    ks = [k for k in by_k if k >= min(8 * r, 64)]
    curves = {
        "union bound": ([bounds.union_slope(k) for k in ks], UNION),
        "paper's kr√log(kr)": ([bounds.paper_top_r_growth(k, r) for k in ks], PAPERS),
        "our bound": ([bounds.top_r_slope(k, r) for k in ks], OURS),
        name: ([by_k[k].value for k in ks], {"mark": "dots", "colour": "wrong"}),
    }
    series = [
        Series(title, ks, np.divide(y, y[0] or np.nan), **style) for title, (y, style) in curves.items()
    ]
    across = Axis("labels k", log=True, ticks=POWERS)
    return Chart(
        f"Growth rates: each ÷ its value at k = {ks[0]}", across, Axis("times larger", log=True), series
    )


def draw_growth(view: View) -> None:
    matrices, k, r = view.matrices, view.matrices.k, view.r
    theta, by_r = slopes(matrices)
    now, ours, union = by_r[r - 1], bounds.top_r_slope(k, r), bounds.union_slope(k)
    ks = {*(power for power in POWERS if power > r), POWERS[-1]}
    if matrices.experiment:
        # Hundreds of labels cannot be learned here, so turned random rows carry the plot on.
        family, name = Matrices("random", k, matrices.d, matrices.seed, 1e-5), "random rows, turned"
        yours = measured("yours", [k], [now], mark="dots", colour="improper", symbol="diamond")
    else:
        family, name, ks = matrices, _name(matrices), {*ks, k}
        yours = Series("", [k], mark="rule", colour="muted")
    by_k = {each: slopes(replace(family, k=each))[1][r - 1] for each in sorted(ks)}
    against_k = [*_bounds(list(by_k), [(each, r) for each in by_k]), *_dots(name, by_k), yours]
    ceiling = []
    if theta * bounds.union_slope(POWERS[-1]) > 1 and not matrices.experiment:
        ceiling = [Series("100% disagreement", y=[1 / theta], mark="rule", colour="cycle", guide=True)]
    up = Axis("disagreement ÷ d_angle", log=True)
    page.facts(slope=now.value, our_slope=ours, union_slope=union, circle_slope=bounds.circle_slope(k, r))
    charts(
        "growth",
        Chart(f"Against k, at r = {r}", Axis("labels k", log=True, ticks=POWERS), up, against_k + ceiling),
        Chart(
            f"Against r, at k = {k}",
            Axis("places r", log=True, ticks=POWERS),
            up,
            _against_r(matrices, r) + ceiling,
        ),
        _rates(name, by_k, r),
        numbers=[
            Number(f"Top-{r} disagreement ÷ d_angle", decimals(now.value), interval(now, decimals), "wrong"),
            Number("Rows on a circle reach", decimals(bounds.circle_slope(k, r)), "kr/2π, as θ → 0", "ink"),
            Number("Our bound", decimals(ours), colour="proper"),
            Number("Union bound over pairs", decimals(union), f"{union / ours:.1f} times ours", "joint"),
        ],
        height=0.9,
    )
