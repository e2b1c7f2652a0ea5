"""A sweep's table as a plotly chart."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import numpy as np

from lsr.experiments.trends import POWERS, Trend, trends, varying

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

AXES = {"n": "samples N", "d": "features d", "k": "labels k", "eta": "noise η"}
ERRORS = {"kendall": "Kendall error", "whole": "whole-ranking error", "seconds": "seconds to fit"}
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777")  # Okabe and Ito's
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "cross", "x")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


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
        interval. Each trace's `meta` holds them unrounded, as `slope` and `margin`.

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
    for key, line in lines.items():
        ranker, variant = rankers.index(key[:1]), variants.index(key[1:])
        name = ", ".join(
            [str(key[0]), *(f"{name} = {value}" for name, value in zip(others, key[1:], strict=True))]
        )
        figure.add_scatter(
            name=escape(name, quote=False) + _legend_note(line),
            x=line.x.tolist(),
            y=line.mean.tolist(),
            error_y={
                "array": (line.high - line.mean).tolist(),
                "arrayminus": (line.mean - line.low).tolist(),
            },
            mode="markers" if x in ("noise", "marginal") else "lines+markers",
            line={"color": COLOURS[ranker % len(COLOURS)], "dash": DASHES[variant % len(DASHES)]},
            marker={"symbol": SYMBOLS[ranker % len(SYMBOLS)], "size": 8},
            meta={"slope": line.slope, "margin": line.margin},
        )
    figure.update_xaxes(title=AXES.get(x, x), type="log" if x in POWERS and x != "eta" else None)
    figure.update_yaxes(title=ERRORS.get(y, f"{y.replace('top', 'top-')} error"), type="log")
    return figure.update_layout(template="plotly_white", showlegend=True)


def _legend_note(line: Trend) -> str:
    if not len(line.x):
        return ": every run failed"
    if np.isnan(line.slope):
        return ""
    slope = f": slope {line.slope:.2f}".replace("-", "−")
    return slope if np.isnan(line.margin) else f"{slope} ± {line.margin:.2f}"
