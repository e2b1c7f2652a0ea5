"""Which cones /cones shows: its controls, and what both of its tabs say and draw about them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from lsr.checks import Array
from lsr.geometry import cones, exact, families
from lsr.rankings import angles
from lsr.ui import settings
from lsr.ui.controls import Controls
from lsr.ui.experiment import Experiment, experiment_controls
from lsr.ui.figure import letter
from lsr.ui.streaming import precision_control
from lsr.ui.views.learned import can_learn, learned_code, learned_weights

MOST_FACES = 256
MOST_HANDLES = 16
FACES = [*range(1, 13), 16, 24, 32, 48, 64, 96, 128, 192, MOST_FACES]
DIMENSIONS = [*range(2, 11), 12, 16, 20, 30, 40, 50]
THETAS = [0, 0.0001, 0.001, 0.003, 0.01, 0.02, 0.05, *(step / 10 for step in range(1, 16)), 2, 2.5, 3.1415]
SOURCES = {
    "random": "Random",
    "tight": "The tight family",
    "hand": "Placed by hand",
    "learned": "Top-1 regions of W",
}
TURNS = {"all": "All faces (Lemma 4)", "one": "One face (Claim 3)", "steps": "Face by face"}
BY_HAND = ("v", "u")


@dataclass(frozen=True)
class Choice:
    """Everything that decides the cones but the angle, so that curves against the angle can be cached."""

    source: str
    k: int
    d: int
    seed: int
    lean: float = 0
    v: tuple[float, ...] = ()
    u: tuple[float, ...] = ()
    experiment: Experiment | None = None
    label: int = 0
    solved: bool = False
    face: int | None = None

    @property
    def is_exact(self) -> bool:
        return self.d <= exact.MAX_DIMENSION

    @property
    def is_generated(self) -> bool:
        return self.source != "tight" and not self.v and not self.experiment

    @property
    def has_handles(self) -> bool:
        return (self.d == 2 or self.source == "hand") and self.k <= MOST_HANDLES

    def first(self) -> Array:
        if self.experiment:
            return families.top_one_cone(self.experiment.weights, self.label)
        if self.v:
            return cones.as_normals("v", np.reshape(self.v, (-1, self.d)))
        if self.source == "tight":
            return families.tight_cones(self.k, 0)[0]
        return families.random_cone(self.k, self.d, self.lean, self.seed)

    def pair(self, theta: float) -> tuple[Array, Array]:
        """θ is ignored where the second cone was learned or placed by hand."""
        V = self.first()
        if self.experiment and self.solved:
            U = families.top_one_cone(learned_weights(self.experiment), self.label)
        elif self.u:
            U = cones.as_normals("u", np.reshape(self.u, V.shape))
        elif self.source == "tight":
            U = families.tight_cones(self.k, theta)[1]
        else:
            U = families.turned(V, theta, self.seed)
        return V, U if self.face is None else families.with_face(V, U, self.face)

    def code(self, theta: float | None) -> str:
        """Lines that define `V`, and `U` too if there is an angle."""
        lines = ["from lsr.geometry import exact, families"]
        if self.experiment:
            lines.append(
                learned_code(self.experiment, "learned")
                if self.solved
                else self.experiment.code(sampled=False).rstrip()
            )
            lines.append(f"V = families.top_one_cone(W, {self.label})")
        elif self.source == "tight":
            lines.append(f"V, U = families.tight_cones({self.k}, {theta})")
        elif self.v:
            lines.append(f"V = {self.first().tolist()}")
        else:
            lines.append(f"V = families.random_cone({self.k}, {self.d}, lean={self.lean}, seed={self.seed})")
        if self.solved:
            lines.append(f"U = families.top_one_cone(learned, {self.label})")
        elif self.u:
            lines.append(f"U = {self.pair(0)[1].tolist()}")
        elif theta is not None and self.source != "tight":
            lines.append(f"U = families.turned(V, {theta}, seed={self.seed})")
        if self.face is not None:
            lines.append(f"U = families.with_face(V, U, {self.face})")
        return "\n".join(lines)


def _parse_normals(text: str, d: int, k: int | None = None) -> tuple[float, ...]:
    entries = settings.parse_numbers(text)
    if len(entries) % d or len(entries) > MOST_FACES * d or (k and len(entries) != k * d):
        raise ValueError(f"it needs {d} numbers for each of {k or f'at most {MOST_FACES}'} normals")
    cones.as_normals("the list", np.reshape(entries, (-1, d)))
    return tuple(entries)


def _own_cone(row: Controls, source: str, turning: bool) -> Choice:
    reshapes = [*BY_HAND, "face"]
    dimensions = DIMENSIONS[:2] if source == "hand" else DIMENSIONS
    v: tuple[float, ...] = ()
    d, u = 0, v
    if source != "tight":
        d = row.integer("dim", "Dimension d", 2 if turning else 3, dimensions, clears=reshapes)
    if source == "hand":
        v = settings.read("v", v, lambda text: _parse_normals(text, d))
    if v:
        settings.pin({"faces": len(v) // d, "dim": d})
        u = settings.read("u", u, lambda text: _parse_normals(text, d, len(v) // d)) if turning else u
    k = row.integer("faces", "Faces k", 3 if turning else 5, FACES, clears=reshapes)
    if source == "tight":
        return Choice(source, k, families.tight_dimension(k), seed=settings.integer("seed", 0, 0, 2**32 - 1))
    lean = 0.0
    if not v:
        explained = "How far the normals lean from the cone's axis, in radians: more is a narrower cone"
        stops = [step / 10 for step in range(16)]
        lean = row.real("lean", "Lean", {2: 0.6, 3: 0.9}.get(d, 0.4), stops, help=explained)
    return Choice(source, k, d, row.seed("seed", "Seed", Experiment.seed, clears=BY_HAND), lean, v, u)


def _top_one_cone(row: Controls) -> Choice:
    experiment = experiment_controls(clears=["label", "face"])
    letters = [letter(label) for label in range(experiment.k)]
    # The longest row is first somewhere, so its region is never empty.
    longest = letters[np.linalg.norm(experiment.weights, axis=1).argmax()]
    label = letters.index(
        row.menu("label", "First place to", longest, dict(zip(letters, letters, strict=True)))
    )
    k, d, seed = experiment.k - 1, experiment.d, experiment.seed
    return Choice("learned", k, d, seed, experiment=experiment, label=label, solved=can_learn(experiment))


@dataclass(frozen=True)
class View:
    choice: Choice
    turning: bool
    precision: float
    theta: float = 0
    turn: str = "all"
    method: str = "sweep"
    of_learned: bool = False


def cone_controls() -> View:
    """Draw the tabs, the controls and, for top-1 regions, the shared experiment's."""
    top, shared, own = st.container(), st.container(), st.container()
    with top, Controls("cones") as head, own, Controls("cone") as row, shared:
        only_here = ["cones"] * (settings.view().get("cones") == "tight")
        tabs = {"disagreement": "Disagreement", "area": "Surface area"}
        turning = head.tabs("view", "View", "disagreement", tabs, clears=only_here) == "disagreement"
        sources = {name: title for name, title in SOURCES.items() if turning or name != "tight"}
        source = head.menu("cones", "Cones", "random", sources, clears=[*BY_HAND, "face"])
        choice = _top_one_cone(head) if source == "learned" else _own_cone(row, source, turning)
        if not turning:
            matrices = {"true": "The true W*", "learned": "The learned W"}
            of_learned = choice.solved and head.menu("of", "Of", "true", matrices) == "learned"
            return View(choice, turning, precision_control(head), of_learned=of_learned)
        turn = head.menu("turn", "Turn", "all", TURNS, clears=["u"])
        if turn == "one":
            largest = exact.face_areas(choice.first()).argmax() if choice.is_exact else 0
            face = row.integer("face", "Face", int(largest) + 1, range(1, choice.k + 1), clears=["u"])
            choice = replace(choice, face=face - 1)
        if choice.u:
            settings.pin({"theta": min(round(float(angles(*choice.pair(0)).max()), 4), THETAS[-1])})
        theta = 0.0
        if not choice.solved:
            explained = "The largest angle between matching normals, in radians"
            theta = row.real("theta", "Angle θ", 0.2, THETAS, clears=["u"], help=explained)
        if turn == "steps":
            return View(choice, turning, 0, theta, turn)
        methods = {"sweep": "Sweep the boundary", "count": "Count Gaussian points"}
        # A plane has only one great circle, which leaves a sweep nothing to show.
        method = head.menu("method", "Estimator", "count" if choice.d == 2 else "sweep", methods)
        return View(choice, turning, precision_control(head), theta, turn, method)


