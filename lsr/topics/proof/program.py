"""Pictures for the steps about the cone program, with three labels in the plane."""

from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.learn.cones import Infeasible, half_angle, incidence
from lsr.learn.noiseless import fit_noiseless
from lsr.plane import directions, turn_within
from lsr.proofs import program
from lsr.proofs.halfspaces import kendall_error, pair_errors
from lsr.proofs.sides import Sides
from lsr.proofs.top_r import general_position
from lsr.rankings import order_from_ranks, pair_normals, rank, unit
from lsr.topics.cafe.letters import letter
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, Extra, shows
from lsr.topics.proof.sketch import DASH, Sketch

TRUTH = np.array([[0.55, 0.25], [-0.45, 0.4], [-0.1, -0.55]])
# C − A is drawn for A − C, so that the three funnels point away from each other.
SIGNS = np.array([[1], [-1], [1]])
NAMES = ["A − B", "C − A", "B − C"]
ERRORS = knobs.numbers("Errors of the normals (°)", (12, -7, 5), -30, 30, 0)
TRUE_ROWS = knobs.points("Rows", np.array([[0.65, 0.25], [-0.55, 0.45], [-0.2, -0.35]]))


def _normals(truth: Array, errors: Array) -> Array:
    return turn_within(pair_normals(truth), np.eye(2), np.radians(errors))


def _funnels(normals: Array, reach: float, legend: dict[str, str]) -> Sketch:
    """The funnel that each row difference must lie in, with a handle on its learned normal."""
    legend = {"bound": "funnel", "improper": "learned normal", **legend}
    sketch = Sketch("The difference of each pair of arrows", legend, (-1.25, -1.25, 1.25, 1.25))
    for pair, normal in enumerate(SIGNS * normals):
        sketch.sector(float(program.bearings(normal)) - reach, 2 * reach, "bound", 0.16)
        sketch.line([[0, 0], normal], "improper", dash=DASH)
        sketch.text(NAMES[pair], 1.12 * normal + [0, 0.12 * np.sign(normal[1])])
        sketch.turn(f"Learned normal of {NAMES[pair]}", normal, "errors", pair)
    return sketch


def _arrows(sketch: Sketch, differences: Array, colour: str) -> None:
    for difference in SIGNS * differences:
        sketch.arrow([0, 0], difference, colour)


def _angles(sketch: Sketch, starts: Array, ends: Array, colour: str, ring: tuple[float, float]) -> None:
    for start, end in zip((SIGNS * starts) @ [1, 1j], (SIGNS * ends) @ [1, 1j], strict=True):
        sketch.sector(np.angle(start), np.angle(end / start), colour, 0.7, ring)


def _triangle(title: str, W: Array, colour: str) -> Sketch:
    sketch = Sketch(title, box=(-0.9, -0.9, 0.9, 0.9))
    sketch.line([*W, W[0]], colour, 2)
    return sketch


@shows("claim-1", errors=ERRORS)
def feasible(errors: Array) -> Evidence:
    normals = _normals(TRUTH, errors)
    sides = program.truth_is_feasible(TRUTH, normals)
    sketch = _funnels(normals, half_angle(sides.right), {"ink": "true difference", "wrong": "angle θ"})
    _angles(sketch, pair_normals(TRUTH), normals, "wrong", (0.55, 0.62))
    _arrows(sketch, 0.85 * pair_normals(TRUTH), "ink")
    worst = Extra("epsilon", "error ε of the worst line", pair_errors(TRUTH, normals).max())
    return Evidence(sides, [sketch], extras=[worst])


@shows(
    "claim-5", rows=knobs.points("Rows", np.array([[0.45, 0.45], [-0.55, 0.1], [0.05, -0.55]])), errors=ERRORS
)
def close(rows: Array, errors: Array) -> Evidence:
    W, normals = general_position(rows), _normals(TRUTH, errors)
    sketch = _funnels(
        normals,
        half_angle(program.least_phi(W, normals)),
        {"ink": "truth", "proper": "the fit", "wrong": "its angle to the truth"},
    )
    _angles(sketch, pair_normals(TRUTH), normals, "improper", (0.45, 0.52))
    _angles(sketch, normals, pair_normals(W), "bound", (0.55, 0.62))
    _angles(sketch, pair_normals(TRUTH), pair_normals(W), "wrong", (0.68, 0.75))
    _arrows(sketch, 0.85 * pair_normals(TRUTH), "ink")
    _arrows(sketch, 0.85 * pair_normals(W), "proper")
    matrix = _triangle("The fitted arrows' tips, and the true ones", W, "proper")
    matrix.line([*TRUTH, TRUTH[0]], "ink", 1)
    matrix.rows(rows, "rows", shafts=False)
    note = "No φ below 1 admits this W, though the triangle inequality still holds."
    wide = program.least_phi(W, normals) >= 1
    return Evidence(program.solution_is_close(TRUTH, normals, W), [sketch, matrix], note=note if wide else "")


