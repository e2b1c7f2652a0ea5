"""A fitted ranker with its feature encoding, as JSON, and its predictions for another file."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsr.checks import Array, one_of
from lsr.data.cells import Column, key, spread_rows
from lsr.data.evaluation import make_ranker
from lsr.data.export import predictions_csv
from lsr.data.features import MAX_CATEGORIES, Feature
from lsr.data.names import is_identifier
from lsr.data.notation import is_numeric
from lsr.data.options import (
    MAX_CELLS,
    MAX_FEATURES,
    MAX_LABELS,
    OUR_RANKERS,
    NothingFound,
    Options,
    ReadError,
    Remarks,
    listed,
    quoted,
)
from lsr.data.reader import Dataset
from lsr.data.table import Source, Table, from_first_sheet, read_bytes
from lsr.rankings import ranks_from_scores
from lsr.tournament import repair_ranks

FORMAT, VERSION = "lsr-model", 1
MAX_MODEL_BYTES = 48 * 2**20
# Times the largest feature value and the most features, this still fits in a float.
_LARGEST_NUMBER = 1e200


@dataclass(frozen=True)
class Model:
    """`weights` and `offsets` have a row for each pair if the ranker is "improper", else for each label."""

    ranker: str
    labels: tuple[str, ...]
    encoding: tuple[Feature, ...]
    weights: Array
    offsets: Array
    relaxed: bool = False

    def scores(self, X: Array) -> Array:
        return np.asarray(X @ self.weights.T + self.offsets)

    def effects(self, X: Array) -> Array:
        """The weights per standard deviation of each feature, scaled so that the largest is ±1.

        A pair's halfspace has no scale of its own, so each is scaled alone.
        """
        effects = self.weights * X[spread_rows(len(X), 5_000)].std(axis=0)
        largest = np.abs(effects).max(axis=1 if self.ranker == "improper" else None, keepdims=True)
        return np.asarray(effects / np.where(largest > 0, largest, 1))

    def predict(self, X: Array) -> Array:
        def ranks(rows: Array) -> Array:
            scores = self.scores(rows)
            return repair_ranks(scores >= 0) if self.ranker == "improper" else ranks_from_scores(scores)

        return np.vstack([ranks(X[start : start + 10_000]) for start in range(0, len(X), 10_000)])

    def to_json(self) -> str:
        document = {
            "format": FORMAT,
            "version": VERSION,
            "ranker": self.ranker,
            "labels": self.labels,
            "features": [
                {"column": f.column, "categories": f.categories, "fill": f.fill}
                | ({"unit": f.unit} if f.unit else {})
                for f in self.encoding
            ],
            "weights": self.weights.tolist(),
            "offsets": self.offsets.tolist(),
            "relaxed": self.relaxed,
        }
        fields = (f' "{name}": {json.dumps(value, allow_nan=False)}' for name, value in document.items())
        return "{\n" + ",\n".join(fields) + "\n}\n"


def fit_model(data: Dataset, ranker: str) -> Model:
    fitted = make_ranker(one_of("ranker", ranker, OUR_RANKERS)).fit(data.X, data.ranks)
    rows = (fitted.normals_, fitted.offsets_) if ranker == "improper" else (fitted.coef_, fitted.intercept_)
    relaxed = ranker == "proper" and bool(fitted.relaxed_)
    return Model(ranker, tuple(data.labels), data.encoding, *rows, relaxed=relaxed)


def load_model(source: Source) -> Model:
    try:
        document = json.loads(read_bytes(source, MAX_MODEL_BYTES))
    except ReadError:
        raise
    except (ValueError, RecursionError) as error:
        raise ValueError(f"The model is not JSON, as `lsr fit --save` writes it: {error}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'This JSON is not a model: it lacks "format": "{FORMAT}".')
    version = _field(document, "version", "a whole number", lambda value: type(value) is int)
    if version != VERSION:
        raise ValueError(f"The model has format version {version}, but this lsr reads version {VERSION}.")
    ranker = _field(document, "ranker", f"one of {listed(OUR_RANKERS)}", lambda value: value in OUR_RANKERS)
    labels = _names(document, "labels", 2, MAX_LABELS)
    entries = _field(document, "features", "a list of objects", lambda value: _all(value, dict) and value)
    encoding = tuple(map(_feature, entries))
    _names({"features": [feature.column for feature in encoding]}, "features", 1, MAX_FEATURES)
    k, d = len(labels), sum(len(feature.fill) for feature in encoding)
    rows = k * (k - 1) // 2 if ranker == "improper" else k
    weights = _field(
        document,
        "weights",
        f"{rows} lists of {d} finite numbers",
        lambda value: _all(value, list) and len(value) == rows and all(_are_numbers(row, d) for row in value),
    )
    offsets = _field(document, "offsets", f"{rows} finite numbers", lambda value: _are_numbers(value, rows))
    relaxed = _field(document, "relaxed", "true or false", lambda value: isinstance(value, bool))
    return Model(ranker, labels, encoding, np.array(weights, float), np.array(offsets, float), relaxed)


def _field(document: dict[str, Any], name: str, expected: str, valid: Callable[[Any], object]) -> Any:
    if name not in document or not valid(document[name]):
        raise ValueError(f'The model is damaged: "{name}" must be {expected}.')
    return document[name]


def _all(value: Any, *kinds: type) -> bool:
    return isinstance(value, list) and all(type(item) in kinds for item in value)


def _are_numbers(value: Any, count: int, largest: float = _LARGEST_NUMBER) -> bool:
    return _all(value, int, float) and len(value) == count and all(abs(item) <= largest for item in value)


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and bool(key(value)) and not any("\ud800" <= c <= "\udfff" for c in value)


def _names(document: dict[str, Any], name: str, least: int, most: int) -> tuple[str, ...]:
    def valid(value: Any) -> bool:
        named = _all(value, str) and least <= len(value) <= most and all(map(_is_name, value))
        return named and len(set(map(key, value))) == len(value)

    return tuple(_field(document, name, f"{least} to {most:,} different names", valid))


def _feature(entry: dict[str, Any]) -> Feature:
    column = _field(entry, "column", "a name", _is_name)
    categories = _names(entry, "categories", 0, MAX_CATEGORIES)
    count = len(categories) or 1
    expected = f"{count} finite numbers for {quoted(column)}"
    fill = _field(entry, "fill", expected, lambda value: _are_numbers(value, count, largest=1e100))
    unit = _field(entry, "unit", "text such as kg", _is_name) if "unit" in entry else ""
    return Feature(column, tuple(map(float, fill)), categories, unit)


@dataclass(frozen=True)
class Predictions:
    """`keys` says which row is meant: its line in the file, and any identifiers."""

    ranks: Array
    labels: tuple[str, ...]
    keys: dict[str, list[str]]
    remarks: Remarks

    def to_csv(self) -> bytes:
        return predictions_csv(self.ranks, self.labels, self.keys)


def predict_file(model: Model, source: Source, options: Options) -> Predictions:
    """Rank the labels for every row. Columns are matched by name, in any order; others are ignored."""

    def predict(table: Table, remarks: Remarks) -> Predictions:
        columns = _matched(model, table)
        if len(table.lines) * model.weights.shape[1] > MAX_CELLS:
            raise ReadError(f"The rows encode to more than {MAX_CELLS:,} values, which is the limit.")
        table.check_short_rows(
            c for c in table.columns if c not in columns and not (c.sample and is_numeric(c))
        )
        pairs = zip(model.encoding, columns, strict=True)
        X = np.hstack([feature.encode(column, table.notation, remarks) for feature, column in pairs])
        keys = {"line": list(map(str, table.lines))}
        keys |= {c.name: c.cells.to_pylist() for c in table.columns if is_identifier(c)}
        return Predictions(model.predict(X), model.labels, keys, remarks)

    return from_first_sheet(source, options, predict)


def _matched(model: Model, table: Table) -> list[Column]:
    by_name = {key(column.name): column for column in table.columns}
    if absent := [feature.column for feature in model.encoding if key(feature.column) not in by_name]:
        present = listed((column.name for column in table.columns), most=12)
        raise NothingFound(
            f"The model needs columns that the file lacks: {listed(absent)}. It has {present}."
        )
    return [by_name[key(feature.column)] for feature in model.encoding]
