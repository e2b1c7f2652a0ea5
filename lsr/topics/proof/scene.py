"""What a step's function returns, and the register of those functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lsr.figures.charts import Chart
from lsr.figures.settings import Setting
from lsr.geometry.estimate import Estimate
from lsr.proofs.outline import STEPS, Step
from lsr.proofs.sides import Sides
from lsr.topics.proof import knobs
from lsr.topics.proof.sketch import Sketch


@dataclass(frozen=True)
class Extra:
    """A number to show beside the two sides. `text` stands in for its digits."""

    name: str
    label: str
    value: float | Estimate
    text: str = ""


@dataclass(frozen=True)
class Scene:
    """`sides` is None where no inequality applies, and `note` then says why.

    `ranges` describes the settings that have handles but are not `knobs`.
    """

    sides: Sides | None
    sketches: Sequence[Sketch]
    charts: Sequence[Chart] = ()
    extras: Sequence[Extra] = ()
    note: str = ""
    ranges: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """A step's function with its settings. A `printed` one shows the counterexample to the print."""

    step: Step
    printed: bool
    function: Callable[..., Scene]
    settings: tuple[Setting, ...]
    searched: tuple[str, ...]
    tries: int

    def scene(self, values: dict[str, Any]) -> Scene:
        return self.function(**{each.name: knobs.argument(each, values[each.name]) for each in self.settings})


PICTURES: list[Picture] = []


def shows(
    step: str, printed: bool = False, search: Sequence[str] | None = None, tries: int = 600, **settings: Any
) -> Callable[[Callable[..., Scene]], Callable[..., Scene]]:
    """Register a step's picture. The search moves the settings in `search`: by default, all but sizes."""
    named = tuple(replace(setting, name=name) for name, setting in settings.items())
    if search is None:
        search = [
            each.name for each in named if isinstance(each, knobs.Measure | knobs.Numbers | knobs.Members)
        ]

    def register(function: Callable[..., Scene]) -> Callable[..., Scene]:
        PICTURES.append(
            Picture(STEPS[step], printed, function, named, () if printed else tuple(search), tries)
        )
        return function

    return register
