"""The cone program as a puzzle: arrows to place by hand, beside the solver's answer as φ varies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from lsr.checks import Array
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.contract import Picture, Progress, Rows
from lsr.figures.drawing import Button, Drawing, Number, share
from lsr.figures.formats import degrees, percent
from lsr.figures.memory import remembered
from lsr.figures.settings import Choice, Values, Whole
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
TOLERANCE = 1 + 1e-9  # the same as in funnel-marks.js
CLEAREST_MISS = np.pi / 4  # beyond the funnel; a line that is turned right round looks the same


@dataclass(frozen=True)
class FunnelsPicture(Picture, script="funnels.js"):
    """`rows` are the reader's arrows. The picture of one pair shows the first drink and its `partner`.

    The picture of all shows the funnels of the drink that `moved` last. `longest` is the longest arrow at the start.
    """

    rows: Rows
    normals: Rows
    truth: Rows
    half_angle: float
    partner: int
    moved: int
    longest: float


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
            yield replace(drawing, progress=Progress(0.6 + 0.4 * seed / SEEDS, "Trying other customers"))
            others.append(errors_at(replace(experiment, seed=seed), solver))
        own = drawing.values["proper"] / (drawing.values["halfspaces"] or np.nan)
        usual = gain_number("usual", "", others, "")
        caption = (
            f"{drawing.caption} Their error is {own:.2f} times the lines' here. Over {SEEDS} other sets of customers "
            f"the median is {usual.value:.2f} ({usual.note})."
        )
        if np.isfinite(own + usual.value):
            drawing = replace(drawing, caption=caption, facts={**drawing.facts, "usual_ratio": usual.value})
    yield drawing


def _drawing(
    experiment: Experiment, settings: Values, found: solving.Outcome, solver: str, remark: str
) -> Drawing:
    W, normals, allowed = experiment.weights, learned_normals(experiment), half_angle(found.phi)
    rows = _puzzle(found.weights, normals)
    longest = float(np.hypot(*rows[:, :2].T).max())
    partner = 1 + int(
        np.abs(angles(rows[0] - rows[1:], normals[: len(W) - 1]) - allowed - CLEAREST_MISS).argmin()
    )
    if settings.rows is not None:
        rows = found.weights.copy()
        if settings.rows != "solved":
            rows[:, :2] = np.reshape(settings.rows, (-1, 2))
    misses = angles(incidence(len(W)) @ rows, normals)
    missed, off = int((misses > allowed * TOLERANCE).sum()), float(misses[partner - 1])
    error = halfspace_error(W, pair_normals(found.weights))
    whose = {"clarabel": "our best fit", "ellipsoid": "the paper's first fit"}[solver]
    asked = None if settings.phi is None else found.phi
    code = f'lsr.expected_kendall_distance(W, lsr.compress(normals, phi={asked}, solver="{solver}").weights)'
    if found.state == "infeasible":
        result = Number("proper", "Error of the solver's arrows", np.nan, "none", "infeasible")
    else:
        note = whose if found.state == "solved" else "relaxed, by us"
        result = share("proper", "Error of the solver's arrows", error, note, "proper", code)
    numbers = [
        Number("missed", "Your arrows miss", missed, str(missed), f"of {len(normals)} funnels"),
        share("yours", "Error of your arrows", halfspace_error(W, pair_normals(rows))),
        result,
        share(
            "halfspaces",
            "Error of the lines",
            halfspace_error(W, normals),
            colour="improper",
            code="errors.mean()",
        ),
        solving.width_number(found.phi, settings.phi),
    ]
    buttons = [
        Button("Let the solver place them", {"rows": "solved"}),
        Button("Start again", {"rows": None, "moved": None}),
    ]
    return Drawing(
        FunnelsPicture(rows, normals, W, allowed, partner, settings.moved - 1, longest),
        numbers,
        remark or _verdict(experiment, found, solver),
        charts=[_chart(experiment, found)],
        words={name: experiment.name(label) for name, label in (("drink", 0), ("partner", partner))}
        | {"off_by": degrees(off), "allowed": degrees(allowed)},
        facts={"solved": found.state == "solved", "pair_fits": off <= allowed * TOLERANCE, "pair_angle": off},
        buttons=[*buttons, *solving.PHI_BUTTONS],
        chosen={"phi": solving.shown_phi(found.phi, settings.phi), "solver": solver},
        code=experiment.code("normals") + ERRORS_CODE,
        **experiment.look,
    )


def _verdict(experiment: Experiment, found: solving.Outcome, solver: str) -> str:
    if found.state == "relaxed":
        return f"No arrows were found: {found.reason}. We then drop the funnels and take the nearest arrows."
    if found.state == "infeasible" and solver == "ellipsoid":
        return "The ellipsoid method finds no arrows that fit funnels this narrow."
    if found.state == "infeasible":
        return "No set of distinct arrows fits funnels this narrow."
    if solving.any_phi_works(experiment):
        return "Some arrows give exactly these few lines, so any φ works."
    return "The solver found arrows that fit every funnel."


def _puzzle(W: Array, normals: Array) -> Array:
    """The matrix with its first row moved to a free place on the rim, from which it misses most."""
    radius = np.linalg.norm(W[:, :2], axis=1).max()
    places = radius * directions(np.arange(16) * np.pi / 8)

    def merit(place: Array) -> tuple[bool, float]:
        worst = angles(np.append(place, W[0, 2:]) - W[1:], normals[: len(W) - 1]).max()
        room = np.linalg.norm(place - W[1:, :2], axis=1).min()
        return bool(room > 0.6 * radius and worst > np.pi / 4), float(worst + room)

    moved = W.copy()
    moved[0, :2] = max([*places, *(1.3 * places)], key=merit)
    return moved


def _smallest_number(experiment: Experiment, least: float | None) -> Number:
    value, text = np.nan if least is None else least, "none" if least is None else f"{least:.3g}"
    if solving.any_phi_works(experiment):
        value, text = 0, "any"
    elif least and least < 1.1 * phi_of(NARROWEST):
        text = f"≤ {text}"  # no narrower funnel is tried
    return Number("smallest", "Smallest feasible φ", value, text, colour="bound")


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
        curves.append(Series("first fit", phis, first, "both", "proper", dash=(2, 3), symbol="square"))
    return tuple(curves)


def _chart(
    experiment: Experiment,
    found: solving.Outcome,
    least: float | None = None,
    curves: tuple[Series, ...] = (),
) -> Chart:
    W, least = experiment.weights, None if solving.any_phi_works(experiment) else least
    before = halfspace_error(W, learned_normals(experiment))
    series = [
        *curves,
        Series("the lines", y=[before], mark="rule", colour="improper"),
        Series("this φ", x=[found.phi], mark="rule"),
    ]
    if least:
        series.append(Series("smallest φ", x=[least], mark="rule", colour="bound", dash=(3, 3)))
    if found.state == "solved":
        error = halfspace_error(W, pair_normals(found.weights))
        series.append(Series("", [found.phi], [error], "dots", symbol="diamond"))
    centre = least or found.phi / 12
    low, high = min(centre / 3, found.phi / 1.3), max(min(centre * 150, 1), found.phi * 1.3)
    across = Axis("Funnel width φ", log=True, low=low, high=high)
    alt = f"The error of the solver's arrows at several widths, beside the lines' error of {percent(before)}."
    return Chart(
        "The arrows' error as the funnels widen", across, Axis("Error", low=0, unit="%"), series, alt
    )


SETTINGS = (
    *experiment_settings(),
    Choice(
        "solver",
        "Solver",
        lambda settings: Experiment.of(settings).solver,
        SOLVERS,
        help="Which of the arrows that fit are returned; by default, as the route has it",
    ),
    solving.PHI,
    solving.ROWS,
    Whole(
        "moved",
        "Arrow moved last",
        1,
        lambda earlier: range(1, earlier.k + 1),
        help="Whose funnels are drawn",
        shown=False,
    ),
)
