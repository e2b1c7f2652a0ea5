"""A study's results as drawings: the comparison, the weights, and one row to edit."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from lsr.checks import Array
from lsr.data.cells import spread_rows
from lsr.data.evaluation import Score, method_notes
from lsr.data.model import Model
from lsr.data.options import OUR_RANKERS, RANKERS, READINGS, Options
from lsr.figures.charts import Axis, Chart, Series
from lsr.figures.drawing import Drawing, Number, Untyped, estimated
from lsr.figures.formats import plural
from lsr.figures.settings import Choice, Values
from lsr.geometry.estimate import shares
from lsr.rankings import pairs
from lsr.topics.data.names import colour_of, feature_names, short_names
from lsr.topics.data.row import one_row
from lsr.topics.data.study import Study

# What fits a screen. The downloaded model has everything.
SHOWN_FEATURES, SHOWN_PAIRS = 14, 21
_MEASURED_ROWS = 5_000
_READING = Choice(
    "reading",
    "The numbers are",
    None,
    {name: name for name in READINGS},
    help="Ranks give each label's place, an order lists labels, and the highest score is best",
)
_UNRANKED = Choice(
    "unranked",
    "Labels left out",
    None,
    {"unknown": "could be anywhere", "last": "come last"},
    help="On a top-few ballot they come last",
)


def drawn(study: Study, settings: Values) -> Drawing:
    """The view so far. Until the models are fitted, every tab shows the comparison."""
    scores, models = study.scores, study.models
    if settings.tab == "compare" or len(models) < len(OUR_RANKERS):
        drawing = _comparison(study, scores, settings.ranker)
    elif settings.tab == "weights":
        drawing = _weights(study, models[settings.ranker])
    else:
        drawing = one_row(study.data, models, _effects(models["improper"], study.data.X), settings)
    return replace(
        drawing,
        numbers=_numbers(study, scores, settings.ranker),
        facts={f"tau_{name}": score.mean for name, score in scores.items()},
        controls=[*_reading_controls(study, settings), *drawing.controls],
        code=_code(study, settings.ranker),
        progress=study.progress,
    )


def _tau(value: float) -> str:
    return f"{value:.3f}".replace("-", "−")


def _numbers(study: Study, scores: dict[str, Score], ranker: str) -> list[Number]:
    data = study.data
    size = f"{plural(len(data.features), 'feature')}, {len(data.labels)} labels"
    tiles = [Number("rows", "Rows", len(data.X), f"{len(data.X):,}", size, code="len(X)")]
    if scores:
        for key, name, code in (("tau", ranker, "np.mean(taus)"), ("logistic", "logistic", "")):
            score, title = scores[name], f"Tau of {RANKERS[name].replace('Pairwise', 'pairwise')}"
            tiles.append(
                Number(
                    key,
                    title,
                    score.mean,
                    _tau(score.mean),
                    f"± {score.spread:.3f} between folds",
                    colour_of(name),
                    code=code,
                )
            )
        (cycles,) = shares(scores["improper"].cyclic, scores["improper"].rows)
        tiles.append(estimated("cycles", "Held-out rows with a cycle", cycles, "cycle"))
    return tiles


def _reading_controls(study: Study, settings: Values) -> list[dict[str, Any]]:
    """Offered where the file leaves them open: ranks, orders and scores look alike, and so do gaps."""
    data, unranked = study.data, study.options.unranked
    controls = [_READING.control(data.reading, settings)] if data.reading in READINGS else []
    if unranked or np.isnan(data.ranks).any():
        controls.append(_UNRANKED.control(unranked or "unknown", settings))
    return controls


def _comparison(study: Study, scores: dict[str, Score], ranker: str) -> Drawing:
    if not scores:
        return Drawing()
    chosen, series = scores[ranker], [Series("", x=[0], mark="rule", colour="muted")]
    for height, (name, score) in enumerate(reversed(scores.items())):
        colour = colour_of(name)
        keys = ("one fold", "mean ± standard deviation") if name == "constant" else ("", "")
        ends = np.clip([score.mean - score.spread, score.mean + score.spread], -1, 1)
        series += [
            Series(
                keys[0], score.taus, height - 0.2 - 0.04 * (np.arange(len(score.taus)) % 3), "dots", colour
            ),
            Series("", ends, [height, height]),
            Series(keys[1], [score.mean], [height], "dots", symbol="diamond"),
        ]
    names = [f"{RANKERS[name]}  {_tau(score.mean)}" for name, score in reversed(scores.items())]
    so_far = (
        f": {len(chosen.taus)} of {study.fold_count} folds so far"
        if len(chosen.taus) < study.fold_count
        else ""
    )
    across = Axis("Kendall's tau; further right is better", high=1.04)
    chart = Chart(
        f"Tau on held-out rows{so_far}", across, Axis("", names=names), series, ", ".join(reversed(names))
    )
    errors = {"labels": short_names(study.data.labels), "wrong": chosen.wrong, "ordered": chosen.ordered}
    data = errors | {"ranker": {"name": RANKERS[ranker], "colour": colour_of(ranker)}}
    caption = " ".join([_verdict(chosen, scores["constant"]), *method_notes(scores, study.fold_count)])
    return Drawing(Untyped("data/compare", data), caption=caption, charts=[chart])


def _verdict(chosen: Score, constant: Score) -> str:
    ahead = int(np.greater(chosen.taus, constant.taus).sum())
    return (
        f"{RANKERS[chosen.ranker]} beat the constant ranking, which ignores the features, "
        f"in {ahead} of {plural(len(chosen.taus), 'fold')}."
    )


def _slopes(model: Model, X: Array) -> Array:
    """The weights or, for curved features, those of the straight scores nearest to the model's."""
    if model.curve is None:
        return model.weights
    spread = np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    return np.asarray(
        np.linalg.lstsq((X - X.mean(axis=0)) / spread, model.scores(X), rcond=1e-8)[0].T / spread
    )


