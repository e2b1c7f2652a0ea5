"""The tournament at one point of a plane, and the steps of its repair."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.cycles import (
    cyclic_mass,
    cyclic_triples,
    most_tangled_angle,
    repaired_error,
    slice_through_cycle,
    triple_masses,
)
from lsr.geometry.estimate import Estimate
from lsr.plane import directions, sectors, turn_within
from lsr.rankings import halfspace_error, kendall_distance, rank, ranks_from_order
from lsr.tournament import (
    EXACT_MAX_LABELS,
    Repair,
    RepairStep,
    backward_arcs,
    components,
    feedback_arc_set,
    is_cyclic,
    repair_ranks,
    repair_steps,
    tournament_of,
)
from lsr.ui import settings
from lsr.ui.experiment import CACHED, Experiment, learned_normals
from lsr.ui.figure import letter, plural, spelled

METHODS = {"pivot": "Weighted pivot", "kwiksort": "Random pivot", "wins": "Sort by wins", "exact": "Exact"}
_SPLIT = "  labels that beat it go left, the rest right; repeat on each side"
_WORK = {
    "pivot": [
        "weigh the arcs so that each 3-cycle weighs ≥ 1",
        "  pivot: fewest arcs sent backward for their weight",
        _SPLIT,
    ],
    "kwiksort": ["  pivot: a label at random", _SPLIT],
    "wins": ["sort each group by the arcs that a label wins"],
    "exact": ["order each group by trying the best last label of every subset"],
}
# Exact repair of every sector is affordable only while the cycles stay this small.
EXACT_EVERYWHERE = 12

Turns = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Scene:
    """The halfspaces, as learned and as turned by hand, and the plane that shows them."""

    learned: Array
    normals: Array
    axes: Array
    triples: Array
    cyclic_mass: float
    opening_angle: float | None


@dataclass(frozen=True)
class Probe:
    """What each method makes of the tournament at x. Exact repair is absent beyond its limit."""

    x: Array
    beats: Array
    truth: Array
    repairs: dict[str, Repair]

    @property
    def wrong_arcs(self) -> int:
        return int((self.beats & (self.truth[:, None] > self.truth)).sum())

    def pairs_wrong(self, method: str) -> int:
        distance = kendall_distance(ranks_from_order(self.repairs[method].order), self.truth)
        return round(float(distance) * len(self.truth) * (len(self.truth) - 1) / 2)


def parse_turns(text: str, pair_count: int) -> Turns:
    numbers = settings.parse_numbers(text)
    if len(numbers) % 2 or any(pair not in range(pair_count) for pair in numbers[::2]):
        raise ValueError(f"it needs pair numbers below {pair_count}, each followed by degrees")
    return tuple(zip(map(int, numbers[::2]), numbers[1::2], strict=True))


@lru_cache(maxsize=CACHED)
def scene(experiment: Experiment, triple: int, turns: Turns) -> Scene:
    learned = learned_normals(experiment)
    triples = cyclic_triples(learned)
    axes, opening = np.eye(2, experiment.d), None
    if experiment.d == 2:
        opening = most_tangled_angle(learned)
    elif len(triples):
        axes, opening = slice_through_cycle(learned, triples[triple % len(triples)]), 0.0
    radians = np.zeros(len(learned))
    for pair, angle in turns:
        radians[pair] = np.radians(angle)
    normals = turn_within(learned, axes, radians)
    if experiment.d == 2:
        mass = cyclic_mass(normals)
    else:
        mass = float(triple_masses(normals, triples[[triple % len(triples)]])[0]) if len(triples) else 0.0
    return Scene(learned, normals, axes, triples, mass, opening)


def probe(experiment: Experiment, at: Scene, angle: float) -> Probe:
    x = directions(angle) @ at.axes
    beats = tournament_of(at.normals @ x > 0)
    possible = [name for name in METHODS if name != "exact" or _largest_cycle(beats) <= EXACT_MAX_LABELS]
    repairs = {name: feedback_arc_set(beats, name, seed=0) for name in possible}
    return Probe(x, beats, rank(experiment.weights, [x])[0], repairs)


@lru_cache(maxsize=CACHED)
def everywhere(
    experiment: Experiment, triple: int, turns: Turns, method: str
) -> tuple[float, Estimate, str, Any]:
    """ε′; the error after repair and the method behind it; and each cyclic sector's repaired ranking."""
    at = scene(experiment, triple, turns)
    flat = at.normals @ at.axes.T
    wins = sectors(flat).middles @ flat.T > 0
    wins = wins[is_cyclic(wins)]
    if method == "exact" and experiment.k > EXACT_EVERYWHERE:
        method, wins = "pivot", wins[:0]
    keys = ["".join(row) for row in np.where(wins, "1", "0")]
    orders = dict(zip(keys, spelled(repair_ranks(wins, method)), strict=True))
    W = experiment.weights
    return halfspace_error(W, at.normals), repaired_error(W, at.normals, method), method, orders


