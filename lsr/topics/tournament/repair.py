"""One tournament's repair, step by step and in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lsr.checks import Array
from lsr.figures.formats import plural
from lsr.rankings import kendall_distance, ranks_from_order
from lsr.topics.cafe.letters import letter
from lsr.tournament import (
    EXACT_MAX_LABELS,
    Repair,
    RepairStep,
    backward_arcs,
    components,
    feedback_arc_set,
    repair_steps,
)

METHODS = {"pivot": "Weighted pivot", "kwiksort": "Random pivot", "wins": "Sort by wins", "exact": "Exact"}
_SPLIT = "  labels that beat it go left, the rest right; repeat on each side"
_WORK = {
    "pivot": [
        "weigh the arcs so that each 3-cycle weighs ≥ 1",
        "  pivot: the label that sends fewest arcs backward, by weight",
        _SPLIT,
    ],
    "kwiksort": ["  pivot: a label at random", _SPLIT],
    "wins": ["sort each group by the arcs that a label wins"],
    "exact": ["order each group by trying the best last label of every subset"],
}


@dataclass(frozen=True)
class Probe:
    """What each method makes of one tournament. Exact repair is absent beyond its limit."""

    beats: Array
    truth: Array
    repairs: dict[str, Repair]

    @property
    def wrong_arcs(self) -> int:
        return int((self.beats & (self.truth[:, None] > self.truth)).sum())

    def pairs_wrong(self, method: str) -> int:
        distance = kendall_distance(ranks_from_order(self.repairs[method].order), self.truth)
        return round(float(distance) * len(self.truth) * (len(self.truth) - 1) / 2)

    def table(self) -> list[tuple[str, str, int, int]]:
        """For each method: its title, its ranking, the arcs that it reverses, and its pairs unlike the truth."""
        return [
            (METHODS[name], "".join(map(letter, each.order)), len(each.reversed_arcs), self.pairs_wrong(name))
            for name, each in self.repairs.items()
        ]


def probe(beats: Array, truth: Array) -> Probe:
    """`truth` holds the true ranks at the same point."""
    small = max(map(len, components(beats))) <= EXACT_MAX_LABELS
    possible = [name for name in METHODS if name != "exact" or small]
    return Probe(beats, truth, {name: feedback_arc_set(beats, name, seed=0) for name in possible})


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
    if step.action == "sort" and method == "wins":
        wins = ", ".join(f"{letter(label)} {beats[label, step.working].sum()}" for label in step.working)
        return f"Wins within {working}: {wins}. A tie goes to the earlier letter."
    if step.action == "sort":
        return f"{working} is sorted with the fewest backward arcs."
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


def _names(labels: list[int]) -> str:
    return f"{{{''.join(map(letter, labels))}}}" if labels else "none"


def _arcs(arcs: list[tuple[int, int]]) -> str:
    return (
        plural(len(arcs), "arc")
        if len(arcs) > 4
        else ", ".join(f"{letter(i)}→{letter(j)}" for i, j in arcs) or "none"
    )
