"""The cone that the settings choose, and what every figure says and draws about it.

On screen a cone is a drink's region, and its faces are walls.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Floats, Rows
from lsr.figures.drawing import Button
from lsr.figures.settings import Values, as_text
from lsr.geometry import cones, exact, families
from lsr.topics.cafe.experiment import PLAIN_AXES, Experiment
from lsr.topics.cafe.learned import how_learned, learned_weights
from lsr.topics.cafe.letters import letter
from lsr.topics.cones.settings import dimension, face_count

MOST_HANDLES = 16
MOST_PRINTED = 60  # numbers of a matrix in "Show the code"
_ODD_CONES = {
    "An empty region": "1_0_-1_1_-1_-1",
    "A repeated line": "1_0_1_2_1_0",
    "Two opposite lines": "1_0_1_2_-1_0",
}
_ODD_BUTTONS = [
    Button(title, {"cones": "hand", "dim": 2, "faces": 3, "v": normals}, "Try an odd region")
    for title, normals in _ODD_CONES.items()
]
_CAFE = Experiment(w="cafe")


@dataclass(frozen=True)
class ConeShapes:
    """The true cone's normals and perhaps the turned cone's; above three dimensions, those in a slice.

    The sphere first faces `centre`, and stays as the visitor turned it for as long as `identity` is the same. If
    `face` is given, only that one turns. `drinks` are the café's arrows, and `label` the favourite among them.
    """

    cones: list[Rows]
    centre: Floats | None
    d: int
    face: int | None
    face_names: list[str]
    handles: bool
    label: int | None
    rivals: list[int]
    drinks: Rows | None
    learned: bool
    identity: str


@dataclass(frozen=True)
class Cone:
    """Everything that decides the cones but the angle, so that curves against the angle can be cached.

    It has `m` faces in `d` dimensions. With an `experiment`, it is where `label` comes first.
    """

    source: str
    m: int
    d: int
    seed: int
    lean: float = 0
    v: tuple[float, ...] = ()
    u: tuple[float, ...] = ()
    experiment: Experiment | None = None
    label: int = 0

    @classmethod
    def of(cls, values: Values) -> Self:
        size = (values.cones, face_count(values), dimension(values), values.seed)
        if values.cones not in ("cafe", "learned"):
            return cls(*size, values.lean, values.v, values.u)
        cafe = Experiment(w=("cafe", *values.drinks)) if values.drinks else _CAFE
        experiment = cafe if values.cones == "cafe" else Experiment.of(values)
        # The longest row is first somewhere, so its cone is never empty.
        longest = int(np.linalg.norm(experiment.weights, axis=1).argmax())
        return cls(
            *size, experiment=experiment, label=ord(values.label) - ord("A") if values.label else longest
        )

    @property
    def is_exact(self) -> bool:
        return self.d <= exact.MAX_DIMENSION

    @property
    def is_generated(self) -> bool:
        return self.source in ("random", "hand") and not self.v

    @property
    def learned(self) -> Array | None:
        return learned_weights(self.experiment) if self.experiment and self.source == "learned" else None

    @property
    def look(self) -> dict[str, Any]:
        return self.experiment.look if self.experiment else {"axes": PLAIN_AXES}

    @property
    def chosen(self) -> dict[str, Any]:
        return {"label": letter(self.label), "faces": self.m}

    @property
    def buttons(self) -> list[Button]:
        if (
            self.source != "cafe"
            or not self.experiment
            or np.array_equal(self.experiment.weights, _CAFE.weights)
        ):
            return _ODD_BUTTONS
        return [Button("Put the drinks back", {"drinks": as_text(_CAFE.weights.ravel())}), *_ODD_BUTTONS]

    @property
    def region(self) -> str:
        return f"{self.name(self.label)}'s region" if self.experiment else "the region"

    @property
    def rivals(self) -> list[int]:
        """The label that each face is shared with, if the cone is a label's."""
        return [label for label in range(self.m + 1) if label != self.label] if self.experiment else []

    @property
    def face_names(self) -> list[str]:
        return [letter(rival) for rival in self.rivals] or [str(face + 1) for face in range(self.m)]

    @property
    def face_axis(self) -> str:
        return f"{self.name(self.label)}'s line against" if self.experiment else "Line"

    def name(self, label: int) -> str:
        return dict(enumerate(self.look.get("names", ()))).get(label, letter(label))

    def name_face(self, face: int) -> str:
        return f"the line against {self.name(self.rivals[face])}" if self.experiment else f"line {face + 1}"

    def first(self) -> Array:
        if self.experiment:
            return families.top_one_cone(self.experiment.weights, self.label)
        if self.v:
            return cones.as_normals("v", np.reshape(self.v, (-1, self.d)))
        if self.source == "tight":
            return families.tight_cones(self.m, 0)[0]
        return families.random_cone(self.m, self.d, self.lean, self.seed)

    def second(self, theta: float) -> Array:
        """θ is ignored where the second cone was learned or placed by hand."""
        if (learned := self.learned) is not None:
            return families.top_one_cone(learned, self.label)
        if self.u:
            return cones.as_normals("u", np.reshape(self.u, (-1, self.d)))
        if self.source == "tight":
            return families.tight_cones(self.m, theta)[1]
        if self.source == "cafe":
            return self.first() @ [[np.cos(theta), np.sin(theta)], [-np.sin(theta), np.cos(theta)]]
        return families.turned(self.first(), theta, self.seed)

    def shapes(self, *normals: Array, face: int | None = None) -> ConeShapes:
        """Above three dimensions, the slice holds one face's whole turn."""
        V, U = normals[0], normals[-1]
        if self.d == 2:
            centre = None
        elif self.is_exact:
            centre = V[0] if (inside := cones.centre(V)) is None else inside
        else:
            basis = cones.slice_through(V, U, face or 0)
            normals, centre = tuple(each @ basis for each in normals), np.eye(3)[0]
        movable = self.source != "cafe" and (self.d == 2 or self.source == "hand")
        return ConeShapes(
            cones=list(normals),
            centre=centre,
            d=self.d,
            face=face,
            face_names=self.face_names,
            handles=movable and self.m <= MOST_HANDLES,
            label=self.label if self.experiment else None,
            rivals=self.rivals,
            drinks=self.experiment.weights if self.experiment and self.source == "cafe" else None,
            learned=self.learned is not None,
            identity=str((self.d, self.source == "tight", self.label, self.experiment and self.seed)),
        )

    def remarks(self, learning: bool = True, **named: Array) -> list[str]:
        """How the second cone was learned, and why a cone is empty or a face has no area."""
        said = (
            [how_learned(self.experiment)]
            if learning and self.experiment and self.source == "learned"
            else []
        )
        found = {name: cones.oddities(normals) for name, normals in named.items()}
        for place, (name, odd) in enumerate(found.items()):
            if remark := self._remark(name, odd):
                said.append("The same holds after the turn." if place and odd == found["v"] else remark)
        return said

    def _remark(self, name: str, odd: cones.Oddities) -> str:
        region = (
            "true region" if name == "v" else "turned region" if self.learned is None else "learned region"
        )
        if odd.empty and self.experiment and (name == "v" or self.learned is not None):
            return f"The {region} is empty: {self.name(self.label)} never comes first."
        if odd.opposite:
            i, j = (self.face_names[face] for face in odd.opposite[0])
            return f"Lines {i} and {j} face opposite ways, so the {region} is flat: it has no inside and no wall."
        if odd.empty:
            return f"The {region} is empty: nobody is on the inner side of all its lines."
        if odd.repeated and self.source == "tight":
            return f"The {region} has one line, written {self.m} times."
        if odd.repeated:
            i, j = (self.face_names[face] for face in odd.repeated[0])
            return f"In the {region}, line {j} repeats line {i}. They share one wall, which counts once."
        return ""


def printed(**named: Array) -> str:
    """Code that defines these matrices, or "" if they are too large to print."""
    if any(rows.size > MOST_PRINTED for rows in named.values()):
        return ""
    return "\n".join(["import lsr\n", *(f"{name} = {rows.tolist()}" for name, rows in named.items())])
