"""One row, with a control for each of its most influential columns, and how each ranker ranks it."""

from contextlib import suppress
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.data.features import Feature
from lsr.data.model import Model
from lsr.data.options import RANKERS
from lsr.data.reader import Dataset
from lsr.figures.drawing import Button, Drawing, Untyped
from lsr.figures.settings import Adjusted, Choice, Real, Setting, Values, Whole
from lsr.rankings import order_from_ranks
from lsr.topics.data.names import colour_of, short_names
from lsr.tournament import is_cyclic, tournament_of

SHOWN_LABELS, SLIDERS = 20, 7
_SEARCHED_ROWS = 2_000


def one_row(data: Dataset, models: dict[str, Model], effects: Array, settings: Values) -> Drawing:
    n, pairwise = len(data.X), models["improper"]
    cyclic = np.flatnonzero(is_cyclic(pairwise.scores(data.X[:_SEARCHED_ROWS]) >= 0)).tolist()
    index = min(settings.row, n) - 1 if settings.row else next(iter(cyclic), 0)
    stops = np.unique(np.linspace(1, n, min(n, 200)).round().astype(int)).tolist()
    x, controls = _edited(data, data.X[index], effects, settings)
    undo = dict.fromkeys(f"f{j}" for j, _ in settings.f)
    later = [row for row in cyclic if row > index] + [row for row in cyclic if row < index]
    buttons = [Button("Next row with a cycle", {"row": row + 1}) for row in later[:1]]
    predicted = {name: model.predict(x[None])[0] for name, model in models.items()}
    kept = np.sort(order_from_ranks(predicted["improper"])[:SHOWN_LABELS])
    if data.reading in ("chain", "choices"):  # the file gives these labels no order, so letters go by name
        kept = np.array(sorted(kept, key=lambda label: data.labels[label].casefold()))
    lists = [("In the file", "ink", data.ranks[index])]
    lists += [
        (RANKERS[name].removesuffix("Ranker"), colour_of(name), ranks) for name, ranks in predicted.items()
    ]
    shown = {
        "row": index + 1,
        "line": data.lines[index],
        "edited": not np.array_equal(x, data.X[index]),
        "total": len(data.labels),
        "labels": np.array(short_names(data.labels))[kept].tolist(),
        "arcs": np.argwhere(tournament_of(pairwise.scores(x[None])[0] >= 0)[np.ix_(kept, kept)]),
        "rankings": [{"name": name, "colour": colour, "ranks": ranks[kept]} for name, colour, ranks in lists],
    }
    controls = [Whole("row", "Row", 1, stops).control(index + 1, settings), *controls]
    return Drawing(
        Untyped("data/row", shown),
        controls=controls,
        buttons=[*buttons, Button("Undo my edits", undo)] if undo else buttons,
    )


def _edited(
    data: Dataset, row: Array, effects: Array, settings: Values
) -> tuple[Array, list[dict[str, Any]]]:
    """The row's features after the link's edits, and the controls that show them."""
    x, controls, edits = row.copy(), [], dict(settings.f)
    titles = short_names([feature.column for feature in data.encoding])
    starts = np.cumsum([0, *(len(feature.fill) for feature in data.encoding)])
    strength = np.maximum.reduceat(np.abs(effects).max(axis=0), starts[:-1])
    strongest = set(np.argsort(-strength, kind="stable")[:SLIDERS].tolist())
    others = [j for j in range(len(titles)) if j not in strongest]
    also = settings.also if settings.also in others else next(iter(others), None)
    for j in sorted(strongest) + [j for j in others if j == also or j in edits]:
        feature, part = data.encoding[j], slice(starts[j], starts[j + 1])
        setting = _setting(f"f{j}", titles[j], feature, x[part], data.X[:, starts[j]])
        value: Any = setting.default
        with suppress(ValueError):  # the control then shows the file's own value
            try:
                value = setting.parse(edits[j], settings) if j in edits else value
            except Adjusted as nearest:
                value = nearest.value
        if feature.categories:
            x[part] = feature.fill if value == "missing" else np.arange(len(feature.fill)) == int(value)
        else:
            x[part] = value
        controls.append(setting.control(value, settings))
    if len(others) > 1:
        menu = Choice("also", "Another feature", None, {str(j): titles[j] for j in others})
        controls.append(menu.control(str(also), settings))
    return x, controls


def _setting(name: str, title: str, feature: Feature, own: Array, column: Array) -> Setting:
    if not feature.categories:
        return Real(name, title, float(own[0]), _stops(column), help=feature.column)
    options = {str(i): text for i, text in enumerate(short_names(feature.categories, 40))} | {
        "missing": "(missing)"
    }
    return Choice(
        name, title, str(own.argmax()) if own.max() == 1 else "missing", options, help=feature.column
    )


def _stops(values: Array) -> list[float]:
    """Round numbers that reach a little past the data at both ends."""
    low, high = float(values.min()), float(values.max())
    power = int(np.floor(np.log10(max((high - low) / 12, 1e-9 * abs(high), 1e-200) if high > low else 1)))
    first, last = (way(end / 10.0**power) for way, end in ((np.floor, low), (np.ceil, high)))
    margin = max(1, int(last - first) // 5)
    return [float(f"{step}e{power}") for step in range(int(first) - margin, int(last) + margin + 1)]