def pseudocode(method: str) -> list[str]:
    return [
        "ask each pair's halfspace who wins at x",
        "group the labels that share a cycle",
        *_WORK[method],
        "reverse the arcs that point backward",
    ]


def steps(at_x: Probe, method: str) -> Iterator[dict[str, Any]]:
    beats, last_line = at_x.beats, len(pseudocode(method)) - 1
    everyone = [list(range(len(beats)))]
    yield _step(beats, everyone, 0, "Each pair's halfspace gives one arc, from winner to loser.")
    lines = {"components": 1, "weigh": 2, "sort": 2, "pivot": last_line - 2, "split": last_line - 1}
    for step in repair_steps(beats, method, seed=0):
        yield _step(beats, step.groups, lines[step.action], _caption(beats, step, method), step.pivot)
    repair = at_x.repairs[method]
    outcome = (
        f"Reversing {_arcs(repair.reversed_arcs)} gives"
        if repair.reversed_arcs
        else "No cycle here: the arcs already give"
    )
    ranking, wrong = "".join(map(letter, repair.order)), plural(at_x.pairs_wrong(method), "pair")
    caption = f"{outcome} the ranking {ranking}, with {wrong} unlike the truth."
    yield _step(beats, [[label] for label in repair.order], last_line if repair.reversed_arcs else 1, caption)


def _step(
    beats: Array, groups: list[list[int]], line: int, caption: str, pivot: int | None = None
) -> dict[str, Any]:
    return {
        "groups": groups,
        "reversed": backward_arcs(beats, groups),
        "pivot": pivot,
        "line": line,
        "caption": caption,
    }


def _caption(beats: Array, step: RepairStep, method: str) -> str:
    working = _names(step.working)
    if step.action == "components":
        tangles = " and ".join(_names(group) for group in step.groups if len(group) > 1)
        return (
            f"Cycles join {tangles}. The groups themselves are in order."
            if tangles
            else "No labels share a cycle."
        )
    if step.action == "weigh":
        return f"The least total weight is {step.bound:.3g}, so no ranking of {working} reverses fewer arcs."
    if step.action == "sort":
        return f"{working} is sorted {'by wins' if method == 'wins' else 'with the fewest backward arcs'}."
    pivot = step.pivot or 0
    if step.action == "pivot":
        return (
            f"{letter(pivot)} is {'the cheapest' if method == 'pivot' else 'the random'} pivot in {working}."
        )
    before, after = (
        [label for label in step.working if side[label]] for side in (beats[:, pivot], beats[pivot])
    )
    sent = [(winner, loser) for winner in after for loser in before if beats[winner, loser]]
    return f"Left of {letter(pivot)}: {_names(before)}. Right: {_names(after)}. Sent backward: {_arcs(sent)}."


def _largest_cycle(beats: Array) -> int:
    return max(map(len, components(beats)))


def _names(labels: list[int]) -> str:
    return f"{{{''.join(map(letter, labels))}}}" if labels else "none"


def _arcs(arcs: list[tuple[int, int]]) -> str:
    return (
        plural(len(arcs), "arc")
        if len(arcs) > 4
        else ", ".join(f"{letter(i)}→{letter(j)}" for i, j in arcs) or "none"
    )
