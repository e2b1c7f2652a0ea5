"""Pictures for the steps about cones: one face, the areas of all of them, and their turning."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.geometry import bounds, exact
from lsr.geometry.families import turned
from lsr.geometry.surface import surface_stream
from lsr.plane import directions, sectors
from lsr.proofs import cones
from lsr.rankings import unit
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, Extra, shows
from lsr.topics.proof.sketch import DASH, Sketch
from lsr.topics.proof.top_r import logarithm

SEED = replace(knobs.SEED, again="Draw again")  # type: ignore[call-arg]
REACH = 3.2  # how far from the origin a face is drawn
FACE: dict[str, Any] = {
    "xi": knobs.real("Cut ξ", 1.2, 0, 3.2),
    "bearing": knobs.bearing("Direction of the wall", 10),
    "width": knobs.real("Width of the wall (°)", 30, 1, 180, 0),
}
# Each new face halves one of the widest gaps, so that any number of them makes a roundish cone.
FEET = 0.6 * directions(np.radians([20, 140, 260, 80, 200, 320, 50, 170, 290, 110, 230, 350]))
CONE: dict[str, Any] = {
    "faces": knobs.whole("Walls k", 5, 2, 12),
    "feet": knobs.points("Faces", FEET, 1, per="faces"),
}
TURN: dict[str, Any] = {"theta": knobs.real("Turn θ (°)", 9, 1, 40, 1), "seed": SEED}


def _flat_face(face: cones.Face, xi: float, tail: str, near: str) -> Sketch:
    """The face in its hyperplane."""
    legend = {tail: "the far part of the wall", near: "its near part"}
    sketch = Sketch("The wall from the front. Each dot is a customer.", legend, (-3.5, -3.5, 3.5, 3.5))
    arc = REACH * directions(face.middle + face.width * np.linspace(-0.5, 0.5, 60))
    outline = np.vstack([np.linspace([0, 0], arc[0], 80), arc, np.linspace(arc[-1], [0, 0], 80)])
    for low, high, colour in [(-REACH, -xi, tail), (-xi, xi, near), (xi, REACH, tail)]:
        sketch.area(np.clip(outline, [low, -REACH], [high, REACH]), colour, 0.35)
    points = np.random.default_rng(0).standard_normal((900, 2))
    sketch.dots(points[np.linalg.norm(points, axis=1) < REACH], "ink", 1, alpha=0.5)
    sketch.line([arc[0], [0, 0], arc[-1]], "ink", 2)
    sketch.line([[0, -REACH], [0, REACH]], "muted", 1, dash=DASH)
    sketch.text("hinge", [0, 3.4])
    inside = (np.linspace(0.1, 0.9, 17)[:, None, None] * arc[20:40]).reshape(-1, 2)
    sketch.spots = {
        near: list(inside[abs(inside[:, 0]) < 0.8 * xi]),
        tail: list(inside[abs(inside[:, 0]) > xi]),
    }
    for side in (-1, 1):
        sketch.line([[side * xi, -REACH], [side * xi, REACH]], "ink", 1)
    sketch.text("the cut ξ", [xi + 0.25, -3], "ink", "left")
    sketch.slide("Cut ξ", [xi, -3], "xi", [1, 0])
    sketch.turn("Direction of the wall", 0.75 * arc[29:31].mean(axis=0), "bearing")
    sketch.turn("Width of the wall", arc[-1], "width", per_degree=2)
    for name, at in [("turn", 0.75 * arc[29:31].mean(axis=0) - [0, 0.5]), ("widen", arc[-1] + [0, 0.5])]:
        sketch.text(name, at, "ink")
    return sketch


def _add_sliver(sketch: Sketch, face: cones.Face, xi: float) -> None:
    """Below the face, what it sweeps as seen along the hinge, with the box that bounds the near part."""
    floor, slope, sketch.box[1] = np.array([0, -4.2]), 0.22, -5.1
    across = REACH * np.cos(face.middle + face.width * np.linspace(-0.5, 0.5, 60))
    sketch.text("from above: the space that it passes", [0, -5])
    for side in (1, -1):
        extent = max(0, (side * across).max())
        sketch.area(side * np.array([[0, 0], [extent, 0], [extent, slope * extent]]) + floor, "wrong", 0.5)
        box = side * min(xi, extent), side * slope * xi
        sketch.line(np.array([[0, 0], [0, box[1]], box, [box[0], 0]]) + floor, "accent", 2)
        sketch.line([[side * xi, floor[1]], [side * xi, -REACH]], "ink", 1)
    sketch.line(np.array([[-REACH, 0], [REACH, 0]]) + floor, "ink", 1)


def _door(face: cones.Face) -> Sketch:
    """The face in space, before and after a turn about the hinge."""
    sketch = Sketch("In 3-D a wall is a flat sheet, and turns like a door", box=(-3.6, -4.2, 3.6, 3.6))
    arc = REACH * directions(face.middle + face.width * np.linspace(-0.5, 0.5, 40))
    outline = np.vstack([[0, 0], arc, [0, 0]])

    def seen(points: Array, turn: float) -> Array:
        across, depth = points[:, 0] * np.cos(turn), points[:, 0] * np.sin(turn)
        return np.column_stack([across - 0.25 * depth, 0.8 * points[:, 1] - 0.75 * depth])

    sketch.line([[0, -REACH], [0, REACH]], "muted", 1, dash=DASH)
    sketch.text("hinge", [0, 3.4])
    for turn, dash, name, end in [(0, (), "before", 1), (0.6, DASH, "after a turn", -1)]:
        shape = seen(outline, turn)
        sketch.area(shape, "ink", 0.08)
        sketch.line(shape, "ink", 2, dash=dash)
        sketch.text(name, shape[np.argmax(end * shape[:, 1])] + [0, 0.35 * end], "ink")
    spots = np.outer([0.25, 0.6, 0.95], arc[19:21].mean(axis=0))
    for text, spot in [("slow", spots[0]), ("fast", spots[-1])]:
        sketch.text(text, seen(spot[None], 0)[0] + [0, 0.3], "wrong")
    for start, end_point in zip(seen(spots, 0), seen(spots, 0.6), strict=True):
        sketch.arrow(start, end_point, "wrong")
    return sketch


@shows("claim-4", **{**FACE, "width": knobs.real("Width of the wall (°)", 100, 1, 180, 0)})
def tail(xi: float, bearing: float, width: float) -> Evidence:
    face = cones.Face(*np.radians([bearing, width]))
    sketch = _flat_face(face, xi, "wrong", "muted")
    sketch.legend = {}
    sketch.text("near", [-xi / 2, 2.9], "ink")
    for side in (-1, 1):
        sketch.text("far", [side * (xi + REACH) / 2, 2.9], "wrong")
    for start in (-REACH, xi):
        sketch.block(start, -REACH, REACH - xi, 2 * REACH, "bound", 0.1)
    return Evidence(face.tail(xi), [_door(face), sketch])


@shows("claim-3", **FACE)
def cut(xi: float, bearing: float, width: float) -> Evidence:
    face, cuts = cones.Face(*np.radians([bearing, width])), np.linspace(0, 4, 201)
    sides, total = face.cut(xi), np.array([face.cut_bound(each) for each in cuts])
    series = [
        Series("bound", cuts, total, bounds="swept"),
        Series("near part", cuts, cuts * face.area, colour="accent", dash=DASH),
        Series("tail", cuts, [bounds.tail_area(each) for each in cuts], colour="bound", dash=DASH),
        Series("swept", cuts[[0, -1]], [sides.left] * 2, colour="wrong"),
        Series("", [xi], [sides.right], "dots"),
    ]
    chart = Chart("The bound at every cut", Axis("Cut ξ"), Axis("Share swept per radian", low=0), series)
    extras = [
        Extra("best_cut", "best cut", cuts[total.argmin()]),
        Extra("paper_cut", "the paper's cut", face.paper_cut()),
    ]
    _add_sliver(sketch := _flat_face(face, xi, "bound", "accent"), face, xi)
    return Evidence(sides, [sketch], [chart], extras)


def _sphere(title: str, legend: dict[str, str], V: Array, feet: Array | None = None) -> Sketch:
    sketch = Sketch(f"{title}, where it meets a ball", legend)
    sketch.globe()
    sketch.cones([V], "ink", 0.08)
    for face, foot in enumerate(() if feet is None else feet):
        sketch.drag(f"Wall {face + 1}", foot / max(1, np.linalg.norm(foot)), "feet", face)
    return sketch


@shows("claim-3", printed=True, theta=knobs.real("Turn θ (°)", 25, 1, 40, 0))
def touching_face(theta: float) -> Evidence:
    face, angle = cones.Face(np.pi, 0), np.radians(theta)
    # The viewer looks along the ray where the face touches the cone, with e₃ upward.
    view = np.array([[0, 0, -1], [-1, 0, 0], [0, 1, 0]])
    before, after = face.cone() @ view, face.cone(angle) @ view
    sketch = _sphere("A region with a wall that only touches it", {"wrong": "cut off by the turn"}, before)
    sketch.cones([before, after], "wrong", 0.6)
    sketch.faces(before, "ink")
    sketch.faces(before[:1], "muted")
    sketch.faces(after[:1], "wrong")
    sketch.slide("Turn", [0, np.sin(angle)], "theta", [0, 180 / np.pi])
    return Evidence(face.finite_turn(angle), [sketch])


@shows("lemma-5", **CONE)
def total_area(faces: int, feet: Array) -> Evidence:
    V = cones.cone_around_pole(feet)
    sketch = _sphere("A region", {"truth": "its walls"}, V, feet)
    for normal in V:
        sketch.faces(normal[None], "faint", 1)
    sketch.faces(V, "truth", 3.5)
    sharp = Extra("ours", "our sharper bound", bounds.HALFSPACE_AREA)
    return Evidence(cones.total_area(V), [sketch], extras=[sharp])


def _fanned(faces: int, nudge: float) -> Sketch:
    V, legend = (
        cones.fanned_copies(faces, np.radians(nudge)),
        {"accent": "the walls", "wrong": "customers moved"},
    )
    sketch = _sphere(f"A region with {faces} copies of one wall", legend, V)
    sketch.cones([cones.fanned_copies(1, 0), V], "wrong", 0.5)
    for face in range(faces):
        if nudge:
            sketch.faces(V, "accent", 2.5 + 3 * (face % 2), face)
        else:
            sketch.circle(1 - 0.035 * face, "accent", width=3)
    sketch.slide("Nudge", [nudge / 50 - 0.4, 0], "nudge", [50, 0])
    sketch.line([[-0.4, 0], [0.4, 0]], "bound")
    sketch.text(f"nudge {nudge:g}°", [0, 0.13])
    return sketch


COPIES = knobs.whole("Copies k", 4, 2, 8)


@shows("continuity", faces=COPIES, nudge=knobs.real("Nudge (°)", 25, 0, 40, 1, slider=False))
def nudged(faces: int, nudge: float) -> Evidence:
    area = cones.faces_counted_apart(cones.fanned_copies(faces, np.radians(nudge))).left
    extras = [Extra("area", "total area, as defined", area)]
    return Evidence(cones.nudging_is_cheap(faces, np.radians(nudge)), [_fanned(faces, nudge)], extras=extras)


@shows("continuity", printed=True, faces=COPIES, nudge=knobs.real("Nudge (°)", 0, 0, 40, 1, slider=False))
def repeated(faces: int, nudge: float) -> Evidence:
    sides = cones.faces_counted_apart(cones.fanned_copies(faces, np.radians(nudge)))
    return Evidence(sides, [_fanned(faces, nudge)])


def _columns(title: str, dividers: Array, heights: Array, ceiling: float, top: float) -> Sketch:
    """Columns as wide as the shares between the dividers, against a box of width 1."""
    legend = {"wrong": "what one wall costs", "bound": "the bound"}
    sketch, scale = Sketch(title, legend, (-0.05, -0.14, 1.05, 0.75)), 0.72 / top
    widths = cones.shares_between(dividers)
    for end, width, height in zip(np.sort(dividers), widths, np.minimum(heights, top) * scale, strict=True):
        sketch.block(end - width, 0, width, height, "wrong", 0.4)
        sketch.line([[end - width, 0], [end - width, height], [end, height], [end, 0]], "wrong", 1)
    sketch.line([[0, 0], [0, ceiling * scale], [1, ceiling * scale], [1, 0], [0, 0]], "bound", 2.5)
    for index, divider in enumerate(dividers):
        sketch.slide(f"Divider {index + 1}", [divider, 0], "dividers", [1, 0], index)
    for end in (0, 1):
        sketch.text(str(end), [end, -0.07])
    return sketch


def _per_share(shares: Array, totals: Array) -> Array:
    return totals / np.where(shares > 0, shares, 1)


DIVIDERS = (1, 0.55, 0.8, 0.92, 0.97, 0.3, 0.68, 0.15, 0.42, 0.86)
SHARES: dict[str, Any] = {
    "faces": knobs.whole("Walls k", 5, 1, len(DIVIDERS)),
    "dividers": knobs.numbers("Dividers", DIVIDERS, 0, 1, 3, per="faces"),
}


@shows("entropy", **SHARES)
def concavity(faces: int, dividers: Array) -> Evidence:
    areas = cones.shares_between(dividers)
    sides, heights = cones.concavity(areas), _per_share(areas, np.vectorize(bounds.paper_face_growth)(areas))
    return Evidence(
        sides, [_columns("An area of 1, shared among the walls", dividers, heights, sides.right, 2.4)]
    )


@shows(
    "entropy",
    printed=True,
    faces=knobs.whole("Walls k", 2, 1, len(DIVIDERS)),
    dividers=knobs.numbers("Dividers", (0.368, 0.736, *DIVIDERS[2:]), 0, 1, 3, per="faces"),
)
def entropy_as_printed(faces: int, dividers: Array) -> Evidence:
    areas = cones.shares_between(dividers)
    sides, heights = cones.printed_entropy(areas), -np.log(np.where(areas > 0, areas, 1))
    return Evidence(sides, [_columns("Columns of height ln(1/a)", dividers, heights, sides.right, 3)])


@shows("our-sweep", faces=knobs.whole("Walls m", 5, 1, len(DIVIDERS)), dividers=SHARES["dividers"])
def sweep(faces: int, dividers: Array) -> Evidence:
    shares = cones.shares_between(dividers)
    sides, heights = cones.fastest_sweep(shares, 1), _per_share(shares, cones.fastest_rates(shares))
    sketch = _columns("Each wall's share, and its mean speed", dividers, heights, sides.right, 1.3)
    return Evidence(
        sides, [sketch], extras=[Extra("simple", "our simpler bound", bounds.simple_cone_slope(faces))]
    )


@shows("lemma-4", **CONE, **TURN, search=("feet",), tries=200)
def face_by_face(faces: int, feet: Array, theta: float, seed: int) -> Evidence:
    V, angle = cones.cone_around_pole(feet), np.radians(theta)
    U = turned(V, angle, seed)
    sketch = _sphere(
        "A region turned wall by wall", {"wrong": "changes sides", "bound": "one wall's sliver"}, V, feet
    )
    sketch.cones([V, U], "wrong", 0.5)
    for face, (before, after) in enumerate(pairwise(cones.one_at_a_time(V, U))):
        sketch.cones([before, after], "bound", 0.18)
        sketch.faces(after, "bound", 1.5, face)
    sketch.faces(V, "ink")
    sides = cones.face_by_face(V, U)
    ratio = Extra(
        "constant", "the constant that this needs", sides.left / (angle * bounds.paper_cone_growth(faces))
    )
    return Evidence(sides, [sketch], extras=[ratio], further=logarithm(1))


@shows("our-cones", **CONE, **TURN)
def explicit_constant(faces: int, feet: Array, theta: float, seed: int) -> Evidence:
    V = cones.cone_around_pole(feet)
    U = turned(V, np.radians(theta), seed)
    sketch = _sphere("A region with its walls turned", {"wrong": "changes sides"}, V, feet)
    sketch.cones([V, U], "wrong", 0.5)
    sketch.faces(V, "ink")
    sketch.faces(U, "muted", 1)
    return Evidence(cones.cone_bound(V, U), [sketch], further=logarithm(1))


@shows(
    "our-estimators",
    **CONE,
    circles=knobs.whole("Circles", 40, 5, 5000, log=True),
    seed=SEED,
    search=(),
)
def random_circles(faces: int, feet: Array, circles: int, seed: int) -> Evidence:
    V = cones.cone_around_pole(feet)
    stream = surface_stream(V, seed)
    draws, drawn = stream.one_by_one(min(circles, 60))
    estimate = stream.advance(circles - 60) if circles > 60 else drawn[-1]
    legend = {
        "truth": "its walls",
        "bound": f"{int(draws.shares.sum())} of the first {len(drawn)} circles meet it",
    }
    sketch = _sphere("A region", legend, V, feet)
    for start, end in draws.points[draws.shares > 0]:
        chord = unit(np.linspace(start, end, 40))
        sketch.line(chord[chord[:, 2] > 0, :2], "bound", 1)
    sketch.faces(V, "truth", 3)
    extras = [Extra("area", "exact area", exact.face_areas(V).sum()), Extra("estimate", "estimate", estimate)]
    return Evidence(None, [sketch], extras=extras)


@shows(
    "our-turning",
    start=knobs.numbers("Normals before (°)", (-40, 5, 30), -80, 80, 0),
    end=knobs.numbers("Normals after (°)", (0, -55, 50), -80, 80, 0),
)
def passes(start: Array, end: Array) -> Evidence:
    before, after = np.radians(start), np.radians(end)
    V, U = directions(before), directions(after)
    legend = {
        "ink": "the region at first",
        "wrong": "changes sides",
        "bound": "a wall's path, with time running outward",
    }
    sketch, arcs = Sketch("A region of the plane, turning", legend, (-1.1, -1.2, 1.4, 1.2)), sectors(V, U)
    first, last = ((arcs.middles @ normals.T).min(axis=1) > 0 for normals in (V, U))
    sketch.sectors(arcs, first, "ink", 0.08)
    sketch.sectors(arcs, first != last, "wrong", 0.4)
    sketch.spots["ink"] = list(0.8 * arcs.middles[first & last])
    moments = np.linspace(0, 1, 121)[:, None]
    normals = before + moments * (after - before)
    for wall in (normals.max(axis=1) - np.pi / 2, normals.min(axis=1) + np.pi / 2):
        sketch.line((0.3 + 0.7 * moments) * directions(wall), "bound", 3)
    for face, path in enumerate(directions(normals.T) * (0.3 + 0.7 * moments)):
        sketch.line(path, "muted", 1, dash=DASH)
        sketch.text(f"normal {face + 1}", path[-1] + [0.1, 0.08 * np.sign(path[-1, 1])], align="left")
        sketch.turn(f"Normal {face + 1} before", path[0], "start", face)
        sketch.turn(f"Normal {face + 1} after", path[-1], "end", face)
    return Evidence(cones.passes(before, after), [sketch])
