"""The pairs' lines, as learned and as turned by hand, and the settings that choose them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.cycles import cyclic_triples, most_tangled_angle, slice_through_cycle
from lsr.figures.memory import remembered
from lsr.figures.settings import Choice, Placed, Real, Values, Whole, as_text, parse_numbers
from lsr.plane import turn_within
from lsr.topics.cafe.experiment import Experiment, experiment_settings, learned_normals, pair_setting
from lsr.topics.cafe.letters import pair_names
from lsr.topics.tournament.repair import METHODS

Turns = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class SlicedLines:
    """For d > 2 the plane of `axes` goes through a cycle of `through`, which is one of `choices` triples."""

    learned: Array
    normals: Array
    axes: Array
    opening_angle: float
    through: Array | None = None
    choices: int = 0


@remembered
def sliced_lines(experiment: Experiment, triple: int, turns: Turns) -> SlicedLines:
    learned = learned_normals(experiment)
    lines = SlicedLines(learned, learned, np.eye(2, experiment.d), 0.5)
    if experiment.d == 2:
        lines = replace(lines, opening_angle=most_tangled_angle(learned) or 0.5)
    elif len(triples := cyclic_triples(learned)):
        through = triples[triple % len(triples)]
        lines = SlicedLines(learned, learned, slice_through_cycle(learned, through), 0, through, len(triples))
    radians = np.zeros(len(learned))
    for pair, angle in turns:
        radians[pair] = np.radians(angle)
    return replace(lines, normals=turn_within(learned, lines.axes, radians))


def _parse_turns(text: str, settings: Values) -> Turns:
    numbers, count = parse_numbers(text), math.comb(settings.k, 2)
    if len(numbers) % 2 or any(pair not in range(count) for pair in numbers[::2]):
        raise ValueError(f"it needs pair numbers below {count}, each followed by degrees")
    return tuple(zip(map(int, numbers[::2]), numbers[1::2], strict=True))


def _carry_turns(_text: str, before: Values, now: Values) -> str | None:
    """A pair keeps its turn for as long as both of its drinks exist, though its number changes with k."""
    old, new = pair_names(before.k), pair_names(now.k)
    kept = [(new.index(old[pair]), turn) for pair, turn in before.turn or () if old[pair] in new]
    return as_text(kept) or None


SETTINGS = (
    *experiment_settings(seed={"clears": ("x", "triple")}),
    Choice("method", "Repair by", "pivot", METHODS, help="How a cycle is turned into a ranking"),
    replace(pair_setting(None), label="Line to turn"),
    Real("x", "Customer", None, (-360, 360), shown=False, help="An angle in degrees; by default, on a cycle"),
    Whole("triple", "Slice", 0, (0, 10_000), shown=False, help="For d > 2, the cycle that the slice holds"),
    Placed(
        "turn",
        "Turned lines",
        None,
        _parse_turns,
        help="Pair numbers from 0, each followed by degrees: 0_40_3_-25",
        by_hand="The lines that you turned",
        carry=_carry_turns,
    ),
)
