"""x–y charts, written as plotly figures in one house style.

They are built as plain dictionaries, because plotly's classes take longer to check one than the app
has for a whole answer. `Figure.charts` passes them through those classes.
"""

import html
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from lsr.checks import Array
from lsr.figures.formats import decimals, percent

_COLOURS = json.loads((Path(__file__).parent / "web" / "colours.json").read_text("utf-8"))
_SYMBOLS = {"triangle": "triangle-up", "cross": "x"}
_MODES = {"line": "lines", "rule": "lines", "both": "lines+markers", "dots": "markers", "dashes": "markers"}
CROWDED = 60


class SeriesNote(TypedDict):
    """What the browser needs to tabulate a series, and to write its name at its `end` if it is a line."""

    name: str
    colour: str
    end: tuple[float, float] | None


class ChartNote(TypedDict):
    """Plain text, for the chart's heading, description and table. `told` says where its lines begin and end."""

    title: str
    alt: str
    told: str
    across: str
    up: str
    units: tuple[str, str]
    categories: tuple[Sequence[str] | None, Sequence[str] | None]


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

    `low` and `high` are drawn as a band round a line, and as whiskers otherwise. `colour` is a role from
    web/colours.json or a label's index. A line's name is written at its end, and any other in a legend.
    A `guide` has no say in the range of the axes.
    `bounds` names the series that this one is an upper bound on; tests check it.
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
    bounds: str = ""


@dataclass(frozen=True)
class Chart:
    """`alt` says what it shows, for readers who cannot see it."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series] = ()
    alt: str = ""

    def plotly(self) -> dict[str, Any]:
        """Its `data` and `layout`, in the light theme's colours."""
        counted = [each for each in self.series if not each.guide]
        across = _ends(self.x, [each.x for each in counted])
        up = _ends(self.y, [part for each in counted for part in (each.y, each.low, each.high)])
        layout = {
            "title": {"text": _text(self.title), "y": 0.98, "yanchor": "top"},
            "meta": ChartNote(
                title=self.title,
                alt=self.alt,
                told=" ".join(self._told(each) for each in counted if each.name and each.mark != "rule"),
                across=self.x.label,
                up=self.y.label,
                units=(self.x.unit, self.y.unit),
                categories=(self.x.names, self.y.names),
            ),
            "xaxis": _axis(self.x, across) | {"showgrid": False, "showline": True, "ticks": "outside"},
            "yaxis": _axis(self.y, up),
            "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "tracegroupgap": 0},
            "showlegend": any(each.name for each in self.series),
            "font": {"color": _colour("muted")},
            "paper_bgcolor": "white",
            "plot_bgcolor": "white",
            "hovermode": "closest",
        }
        traces = [trace for each in self.series for trace in self._traces(each, across, up)]
        return {"data": traces, "layout": layout}

    def _told(self, series: Series) -> str:
        x, y = _floats(series.x), _floats(series.y)
        if not len(y := y[np.isfinite(x + y)]):
            return ""
        ends = (y[0], y[-1]) if series.mark in ("line", "both") else (y.min(), y.max())
        written = [percent(end) if self.y.unit == "%" else decimals(end) + self.y.unit for end in ends]
        return f"{series.name}: from {written[0]} to {written[1]}."

    def _traces(self, series: Series, across: Sequence[float], up: Sequence[float]) -> list[dict[str, Any]]:
        x, y, colour = _floats(series.x), _floats(series.y), _colour(series.colour)
        if series.mark == "rule":  # one stroke for each value, with a gap between strokes
            at, span = (x, up) if len(x) else (y, across)
            at, along = np.repeat(at, 3), np.tile([*span, np.nan], len(at))
            x, y = (at, along) if len(x) else (along, at)
        name, crowded = _text(series.name), len(x) > CROWDED
        trace: dict[str, Any] = {"x": x, "y": y, "name": name, "legendgroup": name, "showlegend": bool(name)}
        drawn = np.isfinite(x + y) & ((y > 0) | (not self.y.log)) & (x <= across[1])
        is_line = series.mark in ("line", "both") or (series.mark == "rule" and len(_floats(series.y)) == 1)
        last = np.where(drawn, x, -np.inf).argmax() if name and is_line and drawn.any() else None
        trace["meta"] = SeriesNote(
            name=series.name,
            colour=series.colour if isinstance(series.colour, str) else "ink",
            end=None if last is None else (float(x[last]), float(y[last])),
        )
        if series.mark == "bars":
            trace |= {"type": "bar", "marker": {"color": colour, "opacity": 0.65}}
        else:
            dash = ",".join(f"{length}px" for length in series.dash) or "solid"
            thin = series.guide or series.mark == "rule"
            marker: dict[str, Any] = {"color": colour, "size": 4 if crowded else 7.5}
            marker["symbol"] = _SYMBOLS.get(series.symbol, series.symbol)
            if series.mark == "dashes":
                stroke = {"color": colour, "width": 2}
                marker = {"symbol": "line-ew", "size": 4 if crowded else 12, "line": stroke}
            line = {"color": colour, "dash": dash, "width": 1.5 if thin else 2.2}
            mode = "markers" if len(x) == 1 else _MODES[series.mark]
            trace |= {"type": "scatter", "mode": mode, "line": line, "marker": marker}
        hover = f"{_hover('x', self.x, x, trace)}<br>{_hover('y', self.y, y, trace)}"
        bands = []
        low, high = _floats(series.low), _floats(series.high)
        if (ranged := np.isfinite(low + high)).any():
            trace["customdata"] = np.column_stack([low, high])
            hover += " ({} to {})".format(*(_value(f"customdata[{end}]", self.y) for end in (0, 1)))
            low = np.maximum(low, up[0] / 1000) if self.y.log else low  # zero has no place on a log scale
            if series.mark in ("line", "both") and ranged.sum() > 1:
                bands.append(_band(x[ranged], low[ranged], high[ranged], colour, name))
            else:
                whisker = {"color": _colour("ink") if series.mark == "bars" else colour, "thickness": 1.2}
                trace["error_y"] = {"array": high - y, "arrayminus": y - low, "width": 0, **whisker}
        return [*bands, trace | {"hovertemplate": f"{hover}<extra>%{{fullData.name}}</extra>"}]


