"""Kinds of setting. One declaration gives a link's parameter, its validation, its control and its docs.

A default, a range, a list of options or `shown` may be a function of the settings declared earlier.
Those functions must be quick. Where the right default takes work, declare None, let the figure choose,
and report the choice in `Drawing.chosen`.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from types import SimpleNamespace
from typing import Any, ClassVar, TypeAlias, TypeVar

import numpy as np

from lsr.figures.contract import Changes, Control, Place

T = TypeVar("T")
Values = SimpleNamespace
Given: TypeAlias = T | Callable[[Values], T]


class Adjusted(ValueError):
    """The text cannot stand as it is, but `value` is near it. `tell` announces that in any case."""

    def __init__(self, reason: str, value: Any, tell: bool = False) -> None:
        super().__init__(reason)
        self.value, self.tell = value, tell


def given(declared: Any, earlier: Values) -> Any:
    return declared(earlier) if callable(declared) else declared


@dataclass(frozen=True)
class Setting:
    """What every kind of setting declares.

    `shown` says whether it has a control, and `place` where: in the page's "rail", under "more" settings there, or under
    its "own" figure. `clears` names the settings that return to their defaults when a visitor changes this one.
    A `pinned` setting is written in the link even at its default. `by_hand` names work that the setting
    holds ("The rows that you placed"), whose loss is then always announced. When a visitor changes another
    setting, `carry(text, before, earlier)` returns this one's text refitted to the new ones, or None.
    """

    name: str
    label: str
    default: Given[Any]
    _: KW_ONLY
    help: str = ""
    shown: Given[bool] = True
    place: Place = "own"
    clears: tuple[str, ...] = ()
    pinned: bool = False
    by_hand: str = ""
    carry: Callable[[str, Values, Values], str | None] | None = None
    kind: ClassVar[str] = ""

    def parse(self, text: str, earlier: Values) -> Any:
        """The value of a link's text. Raises ValueError with the reason, or `Adjusted`."""
        raise NotImplementedError

    def start(self, earlier: Values) -> Any:
        """The value when the link gives none."""
        return given(self.default, earlier)

    def allowed(self, values: Values) -> str:
        """The range in words, for the docs."""
        return ""

    def control(self, value: Any, values: Values) -> Control:
        return Control(
            kind=self.kind, name=self.name, label=self.label, help=self.help, place=self.place, value=value
        )


@dataclass(frozen=True)
class Real(Setting):
    """A slider over ascending `stops`. Values between them can be typed, or come from a link.

    With `percent` the control shows a share as a percentage. A slider that is not `live` reports only
    when it is released. `words` are texts that a link may give in place of a number.
    """

    stops: Given[Sequence[float]] = ()
    _: KW_ONLY
    percent: bool = False
    live: bool = True
    words: tuple[str, ...] = ()
    kind = "slider"

    def parse(self, text: str, earlier: Values) -> Any:
        if text in self.words:
            return text
        value = parse_number(text)
        if (nearest := self._nearest(value, earlier)) != value:
            reason = f"{self.name} must be {self.allowed(earlier)}"
            raise Adjusted(f"{reason}, so {self._write(value)} became {self._write(nearest)}", nearest)
        return nearest

    def start(self, earlier: Values) -> Any:
        value = super().start(earlier)
        return None if value is None else self._nearest(value, earlier)

    def allowed(self, values: Values) -> str:
        stops = given(self.stops, values)
        return f"from {self._write(stops[0])} to {self._write(stops[-1])}"

    def control(self, value: Any, values: Values) -> Control:
        stops = list(given(self.stops, values))
        return {**super().control(value, values), "stops": stops, "percent": self.percent, "live": self.live}

    def _nearest(self, value: float, earlier: Values) -> float:
        stops = given(self.stops, earlier)
        return float(min(max(value, stops[0]), stops[-1]))

    def _write(self, value: float) -> str:
        return f"{100 * value:,.10g}%" if self.percent else f"{value:,.10g}"


