"""Pictures for the steps that compare two matrices, or count the faces of one, in the plane."""

from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.geometry import bounds
from lsr.plane import directions
from lsr.proofs import top_r
from lsr.proofs.halfspaces import kendall_by_angle
from lsr.rankings import angle_distance, pair_angles, pair_normals, pairs
from lsr.topics.cafe.letters import letter
from lsr.topics.proof import knobs
from lsr.topics.proof.scene import Extra, Scene, shows
from lsr.topics.proof.sketch import DASH, Sketch

INNER = 0.55  # the rows are drawn this much smaller, inside the rings
THETA = knobs.real("Turn θ (°)", 8, 1, 45, 1)
ROWS = knobs.points("Rows", knobs.ROWS, per="labels")
MATRIX: dict[str, Any] = {"labels": knobs.labels(5), "r": knobs.depth(2), "rows": ROWS}


def _rings(count: int) -> Array:
    """(count, 2): inner and outer radii between the rows and the rim."""
    edges = np.linspace(0.6, 1, count + 1)
    return np.column_stack([edges[:-1], edges[1:] - 0.06 / count])


def _matrices(rows: Array, theta: float) -> tuple[Array, Array]:
    W = top_r.general_position(rows)
    return W, top_r.rotated(W, np.radians(theta))


def _finish(sketch: Sketch, rows: Array, theta: float | None = None) -> list[Sketch]:
    sketch.rows(rows, "rows", INNER if theta is not None else 1)
    if theta is not None:
        sketch.sector(0, np.radians(theta), "muted", 0.5, (1.13, 1.15))
        sketch.text("θ", 1.14 * directions(-0.1))
        sketch.turn("Turn θ", 1.14 * directions(np.radians(theta)), "theta")
    return [sketch]


def _disc(title: str, legend: dict[str, str]) -> Sketch:
    sketch = Sketch(title, legend, (-1.2, -1.12, 1.2, 1.12))
    sketch.circle(1, "faint")
    return sketch


def _label_rings(W: Array, V: Array, r: int, ordered: bool) -> Sketch:
    legend = {"improper": "this label's place changes" if ordered else "it enters or leaves"}
    title = f"One ring for each label, coloured where it is in the top {r}"
    sketch = _disc(title, {**legend, "wrong": f"the top {r} differ" if r > 1 else "the winners differ"})
    arcs, first, second = top_r.ranks_by_sector(W, V)
    changed = top_r.changes(first, second, r, ordered)
    differ = top_r.changes(first, second, r).max(axis=1)
    sketch.sectors(arcs, differ, "wrong", 0.15, (0.6, 1))
    sketch.sectors(arcs, differ, "wrong", 0.9, (1.01, 1.08))
    for label, ring in enumerate(_rings(len(W))):
        sketch.sectors(arcs, first[:, label] <= r, label, 0.55, ring)
        sketch.sectors(arcs, changed[:, label], "improper", 1, ring)
    return sketch


def _faces(sketch: Sketch, W: Array, r: int, colour: str, others: bool = False) -> None:
    ties = top_r.ties(W)
    for bearing, above in zip(ties.bearings, ties.above, strict=True):
        if above < r:
            sketch.ray(bearing, colour, width=2)
        elif others:
            sketch.ray(bearing, "muted", width=0.7, alpha=0.6)


@shows("lemma-2", rows=knobs.points("Rows", np.array([[0.5, 0.5], [-0.3, 0.65], [-0.65, -0.1], [0, -0.6]])))
def kendall(rows: Array) -> Scene:
    truth, W = knobs.ROWS[:4], top_r.general_position(rows)
    legend = {"wrong": "this pair is ranked wrongly", "improper": "the pair with the largest angle"}
    sketch, widest = _disc("The rows of W, tied to those of W*", legend), pair_angles(truth, W).argmax()
    for pair, (i, j, ring) in enumerate(zip(*pairs(4), _rings(6), strict=True)):
        sketch.sector(
            0, 2 * np.pi, "improper" if pair == widest else "muted", 0.25 if pair == widest else 0.08, ring
        )
        sketch.wedge(pair_normals(truth)[pair], pair_normals(W)[pair], "wrong", 0.85, ring)
        sketch.text(letter(i) + letter(j), ring.mean() * directions(np.pi + 0.14 * pair))
    sketch.dots(INNER * truth, "ink", 3)
    for start, end in zip(truth, rows, strict=True):
        sketch.line(INNER * np.array([start, end]), "muted", 1)
    sketch.rows(rows, "rows", INNER)
    return Scene(kendall_by_angle(truth, W), [sketch])


