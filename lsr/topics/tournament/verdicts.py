"""One customer, the verdicts there, and their repair."""

import math
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from lsr.checks import Array
from lsr.cycles import cyclic_mass, cyclic_triples, smallest_gap, triple_masses
from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Button, Drawing, Number, share
from lsr.figures.formats import degrees
from lsr.figures.memory import remembered
from lsr.figures.settings import Values
from lsr.plane import directions, sectors
from lsr.rankings import angles, pair_normals, rank
from lsr.topics.cafe.experiment import ERRORS_CODE, Experiment
from lsr.topics.cafe.letters import pair_names, spelled
from lsr.topics.tournament import repair
from lsr.topics.tournament.cost import affordable, error_numbers
from lsr.topics.tournament.lines import SlicedLines, Turns, sliced_lines
from lsr.tournament import EXACT_MAX_LABELS, is_cyclic, repair_ranks, tournament_of

TANGLE = {"k": 9, "n": 15, "eta": 0.35, "seed": 1}
_PLAIN = {"d": 2, "noise": "mallows", "w": None}
_BY_HAND = {"x": None, "turn": None, "triple": None}


@dataclass(frozen=True)
class TournamentPicture(Picture, script="tournament.js"):
    """`rows` are the true arrows, and `pair` is the line that can be turned, if any."""

    rows: Rows
    learned: Rows
    turns: Turns
    pair: int | None
    angle: float
    orders: dict[str, str]
    steps: list[repair.RepairFrame]
    code: list[str]
    flat: bool


@remembered
def _repaired_sectors(experiment: Experiment, triple: int, turns: Turns, method: str) -> dict[str, str]:
    """Each cyclic sector's repaired ranking, by its verdicts as hexadecimal bits."""
    lines = sliced_lines(experiment, triple, turns)
    flat = lines.normals @ lines.axes.T
    wins = sectors(flat).middles @ flat.T > 0
    wins = wins[is_cyclic(wins)]
    keys = [np.packbits(each).tobytes().hex() for each in wins]
    return dict(zip(keys, spelled(repair_ranks(wins, method)), strict=True))


def verdicts(settings: Values, turnable: bool = False, with_code: bool = False) -> Drawing:
    experiment, turns, pair = Experiment.of(settings), settings.turn or (), settings.pair or "AB"
    W, lines = experiment.weights, sliced_lines(experiment, settings.triple, turns)
    angle = lines.opening_angle if settings.x is None else math.radians(settings.x)
    x = directions(angle) @ lines.axes
    here = repair.repairs_of(tournament_of(lines.normals @ x > 0), rank(W, [x])[0], experiment)
    method = settings.method if settings.method in here.repairs else "pivot"
    looked_up = affordable(method, experiment.k) == method
    mass, among = _cyclic_share(experiment, lines, here.beats)
    counts = {f"reversed_{name}": len(each.reversed_arcs) for name, each in here.repairs.items()}
    count = counts[f"reversed_{method}"]
    fewest = f"fewest possible: {counts['reversed_exact']}" if "exact" in here.repairs else ""
    call = f'len(lsr.feedback_arc_set(beats, method="{method}", seed=0).reversed_arcs)'
    numbers = [
        share("cyclic_mass", f"Customers who meet a cycle{among}", mass, "exact", "cycle"),
        Number("reversed", "Verdicts reversed here", count, str(count), fewest, "cycle", code=call),
        *error_numbers(experiment, settings.triple, turns, method),
    ]
    picture = TournamentPicture(
        rows=W @ lines.axes.T,
        learned=lines.learned @ lines.axes.T,
        turns=turns,
        pair=pair_names(experiment.k).index(pair) if turnable or settings.pair or turns else None,
        angle=angle,
        orders=_repaired_sectors(experiment, settings.triple, turns, method) if looked_up else {},
        steps=list(here.frames(method)),
        code=repair.pseudocode(method) if with_code else [],
        flat=experiment.d == 2,
    )
    caption = _about_cycles(W, lines, mass)
    if method != settings.method:
        caption += f" Exact repair stops at {EXACT_MAX_LABELS} drinks, so the weighted pivot is used here."
    code = [
        experiment.code("normals"),
        *([f"normals = np.array({lines.normals.tolist()})  # turned by hand"] if turns else []),
        ERRORS_CODE.strip(),
        f"wins = normals @ {x.tolist()} > 0",
        "beats = np.zeros((len(W), len(W)), bool)",
        "beats[i, j], beats[j, i] = wins, ~wins",
    ]
    ranking = ", ".join(map(experiment.name, here.repairs[method].order))
    return Drawing(
        picture,
        numbers,
        caption,
        words={"cycle": _first_cycle(experiment, here.beats), "ranking": ranking, "among": among.strip()},
        facts={**counts, "wrong_arcs": here.wrong_arcs},
        buttons=_buttons(settings, lines, mass),
        chosen={"method": method, "pair": pair},
        code="\n".join(code),
        names=experiment.look["names"],
        axes=experiment.look["axes"] if lines.through is None else (),
    )


