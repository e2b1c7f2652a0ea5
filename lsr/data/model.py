"""A fitted ranker with its feature encoding, as JSON, and its predictions for another file."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsr.checks import Array, one_of
from lsr.data.cells import Column, key
from lsr.data.chains import chain_link
from lsr.data.evaluation import make_ranker
from lsr.data.export import chain, rank_headers, text_rows
from lsr.data.features import MAX_CATEGORIES, Feature
from lsr.data.long_form import widened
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
from lsr.learn.curved import CurvedFeatures, bumps
from lsr.rankings import ranks_from_scores
from lsr.tournament import repair_ranks

FORMAT, VERSION = "lsr-model", 3
KEPT_OPTIONS = ("missing", "case", "label")  # a new file is read as the fitted one was
MAX_MODEL_BYTES = 48 * 2**20
# Times the largest feature value and the most features, this still fits in a float.
_LARGEST_NUMBER = 1e200


@dataclass(frozen=True)
class Model:
    """`weights` and `offsets` have a row for each pair if the ranker is "improper", else for each label.

    With a `curve` of landmarks and sharpness, the weights apply to its bumps and not to the features.
    """

    ranker: str
    labels: tuple[str, ...]
    encoding: tuple[Feature, ...]
    weights: Array
    offsets: Array
    relaxed: bool
    curve: tuple[Array, Array] | None
    options: dict[str, tuple[str, ...]]

    def scores(self, X: Array) -> Array:
        return np.asarray((bumps(X, *self.curve) if self.curve else X) @ self.weights.T + self.offsets)

    def predict(self, X: Array) -> Array:
        blocks = (self.scores(X[start : start + 10_000]) for start in range(0, len(X), 10_000))
        pairwise = self.ranker == "improper"
        return np.vstack(
            [repair_ranks(each >= 0, "auto") if pairwise else ranks_from_scores(each) for each in blocks]
        )

    def to_json(self) -> str:
        """In the earliest version that holds it all, so that the most programs can open it."""
        added: dict[str, Any] = {"options": self.options} if self.options else {}
        if self.curve:
            added |= {"landmarks": self.curve[0].tolist(), "sharpness": self.curve[1].tolist()}
        document = {
            "format": FORMAT,
            "version": 3 if self.ranker == "bradley-terry" else 2 if added else 1,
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
        } | added
        fields = (f' "{name}": {json.dumps(value, allow_nan=False)}' for name, value in document.items())
        return "{\n" + ",\n".join(fields) + "\n}\n"


def fit_model(data: Dataset, ranker: str, curved: bool = False) -> Model:
    curve = CurvedFeatures().fit(data.X, data.ranks, data.weights) if curved else None
    fitted = make_ranker(one_of("ranker", ranker, OUR_RANKERS))
    fitted.fit(curve.transform(data.X) if curve else data.X, data.ranks, sample_weight=data.weights)
    rows = (fitted.normals_, fitted.offsets_) if ranker == "improper" else (fitted.coef_, fitted.intercept_)
    weights, offsets, bend = *rows, None
    if curve and curve.width_ < np.inf:
        weights, bend = weights @ curve.mixing_, (curve.landmarks_, curve.sharpness_)
    kept = {name: tuple(map(str, words)) for name in KEPT_OPTIONS if (words := getattr(data.options, name))}
    relaxed = ranker == "proper" and bool(fitted.relaxed_)
    return Model(ranker, tuple(data.labels), data.encoding, weights, offsets, relaxed, bend, kept)


def load_model(source: Source) -> Model:
    content = read_bytes(source, MAX_MODEL_BYTES)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"The model is not JSON, as `lsr fit --save` writes it: {error}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'This JSON is not a model: it lacks "format": "{FORMAT}".')
    version = _field(document, "version", "a whole number", lambda value: type(value) is int)
    if not 1 <= version <= VERSION:
        raise ValueError(f"The model has format version {version}, but this lsr reads 1 to {VERSION}.")
    ranker = _field(document, "ranker", f"one of {listed(OUR_RANKERS)}", lambda value: value in OUR_RANKERS)
    labels = _names(document, "labels", 2, MAX_LABELS)
    least = 0 if ranker == "bradley-terry" else 1  # with no features, its offsets are a leaderboard
    entries = _field(document, "features", "a list of objects", lambda v: _all(v, dict) and len(v) >= least)
    encoding = tuple(map(_feature, entries))
    _names({"features": [feature.column for feature in encoding]}, "features", least, MAX_FEATURES)
    k, d = len(labels), sum(len(feature.fill) for feature in encoding)
    rows = k * (k - 1) // 2 if ranker == "improper" else k
    curve = None
    if "landmarks" in document:
        points = _field(document, "landmarks", "a list of points", lambda value: _all(value, list) and value)
        curve = _numbers(document, "landmarks", len(points), d), _numbers(document, "sharpness", d)
    weights = _numbers(document, "weights", rows, len(curve[0]) if curve else d)
    relaxed = _field(document, "relaxed", "true or false", lambda value: isinstance(value, bool))
    document.setdefault("options", {})
    kept = _field(document, "options", "an object", lambda v: type(v) is dict and {*v} <= {*KEPT_OPTIONS})
    options = {name: tuple(_field(kept, name, "texts", lambda value: _all(value, str))) for name in kept}
    offsets = _numbers(document, "offsets", rows)
    return Model(ranker, labels, encoding, weights, offsets, relaxed, curve, options)


def _field(document: dict[str, Any], name: str, expected: str, valid: Callable[[Any], object]) -> Any:
    if name not in document or not valid(document[name]):
        of = f" for {quoted(document['column'])}" if _is_name(document.get("column")) else ""
        raise ValueError(f'The model is damaged: "{name}" must be {expected}{of}.')
    return document[name]


def _all(value: Any, *kinds: type) -> bool:
    return isinstance(value, list) and all(type(item) in kinds for item in value)


def _numbers(document: dict[str, Any], name: str, *shape: int, largest: float = _LARGEST_NUMBER) -> Array:
    def valid(value: Any, count: int = shape[0], inner: tuple[int, ...] = shape[1:]) -> bool:
        if not (_all(value, list) if inner else _all(value, int, float)) or len(value) != count:
            return False
        return all(valid(item, inner[0], ()) if inner else abs(item) <= largest for item in value)

    expected = f"{' lists of '.join(map(str, shape))} finite numbers"
    return np.array(_field(document, name, expected, valid), float)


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
    fill = _numbers(entry, "fill", len(categories) or 1, largest=1e100)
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
        """The `keys` columns, then each ranking as a chain and as ranks."""
        rows = (
            [*row_keys, chain(row, self.labels), *map(str, row.astype(np.int64))]
            for row, *row_keys in zip(self.ranks, *self.keys.values(), strict=True)
        )
        return text_rows([[*self.keys, "predicted ranking", *rank_headers(self.labels)], *rows])


def predict_file(model: Model, source: Source, options: Options) -> Predictions:
    """Rank the labels for every row. Columns are matched by name, in any order; others are ignored."""
    kept: dict[str, Any] = {name: getattr(options, name) or words for name, words in model.options.items()}
    kept["missing"] = (*options.missing, *model.options.get("missing", ()))
    options = replace(options, **kept)

    def predict(table: Table, remarks: Remarks) -> Predictions:
        wanted = {key(feature.column) for feature in model.encoding}
        spare = [column for column in table.columns if key(column.name) not in wanted]
        table.check_short_rows(column for column in spare if not (column.sample and is_numeric(column)))
        if options.case and any(map(table.named, options.label)):
            spread = [c for c in spare if any(key(f"{c.name}: {label}") in wanted for label in model.labels)]
            table = widened(table, options, spread)
        by_name = {key(column.name): column for column in table.columns}
        if absent := [feature.column for feature in model.encoding if key(feature.column) not in by_name]:
            present = listed((column.name for column in table.columns), most=12)
            raise NothingFound(
                f"The model needs columns that the file lacks: {listed(absent)}. It has {present}."
            )
        if len(table.lines) * sum(len(feature.fill) for feature in model.encoding) > MAX_CELLS:
            raise ReadError(f"The rows encode to more than {MAX_CELLS:,} values, which is the limit.")
        encoded = [f.encode(by_name[key(f.column)], table.notation, remarks) for f in model.encoding]
        X = np.hstack([np.empty((len(table.lines), 0)), *encoded])
        own = [column for column in table.columns if column.name == column.heading]
        identifiers = [column for column in own if is_identifier(column) or column.name in options.case]
        identifiers = (
            identifiers or [c for c in own if key(c.name) not in wanted and _tells_rows_apart(c)][:1]
        )
        keys = {"line": list(map(str, table.lines))} | {c.name: c.cells.to_pylist() for c in identifiers}
        return Predictions(model.predict(X), model.labels, keys, remarks)

    return from_first_sheet(source, options, predict)


def _tells_rows_apart(column: Column) -> bool:
    short = column.cells.nbytes < 100 * len(column.cells)
    likely = short and (column.position == 0 or not is_numeric(column)) and not chain_link(column)
    return likely and len(column.cells.unique()) == len(column.cells)
