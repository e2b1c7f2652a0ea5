"""The figures of /top-r that compare two matrices point by point."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.geometry import bounds, faces
from lsr.geometry.estimate import Estimate
from lsr.geometry.top_r import TopR, kendall_stream, margins, top_r_masses, top_r_stream
from lsr.plane import sectors
from lsr.rankings import (
    angle_distance,
    expected_kendall_distance,
    pair_angles,
    pair_normals,
    pairs,
    ranks_from_scores,
)
from lsr.ui import page
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.experiment import CACHED
from lsr.ui.figure import Number, bound, decimals, figure, interval, letter, percent, spelled
from lsr.ui.streaming import OURS, PAPERS, Quantity, measured, stream_figure
from lsr.ui.views.matrix_choice import Matrices, View

UNION: dict[str, Any] = {"colour": "joint", "dash": (2, 3)}


def _plane(W: Array, V: Array) -> dict[str, Any]:
    """Both rankings in every sector of the plane, or of the slice of the first two coordinates."""
    arcs = sectors(pair_normals(W[:, :2]), pair_normals(V[:, :2]))
    return {
        "sectors": arcs,
        "orders": [spelled(ranks_from_scores(arcs.middles @ each[:, :2].T)) for each in (W, V)],
        "slice": "" if W.shape[1] == 2 else f", in the slice of x₁ and x₂ (of {W.shape[1]})",
    }


def _places(k: int) -> Axis:
    return Axis("places r (the upright line is yours)", low=1, high=k, ticks=range(1, k + 1))


@lru_cache(maxsize=CACHED)
def _masses(matrices: Matrices) -> TopR:
    return top_r_masses(*matrices.pair(), seed=matrices.seed)


def draw_where(view: View) -> None:
    matrices, r, k, flat = view.matrices, view.r, view.matrices.k, view.matrices.d == 2
    (W, V), (ordered, as_set) = matrices.pair(), _masses(matrices)
    rs, theta = list(range(1, k + 1)), angle_distance(W, V)
    limits = [bounds.top_r_slope(k, each) * theta for each in rs]
    series = [
        measured("ordered top r", rs, ordered),
        measured("top-r set", rs, as_set, colour="cycle", symbol="square"),
        Series("our bound", rs, np.minimum(limits, 1), guide=True, **OURS),
        Series("union bound", y=[min(1, bounds.union_slope(k) * theta)], mark="rule", guide=True, **UNION),
        Series("", [r], mark="rule", colour="muted"),
    ]
    highest = min(1.02, max(1.1 * limits[-1], 1e-9), 5 * ordered[-1].high or 1)
    chart = Chart(
        "Disagreement as r goes from 1 to k", _places(k), Axis("", low=0, high=highest, unit="%"), series
    )
    zero = Series("", y=[0], mark="rule", colour="muted")
    landing = Chart(
        "Where samples land", Axis("narrowest lead in the top r, by W*"), Axis("the same, by W"), [zero]
    )
    picture = {**_plane(W, V), "r": r, "chart": chart, "landing": None if flat else landing}

    def place(points: Array) -> Array:
        return points if flat else margins(W, V, points, r)

    page.facts(ordered=ordered[r - 1].value, as_set=as_set[r - 1].value, bound=limits[r - 1])
    note = f"= {bounds.top_r_slope(k, r):.3g} × d_angle, at d_angle = {theta:.3g}"
    numbers = [
        Number("As sets, ignoring order", percent(as_set[r - 1].value), interval(as_set[r - 1]), "cycle"),
        bound("Our bound", limits[r - 1], note),
    ]
    start, truth = partial(top_r_stream, W, V, r, matrices.seed), ordered[r - 1].value if flat else None
    quantity = Quantity(f"Top-{r} disagreement", (matrices, r), start, place, truth)
    stream_figure("top-r", quantity, view.precision, picture, numbers)


def draw_kendall(view: View) -> None:
    matrices, flat = view.matrices, view.matrices.d == 2
    W, V = matrices.pair()
    turns, mean = pair_angles(W, V), expected_kendall_distance(W, V)
    names = [letter(i) + letter(j) for i, j in zip(*pairs(matrices.k), strict=True)]
    series = [
        Series("a pair's angle ÷ π", range(len(names)), turns / np.pi, mark="bars", colour="improper"),
        Series("their mean: the Kendall distance", y=[mean], mark="rule", dash=(5, 4)),
        Series("Lemma 2's bound, d_angle", y=[turns.max()], mark="rule", **PAPERS),
    ]
    picture = {
        "normals": [pair_normals(each[:, :2]) for each in (W, V)],
        "slice": _plane(W, V)["slice"],
        "chart": Chart(
            "The mass that each pair gets wrong", Axis("pair", names=names), Axis("", low=0, unit="%"), series
        ),
    }
    page.facts(kendall=mean, d_angle=float(turns.max()))
    start = partial(kendall_stream, W, V, matrices.seed)
    quantity = Quantity("Kendall distance", (matrices, "kendall"), start, np.asarray if flat else None, mean)
    numbers = [Number("Lemma 2's bound", percent(turns.max()), "d_angle, in radians", "logistic")]
    stream_figure("kendall", quantity, view.precision, picture, numbers)


@lru_cache(maxsize=CACHED)
def _face_sums(matrices: Matrices) -> list[Estimate]:
    return faces.face_sums(matrices.pair()[0], seed=matrices.seed)


def draw_faces(view: View) -> None:
    """Raises ValueError if three rows of W* are on a line."""
    matrices, r, k, j = view.matrices, view.r, view.matrices.k, view.label
    (W, V), sums, rs = matrices.pair(), _face_sums(matrices), list(range(1, k + 1))
    own = faces.label_faces(W, j, r, matrices.seed)
    total = [
        Series("paper's 2kr", rs, [bounds.paper_face_sum(k, each) for each in rs], **PAPERS),
        Series("our bound", rs, [bounds.face_sum(k, each) for each in rs], **OURS),
        measured("exact" if matrices.d == 2 else "measured", rs, sums),
        Series("", [r], mark="rule", colour="muted"),
    ]
    rivals = list(range(k - 1))
    each_face = [
        measured("area of the face", rivals, own.areas, mark="bars"),
        measured(
            "paper's 2·Pr", rivals, [chance.scaled(2) for chance in own.chances], mark="dashes", **PAPERS
        ),
        measured(
            "our √(2/π)·Pr",
            rivals,
            [chance.scaled(bounds.FACE_PER_CHANCE) for chance in own.chances],
            mark="dashes",
            **OURS,
        ),
    ]
    across = Axis(f"the rival i that {letter(j)} ties with", names=[letter(rival) for rival in own.rivals])
    picture = {
        **_plane(W, V),
        "r": r,
        "label": j,
        "rays": faces.face_rays(W[:, :2], j)._asdict(),
        "charts": [
            Chart("Lemma 17: all faces of all labels, added up", _places(k), Axis("area", low=0), total),
            Chart(f"Lemma 18: each face of {letter(j)}", across, Axis("area", low=0), each_face),
        ],
    }
    moved = faces.region_disagreement(W, V, j, r, matrices.seed, samples=50_000)
    limit = sum(bounds.one_face_slope(area.high) for area in own.areas) * angle_distance(W, V)
    page.facts(face_sum=sums[r - 1].value, paper_face_sum=bounds.paper_face_sum(k, r))
    numbers = [
        Number("Area of all faces", decimals(sums[r - 1].value), interval(sums[r - 1], decimals), "wrong"),
        Number("Our bound", decimals(bounds.face_sum(k, r)), colour="proper"),
        Number("Paper's 2kr", f"{bounds.paper_face_sum(k, r):g}", colour="logistic"),
        Number(f"{letter(j)} is in just one top {r}", percent(moved.value), interval(moved), "cycle"),
        bound("Lemma 16 with our c = √2", limit, "a bound as d_angle → 0"),
    ]
    figure("faces", picture, numbers=numbers)
