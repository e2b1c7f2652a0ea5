"""Pictures for the steps that compare two matrices, or count the faces of one, in the plane."""

from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.memory import remembered
from lsr.geometry import bounds
from lsr.plane import directions
from lsr.proofs import top_r
from lsr.proofs.halfspaces import kendall_by_angle
from lsr.rankings import angle_distance, pair_angles, pair_normals, pairs
from lsr.topics.cafe.letters import letter
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, Extra, shows
from lsr.topics.proof.sketch import DASH, Sketch

INNER = 0.55  # the rows are drawn this much smaller, inside the rings
THETA = knobs.real("Turn θ (°)", 8, 1, 45, 1)
ROWS = knobs.points("Rows", knobs.ROWS, per="labels")
MATRIX: dict[str, Any] = {"labels": knobs.labels(5), "r": knobs.depth(2), "rows": ROWS}
MOVES: dict[str, Any] = {
    "theta": THETA,
    "scatter": knobs.real("Move each arrow its own way", 0, 0, 0.3),
    "ways": knobs.numbers(
        "Those ways (°)", [round(137.5 * at % 360) - 180 for at in range(10)], -180, 180, 0, "labels"
    ),
}


def first_places(r: int) -> str:
    return f"the first {r} places" if r > 1 else "first place"


def top_differ(r: int) -> str:
    return f"the first {r} places differ" if r > 1 else "the favourites differ"


@remembered
def logarithm(r: int) -> Chart:
    """Where the plane is too small: one label's cost against its rivals, each of which has its own way to tilt."""
    rivals = [1, 2, 4, 8, 16, 32, 64]
    measured = [top_r.fanned_slope(m, r) for m in rivals]
    value, low, high = np.array([(each.value, each.low, each.high) for each in measured]).T
    limit = [bounds.crowd_slope(m, min(2 * r - 1, m)) for m in rivals]
    series = [
        Series("our bound", rivals, limit, colour="bound", bounds="measured"),
        Series("measured", rivals, value, "both", "wrong", low, high),
        Series("a rigid turn in the plane", rivals, [1 / np.pi] * len(rivals), colour="ink", dash=DASH),
    ]
    across = Axis("Rivals, each tilted along a taste feature of its own", log=True, ticks=rivals)
    return Chart(
        f"How often one drink moves into{', within' * (r > 1)} or out of {first_places(r)}",
        across,
        Axis("Share per radian", low=0),
        series,
    )


def _rings(count: int) -> Array:
    """(count, 2): inner and outer radii between the rows and the rim."""
    edges = np.linspace(0.6, 1, count + 1)
    return np.column_stack([edges[:-1], edges[1:] - 0.06 / count])


def _matrices(rows: Array, theta: float, scatter: float, ways: Array) -> tuple[Array, Array]:
    W = top_r.general_position(rows)
    return W, top_r.general_position(
        top_r.rotated(W, np.radians(theta)) + scatter * directions(np.radians(ways))
    )


def _finish(sketch: Sketch, rows: Array, moved: Array | None = None) -> list[Sketch]:
    if moved is not None:
        for tip in INNER * moved:
            sketch.arrow([0, 0], tip, "proper", 1.2)
        sketch.legend["proper"] = "the moved arrows"
    sketch.rows(rows, "rows", 1 if moved is None else INNER, shafts=moved is not None)
    return [sketch]


def _disc(title: str, legend: dict[str, str]) -> Sketch:
    sketch = Sketch(title, legend)
    sketch.circle(1, "faint")
    return sketch


def _label_rings(W: Array, V: Array, r: int, ordered: bool) -> Sketch:
    legend = {"bound": "this drink's place changes" if ordered else "it enters or leaves"}
    title = f"One ring for each drink, filled where it is in {first_places(r)}"
    sketch = _disc(title, {**legend, "wrong": top_differ(r)})
    arcs, first, second = top_r.ranks_by_sector(W, V)
    changed = top_r.changes(first, second, r, ordered)
    differ = top_r.changes(first, second, r).max(axis=1)
    sketch.sectors(arcs, differ, "wrong", 0.15, (0.6, 1))
    sketch.sectors(arcs, differ, "wrong", 0.9, (1.01, 1.08))
    for label, ring in enumerate(_rings(len(W))):
        sketch.sectors(arcs, first[:, label] <= r, label, 0.55, ring)
        sketch.sectors(arcs, changed[:, label], "bound", 1, ring)
    return sketch


def _faces(sketch: Sketch, W: Array, r: int, colour: str, others: bool = False) -> None:
    ties = top_r.ties(W)
    for bearing, above in zip(ties.bearings, ties.above, strict=True):
        if above < r:
            sketch.ray(bearing, colour, width=2)
        elif others:
            sketch.ray(bearing, "muted", width=0.7, alpha=0.6)