def _first_cycle(experiment: Experiment, beats: Array) -> str:
    """tournament.js says the same during a drag."""
    for i, j, last in permutations(range(len(beats)), 3):
        if beats[i, j] and beats[j, last] and beats[last, i]:
            a, b, c = map(experiment.name, (i, j, last))
            return f"{a} beats {b}, {b} beats {c}, and {c} beats {a}"
    return ""


def _cyclic_share(experiment: Experiment, lines: SlicedLines, beats: Array) -> tuple[float, str]:
    """Beyond the plane only one triple's share is known exactly, so that triple is named."""
    if experiment.d == 2:
        return cyclic_mass(lines.normals), ""
    if not len(triples := cyclic_triples(lines.normals)):
        return 0, ""
    arcs = beats[triples, np.roll(triples, -1, axis=1)]
    cyclic_here = arcs.all(axis=1) | ~arcs.any(axis=1)
    candidates = triples[cyclic_here] if cyclic_here.any() else triples
    sliced = candidates[(candidates == lines.through).all(axis=1)]
    chosen = (sliced if len(sliced) else candidates)[:1]
    return triple_masses(lines.normals, chosen)[0], f" among {repair.listed(experiment, chosen[0].tolist())}"


def _about_cycles(W: Array, lines: SlicedLines, mass: float) -> str:
    if len(W) == 2:
        return "There is no cycle: it takes three drinks to make one."
    if W.shape[1] > 2:
        if not mass:
            return "No three drinks form a cycle anywhere."
        in_slice = cyclic_mass(lines.normals @ lines.axes.T)
        return "The slice holds a cycle." if in_slice else "There are cycles, but none in this slice."
    truth = pair_normals(W)
    worst, gap = float(angles(lines.normals, truth).max()), smallest_gap(truth)
    sizes = f"The worst line is {degrees(worst)} off, and the gap between the closest true lines is {degrees(gap)}."
    if mass:
        return f"{sizes} So lines can swap places, and some have."
    if worst < gap / 2:
        return f"{sizes} Every line is off by under half the gap, so there is no cycle anywhere."
    return f"{sizes} That would allow a cycle, but these lines have none anywhere."


def _buttons(settings: Values, lines: SlicedLines, mass: float) -> list[Button]:
    buttons = [Button("Undo my turns", {"turn": None})]
    if lines.choices > 1:
        another = {**_BY_HAND, "triple": (settings.triple + 1) % lines.choices}
        buttons.append(Button("Slice through another cycle", another))
    if not mass or any(getattr(settings, name) != value for name, value in TANGLE.items()):
        buttons.append(Button(f"Show a tangle of {TANGLE['k']} labels", {**_BY_HAND, **_PLAIN, **TANGLE}))
    return buttons