@dataclass(frozen=True)
class Whole(Real):
    def allowed(self, values: Values) -> str:
        return f"a whole number {super().allowed(values)}"

    def _nearest(self, value: float, earlier: Values) -> int:
        return round(super()._nearest(value, earlier))


@dataclass(frozen=True)
class Seed(Whole):
    """A number that fixes random draws. Its control is a button that takes the next, and says `again`."""

    stops: Given[Sequence[float]] = (0, 2**32 - 1)
    _: KW_ONLY
    again: str = "Draw again"
    kind = "seed"

    def control(self, value: Any, values: Values) -> Control:
        return {**super().control(value, values), "again": self.again}


@dataclass(frozen=True)
class Choice(Setting):
    """A menu. `options` maps what the link holds to what the visitor reads."""

    options: Given[Mapping[str, str]] = lambda _: {}
    kind = "menu"

    def parse(self, text: str, earlier: Values) -> Any:
        for option in given(self.options, earlier):
            if option.casefold() == text.casefold():
                return option
        raise ValueError(f"choose from {self.allowed(earlier)}")

    def allowed(self, values: Values) -> str:
        options = list(given(self.options, values))
        return ", ".join(options if len(options) <= 60 else [*options[:8], "…", options[-1]])

    def control(self, value: Any, values: Values) -> Control:
        return {**super().control(value, values), "options": list(given(self.options, values).items())}


@dataclass(frozen=True)
class Flag(Setting):
    """A tick box."""

    kind = "flag"

    def parse(self, text: str, earlier: Values) -> bool:
        if text.casefold() not in ("0", "1", "false", "true"):
            raise ValueError("it needs 0 or 1")
        return text.casefold() in ("1", "true")

    def allowed(self, values: Values) -> str:
        return "0 or 1"


@dataclass(frozen=True)
class Placed(Setting):
    """Something set in the picture, with no control. `read(text, earlier)` gives a hashable value."""

    read: Callable[[str, Values], Any] = lambda text, _: tuple(parse_numbers(text))

    def parse(self, text: str, earlier: Values) -> Any:
        return self.read(text, earlier)


@dataclass(frozen=True)
class Typed(Placed):
    """The same with a text box, for a list such as "100, 300, 1000"."""

    kind = "text"

    def control(self, value: Any, values: Values) -> Control:
        return super().control(as_text(value).replace("_", ", ") if value else "", values)


@dataclass(frozen=True)
class Uploaded(Setting):
    """The id of the visitor's file, if it is named "file". Choosing one also `sets` these settings."""

    sets: Changes = field(default_factory=dict)
    most_bytes: int = 0
    kind = "file"

    def parse(self, text: str, earlier: Values) -> str:
        return text[:16]

    def control(self, value: Any, values: Values) -> Control:
        return {**super().control(value, values), "sets": self.sets, "most_bytes": self.most_bytes}


@dataclass(frozen=True)
class Numbered(Setting):
    """All of name0, name1, … that the link has, as sorted (number, text) pairs, for the figure to read."""

    def texts(self, query: Mapping[str, str]) -> tuple[tuple[int, str], ...]:
        found = {name: re.fullmatch(rf"{self.name}([0-9]{{1,6}})", name) for name in query}
        return tuple(sorted((int(match[1]), query[name]) for name, match in found.items() if match))


def parse_number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("it needs a number")
    return value


def parse_numbers(text: str) -> list[float]:
    """Lists travel as numbers joined by underscores, which URLs leave unescaped."""
    values = [parse_number(part) for part in re.split(r"[_,\s]+", text.strip())]
    if max(map(abs, values)) > 1e6:
        raise ValueError("its numbers are too large")
    return values


def as_text(value: Any) -> str:
    """A value as a link holds it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return "_".join(map(as_text, value))
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    return str(value)
