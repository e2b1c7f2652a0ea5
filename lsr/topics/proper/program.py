"""What the views of the cone program share: its tolerance φ, and its answers.

On screen the program's round cones are called funnels, since "cone" has another meaning on /cones.
"""

from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context

import numpy as np

from lsr.checks import Array
from lsr.cycles import cyclic_triples
from lsr.figures.drawing import Button, Number
from lsr.figures.formats import degrees
from lsr.figures.memory import remembered
from lsr.figures.settings import Placed, Real, Values, as_text, parse_numbers
from lsr.learn.cone_program import Infeasible, compress, smallest_phi
from lsr.learn.cones import Deadline, half_angle
from lsr.learn.solvers import WIDEST_PHI, ConeProgram
from lsr.plane import directions
from lsr.topics.cafe.experiment import SOLVE_SECONDS, Experiment, learned_normals, parse_rows, refitted_rows

PHIS = [*(float(f"{10 ** (step / 10):.2g}") for step in range(-90, 0)), 0.9, 0.99, WIDEST_PHI]
# Where any φ works, the automatic one would give funnels too thin to see.
VISIBLE_PHI = 0.01
PHI = Real(
    "phi",
    "Funnel width φ",
    None,
    PHIS,
    words=("smallest",),
    help="Sets the funnels' half-angle, arccos(1 − φ). By default it is chosen from the learned lines.",
)
PHI_BUTTONS = (
    Button("Just feasible", {"phi": "smallest"}, "The narrowest funnels that some arrows fit"),
    Button("Automatic φ", {"phi": None}),
)


def _carry_rows(text: str, before: Values, now: Values) -> str:
    """New labels start on a circle among the rows that were placed."""
    if not isinstance(before.rows, tuple):
        return text
    return as_text(refitted_rows(parse_numbers(text), 0.3 * directions(2.4 * np.arange(now.k))))


# Every view declares them, so that they follow a change of k in any.
ROWS = Placed(
    "rows",
    "Your arrows",
    None,
    lambda text, settings: text if text == "solved" else parse_rows(text, settings.k),
    help="The first two entries of each row, as 1_0_0_1_…, or solved for the solver's",
    by_hand="The arrows that you placed",
    carry=_carry_rows,
)


@dataclass(frozen=True)
class Outcome:
    """`state` is "solved", "relaxed" or "infeasible". Unless solved, `weights` are outside some funnel."""

    weights: Array
    phi: float
    state: str
    reason: str = ""


@remembered
def program(experiment: Experiment) -> ConeProgram:
    """For its least-squares guess and its automatic φ only: solving it in several threads is not safe."""
    return ConeProgram(learned_normals(experiment), None, Deadline(None))


@remembered
def answer(experiment: Experiment, phi: float | None, solver: str) -> Outcome:
    """Raises TimeoutError if the solver takes too long."""
    try:
        solution = compress(learned_normals(experiment), phi, solver, SOLVE_SECONDS)
    except Infeasible:
        guess = program(experiment).guess.weights
        return Outcome(guess / (guess**2).sum() ** 0.5, phi or WIDEST_PHI, "infeasible")
    if solution.relaxed:
        return Outcome(solution.weights, program(experiment).roomy_phi(), "relaxed", solution.reason)
    return Outcome(solution.weights, solution.phi, "solved")


@remembered
def smallest(experiment: Experiment) -> float | None:
    """Rounded up to three digits, so that it is still feasible as it is shown."""
    least = smallest_phi(learned_normals(replace(experiment, route="tuned")), SOLVE_SECONDS)
    rounded = least and float(Context(prec=3, rounding=ROUND_CEILING).create_decimal(least))
    return rounded and min(rounded, WIDEST_PHI)


def any_phi_works(experiment: Experiment) -> bool:
    """One normal is a difference of two rows. So are three in the plane that form no cycle: a triangle's sides."""
    if experiment.k == 3 and experiment.d == 2:
        return not len(cyclic_triples(learned_normals(experiment)))
    return experiment.k == 2


def given_phi(experiment: Experiment, setting: float | str | None) -> float | None:
    """The φ that the link asks for, or None to have it chosen."""
    if isinstance(setting, str):
        return PHIS[0] if any_phi_works(experiment) else smallest(experiment) or WIDEST_PHI
    return setting


def shown_phi(phi: float, setting: float | str | None) -> float:
    """The control and the tile show the same: a typed φ in full, and a chosen one to three digits."""
    return phi if isinstance(setting, float) else float(f"{phi:.3g}")


def width_number(phi: float, setting: float | str | None) -> Number:
    return Number(
        "phi", "Funnel width φ", phi, f"{shown_phi(phi, setting):.12g}", f"±{degrees(half_angle(phi))}"
    )
