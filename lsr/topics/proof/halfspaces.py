"""Pictures for the steps about noise and single halfspaces."""

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.formats import percent
from lsr.figures.memory import remembered
from lsr.learn.halfspaces import learn_halfspaces
from lsr.plane import directions
from lsr.proofs import halfspaces
from lsr.proofs import noise as models
from lsr.proofs.sides import Sides
from lsr.proofs.top_r import general_position
from lsr.rankings import angles, pair_labels, pairs, ranks_from_order, unit
from lsr.sampling import Sample, sample
from lsr.topics.cafe.letters import letter, pair_names
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, Extra, shows
from lsr.topics.proof.sketch import DASH, Sketch

PAIRS = pair_names(4)
PAIR = knobs.choice("Pair", "AB", PAIRS)


def _in_disc(X: Array, reach: float = 3) -> Array:
    """Far points are drawn in to the rim, which changes no ranking."""
    return X / np.maximum(reach, np.linalg.norm(X, axis=1, keepdims=True))


def _verdicts(sketch: Sketch, data: Sample) -> None:
    X, first_wins = _in_disc(data.X), data.ranks[:, 0] < data.ranks[:, 1]
    sketch.circle(1, "faint")
    sketch.dots(X[first_wins], 0, part="dots")
    sketch.dots(X[~first_wins], 1, part="dots", symbol="square")


@shows(
    "definition-1",
    rows=knobs.points("Rows", knobs.ROWS[:4]),
    noise=knobs.NOISE,
    eta=knobs.ETA,
    seed=knobs.SEED,
)
def massart_pair(rows: Array, noise: str, eta: float, seed: int) -> Evidence:
    W = general_position(rows)
    data = sample(W, 400, noise, eta, seed=seed)
    legend = {
        0: "A above B",
        1: "B above A",
        "noise": "flip chance in this direction",
        "bound": "the limit η",
    }
    sketch = Sketch("Each customer's verdict on drinks A and B", legend, (-1.42, -1.42, 1.42, 1.42))
    _verdicts(sketch, data)
    sketch.boundary(W[0] - W[1], "ink", width=2)
    chances, step = models.flips_by_bearing(W, data.noise, 0), np.pi / 180
    starts = np.flatnonzero(np.diff(chances, prepend=-1))
    for start, end in zip(starts, [*starts[1:], len(chances)], strict=True):
        sketch.sector(start * step, (end - start) * step, "noise", 0.55, (1, 1 + 0.8 * chances[start]))
    sketch.circle(1 + 0.8 * eta, "bound", width=2)
    sketch.rows(rows, "rows")
    return Evidence(models.massart(W, data.noise, 0, eta), [sketch])


def _twins(chances: Array, pair: int, better_first: bool = True) -> Sketch:
    """The 24 rankings of four labels, each beside the one with this pair's labels exchanged."""
    orders, (i, j) = models.all_orders(4), (labels[pair] for labels in pairs(4))
    legend = {"truth": f"keeps {letter(i)}{letter(j)}", "noise": "its twin, which flips them"}
    sketch = Sketch("The chance of each report, read downward", legend, (-0.3, -4.8, 30, 15.5))
    kept = np.flatnonzero((pair_labels(ranks_from_order(orders))[:, pair] > 0) == better_first)
    for place, index in enumerate(kept[np.argsort(-chances[kept], kind="stable")]):
        twin = np.select([orders[index] == i, orders[index] == j], [j, i], orders[index])
        for side, (order, colour) in enumerate([(orders[index], "truth"), (twin, "noise")]):
            x, chance = 2.5 * place + 1.05 * side, chances[(orders == order).all(axis=1)][0]
            sketch.block(x, 0, 1, 9 * chance / chances.max(), colour, 0.75)
            sketch.chips(order, [[x + 0.5, -0.8 - 1.1 * row] for row in range(4)], 0.54)
    return sketch


def _track(sketch: Sketch, name: str, y: float) -> None:
    sketch.line([[10, y], [28, y]], "muted")
    sketch.text(name, [9, y], align="right")


@shows("fact-2", phi=knobs.real("Spread φ", 0.55, 0.01, 0.99, slider=False), pair=PAIR)
def mallows(phi: float, pair: str) -> Evidence:
    index = PAIRS.index(pair)
    sketch = _twins(models.mallows_chances(4, phi), index)
    _track(sketch, f"φ = {phi:g}", 12)
    sketch.slide("Spread φ", [10 + 18 * phi, 12], "phi", [1 / 18, 0])
    return Evidence(models.mallows_flip(4, phi, index), [sketch])


