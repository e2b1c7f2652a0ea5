"""Descriptions of the charts that web/draw/chart.js draws."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from lsr.ui.figure import Number, figure


@dataclass(frozen=True)
class Axis:
    """`names` puts categories at 0, 1, …; `unit` is "", "%" (of shares) or a suffix such as "°"."""

    label: str
    log: bool = False
    low: float | None = None
    high: float | None = None
    unit: str = ""
    ticks: Sequence[float] | None = None
    names: Sequence[str] | None = None


@dataclass(frozen=True)
class Series:
    """`mark` is "line", "dots", "both", "bars", "dashes", or "rule" (across the chart at each x or y).

    `low` and `high` are drawn as a band round a line and as whiskers otherwise. `colour` is a role
    from web/theme.js or a label's index. An empty name stays out of the legend. A `guide` has no
    say in the range of the axes.
    """

    name: str
    x: ArrayLike | None = None
    y: ArrayLike | None = None
    mark: str = "line"
    colour: str | int = "ink"
    low: ArrayLike | None = None
    high: ArrayLike | None = None
    dash: Sequence[int] = ()
    symbol: str = "circle"  # or "square", "triangle", "diamond", "cross"
    guide: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series] = field(default_factory=list)
    alt: str = ""  # what it shows, for readers who cannot see it; the series are summarised after it


def charts(key: str, *panels: Chart, numbers: Sequence[Number] = (), height: float = 1) -> None:
    """Charts side by side. A height of 1 fills the rest of the first screen."""
    figure("charts", {"charts": panels, "height": height}, numbers=numbers, key=key)
