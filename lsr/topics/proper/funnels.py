"""The cone program as a puzzle: rows to place by hand, beside the solver's answer as φ varies."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Progress
from lsr.figures.drawing import Button, Drawing, Number, Untyped, share
from lsr.figures.memory import remembered
from lsr.figures.request import View
from lsr.figures.settings import Choice, Values
from lsr.learn.cones import Deadline, half_angle, incidence, phi_of
from lsr.learn.solvers import NARROWEST, ConeProgram
from lsr.plane import directions
from lsr.rankings import angles, halfspace_error, pair_normals
from lsr.topics.cafe.experiment import (
    ERRORS_CODE,
    LARGEST_ELLIPSOID,
    SOLVE_SECONDS,
    Experiment,
    experiment_settings,
    learned_normals,
)
from lsr.topics.proper import program as solving
from lsr.topics.proper.routes import SEEDS, errors_at, gain_number

SOLVERS = {"clarabel": "Best fit (ours)", "ellipsoid": "First fit (the paper's)"}
ELLIPSOID_CURVE_SIZE = 60  # k·d; beyond it one run is quick, but a whole curve is not
TOLERANCE = 1 + 1e-9  # the same as in web/draw/cones.js


def funnels(settings: Values) -> Iterator[Drawing]:
    """The answer first, then its surroundings, which take many more solves."""
    experiment, solver = Experiment.of(settings), settings.solver
    remark = ""
    if solver == "ellipsoid" and experiment.k * experiment.d > LARGEST_ELLIPSOID:
        solver, remark = (
            "clarabel",
            f"{replace(experiment, route='paper').unsolved_reason} Our best fit is shown.",
        )
    found = solving.answer(experiment, solving.given_phi(experiment, settings.phi), solver)
    if settings.phi is None and found.state == "solved" and solving.any_phi_works(experiment):
        found = replace(found, phi=max(found.phi, solving.VISIBLE_PHI))
    drawing = _drawing(experiment, settings, found, solver, remark)
    yield replace(drawing, progress=Progress(0.2, "Finding the smallest φ"))
    least = solving.smallest(experiment)
    if found.state == "infeasible" and least and least > found.phi:
        nearest = solving.answer(experiment, least, "clarabel").weights
        drawing = _drawing(experiment, settings, replace(found, weights=nearest), solver, remark)
    drawing = replace(drawing, numbers=[*drawing.numbers, _smallest_number(experiment, least)])
    yield replace(drawing, progress=Progress(0.4, "Trying other values of φ"))
    drawing = replace(drawing, charts=[_chart(experiment, found, least, _curves(experiment))])
    if found.state == "solved" and settings.phi is None:
        others = []
        for seed in range(SEEDS):
            yield replace(drawing, progress=Progress(0.6 + 0.4 * seed / SEEDS, "Trying other seeds"))
            others.append(errors_at(replace(experiment, seed=seed), solver))
        own = drawing.values["proper"] / (drawing.values["halfspaces"] or np.nan)
        usual = gain_number("usual", "", others, "")
        caption = (
            f"{drawing.caption} Its error is {own:.2f} times the halfspaces' in this draw; over {SEEDS} seeds the "
            f"median is {usual.value:.2f} ({usual.note})."
        )
        if np.isfinite(own + usual.value):
            drawing = replace(drawing, caption=caption, facts={**drawing.facts, "usual_ratio": usual.value})
    yield drawing


def _drawing(
    experiment: Experiment, settings: Values, found: solving.Answer, solver: str, remark: str
) -> Drawing:
    W, normals, allowed = experiment.weights, learned_normals(experiment), half_angle(found.phi)
    if settings.rows is None:
        rows = _puzzle(found.weights, normals)
    else:
        rows = found.weights.copy()
        if settings.rows != "solved":
            rows[:, :2] = np.reshape(settings.rows, (-1, 2))
    missed = int((angles(incidence(len(W)) @ rows, normals) > allowed * TOLERANCE).sum())
    error = halfspace_error(W, pair_normals(found.weights))
    whose = {"clarabel": "our best fit", "ellipsoid": "the paper's first fit"}[solver]
    asked = None if settings.phi is None else found.phi
    code = f'lsr.expected_kendall_distance(W, lsr.compress(normals, phi={asked}, solver="{solver}").weights)'
    if found.state == "infeasible":
        result = Number("proper", "Error of the solver's matrix", np.nan, "none", "infeasible", "wrong")
    else:
        note = whose if found.state == "solved" else "relaxed, by us"
        result = share("proper", "Error of the solver's matrix", error, note, "proper", code)
    numbers = [
        Number("missed", "Your rows miss", missed, str(missed), f"of {len(normals)} funnels", "wrong"),
        share("yours", "Error of your rows", halfspace_error(W, pair_normals(rows))),
        result,
        share(
            "halfspaces",
            "Error of the halfspaces",
            halfspace_error(W, normals),
            colour="improper",
            code="errors.mean()",
        ),
        solving.width_number(found.phi, settings.phi),
    ]
    picture = {"k": len(W), "halfAngle": allowed, "rows": rows, "normals": normals, "truth": W}
    buttons = [
        Button("Start again", {"rows": None}) if settings.rows else None,
        None if settings.rows == "solved" else Button("Let the solver place them", {"rows": "solved"}),
        solving.JUST_FEASIBLE,
        None if settings.phi is None else Button("Automatic φ", {"phi": None}),
    ]
    return Drawing(
        Untyped("proper/funnels", picture),
        numbers,
        remark or _verdict(experiment, found, solver),
        charts=[_chart(experiment, found)],
        facts={"solved": found.state == "solved"},
        buttons=[button for button in buttons if button],
        chosen={"phi": solving.shown_phi(found.phi, settings.phi), "solver": solver},
        code=experiment.code("normals") + ERRORS_CODE,
        **experiment.look,
    )


def _verdict(experiment: Experiment, found: solving.Answer, solver: str) -> str:
    if found.state == "relaxed":
        return f"No matrix was found: {found.reason}. We then drop the funnels and take the nearest matrix."
    if found.state == "infeasible" and solver == "ellipsoid":
        return "The ellipsoid method finds no matrix that fits funnels this narrow."
    if found.state == "infeasible":
        return "No matrix with distinct rows fits funnels this narrow, so the puzzle has no solution."
    if solving.any_phi_works(experiment):
        return "These few halfspaces are exactly those of a matrix, so any φ works."
    return "The solver found a matrix that fits every funnel."


def _puzzle(W: Array, normals: Array) -> Array:
    """The matrix with its first row moved to a free place on the rim, from which it misses most."""
    places = np.linalg.norm(W[:, :2], axis=1).max() * directions(np.arange(16) * np.pi / 8)

    def merit(place: Array) -> float:
        worst = angles(np.append(place, W[0, 2:]) - W[1:], normals[: len(W) - 1]).max()
        return float(worst + np.linalg.norm(place - W[1:, :2], axis=1).min())

    moved = W.copy()
    moved[0, :2] = max([*places, *(1.3 * places)], key=merit)
    return moved


def _smallest_number(experiment: Experiment, least: float | None) -> Number:
    value, text = np.nan if least is None else least, "none" if least is None else f"{least:.3g}"
    if solving.any_phi_works(experiment):
        value, text = 0, "any"
    elif least and least < 1.1 * phi_of(NARROWEST):
        text = f"≤ {text}"  # no narrower funnel is tried
    return Number("smallest", "Smallest feasible φ", value, text, colour="wrong")


@remembered
def _curves(experiment: Experiment) -> tuple[Series, ...]:
    if (least := solving.smallest(experiment)) is None:
        return ()
    program = ConeProgram(learned_normals(experiment), None, Deadline(SOLVE_SECONDS))
    least = solving.VISIBLE_PHI / 15 if solving.any_phi_works(experiment) else least
    phis = [phi for phi in least * np.array([100, 15, 4, 1.6, 1]) if phi < 0.99] or [least]

    def errors(matrices: Iterator[Array | None]) -> list[float]:
        return [
            np.nan if W is None else halfspace_error(experiment.weights, pair_normals(W)) for W in matrices
        ]

    curves = [Series("best fit", phis, errors(program.while_narrowing(phis)), "both", "proper")]
    if experiment.k * experiment.d <= ELLIPSOID_CURVE_SIZE:
        first = errors(map(program.by_ellipsoid, phis))
        curves.append(Series("first fit", phis, first, "both", "joint", symbol="square"))
    return tuple(curves)


def _chart(
    experiment: Experiment, found: solving.Answer, least: float | None = None, curves: tuple[Series, ...] = ()
) -> Chart:
    W, least = experiment.weights, None if solving.any_phi_works(experiment) else least
    before = halfspace_error(W, learned_normals(experiment))
    series = [
        *curves,
        Series("halfspaces", y=[before], mark="rule", colour="improper", dash=(6, 4)),
        Series("this φ", x=[found.phi], mark="rule"),
    ]
    if least:
        series.append(Series("smallest φ", x=[least], mark="rule", colour="wrong", dash=(3, 3)))
    if found.state == "solved":
        error = halfspace_error(W, pair_normals(found.weights))
        series.append(Series("", [found.phi], [error], "dots", symbol="diamond"))
    centre = least or found.phi / 12
    low, high = min(centre / 3, found.phi / 1.3), max(min(centre * 150, 1), found.phi * 1.3)
    across = Axis("Tolerance φ", log=True, low=low, high=high)
    return Chart("The solver's error as φ loosens", across, Axis("Error", low=0, unit="%"), series)


_SETTINGS = (
    *experiment_settings(),
    Choice(
        "solver",
        "Solver",
        lambda settings: Experiment.of(settings).solver,
        SOLVERS,
        place="more",
        help="Which matrix inside the funnels is returned; by default, as the route has it",
    ),
    solving.PHI,
    solving.ROWS,
)
FUNNELS = View("Fit the pairs", funnels, _SETTINGS)
