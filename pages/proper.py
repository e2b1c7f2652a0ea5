from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np
import streamlit as st

from lsr.learn.cone_program import solve_as_printed
from lsr.learn.cones import half_angle
from lsr.rankings import expected_kendall_distance, halfspace_error
from lsr.ui import jobs, page, settings
from lsr.ui.charts import charts
from lsr.ui.controls import Controls
from lsr.ui.experiment import Experiment, experiment_controls, learned_normals, parse_rows
from lsr.ui.figure import Number, degrees, figure, percent
from lsr.ui.views import proper as view

T = TypeVar("T")
VIEWS = {"cones": "The cones", "ellipsoid": "Ellipsoid method", "literal": "Taken literally"}
LEADS = {
    "cones": "Each pair asks that the difference of its two rows lie in a cone round its learned normal; φ "
    "sets the width. **Slide φ, or drag the rows to satisfy the cones yourself.**",
    "ellipsoid": "The paper traps all matrices that fit the cones in an ellipsoid, and shrinks it until its "
    "centre is one of them. **Press Play, then narrow the cones with φ.**",
    "literal": "As printed, the program is always solved by W = 0, however narrow φ makes the cones. "
    "**Slide φ up until a real matrix fits.**",
}
QUICK_ELLIPSOID_SIZE = 200  # k·d


def show_cones(
    experiment: Experiment, hand: tuple[float, ...] | None, *stages: Callable[[], view.Study]
) -> None:
    """The first stage is drawn before the last is computed, since the chart takes many more solves."""
    k, d, known = experiment.k, experiment.d, stages[0]()
    solution, state = known.solution, known.status.partition(":")[0]
    rows = known.shown if hand is None else np.reshape(hand, (k, d))
    error = expected_kendall_distance(experiment.weights, rows)
    before = halfspace_error(experiment.weights, learned_normals(experiment))
    stand_in = "the nearest matrix" if known.smallest else "a least-squares guess"
    whose = "your matrix" if hand else "the matrix" if solution else stand_in
    took = f"in {solution.seconds * 1000:,.0f} ms" if solution else ""
    page.facts(proper=error, halfspaces=before)
    left, right = st.columns([2.2, 1])
    with left:
        numbers = [
            Number("Solver", state, took, "wrong" * (state in ("infeasible", "relaxed"))),
            width_of(known.phi),
            Number("Error of the halfspaces", percent(before), "exact", "improper"),
            Number(f"Error of {whose}", percent(error), "exact", "proper"),
            Number("Numbers stored", f"{k * (k - 1) // 2 * d:,} → {k * d:,}"),
        ]
        figure("proper", view.cones(experiment, rows, known.phi), numbers=numbers)
    with right:
        known = stages[-1]()
        least = (
            f"{view.rounded_up(known.smallest):.3g}"
            if known.smallest
            else "none below 1"
            if known.progress == 1
            else "…"
        )
        numbers = [Number("Smallest feasible φ", least, "", "wrong")]
        charts("phi", view.error_chart(experiment, known), numbers=numbers, height=0.9)
    if solution and solution.relaxed:
        st.info(f"The program was {solution.status}.")


def width_of(phi: float) -> Number:
    return Number(f"φ: cones of ±{degrees(half_angle(phi))}", f"{phi:.3g}")


def show_ellipsoid(experiment: Experiment, phi: float, run: view.Run) -> None:
    numbers = [
        Number("Cuts", f"{run.cuts:,}", run.outcome, "wrong" * (run.outcome == "infeasible")),
        width_of(phi),
        Number("Dimensions searched, k·d", str(experiment.k * experiment.d)),
    ]
    if run.error is not None:
        numbers.append(Number("Error of the last centre", percent(run.error), "exact", "joint"))
    picture = {"k": experiment.k, "halfAngle": half_angle(phi), "steps": run.frames, "code": view.PSEUDOCODE}
    figure("ellipsoid", picture, numbers=numbers)


def show_literal(experiment: Experiment, known: view.Study) -> None:
    printed = solve_as_printed(learned_normals(experiment), known.phi)
    size = float(np.linalg.norm(printed.weights))
    page.facts(
        size=size, called_optimal=printed.status.startswith("optimal"), feasible=known.solution is not None
    )
    figure(
        "literal",
        {
            "printed": np.nan_to_num(printed.weights[:, :2]),
            "fixed": known.shown[:, :2] if known.solution else None,
            "flat": experiment.d == 2,
        },
        numbers=[
            Number("As printed, the solver says", printed.status.replace("_", ", ")),
            Number("The size of its answer, ‖W‖", f"{size:.2g}", "", "wrong" * (size < 1e-2)),
            Number("With the scale fixed, it says", known.status.partition(":")[0], "", "proper"),
            width_of(known.phi),
        ],
    )


