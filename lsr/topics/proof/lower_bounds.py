"""Pictures for the lower bounds."""

from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.geometry.shatter import Shattering
from lsr.geometry.wedges import towards
from lsr.plane import directions
from lsr.proofs import lower_bounds
from lsr.rankings import unit
from lsr.topics.cafe.letters import letter
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, Extra, shows
from lsr.topics.proof.sketch import Sketch

SHATTERED: dict[str, Any] = {
    "pairs": knobs.whole("Pairs of drinks", 4, 2, 6),
    "swapped": knobs.members("Swapped points", (1,), 6),
}


def _customer(point: int) -> str:
    return f"x{'₁₂₃₄₅₆'[point]}"


def _near_half(outline: Array) -> Array:
    """A curve on the sphere as the viewer sees it, with what lies behind moved to the rim."""
    return np.where(outline[:, 2:] > 0, outline[:, :2], unit(outline[:, :2]))


@shows(
    "two-labels",
    truth=knobs.points("True normal", np.array([[0.2, 0.25]]), 1),
    points=knobs.whole("Customers N", 7, 3, 16),
    epsilon=knobs.real("Error allowed ε", 0.04, 0.005, 0.15, 3),
    dim=knobs.whole("Count again for d =", 10, 2, 50),
    seed=knobs.SEED,
    search=(
        "points",
        "epsilon",
    ),
)
def cells(truth: Array, points: int, epsilon: float, dim: int, seed: int) -> Evidence:
    X, seen = unit(np.random.default_rng(seed).standard_normal((points, 3))), truth[0]
    seen = seen / max(1, np.linalg.norm(seen) / 0.99)
    cell = X * np.where(X @ [*seen, np.sqrt(1 - seen @ seen)] < 0, -1, 1)[:, None]
    legend = {
        "accent": "gives the same verdicts",
        "proper": "the learner succeeds",
        "bound": "within ε of its answer",
    }
    sketch = Sketch("Every possible true normal, for d = 3", legend)
    sketch.globe()
    sketch.cones([cell], "accent", 0.3)
    centres, outlines = lower_bounds.successes(X, epsilon)
    for outline in outlines[(outlines[..., 2] > 0).any(axis=1), ::2]:
        sketch.area(_near_half(outline), "proper", 0.45)
    for point in X:
        sketch.faces(point[None], "muted", 1)
    answer = centres[[(centres @ cell.T).min(axis=1).argmax()]]
    across = towards(answer, answer)
    circle = directions(np.linspace(0, 2 * np.pi, 41)) @ np.vstack([across, np.cross(answer, across)])
    sketch.line(_near_half(np.cos(np.pi * epsilon) * answer + np.sin(np.pi * epsilon) * circle), "bound", 2.5)
    sketch.drag("True normal", seen, "truth")
    needed = Extra(
        "needed", f"at d = {dim}, even odds need N of at least", lower_bounds.samples_needed(dim, epsilon)
    )
    return Evidence(lower_bounds.chance_of_success(X, epsilon), [sketch], extras=[needed])


def _switches(shattering: Shattering, bits: Array) -> Sketch:
    sketch = Sketch("The customers, and the arrows' tips", {"accent": "swapped"}, (-1.3, -1.3, 1.3, 1.3))
    sketch.circle(1, "faint")
    for point, (at, rows) in enumerate(zip(shattering.points, shattering.rows[0], strict=True)):
        sketch.line([[0, 0], at], "accent" if bits[point] else "muted", 3 if bits[point] else 1)
        sketch.text(_customer(point), 1.2 * at, "ink")
        sketch.switch(f"Swap the top two at customer {point + 1}", at, "swapped", point)
        # A pair's rows nearly coincide, so its two letters are set one inside the other.
        sketch.chips([2 * point, 2 * point + 1], np.outer([0.8, 0.62], unit(rows.mean(axis=0))), 0.09)
    return sketch