def _band(x: Array, low: Array, high: Array, colour: str, group: str) -> dict[str, Any]:
    outline = {"x": np.concatenate([x, x[::-1]]), "y": np.concatenate([low, high[::-1]])}
    look = {"mode": "none", "fill": "toself", "fillcolor": colour, "opacity": 0.17}
    return {
        "type": "scatter",
        **outline,
        **look,
        "legendgroup": group,
        "showlegend": False,
        "hoverinfo": "skip",
    }


def _floats(values: ArrayLike | None) -> Array:
    return np.array([] if values is None else values, dtype=float, ndmin=1)


def _colour(colour: str | int) -> str:
    labels = _COLOURS["labels"]
    return _COLOURS["roles"][colour][0] if isinstance(colour, str) else labels[colour % len(labels)]


def _text(text: str) -> str:
    """plotly reads some HTML, $…$ and %{…}, and a user's text must stay text."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("{", "&#123;")


def _ends(axis: Axis, parts: Sequence[ArrayLike | None]) -> tuple[float, float]:
    """The axis's range: as declared, or else that of the values with a margin."""
    if axis.names is not None:
        return -0.6, len(axis.names) - 0.4
    declared = [end for end in (axis.low, axis.high) if end is not None]
    values = np.concatenate([declared, *map(_floats, parts)])
    values = values[np.isfinite(values) & ((values > 0) | (not axis.log))]
    warp, unwarp = (np.log10, lambda power: 10**power) if axis.log else (float, float)
    least, most = (warp(values.min()), warp(values.max())) if len(values) else (0.0, 1.0)
    margin = 0.06 * (most - least) or (0.3 if axis.log else 0.5 * abs(most) or 1)
    low = unwarp(least - margin) if axis.low is None else axis.low
    high = unwarp(most + margin) if axis.high is None or axis.high <= low else axis.high
    return float(low), float(high)


def _format(axis: Axis, smallest: float = 1) -> str:
    return ".3~p" if axis.unit == "%" else ",.4~r" if smallest >= 1e-4 else ".3~g"


def _suffix(axis: Axis) -> str:
    return "" if axis.unit == "%" else axis.unit


def _value(field: str, axis: Axis) -> str:
    return f"%{{{field}:{_format(axis)}}}{_suffix(axis)}"


def _hover(field: str, axis: Axis, values: Array, trace: dict[str, Any]) -> str:
    """One line of a trace's tooltip. Categories are looked up, and stored with the trace."""
    label = f"{_text(axis.label)}: " if axis.label else ""
    if axis.names is None:
        return label + _value(field, axis)
    names = dict(enumerate(axis.names))
    trace["hovertext"] = [_text(names.get(round(at), "")) if np.isfinite(at) else "" for at in values]
    return label + "%{hovertext}"


def _axis(axis: Axis, ends: tuple[float, float]) -> dict[str, Any]:
    layout: dict[str, Any] = {
        "title": {"text": _text(axis.label), "standoff": 6},
        "type": "log" if axis.log else "linear",
        "range": np.log10(ends).tolist() if axis.log else list(ends),
        "tickformat": _format(axis, ends[0] if axis.log else 1),
        "ticksuffix": _suffix(axis),
        "gridcolor": _colour("grid"),
        "linecolor": _colour("muted"),
        "zeroline": False,
        "automargin": True,
    }
    if axis.names is not None:
        stride = 1 + len(axis.names) // 25
        shown = list(map(_text, axis.names[::stride]))
        layout |= {"tickvals": list(range(0, len(axis.names), stride)), "ticktext": shown}
    elif axis.ticks is not None:
        layout["tickvals"] = list(axis.ticks)
    elif axis.log:
        decades = layout["range"][1] - layout["range"][0]
        layout["dtick"] = "D1" if decades < 0.7 else "D2" if decades < 2 else 1 + int(decades) // 6
    return layout
