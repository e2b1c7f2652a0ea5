"""Which two matrices /top-r compares: its controls, and the code that makes them."""

from dataclasses import dataclass

import streamlit as st

from lsr.checks import Array
from lsr.geometry import families
from lsr.sampling import random_weights
from lsr.ui.controls import Controls
from lsr.ui.experiment import Experiment, experiment_controls
from lsr.ui.figure import letter
from lsr.ui.streaming import precision_control
from lsr.ui.views.cone_choice import DIMENSIONS
from lsr.ui.views.learned import can_learn, learned_code, learned_weights

TABS = {
    "where": "Where they differ",
    "growth": "kr against k²",
    "kendall": "Kendall (Lemma 2)",
    "faces": "Faces",
}
SOURCES = {
    "learned": "W* and the learned W",
    "turned": "W* and a turned copy",
    "circle": "Rows on a circle, turned",
    "random": "Random rows, turned",
}
LETTERED = range(2, 21)
LABELS = [*range(2, 13), 16, 20, 24, 32, 48, 64, 96, 128, 192, 256]
THETAS = [
    *(float(f"1e-{power}") for power in range(6, 2, -1)),
    0.003,
    0.01,
    0.02,
    0.05,
    0.1,
    0.2,
    0.3,
    0.5,
    1,
    2,
    3,
]


@dataclass(frozen=True)
class Matrices:
    """The second is learned if there is no angle, and otherwise the first turned by it."""

    source: str
    k: int
    d: int
    seed: int
    theta: float | None
    experiment: Experiment | None = None

    def pair(self) -> tuple[Array, Array]:
        if self.experiment:
            W = self.experiment.weights
            if self.theta is None:
                return W, learned_weights(self.experiment)
        elif self.source == "circle":
            W = families.circle_weights(self.k, self.seed)
        else:
            W = random_weights(self.k, self.d, self.seed)
        return W, families.turned_weights(W, self.theta or 0, self.seed)

    def code(self) -> str:
        """Lines that define `W` and `V`."""
        if self.experiment and self.theta is None:
            return learned_code(self.experiment, "V")
        if self.experiment:
            first = self.experiment.code(sampled=False).rstrip()
        elif self.source == "circle":
            first = f"import lsr\n\nW = families.circle_weights({self.k}, seed={self.seed})"
        else:
            first = f"import lsr\n\nW = lsr.random_weights({self.k}, {self.d}, seed={self.seed})"
        second = f"V = families.turned_weights(W, {self.theta}, seed={self.seed})"
        return f"from lsr.geometry import families\n{first}\n{second}"


@dataclass(frozen=True)
class View:
    tab: str
    matrices: Matrices
    r: int
    label: int
    precision: float


def top_r_controls() -> View:
    top, shared, own = st.container(), st.container(), st.container()
    with top, Controls("top-r") as head, own, Controls("matrices") as row, shared:
        # The growth tab has sizes and angles of its own, far beyond what the others can draw.
        tab = head.tabs("view", "View", "where", TABS, clears=["labels", "theta", "r", "label"])
        large = tab == "growth"
        source = head.menu(
            "pair", "Compare", "circle" if large else "learned", SOURCES, clears=["r", "label"]
        )
        experiment = experiment_controls(clears=["label"]) if source in ("learned", "turned") else None
        if experiment:
            k, d, seed = experiment.k, experiment.d, experiment.seed
        else:
            k = row.integer(
                "labels", "Labels k", 128 if large else 8, LABELS if large else LETTERED, clears=["label"]
            )
            d = 2 if source == "circle" else row.integer("dim", "Dimension d", 3, DIMENSIONS)
            seed = row.seed("seed", "Seed", Experiment.seed)
        # With the experiment's own row on the screen, one more would push the figure off it.
        rest = head if experiment else row
        theta = None
        if not (experiment and source == "learned" and can_learn(experiment)):
            theta = rest.real(
                "theta", "Angle θ", 1e-5 if large else 0.1, THETAS, help="In radians", live=not large
            )
        places = range(1, k + 1) if k in LETTERED else [1, *(each for each in LABELS if each < k), k]
        r = 1 if tab == "kendall" else head.integer("r", "Places r", 2, places)
        label, precision = 0, 0.0
        if tab == "faces":
            letters = [letter(label) for label in range(k)]
            label = letters.index(
                head.menu("label", "Label j", "A", dict(zip(letters, letters, strict=True)))
            )
        elif not large:
            precision = precision_control(head)
    return View(tab, Matrices(source, k, d, seed, theta, experiment), r, label, precision)
