"""What each feature does to each label's score, or to each pair's verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lsr.checks import Array
from lsr.data.cells import spread_rows
from lsr.data.model import Model
from lsr.figures.contract import Picture, Rows
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Values
from lsr.rankings import pairs
from lsr.topics.data.names import TITLES, feature_names, label_names
from lsr.topics.data.study import Study

# What fits a screen. The downloaded model has everything.
SHOWN_FEATURES, SHOWN_PAIRS = 14, 21
_MEASURED_ROWS = 5_000


@dataclass(frozen=True)
class WeightsPicture(Picture, script="weights.js"):
    """`weights` are per standard deviation and scaled, and `raw` in the file's units."""

    ranker: str
    pairwise: bool
    rows: Sequence[str]
    features: Sequence[str]
    weights: Rows
    raw: Rows


def draw(study: Study, settings: Values) -> Iterator[Drawing]:
    yield _weights(study, study.model(settings.ranker))


def _slopes(model: Model, X: Array) -> Array:
    """The weights or, for curved features, those of the straight scores nearest to the model's."""
    if model.curve is None:
        return model.weights
    spread = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    return np.asarray(
        np.linalg.lstsq((X - X.mean(axis=0)) / spread, model.scores(X), rcond=1e-8)[0].T / spread
    )


def effects_of(model: Model, X: Array) -> Array:
    """Slopes per standard deviation, with the largest at ±1. A pair's halfspace has no scale, so each has its own."""
    X = X[spread_rows(len(X), _MEASURED_ROWS)]
    effects = _slopes(model, X) * X.std(axis=0)
    largest = np.abs(effects).max(axis=1 if model.ranker == "improper" else None, keepdims=True)
    return np.asarray(effects / np.where(largest > 0, largest, 1))


def _weights(study: Study, model: Model) -> Drawing:
    data, pairwise = study.data, model.ranker == "improper"
    effects, rows, names = effects_of(model, data.X), label_names(study), feature_names(data)
    shown = np.sort(np.argsort(-np.abs(effects).max(axis=0), kind="stable")[:SHOWN_FEATURES])
    if pairwise:
        rows = [f"{rows[i]} > {rows[j]}" for i, j in zip(*pairs(len(rows)), strict=True)][:SHOWN_PAIRS]
    notes = {
        f"These are the {len(shown)} strongest of {len(names)} features.": len(shown) < len(names),
        f"These are the first {len(rows)} of {len(effects)} pairs.": len(rows) < len(effects),
        "The model is curved, so the weights are those of the straight scores nearest to its own.": model.curve,
    }
    raw = _slopes(model, data.X[spread_rows(len(data.X), _MEASURED_ROWS)])
    tables = (each[: len(rows), shown] for each in (effects, raw))
    picture = WeightsPicture(TITLES[model.ranker], pairwise, rows, [names[j] for j in shown], *tables)
    return Drawing(picture, caption=" ".join(note for note, holds in notes.items() if holds))
