"""Which two matrices are compared: their settings, and what every figure says and draws about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from lsr.checks import Array
from lsr.figures.contract import Floats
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
    "learned": "True and learned arrows",
    "turned": "True arrows, turned",
    "circle": "Arrows on a circle, turned",
    "random": "Random arrows, turned",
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


PLACES = Whole("r", "Places on the list r", 2, _places, help="How many of the first places must be right")
THETA = Real(
    "theta",
    "Turn, in radians θ",
    0.1,
    THETAS,
    help="How far the second set of arrows is turned",
    shown=lambda values: not _learns(values),
)


def _matrix_settings(large: bool) -> list[Setting]:
    """The `large` sizes and tiny angles are for charts only: no picture could show them."""
    return [
        Choice("pair", "Compare", "circle" if large else "learned", SOURCES, help="Which two sets of arrows"),
        *experiment_when(_has_matrix, _learns),
        Whole(
            "labels",
            "Drinks in this figure k",
            128 if large else 8,
            LABELS if large else LETTERED,
            help="How many things are ranked",
            shown=lambda values: not _has_matrix(values),
        ),
        Whole(
            "dim",
            "Features in this figure d",
            3,
            DIMENSIONS,
            help="How many numbers describe a customer",
            shown=lambda values: values.pair == "random",
        ),
        replace(THETA, default=1e-5, live=False) if large else THETA,
    ]


DRAWN, CHARTED = _matrix_settings(large=False), _matrix_settings(large=True)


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

    @property
    def second(self) -> str:
        """What the arrows that are not the true ones are called."""
        return "turned" if self.learned is None else "learned"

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

    def completed(self, drawing: Drawing, values: Values, says_how: bool = True) -> Drawing:
        """The drawing with the labels' names, and perhaps with how the arrows were learned."""
        said, stands_in = drawing.caption, self.source == "learned" and self.learned is None
        if self.experiment and self.source == "learned" and (says_how or stands_in):
            said = f"{said} {how_learned(self.experiment)}".strip()
        return replace(
            drawing,
            caption=said,
            controls=[THETA.control(values.theta, values)] if stands_in else [],
            words={**drawing.words, "second": self.second},
            facts={**drawing.facts, "stands_in": stands_in},
            **self.look,
        )


def flattened(*matrices: Array) -> tuple[Array, ...]:
    """The matrices in the plane, where all is exact, if the differences of their rows lie in one."""
    flat = in_span(*(each - each[0] for each in matrices), most=2)
    return flat if flat[0].shape != matrices[0].shape else matrices


def slice_note(d: int) -> str:
    return "" if d == 2 else f"A slice: only 2 of the {d} taste features vary"


@dataclass(frozen=True)
class SectorRankings:
    """The true ranking and the `second` one in every sector of the plane, or of the slice that `note` names."""

    start: Floats
    width: Floats
    orders: list[list[str]]
    second: str
    note: str

    @classmethod
    def of(cls, matrices: Matrices) -> Self:
        flat = [each[:, :2] for each in matrices.pair()]
        arcs = sectors(*map(pair_normals, flat))
        orders = [spelled(ranks_from_scores(arcs.middles @ each.T)) for each in flat]
        return cls(arcs.start, arcs.width, orders, matrices.second, slice_note(matrices.d))
