"""What a step's function returns, and the register of those functions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lsr.figures.charts import Chart
from lsr.figures.settings import Setting
from lsr.geometry.estimate import Estimate
from lsr.proofs.outline import STEPS, ProofStep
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
class Evidence:
    """A step at one setting. `sides` is None where no inequality applies, and `note` then says why.

    `ranges` describes the settings that have handles but are not `knobs`. `further` is a chart for after the proof.
    """

    sides: Sides | None
    sketches: Sequence[Sketch]
    charts: Sequence[Chart] = ()
    extras: Sequence[Extra] = ()
    note: str = ""
    ranges: Mapping[str, knobs.HandleRange] = field(default_factory=dict)
    further: Chart | None = None


@dataclass(frozen=True)
class Demonstration:
    """A step's function with its settings. A `printed` one shows the gap in the print."""

    step: ProofStep
    printed: bool
    function: Callable[..., Evidence]
    settings: tuple[Setting, ...]
    searched: tuple[str, ...]
    tries: int

    @property
    def view(self) -> str:
        return f"{self.step.id}-printed" if self.printed else self.step.id

    def evidence(self, values: dict[str, Any]) -> Evidence:
        return self.function(**{each.name: knobs.argument(each, values[each.name]) for each in self.settings})


DEMONSTRATIONS: list[Demonstration] = []


def shows(
    step: str, printed: bool = False, search: Sequence[str] | None = None, tries: int = 600, **settings: Any
) -> Callable[[Callable[..., Evidence]], Callable[..., Evidence]]:
    """Register a step's figure. The search moves the settings in `search`: by default, all but sizes."""
    if step not in STEPS or (printed and not STEPS[step].printed):
        raise ValueError(f"the proof step {step!r} has a figure, but no text for it in lsr/proofs/text/")
    named = tuple(replace(setting, name=name) for name, setting in settings.items())
    if search is None:
        search = [
            each.name for each in named if isinstance(each, knobs.Measure | knobs.Numbers | knobs.Members)
        ]

    def register(function: Callable[..., Evidence]) -> Callable[..., Evidence]:
        searched = () if printed else tuple(search)
        DEMONSTRATIONS.append(Demonstration(STEPS[step], printed, function, named, searched, tries))
        return function

    return register


def in_reading_order() -> list[Demonstration]:
    """Raises ValueError for a step, or a gap in the print, that has text and no figure."""
    found = {(each.step.id, each.printed): each for each in DEMONSTRATIONS}
    wanted = [(step.id, printed) for step in STEPS.values() for printed in {False, bool(step.printed)}]
    for name, printed in wanted:
        if (name, printed) not in found:
            call = f'@shows("{name}"{", printed=True" * printed})'
            raise ValueError(f"the proof step {name!r} has text but no figure; give it one with {call}")
    return [found[key] for key in wanted]
