"""The settings of the steps. Each knows its range, so that handles and the search stay inside it.

They are declared without a name, and take that of the keyword under which `shows` receives them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.figures.contract import Floats
from lsr.figures.settings import Adjusted, Choice, Real, Seed, Setting, Values, Whole, parse_numbers
from lsr.proofs import search
from lsr.topics.cafe.experiment import EXPERIMENT

ROWS = np.array(
    [
        *([0.7, 0.2], [-0.1, 0.7], [-0.7, 0.15], [-0.3, -0.6], [0.2, -0.1]),
        *([0.5, -0.6], [0.45, 0.55], [-0.25, 0.22], [-0.62, -0.3], [0.13, 0.33]),
    ]
)
NOISE, ETA, SEED = (replace(EXPERIMENT[name], place="own", pinned=False) for name in ("noise", "eta", "seed"))


@dataclass(frozen=True)
class HandleRange:
    """What the browser needs to turn a handle's move into a setting's text, which starts with `prefix`."""

    value: Floats
    low: float
    high: float
    decimals: int
    prefix: str = ""


@dataclass(frozen=True, kw_only=True)
class Ranged(Setting):
    """What handles and the search need to know of a setting: its ends, and the decimals that it keeps."""

    low: float
    high: float
    decimals: int

    def move(self) -> search.Move:
        return search.between(self.low, self.high, self.decimals)


@dataclass(frozen=True)
class Measure(Real, Ranged):
    """A number that a handle or the search can move."""


@dataclass(frozen=True)
class Count(Whole, Ranged):
    """A whole number. The search leaves it alone unless the step asks otherwise."""


@dataclass(frozen=True)
class Draw(Seed, Ranged):
    """A seed among whose first values the search may look."""


@dataclass(frozen=True, kw_only=True)
class Numbers(Ranged):
    """A list that is set in the picture, in groups of `width`: one group for each of the setting `per`.

    A short list is filled up from the default, so points placed by hand stay when more are added.
    """

    width: int = 1
    per: str = ""

    def start(self, earlier: Values) -> tuple[float, ...]:
        full = super().start(earlier)
        return full[: self.width * getattr(earlier, self.per)] if self.per else full

    def parse(self, text: str, earlier: Values) -> tuple[float, ...]:
        given, start = parse_numbers(text), self.start(earlier)
        if len(given) > (most := len(super().start(earlier))):
            raise ValueError(f"it takes at most {most} numbers")
        values = (*given, *start[len(given) :])[: len(start)]
        inside = tuple(np.clip(values, self.low, self.high).round(self.decimals).tolist())
        if not self.low <= min(values) <= max(values) <= self.high:
            raise Adjusted(f"{self.name} must be {self.allowed(earlier)}, so some were moved", inside)
        return inside

    def allowed(self, values: Values) -> str:
        return f"numbers from {self.low:g} to {self.high:g}"


@dataclass(frozen=True, kw_only=True)
class Members(Ranged):
    """A set of whole numbers that are switched on in the picture. The empty set is written "none"."""

    def parse(self, text: str, earlier: Values) -> tuple[int, ...]:
        values = [] if text in ("", "none") else parse_numbers(text)
        if any(value != round(value) or not self.low <= value <= self.high for value in values):
            raise ValueError(f"it needs {self.allowed(earlier)}")
        return tuple(sorted({round(value) for value in values}))

    def allowed(self, values: Values) -> str:
        return f"whole numbers from 0 to {self.high:g}, or none"

    def move(self) -> search.Move:
        return search.toggle(int(self.high) + 1)


def argument(setting: Setting, value: Any) -> Any:
    """A value as a step's function takes it."""
    if not isinstance(setting, Numbers):
        return value
    return np.array(value, dtype=float).reshape((-1, 2) if setting.width == 2 else -1)


def real(
    label: str, default: float, low: float, high: float, decimals: int = 2, slider: bool = True
) -> Measure:
    stops = np.unique(np.linspace(low, high, 400).round(decimals)).tolist()
    return Measure("", label, default, stops, shown=slider, low=low, high=high, decimals=decimals)


def bearing(label: str, default: float) -> Measure:
    return real(f"{label} (°)", default, -180, 180, 0, slider=False)


def whole(label: str, default: int, low: int, high: int, log: bool = False) -> Count:
    stops = sorted({int(float(f"{stop:.2g}")) for stop in np.geomspace(low, high, 30)}) if log else None
    return Count("", label, default, stops or range(low, high + 1), low=low, high=high, decimals=0)


def labels(default: int, most: int = len(ROWS)) -> Count:
    return whole("Drinks k", default, 2, most)


def depth(default: int, of: str = "labels") -> Whole:
    return Whole("", "Places r", default, lambda earlier: range(1, getattr(earlier, of) + 1))


def choice(label: str, default: str, options: Sequence[str]) -> Choice:
    return Choice("", label, default, {option: option[0].upper() + option[1:] for option in options})


def numbers(
    label: str, default: Sequence[float], low: float, high: float, decimals: int = 2, per: str = ""
) -> Numbers:
    return Numbers("", label, tuple(map(float, default)), low=low, high=high, decimals=decimals, per=per)


def points(label: str, default: Array, reach: float = 0.75, per: str = "") -> Numbers:
    return replace(numbers(label, default.ravel().round(2).tolist(), -reach, reach, per=per), width=2)


def members(label: str, default: tuple[int, ...], count: int) -> Members:
    return Members("", label, default, low=0, high=count - 1, decimals=0)