def on_request(
    identity: Hashable, work: Callable[[], Iterator[T]], meanwhile: T, draw: Callable[[T], None]
) -> None:
    """A large solve waits for a button, and then shows each stage as it ends."""
    if st.session_state.get("asked") != identity:
        label = f"Solve (a large program: each stage may take up to {view.TIME_LIMIT} s)"
        st.button(label, type="primary", on_click=st.session_state.update, kwargs={"asked": identity})
        return draw(meanwhile)
    job = jobs.job("proper", identity, work)
    return jobs.watch(
        job,
        lambda: draw(job.results[-1] if job.results else meanwhile),
        lambda: (
            getattr(job.results[-1], "progress", 0.5) if job.results else 0.05,
            f"Solving, {job.seconds:.0f} s so far",
        ),
        above=True,
    )


page.lead(LEADS[settings.choice("view", "cones", VIEWS)])
experiment = experiment_controls(clears=["rows"])
with Controls("proper") as row:
    tab = row.tabs("view", "View", "cones", VIEWS, clears=["phi", "rows"])
    solver = "ellipsoid" if tab == "ellipsoid" else "clarabel"
    if tab == "cones":
        solver = row.menu("solver", "Solver", solver, view.SOLVERS, clears=["rows"])
    quick = experiment.solves_quickly and (
        solver == "clarabel" or experiment.k * experiment.d <= QUICK_ELLIPSOID_SIZE
    )
    default = (view.answer(experiment, None, "clarabel") if quick else view.unsolved(experiment, None)).phi
    if quick and tab == "literal":
        default = (view.smallest(experiment) or default) / 4
    if quick and settings.view().get("phi") == "smallest":
        least = view.smallest(experiment)
        settings.pin({"phi": least and view.rounded_up(least)})
    shown_phi = row.real("phi", "Width φ", default, view.PHIS, clears=["rows"])
    phi = shown_phi if "phi" in settings.view() or tab != "cones" else None
    hand = settings.read("rows", None, lambda text: parse_rows(text, experiment.k, experiment.d))
    if quick:
        row.button("Just feasible", {"phi": "smallest", "rows": None})
    if "phi" in settings.view() or hand:
        row.button("Reset", {"phi": None, "rows": None})

identity, study = (experiment, tab, phi, solver), partial(view.study, experiment, phi, solver)
if quick and tab == "ellipsoid":
    show_ellipsoid(experiment, shown_phi, view.quick_ellipsoid_run(experiment, shown_phi))
elif quick and tab == "literal":
    show_literal(experiment, view.answer(experiment, phi, solver))
elif quick:
    show_cones(experiment, hand, lambda: next(study()), lambda: list(study())[-1])
elif tab == "ellipsoid":
    work, start = (
        partial(view.ellipsoid_run, experiment, shown_phi),
        view.first_ellipsoid(experiment, shown_phi),
    )
    with st.container():
        on_request(identity, work, start, partial(show_ellipsoid, experiment, shown_phi))
else:
    if tab == "literal":
        st.info("The printed program is run only at smaller k and d. It collapses alike at any size.")
    on_request(
        identity,
        study,
        view.unsolved(experiment, phi),
        lambda known: show_cones(experiment, hand, lambda: known),
    )

page.prose("""
    ### One cone for each pair
    The halfspaces give a unit normal v for each pair. The paper's
    program (1) looks for one matrix whose row differences all point nearly along them:
""")
st.latex(
    r"(W_i - W_j)\cdot v_{ij} \;\ge\; (1-\varphi)\,\lVert W_i - W_j\rVert"
    r"\quad\text{for all } i<j, \qquad \lVert W\rVert_F \le 1",
    width=820,
)
page.prose("""
    Each constraint is a cone of half-angle arccos(1 − φ), so this is a second-order cone program, and
    convex. If φ is too small, no matrix fits. If it is too large, a matrix can be inside every cone and
    still be poor: the ellipsoid method, which stops at the first such matrix, shows it. We ask Clarabel for
    the best fit inside the cones. That often beats the halfspaces that it was given, because each row takes
    part in k − 1 pairs, and their errors partly cancel.

    ### Why not as printed?
    Put W = 0 into the constraints, and each reads 0 ≥ 0. So the zero matrix is feasible for every φ, and
    ranks nothing. When φ is too small it is *all* that is feasible, and a solver returns it, up to
    rounding, as "optimal". The paper's proof finds a point well inside the cones, so its theorem stands. A
    program needs more care: we keep every row difference away from zero, rescale afterwards, and check each
    angle again.
""")
if tab == "literal" and quick:
    calls = f"""
        from lsr.learn.cone_program import solve_as_printed

        printed = solve_as_printed(normals, phi={phi})
        print(printed.status, "with size", np.linalg.norm(printed.weights))
    """
else:
    calls = f"""
        try:
            result = lsr.compress(normals, phi={phi}, solver="{solver}")
            print("error", lsr.expected_kendall_distance(W, result.weights))
        except lsr.Infeasible:
            print("infeasible at", {shown_phi})
    """
if hand and tab == "cones":
    calls = f'print("error", lsr.expected_kendall_distance(W, np.reshape({list(hand)}, W.shape)))'
page.show_code(experiment.code(), "normals = lsr.learn_halfspaces(data.X, data.ranks)", calls)