@shows("lemma-2", rows=knobs.points("Rows", np.array([[0.5, 0.5], [-0.3, 0.65], [-0.65, -0.1], [0, -0.6]])))
def kendall(rows: Array) -> Evidence:
    truth, W = knobs.ROWS[:4], top_r.general_position(rows)
    legend = {"wrong": "this pair is ranked wrongly", "bound": "the pair with the largest angle"}
    sketch, widest = (
        _disc("Four arrows' tips, tied to the true ones, and one ring for each pair", legend),
        pair_angles(truth, W).argmax(),
    )
    for pair, (i, j, ring) in enumerate(zip(*pairs(4), _rings(6), strict=True)):
        sketch.sector(
            0, 2 * np.pi, "bound" if pair == widest else "muted", 0.25 if pair == widest else 0.08, ring
        )
        sketch.wedge(pair_normals(truth)[pair], pair_normals(W)[pair], "wrong", 0.85, ring)
        sketch.text(letter(i) + letter(j), ring.mean() * directions(np.pi + 0.14 * pair))
    sketch.dots(INNER * truth, "ink", 3)
    for start, end in zip(truth, rows, strict=True):
        sketch.line(INNER * np.array([start, end]), "muted", 1)
    sketch.rows(rows, "rows", INNER, shafts=False)
    return Evidence(kendall_by_angle(truth, W), [sketch])


@shows("lemma-3", labels=knobs.labels(5), rows=ROWS, **MOVES)
def first_place(labels: int, rows: Array, **moves: Any) -> Evidence:
    W, V = _matrices(rows, **moves)
    sides, growth = top_r.first_place(W, V), labels * bounds.paper_cone_growth(labels) * angle_distance(W, V)
    ratio = Extra("constant", "the constant that this needs", sides.left / growth)
    return Evidence(
        sides, _finish(_label_rings(W, V, 1, True), rows, V), extras=[ratio], further=logarithm(1)
    )


@shows("by-label", **MATRIX, **MOVES)
def by_label(labels: int, r: int, rows: Array, **moves: Any) -> Evidence:
    W, V = _matrices(rows, **moves)
    return Evidence(top_r.label_by_label(W, V, r), _finish(_label_rings(W, V, r, True), rows, V))


@shows("by-label", printed=True, **{**MATRIX, "r": knobs.depth(5)}, **MOVES)
def by_membership(labels: int, r: int, rows: Array, **moves: Any) -> Evidence:
    W, V = _matrices(rows, **moves)
    return Evidence(top_r.label_by_label(W, V, r, True), _finish(_label_rings(W, V, r, False), rows, V))


@shows("lemma-16", **MATRIX, **MOVES)
def one_region(labels: int, r: int, rows: Array, **moves: Any) -> Evidence:
    W, V = _matrices(rows, **moves)
    legend = {"accent": f"A is in {first_places(r)}", "bound": "a wall of A", "wrong": "A's place changes"}
    sketch, ties = _disc("The region of drink A", legend), top_r.ties(W)
    arcs, first, second = top_r.ranks_by_sector(W, V)
    sketch.sectors(arcs, first[:, 0] <= r, "accent", 0.2)
    sketch.sectors(arcs, top_r.changes(first, second, r)[:, 0], "wrong", 0.6)
    own = (ties.first == 0) & (ties.above < r)
    for bearing in ties.bearings[own]:
        sketch.ray(bearing, "bound", width=2.5)
    sketch.chips(ties.second[own], 0.92 * directions(ties.bearings[own]), 0.05)
    sides = top_r.region_growth(W, V, 0, r)
    note = "A starts with no wall, and this turn is large enough to give it one. The lemma is only about tiny turns."
    note = note if sides.left > sides.right == 0 else ""
    return Evidence(sides, _finish(sketch, rows, V), note=note, further=logarithm(r))


@shows("lemma-16", printed=True, theta=knobs.real("Turn θ (°)", 15, 1, 40, 0))
def middle_row(theta: float) -> Evidence:
    W = np.array([[-1.0, 0], [1, 0], [0, 0]])
    V = W + np.array([[0, 0], [0, 0], [0, np.tan(np.radians(theta))]])
    sketch = _disc("C's tip, lifted off the line from A to B", {"wrong": "C becomes the favourite"})
    arcs, first, second = top_r.ranks_by_sector(W, V)
    sketch.sectors(arcs, top_r.changes(first, second, 1)[:, 2], "wrong", 0.5)
    sketch.line(0.7 * W[:2], "muted", dash=DASH)
    sketch.chips(range(3), 0.7 * V)
    sketch.slide("Lift of C", 0.7 * V[2], "theta", [0, 75])
    return Evidence(top_r.region_growth(W, V, 2, 1, top_r.areas_by_rank(W, 1)), [sketch])