@shows("lemma-3", labels=knobs.labels(5), rows=ROWS, theta=THETA)
def first_place(labels: int, rows: Array, theta: float) -> Scene:
    W, V = _matrices(rows, theta)
    sides, growth = top_r.first_place(W, V), labels * bounds.paper_cone_growth(labels) * angle_distance(W, V)
    ratio = Extra("constant", "mass ÷ (k√ln k · d_angle)", sides.left / growth)
    return Scene(sides, _finish(_label_rings(W, V, 1, True), rows, theta), extras=[ratio])


@shows("by-label", **MATRIX, theta=THETA)
def by_label(labels: int, r: int, rows: Array, theta: float) -> Scene:
    W, V = _matrices(rows, theta)
    return Scene(top_r.label_by_label(W, V, r), _finish(_label_rings(W, V, r, True), rows, theta))


@shows("by-label", printed=True, **{**MATRIX, "r": knobs.depth(5)}, theta=THETA)
def by_membership(labels: int, r: int, rows: Array, theta: float) -> Scene:
    W, V = _matrices(rows, theta)
    return Scene(top_r.label_by_label(W, V, r, True), _finish(_label_rings(W, V, r, False), rows, theta))


@shows("lemma-16", **MATRIX, theta=THETA)
def one_region(labels: int, r: int, rows: Array, theta: float) -> Scene:
    W, V = _matrices(rows, theta)
    legend = {"proper": f"A is in the top {r}", "improper": "A's faces", "wrong": "A's place changes"}
    sketch, ties = _disc("The region of label j = A", legend), top_r.ties(W)
    arcs, first, second = top_r.ranks_by_sector(W, V)
    sketch.sectors(arcs, first[:, 0] <= r, "proper", 0.2)
    sketch.sectors(arcs, top_r.changes(first, second, r)[:, 0], "wrong", 0.6)
    own = (ties.first == 0) & (ties.above < r)
    for bearing in ties.bearings[own]:
        sketch.ray(bearing, "improper", width=2.5)
    sketch.chips(ties.second[own], 0.92 * directions(ties.bearings[own]), 0.05)
    return Scene(top_r.region_growth(W, V, 0, r), _finish(sketch, rows, theta))


@shows("lemma-18", **MATRIX)
def area_by_chance(labels: int, r: int, rows: Array) -> Scene:
    W = top_r.general_position(rows)
    Q, ties = top_r.seen_from(W, 0), top_r.ties(W)
    given = _disc("The rows, with i = A and j = B", {"wrong": f"A and B tie in the top {r}"})
    seen = _disc("The rows of Q", {"improper": f"B is in the top {r} of Q"})
    arcs, ranks, _ = top_r.ranks_by_sector(Q, Q)
    seen.sectors(arcs, ranks[:, 1] <= r, "improper", 0.25)
    seen.circle(0.75, "proper", dash=DASH)
    for row, pulled in zip(W[1:], Q[1:], strict=True):
        given.line([W[0], row], "proper", 1)
        seen.line([[0, 0], 0.75 * pulled], "proper", 1)
    for sketch in (given, seen):
        sketch.boundary(Q[1], "muted", width=1, dash=DASH)
        for bearing in ties.bearings[(ties.first == 0) & (ties.second == 1) & (ties.above < r)]:
            sketch.ray(bearing, "wrong", width=3.5)
    seen.chips(range(labels), 0.75 * Q, 0.1)
    given.rows(rows, "rows")
    return Scene(top_r.face_by_chance(W, 0, 1, r), [given, seen])


