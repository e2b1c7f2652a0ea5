"""The figures of /cones that turn a cone."""

from functools import lru_cache, partial

import numpy as np

from lsr.checks import Array
from lsr.geometry import bounds, exact, families
from lsr.geometry.cones import depth
from lsr.geometry.disagreement import disagreement_stream, face_by_face
from lsr.geometry.estimate import Estimate
from lsr.geometry.surface import area_of_face, areas_by_face
from lsr.rankings import angles
from lsr.ui import page
from lsr.ui.charts import Axis, Chart, Series, charts
from lsr.ui.experiment import CACHED
from lsr.ui.figure import Number, bound, figure, interval, percent
from lsr.ui.streaming import OURS, PAPERS, Quantity, measured, stream_figure
from lsr.ui.views.cone_choice import Choice, View, scene

SMALL_ANGLE = 0.001
FACE_COUNTS = [2**power for power in range(9)]


def _quickly(V: Array, U: Array, seed: int) -> Estimate:
    """Exact where it can be, and otherwise good enough for one point of a chart."""
    if V.shape[1] <= exact.MAX_DIMENSION:
        return Estimate.exactly(exact.disagreement(V, U))
    return disagreement_stream(V, U, seed).advance(min(4000, 400_000 // (len(V) + V.shape[1])))


@lru_cache(maxsize=CACHED)
def _against_angle(choice: Choice, widest: float) -> tuple[Array, list[Estimate]]:
    thetas = np.linspace(0, widest, 11 if choice.is_exact and choice.k <= 32 else 9)
    V, U = choice.pair(1.0)
    turns = [_quickly(V, families.turned_to(V, U, theta), choice.seed) for theta in thetas[1:]]
    return thetas, [Estimate.exactly(0), *turns]


@lru_cache(maxsize=CACHED)
def _turned_area(choice: Choice) -> Estimate:
    return area_of_face(choice.first(), choice.face or 0, choice.seed, samples=5000)


def _slopes(choice: Choice) -> tuple[str, float, str, float]:
    """Our bound's name and slope, then the paper's."""
    if choice.face is None:
        ours = min(bounds.cone_slope(choice.k), bounds.dimension_slope(choice.d))
        return "our bound", ours, "paper's c·θ√log k, if c = 1", bounds.paper_cone_growth(choice.k)
    area = _turned_area(choice).high
    return (
        "our bound, as θ → 0",
        bounds.one_face_slope(area),
        "paper's form, if c = 1",
        bounds.paper_face_growth(area),
    )


def draw_disagreement(view: View, V: Array, U: Array) -> None:
    choice, theta = view.choice, float(angles(V, U).max())
    truth = exact.disagreement(V, U) if choice.is_exact else None
    if choice.source == "tight" and choice.face is None and truth is None and theta <= 1.5:
        truth = theta * families.tight_slope(choice.k, theta)
    ours, slope, papers, growth = _slopes(choice)
    widest = 1.0 if theta < 1.0001 else np.pi
    thetas, curve = _against_angle(choice, widest)
    series = [
        Series(ours, thetas, slope * thetas, **OURS),
        measured("exact" if choice.is_exact else "measured", thetas.tolist(), curve),
        Series(papers, thetas, growth * thetas, guide=True, **PAPERS),
        Series("", [theta], mark="rule", colour="muted"),
    ]
    highest = min(1, 1.3 * max(slope * widest, *(each.high for each in curve))) or 0.01
    up = Axis("", low=0, high=highest, unit="%")
    chart = Chart(
        "Disagreement against the angle", Axis("θ, in radians (the upright line is yours)"), up, series
    )
    picture = {"scene": scene(choice, V, U), "chart": chart, "landing": None}
    if not choice.is_exact:
        zero = Series("", [0], [0], mark="rule", colour="muted")
        picture["landing"] = Chart(
            "Where samples land", Axis("depth inside cone v"), Axis("inside u"), [zero]
        )

    def place(points: Array) -> Array:
        return points if choice.is_exact else np.column_stack([depth(V, points), depth(U, points)])

    start = partial(disagreement_stream, V, U, choice.seed, view.method)
    page.facts(theta=theta, bound=slope * theta, **({} if truth is None else {"disagreement": truth}))
    numbers = [bound(ours.capitalize(), slope * theta, f"= {slope:.3g} × θ, at θ = {theta:.3g}")]
    quantity = Quantity("Disagreement", (choice, view.theta, view.method), start, place, truth)
    stream_figure("cones", quantity, view.precision, picture, numbers)


def draw_steps(view: View, V: Array, U: Array) -> None:
    choice, turns = view.choice, angles(V, U)
    steps = face_by_face(V, U, choice.seed)
    areas = areas_by_face(V, choice.seed, samples=5000)
    limits = [bounds.one_face_slope(area.high) * turn for area, turn in zip(areas, turns, strict=True)]
    faces = list(range(choice.k))
    series = [
        measured("moved by each step", faces, steps.each, mark="bars"),
        Series("our Claim 3 for that face of v, as θ → 0", faces, limits, mark="dashes", **OURS),
    ]
    across = Axis("face", names=[str(face + 1) for face in faces])
    so_far = np.cumsum([step.value for step in steps.each])
    captions = [
        f"Turning face {face + 1} moves {percent(step.value)} of the mass ({interval(step)}), "
        f"which makes {percent(so_far[face])} so far."
        + (" It bounds no part of the cone just now, or too little to be seen." if not step.value else "")
        for face, step in enumerate(steps.each)
    ]
    captions[-1] += (
        " The cone is now u. Mass that moved out and back was counted twice, so the sum is an upper bound."
    )
    whole, slope = _quickly(V, U, choice.seed), _slopes(choice)[1]
    page.facts(disagreement=whole.value, steps=steps.total.value)
    chart = Chart("What each step moves", across, Axis("", low=0, unit="%"), series)
    numbers = [
        Number("Disagreement of v and u", percent(whole.value), interval(whole), "ink"),
        Number("Sum of the steps", percent(steps.total.value), interval(steps.total), "wrong"),
        bound("Our bound on the disagreement", slope * turns.max(), f"= {slope:.3g} × θ"),
    ]
    picture = {"scene": {**scene(choice, V, U), "still": True}, "chart": chart, "captions": captions}
    figure("cone-steps", picture, numbers=numbers)


@lru_cache(maxsize=4)
def _tight_slopes(d: int | None) -> list[Estimate]:
    pairs = (families.tight_cones(k, SMALL_ANGLE, d, seed=0) for k in FACE_COUNTS)
    return [_quickly(V, U, 0).scaled(1 / SMALL_ANGLE) for V, U in pairs]


@lru_cache(maxsize=1)
def _exact_tight_slopes() -> list[float]:
    return [families.tight_slope(k, SMALL_ANGLE) for k in FACE_COUNTS]


@lru_cache(maxsize=CACHED)
def _random_slopes(d: int, lean: float, seed: int) -> list[Estimate]:
    pairs = (Choice("random", k, d, seed, lean).pair(SMALL_ANGLE) for k in FACE_COUNTS)
    return [_quickly(V, U, seed).scaled(1 / SMALL_ANGLE) for V, U in pairs]


def draw_slopes(choice: Choice) -> None:
    """Disagreement over θ against the number of faces: with room to grow, and without."""
    ks, across = FACE_COUNTS, Axis("faces k", log=True, ticks=FACE_COUNTS)
    up = Axis(f"disagreement ÷ θ, at θ = {SMALL_ANGLE}", low=0, high=1.6)
    by_faces = Series("our bound B(k, 1)", ks, [bounds.cone_slope(k) for k in ks], **OURS)
    growing = [
        measured("measured", ks, _tight_slopes(None), mark="dots"),
        Series("exact", ks, _exact_tight_slopes()),
        by_faces,
        Series(
            "paper's c·√log k, if c = 1", ks, [bounds.paper_cone_growth(k) for k in ks], guide=True, **PAPERS
        ),
    ]
    fixed = [
        measured("the same family in 3-D", ks, _tight_slopes(3)),
        measured("in 2-D", ks, _tight_slopes(2), symbol="square", colour="cycle"),
        by_faces,
        Series(
            "our bounds for d = 3 and 2",
            y=[bounds.dimension_slope(d) for d in (3, 2)],
            mark="rule",
            dash=(2, 3),
            **OURS,
        ),
    ]
    if choice.is_generated and choice.d > 2:
        slopes = _random_slopes(choice.d, choice.lean, choice.seed)
        fixed.insert(
            2, measured(f"random cones in {choice.d}-D", ks, slopes, symbol="triangle", colour="improper")
        )
    charts(
        "slopes",
        Chart("The tight family, in d = k/2 + 1, grows like √log k", across, up, growing),
        Chart("In a fixed dimension the slope levels off", across, up, fixed),
        height=0.85,
    )
