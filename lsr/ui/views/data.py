"""A study's results, shaped for the three figures of the data page."""

from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.data.evaluation import Score
from lsr.data.model import Model
from lsr.data.options import RANKERS
from lsr.data.reader import Dataset
from lsr.geometry.estimate import shares
from lsr.rankings import order_from_ranks, pairs
from lsr.tournament import is_cyclic, tournament_of
from lsr.ui import settings
from lsr.ui.controls import Controls
from lsr.ui.figure import Number, interval, percent, plural
from lsr.ui.views.data_files import Study

COLOURS = {"constant": "muted", "neighbours": "muted"}
# What fits a screen. The downloaded model has everything.
SHOWN_FEATURES, SHOWN_PAIRS, SHOWN_LABELS, SLIDERS = 14, 21, 20, 7
_SEARCHED_ROWS = 2_000


def edits() -> list[str]:
    """The settings that change a row's features: f0, f1, …"""
    return [name for name in settings.view() if name[:1] == "f" and name[1:].isdecimal()]


def numbers(study: Study, ranker: str) -> list[Number]:
    data, scores = study.data, study.scores
    size = f"{plural(len(data.features), 'feature')}, {len(data.labels)} labels"
    tiles = [Number("Rows", f"{len(data.X):,}", size)]
    for name in (ranker, "logistic") if scores else ():
        score = scores[name]
        note = f"± {score.spread:.3f}" + f", relaxed in {plural(score.relaxed, 'fold')}" * bool(score.relaxed)
        tiles.append(
            Number(f"Tau of {RANKERS[name].replace('Pairwise', 'pairwise')}", f"{score.mean:.3f}", note, name)
        )
    if scores:
        (cycles,) = shares(scores["improper"].cyclic, scores["improper"].rows)
        tiles.append(Number("Held-out rows with a cycle", percent(cycles.value), interval(cycles), "cycle"))
    return tiles


def comparison(study: Study, ranker: str) -> dict[str, Any]:
    scores = study.scores
    chosen: Score | None = scores.get(ranker)
    return {
        "labels": study.data.labels,
        "folds": [len(chosen.folds) if chosen else 0, study.fold_count],
        "scores": [
            {
                "name": RANKERS[name],
                "colour": COLOURS.get(name, name),
                "taus": score.taus,
                "mean": score.mean,
                "spread": score.spread,
            }
            for name, score in scores.items()
        ],
        "ranker": {"name": RANKERS[ranker], "colour": ranker},
        "wrong": chosen and chosen.wrong,
        "ordered": chosen and chosen.ordered,
    }


def weights(data: Dataset, model: Model | None) -> dict[str, Any]:
    if model is None:
        return {"weights": None}
    effects = model.effects(data.X)
    shown = np.sort(np.argsort(-np.abs(effects).max(axis=0), kind="stable")[:SHOWN_FEATURES])
    rows = list(data.labels)
    if model.ranker == "improper":
        rows = [f"{rows[i]} > {rows[j]}" for i, j in zip(*pairs(len(rows)), strict=True)][:SHOWN_PAIRS]
    cuts = [
        f"the {len(shown)} strongest of {len(data.features)} features" * (len(shown) < len(data.features)),
        f"the first {len(rows)} of {len(effects)} pairs" * (len(rows) < len(effects)),
    ]
    return {
        "ranker": RANKERS[model.ranker],
        "cuts": " and ".join(filter(None, cuts)),
        "pairwise": model.ranker == "improper",
        "rows": rows,
        "features": [data.features[j] for j in shown],
        "weights": effects[: len(rows), shown],
        "raw": model.weights[: len(rows), shown],
    }


def edited_row(row: Controls, data: Dataset, pairwise: Model) -> tuple[int, Array]:
    """Controls for a row and for its most influential columns. Returns the row, from 0, and its features."""
    n = len(data.X)
    cyclic = np.flatnonzero(is_cyclic(pairwise.scores(data.X[:_SEARCHED_ROWS]) >= 0))
    stops = np.unique(np.linspace(1, n, min(n, 200)).round().astype(int)).tolist()
    index = row.integer("row", "Row", int(cyclic[0]) + 1 if cyclic.size else 1, stops, clears=edits()) - 1
    x = data.X[index].copy()
    starts = np.cumsum([0, *(len(feature.fill) for feature in data.encoding)])
    strength = np.maximum.reduceat(np.abs(pairwise.effects(data.X)).max(axis=0), starts[:-1])
    shown = set(np.argsort(-strength, kind="stable")[:SLIDERS].tolist())
    others = {str(j): feature.column for j, feature in enumerate(data.encoding) if j not in shown}
    also = settings.choice("also", next(iter(others)), others) if others else None
    edited = {int(name[1:]) for name in edits() if len(name) < 8} & set(range(len(data.encoding)))
    for j in sorted(shown | edited | ({int(also)} if also else set()), key=lambda j: (j not in shown, j)):
        feature = data.encoding[j]
        part = slice(starts[j], starts[j + 1])
        title = feature.column if len(feature.column) <= 24 else f"{feature.column[:23]}…"
        if feature.categories:
            options = {str(i): name for i, name in enumerate(feature.categories)} | {"missing": "(missing)"}
            known = str(x[part].argmax()) if x[part].max() == 1 else "missing"
            chosen = row.menu(f"f{j}", title, known, options, help=feature.column)
            x[part] = feature.fill if chosen == "missing" else np.arange(len(feature.fill)) == int(chosen)
        else:
            x[part] = row.real(f"f{j}", title, x[part][0], _stops(data.X[:, starts[j]]), help=feature.column)
    if also and len(others) > 1:
        row.show_menu("also", "Another feature", also, others)
    if later := [int(other) for other in (*cyclic[cyclic > index], *cyclic) if other != index]:
        row.button("Next row with a cycle", {"row": later[0] + 1, **dict.fromkeys(edits())})
    if edits():
        row.button("Undo my edits", dict.fromkeys(edits()))
    return index, x


def _stops(values: Array) -> list[float]:
    """Round numbers that reach a little past the data at both ends."""
    low, high = float(values.min()), float(values.max())
    power = int(np.floor(np.log10(max((high - low) / 12, 1e-9 * abs(high), 1e-200) if high > low else 1)))
    first, last = (way(end / 10.0**power) for way, end in ((np.floor, low), (np.ceil, high)))
    margin = max(1, int(last - first) // 5)
    return [float(f"{step}e{power}") for step in range(int(first) - margin, int(last) + margin + 1)]


def one_row(data: Dataset, models: dict[str, Model], index: int, x: Array) -> dict[str, Any]:
    predicted = {name: model.predict(x[None])[0] for name, model in models.items()}
    kept = np.sort(order_from_ranks(predicted["improper"])[:SHOWN_LABELS])
    beats = tournament_of(models["improper"].scores(x) >= 0)[np.ix_(kept, kept)]
    lists = [("In the file", "ink", data.ranks[index])]
    lists += [(RANKERS[name].removesuffix("Ranker"), name, ranks) for name, ranks in predicted.items()]
    return {
        "row": index + 1,
        "line": data.lines[index],
        "edited": not np.array_equal(x, data.X[index]),
        "total": len(data.labels),
        "labels": [data.labels[label] for label in kept],
        "arcs": np.argwhere(beats),
        "rankings": [{"name": name, "colour": colour, "ranks": ranks[kept]} for name, colour, ranks in lists],
    }