def _all_faces(W: Array, r: int, title: str) -> Sketch:
    sketch = _disc(title, {"wrong": f"a tie within the top {r}", "muted": "a tie further down"})
    _faces(sketch, W, r, "wrong", others=True)
    return sketch


@shows("lemma-17", labels=knobs.labels(10), r=knobs.depth(1), rows=ROWS)
def all_faces(labels: int, r: int, rows: Array) -> Scene:
    W = top_r.general_position(rows)
    whole = Extra("whole", "area of all the ties", top_r.ties(W).areas(labels).sum())
    sketch = _all_faces(W, r, f"The {labels * (labels - 1)} rays on which two labels tie")
    return Scene(top_r.all_faces(W, r), _finish(sketch, rows), extras=[whole])


@shows(
    "lemma-17",
    printed=True,
    labels=knobs.labels(8),
    r=knobs.depth(1),
    bend=knobs.real("Bend of the line", 0, 0, 0.7, slider=False),
)
def coinciding_faces(labels: int, r: int, bend: float) -> Scene:
    along = np.linspace(-0.8, 0.8, labels)
    W = np.column_stack([along, bend * (1 - (along / 0.8) ** 2)])
    sketch = _all_faces(W, r, "Rows on a curve" if bend else "Rows on a line: every pair ties on two rays")
    sketch.chips(range(labels), W)
    sketch.slide("Bend of the line", [0, bend + 0.2], "bend", [0, 1])
    return Scene(top_r.all_faces(W, r), [sketch])


def _disagreement(W: Array, V: Array, r: int) -> Sketch:
    sketch = _disc("A matrix, turned by θ", {"improper": "faces", "wrong": f"the top {r} differ"})
    arcs, first, second = top_r.ranks_by_sector(W, V)
    sketch.sectors(arcs, top_r.changes(first, second, r).max(axis=1), "wrong", 0.45)
    _faces(sketch, W, r, "improper")
    return sketch


@shows("lemma-1", **MATRIX, theta=THETA)
def growth(labels: int, r: int, rows: Array, theta: float) -> Scene:
    W, V = _matrices(rows, theta)
    return Scene(top_r.paper_growth(W, V, r), _finish(_disagreement(W, V, r), rows, theta))


@shows("our-top-r", **MATRIX, theta=THETA)
def explicit_constant(labels: int, r: int, rows: Array, theta: float) -> Scene:
    W, V = _matrices(rows, theta)
    return Scene(top_r.explicit_bound(W, V, r), _finish(_disagreement(W, V, r), rows, theta))


@shows(
    "our-faces",
    faces=knobs.whole("Normals m", 5, 1, 8),
    r=knobs.whole("Level r", 2, 1, 4),
    normals=knobs.numbers("Normals (°)", (10, 60, 95, -40, 150, -100, 35, -150), -360, 360, 0, per="faces"),
)
def half_circles(faces: int, r: int, normals: Array) -> Scene:
    # Bearings are whole degrees, and this parts any that are equal or opposite.
    bearings = np.radians(normals) + 1e-6 * np.arange(faces)
    ends, levels = top_r.end_levels(bearings)
    legend = {"proper": "where vᵢ·x < 0", "wrong": f"an end of level below {r}"}
    sketch = _disc("One great circle, drawn once for each normal", legend)
    for face, radius in enumerate(np.linspace(1, 0.45, faces)):
        sketch.circle(radius, "faint")
        sketch.sector(bearings[face] + np.pi / 2, np.pi, "proper", 0.55, (radius - 0.025, radius + 0.025))
        for end, level in zip(ends[face], levels[face], strict=True):
            sketch.ray(end, "wrong" if level < r else "faint", 0.38, 1.06, width=1)
            sketch.dots(radius * directions(end), "wrong" if level < r else "muted", 5 if level < r else 3)
        sketch.turn(f"Half-circle {face + 1}", -radius * directions(bearings[face]), "normals", face)
    return Scene(top_r.filled_hyperplanes(bearings, r), [sketch])
