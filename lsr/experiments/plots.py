"""A sweep's table as a plotly chart."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import numpy as np

from lsr.checks import Array
from lsr.experiments.trends import POWERS, Trend, trends, varying

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

AXES = {"n": "samples N", "d": "features d", "k": "labels k", "eta": "noise η"}
ERRORS = {"kendall": "Kendall error", "whole": "whole-ranking error", "seconds": "seconds to fit"}
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777")  # Okabe and Ito's
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "cross", "x")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
DODGE = 0.014  # between neighbouring error bars, as a share of the axis
MOST_TICKS = 10


def plot_sweep(
    table: pd.DataFrame, x: str | None = None, y: str = "kendall", start: float | None = None
) -> go.Figure:
    """Plot each ranker's mean error with its 95% interval over the seeds, and its fitted slope.

    Parameters
    ----------
    table : pandas.DataFrame
        What `lsr.sweep` returned, or some of its rows.
    x : str, optional
        The setting to plot against; by default the first that varies. Others that vary get a line each.
    y : str
        A column of errors, such as "kendall", "top1" or "whole"; or "seconds".
    start : float, optional
        Fit the slopes only where x is at least this.

    Returns
    -------
    plotly.graph_objects.Figure
        The legend gives each slope of log error against log x, for η against log 1/(1 − 2η), with its 95%
        interval. Each trace's `meta` holds them unrounded, as `slope` and `margin`. Lines are shifted a little
        sideways, so that their error bars stand apart; `customdata` has the exact x. The size and type suit one
        column of a paper, and `update_layout` changes them.

    Examples
    --------
    >>> from lsr.experiments import sweep
    >>> table = sweep(["improper"], n=[100, 1000, 10_000], k=3, seeds=8, progress=False)
    >>> round(plot_sweep(table).data[0].meta["slope"])
    -1
    """
    import plotly.graph_objects as go  # slow to import

    if table.empty:
        raise ValueError("the table has no rows to plot")
    x = x or next(iter(varying(table)), "n")
    lines, others = trends(table, x, y, start), [name for name in varying(table) if name != x]
    rankers, variants = (
        list(dict.fromkeys(key[part] for key in lines)) for part in (slice(1), slice(1, None))
    )
    figure = go.Figure()
    values, log = np.unique(table[x]), x in POWERS and x != "eta"
    named = x in ("noise", "marginal")
    for place, (key, line) in enumerate(lines.items()):
        ranker, variant = rankers.index(key[:1]), variants.index(key[1:])
        name = ", ".join(
            [str(key[0]), *(f"{name} = {value}" for name, value in zip(others, key[1:], strict=True))]
        )
        figure.add_scatter(
            name=escape(name, quote=False) + _legend_note(line),
            x=(line.x if named else _dodged(line.x, values, log, place, len(lines))).tolist(),
            customdata=line.x.tolist(),
            hovertemplate="%{customdata}: %{y:.3g}",
            offsetgroup=str(place),
            y=line.mean.tolist(),
            error_y={
                "array": (line.high - line.mean).tolist(),
                "arrayminus": (line.mean - line.low).tolist(),
                "thickness": 1.2,
                "width": 0,
            },
            mode="markers" if named else "lines+markers",
            line={"color": COLOURS[ranker % len(COLOURS)], "dash": DASHES[variant % len(DASHES)]},
            marker={"symbol": SYMBOLS[ranker % len(SYMBOLS)], "size": 7},
            meta={"slope": line.slope, "margin": line.margin},
        )
    frame = {"showline": True, "linecolor": "black", "ticks": "outside", "zeroline": False}
    figure.update_xaxes(title=AXES.get(x, x), type="log" if log else None, showgrid=False, **frame)
    if not named:
        swept = {"tickvals": values, "ticktext": [f"{value:,.10g}" for value in values]}
        figure.update_xaxes(swept if len(values) <= MOST_TICKS else _log_ticks(values) if log else {})
    ends = np.concatenate([part for line in lines.values() for part in (line.low, line.mean, line.high)])
    title = ERRORS.get(y, f"{y.replace('top', 'top-')} error")
    figure.update_yaxes(_log_ticks(ends), title=title, type="log", **frame)
    return figure.update_layout(
        template="plotly_white",
        width=640,
        height=420 + 22 * len(lines),
        margin={"l": 70, "r": 15, "t": 15, "b": 55},
        font={"size": 14, "color": "black"},
        showlegend=True,
        legend={"x": 0, "y": 1.02, "yanchor": "bottom"},
        scattermode="group" if named else "overlay",
        scattergap=0.6,
    )


def _dodged(x: Array, values: Array, log: bool, place: int, count: int) -> Array:
    """The x of one line among `count`, moved by so little that it stays nearest to its own tick."""
    ticks = np.log(values) if log else values
    step = min(DODGE * np.ptp(ticks), 0.6 * np.diff(ticks).min() / count) if len(ticks) > 1 else DODGE
    shift = step * (place - (count - 1) / 2)
    return x * np.exp(shift) if log else x + shift


def _log_ticks(values: Array) -> dict[str, object]:
    """Round numbers, written in full. Left to itself plotly labels 0.002 as "2"."""
    values = values[values > 0]
    if not len(values):
        return {}
    low, high = np.log10([values.min(), values.max()])
    steps = range(1, 10) if high - low < 0.7 else (1, 2, 5) if high - low < 2.2 else (1,)
    ticks = [float(f"{step}e{power}") for power in range(int(low) - 1, int(high) + 2) for step in steps]
    return {"tickvals": ticks, "ticktext": [f"{tick:,g}" for tick in ticks]}


def _legend_note(line: Trend) -> str:
    if not len(line.x):
        return ": every run failed"
    if np.isnan(line.slope):
        return ""
    slope = f": slope {line.slope:.2f}".replace("-", "−")
    return slope if np.isnan(line.margin) else f"{slope} ± {line.margin:.2f}"
