"""The cone program at one φ, its error as φ varies, and the ellipsoid method's cuts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context
from functools import lru_cache
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.learn.cone_program import Compression, ConeProgram, Infeasible, compress, smallest_phi
from lsr.learn.cones import Deadline, half_angle, incidence
from lsr.learn.ellipsoid import Cut, ellipsoid_steps
from lsr.plane import view_of
from lsr.rankings import angles, expected_kendall_distance, halfspace_error, pairs
from lsr.ui.charts import Axis, Chart, Series
from lsr.ui.experiment import CACHED, Experiment, compression, learned_normals
from lsr.ui.figure import degrees, letter

SOLVERS = {"clarabel": "Clarabel (best fit inside)", "ellipsoid": "Ellipsoid (first point inside)"}
PHIS = [float(f"{10 ** (step / 10):.2g}") for step in range(-90, 0)] + [0.99]
TIME_LIMIT = 30
ELLIPSOID_CURVE_SIZE = 60  # k·d; beyond it one run is quick, but a whole curve is not
MOST_FRAMES = 240
PSEUDOCODE = [
    "E ← the ball of all matrices with ‖W‖ ≤ 1",
    "while E's centre breaks a cone: cut that side off, and shrink E",
    "  (or breaks ‖W‖ ≤ 1: the same)",
    "return the centre",
]


@dataclass(frozen=True)
class Study:
    """What is known so far. `solution` is None if φ is infeasible; `shown` is then the nearest thing."""

    shown: Array
    phi: float
    status: str = "not solved yet"
    solution: Compression | None = None
    smallest: float | None = None
    curves: tuple[Series, ...] = ()
    progress: float = 0


def unsolved(experiment: Experiment, phi: float | None) -> Study:
    program = ConeProgram(learned_normals(experiment), None, Deadline(None))
    return Study(program.guess.weights, phi or program.roomy_phi())


@lru_cache(maxsize=CACHED)
def answer(experiment: Experiment, phi: float | None, solver: str) -> Study:
    normals = learned_normals(experiment)
    try:
        automatic = phi is None and solver == "clarabel" and experiment.solves_quickly
        solution = (compression(experiment) if automatic else None) or compress(
            normals, phi, solver, TIME_LIMIT
        )
        return Study(solution.weights, solution.phi, solution.status, solution, progress=0.2)
    except Infeasible:
        known = replace(unsolved(experiment, phi), status="infeasible", progress=0.2)
    if (least := smallest(experiment)) is None:
        return known
    return replace(known, shown=compress(normals, least, time_limit=TIME_LIMIT).weights, smallest=least)


def study(experiment: Experiment, phi: float | None, solver: str) -> Iterator[Study]:
    """The answer first, then its surroundings, which take many more solves."""
    yield (known := answer(experiment, phi, solver))
    yield (known := replace(known, smallest=smallest(experiment), progress=0.6))
    yield replace(known, curves=_curves(experiment), progress=1)


@lru_cache(maxsize=CACHED)
def smallest(experiment: Experiment) -> float | None:
    return smallest_phi(learned_normals(experiment), TIME_LIMIT)


@lru_cache(maxsize=CACHED)
def _curves(experiment: Experiment) -> tuple[Series, ...]:
    if (least := smallest(experiment)) is None:
        return ()
    program = ConeProgram(learned_normals(experiment), None, Deadline(TIME_LIMIT))
    phis = [phi for phi in least * np.array([100, 15, 4, 1.6, 1]) if phi < 0.99] or [least]

    def curve(name: str, matrices: Iterable[Array | None], colour: str, symbol: str) -> Series:
        errors = [np.nan if W is None else expected_kendall_distance(experiment.weights, W) for W in matrices]
        return Series(name, phis, errors, "both", colour, symbol=symbol)

    curves = [curve("Clarabel", program.while_narrowing(phis), "proper", "circle")]
    if experiment.k * experiment.d <= ELLIPSOID_CURVE_SIZE:
        curves.append(curve("ellipsoid", map(program.by_ellipsoid, phis), "joint", "square"))
    return tuple(curves)


def rounded_up(phi: float) -> float:
    """To three digits, and still feasible."""
    return float(Context(prec=3, rounding=ROUND_CEILING).create_decimal(phi))


def error_chart(experiment: Experiment, known: Study) -> Chart:
    W, centre = experiment.weights, known.smallest or known.phi
    series = [
        *known.curves,
        Series(
            "the halfspaces",
            y=[halfspace_error(W, learned_normals(experiment))],
            mark="rule",
            colour="improper",
            dash=(6, 4),
        ),
        Series("this φ", x=[known.phi], mark="rule"),
    ]
    if known.smallest is not None:
        series.append(
            Series("smallest feasible φ", x=[known.smallest], mark="rule", colour="wrong", dash=(3, 3))
        )
    if known.solution:
        series.append(
            Series("", [known.phi], [expected_kendall_distance(W, known.shown)], "dots", symbol="diamond")
        )
    x = Axis(
        "φ", log=True, low=min(centre / 5, known.phi / 1.3), high=max(min(centre * 150, 1), known.phi * 1.3)
    )
    return Chart("Error as φ loosens", x, Axis("Error", low=0, unit="%"), series)


def cones(experiment: Experiment, W: Array, phi: float) -> dict[str, Any]:
    """What the grid of cones needs. For d > 2 only each pair's angle is drawn, which loses nothing."""
    normals, flat = learned_normals(experiment), experiment.d == 2
    return {
        "k": experiment.k,
        "halfAngle": half_angle(phi),
        "angles": angles(incidence(experiment.k) @ W, normals),
        "rows": W if flat else None,
        "normals": normals if flat else None,
    }