@shows("lemma-19", strengths=knobs.numbers("Strengths", (0.9, 0.6, 0.45, 0.3), 0.05, 1), pair=PAIR)
def bradley_terry_mallows(strengths: Array, pair: str) -> Evidence:
    index = PAIRS.index(pair)
    first, second = (strengths[labels[index]] for labels in pairs(4))
    sketch = _twins(models.btm_chances(strengths), index, first >= second)
    for label, strength in enumerate(strengths):
        at = [10 + 18 * strength, 14.7 - 1.5 * label]
        _track(sketch, f"strength {strength:g}", at[1])
        sketch.chips([label], [at], 0.7)
        sketch.slide(f"Strength of {letter(label)}", at, "strengths", [1 / 18, 0], label)
    return Evidence(models.btm_flip(strengths, index), [sketch])


@remembered
def _cost_of_noise() -> Chart:
    etas, dense = np.linspace(0, 0.4, 5), np.linspace(0, 0.4, 41)
    needed, low, high = halfspaces.samples_by_noise(etas, 0.02).T
    series = [
        Series("the lemma: power 6", dense, needed[0] / (1 - 2 * dense) ** 6, colour="bound", dash=DASH),
        Series("the least: power 2", dense, needed[0] / (1 - 2 * dense) ** 2, colour="bound"),
        Series("measured", etas, needed, "both", "improper", low, high),
    ]
    alt = "The two curves are rates of growth, drawn through the first measurement. The shading is a 95% interval."
    return Chart(
        "Customers that the sharp strip needs for a 2% error",
        Axis("Flip limit η", unit="%"),
        Axis("", log=True),
        series,
        alt,
    )


@shows(
    "lemma-6",
    bearing=knobs.bearing("True normal", 35),
    points=knobs.whole("Customers N", 80, 20, 2000, log=True),
    eta=knobs.ETA,
    seed=knobs.SEED,
    search=("bearing",),
)
def one_halfspace(bearing: float, points: int, eta: float, seed: int) -> Evidence:
    truth = directions(np.radians(bearing))
    data = sample([truth, -truth], points, "reversal", eta, seed=seed)
    (learned,) = learn_halfspaces(data.X, data.ranks, "band", eta)
    sketch = Sketch(
        "Verdicts on two drinks", {"ink": "true line", "improper": "learned line", "wrong": "error"}
    )
    _verdicts(sketch, data)
    sketch.wedge(truth, learned, "wrong", 0.45)
    sketch.boundary(truth, "ink", width=2)
    sketch.boundary(learned, "improper", width=2, dash=DASH)
    sketch.arrow([0, 0], 0.8 * truth, "ink")
    sketch.turn("True normal", 0.85 * truth, "bearing")
    sides = Sides(float(angles(truth, learned)) / np.pi, 2 / (points * (1 - 2 * eta) ** 6))
    chart = _cost_of_noise()
    first, *_, last = np.asarray(chart.series[-1].y)
    note = (
        f"From η = 0 to 40%, the sharp strip needs about {last / first:.0f} times the customers. The rate that any "
        f"learner needs gives {0.2**-2:.0f} times, and the lemma's rate {0.2**-6:,.0f} times."
    )
    return Evidence(sides, [sketch], [chart], note=note)


