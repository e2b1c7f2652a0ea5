"""The comparison's numbers, which several views have, and the code that gives them."""

from dataclasses import fields, replace

from lsr.data.evaluation import Score
from lsr.data.options import RANKERS, Options
from lsr.figures.contract import Progress
from lsr.figures.drawing import Drawing, Number, estimated
from lsr.figures.formats import plural
from lsr.figures.settings import Values
from lsr.geometry.estimate import shares
from lsr.topics.data.corrections import open_questions
from lsr.topics.data.names import TITLES, colour_of
from lsr.topics.data.study import Study


def tau_text(value: float, places: int = 3) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def with_scores(
    drawing: Drawing, study: Study, settings: Values, scores: dict[str, Score], progress: Progress | None
) -> Drawing:
    numbers = _numbers(study, scores, settings.ranker)
    if not study.example:  # the other numbers' code would ask for the upload by its link
        numbers = [each for each in numbers if each.code]
    return replace(
        drawing,
        numbers=numbers,
        facts={**drawing.facts, **{f"tau_{name}": score.mean for name, score in scores.items()}},
        controls=[*open_questions(study.data, study.options), *drawing.controls],
        code=_code(study, settings.ranker),
        progress=progress,
    )


def _numbers(study: Study, scores: dict[str, Score], ranker: str) -> list[Number]:
    data = study.data
    size = f"{plural(len(data.features), 'feature')}, {len(data.labels)} labels"
    tiles = [Number("rows", "Rows", len(data.X), f"{len(data.X):,}", size, code="len(X)")]
    if scores:
        for key, name, code in (("tau", ranker, "np.mean(taus)"), ("logistic", "logistic", "")):
            mean, note = scores[name].mean, f"± {scores[name].spread:.3f} between folds"
            tiles.append(
                Number(key, f"Tau: {TITLES[name]}", mean, tau_text(mean), note, colour_of(name), code=code)
            )
        (cycles,) = shares(scores["improper"].cyclic, scores["improper"].rows)
        tiles.append(estimated("cycles", "Held-out rows with a cycle", cycles, "cycle"))
    return tiles


def _code(study: Study, ranker: str) -> str:
    file, data = study.file, study.data
    given = {each.name: getattr(study.options, each.name) for each in fields(Options)}
    arguments = [f'lsr.example_csv("{file.token}")' if study.example else repr(file.name)]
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
        f"orders = (np.nanmin(ranks, axis=1) < np.nanmax(ranks, axis=1)){counts}": len(study.folds) < folds,
        f"for train, test in KFold({folds}, shuffle=True, random_state=0).split(X):": True,
        "    if not (orders[train].any() and orders[test].any()):\n        continue": len(study.folds)
        < folds,
        f"    curve = lsr.CurvedFeatures().fit(X[train], ranks[train]{weights[0]})": study.curved,
        f"    ranker = lsr.{RANKERS[ranker]}().fit({seen}, ranks[train]{weights[0]})": True,
        f"    taus.append(ranker.score({held}, ranks[test]{weights[1]}))": True,
    }
    return "\n".join(line for line, needed in lines.items() if needed)