@shows("claim-5", printed=True, errors=ERRORS)
def zero_is_a_solution(errors: Array) -> Evidence:
    normals = _normals(TRUTH, errors)
    reach = half_angle(program.paper_phi(TRUTH, normals))
    sketch = _funnels(normals, reach, {"ink": "truth", "wrong": "W = 0, at the tip of every funnel"})
    _arrows(sketch, 0.85 * pair_normals(TRUTH), "ink")
    sketch.dots([0, 0], "wrong", 8)
    return Evidence(program.zero_is_far(TRUTH, normals), [sketch])


def _ball(rows: Array, errors: Array, slack: float, radius: float | None = None) -> Evidence:
    truth = general_position(rows)
    ball = program.Ball(truth, _normals(truth, errors), np.radians(slack))
    radius = ball.radius if radius is None else radius * ball.gap
    sketch = _funnels(ball.normals, ball.half_angle, {"ink": "the centre", "proper": "the ball's reach"})
    _arrows(sketch, 1.3 * ball.differences, "ink")
    for tip in 1.3 * SIGNS * ball.differences:
        sketch.circle(1.3 * np.sqrt(2) * radius, "proper", tip, width=2, fill=0.35)
    matrix = _triangle("The tips of the arrows at the centre", truth, "ink")
    matrix.rows(rows, "rows", shafts=False)
    return Evidence(Sides(radius, ball.room()), [sketch, matrix])


@shows("claim-2", rows=TRUE_ROWS, errors=ERRORS, slack=knobs.real("Slack (°)", 12, 0, 30, 1))
def ball_of_solutions(rows: Array, errors: Array, slack: float) -> Evidence:
    return _ball(rows, errors, slack)


@shows("claim-2", printed=True, rows=TRUE_ROWS, errors=ERRORS, slack=knobs.real("Slack (°)", 0, 0, 30, 1))
def ball_without_slack(rows: Array, errors: Array, slack: float) -> Evidence:
    return _ball(rows, errors, slack, 0.01)


@shows(
    "lemma-9",
    errors=knobs.numbers("Errors of the normals (°)", (4, -3, 2), -30, 30, 0),
    slack=knobs.real("Slack (°)", 3, 0.1, 30, 1),
    done=knobs.whole("Share of the cuts shown (%)", 60, 0, 100),
)
def ellipsoid(errors: Array, slack: float, done: int) -> Evidence:
    ball = program.Ball(TRUTH, _normals(TRUTH, errors), np.radians(slack))
    cuts = ball.cuts()
    shown = round(done / 100 * (len(cuts) - 1))
    cut, circle = cuts[shown], directions(np.linspace(0, 2 * np.pi, 61))
    centres = SIGNS * (incidence(3) @ cut.centre)
    rims = np.array([circle @ np.linalg.cholesky(cut.shadow(*pair)).T for pair in [(0, 1), (0, 2), (1, 2)]])
    # Funnels look the same at every scale, so the picture may zoom with the ellipsoid.
    zoom = 1 / np.linalg.norm(centres[:, None] + rims, axis=2).max()
    sketch = _funnels(ball.normals, ball.half_angle, {"proper": "the ellipsoid's shadow"})
    sketch.title = f"After {shown} of {len(cuts) - 1} cuts"
    for pair, (centre, rim) in enumerate(zip(centres, rims, strict=True)):
        sketch.area(zoom * (centre + rim), "proper", 0.1)
        sketch.line(zoom * (centre + rim), "proper", 3 if pair == cut.pair else 1.2)
    sketch.dots(zoom * centres, "proper", 4)
    radius = Extra("radius", "radius ρ", ball.radius)
    return Evidence(Sides(len(cuts) - 1, ball.most_cuts()), [sketch], extras=[radius])