@shows("lemma-18", **MATRIX)
def area_by_chance(labels: int, r: int, rows: Array) -> Evidence:
    W = top_r.general_position(rows)
    Q, ties = top_r.seen_from(W, 0), top_r.ties(W)
    given = _disc("The arrows' tips", {"truth": f"A and B tie in {first_places(r)}"})
    seen = _disc("Seen from A, and pulled to one length", {"bound": f"B is in {first_places(r)}"})
    arcs, ranks, _ = top_r.ranks_by_sector(Q, Q)
    seen.sectors(arcs, ranks[:, 1] <= r, "bound", 0.25)
    seen.circle(0.75, "accent", dash=DASH)
    for row, pulled in zip(W[1:], Q[1:], strict=True):
        given.line([W[0], row], "accent", 1)
        seen.line([[0, 0], 0.75 * pulled], "accent", 1)
    for sketch in (given, seen):
        sketch.boundary(Q[1], "muted", width=1, dash=DASH)
        for bearing in ties.bearings[(ties.first == 0) & (ties.second == 1) & (ties.above < r)]:
            sketch.ray(bearing, "truth", width=3.5)
    seen.chips(range(labels), 0.75 * Q, 0.1)
    given.rows(rows, "rows", shafts=False)
    return Evidence(top_r.face_by_chance(W, 0, 1, r), [given, seen])


def _all_faces(W: Array, r: int, title: str) -> Sketch:
    sketch = _disc(title, {"truth": f"a tie in {first_places(r)}", "muted": "a tie further down"})
    _faces(sketch, W, r, "truth", others=True)
    return sketch


@shows("lemma-17", labels=knobs.labels(10), r=knobs.depth(1), rows=ROWS)
def all_faces(labels: int, r: int, rows: Array) -> Evidence:
    W = top_r.general_position(rows)
    whole = Extra("whole", "area of all the ties", top_r.ties(W).areas(labels).sum())
    sketch = _all_faces(W, r, f"The {labels * (labels - 1)} rays on which two drinks tie")
    return Evidence(top_r.all_faces(W, r), _finish(sketch, rows), extras=[whole])


@shows(
    "lemma-17",
    printed=True,
    labels=knobs.labels(8),
    r=knobs.depth(1),
    bend=knobs.real("Bend of the line", 0, 0, 0.7, slider=False),
)
def coinciding_faces(labels: int, r: int, bend: float) -> Evidence:
    along = np.linspace(-0.8, 0.8, labels)
    W = np.column_stack([along, bend * (1 - (along / 0.8) ** 2)])
    sketch = _all_faces(W, r, "Tips on a curve" if bend else "Tips on one line: all the drinks tie at once")
    sketch.chips(range(labels), W)
    sketch.slide("Bend of the line", [0, bend + 0.2], "bend", [0, 1])
    loose = Extra("shared", "with the set T: every tied drink counts", top_r.all_faces(W, r).left)
    return Evidence(top_r.all_faces_by_rank(W, r), [sketch], extras=[loose])


def _disagreement(W: Array, V: Array, r: int) -> Sketch:
    sketch = _disc("The arrows, moved a little", {"bound": "a wall", "wrong": top_differ(r)})
    arcs, first, second = top_r.ranks_by_sector(W, V)
    sketch.sectors(arcs, top_r.changes(first, second, r).max(axis=1), "wrong", 0.45)
    _faces(sketch, W, r, "bound")
    return sketch


@shows("lemma-1", **MATRIX, **MOVES)
def growth(labels: int, r: int, rows: Array, **moves: Any) -> Evidence:
    W, V = _matrices(rows, **moves)
    return Evidence(
        top_r.paper_growth(W, V, r), _finish(_disagreement(W, V, r), rows, V), further=logarithm(r)
    )


@shows("our-top-r", **MATRIX, **MOVES)
def explicit_constant(labels: int, r: int, rows: Array, **moves: Any) -> Evidence:
    W, V = _matrices(rows, **moves)
    return Evidence(
        top_r.explicit_bound(W, V, r), _finish(_disagreement(W, V, r), rows, V), further=logarithm(r)
    )


@shows(
    "our-faces",
    faces=knobs.whole("Normals m", 5, 1, 8),
    r=knobs.whole("Level r", 2, 1, 4),
    normals=knobs.numbers("Normals (°)", (10, 60, 95, -40, 150, -100, 35, -150), -360, 360, 0, per="faces"),
)
def half_circles(faces: int, r: int, normals: Array) -> Evidence:
    # Bearings are whole degrees, and this parts any that are equal or opposite.
    bearings = np.radians(normals) + 1e-6 * np.arange(faces)
    ends, levels = top_r.end_levels(bearings)
    legend = {"accent": "the losing side of one line", "truth": "an end that counts"}
    sketch = _disc("One great circle, drawn once for each normal", legend)
    for face, radius in enumerate(np.linspace(1, 0.45, faces)):
        sketch.circle(radius, "faint")
        sketch.sector(bearings[face] + np.pi / 2, np.pi, "accent", 0.55, (radius - 0.025, radius + 0.025))
        for end, level in zip(ends[face], levels[face], strict=True):
            sketch.ray(end, "truth" if level < r else "faint", 0.38, 1.06, width=1)
            sketch.dots(radius * directions(end), "truth" if level < r else "muted", 5 if level < r else 3)
        sketch.turn(f"Half-circle {face + 1}", -radius * directions(bearings[face]), "normals", face)
    return Evidence(top_r.filled_hyperplanes(bearings, r), [sketch])