def _effects(model: Model, X: Array) -> Array:
    """Slopes per standard deviation, with the largest at ±1. A pair's halfspace has no scale, so each has its own."""
    X = X[spread_rows(len(X), _MEASURED_ROWS)]
    effects = _slopes(model, X) * X.std(axis=0)
    largest = np.abs(effects).max(axis=1 if model.ranker == "improper" else None, keepdims=True)
    return np.asarray(effects / np.where(largest > 0, largest, 1))


def _weights(study: Study, model: Model) -> Drawing:
    data, pairwise = study.data, model.ranker == "improper"
    effects, rows, names = _effects(model, data.X), short_names(data.labels), feature_names(data)
    shown = np.sort(np.argsort(-np.abs(effects).max(axis=0), kind="stable")[:SHOWN_FEATURES])
    if pairwise:
        rows = [f"{rows[i]} > {rows[j]}" for i, j in zip(*pairs(len(rows)), strict=True)][:SHOWN_PAIRS]
    notes = {
        f"These are the {len(shown)} strongest of {len(names)} features.": len(shown) < len(names),
        f"These are the first {len(rows)} of {len(effects)} pairs.": len(rows) < len(effects),
        "The model is curved, so the weights are those of the straight scores nearest to its own.": model.curve,
    }
    grid = {
        "ranker": RANKERS[model.ranker],
        "pairwise": pairwise,
        "rows": rows,
        "features": [names[j] for j in shown],
        "weights": effects[: len(rows), shown],
        "raw": _slopes(model, data.X[spread_rows(len(data.X), _MEASURED_ROWS)])[: len(rows), shown],
    }
    return Drawing(
        Untyped("data/weights", grid), caption=" ".join(note for note, holds in notes.items() if holds)
    )


def _code(study: Study, ranker: str) -> str:
    file, data = study.file, study.data
    given = {each.name: getattr(study.options, each.name) for each in fields(Options)}
    arguments = [f'lsr.example_csv("{file.example}")' if file.example else repr(file.name)]
    arguments += [f"{name}={value!r}" for name, value in given.items() if value not in (None, ())]
    seen, held = (
        ("curve.transform(X[train])", "curve.transform(X[test])") if study.curved else ("X[train]", "X[test]")
    )
    weights = (
        ("", "")
        if data.weights is None
        else (", sample_weight=data.weights[train]", ", sample_weight=data.weights[test]")
    )
    folds = min(10, len(data.X))
    counts = "" if data.weights is None else " & (data.weights > 0)"
    lines = {
        "import numpy as np\nfrom sklearn.model_selection import KFold\n\nimport lsr\n": True,
        f"data = lsr.read_rankings({', '.join(arguments)})\nX, ranks, taus = data.X, data.ranks, []": True,
        f"orders = (np.nanmin(ranks, axis=1) < np.nanmax(ranks, axis=1)){counts}": study.fold_count < folds,
        f"for train, test in KFold({folds}, shuffle=True, random_state=0).split(X):": True,
        "    if not (orders[train].any() and orders[test].any()):\n        continue": study.fold_count
        < folds,
        f"    curve = lsr.CurvedFeatures().fit(X[train], ranks[train]{weights[0]})": study.curved,
        f"    ranker = lsr.{RANKERS[ranker]}().fit({seen}, ranks[train]{weights[0]})": True,
        f"    taus.append(ranker.score({held}, ranks[test]{weights[1]}))": True,
    }
    return "\n".join(line for line, needed in lines.items() if needed)
