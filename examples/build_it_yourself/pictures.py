"""The figures. Each draws only what it is given."""

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

DRINK_COLOURS = ["#4dade7", "#d79919", "#299775", "#eeadc6", "#f3e84a", "#7a7ff6"]
TRUE, MUTED, LINE, ARROW, CYCLE = "#1c2430", "#5d646e", "#17548f", "#1b8560", "#8f0078"


def _styled(figure, title):
    return figure.update_layout(
        title=title, template="simple_white", width=820, height=520, margin_t=60, showlegend=False
    )


def _name(figure, text, at, colour, **place):
    figure.add_annotation(
        text=text, x=at[0], y=at[1], font_color=colour, showarrow=False, bgcolor="white", **place
    )


def _plane(figure, reach):
    across = {"title": "bitter ← → sweet", "range": [-reach, reach], "constrain": "domain"}
    up = {"title": "cold ← → hot", "range": [-reach, reach], "scaleanchor": "x", "constrain": "domain"}
    return figure.update_layout(xaxis=across, yaxis=up)


def _line(figure, normal, name, colour, name_at, dash="solid"):
    along = np.array([-normal[1], normal[0]]) / np.linalg.norm(normal)
    x, y = np.outer(along, [-5, 5])
    figure.add_scatter(x=x, y=y, mode="lines", name=name, line={"color": colour, "dash": dash})
    _name(figure, name, name_at * along, colour)


def _customers(figure, X, y, truth, names):
    for verdict, name, colour, symbol in zip((1, -1), names, DRINK_COLOURS, ("circle", "x"), strict=False):
        x, up = X[y == verdict].T
        marker = {"color": colour, "symbol": symbol, "size": 5, "opacity": 0.7}
        figure.add_scatter(x=x, y=up, mode="markers", name=f"{name} first", marker=marker)
        sign = "●" if verdict > 0 else "✕"
        _name(figure, f"{sign} {name} first", 2.5 * verdict * truth / np.linalg.norm(truth), TRUE)
    _line(figure, truth, "true line", TRUE, 3.2)
    return _plane(figure, 3.5)


def show_verdicts(X, y, truth, names):
    flipped = np.mean(y != np.sign(X @ truth))
    title = f"Your verdicts: {flipped:.0%} are on the wrong side of the true line"
    return _styled(_customers(go.Figure(), X, y, truth, names), title)


def show_learning(X, y, truth, names, path):
    figure = _customers(
        make_subplots(cols=2, column_widths=[0.6, 0.4], horizontal_spacing=0.13), X, y, truth, names
    )
    _line(figure, path[0], "plain average", MUTED, -2.4, "dot")
    _line(figure, path[-1], "your line", LINE, -3.2, "dash")
    off = np.degrees(np.arccos(np.clip(np.array(path) @ truth / np.linalg.norm(truth), -1, 1)))
    figure.add_scatter(y=off, mode="lines", name="degrees off", line_color=LINE, row=1, col=2)
    figure.update_layout(xaxis2_title="Your steps", yaxis2={"title": "Degrees off", "rangemode": "tozero"})
    return _styled(figure, f"Your steps turn the line from {off[0]:.1f}° off to {off[-1]:.1f}° off")


def show_repair(beats, ranks, names):
    figure, turn, ranks = go.Figure(), np.linspace(0, np.pi, 40), np.asarray(ranks)
    for start, end in ranks[np.argwhere(beats)]:
        x, y = (start + end) / 2 + (start - end) / 2 * np.cos(turn), (end - start) / 2 * np.sin(turn)
        colour = CYCLE if start > end else MUTED
        head = {"symbol": "arrow", "angleref": "previous", "size": 14}
        figure.add_scatter(x=x, y=y, mode="lines", line_color=colour, hoverinfo="skip")
        figure.add_scatter(
            x=x[20:22], y=y[20:22], mode="markers", marker={**head, "color": colour}, hoverinfo="skip"
        )
    dots = {"color": DRINK_COLOURS, "size": 26}
    figure.add_scatter(
        x=ranks, y=0 * ranks, mode="markers+text", text=[name[0] for name in names], marker=dots
    )
    figure.update_xaxes(
        tickvals=ranks, ticktext=[f"{int(r)}. {name}" for r, name in zip(ranks, names, strict=True)]
    )
    overruled = (beats & (ranks[:, None] > ranks)).sum()
    title = f"Your ranking overrules {overruled} of {beats.sum()} winners: the arcs below the drinks"
    return _styled(figure.update_yaxes(visible=False), title)


def show_arrows(W, truth, names):
    """Moving or scaling all the arrows alike changes no ranking, so both sets are centred and scaled."""
    figure = go.Figure()
    W, truth = (rows - rows.mean(axis=0) for rows in (W, truth))
    W, truth = W / np.linalg.norm(W), truth / np.linalg.norm(truth)
    for row, name in zip(W, names, strict=True):
        figure.add_scatter(x=[0, row[0]], y=[0, row[1]], mode="lines", name=name, line_color=ARROW)
        _name(figure, name, row, TRUE, yshift=24 * np.sign(row[1]))
    figure.add_scatter(
        x=W[:, 0], y=W[:, 1], mode="markers", name="yours", marker={"color": DRINK_COLOURS, "size": 13}
    )
    rings = {"symbol": "circle-open", "color": TRUE, "size": 21}
    figure.add_scatter(x=truth[:, 0], y=truth[:, 1], mode="markers", name="true", marker=rings)
    return _styled(_plane(figure, 0.65), "Your arrows. The rings are the tips of the true ones.")


def show_errors(errors):
    """`errors[name][n]` has the error for each new customer, after n reports."""
    figure = go.Figure()
    for (name, by_n), colour, dash in zip(
        errors.items(), (MUTED, LINE, ARROW), ("dot", "dash", "solid"), strict=True
    ):
        each = np.array(list(by_n.values()))
        whiskers = {"array": 1.96 * each.std(axis=1, ddof=1) / np.sqrt(each.shape[1]), "thickness": 1}
        line = {"color": colour, "dash": dash}
        figure.add_scatter(x=list(by_n), y=each.mean(axis=1), error_y=whiskers, name=name, line=line)
        figure.update_xaxes(title="Reports N", type="log", tickvals=list(by_n))
    figure.update_yaxes(title="Pairs in the wrong order", tickformat=".1~%", rangemode="tozero")
    title = "Your error, from one draw of reports (whiskers: 95% over the new customers)"
    return _styled(figure, title).update_layout(showlegend=True)