@dataclass(frozen=True)
class Run:
    """At most MOST_FRAMES of the cuts, evenly spaced, and always the last."""

    frames: list[dict[str, Any]]
    cuts: int
    outcome: str  # "running", "feasible" or "infeasible"
    error: float | None = None


def first_ellipsoid(experiment: Experiment, phi: float) -> Run:
    normals = learned_normals(experiment)
    return Run([_frame(normals, next(ellipsoid_steps(normals, phi)), 0, 0, phi)], 0, "not started")


def ellipsoid_run(experiment: Experiment, phi: float) -> Iterator[Run]:
    """The run so far, a few times a second."""
    normals, deadline, reported = learned_normals(experiment), Deadline(TIME_LIMIT), 0.0
    frames: list[dict[str, Any]] = []
    stride, pair, outcome = 1, 0, "feasible"
    try:
        for number, cut in enumerate(ellipsoid_steps(normals, phi)):
            deadline.check()
            pair = pair if cut.pair is None or cut.pair < 0 else cut.pair
            if number % stride == 0:
                frames.append(_frame(normals, cut, pair, number, phi))
            if len(frames) > MOST_FRAMES:
                frames, stride = frames[::2], 2 * stride
            if deadline.elapsed() > reported + 0.3:
                reported = deadline.elapsed()
                yield Run(list(frames), number, "running")
    except Infeasible:
        outcome = "infeasible"
    last = _frame(normals, cut, pair, number, phi)
    if outcome == "infeasible":
        last["caption"] += " Nothing usable is left, so this φ is infeasible."
    error = expected_kendall_distance(experiment.weights, cut.centre) if outcome == "feasible" else None
    yield Run([*(frame for frame in frames if frame["cut"] < number), last], number, outcome, error)


@lru_cache(maxsize=CACHED // 8)  # up to 2 MB each
def quick_ellipsoid_run(experiment: Experiment, phi: float) -> Run:
    return list(ellipsoid_run(experiment, phi))[-1]


def _frame(normals: Array, cut: Cut, pair: int, number: int, phi: float) -> dict[str, Any]:
    i, j = (int(labels[pair]) for labels in pairs(len(cut.centre)))
    gaps = incidence(len(cut.centre)) @ cut.centre
    misses = np.where(gaps.any(axis=1), angles(gaps, normals), np.nan)
    axes, name = view_of(normals[pair], gaps[pair]), f"row {letter(i)} − row {letter(j)}"
    if cut.pair is None:
        line, caption = 3, f"After {number:,} cuts the centre is inside every cone. It is the answer."
    elif number == 0:
        line, caption = (
            0,
            "The first centre is W = 0. Each cone's tip is moved out a hair, so that it breaks them all.",
        )
    elif cut.pair < 0:
        line, caption = 2, f"Centre {number:,} has left the unit ball, so the outer side is cut off."
    elif np.isnan(misses[pair]) or misses[pair] <= half_angle(phi):
        line, caption = 1, f"At centre {number:,}, {name} is too close to zero, so that side is cut off."
    else:
        line, caption = (
            1,
            f"At centre {number:,}, {name} is {degrees(misses[pair])} off its normal, outside its cone.",
        )
    return {
        "cut": number,
        "line": line,
        "caption": caption,
        "pair": pair,
        "broken": line < 2,
        "normal": axes @ normals[pair],
        "gap": axes @ gaps[pair],
        "shadow": axes @ cut.shadow(i, j) @ axes.T,
        "angles": misses.round(6),
        "volume": cut.log_volume / np.log(10),
    }
