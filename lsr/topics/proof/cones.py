"""Pictures for the steps about cones: one face, the areas of all of them, and their turning."""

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
from lsr.topics.proof.scene import Extra, Scene, shows
from lsr.topics.proof.sketch import DASH, Sketch

REACH = 3.2  # how far from the origin a face is drawn
FACE: dict[str, Any] = {
    "xi": knobs.real("Cut ξ", 1.2, 0, 3.2),
    "bearing": knobs.bearing("Direction of the face", 10),
    "width": knobs.real("Width of the face (°)", 30, 1, 180, 0),
}
# Each new face halves one of the widest gaps, so that any number of them makes a roundish cone.
FEET = 0.6 * directions(np.radians([20, 140, 260, 80, 200, 320, 50, 170, 290, 110, 230, 350]))
CONE: dict[str, Any] = {
    "faces": knobs.whole("Faces k", 5, 2, 12),
    "feet": knobs.points("Faces", FEET, 1, per="faces"),
}
TURN: dict[str, Any] = {"theta": knobs.real("Turn θ (°)", 9, 1, 40, 1), "seed": knobs.SEED}


def _flat_face(face: cones.Face, xi: float, tail: str, near: str) -> Sketch:
    """The face in its hyperplane, and below it the sliver seen along the hinge."""
    legend = {near: "within ξ of the hinge", tail: "beyond"}
    sketch = Sketch("The face, seen flat", legend, (-3.5, -5.1, 3.5, 3.5))
    arc = REACH * directions(face.middle + face.width * np.linspace(-0.5, 0.5, 60))
    outline = np.vstack([np.linspace([0, 0], arc[0], 80), arc, np.linspace(arc[-1], [0, 0], 80)])
    for low, high, colour in [(-REACH, -xi, tail), (-xi, xi, near), (xi, REACH, tail)]:
        sketch.area(np.clip(outline, [low, -REACH], [high, REACH]), colour, 0.35)
    points = np.random.default_rng(0).standard_normal((900, 2))
    sketch.dots(points[np.linalg.norm(points, axis=1) < REACH], "muted", 1.1)
    sketch.line([arc[0], [0, 0], arc[-1]], "ink", 2)
    sketch.line([[0, -REACH], [0, REACH]], "muted", 1, dash=DASH)
    sketch.text("hinge", [0, 3.4])
    floor, slope = -4.2, 0.22
    sketch.text("the sliver, from the side", [0, -5])
    for side, extent in [(1, outline[:, 0].max()), (-1, -outline[:, 0].min())]:
        sliver = side * np.array([[0, 0], [extent, 0], [extent, slope * extent]]) + [0, floor]
        sketch.area(sliver, "wrong", 0.5)
        box = side * min(xi, extent), side * slope * xi
        sketch.line(np.array([[0, 0], [0, box[1]], box, [box[0], 0]]) + np.array([0, floor]), near, 2)
        sketch.line([[side * xi, floor], [side * xi, REACH]], "ink", 1)
    sketch.line([[-REACH, floor], [REACH, floor]], "ink", 1)
    sketch.text("ξ", [xi + 0.45, -3], "ink")
    sketch.slide("Cut ξ", [xi, -3], "xi", [1, 0])
    sketch.turn("Direction of the face", 0.75 * arc[29:31].mean(axis=0), "bearing")
    sketch.turn("Width of the face", arc[-1], "width", per_degree=2)
    return sketch


@shows("claim-4", **{**FACE, "width": knobs.real("Width of the face (°)", 100, 1, 180, 0)})
def tail(xi: float, bearing: float, width: float) -> Scene:
    face = cones.Face(*np.radians([bearing, width]))
    sketch = _flat_face(face, xi, "wrong", "muted")
    sketch.legend["improper"] = "all of the hyperplane beyond ξ"
    for start in (-REACH, xi):
        sketch.block(start, -REACH, REACH - xi, 2 * REACH, "improper", 0.1)
    return Scene(face.tail(xi), [sketch])