@shows(
    "union",
    epsilon=knobs.real("Error allowed ε", 0.05, 0.01, 0.2, 3),
    labels=knobs.labels(5, most=6),
    points=knobs.whole("Customers N", 100, 30, 500, log=True),
    seed=knobs.SEED,
)
def union_bound(epsilon: float, labels: int, points: int, seed: int) -> Evidence:
    errors = halfspaces.errors_by_run(labels, points, 0.2, seed)
    failed, (runs, count) = errors > epsilon, errors.shape
    legend = {"bound": "a line is off by more than ε", "wrong": "so this run fails"}
    sketch = Sketch(
        f"{runs} runs at η = 20%, each with the best-fitting line for every pair",
        legend,
        (-4, -max(count, 10) - 0.5, runs + 2, 10.5),
    )
    for run, pair in np.ndindex(failed.shape):
        sketch.block(run, -1 - pair, 0.85, 0.85, "bound" if failed[run, pair] else "faint", 1)
    for run in range(runs):
        sketch.block(run, 0.5, 0.85, 0.85, "wrong" if failed[run].any() else "faint", 1)
    for pair, (i, j) in enumerate(zip(*pairs(labels), strict=True)):
        sketch.chips([i, j], [[-2, -0.6 - pair], [-1, -0.6 - pair]], 0.48)
    # Above each run's column stand its errors, with any beyond the largest ε at the top.
    floor, scale = 2.2, 40
    heights = floor + scale * np.minimum(errors, 0.205)
    places = np.stack(np.broadcast_arrays(np.arange(runs)[:, None] + 0.42, heights), axis=2)
    sketch.dots(places[~failed], "muted", 1.8)
    sketch.dots(places[failed], "bound", 3.2)
    sketch.line([[0, floor], [runs, floor]], "muted", 1)
    level = floor + scale * epsilon
    sketch.line([[0, level], [runs + 1, level]], "ink", dash=DASH)
    for name, y in [("any", 0.9), ("error 0", floor), ("ε", level)]:
        sketch.text(name, [-0.5, y], align="right")
    sketch.slide("Error allowed", [runs + 1, level], "epsilon", [0, 1 / scale])
    price = Extra("confidence", "the logarithm paid, to be 95% sure", np.log(count / 0.05))
    return Evidence(halfspaces.union_bound(failed), [sketch], extras=[price])


@shows(
    "fact-1",
    gamma=knobs.real("Width γ", 0.4, 0.01, 1),
    dim=knobs.whole("Taste features d", 3, 2, 100, log=True),
    search=("gamma", "dim"),
)
def thin_strip(gamma: float, dim: int) -> Evidence:
    X = np.random.default_rng(0).standard_normal((700, dim))
    flat = np.column_stack([np.copysign(np.linalg.norm(X[:, 1:], axis=1), X[:, 1]), X[:, 0]])
    height = gamma / dim**0.5
    inside, edge = np.abs(unit(flat)[:, 1]) <= height, np.arcsin(height)
    points = unit(flat) * np.linspace(0.45, 0.97, len(X))[:, None]
    sketch = Sketch(f"Customers with {dim} taste features, by their angle to a line", {"wrong": "the strip"})
    sketch.circle(1, "faint")
    for side in (0, np.pi):
        sketch.sector(side - edge, 2 * edge, "wrong", 0.2)
    sketch.dots(points[~inside], "muted", 1.7, part="dots")
    sketch.dots(points[inside], "wrong", 2)
    sketch.line([[-1, 0], [1, 0]], "ink")
    sketch.arrow([0, 0], [0, 0.35], "ink")
    sketch.text("a", [0.07, 0.33], "ink")
    sketch.slide("Edge of the strip", directions(edge), "gamma", [0, dim**0.5])
    return Evidence(
        halfspaces.thin_strip(dim, gamma),
        [sketch],
        extras=[Extra("floor", "the lower limit", gamma / 4, percent(gamma / 4))],
    )


@shows(
    "remark-2",
    law=knobs.choice("Tastes", "uniform", list(halfspaces.BEARING_DENSITIES)),
    bearing=knobs.bearing("Wedge", 30),
    width=knobs.real("Angle θ (°)", 25, 1, 120, 0),
)
def other_marginals(law: str, bearing: float, width: float) -> Evidence:
    start, angle = np.radians([bearing, width])
    X = sample(np.eye(2), 1500, marginal=law, seed=0).X / 2.6
    X = X[np.linalg.norm(X, axis=1) < 1]
    inside = (np.arctan2(X[:, 1], X[:, 0]) - start) % np.pi < angle
    sketch = Sketch("Customers, and two lines", {"wrong": "the lines disagree"})
    for side in (0, np.pi):
        sketch.sector(start + side, angle, "wrong", 0.15)
    sketch.dots(X[~inside], "muted", 1.6, part="dots")
    sketch.dots(X[inside], "wrong", 2)
    for edge in (start, start + angle):
        sketch.ray(edge, "ink", -1)
    sketch.turn("Wedge", directions(start), "bearing")
    sketch.turn("Angle", directions(start + angle) * 0.85, "width")
    return Evidence(halfspaces.wedge_mass(law, start, angle), [sketch])
