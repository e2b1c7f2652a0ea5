"""Which two matrices are compared: their settings, and what every tab says and draws about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from lsr.checks import Array
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Choice, Real, Setting, Values, Whole
from lsr.geometry import families
from lsr.geometry.cones import in_span
from lsr.plane import sectors
from lsr.rankings import pair_normals, ranks_from_scores
from lsr.sampling import random_weights
from lsr.topics.cafe.experiment import PLAIN_AXES, Experiment
from lsr.topics.cafe.learned import experiment_when, how_learned, learned_weights
from lsr.topics.cafe.letters import letter, spelled
from lsr.topics.cones.settings import DIMENSIONS

SOURCES = {
    "learned": "W* and the learned W",
    "turned": "W* and a turned copy",
    "circle": "Rows on a circle, turned",
    "random": "Random rows, turned",
}
LETTERED = range(2, 21)
LABELS = [*range(2, 13), 16, 20, 24, 32, 48, 64, 96, 128, 192, 256]
THETAS = [1e-6, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3]


def _has_matrix(values: Values) -> bool:
    return values.pair in ("learned", "turned")


def _learns(values: Values) -> bool:
    return values.pair == "learned"


def label_count(values: Values) -> int:
    return values.k if _has_matrix(values) else values.labels


def _places(values: Values) -> Sequence[int]:
    k = label_count(values)
    return range(1, k + 1) if k in LETTERED else [1, *(each for each in LABELS if each < k), k]


PLACES = Whole("r", "Places r", 2, _places, help="How many of the first places must agree")
THETA = Real(
    "theta",
    "Angle θ",
    0.1,
    THETAS,
    help="How far the second matrix is turned, in radians",
    shown=lambda values: not _learns(values),
)


def matrix_settings(large: bool) -> list[Setting]:
    """The `large` sizes and tiny angles are for charts only: no picture could show them."""
    return [
        Choice("pair", "Compare", "circle" if large else "learned", SOURCES, help="Which two matrices"),
        *experiment_when(_has_matrix, _learns),
        Whole(
            "labels",
            "Labels k",
            128 if large else 8,
            LABELS if large else LETTERED,
            help="How many things are ranked",
            shown=lambda values: not _has_matrix(values),
        ),
        Whole(
            "dim",
            "Dimension d",
            3,
            DIMENSIONS,
            help="How many numbers describe a point",
            shown=lambda values: values.pair == "random",
        ),
        replace(THETA, default=1e-5, live=False) if large else THETA,
    ]


@dataclass(frozen=True)
class Matrices:
    source: str
    k: int
    d: int
    seed: int
    theta: float
    experiment: Experiment | None = None

    @classmethod
    def of(cls, values: Values) -> Self:
        if _has_matrix(values):
            return cls(values.pair, values.k, values.d, values.seed, values.theta, Experiment.of(values))
        d = 2 if values.pair == "circle" else values.dim
        return cls(values.pair, values.labels, d, values.seed, values.theta)

    @property
    def learned(self) -> Array | None:
        return learned_weights(self.experiment) if self.experiment and self.source == "learned" else None

    @property
    def look(self) -> dict[str, Any]:
        return self.experiment.look if self.experiment else {"names": (), "axes": PLAIN_AXES}

    def name(self, label: int) -> str:
        return dict(enumerate(self.look["names"])).get(label, letter(label))

    def pair(self) -> tuple[Array, Array]:
        if self.experiment:
            W = self.experiment.weights
        elif self.source == "circle":
            W = families.circle_weights(self.k, self.seed)
        else:
            W = random_weights(self.k, self.d, self.seed)
        learned = self.learned
        return W, families.turned_weights(W, self.theta, self.seed) if learned is None else learned

    def completed(self, drawing: Drawing, values: Values) -> Drawing:
        """The drawing with the labels' names, and with how W was learned."""
        if self.experiment and self.source == "learned":
            drawing = replace(
                drawing,
                caption=f"{drawing.caption} {how_learned(self.experiment)}".strip(),
                controls=[THETA.control(values.theta, values)] if self.learned is None else [],
            )
        return replace(drawing, **self.look)


def flattened(*matrices: Array) -> tuple[Array, ...]:
    """The matrices in the plane, where all is exact, if the differences of their rows lie in one."""
    flat = in_span(*(each - each[0] for each in matrices), most=2)
    return flat if flat[0].shape != matrices[0].shape else matrices


def slice_note(d: int) -> str:
    return "" if d == 2 else f", in the slice of x₁ and x₂ (of {d} features)"


def plane(W: Array, V: Array) -> dict[str, Any]:
    """Both rankings in every sector of the plane, or of the slice of the first two coordinates."""
    arcs = sectors(pair_normals(W[:, :2]), pair_normals(V[:, :2]))
    return {
        "sectors": {"start": arcs.start, "width": arcs.width},
        "orders": [spelled(ranks_from_scores(arcs.middles @ each[:, :2].T)) for each in (W, V)],
        "slice": slice_note(W.shape[1]),
    }
