"""The tournament at one point of a plane, and what repairing it costs."""

import math
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.cycles import (
    cyclic_mass,
    cyclic_triples,
    most_tangled_angle,
    repaired_error,
    slice_through_cycle,
    smallest_gap,
    triple_masses,
)
from lsr.figures.drawing import Button, Drawing, Number, Untyped, bound, estimated, share
from lsr.figures.formats import degrees
from lsr.figures.memory import remembered
from lsr.figures.request import Topic, View
from lsr.figures.settings import Choice, Placed, Real, Values, Whole, as_text, parse_numbers
from lsr.geometry.estimate import Estimate
from lsr.plane import directions, sectors, turn_within
from lsr.rankings import angles, halfspace_error, pair_normals, rank
from lsr.topics.cafe.experiment import (
    CAFE_OPENING,
    ERRORS_CODE,
    Experiment,
    experiment_settings,
    learned_normals,
    pair_setting,
)
from lsr.topics.cafe.letters import letter, pair_names, spelled
from lsr.topics.tournament import repair
from lsr.tournament import EXACT_MAX_LABELS, is_cyclic, repair_ranks, tournament_of

# Exact repair of every sector is affordable only while the cycles stay this small.
EXACT_EVERYWHERE = 12
_PLAIN = {"d": 2, "noise": "mallows", "w": None}
TANGLE = {"k": 9, "n": 15, "eta": 0.35, "seed": 1}
_BY_HAND = {"x": None, "turn": None, "triple": None}
Turns = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Scene:
    """The halfspaces, as learned and as turned by hand, and the plane that shows them.

    For d > 2 that plane goes through a cycle of `through`, which is one of `choices` triples.
    """

    learned: Array
    normals: Array
    axes: Array
    opening_angle: float
    through: Array | None = None
    choices: int = 0


@remembered
def _scene(experiment: Experiment, triple: int, turns: Turns) -> Scene:
    learned = learned_normals(experiment)
    scene = Scene(learned, learned, np.eye(2, experiment.d), 0.5)
    if experiment.d == 2:
        scene = replace(scene, opening_angle=most_tangled_angle(learned) or 0.5)
    elif len(triples := cyclic_triples(learned)):
        through = triples[triple % len(triples)]
        scene = Scene(learned, learned, slice_through_cycle(learned, through), 0, through, len(triples))
    radians = np.zeros(len(learned))
    for pair, angle in turns:
        radians[pair] = np.radians(angle)
    return replace(scene, normals=turn_within(learned, scene.axes, radians))


@remembered
def _everywhere(
    experiment: Experiment, triple: int, turns: Turns, method: str
) -> tuple[Estimate, dict[str, str]]:
    """The error after repair, and each cyclic sector's repaired ranking by the `_key` of its outcomes."""
    scene = _scene(experiment, triple, turns)
    flat = scene.normals @ scene.axes.T
    wins = sectors(flat).middles @ flat.T > 0
    wins = wins[is_cyclic(wins)]
    orders = dict(zip(map(_key, wins), spelled(repair_ranks(wins, method)), strict=True))
    return repaired_error(experiment.weights, scene.normals, method), orders


def _key(outcomes: Array) -> str:
    return np.packbits(outcomes).tobytes().hex()


def tournament(settings: Values) -> Drawing:
    experiment, turns = Experiment.of(settings), settings.turn or ()
    W, scene = experiment.weights, _scene(experiment, settings.triple, turns)
    angle = scene.opening_angle if settings.x is None else math.radians(settings.x)
    x = directions(angle) @ scene.axes
    probe = repair.probe(tournament_of(scene.normals @ x > 0), rank(W, [x])[0])
    method = settings.method if settings.method in probe.repairs else "pivot"
    overall = "pivot" if method == "exact" and experiment.k > EXACT_EVERYWHERE else method
    error, orders = _everywhere(experiment, settings.triple, turns, overall)
    epsilon, cyclic = halfspace_error(W, scene.normals), _cyclic_number(scene, probe.beats)
    fewest = (
        f"fewest possible: {len(probe.repairs['exact'].reversed_arcs)}" if "exact" in probe.repairs else ""
    )
    count = len(probe.repairs[method].reversed_arcs)
    call = f'lsr.feedback_arc_set(beats, method="{method}", seed=0)'
    numbers = [
        cyclic,
        Number(
            "reversed",
            "Arcs reversed at x",
            count,
            str(count),
            fewest,
            "wrong",
            code=f"len({call}.reversed_arcs)",
        ),
        share(
            "halfspaces",
            "Error of the halfspaces, ε′",
            epsilon,
            "turned by hand" if turns else "exact",
            code="errors.mean()",
        ),
        estimated(
            "repaired", f"Error after repair{'' if overall == method else ' by pivots'}", error, "improper"
        ),
        _guarantee(overall, epsilon),
    ]
    where = "" if scene.through is None else f"A slice through the learned cycle of {_word(scene.through)}"
    picture = {
        "k": experiment.k,
        "rows": W @ scene.axes.T,
        "learned": scene.learned @ scene.axes.T,
        "turns": turns,
        "pair": pair_names(experiment.k).index(settings.pair),
        "angle": angle,
        "orders": orders if overall == method else {},
        "steps": list(repair.steps(probe, method)),
        "code": repair.pseudocode(method),
        "flat": experiment.d == 2,
        "title": where or f"The plane of x{experiment.slice_note}",
        "methods": probe.table(),
    }
    caption = _about_cycles(W, scene, cyclic.value)
    if method != settings.method:
        caption += f" Exact repair stops at {EXACT_MAX_LABELS} labels, so the weighted pivot is used here."
    code = [
        experiment.code("normals"),
        *([f"normals = np.array({scene.normals.tolist()})  # turned by hand"] if turns else []),
        ERRORS_CODE.strip(),
        f"wins = normals @ {x.tolist()} > 0",
        "beats = np.zeros((len(W), len(W)), bool)",
        "beats[i, j], beats[j, i] = wins, ~wins",
    ]
    reversals = {f"reversed_{name}": len(each.reversed_arcs) for name, each in probe.repairs.items()}
    return Drawing(
        Untyped("tournament/tournament", picture),
        numbers,
        caption,
        facts={**reversals, "wrong_arcs": probe.wrong_arcs},
        buttons=_buttons(settings, scene, cyclic.value),
        chosen={"method": method},
        code="\n".join(code),
        names=experiment.look["names"],
        axes=() if where else experiment.look["axes"],
    )


