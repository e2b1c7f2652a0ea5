"""The result: the rows in the plane of two features, and how the rankers stand. With no features, a leaderboard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lsr.data.cells import spread_rows
from lsr.data.evaluation import Score, make_ranker, shortfalls
from lsr.data.reader import Dataset
from lsr.data.two_features import fit_plane
from lsr.figures.contract import Control, Picture
from lsr.figures.drawing import Drawing
from lsr.figures.settings import Choice, Values
from lsr.topics.cafe.crowd import Crowd, CrowdAxis, axis_for, crowd
from lsr.topics.cafe.standings import Standing, leaderboard_standings
from lsr.topics.data.names import TITLES, feature_names, label_names, letter_order
from lsr.topics.data.numbers import tau_text, with_scores
from lsr.topics.data.study import Study

_RANKED_ROWS = 5_000
_LONGEST_REMARK = 240


@dataclass(frozen=True)
class DataPlanePicture(Picture, script="plane.js"):
    who: str
    credit: str
    crowd: Crowd
    standings: Sequence[Standing]


@dataclass(frozen=True)
class LeaderboardPicture(Picture, script="leaderboard.js"):
    standings: Sequence[Standing]


def draw(study: Study, settings: Values) -> Iterator[Drawing]:
    data, example = study.data, study.example
    if not data.features:
        yield _leaderboard(study)
        return
    chosen, order = _two_features(study, settings), letter_order(data)
    people = study.once(f"plane {chosen}", lambda: _crowd(study, chosen))
    who = f"{len(data.X):,} {example.rows if example else 'rows'}"
    notes = {
        f"The picture is fitted on two of the {len(data.features)} features; the scores use all.": len(
            data.features
        )
        > 2,
        f"It shows {len(people.dots):,} of the {people.places:,} dots, drawn at random.": len(people.dots)
        < people.places,
        "Its lines stay straight; the scores are with curved features.": study.curved,
    }
    drawing = Drawing(
        caption=" ".join([*_remarks(study), *(note for note, holds in notes.items() if holds)]),
        names=[label_names(study)[label] for label in order],
        controls=_menus(data, chosen, settings),
    )
    for scores, progress in study.comparison():
        picture = DataPlanePicture(who, example.short_credit if example else "", people, _standings(scores))
        staged = replace(drawing, picture=picture) if progress else _concluded(drawing, picture)
        yield with_scores(staged, study, settings, scores, progress)


def _concluded(drawing: Drawing, picture: DataPlanePicture) -> Drawing:
    best, constant = picture.standings[0], next(e for e in picture.standings if e.name == TITLES["constant"])
    level = sum(each.level for each in picture.standings)
    words = {
        "leader": best.name,
        "best_text": tau_text(best.value, 2),
        "constant_text": tau_text(constant.value, 2),
    }
    facts = {"best": best.value, "level": level, "features_help": not constant.level}
    return replace(drawing, picture=picture, words=words, facts=facts)


def _remarks(study: Study) -> list[str]:
    """A misread file gives wrong numbers that look right, so its first row and warnings stand by the result."""
    first_row = [] if study.example else [f"{study.file.name[:40]}.", *study.data.account()[1:]]
    remarks = [*first_row, *(f"Warning: {each}" for each in study.data.warnings[:3])]
    return [each if len(each) < _LONGEST_REMARK else f"{each[:_LONGEST_REMARK]}…" for each in remarks]


def _two_features(study: Study, settings: Values) -> list[int]:
    """Those that the link names, or else the strongest. A file may have only one."""
    features = study.data.features
    named = [features.index(name) if name in features else None for name in (settings.across, settings.up)]
    across, up = named[0], None if named[0] == named[1] else named[1]
    ranked = study.once("strongest", lambda: _strongest_first(study.data))
    spare = sorted([j for j in ranked if j not in (across, up)][: [across, up].count(None)], reverse=True)
    return [spare.pop() if j is None else j for j in (across, up) if j is not None or spare]


def _strongest_first(data: Dataset) -> list[int]:
    """By their effect on a quick fit. Yes-or-no features come last, since they spread nobody out."""
    rows = spread_rows(len(data.X), _RANKED_ROWS)
    X, ranks = data.X[rows], data.ranks[rows]
    if X.shape[1] <= 2 or not (np.fmin.reduce(ranks, axis=1) < np.fmax.reduce(ranks, axis=1)).any():
        return list(range(X.shape[1]))
    effects = make_ranker("bradley-terry").fit(X, ranks).coef_.std(axis=0) * X.std(axis=0)
    fills = [fill for feature in data.encoding for fill in feature.fill]  # a missing answer is no third value
    few = [
        len(np.unique(x)) <= 2 or np.isin(x, (0, 1, fill)).all() for x, fill in zip(X.T, fills, strict=True)
    ]
    return sorted(range(X.shape[1]), key=lambda j: (few[j], -effects[j]))


def _crowd(study: Study, chosen: list[int]) -> Crowd:
    data, words = study.data, study.example.value_names if study.example else {}
    names, order = feature_names(data), letter_order(data)
    axes = [axis_for(names[j], data.X[:, j]) for j in chosen] + [CrowdAxis("", -1, 1)]
    axes = [
        replace(each, ticks=list(enumerate(words[each.name]))) if each.name in words else each
        for each in axes
    ]
    points = np.column_stack([data.X[:, chosen], np.zeros(len(data.X))])[:, :2]
    fit = fit_plane(replace(data, X=points, features=["across", "up"]), ["across", "up"])
    return crowd(
        points, data.ranks[:, order], axes[:2], (fit.weights[order], fit.offsets[order]), data.weights
    )


def _menus(data: Dataset, chosen: list[int], settings: Values) -> list[Control]:
    if len(data.features) <= 2:
        return []
    options = dict(zip(data.features, feature_names(data), strict=True))
    across, up = (data.features[j] for j in chosen)
    return [
        Choice(name, name.title(), None, {k: v for k, v in options.items() if k != other}).control(
            own, settings
        )
        for name, own, other in (("across", across, up), ("up", up, across))
    ]


def _standings(scores: dict[str, Score]) -> list[Standing]:
    """Each bar is the interval of that ranker's gap to the best, so it reaches the best just if they are level."""
    behind, standings = shortfalls(scores) if scores else {}, []
    for name in sorted(scores, key=lambda name: -scores[name].mean):
        mean, (gap, margin) = scores[name].mean, behind.get(name, (0, 0))
        standings.append(
            Standing(
                TITLES[name],
                mean,
                max(mean - margin, -1),
                min(mean + margin, 1),
                tau_text(mean),
                gap <= margin,
            )
        )
    return standings


def _leaderboard(study: Study) -> Drawing:
    data = study.data
    standings = leaderboard_standings(data.ranks, label_names(study), data.weights)
    unsure = ["A score marked ? has no finite estimate: wins do not lead both to it and from it."]
    return Drawing(
        LeaderboardPicture(standings),
        caption=" ".join([*_remarks(study), *(unsure if any(e.text == "?" for e in standings) else [])]),
        words={"leader": standings[0].name},
        facts={"rows": len(data.X), "level": sum(each.level for each in standings)},
    )