def _clean_sample(points: int, seed: int, flipped: tuple[int, ...]) -> tuple[Array, Array, Array, Sketch]:
    X = unit(np.random.default_rng(seed).standard_normal((points, 2)))
    ranks, chosen = rank(TRUTH, X), np.isin(np.arange(points), flipped)
    ranks[chosen] = np.array([0, 2, 1, 3])[ranks[chosen]]
    legend = {"ink": "true line", "bound": "room to turn"}
    sketch = Sketch("Reports on three drinks, with no flips", legend, (-1.15, -1.15, 1.15, 1.15))
    for normal, (back, on) in zip(pair_normals(TRUTH), program.free_turns(TRUTH, X), strict=True):
        for side in (np.pi / 2, -np.pi / 2):
            sketch.sector(float(program.bearings(normal)) + side - back, back + on, "bound", 0.16)
        sketch.boundary(normal, "ink")
    # Only a point's direction matters, so neighbours are drawn at different distances.
    places = X * (0.5 + 0.22 * (program.bearings(X).argsort().argsort() % 3))[:, None]
    for point, (at, order) in enumerate(zip(places, order_from_ranks(ranks), strict=True)):
        sketch.text(
            "".join(map(letter, order)), at + np.array([0, 0.08]), "wrong" if chosen[point] else "ink"
        )
    sketch.dots(places[chosen], "wrong", 7)
    sketch.dots(places[~chosen], "muted", 4, part="dots")
    return X, ranks, places, sketch


SAMPLE: dict[str, Any] = {"points": knobs.whole("Customers N", 14, 3, 30), "seed": knobs.SEED}


@shows("lemma-10", flipped=knobs.members("Flipped points", (), 30), **SAMPLE, search=("points",))
def linear_program(flipped: tuple[int, ...], points: int, seed: int) -> Evidence:
    X, ranks, places, sketch = _clean_sample(points, seed, flipped)
    for point, at in enumerate(places):
        sketch.switch(f"Swap the top two at customer {point + 1}", at, "flipped", point)
    try:
        W = fit_noiseless(X, ranks)
    except Infeasible:
        note = "No distinct arrows give these reports: the linear program is infeasible."
        return Evidence(
            None, [sketch], extras=[Extra("feasible", "the program is", 0, "infeasible")], note=note
        )
    sketch.legend["proper"] = "the program's solution"
    for normal in pair_normals(W):
        sketch.boundary(normal, "proper", width=2, dash=DASH)
    feasible = [Extra("feasible", "the program is", 1, "feasible")]
    if (ranks != rank(TRUTH, X)).any():
        note = "Other arrows happen to fit these flips. They are not the true ones, so no bound applies."
        return Evidence(None, [sketch], extras=feasible, note=note)
    return Evidence(program.fit_is_close(TRUTH, X, W), [sketch], extras=feasible)


@shows("lemma-10", printed=True, **SAMPLE)
def zero_fits_everything(points: int, seed: int) -> Evidence:
    X, _, _, sketch = _clean_sample(points, seed, ())
    sketch.legend["wrong"] = "W = 0 has no lines"
    sketch.dots([0, 0], "wrong", 8)
    return Evidence(
        Sides(kendall_error(TRUTH, 0 * TRUTH), program.free_turns(TRUTH, X).max() / np.pi), [sketch]
    )


@shows("lemma-8", rows=knobs.points("Rows", knobs.ROWS[:4]), bits=knobs.whole("Binary places b", 2, 1, 5))
def short_entries(rows: Array, bits: int) -> Evidence:
    rounded, step = program.on_grid(rows, bits), 2.0**-bits
    sketch = Sketch("The arrows' tips, rounded to a grid", {"accent": "grid step", "bound": "least gap"})
    for line in np.arange(-1, 1 + step, step):
        sketch.line([[line, -1], [line, 1]], "faint", 1)
        sketch.line([[-1, line], [1, line]], "faint", 1)
    sketch.line([[-1, -1], [step - 1, -1]], "accent", 5)
    gaps = np.linalg.norm(rounded[:, None] - rounded, axis=2)
    nearest = np.unravel_index(np.where(gaps > 0, gaps, np.inf).argmin(), gaps.shape)
    sketch.line(rounded[list(nearest)], "bound", 4)
    for row, corner in zip(rows, rounded, strict=True):
        sketch.line([row, corner], "muted", 1)
    sketch.dots(rounded, "ink", 4.5, symbol="square")
    sketch.rows(rows, "rows", shafts=False)
    merged = len(np.unique(rounded, axis=0)) < len(rows)
    note = "Some tips have merged. The corollary needs distinct ones, which a margin in Lemma 10 provides."
    return Evidence(program.rows_stay_apart(rows, bits), [sketch], note=note if merged else "")