@shows("claim-3", **FACE)
def cut(xi: float, bearing: float, width: float) -> Scene:
    face, cuts = cones.Face(*np.radians([bearing, width])), np.linspace(0, 4, 201)
    sides, total = face.cut(xi), np.array([face.cut_bound(each) for each in cuts])
    series = [
        Series("bound", cuts, total, bounds="swept"),
        Series("near part", cuts, cuts * face.area, colour="proper", dash=DASH),
        Series("tail", cuts, [bounds.tail_area(each) for each in cuts], colour="improper", dash=DASH),
        Series("swept", cuts[[0, -1]], [sides.left] * 2, colour="wrong"),
        Series("", [xi], [sides.right], "dots"),
    ]
    chart = Chart("The bound at every cut", Axis("Cut ξ"), Axis("Mass per radian", low=0), series)
    extras = [
        Extra("best_cut", "best cut", cuts[total.argmin()]),
        Extra("paper_cut", "the paper's cut", face.paper_cut()),
    ]
    return Scene(sides, [_flat_face(face, xi, "improper", "proper")], [chart], extras)


def _sphere(title: str, legend: dict[str, str], V: Array, feet: Array | None = None) -> Sketch:
    sketch = Sketch(f"{title}, on the near half of the sphere", legend)
    sketch.globe()
    sketch.cones([V], "ink", 0.08)
    for face, foot in enumerate(() if feet is None else feet):
        sketch.drag(f"Face {face + 1}", foot / max(1, np.linalg.norm(foot)), "feet", face)
    return sketch


@shows("claim-3", printed=True, theta=knobs.real("Turn θ (°)", 25, 1, 40, 0))
def touching_face(theta: float) -> Scene:
    face, angle = cones.Face(np.pi, 0), np.radians(theta)
    # The viewer looks along the ray where the face touches the cone, with e₃ upward.
    view = np.array([[0, 0, -1], [-1, 0, 0], [0, 1, 0]])
    before, after = face.cone() @ view, face.cone(angle) @ view
    sketch = _sphere("A face that touches the cone at one corner", {"wrong": "cut off by the turn"}, before)
    sketch.cones([before, after], "wrong", 0.6)
    sketch.faces(before, "ink")
    sketch.faces(before[:1], "muted")
    sketch.faces(after[:1], "wrong")
    sketch.slide("Turn", [0, np.sin(angle)], "theta", [0, 180 / np.pi])
    return Scene(face.finite_turn(angle), [sketch])


@shows("lemma-5", **CONE)
def total_area(faces: int, feet: Array) -> Scene:
    V = cones.cone_around_pole(feet)
    sketch = _sphere("A cone", {"wrong": "its faces"}, V, feet)
    for normal in V:
        sketch.faces(normal[None], "faint", 1)
    sketch.faces(V, "wrong", 3.5)
    sharp = Extra("ours", "our bound, 1/√(2π)", bounds.HALFSPACE_AREA)
    return Scene(cones.total_area(V), [sketch], extras=[sharp])


def _fanned(faces: int, nudge: float) -> Sketch:
    V, legend = cones.fanned_copies(faces, np.radians(nudge)), {"proper": "faces", "wrong": "mass moved"}
    sketch = _sphere(f"One halfspace written {faces} times", legend, V)
    sketch.cones([cones.fanned_copies(1, 0), V], "wrong", 0.5)
    for face in range(faces):
        if nudge:
            sketch.faces(V, "proper", 2.5 + 3 * (face % 2), face)
        else:
            sketch.circle(1 - 0.035 * face, "proper", width=3)
    sketch.slide("Nudge", [nudge / 50 - 0.4, 0], "nudge", [50, 0])
    sketch.line([[-0.4, 0], [0.4, 0]], "improper")
    sketch.text(f"nudge {nudge:g}°", [0, 0.13])
    return sketch


COPIES = knobs.whole("Copies k", 4, 2, 8)


