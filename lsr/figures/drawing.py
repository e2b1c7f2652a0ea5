"""What a figure's function returns: what to draw, its named numbers and a caption. It is plain data."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Self

from lsr.figures.charts import Chart
from lsr.figures.contract import Changes, Control, Drawn, Picture, Place, Progress, Tile, to_json
from lsr.figures.formats import Estimate, interval, percent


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


def bound(name: str, label: str, value: float, on: str, note: str = "", colour: str = "bound") -> Number:
    """An upper bound on the probability named `on`."""
    note = note if value < 1 else "100% or more, so it says nothing here"
    return Number(name, label, value, percent(value), note, colour, bounds=on)


@dataclass(frozen=True)
class Button:
    """Changes several settings in one click. A value of None restores the default."""

    label: str
    sets: Changes
    help: str = ""
    place: Place = "own"

    def control(self) -> Control:
        return Control(
            kind="button",
            name=self.label,
            label=self.label,
            help=self.help,
            place=self.place,
            value=None,
            sets=self.sets,
        )


@dataclass(frozen=True)
class Download:
    """A file in the figure's menu. `make` can be pickled, and runs only when the file is asked for.

    If the link names an `Upload`, `make` is given that, and so need not hold it.
    """

    name: str
    label: str
    make: Callable[..., bytes]


@dataclass(frozen=True)
class Drawing:
    """A `picture` for its script to draw, or only `charts`, with the numbers and words that go with them.

    `caption` says what is true of this view, in plain text, and `words` are phrases that a page's sentences can
    quote by name. `facts` are further numbers that have no tile. `chosen` holds the values that the
    figure picked for settings left at None. `controls` are for settings that only the result can declare
    (see `Setting.control`). `names` are the labels' names, and `axes` the plane's: left, right, down, up.
    `code` is Python that the numbers' own `code` relies on. Every drawing that a generator yields has a
    `progress`, except the last. Each stage of a search names in `then` the settings that give what it has found.
    """

    picture: Picture | None = None
    numbers: Sequence[Number] = ()
    caption: str = ""
    _: KW_ONLY
    charts: Sequence[Chart] = ()
    words: Mapping[str, str] = field(default_factory=dict)
    facts: Mapping[str, float] = field(default_factory=dict)
    buttons: Sequence[Button] = ()
    chosen: Mapping[str, Any] = field(default_factory=dict)
    controls: Sequence[Control] = ()
    downloads: Sequence[Download] = ()
    names: Sequence[str] = ()
    axes: Sequence[str] = ()
    code: str = ""
    progress: Progress | None = None
    then: Changes | None = None

    @property
    def script(self) -> str:
        return self.picture.script if self.picture else ""

    @property
    def values(self) -> dict[str, float]:
        values = {number.name: number.value for number in self.numbers} | dict(self.facts)
        for number in self.numbers:
            if number.range:
                values[f"{number.name}_low"], values[f"{number.name}_high"] = number.range
        return {name: float(value) for name, value in values.items()}

    @cached_property
    def json(self) -> bytes:
        """It is kept, because many visitors may be sent the same drawing."""
        tiles = [
            Tile(name=each.name, label=each.label, text=each.text, note=each.note, colour=each.colour)
            for each in self.numbers
        ]
        drawn = Drawn(
            script=self.script,
            data=self.picture,
            caption=self.caption,
            words=self.words,
            names=self.names,
            axes=self.axes,
            tiles=tiles,
            numbers=self.values,
            charts=[chart.plotly() for chart in self.charts],
        )
        return to_json(drawn)

    @cached_property
    def id(self) -> str:
        return hashlib.sha1(self.json, usedforsecurity=False).hexdigest()[:12]

    def packed(self) -> Self:
        """The same drawing with its JSON made, so that a worker can spare the server that."""
        _ = self.id
        return self