def _shattered(pairs: int, swapped: tuple[int, ...], placement: str) -> Evidence:
    shattering, bits = Shattering(2 * pairs, 2, placement), np.isin(np.arange(pairs), swapped)
    legend = {"accent": "meant to swap", "wrong": "moved too"}
    table = Sketch("The ranking of each customer", legend, (-0.7, -2 * pairs, pairs, 0.9))
    for point, place in np.argwhere(shattering.strays(bits)):
        table.block(point - 0.5, -place - 1, 1, 1, "wrong", 0.7)
    for point, order in enumerate(shattering.orders(bits)):
        if bits[point]:
            table.block(point - 0.5, -2, 1, 2, "accent", 0.45)
        table.text(_customer(point), [point, 0.45], "ink")
        table.chips(order, [[point, -place - 0.5] for place in range(2 * pairs)], 0.4)
    return Evidence(
        lower_bounds.only_the_top_two_move(shattering, bits), [_switches(shattering, bits), table]
    )


@shows("theorem-9", **SHATTERED)
def staggered(pairs: int, swapped: tuple[int, ...]) -> Evidence:
    return _shattered(pairs, swapped, "staggered")


@shows("theorem-9", printed=True, **SHATTERED)
def evenly_spaced(pairs: int, swapped: tuple[int, ...]) -> Evidence:
    return _shattered(pairs, swapped, "even")


@shows("our-shattering", **SHATTERED)
def scores(pairs: int, swapped: tuple[int, ...]) -> Evidence:
    shattering, bits = Shattering(2 * pairs), np.isin(np.arange(pairs), swapped)
    lines = Sketch("The scores of each customer", {"truth": "within a pair"}, (-0.2, -1.1, 0.3 * pairs, 1.25))
    for point, row in enumerate(shattering.points @ shattering.weights(bits).T):
        x = 0.3 * point
        lines.line([[x, -1.05], [x, 1.05]], "faint")
        lines.text(_customer(point), [x, 1.17], "ink")
        for pair, both in enumerate(row.reshape(-1, 2)):
            lines.block(x - 0.04, both.min() - 0.004, 0.08, np.ptp(both) + 0.008, "truth", 1)
            names = [letter(2 * pair + side) for side in np.argsort(-both)]
            lines.text("".join(names), [x + 0.06, both.mean()], align="left")
    return Evidence(lower_bounds.pairs_never_mix(shattering, bits), [_switches(shattering, bits), lines])


@shows(
    "theorem-8",
    points=knobs.whole("Customers N", 40, 1, 2000, log=True),
    rare=knobs.whole("Rare customers m", 20, 2, 40),
    mass=knobs.real("Their mass p", 0.2, 0.01, 0.9, slider=False),
    seed=knobs.SEED,
    search=("points", "rare", "mass"),
)
def rare_points(points: int, rare: int, mass: float, seed: int) -> Evidence:
    draws = (np.random.default_rng(seed).random(points) / mass * rare).astype(int)
    seen = np.isin(np.arange(rare), draws)
    legend = {"muted": "seen, so the favourite is known", "wrong": "unseen: a coin toss"}
    sketch = Sketch("Kinds of customer, each as large as its share", legend)
    sketch.circle(0.55 * np.sqrt(1 - mass), "muted", fill=0.3)
    sketch.text(f"drawn {(draws >= rare).sum()} times", [0, 0], "ink")
    for at, known in zip(0.75 * directions(2 * np.pi * np.arange(rare) / rare), seen, strict=True):
        sketch.circle(
            0.55 * np.sqrt(mass / rare), "muted" if known else "wrong", at, fill=0.3 if known else 1
        )
    sketch.line([[-0.5, -1.05], [0.5, -1.05]], "muted")
    sketch.text(f"p = {mass:g}", [-0.58, -1.05], align="right")
    sketch.slide("Mass of the rare points", [mass - 0.5, -1.05], "mass", [1, 0])
    return Evidence(lower_bounds.unseen_points(rare, mass, points), [sketch])
