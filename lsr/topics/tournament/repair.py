"""The repair of one customer's verdicts, step by step and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lsr.checks import Array
from lsr.figures.formats import plural
from lsr.rankings import kendall_distance, ranks_from_order
from lsr.topics.cafe.experiment import Experiment
from lsr.tournament import EXACT_MAX_LABELS, Repair, RepairStep, components, feedback_arc_set, repair_steps

METHODS = {"pivot": "Weighted pivot", "kwiksort": "Random pivot", "wins": "Sort by wins", "exact": "Exact"}
_SPLIT = "  drinks that beat it go left, the rest right; repeat on each side"
_WORK = {
    "pivot": [
        "weigh the verdicts so that each cycle of three weighs at least 1",
        "  pivot: the drink that sends fewest verdicts backward, by weight",
        _SPLIT,
    ],
    "kwiksort": ["  pivot: a drink at random", _SPLIT],
    "wins": ["sort each group by its drinks' wins"],
    "exact": ["order each group by trying the best last drink of every subset"],
}


@dataclass(frozen=True)
class RepairFrame:
    """The `groups` are in order, and the drinks within a group not yet."""

    groups: list[list[int]]
    line: int
    caption: str
    pivot: int | None = None


@dataclass(frozen=True)
class Repairs:
    """What each method makes of the verdicts, where the true ranks are `truth`. Exact repair has a limit."""

    beats: Array
    truth: Array
    repairs: dict[str, Repair]
    experiment: Experiment

    @property
    def wrong_arcs(self) -> int:
        return int((self.beats & (self.truth[:, None] > self.truth)).sum())

    def frames(self, method: str) -> Iterator[RepairFrame]:
        k, last = len(self.beats), len(pseudocode(method)) - 1
        yield RepairFrame([list(range(k))], 0, "The drinks start in the order of their letters.")
        lines = {"components": 1, "weigh": 2, "sort": 2, "pivot": last - 2, "split": last - 1}
        for step in repair_steps(self.beats, method, seed=0):
            yield RepairFrame(step.groups, lines[step.action], self._caption(step, method), step.pivot)
        order, count = self.repairs[method].order, len(self.repairs[method].reversed_arcs)
        wrong = round(float(kendall_distance(ranks_from_order(order), self.truth)) * k * (k - 1) / 2)
        outcome = f"Reverse {plural(count, 'verdict')}, and all" if count else "With no cycle, all verdicts"
        caption = f"{outcome} agree on this ranking. Against the truth, it has {plural(wrong, 'pair')} wrong."
        yield RepairFrame([[int(label)] for label in order], last if count else 1, caption)

    def _caption(self, step: RepairStep, method: str) -> str:
        name, beats = self.experiment.name, self.beats
        if step.action == "components":
            tangles = "; ".join(listed(self.experiment, group) for group in step.groups if len(group) > 1)
            return f"Drinks on no cycle fall into place. Still to be sorted: {tangles or 'none'}."
        if step.action == "weigh":
            return f"Weigh the verdicts, to find a good pivot. At least their total, {step.bound:.3g}, must be reversed."
        if step.action == "sort" and method == "wins":
            wins = ", ".join(f"{name(label)} {beats[label, step.working].sum()}" for label in step.working)
            return f"Wins within the group: {wins}. A tie goes to the earlier letter."
        if step.action == "sort":
            return "The group takes the order with the fewest backward verdicts."
        pivot = name(step.pivot or 0)
        if step.action == "pivot":
            return (
                f"{pivot} is the pivot, {'as the cheapest by weight' if method == 'pivot' else 'by chance'}."
            )
        return f"In its group, drinks that beat {pivot} go to its left, and the others to its right."


def repairs_of(beats: Array, truth: Array, experiment: Experiment) -> Repairs:
    small = max(map(len, components(beats))) <= EXACT_MAX_LABELS
    repairs = {name: feedback_arc_set(beats, name, seed=0) for name in METHODS if name != "exact" or small}
    return Repairs(beats, truth, repairs, experiment)


def pseudocode(method: str) -> list[str]:
    start = ["ask each pair's line who wins at this customer", "group the drinks that share a cycle"]
    return [*start, *_WORK[method], "reverse the verdicts that point backward"]


def listed(experiment: Experiment, labels: Sequence[int]) -> str:
    *others, last = map(experiment.name, labels)
    return f"{', '.join(others)} and {last}"
