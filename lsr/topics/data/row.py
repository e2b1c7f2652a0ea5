"""One row, with a control for each of its most influential columns, and how each ranker ranks it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from lsr.checks import Array
from lsr.data.features import Feature
from lsr.data.options import OUR_RANKERS
from lsr.data.reader import Dataset
from lsr.figures.contract import Control, Picture, Rows
from lsr.figures.drawing import Button, Drawing
from lsr.figures.settings import Adjusted, Choice, Real, Setting, Values, Whole
from lsr.rankings import order_from_ranks
from lsr.topics.data.names import TITLES, label_names, letter_order, short_names
from lsr.topics.data.study import Study
from lsr.topics.data.weights import effects_of
from lsr.tournament import is_cyclic, tournament_of

SHOWN_LABELS, SLIDERS = 20, 7
_SEARCHED_ROWS = 2_000


@dataclass(frozen=True)
class RowRanking:
    name: str
    ranks: Annotated[Array, "(number | null)[]"]


@dataclass(frozen=True)
class DataRowPicture(Picture, script="row.js"):
    """The file's ranking comes first, then the repaired one. Of the `total` labels, only the best may be shown."""

    row: int
    line: int
    edited: bool
    total: int
    labels: Sequence[str]
    arcs: Rows
    rankings: Sequence[RowRanking]


def draw(study: Study, settings: Values) -> Iterator[Drawing]:
    data, pairwise = study.data, study.model("improper")
    cyclic = np.flatnonzero(is_cyclic(pairwise.scores(data.X[:_SEARCHED_ROWS]) >= 0)).tolist()
    n = len(data.X)
    fullest = int((np.diff(np.sort(data.ranks[:_SEARCHED_ROWS])) > 0).sum(axis=1).argmax())
    index = min(settings.row, n) - 1 if settings.row else next(iter(cyclic), fullest)
    stops = np.unique(np.linspace(1, n, min(n, 200)).round().astype(int)).tolist()
    x, controls = _edited(data, data.X[index], effects_of(pairwise, data.X), settings)
    undo = dict.fromkeys(f"f{j}" for j, _ in settings.f)
    later = [row for row in cyclic if row > index] + [row for row in cyclic if row < index]
    buttons = [Button("Next row with a cycle", {"row": row + 1}) for row in later[:1]]
    predicted = {name: study.model(name).predict(x[None])[0] for name in OUR_RANKERS}
    best = order_from_ranks(predicted["improper"])[:SHOWN_LABELS]
    kept = [label for label in letter_order(data) if label in best]
    lists = {"In the file": data.ranks[index]} | {TITLES[name]: ranks for name, ranks in predicted.items()}
    picture = DataRowPicture(
        row=index + 1,
        line=data.lines[index],
        edited=not np.array_equal(x, data.X[index]),
        total=len(data.labels),
        labels=[label_names(study)[label] for label in kept],
        arcs=np.argwhere(tournament_of(pairwise.scores(x[None])[0] >= 0)[np.ix_(kept, kept)]),
        rankings=[RowRanking(name, ranks[kept]) for name, ranks in lists.items()],
    )
    yield Drawing(
        picture,
        names=picture.labels,
        controls=[Whole("row", "Row", 1, stops).control(index + 1, settings), *controls],
        buttons=[*buttons, Button("Undo my edits", undo)] if undo else buttons,
    )


def _edited(data: Dataset, row: Array, effects: Array, settings: Values) -> tuple[Array, list[Control]]:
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