@shows("continuity", faces=COPIES, nudge=knobs.real("Nudge (°)", 25, 0, 40, 1, slider=False))
def nudged(faces: int, nudge: float) -> Scene:
    area = cones.faces_counted_apart(cones.fanned_copies(faces, np.radians(nudge))).left
    extras = [Extra("area", "total area, as defined", area)]
    return Scene(cones.nudging_is_cheap(faces, np.radians(nudge)), [_fanned(faces, nudge)], extras=extras)


@shows("continuity", printed=True, faces=COPIES, nudge=knobs.real("Nudge (°)", 0, 0, 40, 1, slider=False))
def repeated(faces: int, nudge: float) -> Scene:
    sides = cones.faces_counted_apart(cones.fanned_copies(faces, np.radians(nudge)))
    return Scene(sides, [_fanned(faces, nudge)])


def _columns(title: str, dividers: Array, heights: Array, ceiling: float, top: float) -> Sketch:
    """Columns as wide as the shares between the dividers, against a box of width 1."""
    legend = {"wrong": "the sum, as an area", "improper": "the bound"}
    sketch, scale = Sketch(title, legend, (-0.05, -0.14, 1.05, 0.75)), 0.72 / top
    widths = cones.shares_between(dividers)
    for end, width, height in zip(np.sort(dividers), widths, np.minimum(heights, top) * scale, strict=True):
        sketch.block(end - width, 0, width, height, "wrong", 0.4)
        sketch.line([[end - width, 0], [end - width, height], [end, height], [end, 0]], "wrong", 1)
    sketch.line([[0, 0], [0, ceiling * scale], [1, ceiling * scale], [1, 0], [0, 0]], "improper", 2.5)
    for index, divider in enumerate(dividers):
        sketch.slide(f"Divider {index + 1}", [divider, 0], "dividers", [1, 0], index)
    for end in (0, 1):
        sketch.text(str(end), [end, -0.07])
    return sketch


def _per_share(shares: Array, totals: Array) -> Array:
    return totals / np.where(shares > 0, shares, 1)


DIVIDERS = (1, 0.55, 0.8, 0.92, 0.97, 0.3, 0.68, 0.15, 0.42, 0.86)
SHARES: dict[str, Any] = {
    "faces": knobs.whole("Faces k", 5, 1, len(DIVIDERS)),
    "dividers": knobs.numbers("Dividers", DIVIDERS, 0, 1, 3, per="faces"),
}


@shows("entropy", **SHARES)
def concavity(faces: int, dividers: Array) -> Scene:
    areas = cones.shares_between(dividers)
    sides, heights = cones.concavity(areas), _per_share(areas, np.vectorize(bounds.paper_face_growth)(areas))
    return Scene(
        sides, [_columns("An area of 1, shared among the faces", dividers, heights, sides.right, 2.4)]
    )


@shows(
    "entropy",
    printed=True,
    faces=knobs.whole("Faces k", 2, 1, len(DIVIDERS)),
    dividers=knobs.numbers("Dividers", (0.368, 0.736, *DIVIDERS[2:]), 0, 1, 3, per="faces"),
)
def entropy_as_printed(faces: int, dividers: Array) -> Scene:
    areas = cones.shares_between(dividers)
    sides, heights = cones.printed_entropy(areas), -np.log(np.where(areas > 0, areas, 1))
    return Scene(sides, [_columns("Columns of height ln(1/a)", dividers, heights, sides.right, 3)])


@shows("our-sweep", faces=knobs.whole("Faces m", 5, 1, len(DIVIDERS)), dividers=SHARES["dividers"])
def sweep(faces: int, dividers: Array) -> Scene:
    shares = cones.shares_between(dividers)
    sides, heights = cones.fastest_sweep(shares, 1), _per_share(shares, cones.fastest_rates(shares))
    sketch = _columns("Each face's share, and its mean speed", dividers, heights, sides.right, 1.3)
    return Scene(sides, [sketch], extras=[Extra("simple", "√(ln(2m)/π)", bounds.simple_cone_slope(faces))])


