"""Pictures for the steps about cycles and their repair."""

from collections.abc import Collection
from math import comb

import numpy as np

from lsr.checks import Array
from lsr.plane import directions, sectors, turn_within
from lsr.proofs.halfspaces import cycles_need_errors
from lsr.proofs.repair import repaired
from lsr.rankings import pair_normals, pairs, ranks_from_order
from lsr.topics.cafe.letters import letter
from lsr.topics.proof import knobs
from lsr.topics.proof.evidence import Evidence, shows
from lsr.topics.proof.sketch import DASH, Sketch
from lsr.tournament import is_cyclic

LABELS = 7
HALF_TURN = directions(np.linspace(0, np.pi, 25))
FLAT_TRIANGLE = np.array([[1, 0], [0, 0.4], [-1, 0]])


def _arc(start: float, end: float, up: float) -> Array:
    """Half an ellipse from `start` to `end` on the axis, above it if `up` is 1 and below if −1."""
    return [(start + end) / 2, 0] + HALF_TURN * [(start - end) / 2, 0.3 * up * abs(end - start)]


def _tournament(
    title: str,
    legend: dict[str, str],
    wrong: Collection[int],
    marked: Collection[int],
    colours: tuple[str, str],
) -> Sketch:
    """The labels in a row. Forward arcs run above them, backward arcs below, and `marked` ones are shaded."""
    sketch = Sketch(title, legend, (-1.4, -3.6, LABELS - 0.6, 2))
    sketch.text("given", [-0.4, 0], align="right")
    for pair, (i, j) in enumerate(zip(*pairs(LABELS), strict=True)):
        arc, colour = (_arc(j, i, -1), colours[0]) if pair in wrong else (_arc(i, j, 1), "muted")
        if pair in marked:
            sketch.line(arc, colours[1], 8, alpha=0.45)
        sketch.line(arc, colour, 2 if pair in wrong else 1)
        sketch.arrow(arc[15], arc[17], colour, 1)
        sketch.switch(f"Turn the arc between {letter(i)} and {letter(j)}", arc[12], "wrong", pair)
    sketch.chips(range(LABELS), [[place, 0] for place in range(LABELS)], 0.2)
    return sketch


def _order(sketch: Sketch, order: list[int], marked: Collection[int], colour: str) -> None:
    """Under the tournament, the labels in their new order, with an arc for each marked pair."""
    places, floor = ranks_from_order(order) - 1, np.array([0, -3.3])
    for pair in marked:
        start, end = (places[labels[pair]] for labels in pairs(LABELS))
        sketch.line(floor + _arc(start, end, 0.5), colour, 2.5)
    sketch.chips(order, [[place, floor[1]] for place in range(LABELS)], 0.2)
    sketch.text("repaired", [-0.4, floor[1]], align="right")


@shows("lemma-7", wrong=knobs.members("Backward arcs", (2, 4, 9, 13, 17), comb(LABELS, 2)))
def three_approximation(wrong: tuple[int, ...]) -> Evidence:
    repair = repaired(LABELS, wrong)
    legend = {"bound": f"a least repair: {len(repair.fewest)}", "cycle": "reversed by the quick repair"}
    given = _tournament("One customer's verdicts", legend, wrong, repair.fewest, ("ink", "bound"))
    _order(given, repair.order, repair.reversed, "cycle")
    return Evidence(repair.approximation, [given])


@shows("theorem-3", wrong=knobs.members("Wrong arcs", (1, 2, 7, 19), comb(LABELS, 2)))
def error_after_repair(wrong: tuple[int, ...]) -> Evidence:
    repair = repaired(LABELS, wrong)
    legend = {"improper": "wrong verdict", "cycle": "reversed by the repair", "wrong": "wrong after repair"}
    given = _tournament(
        "One customer's verdicts, with the drinks in their true order",
        legend,
        wrong,
        repair.reversed,
        ("improper", "cycle"),
    )
    _order(given, repair.order, repair.wrong ^ repair.reversed, "wrong")
    return Evidence(repair.error, [given])


@shows("remark-1", errors=knobs.numbers("Errors of the normals (°)", (34, -8, -5), -45, 45, 0))
def cycles(errors: Array) -> Evidence:
    truth = pair_normals(FLAT_TRIANGLE)
    normals = turn_within(truth, np.eye(2), np.radians(errors))
    legend = {"ink": "true line", "improper": "learned line", "wrong": "it is wrong here", "cycle": "a cycle"}
    sketch, arcs = Sketch("Three drinks, one ring for each pair", legend), sectors(normals)
    sketch.sectors(arcs, is_cyclic(arcs.middles @ normals.T > 0), "cycle", 0.6, (0, 0.42))
    for pair, name in enumerate(["AB", "AC", "BC"]):
        outer = 0.6 + 0.2 * pair
        sketch.circle(outer, "faint")
        sketch.wedge(truth[pair], normals[pair], "wrong", 0.5, (outer - 0.16, outer))
        sketch.boundary(truth[pair], "ink", width=1)
        sketch.boundary(normals[pair], "improper", dash=DASH)
        sketch.text(name, [outer - 0.08, 0])
        sketch.turn(f"Boundary {name}", (outer - 0.08) * normals[pair] @ [[0, 1], [-1, 0]], "errors", pair)
    return Evidence(cycles_need_errors(FLAT_TRIANGLE, normals), [sketch])