def _word(labels: Array) -> str:
    return "".join(map(letter, labels))


def _cyclic_number(scene: Scene, beats: Array) -> Number:
    """Beyond the plane only one triple's chance is known exactly: by preference, one that is a cycle at x."""
    label, mass = "Chance that x lands on a cycle", 0.0
    if scene.axes.shape[1] == 2:
        mass = cyclic_mass(scene.normals)
    elif len(triples := cyclic_triples(scene.normals)):
        arcs = beats[triples, np.roll(triples, -1, axis=1)]
        at_x, sliced = arcs.all(axis=1) | ~arcs.any(axis=1), (triples == scene.through).all(axis=1)
        triple = triples[(2 * at_x + sliced).argmax()]
        label, mass = f"Chance that {_word(triple)} is a cycle", triple_masses(scene.normals, triple[None])[0]
    return share("cyclic_mass", label, mass, "exact", "cycle")


def _guarantee(method: str, epsilon: float) -> Number:
    if method == "kwiksort":
        return share("bound", "4ε′", 4 * epsilon, "a bound only on average over pivots")
    whose = "Our bound for this method" if method == "wins" else "Theorem 3's bound"
    return bound("bound", f"{whose}, 4ε′", 4 * epsilon, on="repaired", colour="")


def _about_cycles(W: Array, scene: Scene, mass: float) -> str:
    if len(W) == 2:
        return "There is no cycle: it takes three labels to make one."
    if W.shape[1] > 2:
        if not mass:
            return "No three labels form a cycle anywhere."
        flat = scene.normals @ scene.axes.T
        return (
            "The slice holds a cycle." if cyclic_mass(flat) else "There are cycles, but none in this slice."
        )
    truth = pair_normals(W)
    worst, gap = float(angles(scene.normals, truth).max()), smallest_gap(truth)
    sizes = f"The worst boundary is {degrees(worst)} off, and the closest true ones are {degrees(gap)} apart."
    if mass:
        return f"{sizes} That is at least half the gap, so boundaries can swap places, and some have."
    if worst < gap / 2:
        return (
            f"{sizes} That is under half the gap, so no two can swap places, and there is no cycle anywhere."
        )
    return f"{sizes} That would allow a cycle, but this draw has none anywhere."


def _buttons(settings: Values, scene: Scene, mass: float) -> list[Button]:
    buttons = []
    if scene.choices > 1:
        another = {**_BY_HAND, "triple": (settings.triple + 1) % scene.choices}
        buttons.append(Button("Slice through another cycle", another))
    if settings.turn:
        buttons.append(Button("Undo my turns", {"turn": None}))
    if not mass or any(getattr(settings, name) != value for name, value in TANGLE.items()):
        buttons.append(Button(f"Show a tangle of {TANGLE['k']} labels", {**_BY_HAND, **_PLAIN, **TANGLE}))
    return buttons


def _parse_turns(text: str, settings: Values) -> Turns:
    numbers, count = parse_numbers(text), math.comb(settings.k, 2)
    if len(numbers) % 2 or any(pair not in range(count) for pair in numbers[::2]):
        raise ValueError(f"it needs pair numbers below {count}, each followed by degrees")
    return tuple(zip(map(int, numbers[::2]), numbers[1::2], strict=True))


def _carry_turns(_text: str, before: Values, now: Values) -> str | None:
    """A pair keeps its turn for as long as both of its labels exist, though its number changes with k."""
    old, new = pair_names(before.k), pair_names(now.k)
    kept = [(new.index(old[pair]), turn) for pair, turn in before.turn or () if old[pair] in new]
    return as_text(kept) or None


_SETTINGS = (
    *experiment_settings(seed={"clears": ("x", "triple")}),
    Choice(
        "method", "Repair", "pivot", repair.METHODS, place="more", help="How a cycle is turned into a ranking"
    ),
    replace(pair_setting("AB"), label="Boundary to turn"),
    Real(
        "x",
        "The point x",
        None,
        (-360, 360),
        shown=False,
        help="Its angle in degrees; by default, on a cycle",
    ),
    Whole(
        "triple", "Slice", 0, (0, 10_000), shown=False, help="For d > 2, which cycle the slice goes through"
    ),
    Placed(
        "turn",
        "Turned boundaries",
        None,
        _parse_turns,
        help="Pair numbers from 0, each followed by degrees: 0_40_3_-25",
        by_hand="The boundaries that you turned",
        carry=_carry_turns,
    ),
)
TOPIC = Topic({"repair": View("A cycle and its repair", tournament, _SETTINGS)}, opening=CAFE_OPENING)