@shows("lemma-4", **CONE, **TURN, search=("feet",), tries=200)
def face_by_face(faces: int, feet: Array, theta: float, seed: int) -> Scene:
    V, angle = cones.cone_around_pole(feet), np.radians(theta)
    U = turned(V, angle, seed)
    sketch = _sphere("A cone, turned face by face", {"wrong": "in just one", "improper": "slivers"}, V, feet)
    sketch.cones([V, U], "wrong", 0.5)
    for face, (before, after) in enumerate(pairwise(cones.one_at_a_time(V, U))):
        sketch.cones([before, after], "improper", 0.18)
        sketch.faces(after, "improper", 1.5, face)
    sketch.faces(V, "ink")
    sides = cones.face_by_face(V, U)
    ratio = Extra("constant", "mass ÷ θ√ln k", sides.left / (angle * bounds.paper_cone_growth(faces)))
    return Scene(sides, [sketch], extras=[ratio])


@shows("our-cones", **CONE, **TURN)
def explicit_constant(faces: int, feet: Array, theta: float, seed: int) -> Scene:
    V = cones.cone_around_pole(feet)
    U = turned(V, np.radians(theta), seed)
    sketch = _sphere("Two cones", {"wrong": "in just one"}, V, feet)
    sketch.cones([V, U], "wrong", 0.5)
    sketch.faces(V, "ink")
    sketch.faces(U, "muted", 1)
    return Scene(cones.cone_bound(V, U), [sketch])


@shows(
    "our-estimators",
    **CONE,
    circles=knobs.whole("Circles", 40, 5, 5000, log=True),
    seed=knobs.SEED,
    search=(),
)
def random_circles(faces: int, feet: Array, circles: int, seed: int) -> Scene:
    V = cones.cone_around_pole(feet)
    stream = surface_stream(V, seed)
    draws, drawn = stream.one_by_one(min(circles, 60))
    estimate = stream.advance(circles - 60) if circles > 60 else drawn[-1]
    legend = {
        "wrong": "faces",
        "improper": f"{int(draws.shares.sum())} of the first {len(drawn)} circles meet it",
    }
    sketch = _sphere("A cone", legend, V, feet)
    for start, end in draws.points[draws.shares > 0]:
        chord = unit(np.linspace(start, end, 40))
        sketch.line(chord[chord[:, 2] > 0, :2], "improper", 1)
    sketch.faces(V, "wrong", 3)
    extras = [Extra("area", "exact area", exact.face_areas(V).sum()), Extra("estimate", "estimate", estimate)]
    return Scene(None, [sketch], extras=extras)


@shows(
    "our-turning",
    start=knobs.numbers("Normals before (°)", (-40, 5, 30), -80, 80, 0),
    end=knobs.numbers("Normals after (°)", (0, -55, 50), -80, 80, 0),
)
def passes(start: Array, end: Array) -> Scene:
    before, after = np.radians(start), np.radians(end)
    V, U = directions(before), directions(after)
    legend = {"ink": "first cone", "wrong": "in just one", "improper": "a wall's path, as τ grows outward"}
    sketch, arcs = Sketch("A cone of the plane, turning", legend), sectors(V, U)
    first, last = ((arcs.middles @ normals.T).min(axis=1) > 0 for normals in (V, U))
    sketch.sectors(arcs, first, "ink", 0.08)
    sketch.sectors(arcs, first != last, "wrong", 0.4)
    moments = np.linspace(0, 1, 121)[:, None]
    normals = before + moments * (after - before)
    for wall in (normals.max(axis=1) - np.pi / 2, normals.min(axis=1) + np.pi / 2):
        sketch.line((0.3 + 0.7 * moments) * directions(wall), "improper", 3)
    for face, path in enumerate(directions(normals.T) * (0.3 + 0.7 * moments)):
        sketch.line(path, "muted", 1, dash=DASH)
        sketch.text(f"normal {face + 1}", path[-1] * 0.88 + [0, 0.06])
        sketch.turn(f"Normal {face + 1} before", path[0], "start", face)
        sketch.turn(f"Normal {face + 1} after", path[-1], "end", face)
    return Scene(cones.passes(before, after), [sketch])