def _remark(choice: Choice, name: str, normals: Array) -> str:
    odd = cones.oddities(normals)
    if odd.opposite:
        i, j = odd.opposite[0]
        return (
            f"Normals {name}{i + 1} and {name}{j + 1} are opposite, so cone {name} is squeezed into their "
            "hyperplane. With no inside, it has no mass and no surface."
        )
    if odd.empty:
        reason = f"{letter(choice.label)} is never first" if choice.experiment else "no x suits every normal"
        return f"Cone {name} is empty: {reason}."
    if odd.repeated and choice.source != "tight":
        i, j = odd.repeated[0]
        return f"Normal {name}{j + 1} repeats {name}{i + 1}, so they share one face, which counts once."
    return ""


def explain_oddities(choice: Choice, V: Array, U: Array | None = None) -> None:
    """Say why a cone is empty, or why a face has no area."""
    first, second = _remark(choice, "v", V), "" if U is None else _remark(choice, "u", U)
    if second and U is not None and _remark(choice, "v", U) == first:
        second = "The same goes for u."
    with st.container():
        if first or second:
            st.info(f"{first} {second}")


def scene(choice: Choice, *normals: Array) -> dict[str, Any]:
    """What web/draw/scene.js needs. Above three dimensions, a slice that holds one face's whole turn."""
    V, U = normals[0], normals[-1]
    if choice.is_exact:
        centre = cones.centre(V)
        centre = V[0] if centre is None else centre
    else:
        basis = cones.slice_through(V, U, choice.face or 0)
        normals, centre = tuple(each @ basis for each in normals), np.eye(3)[0]
    return {
        "cones": normals,
        "centre": centre,
        "d": choice.d,
        "face": choice.face,
        "handles": choice.has_handles,
        # The sphere stays as the visitor turned it while they drag a normal or a slider.
        "identity": str(
            (choice.d, choice.source == "tight", choice.label, choice.experiment and choice.seed)
        ),
    }
