"""Program (1) word for word, beside the same program with its scale fixed."""

from dataclasses import dataclass

import numpy as np

from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Drawing, Number
from lsr.figures.formats import degrees
from lsr.figures.settings import Values
from lsr.learn.collapse import Collapse, collapse
from lsr.learn.cone_program import solve_as_printed
from lsr.learn.cones import half_angle
from lsr.topics.cafe.experiment import Experiment, learned_normals
from lsr.topics.cafe.letters import letter, pair_names
from lsr.topics.proper import program as solving


@dataclass(frozen=True)
class LiteralPicture(Picture, script="literal.js"):
    printed: Rows | None
    fixed: Rows | None
    together: bool
    flat: bool


def literal(settings: Values) -> Drawing:
    experiment = Experiment.of(settings)
    normals, phi = learned_normals(experiment), solving.given_phi(experiment, settings.phi)
    if phi is None:  # too narrow for any ranking matrix, if there is such a φ
        least = solving.smallest(experiment) or solving.program(experiment).roomy_phi()
        phi = solving.VISIBLE_PHI if solving.any_phi_works(experiment) else float(f"{least / 4:.3g}")
    printed, fixed = solve_as_printed(normals, phi), solving.answer(experiment, phi, "clarabel")
    answered, feasible = bool(np.isfinite(printed.weights).all()), fixed.state == "solved"
    size, optimal = float(np.linalg.norm(printed.weights)), printed.status.startswith("optimal")
    found = collapse(printed.weights, normals, phi) if answered else None
    numbers = [
        Number("called_optimal", "As printed, the solver says", optimal, printed.status.replace("_", ", ")),
        Number("size", "The size of its answer, ‖W‖", size, f"{size:.2g}" if answered else "–"),
        Number("feasible", "With the arrows kept apart, it says", feasible, fixed.state, colour="proper"),
        solving.width_number(phi, settings.phi),
    ]
    picture = LiteralPicture(
        printed=printed.weights[:, :2] if answered else None,
        fixed=fixed.weights[:, :2] if feasible else None,
        together=bool(found and found.worst is None),
        flat=experiment.d == 2,
    )
    return Drawing(
        picture,
        numbers,
        _caption(found, feasible, phi, experiment.k),
        facts={"coinciding": sum(map(len, found.groups)) if found else 0},
        buttons=solving.PHI_BUTTONS,
        chosen={"phi": solving.shown_phi(phi, settings.phi)},
        **experiment.look,
    )


def _caption(found: Collapse | None, feasible: bool, phi: float, k: int) -> str:
    if found is None:
        return "The solver gave no answer to the printed program here."
    if found.worst is None:
        return "All the arrows coincide, so every constraint reads 0 ≥ 0. Any equal arrows would do."
    sentences = []
    if found.groups:
        listed = " and ".join(f"{{{''.join(map(letter, group))}}}" for group in found.groups)
        sentences.append(
            f"The arrows within {listed} coincide: their constraints read 0 ≥ 0, and they always tie."
        )
    if found.shortfall:
        sentences.append(
            f"The pair {pair_names(k)[found.worst]} is {degrees(found.angle)} off where ±{degrees(half_angle(phi))} "
            f"is allowed, but its constraint fails by only {found.shortfall:.1g}, which the solver's tolerance lets pass."
        )
    if not sentences:
        caveat = (
            "" if feasible else " It is so near the edge that the stricter check on the right refuses it."
        )
        return (
            f"This answer has distinct arrows and fits.{caveat} Equal arrows would still count as a solution."
        )
    return " ".join(sentences)
