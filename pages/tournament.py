import math

import streamlit as st

from lsr.tournament import EXACT_MAX_LABELS
from lsr.ui import page, settings
from lsr.ui.controls import Controls
from lsr.ui.experiment import Experiment, experiment_controls
from lsr.ui.figure import Number, bound, figure, interval, letter, percent
from lsr.ui.views import tournament as view

BY_HAND = {"x": None, "turn": None, "triple": None}
TANGLED = Experiment(k=9, n=15, eta=0.35, seed=1)

page.lead(
    "At a point x each pair's halfspace names a winner, and the arcs may form a cycle. "
    "**Drag x, play the repair, or click an arc to flip it.**"
)
experiment = experiment_controls(clears=list(BY_HAND))
names = experiment.pair_names
triple = settings.integer("triple", 0, 0, 10_000)
turns: view.Turns = settings.read("turn", (), lambda text: view.parse_turns(text, len(names)))
scene = view.scene(experiment, triple, turns)
angle = math.radians(
    settings.real("x", math.degrees(0.5 if scene.opening_angle is None else scene.opening_angle), -360, 360)
)
probe = view.probe(experiment, scene, angle)

with Controls("tournament") as row:
    method = settings.choice("method", "pivot", view.METHODS)
    if method not in probe.repairs:
        method = "pivot"
        limit = f"Exact repair handles cycles among at most {EXACT_MAX_LABELS} labels"
        settings.correct("method", None, f"{limit}, so the weighted pivot is used here.")
    row.show_menu("method", "Repair", method, view.METHODS)
    pair = row.menu("pair", "Halfspace to turn", names[0], dict(zip(names, names, strict=True)))
    if experiment.d > 2 and len(scene.triples) > 1:
        row.button("Slice through another cycle", {**BY_HAND, "triple": (triple + 1) % len(scene.triples)})
    if turns:
        row.button("Undo my turns", {"turn": None})
    if scene.cyclic_mass == 0:
        row.button("Use settings that have a cycle", {**BY_HAND, "pair": None, **vars(Experiment())})
    elif experiment != TANGLED:
        row.button(f"Show a tangle of {TANGLED.k} labels", {**BY_HAND, "pair": None, **vars(TANGLED)})

if experiment.k == 2:
    no_cycle = "There is no cycle: it takes three labels to make one."
else:
    no_cycle = "No cycle anywhere: no boundary has strayed far enough past another to cause one."
epsilon, error, error_method, orders = view.everywhere(experiment, triple, turns, method)
reversed_here = len(probe.repairs[method].reversed_arcs)
fewest = f"fewest possible: {len(probe.repairs['exact'].reversed_arcs)}" if "exact" in probe.repairs else ""
if experiment.d == 2 or not len(scene.triples):
    where, cyclic = "", "Chance that x lands on a cycle"
else:
    labels = "".join(map(letter, scene.triples[triple % len(scene.triples)]))
    where, cyclic = f"A slice through a cycle of {labels}", f"Chance that {labels} is a cycle at x"
page.facts(cyclic_mass=scene.cyclic_mass, reversed=reversed_here, halfspaces=epsilon, repaired=error.value)
page.facts(**{f"reversed_{name}": len(repair.reversed_arcs) for name, repair in probe.repairs.items()})
figure(
    "tournament",
    {
        "k": experiment.k,
        "rows": experiment.weights @ scene.axes.T,
        "learned": scene.learned @ scene.axes.T,
        "turns": turns,
        "pair": names.index(pair),
        "angle": angle,
        "orders": orders,
        "steps": list(view.steps(probe, method)),
        "code": view.pseudocode(method),
        "flat": experiment.d == 2,
        "title": where or f"The plane of x{experiment.slice_note}",
        "noCycle": no_cycle,
    },
    numbers=[
        Number(cyclic, percent(scene.cyclic_mass), "exact", "cycle"),
        Number("Arcs reversed at x", str(reversed_here), fewest, "wrong"),
        Number("Error of the halfspaces, ε′", percent(epsilon), "exact"),
        Number(
            f"Error after repair{' by pivots' * (error_method != method)}",
            percent(error.value),
            interval(error),
            "improper",
        ),
        bound("Theorem 3's bound, 4ε′", 4 * epsilon, colour=""),
    ],
)

table = [
    f"| {view.METHODS[name]} | {''.join(map(letter, repair.order))} "
    f"| {len(repair.reversed_arcs)} | {probe.pairs_wrong(name)} |"
    for name, repair in probe.repairs.items()
]
page.prose("### The four methods at this x")
st.markdown(
    "\n".join(["| Method | Ranking | Arcs reversed | Pairs unlike the truth |", "|---|---|---|---|", *table])
)
page.prose(f"""
    Reversing the fewest arcs is the *feedback arc set* problem, which is NP-hard; the exact method stops at
    {EXACT_MAX_LABELS} labels. The weighted pivot never reverses more than 3 times the fewest (Lemma 7). The
    random pivot promises that only on average.

    ### Why repair cannot cost much
    The halfspaces get a share ε′ of the arcs wrong; at this x they get {probe.wrong_arcs}. Reversing just
    those would give the true ranking, so the best repair reverses no more, and the weighted pivot at most
    three times as many. Wrong arcs and reversed arcs together make at most ε′ + 3ε′ (Theorem 3).

    ### Where cycles come from
    In the plane, a cycle needs two learned boundaries to have swapped places. Once the errors are
    smaller than the gaps between the true boundaries, none can, and cycles vanish altogether: raise N
    to see it. More labels crowd the boundaries and bring them back. For d > 2 cycles never quite vanish,
    but they are so thin that this page has to construct a point on one.
""")
by_hand = f"np.array({scene.normals.tolist()})  # turned by hand"
page.show_code(
    experiment.code(),
    f"""
    from lsr.rankings import halfspace_error
    from lsr.tournament import tournament_of

    normals = {by_hand if turns else "lsr.learn_halfspaces(data.X, data.ranks)"}
    x = np.array({probe.x.tolist()})
    repair = lsr.feedback_arc_set(tournament_of(normals @ x > 0), method="{method}", seed=0)
    print("order", repair.order, "arcs reversed", len(repair.reversed_arcs))
    print("halfspace error", halfspace_error(W, normals))
    """,
)
