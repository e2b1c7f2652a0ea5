"""What a figure's function returns: what to draw, its named numbers and a caption. It is plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import orjson

from lsr.figures.charts import Chart
from lsr.figures.formats import interval, percent
from lsr.geometry.estimate import Estimate


@dataclass(frozen=True)
class Number:
    """A headline number. `name` is its key in `Figure.numbers`, and `text` is how its tile shows `value`.

    `colour` is a role from web/colours.json. `code` is an expression in public names that gives the value
    after `Drawing.code` has run. `range` is a 95% interval, and becomes the numbers NAME_low and NAME_high.
    `bounds` names the number of the same drawing that this one is an upper bound on; tests check it.
    """

    name: str
    label: str
    value: float
    text: str
    note: str = ""
    colour: str = ""
    _: KW_ONLY
    code: str = ""
    range: tuple[float, float] | None = None
    bounds: str = ""


def share(name: str, label: str, value: float, note: str = "", colour: str = "", code: str = "") -> Number:
    """A probability, shown as a percentage."""
    return Number(name, label, value, percent(value), note, colour, code=code)


def estimated(
    name: str,
    label: str,
    estimate: Estimate,
    colour: str = "",
    write: Callable[[float], str] = percent,
    code: str = "",
) -> Number:
    """An estimate with its interval, or an exact value that says so."""
    text, ends = write(estimate.value), (estimate.low, estimate.high)
    return Number(name, label, estimate.value, text, interval(estimate, write), colour, code=code, range=ends)


def bound(name: str, label: str, value: float, on: str, note: str = "", colour: str = "proper") -> Number:
    """An upper bound on the probability named `on`."""
    note = note if value < 1 else "100% or more, so it says nothing here"
    return Number(name, label, value, percent(value), note, colour, bounds=on)


@dataclass(frozen=True)
class Button:
    """Changes several settings in one click. A value of None restores the default."""

    label: str
    sets: Mapping[str, object]
    help: str = ""
    row: str = "own"


@dataclass(frozen=True)
class Progress:
    share: float
    text: str


@dataclass(frozen=True)
class Drawing:
    """`kind` names the module in web/figures/ that draws `data`; a drawing of charts alone needs none.

    `data` may hold arrays and dataclasses, and NaN arrives as null. `caption` says what is true of this
    view, in plain text. `facts` are further numbers that have no tile. `chosen` holds the values that the
    figure picked for settings left at None. `controls` are for settings that only the result can declare
    (see `Setting.control`). `names` are the labels' names, and `axes` the plane's: left, right, down, up.
    `code` is Python that the numbers' own `code` relies on. Every drawing that a generator yields has a
    `progress`, except the last. That one may end a search by naming in `then` the settings to move to.
    """

    kind: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)
    numbers: Sequence[Number] = ()
    caption: str = ""
    _: KW_ONLY
    charts: Sequence[Chart] = ()
    facts: Mapping[str, float] = field(default_factory=dict)
    buttons: Sequence[Button] = ()
    chosen: Mapping[str, Any] = field(default_factory=dict)
    controls: Sequence[Mapping[str, Any]] = ()
    names: Sequence[str] = ()
    axes: Sequence[str] = ()
    code: str = ""
    progress: Progress | None = None
    then: Mapping[str, object] | None = None

    @property
    def values(self) -> dict[str, float]:
        values = {number.name: number.value for number in self.numbers} | dict(self.facts)
        for number in self.numbers:
            if number.range:
                values[f"{number.name}_low"], values[f"{number.name}_high"] = number.range
        return {name: float(value) for name, value in values.items()}

    @cached_property
    def json(self) -> bytes:
        """What web/figure.js receives. It is kept, because many visitors may be sent the same drawing."""
        shown = {name: getattr(self, name) for name in ("kind", "data", "caption", "names", "axes")}
        tiles = [
            {name: getattr(number, name) for name in ("name", "label", "text", "note", "colour")}
            for number in self.numbers
        ]
        charts = [chart.plotly() for chart in self.charts]
        return to_json({**shown, "tiles": tiles, "numbers": self.values, "charts": charts})


def to_json(value: Any) -> bytes:
    def plain(other: Any) -> Any:
        if hasattr(other, "tolist"):
            return other.tolist()
        return dict(other) if isinstance(other, Mapping) else list(other)

    return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)
